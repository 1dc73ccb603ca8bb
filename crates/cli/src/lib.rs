//! The `ninja-safe` command: the fewest turns that open a combination lock when some codes jam it.
//!
//! ```text
//! ninja-safe query --blocked 0201,0101,0102,1212,2002 0202
//! ```
//!
//! This library only runs the command. To solve from Rust, use `ninja-safe-core`; to answer from
//! table files, `ninja-safe-query`.

mod args;
mod cli;
mod commands;
mod host;
mod input;
mod one_safe;
mod output;
mod overwrite;
mod picture;
mod progress;
mod remedy;
mod series;
mod tables;
mod terminal;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::CommandFactory;

use crate::cli::Cli;

/// Runs the command with these arguments, the first of which is its name. Call it once in a
/// process, since it sets up rayon's global pool and handlers for the signals that stop it.
pub fn run(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    cli::run(Cli::command(), args)
}

/// As [`run`] for the `build` command alone, for a project's own task runner.
///
/// `args` are those after `build`. If they name no input it is `sets`, and with no `--out` the
/// table file is `out`.
pub fn build_tables(
    args: impl IntoIterator<Item = OsString>,
    sets: &'static str,
    out: &'static str,
) -> ExitCode {
    let command = Cli::command().mut_subcommand("build", |build| {
        build
            .mut_arg("inputs", |arg| arg.default_value(sets))
            .mut_arg("out", |arg| arg.required(false).default_value(out))
    });
    cli::run(command, ["ninja-safe".into(), "build".into()].into_iter().chain(args))
}
