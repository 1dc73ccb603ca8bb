//! Every distance of one safe, in code order.

use std::iter::StepBy;
use std::ops::Range;
use std::sync::Arc;

use ninja_safe_core::{Code, FreeTurns, Progress, memory};
use rayon::prelude::*;

use crate::batch::{self, Source, Turn};
use crate::loaded::signed;
use crate::{Cell, Column, Error, Footprint, Host, LoadedSafe, Result, Rows, Type, guarded};

/// The codes that are read at a time. They stay in the cache, and are one block of a stored table,
/// which is checked and unpacked whole for any part of it.
const STRETCH: u32 = 1 << 16;

/// The first code of each stretch.
struct Stretches(StepBy<Range<u32>>);

struct Stretch(Range<u32>);

impl Footprint for Stretch {
    fn footprint(&self) -> usize {
        size_of::<Self>()
    }
}

impl Source for Stretches {
    type Item = Stretch;

    fn next(&mut self) -> Result<Option<Stretch>> {
        Ok(self.0.next().map(|first| Stretch(first..first + STRETCH)))
    }

    fn most(&self) -> usize {
        self.0.len()
    }
}

impl LoadedSafe {
    /// The columns of [`export`](Self::export).
    pub const EXPORT_COLUMNS: &[Column] = &[
        Column::new("code", Type::Text),
        Column::new("turns", Type::Integer),
        Column::new("state", Type::Text),
    ];

    /// Gives `write` a row for each code. Each run of rows begins as a clone of `empty`.
    pub fn export<R: Rows, E: From<Error>>(
        self: Arc<Self>,
        host: &impl Host,
        empty: R,
        write: impl FnMut(R) -> Result<(), E>,
    ) -> Result<(), E> {
        let free = Arc::new(guarded(|| Ok::<_, Error>(FreeTurns::new(self.lock(), self.start())))?);
        let add = move |safe: &Self, codes: Range<u32>, rows: &mut R| {
            let distances = safe.ask(|table| table.within(codes.clone()))?;
            for (code, distance) in codes.map(Code::from_index).zip(distances) {
                rows.push(&[
                    Cell::Code(safe.lock(), code),
                    Cell::turns(distance.turns()),
                    Cell::Word(distance.state(free.get(code)).name()),
                ]);
            }
            Ok(())
        };
        self.each_stretch(host, add, move || empty.clone(), write)
    }

    /// Gives `write` the turns to each code, or -1, as little-endian 32-bit integers.
    pub fn export_bytes<E: From<Error>>(
        self: Arc<Self>,
        host: &impl Host,
        write: impl FnMut(Vec<u8>) -> Result<(), E>,
    ) -> Result<(), E> {
        let add = |safe: &Self, codes, bytes: &mut Vec<u8>| {
            let distances = safe.ask(|table| table.within(codes))?;
            bytes.extend(distances.iter().flat_map(|one| signed(one.turns()).to_le_bytes()));
            Ok(())
        };
        self.each_stretch(host, add, Vec::new, write)
    }

    /// The turns to each code, or -1. A large lock uses rayon's current pool.
    pub fn distances(&self, progress: Progress<'_>) -> Result<Vec<i32>> {
        let mut all = guarded(|| Ok::<_, Error>(memory::zeroed(self.lock().size() as usize)))?;
        self.ask(|table| table.search_all(progress))?;
        let fill = |(number, turns): (usize, &mut [i32])| {
            let first = number as u32 * STRETCH;
            let found = self.ask(|table| table.within(first..first + STRETCH))?;
            turns.iter_mut().zip(found).for_each(|(turns, found)| *turns = signed(found.turns()));
            batch::go_on(&progress)
        };
        if self.lock().is_large() {
            all.par_chunks_mut(STRETCH as usize).enumerate().try_for_each(fill)?;
        } else {
            all.chunks_mut(STRETCH as usize).enumerate().try_for_each(fill)?;
        }
        Ok(all)
    }

    fn each_stretch<Done: Footprint, E: From<Error>>(
        self: Arc<Self>,
        host: &impl Host,
        add: impl Fn(&Self, Range<u32>, &mut Done) -> Result<()> + Clone + Send + 'static,
        empty: impl Fn() -> Done + Clone + Send + 'static,
        write: impl FnMut(Done) -> Result<(), E>,
    ) -> Result<(), E> {
        // Searched on a worker, a large lock would not have the other threads.
        host.alone(|progress| self.ask(|table| table.search_all(progress)))?;
        let stretches = Stretches((0..self.lock().size()).step_by(STRETCH as usize));
        let job = move |Stretch(codes), done: &mut Done, _: Turn<'_>| {
            add(&self, codes, done).map(|()| None)
        };
        batch::run(host, stretches, job, empty, write)
    }
}
