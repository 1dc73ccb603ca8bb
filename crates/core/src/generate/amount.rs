//! How many blockages a case is to have.

use std::str::FromStr;

use super::Kind;
use crate::{Error, Lock, excerpt};

/// A share is held as a whole number, so that it rounds as its decimals say.
const DECIMALS: usize = 24;
const WHOLE: u128 = 100 * 10u128.pow(DECIMALS as u32);

/// A number of blockages, such as `500`, or a share of all there could be, such as `12.5%`.
///
/// ```
/// use ninja_safe_core::{Amount, Kind, Lock};
///
/// let (amount, lock): (Amount, Lock) = ("12.5%".parse()?, "20s^2".parse()?);
/// assert_eq!(amount.on(&lock, Kind::Random)?, 50);
/// assert_eq!(amount.on(&lock, Kind::RandomTurns)?, 95);
/// # Ok::<(), ninja_safe_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amount(Measure);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Measure {
    Count(u32),
    /// Out of [`WHOLE`].
    Share(u128),
}

impl Amount {
    /// The number of blockages. A share is of the lock's codes, or of its [turns](Lock::turn_count)
    /// for [`Kind::RandomTurns`], to the nearest whole number with halves rounded up.
    ///
    /// # Errors
    ///
    /// If that is 2^32 or more.
    pub fn on(self, lock: &Lock, kind: Kind) -> Result<u32, Error> {
        let all = if kind == Kind::RandomTurns { lock.turn_count() } else { lock.size().into() };
        let count = match self.0 {
            Measure::Count(count) => count.into(),
            Measure::Share(share) => (share * u128::from(all) + WHOLE / 2) / WHOLE,
        };
        u32::try_from(count).map_err(|_| Error::Generate {
            kind: kind.name(),
            reason: format!("that is {count} blockages, and the limit is {}", u32::MAX),
            is_about_amount: true,
        })
    }
}

impl From<u32> for Amount {
    fn from(count: u32) -> Self {
        Self(Measure::Count(count))
    }
}

impl FromStr for Amount {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let measure = match text.trim().strip_suffix('%') {
            Some(percent) => share(percent.trim_end()).map(Measure::Share),
            None => text.trim().parse().ok().map(Measure::Count),
        };
        measure.map(Self).ok_or_else(|| Error::Blockage {
            found: excerpt(text),
            expected: "a whole number such as 500, or a share up to 100% such as 12.5%".into(),
        })
    }
}

fn share(percent: &str) -> Option<u128> {
    let (whole, decimals) = percent.split_once('.').unwrap_or((percent, ""));
    let digits = [whole, decimals].concat();
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    format!("{whole}{decimals:0<DECIMALS$.DECIMALS$}").parse().ok().filter(|&share| share <= WHOLE)
}

#[test]
fn shares_round_as_their_decimals_say() {
    let on = |text: &str| text.parse::<Amount>().ok()?.on(&Lock::default(), Kind::Random).ok();
    let good = [("7", 7), (" 12.5 %", 1250), (".145%", 15), ("0.14499%", 14), ("100.%", 10_000)];
    good.into_iter().for_each(|(text, count)| assert_eq!(on(text), Some(count), "{text}"));
    for text in ["", "%", ".%", "0.5", "-1%", "100.01%", "1e1%", "1.2.3%", "5%%"] {
        assert_eq!(on(text), None, "{text}");
    }
}
