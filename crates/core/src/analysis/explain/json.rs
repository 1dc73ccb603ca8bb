//! An explanation as JSON. Codes and moves hold nothing that needs an escape.

use super::Explanation;
use crate::{Blockage, Code};

fn array(items: impl Iterator<Item = String>) -> String {
    let mut text = String::from("[");
    for item in items {
        text.extend((text.len() > 1).then_some(','));
        text += &item;
    }
    text + "]"
}

impl Explanation {
    /// One JSON object on one line, with the keys `target`, `turns`, `free_turns`, `path`,
    /// `shortest_paths`, `choke_points`, `lift`, `steps`, `culprits` and `seal`. No way is -1.
    pub fn to_json(&self) -> String {
        let lock = &self.lock;
        let blockage = |blockage| format!("\"{}\"", lock.spell_blockage(blockage));
        let codes = |codes: &[Code]| array(codes.iter().copied().map(Blockage::Code).map(blockage));
        let turns = |turns: Option<u32>| turns.map_or(-1, i64::from).to_string();
        let steps = self.steps.iter().map(|step| {
            format!(r#"{{"move":"{}","times":{}}}"#, lock.moves()[step.index], step.times)
        });
        let culprits = self.culprits.as_ref().map(|all| array(all.iter().copied().map(blockage)));
        let fields = [
            ("target", blockage(Blockage::Code(self.target))),
            ("turns", turns(self.turns)),
            ("free_turns", turns(Some(self.free_turns).filter(|&turns| turns != u32::MAX))),
            ("path", codes(&self.path)),
            ("shortest_paths", format!("\"{}\"", self.shortest_paths)),
            ("choke_points", codes(&self.choke_points)),
            ("lift", array(self.lifted().map(blockage))),
            ("steps", array(steps)),
            ("culprits", culprits.unwrap_or("null".into())),
            ("seal", self.seal.as_deref().map_or("null".into(), codes)),
        ];
        format!("{{{}}}", fields.map(|(key, value)| format!("\"{key}\":{value}")).join(","))
    }
}
