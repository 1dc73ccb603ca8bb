//! The built command, run as a user would run it.

mod analysis;
mod answers;
mod bulk;
mod docs;
mod explain;
mod grids;
mod huge;
mod judging;
#[cfg(unix)]
mod outputs;
mod routes;
mod sources;
mod survey;
mod tables;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

/// A folder to run the command in, with a copy of the project's example data.
struct Desk(TempDir);

#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        let (desk, data) = (Self(TempDir::new().unwrap()), Path::new(PROJECT).join("data"));
        for folder in ["sets", "recipes"] {
            let copy = desk.path("data").join(folder);
            fs::create_dir_all(&copy).unwrap();
            for file in fs::read_dir(data.join(folder)).unwrap().map(Result::unwrap) {
                fs::copy(file.path(), copy.join(file.file_name())).unwrap();
            }
        }
        for file in ["sample.txt", "rock.npy"] {
            fs::copy(data.join(file), desk.path("data").join(file)).unwrap();
        }
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The command with these arguments, which are split at spaces.
    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ninja-safe"));
        command.args(args.split_whitespace()).current_dir(self.0.path());
        command.env_remove("NINJA_SAFE_TABLES").env_remove("CLICOLOR_FORCE").stdin(Stdio::null());
        command
    }

    fn run(&self, args: &str) -> Ran {
        let output = self.command(args).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Ran { status: output.status.code().unwrap(), out, err }
    }

    /// The output of a command that must succeed in silence.
    #[track_caller]
    fn ok(&self, args: &str) -> String {
        let ran = self.run(args);
        assert!(ran.status == 0 && ran.err.is_empty(), "{args}: {ran:?}");
        ran.out
    }

    #[track_caller]
    fn fails(&self, args: &str, status: i32, cause: &str) {
        let ran = self.run(args);
        assert!(
            ran.status == status && ran.out.is_empty() && ran.err.contains(cause),
            "{args}: {ran:?}"
        );
    }
}
