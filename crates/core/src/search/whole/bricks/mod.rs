//! BFS in *bricks*, for two to four long wheels that each go a slot at a time, alone or with every
//! diagonal move.
//!
//! A brick is a box of codes that fills a word, such as 4 x 16, and a *stack* of eight bricks fills
//! a line. On long wheels a frontier is a thin shell, which would cross a tile at only a code or two.
//! It crosses a stack at many. docs/architecture.md has a diagram.

mod adjacency;
mod axis;
mod bricking;
mod diagonal;
mod direct;
mod frontier;
mod grid;
mod rows;
mod shifts;
mod stack_list;

pub(super) use self::bricking::Bricking;
pub(crate) use self::direct::DirectCount;
use self::frontier::InBricks;
use super::kernels::Kernels;
use super::turn_masks::TurnMasks;
use crate::tuning::Tuning;

/// Also marks the padding as `seen`, so that no turn leads into it.
pub(super) fn kernels<'a>(
    bricking: &'a Bricking,
    masks: Option<TurnMasks>,
    tuning: &'a Tuning,
    seen: &mut [u64],
) -> Box<dyn Kernels + 'a> {
    bricking.fill_padding(seen);
    match bricking.axes.len() {
        2 => Box::new(InBricks::<2>::new(bricking, masks, tuning)),
        3 => Box::new(InBricks::<3>::new(bricking, masks, tuning)),
        _ => Box::new(InBricks::<4>::new(bricking, masks, tuning)),
    }
}
