//! A lower bound that needs no search. docs/internals/proofs.md has the arguments.

use crate::search::spelling::differences;
use crate::shape::{Form, Grid, Word};

/// A length that no recipe for `targets` is under. They are distinct, and none is the start shape.
///
/// It adds up counts of different operations. `PP--:cS--` needs a push, a generator, a cut and a turn.
pub(crate) fn by_counting<W: Word>(grid: &Grid<W>, targets: &[Form<W>]) -> usize {
    let most = |count: &dyn Fn(Form<W>) -> u32| targets.iter().map(|&target| count(target)).max().unwrap_or(0);
    let generators = most(&|target| target.crystals().any().into());
    let cuts = most(&|target| (grid.rotate(target) != target).into());
    let steps = most(&|target| lifts(grid, target)) + generators + cuts + most(&|target| turns(grid, target));
    (steps as usize).max(targets.len().div_ceil(2))
}

/// The fewest stacks and pushes. Nothing else adds height, and neither more than doubles it.
fn lifts<W: Word>(grid: &Grid<W>, target: Form<W>) -> u32 {
    let doublings = |height: u32| height.next_power_of_two().ilog2();
    // A generator leaves no pin, so each pin under a crystal is from a later push, and one over it from a later stack.
    let around_crystal = |part: u32| {
        let column = target.only(grid.columns(1 << part));
        let frozen = grid.at_or_below(column.crystals());
        let pushes = (column.pins() & frozen).count();
        doublings(grid.height(frozen) - pushes) + pushes + u32::from((column.pins() & !frozen).any())
    };
    (0..grid.parts).map(around_crystal).fold(doublings(grid.height(target.filled())), u32::max)
}

/// The fewest rotations. Neighbouring columns differ only if a cut went between them, and they have been turned since.
fn turns<W: Word>(grid: &Grid<W>, target: Form<W>) -> u32 {
    let edges = grid.row(grid.at_or_below(differences(grid.rotate(target), target)), 0);
    edges.places().map(|part| part.checked_sub(grid.parts / 2).unwrap_or(part)).max().unwrap_or(0)
}
