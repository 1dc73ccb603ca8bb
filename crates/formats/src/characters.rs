//! The kinds of character that stand between codes, as people type and paste them.

/// The first character of some bytes, and its length. A byte that is not UTF-8 gives U+FFFD.
pub(crate) fn first_char(bytes: &[u8]) -> Option<(char, usize)> {
    let first = bytes[..bytes.len().min(4)].utf8_chunks().next()?.valid().chars().next();
    Some(first.map_or((char::REPLACEMENT_CHARACTER, 1), |first| (first, first.len_utf8())))
}

/// White space, and the invisible characters that web pages, joined files and DOS leave behind.
#[inline]
pub(crate) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}' | '\x1a')
}

pub(crate) fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'' | '`' | '“' | '”' | '‘' | '’' | '„' | '«' | '»' | '「' | '」')
}

pub(crate) fn is_comma(character: char) -> bool {
    matches!(character, ',' | ';' | '，' | '、' | '；')
}

pub(crate) fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

/// Whether a line opens or closes a block of code in Markdown, as text from a chat has.
pub(crate) fn is_fence(line: &[u8]) -> bool {
    line.starts_with(b"```")
}
