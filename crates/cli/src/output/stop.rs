//! Removes the temporary files when Ctrl-C, SIGTERM or a hang-up ends the command.
//!
//! The handler does that itself, at once. Ctrl-C also ends the program that feeds our input, so
//! while a thread was waking up to do it, the main one could commit half the results as if whole.

use std::ffi::{CString, c_int};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::sync::Once;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI32, AtomicPtr, AtomicU32};
use std::{mem, ptr};

use ninja_safe_table::{Error, Replacement};

struct Temporary {
    path: CString,
    /// Once ours is renamed, another writer's file may have the same path.
    inode: u64,
}

/// The files that can be watched at once. No command has more than a few open.
const MOST_FILES: usize = 64;

/// Each is null or from `Box::into_raw`.
static FILES: [AtomicPtr<Temporary>; MOST_FILES] =
    [const { AtomicPtr::new(ptr::null_mut()) }; MOST_FILES];
/// The signal that has come, or 0.
static SIGNAL: AtomicI32 = AtomicI32::new(0);
/// The files that may exist but are not yet in `FILES`. While there are any, a signal waits.
static UNLISTED: AtomicU32 = AtomicU32::new(0);

/// Until this is dropped, a signal removes its file.
pub(crate) struct Watch(Option<&'static AtomicPtr<Temporary>>);

/// Watches the file that `begin` makes, if any. `begin` must not wait, since signals do meanwhile.
pub(super) fn watch(
    begin: impl FnOnce() -> Result<Option<Replacement>, Error>,
) -> Result<Option<(Replacement, Watch)>, Error> {
    static HANDLERS: Once = Once::new();
    HANDLERS.call_once(|| [libc::SIGINT, libc::SIGTERM, libc::SIGHUP].into_iter().for_each(catch));
    UNLISTED.fetch_add(1, SeqCst);
    // A handler on another thread may already be past its look at `UNLISTED`, and would miss a new file.
    let begun = if SIGNAL.load(SeqCst) == 0 { begin() } else { Ok(None) };
    let begun = begun.map(|file| file.map(|file| (Watch(list(&file)), file)));
    UNLISTED.fetch_sub(1, SeqCst);
    match SIGNAL.load(SeqCst) {
        0 => {}
        signal => stop(signal),
    }
    Ok(begun?.map(|(watch, file)| (file, watch)))
}

fn list(file: &Replacement) -> Option<&'static AtomicPtr<Temporary>> {
    let path = CString::new(file.temporary_path().as_os_str().as_bytes()).ok()?;
    let listed = Box::into_raw(Box::new(Temporary { path, inode: file.metadata().ok()?.ino() }));
    FILES.iter().find(|slot| slot.compare_exchange(ptr::null_mut(), listed, SeqCst, SeqCst).is_ok())
}

#[expect(unsafe_code)]
impl Drop for Watch {
    fn drop(&mut self) {
        let listed = self.0.map(|slot| slot.swap(ptr::null_mut(), SeqCst));
        if let Some(listed) = listed.filter(|_| SIGNAL.load(SeqCst) == 0) {
            // SAFETY: it is from `Box::into_raw`, and only this watch frees it. A handler sets
            // `SIGNAL` before it reads a slot, so none has seen this pointer, and none will.
            drop(unsafe { Box::from_raw(listed) });
        }
    }
}

#[expect(unsafe_code)]
fn catch(signal: c_int) {
    // SAFETY: all zeros is a valid `sigaction`, and `stop` does only what a handler may.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        // One that is ignored, as under `nohup`, stays so.
        if action.sa_sigaction == libc::SIG_DFL {
            action.sa_sigaction = stop as extern "C" fn(c_int) as usize;
            action.sa_flags = libc::SA_RESTART | libc::SA_NODEFER;
            libc::sigaction(signal, &action, ptr::null_mut());
        }
    }
}

/// Ends the process by the signal itself, so that a shell sees why it ended.
#[expect(unsafe_code)]
extern "C" fn stop(signal: c_int) {
    SIGNAL.store(signal, SeqCst);
    if UNLISTED.load(SeqCst) > 0 {
        return;
    }
    // SAFETY: POSIX lists each of these calls as async-signal-safe, and nothing here allocates or
    // locks. With `SIGNAL` set, no pointer that is still in `FILES` is ever freed.
    unsafe {
        for file in FILES.iter().filter_map(|slot| slot.load(SeqCst).as_ref()) {
            let mut found: libc::stat = mem::zeroed();
            if libc::lstat(file.path.as_ptr(), &mut found) == 0
                && i128::from(found.st_ino) == i128::from(file.inode)
            {
                libc::unlink(file.path.as_ptr());
            }
        }
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
        // The first process of a container outlives that.
        libc::_exit(128 + signal);
    }
}

#[test]
fn many_files_are_watched_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let begin =
        |number: u32| watch(|| Replacement::try_begin(&folder.path().join(number.to_string())));
    let begun: Vec<_> = (0..64).map(|number| begin(number).unwrap().unwrap()).collect();
    assert!(begun.iter().all(|(_, watch)| watch.0.is_some()));
}
