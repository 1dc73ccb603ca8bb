use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;

/// Passes numbers on: every seventh as large, some of those as heavy. Fails at its own number.
#[derive(Clone)]
struct FailAt(u32);

impl Job<u32> for FailAt {
    type Done = Vec<u32>;
    type Large = u32;

    fn begin(&self) -> Vec<u32> {
        Vec::new()
    }

    fn weigh(done: &Vec<u32>) -> usize {
        done.len() * 50_000
    }

    fn work(&mut self, item: u32, done: &mut Vec<u32>) -> Result<Option<(u32, usize)>> {
        anyhow::ensure!(item != self.0, "failed at {item}");
        done.extend((!item.is_multiple_of(7)).then_some(item));
        Ok(item.is_multiple_of(7).then_some((item, item as usize % 5 * HEAVY_BYTES / 4)))
    }
}

#[test]
fn results_come_in_order_up_to_the_first_error() {
    for (threads, failure) in [(1, 5000), (1, 1234), (2, 5000), (5, 1234), (5, 0)] {
        let mut received = Vec::new();
        let outcome = run(threads, Each(0..5000), FailAt(failure), |piece| {
            match piece {
                Piece::Done(items) => received.extend(items),
                Piece::Large(item) => received.push(item),
            }
            Ok(())
        });
        assert!(received.into_iter().eq(0..failure));
        assert_eq!(outcome.is_ok(), failure == 5000);
    }
}

/// Each item takes a third of the budget. It counts those at work, and the most there have been.
#[derive(Clone, Default)]
struct Hungry(Share, Arc<[AtomicUsize; 2]>);

impl Job<u32> for Hungry {
    type Done = ();
    type Large = ();

    fn begin(&self) {}

    fn weigh((): &()) -> usize {
        0
    }

    fn open_batch(&mut self, share: Share) {
        self.0 = share;
    }

    fn work(&mut self, _: u32, (): &mut ()) -> Result<Option<((), usize)>> {
        self.0.reserve(budget::LIMIT / 3);
        let [now, most] = &*self.1;
        most.fetch_max(now.fetch_add(1, Ordering::SeqCst) + 1, Ordering::SeqCst);
        std::thread::sleep(Duration::from_millis(1));
        now.fetch_sub(1, Ordering::SeqCst);
        Ok(None)
    }
}

#[test]
fn memory_does_not_grow_with_the_threads() {
    let job = Hungry::default();
    run(16, Each(0..100), job.clone(), |_| Ok(())).unwrap();
    assert!((1..=4).contains(&job.1[1].load(Ordering::SeqCst)));
}
