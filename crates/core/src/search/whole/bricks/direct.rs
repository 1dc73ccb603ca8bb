//! Counts the direct codes during a BFS with diagonal moves, which spares keeping the distances.
//!
//! A code that takes `t` turns has no wheel more than `t` slots from the start. It is direct if some
//! wheel is exactly that far, so the direct codes of a level lie on the faces of a box.

use fearless_simd::{Level, dispatch};

use super::Bricking;
use crate::Code;
use crate::search::whole::bfs::Reached;
use crate::search::whole::layout::Board;
use crate::search::whole::simd::LINE;

pub(crate) struct DirectCount<'a> {
    bricking: &'a Bricking,
    /// The start's slots.
    origin: Vec<u32>,
    pub(crate) count: u32,
    /// The level after the last that had a direct code. None can lie beyond it.
    limit: u32,
}

impl<'a> DirectCount<'a> {
    /// `None` unless the moves are diagonal.
    pub(in crate::search::whole) fn new(
        bricking: &'a Bricking,
        Code(mut start): Code,
    ) -> Option<Self> {
        let origin = bricking.axes.iter().map(|axis| axis.wheel.take_slot(&mut start));
        bricking.is_diagonal.then(|| Self {
            bricking,
            origin: origin.collect(),
            count: 0,
            limit: 0,
        })
    }

    pub(crate) fn note(&mut self, reached: &Reached<'_>) {
        match *reached {
            Reached::Thin(entries) => {
                for entry in entries {
                    if entry.turns <= self.limit {
                        let mut slots = self.bricking.slots_at(entry.position()).zip(&self.origin);
                        let is_direct = slots
                            .any(|((axis, slot), &at)| axis.wheel.gap(slot, at) == entry.turns);
                        self.add(is_direct.into(), entry.turns);
                    }
                }
            }
            Reached::Thick { board, chunks, turns, .. } if turns <= self.limit => {
                self.add(self.on_faces(board, chunks, turns), turns);
            }
            Reached::Thick { .. } => {}
        }
    }

    fn add(&mut self, count: u32, turns: u32) {
        self.count += count;
        self.limit = self.limit.max(turns + u32::from(count > 0));
    }

    fn on_faces(&self, board: &Board, stacks: &[u32], turns: u32) -> u32 {
        // For each wheel's two faces, the slot of the stacks that hold it, and its bits in those.
        let faces = self.bricking.axes.iter().zip(&self.origin).map(|(axis, &at)| {
            let slots = axis.wheel.slots;
            let faces = [at + turns, at + slots - turns % slots].map(|slot| {
                let (slot, nothing) = (slot % slots, [0; LINE]);
                let bits =
                    if axis.wheel.gap(slot, at) == turns { axis.face(slot) } else { nothing };
                (slot / axis.stack_slots(), bits)
            });
            (axis.coarse, faces)
        });
        let (faces, mut count) = (Vec::from_iter(faces), 0);
        dispatch!(Level::new(), _ => for &stack in stacks {
            let (mut rest, mut wanted) = (stack, [0; LINE]);
            for (coarse, faces) in &faces {
                let slot = coarse.take_slot(&mut rest);
                for (holder, bits) in faces {
                    let all = u64::from(*holder == slot).wrapping_neg();
                    wanted = std::array::from_fn(|at| wanted[at] | bits[at] & all);
                }
            }
            for (word, wanted) in board.bits()[LINE * stack as usize..][..LINE].iter().zip(wanted) {
                count += (word & wanted).count_ones();
            }
        });
        count
    }
}
