//! Makes a derivation easier to read, by changing one node at a time while the root still gives the same form.

use super::derivation::{Action, Derivation, halves};
use crate::budget::Cancel;
use crate::shape::{Form, Grid, Part, Wide, Word};
use std::rc::Rc;

/// The most actions that are run again to test changes. Only boards far larger than the game's use them all.
const EFFORT: usize = 150_000;

/// A node, and which input it is of which earlier subtree.
struct Subtree {
    node: Rc<Derivation>,
    parent: Option<(usize, usize)>,
}

pub(super) fn simplify(grid: &Grid<Wide>, mut root: Rc<Derivation>, cancel: &Cancel) -> Rc<Derivation> {
    let mut effort = EFFORT;
    // Whole actions go first: they gain the most, and leave fewer cells to try.
    for changes in [shortcuts, all_changes] {
        let (mut subtrees, mut index, mut unchanged) = (flatten(&root), 0, 0);
        while unchanged < subtrees.len() && effort > 0 && !cancel.is_raised() {
            let changed = changes(grid, &subtrees[index].node);
            effort = effort.saturating_sub(changed.len());
            let trees = changed.into_iter().filter_map(|node| replaced(grid, &subtrees, index, node, &mut effort));
            match trees.filter(|tree| tree.form == root.form && tree.cost < root.cost).min_by_key(|tree| tree.cost) {
                Some(simpler) => (subtrees, root, unchanged) = (flatten(&simpler), simpler, 0),
                None => (index, unchanged) = (index + 1, unchanged + 1),
            }
            index %= subtrees.len();
        }
    }
    root
}

fn flatten(root: &Rc<Derivation>) -> Vec<Subtree> {
    let (mut subtrees, mut open) = (Vec::new(), vec![Subtree { node: root.clone(), parent: None }]);
    while let Some(subtree) = open.pop() {
        let inputs = subtree.node.inputs.iter().cloned().enumerate();
        open.extend(inputs.map(|(input, node)| Subtree { node, parent: Some((subtrees.len(), input)) }));
        subtrees.push(subtree);
    }
    subtrees
}

/// The whole tree, with `node` in the place of subtree `index`.
fn replaced(
    grid: &Grid<Wide>,
    subtrees: &[Subtree],
    mut index: usize,
    mut node: Rc<Derivation>,
    effort: &mut usize,
) -> Option<Rc<Derivation>> {
    while let Some((parent, input)) = subtrees[index].parent {
        *effort = effort.checked_sub(1)?;
        let mut inputs = subtrees[parent].node.inputs.clone();
        inputs[input] = node;
        (node, index) = (Derivation::new(grid, subtrees[parent].node.action, inputs)?, parent);
    }
    Some(node)
}

/// Nodes with fewer actions that may serve as well: an input, one push for two, or the same crystals grown all at once.
fn shortcuts(grid: &Grid<Wide>, node: &Derivation) -> Vec<Rc<Derivation>> {
    let (form, mut found) = (node.form, node.inputs.clone());
    found.extend(node.inputs.iter().flat_map(|input| input.inputs.clone()));
    if node.action == Action::Pieces {
        return found;
    }
    found.extend(Derivation::pieces(grid, solid_for(form, form.crystals())));
    if let [east, west] = &node.inputs[..]
        && [east.action, west.action] == [Action::Push; 2]
    {
        let joined = Derivation::new(grid, Action::Join, [&east.inputs[..], &west.inputs].concat());
        found.extend(joined.and_then(|joined| joined.then(grid, Action::Push)));
    }
    let pushes = grid.height(form.pins() & grid.at_or_below(form.crystals()));
    let gaps = grid.at_or_below(form.crystals()) & !form.filled();
    let sides: Vec<_> = halves(grid).filter(|&side| (form.crystals() & side).any()).take(8).collect();
    // The gaps under crystals are first filled with solids, or else with crystals that a cut will shatter.
    for side in sides.into_iter().map(Some).chain([None]) {
        let kept = side.unwrap_or(grid.all);
        let fused = (gaps & kept) | (grid.beside(gaps & kept) & !kept);
        for scaffolding in if fused.any() { vec![Wide::ZERO, fused] } else { vec![fused] } {
            let crystals = (form.crystals() & kept | scaffolding) >> (pushes * grid.parts);
            let pushed = (0..pushes).fold(grown(grid, crystals), |ring, _| ring?.then(grid, Action::Push));
            let base = side.map_or(pushed.clone(), |side| pushed?.then(grid, Action::Cut(side)));
            let Some(base) = base else { continue };
            found.extend(completions(grid, &base, form));
            found.push(base);
        }
    }
    found
}

/// `base` with the rest of `form` stacked on it, or joined to it.
fn completions(grid: &Grid<Wide>, base: &Rc<Derivation>, form: Form<Wide>) -> impl Iterator<Item = Rc<Derivation>> {
    let rest = form.without(base.form.filled() | form.crystals());
    let joined =
        Derivation::pieces(grid, rest).and_then(|rest| Derivation::new(grid, Action::Join, vec![base.clone(), rest]));
    base.clone().then(grid, Action::Stack(rest)).into_iter().chain(joined)
}

fn solid_for(form: Form<Wide>, cells: Wide) -> Form<Wide> {
    form.without(cells).with(Form::of(Part::Solid, cells))
}

/// Full layers of solids, but for `crystals`. The mould has gaps for them if it stands so, and else pins.
fn grown(grid: &Grid<Wide>, crystals: Wide) -> Option<Rc<Derivation>> {
    let open = Form::of(Part::Solid, grid.lowest_layers(grid.height(crystals)) & !crystals);
    let can_gape = grid.stands(open) && grid.height(open.filled()) == grid.height(crystals);
    let mould = if can_gape { open } else { open.with(Form::of(Part::Pin, crystals)) };
    Derivation::pieces(grid, mould)?.then(grid, Action::Grow)
}

/// The shortcuts, and the same action on other cells.
fn all_changes(grid: &Grid<Wide>, node: &Derivation) -> Vec<Rc<Derivation>> {
    let mut found = shortcuts(grid, node);
    let with = |action| Derivation::new(grid, action, node.inputs.clone());
    match node.action {
        Action::Pieces => {
            found.extend(edits(grid, node.form).into_iter().filter_map(|form| Derivation::pieces(grid, form)))
        }
        Action::Stack(pieces) => found.extend(edits(grid, pieces).into_iter().map(Action::Stack).filter_map(with)),
        Action::Cut(_) => found.extend(halves(grid).map(Action::Cut).filter_map(with)),
        Action::Grow | Action::Join | Action::Push => {}
    }
    found
}

/// A form with one cell, one layer or the top of one column made plainer.
fn edits(grid: &Grid<Wide>, form: Form<Wide>) -> Vec<Form<Wide>> {
    let block = grid.lowest_layers(grid.height(form.filled()));
    let open = block & !form.solids();
    let mut edits = Vec::new();
    for cell in block.places().map(Wide::bit) {
        let group = grid.fused(open, cell);
        edits.extend([form.without(cell), form.without(grid.at_or_above(cell)), solid_for(form, cell)]);
        edits.extend((group.any() && group.lowest() == cell.lowest()).then(|| solid_for(form, group)));
    }
    edits.extend((0..grid.height(block)).map(|layer| form.only(grid.lowest_layers(layer))));
    edits.retain(|&edit| edit != form);
    edits.dedup();
    edits
}
