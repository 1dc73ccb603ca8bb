//! A lock as the chest's controls see it, and what each does to it.

use ninja_safe_core::{Lock, LockBuilder, Rules};
use serde::{Deserialize, Serialize};

use crate::refusal::Result;
use crate::{End, Slots};

/// A lock's wheels and moves, without notation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Shape {
    wheels: Vec<Wheel>,
    moves: Vec<Vec<Term>>,
    is_one_way: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
struct Wheel {
    slots: u32,
    is_slider: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
struct Term {
    wheel: usize,
    step: i32,
}

/// A change to the wheels or the moves. Where a wheel is left out, all are meant.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Reshape {
    /// Sets the number of wheels. A new one is like the last, with a move of its own.
    Wheels(usize),
    /// Sets a wheel's number of slots.
    Slots(Option<usize>, u32),
    /// Sets whether a wheel is a slider.
    Slider(Option<usize>, bool),
    /// In a move, takes a wheel on from still, to with it, to against it, and back to still.
    Link(usize, usize),
    /// Adds a move of the first wheel.
    AddMove,
    /// Removes a move.
    RemoveMove(usize),
    /// Sets whether the moves run only forwards.
    OneWay(bool),
}

fn alone(wheel: usize) -> Vec<Term> {
    vec![Term { wheel, step: 1 }]
}

/// The items that `wheel` means.
fn chosen<T>(items: &mut [T], wheel: Option<usize>) -> impl Iterator<Item = (usize, &mut T)> {
    items.iter_mut().enumerate().filter(move |&(at, _)| wheel.is_none_or(|wheel| wheel == at))
}

impl Shape {
    pub(crate) fn of(rules: &Rules) -> Self {
        let wheels = rules.slots().zip(rules.sliders());
        let moves = rules.moves().iter().map(|made| {
            made.terms().iter().map(|term| Term { wheel: term.wheel, step: term.step }).collect()
        });
        Self {
            wheels: wheels.map(|(slots, is_slider)| Wheel { slots, is_slider }).collect(),
            moves: moves.collect(),
            is_one_way: rules.is_one_way(),
        }
    }

    pub(crate) fn rules(&self) -> Result<Rules> {
        let mut lock = LockBuilder::new().one_way(self.is_one_way);
        for &Wheel { slots, is_slider } in &self.wheels {
            lock = if is_slider { lock.slider(slots) } else { lock.wheel(slots) };
        }
        // A lock that lists no moves has these, and a shorter notation.
        if self.moves != Vec::from_iter((0..self.wheels.len()).map(alone)) {
            for terms in &self.moves {
                lock = lock.add_move(terms.iter().map(|term| (term.wheel, term.step)));
            }
        }
        // Each control has checked all but the number of moves, whose limit depends on the size.
        Ok(lock.build_rules().map_err(|_| "This lock can take no more moves.")?)
    }

    pub(crate) fn own_steps(&self) -> Option<Vec<i32>> {
        let own = |(wheel, terms): (usize, &Vec<Term>)| {
            terms.first().filter(|term| term.wheel == wheel).map(|term| term.step)
        };
        let steps = self.moves.iter().enumerate().map(own).collect::<Option<Vec<_>>>();
        steps.filter(|steps| steps.len() == self.wheels.len())
    }

    pub(super) fn changed(mut self, change: &Reshape) -> Result<Self> {
        match *change {
            Reshape::Wheels(count) => self.set_count(count)?,
            Reshape::Slots(_, slots) if !(2..=Lock::MAX_SLOTS).contains(&slots) => {
                return Err(format!("A slider has from 2 to {} slots.", Lock::MAX_SLOTS).into());
            }
            Reshape::Slots(wheel, slots) => {
                chosen(&mut self.wheels, wheel).for_each(|(_, wheel)| wheel.slots = slots);
            }
            Reshape::Slider(wheel, is_slider) => {
                chosen(&mut self.wheels, wheel).for_each(|(_, wheel)| wheel.is_slider = is_slider);
            }
            Reshape::Link(index, wheel) => self.cycle_link(index, wheel)?,
            Reshape::AddMove => self.moves.push(alone(0)),
            Reshape::RemoveMove(index) => {
                self.moves.get_mut(index).into_iter().for_each(Vec::clear);
            }
            Reshape::OneWay(is_one_way) => self.is_one_way = is_one_way,
        }
        self.fit_moves();
        Ok(self)
    }

    fn set_count(&mut self, count: usize) -> Result<()> {
        if !(1..=Rules::MAX_WHEELS).contains(&count) {
            return Err(format!("A chest has from 1 to {} sliders.", Rules::MAX_WHEELS).into());
        }
        if self.own_steps().is_some() {
            self.moves.truncate(count);
        }
        self.moves.extend((self.wheels.len()..count).map(alone));
        self.wheels.resize(count, self.wheels[self.wheels.len() - 1]);
        Ok(())
    }

    fn cycle_link(&mut self, index: usize, wheel: usize) -> Result<()> {
        let own = self.own_steps().and_then(|steps| steps.get(index).copied());
        let (with, terms) = (own.unwrap_or(1).signum(), self.moves.get_mut(index));
        let terms = terms.ok_or("The lock has no such move.")?;
        match terms.iter().position(|term| term.wheel == wheel) {
            None => terms.push(Term { wheel, step: with }),
            Some(at) if terms[at].step.signum() == with => terms[at].step = -with,
            // A move keeps at least one wheel.
            Some(_) if terms.len() == 1 => terms[0].step = with,
            Some(at) => _ = terms.remove(at),
        }
        Ok(())
    }

    /// Drops the terms of wheels that are gone, and shortens steps that no longer fit.
    fn fit_moves(&mut self) {
        for terms in &mut self.moves {
            terms.retain(|term| term.wheel < self.wheels.len());
            for term in terms {
                let longest = self.wheels[term.wheel].slots.cast_signed() - 1;
                term.step = term.step.clamp(-longest, longest);
            }
        }
        self.moves.retain(|terms| !terms.is_empty());
    }
}

pub(super) fn with_slot(
    rules: &Rules,
    mut code: Slots,
    wheel: Option<usize>,
    slot: u32,
) -> Result<Slots> {
    let slots = Vec::from_iter(rules.slots());
    for (at, shown) in chosen(&mut code, wheel) {
        if slot >= slots[at] {
            return Err(
                format!("{} has the slots 0 to {}.", Lock::letter(at), slots[at] - 1).into()
            );
        }
        *shown = slot as u16;
    }
    Ok(code)
}

/// The nearest code on a new lock. A new wheel stands where the last one does.
pub(super) fn carried(code: &[u16], new: &Rules, end: End, lost: &mut Vec<String>) -> Slots {
    let padded = code.iter().chain(code.last().into_iter().cycle());
    let fitted = padded.zip(new.slots()).map(|(&slot, slots)| slot.min(slots as u16 - 1));
    let fitted = Vec::from_iter(fitted);
    let name = if end == End::Start { "start" } else { "target" };
    let changed = (0..code.len()).filter(|&at| fitted.get(at) != Some(&code[at]));
    let letters = Vec::from_iter(changed.map(Lock::letter));
    if !letters.is_empty() {
        lost.push(format!("The {name} of {} no longer fits.", letters.join(", ")));
    }
    fitted
}
