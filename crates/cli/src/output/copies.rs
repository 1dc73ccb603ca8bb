//! Copies the columns of `--carry` from Parquet inputs to a Parquet output, so that each keeps its
//! type, whatever that is. Every row of the inputs has one row of the output, so the two stay in step.

use std::io::Write;
use std::sync::Arc;

use anyhow::{Context, Result};
use ninja_safe_engine::Input;
use ninja_safe_formats::ParquetFile;
use parquet::basic::{Repetition, Type as Physical};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_typed_column_reader};
use parquet::data_type::{
    BoolType, ByteArrayType, DataType, DoubleType, FixedLenByteArrayType, FloatType, Int32Type,
    Int64Type, Int96Type,
};
use parquet::file::reader::RowGroupReader;
use parquet::file::writer::{SerializedColumnWriter, SerializedRowGroupWriter};
use parquet::schema::types::{Type, TypePtr};

/// The rows that are copied at a time.
const BATCH: usize = 1024;

/// The carried columns that all the inputs have, with the same type. Any others are written as text.
#[derive(Default)]
pub(crate) struct Copies(Vec<Carried>);

struct Carried {
    field: TypePtr,
    /// Parquet stores a list or a record as a column for each of its leaves.
    leaves: Vec<Box<dyn Leaf>>,
}

impl Copies {
    pub(crate) fn of(names: &[String], inputs: &[Input]) -> Self {
        let files = inputs.iter().filter(|_| !names.is_empty()).map(Input::parquet);
        let files: Vec<_> = files.collect::<Option<_>>().unwrap_or_default();
        Self(names.iter().filter_map(|name| Carried::find(name, &files)).collect())
    }

    /// The type of the column with this name, if it is copied.
    pub(super) fn field(&self, name: &str) -> Option<TypePtr> {
        self.0.iter().map(|column| column.field.clone()).find(|field| field.name() == name)
    }

    /// Writes the next `rows` of the column with this name, and tells whether it is copied.
    pub(super) fn write(
        &mut self,
        name: &str,
        rows: usize,
        group: &mut SerializedRowGroupWriter<'_, impl Write + Send>,
    ) -> Result<bool> {
        let Some(column) = self.0.iter_mut().find(|column| column.field.name() == name) else {
            return Ok(false);
        };
        for leaf in &mut column.leaves {
            let mut writer = group.next_column()?.context("the schema lacks a column")?;
            leaf.copy(rows, &mut writer)?;
            writer.close()?;
        }
        Ok(true)
    }
}

impl Carried {
    fn find(name: &str, files: &[ParquetFile]) -> Option<Self> {
        let mut found = Vec::new();
        for file in files {
            let (schema, fields) = (file.schema(), file.schema().root_schema().get_fields());
            let exact = fields.iter().position(|field| field.name() == name);
            let at = exact
                .or(fields.iter().position(|field| field.name().eq_ignore_ascii_case(name)))?;
            let leaves =
                (0..schema.num_columns()).filter(|&leaf| schema.get_column_root_idx(leaf) == at);
            found.push((renamed(&fields[at], name)?, Vec::from_iter(leaves)));
        }
        let (field, leaves) =
            found.first().filter(|first| found.iter().all(|own| own.0 == first.0))?;
        let leaf = |number: usize| {
            let places: Vec<_> =
                files.iter().cloned().zip(found.iter().map(|own| own.1[number])).collect();
            let chunks = places.into_iter().flat_map(|(file, leaf)| {
                file.groups().map(move |group| Ok(group.get_column_reader(leaf)?))
            });
            match files[0].schema().column(leaves[number]).physical_type() {
                Physical::BOOLEAN => Chunks::<BoolType>::boxed(chunks),
                Physical::INT32 => Chunks::<Int32Type>::boxed(chunks),
                Physical::INT64 => Chunks::<Int64Type>::boxed(chunks),
                Physical::INT96 => Chunks::<Int96Type>::boxed(chunks),
                Physical::FLOAT => Chunks::<FloatType>::boxed(chunks),
                Physical::DOUBLE => Chunks::<DoubleType>::boxed(chunks),
                Physical::BYTE_ARRAY => Chunks::<ByteArrayType>::boxed(chunks),
                Physical::FIXED_LEN_BYTE_ARRAY => Chunks::<FixedLenByteArrayType>::boxed(chunks),
            }
        };
        Some(Self { field: Arc::new(field.clone()), leaves: (0..leaves.len()).map(leaf).collect() })
    }
}

/// A column is named as the user typed it, which may be in another letter case.
fn renamed(field: &Type, name: &str) -> Option<Type> {
    let info = field.get_basic_info();
    let repetition = if info.has_repetition() { info.repetition() } else { Repetition::OPTIONAL };
    let (converted, logical) = (info.converted_type(), info.logical_type_ref().cloned());
    match *field {
        Type::GroupType { ref fields, .. } => Type::group_type_builder(name)
            .with_repetition(repetition)
            .with_converted_type(converted)
            .with_logical_type(logical)
            .with_fields(fields.clone())
            .build(),
        Type::PrimitiveType { physical_type, type_length, scale, precision, .. } => {
            Type::primitive_type_builder(name, physical_type)
                .with_repetition(repetition)
                .with_converted_type(converted)
                .with_logical_type(logical)
                .with_length(type_length)
                .with_scale(scale)
                .with_precision(precision)
                .build()
        }
    }
    .ok()
}

trait Leaf {
    fn copy(&mut self, rows: usize, writer: &mut SerializedColumnWriter<'_>) -> Result<()>;
}

/// One leaf, through every row group of every input.
struct Chunks<T: DataType> {
    current: Option<ColumnReaderImpl<T>>,
    later: Box<dyn Iterator<Item = Result<ColumnReader>>>,
}

impl<T: DataType> Chunks<T> {
    fn boxed(chunks: impl Iterator<Item = Result<ColumnReader>> + 'static) -> Box<dyn Leaf> {
        Box::new(Self { current: None, later: Box::new(chunks) })
    }
}

impl<T: DataType> Leaf for Chunks<T> {
    fn copy(&mut self, mut rows: usize, writer: &mut SerializedColumnWriter<'_>) -> Result<()> {
        while rows > 0 {
            let mut reader = match self.current.take() {
                Some(reader) => reader,
                None => {
                    get_typed_column_reader(self.later.next().context("an input has changed")??)
                }
            };
            let (mut defined, mut repeated, mut values) = (Vec::new(), Vec::new(), Vec::new());
            let (read, ..) = reader.read_records(
                rows.min(BATCH),
                Some(&mut defined),
                Some(&mut repeated),
                &mut values,
            )?;
            if read > 0 {
                // A column that is never null, or is no list, has no such levels and must be given none.
                let [defined, repeated] =
                    [&defined[..], &repeated].map(|levels| (!levels.is_empty()).then_some(levels));
                writer.typed::<T>().write_batch(&values, defined, repeated)?;
                (self.current, rows) = (Some(reader), rows - read);
            }
        }
        Ok(())
    }
}
