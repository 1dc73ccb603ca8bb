//! The functions that JavaScript calls. A refusal is thrown as an `Error`.

use ninja_safe_core::{Names, Rules};
use ninja_safe_engine::Input;
use ninja_safe_formats::Format;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::refusal::Result;
use crate::{
    Atlas, Command, Description, Edit, Edited, Link, Opened, Opening, Puzzle, Reasons, Refusal, Way,
};

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        JsError::new(&refusal.0).into()
    }
}

/// See [`Puzzle::describe`].
#[wasm_bindgen]
pub fn describe(puzzle: Ts<Puzzle>) -> Result<Ts<Description>> {
    Ok(puzzle.to_rust()?.describe().into_ts()?)
}

/// See [`Puzzle::edit`].
#[wasm_bindgen]
pub fn edit(puzzle: Ts<Puzzle>, edit: Ts<Edit>) -> Result<Ts<Edited>> {
    Ok(puzzle.to_rust()?.edit(&edit.to_rust()?)?.into_ts()?)
}

/// See [`Puzzle::command`].
#[wasm_bindgen]
pub fn command(puzzle: Ts<Puzzle>) -> Result<Ts<Command>> {
    Ok(puzzle.to_rust()?.command()?.into_ts()?)
}

/// See [`Puzzle::turn`].
#[wasm_bindgen]
pub fn turn(puzzle: Ts<Puzzle>, from: &[u16], index: usize, backwards: bool) -> Result<Vec<u16>> {
    puzzle.to_rust()?.turn(from, index, backwards)
}

/// See [`Puzzle::solve`].
#[wasm_bindgen]
pub fn solve(puzzle: Ts<Puzzle>, from: Option<Vec<u16>>) -> Result<Ts<Way>> {
    Ok(puzzle.to_rust()?.solve(from.as_deref())?.into_ts()?)
}

/// See [`Puzzle::distances`].
#[wasm_bindgen]
pub fn distances(puzzle: Ts<Puzzle>) -> Result<Vec<u32>> {
    puzzle.to_rust()?.distances()
}

/// See [`Puzzle::reasons`].
#[wasm_bindgen]
pub fn reasons(puzzle: Ts<Puzzle>) -> Result<Ts<Reasons>> {
    Ok(puzzle.to_rust()?.reasons()?.into_ts()?)
}

/// See [`Names::place`].
#[wasm_bindgen]
pub fn place(lock: &str, is_maze: bool, code: &[u16]) -> Result<String> {
    let rules: Rules = lock.parse()?;
    Ok(if is_maze { Names::of_maze(&rules) } else { Names::new(&rules) }.place(code))
}

/// See [`Link::write`].
#[wasm_bindgen(js_name = writeLink)]
pub fn write_link(link: Ts<Link>) -> Result<String> {
    link.to_rust()?.write()
}

/// See [`Link::read`].
#[wasm_bindgen(js_name = readLink)]
pub fn read_link(fragment: &str) -> Result<Option<Ts<Link>>> {
    Ok(Link::read(fragment)?.as_ref().map(Link::into_ts).transpose()?)
}

/// The names of the input formats.
#[wasm_bindgen]
pub fn formats() -> Vec<String> {
    Format::ALL.iter().map(|format| format.name().into()).collect()
}

/// Pasted text or files, which are added one by one and then read together.
#[wasm_bindgen]
#[derive(Default)]
pub struct Inputs(Vec<Input>);

#[wasm_bindgen]
impl Inputs {
    /// Begins with none.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the content of a file with this name.
    pub fn add(&mut self, name: &str, bytes: Vec<u8>) {
        self.0.push(Input::bytes(name, bytes));
    }

    /// See [`Opening::open`].
    pub fn open(self, opening: Ts<Opening>) -> Result<Ts<Opened>> {
        Ok(opening.to_rust()?.open(self.0).into_ts()?)
    }
}

/// An [`Atlas`].
#[wasm_bindgen]
pub struct MapGrid(Atlas);

#[wasm_bindgen]
impl MapGrid {
    /// See [`Atlas::new`].
    #[wasm_bindgen(constructor)]
    pub fn new(lock: &str, start: &[u16], target: &[u16]) -> Result<Self> {
        Atlas::new(lock, start, target).map(Self)
    }

    /// All but the codes.
    pub fn axes(&self) -> Result<Ts<Atlas>> {
        Ok(self.0.into_ts()?)
    }

    /// See [`Atlas::codes`].
    pub fn codes(&self) -> Vec<u32> {
        self.0.codes()
    }
}
