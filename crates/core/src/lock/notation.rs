//! How a lock is written: `WHEELS[:MOVES][:one-way]`, or `lights:HxW[:STATES][:wrap]`.

use std::fmt;
use std::str::FromStr;

use super::named::diagonal_moves;
use super::rules::WHEEL_LIMIT;
use super::{Board, Move, Rules, Term};
use crate::{Error, Lock, excerpt};

const FORM: &str =
    "SLOTS^WHEELS or slot counts joined by x, with s after a slider's, such as 10^4 or 16x9sx8";
const BOARD_FORM: &str =
    "lights:ROWSxCOLUMNS[:STATES][:wrap], such as lights:5x5 or lights:5x5:3:wrap";
const TIMES: [char; 3] = ['x', 'X', '×'];
const SIGNS: [char; 3] = ['+', '-', '−'];

/// The part of the text that is wrong, and what was expected there.
type Flaw<'a> = (&'a str, String);

impl FromStr for Lock {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        read(text, false).map(Self::of)
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        read(text, true)
    }
}

fn read(text: &str, may_be_huge: bool) -> Result<Rules, Error> {
    let (first, rest) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
    let is_board = is_word(first, "lights");
    let rules = if is_board { read_board(rest.unwrap_or("")) } else { read_wheels(first) };
    let rules = rules.and_then(|rules| rules.check_wheels(may_be_huge).map(|()| rules));
    let mut rules = rules.map_err(|expected| Error::Lock { found: excerpt(text), expected })?;
    if let Some(rest) = rest.filter(|_| !is_board) {
        (rules.listed, rules.is_one_way) =
            read_moves(rest, &rules).map_err(|(found, expected)| {
                let found =
                    if found.trim().is_empty() { "nothing".into() } else { excerpt(found.trim()) };
                Error::Move { found, lock: excerpt(text), expected }
            })?;
    }
    Ok(rules)
}

/// Digits between any spaces. Too many give the largest number.
fn number(text: &str) -> Option<u32> {
    let digits = text.trim();
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(u32::MAX))
}

fn read_wheels(text: &str) -> Result<Rules, &'static str> {
    let kind = |text: &str| {
        let slider = text.trim_end().strip_suffix(['s', 'S']);
        Ok((number(slider.unwrap_or(text)).ok_or(FORM)?, slider.is_some()))
    };
    // One wheel too many is enough to pass a limit.
    let most = Rules::MAX_WHEELS + 1;
    Ok(Rules::of(match text.split_once('^') {
        Some((each, count)) => vec![kind(each)?; (number(count).ok_or(FORM)? as usize).min(most)],
        None => text.split(TIMES).take(most).map(kind).collect::<Result<_, &str>>()?,
    }))
}

fn read_board(text: &str) -> Result<Rules, &'static str> {
    let mut parts = text.split(':');
    let size = parts.next().and_then(|size| size.split_once(TIMES));
    let size = size.and_then(|(height, width)| number(height).zip(number(width)));
    let (height, width) = size.ok_or(BOARD_FORM)?;
    if height.saturating_mul(width) as usize > Rules::MAX_WHEELS {
        return Err(WHEEL_LIMIT);
    }
    let (mut states, mut wraps) = (None, false);
    for part in parts {
        match number(part) {
            Some(number) if states.is_none() => states = Some(number),
            None if !wraps && is_word(part, "wrap") => wraps = true,
            _ => return Err(BOARD_FORM),
        }
    }
    let (height, width) = (height as usize, width as usize);
    Ok(Board { height, width, states: states.unwrap_or(2), wraps }.rules())
}

/// Letter case, spaces and hyphens do not matter.
fn is_word(text: &str, word: &str) -> bool {
    let letters = text.chars().filter(|&next| !next.is_whitespace() && next != '-');
    letters.map(|letter| letter.to_ascii_lowercase()).eq(word.chars())
}

/// The moves, and whether they are one-way.
fn read_moves<'a>(text: &'a str, wheels: &Rules) -> Result<(Vec<Move>, bool), Flaw<'a>> {
    let (list, is_one_way) = match text.split_once(':') {
        None if is_word(text, "oneway") => return Ok((Vec::new(), true)),
        None => (text, false),
        Some((list, last)) if is_word(last, "oneway") => (list, true),
        Some((_, last)) => {
            return Err((last, "only one-way after the moves, as in 10s:2A,-A:one-way".into()));
        }
    };
    let (count, most) = (wheels.wheel_count(), wheels.most_moves());
    let diagonal = |at_once| diagonal_moves(count, at_once).take(most + 1).collect();
    let moves: Vec<_> = match list {
        _ if is_word(list, "diagonal2") => diagonal(2),
        _ if is_word(list, "diagonal") && count <= 4 => diagonal(count),
        _ if list.to_ascii_lowercase().contains("diag") => {
            return Err((list, "just diagonal, on up to four wheels, or just diagonal2".into()));
        }
        _ => list
            .split(',')
            .take(most + 1)
            .map(|text| read_move(text, wheels))
            .collect::<Result<_, _>>()?,
    };
    if moves.len() > most {
        return Err((
            list.split(',').nth(most).unwrap_or(list),
            format!("no more than {most} moves"),
        ));
    }
    Ok((moves, is_one_way))
}

fn read_move<'a>(text: &'a str, wheels: &Rules) -> Result<Move, Flaw<'a>> {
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
pub(super) fn check_term(term: Term, earlier: &[Term], wheels: &Rules) -> Result<(), String> {
    let Some(most) = wheels.kinds.get(term.wheel).map(|(slots, _)| slots - 1) else {
        let last = Lock::letter(wheels.wheel_count() - 1);
        return Err(match wheels.wheel_count() {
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

/// The shortest form, with named moves written out.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kinds, count) = (&self.kinds, self.wheel_count());
        let are_alike = count > 1 && kinds.iter().all(|kind| *kind == kinds[0]);
        for (at, &(slots, is_slider)) in
            kinds.iter().enumerate().take(if are_alike { 1 } else { count })
        {
            let (before, after) =
                (if at == 0 { "" } else { "x" }, if is_slider { "s" } else { "" });
            write!(f, "{before}{slots}{after}")?;
        }
        if are_alike {
            write!(f, "^{count}")?;
        }
        for (at, listed) in self.listed.iter().enumerate() {
            write!(f, "{}{listed}", if at == 0 { ":" } else { "," })?;
        }
        f.write_str(if self.is_one_way { ":one-way" } else { "" })
    }
}

/// Its name, such as `lights:5x5:3`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "lights:{}x{}", self.height, self.width)?;
        if self.states > 2 {
            write!(f, ":{}", self.states)?;
        }
        f.write_str(if self.wraps { ":wrap" } else { "" })
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}

impl fmt::Display for Lock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rules().fmt(f)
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

    use super::super::rules::{SIZE_LIMIT, SLOT_LIMIT};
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
