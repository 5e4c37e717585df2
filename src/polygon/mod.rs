//! The polygon problem (Baekjoon 2641): which walks on a grid draw the same polygon.

use crate::input::{InputError, lines};
use crate::text::{counted, describe, safe, trimmed};
use std::fmt::Display;
use std::io::Read;

/// The widest and tallest polygon that `draw` takes, in steps.
pub(crate) const MAX_DRAWN: usize = 200;

/// What is wrong with a walk, or with a line of a polygon file.
type Result<T> = std::result::Result<T, String>;

fn on_line(line: usize, fault: impl Display) -> String {
    format!("line {line}: {fault}")
}

/// Steps on a grid: 1 right, 2 up, 3 left, 4 down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Walk(Vec<u8>);

impl Walk {
    /// Reads digits, with or without spaces or commas between them.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let letters = text.chars().filter(|&letter| !letter.is_whitespace() && letter != ',');
        let step = |letter| matches!(letter, '1'..='4').then(|| letter as u8 - b'0');
        Self::collect(letters, step, describe)
    }

    pub(crate) fn from_digits(digits: impl IntoIterator<Item = i64>) -> Result<Self> {
        Self::collect(digits, |digit| matches!(digit, 1..=4).then_some(digit as u8), |digit| digit.to_string())
    }

    /// Reads a line of the judge's format, in which each word is one step.
    fn from_words(line: &str) -> Result<Self> {
        let step = |word: &str| if let [digit @ b'1'..=b'4'] = word.as_bytes() { Some(digit - b'0') } else { None };
        Self::collect(line.split_whitespace(), step, |word| format!("`{}`", safe(word, 20)))
    }

    fn collect<T: Copy>(
        items: impl IntoIterator<Item = T>,
        step: impl Fn(T) -> Option<u8>,
        show: impl Fn(T) -> String,
    ) -> Result<Self> {
        const STEPS: &str = "a step is 1 (right), 2 (up), 3 (left) or 4 (down)";
        let checked =
            |(item, number)| step(item).ok_or_else(|| format!("step {number} is {}, but {STEPS}", show(item)));
        items.into_iter().zip(1..).map(checked).collect::<Result<_>>().map(Self)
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

/// Whether one walk is a cyclic shift of the other, or of the other walked backwards. It takes linear time.
pub(crate) fn same_polygon(Walk(a): &Walk, Walk(b): &Walk) -> bool {
    // Every shift of a walk is a run of that walk done twice.
    let is_shift = |walk: &[u8]| memchr::memmem::find(&walk.repeat(2), a).is_some();
    a.len() == b.len() && (is_shift(b) || is_shift(&Vec::from_iter(b.iter().rev().map(|&step| opposite(step)))))
}

/// The lines of a polygon file that hold something.
struct File<'a> {
    lines: &'a mut dyn Iterator<Item = std::result::Result<(usize, String), InputError>>,
    /// The number of the last line that was given.
    line: usize,
}

impl File<'_> {
    fn next_line(&mut self) -> Result<Option<String>> {
        for next in &mut self.lines {
            let (line, text) =
                next.map_err(|error| error.line().map_or(error.to_string(), |line| on_line(line, error)))?;
            let content = trimmed(text.split('#').next().unwrap_or_default());
            if !content.is_empty() {
                self.line = line;
                return Ok(Some(content.into()));
            }
        }
        Ok(None)
    }

    fn number(&mut self, what: &str) -> Result<usize> {
        let text = self.next_line()?.ok_or_else(|| on_line(self.line, format!("the input ends before {what}")))?;
        let fault = |_| format!("expected {what}, one whole number, but found `{}`", safe(&text, 40));
        text.parse().map_err(|error| on_line(self.line, fault(error)))
    }

    fn walk(&mut self, length: usize, length_line: usize) -> Result<Option<Walk>> {
        let Some(text) = self.next_line()? else { return Ok(None) };
        let walk = Walk::from_words(&text).map_err(|fault| on_line(self.line, fault))?;
        if walk.0.len() != length {
            let steps = counted(walk.0.len(), "step");
            let fault = format!("the walk has {steps}, but line {length_line} gives the length as {length}");
            return Err(on_line(self.line, fault));
        }
        Ok(Some(walk))
    }
}

/// Reads the judge's input and gives the judge's output: the number of matches, then each match.
pub(crate) fn judge(source: impl Read) -> Result<String> {
    let mut file = File { lines: &mut lines(source), line: 1 };
    let (length, length_line) = (file.number("the length of the walks")?, file.line);
    let sample = file.walk(length, length_line)?;
    let sample = sample.ok_or_else(|| on_line(file.line, "the input ends before the sample walk"))?;
    let (count, count_line) = (file.number("the number of candidates")?, file.line);
    let (mut matches, mut listing) = (0, String::new());
    for seen in 0..count {
        let too_few = || format!("the number of candidates is {count}, but the input ends after {seen}");
        let walk = file.walk(length, length_line)?.ok_or_else(|| on_line(count_line, too_few()))?;
        if same_polygon(&sample, &walk) {
            matches += 1;
            listing.extend(walk.0.iter().flat_map(|step| [char::from(b'0' + step), ' ']));
            listing.pop();
            listing.push('\n');
        }
    }
    if file.next_line()?.is_some() {
        let fault = format!("one line too many: line {count_line} gives the number of candidates as {count}");
        return Err(on_line(file.line, fault));
    }
    Ok(format!("{matches}\n{listing}"))
}

/// The walk in box-drawing characters, with `●` at its start and, if it does not close, `○` at its end.
pub(crate) fn draw(walk: &Walk) -> Result<String> {
    /// The character for each set of directions that leave a point: right, up, left and down, lowest bit first.
    const JOINTS: [char; 16] = [' ', '╶', '╵', '└', '╴', '─', '┘', '┴', '╷', '┌', '│', '├', '┐', '┬', '┤', '┼'];
    let (left, top, right, bottom) = walk.points().fold((0, 0, 0, 0), |(left, top, right, bottom), (x, y)| {
        (x.min(left), y.min(top), x.max(right), y.max(bottom))
    });
    let (width, height) = (right.abs_diff(left), bottom.abs_diff(top));
    if width.max(height) > MAX_DRAWN {
        return Err(format!(
            "the polygon spans {width} × {height} steps, and a drawing at most {MAX_DRAWN} × {MAX_DRAWN}"
        ));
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
