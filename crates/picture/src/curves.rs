//! Line charts of many safes: a measure, such as the reachable share of the codes, against the share
//! that is blocked. Each lock has a curve.

use std::collections::BTreeSet;

use ninja_safe_core::{Group, Lock, Summary, SurveyGroup, SurveySummary, Tally};

use crate::scene::{At, Colour, INK, Picture, Style, round_step};

const LEFT: f64 = 76.5;
const TOP: f64 = 84.5;
const WIDTH: f64 = 660.0;
const HEIGHT: f64 = 400.0;
/// The height of each of several panels, and the gap between them.
const PANEL: f64 = 260.0;
const GAP: f64 = 30.0;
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
/// The locks that have a colour of their own, and so a place in the legend.
const MOST_LISTED: usize = 2 * COLOURS.len();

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

    /// The point of a tally of codes, as a share of the `open` ones.
    fn of_codes(blocked: f64, codes: &Tally, open: u32) -> Self {
        let share = |codes: f64| (100.0 * codes / f64::from(open.max(1))).min(100.0);
        let range = [codes.least(), codes.most()].map(|codes| share(codes as f64));
        Self { blocked, mean: share(codes.mean()), range }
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
    /// The label of the horizontal axis, which the panels share.
    across: String,
    /// From the top down. All have the same curves in the same order.
    panels: Vec<Panel>,
}

#[derive(Clone, Debug)]
struct Panel {
    /// The label of the vertical axis.
    up: String,
    curves: Vec<(String, Vec<Point>)>,
}

impl Panel {
    fn new(up: &str) -> Self {
        Self { up: up.into(), curves: Vec::new() }
    }

    fn add(&mut self, name: &str, points: impl IntoIterator<Item = Point>) {
        self.curves.push((name.into(), points.into_iter().filter(Point::fits).collect()));
    }
}

impl Curves {
    /// No curves yet, under a title and with labels for the horizontal and the vertical axis.
    pub fn new(title: &str, across: &str, up: &str) -> Self {
        Self { title: title.into(), across: across.into(), panels: vec![Panel::new(up)] }
    }

    /// The largest part's share of the open codes, and under it the share of the safes that are in
    /// one part. If spanning was surveyed, a third panel has the share that span wheel A. A lock has
    /// a curve for blocked codes, one for blocked turns and one for both.
    pub fn wholeness(summary: &SurveySummary) -> Self {
        let curves: Vec<_> = summary.locks().flat_map(|(lock, all)| split(lock, all)).collect();
        let mut kinds = curves.iter().map(|curve| curve.blocked);
        let first = kinds.next().unwrap_or(BLOCKED[0]);
        let common = kinds.all(|kind| kind == first).then_some(first);
        let mut panels = [
            "largest part, % of open codes",
            "in one part, % of safes",
            "spanning wheel A, % of safes",
        ]
        .map(Panel::new);
        for Curve { lock, blocked, groups } in curves {
            let name =
                if common.is_some() { lock.to_string() } else { format!("{lock}, {blocked}") };
            let largest = groups.iter().map(|(x, group)| {
                Point::of_codes(*x, &group.largest, lock.size() - group.blocked_count)
            });
            panels[0].add(&name, largest);
            panels[1].add(
                &name,
                groups.iter().map(|(x, group)| Point::new(*x, 100.0 * group.whole_share())),
            );
            let spanning = |(x, group): &(f64, SurveyGroup)| {
                Some(Point::new(*x, 100.0 * group.spanning_share()?))
            };
            panels[2].add(&name, groups.iter().filter_map(spanning));
        }
        let across =
            format!("blocked, % of all {}", common.unwrap_or("codes or turns, as in the legend"));
        let mut panels = Vec::from(panels);
        panels.pop_if(|spanning| spanning.curves.iter().all(|curve| curve.1.is_empty()));
        Self { title: "Parts as blockages grow".into(), across, panels }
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
                let blocked = 100.0 * f64::from(blocked_count) / f64::from(lock.size());
                Point::of_codes(blocked, &reachable, lock.size() - blocked_count)
            };
            curves.add(&lock.to_string(), groups.map(point));
        }
        curves
    }

    /// Adds a lock's curve, through the points in order. Any outside 0 to 100 are left out.
    pub fn add(&mut self, lock: &str, points: impl IntoIterator<Item = Point>) {
        self.panels[0].add(lock, points);
    }

    /// Lays the picture out.
    pub fn draw(&self) -> Picture {
        draw(self)
    }
}

/// What the safes of one curve block.
const BLOCKED: [&str; 3] = ["codes", "turns", "codes and turns"];

struct Curve<'a> {
    lock: &'a Lock,
    blocked: &'static str,
    /// In the order of the per cent blocked, which stands with each.
    groups: Vec<(f64, SurveyGroup)>,
}

/// A lock's groups by what they block. One that blocks nothing begins every curve.
fn split<'a>(lock: &'a Lock, groups: impl Iterator<Item = &'a SurveyGroup>) -> Vec<Curve<'a>> {
    let kind = |group: &SurveyGroup| match (group.blocked_count, group.blocked_turns) {
        (0, 0) => None,
        (_, 0) => Some(0),
        (0, _) => Some(1),
        _ => Some(2),
    };
    let (groups, codes, turns) =
        (Vec::from_iter(groups), u64::from(lock.size()), lock.turn_count());
    let mut kinds: BTreeSet<_> = groups.iter().filter_map(|group| kind(group)).collect();
    kinds.extend(kinds.is_empty().then_some(0));
    let curve = |own: usize| {
        let all = [codes, turns, codes + turns][own] as f64;
        let groups = groups.iter().filter(|group| kind(group).is_none_or(|kind| kind == own));
        let count = |group: &SurveyGroup| u64::from(group.blocked_count) + group.blocked_turns;
        let mut groups: Vec<_> =
            groups.map(|&group| (100.0 * count(group) as f64 / all, *group)).collect();
        groups.sort_by(|a, b| a.0.total_cmp(&b.0));
        Curve { lock, blocked: BLOCKED[own], groups }
    };
    kinds.into_iter().map(curve).collect()
}

fn draw(Curves { title, across, panels }: &Curves) -> Picture {
    let subtitle = "Lines join the means. Pale bars run from the least to the most.";
    let height = if panels.len() > 1 { PANEL } else { HEIGHT };
    let bottom = TOP + (height + GAP) * panels.len() as f64 - GAP;
    let mut picture = Picture::new(title, subtitle, (LEFT + WIDTH) as u32, bottom as u32 + 60);
    let curves = &panels[0].curves;
    let blocked = || curves.iter().flat_map(|curve| &curve.1).map(|point| point.blocked);
    let (least, most) = blocked()
        .map(|x| (x, x))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .unwrap_or((0.0, 100.0));
    let step = round_step(if most > least { (most - least) / 10.0 } else { 1.0 });
    let first = (least / step).floor();
    let steps = ((most / step).ceil() - first).max(1.0);
    let ticks = || (0..=steps as u32).map(|tick| (first + f64::from(tick)) * step);
    let x_of = |blocked: f64| LEFT + (blocked / step - first) / steps * WIDTH;

    let decimals = (-step.log10().floor()).max(0.0) as usize;
    for tick in ticks() {
        picture.text((x_of(tick), bottom + 14.0), Style::Middle, format!("{tick:.decimals$}"));
    }
    picture.text((LEFT + WIDTH / 2.0, bottom + 38.0), Style::Middle, across);
    for (number, Panel { up, curves }) in panels.iter().enumerate() {
        let top = TOP + (height + GAP) * number as f64;
        let place = |x: f64, y: f64| (x_of(x), top + height * (1.0 - y / 100.0));
        ticks().for_each(|tick| picture.line(place(tick, 100.0), place(tick, 0.0), 1.0, GRID));
        for tick in (0..=100).step_by(20) {
            let (_, y) = place(0.0, tick.into());
            picture.line((LEFT, y), (LEFT + WIDTH, y), 1.0, if tick == 0 { INK } else { GRID });
            picture.text((LEFT - 10.0, y), Style::End, tick.to_string());
        }
        picture.text((22.0, top + height / 2.0), Style::Upright, up);
        plot(&mut picture, curves, place);
    }
    legend(&mut picture, curves);
    picture
}

/// A colour for each curve: the usual ones, then the same but darker, with grey for black.
fn colours() -> impl Iterator<Item = Colour> {
    let dull =
        |colour: Colour| colour.map(|part| part / 2 + if colour == [0; 3] { 128 } else { 20 });
    COLOURS.into_iter().chain(COLOURS.map(dull)).cycle()
}

fn plot(picture: &mut Picture, curves: &[(String, Vec<Point>)], place: impl Fn(f64, f64) -> At) {
    let coloured = || curves.iter().map(|curve| &curve.1).zip(colours());
    for (points, colour) in coloured() {
        let pale = colour.map(|part| 191 + part / 4);
        for &Point { blocked, range: [least, most], .. } in points {
            picture.line(place(blocked, least), place(blocked, most), 2.0, pale);
        }
    }
    for (points, colour) in coloured() {
        let means: Vec<_> = points.iter().map(|point| place(point.blocked, point.mean)).collect();
        means.windows(2).for_each(|pair| picture.line(pair[0], pair[1], 2.0, colour));
        means.iter().for_each(|&mean| picture.dot(mean, 3.0, colour));
    }
}

fn legend(picture: &mut Picture, curves: &[(String, Vec<Point>)]) {
    picture.text((LEFT + WIDTH + 24.0, TOP + 6.0), Style::Start, "lock");
    for (row, ((lock, _), colour)) in curves.iter().zip(colours()).enumerate() {
        let (x, y) = (LEFT + WIDTH + 24.0, TOP + 30.0 + 22.0 * row as f64);
        if row < MOST_LISTED {
            picture.line((x, y), (x + 18.0, y), 3.0, colour);
            picture.text((x + 26.0, y), Style::Start, lock);
        } else if row == MOST_LISTED {
            picture.text((x, y), Style::Start, format!("and {} more", curves.len() - row));
        }
    }
}

#[test]
fn the_listed_curves_differ_in_colour() {
    assert_eq!(
        std::collections::BTreeSet::from_iter(colours().take(MOST_LISTED)).len(),
        MOST_LISTED
    );
}
