//! Development tasks, run as `cargo xtask TASK`.

mod bench;
mod cross;
mod notices;
mod playground;
mod semver;
mod soak;
mod toolchain;

use std::process::ExitCode;

const SETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../data/sets");
const TABLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../data/tables.nst");

const USAGE: &str = "\
Usage: cargo xtask TASK

Tasks:
  build-tables [ARGS]  `ninja-safe build`, by default from data/sets to data/tables.nst
  bench [GROUP]...     time the solver beside its peers;
                       groups: one all worst rules worst-rules routes huge inputs tables
  playground OPTIONS   build the web page: --out DIR for a static folder, --serve for localhost
  soak --minutes N     run the libraries' property tests on fresh seeds
  semver               check that no public item of any release is broken
  test-arm             run the core's and the table's tests on aarch64, under qemu
  check-wasm           check that the libraries build for WebAssembly
  check-systems        type-check the whole workspace for Windows and macOS
  notices [--check]    write the licence notices of the command and the wheel, or check them";

fn main() -> anyhow::Result<ExitCode> {
    let mut args = std::env::args_os().skip(1);
    let task = args.next().unwrap_or_default();
    if task == "build-tables" {
        return Ok(ninja_safe::build_tables(args, SETS, TABLES));
    }
    if task == "playground" {
        return playground::playground(args).map(|()| ExitCode::SUCCESS);
    }
    let args: Vec<String> = args.map(|arg| arg.to_string_lossy().into()).collect();
    match task.to_str() {
        Some("bench") => bench::run(&args)?,
        Some("soak") => soak::soak(&args)?,
        Some("semver") => semver::semver()?,
        Some("test-arm") => cross::test_arm()?,
        Some("check-wasm") => cross::check_wasm()?,
        Some("check-systems") => cross::check_systems()?,
        Some("notices") => notices::update(&args)?,
        Some("help" | "-h" | "--help") => println!("{USAGE}"),
        _ => {
            eprintln!("{USAGE}");
            return Ok(ExitCode::from(2));
        }
    }
    Ok(ExitCode::SUCCESS)
}
