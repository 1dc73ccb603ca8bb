//! One block of a table, checked and ready for probes.

use std::ops::Range;
use std::sync::OnceLock;

use ninja_safe_core::{Code, Distance, FreeTurns, Lock, Safe};

use super::records::Records;
use crate::Error;
use crate::format::v1::lists::{self, Layout, Lists};
use crate::format::v2::block::{self as v2, Layers};
use crate::format::{BLOCK_CODES, Head, Version, block_indices, block_seed, cells, record};

const IMPOSSIBLE: &str = "it holds an impossible distance";

/// The lower bounds of a table's distances, which are free distances unless its wheels are linked.
/// Most single probes need no table of them, so that is made on first use.
#[derive(Debug, Default)]
pub(crate) struct Free(OnceLock<Box<FreeTurns>>);

impl Free {
    fn of(&self, head: &Head) -> &FreeTurns {
        self.0.get_or_init(|| Box::new(FreeTurns::lower_bound(&head.lock, head.start)))
    }

    fn get(&self, head: &Head, code: Code) -> Option<u32> {
        match &head.lock {
            lock if lock.is_linked() => Some(0),
            lock if lock.is_grid() => Some(lock.free_turns(head.start, code)),
            _ => Some(self.of(head).get(code)).filter(|&turns| turns != u32::MAX),
        }
    }

    /// Roughly the nanoseconds that making it has taken.
    #[inline]
    pub(super) fn cost(&self) -> u32 {
        if self.0.get().is_some() { 2048 } else { 0 }
    }
}

/// A block holds no data of its own: methods take `file`, the bytes that it was opened from.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    /// Its place among the table's blocks.
    pub(super) number: u32,
    /// The cells of a dense block, or the payload of any other.
    bytes: Range<usize>,
    form: Form,
}

#[derive(Clone, Copy, Debug)]
enum Form {
    Sparse(Lists),
    Dense { width: u8 },
    Layered(Layers),
}

impl Block {
    /// Checks a table's block `number`.
    pub(super) fn read(
        records: &Records,
        head: &Head,
        free: &Free,
        number: u32,
    ) -> Result<Self, Error> {
        let record = head.first_block + u64::from(number);
        Self::open(head, free, number, records.bytes(), records.extent(record)?)
            .map_err(|cause| records.damaged(record, cause))
    }

    /// As [`read`](Self::read), given the record's extent.
    pub(crate) fn open(
        head: &Head,
        free: &Free,
        number: u32,
        file: &[u8],
        extent: Range<usize>,
    ) -> Result<Self, &'static str> {
        let indices = block_indices(&head.lock, number);
        let payload = record::payload(block_seed(head.fingerprint, number), &file[extent.clone()])?;
        let (len, size) = (indices.len() as u32, head.lock.size());
        let (from, form) = match head.version() {
            Version::One => match lists::parse(payload, len, size)? {
                Layout::Sparse(lists) => (0, Form::Sparse(lists)),
                Layout::Dense { from } => {
                    let width = dense_width(head, free, &indices, &payload[from..])?;
                    (from, Form::Dense { width })
                }
            },
            Version::Two => (0, Form::Layered(Layers::parse(payload, len, size)?)),
        };
        let block = Self { number, bytes: extent.start + from..extent.start + payload.len(), form };
        if indices.contains(&head.start.index())
            && ![Distance::new(0), Distance::BLOCKED]
                .contains(&block.get(head, free, file, head.start))
        {
            return Err(IMPOSSIBLE);
        }
        Ok(block)
    }

    /// The cells of a dense block, and their width.
    #[inline(always)]
    pub(super) fn cells<'a>(&self, file: impl FnOnce() -> &'a [u8]) -> Option<(&'a [u8], usize)> {
        let Form::Dense { width } = self.form else { return None };
        Some((file().get(self.bytes.clone())?, width.into()))
    }

    /// The distance of one of the block's codes.
    #[inline]
    pub(super) fn get(&self, head: &Head, free: &Free, file: &[u8], code: Code) -> Distance {
        let (bytes, place) = (&file[self.bytes.clone()], code.index() % BLOCK_CODES);
        let lists = match self.form {
            Form::Sparse(lists) => lists,
            Form::Dense { width } => {
                return cells::get(bytes, width.into(), place as usize)
                    .unwrap_or(Distance::CUT_OFF);
            }
            Form::Layered(layers) => {
                let len = block_indices(&head.lock, self.number).len() as u32;
                return v2::distance(layers.get(bytes, len, place), || free.get(head, code));
            }
        };
        if lists.blocked(bytes).has(place) {
            return Distance::BLOCKED;
        }
        let value = match lists.exceptions(bytes).find(|exception| exception.0 >= place) {
            Some((found, value)) if found == place => value,
            _ => lists.direct.into(),
        };
        listed(value, || head.lock.free_turns(head.start, code))
    }

    /// The bytes of the file from which [`get`](Self::get) begins to read.
    #[inline]
    pub(super) fn first_read(&self, code: Code) -> Range<usize> {
        let Form::Dense { width } = self.form else { return self.bytes.clone() };
        let cell = self.bytes.start + (code.index() % BLOCK_CODES) as usize * usize::from(width);
        cell..self.bytes.end.min(cell + 1)
    }

    /// Roughly the nanoseconds that [`get`](Self::get) takes beyond reading a cell.
    pub(super) fn probe_cost(&self) -> u32 {
        match self.form {
            Form::Sparse(lists) => lists.probe_cost(self.bytes.len()),
            Form::Dense { .. } => 0,
            Form::Layered(layers) => layers.probe_cost(),
        }
    }

    /// Roughly the nanoseconds that checking it took.
    pub(super) fn open_cost(&self) -> u32 {
        100 + self.bytes.len() as u32 / 2
    }

    pub(super) fn distances(&self, head: &Head, free: &Free, file: &[u8]) -> Vec<Distance> {
        let (bytes, indices) = (&file[self.bytes.clone()], block_indices(&head.lock, self.number));
        let lists = match self.form {
            Form::Sparse(lists) => lists,
            Form::Dense { width } => return cells::unpack(bytes, width.into()),
            Form::Layered(layers) => {
                let values = layers.all(bytes, indices.len() as u32).into_iter();
                if head.lock.is_linked() {
                    return values.map(|value| v2::distance(value, || Some(0))).collect();
                }
                let all = values.zip(free.of(head).within(indices));
                return all.map(|(value, bound)| v2::distance(value, || bound.turns())).collect();
            }
        };
        let free = free.of(head);
        let mut distances = if lists.direct {
            free.within(indices.clone())
        } else {
            vec![Distance::CUT_OFF; indices.len()]
        };
        lists.blocked(bytes).for_each(|place| distances[place as usize] = Distance::BLOCKED);
        for (place, value) in lists.exceptions(bytes) {
            let code = Code::from_index(indices.start + place);
            distances[place as usize] = listed(value, || free.get(code));
        }
        distances
    }

    /// The block's blocked codes in order, without those that only a pattern blocks.
    pub(super) fn listed(&self, lock: &Lock, file: &[u8]) -> Vec<Code> {
        let code = |place: u32| Code::from_index(self.number * BLOCK_CODES + place);
        let bytes = &file[self.bytes.clone()];
        match self.form {
            Form::Sparse(lists) => {
                let mut codes = Vec::with_capacity(bytes.len());
                codes.extend(lists.blocked(bytes).map(code));
                codes
            }
            Form::Dense { width } => {
                let all = cells::unpack(bytes, width.into()).into_iter().zip(0..);
                all.filter(|cell| cell.0 == Distance::BLOCKED).map(|cell| code(cell.1)).collect()
            }
            Form::Layered(layers) => {
                let set = layers.listed(bytes, block_indices(lock, self.number).len() as u32);
                let mut codes = Vec::with_capacity(set.count as usize);
                set.each(|place| codes.push(code(place)));
                codes
            }
        }
    }

    /// Whether a safe without patterns lists the same codes here.
    pub(crate) fn agrees_with(&self, safe: &Safe, file: &[u8]) -> bool {
        let indices = block_indices(safe.lock(), self.number);
        safe.list_blocked(indices, &mut Vec::new()) == self.listed(safe.lock(), file)
    }
}

/// The distance that an exception's value stands for.
#[inline]
fn listed(value: u32, free_turns: impl FnOnce() -> u32) -> Distance {
    value.checked_sub(1).map_or(Distance::CUT_OFF, |detour| Distance::new(free_turns() + detour))
}

fn dense_width(
    head: &Head,
    free: &Free,
    indices: &Range<u32>,
    cells: &[u8],
) -> Result<u8, &'static str> {
    let width = [1, 2, 4].into_iter().find(|width| width * indices.len() == cells.len());
    let width = width.ok_or("its length does not fit the lock")?;
    for (first, base, extra) in free.of(head).runs(indices.clone()) {
        let run = &cells[(first - indices.start) as usize * width..][..extra.len() * width];
        if !cells::are_possible(run, width, base, extra, head.lock.size()) {
            return Err(IMPOSSIBLE);
        }
    }
    Ok(width as u8)
}
