//! Builds the playground into a static folder, and serves it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, path};

use anyhow::{Context, Result, bail, ensure};

use crate::cross::WASM;
use crate::notices;
use crate::toolchain::{ROOT, build_folder, cargo, cargo_for, is_installed, output, run};

const PROFILE: &str = "web";
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
/// The start of every file's name that a build writes, other than `index.html` and the notices.
const STEM: &str = "ninja-safe-";
const NOTICES: &str = "notices.txt";

#[derive(Debug, PartialEq)]
struct Request {
    out: Option<PathBuf>,
    serves: bool,
}

impl Request {
    fn parse(mut args: impl Iterator<Item = OsString>) -> Result<Self> {
        let mut request = Self { out: None, serves: false };
        while let Some(arg) = args.next() {
            match arg.to_str() {
                Some("--serve") => request.serves = true,
                Some("--out") => {
                    request.out = Some(args.next().context("--out needs a folder")?.into())
                }
                _ => bail!("found {arg:?}, expected --out DIR or --serve"),
            }
        }
        ensure!(request.serves || request.out.is_some(), "give --out DIR, --serve or both");
        Ok(request)
    }
}

pub(crate) fn playground(args: impl Iterator<Item = OsString>) -> Result<()> {
    let Request { out, serves } = Request::parse(args)?;
    let root = Path::new(ROOT).parent().and_then(Path::parent).context("no workspace")?;
    let out = path::absolute(out.unwrap_or_else(|| root.join("target/playground")))?;
    let page = root.join("crates/web/page");
    check_node()?;
    let earlier = earlier_build(&out)?;
    build_engine(&page.join("engine"))?;
    install_packages(&page)?;
    let bundled = output(Command::new(NPM).current_dir(&page).args(["query", ":root .prod"]))?;
    let notices = notices::of_playground(serde_json::from_str(&bundled)?)?;

    let npm = |script: &str| {
        let mut npm = Command::new(NPM);
        run(npm.current_dir(&page).args(["run", "--silent", script, "--", "--outDir"]).arg(&out))
    };
    earlier.iter().try_for_each(fs::remove_file)?;
    npm("build")?;
    fs::write(out.join(NOTICES), notices)?;
    println!("The playground is in {}", out.display());
    if serves { npm("serve") } else { Ok(()) }
}

fn check_node() -> Result<()> {
    let need = "the playground needs npm, and Node.js 20 from 20.19 on, or 22.12 or later";
    let node = output(Command::new("node").arg("--version")).context(need)?;
    ensure!(runs_vite(&node), "{need}; this is {node}");
    ensure!(is_installed(NPM), "{need}; npm is not installed");
    Ok(())
}

/// Whether a version of Node.js is within `^20.19 || >=22.12`, which vite asks for.
fn runs_vite(version: &str) -> bool {
    let mut numbers = version.trim_start_matches('v').split('.').map(|part| part.parse().ok());
    let found: Option<(u32, u32)> = numbers.next().flatten().zip(numbers.next().flatten());
    matches!(found, Some((20, 19..) | (22, 12..) | (23.., _)))
}

/// The files of an earlier build in `out`. Nothing else there is ever removed or overwritten.
fn earlier_build(out: &Path) -> Result<Vec<PathBuf>> {
    let assets = format!("./assets/{STEM}");
    for (name, mark) in [("index.html", &*assets), (NOTICES, notices::HEADING)] {
        let is_ours = |text: Vec<u8>| String::from_utf8_lossy(&text).contains(mark);
        ensure!(
            fs::read(out.join(name)).map_or(true, is_ours),
            "{} holds another site's {name}; choose another folder",
            out.display()
        );
    }
    let files = fs::read_dir(out.join("assets")).into_iter().flatten().flatten();
    let ours = files.filter(|file| file.file_name().to_string_lossy().starts_with(STEM));
    Ok(ours.map(|file| file.path()).collect())
}

/// Compiles the bindings, and writes them with their JavaScript into `folder`.
fn build_engine(folder: &Path) -> Result<()> {
    let mut compile = cargo_for(WASM)?;
    // Panic messages name source files, and a published page should not name its builder's folders.
    let home = std::env::var_os("CARGO_HOME").map(PathBuf::from).or_else(std::env::home_dir);
    let remap = home.map(|home| format!("\x1f--remap-path-prefix={}=", home.display()));
    compile.env(
        "CARGO_ENCODED_RUSTFLAGS",
        format!("-Ctarget-feature=+simd128{}", remap.unwrap_or_default()),
    );
    compile.args(["rustc", "--locked", "--package=ninja-safe-web", "--crate-type=cdylib"]);
    run(compile.args(["--profile", PROFILE, "--target", WASM]))?;

    let module = build_folder(WASM).join(WASM).join(PROFILE).join("ninja_safe_web.wasm");
    let glue = ["run", "--locked", "--package=ninja-safe-glue", "--features=generator", "--"];
    run(cargo().args(glue).arg(module).arg(folder))
}

fn install_packages(page: &Path) -> Result<()> {
    let changed = |file: &str| fs::metadata(page.join(file)).and_then(|file| file.modified()).ok();
    if changed("node_modules/.package-lock.json") >= changed("package-lock.json") {
        return Ok(());
    }
    run(Command::new(NPM).current_dir(page).args([
        "ci",
        "--no-audit",
        "--no-fund",
        "--loglevel=error",
    ]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_or_a_server_must_be_asked_for() {
        let parse = |args: &str| Request::parse(args.split_whitespace().map(OsString::from)).ok();
        assert_eq!(parse("--serve --out a"), Some(Request { out: Some("a".into()), serves: true }));
        assert_eq!([parse(""), parse("--out"), parse("site")], [None, None, None]);
    }

    #[test]
    fn node_must_be_one_that_vite_runs_on() {
        assert_eq!(["v20.19.0", "v20.20.1", "v22.12.0", "v23.0.0"].map(runs_vite), [true; 4]);
        let others = ["v18.20.4", "v20.18.3", "v21.0.0", "v21.19.0", "v22.0.0", "v22.11.0", ""];
        assert_eq!(others.map(runs_vite), [false; 7]);
    }

    #[test]
    fn only_an_earlier_build_is_replaced() {
        let out = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| fs::write(out.path().join(name), text).unwrap();
        fs::create_dir(out.path().join("assets")).unwrap();
        write("assets/photo.png", "");
        write("assets/ninja-safe-1.js", "");
        write("index.html", "<script src=./assets/ninja-safe-1.js>");
        assert_eq!(earlier_build(out.path()).unwrap(), [out.path().join("assets/ninja-safe-1.js")]);
        write(NOTICES, "Bins are emptied on Monday");
        assert!(earlier_build(out.path()).is_err());
        write(NOTICES, notices::HEADING);
        write("index.html", "<h1>My holiday</h1>");
        assert!(earlier_build(out.path()).is_err());
    }
}
