//! Finds the fields of an object that the caller wants copied to its results, as they were typed.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::fields::is_same_name;

/// The text of each named field. Of a broken object, those before the break are found.
pub(crate) fn fields(object: &[u8], names: &[String]) -> Vec<Option<String>> {
    let mut found = vec![None; names.len()];
    let text = String::from_utf8_lossy(object);
    let text = if text.contains('\x0c') { text.replace('\x0c', " ").into() } else { text };
    let _ = serde_json::Deserializer::from_str(&text).deserialize_map(Wanted(names, &mut found));
    found
}

struct Wanted<'a>(&'a [String], &'a mut [Option<String>]);

impl<'de> Visitor<'de> for Wanted<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            let key = text_of(key);
            for (name, found) in self.0.iter().zip(&mut *self.1) {
                if *name == key || found.is_none() && is_same_name(name, &key) {
                    *found = (value.get() != "null").then(|| text_of(value).into());
                }
            }
        }
        Ok(())
    }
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
