//! The heat map of one safe.

use ninja_safe_core::{Code, Distance, FreeTurns, Lock, Safe};

use crate::Error;
use crate::axis::{Axis, axes};
use crate::scene::{At, Colour, INK, Picture, Raster, Shape, Style, WHITE, round_step};
use crate::words::counted;

const LEFT: u32 = 76;
const TOP: u32 = 84;
const SCALE_HEIGHT: u32 = 200;
const LEGEND_HEIGHT: u32 = SCALE_HEIGHT + 180;

/// The first entries of the palette. The scale's shades follow.
const GAP: u8 = 0;
const BLOCKED: u8 = 1;
const CUT_OFF: u8 = 2;
const ON_PATH: u8 = 3;
const FIRST_SHADE: u8 = 4;
const SHADES: u32 = 240;
const PATH_COLOUR: Colour = [230, 40, 20];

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
        Ok(Self { name: None, lock, start, distances, show, target: None, path: Vec::new() })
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
        let ([across, down], free) = (axes(&self.lock), FreeTurns::new(&self.lock, self.start));
        let value = |index: u32| {
            let turns = self.distances[index as usize].turns()?;
            Some(if self.show == Show::Turns {
                turns
            } else {
                turns - free.get(Code::from_index(index))
            })
        };
        let most = (0..self.lock.size()).filter_map(value).max().unwrap_or(0);
        let colour = |index: Option<u32>| match index.map(|index| (index, value(index))) {
            None => GAP,
            Some((_, Some(value))) => shade(value, most),
            Some((index, None)) if self.distances[index as usize] == Distance::BLOCKED => BLOCKED,
            Some(_) => CUT_OFF,
        };
        let (columns, rows) = (across.shares(), down.shares());
        let indices =
            rows.iter().flat_map(|&row| columns.iter().map(move |&column| Some(row? + column?)));
        let mut map = self.raster((LEFT, TOP), across.length, indices.map(colour).collect());

        let height = TOP + (down.length + 60).max(LEGEND_HEIGHT);
        let subtitle = self.subtitle(across.is_sampled() || down.is_sampled());
        let mut scene = Picture::new(&self.title(), &subtitle, LEFT + across.length, height);
        let place =
            |code| (f64::from(LEFT) + across.centre(code), f64::from(TOP) + down.centre(code));
        let cell = across.cell().min(down.cell());
        if cell < 4.0 {
            self.path.iter().for_each(|&code| blot(&mut map, place(code)));
        }
        scene.shapes.push(Shape::Raster(map));
        if cell >= 4.0 {
            self.draw_path(&mut scene, &place, [across.cell(), down.cell()]);
        }
        let radius = (cell * 0.4).max(6.0);
        mark(&mut scene, place(self.start), radius, WHITE);
        self.target
            .into_iter()
            .for_each(|target| mark(&mut scene, place(target), radius, PATH_COLOUR));
        label_axes(&mut scene, &across, &down);
        self.draw_legend(&mut scene, LEFT + across.length + 32, most);
        scene
    }

    fn title(&self) -> String {
        let what = if self.show == Show::Turns { "Turns" } else { "Detours" };
        let title = format!("{what} from {}", self.lock.spell(self.start));
        let Some(name) = &self.name else { return title };
        let short: String = name.chars().take(40).collect();
        format!("{title} in {short}{}", if short.len() < name.len() { "..." } else { "" })
    }

    fn subtitle(&self, is_sampled: bool) -> String {
        let count = |mark| self.distances.iter().filter(|&&distance| distance == mark).count();
        let (blocked, cut_off) = (
            counted(count(Distance::BLOCKED), "blockage"),
            counted(count(Distance::CUT_OFF), "code"),
        );
        let mut subtitle = format!("Lock {}, {blocked}, {cut_off} cut off.", self.lock);
        if let Some(target) = self.target.map(|target| self.lock.spell(target)) {
            subtitle += &match self.path.len().checked_sub(1) {
                Some(turns) => format!(" {target} takes {}.", counted(turns, "turn")),
                None => format!(" {target} cannot be reached."),
            };
        }
        subtitle + if is_sampled { " Each pixel shows one of several codes." } else { "" }
    }

    /// Viridis, which keeps its order in grey and for the colour-blind, without the end that is
    /// too near the black of a blockage. No detour is the usual case, so it gets the light end.
    fn raster(&self, (left, top): (u32, u32), width: u32, pixels: Vec<u8>) -> Raster {
        let shades = (0..=SHADES).map(|shade| {
            let share = f64::from(shade) / f64::from(SHADES);
            let share = if self.show == Show::Turns { share } else { 1.0 - share };
            colorous::VIRIDIS.eval_continuous(0.15 + 0.85 * share).into_array()
        });
        let palette = [WHITE, [0; 3], [190; 3], PATH_COLOUR].into_iter().chain(shades).collect();
        Raster { left, top, width, pixels, palette }
    }

    /// Dots, joined where a step is to the next cell. Steps between panels would be a tangle.
    fn draw_path(&self, scene: &mut Picture, place: &impl Fn(Code) -> At, cell: [f64; 2]) {
        let size = cell[0].min(cell[1]).clamp(8.0, 24.0);
        for (extra, colour) in [(1.0, WHITE), (0.0, PATH_COLOUR)] {
            for step in self.path.windows(2) {
                let (from, to) = (place(step[0]), place(step[1]));
                if (from.0 - to.0).abs() <= cell[0] && (from.1 - to.1).abs() <= cell[1] {
                    scene.line(from, to, size * 0.25 + 2.0 * extra, colour);
                }
                scene.dot(to, size * 0.27 + extra, colour);
            }
        }
    }

    fn draw_legend(&self, scene: &mut Picture, left: u32, most: u32) {
        let (x, top) = (f64::from(left), TOP + 28);
        let unit = if self.show == Show::Turns { "turns" } else { "extra turns" };
        scene.text((x, f64::from(TOP) + 6.0), Style::Start, unit);
        // Each value has a band of the scale, with the highest at the top.
        let value_at = |row| {
            (u64::from(SCALE_HEIGHT - 1 - row) * (u64::from(most) + 1) / u64::from(SCALE_HEIGHT))
                as u32
        };
        let scale = (0..SCALE_HEIGHT).flat_map(|row| [shade(value_at(row), most); 16]);
        scene.shapes.push(Shape::Raster(self.raster((left, top), 16, scale.collect())));
        let step = round_step(f64::from(most.max(1)) / 6.0).max(1.0) as u32;
        let ticks = (0..most).step_by(step as usize).filter(|tick| 2 * (most - tick) >= step);
        for tick in ticks.chain([most]) {
            let up = (f64::from(tick) + 0.5) / f64::from(most + 1) * f64::from(SCALE_HEIGHT);
            scene.text(
                (x + 24.0, f64::from(top + SCALE_HEIGHT) - up),
                Style::Start,
                tick.to_string(),
            );
        }

        let mut rows = (top + SCALE_HEIGHT + 28..).step_by(24);
        let mut entry = |scene: &mut Picture, label| {
            let y = rows.next().unwrap_or(top);
            scene.text((x + 24.0, y.into()), Style::Start, label);
            (x + 8.0, f64::from(y))
        };
        for (colour, label) in [(BLOCKED, "blocked"), (CUT_OFF, "cut off")] {
            let (_, y) = entry(scene, label);
            scene.shapes.push(Shape::Raster(self.raster(
                (left, y as u32 - 8),
                16,
                vec![colour; 256],
            )));
        }
        let at = entry(scene, "start");
        mark(scene, at, 6.0, WHITE);
        if self.target.is_some() {
            let at = entry(scene, "target");
            mark(scene, at, 6.0, PATH_COLOUR);
        }
        if self.path.len() > 1 {
            let at = entry(scene, "path");
            scene.dot(at, 3.0, PATH_COLOUR);
        }
    }
}

fn check_size(lock: &Lock) -> Result<(), Error> {
    let (size, limit) = (lock.size(), HeatMap::MAX_SIZE);
    if size > limit { Err(Error::TooLarge { size, limit }) } else { Ok(()) }
}

fn shade(value: u32, most: u32) -> u8 {
    FIRST_SHADE + (u64::from(value) * u64::from(SHADES) / u64::from(most.max(1))) as u8
}

fn mark(scene: &mut Picture, at: At, radius: f64, colour: Colour) {
    for (extra, colour) in [(1.5, WHITE), (0.0, INK), (-1.5, colour)] {
        scene.dot(at, radius + extra, colour);
    }
}

/// Marks the path in the map itself, where cells are too small for shapes and may be very many.
fn blot(map: &mut Raster, (x, y): At) {
    let (x, y) = (x as u32 - map.left, y as u32 - map.top);
    for row in y.saturating_sub(1)..(y + 1).min(map.height()) {
        let first = (row * map.width) as usize;
        map.pixels[first..][x.saturating_sub(1) as usize..(x + 1).min(map.width) as usize]
            .fill(ON_PATH);
    }
}

fn label_axes(scene: &mut Picture, across: &Axis, down: &Axis) {
    let (left, top) = (f64::from(LEFT), f64::from(TOP));
    let (width, height) = (f64::from(across.length), f64::from(down.length));
    across.ticks().for_each(|(slot, x)| {
        scene.text((left + x, top + height + 14.0), Style::Middle, slot.to_string())
    });
    down.ticks()
        .for_each(|(slot, y)| scene.text((left - 10.0, top + y), Style::End, slot.to_string()));
    // A label longer than its axis begins with it, so that it stays in the picture.
    let middle = |axis: &Axis, length: f64| {
        length.max(axis.label().len() as f64 * Style::Middle.pitch()) / 2.0
    };
    scene.text((left + middle(across, width), top + height + 38.0), Style::Middle, across.label());
    scene.text((22.0, top + middle(down, height)), Style::Upright, down.label());
}
