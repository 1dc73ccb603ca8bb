//! One run of a program, and whether it was right.

use std::process::ExitStatus;
use std::time::Duration;

use crate::{Case, Input};

/// How a run failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// It ended well, but did not print just the right answers.
    WrongAnswer,
    /// It ended with this status, whatever it printed.
    Crash(ExitStatus),
    /// It was stopped at the time limit.
    Timeout,
    /// It was stopped for printing over 64 KiB on standard output. A LeetCode solution may print
    /// 64 MiB for each case.
    Flood,
    /// It was stopped at the limit on memory, or the system refused it more.
    Memory,
}

/// What a program did with one input. Its text is as printed: escape it before showing it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// What it was given.
    pub input: Input,
    /// The start of its standard output. For a LeetCode solution, what it returned, a line a case.
    pub output: String,
    /// For a LeetCode solution, the end of its standard output.
    pub debugging: String,
    /// The end of its standard error.
    pub errors: String,
    /// `None` if it passed.
    pub fault: Option<Fault>,
    /// How long it ran.
    pub time: Duration,
}

impl Trial {
    /// Compares the answers, unless the run has a fault already.
    pub(crate) fn checked(self) -> Self {
        let is_wrong = !self.lines().eq(self.expected());
        Self { fault: self.fault.or(is_wrong.then_some(Fault::WrongAnswer)), ..self }
    }

    /// The lines of its output that are not blank, without the space round them.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.output.lines().map(str::trim).filter(|line| !line.is_empty())
    }

    /// The lines that a right solution prints.
    pub fn expected(&self) -> impl Iterator<Item = String> {
        self.input.cases().iter().map(|case| case.answer().to_string())
    }

    /// The place of the first case whose line is wrong or missing.
    pub fn first_wrong(&self) -> Option<usize> {
        let mut lines = self.lines();
        self.expected().position(|expected| lines.next() != Some(&expected))
    }

    /// Each case with its line, if the program ended well and printed one for each.
    pub(crate) fn answers(&self) -> impl Iterator<Item = (&Case, &str)> {
        let is_whole = matches!(self.fault, None | Some(Fault::WrongAnswer))
            && self.lines().count() == self.input.cases().len();
        self.input.cases().iter().zip(self.lines()).filter(move |_| is_whole)
    }

    pub(crate) fn was_stopped(&self) -> bool {
        matches!(self.fault, Some(Fault::Timeout | Fault::Flood | Fault::Memory))
    }
}
