//! A program to be judged: a command, or a source file that has been compiled.

use std::ffi::OsString;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use crate::languages::Form;
use crate::process::{self, Ending, Job, Output};
use crate::source::Build;
use crate::{Error, Input, Trial};

/// Something that answers inputs. Tests use closures, which are much faster than processes.
pub(crate) trait Solution: Sync {
    /// One run of at most `limit`, or for a function that much for each case. It is cut short once
    /// `is_enough` holds, which is given the answers so far if they are a function's.
    fn run(
        &self,
        input: Input,
        limit: Duration,
        is_enough: &mut dyn FnMut(&[u8]) -> bool,
    ) -> Result<Trial, Error>;

    /// Whether it takes any number of cases in one run, and gives each answer as soon as it has it.
    fn is_function(&self) -> bool;
}

/// A command with its arguments, which no shell reads, or what [`Source::compile`] has made.
///
/// [`Source::compile`]: crate::Source::compile
#[derive(Clone, Debug)]
pub struct Program {
    kind: Kind,
    memory: Option<u64>,
}

#[derive(Clone, Debug)]
enum Kind {
    Command { name: OsString, arguments: Vec<OsString> },
    Built(Arc<Build>),
}

impl Program {
    /// The bytes of memory for a run of a source file, unless another limit is set.
    pub const MEMORY: u64 = 1 << 30;

    /// A command, with no limit on its memory. A name with no folder is looked for on the `PATH`.
    pub fn new(
        name: impl Into<OsString>,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        let arguments = arguments.into_iter().map(Into::into).collect();
        Self { kind: Kind::Command { name: name.into(), arguments }, memory: None }
    }

    pub(crate) fn built(build: Build) -> Self {
        Self { kind: Kind::Built(Arc::new(build)), memory: Some(Self::MEMORY) }
    }

    /// Stops a run whose processes hold more than this many bytes.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Whether it is a LeetCode solution, which is called, and not a whole program.
    pub fn is_function(&self) -> bool {
        matches!(&self.kind, Kind::Built(build) if build.form == Form::Function)
    }
}

impl Solution for Program {
    fn run(
        &self,
        input: Input,
        time: Duration,
        is_enough: &mut dyn FnMut(&[u8]) -> bool,
    ) -> Result<Trial, Error> {
        let (text, memory) = (input.text(), self.memory);
        let Ending { output, debugging, errors, fault, time } = match &self.kind {
            Kind::Built(build) => build.run(&text, time, memory, is_enough)?,
            Kind::Command { name, arguments } => {
                let (mut command, output) = (Command::new(name), Output::Answers);
                command.args(arguments);
                process::run(
                    Job { command, input: text, time, memory, output, folder: None },
                    is_enough,
                )?
            }
        };
        Ok(Trial { input, output, debugging, errors, fault, time }.checked())
    }

    fn is_function(&self) -> bool {
        self.is_function()
    }
}
