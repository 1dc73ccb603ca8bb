//! Running cargo, for this machine or for another target.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

/// The workspace.
pub(crate) const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
/// A release for which conda-forge has both the compiler and every standard library that we need.
const CONDA_RUST: &str = "1.94";

pub(crate) fn cargo() -> Command {
    in_workspace(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

pub(crate) fn in_workspace(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(ROOT);
    command
}

/// A cargo that can build for `target`: the usual one if it has that standard library, else one
/// that micromamba installs under `target/`.
pub(crate) fn cargo_for(target: &str) -> Result<Command> {
    let library =
        output(Command::new("rustc").args(["--print", "target-libdir", "--target", target]))?;
    if Path::new(&library).is_dir() {
        let mut command = cargo();
        command.env("CARGO_TARGET_DIR", build_folder(target));
        return Ok(command);
    }
    let prefix = Path::new(ROOT).canonicalize()?.join("target/toolchains").join(target);
    if !prefix.join("lib/rustlib").join(target).is_dir() {
        if !is_installed("micromamba") {
            bail!(
                "Rust's library for {target} is missing: run `rustup target add {target}`, or install micromamba"
            );
        }
        let packages = [format!("rust={CONDA_RUST}"), format!("rust-std-{target}={CONDA_RUST}")];
        let mut install = Command::new("micromamba");
        run(install
            .args(["create", "-qy", "-c", "conda-forge", "-p"])
            .arg(&prefix)
            .args(packages))?;
    }
    let mut command = in_workspace(prefix.join("bin/cargo"));
    command.env("RUSTC", prefix.join("bin/rustc")).env("RUSTDOC", prefix.join("bin/rustdoc"));
    command.env("CARGO_TARGET_DIR", build_folder(target));
    let host = output(Command::new("rustc").args(["--print", "host-tuple"]))?;
    // Build scripts would otherwise look for conda's own linker on the path.
    command.env(format!("CARGO_TARGET_{}_LINKER", in_capitals(&host)), "cc");
    Ok(command)
}

/// Where a build for `target` is kept, so that another compiler's output displaces nothing.
pub(crate) fn build_folder(target: &str) -> PathBuf {
    Path::new(ROOT).join("target/cross").join(target)
}

/// A target as cargo spells it in the name of a variable.
pub(crate) fn in_capitals(target: &str) -> String {
    target.to_uppercase().replace('-', "_")
}

/// What a command prints, trimmed, if it succeeds.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let ran = command.output().with_context(|| format!("cannot run {program}"))?;
    ensure!(
        ran.status.success(),
        "{program} failed: {}",
        String::from_utf8_lossy(&ran.stderr).trim()
    );
    Ok(String::from_utf8_lossy(&ran.stdout).trim().into())
}

pub(crate) fn is_installed(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok()
}

pub(crate) fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot run {program}"))?;
    ensure!(status.success(), "{program} failed ({status})");
    Ok(())
}
