//! Chooses the reader of an input, and refuses options that do not suit it.

use std::io::Read;

use crate::context::Context;
use crate::error::{Fault, Remedy, Result};
use crate::grid::{Grid, bad_option, map, maze, npy, png, scenario};
use crate::reader::State;
use crate::text::{Text, not_text};
use crate::{Binary, Format, Options, Purpose, csv, detect, huge, jsonl, ninja, paste, uva};

pub(crate) fn begin(text: &mut Text, context: &Context) -> Result<State> {
    let Some(blank) = detect::read_head(text)? else {
        let is_grid = context.options.grid.is_set() || context.options.format == Some(Format::Grid);
        return match context.options.purpose {
            Purpose::Blockages | Purpose::BlockagesAndTarget if !is_grid => {
                Ok(without_fields(Format::Codes, context))
            }
            _ => Err(Fault::new(1, "the input is empty").with(Remedy::GiveInput)),
        };
    };
    let format = context.options.format.or_else(|| detect::detect_grid(text, blank, context));
    if format != Some(Format::Grid) {
        text.advance(blank);
    }
    let format = format.map_or_else(|| detect::detect(text, context), Ok)?;
    check_fields(format, context, text)?;
    if !matches!(format, Format::Grid | Format::Map | Format::Scenario) {
        check_no_grid(context)?;
    }
    if !matches!(format, Format::Codes | Format::Ninja | Format::Jsonl | Format::Csv) {
        context.check_not_huge(format, text.line())?;
    }
    Ok(match format {
        Format::Jsonl => State::Jsonl(jsonl::Objects::default()),
        Format::Csv => State::Csv(csv::Rows::new(text, context)?),
        Format::Codes if context.wants_targets() => {
            let (word, line) = text.spaced_word()?;
            let expected = "cases with targets, in the ninja, uva, leetcode, jsonl or csv format";
            return Err(Fault::found(line, word, expected).with(Remedy::ReadAsCodes));
        }
        Format::Ninja | Format::Uva | Format::LeetCode | Format::Codes => {
            without_fields(format, context)
        }
        Format::Grid => whole(maze::read(text, context)?, context)?,
        Format::Map => whole(map::read(text, context)?, context)?,
        Format::Scenario => State::Scenario(scenario::Lines::new(text, context)?),
        Format::Coordinates => State::Whole(csv::coordinates::read(text, context)?.into()),
    })
}

/// Begins a format whose cases cannot name their lock.
fn without_fields(format: Format, context: &Context) -> State {
    match (format, &context.options.huge_lock) {
        (_, Some(rules)) => State::Huge(huge::Cases::new(rules, format)),
        (Format::Ninja, _) => State::Ninja(ninja::Cases::default()),
        (Format::Uva, _) => State::Uva(uva::Cases::default()),
        (Format::LeetCode, _) => State::Paste(paste::Cases::default()),
        _ => State::Codes,
    }
}

pub(crate) fn begin_binary(kind: Binary, source: impl Read, context: &Context) -> Result<State> {
    let Options { format, grid, safe, carry, .. } = &context.options;
    let may_be_grid =
        matches!(format, None | Some(Format::Grid)) && safe.is_none() && carry.is_empty();
    match kind {
        Binary::Png | Binary::Npy if grid.walls.is_some() => Err(bad_option(format!(
            "found {}, which has no characters to be walls",
            kind.description()
        ))),
        Binary::Png if may_be_grid => whole(png::read(source, context)?, context),
        Binary::Npy if may_be_grid => whole(npy::read(source, context)?, context),
        #[cfg(feature = "parquet")]
        Binary::Parquet => {
            check_no_grid(context).and_then(|()| crate::parquet::read(source, context))
        }
        _ => Err(not_text(kind)),
    }
}

fn whole(grid: Grid, context: &Context) -> Result<State> {
    Ok(State::Whole(grid.into_case(context)?.into()))
}

/// To ignore the options of a grid would be to answer another question. But if one safe is given
/// for all cases, they were meant for that.
pub(crate) fn check_no_grid(context: &Context) -> Result<()> {
    match context.options.grid.is_set() && !context.has_one_safe() {
        true => Err(bad_option("found no maze, map, picture or array, but options for one")),
        false => Ok(()),
    }
}

/// Refuses a format without named fields, if the options need them.
fn check_fields(format: Format, context: &Context, text: &mut Text) -> Result<()> {
    let need = match &context.options {
        _ if matches!(format, Format::Jsonl | Format::Csv | Format::Scenario) => return Ok(()),
        _ if context.has_one_safe() => {
            r#"with one safe for all cases, the columns "target" and perhaps "start""#
        }
        Options { carry, .. } if !carry.is_empty() => "named fields to carry",
        _ => return Ok(()),
    };
    let expected = format!("jsonl, or csv with a header: {need}");
    // A header with no known name is taken for codes, as is whatever else fits no format.
    if format == Format::Codes && context.options.format.is_none() {
        let (word, line) = text.spaced_word()?;
        return Err(Fault::found(line, word, expected));
    }
    Err(Fault::new(text.line(), format!("found the {} format, expected {expected}", format.name())))
}
