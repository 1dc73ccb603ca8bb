//! Compiles and runs a copy of a source file in a temporary folder. The compiler's messages and any
//! traceback are rewritten to name the author's own file, and nothing that was added to it.

use std::fs;
use std::io::ErrorKind;
use std::path::{MAIN_SEPARATOR, Path};
use std::process::Command;
use std::time::Duration;

use super::CompileError;
use super::text::Text;
use crate::languages::{Form, Step};
use crate::process::{self, Ending, Job, Output};
use crate::process_tree::Workspace;
use crate::{Error, Fault, Language};

/// A compiler's limits. Go's first build on a machine also compiles its standard library.
const TIME: Duration = Duration::from_secs(120);
const MEMORY: u64 = 4 << 30;

/// A compiled source file. Dropping it removes its folder.
#[derive(Debug)]
pub(crate) struct Build {
    pub(crate) form: Form,
    language: &'static Language,
    folder: Workspace,
    run: Step,
    /// The user's name for the file, and the copy's.
    name: String,
    copy: &'static str,
    /// What the copy has on one of its lines, and the user's file has not.
    added: String,
}

impl Build {
    pub(super) fn new(
        name: &str,
        language: &'static Language,
        text: &Text,
        form: Form,
    ) -> Result<Result<Self, CompileError>, Error> {
        let (plan, folder) =
            ((language.plan)(text, form), Workspace::new().map_err(Error::Folder)?);
        for (name, text) in plan.files.iter().chain([&plan.source]) {
            let path = folder.path().join(name);
            let parent = path.parent().map_or(Ok(()), fs::create_dir_all);
            parent.and_then(|()| fs::write(&path, text)).map_err(Error::Folder)?;
        }
        let (name, copy, added) = (name.into(), plan.source.0, plan.added);
        let build = Self { form, language, folder, run: plan.run, name, copy, added };

        let ending = build.compile(&plan.compile)?;
        let messages = match ending.fault {
            None => return Ok(Ok(build)),
            Some(Fault::Timeout) => {
                format!("The compiler did not end within {} s.", TIME.as_secs())
            }
            Some(Fault::Memory) => format!("The compiler took over {} GiB.", MEMORY >> 30),
            Some(_) => build.compiler_messages(ending, plan.check_alone.as_ref())?,
        };
        Ok(Err(CompileError { messages }))
    }

    fn compile(&self, step: &Step) -> Result<Ending, Error> {
        let ending = self.start(step, |mut command| {
            // A compiler that is stopped leaves its own temporary files.
            command.current_dir(self.folder.path()).env("TMPDIR", self.folder.path());
            let (input, memory, output) = (String::new(), Some(MEMORY), Output::Messages);
            let job = Job { command, input, time: TIME, memory, output, folder: None };
            process::run(job, &mut |_| false)
        })?;
        match &step.second_try {
            Some((complaint, again))
                if ending.fault.is_some() && ending.errors.contains(complaint) =>
            {
                self.compile(again)
            }
            _ => Ok(ending),
        }
    }

    /// One run, in a folder of its own, so that copies share no file.
    pub(crate) fn run(
        &self,
        input: &str,
        time: Duration,
        memory: Option<u64>,
        is_enough: &mut dyn FnMut(&[u8]) -> bool,
    ) -> Result<Ending, Error> {
        let folder = tempfile::tempdir_in(self.folder.path()).map_err(Error::Folder)?;
        let answers = tempfile::NamedTempFile::new_in(self.folder.path()).map_err(Error::Folder)?;
        let mut ending = self.start(&self.run, |mut command| {
            let mut output = Output::Answers;
            if self.form == Form::Function {
                command.env("NINJA_SAFE_ANSWERS", answers.path());
                output = Output::Debugging { answers: answers.as_file() };
            }
            let (input, folder) = (input.into(), Some(folder.path()));
            process::run(Job { command, input, time, memory, output, folder }, is_enough)
        })?;
        let was_refused =
            self.language.out_of_memory.iter().any(|sign| ending.errors.contains(sign));
        if was_refused && matches!(ending.fault, Some(Fault::Crash(_))) {
            ending.fault = Some(Fault::Memory);
        }
        ending.errors = self.in_users_terms(&self.without_noise(&ending.errors));
        Ok(ending)
    }

    /// Gives `run` the step's command, with each of its programs in turn until one is installed.
    fn start(
        &self,
        step: &Step,
        mut run: impl FnMut(Command) -> Result<Ending, Error>,
    ) -> Result<Ending, Error> {
        let placed = |word: &str| match word.strip_prefix("{}") {
            Some("") => self.folder.path().into(),
            Some(rest) => self.folder.path().join(&rest[1..]),
            None => Path::new(word).to_owned(),
        };
        for program in step.programs {
            let mut command = Command::new(placed(program));
            command.args(step.arguments.iter().map(|word| placed(word)));
            command.envs(step.environment.iter().copied());
            match run(command) {
                Err(Error::Start { source, .. }) if source.kind() == ErrorKind::NotFound => {}
                ending => return ending,
            }
        }
        Err(Error::NotInstalled { program: step.programs[0], language: self.language.name() })
    }

    /// An error in the harness alone means that the function is not declared as it should be.
    fn compiler_messages(
        &self,
        ending: Ending,
        check_alone: Option<&Step>,
    ) -> Result<String, Error> {
        let said = ending.output + &ending.errors;
        let is_in_harness = |line: &&str| {
            line.to_lowercase().contains("harness.")
                && !line.contains("from ")
                && !line.contains(" at ")
        };
        let first_place = said.lines().find(|line| is_in_harness(line) || line.contains(self.copy));
        let Some(place) = first_place.filter(is_in_harness) else {
            return Ok(self.in_users_terms(&self.without_noise(&said)));
        };
        let alone = check_alone.map(|step| self.compile(step)).transpose()?;
        if let Some(alone) = alone.filter(|alone| alone.fault.is_some()) {
            return Ok(self.in_users_terms(&alone.errors));
        }
        let error = said.lines().find(|line| line.contains("error")).unwrap_or(place);
        let cause = error.split_once(": ").map_or(error, |(_, cause)| cause);
        Ok(format!(
            "It cannot be called as LeetCode calls it: {}\nDeclare it like this:\n\n{}",
            self.in_users_terms(cause.trim_start_matches("error: ")),
            self.language.starter,
        ))
    }

    /// Takes out the build's folder and what was added to the file, and gives the file its own name.
    fn in_users_terms(&self, text: &str) -> String {
        let folder = format!("{}{MAIN_SEPARATOR}", self.folder.path().display());
        // On Windows, Go and the URLs of Node.js write it with forward slashes.
        let slashed = folder.replace(MAIN_SEPARATOR, "/");
        let url = format!("file:///{}", slashed.trim_start_matches('/'));
        let mut text = text.replace(&url, "").replace(&slashed, "").replace(&folder, "");
        if !self.added.is_empty() && text.contains(&self.added) {
            // What was put before the first line has pushed the caret under it to the right.
            if text.contains(&format!("\n{}", self.added)) {
                text = text.replace(&format!("\n{}", " ".repeat(self.added.len())), "\n");
            }
            text = text.replace(&self.added, "");
        }
        text.replace(&format!(".{MAIN_SEPARATOR}{}", self.copy), self.copy)
            .replace(self.copy, &self.name)
    }

    fn without_noise(&self, text: &str) -> String {
        let is_noise = |line: &str| self.language.noise.iter().any(|sign| line.contains(sign));
        text.split_inclusive('\n').filter(|line| !is_noise(line)).collect()
    }
}
