//! The file that a picture goes to.

use std::path::Path;

use anyhow::Result;
use ninja_safe_picture::{Error, Picture};

use crate::output::{OutFile, by_extension};

type Encode = fn(&Picture) -> Result<Vec<u8>, Error>;

const FORMATS: [(&str, Encode); 2] =
    [("svg", |picture| picture.svg().map(String::into_bytes)), ("png", Picture::png)];

/// A picture's file, claimed before the work so that a bad name is refused at once.
pub(crate) struct PictureFile {
    file: OutFile,
    encode: Encode,
}

impl PictureFile {
    pub(crate) fn begin(path: &Path) -> Result<Self> {
        let encode = by_extension(path, &FORMATS)?;
        Ok(Self { file: OutFile::begin(path)?, encode })
    }

    pub(crate) fn finish(self, picture: &Picture) -> Result<()> {
        self.file.finish_with(&(self.encode)(picture)?)
    }
}
