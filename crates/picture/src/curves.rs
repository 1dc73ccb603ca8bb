//! How a share changes as blockages grow: one curve for each lock.

use ninja_safe_core::{Group, Summary};

use crate::scene::{Colour, INK, Picture, Style, round_step};

const LEFT: f64 = 76.5;
const TOP: f64 = 84.5;
const WIDTH: f64 = 660.0;
const HEIGHT: f64 = 400.0;
const GRID: Colour = [225; 3];
/// Okabe and Ito's colours, which the colour-blind can tell apart, without their pale yellow.
const COLOURS: [Colour; 7] = [
    [0, 114, 178],
    [213, 94, 0],
    [0, 158, 115],
    [204, 121, 167],
    [230, 159, 0],
    [86, 180, 233],
    [0; 3],
];
/// The locks that the legend has room for.
const MOST_LISTED: usize = 16;

/// A share of something at one share of blockages. All are in per cent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Point {
    /// The share that is blocked.
    pub blocked: f64,
    /// The mean over the safes.
    pub mean: f64,
    /// The least and the most among them.
    pub range: [f64; 2],
}

impl Point {
    /// A point with no range.
    pub fn new(blocked: f64, mean: f64) -> Self {
        Self { blocked, mean, range: [mean; 2] }
    }

    /// Whether all its numbers are from 0 to 100, and so have a place in the picture.
    fn fits(&self) -> bool {
        let numbers = [self.blocked, self.mean, self.range[0], self.range[1]];
        numbers.iter().all(|number| (0.0..=100.0).contains(number))
    }
}

/// How some share changes as blockages grow, with one curve for each lock.
///
/// ```
/// use ninja_safe_picture::{Curves, Point};
///
/// let mut curves = Curves::new("Safes in one part", "blocked, %", "safes, %");
/// curves.add("10^4", [Point::new(0.0, 100.0), Point::new(50.0, 2.5)]);
/// assert!(curves.draw().svg()?.contains("10^4"));
/// # Ok::<(), ninja_safe_picture::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Curves {
    title: String,
    /// Of the horizontal and the vertical axis.
    labels: [String; 2],
    curves: Vec<(String, Vec<Point>)>,
}

impl Curves {
    /// No curves yet, under a title and with labels for the horizontal and the vertical axis.
    pub fn new(title: &str, across: &str, up: &str) -> Self {
        Self { title: title.into(), labels: [across.into(), up.into()], curves: Vec::new() }
    }

    /// The reachable share of the open codes, for each lock of a summary.
    pub fn reachability(summary: &Summary) -> Self {
        let mut curves = Self::new(
            "Reachability as blockages grow",
            "blocked, % of all codes",
            "reachable, % of open codes",
        );
        for (lock, groups) in summary.locks() {
            let point = |&Group { blocked_count, reachable, .. }: &Group| {
                let open = f64::from((lock.size() - blocked_count).max(1));
                let share = |codes: f64| (100.0 * codes / open).min(100.0);
                Point {
                    blocked: 100.0 * f64::from(blocked_count) / f64::from(lock.size()),
                    mean: share(reachable.mean()),
                    range: [reachable.least(), reachable.most()].map(|codes| share(codes as f64)),
                }
            };
            curves.add(&lock.to_string(), groups.map(point));
        }
        curves
    }

    /// Adds a lock's curve, through the points in order. Any outside 0 to 100 are left out.
    pub fn add(&mut self, lock: &str, points: impl IntoIterator<Item = Point>) {
        self.curves.push((lock.into(), points.into_iter().filter(Point::fits).collect()));
    }

    /// Lays the picture out.
    pub fn draw(&self) -> Picture {
        draw(self)
    }
}

fn draw(Curves { title, labels: [across, up], curves }: &Curves) -> Picture {
    let subtitle = "Lines join the means. Pale bars run from the least to the most.";
    let mut scene =
        Picture::new(title, subtitle, (LEFT + WIDTH) as u32, (TOP + HEIGHT) as u32 + 60);
    let blocked = || curves.iter().flat_map(|curve| &curve.1).map(|point| point.blocked);
    let (least, most) = blocked()
        .map(|x| (x, x))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .unwrap_or((0.0, 100.0));
    let step = round_step(if most > least { (most - least) / 10.0 } else { 1.0 });
    let first = (least / step).floor();
    let steps = ((most / step).ceil() - first).max(1.0);
    let place = |x: f64, y: f64| {
        (LEFT + (x / step - first) / steps * WIDTH, TOP + HEIGHT * (1.0 - y / 100.0))
    };

    let decimals = (-step.log10().floor()).max(0.0) as usize;
    for tick in (0..=steps as u32).map(|tick| (first + f64::from(tick)) * step) {
        let (x, y) = place(tick, 0.0);
        scene.line((x, TOP), (x, y), 1.0, GRID);
        scene.text((x, y + 14.0), Style::Middle, format!("{tick:.decimals$}"));
    }
    for tick in (0..=100).step_by(20) {
        let (_, y) = place(0.0, tick.into());
        scene.line((LEFT, y), (LEFT + WIDTH, y), 1.0, if tick == 0 { INK } else { GRID });
        scene.text((LEFT - 10.0, y), Style::End, tick.to_string());
    }
    scene.text((LEFT + WIDTH / 2.0, TOP + HEIGHT + 38.0), Style::Middle, across);
    scene.text((22.0, TOP + HEIGHT / 2.0), Style::Upright, up);

    let coloured = || curves.iter().zip(COLOURS.into_iter().cycle());
    for ((_, points), colour) in coloured() {
        for &Point { blocked, range: [least, most], .. } in points {
            scene.line(
                place(blocked, least),
                place(blocked, most),
                2.0,
                colour.map(|part| 191 + part / 4),
            );
        }
    }
    scene.text((LEFT + WIDTH + 24.0, TOP + 6.0), Style::Start, "lock");
    for (row, ((lock, points), colour)) in coloured().enumerate() {
        let means: Vec<_> = points.iter().map(|point| place(point.blocked, point.mean)).collect();
        means.windows(2).for_each(|pair| scene.line(pair[0], pair[1], 2.0, colour));
        means.iter().for_each(|&mean| scene.dot(mean, 3.0, colour));
        let (x, y) = (LEFT + WIDTH + 24.0, TOP + 30.0 + 22.0 * row as f64);
        if row < MOST_LISTED {
            scene.line((x, y), (x + 18.0, y), 3.0, colour);
            scene.text((x + 26.0, y), Style::Start, lock);
        } else if row == MOST_LISTED {
            scene.text((x, y), Style::Start, format!("and {} more", curves.len() - row));
        }
    }
    scene
}
