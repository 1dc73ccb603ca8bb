//! An explanation or a walkthrough as JSON.

use serde::Serialize;

use super::{Explanation, Names, Run, Walkthrough};
use crate::Code;

/// The keys, in their order.
#[derive(Default, Serialize)]
struct Json<'a> {
    target: Option<String>,
    turns: i64,
    free_turns: Option<i64>,
    path: Vec<String>,
    shortest_paths: Option<&'a str>,
    choke_points: Option<Vec<String>>,
    lift: Option<Vec<String>>,
    steps: Vec<JsonStep>,
    culprits: Option<Vec<String>>,
    seal: Option<Vec<String>>,
}

#[derive(Serialize)]
struct JsonStep {
    r#move: String,
    times: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    instruction: Option<String>,
}

impl Json<'_> {
    /// Everything but the path and the reasons.
    fn of(way: &Walkthrough, names: &Names) -> Self {
        let names = way.fitting(names);
        let step = |&run: &Run| JsonStep {
            r#move: way.rules.moves()[run.index].to_string(),
            times: run.times,
            instruction: names.are_given().then(|| names.instruction(run)),
        };
        Self {
            target: way.target().map(|target| way.rules.spell(target)),
            turns: way.turns().map_or(-1, i64::from),
            steps: way.steps().iter().map(step).collect(),
            ..Self::default()
        }
    }

    fn text(&self) -> String {
        serde_json::to_string(self).expect("strings and numbers always serialise")
    }
}

impl Walkthrough {
    /// As [`Explanation::to_json_with`], with null for all but `target`, `turns`, `path` and `steps`.
    pub fn to_json(&self, names: &Names) -> String {
        Json { path: self.spelled_path(), ..Json::of(self, names) }.text()
    }
}

impl Explanation {
    /// One JSON object on one line, with the keys `target`, `turns`, `free_turns`, `path`,
    /// `shortest_paths`, `choke_points`, `lift`, `steps`, `culprits` and `seal`. No way is -1.
    pub fn to_json(&self) -> String {
        self.to_json_with(&Names::new(self.lock.rules()))
    }

    /// As [`Walkthrough::to_json`], but with its own [`path`](Self::path), which the steps may leave.
    pub fn to_brief_json(&self, names: &Names) -> String {
        let path = self.path.iter().map(|&code| self.lock.spell(code)).collect();
        Json { path, ..Json::of(&self.walkthrough(), names) }.text()
    }

    /// As [`to_json`](Self::to_json). If any names were given, each step also has its `instruction`.
    pub fn to_json_with(&self, names: &Names) -> String {
        let lock = &self.lock;
        let codes = |codes: &[Code]| codes.iter().map(|&code| lock.spell(code)).collect();
        let spell = |blockage| lock.spell_blockage(blockage);
        let json = Json {
            free_turns: Some(if self.free_turns == u32::MAX { -1 } else { self.free_turns.into() }),
            path: codes(&self.path),
            shortest_paths: Some(&*self.shortest_paths).filter(|digits| !digits.is_empty()),
            choke_points: Some(codes(&self.choke_points)),
            lift: Some(self.lifted().map(spell).collect()),
            culprits: self.culprits.as_ref().map(|all| all.iter().copied().map(spell).collect()),
            seal: self.seal.as_deref().map(codes),
            ..Json::of(&self.walkthrough(), names)
        };
        json.text()
    }
}
