//! Blocks or frees one code in a typed list.

use ninja_safe_core::{Blockage, Code, Lock, Pattern, Rules};

use crate::Fields;
use crate::puzzle::code_of;
use crate::refusal::Result;

impl Fields {
    pub(super) fn toggled(&self, rules: &Rules, slots: &[u16]) -> Result<String> {
        let lock = &rules.lock()?;
        let (code, mut kept, mut was_blocked) = (code_of(lock, slots)?, Vec::new(), false);
        for blockage in self.blockages(lock)? {
            match blockage {
                Blockage::Code(listed) if listed == code => was_blocked = true,
                Blockage::Pattern(pattern) if pattern.matches(lock, code) => {
                    was_blocked = true;
                    kept.extend(all_but(lock, pattern, code));
                }
                other => kept.push(other),
            }
        }
        if !was_blocked {
            kept.push(Blockage::Code(code));
        }
        Ok(Vec::from_iter(kept.into_iter().map(|one| lock.spell_blockage(one))).join(" "))
    }
}

/// Patterns that cover what `pattern` does, except `code`.
fn all_but(lock: &Lock, pattern: Pattern, code: Code) -> Vec<Blockage> {
    let (mut slots, mut parts) = (pattern.slots(lock).collect::<Vec<_>>(), Vec::new());
    for (wheel, (own, count)) in lock.slots_at(code).zip(lock.slots()).enumerate() {
        if slots[wheel].is_none() {
            for other in (0..count).filter(|&slot| slot != own) {
                slots[wheel] = Some(other);
                parts.extend(lock.pattern(slots.iter().copied()).map(Blockage::Pattern));
            }
            slots[wheel] = Some(own);
        }
    }
    parts
}
