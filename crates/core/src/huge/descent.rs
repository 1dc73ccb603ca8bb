//! A depth-first search from one end for a way of exactly so many turns (a round of IDA*).
//!
//! It aims at one level of the [`Ball`] round the far end, the *rim*, so it is not misled by the
//! blockages inside that. Each bound keeps a [`Shortlist`] of the aims that are still within reach,
//! and a turn that would empty either list is not made. A code that leads nowhere is remembered.

use rustc_hash::FxHashMap;

use super::ball::Ball;
use super::budget::{Meter, Stop};
use super::code_table::CodeTable;
use super::presses::{NO_WAY, Presses};
use super::rounds::Question;
use crate::safe::Heading;
use crate::tuning::WORK_A_TABLE;
use crate::{Distance, memory};

/// Codes from which the far end is known to be more than so many turns away.
pub(super) struct RuledOut {
    codes: CodeTable,
    more_than: Vec<u64>,
}

impl RuledOut {
    pub(super) fn new(wheel_count: usize) -> Self {
        Self { codes: CodeTable::new(wheel_count), more_than: Vec::new() }
    }

    fn rules_out(&self, code: &[u16], turns: u64) -> bool {
        self.codes.find(code).is_some_and(|number| self.more_than[number] >= turns)
    }

    fn add(&mut self, code: &[u16], turns: u64, meter: &mut Meter<'_>) -> Result<(), Stop> {
        match self.codes.insert(code) {
            (number, false) => self.more_than[number] = turns,
            (_, true) => {
                memory::push(&mut self.more_than, turns);
                meter.hold(self.codes.bytes_a_code())?;
            }
        }
        meter.spend(2 * self.codes.work_a_lookup())
    }
}

/// For each code on the search's path, the aims that are within reach, with a bound for each.
struct Shortlist {
    aims: Vec<(usize, u64)>,
    /// Where each code's aims begin.
    firsts: Vec<usize>,
}

impl Shortlist {
    fn new(aims: Vec<(usize, u64)>) -> Self {
        Self { aims, firsts: vec![0] }
    }

    fn len(&self) -> usize {
        self.aims.len() - self.firsts[self.firsts.len() - 1]
    }

    /// Adds the list of the next code: the aims for which `after` gives a new bound. If there are
    /// any, tells whether one of them has come nearer.
    #[inline]
    fn push(&mut self, mut after: impl FnMut(usize, u64) -> Option<u64>) -> Option<bool> {
        let (end, mut is_nearer) = (self.aims.len(), false);
        for at in end - self.len()..end {
            let (aim, bound) = self.aims[at];
            if let Some(new) = after(aim, bound) {
                is_nearer |= new < bound;
                memory::push(&mut self.aims, (aim, new));
            }
        }
        memory::push(&mut self.firsts, end);
        (self.aims.len() > end).then_some(is_nearer)
    }

    fn pop(&mut self) {
        self.aims.truncate(self.firsts.pop().unwrap_or(0));
    }

    fn footprint(&self) -> usize {
        size_of_val(&self.aims[..]) + size_of_val(&self.firsts[..])
    }
}

/// A code on the search's path.
struct Frame {
    /// The direction that led here. It is tried first, so that the way has few changes of move.
    entered_by: u16,
    /// The directions that have been tried. They are gone through twice: for the turns that come
    /// nearer, and then for any others.
    tried: u16,
    has_others: bool,
}

pub(super) struct Descent<'a> {
    question: &'a Question<'a>,
    heading: Heading,
    far: &'a Ball,
    radius: usize,
    /// The distances within a group of wheels to one of its indices.
    tables: Vec<Vec<Distance>>,
    /// For each code of the rim, the table of each group.
    tables_of: Vec<Vec<usize>>,
    /// The bytes of those two.
    footprint: usize,
}

/// The state of one search.
struct Walk<'a> {
    code: Vec<u16>,
    near: Vec<u16>,
    frames: Vec<Frame>,
    /// The aims are codes of the rim, and a bound is the sum over the groups.
    by_groups: Shortlist,
    by_presses: Option<ByPresses<'a>>,
}

/// The aims are solutions: how often to press each axis.
struct ByPresses<'a> {
    presses: &'a Presses,
    solutions: Vec<Vec<i64>>,
    made: Vec<i64>,
    shortlist: Shortlist,
}

impl<'a> Descent<'a> {
    pub(super) fn new(
        question: &'a Question<'a>,
        heading: Heading,
        (far, radius): (&'a Ball, usize),
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let Question { safe, directions, groups, .. } = question;
        let (mut tables, mut tables_of, mut footprint) = (Vec::new(), Vec::new(), 0);
        let mut known = FxHashMap::default();
        for goal in far.levels[radius].clone().map(|number| far.codes.code(number)) {
            let mut numbers = Vec::with_capacity(groups.len());
            for group in 0..groups.len() {
                meter.pause_if_due(footprint)?;
                let key = (group, groups.index(safe.rules(), group, goal));
                let number = *known.entry(key).or_insert(tables.len());
                if number == tables.len() {
                    tables.push(groups.turns_to(safe, directions, key, heading));
                    footprint += size_of_val(&tables[number][..]);
                    meter.spend(
                        WORK_A_TABLE
                            + 2 * tables[number].len()
                            + 8 * safe.blockages.by_wheels.len(),
                    )?;
                }
                numbers.push(number);
            }
            footprint += size_of_val(&numbers[..]);
            meter.spend(8 * numbers.len())?;
            tables_of.push(numbers);
        }
        Ok(Self { question, heading, far, radius, tables, tables_of, footprint })
    }

    /// The turns from `code` to a code of the rim within each group, or [`NO_WAY`].
    #[inline]
    fn group_turns(&self, aim: usize, group: usize, code: &[u16]) -> u64 {
        let index = self.question.groups.index(self.question.safe.rules(), group, code);
        self.tables[self.tables_of[aim][group]][index].turns().map_or(NO_WAY, u64::from)
    }

    /// The sum of those over the groups, and the bound that they give.
    fn group_bound(&self, aim: usize, code: &[u16]) -> (u64, u64) {
        let each = (0..self.question.groups.len()).map(|group| self.group_turns(aim, group, code));
        let (sum, most) =
            each.fold((0u64, 0), |(sum, most), turns| (sum.saturating_add(turns), turns.max(most)));
        (sum, most.max(sum.div_ceil(self.question.groups.most_turned)))
    }

    /// The fewest turns that the groups allow between the two ends, or [`NO_WAY`].
    pub(super) fn least_turns(&self) -> u64 {
        let end = self.question.end(self.heading);
        let least = (0..self.tables_of.len()).map(|aim| self.group_bound(aim, end).1).min();
        least.unwrap_or(NO_WAY).saturating_add(self.radius as u64)
    }

    /// The solutions that lead from this end to the rim in up to `left` turns.
    fn by_presses(
        &self,
        presses: &'a Presses,
        left: u64,
        meter: &mut Meter<'_>,
    ) -> Result<ByPresses<'a>, Stop> {
        let (end, mut solutions, mut aims) =
            (self.question.end(self.heading), Vec::new(), Vec::new());
        for goal in self.far.levels[self.radius].clone().map(|number| self.far.codes.code(number)) {
            let ends = if self.heading == Heading::Forward { (end, goal) } else { (goal, end) };
            presses.each_solution(ends, left, meter, &mut |counts, turns, meter| {
                aims.push((solutions.len(), turns));
                solutions.push(counts.to_vec());
                meter
                    .pause_if_due(self.footprint + solutions.len() * (48 + size_of_val(counts)))
                    .map(|()| left)
            })?;
        }
        let made = vec![0; solutions.first().map_or(0, Vec::len)];
        Ok(ByPresses { presses, solutions, made, shortlist: Shortlist::new(aims) })
    }

    /// The directions of a way of `turns` turns from this end to the other, if there is one. There
    /// must be no shorter way.
    pub(super) fn search(
        &self,
        turns: u64,
        presses: Option<&'a Presses>,
        ruled_out: &mut RuledOut,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<u16>>, Stop> {
        let (code, to_rim) = (self.question.end(self.heading).to_vec(), turns - self.radius as u64);
        meter.spend(2 * self.tables_of.len() * code.len())?;
        let bounds = (0..self.tables_of.len()).map(|aim| (aim, self.group_bound(aim, &code)));
        let aims =
            bounds.filter(|&(_, (_, bound))| bound <= to_rim).map(|(aim, (sum, _))| (aim, sum));
        let mut walk = Walk {
            by_groups: Shortlist::new(aims.collect()),
            by_presses: presses
                .map(|presses| self.by_presses(presses, to_rim, meter))
                .transpose()?,
            frames: vec![Frame { entered_by: 0, tried: 0, has_others: false }],
            near: code.clone(),
            code,
        };
        while let Some(depth) = (walk.frames.len() as u64).checked_sub(1) {
            meter.pause_if_due(self.footprint + walk.footprint())?;
            if depth < to_rim {
                if self.advance(&mut walk, to_rim - depth - 1, ruled_out, meter)? {
                    continue;
                }
                ruled_out.add(&walk.code, turns - depth, meter)?;
            } else if let Some(rest) = self.far.trail(self.question, &walk.code, self.radius) {
                return Ok(Some(
                    walk.frames[1..].iter().map(|frame| frame.entered_by).chain(rest).collect(),
                ));
            }
            self.retreat(&mut walk);
        }
        Ok(None)
    }

    /// Makes the next turn from the walk's code after which the rim may be `left` turns away.
    fn advance(
        &self,
        walk: &mut Walk<'_>,
        left: u64,
        ruled_out: &RuledOut,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stop> {
        let Question { safe, directions, .. } = self.question;
        let (count, top) = (directions.len() as u16, walk.frames.len() - 1);
        loop {
            let frame = &mut walk.frames[top];
            let wants_nearer = frame.tried < count;
            if frame.tried == if frame.has_others { 2 * count } else { count } {
                return Ok(false);
            }
            let number = (frame.entered_by + frame.tried) % count;
            let (direction, before) =
                (&directions[usize::from(number)], &directions[usize::from(frame.entered_by)]);
            frame.tried += 1;
            if top > 0 && (direction.axis, direction.sign) == (before.axis, -before.sign) {
                continue;
            }
            let Some(is_nearer) = self.narrow(walk, number.into(), left, meter)? else { continue };
            walk.frames[top].has_others |= !is_nearer;
            if is_nearer == wants_nearer {
                meter.spend(ruled_out.codes.work_a_lookup())?;
                if !ruled_out.rules_out(&walk.near, left + self.radius as u64)
                    && safe.is_open(&walk.code, &walk.near, &direction.terms, meter)?
                {
                    std::mem::swap(&mut walk.code, &mut walk.near);
                    walk.by_presses
                        .iter_mut()
                        .for_each(|by| by.made[direction.axis] += direction.sign);
                    memory::push(
                        &mut walk.frames,
                        Frame { entered_by: number, tried: 0, has_others: false },
                    );
                    return Ok(true);
                }
            }
            walk.pop_lists();
        }
    }

    /// Sets the walk's `near` to the code in a direction, and adds its shortlists. If either would be
    /// empty, adds none. Otherwise tells whether the turn comes nearer.
    #[inline]
    fn narrow(
        &self,
        walk: &mut Walk<'_>,
        number: usize,
        left: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<bool>, Stop> {
        let Question { safe, directions, groups, .. } = self.question;
        let Walk { code, near, by_groups, by_presses, .. } = walk;
        let (direction, mut by_algebra) = (&directions[number], None);
        if let Some(ByPresses { presses, solutions, made, shortlist }) = by_presses {
            meter.spend(3 + 2 * shortlist.len())?;
            by_algebra = shortlist.push(|aim, bound| {
                let due = solutions[aim][direction.axis] - made[direction.axis];
                let [before, after] =
                    [due, due - direction.sign].map(|due| presses.turns(direction.axis, due));
                Some((bound - before).saturating_add(after)).filter(|&bound| bound <= left)
            });
            if by_algebra.is_none() {
                shortlist.pop();
                return Ok(None);
            }
        }
        meter.spend(4 + code.len() / 32 + direction.terms.len() * (1 + 2 * by_groups.len()))?;
        near.copy_from_slice(code);
        let (stays_on, mut full_bounds) = (direction.turn(safe.rules(), near, self.heading), 0);
        let by_tables = by_groups.push(|aim, sum| {
            let mut turned = groups.turned_by[number].iter();
            let sum = turned.try_fold(stays_on.then_some(sum)?, |sum, &group| {
                let after =
                    Some(self.group_turns(aim, group, near)).filter(|&turns| turns <= left)?;
                Some(sum + after - self.group_turns(aim, group, code))
            })?;
            // Only a sum past `left` can hide a group that is out of reach.
            full_bounds += usize::from(sum > left && sum <= left * groups.most_turned);
            (sum <= left
                || sum <= left * groups.most_turned && self.group_bound(aim, near).1 <= left)
                .then_some(sum)
        });
        if by_tables.is_none() {
            walk.pop_lists();
        }
        meter.spend(full_bounds * groups.len())?;
        Ok(by_tables.map(|is_nearer| by_algebra.unwrap_or(is_nearer)))
    }

    /// Undoes the last turn, or ends the walk if there is none.
    fn retreat(&self, walk: &mut Walk<'_>) {
        let Some(frame) = walk.frames.pop().filter(|_| !walk.frames.is_empty()) else { return };
        let direction = &self.question.directions[usize::from(frame.entered_by)];
        direction.turn(self.question.safe.rules(), &mut walk.code, self.heading.opposite());
        walk.by_presses.iter_mut().for_each(|by| by.made[direction.axis] -= direction.sign);
        walk.pop_lists();
    }
}

impl Walk<'_> {
    fn pop_lists(&mut self) {
        self.by_groups.pop();
        self.by_presses.iter_mut().for_each(|by| by.shortlist.pop());
    }

    fn footprint(&self) -> usize {
        let by_presses = |by: &ByPresses<'_>| {
            by.shortlist.footprint() + by.solutions.len() * size_of_val(&by.made[..])
        };
        size_of_val(&self.frames[..])
            + self.by_groups.footprint()
            + self.by_presses.as_ref().map_or(0, by_presses)
    }
}
