//! Checks on other targets.

use anyhow::{Result, ensure};

use crate::toolchain::{cargo_for, in_capitals, is_installed, run};

pub(crate) const WASM: &str = "wasm32-unknown-unknown";
/// Windows and macOS.
pub(crate) const SYSTEMS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

/// Runs the core's and the table's tests on 64-bit ARM, which has the NEON kernels, under qemu.
pub(crate) fn test_arm() -> Result<()> {
    const TARGET: &str = "aarch64-unknown-linux-gnu";
    let (linker, qemu) = ("aarch64-linux-gnu-gcc", "qemu-aarch64");
    ensure!(
        is_installed(linker) && is_installed(qemu),
        "this needs {linker} and {qemu}; on Debian: apt-get install gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user"
    );
    let (mut cargo, setting) =
        (cargo_for(TARGET)?, |name| format!("CARGO_TARGET_{}_{name}", in_capitals(TARGET)));
    cargo
        .env(setting("LINKER"), linker)
        .env(setting("RUNNER"), format!("{qemu} -L /usr/aarch64-linux-gnu"));
    // Emulated, unoptimised code would take many minutes.
    cargo.args(["--config", "profile.dev.opt-level=2", "test", "--tests", "--target", TARGET]);
    run(cargo.args(["-p", "ninja-safe-core", "-p", "ninja-safe-table"]))
}

/// Checks that the libraries which a web page needs build for WebAssembly.
pub(crate) fn check_wasm() -> Result<()> {
    let crates = ["core", "formats", "query", "picture", "engine"]
        .map(|name| format!("--package=ninja-safe-{name}"));
    run(cargo_for(WASM)?.args(["check", "--target", WASM]).args(crates))
}

/// Type-checks every crate, with its tests, for the other systems. That needs none of their linkers.
pub(crate) fn check_systems() -> Result<()> {
    for target in SYSTEMS {
        let mut check = cargo_for(target)?;
        // The module keeps to Python's stable interface, so it needs no Python of that system.
        check.env("PYO3_NO_PYTHON", "1").env("RUSTFLAGS", "-D warnings");
        check.args(["check", "--locked", "--workspace", "--all-targets", "--target", target]);
        run(check.arg("--features=ninja-safe-python/extension"))?;
    }
    Ok(())
}
