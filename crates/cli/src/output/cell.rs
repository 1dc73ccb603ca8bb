//! The plain text of a cell, which every format builds on.

use std::io::Write;

use ninja_safe_engine::Cell;

/// Appends a cell with no quotes or escapes, and a list with `between` its items.
#[inline]
pub(super) fn write(cell: Cell<'_>, between: &[u8], text: &mut Vec<u8>) {
    const INFALLIBLE: &str = "a Vec takes any write";
    match cell {
        Cell::Missing => {}
        Cell::Integer(number) => integer(&number, text),
        Cell::Real(number) => write!(text, "{number:.6}").expect(INFALLIBLE),
        Cell::Cost(number) => serde_json::to_writer(text, &number).expect(INFALLIBLE),
        Cell::Name(word) | Cell::Word(word) => text.extend(word.as_bytes()),
        Cell::Words(words) => join(words, between, text, |word, text| text.extend(word.as_bytes())),
        Cell::Lock(lock) => write!(text, "{lock}").expect(INFALLIBLE),
        Cell::Code(lock, code) => lock.spell_into(code, text),
        Cell::Codes(lock, codes) => {
            join(codes, between, text, |&code, text| lock.spell_into(code, text))
        }
        Cell::Turns(lock, turns) => join(turns, between, text, |&(a, b), text| {
            lock.spell_into(a, text);
            text.push(b'/');
            lock.spell_into(b, text);
        }),
        Cell::Counts(counts) => join(counts, between, text, integer),
        Cell::WideCounts(counts) => join(counts, between, text, integer),
    }
}

#[inline]
fn integer(&number: &(impl itoa::Integer + Copy), text: &mut Vec<u8>) {
    text.extend(itoa::Buffer::new().format(number).as_bytes());
}

fn join<T>(
    items: &[T],
    between: &[u8],
    text: &mut Vec<u8>,
    mut write: impl FnMut(&T, &mut Vec<u8>),
) {
    for (at, item) in items.iter().enumerate() {
        text.extend(if at > 0 { between } else { &[] });
        write(item, text);
    }
}
