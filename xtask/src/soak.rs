//! Runs the libraries' tests again and again. Their properties, which include mutated inputs and
//! forged table files, take a fresh seed each time.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use crate::toolchain::{cargo, run};

const SEED: &str = "NINJA_SAFE_SEED";
const TESTS: &str = "test --tests -p ninja-safe-core -p ninja-safe-formats -p ninja-safe-table -p ninja-safe-query \
    --features ninja-safe-formats/parquet";

pub(crate) fn soak(args: &[String]) -> Result<()> {
    let minutes = match args {
        [flag, minutes] if flag == "--minutes" => minutes.parse().ok(),
        _ => None,
    };
    let length = minutes.and_then(|minutes: f64| Duration::try_from_secs_f64(60.0 * minutes).ok());
    let length = length.context("say how long to run, as in `cargo xtask soak --minutes 20`")?;

    run(cargo().args(TESTS.split(' ')).arg("--no-run"))?;
    let (began, random, mut rounds) = (Instant::now(), RandomState::new(), 0u64);
    while rounds == 0 || began.elapsed() < length {
        let seed = random.hash_one(rounds).to_string();
        let ran = cargo().args(TESTS.split(' ')).arg("--quiet").env(SEED, &seed).output()?;
        if !ran.status.success() {
            io::stderr().write_all(&[ran.stdout, ran.stderr].concat())?;
            bail!("a test failed; repeat it with `{SEED}={seed} cargo {TESTS}`");
        }
        rounds += 1;
        println!("round {rounds} passed, with the seed {seed}");
    }
    println!("no fault in {rounds} rounds and {:.1} minutes", began.elapsed().as_secs_f64() / 60.0);
    Ok(())
}
