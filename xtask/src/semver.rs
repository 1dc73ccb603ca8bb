//! Checks that a Rust program written against any release still compiles.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::toolchain::{ROOT, cargo, in_workspace, output, run};

/// The commit of every release.
const RELEASES: [&str; 2] = ["85f3ca6", "a09e91d"];

pub(crate) fn semver() -> Result<()> {
    output(cargo().args(["semver-checks", "--version"])).context(
        "this needs cargo-semver-checks: run `cargo install --locked cargo-semver-checks`",
    )?;
    let mut failed = Vec::new();
    for release in RELEASES {
        let mut check = cargo();
        // Otherwise the dependencies are compiled anew for each crate of each release.
        check.env("CARGO_BUILD_BUILD_DIR", Path::new(ROOT).join("target/semver-build"));
        // "minor" allows additions and no break, whatever the version numbers say.
        check.args(["semver-checks", "--release-type", "minor", "--baseline-rev", release]);
        check.args(published(release)?.iter().map(|name| format!("--package={name}")));
        failed.extend(run(&mut check).err().map(|_| release));
    }
    ensure!(failed.is_empty(), "the check against {} failed", failed.join(" and "));
    Ok(())
}

/// The names of the crates that a release published.
fn published(release: &str) -> Result<Vec<String>> {
    let git = |args: &[&str]| output(in_workspace("git").args(args));
    let manifests = git(&["grep", "-L", "^publish = false", release, "--", "*Cargo.toml"])
        .with_context(|| format!("cannot read the release {release}; this needs a full clone"))?;
    let mut names = Vec::new();
    for manifest in manifests.lines() {
        let text = git(&["show", manifest])?;
        let name = text.lines().find_map(|line| line.strip_prefix("name = "));
        names.extend(name.map(|name| name.trim_matches('"').to_owned()));
    }
    Ok(names)
}
