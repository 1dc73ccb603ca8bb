//! Reads a list of codes that all have the same text between them, such as `0201","0101","0102`.
//!
//! Most of the time of reading a file goes here, so vector instructions read several codes at once.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x8, u8x16, u16x8, u32x4};

use super::dashed;
use super::spelling::{MISFIT, sum};
use crate::{Code, Lock};

const BLOCK: usize = 16;
/// The digits that one 32-bit lane adds up.
const GROUP: usize = 4;
/// The codes that are read one at a time before vectors are set up, so that ragged text, whose
/// runs end at once, does not pay for that.
const TRIAL: usize = 2;

/// Reads up to `most` codes as the lock spells them, each followed by `gap`, and stops at anything
/// else. Returns how many it gave to `take`, and their bytes with the gaps.
#[inline(always)]
pub(crate) fn read(
    level: Level,
    lock: &Lock,
    text: &[u8],
    gap: &[u8],
    most: usize,
    mut take: impl FnMut(&[Code]),
) -> (usize, usize) {
    if gap.is_empty() {
        return (0, 0);
    }
    let Some(worths) = lock.worths() else {
        return dashed::read(level, lock, text, gap, most, &mut take);
    };
    let pitch = worths.len() + gap.len();
    let text = &text[..text.len().min(most.saturating_mul(pitch))];
    let mut count = by_table(worths, &text[..text.len().min(TRIAL * pitch)], gap, &mut take);
    if count == TRIAL
        && let Some(template) = Template::new(lock, gap)
    {
        count += dispatch!(level, simd => template.read(simd, &text[count * pitch..], &mut take));
    }
    count += by_table(worths, &text[count * pitch..], gap, &mut take);
    (count, count * pitch)
}

/// Any lock in characters, at a table look-up for each.
fn by_table(
    worths: &[[u64; 256]],
    text: &[u8],
    gap: &[u8],
    take: &mut impl FnMut(&[Code]),
) -> usize {
    let (mut codes, mut count) = ([Code::ZERO; 32], 0);
    for item in text.chunks_exact(worths.len() + gap.len()) {
        let (code, after) = item.split_at(worths.len());
        let index = sum(worths, code);
        if index >= MISFIT || after.iter().zip(gap).any(|(found, due)| found != due) {
            break;
        }
        codes[count % codes.len()] = Code(index as u32);
        count += 1;
        if count % codes.len() == 0 {
            take(&codes);
        }
    }
    take(&codes[..count % codes.len()]);
    count
}

/// How to read all the codes in 16 bytes at once, on a lock whose slots are digits.
struct Template {
    /// The bytes and the codes that one block passes.
    bytes: usize,
    codes: usize,
    /// For each byte, the least that it may be and how much more.
    least: [u8; BLOCK],
    span: [u8; BLOCK],
    /// The byte that each digit of each lane comes from, and the worths of the low and the high
    /// byte of each pair.
    sources: [u8; BLOCK],
    worths: [[i16; BLOCK / 2]; 2],
    /// For a code of two lanes, what the first is worth.
    high_worth: Option<u32>,
}

impl Template {
    fn new(lock: &Lock, gap: &[u8]) -> Option<Self> {
        let (wheels, pitch) = (lock.wheels(), lock.wheel_count() + gap.len());
        if lock.widest() > 10 || wheels.len() > 2 * GROUP || pitch > BLOCK {
            return None;
        }
        let (width, high) =
            (wheels.len().next_multiple_of(GROUP), wheels.len().saturating_sub(GROUP));
        let high_worth = high.checked_sub(1).map(|wheel| wheels[wheel].stride);
        let codes = BLOCK / pitch.max(width);
        let (mut least, mut span) = ([0; BLOCK], [u8::MAX; BLOCK]);
        let (mut sources, mut worths) = ([0; BLOCK], [[0; BLOCK / 2]; 2]);
        for code in 0..codes {
            for (at, wheel) in wheels.iter().enumerate() {
                let (byte, digit) = (code * pitch + at, (code + 1) * width - wheels.len() + at);
                (least[byte], span[byte], sources[digit]) =
                    (b'0', wheel.slots as u8 - 1, byte as u8);
                let worth = high_worth
                    .filter(|_| at < high)
                    .map_or(wheel.stride, |unit| wheel.stride / unit);
                let is_high_byte = (digit % 2 == 1) == cfg!(target_endian = "little");
                worths[usize::from(is_high_byte)][digit / 2] = worth as i16;
            }
            for (byte, &due) in (code * pitch + wheels.len()..).zip(gap) {
                (least[byte], span[byte]) = (due, 0);
            }
        }
        Some(Self { bytes: codes * pitch, codes, least, span, sources, worths, high_worth })
    }

    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, mut text: &[u8], take: &mut impl FnMut(&[Code])) -> usize {
        const ROOM: usize = 128;
        let [least, span, sources] =
            [self.least, self.span, self.sources].map(|v| u8x16::load_array(simd, v));
        let [low, high] = self.worths.map(|worths| i16x8::load_array(simd, worths));
        let (mut codes, mut count) = ([Code::ZERO; ROOM + 4], 0);
        loop {
            let mut held = 0;
            while held < ROOM
                && let Some(&block) = text.first_chunk()
            {
                let digits = u8x16::load_array(simd, block) - least;
                if !digits.min(span).simd_eq(digits).all_true() {
                    break;
                }
                let pairs: u16x8<S> = digits.swizzle_dyn(sources).bitcast();
                let lanes = simd.pairwise_dot_product_i16x8((pairs & 0xff).bitcast(), low)
                    + simd.pairwise_dot_product_i16x8((pairs >> 8).bitcast(), high);
                let lanes = match (lanes.bitcast::<u32x4<S>>().to_array(), self.high_worth) {
                    ([a, b, c, d], Some(worth)) => [a * worth + b, c * worth + d, 0, 0],
                    (lanes, None) => lanes,
                };
                codes[held..held + 4].copy_from_slice(&lanes.map(Code));
                held += self.codes;
                text = &text[self.bytes..];
            }
            take(&codes[..held]);
            count += held;
            if held < ROOM {
                return count;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::samples::{config, levels};

    proptest! {
        #![proptest_config(config(1000))]

        #[test]
        fn reads_dashes_as_the_notation_does(
            slots in prop::collection::vec(prop_oneof![3 => 2..12u32, 6 => 37..=1024u32, 1 => 9000..=32_768u32], 1..5),
            gap in prop::sample::select(&[" ", "\", \"", "\",\n            \""]),
            indices in prop::collection::vec(any::<u32>(), 0..400),
            (flaw, byte) in (0..5000usize, prop_oneof![any::<u8>(), b'-'..=b':']),
        ) {
            let lock = Lock::new(&slots).ok().filter(|lock| lock.widest() > 36);
            let Some(lock) = lock else { return Ok(()) };
            let items = indices.iter().map(|index| lock.spell(Code(index % lock.size())) + gap);
            let mut text = items.collect::<String>().into_bytes();
            text.get_mut(flaw).into_iter().for_each(|flawed| *flawed = byte);
            let (mut expected, mut rest) = (Vec::new(), &text[..]);
            while let Some(len) = rest.windows(gap.len()).position(|next| next == gap.as_bytes())
                && let Some(code) = lock.try_code(&rest[..len]).filter(|&code| lock.spell(code).as_bytes() == &rest[..len])
                && expected.len() < 300
            {
                expected.push(code);
                rest = &rest[len + gap.len()..];
            }
            for level in levels() {
                let mut found: Vec<Code> = Vec::new();
                let read = read(level, &lock, &text, gap.as_bytes(), 300, |codes| found.extend(codes));
                prop_assert_eq!((read, &found), ((expected.len(), text.len() - rest.len()), &expected));
            }
        }

        #[test]
        fn reads_exactly_the_codes_before_a_flaw(
            slots in prop::collection::vec(prop_oneof![20 => 2..=10u32, 1 => 11..=14u32], 1..9),
            gap in prop::sample::select(&[" ", "\r\n", "\",\"", "\",\n          \""]),
            indices in prop::collection::vec(any::<u32>(), 0..300),
            (flaw, byte, most) in (0..3000usize, any::<u8>(), 0..400usize),
        ) {
            let Ok(lock) = Lock::new(&slots) else { return Ok(()) };
            let items = indices.iter().map(|index| lock.spell(Code(index % lock.size())) + gap);
            let mut text = items.collect::<String>().into_bytes();
            text.get_mut(flaw).into_iter().for_each(|flawed| *flawed = byte);
            let items = text.chunks(slots.len() + gap.len()).take(most);
            let expected: Vec<_> = items
                .map_while(|item| lock.try_code(item.strip_suffix(gap.as_bytes())?))
                .collect();
            for level in levels() {
                let mut found: Vec<Code> = Vec::new();
                let count = read(level, &lock, &text, gap.as_bytes(), most, |codes| found.extend(codes));
                prop_assert_eq!((count.0, &found), (expected.len(), &expected));
            }
        }
    }
}
