//! What becomes of the parts of each shape in a recipe: which end in a target, and where crystals shatter.

use super::Effects;
use crate::physics::Op;
use crate::recipe::{Port, Recipe, Step};
use crate::shape::{Grid, Wide, Word};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// A shape that is used twice has the fates of both uses, so one part may both last and shatter.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fate {
    /// The parts that end in a target.
    pub lasting: Wide,
    /// The crystals that shatter, by the index of the step at which they do.
    pub shattered_later: BTreeMap<usize, Wide>,
}

/// The fate of each shape that is a target, or that a step takes.
pub(crate) fn fates(recipe: &Recipe) -> FxHashMap<Port, Fate> {
    let (grid, graph) = (&Grid::<Wide>::new(recipe.factory().board), recipe.graph());
    let whole = |port| Fate { lasting: recipe.shape(port).form::<Wide>().filled(), ..Fate::default() };
    let mut fates: FxHashMap<_, _> = recipe.target_ports().iter().map(|&port| (port, whole(port))).collect();
    for (node, step) in graph.iter().rev() {
        for output in 0..step.outputs.len() {
            let Some(later) = fates.get(&Port::Output(node, output)).cloned() else { continue };
            let effects = Effects::of_step(grid, step, output);
            for (input, &port) in graph.inputs(node).iter().enumerate() {
                let before = |cells| source(grid, step, (input, output), &effects, cells);
                let fate = fates.entry(port).or_default();
                fate.lasting |= before(later.lasting);
                let groups = later.shattered_later.iter().map(|(&end, &cells)| (end, before(cells)));
                for (end, cells) in groups.chain([(node.index(), effects[input].shattered)]) {
                    if cells.any() {
                        *fate.shattered_later.entry(end).or_default() |= cells;
                    }
                }
            }
        }
    }
    fates
}

/// The cells of one input from which the parts in `cells` of one result came. `effects` are those for that result.
pub(crate) fn source(
    grid: &Grid<Wide>,
    step: &Step,
    (input, output): (usize, usize),
    effects: &[Effects],
    cells: Wide,
) -> Wide {
    let from_second = match step.op {
        Op::Stack if step.inputs[0].is_empty() => grid.all,
        Op::Stack => effects[1].falls.iter().fold(Wide::ZERO, |landed, fall| landed | fall.to),
        Op::Swap if step.inputs.iter().any(|input| input.is_empty()) => [Wide::ZERO, grid.all][output],
        Op::Swap => [grid.west, grid.east][output],
        _ => Wide::ZERO,
    };
    let (form, cells) = (step.inputs[input].form::<Wide>(), cells & [!from_second, from_second][input]);
    let parts = if step.op == Op::CrystalGenerator { form.firm } else { form.filled() };
    let unturned = grid.turned(cells, (grid.parts - step.op.places_turned(grid.parts) % grid.parts) % grid.parts);
    effects[input].before(grid, unturned) & parts
}
