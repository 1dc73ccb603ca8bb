//! A lower bound from small groups of wheels (pattern databases).
//!
//! Look at just a few wheels, and they are a small lock, with the parts of the moves that turn them
//! and the patterns that name no others. The ordinary search gives all its distances. No way on the
//! whole lock is shorter than any group's distance, or than their sum divided by the most groups that
//! one move turns. The bound is exact if no move links two groups and they hold all the blockages.

use super::HugeSafe;
use super::directions::Direction;
use crate::safe::Heading;
use crate::{Blockage, Code, Distance, Lock, LockBuilder, Rules, SafeBuilder, memory};

pub(super) struct Groups {
    /// The wheels of each group, in order.
    wheels: Vec<Vec<usize>>,
    /// For each direction, the groups that it turns.
    pub(super) turned_by: Vec<Vec<usize>>,
    /// The most groups that one turn changes.
    pub(super) most_turned: u64,
}

impl Groups {
    /// Joins the wheels that a pattern names, and then those that moves link, while a group has up to
    /// `most_codes` codes and all of them a few times that.
    pub(super) fn new(safe: &HugeSafe, directions: &[Direction], most_codes: u64) -> Self {
        let rules = safe.rules();
        let alone = || (0..rules.wheel_count()).map(|wheel| vec![wheel]).collect::<Vec<_>>();
        let linked = directions.iter().fold(alone(), |groups, direction| {
            joined(&groups, &direction.terms.iter().map(|term| term.wheel).collect::<Vec<_>>())
        });
        let mut named: Vec<_> = safe
            .blockages
            .by_wheels
            .keys()
            .filter(|wheels| size(rules, wheels) <= most_codes)
            .collect();
        named.sort_by_key(|wheels| wheels.len());
        let mut wheels = alone();
        for wanted in named
            .into_iter()
            .take(Rules::MAX_WHEELS)
            .chain(&linked)
            .filter(|wanted| wanted.len() > 1)
        {
            let groups = joined(&wheels, wanted);
            let sizes =
                || groups.iter().filter(|group| group.len() > 1).map(|group| size(rules, group));
            if sizes().all(|size| size <= most_codes) && sizes().sum::<u64>() <= 8 * most_codes {
                wheels = groups;
            }
        }
        let mut group_of = vec![0; rules.wheel_count()];
        for (group, wheels) in wheels.iter().enumerate() {
            wheels.iter().for_each(|&wheel| group_of[wheel] = group);
        }
        let turned_by = |direction: &Direction| {
            let mut groups: Vec<_> =
                direction.terms.iter().map(|term| group_of[term.wheel]).collect();
            groups.sort_unstable();
            groups.dedup();
            groups
        };
        let turned_by: Vec<_> = directions.iter().map(turned_by).collect();
        let most_turned = turned_by.iter().map(Vec::len).max().unwrap_or(1) as u64;
        Self { wheels, turned_by, most_turned }
    }

    pub(super) fn len(&self) -> usize {
        self.wheels.len()
    }

    /// The index of a code on a group's small lock.
    #[inline]
    pub(super) fn index(&self, rules: &Rules, group: usize, code: &[u16]) -> usize {
        let wheels = self.wheels[group].iter();
        wheels.fold(0, |index, &wheel| {
            index * rules.kinds[wheel].0 as usize + usize::from(code[wheel])
        })
    }

    /// For each index of a group, the turns that a search with this heading needs to reach `goal`.
    pub(super) fn turns_to(
        &self,
        safe: &HugeSafe,
        directions: &[Direction],
        (group, goal): (usize, usize),
        heading: Heading,
    ) -> Vec<Distance> {
        let (rules, wheels) = (safe.rules(), &self.wheels[group]);
        // The distances are counted from the goal, so against the heading.
        let sign = if heading == Heading::Forward { -1 } else { 1 };
        let place = |wheel: usize| wheels.iter().position(|&known| known == wheel);
        let mut moves: Vec<Vec<_>> = (directions.iter().zip(&self.turned_by))
            .filter(|(one, groups)| groups.contains(&group) && (one.sign > 0 || rules.is_one_way()))
            .map(|(one, _)| {
                one.terms
                    .iter()
                    .filter_map(|term| Some((place(term.wheel)?, sign * term.step)))
                    .collect()
            })
            .collect();
        moves.sort_unstable();
        moves.dedup();
        let len = size(rules, wheels) as usize;
        if moves.is_empty() {
            let mut turns = memory::filled(Distance::CUT_OFF, len);
            turns[goal] = Distance::new(0);
            return turns;
        }
        let builder =
            wheels.iter().fold(LockBuilder::new(), |builder, &wheel| match rules.kinds[wheel] {
                (slots, true) => builder.slider(slots),
                (slots, false) => builder.wheel(slots),
            });
        let lock = moves
            .into_iter()
            .fold(builder, LockBuilder::add_move)
            .one_way(rules.is_one_way())
            .build();
        // A group with more moves than a small lock may have gives no bound.
        lock.ok()
            .and_then(|lock| distances(safe, &lock, wheels, goal))
            .unwrap_or_else(|| memory::filled(Distance::new(0), len))
    }
}

/// The distances from `goal` on the small lock of these wheels, past the patterns that name no others.
fn distances(safe: &HugeSafe, lock: &Lock, wheels: &[usize], goal: usize) -> Option<Vec<Distance>> {
    let mut builder = SafeBuilder::new(lock);
    let lists = safe.blockages.by_wheels.iter();
    for (named, table) in
        lists.filter(|(named, _)| named.iter().all(|wheel| wheels.contains(wheel)))
    {
        for slots in table.codes() {
            let slot = |wheel| Some(u32::from(slots[named.binary_search(wheel).ok()?]));
            builder.add(Blockage::Pattern(lock.pattern(wheels.iter().map(slot))?)).ok()?;
        }
    }
    Some(builder.finish(Code(goal as u32)).ok()?.distances().within(0..lock.size()))
}

fn size(rules: &Rules, wheels: &[usize]) -> u64 {
    wheels.iter().fold(1, |size, &wheel| size.saturating_mul(rules.kinds[wheel].0.into()))
}

/// The groups, with those that have any of `wheels` made one.
fn joined(groups: &[Vec<usize>], wheels: &[usize]) -> Vec<Vec<usize>> {
    let (touched, mut others): (Vec<_>, Vec<_>) =
        groups.iter().cloned().partition(|group| group.iter().any(|wheel| wheels.contains(wheel)));
    let mut group = touched.concat();
    group.sort_unstable();
    others.push(group);
    others
}
