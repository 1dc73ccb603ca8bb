//! A forked process has none of its parent's other threads, so no reader may wait for another.

use std::cell::Cell;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Barrier};
use std::time::Duration;

use super::*;

thread_local!(static READS_LEFT: Cell<u32> = const { Cell::new(u32::MAX) });

/// A file's bytes, which halt the thread that has used up its reads.
struct Halting {
    bytes: Vec<u8>,
    halted: Sender<bool>,
    resume: Arc<Barrier>,
}

impl AsRef<[u8]> for Halting {
    fn as_ref(&self) -> &[u8] {
        if READS_LEFT.replace(READS_LEFT.get().wrapping_sub(1)) == 0 {
            self.halted.send(true).unwrap();
            self.resume.wait();
        }
        &self.bytes
    }
}

#[test]
fn a_reader_never_waits_for_another() {
    let safe = parsed("9s^2", &["11", "00/01"]);
    let (bytes, target) = (file_of(std::slice::from_ref(&safe)), Code::from_index(2));
    for reads in 0.. {
        let ((halted, has_halted), resume) = (mpsc::channel(), Arc::new(Barrier::new(2)));
        let file = Halting { bytes: bytes.clone(), halted: halted.clone(), resume: resume.clone() };
        let table = Arc::new(TableFile::from_bytes(file).unwrap().named("0").unwrap());
        let first = table.clone();
        std::thread::spawn(move || {
            READS_LEFT.set(reads);
            first.path(target).unwrap();
            halted.send(false)
        });
        if !has_halted.recv().unwrap() {
            return assert!(reads > 10);
        }
        let (answer, answered) = mpsc::channel();
        std::thread::spawn(move || answer.send(table.path(target).unwrap()));
        assert_eq!(answered.recv_timeout(Duration::from_secs(60)), Ok(safe.path(target).unwrap()));
        resume.wait();
    }
}
