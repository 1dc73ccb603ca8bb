//! Builds tables for a thousand safes, then queries them from several threads.
//!
//! Run it with `cargo run --release --example threads`.

use std::error::Error;
use std::thread;

use ninja_safe_core::{Generator, Kind};
use ninja_safe_query::{Builder, Code, Lock, Oracle, Safe};

const SAFES: u64 = 1000;
const THREADS: u64 = 4;

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("tables.nst");
    let lock = Lock::default();

    let generator = Generator::new(&lock, Code::ZERO, Kind::Random, 3000, 0)?;
    let mut builder = Builder::create(&path)?;
    builder
        .add_all((0..SAFES).map(|number| (format!("safe-{number}"), generator.case(number).0)))?;
    let totals = builder.finish()?;
    println!("{} tables in {} bytes", totals.tables, totals.bytes);

    let oracle = Oracle::open(&path)?;
    let target = lock.code("0202")?;
    let threads: Vec<_> = (0..THREADS)
        .map(|first| {
            let oracle = oracle.clone();
            thread::spawn(move || hardest(&oracle, first, target))
        })
        .collect();
    for (number, thread) in threads.into_iter().enumerate() {
        let turns = thread.join().map_err(|_| "a thread panicked")??;
        println!("thread {number}: 0202 takes at most {turns:?} turns");
    }

    // A safe that is not in the file gets the same kind of table, searched live.
    let table = oracle.table(&Safe::parse(&lock, ["0201", "0101", "0102", "1212", "2002"])?);
    println!("{:?} turns, since {:?}", table.turns(target)?, table.miss());
    Ok(())
}

/// The most turns that `target` takes in one thread's share of the safes.
fn hardest(oracle: &Oracle, first: u64, target: Code) -> Result<Option<u32>> {
    (first..SAFES).step_by(THREADS as usize).try_fold(None, |most, number| {
        Ok(most.max(oracle.named(&format!("safe-{number}"))?.turns(target)?))
    })
}
