//! One block of a table, checked and ready for probes.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use ninja_safe_core::{Code, Distance, FreeTurns, Lock, Safe};

use crate::cells;
use crate::wire::{self, BLOCK_CODES};

/// The number of blocks in a table of this lock.
pub(crate) fn count(lock: &Lock) -> u32 {
    lock.size().div_ceil(BLOCK_CODES)
}

/// The indices of the codes in a block.
pub(crate) fn indices(lock: &Lock, block: u32) -> Range<u32> {
    block * BLOCK_CODES..lock.size().min((block + 1) * BLOCK_CODES)
}

/// What a block needs to know of its table.
#[derive(Debug)]
pub(crate) struct Frame {
    pub(crate) lock: Lock,
    pub(crate) start: Code,
    pub(crate) fingerprint: u64,
    pub(crate) free: FreeTurns,
}

impl Frame {
    pub(crate) fn new(lock: &Lock, start: Code, fingerprint: u64) -> Self {
        Self { lock: lock.clone(), start, fingerprint, free: FreeTurns::new(lock, start) }
    }
}

/// Methods take `file`, the bytes that the block was opened from, since dense cells stay there.
#[derive(Debug)]
pub(crate) struct Block {
    indices: Range<u32>,
    form: Form,
}

#[derive(Debug)]
enum Form {
    Sparse(Sparse),
    Dense { cells: Range<usize>, width: usize },
}

#[derive(Debug)]
struct Sparse {
    /// Whether the open codes that are not exceptions are direct, or else cut off.
    direct: bool,
    blocked: Vec<u16>,
    exceptions: Vec<(u16, Distance)>,
    probes: AtomicU32,
    /// Cells and their width, made once the probes have cost as much as making them would.
    unpacked: OnceLock<(Box<[u8]>, usize)>,
}

const IMPOSSIBLE: &str = "it holds an impossible distance";

impl Block {
    /// Checks and decodes the record at `extent`, which is the table's block `number`.
    pub(crate) fn open(
        frame: &Frame,
        number: u32,
        file: &[u8],
        extent: Range<usize>,
    ) -> Result<Self, &'static str> {
        let (indices, record) = (indices(&frame.lock, number), &file[extent.clone()]);
        let form = match wire::open(wire::block_seed(frame.fingerprint, number), record)? {
            wire::Block::Direct(sparse) => {
                Form::Sparse(Sparse::new(frame, &indices, sparse, true)?)
            }
            wire::Block::CutOff(sparse) => {
                Form::Sparse(Sparse::new(frame, &indices, sparse, false)?)
            }
            wire::Block::Dense(cells) => {
                let width = dense_width(frame, &indices, cells)?;
                let first = extent.start + wire::payload_tail(record, cells.len());
                Form::Dense { cells: first..first + cells.len(), width }
            }
        };
        let block = Self { indices, form };
        if block.indices.contains(&frame.start.index())
            && ![Distance::new(0), Distance::BLOCKED].contains(&block.get(
                frame,
                || file,
                frame.start,
            ))
        {
            return Err(IMPOSSIBLE);
        }
        Ok(block)
    }

    /// The distance of one of the block's codes.
    #[inline]
    pub(crate) fn get<'a>(
        &self,
        frame: &Frame,
        file: impl Fn() -> &'a [u8],
        code: Code,
    ) -> Distance {
        let at = (code.index() % BLOCK_CODES) as usize;
        match &self.form {
            Form::Dense { cells, width } => cells::get(&file()[cells.clone()], *width, at),
            Form::Sparse(sparse) => match sparse.unpacked.get() {
                Some((cells, width)) => cells::get(cells, *width, at),
                None => sparse.probe(frame, &self.indices, code),
            },
        }
    }

    pub(crate) fn distances(&self, frame: &Frame, file: &[u8]) -> Vec<Distance> {
        match &self.form {
            Form::Dense { cells, width } => cells::unpack(&file[cells.clone()], *width),
            Form::Sparse(sparse) => sparse.distances(frame, &self.indices),
        }
    }

    /// The block's blockages, in order.
    pub(crate) fn blocked(&self, file: &[u8]) -> Vec<Code> {
        let code = |at: u32| Code::from_index(self.indices.start + at);
        match &self.form {
            Form::Sparse(sparse) => sparse.blocked.iter().map(|&at| code(at.into())).collect(),
            Form::Dense { cells, width } => {
                let all = cells::unpack(&file[cells.clone()], *width).into_iter().zip(0..);
                all.filter(|cell| cell.0 == Distance::BLOCKED).map(|cell| code(cell.1)).collect()
            }
        }
    }

    /// Whether the safe has the same blockages here.
    pub(crate) fn agrees_with(&self, safe: &Safe, file: &[u8]) -> bool {
        safe.blocked_within(self.indices.clone()).eq(self.blocked(file))
    }
}

fn dense_width(frame: &Frame, indices: &Range<u32>, cells: &[u8]) -> Result<usize, &'static str> {
    let width = [1, 2, 4].into_iter().find(|width| width * indices.len() == cells.len());
    let width = width.ok_or("its length does not fit the lock")?;
    for (first, base, extra) in frame.free.runs(indices.clone()) {
        let run = &cells[(first - indices.start) as usize * width..][..extra.len() * width];
        let run = cells::unpack(run, width).into_iter().zip(extra);
        let possible = run.fold(true, |possible, (distance, &extra)| {
            let range = base + u32::from(extra)..frame.lock.size();
            possible & distance.turns().is_none_or(|turns| range.contains(&turns))
        });
        if !possible {
            return Err(IMPOSSIBLE);
        }
    }
    Ok(width)
}

/// Turns gaps into places in a block of `len` codes.
fn places<'a>(gaps: impl Iterator<Item = &'a mut u16>, len: usize) -> Result<(), &'static str> {
    let mut next = 0;
    for gap in gaps {
        next += u64::from(*gap) + 1;
        *gap = (next - 1) as u16;
    }
    if next > len as u64 { Err("it lists a code past its end") } else { Ok(()) }
}

impl Sparse {
    fn new(
        frame: &Frame,
        indices: &Range<u32>,
        wire::Sparse { mut blocked, mut exceptions }: wire::Sparse,
        direct: bool,
    ) -> Result<Self, &'static str> {
        places(blocked.iter_mut(), indices.len())?;
        places(exceptions.iter_mut().map(|(gap, _)| gap), indices.len())?;
        let exceptions = exceptions.into_iter().map(|(at, value)| {
            if blocked.binary_search(&at).is_ok() {
                return Err("it gives a distance for a blockage");
            }
            let Some(detour) = value.checked_sub(1) else { return Ok((at, Distance::CUT_OFF)) };
            let free = frame.free.get(Code::from_index(indices.start + u32::from(at)));
            let turns = free.saturating_add(detour);
            if turns < frame.lock.size() { Ok((at, Distance::new(turns))) } else { Err(IMPOSSIBLE) }
        });
        let exceptions = exceptions.collect::<Result<_, _>>()?;
        let (probes, unpacked) = Default::default();
        Ok(Self { direct, blocked, exceptions, probes, unpacked })
    }

    fn probe(&self, frame: &Frame, indices: &Range<u32>, code: Code) -> Distance {
        if self.probes.fetch_add(1, Ordering::Relaxed) == indices.len() as u32 / 64 {
            let distances = self.distances(frame, indices);
            let width = cells::width(&distances);
            self.unpacked.get_or_init(|| (cells::pack(&distances, width).into(), width));
        }
        let at = (code.index() % BLOCK_CODES) as u16;
        if self.blocked.binary_search(&at).is_ok() {
            return Distance::BLOCKED;
        }
        match self.exceptions.binary_search_by_key(&at, |exception| exception.0) {
            Ok(found) => self.exceptions[found].1,
            Err(_) if self.direct => Distance::new(frame.free.get(code)),
            Err(_) => Distance::CUT_OFF,
        }
    }

    fn distances(&self, frame: &Frame, indices: &Range<u32>) -> Vec<Distance> {
        let mut distances = if self.direct {
            frame.free.within(indices.clone())
        } else {
            vec![Distance::CUT_OFF; indices.len()]
        };
        self.blocked.iter().for_each(|&at| distances[usize::from(at)] = Distance::BLOCKED);
        self.exceptions.iter().for_each(|&(at, distance)| distances[usize::from(at)] = distance);
        distances
    }
}
