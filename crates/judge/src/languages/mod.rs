//! The languages that a source file may be in.
//!
//! Each is one file here: a [`Language`] that describes it, and a function that lays out a build.
//! For a LeetCode solution the build adds a *harness*, a template that calls the solution. Every
//! harness reads the cases from standard input, and appends each answer as a line to the file that
//! `$NINJA_SAFE_ANSWERS` names. So nothing that the solution prints can pass for an answer.

mod cpp;
mod go;
mod java;
mod javascript;
mod python;
mod rust;

use std::path::Path;

use crate::source::text::{Syntax, Text};

/// A language that [`Source`](crate::Source) files may be written in.
#[derive(Debug)]
pub struct Language {
    name: &'static str,
    extensions: &'static [&'static str],
    pub(crate) syntax: Syntax,
    /// The name of the function that LeetCode calls.
    pub(crate) function: &'static str,
    /// The least solution that compiles. It shows a student how to declare the function, and tells
    /// a compiler that does not work from a file that does not compile.
    pub(crate) starter: &'static str,
    /// What a whole program must have. A script needs nothing.
    pub(crate) main: Option<&'static str>,
    /// Words of which a program that reads standard input has at least one.
    pub(crate) reads_input: &'static [&'static str],
    /// What a run says on standard error when it is refused memory.
    pub(crate) out_of_memory: &'static [&'static str],
    /// Lines of errors that hold one of these are about the harness or the runtime, and are dropped.
    pub(crate) noise: &'static [&'static str],
    pub(crate) plan: fn(&Text, Form) -> Plan,
}

impl Language {
    /// Every language.
    pub const ALL: &[&Self] =
        &[&python::PYTHON, &cpp::CPP, &java::JAVA, &javascript::JAVASCRIPT, &go::GO, &rust::RUST];

    /// The language that a file's extension stands for, in either case.
    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        Self::ALL.iter().copied().find(|language| language.extensions.contains(&&*extension))
    }

    /// Its name in lower case, such as `c++`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its files' extensions without the dot, the usual one first.
    pub fn extensions(&self) -> &'static [&'static str] {
        self.extensions
    }
}

/// The two things that a source file may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// A function as LeetCode takes it, which a harness calls.
    Function,
    /// A whole program, which reads the cases itself and prints their answers.
    Program,
}

/// How to build and run one source file, in a folder of its own.
pub(crate) struct Plan {
    /// The name and the text of the user's file there. Every line keeps its number.
    pub(crate) source: (&'static str, String),
    /// What was added to a line of it, which must not show in messages.
    pub(crate) added: String,
    /// The names and texts of further files.
    pub(crate) files: Vec<(&'static str, String)>,
    /// Compiles the file, or just checks its syntax.
    pub(crate) compile: Step,
    /// Checks the file without the harness. Where the two are compiled as one text, a missing brace or
    /// semicolon at the file's end is otherwise reported in the harness.
    pub(crate) check_alone: Option<Step>,
    pub(crate) run: Step,
}

/// A command. In each of its words, `{}` stands for the build's folder.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    /// The first of these that is installed is started.
    pub(crate) programs: &'static [&'static str],
    pub(crate) arguments: Vec<String>,
    pub(crate) environment: Vec<(&'static str, &'static str)>,
    /// Words of a compiler's complaint, and the step to take if it makes that one.
    pub(crate) second_try: Option<(&'static str, Box<Self>)>,
}

impl Step {
    /// The name that compilers are asked to give to what they make. Windows needs the extension.
    const EXECUTABLE: &str = "{}/solution.exe";

    /// The `arguments` are split at spaces.
    fn new(programs: &'static [&'static str], arguments: &str) -> Self {
        let arguments = arguments.split_whitespace().map(String::from).collect();
        Self { programs, arguments, environment: Vec::new(), second_try: None }
    }

    /// If the step fails with `complaint` in its messages, `argument` is changed to `other`.
    fn or_else(self, complaint: &'static str, argument: &str, other: &str) -> Self {
        let mut again = self.clone();
        again.arguments.iter_mut().for_each(|word| *word = word.replace(argument, other));
        Self { second_try: Some((complaint, again.into())), ..self }
    }

    fn with(mut self, variable: &'static str, value: &'static str) -> Self {
        self.environment.push((variable, value));
        self
    }
}
