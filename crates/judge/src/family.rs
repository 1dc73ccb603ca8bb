//! A program's process and all that it starts, which end together.

use std::io;
use std::process::{Child, Command, Stdio};

/// Dropping it ends the program and its children.
pub(crate) struct Family {
    pub(crate) head: Child,
    /// Dropped after the head has been dealt with.
    #[cfg(unix)]
    _guard: Guard,
}

/// A shell that leads the family's process group, and kills the group when its input closes.
///
/// The system closes that input however this process ends, so Ctrl-C and even SIGKILL leave nothing
/// running, and a library need not take over any signal. The shell sees none of the program's
/// arguments.
#[cfg(unix)]
pub(crate) struct Guard(Child);

#[cfg(unix)]
impl Guard {
    /// The head's number is read too, since some programs (`timeout`) move to a group of their own.
    const SCRIPT: &str = r#"trap '' HUP INT TERM TSTP TTIN TTOU
        read head && { read end; kill -s KILL -- "-$head"; }
        kill -s KILL 0"#;

    pub(crate) fn new() -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", Self::SCRIPT]).env_clear().process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Self)
    }

    pub(crate) fn start(self, command: &mut Command) -> io::Result<Family> {
        use std::io::Write;
        use std::os::unix::process::CommandExt;
        let head = command.process_group(self.0.id() as i32).spawn()?;
        if let Some(mut input) = self.0.stdin.as_ref() {
            // This fails only if the program has already killed its own group.
            let _ = input.write_all(format!("{}\n", head.id()).as_bytes());
        }
        Ok(Family { head, _guard: self })
    }
}

#[cfg(unix)]
impl Drop for Guard {
    fn drop(&mut self) {
        // Waiting closes the shell's input first.
        let _ = self.0.wait();
    }
}

/// Windows sends Ctrl-C to every process of a console, so there is nothing to guard against.
#[cfg(not(unix))]
pub(crate) struct Guard;

#[cfg(not(unix))]
impl Guard {
    pub(crate) fn new() -> io::Result<Self> {
        Ok(Self)
    }

    pub(crate) fn start(self, command: &mut Command) -> io::Result<Family> {
        command.spawn().map(|head| Family { head })
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // Each step fails only if there is nothing left for it to end.
        if cfg!(windows) && matches!(self.head.try_wait(), Ok(None)) {
            let mut tree = Command::new("taskkill");
            tree.args(["/T", "/F", "/PID", &self.head.id().to_string()]);
            let _ = tree.stdout(Stdio::null()).stderr(Stdio::null()).status();
        }
        let _ = self.head.kill();
        let _ = self.head.wait();
    }
}
