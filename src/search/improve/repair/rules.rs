//! Ways to meet a want by one step on shapes that meet smaller wants.
//!
//! They only steer a search that runs the real operations, so a rule may be wrong now and then.

use super::want::{Crop, Placement, Want, dropped, turned_row};
use crate::physics::Op;
use crate::search::spelling::feet;
use crate::shape::{Form, Grid, Part, Word, flood};

/// A step that should meet a want, with what it wants of its inputs. With one input, it has that in both places.
pub(super) struct Rule<T> {
    pub op: Op,
    pub inputs: [T; 2],
    /// A cut serves only if its result is then turned this many times.
    pub turns: Option<u32>,
}

impl<T: Copy> Rule<T> {
    pub(super) fn single(op: Op, input: T) -> Self {
        Self { op, inputs: [input; 2], turns: None }
    }
}

/// How many ways of each kind to list.
#[derive(Clone, Copy)]
pub(super) struct Breadth {
    /// The most choices of a height in each column that are all tried as the seam of a stack.
    pub seams: usize,
    /// Whether every level seam is tried where there are more.
    pub every_level: bool,
    pub cuts: usize,
}

pub(super) fn rules<W: Word>(grid: &Grid<W>, want: &Want<W>, breadth: Breadth) -> Vec<Rule<Want<W>>> {
    if want.crop.grows {
        return Vec::new();
    }
    let mut rules = unswap(grid, want, breadth);
    rules.extend(seams(grid, want, breadth).into_iter().filter_map(|base| unstack(grid, want, base)));
    rules.extend(unpush(grid, want));
    rules.extend(ungenerate(grid, want));
    rules.extend(unshatter(grid, want));
    rules
}

/// The cells that the base of a stack might hold.
fn seams<W: Word>(grid: &Grid<W>, want: &Want<W>, breadth: Breadth) -> Vec<W> {
    if let Some(all) = feet(grid, want.form, breadth.seams) {
        return all;
    }
    let filled = want.form.filled();
    let loose = want.form.without(grid.at_or_below(want.form.crystals()));
    if loose.is_empty() {
        return Vec::new();
    }
    let (low, high) = (grid.layer_of(loose.filled().lowest()), grid.height(loose.filled()));
    let levels = (low..high).filter(|&level| breadth.every_level || [low, (low + high) / 2, high - 1].contains(&level));
    let tops = levels.map(|level| loose.filled() & !grid.lowest_layers(level));
    tops.filter(|&top| top != filled).map(|top| filled & !top).collect()
}

fn floor_of<W: Word>(want: &Want<W>) -> Form<W> {
    match want.placement {
        Placement::Rigid { .. } => Form::EMPTY,
        Placement::Dropped { floor } => Form::of(Part::Pin, floor),
    }
}

fn unstack<W: Word>(grid: &Grid<W>, want: &Want<W>, base: W) -> Option<Rule<Want<W>>> {
    let (lower, upper) = (want.form.only(base), want.form.without(base));
    let under = lower.with(floor_of(want));
    let is_propped = want.crop.columns != want.crop.side && !grid.stands(want.form.with(floor_of(want)));
    if !is_propped && !grid.stands(under) {
        return None;
    }
    let lift = match want.placement {
        Placement::Rigid { lost } => lost * grid.parts,
        Placement::Dropped { .. } => 0,
    };
    let plinth = grid.lowest_layers(lift / grid.parts) & grid.columns(want.crop.columns);
    let floor = grid.at_or_below(under.filled() << lift) | plinth;
    let top = Want { crop: want.crop, placement: Placement::Dropped { floor }, form: upper.map(|plane| plane << lift) };
    let inputs = [Want { form: lower, ..*want }, top];
    top.accepts(grid, upper).then_some(Rule { op: Op::Stack, inputs, turns: None })
}

fn unswap<W: Word>(grid: &Grid<W>, want: &Want<W>, breadth: Breadth) -> Vec<Rule<Want<W>>> {
    let mut cuts: Vec<_> = (0..grid.parts).filter_map(|turns| halves(grid, want, turns)).collect();
    // The best cuts leave one side empty, or else part the shape where its columns differ most, near its middle.
    cuts.sort_by_cached_key(|rule| {
        let [east, west] = rule.inputs.map(|half| half.form.filled());
        let alike = grid.clockwise(east) & west | grid.clockwise(west) & east;
        let [east_width, west_width] = rule.inputs.map(|half| half.crop.columns.count_ones());
        let edges =
            want.form.filled() ^ grid.clockwise(want.form.filled()) | want.form.firm ^ grid.clockwise(want.form.firm);
        let [east_row, west_row] = rule.inputs.map(|half| half.crop.columns);
        let seam = turned_row(grid, east_row, 1) & west_row | turned_row(grid, west_row, 1) & east_row;
        ((edges & grid.columns(seam)).none(), east.any() && west.any(), alike.count(), east_width.abs_diff(west_width))
    });
    cuts.truncate(breadth.cuts);
    cuts
}

/// The swap whose result meets `want` after `turns` rotations.
fn halves<W: Word>(grid: &Grid<W>, want: &Want<W>, turns: u32) -> Option<Rule<Want<W>>> {
    let east = turned_row(grid, grid.row(grid.east, 0), turns);
    let inputs = [east, grid.full_row & !east].map(|side| {
        let crop = Crop { grows: false, side, columns: side & want.crop.columns };
        let cells = grid.columns(crop.columns);
        match want.placement {
            Placement::Rigid { .. } => Want { crop, form: want.form.only(cells), ..*want },
            Placement::Dropped { floor } => {
                let floor = floor & cells;
                Want {
                    crop,
                    placement: Placement::Dropped { floor },
                    form: dropped(grid, floor, want.form.only(cells)),
                }
            }
        }
    });
    let is_arc = |row: u32| (row & !turned_row(grid, row, 1)).count_ones() == 1;
    let fits = inputs.iter().all(|half| is_arc(half.crop.columns))
        && !want.form.is_empty()
        && match want.placement {
            Placement::Rigid { .. } => {
                inputs.iter().all(|half| half.crop.columns != half.crop.side || grid.stands(half.form))
            }
            Placement::Dropped { .. } => {
                want.accepts(grid, grid.settle(inputs[0].form).with(grid.settle(inputs[1].form)))
            }
        };
    fits.then_some(Rule { op: Op::Swap, inputs, turns: Some(turns) })
}

fn unpush<W: Word>(grid: &Grid<W>, want: &Want<W>) -> Option<Rule<Want<W>>> {
    let upright = match want.placement {
        Placement::Rigid { .. } => want.form,
        Placement::Dropped { .. } => grid.settle(want.form),
    };
    let feet = grid.row(upright.filled(), 0);
    if feet == 0 || grid.row(upright.pins(), 0) != feet || grid.layers == 1 || grid.row(upright.filled(), 1) != feet {
        return None;
    }
    let source = match want.placement {
        Placement::Rigid { lost } => Want {
            placement: Placement::Rigid { lost: lost + 1 },
            form: want.form.map(|plane| grid.down(plane)),
            ..*want
        },
        Placement::Dropped { floor } => {
            let filled = want.form.filled();
            let pins = filled & !grid.at_or_above(grid.up(filled)) & grid.columns(feet);
            Want {
                placement: Placement::Dropped { floor: floor | grid.at_or_below(pins) },
                form: want.form.without(pins),
                ..*want
            }
        }
    };
    Some(Rule::single(Op::PinPush, source))
}

/// The cells just outside the crop's side that lie beside `cells`. A cut shatters crystals that are in both.
fn across<W: Word>(grid: &Grid<W>, crop: Crop, cells: W) -> W {
    grid.beside(cells) & !grid.columns(crop.side)
}

/// The result of `crystal_generator` that should meet `want`, once the cut shatters what grew in its gaps.
fn block_for<W: Word>(grid: &Grid<W>, want: &Want<W>) -> Option<Form<W>> {
    let layers = grid.lowest_layers(grid.height(want.form.filled()));
    let gaps = layers & grid.columns(want.crop.columns) & !want.form.filled();
    // Solids all around keep the cuts from shattering anything else.
    let special = want.form.crystals() | gaps | across(grid, want.crop, gaps);
    Some(Form { firm: layers, special }).filter(|_| want.form.crystals().any() && want.form.pins().none())
}

/// Any shape that the generator and the cut turn into the want, and some moulds: a gap or a pin for each crystal.
fn ungenerate<W: Word>(grid: &Grid<W>, want: &Want<W>) -> Vec<Rule<Want<W>>> {
    let block = block_for(grid, want).filter(|&block| want.crop != Crop::whole(grid) || block == want.form);
    let Some(block) = block else { return Vec::new() };
    let any = Want { crop: Crop { grows: true, ..want.crop }, ..*want };
    let (crystals, solids) = (block.crystals(), block.solids());
    let lone = crystals & !grid.at_or_above(solids);
    let mut props = vec![W::ZERO, crystals & grid.at_or_below(solids), lone, crystals & grid.ground, crystals];
    props.sort_unstable();
    props.dedup();
    let moulds = props.into_iter().map(|pins| Form { firm: solids, special: pins });
    let moulds = moulds.filter(|&mould| grid.stands(mould) && grid.crystal_generator(mould) == block);
    let moulds =
        moulds.filter(|_| any.is_met_by(grid, block)).map(|form| Want { crop: Crop::whole(grid), form, ..*want });
    moulds.chain([any]).map(|input| Rule::single(Op::CrystalGenerator, input)).collect()
}

/// A column with a crystal directly over a gap: the solid that it grew on fell when the cut shattered what was below.
fn unshatter<W: Word>(grid: &Grid<W>, want: &Want<W>) -> Vec<Rule<Want<W>>> {
    let (form, column) = (want.form, grid.columns(want.crop.columns));
    let under_crystals = grid.down(form.crystals()) & !form.filled();
    if under_crystals.none() || want.crop.columns.count_ones() != 1 || want.crop.side.count_ones() == 1 {
        return Vec::new();
    }
    let layers = grid.lowest_layers(grid.height(form.filled()));
    let gaps = layers & column & !form.filled();
    let shafts = flood(under_crystals, |cells| grid.down(cells) & gaps);
    let fallen = grid.down(shafts) & !shafts;
    let doomed = (gaps & !under_crystals) | fallen;
    let grown = form.without(fallen).with(Form::of(Part::Solid, under_crystals)).with(Form::of(Part::Crystal, doomed));
    let outer = across(grid, want.crop, layers & column);
    let outer = Form { firm: outer, special: across(grid, want.crop, doomed) };
    // The column on the other side holds the crystal, and has a pin wherever it must not hold a solid.
    let inner = grid.beside(layers & column) & grid.columns(want.crop.side);
    let few_pins = grid.beside(under_crystals | doomed) & inner;
    let mut pins = vec![grid.beside(under_crystals) & inner, few_pins, inner & !grid.beside(form.firm & !fallen)];
    pins.dedup();
    let shapes = pins.into_iter().map(|pins| grown.with(outer).with(Form { firm: inner & !pins, special: pins }));
    let shapes = shapes.filter(|&shape| grid.stands(shape) && want.is_met_by(grid, shape));
    shapes.flat_map(|shape| (0..grid.parts).filter_map(move |turns| join_at_edge(grid, want, shape, turns))).collect()
}

/// The swap that makes `shape`, but for its empty columns, by a cut between the wanted column and the one that holds it.
fn join_at_edge<W: Word>(grid: &Grid<W>, want: &Want<W>, shape: Form<W>, turns: u32) -> Option<Rule<Want<W>>> {
    let columns = grid.row(grid.at_or_below(shape.filled()), 0);
    let rule = halves(grid, &Want { crop: Crop { columns, ..Crop::whole(grid) }, form: shape, ..*want }, turns)?;
    let parts = |half: &Want<W>| {
        half.crop.columns & want.crop.side == want.crop.columns && half.crop.columns != want.crop.columns
    };
    rule.inputs.iter().any(parts).then_some(rule)
}
