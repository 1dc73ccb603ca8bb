//! A run is a job object. The system ends its processes when its handle is closed, as it is even if
//! the judge is killed.
#![expect(unsafe_code)]

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;
use std::{io, ptr, thread};

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION};

use crate::Error;

/// The processes of a run whose memory is counted.
const MOST_LISTED: usize = 256;

/// Dropping it ends the program and its children.
pub(crate) struct ProcessTree {
    pub(crate) root: Child,
    job: Job,
}

impl ProcessTree {
    pub(crate) fn start(command: &mut Command, folder: Option<&Path>) -> Result<Self, Error> {
        let job = Job::new().map_err(Error::Watch)?;
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        let root = command.spawn().map_err(|source| super::not_started(command, source))?;
        // The program is still being loaded, so it is unlikely to have a child that this would miss.
        job.add(&root);
        Ok(Self { root, job })
    }

    /// Bytes that the processes hold. The job's own count would include stacks that are never used.
    pub(crate) fn memory(&mut self) -> u64 {
        self.job.members().into_iter().filter_map(working_set).sum()
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // Each step fails only if there is nothing left for it to end.
        self.job.terminate();
        let _ = self.root.kill();
        let _ = self.root.wait();
        // Processes take a moment to end, and until then their folder cannot be removed.
        for _ in (0..1000).take_while(|_| !self.job.members().is_empty()) {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

struct Job(OwnedHandle);

impl Job {
    fn new() -> io::Result<Self> {
        // SAFETY: both arguments may be null, and the handle is new.
        let job = Self(unsafe { owned(CreateJobObjectW(ptr::null(), ptr::null())) }?);
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // Without the second, a crash would wait in a dialog box and count as a hang.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the handle is open, and `limits` has that size and the type of that class.
        match unsafe { SetInformationJobObject(job.raw(), class, (&raw const limits).cast(), size) }
        {
            0 => Err(io::Error::last_os_error()),
            _ => Ok(job),
        }
    }

    /// A process that has already ended is refused, and needs no watching.
    fn add(&self, process: &Child) {
        // SAFETY: both handles are open.
        unsafe { AssignProcessToJobObject(self.raw(), process.as_raw_handle()) };
    }

    fn terminate(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.raw(), 1) };
    }

    /// The ids of its living processes.
    fn members(&self) -> Vec<u32> {
        /// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one id.
        #[repr(C)]
        struct List {
            assigned: u32,
            listed: u32,
            ids: [usize; MOST_LISTED],
        }
        let mut list = List { assigned: 0, listed: 0, ids: [0; MOST_LISTED] };
        let (class, size) = (JobObjectBasicProcessIdList, size_of::<List>() as u32);
        let into = (&raw mut list).cast();
        // SAFETY: the handle is open, and `list` has that size and the layout of that class.
        unsafe { QueryInformationJobObject(self.raw(), class, into, size, ptr::null_mut()) };
        list.ids.iter().take(list.listed as usize).map(|&id| id as u32).collect()
    }

    fn raw(&self) -> HANDLE {
        self.0.as_raw_handle()
    }
}

fn working_set(id: u32) -> Option<u64> {
    // SAFETY: any id may be asked for, and the handle is new.
    let process = unsafe { owned(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id)) }.ok()?;
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and `counters` has that size.
    let found = unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    (found != 0).then_some(counters.WorkingSetSize as u64)
}

/// # Safety
///
/// The handle is open and has no other owner, or is null after a call that has just failed.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the caller's promise.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}
