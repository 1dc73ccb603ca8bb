//! How each language marks its comments.

use std::ops::Range;

use ninja_safe_core::memory;

use super::chars;

/// A comment's opening mark, and its closing one if it does not end with its line.
pub(super) type Marks = (&'static str, Option<&'static str>);

const HASH: Marks = ("#", None);
const SLASHES: Marks = ("//", None);
const STARS: Marks = ("/*", Some("*/"));
const IF_0: Marks = ("#if 0", Some("#e"));
const RUBY: Marks = ("=begin", Some("=end"));
const HTML: Marks = ("<!--", Some("-->"));
const DOCSTRINGS: &[Marks] =
    &[("\"\"\"", Some("\"\"\"")), ("r\"\"\"", Some("\"\"\"")), ("'''", Some("'''"))];

/// The default has no comments.
#[derive(Clone, Copy, Default)]
pub(super) struct Language {
    marks: &'static [Marks],
    /// Whether one block comment can hold another.
    nests: bool,
    /// Whether the text may be prose, where a comment's mark can mean something else.
    pub(super) may_be_prose: bool,
}

impl Language {
    pub(super) const UNKNOWN: Self =
        Self { marks: &[IF_0, HASH, SLASHES, STARS, HTML, RUBY], nests: false, may_be_prose: true };

    /// The language with this file extension, or this name after a Markdown fence.
    pub(super) fn named(name: &str) -> Option<Self> {
        let (marks, nests): (&[Marks], _) = match &*name.to_ascii_lowercase() {
            "py" | "python" | "python3" | "r" | "pl" | "sh" | "ex" | "exs" | "elixir" | "yaml"
            | "yml" | "toml" => (&[HASH], false),
            "jl" | "julia" => (&[("#=", Some("=#")), HASH], true),
            "rb" | "ruby" => (&[HASH, RUBY], false),
            "c" | "h" | "cc" | "cpp" | "cxx" | "hpp" | "c++" | "cs" | "csharp" => {
                (&[SLASHES, STARS, IF_0], false)
            }
            "java" | "go" | "golang" | "js" | "mjs" | "javascript" | "ts" | "typescript" => {
                (&[SLASHES, STARS], false)
            }
            "rs" | "rust" | "kt" | "kts" | "kotlin" | "swift" | "scala" | "dart" => {
                (&[SLASHES, STARS], true)
            }
            "php" => (&[SLASHES, STARS, HASH], false),
            "hs" | "haskell" => (&[("{-", Some("-}")), ("--", None)], true),
            "lua" => (&[("--[[", Some("]]")), ("--", None)], false),
            "rkt" | "racket" | "clj" | "scm" | "lisp" => (&[(";", None)], false),
            "erl" | "erlang" => (&[("%", None)], false),
            _ => return None,
        };
        Some(Self { marks, nests, may_be_prose: false })
    }

    /// The marks of the comment that some text begins with, if it does.
    pub(super) fn marks_at(self, text: &[u8], may_be_docstring: bool) -> Option<Marks> {
        let docstrings = if may_be_docstring && !self.marks.is_empty() { DOCSTRINGS } else { &[] };
        self.marks.iter().chain(docstrings).copied().find(|m| text.starts_with(m.0.as_bytes()))
    }

    /// The comment that opens at `at`, unless it is never closed.
    pub(super) fn comment(self, text: &[u8], at: usize, (open, close): Marks) -> Option<Comment> {
        let (start, mut depth) = (at + open.len(), 1);
        let Some(close) = close else {
            let rest = &text[start..];
            let marks = rest.iter().take_while(|&&b| open.contains(char::from(b)) || b == b'!');
            let end = start + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            return Some(Comment { body: start + marks.count()..end, end });
        };
        let end = (start..text.len()).find(|&at| {
            depth += i32::from(self.nests && text[at..].starts_with(open.as_bytes()));
            depth -= i32::from(text[at..].starts_with(close.as_bytes()));
            depth == 0
        })?;
        Some(Comment { body: start..end, end: end + close.len() })
    }
}

/// Where a comment's own text is, and where its closing mark ends.
pub(super) struct Comment {
    body: Range<usize>,
    pub(super) end: usize,
}

impl Comment {
    /// The comment that opens at `at` in a JSON string, and ends with that string at the latest.
    pub(super) fn in_string(text: &[u8], at: usize, (open, close): Marks) -> Self {
        let (start, rest) = (at + open.len(), &text[at + open.len()..]);
        let end = chars::all(rest).find(|&(at, next)| match close {
            _ if !next.is_spelled && matches!(next.value, '"' | '\n') => true,
            Some(close) => rest[at..].starts_with(close.as_bytes()),
            None => next.value == '\n',
        });
        let end = start + end.map_or(rest.len(), |(at, _)| at);
        Self { body: start..end, end }
    }

    pub(super) fn is_block(&self) -> bool {
        self.body.end < self.end
    }
}

/// The text with all but these comments blanked out, so that each stays on its line.
pub(super) fn only<'a>(
    comments: impl Iterator<Item = &'a Comment> + Clone,
    text: &[u8],
) -> Vec<u8> {
    let end = comments.clone().last().map_or(0, |last| last.end);
    let mut kept = memory::copied(&text[..end]);
    kept.iter_mut().filter(|byte| !matches!(byte, b'\n' | b'\r')).for_each(|byte| *byte = b' ');
    comments
        .for_each(|Comment { body, .. }| kept[body.clone()].copy_from_slice(&text[body.clone()]));
    kept
}
