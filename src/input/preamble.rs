//! The top of a list: its titles and header, and the first row of codes, which shows the column to read.

use super::beside;
use super::cells::{as_shape, code_in, is_near_code, split, split_text, words};
use super::column::{Column, headed, numbered};
use super::lines::InputError;
use super::quoted::SEPARATORS;
use super::rate::split_rate;
use super::records::Records;
use super::row::{Entry, ListFormat, Row, first_separator, is_comment, quoted, without_comment};
use crate::shape::Board;

/// How many rows may wait for a code that would show them to be titles.
const MAX_TITLES: usize = 1000;

pub(super) struct Preamble {
    board: Board,
    asked: Option<Column>,
    /// The column that a header names, with the header's separator.
    named: Option<(usize, char)>,
    /// Each row that may be a title: its line, its text, and its fault if it is none.
    titles: Vec<(usize, String, String)>,
    past_titles: bool,
    /// The row that names the column of codes, or else the last title.
    header: String,
    /// Reads the lines in brackets, which show no format for other rows.
    pub records: Records,
}

impl Preamble {
    pub(super) fn new(board: Board, asked: Option<Column>) -> Self {
        let records = Records::new(board, asked.clone());
        Self { board, asked, named: None, titles: Vec::new(), past_titles: false, header: String::new(), records }
    }

    /// Adds to `out` the entries that `row` decides. Gives the format if the row shows it.
    pub(super) fn read(
        &mut self,
        line: usize,
        row: &str,
        out: &mut Vec<(usize, Entry)>,
    ) -> Result<Option<ListFormat>, InputError> {
        if let Some(entries) = self.records.line(row).transpose()? {
            out.extend(self.pass_titles().chain(entries.into_iter().map(|entry| (line, entry))));
            return Ok(None);
        }
        let found = self.find_codes(row);
        let was_named = self.named.is_some();
        let heading = if found.is_none() && !self.past_titles { self.find_heading(row) } else { None };
        self.named = heading.or(self.named);
        let separator = self.named.map_or_else(|| first_separator(row), |(_, separator)| separator);
        let format = found.clone().unwrap_or_else(|| self.format(self.wanted(|_| false).unwrap_or(0), separator));
        let is_header = heading.is_some() && !words(row).any(|word| as_shape(word, self.board).is_some());
        if heading.is_some() {
            self.header = without_comment(row.trim_start_matches('#')).into();
        }
        let entries = match format.read(row) {
            Row::Read(entries) if entries.is_empty() => return Ok(None),
            Row::Text(fault) if self.past_titles || self.titles.len() == MAX_TITLES => vec![Entry::Fault(fault)],
            // Under a header of several columns, a row is data unless it is a header too.
            Row::Text(fault) if was_named && format.column > 0 && heading.is_none() => vec![Entry::Fault(fault)],
            Row::Text(fault) => {
                self.add_title(line, row, fault);
                return Ok(None);
            }
            // A heading may be `Total`, or look like a code.
            Row::Read(entries) if !self.past_titles && (matches!(entries[0], Entry::Note(_)) || is_header) => {
                self.add_title(line, row, format.fault(row));
                return Ok(None);
            }
            Row::Read(entries) => entries,
        };
        self.check_asked()?;
        out.extend(self.pass_titles());
        out.extend(entries.into_iter().map(|entry| (line, entry)));
        Ok(found)
    }

    fn add_title(&mut self, line: usize, row: &str, fault: String) {
        if self.named.is_none() {
            self.header = without_comment(row).into();
        }
        self.titles.push((line, quoted(row), fault));
    }

    /// The entries of the rows that wait, when a row of data has come.
    pub(super) fn pass_titles(&mut self) -> impl Iterator<Item = (usize, Entry)> {
        let too_many = self.titles.len() == MAX_TITLES;
        self.past_titles = true;
        self.titles.drain(..).map(move |(line, row, fault)| match too_many {
            true => (line, Entry::Fault(fault)),
            false => (line, Entry::title(&row)),
        })
    }

    /// The entries of the rows that still wait, when no code will come.
    pub(super) fn finish(&mut self) -> impl Iterator<Item = (usize, Entry)> {
        self.past_titles = true;
        self.titles.drain(..).map(|(line, row, fault)| {
            (line, Entry::Fault(format!("the list has no codes, only a title or header: {row} (as a code, {fault})")))
        })
    }

    fn check_asked(&self) -> Result<(), InputError> {
        match (&self.asked, self.named) {
            (Some(Column::Name(name)), None) => Err(InputError::NoColumn {
                name: quoted(name),
                header: self.titles.last().map(|title| title.1.clone()),
            }),
            _ => Ok(()),
        }
    }

    /// The column that the user or the header has named.
    fn wanted(&self, has_code: impl Fn(usize) -> bool) -> Option<usize> {
        match self.asked {
            Some(Column::Number(number)) => {
                let header = self.named.map(|(_, separator)| split(&self.header, separator));
                Some(numbered(number, &header.unwrap_or_default(), has_code))
            }
            _ => self.named.map(|(column, _)| column),
        }
    }

    fn format(&self, column: usize, separator: char) -> ListFormat {
        let header = &self.header;
        let header = split_text(header, if header.contains(separator) { separator } else { first_separator(header) });
        ListFormat {
            // One cell is a title.
            headings: if header.len() > 1 { beside::headings(header).into() } else { Default::default() },
            board: self.board,
            column,
            separator: (column > 0).then_some(separator),
            chosen: self.asked.is_some(),
            is_csv: self.named.is_some_and(|(_, separator)| separator == ','),
        }
    }

    /// The row split in each way, the likeliest first.
    fn readings(&self, row: &str) -> Vec<(char, Vec<String>)> {
        let row = without_comment(row);
        let first =
            self.named.map(|named| named.1).filter(|&named| row.contains(named)).unwrap_or(first_separator(row));
        let others = SEPARATORS.into_iter().filter(|&other| other != first && row.contains(other));
        [first].into_iter().chain(others).map(|separator| (separator, split(row, separator))).collect()
    }

    fn find_heading(&self, row: &str) -> Option<(usize, char)> {
        // Some programs write their header as a comment.
        let readings = self.readings(if self.asked.is_some() { row.trim_start_matches('#') } else { row });
        let mut rows = readings.into_iter().filter(|(_, cells)| self.asked.is_some() || !is_comment(row, &cells[0]));
        rows.find_map(|(separator, cells)| Some((headed(&cells, self.asked.as_ref())?, separator)))
    }

    /// The format, if a cell of `row` is a code.
    fn find_codes(&self, row: &str) -> Option<ListFormat> {
        let board = self.board;
        let is_code = |cell: &String| as_shape(split_rate(code_in(cell), board).0, board).is_some();
        let is_near =
            |cell: &String| is_code(cell) || (cell.contains(char::is_alphabetic) && is_near_code(cell, board));
        let mut readings = self.readings(row).into_iter().filter(|(_, cells)| !is_comment(row, &cells[0]));
        let (separator, cells) = readings.find(|(_, cells)| cells.iter().any(is_code))?;
        let has_code = |column| cells.get(column).is_some_and(is_near);
        let wanted = self.wanted(has_code);
        let column = match wanted {
            Some(column) if self.asked.is_some() || has_code(column) => column,
            // A mistyped code must not hand the list to the column beside it.
            _ => cells.iter().position(is_near)?,
        };
        let is_indented = cells[..column.min(cells.len())].iter().all(String::is_empty) && separator == '\t';
        Some(self.format(if is_indented && wanted.is_none() { 0 } else { column }, separator))
    }
}
