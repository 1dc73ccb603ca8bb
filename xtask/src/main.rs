//! Development tasks, run as `cargo xtask TASK`.

mod bench;

use std::process::ExitCode;

const SETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../data/sets");
const TABLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../data/tables.nst");

const USAGE: &str = "\
Usage: cargo xtask TASK

Tasks:
  build-tables [ARGS]  `ninja-safe build`, by default from data/sets to data/tables.nst
  bench [GROUP]...     time the solver beside its peers; groups: one all worst tables";

fn main() -> anyhow::Result<ExitCode> {
    let mut args = std::env::args_os().skip(1);
    Ok(match args.next().as_ref().and_then(|task| task.to_str()) {
        Some("build-tables") => ninja_safe::build_tables(args, SETS, TABLES),
        Some("bench") => {
            bench::run(&args.map(|group| group.to_string_lossy().into()).collect::<Vec<_>>())?;
            ExitCode::SUCCESS
        }
        Some("help" | "-h" | "--help") => {
            println!("{USAGE}");
            ExitCode::SUCCESS
        }
        _ => {
            eprintln!("{USAGE}");
            ExitCode::from(2)
        }
    })
}
