//! Where cases come from: files, bytes or standard input, which hold text, grids or stored tables.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use ninja_safe_formats::{Binary, Format, Maps, Options, Purpose, Reader, grid_format};
use ninja_safe_query::TableFile;

use crate::description::no_grid;
use crate::{Error, Reading, Remedy, Result};

/// The bytes that show whether an input is a grid.
const HEAD: u64 = 4096;

/// Something to read. It is opened only when its turn comes.
#[derive(Clone, Debug)]
pub struct Input {
    /// Its file, or what stands for one in messages and in the names of cases.
    path: PathBuf,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    File,
    Stdin,
    Bytes(Arc<[u8]>),
}

pub(crate) enum Opened {
    Text(Box<Reader>),
    Tables(TableFile),
}

impl Input {
    /// A file, or anything else that has a path, such as a pipe.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), content: Content::File }
    }

    /// The standard input of the process.
    pub fn stdin() -> Self {
        Self { path: "stdin".into(), content: Content::Stdin }
    }

    /// The content of a file with this name.
    pub fn bytes(name: &str, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self { path: name.into(), content: Content::Bytes(bytes.into()) }
    }

    /// What messages and unnamed cases call it.
    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// Whether it is the standard input.
    pub fn is_stdin(&self) -> bool {
        matches!(self.content, Content::Stdin)
    }

    /// Whether it can be read more than once, as a pipe cannot.
    pub(crate) fn is_repeatable(&self) -> bool {
        matches!(self.content, Content::Bytes(_)) || self.is_regular_file()
    }

    fn is_regular_file(&self) -> bool {
        matches!(self.content, Content::File) && self.path.is_file()
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Begins to read its bytes.
    ///
    /// # Errors
    ///
    /// If it is a folder, or cannot be opened.
    pub fn open(&self) -> Result<Box<dyn Read + Send>> {
        Ok(match &self.content {
            Content::File if self.path.is_dir() => {
                let error =
                    io::Error::new(io::ErrorKind::IsADirectory, "it is a folder, not a file");
                return Err(self.failed(error));
            }
            Content::File => Box::new(File::open(&self.path).map_err(|error| self.failed(error))?),
            Content::Stdin => Box::new(io::stdin()),
            Content::Bytes(bytes) => Box::new(Cursor::new(bytes.clone())),
        })
    }

    /// Its format, if it is a grid or a scenario. This waits for the first bytes of standard input,
    /// and leaves them there. Any other pipe can be read only once, and so gives `None`.
    pub fn grid_format(&self) -> Option<Format> {
        let mut head = Vec::new();
        match &self.content {
            Content::File => self.regular_file()?.take(HEAD).read_to_end(&mut head),
            Content::Stdin => io::stdin().lock().fill_buf().ok()?.read_to_end(&mut head),
            Content::Bytes(bytes) => bytes.take(HEAD).read_to_end(&mut head),
        }
        .ok()?;
        grid_format(&head)
    }

    /// Its columns and row groups, if it is a Parquet file that can be read more than once.
    #[cfg(feature = "parquet")]
    pub fn parquet(&self) -> Option<ninja_safe_formats::ParquetFile> {
        ninja_safe_formats::ParquetFile::open(self.regular_file()?).ok()
    }

    fn regular_file(&self) -> Option<File> {
        self.is_regular_file().then(|| File::open(&self.path).ok())?
    }

    /// Where scenarios find their maps: in the one that `reading` gives, or else in the files beside them.
    pub(crate) fn maps(reading: &Reading) -> Maps {
        let (given, on_named_file) = (reading.map.clone(), reading.on_named_file);
        Maps::new(move |scenario, map| {
            if let Some(given) = &given {
                return given.open().map_err(io::Error::other);
            }
            let path = Path::new(scenario).with_file_name(map);
            on_named_file.map_or(Ok(()), |tell| tell(&path))?;
            Ok(Box::new(File::open(path)?))
        })
    }

    pub(crate) fn read(&self, options: &Options, meter: &Arc<Meter>) -> Result<Opened> {
        let mut source = BufReader::new(Metered(self.open()?, meter.clone()));
        let first = source.fill_buf().map_err(|error| self.failed(error))?;
        #[cfg(feature = "parquet")]
        if let (Some(Binary::Parquet), Some(file)) = (Binary::of(first), self.regular_file()) {
            return Ok(Opened::Text(Box::new(Reader::parquet(&self.name(), file, options)?)));
        }
        let has_table_name = self.path.extension().is_some_and(|extension| extension == "nst");
        if Binary::of(first) != Some(Binary::Tables) && !has_table_name {
            return Ok(Opened::Text(Box::new(Reader::new(&self.name(), source, options)?)));
        }
        if options.purpose == Purpose::Cases {
            let reason = format!("{} is a table file, which has no targets", self.name());
            return Err(Error::request(reason).with(Remedy::UseAsTables));
        }
        if options.grid.is_set() {
            return Err(no_grid());
        }
        let file = if self.is_regular_file() {
            ninja_safe_query::map(&self.path)
        } else {
            let mut bytes = Vec::new();
            source.read_to_end(&mut bytes).map_err(|error| self.failed(error))?;
            TableFile::from_bytes(bytes)
        };
        file.map(Opened::Tables).map_err(|error| Error::from(error).in_file(&self.path))
    }

    fn failed(&self, error: io::Error) -> Error {
        Error::cannot_read(&self.path, error)
    }
}

/// How far a stream of cases has been read. Any thread may look at it.
#[derive(Debug, Default)]
pub struct Meter {
    bytes: AtomicU64,
    cases: AtomicU64,
    has_blocked_start: AtomicBool,
}

impl Meter {
    /// The bytes that have been read from the inputs.
    pub fn bytes(&self) -> u64 {
        self.bytes.load(Ordering::Relaxed)
    }

    /// The cases that have been begun.
    pub fn cases(&self) -> u64 {
        self.cases.load(Ordering::Relaxed)
    }

    /// Whether any safe that was studied or built has its start blocked.
    pub fn has_blocked_start(&self) -> bool {
        self.has_blocked_start.load(Ordering::Relaxed)
    }

    pub(crate) fn note_blocked_start(&self) {
        self.has_blocked_start.store(true, Ordering::Relaxed);
    }

    /// One thread reads at a time, so the sums need no atomic addition.
    #[inline]
    pub(crate) fn add(&self, bytes: u64, cases: u64) {
        self.bytes.store(self.bytes() + bytes, Ordering::Relaxed);
        self.cases.store(self.cases() + cases, Ordering::Relaxed);
    }
}

struct Metered(Box<dyn Read + Send>, Arc<Meter>);

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.add(count as u64, 0))
    }
}

#[test]
fn a_table_file_is_known_by_its_magic_number() {
    assert_eq!(Binary::of(&TableFile::MAGIC), Some(Binary::Tables));
}
