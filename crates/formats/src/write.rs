//! Writes cases in the formats that can hold them.

use std::io::{self, Write};

use ninja_safe_core::{Blockage, Code, Lock, Safe};

use crate::{Format, defuse};

/// Writes cases in one format. It keeps no state, so threads can each write a share of a file.
///
/// ```
/// use ninja_safe_core::{Lock, Safe};
/// use ninja_safe_formats::{CaseWriter, Format};
///
/// let (lock, mut text) = (Lock::default(), Vec::new());
/// let writer = CaseWriter::new(Format::Ninja).expect("the format holds cases");
/// writer.header(1, &mut text)?;
/// writer.case("unused", &Safe::parse(&lock, ["8888"])?, lock.code("0009")?, &mut text)?;
/// assert_eq!(text, b"1\n1\n8888\n0009\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct CaseWriter(Format);

impl CaseWriter {
    /// `None` for [`Format::Codes`], which has no targets, and for grids and coordinates.
    pub fn new(format: Format) -> Option<Self> {
        use Format::*;
        matches!(format, Ninja | Uva | LeetCode | Jsonl | Csv).then_some(Self(format))
    }

    /// Refuses a lock with rules that the format cannot hold. Any format takes a plain lock, though
    /// only some [record](Format::records_lock) it.
    ///
    /// # Errors
    ///
    /// Of the kind [`InvalidInput`](io::ErrorKind::InvalidInput), naming the formats that can.
    pub fn check_lock(self, lock: &Lock) -> io::Result<()> {
        if self.0.records_lock() || lock.is_plain() {
            return Ok(());
        }
        Err(self.cannot_hold(&format!("the rules of the lock {lock}")))
    }

    /// Refuses blocked turns, if the format cannot hold them.
    ///
    /// # Errors
    ///
    /// As [`check_lock`](Self::check_lock).
    pub fn check_turns(self) -> io::Result<()> {
        if self.0.holds_any_blockage() { Ok(()) } else { Err(self.cannot_hold("blocked turns")) }
    }

    fn check(self, safe: &Safe) -> io::Result<()> {
        self.check_lock(safe.lock())?;
        if safe.has_blocked_turns() {
            self.check_turns()?;
        }
        if !self.0.holds_any_blockage() && !safe.patterns().is_empty() {
            return Err(self.cannot_hold("patterns"));
        }
        Ok(())
    }

    fn cannot_hold(self, what: &str) -> io::Error {
        let message = format!("the {} format cannot hold {what}; jsonl and csv can", self.0.name());
        io::Error::new(io::ErrorKind::InvalidInput, message)
    }

    /// Writes what comes before `count` cases.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn header(self, count: u64, mut out: impl Write) -> io::Result<()> {
        match self.0 {
            Format::Ninja | Format::Uva => writeln!(out, "{count}"),
            Format::Csv => writeln!(out, "name,lock,start,blocked,target"),
            _ => Ok(()),
        }
    }

    /// Writes one case, as far as the format records its name, lock and start.
    ///
    /// # Errors
    ///
    /// If `out` fails, or with nothing written if the format cannot hold the lock's rules, or the
    /// safe's [patterns](Safe::patterns) or blocked turns.
    pub fn case(
        self,
        name: &str,
        safe: &Safe,
        target: Code,
        mut out: impl Write,
    ) -> io::Result<()> {
        self.check(safe)?;
        let lock = safe.lock();
        let (start, end) = (lock.spell(safe.start()), lock.spell(target));
        match self.0 {
            Format::Uva => {
                let line = |code, out: &mut dyn Write| {
                    let slots: Vec<_> = lock.slots_at(code).map(|slot| slot.to_string()).collect();
                    writeln!(out, "{}", slots.join(" "))
                };
                writeln!(out)?;
                [safe.start(), target].into_iter().try_for_each(|code| line(code, &mut out))?;
                writeln!(out, "{}", safe.blocked_count())?;
                safe.blocked().try_for_each(|code| line(code, &mut out))
            }
            Format::LeetCode => {
                out.write_all(b"[")?;
                out.write_all(&list(safe, "\"", ","))?;
                writeln!(out, "]\n\"{end}\"")
            }
            Format::Jsonl => {
                let name = serde_json::to_string(name)?;
                write!(out, r#"{{"name":{name},"lock":"{lock}","start":"{start}","blocked":["#)?;
                out.write_all(&list(safe, "\"", ","))?;
                writeln!(out, r#"],"target":"{end}"}}"#)
            }
            Format::Csv => {
                let (name, lock, list) = (defuse(name), lock.to_string(), list(safe, "", " "));
                let mut writer = ::csv::Writer::from_writer(out);
                writer.write_record([
                    name.as_bytes(),
                    lock.as_bytes(),
                    start.as_bytes(),
                    &list,
                    end.as_bytes(),
                ])?;
                writer.flush()
            }
            _ => {
                writeln!(out, "{}", safe.blocked_count())?;
                out.write_all(&list(safe, "", " "))?;
                writeln!(out, "\n{end}")
            }
        }
    }
}

#[inline(always)]
fn list(safe: &Safe, quote: &str, separator: &str) -> Vec<u8> {
    let (lock, listed) = (safe.lock(), safe.without_patterns());
    let mut text = Vec::with_capacity(listed.blocked_count() as usize * (lock.wheel_count() + 3));
    let close = |text: &mut Vec<u8>| {
        text.extend_from_slice(quote.as_bytes());
        text.extend_from_slice(separator.as_bytes());
    };
    listed.blocked().for_each(|code| {
        text.extend_from_slice(quote.as_bytes());
        lock.spell_into(code, &mut text);
        close(&mut text);
    });
    let patterns = safe.patterns().iter().copied().map(Blockage::Pattern);
    for blockage in patterns.chain(safe.blocked_turns().map(|(a, b)| Blockage::Turn(a, b))) {
        text.extend_from_slice(quote.as_bytes());
        text.extend_from_slice(lock.spell_blockage(blockage).as_bytes());
        close(&mut text);
    }
    text.truncate(text.len().saturating_sub(separator.len()));
    text
}
