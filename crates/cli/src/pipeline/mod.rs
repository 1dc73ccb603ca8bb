//! Works through a stream in parallel, in bounded memory, and delivers the results in order.
//!
//! Each of rayon's workers takes its turn to read a batch, then works on it while it is still in
//! that core's cache. The calling thread receives the results. It also does the work on large
//! locks, one at a time, since each such search uses all the cores and much memory.

mod budget;
#[cfg(test)]
mod tests;

use std::mem;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use self::budget::Budget;
pub(crate) use self::budget::Share;
use crate::threads::cannot_start;

/// The bytes of input, or of results, after which a batch is handed on.
const BATCH_BYTES: usize = 1 << 18;
/// Batches are sized to take about this long: long enough to hide the handing on, and short enough
/// to share out a few slow items.
const BATCH_TIME: Duration = Duration::from_millis(2);
/// A worker that hands on this much waits until it is used up.
const HEAVY_BYTES: usize = 1 << 24;

pub(crate) trait Source: Send + 'static {
    type Item;

    /// The next item, and the bytes that it holds.
    fn next(&mut self) -> Result<Option<(Self::Item, usize)>>;

    /// Whether `next` may have to wait, so that what has been read should be answered first.
    fn is_drained(&self) -> bool {
        false
    }
}

/// A source of light items that never waits or fails.
pub(crate) struct Each<I>(pub(crate) I);

impl<I: Iterator + Send + 'static> Source for Each<I> {
    type Item = I::Item;

    fn next(&mut self) -> Result<Option<(I::Item, usize)>> {
        Ok(self.0.next().map(|item| (item, size_of::<I::Item>())))
    }
}

/// The work on one item. Each worker has its own clone.
pub(crate) trait Job<Item>: Clone + Send + 'static {
    /// The results of consecutive items.
    type Done: Send + 'static;
    /// An item on a large lock, left for the calling thread.
    type Large: Send + 'static;

    fn begin(&self) -> Self::Done;

    /// The bytes that `done` holds.
    fn weigh(done: &Self::Done) -> usize;

    /// Adds an item's results to `done`, or returns it with its bytes if it is large.
    fn work(&mut self, item: Item, done: &mut Self::Done) -> Result<Option<(Self::Large, usize)>>;

    /// Comes before a batch. A job whose items take much memory reserves it from `share`.
    fn open_batch(&mut self, _share: Share) {}

    /// Comes after a batch, even one that failed. As `work`, for any items that it has put off.
    fn close_batch(&mut self, _done: &mut Self::Done) -> Result<Option<(Self::Large, usize)>> {
        Ok(None)
    }
}

pub(crate) enum Piece<Done, Large> {
    Done(Done),
    Large(Large),
}

type PieceOf<J, Item> = Piece<<J as Job<Item>>::Done, <J as Job<Item>>::Large>;

/// Some of a batch's results. The sender waits for any `receipt` to be dropped.
struct Parcel<P> {
    pieces: Vec<P>,
    error: Option<anyhow::Error>,
    receipt: Option<SyncSender<()>>,
}

/// For each batch in turn, where its results will arrive.
type Queue<P> = SyncSender<Receiver<Parcel<P>>>;

/// Gives `receive` the results of every item in order, up to the first error.
pub(crate) fn run<S: Source, J: Job<S::Item>>(
    threads: usize,
    source: S,
    mut job: J,
    mut receive: impl FnMut(PieceOf<J, S::Item>) -> Result<()>,
) -> Result<()> {
    let mut unpack = |parcel: Parcel<_>| {
        parcel.pieces.into_iter().try_for_each(&mut receive)?;
        drop(parcel.receipt);
        parcel.error.map_or(Ok(()), Err)
    };
    if threads == 1 {
        // Each item is worked on as soon as it is read, while it is in the nearest cache.
        let mut source = Some(source);
        while source.is_some() {
            let items = batch(&mut source, usize::MAX, 16 * BATCH_BYTES);
            work_through(&mut job, items, |parcel, _| unpack(parcel))?;
        }
        return Ok(());
    }

    // glibc returns a freed batch to the kernel and faults it in again for the next, unless it has
    // seen a larger block freed.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(16 * BATCH_BYTES)));

    // A pool of its own leaves the global one free for the large locks. It is not joined: after an
    // error, a worker may be waiting for input that never comes.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| cannot_start(&error))?;
    let (queue, batches) = sync_channel(2 * threads);
    let (source, budget) = (Arc::new(Mutex::new((Some(source), 0))), Arc::new(Budget::default()));
    for _ in 0..threads {
        let (source, job, queue, budget) =
            (source.clone(), job.clone(), queue.clone(), budget.clone());
        pool.spawn(move || _ = worker(&source, job, &queue, &budget));
    }
    drop(queue);
    batches.into_iter().try_for_each(|parcels| {
        parcels.into_iter().try_for_each(&mut unpack).map(|()| budget.release())
    })
}

/// Runs until the source ends, or fails once the receiver has gone. With the source is the number
/// of batches cut from it.
fn worker<S: Source, J: Job<S::Item>>(
    source: &Mutex<(Option<S>, u64)>,
    mut job: J,
    queue: &Queue<PieceOf<J, S::Item>>,
    budget: &Arc<Budget>,
) -> Result<()> {
    let (mut most, gone) = (1, || anyhow!("the receiver has gone"));
    loop {
        let (parcels, receiver) = sync_channel(1);
        let items: Vec<_> = {
            let (source, cut) = &mut *source.lock().map_err(|_| gone())?;
            if source.is_none() {
                return Ok(());
            }
            // Queued under the lock, so the queue is in the order of the input.
            queue.send(receiver).map_err(|_| gone())?;
            job.open_batch(budget.share(mem::replace(cut, *cut + 1)));
            batch(source, most, BATCH_BYTES).collect()
        };
        let (began, count) = (Instant::now(), items.len());
        work_through(&mut job, items, |mut parcel, bytes| {
            let waiting = (bytes >= HEAVY_BYTES).then(|| sync_channel(0));
            let (receipt, used_up) = waiting.unzip();
            parcel.receipt = receipt;
            parcels.send(parcel).map_err(|_| gone())?;
            used_up.into_iter().flatten().for_each(drop);
            Ok(())
        })?;
        let each = began.elapsed().as_nanos() / count.max(1) as u128;
        most = ((BATCH_TIME.as_nanos() / each.max(1)) as usize).clamp(1, 4 * most.min(1 << 20));
    }
}

/// The next items, up to a number and a weight. The source is dropped when it ends or fails.
fn batch<S: Source>(
    source: &mut Option<S>,
    most: usize,
    mut bytes: usize,
) -> impl Iterator<Item = Result<S::Item>> {
    let items = std::iter::from_fn(move || {
        let open = source.as_mut().filter(|_| bytes > 0)?;
        let next = open.next().transpose();
        match &next {
            Some(Ok(_)) if open.is_drained() => bytes = 0,
            Some(Ok((_, weight))) => bytes = bytes.saturating_sub(*weight),
            _ => *source = None,
        }
        next.map(|item| item.map(|(item, _)| item))
    });
    items.take(most)
}

/// Works on a batch, and sends each parcel of results with its bytes.
fn work_through<Item, J: Job<Item>>(
    job: &mut J,
    items: impl IntoIterator<Item = Result<Item>>,
    mut send: impl FnMut(Parcel<PieceOf<J, Item>>, usize) -> Result<()>,
) -> Result<()> {
    let (mut pieces, mut bytes, mut done, mut error) = (Vec::new(), 0, job.begin(), None);
    for item in items {
        let large = match item.and_then(|item| job.work(item, &mut done)) {
            Ok(large) => large,
            Err(failure) => {
                error = Some(failure);
                break;
            }
        };
        if large.is_some() || bytes + J::weigh(&done) >= BATCH_BYTES {
            bytes += J::weigh(&done) + large.as_ref().map_or(0, |large| large.1);
            pieces.push(Piece::Done(mem::replace(&mut done, job.begin())));
            pieces.extend(large.map(|large| Piece::Large(large.0)));
        }
        if bytes >= BATCH_BYTES {
            let parcel = Parcel { pieces: mem::take(&mut pieces), error: None, receipt: None };
            send(parcel, mem::take(&mut bytes))?;
        }
    }
    // What was put off comes before the item that failed, and so does its error.
    let large = job.close_batch(&mut done).unwrap_or_else(|failure| {
        error = Some(failure);
        None
    });
    bytes += large.as_ref().map_or(0, |large| large.1);
    pieces.push(Piece::Done(done));
    pieces.extend(large.map(|large| Piece::Large(large.0)));
    send(Parcel { pieces, error, receipt: None }, bytes)
}
