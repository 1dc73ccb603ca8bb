//! Grades a folder of source files, several at a time.

use std::fs;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::{Error, Grade, Input, Judge, Language, Outcome, Program, Source};

/// Folders that tools make, which hold nobody's solution. Hidden ones are skipped too.
const NOT_WORK: [&str; 3] = ["__MACOSX", "__pycache__", "node_modules"];

/// The files under a folder, at any depth, in the order of their names.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Folder {
    /// Those in a known language.
    pub submissions: Vec<Submission>,
    /// The names of the others.
    pub skipped: Vec<String>,
    /// Why some of its folders could not be listed.
    pub unread: Vec<Error>,
}

/// One source file of a [`Folder`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Submission {
    /// Its path within the folder, with `/` between the parts on every system.
    pub name: String,
    /// Its whole path.
    pub path: PathBuf,
    /// What its extension stands for.
    pub language: &'static Language,
}

impl Folder {
    /// Lists a folder. Links to other folders are not followed.
    ///
    /// # Errors
    ///
    /// If the folder itself cannot be listed.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let mut folder = Self::default();
        folder.add(path, "")?;
        folder.submissions.sort_by(|a, b| a.name.cmp(&b.name));
        folder.skipped.sort();
        Ok(folder)
    }

    fn add(&mut self, folder: &Path, prefix: &str) -> Result<(), Error> {
        let unread = |source| Error::Read { name: folder.display().to_string(), source };
        for entry in fs::read_dir(folder).map_err(unread)? {
            let entry = entry.map_err(unread)?;
            let (path, own_name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
            let name = format!("{prefix}{own_name}");
            // Opening a pipe would wait for ever. A broken link is kept, so that it is reported.
            let is_file = path.is_file() || !path.exists();
            if own_name.starts_with('.') || NOT_WORK.contains(&&*own_name) {
                continue;
            } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                let error = self.add(&path, &format!("{name}/")).err();
                self.unread.extend(error);
            } else if let Some(language) = Language::of(&path).filter(|_| is_file) {
                self.submissions.push(Submission { name, path, language });
            } else {
                self.skipped.push(name);
            }
        }
        Ok(())
    }
}

/// Grades source files under the same limits.
///
/// ```no_run
/// use std::ops::ControlFlow;
///
/// use ninja_safe_judge::{Folder, Grader, suite};
///
/// let folder = Folder::read("class".as_ref())?;
/// Grader::default().grade_all(&folder.submissions, &suite(), |at, grade| {
///     println!("{}: {:?}", folder.submissions[at].name, grade.map(|grade| grade.verdict()));
///     ControlFlow::Continue(())
/// });
/// # Ok::<(), ninja_safe_judge::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Grader {
    /// See [`Judge::timeout`].
    pub timeout: Duration,
    /// See [`Program::memory`].
    pub memory: u64,
    /// How many files are graded at once. Each runs one process at a time.
    pub threads: usize,
}

impl Default for Grader {
    fn default() -> Self {
        let threads = thread::available_parallelism().map_or(1, NonZero::get);
        Self { timeout: Judge::TIMEOUT, memory: Program::MEMORY, threads }
    }
}

impl Grader {
    /// Compiles one file and grades it.
    ///
    /// # Errors
    ///
    /// If its compiler is not installed, or the system refuses to run it.
    pub fn grade(&self, source: &Source, inputs: &[Input]) -> Result<Grade, Error> {
        match source.compile()? {
            Ok(program) => Judge::new(program.memory(self.memory))
                .timeout(self.timeout)
                .threads(1)
                .grade(inputs),
            Err(error) => {
                let cases = inputs.iter().map(|input| input.cases().len()).sum();
                Ok(Grade {
                    passed: 0,
                    cases,
                    is_function: false,
                    outcome: Outcome::NotCompiled(error),
                })
            }
        }
    }

    /// Gives `done` each file's place and grade as soon as it has one, so not in order. An error with
    /// one file does not stop the rest. Once `done` breaks, no further file is begun.
    pub fn grade_all(
        &self,
        submissions: &[Submission],
        inputs: &[Input],
        mut done: impl FnMut(usize, Result<Grade, Error>) -> ControlFlow<()>,
    ) {
        let next = AtomicUsize::new(0);
        let grade_next = || {
            let at = next.fetch_add(1, Ordering::Relaxed);
            let Submission { path, name, .. } = submissions.get(at)?;
            Some((at, Source::read(path, name).and_then(|source| self.grade(&source, inputs))))
        };
        thread::scope(|scope| {
            let (sender, graded) = mpsc::channel();
            for sender in vec![sender; self.threads.min(submissions.len())] {
                let work =
                    move || std::iter::from_fn(grade_next).all(|one| sender.send(one).is_ok());
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            // If the system has refused every thread, the files are all still left for this one.
            let mut all = graded.into_iter().chain(std::iter::from_fn(grade_next));
            let _ = all.try_for_each(|(at, grade)| done(at, grade));
        });
    }
}
