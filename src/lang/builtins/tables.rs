//! Lists of rows as CSV, TSV and JSON.

use crate::budget::Cancel;
use crate::lang::disk::has_extension;
use crate::lang::error::{Result, ScriptError};
use crate::lang::host::Ends;
use crate::lang::limits;
use crate::lang::text::Text;
use crate::lang::value::{Data, Inline, Map, Value};
use crate::text::{as_cell, quoted};
use indexmap::IndexSet;
use serde::de::IgnoredAny;
use std::io::{self, Write};
use std::path::Path;

#[derive(Clone, Copy)]
pub(super) enum Format {
    /// With what parts the cells.
    Cells(u8),
    Json,
}

/// How many bytes to take off the end of a file, and what to put there.
type Addition = (usize, String);

impl Format {
    pub(super) fn of(path: &Path) -> Option<Self> {
        let formats = [("csv", Self::Cells(b',')), ("tsv", Self::Cells(b'\t')), ("json", Self::Json)];
        formats.into_iter().find(|(extension, _)| has_extension(path, extension)).map(|(_, format)| format)
    }

    /// The text of a file, if the value is a table. A map is a JSON object, or has a row for each key.
    pub(super) fn whole(self, value: &Value, cancel: &Cancel) -> Option<Result<String>> {
        let rows = match (value, self) {
            (Value::Map(_), Self::Json) => {
                return Some(json_rows(std::slice::from_ref(value), cancel).map(|text| text + "\n"));
            }
            (Value::Map(map), _) => {
                map.read().iter().map(|(key, value)| Value::pair([key.clone(), value.clone()])).collect()
            }
            _ => Ok(rows(value)?),
        };
        Some(rows.and_then(|rows| self.after(&rows, &Ends::default(), cancel)).map(|(_, text)| text))
    }

    /// What adds a table, or one row, to a file with these `ends`. In JSON any value is a row.
    pub(super) fn addition(self, value: &Value, ends: &Ends, cancel: &Cancel) -> Option<Result<Addition>> {
        let is_row = matches!(self, Self::Json) || is_cells(value) || matches!(value, Value::Map(_) | Value::Shape(_));
        Some(self.after(&rows(value).or(is_row.then(|| vec![value.clone()]))?, ends, cancel))
    }

    fn after(self, rows: &[Value], ends: &Ends, cancel: &Cancel) -> Result<Addition> {
        match self {
            Self::Cells(delimiter) => cells_after(rows, ends, delimiter, cancel).map(|text| (0, ends.after_line(text))),
            Self::Json => json_after(rows, ends, cancel),
        }
    }
}

fn cells_after(rows: &[Value], ends: &Ends, delimiter: u8, cancel: &Cancel) -> Result<String> {
    // A spreadsheet saves with `;` where its numbers have a decimal comma.
    let is_wide = rows.first().is_some_and(|row| row.length().is_ok_and(|cells| cells > 1));
    let delimiter =
        if is_wide && ends.head.contains(&b';') && !ends.head.contains(&delimiter) { b';' } else { delimiter };
    let mut builder = csv::WriterBuilder::new();
    let mut table = builder.delimiter(delimiter).flexible(true).comment(Some(b'#')).from_writer(Limited::default());
    let mut headings = IndexSet::new();
    if let Some(Value::Map(_)) = rows.first() {
        let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(&ends.head[..]);
        let known = reader.headers().map_err(ScriptError::new)?;
        headings = headings_of(rows, known.iter().map(|heading| heading.trim().to_owned()).collect())?;
        if known.is_empty() {
            table.write_record(&headings).map_err(ScriptError::new)?;
        }
    }
    for row in rows {
        ScriptError::unless_cancelled(cancel)?;
        let mut cells = match row {
            Value::Map(map) => under(&headings, map)?,
            Value::Shape(_) => vec![cell(row)?],
            _ => row.items()?.map(|item| cell(&item?)).collect::<Result<_>>()?,
        };
        // A list would pass over such a row as a comment.
        if cells.first().is_some_and(|first| ["#", "//"].iter().any(|mark| first.trim_start().starts_with(mark))) {
            cells[0].insert(0, '\'');
        }
        table.write_record(cells).map_err(ScriptError::new)?;
    }
    table.into_inner().map_err(ScriptError::new)?.text()
}

/// The keys of the rows, or the headings that the file has already, which must include them.
fn headings_of(rows: &[Value], known: IndexSet<String>) -> Result<IndexSet<String>> {
    let keys = rows.iter().flat_map(|row| row.items().into_iter().flatten());
    let wanted = keys.map(|key| Ok(cell(&key?)?.trim().to_owned())).collect::<Result<IndexSet<_>>>()?;
    match wanted.difference(&known).next() {
        _ if known.is_empty() => Ok(wanted),
        None => Ok(known),
        Some(new) => Err(ScriptError::new(format!("the file has no column {}", quoted(new)))
            .help(format!("its headings are {}", quoted(&Vec::from_iter(known.iter().cloned()).join(", "))))),
    }
}

fn is_cells(value: &Value) -> bool {
    matches!(value, Value::List(_) | Value::Pair(_))
}

/// The items of a list that holds only lists and pairs, or only maps.
fn rows(value: &Value) -> Option<Vec<Value>> {
    let Value::List(list) = value else { return None };
    let rows = list.read();
    (rows.iter().all(is_cells) || rows.iter().all(|row| matches!(row, Value::Map(_)))).then(|| rows.to_vec())
}

fn cell(value: &Value) -> Result<String> {
    Ok(match value {
        Value::Integer(_) | Value::Fraction(_) => value.text(),
        Value::String(text) => as_cell(&text.read()).into(),
        _ => as_cell(&Text::of(Inline(value))?.read()).into(),
    })
}

fn under(headings: &IndexSet<String>, row: &Map) -> Result<Vec<String>> {
    let mut cells = vec![None; headings.len()];
    for (key, value) in row.read().iter() {
        let heading = cell(key)?;
        if let Some(place) = headings.get_index_of(heading.trim())
            && cells[place].replace(cell(value)?).is_some()
        {
            return Err(ScriptError::new(format!("two keys of a row give the heading {}", quoted(&heading))));
        }
    }
    Ok(cells.into_iter().map(Option::unwrap_or_default).collect())
}

fn json_after(rows: &[Value], ends: &Ends, cancel: &Cancel) -> Result<Addition> {
    let (text, tail) = (json_rows(rows, cancel)?, ends.tail.trim_ascii_end());
    let line = if rows.is_empty() { "" } else { "\n" };
    let start = ends.head[..ends.head.len().min(Ends::TAIL)].trim_ascii_start();
    let start = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start);
    let is_array = serde_json::from_slice::<Vec<IgnoredAny>>(start).err().is_none_or(|fault| fault.is_eof());
    match tail.strip_suffix(b"]").map(<[u8]>::trim_ascii_end).filter(|_| is_array) {
        _ if tail.is_empty() && ends.head.trim_ascii().is_empty() => Ok((0, format!("[{line}{text}{line}]\n"))),
        Some(_) if rows.is_empty() => Ok((0, String::new())),
        Some(kept) if !kept.is_empty() => {
            Ok((ends.tail.len() - kept.len(), format!("{}\n{text}\n]\n", if kept.ends_with(b"[") { "" } else { "," })))
        }
        _ => Err(ScriptError::new("the file is no JSON array, so no row can be added")),
    }
}

/// One on each line.
fn json_rows(rows: &[Value], cancel: &Cancel) -> Result<String> {
    let mut text = Limited::default();
    for (number, row) in rows.iter().enumerate() {
        text.write_all(if number == 0 { b"" } else { b",\n" }).map_err(ScriptError::new)?;
        serde_json::to_writer(&mut text, &Data { value: row, cancel, with_reasons: false })
            .map_err(ScriptError::new)?;
    }
    ScriptError::unless_cancelled(cancel).and_then(|()| text.text())
}

/// Rows share their items, so a table can be far larger than its value.
#[derive(Default)]
struct Limited(Vec<u8>);

impl Limited {
    fn text(self) -> Result<String> {
        String::from_utf8(self.0).map_err(ScriptError::new)
    }
}

impl Write for Limited {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > limits::LIST_TEXT_BYTES {
            let fault = ScriptError::past_limit("the table is too large", limits::LIST_TEXT_BYTES, "bytes");
            return Err(io::Error::other(fault.message()));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
