//! A breadth-first search from one end, which can pause and go on. The codes that it has met are a
//! *ball*, and those at one distance a *level*.

use std::ops::Range;

use super::budget::{Meter, Stop};
use super::code_table::CodeTable;
use super::rounds::Question;
use crate::memory;
use crate::safe::Heading;

pub(super) struct Ball {
    heading: Heading,
    /// Nearest first.
    pub(super) codes: CodeTable,
    /// The direction in which each code was reached.
    entered_by: Vec<u16>,
    /// The numbers of the codes in each complete level.
    pub(super) levels: Vec<Range<usize>>,
    /// The first code whose turns have not been made.
    next: usize,
}

impl Ball {
    pub(super) fn new(centre: &[u16], heading: Heading) -> Self {
        let mut codes = CodeTable::new(centre.len());
        codes.insert(centre);
        Self {
            heading,
            codes,
            entered_by: vec![0],
            levels: Vec::from([Range { start: 0, end: 1 }]),
            next: 0,
        }
    }

    /// The distance of the last complete level.
    pub(super) fn radius(&self) -> usize {
        self.levels.len() - 1
    }

    /// Completes one more level, and returns it.
    pub(super) fn grow(
        &mut self,
        question: &Question<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Range<usize>, Stop> {
        let (end, safe) = (self.levels[self.radius()].end, question.safe);
        let (mut code, mut near) = (safe.start.clone(), safe.start.clone());
        while self.next < end {
            meter.pause_if_due(self.codes.footprint())?;
            code.copy_from_slice(self.codes.code(self.next));
            for (number, direction) in (0..).zip(&question.directions) {
                meter.spend(4 + direction.terms.len() + self.codes.work_a_lookup())?;
                near.copy_from_slice(&code);
                if direction.turn(safe.rules(), &mut near, self.heading)
                    && safe.is_open(&code, &near, &direction.terms, meter)?
                    && self.codes.insert(&near).1
                {
                    meter.spend(self.codes.work_a_lookup())?;
                    meter.hold(self.codes.bytes_a_code())?;
                    memory::push(&mut self.entered_by, number);
                }
            }
            self.next += 1;
        }
        memory::push(&mut self.levels, end..self.codes.len());
        Ok(end..self.codes.len())
    }

    /// The directions that lead from `code` back to the centre, if it is at most `radius` away.
    pub(super) fn trail(
        &self,
        question: &Question<'_>,
        code: &[u16],
        radius: usize,
    ) -> Option<Vec<u16>> {
        let mut number =
            self.codes.find(code).filter(|&number| number < self.levels[radius].end)?;
        let (mut code, mut trail) = (code.to_vec(), Vec::new());
        while number > 0 {
            trail.push(self.entered_by[number]);
            let direction = &question.directions[usize::from(self.entered_by[number])];
            direction.turn(question.safe.rules(), &mut code, self.heading.opposite());
            number = self.codes.find(&code)?;
        }
        Some(trail)
    }
}
