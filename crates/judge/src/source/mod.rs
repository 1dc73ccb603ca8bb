//! Makes a program out of a source file: a LeetCode solution as it is submitted, or a whole program.

mod build;
mod form;
pub(crate) mod text;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub(crate) use self::build::Build;
use self::text::Text;
use crate::languages::Form;
use crate::{Error, Language, Program};

/// The largest source file, in bytes.
const MOST_BYTES: u64 = 1 << 20;

/// What comes of compiling a file, unless the compiler cannot be run.
type Compiled = Result<Program, CompileError>;

/// A source file. It is judged alone, from a copy, so nothing is written beside it.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    language: &'static Language,
    bytes: Vec<u8>,
}

/// Why a source file makes no program. Its text is as printed: escape it before showing it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompileError {
    /// What the compiler said, with the name and the lines of the user's own file.
    pub messages: String,
}

impl Source {
    /// Reads a file, whose extension gives its language. Messages call it by `name`.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or its extension is of no known language.
    pub fn read(path: &Path, name: &str) -> Result<Self, Error> {
        let language = Language::of(path).ok_or_else(|| Error::Language { name: name.into() })?;
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
        read.map_err(|source| Error::Read { name: name.into(), source })?;
        Ok(Self::new(name, language, bytes))
    }

    /// A file that is in memory.
    pub fn new(name: &str, language: &'static Language, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), language, bytes: bytes.into() }
    }

    /// Compiles the file, or for a script checks its syntax. The program's runs are limited to
    /// [`Program::MEMORY`].
    ///
    /// A file that has LeetCode's function is called as LeetCode calls it. If it also reads standard
    /// input, it is first run on two cases, and is taken for a whole program if it answers those.
    ///
    /// # Errors
    ///
    /// If the compiler is not installed or does not work, or there is no room to work in. That the
    /// file does not compile is the inner error.
    pub fn compile(&self) -> Result<Result<Program, CompileError>, Error> {
        let text = match self.text() {
            Ok(text) => text,
            Err(messages) => return Ok(Err(CompileError { messages })),
        };
        let compiled = match form::possible(self.language, &text) {
            [] => return Ok(Err(CompileError { messages: self.lacks_a_solution() })),
            &[form] => self.build(&text, form)?,
            _ => form::by_running(|form| self.build(&text, form))?,
        };
        if compiled.as_ref().is_err_and(|error| !error.messages.contains(&self.name)) {
            self.check_compiler()?;
        }
        Ok(compiled)
    }

    fn build(&self, text: &Text, form: Form) -> Result<Compiled, Error> {
        Ok(Build::new(&self.name, self.language, text, form)?.map(Program::built))
    }

    /// A student must not be marked down because the compiler lacks its linker or its cache.
    fn check_compiler(&self) -> Result<(), Error> {
        let starter = Text::new(self.language.starter.into(), &self.language.syntax);
        self.build(&starter, Form::Function)?.map(drop).map_err(|error| {
            let said = Vec::from_iter(error.messages.split_whitespace().take(50)).join(" ");
            Error::BrokenCompiler { language: self.language.name(), said }
        })
    }

    /// Bytes that are not UTF-8 are nearly always in a comment, where they do no harm.
    fn text(&self) -> Result<Text, String> {
        let (text, ..) = encoding_rs::UTF_8.decode(&self.bytes);
        if self.bytes.len() as u64 > MOST_BYTES {
            return Err(format!("{} is larger than the limit of 1 MiB.", self.name));
        } else if text.contains('\0') {
            return Err(format!("{} is not text. Save it as plain text in UTF-8.", self.name));
        }
        Ok(Text::new(text.replace("\r\n", "\n").replace('\r', "\n"), &self.language.syntax))
    }

    fn lacks_a_solution(&self) -> String {
        format!(
            "{} is no whole program, and lacks the function that LeetCode calls:\n\n{}",
            self.name, self.language.starter
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(name: &str, text: &[u8]) -> Source {
        Source::new(name, Language::of(name.as_ref()).unwrap(), text)
    }

    #[test]
    fn the_words_of_a_file_give_its_form() {
        use Form::{Function, Program};
        let files: [(&str, &str, &[Form]); 10] = [
            ("a.py", "class Solution:\n def openLock(s, d, t): pass # input()", &[Function]),
            ("a.py", "def openLock(d, t): pass\nprint(openLock(input()))", &[Program, Function]),
            ("a.py", "print(-1)", &[Program]),
            ("a.py", "class Solution:\n def open_lock(s, d, t): pass", &[]),
            ("a.py", "# openLock", &[]),
            ("a.js", "module.exports = (a, b) => 1", &[Function]),
            ("a.CPP", "struct Solution { int openLock(); }; int main() {}", &[Function]),
            ("a.java", "class Main { void main() { read(System.in); } }", &[Program]),
            ("a.go", "package main\nfunc solve() {}", &[]),
            ("a.rs", "fn open_lock() {} fn main() { stdin() }", &[Program, Function]),
        ];
        for (name, text, expected) in files {
            let source = source(name, text.as_bytes());
            assert_eq!(
                form::possible(source.language, &source.text().unwrap()),
                expected,
                "{text}"
            );
        }
    }

    #[test]
    fn what_is_no_source_is_refused_with_its_cause() {
        let large = vec![b' '; MOST_BYTES as usize + 1];
        for (text, cause) in
            [(&b"PK\x03\x04\0"[..], "not text"), (&large, "1 MiB"), (b"", "openLock")]
        {
            let messages = source("a.py", text).compile().unwrap().unwrap_err().messages;
            assert!(messages.starts_with("a.py ") && messages.contains(cause), "{messages}");
        }
    }

    #[test]
    fn a_file_reads_the_same_however_an_editor_saves_it() {
        let utf16 = "\u{feff}é\r\nb\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [utf16, Vec::from("\u{feff}é\nb\n"), Vec::from("é\rb\r")] {
            assert_eq!(source("a.py", &bytes).text().unwrap().as_str(), "é\nb\n");
        }
    }

    #[test]
    fn no_plan_moves_a_line_or_panics() {
        let pieces = [
            "package",
            "public class A",
            "{",
            "}",
            ";",
            "\n",
            "é",
            "\"",
            "'",
            "func main",
            "fn main",
            "void main(",
            "int openLock(",
            "use super::Solution;",
            "//",
            "fmt.P",
            "import",
        ];
        for (seed, language) in (0..3000_usize).zip(Language::ALL.iter().cycle()) {
            let picks = std::iter::successors(Some(seed), |n| Some((n * 1103 + 12345) % 65521));
            let text: String =
                picks.take(9).map(|n| format!("{} ", pieces[n % pieces.len()])).collect();
            let text = Text::new(text, &language.syntax);
            for form in [Form::Function, Form::Program] {
                let (_, planned) = (language.plan)(&text, form).source;
                let planned = planned.split("//line ").last().unwrap();
                let directive = usize::from(language.name() == "go");
                assert_eq!(
                    planned.matches('\n').count() - directive,
                    text.as_str().matches('\n').count()
                );
            }
        }
    }
}
