//! Opens a Parquet file, and gives its row groups.
//!
//! Polars compresses with Zstandard, for which the parquet crate would need a C compiler. So that
//! crate is told that such a column is not compressed, and its pages are unpacked here, in Rust.

use std::fs::File;
use std::io::Read;
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::Compression;
use parquet::bloom_filter::Sbbf;
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::{
    ColumnChunkMetaData, ParquetMetaData, ParquetMetaDataReader, RowGroupMetaData,
};
use parquet::file::reader::{ChunkReader, RowGroupReader};
use parquet::file::serialized_reader::SerializedPageReader;
use parquet::record::reader::RowIter;
use parquet::schema::types::{SchemaDescriptor, Type};
use ruzstd::decoding::StreamingDecoder;

/// A Parquet file. Its index is at its end, so it cannot be read as a stream. Cloning is cheap.
#[derive(Clone)]
pub struct ParquetFile {
    source: Source,
    metadata: Arc<ParquetMetaData>,
}

#[derive(Clone)]
enum Source {
    File(Arc<File>),
    Bytes(Arc<Bytes>),
}

impl ParquetFile {
    /// Reads the index of a file. The rest is read as it is needed.
    ///
    /// # Errors
    ///
    /// If it is no Parquet file, or is cut off.
    pub fn open(file: File) -> Result<Self> {
        let metadata = ParquetMetaDataReader::new().parse_and_finish(&file)?.into();
        Ok(Self { source: Source::File(file.into()), metadata })
    }

    pub(super) fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        let bytes = Bytes::from(bytes);
        let metadata = ParquetMetaDataReader::new().parse_and_finish(&bytes)?.into();
        Ok(Self { source: Source::Bytes(bytes.into()), metadata })
    }

    /// Its columns.
    pub fn schema(&self) -> &SchemaDescriptor {
        self.metadata.file_metadata().schema_descr()
    }

    /// Its row groups, in order.
    pub fn groups(&self) -> impl Iterator<Item = impl RowGroupReader + use<>> + Send + use<> {
        let file = self.clone();
        (0..self.metadata.num_row_groups()).map(move |number| Group(file.clone(), number))
    }
}

struct Group(ParquetFile, usize);

impl RowGroupReader for Group {
    fn metadata(&self) -> &RowGroupMetaData {
        self.0.metadata.row_group(self.1)
    }

    fn num_columns(&self) -> usize {
        self.metadata().num_columns()
    }

    fn get_column_page_reader(&self, column: usize) -> Result<Box<dyn PageReader>> {
        let (chunk, rows) =
            (self.metadata().column(column), self.metadata().num_rows().try_into()?);
        match &self.0.source {
            Source::File(file) => pages(file.clone(), chunk, rows),
            Source::Bytes(bytes) => pages(bytes.clone(), chunk, rows),
        }
    }

    fn get_column_bloom_filter(&self, _: usize) -> Option<&Sbbf> {
        None
    }

    fn get_row_iter(&self, projection: Option<Type>) -> Result<RowIter<'_>> {
        RowIter::from_row_group(projection, self)
    }
}

fn pages(
    source: Arc<impl ChunkReader + 'static>,
    chunk: &ColumnChunkMetaData,
    rows: usize,
) -> Result<Box<dyn PageReader>> {
    // A page's buffer is sized by its chunk, which must not claim more than the file has.
    if u64::try_from(chunk.compressed_size())? > source.len() {
        return Err(ParquetError::General("a column is longer than the file".into()));
    }
    if !matches!(chunk.compression(), Compression::ZSTD(_)) {
        return Ok(Box::new(SerializedPageReader::new(source, chunk, rows, None)?));
    }
    let raw = chunk.clone().into_builder().set_compression(Compression::UNCOMPRESSED).build()?;
    let most = u64::try_from(chunk.uncompressed_size())?.min(i32::MAX as u64);
    Ok(Box::new(Zstandard { packed: SerializedPageReader::new(source, &raw, rows, None)?, most }))
}

struct Zstandard<P> {
    packed: P,
    /// The most bytes that a page may unpack to.
    most: u64,
}

impl<P: PageReader> PageReader for Zstandard<P> {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        let Some(mut page) = self.packed.get_next_page()? else { return Ok(None) };
        // The levels at the front of a page of version 2 are never compressed.
        let (buffer, levels) = match &mut page {
            Page::DataPage { buf, .. } | Page::DictionaryPage { buf, .. } => (buf, 0),
            Page::DataPageV2 { is_compressed: false, .. } => return Ok(Some(page)),
            Page::DataPageV2 { buf, def_levels_byte_len, rep_levels_byte_len, .. } => {
                (buf, *def_levels_byte_len as usize + *rep_levels_byte_len as usize)
            }
        };
        let (levels, mut packed) = buffer.split_at(levels.min(buffer.len()));
        let mut unpacked = levels.to_vec();
        while !packed.is_empty() {
            let frame = StreamingDecoder::new(&mut packed)
                .map_err(|error| ParquetError::External(error.into()))?;
            frame
                .take(self.most.saturating_sub(unpacked.len() as u64) + 1)
                .read_to_end(&mut unpacked)?;
        }
        *buffer = unpacked.into();
        Ok(Some(page))
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.packed.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.packed.skip_next_page()
    }
}

impl<P: PageReader> Iterator for Zstandard<P> {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}
