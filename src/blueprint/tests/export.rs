use super::outputs;
use crate::blueprint::export::{Excess, ExportError};
use crate::blueprint::simulate::simulate;
use crate::blueprint::{Blueprint, Building, Export, Exporter, Feed, Report, Role, label_text};
use crate::budget::Deadline;
use crate::physics::Op::{self, CrystalGenerator, Cut, DestroyHalf, Paint, Rotate180, Stack, Swap};
use crate::plan::{Game, Plan, Stage, Supply, Target};
use crate::recipe::{Factory, Step};
use crate::shape::{Board, Colour};
use crate::testing::shape;

/// Each stage is its runs, its operation, and its inputs with any colour's letter after them.
fn plan(made: &str, supplies: &[(f64, &str)], stages: &[(f64, Op, &str)]) -> Plan {
    let stage = |&(runs, op, inputs): &(f64, Op, &str)| {
        let words: Vec<_> = inputs.split(' ').collect();
        let colour = words.get(op.inputs()).and_then(|letter| Colour::from_letter(letter.parse().unwrap()));
        Stage {
            step: Step::run(op, words[..op.inputs()].iter().map(|code| shape(code)).collect(), colour).unwrap(),
            runs,
        }
    };
    let supplies = supplies.iter().map(|&(amount, code)| Supply { shape: shape(code), amount }).collect();
    Plan::balance(
        &Factory::game(Board::default()),
        &Game::default(),
        vec![Target { goal: shape(made), made: shape(made), rate: 120.0 }],
        supplies,
        stages.iter().map(stage).collect(),
    )
    .unwrap()
}

fn export(plan: &Plan, rate: f64, sandbox: bool) -> Result<Export, ExportError> {
    let mut exporter = Exporter::new(&plan.scaled(rate / 120.0), &[], sandbox);
    while !exporter.is_over() {
        exporter.step(&Deadline::never());
    }
    exporter.best()
}

/// A blueprint whose string, read afresh, makes only `made`, at `rate` or more.
#[track_caller]
fn exported(plan: &Plan, rate: f64, sandbox: bool, made: &str) -> Export {
    let export = export(plan, rate, sandbox).unwrap();
    let report = simulate(&Blueprint::decode(&export.string).unwrap(), Board::default(), &Feed::default());
    assert_eq!((&report.faults[..], outputs(&report), report.spare_arms), (&[][..], vec![made.to_owned()], 0));
    assert!(Report::totals(&report.outputs)[0].rate.unwrap() >= rate, "{report:?}");
    assert!(export.blueprint.foundation().is_some());
    export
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
    let labels = export.blueprint.buildings.iter().filter(|building| building.model().unwrap().role == Role::Label);
    let mut texts: Vec<_> = labels.map(|label| label_text(&label.data).unwrap()).collect();
    texts.sort_unstable();
    assert_eq!(texts, ["In: CuCuCuCu", "In: red", "Out: CrCrCrCr"]);
    let (corner, width, height) = export.blueprint.bounds();
    assert!(export.report.inputs.iter().all(|end| end.tile.x == corner.x));
    assert_eq!(export.report.outputs[0].tile.x, corner.x + width - 1);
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
    assert_eq!((count(&export, "Painter"), count(&export, "Mixer"), export.report.outputs.len()), (6, 4, 2));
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
    assert_eq!((count(&export, "Cutter"), count(&export, "SplitterOverflow")), (2, 2));
}

#[test]
fn results_that_rejoin_need_no_overflow() {
    let stages = [(0.5, Swap, "CuCuCuCu RuRuRuRu"), (0.5, Rotate180, "RuRuCuCu")];
    let export =
        exported(&plan("CuCuRuRu", &[(0.5, "CuCuCuCu"), (0.5, "RuRuRuRu")], &stages), 120.0, false, "CuCuRuRu");
    assert_eq!(["HalvesSwapper", "SplitterOverflow", "Trash"].map(|name| count(&export, name)), [2, 0, 0]);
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
        Err(ExportError::TooLarge(excess, Some(fitting))) => (excess, fitting.per_minute()),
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
    let is_needed = |part: &Building| part.model().unwrap().role != Role::Label && part.anchor.x < corner.x + width - 1;
    for (index, lost) in whole.buildings.iter().enumerate().filter(|(_, part)| is_needed(part)) {
        let mut broken = whole.clone();
        broken.buildings.remove(index);
        assert_ne!(simulate(&broken, Board::default(), &Feed::default()).faults, [], "without {lost:?}");
    }
}
