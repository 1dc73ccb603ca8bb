//! The licence notices of all the code that is shipped with ours.
//!
//! They are the packages' own files, since a licence's standard text names no copyright holder,
//! and Apache's also asks for any `NOTICE`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use crate::cross::{SYSTEMS, WASM};
use crate::toolchain::{ROOT, cargo, output};

/// It is committed, so that the sdist builds without this task. The command's archives have it too.
const WHEEL_NOTICES: &str = "crates/python/NOTICES.txt";

pub(crate) const HEADING: &str = "ninja-safe, which contains the works that follow";

/// The licences that ask for no more than a notice. Any other needs a decision.
const ACCEPTED: &str = "0BSD Apache-2.0 BSD-2-Clause BSD-3-Clause BSL-1.0 ISC LLVM-exception MIT \
    OFL-1.1 Unicode-3.0 Unlicense Zlib";
/// How the names of a package's legal files begin, in lower case.
const LEGAL_FILES: [&str; 5] = ["licence", "license", "copying", "copyright", "notice"];

const APACHE: &str = include_str!("../licences/Apache-2.0.txt");
/// This crate holds a font, but not the font's licence.
const FONT_CRATE: &str = "noto-sans-mono-bitmap";
const FONT_LICENCE: &str = include_str!("../licences/noto-sans-mono.txt");

/// A crate as `cargo metadata` describes it, or a package as `npm query` does.
#[derive(Deserialize)]
pub(crate) struct Package {
    name: String,
    version: String,
    license: Option<String>,
    /// The crate's `Cargo.toml`, or the package's folder.
    #[serde(alias = "manifest_path")]
    path: PathBuf,
}

/// Writes the notices of the command and the Python module, or with `--check` compares them.
pub(crate) fn update(args: &[String]) -> Result<()> {
    let products = ["-p=ninja-safe", "-p=ninja-safe-python", "-F=ninja-safe-python/extension"];
    let targets = [&SYSTEMS[..], &["x86_64-unknown-linux-gnu"]].concat();
    let (text, path) =
        (notices(&crates(&products, &targets)?)?, Path::new(ROOT).join(WHEEL_NOTICES));
    match args {
        [] => fs::write(path, text)?,
        [flag] if flag == "--check" => ensure!(
            fs::read_to_string(path)? == text,
            "{WHEEL_NOTICES} is out of date: run `cargo xtask notices`"
        ),
        _ => bail!("found {args:?}, expected nothing or --check"),
    }
    Ok(())
}

/// The notices of the playground, whose page bundles these npm packages.
pub(crate) fn of_playground(mut packages: Vec<Package>) -> Result<String> {
    packages.extend(crates(&["-p=ninja-safe-web"], &[WASM])?);
    notices(&packages)
}

/// The crates of others that are linked into the products on any of the targets.
fn crates(products: &[&str], targets: &[&str]) -> Result<Vec<Package>> {
    #[derive(Deserialize)]
    struct Metadata {
        packages: Vec<Package>,
    }
    // The graph in `cargo metadata` also has the crates that only tests or other members ask for.
    let mut tree = cargo();
    tree.args(["tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none"]).args(products);
    let tree = output(tree.args(targets.iter().map(|target| format!("--target={target}"))))?;
    let metadata = ["metadata", "--locked", "--all-features", "--format-version=1"];
    let Metadata { mut packages } = serde_json::from_str(&output(cargo().args(metadata))?)?;
    // Our own crates' lines end with their folders, and so match nothing.
    let linked = BTreeSet::from_iter(tree.lines());
    packages.retain(|one| linked.contains(&*format!("{} v{}", one.name, one.version)));
    Ok(packages)
}

/// Each text once, under the names of the packages that have it.
fn notices(packages: &[Package]) -> Result<String> {
    let mut texts = vec![("Rust's standard library", APACHE.to_owned())];
    for package in packages {
        let found = package.legal_texts().with_context(|| format!("in {}", package.name))?;
        texts.extend(found.into_iter().map(|text| (&*package.name, text)));
        if package.name == FONT_CRATE {
            texts.push(("the font Noto Sans Mono", FONT_LICENCE.into()));
        }
    }
    let mut by_words = BTreeMap::new();
    for (name, text) in &texts {
        let words = Vec::from_iter(text.split_whitespace());
        by_words.entry(words).or_insert((BTreeSet::new(), text)).0.insert(*name);
    }
    let ours = fs::read_to_string(Path::new(ROOT).join("LICENSE"))?;
    let mut all = section(HEADING, &ours);
    for (names, text) in BTreeSet::from_iter(by_words.into_values()) {
        all += &section(&Vec::from_iter(names).join("\n"), text);
    }
    Ok(all.trim_end().to_owned() + "\n")
}

fn section(heading: &str, text: &str) -> String {
    let (rule, lines) = ("=".repeat(80), Vec::from_iter(text.lines().map(str::trim_end)));
    format!("{rule}\n{heading}\n{rule}\n\n{}\n\n", lines.join("\n").trim_matches('\n'))
}

impl Package {
    fn legal_texts(&self) -> Result<Vec<String>> {
        let expression = self.license.as_deref().context("no licence is declared")?;
        let words = Vec::from_iter(expression.split([' ', '/', '(', ')']));
        let is_known = |word: &&str| {
            ["", "AND", "OR", "WITH"].contains(word) || ACCEPTED.split(' ').any(|id| id == *word)
        };
        ensure!(words.iter().all(is_known), "the licence {expression} is not among {ACCEPTED}");

        let mut files = self.legal_files()?;
        let is_choice = !words.contains(&"AND");
        // Given the choice we take MIT, which is a tenth as long.
        if is_choice && files.keys().any(|name| name.contains("mit")) {
            files.retain(|name, _| !name.contains("apache"));
        }
        if files.is_empty() {
            // Apache's is the one licence whose text is whole without the holder's name.
            ensure!(is_choice && words.contains(&"Apache-2.0"), "there is no licence file");
            return Ok(vec![APACHE.into()]);
        }
        files.values().map(|file| Ok(fs::read_to_string(file)?)).collect()
    }

    /// By their names in lower case.
    fn legal_files(&self) -> Result<BTreeMap<String, PathBuf>> {
        let folder = if self.path.is_dir() { &self.path } else { &self.path.with_file_name("") };
        let mut files = BTreeMap::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().to_lowercase();
            if entry.path().is_file() && LEGAL_FILES.iter().any(|start| name.starts_with(start)) {
                files.insert(name, entry.path());
            }
        }
        Ok(files)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The notices of one package, in which each file holds its own name.
    fn of(name: &str, license: &str, files: &[&str]) -> Result<String> {
        let folder = tempfile::tempdir()?;
        for file in files {
            fs::write(folder.path().join(file), format!("<{file}>"))?;
        }
        let (license, path) = (Some(license.into()), folder.path().into());
        notices(&[Package { name: name.into(), version: "1".into(), license, path }])
    }

    #[test]
    fn only_a_licence_that_can_be_declined_is_left_out() {
        let files = ["LICENSE-MIT", "LICENSE-APACHE", "NOTICE.txt", "README.md"];
        let kept = |license| {
            let text = of("a", license, &files).unwrap();
            files.map(|file| text.contains(&format!("<{file}>")))
        };
        assert_eq!(kept("MIT OR Apache-2.0"), [true, false, true, false]);
        assert_eq!(kept("MIT AND Apache-2.0"), [true, true, true, false]);
    }

    #[test]
    fn a_licence_that_cannot_be_met_is_refused() {
        assert!(of("a", "GPL-3.0-only", &["COPYING"]).is_err());
        assert!(of("a", "MIT", &[]).is_err());
        assert!(of("a", "MIT/Apache-2.0", &[]).unwrap().contains("standard library\na\n"));
    }

    #[test]
    fn the_font_has_its_own_licence() {
        assert!(of(FONT_CRATE, "MIT", &["LICENSE"]).unwrap().contains("SIL OPEN FONT LICENSE"));
    }
}
