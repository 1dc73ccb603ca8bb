//! Writes cases in the formats that can hold them.

use std::borrow::Cow;
use std::io::{self, Write};

use ninja_safe_core::{Code, Safe};

use crate::Format;

/// Puts `'` before text that a spreadsheet would run as a formula. The CSV reader takes it off a
/// name again, so text that already looks guarded gets one more.
pub fn defuse(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { format!("'{text}").into() } else { text.into() }
}

/// The text that [`defuse`] was given.
pub(crate) fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(text)
}

fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.starts_with(['\t', '\r'])
        || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// Writes cases in one format. It keeps no state, so threads can each write a share of a file.
///
/// ```
/// use ninja_safe_core::{Lock, Safe};
/// use ninja_safe_formats::{CaseWriter, Format};
///
/// let (lock, mut text) = (Lock::default(), Vec::new());
/// let writer = CaseWriter::new(Format::Ninja).expect("the format holds cases");
/// writer.header(1, &mut text)?;
/// writer.case("unused", &Safe::parse(&lock, ["8888"])?, lock.code("0009")?, &mut text)?;
/// assert_eq!(text, b"1\n1\n8888\n0009\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct CaseWriter(Format);

impl CaseWriter {
    /// `None` for [`Format::Codes`], which has no targets.
    pub fn new(format: Format) -> Option<Self> {
        (format != Format::Codes).then_some(Self(format))
    }

    /// Writes what comes before `count` cases.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn header(self, count: u64, mut out: impl Write) -> io::Result<()> {
        match self.0 {
            Format::Ninja | Format::Uva => writeln!(out, "{count}"),
            Format::Csv => writeln!(out, "name,lock,start,blocked,target"),
            _ => Ok(()),
        }
    }

    /// Writes one case, as far as the format records its name, lock and start.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn case(
        self,
        name: &str,
        safe: &Safe,
        target: Code,
        mut out: impl Write,
    ) -> io::Result<()> {
        let lock = safe.lock();
        let (start, end) = (lock.spell(safe.start()), lock.spell(target));
        match self.0 {
            Format::Uva => {
                let line = |code, out: &mut dyn Write| {
                    let slots: Vec<_> = lock.slots_at(code).map(|slot| slot.to_string()).collect();
                    writeln!(out, "{}", slots.join(" "))
                };
                writeln!(out)?;
                [safe.start(), target].into_iter().try_for_each(|code| line(code, &mut out))?;
                writeln!(out, "{}", safe.blocked_count())?;
                safe.blocked().try_for_each(|code| line(code, &mut out))
            }
            Format::LeetCode => {
                out.write_all(b"[")?;
                out.write_all(&list(safe, "\"", ","))?;
                writeln!(out, "]\n\"{end}\"")
            }
            Format::Jsonl => {
                let name = serde_json::to_string(name)?;
                write!(out, r#"{{"name":{name},"lock":"{lock}","start":"{start}","blocked":["#)?;
                out.write_all(&list(safe, "\"", ","))?;
                writeln!(out, r#"],"target":"{end}"}}"#)
            }
            Format::Csv => {
                let (name, lock, list) = (defuse(name), lock.to_string(), list(safe, "", " "));
                let mut writer = ::csv::Writer::from_writer(out);
                writer.write_record([
                    name.as_bytes(),
                    lock.as_bytes(),
                    start.as_bytes(),
                    &list,
                    end.as_bytes(),
                ])?;
                writer.flush()
            }
            Format::Ninja | Format::Codes => {
                writeln!(out, "{}", safe.blocked_count())?;
                out.write_all(&list(safe, "", " "))?;
                writeln!(out, "\n{end}")
            }
        }
    }
}

#[inline(always)]
fn list(safe: &Safe, quote: &str, separator: &str) -> Vec<u8> {
    let mut text =
        Vec::with_capacity(safe.blocked_count() as usize * (safe.lock().wheel_count() + 3));
    safe.blocked().for_each(|code| {
        text.extend_from_slice(quote.as_bytes());
        safe.lock().spell_into(code, &mut text);
        text.extend_from_slice(quote.as_bytes());
        text.extend_from_slice(separator.as_bytes());
    });
    text.truncate(text.len().saturating_sub(separator.len()));
    text
}
