//! A table with a number for each wheel. Each row is a blocked code or, with two sets of numbers, a
//! blocked turn. Networks list their failed nodes and links so.

use ninja_safe_core::{Blockage, Code, Lock, SafeBuilder};

use crate::case::{Naming, Parsed};
use crate::context::Context;
use crate::error::{Fault, Remedy, Result};
use crate::fields::{is_same_name, repeated};
use crate::word::{add, check_listed, most_blockages};

/// What stands before and after an axis's name, for each end of a row's turn.
const ENDS: &[&[(&str, &str)]] = &[
    &[("", "1"), ("", "2")],
    &[("", "_1"), ("", "_2")],
    &[("", "0"), ("", "1")],
    &[("from_", ""), ("to_", "")],
    &[("src_", ""), ("dst_", "")],
    &[("source_", ""), ("target_", "")],
    &[("", ""), ("", "2")],
    &[("", ""), ("to_", "")],
    &[("", ""), ("dst_", "")],
    &[("", ""), ("peer_", "")],
    &[("", ""), ("neighbor_", "")],
    &[("", ""), ("neighbour_", "")],
    &[("", "")],
];

/// A spreadsheet may have `From X` for `from_x`.
fn names_axis(name: &str, axis: &str) -> bool {
    is_same_name(name, axis)
        || name.contains(' ') && is_same_name(&name.trim().replace(' ', "_"), axis)
}

/// The columns that hold coordinates.
pub(crate) struct Axes {
    /// For a code, or for each end of a turn, the column of each wheel and its name.
    ends: Vec<Vec<(usize, String)>>,
}

impl Axes {
    /// The coordinates among a header's names. Of several sets, one that fits the lock comes first.
    pub(crate) fn among(names: &[String], lock: &Lock) -> Option<Self> {
        let letters = ('a'..='z').map(String::from).collect::<Vec<_>>();
        let words = [&["x", "y", "z", "w"][..], &["row", "col"], &["row", "column"]];
        let words = words.map(|axes| axes.iter().map(|&axis| axis.into()).collect());
        let find = |axes: &[String], (before, after): (&str, &str)| -> Vec<_> {
            let wanted = axes.iter().map(|axis| format!("{before}{axis}{after}"));
            let column = |axis: &str| names.iter().position(|name| names_axis(name, axis));
            // A fourth axis is `w`, but beside three it is more likely a weight.
            let is_axis =
                |(at, _): &(usize, _)| *at < 3 || lock.wheel_count() > 3 || axes.len() > 4;
            wanted
                .enumerate()
                .take_while(is_axis)
                .map_while(|(_, axis)| Some((column(&axis)?, axis)))
                .collect()
        };
        let mut found = Vec::new();
        for affixes in ENDS {
            for axes in words.iter().chain([&letters]) {
                let ends: Vec<_> = affixes.iter().map(|&affix| find(axes, affix)).collect();
                let least = ends.iter().map(Vec::len).min().unwrap_or(0);
                found.extend((least >= lock.wheel_count().min(2)).then_some(Self { ends }));
            }
        }
        found.into_iter().min_by_key(|axes| axes.misfit(lock).is_some())
    }

    /// Whether a row has a number under any of the axes. One with a slip in it still has.
    pub(crate) fn finds_numbers<'a>(&self, cell: impl Fn(usize) -> Option<&'a [u8]>) -> bool {
        let cells = self.ends.iter().flatten().filter_map(|(column, _)| cell(*column));
        cells.filter_map(|cell| str::from_utf8(cell).ok()).any(|cell| cell.parse::<f64>().is_ok())
    }

    /// An end that has not one column for each wheel.
    fn misfit(&self, lock: &Lock) -> Option<&[(usize, String)]> {
        self.ends.iter().find(|end| end.len() != lock.wheel_count()).map(Vec::as_slice)
    }

    /// Begins to read the rows under the header, which has these `names` and is on `line`.
    pub(crate) fn begin(
        self,
        names: &[String],
        line: u64,
        context: &Context,
    ) -> Result<Coordinates> {
        let lock = &context.lock;
        if context.wants_targets() {
            let message = "found the coordinates of blockages, but no target";
            return Err(Fault::new(line, message).with(Remedy::GiveTarget));
        } else if let Some(end) = self.misfit(lock) {
            let names = end.iter().map(|(_, name)| name.as_str()).collect::<Vec<_>>().join(",");
            let expected =
                format!("one for each of the {} wheels of the lock {lock}", lock.wheel_count());
            return Err(Fault::new(
                line,
                format!("found the columns {names}, expected {expected}"),
            )
            .with(Remedy::SetLock));
        }
        // Two ends under the same names would be read as one code.
        for (column, axis) in self.ends.iter().flatten() {
            if let Some(again) = names[column + 1..].iter().find(|name| names_axis(name, axis)) {
                let hint = "; name the two ends of a link as x1,y1,x2,y2";
                return Err(repeated(line, axis.as_bytes(), again.as_bytes()).and(hint));
            }
        }
        Ok(Coordinates { axes: self, blockages: SafeBuilder::new(lock), rows: 0 })
    }
}

/// The blockages of the rows so far.
pub(crate) struct Coordinates {
    axes: Axes,
    blockages: SafeBuilder,
    rows: u64,
}

impl Coordinates {
    /// Adds a row, of which `cell` gives each column's text.
    pub(crate) fn add<'a>(&mut self, cell: impl Fn(usize) -> &'a [u8], line: u64) -> Result<()> {
        let lock = self.blockages.lock();
        let code = |end: &[(usize, String)]| {
            let index =
                end.iter().zip(lock.slots()).try_fold(0, |index, ((column, name), slots)| {
                    Ok(index * slots + slot(cell(*column), name, slots, line)?)
                });
            index.map(Code::from_index)
        };
        let blockage = match &self.axes.ends[..] {
            [from, to] => Blockage::Turn(code(from)?, code(to)?),
            ends => Blockage::Code(code(&ends[0])?),
        };
        self.rows += 1;
        check_listed(self.rows, most_blockages(lock), line)?;
        add(&mut self.blockages, blockage, line)
    }

    pub(crate) fn finish(self, context: &Context) -> Result<Parsed> {
        let safe = context.safe(self.blockages, Code::ZERO, 1)?;
        Ok(Parsed { name: Naming::Stem, ..Parsed::numbered(safe, None) })
    }
}

/// A whole number, which software may have written as `3.0` or `3.000e+00`.
fn slot(cell: &[u8], name: &str, slots: u32, line: u64) -> Result<u32> {
    let number = str::from_utf8(cell).ok().and_then(|text| text.parse::<f64>().ok());
    let expected = || format!("a whole number from 0 to {} as {name}", slots - 1);
    match number.filter(|number| number.fract() == 0.0 && *number >= 0.0) {
        Some(number) if number < slots.into() => Ok(number as u32),
        Some(_) => Err(Fault::found(line, cell, expected()).with(Remedy::SetLock)),
        None if cell.is_empty() => {
            Err(Fault::new(line, format!("found an empty cell, expected {}", expected())))
        }
        None => Err(Fault::found(line, cell, expected())),
    }
}
