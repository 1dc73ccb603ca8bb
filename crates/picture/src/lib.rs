//! Draws heat maps of safes, mazes, charts of paths and curves of many, as SVG or PNG.
//!
//! ```
//! use ninja_safe_core::{Lock, Safe};
//! use ninja_safe_picture::{HeatMap, Show};
//!
//! let lock = Lock::default();
//! let safe = Safe::parse(&lock, ["0201", "0101", "0102", "1212", "2002"])?;
//! let picture = HeatMap::search(&safe, Some(lock.code("0202")?))?.show(Show::Detour).draw();
//! assert!(picture.svg()?.contains("0202 takes 6 turns"));
//! assert!(picture.png()?.starts_with(b"\x89PNG"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Picture`] is laid out once, and can then be written in either format. This crate uses no
//! files and no installed fonts.

mod curves;
mod error;
mod heat_map;
mod path_chart;
mod png;
mod scene;
mod svg;
mod words;

pub use curves::{Curves, Point};
pub use error::Error;
pub use heat_map::{Grid, GridAxis, HeatMap, Show, Slice};
pub use path_chart::PathChart;
pub use scene::Picture;
