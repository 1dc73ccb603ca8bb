//! Works through a stream in parallel, in bounded memory, and delivers the results in order.
//!
//! Small safes are worked on side by side: each worker thread takes its turn to read a batch of
//! items, then works on them while they are still in that core's cache. A search of a large lock
//! uses all the cores and much memory, so a worker hands such an item back, and the calling thread
//! does it alone when its turn in the results has come.

mod budget;
mod host;
mod job;
#[cfg(test)]
mod tests;

use std::mem;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use self::budget::{Budget, Share};
pub(crate) use self::host::go_on;
pub use self::host::{Host, SILENT};
pub use self::job::Footprint;
pub(crate) use self::job::{Job, Kept, Mode, Source};
use crate::{Error, Result, guarded};

/// The bytes of input, or of results, after which a batch is handed on.
const BATCH_BYTES: usize = 1 << 18;
/// Batches are sized to take about this long: long enough to hide the handing on, and short enough
/// to share out a few slow items.
const BATCH_TIME: Duration = Duration::from_millis(2);
/// A worker that hands on this much waits until it is used up.
const HEAVY_BYTES: usize = 1 << 24;

/// Some of a batch's results: runs of them, each perhaps followed by an item to be done alone.
struct Parcel<Item, Done> {
    runs: Vec<(Done, Option<Item>)>,
    error: Option<Error>,
    /// The sender waits until this is dropped.
    receipt: Option<SyncSender<()>>,
}

/// For each batch in turn, where its results will arrive.
type Queue<Item, Done> = SyncSender<Receiver<Parcel<Item, Done>>>;

/// Gives `receive` the results of every item in order, up to the first error. Each run of results
/// begins as `empty()`.
pub(crate) fn run<S: Source, Done: Footprint, E: From<Error>>(
    host: &impl Host,
    source: S,
    mut job: impl Job<S::Item, Done>,
    empty: impl Fn() -> Done + Clone + Send + 'static,
    mut receive: impl FnMut(Done) -> Result<(), E>,
) -> Result<(), E> {
    let mut own_job = job.clone();
    let mut unpack = |parcel: Parcel<S::Item, Done>| -> Result<(), E> {
        for (done, large) in parcel.runs {
            go_on(host)?;
            receive(done)?;
            let Some(large) = large else { continue };
            let mut done = empty();
            let outcome = host.alone(|progress| {
                guarded(|| own_job.work(large, &mut done, Mode::Alone(progress)))
            });
            receive(done)?;
            outcome?;
        }
        drop(parcel.receipt);
        parcel.error.map_or(Ok(()), |error| Err(error.into()))
    };
    let threads = host.threads().min(source.most());
    if threads <= 1 {
        // Each item is worked on as soon as it is read, while it is in the nearest cache.
        let mut source = Some(source);
        while source.is_some() {
            let items = batch(&mut source, 16 * BATCH_BYTES).map(|item| go_on(host).and(item));
            work_through(&mut job, items, &Share::default(), &empty, |parcel, _| unpack(parcel))?;
        }
        return Ok(());
    }

    // A pool of its own leaves the current one free for the large locks. It is not joined: after an
    // error, a worker may be waiting for input that never comes.
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(Error::no_threads)?;
    let (queue, batches) = sync_channel(2 * threads);
    let (source, budget) = (Arc::new(Mutex::new((Some(source), 0))), Arc::new(Budget::default()));
    for _ in 0..threads {
        let (source, queue, budget) = (source.clone(), queue.clone(), budget.clone());
        let (job, empty) = (job.clone(), empty.clone());
        pool.spawn(move || _ = worker(&source, job, empty, &queue, &budget));
    }
    drop(queue);
    let outcome = batches.into_iter().try_for_each(|parcels| {
        parcels.into_iter().try_for_each(&mut unpack).map(|()| budget.release())
    });
    budget.close();
    outcome
}

/// The receiver has stopped, so a worker does too.
struct Gone;

/// Runs until the source ends. With the source is the number of batches that were cut from it.
fn worker<S: Source, Done: Footprint>(
    source: &Mutex<(Option<S>, u64)>,
    mut job: impl Job<S::Item, Done>,
    empty: impl Fn() -> Done,
    queue: &Queue<S::Item, Done>,
    budget: &Arc<Budget>,
) -> Result<(), Gone> {
    let mut most = 1;
    loop {
        let (parcels, receiver) = sync_channel(1);
        let (items, share): (Vec<_>, _) = {
            let (source, cut) = &mut *source.lock().map_err(|_| Gone)?;
            if source.is_none() {
                return Ok(());
            }
            // Queued under the lock, so the queue is in the order of the input.
            queue.send(receiver).map_err(|_| Gone)?;
            let share = budget.share(mem::replace(cut, *cut + 1));
            (batch(source, BATCH_BYTES).take(most).collect(), share)
        };
        let (began, count) = (Instant::now(), items.len());
        let items = items.into_iter().take_while(|_| !budget.is_closed());
        work_through(&mut job, items, &share, &empty, |mut parcel, bytes| {
            let waiting = (bytes >= HEAVY_BYTES).then(|| sync_channel(0));
            let (receipt, used_up) = waiting.unzip();
            parcel.receipt = receipt;
            parcels.send(parcel).map_err(|_| Gone)?;
            used_up.into_iter().flatten().for_each(drop);
            Ok(())
        })?;
        let each = began.elapsed().as_nanos() / count.max(1) as u128;
        most = ((BATCH_TIME.as_nanos() / each.max(1)) as usize).clamp(1, 4 * most.min(1 << 20));
    }
}

/// The next items, up to a weight. The source is dropped when it ends or fails.
fn batch<S: Source>(
    source: &mut Option<S>,
    mut bytes: usize,
) -> impl Iterator<Item = Result<S::Item>> {
    std::iter::from_fn(move || {
        let open = source.as_mut().filter(|_| bytes > 0)?;
        let next = guarded(|| open.next()).transpose();
        match &next {
            Some(Ok(_)) if open.is_drained() => bytes = 0,
            Some(Ok(item)) => bytes = bytes.saturating_sub(item.footprint()),
            _ => *source = None,
        }
        next
    })
}

/// Works on a batch, and sends each parcel of results with its bytes.
fn work_through<Item: Footprint, Done: Footprint, E>(
    job: &mut impl Job<Item, Done>,
    items: impl Iterator<Item = Result<Item>>,
    share: &Share,
    empty: &impl Fn() -> Done,
    mut send: impl FnMut(Parcel<Item, Done>, usize) -> Result<(), E>,
) -> Result<(), E> {
    let (mut runs, mut bytes, mut done, mut error) = (Vec::new(), 0, empty(), None);
    for item in items {
        let large = match guarded(|| job.work(item?, &mut done, Mode::Beside(share))) {
            Ok(large) => large,
            Err(failure) => {
                error = Some(failure);
                break;
            }
        };
        if large.is_some() || bytes + done.footprint() >= BATCH_BYTES {
            bytes += done.footprint() + large.as_ref().map_or(0, Item::footprint);
            runs.push((mem::replace(&mut done, empty()), large));
        }
        if bytes >= BATCH_BYTES {
            let parcel = Parcel { runs: mem::take(&mut runs), error: None, receipt: None };
            send(parcel, mem::take(&mut bytes))?;
        }
    }
    // What was put off comes before the item that failed, and so does its error.
    let large = guarded(|| job.close_batch(&mut done)).unwrap_or_else(|failure| {
        error = Some(failure);
        None
    });
    bytes += large.as_ref().map_or(0, Item::footprint);
    runs.push((done, large));
    send(Parcel { runs, error, receipt: None }, bytes)
}
