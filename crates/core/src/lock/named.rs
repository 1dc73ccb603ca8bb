//! Moves that have a name: diagonal steps, and the presses of Lights Out.

use super::{Move, Rules, Term};

/// A game of Lights Out. A press changes a light and those beside it, and the lights are lettered
/// row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board {
    /// The number of rows.
    pub height: usize,
    /// The lights in a row.
    pub width: usize,
    /// The states of a light, of which 0 is off.
    pub states: u32,
    /// Whether opposite edges touch.
    pub wraps: bool,
}

impl Board {
    pub(super) fn rules(self) -> Rules {
        let lights = self.height * self.width;
        let listed = (0..lights).map(|light| self.press(light)).collect();
        Rules {
            listed,
            is_one_way: self.states > 2,
            ..Rules::of(vec![(self.states, false); lights])
        }
    }

    /// The move begins with the light that is pressed.
    fn press(self, light: usize) -> Move {
        let apart = |a: usize, b, size: usize| match a.abs_diff(b) {
            across if self.wraps => across.min(size - across),
            across => across,
        };
        let Self { height, width, .. } = self;
        let is_beside = |other: &usize| {
            apart(light / width, other / width, height) + apart(light % width, other % width, width)
                == 1
        };
        let changed = [light].into_iter().chain((0..height * width).filter(is_beside));
        Move(changed.map(|wheel| Term { wheel, step: 1 }).collect())
    }
}

impl Rules {
    /// The board, if these are the rules of Lights Out, whether by that name or written out. One wheel
    /// is no board, since `10:A:one-way` is far more likely a dial.
    pub fn board(&self) -> Option<Board> {
        let (lights, states) = (self.wheel_count(), self.kinds[0].0);
        let heights = (1..=lights).filter(|height| lights > 1 && lights.is_multiple_of(*height));
        let mut boards = heights.flat_map(|height| {
            [false, true].map(|wraps| Board { height, width: lights / height, states, wraps })
        });
        // The first move rules out nearly every board, and costs far less than all of them.
        boards.find(|board| self.listed.first() == Some(&board.press(0)) && board.rules() == *self)
    }

    /// The target that needs no naming: on a [board](Self::board), all lights off.
    pub fn usual_target(&self) -> Option<Vec<u16>> {
        self.board().map(|_| vec![0; self.wheel_count()])
    }
}

/// The moves that turn up to `most` of `wheels` wheels at once, each by one slot. Those of fewer
/// wheels come first, and none is another run backwards. There may be billions, so they are lazy.
pub(super) fn diagonal_moves(wheels: usize, most: usize) -> impl Iterator<Item = Move> {
    (1..=most.min(wheels)).flat_map(move |count| endings(Vec::new(), count, wheels))
}

/// Each move that has `terms`, and `more` of the later wheels.
fn endings(terms: Vec<Term>, more: usize, wheels: usize) -> Box<dyn Iterator<Item = Move>> {
    if more == 0 {
        return Box::new([Move(terms)].into_iter());
    }
    let (first, steps) = terms.last().map_or((0, &[1][..]), |last| (last.wheel + 1, &[1, -1]));
    let next = (first..=wheels - more)
        .flat_map(|wheel| steps.iter().map(move |&step| Term { wheel, step }));
    Box::new(next.flat_map(move |term| endings([&terms[..], &[term]].concat(), more - 1, wheels)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Lock;

    #[test]
    fn names_are_written_out() {
        for (given, shown) in [
            ("9s^2: Diagonal", "9s^2:A,B,A+B,A-B"),
            ("9s:diagonal:one-way", "9s:A:one-way"),
            ("5^3:diagonal2", "5^3:A,B,C,A+B,A-B,A+C,A-C,B+C,B-C"),
            ("5^3:diagonal", "5^3:A,B,C,A+B,A-B,A+C,A-C,B+C,B-C,A+B+C,A+B-C,A-B+C,A-B-C"),
            ("lights:2x3", "2^6:A+B+D,B+A+C+E,C+B+F,D+A+E,E+B+D+F,F+C+E"),
            ("Lights: 1 X 4: wrap", "2^4:A+B+D,B+A+C,C+B+D,D+A+C"),
            ("lights:2x1:3:wrap", "3^2:A+B,B+A:one-way"),
        ] {
            assert_eq!(given.parse::<Lock>().unwrap().to_string(), shown);
        }
    }

    #[test]
    fn refusals_say_what_is_expected() {
        for (given, why) in [
            ("4^5:diagonal", "up to four wheels"),
            ("4^9:diagonal2", "64 moves"),
            ("4^3:diagonal3", "diagonal2"),
            ("lights", "lights:5x5"),
            ("lights:5", "lights:5x5"),
            ("lights:5x5:wrap:wrap", "lights:5x5"),
            ("lights:0x5", "at least one"),
            ("lights:5x5:1", "2 to 32768"),
            ("lights:17x16", "256"),
            ("lights:99999999999x99999999999", "256"),
        ] {
            let error = given.parse::<Rules>().unwrap_err().to_string();
            assert!(error.contains(why), "{given}: {error}");
        }
    }

    #[test]
    fn a_board_is_recognised_when_written_out() {
        let board = |text: &str| {
            text.parse::<Rules>().unwrap().to_string().parse::<Rules>().unwrap().board()
        };
        assert_eq!(
            board("lights:16x16"),
            Some(Board { height: 16, width: 16, states: 2, wraps: false })
        );
        assert_eq!(
            board("lights:4x3:5:wrap"),
            Some(Board { height: 4, width: 3, states: 5, wraps: true })
        );
        assert_eq!((board("2^4"), board("2^3:A+B,B+A+C,C")), (None, None));
        assert_eq!((board("10:A:one-way"), board("2:A")), (None, None));
    }
}
