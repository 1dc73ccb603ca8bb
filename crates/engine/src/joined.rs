//! Makes one safe of several inputs and typed blockages, such as a network's failed nodes and its
//! failed links.

use ninja_safe_core::{Code, SafeBuilder};
use ninja_safe_formats::{HugeCase, Purpose, Subject};

use crate::{Case, Cases, Description, Error, Input, Reading, Remedy, Result, Tables};

impl Description {
    /// The safe of [`inputs`](Self::inputs), of which there must be some. The first grid, or else
    /// the first input, gives the lock and the name. The target is the first that any has, and the
    /// start is the first that is not all zeros.
    pub(crate) fn join_inputs(
        &self,
        purpose: Purpose,
        tables: &mut Tables,
    ) -> Result<Case<Subject>> {
        if let ([input], "") = (&self.inputs[..], self.blocked.trim()) {
            return only_case(input, &self.reading, purpose, tables);
        }
        // Not every input needs a target.
        let purpose = if purpose == Purpose::Cases { Purpose::BlockagesAndTarget } else { purpose };
        let mut inputs = Vec::from_iter(&self.inputs);
        inputs.sort_by_cached_key(|input| input.grid_format().is_none());
        let mut reading = Reading { no_corner_cutting: false, ..self.reading.clone() };
        let first = only_case(inputs[0], &reading, purpose, tables);
        if let Some(first) = first.as_ref().err().and_then(Error::huge_case) {
            return Err(Error::too_large(self.join_huge(first.clone(), purpose, tables)?));
        }
        let mut joined = first?.try_map(|safe| tables.safe(safe))?;
        let lock = joined.safe.lock().clone();
        let (mut builder, mut start) = (SafeBuilder::new(&lock), joined.safe.start());
        joined
            .safe
            .blockages()
            .chain(self.blockages(&lock)?)
            .try_for_each(|one| builder.add(one))?;

        (reading.lock, reading.on_missing_start) = (Some(lock), None);
        (reading.grid.wrap, reading.grid.moves, reading.grid.are_shared) = (None, None, true);
        for input in &inputs[1..] {
            let case =
                only_case(input, &reading, purpose, tables)?.try_map(|safe| tables.safe(safe))?;
            case.safe.blockages().try_for_each(|blockage| builder.add(blockage))?;
            if start == Code::ZERO && joined.ends.starts.is_none() {
                (start, joined.ends.starts) = (case.safe.start(), case.ends.starts);
            }
            if joined.target.is_none() {
                (joined.target, joined.ends.targets) = (case.target, case.ends.targets);
            }
            joined.cuts_corners &= case.cuts_corners;
        }
        // A code that one input blocks is a corner for the moves of another.
        joined.cuts_corners &= !self.reading.no_corner_cutting;
        let safe = builder.finish(start)?;
        let safe = if joined.cuts_corners { safe } else { safe.without_corner_cutting() };
        joined.try_map(|_| Ok(Subject::Given(safe)))
    }

    /// Adds the typed blockages and the other inputs to the first input's case on a huge lock.
    fn join_huge(
        &self,
        mut joined: HugeCase,
        purpose: Purpose,
        tables: &Tables,
    ) -> Result<HugeCase> {
        let mut reading = self.reading.clone();
        reading.set_lock(joined.safe.rules());
        let mut others = vec![self.typed_huge(joined.safe.rules())?];
        for input in &self.inputs[1..] {
            let Err(error) = only_case(input, &reading, purpose, tables) else {
                return Err(Error::request("expected the lock of the first file").at(input.name()));
            };
            others.push(error.huge_case().cloned().ok_or(error)?);
        }
        for HugeCase { safe, target, .. } in others {
            safe.blockages().try_for_each(|blockage| joined.safe.block(blockage))?;
            if joined.safe.start().iter().all(|&slot| slot == 0) {
                joined.safe.set_start(safe.start())?;
            }
            joined.target = joined.target.or(target);
        }
        Ok(joined)
    }
}

fn only_case(
    input: &Input,
    reading: &Reading,
    purpose: Purpose,
    tables: &Tables,
) -> Result<Case<Subject>> {
    let case = Cases::read(vec![input.clone()], reading, purpose, tables.clone()).only()?;
    let not_one = || Error::request("expected exactly one safe").at(input.name());
    case.ok_or_else(|| not_one().with(Remedy::GiveOneSafe))
}
