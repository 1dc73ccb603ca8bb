//! Parquet, written a row group at a time.

use std::sync::Arc;

use anyhow::{Context, Result};
use ninja_safe_engine::{Column, Footprint, Frame, Type, Values};
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::data_type::{ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::{ColumnPath, Type as Schema, TypePtr};

use super::{Copies, OutFile};

/// The memory that the rows of one group may take.
const GROUP_BYTES: usize = 24 << 20;
/// The columns of text that have few different values.
const REPETITIVE: [&str; 3] = ["lock", "source", "state"];

pub(super) struct Parquet {
    writer: SerializedFileWriter<OutFile>,
    /// The rows that are in no group yet.
    rows: Frame,
    copies: Copies,
}

impl Parquet {
    pub(super) fn new(file: OutFile, columns: &[Column], copies: Copies) -> Result<Self> {
        let field = |column: &Column| copies.field(&column.name).map_or_else(|| field(column), Ok);
        let fields = columns.iter().map(field).collect::<Result<_>>()?;
        let schema = Arc::new(Schema::group_type_builder("rows").with_fields(fields).build()?);
        let writer = SerializedFileWriter::new(file, schema, Arc::new(properties(columns)))?;
        Ok(Self { writer, rows: Frame::new(columns), copies })
    }

    /// Groups end by their own size and not with a batch, so the file is the same on any threads.
    pub(super) fn push(&mut self, rows: Frame) -> Result<()> {
        self.rows.append(rows);
        while let Some(group) = self.rows.take_front(GROUP_BYTES) {
            self.write_group(group)?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<OutFile> {
        if let Some(rest) = self.rows.take_front(self.rows.footprint()) {
            self.write_group(rest)?;
        }
        Ok(self.writer.into_inner()?)
    }

    fn write_group(&mut self, rows: Frame) -> Result<()> {
        let mut group = self.writer.next_row_group()?;
        for Values { column, counts, integers, reals, texts, .. } in rows.columns {
            if self.copies.write(&column.name, counts.len(), &mut group)? {
                continue;
            }
            let mut writer = group.next_column()?.context("the schema lacks a column")?;
            match column.holds {
                Type::Text | Type::Texts => {
                    let texts = texts.into_iter().map(|text| ByteArray::from(text.into_bytes()));
                    write::<ByteArrayType>(&mut writer, &counts, &Vec::from_iter(texts))
                }
                Type::Integer | Type::Integers => {
                    write::<Int64Type>(&mut writer, &counts, &integers)
                }
                Type::Real => write::<DoubleType>(&mut writer, &counts, &reals),
            }?;
            writer.close()?;
        }
        Ok(group.close().map(drop)?)
    }
}

/// fastparquet reads a list of strings only with a dictionary, and loses strings if a dictionary
/// overflows. So dictionaries have no limit, and other text that may be unique has none.
fn properties(columns: &[Column]) -> WriterProperties {
    let mut properties = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        .set_dictionary_enabled(false)
        .set_dictionary_page_size_limit(i32::MAX as usize);
    for Column { name, holds, .. } in columns {
        let path = match holds {
            Type::Texts => vec![name.to_string(), "list".into(), "element".into()],
            _ if *holds == Type::Integer || REPETITIVE.contains(&&**name) => vec![name.to_string()],
            _ => continue,
        };
        properties = properties.set_column_dictionary_enabled(ColumnPath::new(path), true);
    }
    properties.build()
}

/// Lists and their items are never null, so every column has one level of definition.
fn field(Column { name, holds: kind, .. }: &Column) -> Result<TypePtr> {
    let leaf = |name: &str, repetition| {
        let (physical, logical) = match kind {
            Type::Text | Type::Texts => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
            Type::Integer | Type::Integers => (Physical::INT64, None),
            Type::Real => (Physical::DOUBLE, None),
        };
        let leaf = Schema::primitive_type_builder(name, physical).with_logical_type(logical);
        leaf.with_repetition(repetition).build().map(Arc::new)
    };
    if !matches!(kind, Type::Texts | Type::Integers) {
        return Ok(leaf(name, Repetition::OPTIONAL)?);
    }
    let items = Schema::group_type_builder("list")
        .with_repetition(Repetition::REPEATED)
        .with_fields(vec![leaf("element", Repetition::REQUIRED)?]);
    let list = Schema::group_type_builder(name)
        .with_repetition(Repetition::REQUIRED)
        .with_logical_type(Some(LogicalType::List))
        .with_fields(vec![Arc::new(items.build()?)]);
    Ok(Arc::new(list.build()?))
}

/// Writes a column, of whose `values` each row has as many as `counts` says.
fn write<T: DataType>(
    writer: &mut SerializedColumnWriter<'_>,
    counts: &[usize],
    values: &[T::T],
) -> Result<()> {
    let (mut defined, mut repeated) = (Vec::new(), Vec::new());
    for &count in counts {
        defined.extend(std::iter::repeat_n(i16::from(count > 0), count.max(1)));
        repeated.extend((0..count.max(1)).map(|at| i16::from(at > 0)));
    }
    writer.typed::<T>().write_batch(values, Some(&defined), Some(&repeated))?;
    Ok(())
}
