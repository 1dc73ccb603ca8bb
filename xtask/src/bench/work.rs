//! The cases that are timed.

use anyhow::Result;
use ninja_safe_core::{Code, Generator, Kind, Lock, Safe};

pub(super) struct Case {
    pub(super) lock: Lock,
    /// In no order, as a user's would be.
    pub(super) blocked: Vec<Code>,
    pub(super) target: Code,
}

impl Case {
    pub(super) fn new(lock: &Lock, blocked: impl IntoIterator<Item = Code>, target: Code) -> Self {
        let mut blocked: Vec<_> = blocked.into_iter().collect();
        blocked.sort_by_key(|code| {
            (code.index() ^ target.index()).wrapping_mul(0x9e37_79b9).rotate_left(13)
        });
        Self { lock: lock.clone(), blocked, target }
    }

    /// Takes in the blockages, which is part of every timing.
    #[inline]
    pub(super) fn safe(&self) -> Safe {
        Safe::new(&self.lock, Code::ZERO, self.blocked.iter().copied())
            .expect("the codes fit the lock")
    }

    /// The same case with these codes blocked too, but neither end.
    pub(super) fn with(self, more: impl IntoIterator<Item = Code>) -> Self {
        let blocked = self.blocked.into_iter().chain(more);
        Self::new(
            &self.lock,
            blocked.filter(|&code| code != Code::ZERO && code != self.target),
            self.target,
        )
    }
}

/// Generated cases: enough of them to hold a few million codes, within bounds.
pub(super) fn generated(lock: &str, kind: Kind, blockages: u32) -> Result<Vec<Case>> {
    let lock: Lock = lock.parse()?;
    let generator = Generator::new(&lock, Code::ZERO, kind, blockages, 0)?;
    let cases =
        (0..(4_000_000 / lock.size()).clamp(4, 400)).map(|number| generator.case(number.into()));
    Ok(cases.map(|(safe, target)| Case::new(&lock, safe.blocked(), target)).collect())
}

pub(super) fn random(lock: &str, percent: u32) -> Result<Vec<Case>> {
    generated(lock, Kind::Random, lock.parse::<Lock>()?.size() / 100 * percent)
}

/// The codes at a free distance from `centre`, in order.
pub(super) fn sphere(lock: &Lock, centre: Code, radius: u32) -> Vec<Code> {
    lock.codes().filter(|&code| lock.free_turns(centre, code) == radius).collect()
}

/// A wall round the start, with this many holes.
pub(super) fn wall(lock: &str, radius: u32, holes: usize) -> Result<Vec<Case>> {
    let lock: Lock = lock.parse()?;
    Ok(vec![Case::new(&lock, sphere(&lock, Code::ZERO, radius).split_off(holes), Code::ZERO)])
}

/// One corridor that winds to and fro over a lock of two wheels, along the first or the last.
pub(super) fn corridor(slots: u32, along_first: bool) -> Result<Vec<Case>> {
    let lock = Lock::new(&[slots, slots])?;
    let walls = lock.codes().filter(|code| {
        let (first, last) = (code.index() / slots, code.index() % slots);
        let (across, along) = if along_first { (last, first) } else { (first, last) };
        let gap = if across % 4 == 1 { slots - 2 } else { 0 };
        across == slots - 1 || along == slots - 1 || (across % 2 == 1 && along != gap)
    });
    Ok(vec![Case::new(&lock, walls, Code::ZERO)])
}

/// A maze with one way between any two places, dug depth first from room to room two turns apart.
/// Its target is the room that lies deepest.
pub(super) fn labyrinth(lock: &str) -> Result<Vec<Case>> {
    let (lock, mut dice): (Lock, _) = (lock.parse()?, Dice::default());
    let dig = |_| {
        let mut is_open = vec![false; lock.size() as usize];
        let (mut way, mut deepest) = (vec![Code::ZERO], (0, Code::ZERO));
        while let Some(&room) = way.last() {
            is_open[room.index() as usize] = true;
            deepest = deepest.max((way.len(), room));
            let mut doors = lock.successors(room);
            let beyond = |door: Code| (2 * door.index()).wrapping_sub(room.index());
            doors.retain(|&door| {
                let next = Code::from_index(beyond(door));
                lock.successors(door).contains(&next) && !is_open[next.index() as usize]
            });
            match doors.get(dice.below(doors.len() as u32) as usize) {
                Some(&door) => {
                    is_open[door.index() as usize] = true;
                    way.push(Code::from_index(beyond(door)));
                }
                None => drop(way.pop()),
            }
        }
        Case::new(&lock, lock.codes().filter(|code| !is_open[code.index() as usize]), deepest.1)
    };
    Ok((0..(400_000 / lock.size()).clamp(1, 400)).map(dig).collect())
}

/// Numbers that are the same on every run, from a linear congruential generator's high bits.
#[derive(Default)]
pub(super) struct Dice(pub(super) u64);

impl Dice {
    pub(super) fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.0 >> 32) * u64::from(bound)) >> 32) as u32
    }
}
