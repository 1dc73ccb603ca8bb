//! The arguments that several commands share.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Once;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use ninja_safe_core::{Budget, CostRule, Lock, Rules};
use ninja_safe_engine as engine;
use ninja_safe_formats::Format;

use crate::overwrite::{self, Role};
use crate::terminal;

/// A fault in the arguments that only shows after clap has read them. It exits with status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Usage(String);

pub(crate) fn usage(message: impl fmt::Display) -> anyhow::Error {
    Usage(message.to_string()).into()
}

pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Says, once, why nothing can be reached from a start.
pub(crate) fn note_start(cause: &str) {
    static NOTED: Once = Once::new();
    NOTED.call_once(|| terminal::note(format!("{cause}, so nothing can be reached; give --start")));
}

/// Parses one of `values` by its name.
pub(crate) fn one_of<T: Copy + Send + Sync + 'static>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().map(|&value| name(value))).try_map(move |given| {
        values.iter().copied().find(|&value| name(value) == given).ok_or("no such value")
    })
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Options of every command")]
pub(crate) struct Global {
    /// The table file [default: $NINJA_SAFE_TABLES, else data/tables.nst if it exists]
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) tables: Option<PathBuf>,
    /// Search live, even for a safe that has a table
    #[arg(long, global = true)]
    pub(crate) no_tables: bool,
    /// The most threads to use, up to one for each core [default: that many]
    #[arg(long = "threads", global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) most_threads: Option<u16>,
}

#[derive(clap::Args, Clone)]
pub(crate) struct Shape {
    /// The lock of every safe that names none, such as 16x16x8, 7s^3:A+C,B-A,C, 50s^2:diagonal or lights:5x5 [default: 10^4]
    #[arg(long, value_parser = |text: &str| text.parse().map(|lock: Lock| lock.rules().clone()))]
    pub(crate) lock: Option<Rules>,
    /// The start of every safe; query, solve, explain, export and plot take several, such as 000,1?? [default: its own, else all zeros]
    #[arg(long, value_name = "CODE")]
    pub(crate) start: Option<String>,
}

impl Shape {
    pub(crate) fn for_engine(&self) -> engine::Reading {
        let mut reading = engine::Reading::default();
        self.lock.iter().for_each(|rules| reading.set_lock(rules));
        reading.start = self.start.clone();
        reading
    }
}

#[derive(clap::Args, Clone)]
pub(crate) struct Reading {
    #[command(flatten)]
    pub(crate) shape: Shape,
    /// The format of the input [default: recognised from its first lines]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Format::ALL, Format::name))]
    input_format: Option<Format>,
    /// Block a move of several wheels wherever making only part of it would land on a blocked code
    #[arg(long)]
    pub(crate) no_corner_cutting: bool,
    /// Write codes as numbers joined by dashes, such as 3-12, as those of a grid always are
    #[arg(long)]
    dashed: bool,
    /// The characters that are a text maze's walls; all others are open [default: #@X█]
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, help_heading = GRIDS)]
    walls: Option<String>,
    /// Swap the blocked and the open cells
    #[arg(long, help_heading = GRIDS)]
    invert: bool,
    /// Join the opposite edges of every axis, or of some: --wrap=B joins left and right
    #[arg(long, value_name = "WHEELS", num_args = 0..=1, require_equals = true, default_missing_value = "", conflicts_with = "lock", help_heading = GRIDS)]
    wrap: Option<String>,
    /// The moves between cells, such as diagonal or A,B,A+B [default: one cell along an axis]
    #[arg(long, allow_hyphen_values = true, conflicts_with = "lock", help_heading = GRIDS)]
    moves: Option<String>,
}

const GRIDS: &str = "Mazes, maps, pictures and arrays";

impl Reading {
    pub(crate) fn for_engine(&self) -> engine::Reading {
        let mut reading = self.shape.for_engine();
        (reading.format, reading.no_corner_cutting) = (self.input_format, self.no_corner_cutting);
        let grid = &mut reading.grid;
        (grid.walls, grid.invert) = (self.walls.clone(), self.invert);
        (grid.wrap, grid.moves) = (self.wrap.clone(), self.moves.clone());
        reading.dashed = self.dashed;
        reading.on_missing_start = Some(|name| {
            note_start(&format!("{name} marks no start with S, and its first cell is blocked"));
        });
        reading.on_named_file =
            Some(|path| overwrite::reads(path, Role::Data).map_err(std::io::Error::other));
        reading
    }
}

#[derive(clap::Args)]
pub(crate) struct CostsFlag {
    /// What each move costs: one number for each (1,1,2.5), its straight-line length (length), or that with each wheel's spacing (length:4,4,40)
    #[arg(long, value_name = "COSTS", allow_hyphen_values = true)]
    pub(crate) costs: Option<CostRule>,
}

/// Lets a command's `--lock` be huge.
pub(crate) fn of_any_size(lock: clap::Arg) -> clap::Arg {
    lock.value_parser(str::parse::<Rules>)
}

#[derive(clap::Args)]
#[command(next_help_heading = "Locks of over 2^30 codes")]
pub(crate) struct BudgetFlags {
    /// The work that one search may do, in millions of units of a few nanoseconds
    #[arg(long, value_name = "MILLIONS", default_value_t = Budget::default().work / MILLION, value_parser = clap::value_parser!(u64).range(1..))]
    max_work: u64,
    /// The memory that one search may take
    #[arg(long, value_name = "MIB", default_value_t = Budget::default().bytes / MIB, value_parser = clap::value_parser!(u64).range(1..))]
    max_memory: u64,
}

const MILLION: u64 = 1_000_000;
const MIB: u64 = 1 << 20;

impl BudgetFlags {
    pub(crate) fn budget(&self) -> Budget {
        let mut budget = Budget::default();
        budget.work = self.max_work.saturating_mul(MILLION);
        budget.bytes = self.max_memory.saturating_mul(MIB);
        budget
    }
}

#[derive(clap::Args)]
pub(crate) struct Inputs {
    /// Files, folders, or - for standard input
    #[arg(value_name = "INPUT", default_value = "-")]
    pub(crate) inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) reading: Reading,
}
