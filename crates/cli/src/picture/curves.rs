//! How reachability falls as blockages grow: one curve for each lock.

use super::scene::{Colour, INK, Scene, Style, round_step};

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

/// The safes of one lock and number of blockages, in per cent.
pub(crate) struct Point {
    /// Of all codes.
    pub(crate) blocked: f64,
    /// The reachable share of the open codes.
    pub(crate) mean: f64,
    pub(crate) range: [f64; 2],
}

pub(crate) fn draw(curves: &[(String, Vec<Point>)]) -> Scene {
    let subtitle = "Lines join the means. Pale bars run from the least to the most.";
    let mut scene = Scene::new(
        "Reachability as blockages grow",
        subtitle,
        (LEFT + WIDTH) as u32,
        (TOP + HEIGHT) as u32 + 60,
    );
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
    scene.text((LEFT + WIDTH / 2.0, TOP + HEIGHT + 38.0), Style::Middle, "blocked, % of all codes");
    scene.text((22.0, TOP + HEIGHT / 2.0), Style::Upright, "reachable, % of open codes");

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
