//! Removes the temporary files when Ctrl-C or a closed console ends the command.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::{fs, mem};

use ninja_safe_table::{Error, Replacement};
use same_file::Handle;
use windows_sys::Win32::Foundation::{FALSE, TRUE};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::core::BOOL;

/// Once ours is renamed, another writer's file may have the same path. The handle tells them apart.
type Files = BTreeMap<PathBuf, Handle>;

/// Until this is dropped, Ctrl-C removes its file.
pub(crate) struct Watch(PathBuf);

/// Watches the file that `begin` makes, if any. `begin` must not wait, since Ctrl-C does meanwhile.
pub(super) fn watch(
    begin: impl FnOnce() -> Result<Option<Replacement>, Error>,
) -> Result<Option<(Replacement, Watch)>, Error> {
    static HANDLER: Once = Once::new();
    // SAFETY: `stop` has a handler's signature, and lasts as long as the process.
    #[expect(unsafe_code)]
    HANDLER.call_once(|| _ = unsafe { SetConsoleCtrlHandler(Some(stop), TRUE) });
    let mut files = files();
    let Some(file) = begin()? else { return Ok(None) };
    let path = file.temporary_path().to_owned();
    files.insert(path.clone(), Handle::from_path(&path)?);
    Ok(Some((file, Watch(path))))
}

impl Drop for Watch {
    fn drop(&mut self) {
        files().remove(&self.0);
    }
}

fn files() -> MutexGuard<'static, Files> {
    static FILES: Mutex<Files> = Mutex::new(BTreeMap::new());
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs on a thread of its own. It answers `FALSE`, so the system then ends the process.
extern "system" fn stop(_event: u32) -> BOOL {
    let files = files();
    for (path, ours) in files.iter() {
        if Handle::from_path(path).is_ok_and(|found| found == *ours) {
            let _ = fs::remove_file(path);
        }
    }
    // The lock stays held, so that no other file is begun.
    mem::forget(files);
    FALSE
}
