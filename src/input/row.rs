//! One row of a list. No row that holds a code, or a near miss of one, is dropped in silence.

use super::beside::{Cells, cells_beside};
use super::cells::{self, as_shape, before_answer, braced, code_in, is_near_code, unguarded, words};
use super::quoted::{LINE_BREAK, SEPARATORS};
use super::rate::{may_be_rate, rate_length, split_rate};
use crate::shape::{Board, Shape};
use crate::text::{self, trimmed};
use std::sync::Arc;

/// What a row of a list gives. Blank rows and comments give no entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    /// A shape, with the other cells of its row, and the text of its rate.
    Shape(Shape, Cells, Option<Box<str>>),
    /// Why a row has no answer, where that is no fault: it is a title, a header or a row of totals.
    Note(String),
    /// A note that another column holds codes too. Only the first such note of a list is worth showing.
    OtherColumn(String),
    /// A bad row, with what is wrong.
    Fault(String),
}

impl Entry {
    /// A code that stands alone.
    pub(crate) fn shape(shape: Shape) -> Self {
        Self::Shape(shape, Cells::new(), None)
    }

    /// Gives a shape its rate. Any other entry stays as it is.
    pub(crate) fn at(self, rate: Option<&str>) -> Self {
        match self {
            Self::Shape(shape, cells, _) => Self::Shape(shape, cells, rate.map(Box::from)),
            other => other,
        }
    }

    pub(super) fn title(quoted_row: &str) -> Self {
        Self::Note(format!("skipped as a title or header: {quoted_row}"))
    }
}

/// Where a list keeps its codes.
#[derive(Clone, Debug)]
pub(crate) struct ListFormat {
    pub board: Board,
    /// The column of the codes, counted from 0.
    pub column: usize,
    /// If `None`, each row is split at the first separator that it holds, which is enough to find the first column.
    pub separator: Option<char>,
    /// Whether the user named the column, and so wants nothing from the others.
    pub chosen: bool,
    pub headings: Arc<[String]>,
    /// Whether a header names the column of codes, and commas part it from others.
    pub is_csv: bool,
}

pub(super) enum Row {
    /// The row's entries. A blank row or a comment has none.
    Read(Vec<Entry>),
    /// Text that is nothing like a code, with its fault if it turns out to be no title.
    Text(String),
}

/// The row without a comment or a stated answer at its end. `Goal #1` has none, and nor has a `#` in quotes.
pub(super) fn without_comment(row: &str) -> &str {
    let mut quoted = false;
    let comment = row.bytes().enumerate().position(|(at, byte)| {
        quoted ^= byte == b'"';
        byte == b'#' && !quoted && row[at + 1..].starts_with(' ') && row[..at].ends_with([' ', '\t'])
    });
    let row = &row[..comment.unwrap_or(row.len())];
    before_answer(row).unwrap_or(row)
}

pub(super) fn first_separator(row: &str) -> char {
    row.chars().find(|letter| SEPARATORS.contains(letter)).unwrap_or(',')
}

/// Whether a row that starts with `cell` is a comment. `#1` may number a row, `#NAME?` was a code, and `'#a` is text.
pub(super) fn is_comment(row: &str, cell: &str) -> bool {
    if row.trim_start_matches('"').starts_with('\'') {
        return false;
    }
    let numbers = |rest: &str| rest.starts_with(|letter: char| letter.is_ascii_digit());
    cell.starts_with("//")
        || cell.strip_prefix('#').is_some_and(|rest| !numbers(rest) && !cells::is_spreadsheet_error(cell))
}

pub(super) fn quoted(row: &str) -> String {
    text::quoted(&trimmed(row).replace(['\t', LINE_BREAK], " "))
}

impl ListFormat {
    pub(super) fn new(board: Board) -> Self {
        Self { board, column: 0, separator: None, chosen: false, headings: Arc::default(), is_csv: false }
    }

    /// The cells beside the code, in a row that has no comment.
    pub(super) fn beside(&self, row: &str) -> Cells {
        let cells = cells::split_text(row, self.separator.unwrap_or_else(|| first_separator(row)));
        cells_beside(cells, self.column, &self.headings, self.board)
    }

    pub(super) fn read(&self, whole: &str) -> Row {
        let Some((row, rate)) = whole.contains('@').then(|| self.cut_rate(without_comment(whole))).flatten() else {
            return self.read_unrated(whole);
        };
        match self.read_unrated(&row) {
            Row::Read(entries) => Row::Read(entries.into_iter().map(|entry| entry.at(Some(rate))).collect()),
            text => text,
        }
    }

    /// The row without the rate after its code, and that rate. It goes first, as a comma in it parts no cells.
    fn cut_rate<'a>(&self, row: &'a str) -> Option<(String, &'a str)> {
        let row = if self.separator.is_none() { trimmed(row) } else { row };
        // Other cells may hold an `@` too.
        row.match_indices('@').take(100).find_map(|(at, _)| {
            let (before, rest) = (&row[..at], &row[at + 1..]);
            let cells = cells::split(before, self.separator.unwrap_or_else(|| first_separator(before)));
            let code = cells.last().filter(|_| cells.len() == self.column + 1)?;
            let length = match rest.find('"') {
                Some(closing) if before.matches('"').count() % 2 == 1 => closing,
                _ if self.is_csv => rate_length(rest, cells::split(row, ',').len().saturating_sub(self.headings.len())),
                _ => rate_length(rest, usize::MAX),
            };
            let (rate, after) = (trimmed(&rest[..length]), &rest[length..]);
            // In `{CuCu----} @sam`, a message names a person.
            let is_mention = code.contains('{') && !rate.starts_with(|letter: char| letter.is_ascii_digit());
            let is_code = as_shape(code, self.board).is_some() || self.is_mistyped(code);
            (is_code && !is_mention && may_be_rate(rate, self.board)).then(|| ([before, after].concat(), rate))
        })
    }

    fn read_unrated(&self, whole: &str) -> Row {
        let alone = as_shape(trimmed(whole), self.board).filter(|_| !self.chosen || self.column == 0);
        if let Some(shape) = alone {
            return Row::Read(vec![Entry::shape(shape)]);
        }
        let row = without_comment(whole);
        // A tab before the first column indents it.
        let row = if self.separator.is_none() { trimmed(row) } else { row };
        let cells = cells::split(row, self.separator.unwrap_or_else(|| first_separator(row)));
        let is_padding = |cell: &String| cell.chars().all(|letter| SEPARATORS.contains(&letter) || letter == ' ');
        if is_comment(row, &cells[0]) || cells.iter().all(is_padding) {
            return Row::Read(Vec::new());
        }
        let cell = cells.get(self.column).map_or("", |cell| code_in(cell));
        let mut entries = match as_shape(cell, self.board) {
            Some(shape) => vec![Entry::Shape(shape, self.beside(row), None)],
            None if cells::is_spreadsheet_error(cell) => Vec::new(),
            None => self.in_braces(if self.chosen || self.is_mistyped(cell) { cell } else { row }, row, cell),
        };
        if entries.is_empty() {
            return self.without_code(row, cell, &cells);
        }
        entries.extend(self.passed_over(row, &cells));
        Row::Read(entries)
    }

    fn is_mistyped(&self, cell: &str) -> bool {
        !cell.contains('{') && is_near_code(cell, self.board)
    }

    fn in_braces(&self, text: &str, row: &str, cell: &str) -> Vec<Entry> {
        let codes = braced(text).filter(|code| as_shape(code, self.board).is_some() || is_near_code(code, self.board));
        // Only with the braces in the column of codes is the row one of a table, and not a sentence.
        let is_in_table = !self.headings.is_empty() && cell.contains('{');
        let entry = |code| match Shape::parse(code, self.board) {
            Ok(shape) => Entry::Shape(shape, if is_in_table { self.beside(row) } else { Cells::new() }, None),
            Err(_) => Entry::Fault(self.fault(code)),
        };
        codes.map(entry).collect()
    }

    /// The first other column that holds a code, counted from 1.
    fn other_column(&self, cells: &[String]) -> Option<usize> {
        let holds_code = |&(column, cell): &(usize, &String)| {
            column != self.column && as_shape(split_rate(unguarded(cell), self.board).0, self.board).is_some()
        };
        cells.iter().enumerate().find(holds_code).map(|(column, _)| column + 1)
    }

    /// A remark on the codes of a row that are not answered.
    fn passed_over(&self, row: &str, cells: &[String]) -> Option<Entry> {
        let mut inner_lines = row.split(LINE_BREAK).skip(1).filter_map(|line| words(line).next());
        if let Some(code) = inner_lines.find(|word| as_shape(word, self.board).is_some()) {
            return Some(Entry::Note(format!("a quoted cell goes on over the line that starts with `{code}`")));
        }
        if self.other_column(cells).is_some() { self.other_codes(cells) } else { self.outside_braces(row, cells) }
    }

    /// A remark on a code in another column, unless the user has chosen this one.
    pub(super) fn other_codes(&self, cells: &[String]) -> Option<Entry> {
        let (read, other) = (self.column + 1, self.other_column(cells).filter(|_| !self.chosen)?);
        let note = format!("only column {read} is read, and column {other} holds a code too; --column chooses another");
        Some(Entry::OtherColumn(note))
    }

    /// A remark on a code, or a near miss of one, beside those in braces.
    fn outside_braces(&self, row: &str, cells: &[String]) -> Option<Entry> {
        let cell = cells.get(self.column).map_or("", |cell| code_in(cell));
        let text = Some(if self.chosen { cell } else { row })
            .filter(|_| as_shape(cell.trim_matches(['{', '}']), self.board).is_none())?;
        let outside = text.split('{').map(|piece| piece.split_once('}').map_or(piece, |(_, after)| after));
        let code = self.near_code_among(outside.flat_map(words))?;
        Some(Entry::Note(format!("only what is in braces is read, and {} is not", quoted(code))))
    }

    fn near_code_among<'a>(&self, words: impl Iterator<Item = &'a str>) -> Option<&'a str> {
        let is_long = |word: &&str| word.len() >= self.board.parts() && word.contains(char::is_alphabetic);
        words.take(1000).filter(is_long).find(|word| is_near_code(word, self.board))
    }

    fn without_code(&self, row: &str, cell: &str, cells: &[String]) -> Row {
        let is_near = |text: &&str| is_near_code(text, self.board);
        let near = cells.iter().take(1000).map(|cell| code_in(cell)).find(is_near);
        let near = near.or_else(|| self.near_code_among(words(row)));
        let within = words(cell).take(1000).find(|&word| word != cell && as_shape(word, self.board).is_some());
        let fault = match (self.other_column(cells), within, near) {
            _ if self.column == 0 && cell.starts_with('#') && !cells::is_spreadsheet_error(cell) => {
                // `#1 cc--` may be a comment, or a numbered goal.
                let note = |_| Entry::Note(format!("skipped as a comment: {}", quoted(row)));
                return Row::Read(near.map(note).into_iter().collect());
            }
            (Some(other), ..) => {
                format!("{}; column {other} holds a code, and --column {other} reads it", self.fault(cell))
            }
            (_, Some(code), _) => {
                format!(
                    "{} holds `{code}` among other text; give the code a column of its own, or put it in braces",
                    quoted(cell)
                )
            }
            // Until a list has shown its format, the mistyped code may be in any column.
            (_, _, Some(near)) if self.separator.is_none() && !is_near(&cell) => self.fault(near),
            (_, _, Some(_)) => self.fault(cell),
            _ if cells::are_totals(cells) && !cell.contains('-') => {
                return Row::Read(vec![Entry::Note(format!("skipped as a row of totals: {}", quoted(row)))]);
            }
            _ if crate::shape::code::looks_like_code(cell) && cells.len() == 1 => self.fault(cell),
            _ => return Row::Text(self.fault(cell)),
        };
        Row::Read(vec![Entry::Fault(fault)])
    }

    pub(super) fn fault(&self, cell: &str) -> String {
        match Shape::parse(cell, self.board) {
            _ if cell.is_empty() => format!("column {}, where the code belongs, is empty", self.column + 1),
            _ if cells::is_spreadsheet_error(cell) => format!(
                "{} is a spreadsheet's error, as a code that starts with a dash gives; type a `'` before the code",
                quoted(cell)
            ),
            _ if cell.contains(char::REPLACEMENT_CHARACTER) => {
                format!("{} is not valid text; save the file as UTF-8", quoted(cell))
            }
            Ok(_) => format!("`{cell}` is among other text; give the code a column of its own, or put it in braces"),
            Err(fault) => fault.to_string(),
        }
    }
}
