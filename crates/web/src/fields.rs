//! A lock's puzzle as it is typed.

use ninja_safe_core::{Blockage, Code, HugeSafe, Lock, Rules, Safe};
use ninja_safe_engine::Description;
use ninja_safe_formats::{HugeCase, parse_huge_blockages};
use serde::{Deserialize, Serialize};

use crate::Slots;
use crate::puzzle::slots_of;
use crate::refusal::Result;

/// The four fields, exactly as typed. Each is read as the command reads its argument.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Fields {
    /// The lock.
    pub lock: String,
    /// The start; all zeros if empty.
    pub start: String,
    /// The target. Only a board of Lights Out may leave it empty, for all lights off.
    pub target: String,
    /// The blockages, between commas or spaces.
    pub blocked: String,
}

impl Fields {
    pub(crate) fn of(safe: &Safe, target: Option<Code>) -> Self {
        let lock = safe.lock();
        Self {
            lock: notation(lock.rules()),
            start: lock.spell(safe.start()),
            target: target.map(|target| lock.spell(target)).unwrap_or_default(),
            blocked: Vec::from_iter(safe.blockages().map(|one| lock.spell_blockage(one))).join(" "),
        }
    }

    pub(crate) fn of_huge(case: &HugeCase) -> Self {
        let rules = case.safe.rules();
        Self {
            lock: notation(rules),
            start: rules.spell(case.safe.start()),
            target: case.target.as_ref().map(|target| rules.spell(target)).unwrap_or_default(),
            blocked: Vec::from_iter(case.safe.blockages()).join(" "),
        }
    }

    pub(crate) fn rules(&self) -> Result<Rules> {
        Ok(self.lock.parse()?)
    }

    pub(crate) fn read_start(&self, rules: &Rules) -> Result<Slots> {
        Ok(read_code(rules, &self.start)?.unwrap_or_else(|| vec![0; rules.wheel_count()]))
    }

    /// `None` if there is none yet.
    pub(crate) fn read_target(&self, rules: &Rules) -> Result<Option<Slots>> {
        let all_off = || rules.board().map(|_| vec![0; rules.wheel_count()]);
        Ok(read_code(rules, &self.target)?.or_else(all_off))
    }

    /// Each blockage, as the lock writes it.
    pub(crate) fn read_blocked(&self, rules: &Rules) -> Result<Vec<String>> {
        if let Ok(lock) = rules.lock() {
            let all = self.blockages(&lock)?.into_iter();
            return Ok(all.map(|one| lock.spell_blockage(one)).collect());
        }
        let mut safe = HugeSafe::new(rules);
        parse_huge_blockages(&self.blocked, &mut safe)
            .map_err(|error| error.message().to_string())?;
        Ok(safe.blockages().collect())
    }

    pub(crate) fn blockages(&self, lock: &Lock) -> Result<Vec<Blockage>> {
        let mut description = Description::default();
        description.blocked.clone_from(&self.blocked);
        Ok(description.blockages(lock)?)
    }

    pub(crate) fn question(&self) -> Result<Description> {
        let (rules, mut question) = (self.rules()?, Description::default());
        question.reading.set_lock(&rules);
        question.reading.start = Some(rules.spell(&self.read_start(&rules)?));
        question.target = self.read_target(&rules)?.map(|target| rules.spell(&target));
        question.blocked.clone_from(&self.blocked);
        Ok(question)
    }
}

/// A board keeps its short name, since written out it can run to thousands of characters.
pub(crate) fn notation(rules: &Rules) -> String {
    rules.board().map_or_else(|| rules.to_string(), |board| board.to_string())
}

fn read_code(rules: &Rules, text: &str) -> Result<Option<Slots>> {
    Ok(match (text.trim(), rules.lock()) {
        ("", _) => None,
        (text, Ok(lock)) => Some(slots_of(&lock, lock.code(text)?)),
        (text, Err(_)) => Some(rules.code(text)?),
    })
}
