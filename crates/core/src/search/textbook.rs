//! The textbook solvers, plain enough to learn from.
//!
//! They share nothing with the real searches, so they serve as the reference in tests and the
//! baseline in benchmarks.

use std::collections::{HashSet, VecDeque};

use crate::{Code, Lock, Safe};

/// The fewest turns on wheels of ten, by level-by-level BFS over strings with a visited set.
///
/// ```
/// use ninja_safe_core::textbook::string_bfs;
///
/// assert_eq!(string_bfs("0000", &["8888"], "0009"), Some(1));
/// ```
pub fn string_bfs(start: &str, blockages: &[impl AsRef<str>], target: &str) -> Option<u32> {
    // A blockage is just a code that must not be visited.
    let mut visited: HashSet<String> = blockages.iter().map(|code| code.as_ref().into()).collect();
    if !visited.insert(start.to_owned()) {
        return None;
    }
    let mut level = vec![start.to_owned()];
    let mut turns = 0;
    while !level.is_empty() {
        let mut next_level = Vec::new();
        for code in level {
            if code == target {
                return Some(turns);
            }
            for (wheel, digit) in code.char_indices() {
                let slot = digit.to_digit(10)?;
                for turned in [(slot + 1) % 10, (slot + 9) % 10] {
                    let mut next = code.clone();
                    next.replace_range(wheel..=wheel, &"0123456789"[turned as usize..][..1]);
                    if visited.insert(next.clone()) {
                        next_level.push(next);
                    }
                }
            }
        }
        level = next_level;
        turns += 1;
    }
    None
}

/// The turns to every code, or -1, by BFS over integers with a queue.
///
/// With a `target` it stops on getting there, and codes farther away may stay at -1.
///
/// ```
/// use ninja_safe_core::{Code, Lock, textbook::queue_bfs};
///
/// let lock: Lock = "5".parse()?;
/// assert_eq!(queue_bfs(&lock, Code::ZERO, &[lock.code("1")?], None), [0, -1, 3, 2, 1]);
/// # Ok::<(), ninja_safe_core::Error>(())
/// ```
pub fn queue_bfs(lock: &Lock, start: Code, blockages: &[Code], target: Option<Code>) -> Vec<i32> {
    if !lock.is_plain() {
        return by_moves(lock, start, blockages.iter().copied(), &HashSet::new(), target);
    }
    let mut turns = vec![-1; lock.size() as usize];
    let mut open = vec![true; lock.size() as usize];
    for code in blockages {
        if let Some(open) = open.get_mut(code.index() as usize) {
            *open = false;
        }
    }
    let mut queue = VecDeque::new();
    if open.get(start.index() as usize) == Some(&true) {
        open[start.index() as usize] = false;
        turns[start.index() as usize] = 0;
        queue.push_back(start.index());
    }
    while let Some(code) = queue.pop_front() {
        if target == Some(Code::from_index(code)) {
            break;
        }
        let (mut rest, mut stride) = (code, 1);
        for slots in lock.slots().rev() {
            let (slot, wrap) = (rest % slots, (slots - 1) * stride);
            let up = if slot == slots - 1 { code - wrap } else { code + stride };
            let down = if slot == 0 { code + wrap } else { code - stride };
            for next in [up, down] {
                if open[next as usize] {
                    open[next as usize] = false;
                    turns[next as usize] = turns[code as usize] + 1;
                    queue.push_back(next);
                }
            }
            rest /= slots;
            stride *= slots;
        }
    }
    turns
}

/// As [`queue_bfs`], for any safe: with its blocked turns too.
///
/// ```
/// use ninja_safe_core::{Safe, textbook::safe_bfs};
///
/// let lift = Safe::parse(&"5s:2A,-A:one-way".parse()?, ["2/4"])?;
/// assert_eq!(safe_bfs(&lift, None), [0, 2, 1, 3, -1]);
/// # Ok::<(), ninja_safe_core::Error>(())
/// ```
pub fn safe_bfs(safe: &Safe, target: Option<Code>) -> Vec<i32> {
    by_moves(safe.lock(), safe.start(), safe.blocked(), &safe.blocked_turns().collect(), target)
}

fn by_moves(
    lock: &Lock,
    start: Code,
    blocked: impl Iterator<Item = Code>,
    blocked_turns: &HashSet<(Code, Code)>,
    target: Option<Code>,
) -> Vec<i32> {
    let mut turns = vec![-1; lock.size() as usize];
    let mut open = vec![true; lock.size() as usize];
    blocked
        .filter(|&code| lock.check(code).is_ok())
        .for_each(|code| open[code.index() as usize] = false);
    let (mut wheels, mut stride) = (Vec::new(), lock.size() as i32);
    for (slots, is_slider) in lock.slots().zip(lock.sliders()) {
        stride /= slots as i32;
        wheels.push((slots as i32, stride, is_slider));
    }
    let signs: &[i32] = if lock.is_one_way() { &[1] } else { &[1, -1] };

    let (mut queue, mut shown) = (VecDeque::new(), Vec::new());
    if open.get(start.index() as usize) == Some(&true) {
        open[start.index() as usize] = false;
        turns[start.index() as usize] = 0;
        queue.push_back(start);
    }
    while let Some(code) = queue.pop_front().filter(|&code| Some(code) != target) {
        shown.clear();
        shown.extend(lock.slots_at(code));
        for (terms, sign) in
            lock.moves().iter().flat_map(|one| signs.iter().map(|sign| (one.terms(), sign)))
        {
            let next = terms.iter().try_fold(code.index() as i32, |index, term| {
                let ((slots, stride, is_slider), from) =
                    (wheels[term.wheel], shown[term.wheel] as i32);
                let to = match from + sign * term.step {
                    to if (0..slots).contains(&to) => to,
                    _ if is_slider => return None,
                    to => to - to.signum() * slots,
                };
                Some(index + (to - from) * stride)
            });
            let Some(next) = next.map(|index| Code::from_index(index as u32)) else { continue };
            if open[next.index() as usize]
                && !blocked_turns.contains(&(code.min(next), code.max(next)))
            {
                open[next.index() as usize] = false;
                turns[next.index() as usize] = turns[code.index() as usize] + 1;
                queue.push_back(next);
            }
        }
    }
    turns
}
