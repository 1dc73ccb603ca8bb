//! Reads the case in one row.

use std::sync::Arc;

use ninja_safe_core::SafeBuilder;

use super::Header;
use super::cells::{Cells, unquoted};
use super::guard::unguarded;
use crate::Locks;
use crate::case::Parsed;
use crate::codes::Codes;
use crate::context::Context;
use crate::error::{Fault, Result};
use crate::fields::{self, Field, Sets, Value};
use crate::text::Text;
use crate::word::block;

pub(crate) struct Row {
    pub(super) header: Arc<Header>,
    pub(super) cells: Cells,
}

impl Row {
    pub(crate) fn footprint(&self) -> usize {
        self.cells.footprint()
    }

    /// A cell that a short row lacks is empty.
    fn carried_cells(&self) -> impl Iterator<Item = &[u8]> {
        self.header.carried.iter().map(|&column| self.cells.get(column).unwrap_or_default())
    }

    pub(crate) fn carried(&self) -> Vec<Option<String>> {
        self.carried_cells().map(|cell| str::from_utf8(cell).ok().map(String::from)).collect()
    }

    pub(crate) fn name(&self) -> Option<String> {
        Some(unguarded(str::from_utf8(self.cell(Field::Name)?.trim_ascii()).ok()?).into())
    }

    #[inline]
    fn cell(&self, field: Field) -> Option<&[u8]> {
        self.cells.get(self.header.columns[field as usize]?)
    }

    /// R writes `NA` for an empty cell. But it can be a name, and a code where wheels have letters.
    fn is_na_missing(&self, field: Field, context: &Context) -> bool {
        match field {
            Field::Name => false,
            Field::Lock => true,
            Field::Set => {
                self.cell(Field::Blocked).is_some_and(|cell| !cell.trim_ascii().is_empty())
            }
            _ => {
                let own = self.cell(Field::Lock).and_then(|cell| str::from_utf8(cell).ok());
                let own = own.and_then(|own| Locks::parse(own).ok());
                own.as_ref().unwrap_or(&context.lock).try_code(b"NA").is_none()
            }
        }
    }

    pub(crate) fn parse(&self, line: u64, context: &Context, sets: Sets<'_>) -> Result<Parsed> {
        if let Some(cell) = self.carried_cells().find(|cell| str::from_utf8(cell).is_err()) {
            return Err(fields::not_utf8(line, cell));
        }
        let Header { width, ref columns, ref carried, .. } = *self.header;
        if let Some(split) = self.cells.split_quote()
            && columns.iter().flatten().chain(carried).any(|&column| column >= split)
        {
            let cell = self.cells.get(split).unwrap_or_default();
            return Err(Fault::found(line, cell, "no space before the quote that opens a cell"));
        }
        let mut extras = (width..self.cells.len()).filter_map(|column| self.cells.get(column));
        if let Some(extra) = extras.find(|cell| !cell.trim_ascii().is_empty()) {
            let expected = format!(
                "only the header's {width} cells; put a list in quotes, and a lock that has commas"
            );
            return Err(Fault::found(line, extra, expected));
        }
        let cell = |field: Field| match self.cell(field)? {
            cell if cell.trim_ascii() == b"NA" && self.is_na_missing(field, context) => {
                Some(&b""[..])
            }
            cell => Some(cell),
        };
        let value = |field| {
            let Some(cell) = cell(field) else { return Ok(None) };
            let is_name = matches!(field, Field::Name | Field::Set);
            let cell = if is_name { cell.trim_ascii() } else { unquoted(cell) };
            let text = str::from_utf8(cell).map_err(|_| fields::not_utf8(line, cell))?;
            let text = if is_name { unguarded(text) } else { text };
            Ok(Some(Value { text: text.into(), may_pad: true, line }))
        };
        let is_filled = |cell: &[u8]| !cell.trim_ascii().is_empty();
        let is_elsewhere = || cell(Field::Set).is_some_and(is_filled);
        let list = cell(Field::Blocked).filter(|list| is_filled(list) || !is_elsewhere());
        let list = list.map(|list| {
            move |blockages: &mut SafeBuilder| match value(Field::Blocked)? {
                Some(one) if is_number(&one.text) => {
                    block(blockages, one.code(blockages.lock())?, line)
                }
                _ => Codes::in_one_value().block_all(
                    &mut Text::from_bytes(without_constructor(list).into(), line),
                    blockages,
                ),
            }
        });
        fields::assemble(context, line, sets, value, list)
    }
}

/// R and Python name a list's kind before its bracket: `c("0201")`, `set()`.
pub(crate) fn without_constructor(list: &[u8]) -> &[u8] {
    match list.split_at(list.iter().take_while(|byte| byte.is_ascii_alphabetic()).count()) {
        (b"character", b"(0)") => b"",
        (b"c" | b"set" | b"list" | b"frozenset", rest @ [b'(', ..]) => rest,
        _ => list,
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
}
