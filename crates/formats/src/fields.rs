//! Makes a case from named fields such as `blocked` and `target`. The same rules hold for the keys of
//! a JSON object and the columns of a CSV row.

use std::borrow::Cow;

use ninja_safe_core::{Blockage, Code, Lock, SafeBuilder, Selection, excerpt};

use crate::case::{Naming, Parsed, Subject};
use crate::characters::is_space;
use crate::context::Context;
use crate::ends::{Ends, is_several, selection};
use crate::error::{Fault, Remedy, Result};
use crate::word::{blockage, code, is_compound, padded_code};
use crate::{Locks, huge};

pub(crate) const MAX_NAME: usize = 1024;

/// Gives the lock of a stored safe, or the reason why there is none.
pub(crate) type Sets<'a> = &'a mut dyn FnMut(&str) -> Result<Lock, String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Blocked,
    Set,
    Target,
    Result,
    Name,
    Lock,
    Start,
}

impl Field {
    pub(crate) const COUNT: usize = Self::Start as usize + 1;

    /// The field with this key or column name, whatever its case and surrounding spaces.
    pub(crate) fn named(name: &[u8]) -> Option<Self> {
        const NAMES: [(&str, Field); 9] = [
            ("blocked", Field::Blocked),
            ("blockages", Field::Blocked),
            ("deadends", Field::Blocked),
            ("set", Field::Set),
            ("target", Field::Target),
            ("result", Field::Result),
            ("name", Field::Name),
            ("lock", Field::Lock),
            ("start", Field::Start),
        ];
        let name = str::from_utf8(name).ok()?.trim_matches(is_space);
        NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, field)| field)
    }

    /// Whether this can be the name above a lone column of codes.
    pub(crate) fn holds_codes(self) -> bool {
        matches!(self, Self::Blocked | Self::Target | Self::Result)
    }
}

/// The value of any field but the blockages.
pub(crate) struct Value<'a> {
    pub(crate) text: Cow<'a, str>,
    /// Whether software may have stored it as a number.
    pub(crate) may_pad: bool,
    pub(crate) line: u64,
}

impl Value<'_> {
    #[inline]
    pub(crate) fn word(&self) -> &[u8] {
        self.text.trim_matches(is_space).as_bytes()
    }

    pub(crate) fn code(&self, lock: &Lock) -> Result<Code> {
        let read = if self.may_pad { padded_code } else { code };
        read(lock, self.word(), self.line)
    }

    /// Reads a start or a target. If it is a list or a pattern, this puts it in `several` and gives
    /// its lowest code.
    #[inline]
    fn end(&self, lock: &Lock, several: &mut Option<Selection>) -> Result<Code> {
        self.code(lock).or_else(|fault| match self.text.trim_matches(is_space) {
            list if is_several(list) => {
                several.insert(selection(lock, list, self.line)?).first().ok_or(fault)
            }
            _ => Err(fault),
        })
    }

    pub(crate) fn blockage(&self, lock: &Lock) -> Result<Blockage> {
        match self.word() {
            word if is_compound(word) => blockage(lock, word, self.line),
            _ => self.code(lock).map(Blockage::Code),
        }
    }

    fn name(&self) -> Result<String> {
        if self.text.len() > MAX_NAME {
            return Err(Fault::found(self.line, self.text.as_bytes(), "a name of at most 1 KiB"));
        }
        Ok(self.text.to_string())
    }
}

/// Makes a case of the values that `value` gives, where `list` reads the blockages if it has any.
pub(crate) fn assemble<'a>(
    context: &Context,
    line: u64,
    sets: Sets<'_>,
    value: impl Fn(Field) -> Result<Option<Value<'a>>>,
    list: Option<impl FnOnce(&mut SafeBuilder) -> Result<()>>,
) -> Result<Parsed> {
    let (as_given, has_list) = (&value, list.is_some());
    let value = |field| Ok(as_given(field)?.filter(|value| !value.word().is_empty()));
    let as_huge =
        || huge::of_fields(context, line, as_given, has_list).unwrap_or_else(|fault| fault);
    if context.options.huge_lock.is_some() {
        return Err(as_huge());
    }
    let set = value(Field::Set)?.map(|set| set.name()).transpose()?;
    let common = context.options.safe.as_ref();
    if u8::from(set.is_some()) + u8::from(has_list) + u8::from(common.is_some()) != 1 {
        return Err(not_one_safe(context, set.is_some(), line));
    }
    let named = set.map(|set| Subject::Stored { set, start: None }).or_else(|| common.cloned());

    // A lock that is no small one may be a huge one.
    let own = value(Field::Lock)?.map(|lock| Locks::parse(&lock.text).map_err(|_| as_huge()));
    let known = named.as_ref().map(|named| named.lock(sets, line));
    let lock = agreed_lock(context, own.transpose()?, known.transpose()?, line)?;
    let mut ends = Ends::default();
    let start = match context.imposed_start(&lock, line)? {
        None => {
            let own = value(Field::Start)?.map(|start| start.end(&lock, &mut ends.starts));
            if own.is_none() {
                ends.starts = context.options.safe_starts.clone();
            }
            own.transpose()?
        }
        imposed => imposed,
    };
    let subject = match (named, start) {
        (Some(named), Some(start)) => {
            named.with_start(start).map_err(|error| Fault::new(line, error))?
        }
        (Some(named), None) => named,
        (None, _) => {
            let mut blockages = SafeBuilder::new(&lock);
            list.map_or(Ok(()), |list| list(&mut blockages))?;
            Subject::Given(context.safe(blockages, start.unwrap_or(Code::ZERO), line)?)
        }
    };
    let lights_off = || lock.rules().board().map(|_| Code::ZERO);
    let target = target(context, line, value, lights_off, |field, value| match field {
        Field::Target => value.end(&lock, &mut ends.targets),
        _ => value.code(&lock),
    })?;
    let name = value(Field::Name)?.map(|name| name.name()).transpose()?;
    Ok(Parsed {
        name: name.map_or(Naming::Numbered, Naming::Own),
        ends,
        ..Parsed::of(subject, target)
    })
}

/// A case's target, if the context keeps it. `read` is given the field that holds it. A board of
/// Lights Out needs none, since its target is `lights_off`.
#[inline]
pub(crate) fn target<'a, T>(
    context: &Context,
    line: u64,
    value: impl Fn(Field) -> Result<Option<Value<'a>>>,
    lights_off: impl FnOnce() -> Option<T>,
    read: impl FnOnce(Field, Value<'a>) -> Result<T>,
) -> Result<Option<T>> {
    let target = || {
        if let Some(target) = value(Field::Target)? {
            return read(Field::Target, target);
        }
        let Some(result) = value(Field::Result)? else {
            let missing =
                || Fault::new(line, r#"found no "target" in this case"#).with(Remedy::GiveTarget);
            return lights_off().filter(|_| context.wants_targets()).ok_or_else(missing);
        };
        // A short result is more likely someone's answer than a code that lost its zeros.
        let hint = r#"; with no "target", "result" is read as the target"#;
        read(Field::Result, Value { may_pad: false, ..result }).map_err(|fault| fault.and(hint))
    };
    match context.keeps_targets().then(target) {
        Some(Err(_)) if !context.wants_targets() => Ok(None),
        target => target.transpose(),
    }
}

#[cold]
pub(crate) fn not_one_safe(context: &Context, has_set: bool, line: u64) -> Fault {
    if context.has_one_safe() {
        let found = if has_set { "set" } else { "blocked" };
        return Fault::new(line, format!("found {found:?}, but one safe was given for all rows"));
    }
    let found = if has_set { "both" } else { "neither" };
    let expected = r#"one of "blocked" (or "blockages", "deadends") and "set""#;
    let remedy = (!has_set && context.wants_targets()).then_some(Remedy::SetSafe);
    Fault::new(line, format!("expected {expected}, found {found}")).with(remedy)
}

#[inline]
fn agreed_lock(
    context: &Context,
    own: Option<Lock>,
    stored: Option<Lock>,
    line: u64,
) -> Result<Lock> {
    let Some(lock) = stored.or_else(|| own.clone()) else { return Ok(context.lock.clone()) };
    let asked = (&context.options.lock, "the lock asked for is", Some(Remedy::SetLock));
    for (other, source, remedy) in [(&own, "the case says", None), asked] {
        if let Some(other) = other.as_ref().filter(|&other| *other != lock) {
            let message = format!("found a safe with the lock {lock}, but {source} {other}");
            return Err(Fault::new(line, message).with(remedy));
        }
    }
    Ok(lock)
}

/// Whether two keys or column names differ only in letter case and surrounding spaces.
pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    let [a, b] =
        [a, b].map(|name| name.trim_matches(is_space).chars().flat_map(char::to_lowercase));
    a.eq(b)
}

pub(crate) fn repeated(line: u64, first: &[u8], second: &[u8]) -> Fault {
    let (first, second) = (excerpt(first), excerpt(second));
    Fault::new(line, format!("found both {first} and {second}, expected only one of them"))
}

pub(crate) fn not_utf8(line: u64, bytes: &[u8]) -> Fault {
    Fault::found(line, bytes, "UTF-8 text; save the file as UTF-8")
}
