use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use ninja_safe_core::{Progress, memory};

use super::*;
use crate::Cause;

struct Threads(usize);

impl Host for Threads {
    fn threads(&self) -> usize {
        self.0
    }

    fn alone<T>(&self, work: impl FnOnce(Progress<'_>) -> Result<T>) -> Result<T> {
        work(SILENT)
    }
}

/// Some numbers are heavy.
impl Footprint for u32 {
    fn footprint(&self) -> usize {
        if self.is_multiple_of(7) { *self as usize % 5 * HEAVY_BYTES / 4 } else { 4 }
    }
}

impl Source for Range<u32> {
    type Item = u32;

    fn next(&mut self) -> Result<Option<u32>> {
        Ok(Iterator::next(self))
    }
}

#[test]
fn results_come_in_order_up_to_the_first_error() {
    for (threads, failure) in [(1, 5000), (1, 1234), (2, 5000), (5, 1234), (5, 700), (5, 0)] {
        let job = move |item: u32, done: &mut Kept<u32>, mode: Mode<'_>| {
            if item.is_multiple_of(7) && !mode.is_alone() {
                return Ok(Some(item));
            }
            if item == failure {
                return Err(Error::request(item));
            }
            done.push(item, 50_000);
            Ok(None)
        };
        let mut received = Vec::new();
        let outcome: Result<()> = run(&Threads(threads), 0..5000, job, Kept::new, |done| {
            received.extend(done.0);
            Ok(())
        });
        assert!(received.into_iter().eq(0..failure));
        assert_eq!(outcome.is_ok(), failure == 5000);
    }
}

#[test]
fn memory_does_not_grow_with_the_threads() {
    let counts = Arc::new([AtomicUsize::new(0), AtomicUsize::new(0)]);
    let shared = counts.clone();
    // Each item takes a third of the budget.
    let job = move |_: u32, _: &mut Vec<u8>, mode: Mode<'_>| {
        let (Mode::Beside(share), [at_work, most]) = (mode, &*shared) else { return Ok(None) };
        share.reserve(budget::LIMIT / 3);
        most.fetch_max(at_work.fetch_add(1, Ordering::SeqCst) + 1, Ordering::SeqCst);
        std::thread::sleep(Duration::from_millis(1));
        at_work.fetch_sub(1, Ordering::SeqCst);
        Ok(None)
    };
    run(&Threads(16), 0..100, job, Vec::new, |_| Ok::<_, Error>(())).unwrap();
    assert!((1..=4).contains(&counts[1].load(Ordering::SeqCst)));
}

#[test]
fn an_allocation_that_fails_on_any_thread_is_an_error() {
    for (threads, is_large) in [(1, false), (3, false), (3, true)] {
        let job = move |item: u32, done: &mut Vec<u8>, mode: Mode<'_>| {
            if is_large && !mode.is_alone() {
                return Ok(Some(item));
            }
            *done = memory::zeroed(if item == 20 { usize::MAX / 4 } else { 1 });
            Ok(None)
        };
        let outcome: Result<()> = run(&Threads(threads), 0..50, job, Vec::new, |_| Ok(()));
        assert!(matches!(outcome.unwrap_err().cause(), Cause::OutOfMemory(_)));
    }
}
