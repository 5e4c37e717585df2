use super::outputs;
use crate::blueprint::export::{Excess, ExportError};
use crate::blueprint::{Blueprint, Building, Cargo, Counted, End, Export, Exporter, Feed, Report, Role};
use crate::budget::Deadline;
use crate::physics::Op::{self, CrystalGenerator, Cut, DestroyHalf, Paint, PinPush, Rotate, Rotate180, Stack, Swap};
use crate::plan::{Game, Plan, Speed, Stage, Supply, Target, Unlock, whole};
use crate::recipe::{Factory, Step};
use crate::render::blueprint_note;
use crate::shape::{Board, Colour};
use crate::testing::shape;

/// Each stage is its runs, its operation, and its inputs with any colour's letter after them.
fn plan_in(game: &Game, targets: &[(f64, &str)], supplies: &[(f64, &str)], stages: &[(f64, Op, &str)]) -> Plan {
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

fn plan(made: &str, supplies: &[(f64, &str)], stages: &[(f64, Op, &str)]) -> Plan {
    plan_in(&Game::default(), &[(120.0, made)], supplies, stages)
}

fn without(unlocks: &[Unlock]) -> Game {
    Game { locked: unlocks.iter().copied().collect(), ..Game::default() }
}

fn export(plan: &Plan, rate: f64, sandbox: bool) -> Result<Export, ExportError> {
    let mut exporter = Exporter::new(&plan.scaled(rate / plan.per_minute(1.0)), &[], sandbox);
    while !exporter.is_over() {
        exporter.step(&Deadline::never());
    }
    exporter.best()
}

/// A blueprint whose string, read afresh, has just the plan's buildings, and makes only `made`, at `rate` or more in all.
#[track_caller]
fn exported(plan: &Plan, rate: f64, sandbox: bool, made: &str) -> Export {
    let export = export(plan, rate, sandbox).unwrap();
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
    let extractors: u64 = export.extractors.iter().map(|belt| u64::from(belt.1)).sum();
    assert_eq!((export.extractors.len() as u64, extractors), (belts, plan.build().extractors));

    for extractors in [Vec::new(), export.extractors.clone()] {
        let report = super::simulate(&blueprint, &Feed { extractors, ..Feed::default() });
        assert_eq!((&report.faults[..], outputs(&report).join(" "), report.spare_arms), (&[][..], made.to_owned(), 0));
        for target in plan.targets() {
            let gives = |end: &&End| matches!(&end.cargo[..], [Cargo::Shape(shape)] if target.made.describes(shape));
            let belts = report.outputs.iter().filter(gives).map(|end| end.rate.unwrap()).sum::<f64>() / 120.0;
            assert!(belts * plan.game().speed.belt() >= target.rate - 1e-9, "{report:?}");
        }
    }
    let (corner, width, _) = blueprint.bounds();
    assert!(export.report.inputs.iter().all(|end| end.tile.x == corner.x));
    assert!(export.report.outputs.iter().all(|end| end.tile.x == corner.x + width - 1));
    assert!(blueprint.foundation().is_some());
    let steps = export.inspect().report.steps;
    let found = steps.iter().map(|step| (step.number, step.machines.len() as u64, step.outputs.len()));
    assert!(found.eq(plan.stages().iter().zip(1..).map(|(stage, number)| (
        number,
        plan.count(stage),
        stage.step.op.outputs()
    ))));
    export
}

fn rates(ends: &[End]) -> Vec<f64> {
    Report::totals(ends).iter().map(|total| total.rate.unwrap()).collect()
}

fn count(export: &Export, name: &str) -> usize {
    export.blueprint.buildings.iter().filter(|building| building.id.starts_with(name)).count()
}

fn painted(letter: char) -> Plan {
    plan(&format!("C{letter}").repeat(4), &[(1.0, "CuCuCuCu")], &[(1.0, Paint, &format!("CuCuCuCu {letter}"))])
}

#[test]
fn ends_are_labelled_and_lie_on_the_edges() {
    let export = exported(&painted('r'), 30.0, false, "CrCrCrCr");
    let labels = export.blueprint.buildings.iter().filter(|building| building.model.unwrap().role == Role::Label);
    let mut texts: Vec<_> = labels.map(|label| label.label().unwrap()).collect();
    texts.sort_unstable();
    assert_eq!(texts, ["In: CuCuCuCu", "In: red", "Out: CrCrCrCr"]);
    let (_, width, height) = export.blueprint.bounds();
    assert!(width * height <= 18, "{width} × {height}");
    assert_eq!(count(&export, "Sandbox"), 0);
    assert_eq!(export.string, exported(&painted('r'), 30.0, false, "CrCrCrCr").string);
}

#[test]
fn a_sandbox_mixes_black_from_producers() {
    let export = exported(&painted('k'), 20.0, true, "CkCkCkCk");
    assert_eq!(["SandboxItem", "SandboxFluid", "Mixer"].map(|name| count(&export, name)), [1, 3, 3]);
}

#[test]
fn a_high_rate_gets_more_machines_and_belts() {
    let export = exported(&painted('y'), 150.0, false, "CyCyCyCy");
    assert_eq!((count(&export, "Painter"), count(&export, "Mixer"), export.report.outputs.len()), (5, 3, 2));
    let stages = [(2.0, DestroyHalf, "CuCuCuCu"), (1.0, Stack, "CuCu---- CuCu----")];
    let export = exported(&plan("CuCu----:CuCu----", &[(2.0, "CuCuCuCu")], &stages), 120.0, false, "CuCu----:CuCu----");
    assert_eq!((count(&export, "CutterHalf"), export.report.inputs.len(), export.report.outputs.len()), (6, 2, 1));
}

#[test]
fn surplus_overflows_to_trash() {
    // Each target takes two east halves and one west half.
    let stages =
        [(2.0, Cut, "CuCuCuCu"), (1.0, Stack, "CuCu---- CuCu----"), (1.0, Stack, "CuCu----:CuCu---- ----CuCu")];
    let export = exported(&plan("CuCuCuCu:CuCu----", &[(2.0, "CuCuCuCu")], &stages), 30.0, false, "CuCuCuCu:CuCu----");
    assert_eq!((count(&export, "Cutter"), count(&export, "SplitterOverflow")), (2, 1));
}

#[test]
fn results_that_rejoin_need_no_overflow() {
    let stages = [(0.5, Swap, "CuCuCuCu RuRuRuRu"), (0.5, Rotate180, "RuRuCuCu")];
    let export =
        exported(&plan("CuCuRuRu", &[(0.5, "CuCuCuCu"), (0.5, "RuRuRuRu")], &stages), 120.0, false, "CuCuRuRu");
    assert_eq!(["HalvesSwapper", "SplitterOverflow", "Trash"].map(|name| count(&export, name)), [2, 0, 0]);
}

#[test]
fn stackers_are_of_one_kind() {
    let (made, supplies) = ("CuCuCuCu:RuRuRuRu:CuCuCuCu", [(2.0, "CuCuCuCu"), (1.0, "RuRuRuRu")]);
    let stages = [(1.0, Stack, "CuCuCuCu RuRuRuRu"), (1.0, Stack, "CuCuCuCu:RuRuRuRu CuCuCuCu")];
    for (locked, rate, counts) in [(&[][..], 20.0, [0, 2]), (&[], 50.0, [4, 0]), (&[Unlock::BentStacker], 50.0, [0, 6])]
    {
        let export = exported(&plan_in(&without(locked), &[(rate, made)], &supplies, &stages), rate, false, made);
        assert_eq!(["StackerDefault", "StackerStraight"].map(|name| count(&export, name)), counts);
        assert_eq!(export.needs.has(Unlock::BentStacker), counts[0] > 0);
    }
}

#[test]
fn white_is_mixed_in_the_plans_way() {
    let stages = [(1.0, Paint, "CuCuCuCu c"), (1.0, Paint, "CuCuCuCu w"), (1.0, Stack, "CcCcCcCc CwCwCwCw")];
    let export = exported(&plan("CcCcCcCc:CwCwCwCw", &[(2.0, "CuCuCuCu")], &stages), 20.0, false, "CcCcCcCc:CwCwCwCw");
    assert_eq!(count(&export, "Mixer"), 2);
    assert!(!export.inspect().trace.loads.concat().contains(&Cargo::Paint(Colour::Yellow)));
}

#[test]
fn a_line_above_one_belt_rounds_up_only_once() {
    // Three copies for 100 a minute would have 6 swappers, 3 rotators, 12 painters and 9 pin pushers.
    let (made, supplies) = ("P-P-P-P-:CrCrRrRr", [(0.5, "CuCuCuCu"), (0.5, "RuRuRuRu")]);
    let stages = [
        (0.5, Swap, "CuCuCuCu RuRuRuRu"),
        (0.5, Rotate180, "RuRuCuCu"),
        (1.0, Paint, "CuCuRuRu r"),
        (1.0, PinPush, "CrCrRrRr"),
    ];
    let export = exported(&plan(made, &supplies, &stages), 300.0, false, made);
    assert_eq!(["HalvesSwapper", "Rotator", "Painter", "PinPusher"].map(|name| count(&export, name)), [5, 3, 10, 8]);
    assert_eq!(rates(&export.report.inputs), [150.0, 150.0, 3000.0]);
}

#[test]
fn targets_share_several_belts() {
    // Both input belts are needed to the full, and each target would take more if it could.
    let targets = [(70.0, "CuCu----"), (70.0, "CrCrCrCr"), (100.0, "P-P-P-P-:CuCuCuCu")];
    let stages = [
        (70.0 / 240.0, DestroyHalf, "CuCuCuCu"),
        (70.0 / 240.0, Paint, "CuCuCuCu r"),
        (100.0 / 240.0, PinPush, "CuCuCuCu"),
    ];
    let plan = plan_in(&Game::default(), &targets, &[(1.0, "CuCuCuCu")], &stages);
    let export = exported(&plan, 240.0, false, "CrCrCrCr CuCu---- P-P-P-P-:CuCuCuCu");
    assert_eq!(rates(&export.report.outputs), [70.0, 70.0, 100.0]);
}

#[test]
fn each_target_gets_its_share_of_a_supply() {
    let stages = [(0.75, Paint, "CuCuCuCu r")];
    let plan = plan_in(&Game::default(), &[(90.0, "CrCrCrCr"), (30.0, "CuCuCuCu")], &[(1.0, "CuCuCuCu")], &stages);
    assert_eq!(rates(&exported(&plan, 120.0, false, "CrCrCrCr CuCuCuCu").report.outputs), [90.0, 30.0]);
    let halves = [(30.0, "CuCu----"), (30.0, "----CuCu")];
    let plan = plan_in(&Game::default(), &halves, &[(0.5, "CuCuCuCu")], &[(0.5, Cut, "CuCuCuCu")]);
    assert_eq!(count(&exported(&plan, 60.0, false, "----CuCu CuCu----"), "Trash"), 0);
}

#[test]
fn fifths_of_a_supply_are_shared_out_exactly() {
    let stages = [(0.6, DestroyHalf, "CuCuCuCu"), (0.4, PinPush, "CuCuCuCu")];
    let targets = [(36.0, "CuCu----"), (24.0, "P-P-P-P-:CuCuCuCu")];
    let plan = plan_in(&Game::default(), &targets, &[(1.0, "CuCuCuCu")], &stages);
    assert_eq!(rates(&exported(&plan, 60.0, false, "CuCu---- P-P-P-P-:CuCuCuCu").report.outputs), [36.0, 24.0]);
}

#[test]
fn a_shape_that_is_made_again_goes_on_forwards() {
    // The supply feeds steps before and after the stack that makes its shape again.
    let stages = [(0.25, Cut, "CuCuCuCu"), (0.25, Stack, "CuCu---- ----CuCu"), (1.0, Paint, "CuCuCuCu r")];
    exported(&plan("CrCrCrCr", &[(1.0, "CuCuCuCu")], &stages), 60.0, false, "CrCrCrCr");
}

#[test]
fn a_result_waits_on_a_long_belt_if_it_may_not_overflow() {
    let stages = [
        (1.0, Cut, "CuCuCuCu"),
        (1.0, Paint, "CuCu---- r"),
        (1.0, Rotate, "CrCr----"),
        (1.0, PinPush, "--CrCr--"),
        (1.0, Rotate, "--P-P---:--CrCr--"),
        (1.0, PinPush, "----P-P-:----CrCr"),
        (1.0, Stack, "----P-P-:----P-P-:----CrCr ----CuCu"),
    ];
    let made = "----P-P-:----P-P-:----CrCr:----CuCu";
    let game = without(&[Unlock::OverflowSplitter, Unlock::Trash, Unlock::Label]);
    let export = exported(&plan_in(&game, &[(30.0, made)], &[(1.0, "CuCuCuCu")], &stages), 30.0, false, made);
    assert_eq!(["SplitterOverflow", "Trash"].map(|name| count(&export, name)), [0, 0]);
    assert_eq!(export.locked.names(), ["label"]);
}

#[test]
fn a_faster_game_needs_fewer_machines_and_ports() {
    let game = Game { speed: Speed::try_from(150.0).unwrap(), ..Game::default() };
    let plan = plan_in(&game, &[(180.0, "CrCrCrCr")], &[(1.0, "CuCuCuCu")], &[(1.0, Paint, "CuCuCuCu r")]);
    let export = exported(&plan, 180.0, false, "CrCrCrCr");
    let report = &export.report;
    assert_eq!((count(&export, "Painter"), report.outputs.len(), report.fluid_ports(1800.0)), (4, 1, 1));
    assert_eq!((rates(&report.inputs), rates(&report.outputs)), (vec![180.0, 1800.0], vec![180.0]));
}

#[test]
fn spare_machines_are_recorded() {
    // Both targets can take more yellow than they should, and pipes have no splitters to stop that.
    let targets = [(28.0, "CyCyCyCy"), (16.0, "CuCucycy")];
    let (painted, filled) = (28.0 / 44.0, 16.0 / 44.0);
    let stages =
        [(painted, Paint, "CuCuCuCu y"), (filled, DestroyHalf, "CuCuCuCu"), (filled, CrystalGenerator, "CuCu---- y")];
    let export = export(&plan_in(&Game::default(), &targets, &[(1.0, "CuCuCuCu")], &stages), 44.0, false).unwrap();
    assert_eq!((&export.spares[..], count(&export, "Mixer")), (&[(Counted::Mixers(Colour::Yellow), 1)][..], 2));
    assert!(blueprint_note(&export).contains("no working layout: 1 mixer of yellow\n"));
}

#[test]
fn needs_are_those_of_the_buildings() {
    let small = exported(&painted('y'), 20.0, false, "CyCyCyCy");
    let is_high = small.blueprint.buildings.iter().flat_map(Building::tiles).any(|tile| tile.floor == 2);
    assert_eq!(small.needs.names(), ["painter", "mixer", "label", "third-floor"][..3 + usize::from(is_high)]);
    let plain = plan("CuCuCuCu", &[(1.0, "CuCuCuCu")], &[]);
    let is_large = |belts: f64| export(&plain, 120.0 * belts, false).unwrap().needs.has(Unlock::LargePlatforms);
    assert_eq!([34.0, 35.0].map(is_large), [false, true]);
}

#[test]
fn short_notation_is_made_of_circles() {
    let stages = [(1.0, DestroyHalf, "SSSS"), (1.0, CrystalGenerator, "SS--")];
    let export = exported(&plan("SScc", &[(1.0, "SSSS")], &stages), 20.0, true, "CuCucrcr");
    assert!(export.blueprint.codes().any(|code| code == "CuCucrcr"));
    exported(&plan("SSSS", &[(1.0, "SSSS")], &[]), 120.0, false, "CuCuCuCu");
}

#[test]
fn what_cannot_be_built_is_refused() {
    assert_eq!(Exporter::new(&painted('r'), &[], false).best().unwrap_err(), ExportError::Interrupted);
    let nothing = plan("----", &[(1.0, "SSSS")], &[(1.0, Cut, "SSSS"), (1.0, DestroyHalf, "--SS")]);
    assert_eq!(export(&nothing, 20.0, false).unwrap_err(), ExportError::Empty);
}

#[test]
fn a_stopped_layout_has_the_best_so_far_and_goes_on_to_the_same_end() {
    let mut exporter = Exporter::new(&painted('k'), &[], false);
    let mut areas = Vec::new();
    while !exporter.is_over() {
        let before = exporter.work();
        exporter.step(&Deadline::passed());
        assert_eq!(exporter.work(), before);
        match exporter.best().map(|export| export.blueprint.bounds()) {
            Ok((_, width, height)) => areas.push(width * height),
            Err(error) => assert!(error == ExportError::Interrupted && areas.is_empty()),
        }
        exporter.step(&Deadline::never());
        assert!(exporter.work() < before + 600_000);
    }
    assert!(areas.is_sorted_by(|a, b| a >= b) && areas.first() > areas.last(), "{areas:?}");
    assert_eq!(exporter.best().unwrap().string, exported(&painted('k'), 120.0, false, "CkCkCkCk").string);
}

#[test]
fn copies_get_flatter_to_fit_a_platform_or_a_lower_rate_is_named() {
    assert_eq!(exported(&painted('r'), 1920.0, false, "CrCrCrCr").report.outputs.len(), 16);
    let plain = plan("CuCuCuCu", &[(1.0, "CuCuCuCu")], &[]);
    let refusal = |rate| match export(&plain, rate, false) {
        Err(ExportError::TooLarge(excess, Some(fitting))) => (excess, fitting),
        other => panic!("{other:?}"),
    };
    assert_eq!(refusal(9000.0), (Excess::Tiles(5, 75), 8880.0));
    assert_eq!(refusal(1e6), (Excess::Machines, 8879.0));
    exported(&plain, 8880.0, false, "CuCuCuCu");
}

#[test]
fn a_layout_that_lacks_any_part_has_a_fault() {
    let whole = exported(&painted('k'), 30.0, false, "CkCkCkCk").blueprint;
    // Without its outlet, a layout still ends in an open belt.
    let (corner, width, _) = whole.bounds();
    let is_needed = |part: &Building| part.model.unwrap().role != Role::Label && part.anchor.x < corner.x + width - 1;
    for (index, lost) in whole.buildings.iter().enumerate().filter(|(_, part)| is_needed(part)) {
        let mut broken = whole.clone();
        broken.buildings.remove(index);
        assert_ne!(super::simulate(&broken, &Feed::default()).faults, [], "without {lost:?}");
    }
}
