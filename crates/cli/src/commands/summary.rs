//! The rows of `analyze --summary`.

use ninja_safe_core::{Group, Summary};

use crate::output::{Cell, Column, Rows, Type};

pub(super) const COLUMNS: [Column; 8] = [
    Column("lock", Type::Text),
    Column("blocked_count", Type::Integer),
    Column("safes", Type::Integer),
    Column("mean_reachable", Type::Real),
    Column("min_reachable", Type::Integer),
    Column("max_reachable", Type::Integer),
    Column("mean_max_turns", Type::Real),
    Column("max_turns", Type::Integer),
];

pub(super) fn rows(summary: &Summary, mut rows: Rows) -> Rows {
    for (lock, groups) in summary.locks() {
        for &Group { blocked_count, reachable, max_turns, .. } in groups {
            rows.push(&[
                Cell::Lock(lock),
                Cell::count(blocked_count),
                Cell::Integer(reachable.count() as i64),
                Cell::Real(reachable.mean()),
                Cell::Integer(reachable.least()),
                Cell::Integer(reachable.most()),
                Cell::Real(max_turns.mean()),
                Cell::Integer(max_turns.most()),
            ]);
        }
    }
    rows
}
