use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ninja_safe_engine::{Cell, Column, Host, Rows, Type};
use ninja_safe_judge::{Folder, Grade, Grader, Outcome, Submission};

use super::judge::limits::Limits;
use super::judge::{Cases, extensions, report};
use crate::args::{Global, usage};
use crate::output::{OutFile, Report, create_folder};
use crate::overwrite::{self, Role};
use crate::progress;
use crate::terminal::{self, counted};

const EXAMPLES: &str = "\
Examples:
  ninja-safe grade class/
  ninja-safe grade class/ --out grades.csv --feedback feedback/
  ninja-safe grade class/ --cases tests/ --timeout 2 --memory 256MiB

Each file is a LeetCode solution as it is submitted, or a whole program, in Python, C++, Java,
JavaScript, Go or Rust. This is not a sandbox: the solutions run with all your rights, so grade
other people's code inside a container.

The exit status is 0 if every file was graded, whatever its verdict. It is 1 if one could not be
read or its compiler is missing: its row then has no verdict, and the others are still graded.";

const COLUMNS: &[Column] = &[
    Column::new("name", Type::Text),
    Column::new("language", Type::Text),
    Column::new("verdict", Type::Text),
    Column::new("passed", Type::Integer),
    Column::new("cases", Type::Integer),
    Column::new("mistake", Type::Text),
];

/// Judge every source file in a folder, with partial credit
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The solutions, at any depth. Nothing is written there
    folder: PathBuf,
    /// Write the report on each file to DIR/NAME.txt
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    #[command(flatten)]
    report: Report,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    cases: Cases,
}

impl Args {
    pub(crate) fn run(self, global: &Global) -> Result<()> {
        let Folder { submissions, unread, .. } = self.list()?;
        let inputs = self.cases.read()?;
        let mut output = self.report.output(COLUMNS)?;
        self.feedback.as_deref().map_or(Ok(()), create_folder)?;
        let mut grader = Grader::default();
        (grader.timeout, grader.memory) = (self.limits.timeout(), self.limits.memory());
        grader.threads = global.threads();

        let (mut grades, mut errors) = (vec![None; submissions.len()], 0);
        let mut complain = |error: anyhow::Error| {
            terminal::error(format!("{error:#}"));
            errors += 1;
        };
        unread.into_iter().for_each(|error| complain(error.into()));
        let bar = progress::bar("grading", Some(submissions.len() as u64));
        grader.grade_all(&submissions, &inputs, |at, grade| {
            let submission = &submissions[at];
            let grade = grade.with_context(|| format!("{} is not graded", submission.name));
            let written =
                grade.and_then(|grade| self.write_feedback(submission, grades[at].insert(grade)));
            written.unwrap_or_else(&mut complain);
            bar.inc(1);
            bar.set_message(format!(
                "{} of {}",
                bar.position(),
                counted(submissions.len(), "file")
            ));
            ControlFlow::Continue(())
        });
        bar.finish_and_clear();

        let mut rows = output.rows();
        let cases = inputs.iter().map(|input| input.cases().len() as i64).sum();
        for (submission, grade) in submissions.iter().zip(&grades) {
            let grade = grade.as_ref();
            rows.push(&[
                Cell::Name(&submission.name),
                Cell::Word(submission.language.name()),
                grade.map_or(Cell::Missing, |grade| Cell::Word(grade.verdict())),
                grade.map_or(Cell::Missing, |grade| Cell::Integer(grade.passed as i64)),
                Cell::Integer(cases),
                grade.and_then(Grade::mistake).map_or(Cell::Missing, |it| Cell::Name(it.summary())),
            ]);
        }
        let written = output.write(rows);
        output.finish(written)?;
        ensure!(errors == 0, "the grading is incomplete, after {}", counted(errors, "error"));
        Ok(())
    }

    /// Lists the folder, and says what is left out, which may be a student's work.
    fn list(&self) -> Result<Folder> {
        let name = self.folder.display();
        if self.folder.is_file() {
            return Err(usage(format!(
                "{name} is not a folder; `ninja-safe judge` takes one file"
            )));
        }
        let folder = Folder::read(&self.folder)?;
        ensure!(!folder.submissions.is_empty(), "{name} has no source files ({})", extensions());
        folder.submissions.iter().try_for_each(|file| overwrite::reads(&file.path, Role::Data))?;
        if !folder.skipped.is_empty() {
            let (count, shown) = (folder.skipped.len(), folder.skipped.len().min(10));
            let more = if shown < count { ", ..." } else { "" };
            let (count, names) = (counted(count, "file"), folder.skipped[..shown].join(", "));
            terminal::note(format!("skipping {count} in no known language: {names}{more}"));
        }
        Ok(folder)
    }

    fn write_feedback(&self, submission: &Submission, grade: &Grade) -> Result<()> {
        let Some(folder) = &self.feedback else { return Ok(()) };
        let lines = match &grade.outcome {
            Outcome::Passed => vec![report::passed(grade.cases)],
            Outcome::NotCompiled(error) => report::not_compiled(error),
            Outcome::Failed(failure) => {
                let credit = format!(
                    "In all it passes {} of {}.",
                    grade.passed,
                    counted(grade.cases, "case")
                );
                [
                    report::failed(failure, grade.is_function, &self.limits),
                    vec![String::new(), credit],
                ]
                .concat()
            }
        };
        let mut path = folder.join(submission.path.strip_prefix(&self.folder)?).into_os_string();
        path.push(".txt");
        let path = Path::new(&path);
        path.parent().map_or(Ok(()), create_folder)?;
        let text: String =
            lines.iter().map(|line| terminal::escaped(line).into_owned() + "\n").collect();
        OutFile::begin(path)?.finish_with(text.as_bytes())
    }
}
