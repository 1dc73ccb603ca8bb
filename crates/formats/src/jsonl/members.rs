//! Goes through the members of an object, and leaves each value as the text that was typed.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::fields::is_same_name;

/// Visits each key and its value. Of a broken object, those before the break are visited.
pub(super) fn each_member<'a>(
    object: &'a str,
    visit: impl FnMut(String, &'a RawValue),
) -> serde_json::Result<()> {
    let mut json = serde_json::Deserializer::from_str(object);
    json.deserialize_map(Members(visit)).and_then(|()| json.end())
}

struct Members<F>(F);

impl<'de, F: FnMut(String, &'de RawValue)> Visitor<'de> for Members<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        while let Some((key, value)) = map.next_entry()? {
            self.0(key, value);
        }
        Ok(())
    }
}

/// JSON has no place for a form feed, which is white space in every other format.
pub(super) fn spaced(text: &str) -> Cow<'_, str> {
    if text.contains('\x0c') { text.replace('\x0c', " ").into() } else { text.into() }
}

/// The text of each named field, even in a broken object.
pub(crate) fn fields(object: &[u8], names: &[String]) -> Vec<Option<String>> {
    let mut found = vec![None; names.len()];
    let _ = each_member(&spaced(&String::from_utf8_lossy(object)), |key, value| {
        for (name, found) in names.iter().zip(&mut found) {
            if *name == key || found.is_none() && is_same_name(name, &key) {
                *found = (value.get() != "null").then(|| text_of(value).into());
            }
        }
    });
    found
}

/// What a string holds, and any other value as it stands.
fn text_of(value: &RawValue) -> Cow<'_, str> {
    match value.get().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) if inner.contains('\\') => {
            serde_json::from_str::<String>(value.get()).map_or(inner.into(), Cow::from)
        }
        inner => inner.unwrap_or(value.get()).into(),
    }
}
