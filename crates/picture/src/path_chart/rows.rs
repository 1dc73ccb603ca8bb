//! The rows of a path chart: which codes of the path get one, and which *culprits* (the blockages
//! that force a detour) stand beside each.

use std::collections::BTreeSet;

use ninja_safe_core::{Blockage, Code, Lock, Names, Step};

use super::PathChart;
use crate::words::counted;

/// A longer path has a row for each run of one move. If those are too many, its middle is left out.
const MOST_ROWS: usize = 256;
/// The characters of the culprits beside one row.
const ROOM: usize = 80;

#[derive(Default)]
pub(super) struct Row {
    /// `None` for a break in the way.
    pub(super) code: Option<Code>,
    pub(super) turn: Option<u32>,
    pub(super) how: String,
    /// The slots that each wheel has gone up since the row before. Empty if the two are not joined.
    pub(super) moved: Vec<i64>,
    pub(super) wraps: bool,
    /// The culprits that one turn would meet, and the codes to which those turns lead.
    pub(super) culprits: Vec<Blockage>,
    pub(super) crosses: Vec<Code>,
}

/// The rows, and the culprits that are beside none.
pub(super) fn rows(chart: &PathChart) -> (Vec<Row>, Vec<Blockage>) {
    let PathChart { lock, start, target, path, culprits, .. } = chart;
    let end = |code, how: &str| Row { code, how: how.into(), ..Row::default() };
    let mut rows = vec![Row { turn: Some(0), ..end(*start, "start") }];
    if path.is_empty() {
        rows.extend([end(None, "no way"), end(*target, "target")]);
    } else {
        follow(lock, path, &mut rows);
    }
    let all: BTreeSet<_> = culprits.iter().copied().collect();
    let mut left = all.clone();
    for row in &mut rows {
        let Some(code) = row.code else { continue };
        let near =
            if row.code == *target { lock.predecessors(code) } else { lock.successors(code) };
        let mut room = ROOM;
        for near in near.into_iter().chain([code]) {
            for culprit in [Blockage::Code(near), Blockage::Turn(code.min(near), code.max(near))] {
                if all.contains(&culprit) {
                    row.crosses.push(near);
                    let length = lock.spell_blockage(culprit).len() + 1;
                    if length <= room {
                        room -= length;
                        row.culprits.push(culprit);
                        left.remove(&culprit);
                    }
                }
            }
        }
    }
    (rows, left.into_iter().collect())
}

/// Adds the rows after the start.
fn follow(lock: &Lock, path: &[Code], rows: &mut Vec<Row>) {
    let steps = match path.len() {
        ..=MOST_ROWS => path.windows(2).flat_map(|turn| lock.steps_along(turn)).collect(),
        _ => lock.steps_along(path),
    };
    let left_out =
        if steps.len() > MOST_ROWS { MOST_ROWS / 4..steps.len() - MOST_ROWS / 4 } else { 0..0 };
    let (mut turn, mut shown) = (0, 0);
    for (at, step) in steps.iter().enumerate() {
        let from = path[turn as usize];
        turn += step.times.unsigned_abs();
        if left_out.contains(&at) {
            continue;
        }
        let mut row = after(lock, from, step, turn);
        if at == left_out.end && at > 0 {
            let hidden = counted((turn - step.times.unsigned_abs() - shown) as usize, "turn");
            rows.push(Row { how: format!("{hidden} not shown"), ..Row::default() });
            row.moved.clear();
        }
        rows.push(row);
        shown = turn;
    }
}

fn after(lock: &Lock, from: Code, step: &Step, turn: u32) -> Row {
    let mut moved = vec![0; lock.wheel_count()];
    for term in lock.moves()[step.index].terms() {
        moved[term.wheel] = i64::from(term.step) * i64::from(step.times);
    }
    let mut wrapped = Vec::new();
    for (wheel, (slots, from)) in lock.slots().zip(lock.slots_at(from)).enumerate() {
        let to = i64::from(from) + moved[wheel];
        if slots == 2 {
            // Its two slots are next to each other either way round.
            moved[wheel] = to.rem_euclid(2) - i64::from(from);
        } else if !(0..i64::from(slots)).contains(&to) {
            wrapped.push(Lock::letter(wheel));
        }
    }
    let instruction = Names::new(lock.rules()).instruction(step.run());
    let how = instruction.trim_end_matches(" once").trim_end_matches(',');
    let how = match &wrapped[..] {
        [] => how.into(),
        [_] if !lock.is_linked() => format!("{how}, wraps"),
        wheels => format!("{how}, wraps {}", wheels.join(" ")),
    };
    let wraps = !wrapped.is_empty();
    Row { code: Some(step.to), turn: Some(turn), how, moved, wraps, ..Row::default() }
}
