//! Rust, by `rustc` alone, so with no crates.

use super::{Form, Language, Plan, Step};
use crate::source::text::{Quote, Syntax, Text};

pub(super) const RUST: Language = Language {
    name: "rust",
    extensions: &["rs"],
    syntax: Syntax {
        comments: Syntax::C_COMMENTS,
        quotes: &[Quote::raw("r#\"", "\"#"), Quote::long("\""), Quote::CHARACTER],
    },
    function: "open_lock",
    starter: "\
impl Solution {
    pub fn open_lock(deadends: Vec<String>, target: String) -> i32 { 0 }
}",
    main: Some("fn main"),
    reads_input: &["stdin"],
    out_of_memory: &["memory allocation of"],
    noise: &["RUST_BACKTRACE", "rustc --explain"],
    plan,
};

/// The user's file is the crate's root, so the harness sees its private items. A name that the file
/// declares itself, such as `Solution`, hides the one that it would get from the harness.
const MODULE: &str = " mod harness; use harness::*; fn main() { harness::call_solution() }";

fn plan(text: &Text, form: Form) -> Plan {
    let mut text = text.clone();
    let added = if form == Form::Function { MODULE } else { "" };
    if form == Form::Function {
        text.rename("fn main", "mai_");
        // In a collection of solutions, each file takes `Solution` from the module above it.
        for import in ["use super : :", "use crate : : Solution ;"] {
            for start in Vec::from_iter(text.outermost(import)) {
                text.blank(start..text.end_of(start, ';'));
            }
        }
    }
    let function = if text.has("Solution") { "Solution::open_lock" } else { "open_lock" };
    let build = format!("--edition 2021 -O --cap-lints allow submitted.rs -o {}", Step::EXECUTABLE);
    Plan {
        source: ("submitted.rs", text.ending_with(added)),
        added: added.into(),
        files: vec![("harness.rs", HARNESS.replace("FUNCTION", function))],
        // The edition of 2024 refuses some older solutions, such as one with a variable `gen`.
        compile: Step::new(&["rustc"], &build).or_else("Rust 2024", "2021", "2024"),
        check_alone: None,
        run: Step::new(&[Step::EXECUTABLE], "").with("RUST_BACKTRACE", "0"),
    }
}

const HARNESS: &str = r#"
pub use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque};
use std::io::{Read, Write};

pub struct Solution;

pub fn call_solution() {
    let path = std::env::var_os("NINJA_SAFE_ANSWERS").unwrap();
    let mut answers = std::fs::File::options().append(true).open(path).unwrap();
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let mut words = input.split_whitespace().map(String::from).skip(1);
    while let Some(count) = words.next() {
        let deadends: Vec<String> = words.by_ref().take(count.parse().unwrap()).collect();
        let answer = crate::FUNCTION(deadends, words.next().unwrap());
        writeln!(answers, "{answer:?}").unwrap();
    }
}
"#;
