//! A puzzle in the fragment of an address, which a browser never sends to the host.
//!
//! The page's own links begin with `v=2` and close with `end`, so one that was cut short is noticed.
//! A link without `v` is typed by hand or older, and is taken as it is.

use std::io::{Read, Write};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use crate::limits::MAZE;
use crate::refusal::Result;
use crate::{Fields, Maze, Puzzle};

/// All but what is safe in a fragment, and makes a link that people can read.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b',').remove(b'/').remove(b':').remove(b'?').remove(b'-');
const FIELDS: [&str; 4] = ["lock", "start", "target", "blocked"];
const EDITORS: [(Editor, &str); 3] =
    [(Editor::Case, "case"), (Editor::Chest, "chest"), (Editor::Board, "board")];

/// What the user has, and so which controls they get.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Editor {
    /// A case of LeetCode or a judge.
    Case,
    /// A chest with sliders.
    Chest,
    /// A board of Lights Out.
    Board,
    /// A maze.
    Maze,
}

/// What a link holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Link {
    /// The editor to open.
    pub editor: Editor,
    /// The puzzle.
    pub puzzle: Puzzle,
}

impl Link {
    /// The fragment, without its `#`.
    ///
    /// # Errors
    ///
    /// If a maze cannot be compressed.
    pub fn write(&self) -> Result<String> {
        let mut parts = vec!["v=2".to_owned()];
        match &self.puzzle {
            Puzzle::Lock(Fields { lock, start, target, blocked }) => {
                let editor = EDITORS.iter().filter(|(editor, _)| *editor == self.editor);
                parts.extend(editor.map(|(_, name)| format!("editor={name}")));
                for (key, text) in FIELDS.into_iter().zip([lock, start, target, blocked]) {
                    let escaped = utf8_percent_encode(text, ESCAPED).to_string();
                    let plus = if key == "lock" { "%2B" } else { "%20" };
                    parts.push(format!("{key}={}", escaped.replace(plus, "+")));
                }
            }
            Puzzle::Maze(maze) => {
                let flags = [
                    (maze.is_diagonal, "diagonal"),
                    (maze.cuts_corners, "corners"),
                    (maze.has_lengths, "lengths"),
                ];
                parts.extend(flags.iter().filter(|flag| flag.0).map(|flag| flag.1.into()));
                let mut packer = ZlibEncoder::new(Vec::new(), Compression::new(3));
                packer.write_all(maze.cells.as_bytes())?;
                let cells = BASE64.encode(packer.finish()?);
                parts.push(format!("columns={}&maze={cells}", maze.columns));
            }
        }
        Ok(parts.join("&") + "&end")
    }

    /// The link in a fragment, or `None` if that names no puzzle.
    ///
    /// # Errors
    ///
    /// If it was cut short or damaged.
    pub fn read(fragment: &str) -> Result<Option<Self>> {
        let pairs = fragment.split('&').map(|pair| pair.split_once('=').unwrap_or((pair, "")));
        let pairs = Vec::from_iter(pairs);
        let value = |wanted: &str| pairs.iter().find(|pair| pair.0 == wanted).map(|pair| pair.1);
        let is_own = value("v").is_some();
        if is_own && value("end").is_none() {
            return Err("This link is incomplete: its end is cut off. Ask for it again.".into());
        }
        if let Some(cells) = value("maze") {
            let maze = unpack(cells, value("columns")).map(|(cells, columns)| Maze {
                rows: cells.len() / columns,
                columns,
                cells,
                is_diagonal: value("diagonal").is_some(),
                cuts_corners: value("corners").is_some(),
                has_lengths: value("lengths").is_some(),
            });
            let maze = maze.filter(|maze| maze.rules().is_ok());
            let maze = maze.ok_or("This link is damaged. Ask for it again.")?;
            return Ok(Some(Self { editor: Editor::Maze, puzzle: Puzzle::Maze(maze) }));
        }
        if FIELDS.iter().all(|key| value(key).is_none()) {
            return Ok(None);
        }
        let [_, start, target, blocked] = FIELDS.map(|key| spaced(value(key).unwrap_or_default()));
        let lock = value("lock").map_or("10^4".into(), |lock| read_lock(lock, is_own));
        let fields = Fields { lock, start, target, blocked };
        let named = EDITORS.iter().find(|(_, name)| value("editor") == Some(name));
        let editor = named.map_or_else(|| fields.editor(), |&(editor, _)| editor);
        Ok(Some(Self { editor, puzzle: Puzzle::Lock(fields) }))
    }
}

impl Fields {
    /// The editor that shows the most of this puzzle.
    fn editor(&self) -> Editor {
        match self.rules() {
            Ok(_) if !self.blocked.trim().is_empty() => Editor::Case,
            Ok(rules) if rules.board().is_some() => Editor::Board,
            Ok(rules) if rules.sliders().any(|is_slider| is_slider) => Editor::Chest,
            _ => Editor::Case,
        }
    }
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into()
}

fn spaced(text: &str) -> String {
    decoded(&text.replace('+', " "))
}

/// A `+` joins the terms of a move. Older links wrote a space that way, and a plus as `%2B`.
fn read_lock(text: &str, is_own: bool) -> String {
    let older = Fields { lock: spaced(text), ..Fields::default() };
    if !is_own && older.rules().is_ok() { older.lock } else { decoded(text) }
}

fn unpack(packed: &str, columns: Option<&str>) -> Option<(String, usize)> {
    let (packed, mut cells) = (BASE64.decode(packed).ok()?, String::new());
    let most = u64::from(MAZE.codes) + 1;
    ZlibDecoder::new(&packed[..]).take(most).read_to_string(&mut cells).ok()?;
    Some((cells, columns?.parse().ok().filter(|&columns| columns > 0)?))
}
