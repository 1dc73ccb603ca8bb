//! A row of CSV, in which no text of the user's can become a spreadsheet's formula.

use ninja_safe_engine::Cell;
use ninja_safe_formats::defuse;

use crate::terminal;

pub(super) fn row<'a>(
    cells: impl Iterator<Item = Cell<'a>>,
    on_terminal: bool,
    text: &mut Vec<u8>,
) {
    for (at, cell) in cells.enumerate() {
        text.extend((at > 0).then_some(b','));
        let Cell::Name(name) = cell else {
            let start = text.len();
            super::cell::write(cell, b" ", text);
            if matches!(cell, Cell::Lock(_)) && text[start..].contains(&b',') {
                text.insert(start, b'"');
                text.push(b'"');
            }
            continue;
        };
        let name = defuse(name);
        let name = if on_terminal { terminal::escaped(&name) } else { name.as_ref().into() };
        // Some spreadsheets also split at semicolons and tabs, which could start a formula.
        if name.contains([',', '"', '\n', '\r', ';', '\t']) {
            text.extend(format!("\"{}\"", name.replace('"', "\"\"")).as_bytes());
        } else {
            text.extend(name.as_bytes());
        }
    }
    text.push(b'\n');
}
