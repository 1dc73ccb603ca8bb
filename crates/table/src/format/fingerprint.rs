//! A safe's *fingerprint*: the hash under which the index has its table.
//!
//! It covers the safe as it is written, so no pattern is filled in for it.

use ninja_safe_core::Safe;

use super::v2::patterns;
use super::{Version, block_count, block_indices, listed_part, record, stored_patterns};

pub(crate) fn fingerprint(safe: &Safe) -> u64 {
    let (lock, start, version) = (safe.lock(), [safe.start().index()], Version::of(safe));
    let mut hash = if version == Version::One {
        mix(0, lock.slots().chain(start))
    } else {
        let numbers = stored_patterns(safe).iter().flat_map(|&one| patterns::numbers(lock, one));
        mix(record::hash(0, lock.to_string().as_bytes()), start.into_iter().chain(numbers))
    };
    let (listed, mut buffer) = (listed_part(safe), Vec::new());
    for indices in (0..block_count(lock)).map(|block| block_indices(lock, block)) {
        let codes = listed.list_blocked(indices.clone(), &mut buffer);
        hash = mix(hash, codes.iter().map(|code| code.index()));
        if version == Version::Two {
            let turns = safe.blocked_turns_within(indices).into_iter();
            hash = mix(hash, turns.flat_map(|(lower, higher)| [lower.index(), higher.index()]));
        }
    }
    hash
}

fn mix(hash: u64, numbers: impl Iterator<Item = u32>) -> u64 {
    record::hash(hash, &Vec::from_iter(numbers.flat_map(u32::to_le_bytes)))
}
