//! Ends a program together with every process that it has started.

use std::io::{self, Write};
use std::process::{Child, Command, Stdio};

use crate::Error;

/// A shell that leads the program's process group, and kills the group when its input closes.
///
/// The system closes that input however this process ends, so Ctrl-C and even SIGKILL leave nothing
/// running, and a library need not take over any signal. The shell reads the program's process id
/// too, since some programs (`timeout`) move to a group of their own.
#[cfg(unix)]
const WATCHDOG: &str = r#"trap '' HUP INT TERM TSTP TTIN TTOU
    read root && { read end; kill -s KILL -- "-$root"; }
    kill -s KILL 0"#;

/// Dropping it ends the program and its children.
pub(crate) struct ProcessTree {
    pub(crate) root: Child,
    /// Windows has none, since it sends Ctrl-C to every process of a console.
    watchdog: Option<Child>,
}

impl ProcessTree {
    pub(crate) fn start(command: &mut Command) -> Result<Self, Error> {
        let mut watchdog = watchdog_for(command).map_err(Error::Watch)?;
        let root = command.spawn().map_err(|source| {
            let _ = watchdog.as_mut().map(Child::wait);
            Error::Start { program: command.get_program().to_string_lossy().into(), source }
        })?;
        if let Some(mut input) = watchdog.as_ref().and_then(|shell| shell.stdin.as_ref()) {
            // This fails only if the program has already killed its own group.
            let _ = input.write_all(format!("{}\n", root.id()).as_bytes());
        }
        Ok(Self { root, watchdog })
    }
}

#[cfg(unix)]
fn watchdog_for(command: &mut Command) -> io::Result<Option<Child>> {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", WATCHDOG]).env_clear().process_group(0);
    let shell = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    command.process_group(shell.id() as i32);
    Ok(Some(shell))
}

#[cfg(not(unix))]
fn watchdog_for(_: &mut Command) -> io::Result<Option<Child>> {
    Ok(None)
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // Each step fails only if there is nothing left for it to end.
        if cfg!(windows) && matches!(self.root.try_wait(), Ok(None)) {
            let mut tree = Command::new("taskkill");
            tree.args(["/T", "/F", "/PID", &self.root.id().to_string()]);
            let _ = tree.stdout(Stdio::null()).stderr(Stdio::null()).status();
        }
        let _ = self.root.kill();
        let _ = self.root.wait();
        // Waiting closes the shell's input first.
        let _ = self.watchdog.as_mut().map(Child::wait);
    }
}
