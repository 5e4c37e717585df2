//! The census of four parts, which stores almost none of its shapes.
//!
//! 1. `halves` finds the halves, and with them the columns.
//! 2. `sweep` passes over the *plain* shapes: the joined ones, and those with pieces dropped on them.
//! 3. `claws` pushes those, and closes the few results that are not plain.

mod claws;
mod columns;
mod halves;
mod sweep;
mod verify;

use super::{CensusError, Tracker};
use crate::craft::table::Claw;
use crate::shape::{Board, Form, Grid, Shape};
use claws::{Clawed, Sources};
use halves::Halves;
use sweep::{Row, Sweep};

/// The craftable shapes of a board of four parts.
pub(crate) struct FourParts {
    grid: Grid<u32>,
    halves: Halves,
    clawed: Clawed,
    plain: u64,
    plain_not_joined: u64,
}

/// What one thread learns from its rows.
#[derive(Default)]
struct Tally {
    shapes: u64,
    /// The pairs of a shape that is not joined and a symmetry that fixes it: eight for each class.
    fixed_not_joined: u64,
}

impl FourParts {
    pub(crate) const MAX_LAYERS: usize = 5;

    pub(crate) fn suits(board: Board) -> bool {
        board.parts() == 4 && board.layers() <= Self::MAX_LAYERS
    }

    pub(crate) fn of(board: Board, tracker: &Tracker) -> Result<Self, CensusError> {
        if !Self::suits(board) {
            return Err(CensusError::TooLarge(board));
        }
        let grid = Grid::new(board);
        let mut halves = Halves::on(&grid);
        halves.learn_from(&grid, Form::EMPTY, tracker)?;
        // A few halves come only from claws. The count starts again on meeting one, which happens early.
        let (tallies, clawed) = loop {
            match count(&grid, &halves, tracker) {
                Err(CensusError::NotClosed(shape)) if halves.new_in(&grid, shape.form()).next().is_some() => {
                    halves.learn_from(&grid, shape.form(), tracker)?;
                }
                counted => break counted?,
            }
        };
        if let Some(form) = halves.counterexample(&grid) {
            return Err(CensusError::NotClosed(Shape::bare(board, form).into()));
        }
        let plain = tallies.iter().map(|tally| tally.shapes).sum();
        let plain_not_joined = tallies.iter().map(|tally| tally.fixed_not_joined).sum::<u64>() / 8;
        Ok(Self { grid, halves, clawed, plain, plain_not_joined })
    }

    pub(crate) fn grid(&self) -> &Grid<u32> {
        &self.grid
    }

    pub(crate) fn counts(&self) -> Vec<(&'static str, u64)> {
        let halves = self.halves.all().len() as u64;
        let symmetric_halves = self.halves.all().iter().filter(|&&half| self.grid.mirror_halves(half) == half);
        let clawed_classes = self.clawed.classes().count() as u64;
        vec![
            ("columns", self.halves.columns().count()),
            ("halves", halves),
            ("halves_up_to_mirror", (halves + symmetric_halves.count() as u64) / 2),
            ("not_joined_up_to_symmetry", self.plain_not_joined + clawed_classes),
            ("claws_up_to_symmetry", self.claws().len() as u64),
            ("craftable", self.plain + self.clawed.shapes(&self.grid).count() as u64),
        ]
    }

    #[cfg(any(test, feature = "xtask"))]
    pub(crate) fn halves(&self) -> crate::craft::table::HalfSet<'_> {
        self.halves.set()
    }

    /// One claw of each class of rotations and mirror images.
    pub(crate) fn claws(&self) -> &[Claw] {
        self.clawed.claws()
    }
}

/// Counts all that comes of `halves`, or gives a craftable shape that needs more of them.
fn count(grid: &Grid<u32>, halves: &Halves, tracker: &Tracker) -> Result<(Vec<Tally>, Clawed), CensusError> {
    let by_thread =
        Sweep::new(grid, halves).run(tracker, "counting", |row: &Row, (tally, sources): &mut (Tally, Sources)| {
            tally.shapes += row.weigh(row.plain());
            tally.fixed_not_joined += row.weigh_by_symmetry(&row.plain().without(&row.joined()));
            for form in row.to_push() {
                sources.push(grid, halves, form)?;
            }
            Ok(())
        })?;
    let (tallies, sources): (Vec<_>, Vec<_>) = by_thread.into_iter().unzip();
    Ok((tallies, Clawed::from_pushes(grid, halves, sources, tracker)?))
}
