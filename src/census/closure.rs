//! The closure of a small board of any width, with one bit for every code.

use super::error::{CensusError, MAX_CELLS};
use super::pieces::Pieces;
use super::tracker::{Meter, Tracker, zeroed};
use crate::shape::{Board, Form, Grid, Word};
use rustc_hash::FxHashSet;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// The words of one task.
const CHUNK: usize = 256;

/// Every shape that the six operations make on a board.
pub(crate) struct Closure {
    grid: Grid<u32>,
    members: Vec<AtomicU64>,
}

impl Closure {
    pub(crate) fn of(board: Board, tracker: &Tracker) -> Result<Self, CensusError> {
        if board.cells() > MAX_CELLS {
            return Err(CensusError::TooLarge(board));
        }
        let words = (1_u64 << (2 * board.cells())).div_ceil(64) as usize;
        let closure = Self { grid: Grid::new(board), members: zeroed(words)? };
        let worklist = Worklist {
            closure: &closure,
            pieces: Pieces::made_on(&closure.grid),
            waiting: zeroed(words)?,
            chunk_waits: zeroed(words.div_ceil(CHUNK))?,
            stage: tracker.stage("counting", None),
        };
        worklist.finish(tracker)?;
        Ok(closure)
    }

    pub(crate) fn grid(&self) -> &Grid<u32> {
        &self.grid
    }

    pub(crate) fn count(&self) -> u64 {
        self.members.iter().map(|word| u64::from(word.load(Relaxed).count_ones())).sum()
    }

    #[inline]
    pub(crate) fn contains(&self, form: Form<u32>) -> bool {
        let (word, bit) = self.slot(form);
        self.members[word].load(Relaxed) & bit != 0
    }

    /// The craftable shapes.
    #[cfg(test)]
    pub(crate) fn iter(&self) -> impl Iterator<Item = Form<u32>> {
        self.members.iter().enumerate().flat_map(|(word, bits)| self.forms_in(word, bits.load(Relaxed)))
    }

    /// Every code of the board, craftable or not.
    #[cfg(test)]
    pub(crate) fn codes(&self) -> impl Iterator<Item = Form<u32>> {
        (0..1 << (2 * self.grid.board.cells())).map(|code| self.form(code))
    }

    #[inline]
    fn slot(&self, form: Form<u32>) -> (usize, u64) {
        let code = form.firm << self.grid.board.cells() | form.special;
        (code as usize / 64, 1 << (code % 64))
    }

    #[inline]
    fn form(&self, code: u64) -> Form<u32> {
        Form { firm: (code >> self.grid.board.cells()) as u32, special: code as u32 & self.grid.all }
    }

    fn forms_in(&self, word: usize, bits: u64) -> impl Iterator<Item = Form<u32>> {
        u128::from(bits).places().map(move |bit| self.form(word as u64 * 64 + u64::from(bit)))
    }
}

/// The east halves and the west halves that cuts have given.
type Halves = [FxHashSet<Form<u32>>; 2];

/// A closure in the making.
struct Worklist<'a> {
    closure: &'a Closure,
    pieces: Pieces,
    /// The members that no operation has been tried on. One stands for its rotations and mirror images.
    waiting: Vec<AtomicU64>,
    chunk_waits: Vec<AtomicBool>,
    stage: Meter<'a>,
}

impl Worklist<'_> {
    fn finish(&self, tracker: &Tracker) -> Result<(), CensusError> {
        self.admit(self.closure.grid.start());
        self.admit(Form::EMPTY);
        let mut halves = Halves::default();
        loop {
            let chunks: Vec<_> =
                (0..self.chunk_waits.len()).filter(|&chunk| self.chunk_waits[chunk].swap(false, Relaxed)).collect();
            if chunks.is_empty() {
                return Ok(());
            }
            let found = tracker.share(&chunks, |&chunk, found| self.expand_chunk(chunk, &halves, found))?;
            for side in 0..2 {
                let mut fresh: Vec<_> = (found.iter().flat_map(|found: &Halves| &found[side]))
                    .flat_map(|&half| [half, self.closure.grid.mirror_halves(half)])
                    .filter(|&half| halves[side].insert(half))
                    .collect();
                let mut opposite: Vec<_> = halves[1 - side].iter().copied().collect();
                // Sorted halves give neighbouring codes, which spares the cache.
                fresh.sort_unstable();
                opposite.sort_unstable();
                tracker.share(&fresh, |half, ()| {
                    self.stage.advance(opposite.iter().map(|&other| self.admit(half.with(other))).sum())
                })?;
            }
        }
    }

    fn expand_chunk(&self, chunk: usize, known: &Halves, found: &mut Halves) -> Result<(), CensusError> {
        let mut admitted = 0;
        for (word, bits) in self.waiting.iter().enumerate().skip(chunk * CHUNK).take(CHUNK) {
            while bits.load(Relaxed) != 0 {
                for form in self.closure.forms_in(word, bits.swap(0, Relaxed)) {
                    admitted += self.expand(form, known, found);
                }
            }
        }
        self.stage.advance(admitted)
    }

    /// Tries every operation on `form`, and gives the number of new shapes.
    fn expand(&self, form: Form<u32>, known: &Halves, found: &mut Halves) -> u64 {
        let grid = &self.closure.grid;
        let mut turned = form;
        for _ in 0..grid.parts {
            for (side, half) in grid.cut(turned).into_iter().enumerate() {
                if !known[side].contains(&half) {
                    found[side].insert(half);
                }
            }
            turned = grid.rotate(turned);
        }
        let made = self.pieces.dropped_on(grid, form).chain([grid.pin_push(form), grid.crystal_generator(form)]);
        made.map(|made| self.admit(made)).sum()
    }

    /// Adds `form` with its rotations and mirror images, and gives the number of new shapes.
    #[inline]
    fn admit(&self, form: Form<u32>) -> u64 {
        if self.closure.contains(form) { 0 } else { self.admit_new(form) }
    }

    fn admit_new(&self, form: Form<u32>) -> u64 {
        let Closure { grid, members } = self.closure;
        let (word, bit) = self.closure.slot(grid.canonical(form));
        self.waiting[word].fetch_or(bit, Relaxed);
        self.chunk_waits[word / CHUNK].store(true, Relaxed);
        let slots = grid.symmetries(form).map(|image| self.closure.slot(image));
        slots.filter(|&(word, bit)| members[word].fetch_or(bit, Relaxed) & bit == 0).count() as u64
    }
}
