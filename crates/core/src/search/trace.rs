//! Traces the path of [`Safe::path`](crate::Safe::path) back from a target, given any source of
//! distances.

use crate::{Code, Lock, memory};

/// The path of [`Safe::path`](crate::Safe::path) to a `target` at `turns`, in a safe that blocks
/// no turn and whose distances `turns_of` gives. `None` if some code on the way has no predecessor
/// one turn nearer, which true distances rule out.
///
/// # Errors
///
/// The first that `turns_of` gives.
pub fn trace_path<E>(
    lock: &Lock,
    target: Code,
    turns: u32,
    turns_of: impl FnMut(Code) -> Result<Option<u32>, E>,
) -> Result<Option<Vec<Code>>, E> {
    trace_path_past(lock, target, turns, turns_of, |_, _| Ok(false))
}

/// As [`trace_path`], where `is_blocked` tells whether the turn between two codes is.
///
/// # Errors
///
/// The first that either callback gives.
pub fn trace_path_past<E>(
    lock: &Lock,
    target: Code,
    turns: u32,
    mut turns_of: impl FnMut(Code) -> Result<Option<u32>, E>,
    mut is_blocked: impl FnMut(Code, Code) -> Result<bool, E>,
) -> Result<Option<Vec<Code>>, E> {
    let (mut path, mut before) = (vec![target], Vec::new());
    'steps: for nearer in (0..turns).rev() {
        let here = path[path.len() - 1];
        before.clear();
        let backward = lock.directions().backward;
        lock.stepper().each(lock.inside(here), backward, |_, near| before.push(Code(near)));
        before.sort_unstable();
        for &near in &before {
            if turns_of(near)? == Some(nearer) && !is_blocked(near, here)? {
                memory::push(&mut path, near);
                continue 'steps;
            }
        }
        return Ok(None);
    }
    path.reverse();
    Ok(Some(path))
}
