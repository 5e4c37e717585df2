//! The shapes in a bracketed value: a list of codes, or a table whose rows are arrays or objects.

use super::beside::{self, Cells, cells_beside};
use super::bracketed::{Bracketed, cell, json_fault, json_values};
use super::cells::{as_shape, is_near_code, unguarded, words};
use super::column::{Column, headed, numbered};
use super::lines::InputError;
use super::rate::split_rate;
use super::row::{Entry, ListFormat, quoted, without_comment};
use crate::shape::Board;
use crate::text::trimmed;

/// Each level reads the text inside it again.
const MAX_DEPTH: usize = 16;

/// Entries, each with the text that it comes from.
type Found<'a> = Vec<(&'a str, Entry)>;

pub(super) struct Records {
    board: Board,
    asked: Option<Column>,
    /// Those of a first row that is an array.
    headings: Vec<String>,
    /// The key of the codes in the last row. Objects need not have their keys in one order.
    key: Option<String>,
}

impl Records {
    pub(super) fn new(board: Board, asked: Option<Column>) -> Self {
        Self { board, asked, headings: Vec::new(), key: None }
    }

    /// The entries of a line, if it is a bracketed value and no title such as `[draft]`.
    pub(super) fn line(&mut self, line: &str) -> Option<Result<Vec<Entry>, InputError>> {
        let is_value = |text: &&str| match Bracketed::read(text) {
            Some(Bracketed::Written(items)) => {
                let is_empty = items.iter().all(|item| item.trim_matches(['[', ']']).is_empty());
                is_empty || (!text.contains('{') && words(text).any(|word| is_near_code(word, self.board)))
            }
            json => json.is_some(),
        };
        let line = Some(trimmed(line)).filter(|line| line.starts_with(['[', '{', '(', 's']))?;
        let Some(value) = [line, trimmed(without_comment(line))].into_iter().find(is_value) else {
            return json_fault(line).map(|fault| Ok(vec![Entry::Fault(fault.to_string())]));
        };
        let mut found = Found::new();
        Some(self.value(value, false, 0, &mut found).map(|()| found.into_iter().map(|(_, entry)| entry).collect()))
    }

    /// Adds the entries of JSON that starts on `line`, each with the line on which its row starts.
    pub(super) fn document(
        &mut self,
        text: &str,
        mut line: usize,
        out: &mut Vec<(usize, Entry)>,
    ) -> Result<(), InputError> {
        let (mut found, mut passed) = (Found::new(), 0);
        let read = match trimmed(text) {
            // A list of bare codes is no JSON, but may be laid out in the same way.
            bare if !bare.contains(['"', '{']) && Bracketed::read(bare).is_some() => {
                self.value(bare, false, 0, &mut found)
            }
            _ => json_values(text, line).try_for_each(|value| self.value(value?, false, 0, &mut found)),
        };
        out.extend(found.into_iter().map(|(source, entry)| {
            let start = source.as_ptr().addr() - text.as_ptr().addr();
            line += text[std::mem::replace(&mut passed, start)..start].matches('\n').count();
            (line, entry)
        }));
        read
    }

    /// An array `in_array` is a row of a table.
    fn value<'a>(
        &mut self,
        text: &'a str,
        in_array: bool,
        depth: usize,
        out: &mut Found<'a>,
    ) -> Result<(), InputError> {
        let (items, is_array) = match Bracketed::read(text).filter(|_| depth < MAX_DEPTH) {
            Some(Bracketed::Object(keys, items)) => return self.row(text, Some(keys), &items, out),
            Some(Bracketed::Array(items)) if in_array && !items.is_empty() => return self.row(text, None, &items, out),
            Some(Bracketed::Array(items)) => (items, true),
            Some(Bracketed::Written(items)) => (items, false),
            None => {
                out.push((text, self.entry(&cell(text), Cells::new())));
                return Ok(());
            }
        };
        if self.is_row(&items) {
            return self.row(text, None, &items, out);
        }
        items.into_iter().try_for_each(|item| self.value(item, is_array, depth + 1, out))
    }

    /// Whether a list on its own is one row, as `(SS--, 2)` is, and not a list of shapes.
    fn is_row(&self, items: &[&str]) -> bool {
        let is_flat = || !items.iter().any(|item| item.ends_with([']', ')', '}']));
        let needs_columns =
            self.asked.as_ref().is_some_and(|asked| !matches!(asked, Column::Number(n) if n.get() == 1));
        let has_one_code = || items.iter().filter(|item| self.is_near(&cell(item))).take(2).count() == 1;
        items.len() > 1 && is_flat() && (needs_columns || has_one_code())
    }

    fn is_near(&self, cell: &str) -> bool {
        let (code, _) = split_rate(unguarded(cell), self.board);
        as_shape(code, self.board).is_some() || is_near_code(code, self.board)
    }

    fn row<'a>(
        &mut self,
        text: &'a str,
        keys: Option<Vec<String>>,
        items: &[&str],
        out: &mut Found<'a>,
    ) -> Result<(), InputError> {
        let cells = Vec::from_iter(items.iter().map(|item| cell(item)));
        let is_code = |cell: &String| as_shape(unguarded(cell), self.board).is_some();
        let is_named = || headed(&cells, self.asked.as_ref()).is_some() && !cells.iter().any(is_code);
        let is_first = keys.is_none() && self.key.is_none() && self.headings.is_empty();
        if is_first && (is_named() || !cells.iter().any(|cell| self.is_near(cell))) {
            out.push((text, Entry::title(&quoted(&cells.join(",")))));
            self.headings = beside::headings(cells);
            return Ok(());
        }
        let headings = keys.as_ref().unwrap_or(&self.headings);
        let Some(column) = self.column(headings, &cells) else {
            if let (Some(Column::Name(name)), None) = (&self.asked, &self.key) {
                let header = (!headings.is_empty()).then(|| quoted(&headings.join(",")));
                return Err(InputError::NoColumn { name: quoted(name), header });
            }
            let place = if self.asked.is_some() { " in that column" } else { "" };
            out.push((text, Entry::Fault(format!("the row has no code{place}: {}", quoted(&cells.join(","))))));
            return Ok(());
        };
        let format = ListFormat { column, chosen: self.asked.is_some(), ..ListFormat::new(self.board) };
        let other = format.other_codes(&cells);
        // A recipe for several shapes has a list of them.
        let codes = match Bracketed::read(items[column]) {
            Some(Bracketed::Array(codes) | Bracketed::Written(codes)) => codes.into_iter().map(cell).collect(),
            _ => vec![cells[column].clone()],
        };
        let beside = cells_beside(cells, column, headings, self.board);
        out.extend(codes.iter().map(|code| self.entry(code, beside.clone())).chain(other).map(|entry| (text, entry)));
        self.key = Some(beside::key(headings, column));
        Ok(())
    }

    fn column(&self, headings: &[String], cells: &[String]) -> Option<usize> {
        let named = headed(headings, self.asked.as_ref());
        let as_before = || (0..cells.len()).find(|&at| self.key.as_ref() == Some(&beside::key(headings, at)));
        let column = match self.asked {
            Some(Column::Number(number)) => {
                Some(numbered(number, headings, |column| cells.get(column).is_some_and(|cell| self.is_near(cell))))
            }
            Some(Column::Name(_)) => named,
            None => (named.or_else(as_before))
                .or_else(|| cells.iter().position(|cell| self.is_near(cell)))
                .or((cells.len() == 1).then_some(0)),
        };
        column.filter(|&column| column < cells.len())
    }

    fn entry(&self, cell: &str, beside: Cells) -> Entry {
        let (code, rate) = split_rate(unguarded(cell), self.board);
        match (code, as_shape(code, self.board)) {
            (_, Some(shape)) => Entry::Shape(shape, beside, rate.map(Box::from)),
            ("", None) => Entry::Fault("the code is empty".into()),
            (text, None) => Entry::Fault(ListFormat::new(self.board).fault(text)),
        }
    }
}
