//! Pictures of one safe.

use ninja_safe_core::{Code, Progress};
use ninja_safe_picture::{HeatMap, PathChart, Picture, Show};

use crate::description::no_target;
use crate::{Limit, LoadedSafe, Result, guarded};

/// What a picture shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// A heat map of the turns from the start.
    #[default]
    Turns,
    /// A heat map of the turns beyond those with nothing blocked.
    Detour,
    /// The way to the target, code by code, and the blockages that force it.
    Path,
}

impl View {
    /// Every view.
    pub const ALL: &[Self] = &[Self::Turns, Self::Detour, Self::Path];

    /// The view's name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Turns => "turns",
            Self::Detour => "detour",
            Self::Path => "path",
        }
    }
}

impl LoadedSafe {
    /// Draws the safe, with the way to any `target`, and any `name` in the title.
    pub fn plot(
        &self,
        view: View,
        target: Option<Code>,
        name: Option<&str>,
        progress: Progress<'_>,
    ) -> Result<Picture> {
        Limit::PICTURE.check(self.lock())?;
        if self.is_routed() {
            return Err(crate::Error::request("a picture takes one start, and no costs"));
        }
        let heat_map = |show| Ok(self.heat_map(target, progress)?.name(name).show(show).draw());
        guarded(|| match view {
            View::Turns => heat_map(Show::Turns),
            View::Detour => heat_map(Show::Detour),
            View::Path => {
                Ok(self.path_chart(target.ok_or_else(no_target)?, progress)?.name(name).draw())
            }
        })
    }

    fn heat_map(&self, target: Option<Code>, progress: Progress<'_>) -> Result<HeatMap> {
        self.ask(|table| table.search_all(progress))?;
        let distances = self.ask(|table| table.within(0..self.lock().size()))?;
        let map = HeatMap::new(self.lock(), self.start(), distances)?;
        let map = map.blocked_turns(self.safe()?.blocked_turn_count());
        let Some(target) = target else { return Ok(map) };
        Ok(map.target(target, self.ask(|table| table.path(target))?)?)
    }

    fn path_chart(&self, target: Code, progress: Progress<'_>) -> Result<PathChart> {
        self.search(progress, |search| {
            let mut why = search.outline(target)?;
            why.culprits = search.culprits(target)?;
            Ok(PathChart::new(why))
        })
    }
}
