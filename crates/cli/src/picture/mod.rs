//! Pictures. Each is laid out once as a [`Scene`], which is then written as SVG or PNG.

mod axis;
pub(crate) mod curves;
pub(crate) mod heat_map;
mod png;
mod scene;
mod svg;

use std::path::Path;

use anyhow::Result;

pub(crate) use self::scene::Scene;
use crate::output::{OutFile, by_extension};

type Encode = fn(&Scene) -> Result<Vec<u8>>;

/// A picture's file, claimed before the work so that a bad name is refused at once.
pub(crate) struct PictureFile {
    file: OutFile,
    encode: Encode,
}

impl PictureFile {
    pub(crate) fn begin(path: &Path) -> Result<Self> {
        let encode = by_extension::<Encode>(path, &[("svg", svg::encode), ("png", png::encode)])?;
        Ok(Self { file: OutFile::begin(path)?, encode })
    }

    pub(crate) fn finish(mut self, scene: &Scene) -> Result<()> {
        self.file.write(&(self.encode)(scene)?)?;
        self.file.commit()
    }
}
