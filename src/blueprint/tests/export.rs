//! Plans for the exporter, and what must hold of every blueprint that it gives.

use super::outputs;
use crate::blueprint::export::ExportError;
use crate::blueprint::{Blueprint, Building, Cargo, End, Export, Exporter, Ground, Role, Tile};
use crate::budget::Deadline;
use crate::physics::Op::{self, Paint, Stack};
use crate::plan::{Game, Plan, Stage, Supply, Target, Unlock, whole};
use crate::recipe::{Factory, Step};
use crate::shape::{Board, Colour};
use crate::testing::shape;
use std::collections::{HashMap, HashSet};

/// Whether it is for the sandbox, and whether it is loose.
pub(super) type Style = (bool, bool);
pub(super) const PORTS: Style = (false, false);
pub(super) const SANDBOX: Style = (true, false);
pub(super) const LOOSE: Style = (false, true);

/// Each stage is its runs, its operation, and its inputs with any colour's letter after them.
pub(super) fn plan_in(
    game: &Game,
    targets: &[(f64, &str)],
    supplies: &[(f64, &str)],
    stages: &[(f64, Op, &str)],
) -> Plan {
    let stage = |&(runs, op, inputs): &(f64, Op, &str)| {
        let words: Vec<_> = inputs.split(' ').collect();
        let colour = words.get(op.inputs()).and_then(|letter| Colour::from_letter(letter.parse().unwrap()));
        Stage {
            step: Step::run(op, words[..op.inputs()].iter().map(|code| shape(code)).collect(), colour).unwrap(),
            runs,
        }
    };
    let supplies = supplies.iter().map(|&(amount, code)| Supply { shape: shape(code), amount }).collect();
    let targets = targets.iter().map(|&(rate, code)| Target { goal: shape(code), made: shape(code), rate }).collect();
    Plan::balance(&Factory::game(Board::default()), game, targets, supplies, stages.iter().map(stage).collect())
        .unwrap()
}

pub(super) fn plan(made: &str, supplies: &[(f64, &str)], stages: &[(f64, Op, &str)]) -> Plan {
    plan_in(&Game::default(), &[(120.0, made)], supplies, stages)
}

pub(super) fn without(unlocks: &[Unlock]) -> Game {
    Game { locked: unlocks.iter().copied().collect(), ..Game::default() }
}

pub(super) fn painted(letter: char) -> Plan {
    plan(&format!("C{letter}").repeat(4), &[(1.0, "CuCuCuCu")], &[(1.0, Paint, &format!("CuCuCuCu {letter}"))])
}

pub(super) fn finished(mut exporter: Exporter) -> Result<Export, ExportError> {
    while !exporter.is_over() {
        exporter.step(&Deadline::never());
    }
    exporter.best()
}

pub(super) fn export(plan: &Plan, rate: f64, style: Style) -> Result<Export, ExportError> {
    finished(Exporter::new(&plan.scaled(rate / plan.per_minute(1.0)), &[], style, || None))
}

pub(super) fn count(export: &Export, name: &str) -> usize {
    export.blueprint.buildings.iter().filter(|building| building.id.starts_with(name)).count()
}

/// A blueprint whose string, read afresh, has just the plan's buildings, and makes only `made`, at `rate` or more in all.
#[track_caller]
pub(super) fn exported(plan: &Plan, rate: f64, style: Style, made: &str) -> Export {
    let export = export(plan, rate, style).unwrap();
    let (plan, blueprint) = (plan.scaled(rate / plan.per_minute(1.0)), Blueprint::decode(&export.string).unwrap());
    let count = |is_it: &dyn Fn(Role) -> bool| {
        blueprint.buildings.iter().filter(|its| is_it(its.model.unwrap().role)).count() as u64
    };
    for op in Op::ALL {
        let planned: u64 =
            plan.stages().iter().filter(|stage| stage.step.op == op).map(|stage| plan.count(stage)).sum();
        assert_eq!(count(&|role| matches!(role, Role::Machine { op: its, .. } if its == op)), planned, "{op:?}");
    }
    let other_stacker = if plan.has_bent_stackers() { 6 } else { 4 };
    assert_eq!(count(&|role| role == Role::Machine { op: Stack, per_belt: other_stacker, litres: 0 }), 0);
    assert_eq!((count(&|role| role == Role::Mixer), &export.spares[..]), (plan.build().mixers, &[][..]));
    let belts: u64 = plan.supplies().iter().map(|supply| whole(plan.belts(supply.amount))).sum();
    let extractors = Vec::from_iter(export.feed.given.values().filter_map(|given| given.extractors).map(u64::from));
    let mined = if count(&|role| role == Role::ShapeProducer) > 0 { (0, 0) } else { (belts, plan.build().extractors) };
    assert_eq!((extractors.len() as u64, extractors.iter().sum()), mined);

    let mut full = export.feed.clone();
    full.given.values_mut().for_each(|given| given.extractors = None);
    // The labels alone must say what each input takes.
    full.given.retain(|_, _| plan.game().locked.has(Unlock::Label));
    for feed in [&full, &export.feed] {
        let report = super::simulate(&blueprint, feed);
        assert_eq!((&report.faults[..], outputs(&report).join(" "), report.spare_arms), (&[][..], made.to_owned(), 0));
        for target in plan.targets() {
            let gives = |end: &&End| matches!(&end.cargo[..], [Cargo::Shape(shape)] if target.made.describes(shape));
            let belts = report.outputs.iter().filter(gives).map(|end| end.rate.unwrap()).sum::<f64>() / 120.0;
            assert!(belts * plan.game().speed.belt() >= target.rate - 1e-9, "{report:?}");
        }
    }
    assert!(blueprint.needs().among(plan.game().locked).is_empty(), "{:?}", export.needs);
    assert!(blueprint.buildings.iter().filter_map(Building::label).all(|text| text.len() <= 34));
    has_only_confirmed_joints(&blueprint);
    if style.1 {
        let (corner, width, _) = blueprint.bounds();
        let is_on_edge = |(end, is_input): (&End, bool)| end.tile.x == corner.x + if is_input { 0 } else { width - 1 };
        assert!(export.ports().all(is_on_edge) && blueprint.platforms.is_empty() && blueprint.foundation().is_some());
    } else {
        has_fewest_notches(&export, if plan.game().locked.has(Unlock::ThirdFloor) { 8 } else { 12 });
    }
    let steps = export.inspect().report.steps;
    let found = steps.iter().map(|step| (step.number, step.machines.len() as u64, step.outputs.len()));
    assert!(found.eq(plan.stages().iter().zip(1..).map(|(stage, number)| (
        number,
        plan.count(stage),
        stage.step.op.outputs()
    ))));
    export
}

/// Each port is in a notch with nothing ahead of it, however far. A notch has one kind, and each kind as few as can be.
fn has_fewest_notches(export: &Export, lanes: usize) {
    let (platforms, mut kinds) = (&export.blueprint.platforms, HashMap::<_, Vec<_>>::new());
    for (end, is_input) in export.ports() {
        assert!(platforms.iter().any(|platform| platform.ground(end.tile) == Ground::Notch(end.side)), "{end:?}");
        let chunk = Tile { floor: 0, ..end.tile.chunk() };
        assert!((1..50).all(|steps| platforms.iter().all(|its| !its.chunks.contains(&chunk.step(end.side, steps)))));
        kinds.entry((is_input, end.cargo[0].name())).or_default().push((chunk, end.side));
    }
    let fewest: usize = kinds.values().map(|ports| ports.len().div_ceil(lanes)).sum();
    let own: usize = kinds.values().map(|ports| HashSet::<_>::from_iter(ports).len()).sum();
    assert_eq!([own, HashSet::<_>::from_iter(kinds.values().flatten()).len()], [fewest; 2]);
}

/// With no pipe between them, only painters join: end to end, or side to side.
fn has_only_confirmed_joints(blueprint: &Blueprint) {
    let mut openings = HashMap::new();
    for building in blueprint.buildings.iter().filter(|its| its.role() != Some(Role::Pipe)) {
        for opening in building.openings(&building.model.unwrap().pipes) {
            let is_end = opening.tile.step(opening.side, -1) == building.anchor;
            let joint = building.id.starts_with("Painter").then_some(is_end);
            openings.insert((opening.tile, opening.side), joint);
            if let Some(&other) = openings.get(&(opening.tile.step(opening.side, 1), opening.side.opposite())) {
                assert!(joint.is_some() && joint == other, "{building:?}");
            }
        }
    }
}
