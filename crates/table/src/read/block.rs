//! One block of a table, checked and ready for probes.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use ninja_safe_core::{Code, Distance, FreeTurns, Lock, Safe};

use crate::format::cells;
use crate::format::wire::{self, BLOCK_CODES};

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
    /// Each with its value as stored.
    exceptions: Vec<(u16, u32)>,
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
            && ![Distance::new(0), Distance::BLOCKED].contains(&block.get(frame, file, frame.start))
        {
            return Err(IMPOSSIBLE);
        }
        Ok(block)
    }

    /// The cells of the block and their width, if it has any yet.
    #[inline(always)]
    pub(crate) fn cells<'a>(
        &'a self,
        file: impl FnOnce() -> &'a [u8],
    ) -> Option<(&'a [u8], usize)> {
        match &self.form {
            Form::Dense { cells, width } => Some((file().get(cells.clone())?, *width)),
            Form::Sparse(sparse) => sparse.unpacked.get().map(|(cells, width)| (&**cells, *width)),
        }
    }

    /// The distance of one of the block's codes.
    pub(crate) fn get(&self, frame: &Frame, file: &[u8], code: Code) -> Distance {
        match &self.form {
            Form::Sparse(sparse) => sparse.probe(frame, &self.indices, code),
            Form::Dense { cells, width } => {
                let at = (code.index() % BLOCK_CODES) as usize;
                cells::get(&file[cells.clone()], *width, at).unwrap_or(Distance::CUT_OFF)
            }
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
        safe.list_blocked(self.indices.clone(), &mut Vec::new()) == self.blocked(file)
    }
}

fn dense_width(frame: &Frame, indices: &Range<u32>, cells: &[u8]) -> Result<usize, &'static str> {
    let width = [1, 2, 4].into_iter().find(|width| width * indices.len() == cells.len());
    let width = width.ok_or("its length does not fit the lock")?;
    for (first, base, extra) in frame.free.runs(indices.clone()) {
        let run = &cells[(first - indices.start) as usize * width..][..extra.len() * width];
        if !cells::are_possible(run, width, base, extra, frame.lock.size()) {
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

/// Whether an exception is also a blockage. A few are looked up, and many get a map.
fn overlap(blocked: &[u16], exceptions: &[(u16, u32)], len: usize) -> bool {
    if exceptions.len() < len / 512 {
        return exceptions.iter().any(|(at, _)| blocked.binary_search(at).is_ok());
    }
    let mut is_blocked = vec![false; len];
    blocked.iter().for_each(|&at| is_blocked[usize::from(at)] = true);
    exceptions.iter().any(|&(at, _)| is_blocked[usize::from(at)])
}

fn exception(frame: &Frame, code: Code, value: u32) -> Distance {
    value
        .checked_sub(1)
        .map_or(Distance::CUT_OFF, |detour| Distance::new(frame.free.get(code) + detour))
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
        if exceptions.iter().any(|&(_, value)| value > frame.lock.size()) {
            return Err(IMPOSSIBLE);
        }
        if overlap(&blocked, &exceptions, indices.len()) {
            return Err("it gives a distance for a blockage");
        }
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
            Ok(found) => exception(frame, code, self.exceptions[found].1),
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
        for &(at, value) in &self.exceptions {
            let code = Code::from_index(indices.start + u32::from(at));
            distances[usize::from(at)] = exception(frame, code, value);
        }
        distances
    }
}
