//! Reading a 500^3 array into a safe, against a plain copy of its bytes.

use std::io::Cursor;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use ninja_safe_core::Safe;
use ninja_safe_formats::{Options, Purpose, Reader, Subject};

use super::timing::{heading, pass, race, show};
use super::work::Dice;

const SIDE: usize = 500;

pub(super) fn run() -> Result<()> {
    heading("Reading a `.npy` of 500^3 bools, 30% true", &["order", "ours", "a copy", "the safe"]);
    let mut dice = Dice::default();
    let cells: Vec<_> = (0..SIDE.pow(3)).map(|_| u8::from(dice.below(100) < 30)).collect();
    let blocked = cells.iter().filter(|&&cell| cell != 0).count();
    for (order, is_fortran) in [("C", "False"), ("Fortran", "True")] {
        let header = format!(
            "{{'descr': '|b1', 'fortran_order': {is_fortran}, 'shape': ({SIDE}, {SIDE}, {SIDE})}}\n"
        );
        let file = [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), &cells];
        let files = [Arc::<[u8]>::from(file.concat())];
        let safe = read(&files[0])?;
        ensure!(safe.blocked_count() as usize == blocked, "the array was misread");
        let copy = |file: &Arc<[u8]>| file.to_vec();
        let [ours, copy] = race([pass(&files, read), pass(&files, copy)]).map(show);
        println!("| {order} | {ours} | {copy} | {} MiB |", safe.footprint() >> 20);
    }
    Ok(())
}

fn read(file: &Arc<[u8]>) -> Result<Safe> {
    let mut reader =
        Reader::new("rock.npy", Cursor::new(file.clone()), &Options::new(Purpose::Safes))?;
    match reader.next().context("there is no safe")??.parse()?.subject {
        Subject::Given(safe) => Ok(safe),
        Subject::Stored { .. } => bail!("an array names no stored safe"),
    }
}
