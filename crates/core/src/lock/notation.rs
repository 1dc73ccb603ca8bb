//! How a lock is written: `WHEELS[:MOVES][:one-way]`.

use std::fmt;
use std::str::FromStr;

use super::wheel::{MAX_WHEELS, Wheel};
use super::{Move, Term, wheels_within_limits};
use crate::{Error, Lock, excerpt};

const FORM: &str =
    "SLOTS^WHEELS or slot counts joined by x, with s after a slider's, such as 10^4 or 16x9sx8";
const SIGNS: [char; 3] = ['+', '-', '−'];

/// The part of the text that is wrong, and what was expected there.
type Flaw<'a> = (&'a str, String);

impl FromStr for Lock {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (wheels, rules) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        let wheels = read_wheels(wheels);
        let wheels = wheels.map_err(|expected| Error::Lock { found: excerpt(text), expected })?;
        let rules = rules.map_or(Ok((Vec::new(), false)), |rules| read_rules(rules, &wheels));
        let (moves, is_one_way) = rules.map_err(|(found, expected)| {
            let found =
                if found.trim().is_empty() { "nothing".into() } else { excerpt(found.trim()) };
            Error::Move { found, lock: excerpt(text), expected }
        })?;
        Ok(Self::of(wheels, moves, is_one_way))
    }
}

/// Digits between any spaces. Too many give the largest number.
fn number(text: &str) -> Option<u32> {
    let digits = text.trim();
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(u32::MAX))
}

fn read_wheels(text: &str) -> Result<Vec<Wheel>, &'static str> {
    let kind = |text: &str| {
        let slider = text.trim_end().strip_suffix(['s', 'S']);
        Ok((number(slider.unwrap_or(text)).ok_or(FORM)?, slider.is_some()))
    };
    // One wheel too many is enough to pass the size limit.
    let kinds = match text.split_once('^') {
        Some((each, count)) => {
            vec![kind(each)?; (number(count).ok_or(FORM)? as usize).min(MAX_WHEELS + 1)]
        }
        None => {
            let kinds = text.split(['x', 'X', '×']).take(MAX_WHEELS + 1);
            kinds.map(kind).collect::<Result<_, &str>>()?
        }
    };
    wheels_within_limits(kinds.into_iter())
}

fn is_one_way(text: &str) -> bool {
    let letters = text.chars().filter(|&next| !next.is_whitespace() && next != '-');
    letters.map(|letter| letter.to_ascii_lowercase()).eq("oneway".chars())
}

fn read_rules<'a>(text: &'a str, wheels: &[Wheel]) -> Result<(Vec<Move>, bool), Flaw<'a>> {
    let (list, is_one_way) = match text.split_once(':') {
        None if is_one_way(text) => return Ok((Vec::new(), true)),
        None => (text, false),
        Some((list, last)) if is_one_way(last) => (list, true),
        Some((_, last)) => {
            return Err((last, "only one-way after the moves, as in 10s:2A,-A:one-way".into()));
        }
    };
    let mut moves = Vec::new();
    for text in list.split(',') {
        if moves.len() == Lock::MAX_MOVES {
            return Err((text, format!("no more than {} moves", Lock::MAX_MOVES)));
        }
        moves.push(read_move(text, wheels)?);
    }
    Ok((moves, is_one_way))
}

fn read_move<'a>(text: &'a str, wheels: &[Wheel]) -> Result<Move, Flaw<'a>> {
    let (mut terms, mut rest) = (Vec::<Term>::new(), text.trim());
    loop {
        let unsigned = rest.strip_prefix(SIGNS).unwrap_or(rest);
        let len = rest.len() - unsigned.len() + unsigned.find(SIGNS).unwrap_or(unsigned.len());
        let term = read_term(&rest[..len]);
        check_term(term, &[], wheels).map_err(|expected| (&rest[..len], expected))?;
        check_term(term, &terms, wheels).map_err(|expected| (text, expected))?;
        terms.push(term);
        rest = &rest[len..];
        if rest.is_empty() {
            return Ok(Move(terms));
        }
    }
}

/// Text that names no wheel gives one that no lock has.
fn read_term(text: &str) -> Term {
    let unsigned = text.strip_prefix(SIGNS).unwrap_or(text).trim();
    let name = unsigned.trim_start_matches(|next: char| next.is_ascii_digit());
    let slots = number(&unsigned[..unsigned.len() - name.len()]).unwrap_or(1);
    let step = i32::try_from(slots).unwrap_or(i32::MAX);
    let wheel = wheel_named(name.trim_start()).unwrap_or(usize::MAX);
    Term { wheel, step: if text.starts_with(&SIGNS[1..]) { -step } else { step } }
}

/// What was expected in place of a term that does not fit the wheels, or its move's earlier terms.
pub(super) fn check_term(term: Term, earlier: &[Term], wheels: &[Wheel]) -> Result<(), String> {
    let Some(most) = wheels.get(term.wheel).map(|wheel| wheel.slots - 1) else {
        let last = Lock::letter(wheels.len() - 1);
        return Err(match wheels.len() {
            1 => "a move of the only wheel, such as A or -A".into(),
            _ => format!("a move of the wheels A to {last}, such as A+{last} or {last}-A"),
        });
    };
    let slots = term.step.unsigned_abs();
    if !(1..=most).contains(&slots) {
        let right = Move(vec![Term { step: slots.clamp(1, most) as i32, ..term }]);
        Err(format!("a step from 1 to {most} on a wheel of {}, such as {right}", most + 1))
    } else if earlier.iter().any(|earlier| earlier.wheel == term.wheel) {
        Err(format!("each wheel once in a move; two slots are 2{}", Lock::letter(term.wheel)))
    } else {
        Ok(())
    }
}

fn wheel_named(name: &str) -> Option<usize> {
    let rank = |letter: u8| {
        letter.is_ascii_alphabetic().then(|| usize::from(letter.to_ascii_uppercase() - b'A'))
    };
    match *name.as_bytes() {
        [only] => rank(only),
        [first, second] => Some(26 * (rank(first)? + 1) + rank(second)?),
        _ => None,
    }
}

/// Writes wheels, given as `(slots, is_slider)`, and moves in their shortest form.
pub(super) fn write_notation(
    out: &mut impl fmt::Write,
    kinds: impl ExactSizeIterator<Item = (u32, bool)> + Clone,
    moves: &[Move],
    is_one_way: bool,
) -> fmt::Result {
    let (count, first) = (kinds.len(), kinds.clone().next());
    let alike = count > 1 && kinds.clone().all(|kind| Some(kind) == first);
    for (at, (slots, is_slider)) in kinds.enumerate().take(if alike { 1 } else { count }) {
        write!(
            out,
            "{}{slots}{}",
            if at == 0 { "" } else { "x" },
            if is_slider { "s" } else { "" }
        )?;
    }
    if alike {
        write!(out, "^{count}")?;
    }
    for (at, listed) in moves.iter().enumerate() {
        write!(out, "{}{listed}", if at == 0 { ":" } else { "," })?;
    }
    out.write_str(if is_one_way { ":one-way" } else { "" })
}

impl fmt::Display for Lock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_notation(f, self.wheels().iter().map(Wheel::kind), &self.0.listed, self.is_one_way())
    }
}

impl fmt::Debug for Lock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Lock({self})")
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::{SIZE_LIMIT, SLOT_LIMIT};
    use super::*;
    use crate::samples::{self, config};

    #[test]
    fn is_written_in_its_shortest_form() {
        for (given, shown) in [
            ("10x10", "10^2"),
            ("7^1", "7"),
            (" 16 X 16 x 8 ", "16x16x8"),
            ("5S x 5 s", "5s^2"),
            ("5sx5", "5sx5"),
            ("9^2 : + b − 1 a , 8A,8a: ONE WAY", "9^2:B-A,8A,8A:one-way"),
            ("2^30:ad-z", "2^30:AD-Z"),
            ("4^2:A,B", "4^2:A,B"),
        ] {
            assert_eq!(given.parse::<Lock>().unwrap().to_string(), shown);
        }
    }

    #[test]
    fn refusals_name_the_limit() {
        for (given, why) in [
            ("", FORM),
            ("10^", FORM),
            ("-3", FORM),
            ("10^4x2", FORM),
            ("10^4s", FORM),
            ("1^4", SLOT_LIMIT),
            ("32769", SLOT_LIMIT),
            ("2^31", SIZE_LIMIT),
            ("10^99999999999999", SIZE_LIMIT),
            ("10^0", "at least one wheel"),
        ] {
            let error = given.parse::<Lock>().unwrap_err();
            assert_eq!(error, Error::Lock { found: format!("{given:?}"), expected: why });
        }
    }

    #[test]
    fn a_wrong_move_is_pointed_at() {
        for (given, term, hint) in [
            ("6s^4:A,B+E-C", r#""+E""#, "A to D"),
            ("6s^4:A B", r#""A B""#, "A+D"),
            ("6s^4:A+", r#""+""#, "A+D"),
            ("6s^4:A,", "nothing", "A+D"),
            ("6s^4:A,C-B+C", r#""C-B+C""#, "2C"),
            ("6s^4:A-6B", r#""-6B""#, "such as 5B"),
            ("6s^4:0B", r#""0B""#, "such as B"),
            ("6s^4:A:two-way", r#""two-way""#, "one-way"),
            (&format!("6:{}-A", "A,".repeat(64)), r#""-A""#, "64"),
        ] {
            let error = given.parse::<Lock>().unwrap_err();
            let points = matches!(&error, Error::Move { found, expected, .. }
                if found == term && expected.contains(hint));
            assert!(points, "{error}");
        }
    }

    proptest! {
        #![proptest_config(config(2000))]

        #[test]
        fn every_lock_reads_back(lock in samples::locks(1 << 30)) {
            prop_assert_eq!(lock.to_string().to_lowercase().parse(), Ok(lock.unshared()));
        }

        #[test]
        fn no_text_panics(text in "[2-9]s?\\^[1-3]:([0-9aAbdé+−,: -]|one-way){0,9}") {
            if let Ok(lock) = text.parse::<Lock>() {
                prop_assert_eq!(lock.to_string().parse(), Ok(lock));
            }
        }
    }
}
