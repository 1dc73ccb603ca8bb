//! What a builder remembers of the tables that it has written: their heads, and their names.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use ninja_safe_core::{Lock, memory};

use crate::Error;
use crate::format::{Head, MAX_NAME};

#[derive(Debug, Default)]
pub(super) struct Catalogue {
    pub(super) heads: Vec<Head>,
    /// Heads share an unused copy of each lock, since a used one holds kilobytes of tables.
    locks: HashSet<Lock>,
    /// The tables with each fingerprint, by rank. There is one, short of a collision.
    tables: HashMap<(u64, u32), u32>,
    /// A removed name stays here without a table, so that removing many is not quadratic.
    names: IndexMap<Box<str>, Option<Binding>>,
    /// Whether an inherited name may be given another safe.
    pub(super) replaces: bool,
}

#[derive(Clone, Copy, Debug)]
struct Binding {
    table: u32,
    /// Whether it is from the old file, and has not been added since.
    inherited: bool,
}

impl Catalogue {
    /// Returns the table's number.
    pub(super) fn push(&mut self, mut head: Head) -> u32 {
        head.lock = self.locks.get(&head.lock).cloned().unwrap_or_else(|| {
            let lock = head.lock.unshared();
            self.locks.insert(lock.clone());
            lock
        });
        let (table, rank) = (self.heads.len() as u32, self.candidates(head.fingerprint).count());
        memory::reserve(&mut self.heads, 1);
        self.tables
            .try_reserve(1)
            .unwrap_or_else(|_| memory::exhausted::<[u64; 4]>(table as usize));
        self.tables.insert((head.fingerprint, rank as u32), table);
        self.heads.push(head);
        table
    }

    /// The tables with this fingerprint.
    pub(super) fn candidates(&self, fingerprint: u64) -> impl Iterator<Item = u32> {
        (0..).map_while(move |rank| self.tables.get(&(fingerprint, rank)).copied())
    }

    fn binding(&self, name: &str) -> Option<Binding> {
        *self.names.get(name)?
    }

    pub(super) fn table_of(&self, name: &str) -> Option<u32> {
        self.binding(name).map(|binding| binding.table)
    }

    pub(super) fn is_inherited(&self, name: &str) -> bool {
        self.binding(name).is_some_and(|binding| binding.inherited)
    }

    /// Checks that a name may be given to this table, or with `None` to a new one.
    pub(super) fn allows(&self, name: &str, table: Option<u32>) -> Result<(), Error> {
        match self.binding(name) {
            Some(old) if Some(old.table) == table || (old.inherited && self.replaces) => Ok(()),
            Some(_) => Err(Error::NameClash(name.into())),
            None if name.len() > MAX_NAME => {
                Err(Error::Limit("a name may have at most 1,024 bytes"))
            }
            None if self.names.len().max(self.heads.len()) >= u32::MAX as usize => {
                Err(Error::Limit("a file may have at most 4,294,967,295 names"))
            }
            None => Ok(()),
        }
    }

    pub(super) fn bind(&mut self, name: &str, table: u32, inherited: bool) {
        self.names
            .try_reserve(1)
            .unwrap_or_else(|_| memory::exhausted::<[u64; 8]>(self.names.len()));
        self.names.insert(name.into(), Some(Binding { table, inherited }));
    }

    pub(super) fn remove(&mut self, name: &str) -> Result<(), Error> {
        let removed = self.names.get_mut(name).and_then(Option::take);
        removed.map(drop).ok_or_else(|| Error::UnknownName(name.into()))
    }

    /// The heads that have a name, and each name with the place of its head among those.
    pub(super) fn finish(self) -> (Vec<Head>, Vec<(Box<str>, u32)>) {
        let Self { mut heads, names, tables, .. } = self;
        drop(tables);
        let mut numbers = memory::filled(None, heads.len());
        names.values().flatten().for_each(|binding| numbers[binding.table as usize] = Some(0));
        numbers.iter_mut().flatten().zip(0..).for_each(|(number, place)| *number = place);
        let mut kept = numbers.iter().map(Option::is_some);
        heads.retain(|_| kept.next() == Some(true));
        let names = names
            .into_iter()
            .filter_map(|(name, binding)| Some((name, numbers[binding?.table as usize]?)));
        (heads, names.collect())
    }
}

#[test]
fn heads_share_a_lock_with_each_other_and_not_with_their_safes() {
    let (lock, mut catalogue): (Lock, _) = ("3s^2:A+B,B".parse().unwrap(), Catalogue::default());
    for fingerprint in 0..2 {
        let safe = ninja_safe_core::Safe::parse(&lock, ["11"]).unwrap();
        catalogue.push(super::encode::Encoder::new(&safe.distances(), fingerprint).head);
    }
    let [first, second] = [0, 1].map(|table| catalogue.heads[table].lock.moves());
    assert!(first == lock.moves() && std::ptr::eq(first, second));
    assert!(!std::ptr::eq(first, lock.moves()));
}
