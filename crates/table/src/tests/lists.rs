//! Reading a block in place, against bincode's reading of it.

use proptest::prelude::*;

use super::*;
use crate::format::v1::{Parsed, parse};

fn gap() -> impl Strategy<Value = u16> {
    prop_oneof![20 => 0..4u16, 20 => 0..251u16, 2 => 245..256u16, 1 => 0..3000u16]
}

fn places(gaps: impl Iterator<Item = u16>) -> Vec<u32> {
    let step = |next: &mut u32, gap| {
        *next += u32::from(gap) + 1;
        Some(*next - 1)
    };
    gaps.scan(0, step).collect()
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn lists_read_as_they_were_written(
        blocked in prop::collection::vec(gap(), 0..100),
        exceptions in prop::collection::vec((gap(), prop_oneof![0..260u32, 65_530..65_540u32]), 0..6),
        (len, most) in (1..20_000u32, 65_536..65_560u32),
    ) {
        let expected = places(blocked.iter().copied());
        let listed = places(exceptions.iter().map(|exception| exception.0));
        let listed: Vec<_> = listed.into_iter().zip(exceptions.iter().map(|e| e.1)).collect();
        let is_possible = expected.iter().all(|&place| place < len)
            && listed.iter().all(|(place, value)| *place < len && *value <= most && !expected.contains(place));
        let sealed = record::sealed(0, &Block::Direct(Sparse { blocked, exceptions }));
        let payload = record::payload(0, &sealed).unwrap().to_vec();

        let Ok(Parsed::Sparse(lists)) = parse(&payload, len, most) else {
            prop_assert!(!is_possible);
            return Ok(());
        };
        prop_assert!(is_possible && lists.direct && lists.exceptions(&payload).eq(listed));
        prop_assert!(lists.blocked(&payload).eq(expected.iter().copied()));
        for place in expected.iter().flat_map(|&place| place.saturating_sub(1)..place + 2) {
            prop_assert_eq!(lists.blocked(&payload).has(place), expected.contains(&place));
        }
        prop_assert!((0..payload.len()).all(|cut| parse(&payload[..cut], len, most).is_err()));
    }
}
