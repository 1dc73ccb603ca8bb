use std::collections::HashSet;

use super::palette::ON_PATH;
use super::*;
use crate::scene::Raster;

fn lock(text: &str) -> Lock {
    text.parse().unwrap()
}

fn placement(text: &str) -> Placement {
    Placement::new(&Slice::whole(&lock(text)), Detail::COARSE)
}

/// A map of `safe`, which is a lock and then its blockages. The other texts may be empty.
fn searched(safe: &str, slice: &str, [starts, targets]: [&str; 2], costs: &str) -> HeatMap {
    let mut words = safe.split(' ');
    let lock = lock(words.next().unwrap());
    let given = |text: &str| Some(text.to_owned()).filter(|text| !text.is_empty());
    let ends = |text| given(text).map(|text| Selection::parse(&lock, text).unwrap());
    let costs = given(costs).map(|costs| Costs::parse(&lock, &costs).unwrap());
    let router = Router::new(Safe::parse(&lock, words).unwrap(), costs).unwrap();
    let slice =
        given(slice).map_or(Slice::whole(&lock), |text| Slice::parse(&lock, &text).unwrap());
    let (starts, progress) =
        (ends(starts).unwrap_or(Code::ZERO.into()), |_| ControlFlow::Continue(()));
    HeatMap::search_routes(&router, slice, starts, ends(targets), &progress).unwrap()
}

/// The palette's entry at an offset, in cells, from the middle of a code.
fn entry(map: &HeatMap, detail: Detail, code: &str, (right, down): (f64, f64)) -> u8 {
    let (picture, placement) = (map.draw(), Placement::new(&map.slice, detail));
    let Shape::Raster(Raster { left, top, width, pixels, .. }) = &picture.shapes[2] else {
        panic!()
    };
    let (x, y) = placement.place(map.slice.lock().code(code).unwrap());
    let (x, y) = (x + right * placement.cell(), y + down * placement.cell());
    pixels[((y as u32 - top) * width + x as u32 - left) as usize]
}

fn assert_says(map: &HeatMap, texts: &[&str]) {
    let svg = map.draw().svg().unwrap();
    texts.iter().for_each(|text| assert!(svg.contains(text), "{text}"));
}

#[test]
fn each_code_is_drawn_where_it_is_said_to_lie() {
    for text in ["2", "40", "3x50", "16^3", "7x5x6", "16x16x8", "2x3x200", "10^4", "7^5", "2^11"] {
        let (lock, placement) = (lock(text), placement(text));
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
        let Placement { across, down, .. } = placement(text);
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
    let palette = Palette::new(Show::Detour, (0..100).map(f64::from));
    let colours = palette.raster((0, 0), 1, Vec::new()).palette;
    let shades: HashSet<_> = (1..100).map(|extra| palette.shade(extra.into())).collect();
    assert_eq!((shades.len(), palette.entry(0.0)), (99, PLAIN));
    for other in [PLAIN, BLOCKED, CUT_OFF, ON_PATH] {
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
fn a_blocked_turn_is_a_wall_between_its_cells_or_at_the_ends_of_its_row() {
    let map = searched("6^2 11/12 33/43 20/25 04/54", "", ["", ""], "");
    let sides = [(0.49, 0.0), (0.0, 0.49), (-0.49, 0.0), (0.0, -0.49)];
    let walls =
        |code| sides.map(|side| u8::from(entry(&map, Detail::COARSE, code, side) == BLOCKED));
    assert_eq!(
        ["11", "12", "33", "43"].map(walls),
        [[1, 0, 0, 0], [0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 1]]
    );
    assert_eq!(["25", "20", "54", "04"].map(walls), ["11", "12", "33", "43"].map(walls));
    assert_eq!(walls("00"), [0; 4]);
    assert!(!map.draw().svg().unwrap().contains("end of a blocked turn"));
}

#[test]
fn other_blocked_turns_are_marked_unless_blocked_codes_imply_them() {
    let is_marked = |safe, slice| {
        searched(safe, slice, ["", ""], "").draw().svg().unwrap().contains("end of a blocked turn")
    };
    assert!(is_marked("4^3 000/100", "") && is_marked("4^3 000/100", "A=1"));
    assert!(is_marked("4^2:A,B,A+B 11/22", "") && is_marked("4^2:A,B,A+B 11/22 12", ""));
    assert!(!is_marked("4^2:A,B,A+B 11/22 02/13 12", "") && !is_marked("4^3 000/100 100", ""));
    assert!(!is_marked("4^3 000/100", "A=2") && !is_marked("4^3 000/100", "B=0"));

    let many = (0..64).map(|at| format!(" 0{}{}/1{0}{1}", at / 8, at % 8)).collect::<String>();
    let map = searched(&format!("8^3{many}"), "", ["", ""], "");
    let is_dotted = |code| entry(&map, Detail::FINE, code, (0.0, 0.0)) == BLOCKED;
    assert_eq!(["000", "077", "177", "277"].map(is_dotted), [true, true, true, false]);
}

#[test]
fn a_slice_has_the_lengths_of_its_codes_in_the_whole() {
    for (show, costs) in [(Show::Turns, ""), (Show::Detour, ""), (Show::Detour, "1,2.5,0.1")] {
        let values = |slice| {
            let map = searched("5sx6x7s 2?1 233 1?2 324", slice, ["000,4?6", ""], costs);
            let detours = map.detours(&|_| ControlFlow::Continue(())).unwrap();
            (if show == Show::Turns { map.lengths } else { detours }, map.slice)
        };
        let (whole, _) = values("");
        for (part, slice) in ["A=2", "B=3", "C=1", "A=3,C=4"].map(values) {
            assert!(slice.codes().map(|code| whole[code.index() as usize]).eq(part), "{slice}");
        }
    }
}

#[test]
fn detours_count_from_the_open_starts_with_the_same_costs() {
    let map = searched("2sx4s 01 03", "", ["00,03", ""], "0.1,0.3");
    let detours = map.detours(&|_| ControlFlow::Continue(())).unwrap();
    let detours = Vec::from_iter(detours.into_iter().map(|detour| (detour * 1e9).round() / 1e9));
    assert_eq!(detours, [0.0, BLOCKED_LENGTH, 0.2, BLOCKED_LENGTH, 0.0, 0.0, 0.0, 0.0]);
    assert_says(&map.show(Show::Detour), &["Detours from 1 open start", ">extra cost<", ">0.2<"]);
}

#[test]
fn the_words_follow_the_question() {
    let map = searched("9s^2:A,B,A+B 11", "", ["00,80", "?8"], "length");
    assert_says(
        &map,
        &["Costs from 2 open starts", "The nearest target, 08, costs 8 in 8 turns from 00."],
    );
    assert_says(
        &map.show(Show::Maze),
        &[">Maze<", "9 rows by 9 columns", ">row<", ">wall<", ">starts<"],
    );
    assert_says(&searched("9s^2 ?4", "", ["", "?8"], ""), &["No target can be reached."]);
    let plane = searched("500sx9sx9s", "A=3", ["", "7-0-5"], "");
    assert_says(&plane, &["at A=3", "This slice has 0 blockages", "path off this slice"]);
    for costs in ["1e-30,1e-30", "1e30,1e33"] {
        searched("9s^2", "", ["", "88"], costs).draw().png().unwrap();
    }
    searched("3s^2 0?", "", ["0?", "22"], "1,2").show(Show::Detour).draw().png().unwrap();
}

#[test]
fn many_starts_and_targets_are_painted() {
    let map = searched("30s^2 0-7", "", ["0-?", "29-?"], "");
    let entries = ["0-6", "0-7", "29-3"].map(|code| entry(&map, Detail::COARSE, code, (0.0, 0.0)));
    assert_eq!(entries, [START, BLOCKED, TARGET]);
}

#[test]
fn a_maze_has_whole_cells_at_every_size() {
    for (side, cell) in [(5, 48.0), (201, 4.0), (512, 3.0), (1024, 3.0), (2001, 2.0), (4096, 1.0)] {
        let placement = Placement::new(&Slice::whole(&lock(&format!("{side}s^2"))), Detail::FINE);
        assert_eq!(placement.cell_size(), (cell, cell));
    }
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
