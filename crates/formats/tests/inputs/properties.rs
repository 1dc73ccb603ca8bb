//! Every format reads back what was written, and no edit makes a reader panic or hang.

use ninja_safe_core::{Blockage, Lock, SafeBuilder};
use ninja_safe_formats::{CaseWriter, Format, Purpose, Targets};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;

pub(super) fn config(cases: u32) -> ProptestConfig {
    let seed = std::env::var("NINJA_SAFE_SEED").map_or(752, |seed| seed.parse().expect("a number"));
    let rng_seed = RngSeed::Fixed(seed);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

#[derive(Debug)]
struct File {
    format: Format,
    options: Options,
    cases: Vec<Found>,
    text: Vec<u8>,
}

const PLAIN: &[&str] =
    &["10^4", "10^2", "2^13", "7", "40", "36^2", "16x16x8", "97x130", "10^9", "3^5", "32768x3"];
const RULES: &[&str] = &[
    "10s^4",
    "7s^4:A+C,B-A+D,C,2D",
    "2^6:A+B,A+B+C,C+D,E+F",
    "10^6:one-way",
    "12s:2A,-A:one-way",
    "20000sx50:A,300A-B",
];

/// A code, or where `is_mixed` perhaps a pattern that it matches or a turn from it.
fn blockage(lock: &Lock, index: u32, is_mixed: bool) -> Blockage {
    let (code, choice) = (Code::from_index(index % lock.size()), index.reverse_bits() as usize);
    let other = match choice % 4 {
        0 if is_mixed => {
            let wild = choice / 4 % lock.wheel_count();
            let slots = lock.slots_at(code).enumerate();
            lock.pattern(slots.map(|(at, slot)| (at != wild).then_some(slot)))
                .map(Blockage::Pattern)
        }
        1 | 2 if is_mixed => lock.successors(code).pop().map(|next| Blockage::Turn(code, next)),
        _ => None,
    };
    other.unwrap_or(Blockage::Code(code))
}

fn files() -> impl Strategy<Value = File> {
    let locks = (select(PLAIN), prop::option::of(select(RULES)), any::<bool>());
    let case = (
        "'{0,2}[a-zé=＝@－][a-z',\"{}\\\\ é]{0,8}[a-z]",
        any::<u32>(),
        prop::collection::vec(any::<u32>(), 0..40),
    );
    let cases = prop::collection::vec(case, 1..13);
    let is_list = |&format: &Format| format == Format::Codes || CaseWriter::new(format).is_some();
    let formats: Vec<_> = Format::ALL.iter().copied().filter(is_list).collect();
    (select(formats), locks, any::<u32>(), cases).prop_map(
        |(format, (plain, rules, is_mixed), start, cases)| {
            let is_mixed = is_mixed && format.holds_any_blockage();
            let lock: Lock =
                rules.filter(|_| format.holds_any_blockage()).unwrap_or(plain).parse().unwrap();
            let code = |index| Code::from_index(index % lock.size());
            let cases = cases.into_iter().map(|(name, target, blocked)| {
                let mut safe = SafeBuilder::new(&lock);
                for index in blocked {
                    safe.add(blockage(&lock, index, is_mixed)).unwrap();
                }
                (name, safe.finish(code(start)).unwrap(), Some(code(target)))
            });
            let (mut cases, mut text): (Vec<Found>, _) = (cases.collect(), Vec::new());
            let mut options = Options::new(Purpose::Cases);
            if let Some(writer) = CaseWriter::new(format) {
                writer.header(cases.len() as u64, &mut text).unwrap();
                for (name, safe, target) in &cases {
                    writer.case(name, safe, target.unwrap(), &mut text).unwrap();
                }
            } else {
                cases = vec![("f".into(), cases[0].1.clone(), None)];
                let listed = cases[0].1.blockages().map(|blockage| lock.spell_blockage(blockage));
                text.extend(listed.flat_map(|item| (item + ", ").into_bytes()));
                options.purpose = Purpose::Blockages;
            }
            options.format = (lock.wheel_count() == 1).then_some(format);
            options.start = (!format.records_start()).then(|| lock.spell(code(start)));
            options.lock = (!format.records_lock()).then_some(lock);
            File { format, options, cases, text }
        },
    )
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn every_format_reads_back(file in files(), step in prop_oneof![1..40usize, Just(usize::MAX)]) {
        let (cases, error) = read_from("f", Trickle(Cursor::new(file.text), step), &file.options);
        prop_assert!(error.is_none(), "{:?}", error);
        prop_assert_eq!(cases.len(), file.cases.len());
        for (found, written) in cases.iter().zip(&file.cases) {
            prop_assert_eq!((&found.1, found.2), (&written.1, written.2));
            prop_assert!(found.0 == written.0 || !file.format.records_lock());
        }
    }
}

proptest! {
    #![proptest_config(config(2000))]

    /// Trickling keeps the fast paths from running, as a decoy list does JSON's, so this also
    /// compares them with the plain ones.
    #[test]
    fn edits_give_cases_or_a_short_error(
        file in files(),
        edits in prop::collection::vec((any::<Index>(), 0..6usize, "[]0-9a\\[{}(),;:=#?/\"'\\\\ \n\r\t.é\u{a0}\u{1b}-]{0,3}"), 1..4),
        format in prop::option::weighted(0.3, select(Format::ALL)),
    ) {
        let File { mut text, mut options, .. } = file;
        for (at, removed, added) in edits {
            let at = at.index(text.len() + 1);
            text.splice(at..text.len().min(at + removed), added.bytes());
        }
        let is_json = file.format == Format::Jsonl && format.is_none();
        options.format = if is_json { Some(Format::Jsonl) } else { format.or(options.format) };
        let (cases, error) = read("f.csv", &text, &options);
        let decoyed = String::from_utf8_lossy(&text).replace(r#"{"name":"#, r#"{"x":["a","b"],"name":"#);
        let slow = if is_json && str::from_utf8(&text).is_ok() { decoyed.into() } else { text.clone() };
        let (slow_cases, slow_error) = read_from("f.csv", Trickle(Cursor::new(slow), 1), &options);
        prop_assert_eq!((cases, error.is_some()), (slow_cases, slow_error.is_some()));
        let message = error.map(|error| error.to_string()).unwrap_or_default();
        prop_assert!(message.len() < 700 && !message.contains(char::is_control), "{:?}", message);
        let targets = Targets::new("f.csv", Cursor::new(text.clone()), &options.lock.unwrap_or_default());
        prop_assert!(targets.unwrap().count() <= text.len());
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn a_form_feed_is_a_space(file in files()) {
        let mut text = String::from_utf8(file.text).unwrap().replace('\n', "\x0c\n\x0c");
        text = match file.format {
            Format::Jsonl => text.replace("\":", "\":\x0c"),
            // As with a space, a quote after one would not open a cell.
Format::Csv => text.replace("\n\x0c", "\n"),
            _ => text.replace(' ', "\x0c").replace(',', ",\x0c"),
        };
        let (cases, error) = read("f", text, &file.options);
        let unnamed = |cases: Vec<Found>| cases.into_iter().map(|case| (case.1, case.2));
        prop_assert!(unnamed(cases).eq(unnamed(file.cases)) && error.is_none(), "{:?}", error);
    }

    #[test]
    fn targets_from_a_slow_pipe_are_those_from_a_file(
        text in "(Targets for 2024|Shed|target|Result:|0001|12|# note|sep=,|\"|,| |\n|\n|\r\n){0,12}",
        step in 1..9usize,
    ) {
        let outcome = |step| -> Vec<_> {
            let source = Trickle(Cursor::new(text.clone()), step);
            let targets = Targets::new("f.csv", source, &Lock::default()).unwrap();
            targets.map(|target| target.map_err(|error| error.to_string())).collect()
        };
        prop_assert_eq!(outcome(usize::MAX), outcome(step));
    }
}
