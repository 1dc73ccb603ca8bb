//! Every distance of one safe, in code order.

use std::iter::StepBy;
use std::ops::Range;
use std::sync::Arc;

use ninja_safe_core::{Code, FreeMap, FreeTurns, Progress, RouteMap, memory};
use rayon::prelude::*;

use crate::batch::{self, Mode, Source};
use crate::loaded::signed;
use crate::{Cell, Column, Error, Footprint, Host, LoadedSafe, Result, Rows, Type, guarded};

/// The codes that are read at a time, a *stretch*. They stay in the cache, and are one block of a stored table,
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
    /// The columns of [`export`](Self::export), each with whether it is filled in.
    pub fn export_columns(&self, wants_previous: bool) -> Vec<(Column, bool)> {
        vec![
            (Column::new("code", Type::Text), true),
            (Column::new("turns", Type::Integer), true),
            (Column::new("state", Type::Text), true),
            (Column::new("cost", Type::Real), self.has_costs()),
            (Column::new("previous", Type::Text), wants_previous),
        ]
    }

    /// Gives `write` a row for each code. Each run of rows begins as a clone of `empty`. The code
    /// that is `previous` on the way is the next hop towards the start.
    pub fn export<R: Rows, E: From<Error>>(
        self: Arc<Self>,
        wants_previous: bool,
        host: &impl Host,
        empty: R,
        write: impl FnMut(R) -> Result<(), E>,
    ) -> Result<(), E> {
        let empty = move || empty.clone();
        if self.is_routed() || wants_previous {
            let free = host.alone(|progress| self.free_map(progress))?;
            let maps = Arc::new((free, host.alone(|progress| self.route_map(progress))?));
            let add = move |_: &Self, codes, rows: &mut R| {
                add_routes(&maps.1, &maps.0, codes, wants_previous, rows);
                Ok(())
            };
            return self.each_stretch(host, add, empty, write);
        }
        self.search_all(host)?;
        let free = Arc::new(guarded(|| Ok::<_, Error>(FreeTurns::new(self.lock(), self.start())))?);
        let add = move |safe: &Self, codes: Range<u32>, rows: &mut R| {
            let distances = safe.ask(|table| table.within(codes.clone()))?;
            for (code, distance) in codes.map(Code::from_index).zip(distances) {
                rows.push(&[
                    Cell::Code(safe.lock(), code),
                    Cell::turns(distance.turns()),
                    Cell::Word(distance.state(free.get(code)).name()),
                    Cell::Missing,
                    Cell::Missing,
                ]);
            }
            Ok(())
        };
        self.each_stretch(host, add, empty, write)
    }

    /// Gives `write` a little-endian number for each code: its turns or -1 in 32 bits or, with
    /// costs, its cost or infinity in 64.
    pub fn export_bytes<E: From<Error>>(
        self: Arc<Self>,
        host: &impl Host,
        write: impl FnMut(Vec<u8>) -> Result<(), E>,
    ) -> Result<(), E> {
        let map = match self.is_routed() {
            true => Some(Arc::new(host.alone(|progress| self.route_map(progress))?)),
            false => self.search_all(host).map(|()| None)?,
        };
        let add = move |safe: &Self, codes, bytes: &mut Vec<u8>| {
            let distances = match &map {
                Some(map) if map.has_costs() => {
                    bytes.extend(map.costs_within(codes).into_iter().flat_map(f64::to_le_bytes));
                    return Ok(());
                }
                Some(map) => map.turns_within(codes),
                None => safe.ask(|table| table.within(codes))?,
            };
            bytes.extend(distances.iter().flat_map(|one| signed(one.turns()).to_le_bytes()));
            Ok(())
        };
        self.each_stretch(host, add, Vec::new, write)
    }

    /// The least cost of reaching each code, or infinity. A large lock uses rayon's current pool.
    pub fn costs(&self, progress: Progress<'_>) -> Result<Vec<f64>> {
        guarded(|| Ok(self.route_map(progress)?.into_costs()))
    }

    /// Searches for the best ways from the starts to every code.
    pub(crate) fn route_map(&self, progress: Progress<'_>) -> Result<RouteMap> {
        guarded(|| Ok(self.router()?.map(&self.starts(), Some(progress))?))
    }

    /// The same with nothing blocked. Asked for first, it adds little to the peak of memory.
    pub(crate) fn free_map(&self, progress: Progress<'_>) -> Result<FreeMap> {
        guarded(|| Ok(self.router()?.free_map(&self.starts(), Some(progress))?))
    }

    /// The turns to each code, or -1. A large lock uses rayon's current pool.
    pub fn distances(&self, progress: Progress<'_>) -> Result<Vec<i32>> {
        if self.is_routed() {
            return guarded(|| Ok(self.route_map(progress)?.to_turns()));
        }
        let mut all = guarded(|| Ok::<_, Error>(memory::zeroed(self.lock().size() as usize)))?;
        self.ask(|table| table.search_all(progress))?;
        let fill = |(number, turns): (usize, &mut [i32])| {
            let first = number as u32 * STRETCH;
            let found = self.within(first..first + STRETCH, progress)?;
            turns.iter_mut().zip(found).for_each(|(turns, found)| *turns = signed(found.turns()));
            Ok::<_, Error>(())
        };
        if self.lock().is_large() {
            all.par_chunks_mut(STRETCH as usize).enumerate().try_for_each(fill)?;
        } else {
            all.chunks_mut(STRETCH as usize).enumerate().try_for_each(fill)?;
        }
        Ok(all)
    }

    /// Left to the first worker that needs it, a large lock's search would not have the other threads.
    fn search_all(&self, host: &impl Host) -> Result<()> {
        host.alone(|progress| self.ask(|table| table.search_all(progress)))
    }

    fn each_stretch<Done: Footprint, E: From<Error>>(
        self: Arc<Self>,
        host: &impl Host,
        add: impl Fn(&Self, Range<u32>, &mut Done) -> Result<()> + Clone + Send + 'static,
        empty: impl Fn() -> Done + Clone + Send + 'static,
        write: impl FnMut(Done) -> Result<(), E>,
    ) -> Result<(), E> {
        let stretches = Stretches((0..self.lock().size()).step_by(STRETCH as usize));
        let job = move |Stretch(codes), done: &mut Done, _: Mode<'_>| {
            add(&self, codes, done).map(|()| None)
        };
        batch::run(host, stretches, job, empty, write)
    }
}

fn add_routes(
    map: &RouteMap,
    free: &FreeMap,
    codes: Range<u32>,
    wants_previous: bool,
    rows: &mut impl Rows,
) {
    let lock = map.safe().lock();
    let (turns, states) = (map.turns_within(codes.clone()), map.states_within(free, codes.clone()));
    let costs = if map.has_costs() { map.costs_within(codes.clone()) } else { Vec::new() };
    let previous = if wants_previous { map.previous_within(codes.clone()) } else { Vec::new() };
    for (at, (code, (turns, state))) in codes.zip(turns.into_iter().zip(states)).enumerate() {
        rows.push(&[
            Cell::Code(lock, Code::from_index(code)),
            Cell::turns(turns.turns()),
            Cell::Word(state.name()),
            Cell::cost(costs.get(at).copied()),
            Cell::code(lock, previous.get(at).copied().flatten()),
        ]);
    }
}
