//! The characters that a paste means, however a web page, Markdown or a string has spelled them.

use crate::characters::{first_char, is_line_end, is_space};

/// HTML tags that stand between lines, and those that only change how text looks.
const BLOCK_TAGS: &str = "p br pre div li ul ol tr table h1 h2 h3 h4 h5 h6 hr blockquote details";
const INLINE_TAGS: &str = "a b i u em strong code span font sup sub tt kbd img meta td th summary";

#[derive(Clone, Copy)]
pub(super) struct Char {
    /// Every line end is `\n`, all other white space is a space, and every quote is ASCII.
    pub(super) value: char,
    pub(super) len: usize,
    /// Whether it is written as an escape, an entity or a tag.
    pub(super) is_spelled: bool,
}

/// The first character of some text.
#[inline]
pub(super) fn first(text: &[u8]) -> Option<Char> {
    let spelled = match *text.first()? {
        b'\\' => escape(text),
        b'&' => entity(text),
        b'<' => tag(text),
        byte @ b' '..=b'~' => return Some(Char { value: byte.into(), len: 1, is_spelled: false }),
        _ => None,
    };
    let (value, len) = spelled.or_else(|| first_char(text))?;
    Some(Char { value: plain(value), len, is_spelled: spelled.is_some() })
}

/// Each character of some text, with its offset.
pub(super) fn all(text: &[u8]) -> impl Iterator<Item = (usize, Char)> {
    let at = |offset: usize| Some((offset, first(&text[offset..])?));
    std::iter::successors(at(0), move |(offset, last)| at(offset + last.len))
}

fn plain(character: char) -> char {
    match character {
        '“' | '”' | '„' | '«' | '»' | '「' | '」' => '"',
        '‘' | '’' => '\'',
        '【' => '[',
        '】' => ']',
        '、' => ',',
        '。' => '.',
        // The full-width forms are ASCII in the same order.
        '！'..='～' => char::from((character as u32 - '！' as u32) as u8 + b'!'),
        _ if is_line_end(character) => '\n',
        _ if is_space(character) => ' ',
        _ => character,
    }
}

fn numbered(digits: &[u8], radix: u32) -> Option<char> {
    char::from_u32(u32::from_str_radix(str::from_utf8(digits).ok()?, radix).ok()?)
}

/// A string within a string has several backslashes where one would do.
fn escape(text: &[u8]) -> Option<(char, usize)> {
    let slashes = text.iter().take(8).take_while(|&&byte| byte == b'\\').count();
    Some(match &text[slashes..] {
        [b'n' | b'r', ..] => ('\n', slashes + 1),
        [b't', ..] => (' ', slashes + 1),
        [b'u', rest @ ..] => (numbered(rest.get(..4)?, 16)?, slashes + 5),
        [mark, ..] if slashes % 2 == 1 && mark.is_ascii_punctuation() => {
            (char::from(*mark), slashes + 1)
        }
        _ => (' ', slashes),
    })
}

fn entity(text: &[u8]) -> Option<(char, usize)> {
    let start = if text.starts_with(b"&amp;") { 5 } else { 1 };
    let name = text[start..text.len().min(start + 9)].split(|&byte| byte == b';').next()?;
    let value = match name {
        b"quot" | b"ldquo" | b"rdquo" => '"',
        b"apos" | b"lsquo" | b"rsquo" => '\'',
        b"nbsp" | b"ensp" | b"emsp" | b"thinsp" => ' ',
        b"lt" => '<',
        b"gt" => '>',
        b"rarr" => '→',
        [b'#', b'x' | b'X', digits @ ..] => numbered(digits, 16)?,
        [b'#', digits @ ..] => numbered(digits, 10)?,
        _ => return None,
    };
    let len = start + name.len() + 1;
    (len <= text.len()).then_some((value, len))
}

/// Only the usual tags count, so that `vector<string>` and `i<n` stay what they are.
fn tag(text: &[u8]) -> Option<(char, usize)> {
    let inside = text[1..].strip_prefix(b"/").unwrap_or(&text[1..]);
    let (name, rest) = inside.split_at(inside.iter().position(|b| !b.is_ascii_alphanumeric())?);
    let is_in = |tags: &str| tags.split(' ').any(|tag| tag.as_bytes().eq_ignore_ascii_case(name));
    let value = if is_in(BLOCK_TAGS) { '\n' } else { is_in(INLINE_TAGS).then_some(' ')? };
    let attributes = &rest[..rest.iter().position(|byte| b">\n\r".contains(byte))?];
    let is_tag = matches!(attributes.trim_ascii(), b"" | b"/")
        || attributes[0] == b' ' && attributes.contains(&b'=') && !attributes.contains(&b'[');
    let len = text.len() - rest.len() + attributes.len() + 1;
    (is_tag && text[len - 1] == b'>').then_some((value, len))
}
