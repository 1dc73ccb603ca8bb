//! The heat map of one safe: a cell for each code, coloured by its distance from the start.

mod axis;
mod caption;
mod ends;
mod grid;
mod legend;
mod palette;
mod path;
mod placement;
mod slice;
#[cfg(test)]
mod tests;
mod walls;

use std::borrow::Cow;
use std::ops::ControlFlow;

use ninja_safe_core::{
    self as core, Code, Costs, Distance, Lock, Progress, RouteMap, Router, Safe, Selection, memory,
};

use self::ends::Ends;
pub use self::grid::{Grid, GridAxis};
use self::legend::{Key, Sign};
use self::palette::{BLOCKED, CUT_OFF, GAP, PLAIN, Palette, START, TARGET};
use self::path::PathOverlay;
use self::placement::{Detail, LEFT, Placement, TOP};
pub use self::slice::Slice;
use self::walls::Walls;
use crate::Error;
use crate::scene::{Picture, Shape, WHITE};

/// Stands for the length of the way to a blocked code. That to one that is cut off is infinite.
const BLOCKED_LENGTH: f64 = -1.0;

/// What a heat map's colours stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Show {
    /// The turns from the start, or the cost if the moves have costs.
    #[default]
    Turns,
    /// The turns or the cost beyond those with nothing blocked.
    Detour,
    /// Only walls, open codes and those that are cut off, with cells large enough to follow a path.
    Maze,
}

/// Every code of one safe or of a [`Slice`] of it, coloured by its distance.
#[derive(Clone, Debug)]
pub struct HeatMap {
    name: Option<String>,
    show: Show,
    is_grid: bool,
    slice: Slice,
    starts: Selection,
    costs: Option<Costs>,
    /// The turns or the cost of each code of the slice.
    lengths: Vec<f64>,
    /// Without the safe, its blocked turns are only counted.
    safe: Option<Safe>,
    blocked_turns: u64,
    targets: Option<Selection>,
    /// Empty if there is no target, or no way to one.
    path: Vec<Code>,
    path_cost: Option<f64>,
}

impl HeatMap {
    /// The most codes that a map may show.
    pub const MAX_SIZE: u32 = 1 << 24;

    /// The map of distances that are already known, one for each code in order.
    ///
    /// # Errors
    ///
    /// If the lock is too large, or the start or the distances do not fit it.
    pub fn new(lock: &Lock, start: Code, distances: Vec<Distance>) -> Result<Self, Error> {
        Self::of_slice(Slice::whole(lock), start, &distances)
    }

    /// As [`new`](Self::new), with a distance for each code of a slice.
    ///
    /// # Errors
    ///
    /// If the slice is too large, or the start or the distances do not fit it.
    pub fn of_slice(slice: Slice, start: Code, distances: &[Distance]) -> Result<Self, Error> {
        slice.check_size()?;
        if distances.len() != slice.size() as usize {
            return Err(Error::Distances { found: distances.len(), expected: slice.size() });
        }
        let mut lengths = memory::with_capacity(distances.len());
        lengths.extend(distances.iter().map(|&distance| match distance {
            Distance::BLOCKED => BLOCKED_LENGTH,
            _ => distance.turns().map_or(f64::INFINITY, f64::from),
        }));
        let start = slice.lock().check(start)?;
        Ok(Self::of_lengths(slice, start.into(), lengths))
    }

    fn of_lengths(slice: Slice, starts: Selection, lengths: Vec<f64>) -> Self {
        let (name, show, is_grid, costs, safe) = Default::default();
        let (blocked_turns, targets, path, path_cost) = Default::default();
        Self {
            name,
            show,
            is_grid,
            slice,
            starts,
            costs,
            lengths,
            safe,
            blocked_turns,
            targets,
            path,
            path_cost,
        }
    }

    /// Searches a safe for its map, and for the path to `target` if there is one.
    ///
    /// # Errors
    ///
    /// If the lock is too large, or the target is outside it.
    pub fn search(safe: &Safe, target: Option<Code>) -> Result<Self, Error> {
        let (router, slice) = (Router::new(safe.clone(), None)?, Slice::whole(safe.lock()));
        let (start, target) = (safe.start().into(), target.map(Selection::from));
        Self::search_routes(&router, slice, start, target, &|_| ControlFlow::Continue(()))
    }

    /// Searches from several starts and with the router's costs, for the map of a slice and for the
    /// path to the nearest of any `targets`.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use ninja_safe_core::{Costs, Lock, Router, Safe, Selection};
    /// use ninja_safe_picture::{HeatMap, Slice};
    ///
    /// let lock: Lock = "9s^3".parse()?;
    /// let router = Router::new(Safe::parse(&lock, ["444"])?, Some(Costs::parse(&lock, "1,1,2.5")?))?;
    /// let (face, plane) = (Selection::parse(&lock, "0??")?, Slice::parse(&lock, "B=4")?);
    /// let map = HeatMap::search_routes(&router, plane, face, None, &|_| ControlFlow::Continue(()))?;
    /// assert!(map.draw().svg()?.contains("Costs from 81 open starts, at B=4"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the slice is too large, anything is of another lock, or `progress` cancels.
    pub fn search_routes(
        router: &Router,
        slice: Slice,
        starts: Selection,
        targets: Option<Selection>,
        progress: Progress<'_>,
    ) -> Result<Self, Error> {
        slice.check_size()?;
        if slice.lock() != router.safe().lock() {
            return Err(Error::other_lock(&slice, router.safe()));
        }
        let map = router.map(&starts, Some(progress))?;
        let nearest = targets.as_ref().map(|targets| map.nearest(targets)).transpose()?.flatten();
        let route = nearest.map(|nearest| map.route(nearest.target)).transpose()?.flatten();
        let lengths = lengths(&map, &slice, progress)?;
        Ok(Self {
            costs: router.costs().cloned(),
            safe: Some(router.safe().clone()),
            targets,
            path_cost: router.costs().and(route.as_ref()).map(|route| route.cost()),
            path: route.map_or(Vec::new(), |route| route.into_path()),
            ..Self::of_lengths(slice, starts, lengths)
        })
    }

    /// Marks a target, and the path to it if there is one.
    ///
    /// # Errors
    ///
    /// If one of the codes is outside the lock.
    pub fn target(self, target: Code, path: Option<Vec<Code>>) -> Result<Self, Error> {
        self.targets(target.into(), path.unwrap_or_default())
    }

    /// Marks several targets, and the path to the nearest, which is empty if there is no way.
    ///
    /// # Errors
    ///
    /// If one of the codes is outside the lock.
    pub fn targets(self, targets: Selection, path: Vec<Code>) -> Result<Self, Error> {
        path.iter().try_for_each(|&code| self.slice.lock().check(code).map(drop))?;
        targets.check(self.slice.lock())?;
        Ok(Self { targets: Some(targets), path, path_cost: None, ..self })
    }

    /// Counts the safe's blocked turns under the title. The distances show only its blocked codes.
    pub fn blocked_turns(self, count: u64) -> Self {
        Self { blocked_turns: count, ..self }
    }

    /// Draws the blocked turns of the safe whose distances these are.
    ///
    /// # Errors
    ///
    /// If it has another lock.
    pub fn walls_of(self, safe: &Safe) -> Result<Self, Error> {
        match safe.lock() == self.slice.lock() {
            true => Ok(Self { safe: Some(safe.clone()), ..self }),
            false => Err(Error::other_lock(&self.slice, safe)),
        }
    }

    /// Puts the safe's name in the title.
    pub fn name(self, name: Option<&str>) -> Self {
        Self { name: name.map(String::from), ..self }
    }

    /// Chooses what the colours stand for.
    pub fn show(self, show: Show) -> Self {
        Self { show, ..self }
    }

    /// Says that the safe is a maze or a map. Like [`Show::Maze`], it then has larger cells, and two
    /// wheels are called its rows and columns.
    pub fn grid(self, is_grid: bool) -> Self {
        Self { is_grid, ..self }
    }

    /// Lays the picture out.
    pub fn draw(&self) -> Picture {
        let drawn = self.draw_cancellable(&|_| ControlFlow::Continue(()));
        drawn.expect("the starts and the costs were checked, and nothing cancels")
    }

    /// As [`draw`](Self::draw). Detours take a search with nothing blocked, which `progress` hears of.
    ///
    /// # Errors
    ///
    /// If `progress` cancels.
    pub fn draw_cancellable(&self, progress: Progress<'_>) -> Result<Picture, Error> {
        let values = match self.show {
            Show::Detour => Cow::Owned(self.detours(progress)?),
            _ => Cow::Borrowed(&self.lengths),
        };
        let palette = Palette::new(self.show, values.iter().copied());
        let is_grid = self.is_grid || self.show == Show::Maze;
        let is_fine = is_grid || self.safe.as_ref().is_some_and(Walls::need_room);
        let placement =
            Placement::new(&self.slice, if is_fine { Detail::FINE } else { Detail::COARSE });
        let Placement { across, down, top, .. } = &placement;
        let pixels = placement.pixels(|at| at.map_or(GAP, |at| palette.entry(values[at as usize])));
        let mut map = palette.raster((LEFT, *top), across.length, pixels);

        // What there is too much of for shapes goes into the map's own pixels.
        let path = PathOverlay::new(&placement, &self.slice, &self.path);
        path.paint(&mut map);
        let is_shown = |code: &Code| self.slice.contains(*code);
        let [first, last] =
            [self.path.first(), self.path.last()].map(|end| end.copied().filter(is_shown));
        let starts =
            Ends::paint(self.open_starts().filter(is_shown), first, &placement, &mut map, START);
        let targets = self.targets.iter().flat_map(|targets| self.open(targets)).filter(is_shown);
        let targets = Ends::paint(targets, last, &placement, &mut map, TARGET);
        let walls =
            self.safe.as_ref().map(|safe| Walls::paint(safe, &self.slice, &placement, &mut map));
        let walls = walls.unwrap_or_default();

        let subtitle = self.subtitle(&walls, across.is_sampled() || down.is_sampled());
        let height =
            (top + down.length + 60).max(TOP + palette.range.map_or(0, |_| legend::HEIGHT));
        let mut picture = Picture::new(&self.title(), &subtitle, LEFT + across.length, height);
        picture.shapes.push(Shape::Raster(map));
        let (mut key, mut path_key) = (self.swatches(), Key::new());
        walls.draw(&mut picture, &placement, palette.colour(BLOCKED), &mut key);
        path.draw(&mut picture, &palette, &mut path_key);
        let has_rows = is_grid && self.slice.lock().wheel_count() == 2 && self.slice.is_whole();
        placement.label(&mut picture, has_rows.then_some(["column", "row"]));
        let start = if self.show == Show::Maze { palette.colour(START) } else { WHITE };
        starts.draw(&mut picture, &placement, start, ["start", "starts"], &mut key);
        targets.draw(
            &mut picture,
            &placement,
            palette.colour(TARGET),
            ["target", "targets"],
            &mut key,
        );
        key.extend(path_key);
        legend::draw(&mut picture, LEFT + across.length + 32, &palette, self.costs.is_some(), key);
        Ok(picture)
    }

    fn swatches(&self) -> Key {
        let (plain, blocked) = match self.show {
            Show::Turns => (None, "blocked"),
            Show::Detour => (Some((PLAIN, "direct")), "blocked"),
            Show::Maze => (Some((PLAIN, "open")), "wall"),
        };
        let has_cut_off = self.show != Show::Maze || self.lengths.contains(&f64::INFINITY);
        let entries =
            [plain, Some((BLOCKED, blocked)), has_cut_off.then_some((CUT_OFF, "cut off"))];
        entries.into_iter().flatten().map(|(entry, label)| (Sign::Swatch(entry), label)).collect()
    }

    fn open_starts(&self) -> impl Iterator<Item = Code> {
        self.open(&self.starts)
    }

    /// Of several starts or targets the blocked ones do not count. A lone one is always shown.
    fn open(&self, ends: &Selection) -> impl Iterator<Item = Code> {
        let safe = self.safe.as_ref().filter(|_| ends.single().is_none());
        ends.codes().filter(move |&code| !safe.is_some_and(|safe| safe.is_blocked(code)))
    }

    /// The lengths beyond those with nothing blocked.
    fn detours(&self, progress: Progress<'_>) -> Result<Vec<f64>, core::Error> {
        let lock = self.slice.lock();
        let blank = Router::new(Safe::new(lock, Code::ZERO, [])?, self.costs.clone())?;
        let map = blank.map(&Selection::new(lock, self.open_starts(), [])?, Some(progress))?;
        let mut detours = lengths(&map, &self.slice, progress)?;
        for (free, &length) in detours.iter_mut().zip(&self.lengths) {
            let is_reached = (0.0..f64::INFINITY).contains(&length);
            // Equal costs that were added up in another order may differ in their last digits.
            let detour = Some(length - *free).filter(|&detour| detour > length * 1e-12);
            *free = if is_reached { detour.unwrap_or(0.0) } else { length };
        }
        Ok(detours)
    }
}

fn lengths(map: &RouteMap, slice: &Slice, progress: Progress<'_>) -> Result<Vec<f64>, core::Error> {
    let mut lengths = slice.gather(|indices| match progress(1.0) {
        ControlFlow::Continue(()) => Ok(map.costs_within(indices)),
        ControlFlow::Break(()) => Err(core::Error::Cancelled),
    })?;
    for (length, code) in lengths.iter_mut().zip(slice.codes()) {
        if *length == f64::INFINITY && map.safe().is_blocked(code) {
            *length = BLOCKED_LENGTH;
        }
    }
    Ok(lengths)
}
