//! The lower bound, and each claim that it rests on.

use super::game;
use crate::physics::{Accept, Op};
use crate::plan::Objective;
use crate::plan::bound::{Counts, lower_bound};
use crate::plan::rate::machines_per_belt;
use crate::recipe::Factory;
use crate::search::ColouredForm;
use crate::shape::{Board, Colour, Form, Grid, Part, Shape, Wide, Word, with_grid};
use crate::testing::{board, random_code, shape};
use fastrand::Rng;

/// The solids, then the machines that each count proves.
fn measures(shape: &Shape) -> [f64; 6] {
    let parts = shape.board().parts() as u32;
    let counts = with_grid!(shape.board(), grid => Counts::of(grid, &ColouredForm::of(shape)));
    let solids = shape.form::<Wide>().solids().count();
    let [painted, covered, pins, growths] = counts.machines(parts);
    [solids.into(), painted, covered, pins, growths, counts.seam_machines(parts, 0)]
}

/// Any shape, standing or not, in which neighbouring columns are often alike.
fn sample(rng: &mut Rng, board: Board) -> Shape {
    let height = rng.usize(1..=board.layers());
    let code = random_code(rng, height, board.parts(), true);
    let mut sources: Vec<_> = (0..board.parts()).collect();
    for part in 0..board.parts() {
        sources[part] = if rng.bool() { sources[(part + board.parts() - 1) % board.parts()] } else { part };
    }
    let layer = |layer: &str| sources.iter().map(|&part| &layer[2 * part..][..2]).collect::<String>();
    let shape = Shape::parse(&code.split(':').map(layer).collect::<Vec<_>>().join(":"), board).unwrap();
    if rng.bool() { shape.settle() } else { shape }
}

#[test]
fn no_run_adds_more_than_its_machines_and_none_adds_to_anothers_count() {
    let (mut rng, mut tight) = (Rng::with_seed(1), Vec::new());
    for _ in 0..20_000 {
        let board = board(rng.usize(1..=6), rng.usize(1..=7));
        let op = Op::ALL[rng.usize(..Op::ALL.len())];
        let inputs: Vec<_> = (0..op.inputs()).map(|_| sample(&mut rng, board)).collect();
        let colour = matches!(op, Op::Paint | Op::CrystalGenerator).then_some(Colour::Red);
        let Ok(outputs) = Shape::apply(op, &inputs, colour) else { continue };
        let own = [Op::Paint, Op::Stack, Op::PinPush, Op::CrystalGenerator].iter().position(|&other| other == op);
        for measure in 0..6 {
            let sum = |shapes: &[Shape]| shapes.iter().map(|shape| measures(shape)[measure]).sum::<f64>();
            let allowed = if measure == 1 + own.unwrap_or(4) { machines_per_belt(op) } else { 0.0 };
            let added = sum(&outputs) - sum(&inputs);
            assert!(added <= allowed + 1e-9, "{op:?} of {inputs:?} adds {added} to measure {measure}");
            if allowed > 0.0 && added > allowed - 1e-9 && !tight.contains(&measure) {
                tight.push(measure);
            }
        }
    }
    assert_eq!(tight.len(), 5, "the samples reach the limit of only {tight:?}");
}

#[test]
fn the_bound_of_a_rule_of_acceptance_holds_for_all_that_it_takes() {
    let mut rng = Rng::with_seed(2);
    let exact = game(4, 4);
    let grid = Grid::<u32>::new(exact.board);
    for _ in 0..60 {
        let goal = sample(&mut rng, exact.board);
        let optional = grid.optional_pins(goal.form());
        let made = goal.with_form(goal.form().without(optional).with(Form::of(Part::Pin, optional & rng.u32(..))));
        let made = made.rotate_by(rng.usize(..4));
        assert!(Accept::Vortex.takes(&goal, &made));
        let bound = lower_bound(&goal, &Factory { accept: Accept::Vortex, ..exact.clone() }, Objective::Machines);
        assert!(bound <= lower_bound(&made, &exact, Objective::Machines) + 1e-9, "{goal} {made}");
    }
}

#[test]
fn worked_bounds() {
    let from = |code| Factory { from: Some(vec![shape(code)]), ..game(5, 4) };
    for (goal, factory, machines, raw) in [
        ("CrCrRuRu", game(5, 4), 8.0, 1.0),
        ("CrRuRuCr:CuCuCuCu", game(5, 4), 20.0, 2.0),
        ("CrRuRuCr:CuCuCuCu", Factory { accept: Accept::Rotated, ..game(5, 4) }, 18.0, 2.0),
        ("XrXrXrXr", game(5, 4), 4.0, 1.0),
        ("PPPP:cccc", game(5, 4), 9.0, 0.0),
        ("CuCuCuCu", from("CuRuSuWu"), 16.0, 4.0),
        // What a start shape brings with it is not counted twice.
        ("P-P-P-P-:CrCrCrCr", from("P-P-P-P-:CrCrCrCr"), 4.0, 1.0),
    ] {
        let bounds = Objective::ALL.map(|objective| lower_bound(&shape(goal), &factory, objective));
        assert!((bounds[0] - machines).abs() + (bounds[1] - raw).abs() < 1e-9, "{goal}: {bounds:?}");
    }
}
