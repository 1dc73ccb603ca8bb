use std::collections::HashSet;

use super::palette::{BLOCKED, CUT_OFF, DIRECT};
use super::placement::LEFT;
use super::*;

fn lock(text: &str) -> Lock {
    text.parse().unwrap()
}

#[test]
fn each_code_is_drawn_where_it_is_said_to_lie() {
    for text in ["2", "40", "3x50", "16^3", "7x5x6", "16x16x8", "2x3x200", "10^4", "7^5", "2^11"] {
        let (lock, placement) = (lock(text), Placement::new(&lock(text)));
        let pixels = placement.pixels(|index| index);
        for code in lock.codes() {
            let (x, y) = placement.place(code);
            let at = (y as u32 - placement.top) * placement.across.length + x as u32 - LEFT;
            assert_eq!(pixels[at as usize], Some(code.index()), "{text}");
        }
        assert!(pixels.iter().flatten().all(|&index| index < lock.size()), "{text}");
    }
}

#[test]
fn an_odd_wheel_makes_a_grid_and_not_a_strip() {
    for text in ["16^3", "5^3", "32^3", "256^3", "16x16x8", "10^5"] {
        let Placement { across, down, .. } = Placement::new(&lock(text));
        let (long, short) = (across.length.max(down.length), across.length.min(down.length));
        assert!(2 * long <= 3 * short + 100 && long <= 1800, "{text}: {long} by {short}");
    }
}

#[test]
fn every_step_is_drawn_and_only_wrapping_ones_are_keyed() {
    let lock = lock("9^2");
    let drawn = |codes: &[&str]| {
        let path: Vec<_> = codes.iter().map(|code| lock.code(code).unwrap()).collect();
        let map = HeatMap::search(&Safe::new(&lock, Code::ZERO, []).unwrap(), None).unwrap();
        let picture = map.target(path[path.len() - 1], Some(path)).unwrap().draw();
        let count = |shape: &Shape| match shape {
            Shape::Lines { lines, colour: WHITE, .. } => Some(lines.len()),
            _ => None,
        };
        let counts: Vec<_> = picture.shapes.iter().filter_map(count).collect();
        (counts[0] > 0, counts[1], picture.svg().unwrap().contains("wraps round"))
    };
    assert_eq!(drawn(&["00", "01", "02", "12"]), (false, 2, false));
    assert_eq!(drawn(&["00", "08"]), (true, 0, true));
    assert_eq!(drawn(&["00", "11", "34"]), (true, 1, false));
}

#[test]
fn every_detour_is_far_in_colour_from_the_other_codes_and_the_path() {
    let palette = Palette::new(Show::Detour, 0..100);
    let colours = palette.raster((0, 0), 1, Vec::new()).palette;
    let shades: HashSet<_> = (1..100).map(|extra| palette.shade(extra)).collect();
    assert_eq!((shades.len(), palette.entry(Distance::new(3), Some(0))), (99, DIRECT));
    for other in [DIRECT, BLOCKED, CUT_OFF, palette::ON_PATH] {
        for &shade in &shades {
            let parts = colours[usize::from(shade)].into_iter().zip(colours[usize::from(other)]);
            assert!(
                parts.map(|(a, b)| u32::from(a.abs_diff(b))).sum::<u32>() > 130,
                "{shade} {other}"
            );
        }
    }
}

#[test]
fn blocked_turns_are_counted_beside_blocked_codes() {
    let drawn = |blocked: &[&str]| {
        let safe = Safe::parse(&lock("4^2"), blocked).unwrap();
        HeatMap::search(&safe, None).unwrap().draw().svg().unwrap()
    };
    assert!(drawn(&["23"]).contains("Lock 4^2, 1 blockage, 0 codes"));
    assert!(drawn(&["23", "01/02", "11/12"]).contains("1 blocked code, 2 blocked turns"));
}

#[test]
fn wheels_are_lettered_from_the_left() {
    for (text, label) in [
        ("5x4x3", ">wheel A<"),
        ("5x4x3", ">wheel C at 0<"),
        ("3^4", ">wheel B, and wheel D within each panel<"),
        ("2^6", ">wheel A, and wheels C, E nested within<"),
    ] {
        let safe = Safe::new(&lock(text), Code::ZERO, []).unwrap();
        let svg = HeatMap::search(&safe, None).unwrap().draw().svg().unwrap();
        assert!(svg.contains(label), "{text}: {label}");
    }
}

#[test]
fn what_does_not_fit_the_lock_is_refused() {
    let (small, outside) = (lock("6"), Code::from_index(6));
    let map = |start, count| HeatMap::new(&small, start, vec![Distance::new(0); count]);
    assert!(matches!(map(Code::ZERO, 5), Err(Error::Distances { found: 5, expected: 6 })));
    assert!(matches!(map(outside, 6), Err(Error::Core(_))));
    assert!(map(Code::ZERO, 6).unwrap().target(Code::ZERO, Some(vec![outside])).is_err());
    let large = Safe::new(&lock("2^25"), Code::ZERO, []).unwrap();
    assert!(matches!(HeatMap::search(&large, None), Err(Error::TooLarge { .. })));
    // Distances below the free ones are nonsense, but no reason to panic.
    map(Code::ZERO, 6).unwrap().show(Show::Detour).draw().png().unwrap();
}

#[test]
fn long_names_and_rules_do_not_stretch_a_picture() {
    let safe =
        Safe::new(&lock(&format!("4^4:{}A", "A+B-C+2D,".repeat(63))), Code::ZERO, []).unwrap();
    let name = "n".repeat(1000);
    let map = HeatMap::search(&safe, None).unwrap().name(Some(&name)).draw();
    let chart = crate::PathChart::search(&safe, Code::ZERO).unwrap().name(Some(&name)).draw();
    for picture in [map, chart] {
        assert!(picture.size().0 < 1400 && picture.svg().unwrap().contains("4^4 with 64 moves"));
    }
}
