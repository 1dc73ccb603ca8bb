//! Pictures of one safe.

use ninja_safe_core::{self as core, Progress};
use ninja_safe_picture::{HeatMap, PathChart, Picture, Show, Slice};

use crate::description::no_target;
use crate::{Cause, Error, Field, Goal, Limit, LoadedSafe, Remedy, Result, guarded};

/// What a picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// A heat map of the turns from the start, or of the costs.
    Turns,
    /// A heat map of the turns beyond those with nothing blocked.
    Detour,
    /// The way to the target, code by code, and the blockages that force it.
    Path,
    /// The walls, with the path between them.
    Maze,
}

impl View {
    /// Every view.
    pub const ALL: &[Self] = &[Self::Turns, Self::Detour, Self::Path, Self::Maze];

    /// The view's name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Turns => "turns",
            Self::Detour => "detour",
            Self::Path => "path",
            Self::Maze => "maze",
        }
    }
}

/// What is to be drawn of a safe. The default is all of it, with no path.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Plot {
    /// If `None`, a grid of rows and columns is drawn as a maze, and any other safe as a heat map.
    pub view: Option<View>,
    /// Where the path leads.
    pub goal: Option<Goal>,
    /// The name in the title.
    pub name: Option<String>,
    /// The only codes to show, as [`Slice::parse`] reads them. The limit on size is then theirs.
    pub slice: Option<String>,
}

impl Plot {
    /// Adds to a refusal by [`Limit::PICTURE`] that a slice could be drawn.
    pub fn with_remedy(error: Error) -> Error {
        match error.cause() {
            Cause::Core(core::Error::TooLarge { .. }) => error.with(Remedy::Slice),
            _ => error,
        }
    }
}

impl LoadedSafe {
    /// Draws the safe, from its starts and with its costs.
    pub fn plot(&self, plot: &Plot, progress: Progress<'_>) -> Result<Picture> {
        let (name, is_grid) = (plot.name.as_deref(), self.is_grid);
        // With no path to draw, only a heat map can show costs.
        let is_maze =
            is_grid && self.lock().wheel_count() == 2 && (plot.goal.is_some() || !self.has_costs());
        let show = match plot.view.unwrap_or(if is_maze { View::Maze } else { View::Turns }) {
            View::Turns => Show::Turns,
            View::Detour => Show::Detour,
            View::Maze => Show::Maze,
            View::Path if plot.slice.is_some() => {
                return Err(
                    Error::request("a chart of the path has no slices").in_field(Field::Slice)
                );
            }
            View::Path => {
                let goal = plot.goal.as_ref().ok_or_else(no_target)?;
                return guarded(|| Ok(self.path_chart(goal, progress)?.name(name).draw()));
            }
        };
        let slice = self.slice(plot.slice.as_deref())?;
        guarded(|| {
            let map = self.heat_map(slice, plot.goal.as_ref(), progress)?;
            Ok(map.name(name).show(show).grid(is_grid).draw_cancellable(progress)?)
        })
    }

    fn slice(&self, text: Option<&str>) -> Result<Slice> {
        let Some(text) = text else {
            Limit::PICTURE.check(self.lock()).map_err(Plot::with_remedy)?;
            return Ok(Slice::whole(self.lock()));
        };
        let slice =
            Slice::parse(self.lock(), text).and_then(|slice| slice.check_size().map(|()| slice));
        slice.map_err(|error| Error::from(error).in_field(Field::Slice))
    }

    fn heat_map(
        &self,
        slice: Slice,
        goal: Option<&Goal>,
        progress: Progress<'_>,
    ) -> Result<HeatMap> {
        if !self.is_stored() {
            let (router, targets) = (self.router()?, goal.map(Goal::targets));
            return Ok(HeatMap::search_routes(&router, slice, self.starts(), targets, progress)?);
        }
        let distances = slice.gather(|codes| self.within(codes, progress))?;
        let map = HeatMap::of_slice(slice, self.start(), &distances)?.walls_of(self.safe()?)?;
        let Some(goal) = goal else { return Ok(map) };
        Ok(map.targets(goal.targets(), self.answer(goal.clone(), true, progress)?.path)?)
    }

    fn path_chart(&self, goal: &Goal, progress: Progress<'_>) -> Result<PathChart> {
        Limit::PICTURE.check(self.lock())?;
        let Some(target) = goal.code().filter(|_| !self.is_routed()) else {
            let router = self.router()?;
            return Ok(PathChart::search_routes(
                &router,
                &self.starts(),
                &goal.targets(),
                progress,
            )?);
        };
        self.search(progress, |search| {
            let mut why = search.outline(target)?;
            why.culprits = search.culprits(target)?;
            Ok(PathChart::new(why))
        })
    }
}
