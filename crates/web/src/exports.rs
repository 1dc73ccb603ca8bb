//! The functions that JavaScript calls. Records cross as JSON, and long lists as typed arrays.

use ninja_safe_core::{Code, Lock};
use ninja_safe_formats::Format;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

use crate::{Atlas, Input, Puzzle, Refusal, Solution};

type Thrown<T> = Result<T, Refusal>;

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        JsError::new(&refusal.0).into()
    }
}

fn read<T: DeserializeOwned>(json: &str) -> Thrown<T> {
    Ok(serde_json::from_str(json)?)
}

fn write(value: &impl Serialize) -> Thrown<String> {
    Ok(serde_json::to_string(value)?)
}

/// See [`Puzzle::describe`].
#[wasm_bindgen]
pub fn describe(puzzle: &str) -> Thrown<String> {
    write(&read::<Puzzle>(puzzle)?.describe())
}

/// See [`Puzzle::edit`].
#[wasm_bindgen]
pub fn edit(puzzle: &str, edit: &str) -> Thrown<String> {
    write(&read::<Puzzle>(puzzle)?.edit(&read(edit)?)?)
}

/// See [`Puzzle::turn`].
#[wasm_bindgen]
pub fn turn(puzzle: &str, from: u32, index: usize, is_backwards: bool) -> Thrown<u32> {
    read::<Puzzle>(puzzle)?.turn(from, index, is_backwards)
}

/// See [`Puzzle::turns_left`].
#[wasm_bindgen(js_name = turnsLeft)]
pub fn turns_left(puzzle: &str, from: u32) -> Thrown<Option<u32>> {
    read::<Puzzle>(puzzle)?.turns_left(from)
}

/// See [`Lock::spell`].
#[wasm_bindgen]
pub fn spell(lock: &str, code: u32) -> Thrown<String> {
    Ok(lock.parse::<Lock>()?.spell(Code::from_index(code)))
}

/// The names of the input formats.
#[wasm_bindgen]
pub fn formats() -> Vec<String> {
    Format::ALL.iter().map(|format| format.name().into()).collect()
}

/// See [`Input::open`].
#[wasm_bindgen]
pub fn open(input: &str, bytes: &[u8]) -> Thrown<String> {
    write(&read::<Input>(input)?.open(bytes)?)
}

/// An [`Atlas`].
#[wasm_bindgen]
pub struct MapGrid(Atlas);

#[wasm_bindgen]
impl MapGrid {
    /// See [`Atlas::new`].
    #[wasm_bindgen(constructor)]
    pub fn new(lock: &str) -> Thrown<Self> {
        Atlas::new(lock).map(Self)
    }

    /// All but the codes.
    pub fn axes(&self) -> Thrown<String> {
        write(&self.0)
    }

    /// See [`Atlas::codes`].
    pub fn codes(&self) -> Vec<u32> {
        self.0.codes()
    }
}

/// A [`Solution`].
#[wasm_bindgen]
pub struct Search(Solution);

#[wasm_bindgen]
impl Search {
    /// See [`Solution::search`].
    #[wasm_bindgen(constructor)]
    pub fn new(puzzle: &str) -> Thrown<Self> {
        Solution::search(&read(puzzle)?).map(Self)
    }

    /// See [`Solution::answer`].
    pub fn answer(&self) -> Thrown<String> {
        write(&self.0.answer())
    }

    /// See [`Solution::way`].
    pub fn way(&self) -> Vec<u32> {
        self.0.way()
    }

    /// See [`Solution::map`].
    pub fn map(&self) -> Vec<u32> {
        self.0.map()
    }

    /// See [`Solution::reasons`].
    pub fn reasons(&mut self) -> Thrown<String> {
        write(&self.0.reasons()?)
    }
}
