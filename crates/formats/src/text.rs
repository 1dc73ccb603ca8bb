//! A buffer over a stream of text, which every text format reads from. It counts lines for
//! messages, and stops an input that goes on without end and holds no code.

use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::sync::{Arc, Mutex};

use encoding_rs_io::DecodeReaderBytesBuilder;
use ninja_safe_core::{SafeBuilder, memory};

use crate::Binary;
use crate::characters::{first_char, is_space};
use crate::error::{Fault, NO_LINE, Result};

/// How much is read at a time: enough to hide the system call, and little enough to stay in cache.
const CHUNK: usize = 1 << 17;
/// The most text that is looked at to tell its format. It holds the judge's layout with 9,999 codes
/// on its third line.
pub(crate) const HEAD: usize = 1 << 16;
/// The most text that may pass without a code in it.
pub(crate) const MAX_SKIPPED: usize = 4 << 20;
/// The most text in a JSON object or a CSV row. It holds every code of any lock whose codes have
/// up to four characters.
const MAX_RECORD: usize = 32 << 20;
/// The same, while the record goes on with longer codes.
const MAX_LONG_RECORD: usize = 2 << 30;
/// No blockage is this long, so a word is cut here and then refused.
const MAX_WORD: usize = 256;

/// The buffer of a long record that has been parsed, for the next record to reuse. Getting fresh
/// pages from the system takes longer than parsing the text in them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spare(Arc<Mutex<Vec<u8>>>);

impl Spare {
    pub(crate) fn keep(&self, buffer: Vec<u8>) {
        if (CHUNK..=MAX_RECORD).contains(&buffer.len())
            && let Ok(mut spare) = self.0.try_lock()
        {
            *spare = buffer;
        }
    }
}

#[derive(Default)]
pub(crate) struct Text {
    source: Option<Box<dyn Read + Send>>,
    buffer: Vec<u8>,
    /// The unread text is `buffer[at..end]`.
    at: usize,
    end: usize,
    /// The line at `buffer[counted]`.
    line: u64,
    counted: usize,
    /// What ends a line, once one has ended: a carriage return only if it comes alone.
    line_end: Option<u8>,
    /// The bytes read since the last [`progress`](Self::progress), and how many may be.
    run: usize,
    allowed: usize,
    /// Whether the source failed or passed a limit.
    has_failed: bool,
    /// Whether the last word was cut for its length.
    was_cut: bool,
}

impl Text {
    /// Decodes UTF-8, or UTF-16 with a byte-order mark.
    pub(crate) fn open(source: impl Read + Send + 'static) -> Result<Self> {
        let failed = |error| Fault::io(1, &error);
        match Binary::peek(source).map_err(failed)? {
            (None, source) => Self::decode(source),
            (Some(kind), _) => Err(not_text(kind)),
        }
    }

    /// As [`open`](Self::open), for a source that is known not to be binary.
    pub(crate) fn decode(source: impl Read + Send + 'static) -> Result<Self> {
        // The decoder waits for three bytes, which a first target such as "5\n" never sends.
        let mut source = BufReader::new(source);
        let first = source.fill_buf().map_err(|error| Fault::io(1, &error))?.first().copied();
        let source: Box<dyn Read + Send> = match first {
            Some(0x80..) => {
                let mut decoder = DecodeReaderBytesBuilder::new();
                Box::new(decoder.utf8_passthru(true).strip_bom(true).build(source))
            }
            _ => Box::new(source),
        };
        Ok(Self { source: first.map(|_| source), ..Self::from_bytes(Vec::new(), 1) })
    }

    pub(crate) fn from_bytes(buffer: Vec<u8>, line: u64) -> Self {
        Self { end: buffer.len(), buffer, line, allowed: MAX_SKIPPED, ..Self::default() }
    }

    /// The text that has arrived and is not yet passed.
    #[inline]
    pub(crate) fn rest(&self) -> &[u8] {
        &self.buffer[self.at..self.end]
    }

    #[inline]
    pub(crate) fn advance(&mut self, bytes: usize) {
        self.at += bytes;
    }

    /// Whether [`rest`](Self::rest) is all that there will be.
    pub(crate) fn is_complete(&self) -> bool {
        self.source.is_none()
    }

    /// Whether no further whole line of data has arrived, so that reading on may have to wait.
    pub(crate) fn is_drained(&self) -> bool {
        let mut rest = self.rest();
        while !self.is_complete() {
            let is_data = |&byte: &u8| byte.is_ascii_alphanumeric() || byte == b'#';
            let Some(at) = rest.iter().position(is_data) else { return true };
            // A line as long as this is a file's, and a file never keeps us waiting.
            if rest[at] != b'#' && rest.len() > CHUNK / 4 {
                break;
            }
            let Some(len) = memchr::memchr(b'\n', &rest[at..]) else { return true };
            if rest[at] != b'#' {
                break;
            }
            rest = &rest[at + len..];
        }
        false
    }

    #[inline]
    pub(crate) fn line(&mut self) -> u64 {
        self.line += count(self.line_end(), &self.buffer[self.counted..self.at]);
        self.counted = self.at;
        self.line
    }

    pub(crate) fn line_end(&self) -> u8 {
        self.line_end.unwrap_or(b'\n')
    }

    /// Notes that something was read, so the limit on skipped text begins anew.
    #[inline]
    pub(crate) fn progress(&mut self) {
        (self.run, self.allowed) = (0, MAX_SKIPPED);
    }

    /// Notes that a JSON object or a CSV row begins here.
    pub(crate) fn begin_record(&mut self) {
        (self.run, self.allowed) = (0, MAX_RECORD);
    }

    /// Reads once more. Returns `false` at the end of the input.
    pub(crate) fn more(&mut self) -> Result<bool> {
        self.read().inspect_err(|_| self.has_failed = true)
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.has_failed
    }

    fn read(&mut self) -> Result<bool> {
        let line = self.line();
        let Some(source) = &mut self.source else { return Ok(false) };
        if self.at > 0 {
            self.buffer.copy_within(self.at..self.end, 0);
            (self.end, self.at, self.counted) = (self.end - self.at, 0, 0);
        }
        if self.buffer.len() < self.end + CHUNK / 2 {
            memory::reserve(&mut self.buffer, CHUNK);
            self.buffer.resize(self.end + CHUNK, 0);
        }
        let count = loop {
            match source.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                other => break other.map_err(|error| Fault::io(line, &error))?,
            }
        };
        if count == 0 {
            self.source = None;
        }
        // A carriage return at the end of the last read may now have turned out to be alone.
        let recent = &self.buffer[self.end.saturating_sub(MAX_WORD)..self.end + count];
        self.line_end = self.line_end.or_else(|| line_end(recent));
        self.end += count;
        self.run += count;
        if self.run > self.allowed {
            self.extend_allowance(line)?;
        }
        Ok(count > 0)
    }

    #[cold]
    fn extend_allowance(&mut self, line: u64) -> Result<()> {
        let latest = &self.buffer[self.end.saturating_sub(4096)..self.end];
        let found = match self.allowed {
            MAX_SKIPPED => return Err(nothing_but_filler(line)),
            MAX_LONG_RECORD.. => "a case of over 2 GiB (the ninja and codes formats take more)",
            _ if latest.len() < MAX_WORD => return Ok(()),
            _ if is_long_codes(latest) => {
                self.allowed += MAX_RECORD;
                return Ok(());
            }
            _ => "a case that has not ended after 32 MiB",
        };
        Err(Fault::new(line, format!("found {found}, which is past the limit")))
    }

    /// At least `bytes` of text, unless the input ends first.
    #[inline]
    pub(crate) fn want(&mut self, bytes: usize) -> Result<&[u8]> {
        while self.end - self.at < bytes && self.more()? {}
        Ok(self.rest())
    }

    /// As [`want`](Self::want), for a caller that sets its own limits.
    pub(crate) fn hold(&mut self, bytes: usize) -> Result<&[u8]> {
        self.allowed = usize::MAX;
        self.want(bytes)?;
        self.progress();
        Ok(self.rest())
    }

    /// Passes `bytes` and returns them. A very long run takes the buffer along, not a copy.
    pub(crate) fn take(&mut self, bytes: usize) -> Vec<u8> {
        let start = self.at;
        self.advance(bytes);
        if bytes < 8 * CHUNK {
            return self.buffer[start..self.at].to_vec();
        }
        self.line();
        let rest = self.rest().to_vec();
        let mut taken = std::mem::replace(&mut self.buffer, rest);
        taken.truncate(self.at);
        taken.drain(..start);
        (self.at, self.counted, self.end) = (0, 0, self.buffer.len());
        taken
    }

    /// Goes on in the spare buffer, if that has more room.
    pub(crate) fn reuse(&mut self, spare: &Spare) {
        if let Ok(mut spare) = spare.0.try_lock()
            && spare.capacity() > self.buffer.capacity()
        {
            spare.clone_from(&self.buffer);
            self.buffer = std::mem::take(&mut spare);
        }
    }

    /// The character `offset` bytes on, and its length.
    #[inline(always)]
    pub(crate) fn char_at(&mut self, offset: usize) -> Result<Option<(char, usize)>> {
        match self.rest().get(offset) {
            Some(&byte) if byte.is_ascii() => Ok(Some((byte.into(), 1))),
            _ => self.unusual_char_at(offset),
        }
    }

    #[cold]
    fn unusual_char_at(&mut self, offset: usize) -> Result<Option<(char, usize)>> {
        let Some(first) = self.want(offset + 1)?.get(offset) else { return Ok(None) };
        let len = first.leading_ones() as usize;
        Ok(first_char(&self.want(offset + len)?[offset..]))
    }

    /// Passes the characters that `skipped` takes, and returns the next.
    #[inline]
    pub(crate) fn skip(&mut self, skipped: impl Fn(char) -> bool) -> Result<Option<char>> {
        while let Some((character, len)) = self.char_at(0)? {
            if !skipped(character) {
                return Ok(Some(character));
            }
            self.advance(len);
        }
        Ok(None)
    }

    /// Passes the text up to a character that `ends` it, and returns it with its line.
    #[inline]
    pub(crate) fn word(&mut self, ends: impl Fn(char) -> bool) -> Result<(&[u8], u64)> {
        let mut len = 0;
        while let Some((character, bytes)) = self.char_at(len)?
            && !ends(character)
            && len < MAX_WORD
        {
            len += bytes;
        }
        let line = self.line();
        // A word has no line end in it, so it need not be counted.
        self.at += len;
        self.counted = self.at;
        (self.run, self.was_cut) = (0, len >= MAX_WORD);
        Ok((&self.buffer[self.at - len..self.at], line))
    }

    /// Passes what is left of a word that was cut for its length.
    pub(crate) fn pass_rest_of_word(&mut self, ends: impl Fn(char) -> bool) -> Result<()> {
        let was_cut = std::mem::take(&mut self.was_cut);
        if was_cut { self.skip(|next| !ends(next)).map(drop) } else { Ok(()) }
    }

    /// The next word between white space, or an empty one at the end of the input.
    #[inline]
    pub(crate) fn spaced_word(&mut self) -> Result<(&[u8], u64)> {
        self.skip(is_space)?;
        self.word(is_space)
    }

    /// Passes a line, and returns it without its end and with its number.
    pub(crate) fn next_line(&mut self) -> Result<Option<(&[u8], u64)>> {
        let mut len = 0;
        // The byte after a line's end must have arrived too: it may be the second of `\r\n`.
        let end = loop {
            let end = memchr::memchr2(b'\n', b'\r', &self.rest()[len..]).map(|at| len + at);
            len = end.unwrap_or(self.rest().len());
            if end.is_some_and(|end| self.rest()[end..] != *b"\r") || !self.more()? {
                break len
                    + if self.rest()[len..].starts_with(b"\r\n") {
                        2
                    } else {
                        end.is_some().into()
                    };
            }
        };
        let (line, start) = (self.line(), self.at);
        self.advance(end);
        Ok((end > 0).then(|| (&self.buffer[start..start + len], line)))
    }

    /// The fast path of every list. Just after a code, takes up to `most` more while they have
    /// the same gap before and after them, and stops just after the last. Returns how many.
    #[inline]
    pub(crate) fn run(&mut self, blockages: &mut SafeBuilder, in_gap: &[u8], most: u64) -> u64 {
        let (gap, codes) = self.split_gap(in_gap);
        let (count, bytes) = blockages.block_run(codes, gap, most.try_into().unwrap_or(usize::MAX));
        self.advance(bytes);
        count as u64
    }

    /// As [`run`](Self::run), for any number of blockages of any kind.
    #[inline]
    pub(crate) fn mixed_run(&mut self, blockages: &mut SafeBuilder, in_gap: &[u8]) -> u64 {
        let (gap @ [_, ..], listed) = self.split_gap(in_gap) else { return 0 };
        let (count, bytes) = blockages.add_run(listed, gap, usize::MAX);
        self.advance(bytes);
        count as u64
    }

    #[inline]
    fn split_gap(&self, in_gap: &[u8]) -> (&[u8], &[u8]) {
        let rest = self.rest();
        rest.split_at(rest.iter().take(32).take_while(|byte| in_gap.contains(byte)).count())
    }
}

#[inline]
pub(crate) fn count(wanted: u8, text: &[u8]) -> u64 {
    bytecount::count(text, wanted) as u64
}

pub(crate) fn not_text(kind: Binary) -> Fault {
    Fault::new(NO_LINE, format!("expected text, found {}", kind.description()))
}

pub(crate) fn nothing_but_filler(line: u64) -> Fault {
    Fault::new(line, "found over 4 MiB of text without a code, which is past the limit")
}

pub(crate) fn newlines(text: &[u8]) -> u64 {
    count(b'\n', text)
}

fn line_end(text: &[u8]) -> Option<u8> {
    match memchr::memchr(b'\n', text) {
        Some(_) => Some(b'\n'),
        None => memchr::memchr(b'\r', text.trim_ascii_end()).map(|_| b'\r'),
    }
}

/// Whether some text could be part of a list of codes of five characters or more.
fn is_long_codes(text: &[u8]) -> bool {
    let words = text.split(|&byte| byte.is_ascii_whitespace() || b",;\"'".contains(&byte));
    let longest = words.map(<[u8]>::len).max().unwrap_or(0);
    (5..MAX_WORD).contains(&longest)
        && text.iter().any(u8::is_ascii_digit)
        && !text.iter().any(|byte| b"{[:".contains(byte))
}
