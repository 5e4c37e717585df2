//! Ways to build a line as several smaller ones, which share its notches. As a whole, its belts cross and take far more room.

use super::line::{Counted, Line};
use crate::plan::whole;

/// More copies would take long to choose among.
const MOST_COPIES: u64 = 200;

/// Copies of one line, and perhaps another for what they leave.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Division<'a> {
    pub line: Line<'a>,
    pub copies: u64,
    pub rest: Option<Line<'a>>,
    /// The copies stand in so many equal blocks of platforms, each with notches of its own.
    pub blocks: u64,
}

impl<'a> Division<'a> {
    pub(super) fn even(line: Line<'a>, copies: u64) -> Self {
        Self { line: line.part(1.0 / copies as f64), copies, rest: None, blocks: 1 }
    }

    /// A copy for each belt that comes out. Each rounds its buildings up, so there may be too many.
    pub(super) fn by_belt(line: Line<'a>) -> Self {
        Self::even(line, whole(line.size()))
    }

    /// Into the smallest lines that have just the buildings of the whole.
    pub(super) fn exact(line: Line<'a>) -> Self {
        let (size, most) = (line.size(), Self::by_belt(line).copies.min(MOST_COPIES));
        let in_belts = |(belts, copies): (u64, u64)| {
            let share = belts as f64 / size;
            let rest = (belts * copies < whole(size)).then(|| line.part(1.0 - share * copies as f64))?;
            Some(Self { line: line.part(share), copies, rest: Some(rest), blocks: 1 })
        };
        let uneven = (1..most).flat_map(|belts| (1..=most / belts).map(move |copies| (belts, copies)));
        let divisions = (1..=most).map(|copies| Self::even(line, copies)).chain(uneven.filter_map(in_belts));
        let largest = |division: &Self| whole(division.lines().map(|(line, _)| line.size()).fold(0.0, f64::max));
        let exact = divisions.filter(|division| division.spares(line).is_empty());
        exact.min_by_key(largest).unwrap_or(Self::even(line, 1))
    }

    pub(super) fn in_more_blocks(self) -> Option<Self> {
        let blocks = (self.blocks + 1..=self.copies).find(|&blocks| self.copies.is_multiple_of(blocks))?;
        self.rest.is_none().then_some(Self { blocks, ..self })
    }

    /// Each line with its copies.
    pub(super) fn lines(self) -> impl Iterator<Item = (Line<'a>, u64)> {
        [(self.line, self.copies)].into_iter().chain(self.rest.map(|rest| (rest, 1)))
    }

    /// What it has more of than `whole`, and how many more.
    pub(super) fn spares(self, whole: Line) -> Vec<(Counted, u64)> {
        let lines: Vec<_> = self.lines().map(|(line, copies)| (line.counts(), copies)).collect();
        let spare = |(place, (what, planned)): (usize, (Counted, u64))| {
            let built: u64 = lines.iter().map(|(counts, copies)| counts[place].1.saturating_mul(*copies)).sum();
            (built > planned).then(|| (what, built - planned))
        };
        whole.counts().into_iter().enumerate().filter_map(spare).collect()
    }
}
