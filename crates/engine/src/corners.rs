//! Applies [`Reading::no_corner_cutting`] to each safe of a request. It adds a blocked turn wherever
//! a diagonal move would brush past a blocked code.

use ninja_safe_core::Safe;
use ninja_safe_formats::Subject;

use crate::{Reading, Result, Tables};

#[derive(Clone, Default)]
pub(crate) struct Corners {
    pub(crate) forbids_cutting: bool,
    /// The stored safe that was changed last, since many rows may name it.
    last: Option<(String, Safe)>,
}

impl Corners {
    pub(crate) fn of(reading: &Reading) -> Self {
        Self { forbids_cutting: reading.no_corner_cutting, last: None }
    }

    /// A stored safe that gains blocked turns is another safe, so it is then given in full.
    #[inline]
    pub(crate) fn apply(&mut self, subject: &mut Subject, tables: &mut Tables) -> Result<()> {
        match subject {
            _ if !self.forbids_cutting => {}
            Subject::Given(safe) => *safe = safe.without_corner_cutting(),
            Subject::Stored { set, .. } if !tables.lock_of(set)?.is_linked() => {}
            Subject::Stored { set, start } => {
                let safe = self.stored(set, tables)?;
                let start = start.unwrap_or(safe.start());
                *subject = Subject::Given(safe.with_start(start)?);
            }
        }
        Ok(())
    }

    fn stored(&mut self, set: &str, tables: &mut Tables) -> Result<Safe> {
        if let Some((_, safe)) = self.last.as_ref().filter(|(name, _)| name == set) {
            return Ok(safe.clone());
        }
        let safe = tables.safe(Subject::Stored { set: set.into(), start: None })?;
        Ok(self.last.insert((set.into(), safe.without_corner_cutting())).1.clone())
    }
}
