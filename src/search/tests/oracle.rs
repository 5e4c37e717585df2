//! Slow, plain searches to compare the solver with. They prune nothing.

use crate::physics::Op;
use crate::recipe::{Factory, Step};
use crate::{Colour, Shape};
use std::collections::{BTreeMap, BTreeSet};

/// The results of every step that `factory` can take on `made`. `colours` is empty for short notation.
fn every_step(factory: &Factory, colours: &[Colour], made: &BTreeSet<Shape>) -> Vec<Vec<Shape>> {
    let mut results = Vec::new();
    for op in factory.ops.iter() {
        let takes_colour = op == Op::Paint || (op == Op::CrystalGenerator && !colours.is_empty());
        let colours: Vec<_> = if takes_colour { colours.iter().copied().map(Some).collect() } else { vec![None] };
        for a in made {
            let pairs = made.iter().map(|b| vec![a.clone(), b.clone()]);
            for inputs in if op.inputs() == 2 { pairs.collect() } else { vec![vec![a.clone()]] } {
                let steps = colours.iter().flat_map(|&colour| Step::run(op, inputs.clone(), colour));
                results.extend(steps.map(|step| step.outputs));
            }
        }
    }
    results
}

/// The length of the shortest recipe of each shape that takes at most `depth` steps.
pub(crate) fn lengths(factory: &Factory, colours: &[Colour], depth: usize) -> BTreeMap<Shape, usize> {
    let starts = BTreeSet::from_iter(factory.start_shapes(!colours.is_empty()));
    let mut lengths: BTreeMap<_, _> = starts.iter().map(|start| (start.clone(), 0)).collect();
    let mut states = BTreeSet::from([starts]);
    for length in 1..=depth {
        for made in std::mem::take(&mut states) {
            for results in every_step(factory, colours, &made) {
                if length < depth {
                    states.insert(made.iter().chain(&results).cloned().collect());
                }
                results.into_iter().for_each(|result| _ = lengths.entry(result).or_insert(length));
            }
        }
    }
    lengths
}

/// Every shape that `factory` can make.
pub(super) fn closure(factory: &Factory, colours: &[Colour]) -> BTreeSet<Shape> {
    let mut made = BTreeSet::from_iter(factory.start_shapes(!colours.is_empty()));
    loop {
        let count = made.len();
        made.extend(every_step(factory, colours, &made).into_iter().flatten());
        if made.len() == count {
            return made;
        }
    }
}
