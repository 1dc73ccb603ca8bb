//! Ends a program together with every process that it has started, and removes their files.
//!
//! On Unix this must happen even if the judge is killed. So a small shell, the *watchdog*, waits for
//! its input to close and then cleans up. The system closes that input however this process ends, and
//! a library need not take over any signal. Windows sends Ctrl-C to every process of a console.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::{Error, system};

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
        if let Some(watchdog) = &watchdog {
            join_group(command, watchdog.0.id());
        }
        if let Some(folder) = folder {
            command.current_dir(folder).env(system::MARK, folder);
        }
        let root = command.spawn().map_err(|source| {
            let program = command.get_program().to_string_lossy().into();
            Error::Start { program, source }
        })?;
        if let Some(mut input) = watchdog.as_ref().and_then(|watchdog| watchdog.0.stdin.as_ref()) {
            // This fails only if the program has already killed its own group.
            let _ = input.write_all(format!("{}\n", root.id()).as_bytes());
        }
        let began = system::Status::of(root.id()).map(|status| status.began);
        Ok(Self { root, watchdog, began, folder: folder.map(Into::into), surveyed: Instant::now() })
    }

    /// Bytes that the processes are known to have held at once. It is quick enough to call often.
    pub(crate) fn memory(&mut self) -> u64 {
        let peak = self.began.map_or(0, |_| system::memory(self.root.id(), "VmHWM"));
        let Some(group) = self.group().filter(|_| self.surveyed.elapsed() > SURVEY) else {
            return peak;
        };
        self.surveyed = Instant::now();
        let Some(began) = self.began else { return system::memory_by_ps(group) };
        let members = system::members(group, began, self.folder.as_deref());
        members.into_iter().map(|id| system::memory(id, "VmRSS")).sum::<u64>().max(peak)
    }

    fn group(&self) -> Option<u32> {
        self.watchdog.as_ref().map(|watchdog| watchdog.0.id())
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // Each step fails only if there is nothing left for it to end.
        if cfg!(windows) && matches!(self.root.try_wait(), Ok(None)) {
            let _ =
                quiet("taskkill").args(["/T", "/F", "/PID", &self.root.id().to_string()]).status();
        }
        let _ = self.root.kill();
        let _ = self.root.wait();
        let group = self.group();
        drop(self.watchdog.take());
        let (Some(group), Some(began), Some(folder)) = (group, self.began, &self.folder) else {
            return;
        };
        // A child may start another before it is ended.
        let rounds = (0..100).map(|_| system::members(group, began, Some(folder)));
        for ids in rounds.take_while(|ids| !ids.is_empty()) {
            let ids = ids.iter().map(u32::to_string);
            let _ = quiet("/bin/sh").args(["-c", r#"kill -s KILL "$@""#, "sh"]).args(ids).status();
        }
    }
}

/// A temporary folder. It is removed when this is dropped, and on Unix even if the judge is killed.
#[derive(Debug)]
pub(crate) struct Workspace {
    path: PathBuf,
    _folder: TempDir,
    _watchdog: Option<Watchdog>,
}

impl Workspace {
    pub(crate) fn new() -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("ninja-safe-").tempdir()?;
        // Messages and `/proc` give paths without links. On Windows this would add a prefix instead.
        let path = if cfg!(unix) { folder.path().canonicalize()? } else { folder.path().into() };
        Ok(Self { _watchdog: Watchdog::start(REMOVE_FOLDER, &path)?, path, _folder: folder })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }
}

/// Dropping it closes its input, and waits for it to clean up.
#[derive(Debug)]
struct Watchdog(Child);

impl Watchdog {
    /// The script finds `argument` in `$0`. There is no watchdog on Windows.
    fn start(script: &str, argument: &Path) -> io::Result<Option<Self>> {
        let script = format!("trap '' HUP INT TERM TSTP TTIN TTOU; {script}");
        let mut shell = quiet("/bin/sh");
        shell.args(["-c", &script]).arg(argument).env_clear().env("PATH", "/usr/bin:/bin");
        join_group(&mut shell, 0);
        cfg!(unix).then(|| shell.stdin(Stdio::piped()).spawn().map(Self)).transpose()
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}

fn quiet(program: &str) -> Command {
    let mut command = Command::new(program);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// The group 0 is a new one.
#[cfg(unix)]
fn join_group(command: &mut Command, group: u32) {
    std::os::unix::process::CommandExt::process_group(command, group as i32);
}

#[cfg(not(unix))]
fn join_group(_: &mut Command, _: u32) {}
