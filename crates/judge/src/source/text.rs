//! Searches and edits source text, without being misled by its comments and strings.
//!
//! This is far less than a parser: it knows words, single signs and the depth of braces. No edit
//! adds or removes a line, so a compiler's messages fit the user's own file.

use std::ops::Range;

/// How a language writes comments and strings.
#[derive(Debug)]
pub(crate) struct Syntax {
    /// What opens each kind of comment, and what closes it.
    pub(crate) comments: &'static [(&'static str, &'static str)],
    /// Of two that open alike, the longer must come first.
    pub(crate) quotes: &'static [Quote],
}

impl Syntax {
    pub(crate) const C_COMMENTS: &[(&str, &str)] = &[("//", "\n"), ("/*", "*/")];
}

/// One kind of string.
#[derive(Debug)]
pub(crate) struct Quote {
    open: &'static str,
    close: &'static str,
    has_escapes: bool,
    reach: Reach,
}

/// How far a string may go. A quote that is not closed by then is something else, such as a part of
/// a regular expression, a lifetime or a separator of digits.
#[derive(Debug, PartialEq)]
enum Reach {
    Character,
    Line,
    File,
}

impl Quote {
    /// A character, such as `'{'`.
    pub(crate) const CHARACTER: Self = Self { reach: Reach::Character, ..Self::long("'") };

    /// A string on one line.
    pub(crate) const fn short(quote: &'static str) -> Self {
        Self { reach: Reach::Line, ..Self::long(quote) }
    }

    /// A string that may span lines.
    pub(crate) const fn long(quote: &'static str) -> Self {
        Self { has_escapes: true, ..Self::raw(quote, quote) }
    }

    /// The same, in which a backslash is an ordinary character.
    pub(crate) const fn raw(open: &'static str, close: &'static str) -> Self {
        Self { open, close, has_escapes: false, reach: Reach::File }
    }

    /// The length of the string that `text` begins with, if it is of this kind.
    fn length(&self, text: &str) -> Option<usize> {
        let inside = text.strip_prefix(self.open)?;
        let (mut characters, mut is_escaped) = (inside.char_indices().enumerate(), false);
        loop {
            let Some((count, (at, character))) = characters.next() else {
                return (self.reach == Reach::File).then_some(text.len());
            };
            let most = if inside.starts_with('\\') { 10 } else { 1 };
            if self.reach == Reach::Character && count > most {
                return None;
            } else if !is_escaped && inside[at..].starts_with(self.close) {
                return Some(self.open.len() + at + self.close.len());
            } else if character == '\n' && self.reach != Reach::File {
                return None;
            }
            is_escaped = self.has_escapes && !is_escaped && character == '\\';
        }
    }
}

/// A word, a whole string or one sign.
#[derive(Clone, Debug)]
struct Token {
    bytes: Range<usize>,
    /// The braces that are open round it. A pair of braces is outside itself.
    depth: usize,
}

/// The text of a source file. Places in it are offsets in bytes.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    text: String,
    tokens: Vec<Token>,
}

impl Text {
    pub(crate) fn new(text: String, syntax: &Syntax) -> Self {
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
        let (mut tokens, mut at, mut depth) = (Vec::new(), 0, 0_usize);
        while let Some(first) = text[at..].chars().next() {
            let rest = &text[at..];
            let comment = syntax.comments.iter().find_map(|(open, close)| {
                let end = rest.strip_prefix(open)?.find(close);
                Some(end.map_or(rest.len(), |end| open.len() + end + close.len()))
            });
            if let Some(length) = comment.or(first.is_whitespace().then(|| first.len_utf8())) {
                at += length;
                continue;
            }
            let word = || rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
            let length =
                syntax.quotes.iter().find_map(|quote| quote.length(rest)).unwrap_or_else(word);
            depth = depth.saturating_sub(usize::from(first == '}'));
            tokens.push(Token { bytes: at..at + length, depth });
            depth += usize::from(first == '{');
            at += length;
        }
        Self { text, tokens }
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether it holds nothing but comments.
    pub(crate) fn is_empty(&self) -> bool {
        self.tokens.is_empty()
    }

    fn from(&self, start: usize) -> &[Token] {
        &self.tokens[self.tokens.partition_point(|token| token.bytes.start < start)..]
    }

    /// The tokens from `start` on, with their places.
    pub(crate) fn tokens(&self, start: usize) -> impl Iterator<Item = (usize, &str)> {
        self.from(start).iter().map(|token| (token.bytes.start, &self.text[token.bytes.clone()]))
    }

    /// The places where a phrase begins. It is given as tokens with a space between each two.
    pub(crate) fn find(&self, phrase: &str) -> impl Iterator<Item = usize> {
        let (first, length) = (phrase.split(' ').next(), phrase.split(' ').count());
        let starts = self.tokens(0).filter(move |&(_, token)| Some(token) == first);
        starts.map(|(at, _)| at).filter(move |&at| {
            self.tokens(at).take(length).map(|(_, token)| token).eq(phrase.split(' '))
        })
    }

    /// As [`find`](Self::find), outside all braces.
    pub(crate) fn outermost(&self, phrase: &str) -> impl Iterator<Item = usize> {
        self.find(phrase).filter(|&at| self.from(at)[0].depth == 0)
    }

    pub(crate) fn first(&self, phrase: &str) -> Option<usize> {
        self.find(phrase).next()
    }

    pub(crate) fn has(&self, phrase: &str) -> bool {
        self.first(phrase).is_some()
    }

    /// The place after the first `sign` from `start` on, or `start` if there is none.
    pub(crate) fn end_of(&self, start: usize, sign: char) -> usize {
        self.tokens(start)
            .find(|(_, token)| token.starts_with(sign))
            .map_or(start, |(at, _)| at + 1)
    }

    /// The classes and the like round `phrase`, outermost first, each as its keyword and its name. If
    /// the phrase is in several, the one called `usual` is chosen, or else the first.
    pub(crate) fn scopes(&self, phrase: &str, keywords: &[&str], usual: &str) -> Vec<(&str, &str)> {
        const AFTER_NAME: [&str; 7] = ["{", "<", "(", ":", "extends", "implements", "final"];
        let places = Vec::from_iter(self.find(phrase));
        let (mut open, mut declared, mut first) = (Vec::new(), None, None);
        for (at, token) in self.tokens(0) {
            if token == "{" {
                open.push(declared.take());
            } else if token == "}" {
                open.pop();
            } else if token == ";" {
                declared = None;
            } else if keywords.contains(&token) {
                let mut next = self.tokens(at).skip(1).map(|(_, token)| token);
                let name =
                    next.next().filter(|_| next.next().is_some_and(|it| AFTER_NAME.contains(&it)));
                declared = name.map(|name| (token, name));
            } else if places.binary_search(&at).is_ok() {
                let scopes = || open.iter().flatten().copied().collect();
                if open.last().copied().flatten().is_some_and(|(_, name)| name == usual) {
                    return scopes();
                }
                first.get_or_insert_with(scopes);
            }
        }
        first.unwrap_or_default()
    }

    /// Overwrites a range with spaces, but for its line ends.
    pub(crate) fn blank(&mut self, range: Range<usize>) {
        let bytes = self.text[range.clone()].bytes();
        let spaces: String = bytes.map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        self.text.replace_range(range, &spaces);
    }

    /// Overwrites the last word of each outermost `phrase` with `name`, which must be no longer.
    pub(crate) fn rename(&mut self, phrase: &str, name: &str) {
        for start in Vec::from_iter(self.outermost(phrase)) {
            let word = self.from(start)[phrase.matches(' ').count()].bytes.clone();
            self.text.replace_range(word.clone(), &format!("{name:0$}", word.len()));
        }
    }

    /// The text with `more` after its last token, on the same line.
    pub(crate) fn ending_with(&self, more: &str) -> String {
        let (code, rest) = self.text.split_at(self.tokens.last().map_or(0, |last| last.bytes.end));
        [code, more, rest].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Language;

    fn text(file: &str, text: &str) -> Text {
        Text::new(text.into(), &Language::of(file.as_ref()).unwrap().syntax)
    }

    #[test]
    fn comments_and_strings_hide_their_words() {
        for (file, hidden) in [
            ("a.py", "# main\n'''\nmain ' '''; \"\\\" main\""),
            ("a.cpp", "/* main */ R\"(\" main)\" '\"' 1'000 // main"),
            ("a.js", "`\nmain`; /\"/.test(a)\n'main'"),
            ("a.go", "`\\` + \"main\""),
            ("a.rs", "fn f<'a>(x: &'a str) { r#\"\" main\"#; '\\''; \"\nmain\" }"),
        ] {
            assert!(!text(file, hidden).has("main"), "{hidden}");
            let found = text(file, &format!("{hidden}\nmain"));
            assert!(found.outermost("main").eq([hidden.len() + 1]), "{hidden}");
        }
    }

    #[test]
    fn edits_keep_every_line_in_place() {
        let mut go = text("a.go", "package\né\nfunc main() { c := '{' } // end\n");
        go.blank(0.."package\né".len());
        go.rename("func main", "_");
        assert_eq!(go.ending_with(";x"), "       \n  \nfunc _   () { c := '{' };x // end\n");
    }

    #[test]
    fn a_method_is_found_in_its_own_classes() {
        let java = text(
            "a.java",
            "class A { class B {} class C<T> { f() } } class D { g(D.class); { g( } f() }",
        );
        let scopes = |phrase, usual| java.scopes(phrase, &["class"], usual);
        assert_eq!(scopes("f (", "B"), [("class", "A"), ("class", "C")]);
        assert_eq!(scopes("f (", "D"), [("class", "D")]);
        assert_eq!(scopes("h (", "D"), []);
    }
}
