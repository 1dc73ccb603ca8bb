//! The built-in inputs. Each group aims at a kind of mistake, and the plainest come first, so that
//! the first failure is already a small one.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use ninja_safe_core::{Code, Generator, Kind, Lock};

use crate::{Case, Input};

/// A blockage that lies on no shortest path, for cases that need none but must have one.
const HARMLESS: &[u32] = &[5554];
const NEXT_TO_ZERO: [u32; 8] = [1, 9, 10, 90, 100, 900, 1000, 9000];

/// Inputs on four wheels of ten, within the problem's limits: 1 to 5 cases, each with 1 to 500
/// blockages and a target that is not one of them. They are the same on every call.
pub fn suite() -> Vec<Input> {
    static SUITE: LazyLock<Vec<Input>> = LazyLock::new(inputs);
    SUITE.clone()
}

fn inputs() -> Vec<Input> {
    let mut inputs: Vec<_> = corners().into_iter().map(|case| Input(vec![case])).collect();
    inputs.extend(sequences().map(Input));
    let generated = [
        generated(Kind::Edge, 12, 6),
        generated(Kind::Detour, 24, 4),
        generated(Kind::Sealed, 30, 3),
        [20, 40, 80, 160, 320]
            .into_iter()
            .flat_map(|most| generated(Kind::Maze, most, 1))
            .collect(),
        generated(Kind::Random, 500, 5),
        generated(Kind::Edge, 500, 6),
        generated(Kind::Detour, 500, 3),
        generated(Kind::Sealed, 500, 3),
        generated(Kind::Maze, 500, 2),
        generated(Kind::Trap, 500, 20),
    ];
    for cases in [lists(), wheels(), walls_with_a_gap(), generated.concat()] {
        inputs.extend(cases.chunks(Input::MAX_CASES).map(|cases| Input(cases.to_vec())));
    }
    inputs
}

/// On this lock a code's index is the number that it spells.
fn case(name: &str, blocked: &[u32], target: u32) -> Case {
    let blocked = blocked.iter().copied().map(Code::from_index).collect();
    Case::listed(name, &Lock::default(), blocked, Code::from_index(target))
        .expect("the suite's codes have four digits")
}

/// The codes one turn away, in the order of `NEXT_TO_ZERO`.
fn neighbours(code: u32) -> [u32; 8] {
    NEXT_TO_ZERO.map(|turn| {
        let wheel = |stride| (code / stride + turn / stride) % 10 * stride;
        [1, 10, 100, 1000].map(wheel).iter().sum()
    })
}

/// One case to an input, so that these are judged before anything can leak between cases.
fn corners() -> Vec<Case> {
    vec![
        case("one-turn", HARMLESS, 1),
        case("every-wheel", HARMLESS, 1111),
        case("wrap-down", HARMLESS, 9),
        case("farthest-code", HARMLESS, 5555),
        case("target-is-start", HARMLESS, 0),
        case("start-blocked", &[0], 1),
        case("one-in-the-way", &[1], 2),
        case("highest-code", HARMLESS, 9999),
        case("start-walled-in", &NEXT_TO_ZERO, 2),
        case("target-walled-in", &[1, 3, 12, 92, 102, 902, 1002, 9002], 2),
    ]
}

/// Cases that go wrong if anything is left over from the one before, or if that one's early answer
/// ends the loop or skips some reading.
fn sequences() -> [Vec<Case>; 5] {
    let open = || case("after-another-case", HARMLESS, 2);
    [
        vec![open(), open()],
        vec![case("one-in-the-way", &[1], 2), open(), case("one-turn", HARMLESS, 1)],
        vec![
            case("start-blocked", &[0, 3, 4], 1),
            open(),
            case("target-is-start", HARMLESS, 0),
            open(),
        ],
        vec![open(), case("one-in-the-way", &[1], 2), case("long-list", &[7, 8, 1], 2), open()],
        vec![
            case("start-walled-in", &NEXT_TO_ZERO, 2),
            open(),
            case("target-walled-in", &[1, 10, 12, 21, 111, 911, 1011, 9011], 11),
            case("farthest-code", HARMLESS, 5555),
            open(),
        ],
    ]
}

/// Each wheel must turn both ways, past both ends, and carry nothing into the next.
fn wheels() -> Vec<Case> {
    let mut cases = Vec::new();
    for stride in [1, 10, 100, 1000] {
        let other = if stride == 1 { 10 } else { 1 };
        // The only way into the target is from 9 up to 0, after a step back from 0 to 9.
        let mut walls = neighbours(2 * other).to_vec();
        walls.retain(|&wall| wall != 2 * other + 9 * stride);
        cases.extend([
            case("wheel-up", HARMLESS, 4 * stride),
            case("wheel-down", HARMLESS, 6 * stride),
            case("wrap-up", &walls, 2 * other),
        ]);
    }
    cases.extend([
        case("half-way-round", &[4], 5),
        case("half-way-round", &[6], 5),
        case("both-ways-blocked", &[4000, 6000], 5000),
        case("start-blocked", &[0], 9090),
        case("start-blocked", &[1234, 0, 8765], 345),
        case("target-is-start", &NEXT_TO_ZERO, 0),
        case("target-is-start", &[1], 0),
        case("highest-code-blocked", &[9999, 9988, 9898, 8998], 9998),
    ]);
    cases
}

/// Walls with one gap. Searches from both ends must meet rightly on odd and even lengths.
fn walls_with_a_gap() -> Vec<Case> {
    let but = |walls: [u32; 8], door| [&walls[..door], &walls[door + 1..]].concat();
    let starts = (0..8).map(|door| {
        let behind = NEXT_TO_ZERO[door ^ 1];
        let beyond = neighbours(behind)[door ^ 1];
        let target = if door < 4 { beyond } else { neighbours(beyond)[door ^ 1] };
        case("one-door-out", &but(NEXT_TO_ZERO, door), target)
    });
    let targets = [(1212, 0), (9898, 3), (2, 0), (7003, 7), (9990, 1), (440, 2), (8999, 6)];
    let targets =
        targets.map(|(target, door)| case("one-door-in", &but(neighbours(target), door), target));
    starts.chain(targets).collect()
}

/// Every entry of the list must count, wherever it stands and however often.
fn lists() -> Vec<Case> {
    let filler =
        |count: usize| (0..count as u32).map(|number| 6999 - 7 * number).collect::<Vec<_>>();
    vec![
        case("unsorted-list", &[9000, 1, 5000, 3000, 2000], 2),
        case("repeated-blockage", &[1, 1], 2),
        case("repeated-blockage", &[1000, 7, 7, 7, 1000, 1], 2),
        case("leading-zeros", &[8, 9, 89, 98], 88),
        case("no-leading-zeros", &[1000], 2000),
        case("first-of-500", &[vec![1], filler(499)].concat(), 2),
        case("last-of-500", &[filler(499), vec![1]].concat(), 2),
        case("start-last-of-500", &[filler(499), vec![0]].concat(), 2),
        case("one-code-500-times", &[9; 500], 8),
        case("middle-of-500", &[filler(250), vec![1000], filler(249)].concat(), 2000),
    ]
}

/// The generator's cases, with their blockages shuffled.
fn generated(kind: Kind, blockages: u32, count: u64) -> Vec<Case> {
    let generator = Generator::new(&Lock::default(), Code::ZERO, kind, blockages, 0);
    let generator = generator.expect("the suite asks for enough blockages");
    let shuffled = |number| {
        let (safe, target) = generator.case(number);
        let mut blocked: Vec<_> = safe.blocked().map(Code::index).collect();
        blocked.sort_by_cached_key(|code| {
            let mut hasher = DefaultHasher::new();
            (code, number).hash(&mut hasher);
            hasher.finish()
        });
        case(&generator.name(number), &blocked, target.index())
    };
    (0..count).map(shuffled).collect()
}
