//! Why an answer is what it is.

use std::collections::VecDeque;

use num_bigint::BigUint;

use crate::safe::Heading;
use crate::{Code, Distance, Error, Safe};

/// The shortest paths to one target, or what stands in their way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The fewest turns, or `None` if there is no way.
    pub turns: Option<u32>,
    /// The fewest turns with nothing blocked.
    pub free_turns: u32,
    /// The canonical path from the start to the target; empty if there is no way.
    pub path: Vec<Code>,
    /// The number of shortest paths, in decimal, since it outgrows any machine integer.
    pub shortest_paths: String,
    /// The codes between the ends that every shortest path passes, from the start on.
    pub choke_points: Vec<Code>,
    /// If there is no way, a smallest set of blockages whose removal makes one.
    pub lift: Vec<Code>,
}

impl Explanation {
    /// The most codes that a lock may have for [`Safe::explain`].
    pub const MAX_SIZE: u32 = 1 << 24;
}

impl Safe {
    /// Explains the answer for `target`. Time and memory grow with the size of the lock.
    ///
    /// # Errors
    ///
    /// If `target` is outside the lock, or the lock is past [`Explanation::MAX_SIZE`].
    pub fn explain(&self, target: Code) -> Result<Explanation, Error> {
        let (size, limit) = (self.lock().size(), Explanation::MAX_SIZE);
        if size > limit {
            return Err(Error::TooLarge { size, limit });
        }
        let distances = self.distances();
        let turns = distances.turns(target)?;
        let (count, choke_points, lift) = match turns {
            Some(turns) => {
                let (count, chokes) = count_paths(self, &distances.within(0..size), target, turns);
                (count, chokes, Vec::new())
            }
            None => (BigUint::ZERO, Vec::new(), lift(self, target)),
        };
        Ok(Explanation {
            turns,
            free_turns: self.lock().free_turns(self.start(), target),
            path: distances.path(target)?.unwrap_or_default(),
            shortest_paths: count.to_string(),
            choke_points,
            lift,
        })
    }
}

/// Goes back from the target a level at a time, keeping the codes on shortest paths with the
/// number of ways on from each. A level with one such code is a choke point.
fn count_paths(safe: &Safe, all: &[Distance], target: Code, turns: u32) -> (BigUint, Vec<Code>) {
    // One more than each code's place in its level; zero until it is met.
    let mut places = vec![0u32; all.len()];
    let mut level = vec![(target.0, BigUint::from(1u8))];
    let mut choke_points = Vec::new();
    for nearer in (0..turns).rev() {
        let mut next: Vec<(u32, BigUint)> = Vec::new();
        for (code, ways) in &level {
            safe.each_open_turn(*code, Heading::Backward, |_, near| {
                if all[near as usize] != Distance::new(nearer) {
                    return;
                }
                match &mut places[near as usize] {
                    place @ 0 => {
                        next.push((near, ways.clone()));
                        *place = next.len() as u32;
                    }
                    place => next[*place as usize - 1].1 += ways,
                }
            });
        }
        if let [(code, _)] = next[..]
            && nearer > 0
        {
            choke_points.push(Code(code));
        }
        level = next;
    }
    choke_points.reverse();
    (level.into_iter().map(|(_, ways)| ways).sum(), choke_points)
}

/// The blockages on a path that crosses the fewest, by a BFS in which open codes cost nothing.
fn lift(safe: &Safe, target: Code) -> Vec<Code> {
    const UNSEEN: u32 = u32::MAX;
    let start = safe.start().0;
    let mut came_from = vec![UNSEEN; safe.lock().size() as usize];
    came_from[start as usize] = start;
    // The toll is on entering a code, so the first way found to each is a cheapest.
    let (mut open, mut tolled) = (VecDeque::from([start]), VecDeque::new());
    while came_from[target.0 as usize] == UNSEEN {
        if open.is_empty() {
            std::mem::swap(&mut open, &mut tolled);
        }
        let Some(code) = open.pop_front() else { return Vec::new() };
        safe.lock().stepper().each(code, safe.lock().directions().forward, |_, near| {
            if came_from[near as usize] == UNSEEN {
                came_from[near as usize] = code;
                if safe.is_blocked(Code(near)) { &mut tolled } else { &mut open }.push_back(near);
            }
        });
    }
    let back = |&code: &Code| (code.0 != start).then(|| Code(came_from[code.0 as usize]));
    let mut lift: Vec<_> =
        std::iter::successors(Some(target), back).filter(|&code| safe.is_blocked(code)).collect();
    lift.reverse();
    lift
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Lock;
    use crate::samples::{self, config, reference};

    /// Every way to go on from `path` to `target` in exactly `turns` more.
    fn all_paths(safe: &Safe, path: Vec<Code>, target: Code, turns: u32) -> Vec<Vec<Code>> {
        let here = path[path.len() - 1];
        if safe.is_blocked(here) || safe.lock().free_turns(here, target) > turns {
            return Vec::new();
        }
        if turns == 0 {
            return vec![path];
        }
        let near = safe.lock().codes().filter(|&code| safe.lock().free_turns(here, code) == 1);
        near.filter(|code| !path.contains(code))
            .flat_map(|code| all_paths(safe, [&path[..], &[code]].concat(), target, turns - 1))
            .collect()
    }

    fn opens(safe: &Safe, lift: &[Code], target: Code) -> bool {
        let left = safe.blocked().filter(|code| !lift.contains(code));
        let safe = Safe::new(safe.lock(), safe.start(), left).unwrap();
        reference(&safe)[target.0 as usize].turns().is_some()
    }

    /// Whether lifting `more` further blockages, all above those in `lift`, can open the safe.
    fn any_lift_opens(safe: &Safe, lift: &[Code], more: usize, target: Code) -> bool {
        if more == 0 {
            return opens(safe, lift, target);
        }
        let mut above = safe.blocked().filter(|code| Some(code) > lift.last());
        above.any(|code| any_lift_opens(safe, &[lift, &[code]].concat(), more - 1, target))
    }

    proptest! {
        #![proptest_config(config(600))]

        #[test]
        fn agrees_with_brute_force(safe in samples::safes(48), target in any::<u32>()) {
            let target = Code(target % safe.lock().size());
            let got = safe.explain(target).unwrap();
            prop_assert_eq!(got.turns, reference(&safe)[target.0 as usize].turns());
            if let Some(turns) = got.turns {
                let paths = all_paths(&safe, vec![safe.start()], target, turns);
                prop_assert_eq!(got.shortest_paths, paths.len().to_string());
                let mut shared = paths[0].clone();
                shared.retain(|code| paths.iter().all(|path| path.contains(code)));
                shared.retain(|&code| code != safe.start() && code != target);
                prop_assert_eq!(got.choke_points, shared);
                prop_assert!(paths.contains(&got.path) && got.lift.is_empty());
            } else {
                prop_assert!(opens(&safe, &got.lift, target));
                prop_assert!(got.path.is_empty() && got.shortest_paths == "0");
                // Larger lifts have too many subsets to try.
                let fewer = (got.lift.len() - 1).min(3);
                prop_assert!(!any_lift_opens(&safe, &[], fewer, target));
            }
        }
    }

    #[test]
    fn counts_outgrow_128_bits() {
        let lock: Lock = "201^2".parse().unwrap();
        let got = Safe::new(&lock, Code::ZERO, []).unwrap().explain(lock.code("100-100").unwrap());
        let binomial = (1..=100u32).fold(BigUint::from(1u8), |ways, i| ways * (100 + i) / i);
        assert!(binomial.bits() > 128);
        assert_eq!(got.unwrap().shortest_paths, binomial.to_string());
    }
}
