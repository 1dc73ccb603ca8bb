//! Tells a LeetCode solution from a whole program: by the words in the file, or else by running it.

use std::time::Duration;

use ninja_safe_core::{Code, Lock};

use super::Compiled;
use super::text::Text;
use crate::languages::Form;
use crate::program::Solution;
use crate::{Case, Error, Fault, Input, Language, Program, Trial};

/// The time for one trial run.
const TIME: Duration = Duration::from_secs(5);

/// What a file may be, going by the words in it.
pub(super) fn possible(language: &Language, text: &Text) -> &'static [Form] {
    let reads = language.reads_input.iter().any(|word| text.has(word));
    let may_be_whole = match language.main {
        Some(main) => text.has(main),
        None => reads || !(text.is_empty() || text.has("class Solution")),
    };
    let is_exported = text.has("module . exports") || text.has("export default");
    match (text.has(language.function) || is_exported && !reads, may_be_whole) {
        (true, true) if reads => &[Form::Program, Form::Function],
        (true, _) => &[Form::Function],
        (false, true) => &[Form::Program],
        (false, false) => &[],
    }
}

/// Chooses for a file with both LeetCode's function and code that reads input. That code may take the
/// judge's format, or be left over from its author's own tests.
pub(super) fn by_running(
    build: impl Fn(Form) -> Result<Compiled, Error>,
) -> Result<Compiled, Error> {
    let whole = build(Form::Program)?;
    let mut first = None;
    if let Ok(program) = &whole {
        // Leftover tests may print one right answer by chance, but they always print the same.
        if ends_with_answer(first.insert(run(program, 11)?))
            && ends_with_answer(&run(program, 111)?)
        {
            return Ok(whole);
        }
    }
    let function = build(Form::Function)?;
    let Ok(program) = &function else { return Ok(whole) };
    let is_idle = |trial: Trial| ended_well(&trial) && trial.output.is_empty();
    let is_function = first.is_none_or(is_idle) || ended_well(&run(program, 11)?);
    Ok(if is_function { function } else { whole })
}

/// Runs one easy case.
fn run(program: &Program, target: u32) -> Result<Trial, Error> {
    let (blocked, target) = (vec![Code::from_index(5554)], Code::from_index(target));
    let case = Case::listed("easy", &Lock::default(), blocked, target);
    program.run(Input(Vec::from_iter(case)), TIME, &mut |_| false)
}

fn ended_well(trial: &Trial) -> bool {
    matches!(trial.fault, None | Some(Fault::WrongAnswer))
}

/// Whether the last number printed is the answer. Words round it are the mistake of a whole program,
/// which is reported later.
fn ends_with_answer(trial: &Trial) -> bool {
    let last = trial.output.rsplit(|c: char| !c.is_ascii_digit()).find(|word| !word.is_empty());
    last == trial.expected().next().as_deref()
}
