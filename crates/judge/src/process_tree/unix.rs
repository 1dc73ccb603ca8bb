//! A run is a process group.
//!
//! It must end even if the judge is killed. So a small shell, the *watchdog*, waits for its input to
//! close and then cleans up. The system closes that input however this process ends, and a library
//! need not take over any signal.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::system::{self, spawn};
use crate::Error;

/// The shell leads the program's process group. It reads the program's process id too, since some
/// programs (`timeout`) move to a group of their own.
const END_GROUP: &str = r#"read root && { read end; kill -s KILL -- "-$root"; }; kill -s KILL 0"#;
/// A process that is being ended may still write a file, so there is a second try.
const REMOVE_FOLDER: &str = r#"read end; rm -rf -- "$0" || { sleep 1; rm -rf -- "$0"; }"#;
/// How often the memory of all the processes is added up, which means looking through the system's.
const SURVEY: Duration = Duration::from_millis(200);

/// Dropping it ends the program and its children.
pub(crate) struct ProcessTree {
    pub(crate) root: Child,
    group: u32,
    watchdog: Option<Watchdog>,
    /// When the root began, by the clock of `/proc`, if there is one.
    began: Option<u64>,
    folder: Option<PathBuf>,
    surveyed: Instant,
}

impl ProcessTree {
    /// With a `folder` of its own to work in, a child that leaves the group is ended too, on Linux.
    pub(crate) fn start(command: &mut Command, folder: Option<&Path>) -> Result<Self, Error> {
        let watchdog = Watchdog::start(END_GROUP, Path::new("sh")).map_err(Error::Watch)?;
        let group = watchdog.0.id();
        command.process_group(group as i32);
        if let Some(folder) = folder {
            command.current_dir(folder).env(system::MARK, folder);
        }
        let root = spawn(command).map_err(|source| super::not_started(command, source))?;
        if let Some(mut input) = watchdog.0.stdin.as_ref() {
            // This fails only if the program has already killed its own group.
            let _ = input.write_all(format!("{}\n", root.id()).as_bytes());
        }
        let began = system::Status::of(root.id()).map(|status| status.began);
        let (watchdog, folder) = (Some(watchdog), folder.map(Into::into));
        Ok(Self { root, group, watchdog, began, folder, surveyed: Instant::now() })
    }

    /// Bytes that the processes are known to have held at once. It is quick enough to call often.
    pub(crate) fn memory(&mut self) -> u64 {
        let peak = self.began.map_or(0, |_| system::memory(self.root.id(), "VmHWM"));
        if self.surveyed.elapsed() <= SURVEY {
            return peak;
        }
        self.surveyed = Instant::now();
        let Some(began) = self.began else { return system::memory_by_ps(self.group) };
        let members = system::members(self.group, began, self.folder.as_deref());
        members.into_iter().map(|id| system::memory(id, "VmRSS")).sum::<u64>().max(peak)
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // Each step fails only if there is nothing left for it to end.
        let _ = self.root.kill();
        let _ = self.root.wait();
        drop(self.watchdog.take());
        let (Some(began), Some(folder)) = (self.began, &self.folder) else {
            return;
        };
        // A child may start another before it is ended.
        let rounds = (0..100).map(|_| system::members(self.group, began, Some(folder)));
        for ids in rounds.take_while(|ids| !ids.is_empty()) {
            let ids = ids.iter().map(u32::to_string);
            let kill = spawn(shell(r#"kill -s KILL "$@""#).arg("sh").args(ids));
            let _ = kill.and_then(|mut kill| kill.wait());
        }
    }
}

/// Dropping it closes its input, and waits for it to clean up.
#[derive(Debug)]
pub(super) struct Watchdog(Child);

impl Watchdog {
    /// One that removes a folder.
    pub(super) fn of_folder(folder: &Path) -> io::Result<Self> {
        Self::start(REMOVE_FOLDER, folder)
    }

    /// The script finds `argument` in `$0`. It leads a new process group.
    fn start(script: &str, argument: &Path) -> io::Result<Self> {
        let mut shell = shell(&format!("trap '' HUP INT TERM TSTP TTIN TTOU; {script}"));
        spawn(shell.arg(argument).process_group(0).stdin(Stdio::piped())).map(Self)
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}

fn shell(script: &str) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", script]).env_clear().env("PATH", "/usr/bin:/bin");
    shell.stdout(Stdio::null()).stderr(Stdio::null());
    shell
}
