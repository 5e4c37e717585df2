//! The lower bound, and each claim that it rests on.

use super::{best, game, order};
use crate::budget::Deadline;
use crate::physics::{Accept, Op};
use crate::plan::bound::{Bounds, Measure, measures};
use crate::plan::draft::Draft;
use crate::plan::rate::machines_per_belt;
use crate::plan::search::Optimiser;
use crate::plan::{Objective, recipes::Recipes};
use crate::recipe::{Factory, Recipe, Step};
use crate::shape::{Board, Colour, Form, Grid, Part, Shape};
use crate::testing::{board, random_code, shape};
use fastrand::Rng;
use std::collections::HashSet;

fn lower_bound(goal: &Shape, factory: &Factory, objective: Objective, rate: f64) -> f64 {
    let order = order(&goal.to_string(), rate, factory, objective);
    Bounds::new(&order).lower(objective, order.game.size(rate))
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
    let (mut rng, mut tight) = (Rng::with_seed(1), HashSet::new());
    for _ in 0..20_000 {
        let board = board(rng.usize(1..=6), rng.usize(1..=7));
        let op = Op::ALL[rng.usize(..Op::ALL.len())];
        let inputs: Vec<_> = (0..op.inputs()).map(|_| sample(&mut rng, board)).collect();
        let colour = matches!(op, Op::Paint | Op::CrystalGenerator).then_some(Colour::Red);
        let Ok(outputs) = Shape::apply(op, &inputs, colour) else { continue };
        let sum = |shapes: &[Shape], wanted| {
            shapes.iter().flat_map(measures).filter(|own| own.0 == wanted).map(|own| own.1).sum::<f64>()
        };
        let kind = match op {
            Op::Cut | Op::DestroyHalf => Op::Swap,
            Op::RotateCcw | Op::Rotate180 => Op::Rotate,
            own => own,
        };
        for (measure, _) in outputs.iter().flat_map(measures) {
            // In runs of the machine that stands for its kind, and so for no fewer machines than it takes itself.
            let allowed = (machines_per_belt(op) / machines_per_belt(kind)).min(1.0)
                * f64::from(measure == Measure::Runs(kind, colour));
            let added = sum(&outputs, measure) - sum(&inputs, measure);
            assert!(added <= allowed + 1e-9, "{op:?} of {inputs:?} adds {added} to {measure:?}");
            tight.extend((added > 1.0 - 1e-9).then_some(measure));
        }
    }
    assert_eq!(tight.len(), 6, "the samples reach the limit of only {tight:?}");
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
        for objective in Objective::ALL {
            let bound = lower_bound(&goal, &Factory { accept: Accept::Vortex, ..exact.clone() }, objective, 50.0);
            assert!(bound <= lower_bound(&made, &exact, objective, 50.0) + 1e-9, "{goal} {made}");
        }
    }
}

/// Builds random steps as they stand, and bounds what they make.
fn check_random_lines(cases: usize) {
    let (mut rng, mut proven, mut by_listing) = (Rng::with_seed(3), 0, 0);
    for _ in 0..cases {
        let from =
            (rng.u8(..4) == 0).then(|| Vec::from_iter((0..2).map(|_| shape(&random_code(&mut rng, 1, 4, true)))));
        let factory = Factory { from: from.filter(|from| from.iter().all(|start| !start.is_empty())), ..game(5, 4) };
        let (accept, starts) = (Accept::ALL[rng.usize(..6).saturating_sub(3)], factory.start_shapes(true));
        let factory = Factory { accept, ..factory.on(board(rng.usize(2..=5), 4)).unwrap() };
        let mut made =
            Vec::from_iter([starts.len(), 2, 2].map(|some| starts[rng.usize(..some)].on(factory.board).unwrap()));
        let mut steps = Vec::new();
        for step in 0..rng.usize(1..8) {
            // Cuts with turns between them make recipes that are short, yet throw much away.
            let op = if rng.bool() { Op::ALL[rng.usize(..Op::ALL.len())] } else { [Op::Swap, Op::Rotate][step % 2] };
            let inputs = [made[made.len() - 1].clone(), made[rng.usize(..made.len())].clone()][..op.inputs()].to_vec();
            let colour =
                Colour::paints().nth(rng.usize(..9)).filter(|_| matches!(op, Op::Paint | Op::CrystalGenerator));
            let step = Step::run(op, inputs, colour).unwrap();
            made.extend(step.outputs.clone());
            steps.push(step);
        }
        let goal = made.pop().unwrap();
        let draft = Draft::of_recipe(&Recipe::replay(&factory, std::slice::from_ref(&goal), steps).unwrap());
        let order = order(
            &goal.to_string(),
            [3.0, 20.0, 30.0, 30.0, 77.0, 1440.0][rng.usize(..6)],
            &factory,
            Objective::Buildings,
        );
        let plan = Optimiser::first(&order.clone().into(), &draft.into()).unwrap().found()[0].clone();
        let (mut bounds, mut recipes, size) = (Bounds::new(&order), Recipes::new(None), plan.size());
        let at_once = bounds.lower(Objective::Buildings, size);
        recipes.allow(1_000_000, &bounds, Some((size, u64::MAX)));
        while recipes.is_behind() {
            recipes.step(&order, &bounds, &super::at_once(), &Deadline::never());
        }
        recipes.report(&order, &mut bounds);
        let (bound, cost) = (bounds.lower(Objective::Buildings, size), plan.cost(Objective::Buildings));
        assert!(at_once <= bound && bound <= cost, "{bound} is above {plan:?}");
        proven += usize::from(bound == cost);
        by_listing += usize::from(bound == cost && bound > bounds.with_steps(size, bounds.steps) as f64);
    }
    assert!(proven > cases / 5 && by_listing > cases / 300, "{proven} meet their bound, {by_listing} by listing");
}

#[test]
fn no_line_has_fewer_buildings_than_the_bound_of_what_it_makes() {
    check_random_lines(600);
}

#[test]
#[ignore = "takes minutes"]
fn many_more_lines_keep_to_their_bounds() {
    check_random_lines(30_000);
}

#[test]
fn the_shortest_recipes_bound_the_buildings() {
    // One extractor would do, but each recipe of five steps throws too much away.
    let order = order("SbSrSbSb", 30.0, &game(5, 4), Objective::Buildings);
    let (first, later) = (best(&order, 0), best(&order, 3_000_000));
    assert_eq!((first.lower_bound, later.lower_bound, later.cost(), later.plan.stages().len()), (5.0, 7.0, 7.0, 5));
}

#[test]
fn the_bound_allows_for_delivering_several_rotations() {
    // One extractor and one cutter would do, if both halves went to the vortex.
    let order = order("CuCu----", 60.0, &Factory { accept: Accept::Rotated, ..game(5, 4) }, Objective::Buildings);
    let planned = best(&order, 2_000_000);
    assert_eq!((planned.lower_bound, planned.cost()), (2.0, 3.0));
}

#[test]
fn worked_bounds() {
    let from = |code| Factory { from: Some(vec![shape(code)]), ..game(5, 4) };
    for (goal, factory, buildings, machines, raw) in [
        ("CrCrRuRu", game(5, 4), 4.0, 8.0, 1.0),
        ("CrRuRuCr:CuCuCuCu", game(5, 4), 7.0, 20.0, 2.0),
        ("CrRuRuCr:CuCuCuCu", Factory { accept: Accept::Rotated, ..game(5, 4) }, 6.0, 18.0, 2.0),
        ("XrXrXrXr", game(5, 4), 1.0, 4.0, 1.0),
        ("PPPP:cccc", game(5, 4), 4.0, 9.0, 0.0),
        ("CuCuCuCu", from("CuRuSuWu"), 4.0, 16.0, 4.0),
        // What a start shape brings with it is not counted twice.
        ("P-P-P-P-:CrCrCrCr", from("P-P-P-P-:CrCrCrCr"), 1.0, 4.0, 1.0),
    ] {
        let bounds = Objective::ALL.map(|objective| lower_bound(&shape(goal), &factory, objective, 30.0));
        assert!(
            bounds[0] == buildings && (bounds[1] - machines).abs() + (bounds[2] - raw).abs() < 1e-9,
            "{goal}: {bounds:?}"
        );
    }
}
