//! A row of JSON Lines, written straight into the bytes of the output.

use ninja_safe_engine::Cell;

use crate::terminal;

/// Appends one object and a line end. The keys must be [`escaped`].
pub(super) fn row<'a>(cells: impl Iterator<Item = (&'a str, Cell<'a>)>, text: &mut Vec<u8>) {
    for (at, (key, cell)) in cells.enumerate() {
        for part in [if at == 0 { "{\"" } else { ",\"" }, key, "\":"] {
            text.extend(part.as_bytes());
        }
        let [open, between, close] = match cell {
            Cell::Name(name) => {
                string(name, text);
                continue;
            }
            Cell::Missing => ["null", "", ""],
            Cell::Integer(_) | Cell::Real(_) | Cell::Cost(_) => ["", "", ""],
            Cell::Word(_) | Cell::Lock(_) | Cell::Code(..) => ["\"", "", "\""],
            Cell::Codes(_, []) | Cell::Turns(_, []) | Cell::Words([]) => ["[", "", "]"],
            Cell::Counts(_) | Cell::WideCounts(_) => ["[", ",", "]"],
            Cell::Codes(..) | Cell::Turns(..) | Cell::Words(_) => ["[\"", "\",\"", "\"]"],
        };
        text.extend(open.as_bytes());
        super::cell::write(cell, between.as_bytes(), text);
        text.extend(close.as_bytes());
    }
    text.extend(b"}\n");
}

/// Text as it stands between the quotes of a JSON string.
pub(super) fn escaped(name: &str) -> String {
    let mut text = Vec::new();
    string(name, &mut text);
    String::from_utf8_lossy(&text[1..text.len() - 1]).into()
}

/// JSON allows some characters as they are that a terminal would act on, so those are escaped too.
fn string(name: &str, text: &mut Vec<u8>) {
    if name.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\') {
        return [b"\"", name.as_bytes(), b"\""].into_iter().for_each(|part| text.extend(part));
    }
    for character in serde_json::Value::from(name).to_string().chars() {
        if terminal::is_unsafe(character) {
            text.extend(format!("\\u{:04x}", u32::from(character)).as_bytes());
        } else {
            text.extend(character.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }
}
