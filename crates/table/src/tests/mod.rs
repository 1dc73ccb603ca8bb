mod building;
mod damage;
mod editing;
mod forking;
mod lists;
mod round_trip;
mod rules;

use ninja_safe_core::textbook::safe_bfs;
use ninja_safe_core::{Code, Generator, Kind, Lock, Safe};
use proptest::test_runner::{Config, RngSeed};

use crate::format::{fingerprint, record};
use crate::{Builder, TableFile};

/// A block of format 1 as bincode sees it, which is the reference for its writer and its reader.
#[derive(Debug, serde::Serialize, serde::Deserialize)]
enum Block<'a> {
    Direct(Sparse),
    CutOff(Sparse),
    Dense(&'a [u8]),
}

#[derive(Debug, serde::Serialize, serde::Deserialize)]
struct Sparse {
    blocked: Vec<u16>,
    exceptions: Vec<(u16, u32)>,
}

fn config(cases: u32) -> Config {
    let seed = std::env::var("NINJA_SAFE_SEED").map_or(752, |seed| seed.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() }
}

/// A generated safe with up to `percent` of its codes blocked; an empty one if the kind cannot be.
fn safe(lock: &str, kind: Kind, percent: u32, seed: u32) -> Safe {
    let lock: Lock = lock.parse().unwrap();
    let (start, blockages) = (Code::from_index(seed % lock.size()), lock.size() * percent / 100);
    match Generator::new(&lock, start, kind, blockages, 0) {
        Ok(generator) => generator.case(seed.into()).0,
        Err(_) => Safe::new(&lock, start, []).unwrap(),
    }
}

fn parsed(lock: &str, blockages: &[&str]) -> Safe {
    Safe::parse(&lock.parse().unwrap(), blockages).unwrap()
}

/// The bytes of a file that holds these safes under the names `0`, `1`...
fn file_of(safes: &[Safe]) -> Vec<u8> {
    let mut builder = Builder::in_memory();
    builder.add_all((0..).map(|number: u32| number.to_string()).zip(safes.to_vec())).unwrap();
    builder.into_bytes().unwrap()
}

fn plain(safe: &Safe) -> Vec<Option<u32>> {
    let turns = safe_bfs(safe, None);
    turns.into_iter().map(|turns| turns.try_into().ok()).collect()
}

/// The form of a table's first block, and its cell width if it is dense.
fn first_form(file: &TableFile, safe: &Safe, record: u64) -> (&'static str, usize) {
    let bytes = &file.records.bytes()[file.records.extent(record).unwrap()];
    match record::open(fingerprint(safe), bytes).unwrap() {
        Block::Direct(_) => ("direct", 0),
        Block::CutOff(_) => ("cut off", 0),
        Block::Dense(cells) => ("dense", cells.len() / safe.lock().size().min(1 << 16) as usize),
    }
}
