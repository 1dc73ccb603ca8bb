//! The least weight at which a search has reached each code so far.

use rustc_hash::FxHashMap;

use crate::memory;

/// [`START`] plus a sum of weights, or [`UNSEEN`] or [`BLOCKED`].
///
/// One comparison then tells whether a turn improves a code, and fresh memory needs no filling.
pub(super) type Label = i64;

pub(super) const BLOCKED: Label = i64::MIN;
pub(super) const START: Label = BLOCKED + 1;
pub(super) const UNSEEN: Label = 0;

/// The sum of weights in a label that [is reached](is_reached).
#[inline(always)]
pub(super) fn total(label: Label) -> u64 {
    label.wrapping_sub(START).cast_unsigned()
}

#[inline(always)]
pub(super) fn is_reached(label: Label) -> bool {
    (START..UNSEEN).contains(&label)
}

/// A label for each code, which is [`UNSEEN`] until it is set.
pub(super) trait Labels {
    fn label(&self, code: u32) -> Label;
    fn set(&mut self, code: u32, label: Label);

    /// All the labels, or none if they are not in an array.
    fn array(&self) -> &[Label];
}

impl Labels for [Label] {
    #[inline(always)]
    fn label(&self, code: u32) -> Label {
        self[code as usize]
    }

    #[inline(always)]
    fn set(&mut self, code: u32, label: Label) {
        self[code as usize] = label;
    }

    #[inline(always)]
    fn array(&self) -> &[Label] {
        self
    }
}

/// An array that serves many searches of one safe, since it can undo what each has set.
pub(super) struct Reusable {
    labels: Vec<Label>,
    changed: Vec<u32>,
}

impl Reusable {
    pub(super) fn new(size: u32) -> Self {
        Self { labels: memory::zeroed(size as usize), changed: Vec::new() }
    }

    pub(super) fn clear(&mut self) {
        self.changed.drain(..).for_each(|code| self.labels[code as usize] = UNSEEN);
    }

    pub(super) fn footprint(&self) -> usize {
        size_of_val(&self.labels[..]) + size_of::<u32>() * self.changed.capacity()
    }
}

impl Labels for Reusable {
    #[inline(always)]
    fn label(&self, code: u32) -> Label {
        self.labels[code as usize]
    }

    #[inline(always)]
    fn set(&mut self, code: u32, label: Label) {
        self.labels[code as usize] = label;
        // A blocked code is blocked in the next search too.
        if label != BLOCKED {
            memory::push(&mut self.changed, code);
        }
    }

    #[inline(always)]
    fn array(&self) -> &[Label] {
        &self.labels
    }
}

/// For a search that sees little of a large lock.
impl Labels for FxHashMap<u32, Label> {
    #[inline(always)]
    fn label(&self, code: u32) -> Label {
        self.get(&code).copied().unwrap_or(UNSEEN)
    }

    #[inline]
    fn set(&mut self, code: u32, label: Label) {
        self.try_reserve(1).unwrap_or_else(|_| memory::exhausted::<(u32, Label)>(2 * self.len()));
        self.insert(code, label);
    }

    #[inline(always)]
    fn array(&self) -> &[Label] {
        &[]
    }
}
