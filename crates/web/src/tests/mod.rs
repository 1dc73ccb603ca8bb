mod edit;
mod link;
mod open;
mod solve;

use crate::{Fields, Maze, Puzzle};

fn puzzle(lock: &str, start: &str, target: &str, blocked: &str) -> Puzzle {
    Puzzle::Lock(Fields {
        lock: lock.into(),
        start: start.into(),
        target: target.into(),
        blocked: blocked.into(),
    })
}

/// A maze with straight steps, from its rows between spaces.
fn maze(rows: &str) -> Maze {
    let rows = Vec::from_iter(rows.split(' '));
    Maze {
        rows: rows.len(),
        columns: rows[0].len(),
        cells: rows.concat(),
        is_diagonal: false,
        cuts_corners: false,
        has_lengths: false,
    }
}
