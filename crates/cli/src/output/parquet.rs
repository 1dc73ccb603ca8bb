//! Parquet, written a row group at a time.

use std::sync::Arc;

use anyhow::{Context, Result};
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::data_type::{ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::{Type as Schema, TypePtr};

use super::cell::{Column, Type, Value};
use super::file::{OutFile, Unnamed};
use super::rows::Layout;

/// The memory that the rows of one group may take.
const GROUP_BYTES: usize = 24 << 20;
/// The columns of text that have few different values.
const REPETITIVE: [&str; 3] = ["lock", "source", "state"];

pub(super) struct Parquet {
    writer: SerializedFileWriter<Unnamed>,
    /// The values of the current group, by column.
    columns: Vec<(Type, Vec<Value>)>,
    bytes: usize,
}

impl Parquet {
    pub(super) fn new(file: OutFile, layout: &Layout) -> Result<Self> {
        let fields = layout.shown().map(field).collect::<Result<_>>()?;
        let schema = Arc::new(Schema::group_type_builder("rows").with_fields(fields).build()?);
        let writer =
            SerializedFileWriter::new(Unnamed(file), schema, Arc::new(properties(layout)))?;
        let columns = layout.shown().map(|column| (column.1, Vec::new())).collect();
        Ok(Self { writer, columns, bytes: 0 })
    }

    /// Groups end by their own size and not with a batch, so the file is the same on any threads.
    pub(super) fn push(&mut self, values: Vec<Value>) -> Result<()> {
        for (value, column) in values.into_iter().zip((0..self.columns.len()).cycle()) {
            if column == 0 && self.bytes >= GROUP_BYTES {
                self.write_group()?;
            }
            self.bytes += value.footprint();
            self.columns[column].1.push(value);
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<OutFile> {
        if self.bytes > 0 {
            self.write_group()?;
        }
        Ok(self.writer.into_inner()?.0)
    }

    fn write_group(&mut self) -> Result<()> {
        let mut group = self.writer.next_row_group()?;
        for (kind, values) in &mut self.columns {
            let mut column = group.next_column()?.context("the schema lacks a column")?;
            match kind {
                Type::Text | Type::Texts => {
                    write::<ByteArrayType>(&mut column, values, |value| match value {
                        Value::Text(text) => Some(ByteArray::from(text.into_bytes())),
                        _ => None,
                    })
                }
                Type::Integer | Type::Integers => {
                    write::<Int64Type>(&mut column, values, |value| match value {
                        Value::Integer(number) => Some(number),
                        _ => None,
                    })
                }
                Type::Real => write::<DoubleType>(&mut column, values, |value| match value {
                    Value::Real(number) => Some(number),
                    _ => None,
                }),
            }?;
            column.close()?;
        }
        self.bytes = 0;
        Ok(group.close().map(drop)?)
    }
}

/// A dictionary that overflows makes the rest of its column plain, and fastparquet then loses
/// strings. So text that may be unique has none, and the others have room for a whole group.
fn properties(layout: &Layout) -> WriterProperties {
    let mut properties = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        .set_dictionary_enabled(false)
        .set_dictionary_page_size_limit(2 * GROUP_BYTES);
    for Column(name, kind) in layout.shown() {
        if kind == Type::Integer || REPETITIVE.contains(&name) {
            properties = properties.set_column_dictionary_enabled(name.into(), true);
        }
    }
    properties.build()
}

/// Lists and their items are never null, so every column has one level of definition.
fn field(Column(name, kind): Column) -> Result<TypePtr> {
    let leaf = |name, repetition| {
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

fn write<T: DataType>(
    column: &mut SerializedColumnWriter<'_>,
    values: &mut Vec<Value>,
    convert: impl Fn(Value) -> Option<T::T>,
) -> Result<()> {
    let (mut data, mut defined, mut repeated) = (Vec::new(), Vec::new(), Vec::new());
    let mut add = |item: Option<T::T>, repeats: bool| {
        defined.push(i16::from(item.is_some()));
        repeated.push(i16::from(repeats));
        data.extend(item);
    };
    for value in values.drain(..) {
        match value {
            Value::List(items) if !items.is_empty() => {
                items.into_iter().enumerate().for_each(|(at, item)| add(convert(item), at > 0));
            }
            value => add(convert(value), false),
        }
    }
    column.typed::<T>().write_batch(&data, Some(&defined), Some(&repeated))?;
    Ok(())
}
