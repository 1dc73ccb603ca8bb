//! Parquet, with the columns of the CSV format. Each row is rewritten as a JSON object of the
//! columns that matter, so the JSON reader's rules hold for it.

mod file;

use std::fs::File;
use std::io::{Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use ninja_safe_core::{excerpt, memory};
use parquet::errors::ParquetError;
use parquet::record::reader::TreeBuilder;
use parquet::record::{Field as Value, Row};
use parquet::schema::types::{SchemaDescriptor, Type};

pub use self::file::ParquetFile;
use crate::Format;
use crate::context::Context;
use crate::coordinates::Axes;
use crate::error::{Fault, NO_LINE, Result};
use crate::fields::{Field, is_same_name};
use crate::reader::State;

/// The rows that are decoded at a time. Each may hold a long list.
const BATCH: usize = 256;

pub(crate) struct Rows {
    rows: Box<dyn Iterator<Item = Result<Row, ParquetError>> + Send>,
    count: u64,
}

pub(crate) fn open(file: File, context: &Context) -> Result<State> {
    begin(&checked(NO_LINE, || ParquetFile::open(file))?, context)
}

/// As [`open`], for a source that cannot seek, and so is held whole.
pub(crate) fn read(mut source: impl Read, context: &Context) -> Result<State> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes).map_err(|error| Fault::io(NO_LINE, &error))?;
    begin(&checked(NO_LINE, || ParquetFile::from_bytes(bytes))?, context)
}

fn begin(file: &ParquetFile, context: &Context) -> Result<State> {
    let fields = file.schema().root_schema().get_fields();
    let names: Vec<String> = fields.iter().map(|field| field.name().into()).collect();
    let has = |field| names.iter().any(|name| Field::named(name.as_bytes()) == Some(field));
    let is_carried = |name: &str| context.options.carry.iter().any(|own| is_same_name(own, name));
    let missing = |expected: &str| Fault::found(NO_LINE, names.join(",").as_bytes(), expected);
    let mut carry = context.options.carry.iter();
    if let Some(name) = carry.find(|own| !names.iter().any(|name| is_same_name(own, name))) {
        return Err(missing(&format!("the column {} to carry", excerpt(name))));
    }
    if [Field::Blocked, Field::Set, Field::Target, Field::Result].into_iter().any(has) {
        let is_wanted = |name: &str| Field::named(name.as_bytes()).is_some() || is_carried(name);
        return Rows::new(file, is_wanted).map(State::Parquet);
    }
    context.check_not_huge(Format::Coordinates, NO_LINE)?;
    let axes = Axes::among(&names, &context.lock);
    let axes = axes.ok_or_else(|| missing("columns such as blocked and target, or x, y and z"))?;
    let (mut coordinates, mut rows) =
        (axes.begin(&names, NO_LINE, context)?, Rows::new(file, |_| true)?);
    while let Some(row) = rows.next_row()? {
        let text = |(_, value)| match value {
            &Value::Null => String::new(),
            Value::Str(text) => text.clone(),
            value => value.to_string(),
        };
        let cells: Vec<_> = checked(rows.count, || Ok(row.get_column_iter().map(text).collect()))?;
        coordinates.add(|column| cells[column].as_bytes(), rows.count)?;
    }
    coordinates.finish(context).map(|case| State::Whole(case.into()))
}

impl Rows {
    /// Only the wanted columns are read from the file.
    fn new(file: &ParquetFile, is_wanted: impl Fn(&str) -> bool) -> Result<Self> {
        let root = file.schema().root_schema();
        let fields = root.get_fields().iter().filter(|field| is_wanted(field.name())).cloned();
        let schema = Type::group_type_builder(root.name()).with_fields(fields.collect());
        let schema = Arc::new(SchemaDescriptor::new(checked(NO_LINE, || schema.build())?.into()));
        let rows = file.groups().flat_map(move |group| {
            let rows = TreeBuilder::new().with_batch_size(BATCH).as_iter(schema.clone(), &group);
            let (rows, error) =
                rows.map_or_else(|error| (None, Some(Err(error))), |rows| (Some(rows), None));
            rows.into_iter().flatten().chain(error)
        });
        Ok(Self { rows: Box::new(rows), count: 0 })
    }

    fn next_row(&mut self) -> Result<Option<Row>> {
        self.count += 1;
        checked(self.count, || self.rows.next().transpose())
    }

    /// The next row as a JSON object, and its number.
    pub(crate) fn next(&mut self) -> Result<Option<(Vec<u8>, u64)>> {
        let Some(row) = self.next_row()? else { return Ok(None) };
        let field = |name: &str| Field::named(name.as_bytes());
        let has_set = row
            .get_column_iter()
            .any(|(name, value)| field(name) == Some(Field::Set) && *value != Value::Null);
        let mut json = Vec::new();
        checked(self.count, || {
            for (name, value) in row.get_column_iter() {
                json.push(if json.is_empty() { b'{' } else { b',' });
                write_text(name, &mut json)?;
                json.push(b':');
                match value {
                    // Data frames keep an empty cell as null.
                    Value::Null if field(name) == Some(Field::Blocked) && !has_set => {
                        json.extend(b"[]")
                    }
                    Value::Str(text)
                        if field(name) == Some(Field::Blocked) && has_set && text.is_empty() =>
                    {
                        json.extend(b"null")
                    }
                    value => write_value(value, &mut json)?,
                }
            }
            Ok(())
        })?;
        json.push(b'}');
        Ok(Some((json, self.count)))
    }
}

fn write_value(value: &Value, json: &mut Vec<u8>) -> Result<(), ParquetError> {
    use Value::*;
    match value {
        Null | Bool(_) | Byte(_) | Short(_) | Int(_) | Long(_) | UByte(_) | UShort(_) | UInt(_)
        | ULong(_) => write!(json, "{value}")?,
        Float(number) if number.is_finite() => write!(json, "{number:?}")?,
        Double(number) if number.is_finite() => write!(json, "{number:?}")?,
        Str(text) => write_text(text, json)?,
        Bytes(bytes) => write_text(&String::from_utf8_lossy(bytes.data()), json)?,
        ListInternal(list) => {
            json.push(b'[');
            for (at, item) in list.elements().iter().enumerate() {
                json.extend((at > 0).then_some(b','));
                write_value(item, json)?;
            }
            json.push(b']');
        }
        other => write_text(&other.to_string(), json)?,
    }
    Ok(())
}

fn write_text(text: &str, json: &mut Vec<u8>) -> Result<(), ParquetError> {
    serde_json::to_writer(json, text).map_err(|error| ParquetError::External(error.into()))
}

/// Calls the parquet crate, which panics on some damage and on types that it does not know.
fn checked<T>(row: u64, work: impl FnOnce() -> Result<T, ParquetError>) -> Result<T> {
    let reason = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(done)) => return Ok(done),
        Ok(Err(error)) => error.to_string().replace("Parquet error: ", ""),
        Err(cause) if cause.is::<memory::OutOfMemory>() => resume_unwind(cause),
        Err(_) => "it is damaged, or a column has an unusual type".into(),
    };
    let reason: String = reason.chars().take(120).flat_map(char::escape_debug).collect();
    Err(Fault::new(row, format!("cannot read the Parquet file ({reason}); write it again")))
}
