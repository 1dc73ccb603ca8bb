//! How each language marks its comments, and a place to keep their text.

use crate::error::{Fault, Result};
use crate::text::Text;

/// The most comment text that is kept.
const MAX_KEPT: usize = 4 << 20;

/// A comment's opening mark, and its closing one if it does not end with its line.
pub(super) type Marks = (&'static str, Option<&'static str>);

const HASH: Marks = ("#", None);
const SLASHES: Marks = ("//", None);
const STARS: Marks = ("/*", Some("*/"));
const IF_0: Marks = ("#if 0", Some("#e"));
const RUBY: Marks = ("=begin", Some("=end"));
const HTML: Marks = ("<!--", Some("-->"));

#[derive(Clone, Copy)]
pub(super) struct Language {
    pub(super) marks: &'static [Marks],
    /// Whether one block comment can hold another.
    nests: bool,
    /// Whether the text may be prose, where `C#`, `#1` and `https://` begin no comment.
    pub(super) may_be_prose: bool,
}

impl Language {
    pub(super) const UNKNOWN: Self =
        Self { marks: &[IF_0, HASH, SLASHES, STARS, HTML, RUBY], nests: false, may_be_prose: true };
    /// The text of comments, which has none of its own.
    pub(super) const NONE: Self = Self { marks: &[], ..Self::UNKNOWN };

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
}

/// The text of the comments so far, each on the line that it had.
#[derive(Default)]
pub(super) struct Comments {
    text: Vec<u8>,
    lines: u64,
    is_cut: bool,
}

impl Comments {
    /// Passes a comment, from just after its opening mark.
    pub(super) fn pass(&mut self, text: &mut Text, marks: Marks, language: Language) -> Result<()> {
        let (opened, mut depth) = (text.line(), 1);
        let (open, close) = marks;
        let Some(close) = close else {
            text.skip(|next| open.contains(next) || next == '!')?;
            while let [byte, ..] = *text.want(1)?
                && !matches!(byte, b'\n' | b'\r')
            {
                self.keep(text, 1);
            }
            return Ok(());
        };
        while depth > 0 {
            let rest = text.want(8)?;
            if rest.starts_with(close.as_bytes()) {
                depth -= 1;
                text.advance(close.len());
            } else if language.nests && rest.starts_with(open.as_bytes()) {
                depth += 1;
                text.advance(open.len());
            } else if rest.is_empty() {
                let expected = format!("the {close} that ends the comment from line {opened}");
                return Err(Fault::found(text.line(), b"", expected));
            } else {
                self.keep(text, 1);
            }
        }
        Ok(())
    }

    /// Passes some bytes of a comment.
    pub(super) fn keep(&mut self, text: &mut Text, len: usize) {
        let behind = (text.line() - 1).saturating_sub(self.lines) as usize;
        self.is_cut |= self.text.len() + behind > MAX_KEPT;
        if !self.is_cut {
            self.text.extend(std::iter::repeat_n(b'\n', behind));
            self.text.extend(text.rest()[..len].iter().filter(|byte| !b"\n\r".contains(byte)));
            self.lines += behind as u64;
        }
        text.advance(len);
    }

    /// `None` if there was too much to keep.
    pub(super) fn into_text(self) -> Option<Text> {
        (!self.is_cut).then(|| Text::from_bytes(self.text, 1))
    }
}
