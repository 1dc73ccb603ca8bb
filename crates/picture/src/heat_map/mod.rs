//! The heat map of one safe: a cell for each code, coloured by its distance from the start.

mod axis;
mod grid;
mod legend;
mod palette;
mod path;
mod placement;
#[cfg(test)]
mod tests;

use ninja_safe_core::{Code, Distance, FreeTurns, Lock, Safe};

pub use self::grid::{Grid, GridAxis};
use self::palette::{GAP, Palette};
use self::path::PathOverlay;
use self::placement::{LEFT, Placement, TOP};
use crate::Error;
use crate::scene::{Picture, Shape, WHITE};
use crate::words::{self, counted};

/// The characters that the lock may take under the title.
const LOCK_ROOM: usize = 120;

/// What a heat map's colours stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Show {
    /// The turns from the start.
    #[default]
    Turns,
    /// The turns beyond those with nothing blocked.
    Detour,
}

/// Every code of one safe, coloured by its distance.
#[derive(Clone, Debug)]
pub struct HeatMap {
    name: Option<String>,
    lock: Lock,
    start: Code,
    /// Of every code.
    distances: Vec<Distance>,
    blocked_turns: u64,
    show: Show,
    target: Option<Code>,
    /// Empty if there is no target, or no way to it.
    path: Vec<Code>,
}

impl HeatMap {
    /// The most codes that a lock may have.
    pub const MAX_SIZE: u32 = 1 << 24;

    /// The map of distances that are already known, one for each code in order.
    ///
    /// # Errors
    ///
    /// If the lock is too large, or the start or the distances do not fit it.
    pub fn new(lock: &Lock, start: Code, distances: Vec<Distance>) -> Result<Self, Error> {
        check_size(lock)?;
        if distances.len() != lock.size() as usize {
            return Err(Error::Distances { found: distances.len(), expected: lock.size() });
        }
        let (lock, start, show) = (lock.clone(), lock.check(start)?, Show::default());
        Ok(Self {
            name: None,
            lock,
            start,
            distances,
            blocked_turns: 0,
            show,
            target: None,
            path: Vec::new(),
        })
    }

    /// Searches a safe for its map, and for the path to `target` if there is one.
    ///
    /// # Errors
    ///
    /// If the lock is too large, or the target is outside it.
    pub fn search(safe: &Safe, target: Option<Code>) -> Result<Self, Error> {
        let lock = safe.lock();
        check_size(lock)?;
        let distances = safe.distances();
        let map = Self::new(lock, safe.start(), distances.within(0..lock.size()))?;
        let map = map.blocked_turns(safe.blocked_turn_count());
        let Some(target) = target else { return Ok(map) };
        map.target(target, distances.path(target)?)
    }

    /// Marks a target, and the path to it if there is one.
    ///
    /// # Errors
    ///
    /// If one of the codes is outside the lock.
    pub fn target(self, target: Code, path: Option<Vec<Code>>) -> Result<Self, Error> {
        let path = path.unwrap_or_default();
        path.iter().try_for_each(|&code| self.lock.check(code).map(drop))?;
        Ok(Self { target: Some(self.lock.check(target)?), path, ..self })
    }

    /// Counts the safe's blocked turns under the title. The distances show only its blocked codes.
    pub fn blocked_turns(self, count: u64) -> Self {
        Self { blocked_turns: count, ..self }
    }

    /// Puts the safe's name in the title.
    pub fn name(self, name: Option<&str>) -> Self {
        Self { name: name.map(String::from), ..self }
    }

    /// Chooses what the colours stand for.
    pub fn show(self, show: Show) -> Self {
        Self { show, ..self }
    }

    /// Lays the picture out.
    pub fn draw(&self) -> Picture {
        let free = (self.show == Show::Detour).then(|| FreeTurns::new(&self.lock, self.start));
        let value = |index: u32| {
            let turns = self.distances[index as usize].turns()?;
            let free = free.as_ref().map_or(0, |free| free.get(Code::from_index(index)));
            Some(turns.saturating_sub(free))
        };
        let palette = Palette::new(self.show, (0..self.lock.size()).filter_map(value));
        let placement = Placement::new(&self.lock);
        let Placement { across, down, top, .. } = &placement;
        let entry = |index: u32| palette.entry(self.distances[index as usize], value(index));
        let pixels = placement.pixels(|index| index.map_or(GAP, entry));
        let mut map = palette.raster((LEFT, *top), across.length, pixels);
        let overlay = PathOverlay::new(&placement, &self.lock, &self.path);
        overlay.paint(&mut map);

        let height = (top + down.length + 60).max(TOP + legend::HEIGHT);
        let subtitle = self.subtitle(across.is_sampled() || down.is_sampled());
        let mut picture = Picture::new(&self.title(), &subtitle, LEFT + across.length, height);
        picture.shapes.push(Shape::Raster(map));
        overlay.draw(&mut picture, palette.path());
        placement.label(&mut picture);
        let radius = (placement.cell() * 0.35).max(8.0);
        path::mark(&mut picture, placement.place(self.start), radius, WHITE);
        if let Some(target) = self.target {
            path::mark(&mut picture, placement.place(target), radius, palette.path());
        }
        let left = LEFT + across.length + 32;
        legend::draw(&mut picture, left, &palette, self.target.and(Some(&overlay)));
        picture
    }

    fn title(&self) -> String {
        let what = if self.show == Show::Turns { "Turns" } else { "Detours" };
        let title = format!("{what} from {}", self.lock.spell(self.start));
        let Some(name) = &self.name else { return title };
        format!("{title} in {}", words::name(name))
    }

    fn subtitle(&self, is_sampled: bool) -> String {
        let count = |mark| self.distances.iter().filter(|&&distance| distance == mark).count();
        let blocked = match (count(Distance::BLOCKED), self.blocked_turns as usize) {
            (codes, 0) => counted(codes, "blockage"),
            (codes, turns) => format!(
                "{}, {} (not drawn)",
                counted(codes, "blocked code"),
                counted(turns, "blocked turn")
            ),
        };
        let cut_off = counted(count(Distance::CUT_OFF), "code");
        let lock = words::lock(&self.lock, LOCK_ROOM);
        let mut subtitle = format!("Lock {lock}, {blocked}, {cut_off} cut off.");
        if let Some(target) = self.target.map(|target| self.lock.spell(target)) {
            subtitle += &match self.path.len().checked_sub(1) {
                Some(turns) => format!(" {target} takes {}.", counted(turns, "turn")),
                None => format!(" {target} cannot be reached."),
            };
        }
        subtitle + if is_sampled { " Each pixel shows one of several codes." } else { "" }
    }
}

fn check_size(lock: &Lock) -> Result<(), Error> {
    let (size, limit) = (lock.size(), HeatMap::MAX_SIZE);
    lock.check_size("a heat map", limit).map_err(|cause| Error::TooLarge { size, limit, cause })
}
