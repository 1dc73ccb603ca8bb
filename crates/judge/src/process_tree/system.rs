//! Where kinds of Unix differ: starting a process, its memory, and which belong to a run.
//!
//! Linux has `/proc` for the last two. The others have `ps` for memory.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::{fs, io};

/// The variable that marks the processes of one run. Its value is the run's folder.
pub(super) const MARK: &str = "NINJA_SAFE_RUN";

/// On macOS a new pipe can be inherited for a moment, so processes start one at a time there.
/// Otherwise one solution could hold another's input open, and make it wait until its time is up.
pub(super) fn spawn(command: &mut Command) -> io::Result<Child> {
    static STARTING: Mutex<()> = Mutex::new(());
    let _turn = cfg!(target_vendor = "apple").then(|| STARTING.lock());
    command.spawn()
}

/// What `/proc/ID/stat` says of a process.
pub(super) struct Status {
    is_alive: bool,
    group: u32,
    /// In clock ticks since the system started.
    pub(super) began: u64,
}

impl Status {
    pub(super) fn of(id: u32) -> Option<Self> {
        let bytes = fs::read(format!("/proc/{id}/stat")).ok()?;
        // The fields come after the program's name, which is in brackets and may hold anything.
        let text = String::from_utf8_lossy(&bytes);
        let fields: Vec<_> = text.rsplit_once(')')?.1.split_whitespace().collect();
        let (group, began) = (fields.get(2)?.parse().ok()?, fields.get(19)?.parse().ok()?);
        Some(Self { is_alive: fields[0] != "Z", group, began })
    }
}

/// The living processes since `began` that are in `group`, work in `folder` or bear its mark. So a
/// child is found even if it has left the group and its parent has ended.
pub(super) fn members(group: u32, began: u64, folder: Option<&Path>) -> Vec<u32> {
    let is_marked = |id: u32, folder: &Path| {
        let mark = [MARK.as_bytes(), b"=", folder.as_os_str().as_encoded_bytes()].concat();
        let has_mark =
            |variables: Vec<u8>| variables.split(|&byte| byte == 0).any(|one| one == mark);
        fs::read_link(format!("/proc/{id}/cwd")).is_ok_and(|place| place.starts_with(folder))
            || fs::read(format!("/proc/{id}/environ")).is_ok_and(has_mark)
    };
    let is_member = |&id: &u32| {
        let status = Status::of(id).filter(|status| status.is_alive && status.began >= began);
        status.is_some_and(|status| {
            status.group == group || folder.is_some_and(|folder| is_marked(id, folder))
        })
    };
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).filter(is_member).collect()
}

/// The bytes in one field of `/proc/ID/status`: `VmRSS` for now, or `VmHWM` for the most so far.
pub(super) fn memory(id: u32, field: &str) -> u64 {
    let bytes = fs::read(format!("/proc/{id}/status")).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let line = text.lines().find(|line| line.starts_with(field));
    line.and_then(|line| line.split_whitespace().nth(1)?.parse::<u64>().ok()).unwrap_or(0) << 10
}

/// The bytes that a process group holds, where there is no `/proc`.
pub(super) fn memory_by_ps(group: u32) -> u64 {
    let mut ps = Command::new("/bin/ps");
    ps.args(["-A", "-o", "pgid=", "-o", "rss="]).stdout(Stdio::piped()).stderr(Stdio::null());
    let listed = spawn(&mut ps).and_then(Child::wait_with_output);
    let text =
        listed.ok().and_then(|listed| String::from_utf8(listed.stdout).ok()).unwrap_or_default();
    let numbers: Vec<u64> = text.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    numbers
        .chunks_exact(2)
        .filter(|pair| pair[0] == u64::from(group))
        .map(|pair| pair[1] << 10)
        .sum()
}
