//! The top of the command line, and the exit status.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::process::ExitCode;

use anyhow::Result;
use clap::error::{ContextKind, ContextValue, ErrorKind as Misuse};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::args::Global;
use crate::commands::*;
use crate::{remedy, terminal};

const EXAMPLES: &str = "\
Examples:
  ninja-safe explain maze.txt                                 the way through a maze
  ninja-safe query --blocked 0201,0101,0102,1212,2002 0202    one answer for a lock
  ninja-safe explain --lock lights:3x3 --start 100010001      the lights to press
  ninja-safe judge solution.py                                check a LeetCode solution
  ninja-safe survey --lock 16^3 --blocked-file failed.csv     what failures do to a network
  ninja-safe survey rock.npy --spanning                       the pore clusters of a scan
  ninja-safe build sets/ --out tables.nst                     precompute tables

`ninja-safe COMMAND --help` has more.";

/// Ends the help of the commands that use these words.
const WORDS: &str = "\
Words:
  A code is a setting of a lock's wheels: a cell of a maze, a voxel or a node. A turn is one step.
  A safe is a lock or a grid, its start and what is blocked. A case is a safe with a target.";

/// How the help lists the commands.
const GROUPS: [(&str, &[&str]); 5] = [
    ("Answer and understand", &["solve", "query", "explain", "plot"]),
    ("Test a solution", &["judge", "grade", "generate"]),
    ("Study networks, scans and lattices", &["analyze", "survey", "export"]),
    ("Keep tables", &["build", "list", "verify", "remove"]),
    ("Set up", &["completions"]),
];

/// The shortest way past obstacles: in a combination lock, a maze, a game, a scan or a network.
#[derive(Parser)]
#[command(name = "ninja-safe", version, after_help = EXAMPLES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    global: Global,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Query(query::Args),
    Build(build::Args),
    Remove(remove::Args),
    List(list::Args),
    Verify(verify::Args),
    Analyze(analyze::Args),
    Survey(survey::Args),
    Export(export::Args),
    Explain(explain::Args),
    Plot(plot::Args),
    Generate(generate::Args),
    Judge(judge::Args),
    Grade(grade::Args),
    Completions(completions::Args),
}

impl Cli {
    fn run(self) -> Result<()> {
        let global = &self.global;
        // These are often over in a millisecond. They start the pool if they meet a large search.
        let is_quick = matches!(
            self.command,
            Command::Solve(_) | Command::Query(_) | Command::List(_) | Command::Completions(_)
        );
        if !is_quick {
            global.start_threads()?;
        }
        match self.command {
            Command::Solve(args) => args.run(global),
            Command::Query(args) => args.run(global),
            Command::Build(args) => args.run(global),
            Command::Remove(args) => args.run(global),
            Command::List(args) => args.run(global),
            Command::Verify(args) => args.run(global),
            Command::Analyze(args) => args.run(global),
            Command::Survey(args) => args.run(global),
            Command::Export(args) => args.run(global),
            Command::Explain(args) => args.run(global),
            Command::Plot(args) => args.run(global),
            Command::Generate(args) => args.run(global),
            Command::Judge(args) => args.run(global),
            Command::Grade(args) => args.run(global),
            Command::Completions(args) => args.run(Self::command()),
        }
    }
}

/// clap has headings for options but not for subcommands, so their list is made here.
fn grouped(command: clap::Command) -> clap::Command {
    let (header, literal) = (command.get_styles().get_header(), command.get_styles().get_literal());
    let mut template = String::from("{about}\n\n{usage-heading} {usage}\n");
    for (heading, names) in GROUPS {
        template += &format!("\n{header}{heading}:{header:#}\n");
        for found in names.iter().filter_map(|name| command.find_subcommand(name)) {
            let (name, about) = (found.get_name(), found.get_about().cloned().unwrap_or_default());
            template += &format!("  {literal}{name:12}{literal:#} {about}\n");
        }
    }
    template += &format!("\n{header}Options:{header:#}\n{{options}}{{after-help}}");
    command.help_template(template).mut_subcommands(|command| {
        let examples = command.get_after_help().cloned().unwrap_or_default();
        match command.get_name() {
            "judge" | "grade" | "completions" => command,
            _ => command.after_help(format!("{examples}\n\n{WORDS}")),
        }
    })
}

/// clap's own message shows the `--` before `judge`'s program only in the line of usage.
fn with_tip(mut message: clap::Error, args: &[OsString]) -> clap::Error {
    let has_program = args.iter().rev().skip(1).any(|arg| arg == "--");
    let is_judge = || {
        let matches = Cli::command().ignore_errors(true).try_get_matches_from(args);
        matches.is_ok_and(|matches| matches.subcommand_name() == Some("judge"))
    };
    if message.kind() == Misuse::UnknownArgument && !has_program && is_judge() {
        message.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![judge::TIP.into()]));
    }
    message
}

pub(crate) fn run(command: clap::Command, args: impl IntoIterator<Item = OsString>) -> ExitCode {
    let args = Vec::from_iter(args);
    let parsed =
        grouped(command).try_get_matches_from(&args).map_err(|error| with_tip(error, &args));
    let error = match parsed.and_then(|mut matches| Cli::from_arg_matches_mut(&mut matches)) {
        Ok(cli) => match ninja_safe_engine::guarded(|| cli.run()) {
            Ok(()) => return ExitCode::SUCCESS,
            Err(error) => error,
        },
        Err(message) => {
            let _ = message.print();
            return ExitCode::from(message.exit_code() as u8);
        }
    };
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    if error.is::<judge::Rejected>() {
        return ExitCode::from(3);
    }
    terminal::error(remedy::described(&error));
    ExitCode::from(if remedy::is_usage(&error) { 2 } else { 1 })
}

#[test]
fn the_command_line_is_consistent() {
    Cli::command().debug_assert();
}

#[test]
fn the_help_lists_every_command() {
    let help = grouped(Cli::command()).render_help().to_string();
    for command in Cli::command().get_subcommands() {
        assert_eq!(help.matches(&format!("\n  {} ", command.get_name())).count(), 1, "{help}");
    }
}
