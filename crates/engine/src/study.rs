//! Statistics of many safes: a row for each, or a summary of them all.

use ninja_safe_core::rows::Value;
use ninja_safe_core::{self as core, Extras, Lock, Progress, Safe, Statistics, Survey};
use ninja_safe_picture::{Curves, Picture};

use crate::batch::Mode;
use crate::{Case, Cases, Cell, Column, Error, Host, LoadedSafe, Result, Rows, Type, guarded};

/// What is found out about each safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Study {
    /// How far the codes are from its start. The fronts call this `analyze`.
    FromStart,
    /// Its parts (connected components), and these extras. The fronts call this `survey`.
    Whole(Extras),
}

impl Study {
    /// The columns of a safe's row.
    pub fn columns(self) -> Vec<Column> {
        match self {
            Self::FromStart => columns(Statistics::COLUMNS),
            Self::Whole(extras) => {
                let mut columns = columns(&Survey::columns(extras));
                columns.extend(extras.spanning.then_some(Column::new("spans", Type::Texts)));
                columns.extend(extras.weak_turns.then_some(Column::new("weak_turns", Type::Texts)));
                columns
            }
        }
    }

    /// Whether the start plays no part, so that a safe may as well have several.
    pub fn ignores_start(self) -> bool {
        self != Self::FromStart
    }

    /// Refuses a lock that cannot be studied.
    ///
    /// # Errors
    ///
    /// If it is one-way and so has no parts, or is too large for all pairs.
    pub fn check(self, lock: &Lock) -> Result<()> {
        match self {
            Self::FromStart => Ok(()),
            Self::Whole(extras) => Ok(extras.check(lock)?),
        }
    }

    /// Adds the row of one safe, which has no name.
    ///
    /// # Errors
    ///
    /// As [`check`](Self::check), and as any question about a [`LoadedSafe`].
    pub fn row(
        self,
        safe: &LoadedSafe,
        progress: Progress<'_>,
        rows: &mut impl Rows,
    ) -> Result<()> {
        self.check(safe.lock())?;
        guarded(|| self.add_row(None, safe.safe()?, progress, rows))
    }

    /// Gives `write` a row for each case, in order. Each run of rows begins as a clone of `empty`.
    ///
    /// # Errors
    ///
    /// The first that a case or `write` has. The rows before it have been written.
    pub fn rows<R: Rows, E: From<Error>>(
        self,
        cases: Cases,
        host: &impl Host,
        empty: R,
        write: impl FnMut(R) -> Result<(), E>,
    ) -> Result<(), E> {
        let work = move |case: Case, rows: &mut R, mode: Mode<'_>| {
            self.check_case(&case)?;
            self.add_row(case.name.as_deref(), &case.safe, mode.progress(), rows)
        };
        cases.each(host, move |lock| self.is_large(lock), work, move || empty.clone(), write)
    }

    fn check_case(self, case: &Case) -> Result<()> {
        self.check(case.safe.lock()).map_err(|error| case.blame(error))
    }

    /// Whether the work on one safe uses all the threads.
    fn is_large(self, lock: &Lock) -> bool {
        match self {
            Self::FromStart => lock.is_large(),
            Self::Whole(extras) => extras.is_large(lock),
        }
    }

    fn add_row(
        self,
        name: Option<&str>,
        safe: &Safe,
        progress: Progress<'_>,
        rows: &mut impl Rows,
    ) -> Result<()> {
        let search = safe.search().with_progress(progress);
        match self {
            Self::FromStart => push(rows, search.statistics()?.row(name, safe), []),
            Self::Whole(extras) => {
                let survey = search.survey(extras)?;
                let letters =
                    |wheels: &[usize]| Vec::from_iter(wheels.iter().copied().map(Lock::letter));
                let spans = survey.spans.as_deref().map(letters);
                let turns = survey.weak_turns.as_deref().map(|all| Cell::Turns(safe.lock(), all));
                push(
                    rows,
                    survey.row(name, safe),
                    spans.as_deref().map(Cell::Words).into_iter().chain(turns),
                );
            }
        }
        Ok(())
    }
}

/// A row for each lock and number of blockages, of any number of safes.
#[derive(Debug)]
pub struct Summary {
    study: Study,
    /// Only that of the study is filled.
    from_start: core::Summary,
    whole: core::SurveySummary,
    /// The least and the most blocked turns in a safe of `from_start`, whose rows ignore those.
    blocked_turns: (u64, u64),
}

enum Sample {
    FromStart(core::Sample, u64),
    Whole(core::SurveySample),
}

impl Summary {
    /// The summary of no safes. It leaves out those of the study's extras that have no column here.
    pub fn new(study: Study) -> Self {
        let study = match study {
            Study::Whole(extras) => Study::Whole(Extras::default().with_spanning(extras.spanning)),
            study => study,
        };
        let (from_start, whole) = Default::default();
        Self { study, from_start, whole, blocked_turns: (u64::MAX, 0) }
    }

    /// What is found out about each safe.
    pub fn study(&self) -> Study {
        self.study
    }

    /// Studies more safes.
    ///
    /// # Errors
    ///
    /// The first that a case has.
    pub fn add(&mut self, cases: Cases, host: &impl Host) -> Result<()> {
        let study = self.study;
        let work = move |case: Case, mode: Mode<'_>| {
            study.check_case(&case)?;
            let (lock, search) =
                (case.safe.lock(), case.safe.search().with_progress(mode.progress()));
            let sample = match study {
                Study::FromStart => {
                    let sample = core::Sample::new(lock, &search.statistics()?);
                    Sample::FromStart(sample, case.safe.blocked_turn_count())
                }
                Study::Whole(extras) => {
                    Sample::Whole(core::SurveySample::new(lock, &search.survey(extras)?))
                }
            };
            // A sample may be the last owner of its lock, and of that lock's tables.
            Ok((sample, 1024))
        };
        cases.map(host, move |lock| study.is_large(lock), work, |sample| self.add_sample(sample))
    }

    fn add_sample(&mut self, sample: Sample) -> Result<()> {
        match sample {
            Sample::FromStart(sample, turns) => {
                let (least, most) = self.blocked_turns;
                self.blocked_turns = (least.min(turns), most.max(turns));
                self.from_start.add(sample);
            }
            Sample::Whole(sample) => self.whole.add(sample),
        }
        Ok(())
    }

    /// The columns of the [`rows`](Self::rows).
    pub fn columns(&self) -> Vec<Column> {
        match self.study {
            Study::FromStart => columns(core::Summary::COLUMNS),
            Study::Whole(extras) => {
                let mut columns = columns(core::SurveySummary::COLUMNS);
                columns
                    .extend(extras.spanning.then_some(Column::new("spanning_share", Type::Real)));
                columns
            }
        }
    }

    /// Adds the summary's rows to `rows`.
    pub fn rows(&self, rows: &mut impl Rows) {
        self.from_start.rows().for_each(|row| push(rows, row, []));
        for (row, group) in self.whole.rows().zip(self.whole.locks().flat_map(|(_, all)| all)) {
            push(rows, row, group.spanning_share().map(Cell::Real));
        }
    }

    /// Draws the rows as curves against the number of blockages.
    pub fn plot(&self) -> Picture {
        match self.study {
            Study::FromStart => Curves::reachability(&self.from_start).draw(),
            Study::Whole(_) => Curves::wholeness(&self.whole).draw(),
        }
    }

    /// What a reader would not guess from the rows. A summary of a whole study has no such fault.
    pub fn caveat(&self) -> Option<&'static str> {
        let (least, most) = self.blocked_turns;
        (least < most)
            .then_some("safes that differ only in their number of blocked turns share a row here")
    }
}

fn columns(columns: &[core::rows::Column]) -> Vec<Column> {
    columns.iter().copied().map(Column::from).collect()
}

fn push<'a>(rows: &mut impl Rows, row: Vec<Value<'a>>, more: impl IntoIterator<Item = Cell<'a>>) {
    rows.push(&Vec::from_iter(row.into_iter().map(Cell::from).chain(more)));
}
