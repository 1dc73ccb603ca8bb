//! Cases on a huge lock, which has over 2^30 codes.
//!
//! Most work cannot take such a case, and a [`Case`](crate::Case) cannot hold it. So a reader always
//! gives it as an error, and the work that can take it asks for [`Error::huge_case`].

use ninja_safe_core::{HugeSafe, Rules};

use crate::codes::{Codes, Padding, parse_all};
use crate::context::{Context, bad_start};
use crate::error::{Error, Fault, Remedy, Result};
use crate::fields::{self, Field, Value, not_one_safe};
use crate::judge::{Tally, peek_words, wrong_count};
use crate::text::Text;
use crate::word::{is_count, padded};
use crate::{Format, csv};

/// A safe on a huge lock, with its target.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HugeCase {
    /// The safe.
    pub safe: HugeSafe,
    /// As [`Case::target`](crate::Case::target).
    pub target: Option<Vec<u16>>,
}

impl HugeCase {
    /// A safe with no target.
    pub fn new(safe: HugeSafe) -> Self {
        Self { safe, target: None }
    }

    /// Gives the case any start that the caller imposes, and wraps it in the error that refuses it.
    fn into_fault(mut self, context: &Context, line: u64) -> Result<Fault> {
        if let Some(start) = &context.options.start {
            let is_asked = context.options.huge_lock.is_some();
            let start = huge_code(self.safe.rules(), start.as_bytes(), line)
                .map_err(|fault| bad_start(is_asked, line, &fault.message))?;
            self.safe.set_start(&start).map_err(|error| Fault::new(line, error))?;
        }
        let refusal = self.safe.rules().lock().err().map(|error| error.to_string());
        Ok(Fault { huge: Some(Box::new(self)), ..Fault::new(line, refusal.unwrap_or_default()) })
    }
}

/// Reads a start or a target.
pub(crate) fn huge_code(rules: &Rules, word: &[u8], line: u64) -> Result<Vec<u16>> {
    rules.code(word).map_err(|error| match word.iter().any(|byte| b"?,[ ".contains(byte)) {
        true => Fault::found(
            line,
            word,
            "one code, since a lock of over 2^30 codes takes one start and one target",
        ),
        false => Fault::new(line, error).with(Remedy::SetLock),
    })
}

fn block(safe: &mut HugeSafe, word: &[u8], line: u64) -> Result<()> {
    safe.block(word).map_err(|error| Fault::new(line, error).with(Remedy::SetLock))
}

fn block_all(mut codes: Codes, text: &mut Text, safe: &mut HugeSafe) -> Result<()> {
    while let Some((word, line, may_pad)) = codes.next_word(text)? {
        block(safe, &padded(safe.rules(), &word, may_pad), line)?;
    }
    Ok(())
}

/// Adds the blockages of a list that is typed on a command line.
///
/// # Errors
///
/// If one is not a blockage of the safe's lock.
pub fn parse_huge_blockages(text: &str, safe: &mut HugeSafe) -> Result<(), Error> {
    let mut text = Text::from_bytes(text.into(), 1);
    block_all(Codes::in_one_value(), &mut text, safe).map_err(|fault| fault.of("the argument"))
}

/// As [`parse_codes`](crate::parse_codes), on a lock of any size.
///
/// # Errors
///
/// If one is not a code of the lock.
pub fn parse_huge_codes(text: &str, rules: &Rules) -> Result<Vec<Vec<u16>>, Error> {
    parse_all(text, |codes, text| next_code(codes, text, rules))
}

pub(crate) fn next_code(
    codes: &mut Codes,
    text: &mut Text,
    rules: &Rules,
) -> Result<Option<Vec<u16>>> {
    let read = |(word, line, may_pad): (Vec<u8>, _, _)| {
        huge_code(rules, &padded(rules, &word, may_pad), line)
    };
    codes.next_word(text)?.map(read).transpose()
}

/// Reads a JSON object or a row whose lock is no `Lock`: it is huge, or its text is wrong. `has_list`
/// tells whether it has the field of blockages.
#[cold]
pub(crate) fn of_fields<'a>(
    context: &Context,
    line: u64,
    value: impl Fn(Field) -> Result<Option<Value<'a>>>,
    has_list: bool,
) -> Result<Fault> {
    let filled = |field| Ok(value(field)?.filter(|value| !value.word().is_empty()));
    let own = filled(Field::Lock)?
        .map(|lock| lock.text.parse().map_err(|error| Fault::new(lock.line, error)));
    let (own, options): (Option<Rules>, _) = (own.transpose()?, &context.options);
    let asked = options.huge_lock.as_ref().or(options.lock.as_ref().map(|lock| lock.rules()));
    let rules = own.as_ref().or(asked).unwrap_or(context.lock.rules());
    if filled(Field::Set)?.is_some() || options.safe.is_some() {
        return Err(Fault::new(
            line,
            format!("found another safe, which cannot have the lock {}", rules.in_brief()),
        ));
    } else if let Some(asked) = asked.filter(|&asked| asked != rules) {
        let (own, asked) = (rules.in_brief(), asked.in_brief());
        let message =
            format!("found a safe with the lock {own}, but the lock asked for is {asked}");
        return Err(Fault::new(line, message).with(Remedy::SetLock));
    } else if has_list == options.huge_safe.is_some() {
        return Err(not_one_safe(context, false, line));
    }
    let mut safe = options.huge_safe.clone().unwrap_or_else(|| HugeSafe::new(rules));
    if has_list {
        let missing =
            || Fault::new(line, "found blockages that cannot be read on a lock of over 2^30 codes");
        let list = value(Field::Blocked)?.ok_or_else(missing)?;
        let words = padded(rules, csv::without_constructor(list.word()), list.may_pad);
        // JSON may escape the slash of a blocked turn.
        let words = String::from_utf8_lossy(&words).replace("\\/", "/");
        let mut text = Text::from_bytes(words.into(), list.line);
        block_all(Codes::in_one_value(), &mut text, &mut safe)?;
    }
    let code = |value: Value<'_>| {
        huge_code(rules, &padded(rules, value.word(), value.may_pad), value.line)
    };
    if let Some(start) = filled(Field::Start)?.filter(|_| options.start.is_none()) {
        safe.set_start(&code(start)?).map_err(|error| Fault::new(line, error))?;
    }
    let lights_off = || rules.board().map(|_| vec![0; rules.wheel_count()]);
    let target = fields::target(context, line, filled, lights_off, |_, value| code(value))?;
    HugeCase { safe, target }.into_fault(context, line)
}

/// Tells the formats without named fields apart, on a huge lock. Its codes are too long to be counts.
pub(crate) fn detect(head: &[u8], rules: &Rules) -> Format {
    let head = String::from_utf8_lossy(head);
    let lines = || head.lines().map(|line| line.split('#').next().unwrap_or_default());
    let is_count =
        |word: &str| is_count(word.as_bytes()) && word.len() < rules.wheel_count().min(9);
    match lines().flat_map(str::split_whitespace).next() {
        _ if lines().any(|line| line.contains('=') && !line.starts_with("sep=")) => {
            Format::LeetCode
        }
        Some(first) if is_count(first) => Format::Ninja,
        _ => Format::Codes,
    }
}

/// The cases of a list of codes or of the judge's format, on the huge lock that the caller asks for.
pub(crate) struct Cases {
    rules: Rules,
    /// `None` for a list of codes.
    tally: Option<Tally>,
    is_done: bool,
}

impl Cases {
    pub(crate) fn new(rules: &Rules, format: Format) -> Self {
        let tally = (format == Format::Ninja).then(Tally::default);
        Self { rules: rules.clone(), tally, is_done: false }
    }

    pub(crate) fn next(
        &mut self,
        text: &mut Text,
        context: &Context,
    ) -> Result<Option<(Fault, u64)>> {
        let mut case = HugeCase::new(HugeSafe::new(&self.rules));
        let line = match &mut self.tally {
            None if std::mem::replace(&mut self.is_done, true) => return Ok(None),
            None => {
                let mut codes = Codes::new(Padding::for_input(&context.input));
                codes.skip_heading(text, &context.lock)?;
                block_all(codes, text, &mut case.safe)?;
                1
            }
            Some(tally) => {
                if !tally.next_case(text)? {
                    return Ok(None);
                }
                let (count, line) = tally.blockage_count(text, &context.lock)?;
                for _ in 0..count {
                    let (word, line) = text.spaced_word()?;
                    block(&mut case.safe, word, line)?;
                }
                let (word, at) = text.spaced_word()?;
                case.target =
                    Some(huge_code(&self.rules, word, at)?).filter(|_| context.keeps_targets());
                // If N is too small, a code stands where the next case should begin.
                if peek_words(text)?.next().is_some_and(|next| self.rules.code(next).is_ok()) {
                    return Err(wrong_count(count, line, "more codes follow"));
                }
                line
            }
        };
        Ok(Some((case.into_fault(context, line)?, line)))
    }
}
