//! A safe's patterns (such as `1??3`), as they were given. The blocks already mark the codes that
//! they block, so patterns are read only to compare safes or to rebuild one.

use ninja_safe_core::{Code, Lock, Pattern, memory};

use crate::format::allows_patterns;
use crate::format::gaps::{int, put};
use crate::format::record::MALFORMED;

/// The patterns in a record, at up to ten bytes each.
const RECORD: usize = 1 << 16;

/// The index of its lowest code, and a bit for each wheel that may show anything.
pub(crate) fn numbers(lock: &Lock, pattern: Pattern) -> [u32; 2] {
    let slots = pattern.slots(lock).zip(lock.slots()).enumerate();
    slots.fold([0, 0], |[lowest, wild], (wheel, (slot, slots))| {
        [lowest * slots + slot.unwrap_or(0), wild | u32::from(slot.is_none()) << wheel]
    })
}

pub(crate) fn payloads(lock: &Lock, patterns: &[Pattern]) -> impl Iterator<Item = Vec<u8>> {
    patterns.chunks(RECORD).map(|patterns| {
        let (mut bytes, mut before) = (Vec::new(), 0);
        for [lowest, wild] in patterns.iter().map(|&pattern| numbers(lock, pattern)) {
            put(lowest - std::mem::replace(&mut before, lowest), &mut bytes);
            put(wild, &mut bytes);
        }
        bytes
    })
}

/// Checks a payload, and adds its patterns to those of the records before.
pub(crate) fn parse(
    lock: &Lock,
    mut payload: &[u8],
    patterns: &mut Vec<Pattern>,
) -> Result<(), &'static str> {
    let mut lowest = 0u32;
    loop {
        let (step, wild) = int(&mut payload).zip(int(&mut payload)).ok_or(MALFORMED)?;
        lowest = lowest.checked_add(step).ok_or(MALFORMED)?;
        let slots = lock.slots_at(Code::from_index(lowest)).enumerate();
        let slots = slots.map(|(wheel, slot)| (wild >> wheel & 1 == 0).then_some(slot));
        let pattern = lock.pattern(slots).filter(|&pattern| {
            allows_patterns(lock)
                && wild != 0
                && numbers(lock, pattern) == [lowest, wild]
                && patterns.last() < Some(&pattern)
        });
        memory::push(
            patterns,
            pattern.ok_or("it holds an impossible pattern, or one out of order")?,
        );
        if payload.is_empty() {
            return Ok(());
        }
    }
}
