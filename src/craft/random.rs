//! Shapes made by random recipes.

use crate::physics::Op;
use crate::shape::{Board, Form, Grid, Shape, Word, with_grid};
use fastrand::Rng;

/// How many earlier results a step can choose its inputs from.
const POOL: usize = 48;

/// The results of one endless random recipe, in which crystals, overflow and shattering are common.
pub(crate) struct RandomRecipes<'g, W> {
    grid: &'g Grid<W>,
    rng: Rng,
    pool: Vec<Form<W>>,
    last: Form<W>,
}

impl<'g, W: Word> RandomRecipes<'g, W> {
    pub(crate) fn new(grid: &'g Grid<W>, seed: u64) -> Self {
        Self { grid, rng: Rng::with_seed(seed), pool: vec![grid.start(); POOL], last: grid.start() }
    }

    fn earlier(&mut self) -> Form<W> {
        let form = self.pool[self.rng.u32(..POOL as u32) as usize];
        self.grid.rotate_by(form, self.rng.u32(..self.grid.parts))
    }

    /// A piece of the start shape, so that detail does not die out of the pool.
    fn sliver(&mut self) -> Form<W> {
        let grid = self.grid;
        let sliver = grid.destroy_half(grid.rotate_by(grid.destroy_half(grid.start()), self.rng.u32(..grid.parts)));
        grid.rotate_by(sliver, self.rng.u32(..grid.parts))
    }
}

impl<W: Word> Iterator for RandomRecipes<'_, W> {
    type Item = Form<W>;

    fn next(&mut self) -> Option<Form<W>> {
        let a = match self.rng.u32(..12) {
            0 => self.sliver(),
            1..=4 => self.earlier(),
            _ => self.last,
        };
        let (op, b) = match self.rng.u32(..20) {
            0..=4 => (Op::Stack, self.sliver()),
            5 => (Op::Stack, self.grid.start()),
            6..=7 => (Op::Stack, self.earlier()),
            8..=12 => (Op::Swap, self.earlier()),
            13 => (Op::DestroyHalf, a),
            14..=16 => (Op::PinPush, a),
            _ => (Op::CrystalGenerator, a),
        };
        let result = self.grid.apply(op, a, b)[usize::from(self.rng.bool())];
        self.last = self.grid.rotate_by(result, self.rng.u32(..self.grid.parts));
        if !self.last.is_empty() {
            self.pool[self.rng.u32(..POOL as u32) as usize] = self.last;
        }
        Some(self.last)
    }
}

/// A craftable shape that is not empty. A seed always gives the same one.
pub(crate) fn random_shape(board: Board, seed: u64) -> Shape {
    with_grid!(board, grid => {
        let form = RandomRecipes::new(grid, seed).skip(8 * POOL).find(|form| !form.is_empty());
        Shape::bare(board, form.unwrap_or(grid.start()))
    })
}
