//! A case is read in two steps. One thread at a time finds where it lies in its input, which gives an
//! *item*. Any thread may then parse the item, which is most of the work.

use std::path::Path;
use std::sync::Arc;

use ninja_safe_core::Series;
use ninja_safe_formats::{Draft, Subject};
use ninja_safe_query::TableFile;
use ninja_safe_table::Entry;

use super::Case;
use crate::corners::Corners;
use crate::{Error, Footprint, LoadedSafe, Reading, Result, Tables};

/// A case whose safe has yet to be read or made. Any thread may do that.
pub(crate) enum Item {
    Text(Draft),
    /// In a table file that was given as an input.
    Stored(Box<(Entry, TableFile, Arc<Path>)>),
    Generated(Arc<Series>, u64),
    Loaded(Option<String>, Arc<LoadedSafe>),
    /// Made by a worker, which found it too large to go on with.
    Made(Box<Case>),
}

impl Item {
    /// Whether making the safe may itself search a large lock, as some generators do.
    pub(super) fn is_long_to_make(&self) -> bool {
        matches!(self, Self::Generated(series, _) if series.lock().is_large())
    }
}

impl Footprint for Item {
    #[inline]
    fn footprint(&self) -> usize {
        match self {
            Self::Text(draft) => draft.footprint(),
            Self::Stored(stored) => stored.0.bytes as usize,
            Self::Generated(..) | Self::Loaded(..) => size_of::<Self>(),
            Self::Made(case) => case.footprint(),
        }
    }
}

/// Turns items into cases. Each thread has its own clone.
#[derive(Clone)]
pub(crate) struct Maker {
    pub(crate) tables: Tables,
    pub(crate) reading: Reading,
    pub(crate) corners: Corners,
}

impl Maker {
    /// The case, in which a stored safe may still be only a name.
    #[inline]
    pub(super) fn find(&mut self, item: Item) -> Result<Case<Subject>> {
        let is_made = matches!(item, Item::Made(_));
        let mut case = self.read(item)?;
        if !is_made {
            self.corners.apply(&mut case.safe, &mut self.tables)?;
        }
        Ok(case)
    }

    #[inline]
    fn read(&mut self, item: Item) -> Result<Case<Subject>> {
        let case = match item {
            Item::Text(draft) => {
                let case = self.tables.parse(draft)?;
                let ninja_safe_formats::Case { target, ends, is_grid, cuts_corners, .. } = case;
                let (name, line) =
                    (Some(case.name), (case.line > 0).then_some((case.input, case.line)));
                return Ok(Case {
                    name,
                    safe: case.subject,
                    target,
                    ends,
                    is_grid,
                    cuts_corners,
                    line,
                });
            }
            Item::Stored(stored) => {
                let (Entry { name, lock, .. }, file, path) = *stored;
                let starts = self.reading.starts_of_stored(&name, &lock)?;
                let safe = file.named(&name).and_then(|table| table.safe());
                let safe = safe.map_err(|error| Error::from(error).in_file(&path))?;
                return Case::new(Some(name), Subject::Given(safe)).with_starts(starts);
            }
            Item::Generated(series, place) => {
                let case = series.case(place).ok_or_else(|| Error::request("no such case"));
                case.map(|(name, safe, target)| Case {
                    target: Some(target),
                    ..Case::new(Some(name), safe)
                })?
            }
            Item::Loaded(name, loaded) => Case::new(name, loaded.safe()?.clone()),
            Item::Made(case) => *case,
        };
        case.try_map(|safe| Ok(Subject::Given(safe)))
    }

    #[inline]
    pub(super) fn make(&mut self, item: Item) -> Result<Case> {
        self.find(item)?.try_map(|subject| {
            let safe = self.tables.safe(subject)?;
            Ok(if self.reading.dashed { safe.dashed() } else { safe })
        })
    }
}
