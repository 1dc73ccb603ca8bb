//! A stream of cases that are read from inputs, generated, or already at hand.

mod case;
mod item;
mod stream;

use std::sync::Arc;

use ninja_safe_core::{Lock, Series};
use ninja_safe_formats::{Purpose, Subject};

pub use self::case::Case;
pub(crate) use self::item::Item;
use self::item::Maker;
pub(crate) use self::stream::Stream;
use crate::batch::{self, Kept, Mode, Source};
use crate::corners::Corners;
use crate::{Error, Footprint, Host, Input, Limit, LoadedSafe, Meter, Reading, Result, Tables};

/// Any number of cases, in order. Nothing is read until they are worked on, and memory then follows
/// the largest of them and not their number.
pub struct Cases {
    pub(crate) stream: Stream,
    pub(crate) maker: Maker,
}

/// One of the cases of an input, and the names of the others.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Chosen {
    /// The case, unless the input has too few.
    pub case: Option<Case>,
    /// The names of the first cases.
    pub names: Vec<String>,
    /// How many cases the input has.
    pub count: usize,
}

impl Cases {
    /// The cases in `inputs`, each of which must have a target.
    pub fn with_targets(inputs: Vec<Input>, reading: &Reading, tables: Tables) -> Self {
        Self::read(inputs, reading, Purpose::Cases, tables)
    }

    /// The safes in `inputs`, whose targets are ignored. An input may be a table file.
    pub fn of_safes(inputs: Vec<Input>, reading: &Reading, tables: Tables) -> Self {
        Self::read(inputs, reading, Purpose::Safes, tables)
    }

    /// The cases at these places in a series.
    pub fn generated(
        series: Arc<Series>,
        places: impl Iterator<Item = u64> + Send + 'static,
    ) -> Self {
        Self::of(places.map(move |place| Item::Generated(series.clone(), place)))
    }

    /// Safes that are at hand, each perhaps with a name.
    pub fn listed(safes: Vec<(Option<String>, Arc<LoadedSafe>)>) -> Self {
        Self::of(safes.into_iter().map(|(name, safe)| Item::Loaded(name, safe)))
    }

    fn of(items: impl Iterator<Item = Item> + Send + 'static) -> Self {
        let mut cases = Self::of_safes(Vec::new(), &Reading::default(), Tables::none());
        cases.stream.items = Box::new(items.map(Ok));
        cases
    }

    pub(crate) fn read(
        inputs: Vec<Input>,
        reading: &Reading,
        purpose: Purpose,
        tables: Tables,
    ) -> Self {
        let maker = Maker { tables, reading: reading.clone(), corners: Corners::of(reading) };
        Self { stream: Stream::new(inputs, reading, purpose), maker }
    }

    /// Applies what `reading` says of corners and dashes to cases that are generated or at hand.
    #[must_use]
    pub fn with_reading(mut self, reading: &Reading) -> Self {
        (self.maker.reading, self.maker.corners) = (reading.clone(), Corners::of(reading));
        self
    }

    /// Something to follow the reading by, from another thread.
    pub fn meter(&self) -> Arc<Meter> {
        self.stream.meter.clone()
    }

    /// Every case, ready for questions. They are read on all the host's threads.
    ///
    /// # Errors
    ///
    /// The first that any case has.
    pub fn load_all(self, host: &impl Host) -> Result<Vec<Case<LoadedSafe>>> {
        let (mut maker, mut all) = (self.maker, Vec::new());
        let load = move |item: Item, done: &mut Kept<_>, mode: Mode<'_>| {
            if item.is_long_to_make() && !mode.is_alone() {
                return Ok(Some(item));
            }
            let case = maker.find(item)?;
            let is_grid = case.is_grid;
            let case = case.try_map(|subject| match subject {
                Subject::Given(safe) if is_grid => Ok(LoadedSafe::of_grid(safe)),
                Subject::Given(safe) => Ok(safe.into()),
                stored => maker.tables.load(&stored),
            });
            done.push(case?, 0);
            Ok(None)
        };
        batch::run(host, self.stream, load, Kept::new, |done| {
            all.extend(done.0);
            Ok::<_, Error>(())
        })?;
        Ok(all)
    }

    /// The case with this number, counted from 0, and up to `most_names` names. A text is read to
    /// its end, so that a fault anywhere refuses it.
    ///
    /// # Errors
    ///
    /// If an input is wrong, or the case is a stored safe past `limit`, which is then not read.
    pub fn choose(mut self, number: usize, most_names: usize, limit: Limit) -> Result<Chosen> {
        let mut chosen = Chosen::default();
        while let Some(item) = self.stream.next()? {
            let is_wanted = chosen.count == number;
            let name = match item {
                Item::Stored(stored) if !is_wanted => Some(stored.0.name),
                item => {
                    if let Item::Stored(stored) = &item {
                        limit.check(&stored.0.lock)?;
                    }
                    let case = self.maker.make(item)?;
                    if is_wanted { chosen.case.insert(case).name.clone() } else { case.name }
                }
            };
            chosen.names.extend(name.filter(|_| chosen.count < most_names));
            chosen.count += 1;
        }
        Ok(chosen)
    }

    /// The case, if there is exactly one.
    pub(crate) fn only(mut self) -> Result<Option<Case<Subject>>> {
        match self.stream.next()?.map(|item| self.maker.find(item)) {
            Some(Err(error)) if error.huge_case().is_none() => Err(error),
            first if self.stream.next()?.is_none() => first.transpose(),
            _ => Ok(None),
        }
    }

    /// As [`each`](Self::each), where `work` gives one result, with the bytes that it holds.
    pub(crate) fn map<T: Send + 'static, E: From<Error>>(
        self,
        host: &impl Host,
        is_large: impl Fn(&Lock) -> bool + Clone + Send + 'static,
        work: impl Fn(Case, Mode<'_>) -> Result<(T, usize)> + Clone + Send + 'static,
        mut receive: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let work = move |case, kept: &mut Kept<T>, mode: Mode<'_>| {
            work(case, mode).map(|(result, bytes)| kept.push(result, bytes))
        };
        self.each(host, is_large, work, Kept::new, |kept| {
            kept.0.into_iter().try_for_each(&mut receive)
        })
    }

    /// Does `work` on each case: side by side, but alone where `is_large` says so of its lock.
    pub(crate) fn each<Done: Footprint, E: From<Error>>(
        self,
        host: &impl Host,
        is_large: impl Fn(&Lock) -> bool + Clone + Send + 'static,
        work: impl Fn(Case, &mut Done, Mode<'_>) -> Result<()> + Clone + Send + 'static,
        empty: impl Fn() -> Done + Clone + Send + 'static,
        receive: impl FnMut(Done) -> Result<(), E>,
    ) -> Result<(), E> {
        let (meter, mut maker) = (self.meter(), self.maker);
        let job = move |item: Item, done: &mut Done, mode: Mode<'_>| {
            if item.is_long_to_make() && !mode.is_alone() {
                return Ok(Some(item));
            }
            let case = maker.make(item)?;
            if case.safe.is_blocked(case.safe.start()) {
                meter.note_blocked_start();
            }
            if is_large(case.safe.lock()) && !mode.is_alone() {
                return Ok(Some(Item::Made(Box::new(case))));
            }
            work(case, done, mode).map(|()| None)
        };
        batch::run(host, self.stream, job, empty, receive)
    }
}
