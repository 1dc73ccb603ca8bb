use std::collections::{HashMap, HashSet};
use std::io::Cursor;

use proptest::prelude::*;

use super::*;
use crate::{Depth, Error};

/// Of one block and of several, and one that is longer than a piece that the writer moves.
fn sample(number: u32) -> Safe {
    match number {
        0 => safe("600^2", Kind::Random, 36, 0),
        1 => safe("300^2", Kind::Random, 1, 1),
        _ => safe("6^3", Kind::Random, 30, number),
    }
}

proptest! {
    #![proptest_config(config(12))]

    /// Each round opens the last one's file, and gives names a safe or removes them.
    #[test]
    fn edits_agree_with_a_map(
        rounds in prop::collection::vec(
            (any::<bool>(), prop::collection::vec((0..5u8, prop::option::weighted(0.7, 0..5u32)), 0..9)),
            1..5,
        ),
    ) {
        let safes: Vec<_> = (0..5).map(sample).collect();
        let (mut file, mut model) = (TableFile::from_bytes(file_of(&[]))?, HashMap::new());
        for (replaces, edits) in rounds {
            let mut builder = Builder::edit(Cursor::new(Vec::new()), &file)?.replacing(replaces);
            let mut added = HashSet::new();
            for (name, safe) in edits {
                let name = name.to_string();
                let Some(safe) = safe else {
                    prop_assert_eq!(builder.remove(&name).is_ok(), model.remove(&name).is_some());
                    continue;
                };
                let outcome = builder.add(&name, &safes[safe as usize]);
                if model.get(&name).is_none_or(|&old| old == safe || replaces && !added.contains(&name)) {
                    outcome?;
                    model.insert(name.clone(), safe);
                    added.insert(name);
                } else {
                    prop_assert!(matches!(outcome, Err(Error::NameClash(_))));
                }
            }
            file = TableFile::from_bytes(builder.into_bytes()?)?;
            file.verify(Depth::Bytes)?;
            prop_assert_eq!(file.name_count() as usize, model.len());
            prop_assert_eq!(file.table_count() as usize, model.values().collect::<HashSet<_>>().len());
            for (name, &safe) in &model {
                prop_assert!(file.named(name)?.safe()? == safes[safe as usize]);
            }
        }
    }
}

#[test]
fn removing_gives_the_file_that_never_had_the_name() {
    let safes = [sample(2), sample(0), sample(3)];
    let mut builder = Builder::in_memory();
    builder.add("gone", &sample(1)).unwrap();
    builder.add_all(["0", "1", "2"].into_iter().zip(safes.clone())).unwrap();
    builder.add("twin", &safes[1]).unwrap();
    ["gone", "twin"].into_iter().try_for_each(|name| builder.remove(name)).unwrap();
    assert!(builder.into_bytes().unwrap() == file_of(&safes));
}
