//! Recipes on 5 × 4 from a table of short recipes for its halves. docs/internals/search.md explains it.

mod assembly;
#[cfg(any(test, feature = "xtask"))]
pub(crate) mod generate;
mod table;
#[cfg(all(test, feature = "tables"))]
mod tests;

use super::program::{Program, Slot};
use super::walk::{SHORT_PATIENCE, Trial, Walk};
use crate::craft;
use crate::physics::Op;
use crate::portable::Choose;
use crate::recipe::Move;
use crate::search::work::Work;
use crate::shape::{Board, Form, Grid, Word};
use assembly::Assembly;
use table::HalfFile;
pub(super) use table::Halves;

#[cfg(feature = "tables")]
static RECIPES: &[u8] = include_bytes!("recipes.bin");
#[cfg(not(feature = "tables"))]
static RECIPES: &[u8] = &[];

/// The table, if this build has one for the board.
#[inline]
pub(crate) fn table<W>(grid: &Grid<W>) -> Option<HalfFile<'static>> {
    (fits::<W>() && grid.board == Board::default() && !RECIPES.is_empty()).then_some(HalfFile(RECIPES))
}

/// Whether 5 × 4 is held in this word. Behind a test of this, the assembly is not compiled for the others.
const fn fits<W>() -> bool {
    size_of::<W>() == size_of::<u32>()
}

/// The better of two quick recipes for `target`, each shortened by a walk whose patience all `targets` share.
pub(crate) fn first_recipe<W: Word>(grid: &Grid<W>, target: Form<W>, targets: usize) -> Option<Vec<Move<W>>> {
    let table = table(grid).filter(|_| craft::table::answer(5, target.map(W::low)))?;
    let mut walk = Walk::new(grid, 0);
    let mut attempt = |_| {
        let program = assemble(&table, &[target], &mut walk)?;
        walk.start(&program);
        walk.run(SHORT_PATIENCE / targets as Work);
        Some(Vec::from_iter(walk.best.moves()))
    };
    (0..2).filter_map(&mut attempt).min_by_key(Vec::len)
}

/// Random recipes of the table, each with its last shape.
#[cfg(all(test, feature = "tables"))]
pub(crate) fn sample_recipes(seed: u64) -> impl Iterator<Item = (Vec<Move<u32>>, Form<u32>)> {
    let (grid, mut rng) = (Grid::standard(), fastrand::Rng::with_seed(seed));
    std::iter::repeat_with(move || rng.index(..table::KEYS)).filter_map(move |key| {
        let mut program = Program::new(&grid);
        let slot = HalfFile(RECIPES).entries(key).next()?.add(&grid, &mut program)?;
        Some((program.moves().collect(), program.form(slot)))
    })
}

/// One random way to put `targets` together.
pub(super) fn assemble<W: Word>(halves: &impl Halves, targets: &[Form<W>], walk: &mut Walk<W>) -> Option<Program<W>> {
    if const { !fits::<W>() } {
        return None;
    }
    let mut program = Program::new(walk.grid);
    let mut assembly = Assembly::new(walk.grid, halves, &mut program, &mut walk.rng);
    let outputs: Option<_> = targets.iter().map(|&target| assembly.make(target, 0)).collect();
    walk.work += assembly.work;
    Some(Program { outputs: outputs?, ..program })
}

/// `program` with a random one of its shapes put together anew. It is longer, until a walk has shared its steps.
pub(super) fn regraft<W: Word>(halves: &impl Halves, program: &Program<W>, walk: &mut Walk<W>) -> Option<Program<W>> {
    if const { !fits::<W>() } {
        return None;
    }
    let (grid, used) = (walk.grid, Vec::from_iter(program.uses()));
    // The later shapes are those with much behind them.
    let old = used[used.len() - 1 - walk.rng.index(..used.len()) * walk.rng.index(..used.len()) / used.len()];
    let private = Some(program.private_steps(old)).filter(|private| private.count_ones() > 2)?;
    let (mut grafted, mut slots) =
        (Program { side: program.side, ..Program::new(grid) }, vec![None; program.forms.len()]);
    slots[0] = Some(0);
    let copy_what_can_run = |grafted: &mut Program<W>, slots: &mut [Option<Slot>]| {
        for (index, step) in program.steps.iter().enumerate().filter(|(index, _)| private >> index & 1 == 0) {
            if let (None, [Some(a), Some(b)]) =
                (slots[2 * index + 1], step.inputs.map(|input| slots[usize::from(input)]))
            {
                let first = grafted.push(grid, step.op, [a, b]);
                (slots[2 * index + 1], slots[2 * index + 2]) = (first, first.map(|first| first + 1));
            }
        }
    };
    copy_what_can_run(&mut grafted, &mut slots);
    let (mut form, side) = (program.form(old), only_side(program, old));
    let reshapes = (side.is_some() || !program.outputs.contains(&old)) && walk.rng.bool();
    let mut assembly = Assembly::new(grid, halves, &mut grafted, &mut walk.rng);
    if reshapes {
        let mut room = Vec::new();
        let trial = Trial::new(grid, program, old, &mut room);
        form = assembly.reshape(form, side, |form| trial.passes(form));
        assembly.work += trial.work();
    }
    slots[usize::from(old)] = match side {
        Some(side) => assembly.make_half(grid.cut(form)[side], side),
        None => assembly.make(form, 0),
    };
    walk.work += assembly.work;
    copy_what_can_run(&mut grafted, &mut slots);
    grafted.outputs = program.outputs.iter().map(|&output| slots[usize::from(output)]).collect::<Option<_>>()?;
    let mut outputs = grafted.outputs.iter().zip(&program.outputs);
    outputs.all(|(&new, &old)| program.can_stand_for(grid, grafted.form(new), old)).then_some(grafted)
}

/// The side of `slot` that is kept, if all that happens to it is a cut.
fn only_side<W: Word>(program: &Program<W>, slot: Slot) -> Option<usize> {
    let is_used = |slot: usize| program.uses().any(|used| usize::from(used) == slot);
    let mut sides = Vec::from_iter(program.outputs.contains(&slot).then_some(program.side));
    for (index, step) in program.steps.iter().enumerate() {
        for input in (0..step.op.inputs()).filter(|&input| step.inputs[input] == slot) {
            for output in (0..step.op.outputs()).filter(|output| is_used(2 * index + 1 + output)) {
                sides.push(matches!(step.op, Op::Swap | Op::DestroyHalf).then_some(input ^ output));
            }
        }
    }
    sides.iter().all(|&side| side == sides[0]).then(|| sides[0])?
}
