//! The polygon problem (Baekjoon 2641): which walks on a grid draw the same polygon.

use crate::input::{InputError, Lines, trimmed};
use crate::text::{counted, describe, safe};
use std::io::Read;

/// The widest and tallest polygon that `draw` takes, in steps.
pub(crate) const MAX_DRAWN: usize = 200;

/// A bad walk, or a bad line of a polygon file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub(crate) struct PolygonError {
    pub line: Option<usize>,
    pub message: String,
}

impl PolygonError {
    fn new(message: String) -> Self {
        Self { line: None, message }
    }

    fn not_a_step(number: usize, found: &str) -> Self {
        Self::new(format!("step {number} is {found}, but a step is 1 (right), 2 (up), 3 (left) or 4 (down)"))
    }

    fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}

impl From<InputError> for PolygonError {
    fn from(error: InputError) -> Self {
        Self { line: error.line(), message: error.to_string() }
    }
}

/// Steps on a grid: 1 right, 2 up, 3 left, 4 down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Walk(Vec<u8>);

impl Walk {
    /// Reads digits, with or without spaces or commas between them.
    pub(crate) fn parse(text: &str) -> Result<Self, PolygonError> {
        let letters = text.chars().filter(|&letter| !letter.is_whitespace() && letter != ',');
        let step = |letter| matches!(letter, '1'..='4').then(|| letter as u8 - b'0');
        Self::collect(letters, step, describe)
    }

    pub(crate) fn from_digits(digits: impl IntoIterator<Item = i64>) -> Result<Self, PolygonError> {
        Self::collect(digits, |digit| matches!(digit, 1..=4).then_some(digit as u8), |digit| digit.to_string())
    }

    /// Reads a line of the judge's format, in which each word is one step.
    fn from_words(line: &str) -> Result<Self, PolygonError> {
        let step = |word: &str| if let [digit @ b'1'..=b'4'] = word.as_bytes() { Some(digit - b'0') } else { None };
        Self::collect(line.split_whitespace(), step, |word| format!("`{}`", safe(word, 20)))
    }

    fn collect<T: Copy>(
        items: impl IntoIterator<Item = T>,
        step: impl Fn(T) -> Option<u8>,
        show: impl Fn(T) -> String,
    ) -> Result<Self, PolygonError> {
        let checked = |(item, number)| step(item).ok_or_else(|| PolygonError::not_a_step(number, &show(item)));
        items.into_iter().zip(1..).map(checked).collect::<Result<_, _>>().map(Self)
    }

    fn backwards(&self) -> impl Iterator<Item = u8> + Clone {
        self.0.iter().rev().map(|&step| opposite(step))
    }

    /// The points that the walk visits, with y growing downwards, from its start to its end.
    fn points(&self) -> impl Iterator<Item = (isize, isize)> + Clone {
        let moves = self.0.iter().map(|&step| [(1, 0), (0, -1), (-1, 0), (0, 1)][usize::from(step - 1)]);
        std::iter::once((0, 0)).chain(moves).scan((0, 0), |point, (right, down)| {
            *point = (point.0 + right, point.1 + down);
            Some(*point)
        })
    }
}

fn opposite(step: u8) -> u8 {
    (step + 1) % 4 + 1
}

/// A walk, prepared for Knuth–Morris–Pratt matching.
struct Sample<'a> {
    steps: &'a [u8],
    /// For each prefix, the length of the longest shorter prefix that also ends it.
    borders: Vec<usize>,
}

impl<'a> Sample<'a> {
    fn new(Walk(steps): &'a Walk) -> Self {
        let mut sample = Self { steps, borders: vec![0; steps.len()] };
        for (end, &step) in steps.iter().enumerate().skip(1) {
            sample.borders[end] = sample.advance(sample.borders[end - 1], step);
        }
        sample
    }

    /// How many of the sample's steps are matched once `step` follows `matched` of them.
    fn advance(&self, mut matched: usize, step: u8) -> usize {
        while matched > 0 && self.steps[matched] != step {
            matched = self.borders[matched - 1];
        }
        matched + usize::from(self.steps[matched] == step)
    }

    /// A walk of the same length is a cyclic shift of the sample if, doubled, it holds the sample.
    fn is_shift_of(&self, walk: impl Iterator<Item = u8> + Clone) -> bool {
        let mut matched = 0;
        walk.clone().chain(walk).any(|step| {
            matched = self.advance(matched, step);
            matched == self.steps.len()
        })
    }

    fn matches(&self, walk: &Walk) -> bool {
        walk.0.len() == self.steps.len()
            && (walk.0.is_empty() || self.is_shift_of(walk.0.iter().copied()) || self.is_shift_of(walk.backwards()))
    }
}

/// Whether one walk is a cyclic shift of the other, or of the other walked backwards. It takes linear time.
pub(crate) fn same_polygon(a: &Walk, b: &Walk) -> bool {
    Sample::new(a).matches(b)
}

/// The lines of a polygon file that hold something.
struct File<R> {
    lines: Lines<R>,
    line: usize,
}

impl<R: Read> File<R> {
    fn next_line(&mut self) -> Result<Option<String>, PolygonError> {
        for next in self.lines.by_ref() {
            let (line, text) = next?;
            let content = trimmed(text.split('#').next().unwrap_or_default());
            if !content.is_empty() {
                self.line = line;
                return Ok(Some(content.into()));
            }
        }
        Ok(None)
    }

    fn fault(&self, message: String) -> PolygonError {
        PolygonError::new(message).at(self.line)
    }

    fn number(&mut self, what: &str) -> Result<usize, PolygonError> {
        let text = self.next_line()?.ok_or_else(|| self.fault(format!("the input ends before {what}")))?;
        text.parse()
            .map_err(|_| self.fault(format!("expected {what}, one whole number, but found `{}`", safe(&text, 40))))
    }

    fn walk(&mut self, length: usize, length_line: usize) -> Result<Option<Walk>, PolygonError> {
        let Some(text) = self.next_line()? else { return Ok(None) };
        let walk = Walk::from_words(&text).map_err(|fault| fault.at(self.line))?;
        if walk.0.len() != length {
            let steps = counted(walk.0.len(), "step");
            return Err(
                self.fault(format!("the walk has {steps}, but line {length_line} gives the length as {length}"))
            );
        }
        Ok(Some(walk))
    }
}

/// Reads the judge's input and gives the judge's output: the number of matches, then each match.
pub(crate) fn judge(source: impl Read) -> Result<String, PolygonError> {
    let mut file = File { lines: Lines::new(source), line: 1 };
    let (length, length_line) = (file.number("the length of the walks")?, file.line);
    let sample =
        file.walk(length, length_line)?.ok_or_else(|| file.fault("the input ends before the sample walk".into()))?;
    let sample = Sample::new(&sample);
    let (count, count_line) = (file.number("the number of candidates")?, file.line);
    let (mut matches, mut listing) = (0, String::new());
    for seen in 0..count {
        let too_few = || format!("the number of candidates is {count}, but the input ends after {seen}");
        let walk = file.walk(length, length_line)?.ok_or_else(|| PolygonError::new(too_few()).at(count_line))?;
        if sample.matches(&walk) {
            matches += 1;
            listing.extend(walk.0.iter().flat_map(|step| [char::from(b'0' + step), ' ']));
            listing.pop();
            listing.push('\n');
        }
    }
    if file.next_line()?.is_some() {
        return Err(
            file.fault(format!("one line too many: line {count_line} gives the number of candidates as {count}"))
        );
    }
    Ok(format!("{matches}\n{listing}"))
}

/// The walk in box-drawing characters, with `●` at its start and, if it does not close, `○` at its end.
pub(crate) fn draw(walk: &Walk) -> Result<String, PolygonError> {
    /// By the directions that leave a point: right, up, left and down, lowest bit first.
    const JOINTS: [char; 16] = [' ', '╶', '╵', '└', '╴', '─', '┘', '┴', '╷', '┌', '│', '├', '┐', '┬', '┤', '┼'];
    let (left, top, right, bottom) = walk.points().fold((0, 0, 0, 0), |(left, top, right, bottom), (x, y)| {
        (x.min(left), y.min(top), x.max(right), y.max(bottom))
    });
    let (width, height) = (right.abs_diff(left), bottom.abs_diff(top));
    if width.max(height) > MAX_DRAWN {
        let message =
            format!("the polygon spans {width} × {height} steps, and a drawing at most {MAX_DRAWN} × {MAX_DRAWN}");
        return Err(PolygonError::new(message));
    }
    let places = walk.points().map(|(x, y)| y.abs_diff(top) * (width + 1) + x.abs_diff(left));
    let mut exits = vec![0; (width + 1) * (height + 1)];
    for ((from, to), &step) in places.clone().zip(places.clone().skip(1)).zip(&walk.0) {
        exits[from] |= 1 << (step - 1);
        exits[to] |= 1 << (opposite(step) - 1);
    }
    let (start, end) = (places.clone().next(), places.last());
    let point = |place: usize| {
        let joint = [(start, '●'), (end, '○')].into_iter().find(|mark| mark.0 == Some(place));
        [joint.map_or(JOINTS[exits[place]], |mark| mark.1), JOINTS[(exits[place] & 1) * 5]]
    };
    let row = |y: usize| (y * (width + 1)..).take(width + 1).flat_map(point).collect::<String>().trim_end().to_owned();
    Ok((0..=height).map(row).collect::<Vec<_>>().join("\n"))
}

#[cfg(test)]
mod tests;
