//! An explanation as JSON.

use serde::Serialize;

use super::Explanation;
use crate::Code;

/// The keys, in their order.
#[derive(Serialize)]
struct Json<'a> {
    target: String,
    turns: i64,
    free_turns: i64,
    path: Vec<String>,
    shortest_paths: Option<&'a str>,
    choke_points: Vec<String>,
    lift: Vec<String>,
    steps: Vec<JsonStep<'a>>,
    culprits: Option<Vec<String>>,
    seal: Option<Vec<String>>,
}

#[derive(Serialize)]
struct JsonStep<'a> {
    r#move: &'a str,
    times: i32,
}

impl Explanation {
    /// One JSON object on one line, with the keys `target`, `turns`, `free_turns`, `path`,
    /// `shortest_paths`, `choke_points`, `lift`, `steps`, `culprits` and `seal`. No way is -1.
    pub fn to_json(&self) -> String {
        let lock = &self.lock;
        let codes = |codes: &[Code]| codes.iter().map(|&code| lock.spell(code)).collect();
        let spell = |blockage| lock.spell_blockage(blockage);
        let moves: Vec<_> = lock.moves().iter().map(ToString::to_string).collect();
        let steps = self.steps.iter();
        let json = Json {
            target: lock.spell(self.target),
            turns: self.turns.map_or(-1, i64::from),
            free_turns: if self.free_turns == u32::MAX { -1 } else { self.free_turns.into() },
            path: codes(&self.path),
            shortest_paths: Some(&*self.shortest_paths).filter(|digits| !digits.is_empty()),
            choke_points: codes(&self.choke_points),
            lift: self.lifted().map(spell).collect(),
            steps: steps
                .map(|step| JsonStep { r#move: &moves[step.index], times: step.times })
                .collect(),
            culprits: self.culprits.as_ref().map(|all| all.iter().copied().map(spell).collect()),
            seal: self.seal.as_deref().map(codes),
        };
        serde_json::to_string(&json).expect("strings and numbers always serialise")
    }
}
