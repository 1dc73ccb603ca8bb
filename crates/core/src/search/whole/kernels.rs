//! What the [BFS](super::bfs()) asks of tiles and of bricks.

use super::layout::Board;
use super::queue::{Entry, Queue};

/// Takes one search's frontier from level to level, in one layout. A *thin* frontier is in the
/// caller's queue, and a *thick* one is a bitset that is kept here. `seen` has the positions that
/// are blocked or already reached.
pub(super) trait Kernels {
    /// A position as [the queue keeps it](Entry::packed).
    fn pack(&self, position: u32) -> u64;

    /// [Advances](Queue::advance) the queue, by the method that suits its deepest level.
    fn step_thin(&self, queue: &mut Queue, seen: &mut [u64], batch: usize);

    /// Whether the queue's deepest level would be cheaper as a bitset.
    fn is_thick(&mut self, level: &[Entry]) -> bool;

    /// Makes these positions the thick frontier.
    fn assign(&mut self, positions: &mut dyn Iterator<Item = u32>);

    /// Moves the thick frontier on a level and returns its size. If that is zero, it stays.
    fn step_thick(&mut self, seen: &mut [u64]) -> u32;

    /// The thick frontier is the bits of this board in these chunks.
    fn thick(&self) -> (&Board, &[u32]);

    /// Whether the thick frontier, which has `count` codes, would be cheaper as a queue.
    fn is_thin(&self, count: usize) -> bool;
}
