//! What [`run`](super::run) is given: a source of items, and the work to do on each.

use ninja_safe_core::Progress;

use super::SILENT;
use super::budget::Share;
use crate::Result;

/// An item, or a run of results, that passes between threads.
pub trait Footprint: Send + 'static {
    /// Roughly the bytes of memory that this holds.
    fn footprint(&self) -> usize;
}

impl Footprint for Vec<u8> {
    fn footprint(&self) -> usize {
        self.len()
    }
}

/// Results that a worker passes on unformatted, with the bytes that they hold.
pub(crate) struct Kept<T>(pub(crate) Vec<T>, usize);

impl<T> Kept<T> {
    pub(crate) fn new() -> Self {
        Self(Vec::new(), 0)
    }

    pub(crate) fn push(&mut self, result: T, bytes: usize) {
        self.0.push(result);
        self.1 += size_of::<T>() + bytes;
    }
}

impl<T: Send + 'static> Footprint for Kept<T> {
    fn footprint(&self) -> usize {
        self.1
    }
}

/// Gives items in order. Only one thread at a time reads from it.
pub(crate) trait Source: Send + 'static {
    type Item: Footprint;

    fn next(&mut self) -> Result<Option<Self::Item>>;

    /// Whether `next` may have to wait, so that what has been read should be answered first.
    fn is_drained(&self) -> bool {
        false
    }

    /// The most items that are left. No more threads than this are started.
    fn most(&self) -> usize {
        usize::MAX
    }
}

/// Whether an item shares the cores with others.
#[derive(Clone, Copy)]
pub(crate) enum Mode<'a> {
    /// Beside others. Work that takes much memory reserves it from this share first.
    Beside(&'a Share),
    /// On the calling thread, with all the cores.
    Alone(Progress<'a>),
}

impl<'a> Mode<'a> {
    pub(crate) fn is_alone(self) -> bool {
        matches!(self, Self::Alone(_))
    }

    pub(crate) fn progress(self) -> Progress<'a> {
        if let Self::Alone(progress) = self { progress } else { SILENT }
    }
}

/// The work on one item. Each thread has its own clone.
pub(crate) trait Job<Item, Done>: Clone + Send + 'static {
    /// Adds an item's results to `done`, or hands back an item that must be worked on alone.
    fn work(&mut self, item: Item, done: &mut Done, mode: Mode<'_>) -> Result<Option<Item>>;

    /// Comes after a batch, even one that failed. As `work`, for any items that it has put off.
    fn close_batch(&mut self, _done: &mut Done) -> Result<Option<Item>> {
        Ok(None)
    }
}

impl<Item, Done, F> Job<Item, Done> for F
where
    F: FnMut(Item, &mut Done, Mode<'_>) -> Result<Option<Item>> + Clone + Send + 'static,
{
    fn work(&mut self, item: Item, done: &mut Done, mode: Mode<'_>) -> Result<Option<Item>> {
        self(item, done, mode)
    }
}
