//! A lower bound that needs no search.

use crate::shape::{Form, Grid, Word};

/// A length that no recipe for `targets` is under. They are distinct, and none is the start shape.
pub fn at_a_glance<W: Word>(grid: &Grid<W>, targets: &[Form<W>]) -> usize {
    let any = |test: &dyn Fn(Form<W>) -> bool| usize::from(targets.iter().any(|&target| test(target)));
    // Only `stack` and `pin_push` add height, and neither more than doubles the greatest so far.
    let tallest = targets.iter().map(|target| grid.height(target.filled())).max().unwrap_or(0);
    let lifts = (tallest.next_power_of_two().ilog2() as usize).max(any(&|target| target.pins().any()));
    let generators = any(&|target| target.crystals().any());
    // Until something is cut, all columns of a shape are alike.
    let cuts = any(&|target| grid.rotate(target) != target);
    // Until a cut shape is turned, the columns of each half are alike.
    let inner = (grid.east & grid.clockwise(grid.east)) | (grid.west & grid.clockwise(grid.west));
    let turns = any(&|target| grid.rotate(target).only(inner) != target.only(inner));
    (lifts + generators + cuts + turns).max(targets.len().div_ceil(2))
}
