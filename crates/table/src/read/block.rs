//! One block of a table, checked and ready for *probes*: questions about one code's distance.

use std::ops::Range;

use ninja_safe_core::{Code, Distance, Lock};

use super::records::Records;
use crate::Error;
use crate::format::bounds::Bounds;
use crate::format::v1::{self, Lists, Parsed};
use crate::format::v2::block::{self as v2, Layers};
use crate::format::{BLOCK_CODES, Head, Version, block_indices, cells, record};

const IMPOSSIBLE: &str = "it holds an impossible distance";

/// A block holds no data of its own: methods take `file`, the bytes that it was opened from.
#[derive(Clone, Debug)]
pub(super) struct Block {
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
        bounds: &Bounds,
        number: u32,
    ) -> Result<Self, Error> {
        let record = head.first_block + u64::from(number);
        Self::open(head, bounds, number, records.bytes(), records.extent(record)?)
            .map_err(|cause| records.damaged(record, cause))
    }

    /// As [`read`](Self::read), given the record's extent.
    pub(super) fn open(
        head: &Head,
        bounds: &Bounds,
        number: u32,
        file: &[u8],
        extent: Range<usize>,
    ) -> Result<Self, &'static str> {
        let indices = block_indices(&head.lock, number);
        let payload = record::payload(
            head.seed(head.first_block + u64::from(number)),
            &file[extent.clone()],
        )?;
        let (len, size) = (indices.len() as u32, head.lock.size());
        let (from, form) = match head.version() {
            Version::One => match v1::parse(payload, len, size)? {
                Parsed::Sparse(lists) => (0, Form::Sparse(lists)),
                Parsed::Dense { from } => {
                    let width = dense_width(head, bounds, &indices, &payload[from..])?;
                    (from, Form::Dense { width })
                }
            },
            Version::Two => (0, Form::Layered(Layers::parse(payload, len, size)?)),
        };
        let block = Self { number, bytes: extent.start + from..extent.start + payload.len(), form };
        if indices.contains(&head.start.index())
            && ![Distance::new(0), Distance::BLOCKED]
                .contains(&block.get(head, bounds, file, head.start))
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
    pub(super) fn get(&self, head: &Head, bounds: &Bounds, file: &[u8], code: Code) -> Distance {
        let (bytes, place) = (&file[self.bytes.clone()], code.index() % BLOCK_CODES);
        Distance::new(match self.form {
            Form::Sparse(lists) if lists.blocked(bytes).has(place) => cells::BLOCKED,
            Form::Sparse(lists) => {
                let next = lists.exceptions(bytes).find(|exception| exception.0 >= place);
                let own = next.filter(|exception| exception.0 == place);
                sparse_cell(own.map_or(lists.direct.into(), |own| own.1), bounds.get(head, code))
            }
            Form::Dense { width } => {
                cells::get(bytes, width.into(), place as usize).unwrap_or(cells::CUT_OFF)
            }
            Form::Layered(layers) => {
                let len = block_indices(&head.lock, self.number).len() as u32;
                v2::cell(layers.get(bytes, len, place), bounds.get(head, code))
            }
        })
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
        if let Form::Dense { .. } = self.form { 0 } else { 32 + self.bytes.len() as u32 / 6 }
    }

    /// Roughly the nanoseconds that checking it took.
    pub(super) fn open_cost(&self) -> u32 {
        100 + self.bytes.len() as u32 / 2
    }

    /// Replaces what `into` holds by a four-byte [cell](cells) for each of the block's codes.
    pub(super) fn decode(&self, head: &Head, bounds: &Bounds, file: &[u8], into: &mut Vec<u32>) {
        let (bytes, indices) = (&file[self.bytes.clone()], block_indices(&head.lock, self.number));
        into.clear();
        into.reserve(indices.len());
        match self.form {
            Form::Sparse(lists) => {
                into.resize(indices.len(), lists.direct.into());
                lists.exceptions(bytes).for_each(|(place, value)| into[place as usize] = value);
                bounds.apply(head, indices, into, sparse_cell);
                lists.blocked(bytes).for_each(|place| into[place as usize] = cells::BLOCKED);
            }
            Form::Dense { width } => cells::unpack(bytes, width.into(), into),
            Form::Layered(layers) => {
                layers.all(bytes, indices.len() as u32, into);
                bounds.apply(head, indices, into, v2::cell);
            }
        }
    }

    /// Visits the block's blocked codes in order, without those that only a pattern blocks.
    pub(super) fn each_listed(&self, lock: &Lock, file: &[u8], mut visit: impl FnMut(Code)) {
        let (bytes, indices) = (&file[self.bytes.clone()], block_indices(lock, self.number));
        let visit = |place: u32| visit(Code::from_index(indices.start + place));
        match self.form {
            Form::Sparse(lists) => lists.blocked(bytes).for_each(visit),
            Form::Dense { width } => {
                let cell = |place: u32| cells::get(bytes, width.into(), place as usize);
                let places = 0..indices.len() as u32;
                places.filter(|&place| cell(place) == Some(cells::BLOCKED)).for_each(visit);
            }
            Form::Layered(layers) => layers.listed(bytes, indices.len() as u32).each(visit),
        }
    }
}

/// The cell that a value of a sparse block stands for.
#[inline(always)]
fn sparse_cell(value: u32, bound: Option<u32>) -> u32 {
    value.checked_sub(1).zip(bound).map_or(cells::CUT_OFF, |(detour, bound)| bound + detour)
}

fn dense_width(
    head: &Head,
    bounds: &Bounds,
    indices: &Range<u32>,
    cells: &[u8],
) -> Result<u8, &'static str> {
    let width = [1, 2, 4].into_iter().find(|width| width * indices.len() == cells.len());
    let width = width.ok_or("its length does not fit the lock")?;
    // A run at a time stays in the nearest cache.
    let (size, mut run) = (head.lock.size(), Vec::new());
    for (first, base, extra) in bounds.free_turns(head).runs(indices.clone()) {
        run.clear();
        let from = (first - indices.start) as usize * width;
        cells::unpack(&cells[from..][..extra.len() * width], width, &mut run);
        let is_possible = |(&cell, &extra): (&u32, &u16)| {
            (cell >= cells::CUT_OFF) | (cell >= base + u32::from(extra)) & (cell < size)
        };
        if !run.iter().zip(extra).fold(true, |all, pair| all & is_possible(pair)) {
            return Err(IMPOSSIBLE);
        }
    }
    Ok(width as u8)
}
