//! Every form of a grid gives the same safe, and no edit makes a reader panic or hang.

use ninja_safe_core::Lock;
use ninja_safe_formats::{Case, Format, Maps, Purpose, Remedy};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::properties::config;
use super::*;

#[derive(Clone, Debug)]
struct Cells {
    shape: Vec<usize>,
    walls: Vec<bool>,
}

fn cells(axes: std::ops::Range<usize>, longest: usize) -> impl Strategy<Value = Cells> {
    prop::collection::vec(2..longest, axes).prop_flat_map(|shape| {
        let walls = prop::collection::vec(any::<bool>(), shape.iter().product::<usize>());
        walls.prop_map(move |walls| Cells { shape: shape.clone(), walls })
    })
}

impl Cells {
    fn drawn(&self, wall: &str, floor: &str, end: &str) -> String {
        let cell = |&is_wall| if is_wall { wall } else { floor };
        let rows = self.walls.chunks(self.shape[1]);
        rows.flat_map(|row| row.iter().map(cell).chain([end])).collect()
    }

    fn map(&self) -> String {
        let (height, width) = (self.shape[0], self.shape[1]);
        format!("type octile\nheight {height}\nwidth {width}\nmap\n{}", self.drawn("T", "G", "\n"))
    }

    fn coordinates(&self) -> String {
        let walls = (0..self.walls.len()).filter(|&at| self.walls[at]);
        let row = |at| format!("{},fan,{}\n", at % self.shape[1], at / self.shape[1]);
        "Col,why,Row\n".to_owned() + &walls.map(row).collect::<String>()
    }

    fn png(&self, colour: png::ColorType, [wall, floor]: [&[u8]; 2]) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.shape[1] as u32, self.shape[0] as u32);
        encoder.set_color(colour);
        encoder.set_palette(&[255, 255, 0, 0, 0, 90][..]);
        let pixels = self.walls.iter().flat_map(|&is_wall| if is_wall { wall } else { floor });
        encoder.write_header().unwrap().write_image_data(&Vec::from_iter(pixels.copied())).unwrap();
        file
    }

    fn npy(&self, descr: &str, is_fortran: bool, [wall, floor]: [&[u8]; 2]) -> Vec<u8> {
        let shape: String = self.shape.iter().map(|len| format!("{len}, ")).collect();
        let mut file = npy_header(descr, is_fortran, &shape);
        for place in 0..self.walls.len() {
            let next_axis = |(at, rest), len: &usize| (at * len + rest % len, rest / len);
            let at =
                if is_fortran { self.shape.iter().fold((0, place), next_axis).0 } else { place };
            file.extend(if self.walls[at] { wall } else { floor });
        }
        file
    }

    #[track_caller]
    fn check(&self, file: impl AsRef<[u8]>, options: &Options) {
        let (cases, error) = read("f", file, options);
        assert!(error.is_none(), "{error:?}");
        let (safe, lock) = (&cases[0].1, cases[0].1.lock());
        assert_eq!(Vec::from_iter(lock.slots().map(|len| len as usize)), self.shape);
        assert_eq!(Vec::from_iter(lock.codes().map(|code| safe.is_blocked(code))), self.walls);
    }
}

fn npy_header(descr: &str, is_fortran: bool, shape: &str) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header =
        format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes()].concat()
}

fn options(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::new(Purpose::BlockagesAndTarget);
    options.routes = true;
    change(&mut options);
    options
}

fn cases(text: &str, options: &Options) -> Result<Vec<Case>, Error> {
    Reader::new("f", Cursor::new(text.to_owned()), options)?.map(|draft| draft?.parse()).collect()
}

const SCENARIO: &str = "version 1\n0\tmaps/a b.map\t3\t2\t0\t1\t2\t0\t3\n";

fn with_map(options: &mut Options) {
    options.maps = Some(Maps::new(|_, name| match name {
        "a b.map" => Ok(Box::new(&b"type octile\nheight 2\nwidth 3\nmap\n.T.\n...\n"[..])),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    }));
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn every_drawing_gives_its_cells(mut grid in cells(2..3, 70), end in select(&["\n", "\r\n", "\r", " \t\n"][..])) {
        // With no wall in its last column, a maze of spaces would not show its width.
        let last = grid.walls.len() - 1;
        (grid.walls[0], grid.walls[1], grid.walls[last]) = (true, false, true);
        let plain = options(|_| {});
        for (wall, floor) in [("#", "."), ("█", "."), ("@", if end.contains(' ') { "." } else { " " })] {
            grid.check(format!("\u{feff}\n\n{}\n\n", grid.drawn(wall, floor, end)), &plain);
            grid.check(format!("```text{end}{}```{end}", grid.drawn(wall, floor, end)), &plain);
        }
        let (dotted, row_end) = (grid.drawn("#", ".", "\n"), end.trim_start_matches([' ', '\t']));
        let redrawn = |indent: &str, gap: &str| -> String {
            let cells = |row: &str| Vec::from_iter(row.chars().map(String::from)).join(gap);
            dotted.lines().map(|row| format!("{indent}{}{row_end}", cells(row))).collect()
        };
        let named = options(|own| own.grid.walls = Some("#".into()));
        let gaps = ["", ",", "; ", "\t", " ", "  "].into_iter();
        for (gap, options) in gaps.flat_map(|gap| [(gap, &plain), (gap, &named)]) {
            grid.check(format!("Maze 12{row_end}{row_end}{}", redrawn("", gap)), options);
            grid.check(redrawn("  ", gap), options);
        }
        grid.check(grid.drawn("o", "~", end), &options(|own| own.grid.walls = Some("o".into())));
        grid.check(grid.drawn(".", "#", end), &options(|own| own.grid.invert = true));
        grid.check(grid.drawn("1, ", "0, ", end), &options(|own| own.format = Some(Format::Grid)));
        grid.check(format!("\u{feff}\n{}\n", grid.map().replace('\n', end)), &plain);
        let lock = Lock::new(&[grid.shape[0] as u32, grid.shape[1] as u32]).ok();
        grid.check(format!("\u{feff}\n{}\n", grid.coordinates().replace('\n', end)), &options(|own| own.lock = lock));
        use png::ColorType::*;
        for (colour, pixels) in [
            (Grayscale, [&[127][..], &[128]]),
            (GrayscaleAlpha, [&[0, 200], &[0, 100]]),
            (Rgb, [&[255, 0, 0], &[0, 255, 0]]),
            (Rgba, [&[9, 9, 9, 255], &[0; 4]]),
            (Indexed, [&[1], &[0]]),
        ] {
            grid.check(grid.png(colour, pixels), &plain);
        }
    }

    #[test]
    fn every_array_gives_its_cells(grid in cells(1..5, 9), is_fortran: bool) {
        for (descr, items) in [
            ("|b1", [&[1][..], &[0]]),
            ("<i2", [&[0, 128], &[0, 0]]),
            (">f4", [&f32::NAN.to_be_bytes(), &(-0f32).to_be_bytes()]),
            ("<f8", [&0.1f64.to_le_bytes(), &(-0f64).to_le_bytes()]),
            ("<c8", [&[0, 0, 0, 0, 0, 0, 0, 1], &[0, 0, 0, 128, 0, 0, 0, 128]]),
        ] {
            grid.check(grid.npy(descr, is_fortran, items), &options(|_| {}));
        }
    }
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn edited_grids_read_alike_whole_and_trickled(
        grid in cells(2..3, 9),
        form in 0..6,
        edits in prop::collection::vec((any::<Index>(), 0..4usize, "[-#.SE09 ,;()'\"\n\r\t\0█]{0,3}"), 1..4),
    ) {
        let mut file = match form {
            0 => grid.drawn("#", " ", "\n").into(),
            1 => grid.map().into(),
            2 => grid.coordinates().into(),
            3 => SCENARIO.into(),
            4 => grid.png(png::ColorType::Grayscale, [&[0], &[255]]),
            _ => grid.npy("<i2", true, [&[1, 0], &[0, 0]]),
        };
        for (at, removed, added) in edits {
            let at = at.index(file.len() + 1);
            file.splice(at..file.len().min(at + removed), added.bytes());
        }
        let mut options = options(with_map);
        options.lock = "9^2".parse().ok().filter(|_| form == 2);
        let (cases, error) = read("f", &file, &options);
        let (slow_cases, slow_error) = read_from("f", Trickle(Cursor::new(file), 1), &options);
        prop_assert_eq!((cases, error.is_some()), (slow_cases, slow_error.is_some()));
        let message = error.map(|error| error.to_string()).unwrap_or_default();
        prop_assert!(message.len() < 700 && !message.contains(char::is_control), "{:?}", message);
    }
}

#[test]
fn a_maze_gives_its_starts_targets_and_lock() {
    let spelled = |text, options: &Options| {
        let case = cases(text, options).unwrap().remove(0);
        let Subject::Given(safe) = case.subject else { unreachable!() };
        let starts = case.ends.starts.unwrap_or(safe.start().into());
        let targets = case.ends.targets.or(case.target.map(Into::into)).unwrap();
        let [starts, targets] = [starts, targets].map(|ends| ends.spell(safe.lock()).join(","));
        format!("{} {starts} {targets}", safe.lock())
    };
    let plain = options(|_| {});
    assert_eq!(spelled(".SS\nE#T\n", &plain), "2sx3s 0-1,0-2 1-0,1-2");
    assert_eq!(spelled("#S..E#", &plain), "6s 1 4");
    // Spaces at the edges are cells only where the maze has no other floor.
    assert_eq!(spelled("   \nS# \n## \nE  \n", &plain), "4sx3s 1-0 3-0");
    assert_eq!(spelled("   \nS# \n.# \nE. \n", &plain), "3sx2s 0-0 2-0");
    assert_eq!(spelled("S#  \nE#  \n", &plain), "2s^2 0-0 1-0");
    // So are spaces at the left, and in every second column.
    assert_eq!(spelled(" S#\n  E\n", &plain), "2sx3s 0-1 1-2");
    assert_eq!(spelled("S # #\n# # E\n", &plain), "2sx5s 0-0 1-4");
    assert_eq!(spelled(" # # # #\n # S   E\n # # # #\n", &plain), "3sx4s 1-1 1-3");
    let ones = options(|own| own.grid.walls = Some("1".into()));
    assert_eq!(spelled("S 0 1\n1 0 E\n", &ones), "2sx3s 0-0 1-2");
    assert_eq!(spelled("Level\nS,,1\n1,1,E\n", &ones), "2sx3s 0-0 1-2");
    let named = options(|own| own.grid.walls = Some("#".into()));
    for (text, options, expected) in [
        ("# S # #\n#     #\n# # E #\n", &plain, "3sx4s 0-1 2-2"),
        ("# # #\nS   #\n#   #\n#   E\n", &plain, "4sx3s 1-0 3-2"),
        (",S,.\n,#,E\n", &plain, "2s^2 0-0 1-1"),
        ("S,,#\n#,,E\n", &plain, "2sx3s 0-0 1-2"),
        ("[[S, 0],\n [1, E]]\n", &ones, "2s^2 0-0 1-1"),
        ("MAZE 1\nS#..\n.#.E\n", &plain, "2sx4s 0-0 1-3"),
        ("Maze\r\n\r\nS#..\r\n.#.E\r\n", &named, "2sx4s 0-0 1-3"),
        ("S#E\n,#,\n,,,\n", &named, "3s^2 0-0 0-2"),
        ("ooo\r\nS#E\r\n", &named, "2sx3s 1-0 1-2"),
        ("#######\n# . . #\n# S E #\n", &plain, "3sx7s 2-2 2-4"),
    ] {
        assert_eq!(spelled(text, options), expected, "{text}");
    }
    for (text, line) in [("S . .\n# # #\n.  .E\n", "line 3"), ("ooo.\nS##E\n.##.\n", "line 1")] {
        assert!(cases(text, &plain).unwrap_err().to_string().contains(line), "{text}");
    }
    let matrix = cases("0 1 0\n0 1 0\n0 0 0\n", &plain).unwrap_err();
    assert!(matrix.message().contains("maze") && matrix.remedy() == Some(Remedy::SetFormat));
    let moved = options(|own| {
        (own.grid.wrap, own.grid.moves) = (Some("b".into()), Some("diagonal".into()));
        own.start = Some("1-1".into());
    });
    assert_eq!(spelled("SS.\n..G\n", &moved), "2sx3:A,B,A+B,A-B 1-1 1-2");
    assert_eq!(spelled(SCENARIO, &options(with_map)), "2sx3s:A,B,A+B,A-B 1-0 0-2");
}

#[test]
fn coordinates_are_codes_or_turns() {
    let options = options(|own| own.lock = "4x5x6".parse().ok());
    for (text, blocked) in [
        ("Failed on Monday\nname;Z;X;Y;w\n\"n1\";5;3;4.0;0.5\n\nname;Z;X;Y;w\n;0;0;1\n", "010 345"),
        ("# x y z\n1.0e+00 2.0e+00 0.0e+00\n", "120"),
        ("c\tb\ta\n1\t2\t3\n", "321"),
        ("x1,y1,z1,x2,y2,z2\n0,0,0,3,0,0\n", "000/300"),
        ("to_x, to_y, to_z, from_x, from_y, from_z\n1, 1, 1, 1, 1, 2\n", "111/112"),
        ("x,y,z,x2,y2,z2\n1,1,1,1,1,2\n", "111/112"),
        ("x,y,z,Peer X,Peer Y,Peer Z\n1,1,1,1,1,2\n", "111/112"),
        ("x,y,z,to_x,to_y,to_z\n1,1,1,1,1,2\n", "111/112"),
        ("source_x,source_y,source_z,target_x,target_y,target_z\n1,1,1,1,1,2\n", "111/112"),
        ("  x   y   z\n  1   2   3\n3.0   4   5 \n", "123 345"),
        ("```\nx,y,z\n# rack 1\n1,2,3\n# rack 2\n3,4,5,\n```\n", "123 345"),
        ("x,y,z\n", ""),
        ("# x,y,z are the wheels\n123\n", "123"),
    ] {
        let (cases, error) = read("f.csv", text, &options);
        assert!(error.is_none(), "{text}: {error:?}");
        let spelled = cases[0].1.blockages().map(|one| cases[0].1.lock().spell_blockage(one));
        assert_eq!(spelled.collect::<Vec<_>>().join(" "), blocked);
    }
}

#[test]
fn a_bad_grid_is_refused_at_its_place() {
    let map = "type octile\nheight 2\nwidth 3\nmap\n";
    let grid = Cells { shape: vec![2, 2], walls: vec![true; 4] };
    let (array, picture) =
        (grid.npy("|u1", false, [&[1], &[0]]), grid.png(png::ColorType::Grayscale, [&[0], &[9]]));
    let bad: [(Vec<u8>, u64, &str); 25] = [
        ("S...\n...\n..E\n".into(), 1, "row of 4 cells"),
        ("\n\nS..\n\n..E\n".into(), 4, "no empty line"),
        ("S..\n.é.\n..E\n".into(), 2, "character 2"),
        ("+-+\n| |\n+-+\n".into(), 1, "\"+\""),
        (format!("{map}...\n..\n").into(), 6, "width 3"),
        (format!("{map}...\n").into(), 6, "cut off"),
        (format!("{map}...\n...\n...\n").into(), 7, "height 2"),
        (map.replace('3', "99999").into(), 0, "past the limit"),
        (SCENARIO.replace("a b", "c").into(), 2, "\"c.map\""),
        (SCENARIO.replace("\t2\t0\t3", "\t3\t0\t3").into(), 2, "outside"),
        (SCENARIO.replace("3\t2", "2\t3").into(), 2, "3 rows"),
        ("x,y\n1,2\n".into(), 1, "4 wheels"),
        ("a,b,c,d\n1,2,3,4\n1,2,3,10\n".into(), 3, "0 to 9 as d"),
        ("a b c d\n1 0 0 0 1\n".into(), 2, "header's 4 names"),
        ("a b c d load\n1  0 0 1\n".into(), 2, "header's 5 names"),
        ("a,b,c,d,a,b,c,d\n0,0,0,0,0,0,0,1\n".into(), 1, "two ends"),
        ("a,b,c,d\nmm,mm,mm,mm\n1,2,3,4\n".into(), 2, "0 to 9 as a"),
        ("a,b,c,d\n1,2,3,4\n#N/A,2,3,4\n".into(), 3, "#N/A"),
        ("#######\n#A.BC.#\n#.....#\n#######\n".into(), 2, "character 2"),
        (array[..array.len() - 1].into(), 0, "after 3 of its 4"),
        ([&array[..], &array].concat(), 0, "more data"),
        (npy_header("<U4", false, "2, 2"), 0, "bools or numbers"),
        (npy_header("|b1", false, "4294967296, 4294967296"), 0, "past the limit"),
        (npy_header("|b1", false, "0, 5"), 0, "fewer than two"),
        (picture[..45].into(), 0, "cut off"),
    ];
    for (file, line, cause) in bad {
        let error = read("f", file, &options(with_map)).1.expect(cause);
        assert!(error.line() == line && error.message().contains(cause), "{cause}: {error}");
    }
    let endless = Reader::new("f", Endless(b"#..#\n", 0), &options(|_| {}));
    assert!(endless.is_err_and(|error| error.message().contains("past the limit")));
    let error = cases("S.\n..\n", &Options::new(Purpose::Cases)).unwrap_err();
    assert_eq!(error.remedy(), Some(Remedy::GiveTarget));
    assert!(cases("0001\n", &options(|own| own.grid.invert = true)).is_err());
}

#[test]
fn no_grid_is_read_in_place_of_a_huge_lock() {
    let grid = Cells { shape: vec![2, 2], walls: vec![false; 4] };
    let options = options(|own| own.huge_lock = "10^12".parse().ok());
    let (array, picture) =
        (grid.npy("|u1", false, [&[1], &[0]]), grid.png(png::ColorType::Grayscale, [&[0], &[9]]));
    let texts = ["S.\n.E\n", &grid.map(), SCENARIO, "a,b,c,d\n1,2,3,4\n"].map(Vec::from);
    for file in texts.into_iter().chain([array, picture]) {
        let error = read("f", file, &options).1.unwrap();
        assert!(error.message().contains("over 2^30 codes"), "{error}");
    }
}

#[test]
fn a_scenario_may_be_on_a_map_of_one_row() {
    let map = b"type octile\nheight 1\nwidth 4\nmap\n....\n";
    let options = options(|own| own.maps = Some(Maps::new(|_, _| Ok(Box::new(&map[..])))));
    let scenario = |goal| read("f", format!("version 1\n0 m 4 1 0 0 {goal} 3\n"), &options);
    assert_eq!(scenario("3 0").0[0].2, Some(Code::from_index(3)));
    assert!(scenario("3 1").1.unwrap().message().contains("outside"));
}

/// Polars wrote the file: `pl.DataFrame({"id": [7, 8], "blocked": [["0001", "0009"], []], "target":
/// ["0002", "0202"]}).write_parquet(...)`. So it is compressed with Zstandard.
#[cfg(feature = "parquet")]
mod parquet {
    use super::*;

    const FILE: &[u8] = include_bytes!("polars.parquet");

    #[test]
    fn rows_are_cases() {
        let (cases, error) = read("f", FILE, &Options::new(Purpose::Cases));
        let turns = cases
            .iter()
            .map(|(_, safe, target)| (safe.blocked_count(), safe.turns(target.unwrap())));
        assert!(turns.eq([(2, Ok(Some(4))), (0, Ok(Some(4)))]), "{error:?}");
        let error = read("f", FILE, &options(|own| own.lock = "2^4".parse().ok())).1.unwrap();
        assert!(error.to_string().starts_with("f, row 1: "), "{error}");
    }

    proptest! {
        #![proptest_config(config(500))]

        #[test]
        fn damage_gives_cases_or_a_short_error(at in 5..FILE.len(), byte: u8) {
            let mut file = FILE.to_vec();
            file[at] = byte;
            let message = read("f", file, &options(|_| {})).1.map(|error| error.to_string());
            prop_assert!(message.is_none_or(|text| text.len() < 700 && !text.contains(char::is_control)));
        }
    }
}
