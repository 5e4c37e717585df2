//! Whether an exported line has the plan's buildings, and belts with which they keep up.

use super::export::{PORTS, SANDBOX, count, export, exported, finished, painted, plan, plan_in, without};
use crate::blueprint::export::ExportError;
use crate::blueprint::{Cargo, Counted, End, Exporter, Report};
use crate::physics::Op::{CrystalGenerator, Cut, DestroyHalf, Paint, PinPush, Rotate, Rotate180, Stack, Swap};
use crate::plan::{Game, Plan, Speed, Unlock};
use crate::render::blueprint_note;
use crate::shape::Colour;

fn rates(ends: &[End]) -> Vec<f64> {
    Report::totals(ends).iter().map(|total| total.rate.unwrap()).collect()
}

#[test]
fn a_sandbox_mixes_black_from_producers() {
    let export = exported(&painted('k'), 20.0, SANDBOX, "CkCkCkCk");
    assert_eq!(["SandboxItem", "SandboxFluid", "Mixer"].map(|name| count(&export, name)), [1, 3, 3]);
}

#[test]
fn a_high_rate_gets_more_machines_and_belts() {
    let export = exported(&painted('y'), 150.0, PORTS, "CyCyCyCy");
    assert_eq!((count(&export, "Painter"), count(&export, "Mixer"), export.report.outputs.len()), (5, 3, 2));
    let stages = [(2.0, DestroyHalf, "CuCuCuCu"), (1.0, Stack, "CuCu---- CuCu----")];
    let export = exported(&plan("CuCu----:CuCu----", &[(2.0, "CuCuCuCu")], &stages), 120.0, PORTS, "CuCu----:CuCu----");
    assert_eq!((count(&export, "CutterHalf"), export.report.inputs.len(), export.report.outputs.len()), (6, 2, 1));
}

#[test]
fn surplus_overflows_to_trash() {
    // Each target takes two east halves and one west half.
    let stages =
        [(2.0, Cut, "CuCuCuCu"), (1.0, Stack, "CuCu---- CuCu----"), (1.0, Stack, "CuCu----:CuCu---- ----CuCu")];
    let export = exported(&plan("CuCuCuCu:CuCu----", &[(2.0, "CuCuCuCu")], &stages), 30.0, PORTS, "CuCuCuCu:CuCu----");
    assert_eq!((count(&export, "Cutter"), count(&export, "SplitterOverflow")), (2, 1));
}

#[test]
fn results_that_rejoin_need_no_overflow() {
    let stages = [(0.5, Swap, "CuCuCuCu RuRuRuRu"), (0.5, Rotate180, "RuRuCuCu")];
    let export =
        exported(&plan("CuCuRuRu", &[(0.5, "CuCuCuCu"), (0.5, "RuRuRuRu")], &stages), 120.0, PORTS, "CuCuRuRu");
    assert_eq!(["HalvesSwapper", "SplitterOverflow", "Trash"].map(|name| count(&export, name)), [2, 0, 0]);
}

#[test]
fn stackers_are_of_one_kind() {
    let (made, supplies) = ("CuCuCuCu:RuRuRuRu:CuCuCuCu", [(2.0, "CuCuCuCu"), (1.0, "RuRuRuRu")]);
    let stages = [(1.0, Stack, "CuCuCuCu RuRuRuRu"), (1.0, Stack, "CuCuCuCu:RuRuRuRu CuCuCuCu")];
    for (locked, rate, counts) in [(&[][..], 20.0, [0, 2]), (&[], 50.0, [4, 0]), (&[Unlock::BentStacker], 50.0, [0, 6])]
    {
        let export = exported(&plan_in(&without(locked), &[(rate, made)], &supplies, &stages), rate, PORTS, made);
        assert_eq!(["StackerDefault", "StackerStraight"].map(|name| count(&export, name)), counts);
        assert_eq!(export.needs.has(Unlock::BentStacker), counts[0] > 0);
    }
}

#[test]
fn white_is_mixed_in_the_plans_way() {
    let stages = [(1.0, Paint, "CuCuCuCu c"), (1.0, Paint, "CuCuCuCu w"), (1.0, Stack, "CcCcCcCc CwCwCwCw")];
    let export = exported(&plan("CcCcCcCc:CwCwCwCw", &[(2.0, "CuCuCuCu")], &stages), 20.0, PORTS, "CcCcCcCc:CwCwCwCw");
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
    let export = exported(&plan(made, &supplies, &stages), 300.0, PORTS, made);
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
    let export = exported(&plan, 240.0, PORTS, "CrCrCrCr CuCu---- P-P-P-P-:CuCuCuCu");
    assert_eq!(rates(&export.report.outputs), [70.0, 70.0, 100.0]);
}

#[test]
fn each_target_gets_its_share_of_a_supply() {
    let stages = [(0.75, Paint, "CuCuCuCu r")];
    let plan = plan_in(&Game::default(), &[(90.0, "CrCrCrCr"), (30.0, "CuCuCuCu")], &[(1.0, "CuCuCuCu")], &stages);
    assert_eq!(rates(&exported(&plan, 120.0, PORTS, "CrCrCrCr CuCuCuCu").report.outputs), [90.0, 30.0]);
    let halves = [(30.0, "CuCu----"), (30.0, "----CuCu")];
    let plan = plan_in(&Game::default(), &halves, &[(0.5, "CuCuCuCu")], &[(0.5, Cut, "CuCuCuCu")]);
    assert_eq!(count(&exported(&plan, 60.0, PORTS, "----CuCu CuCu----"), "Trash"), 0);
}

#[test]
fn fifths_of_a_supply_are_shared_out_exactly() {
    let stages = [(0.6, DestroyHalf, "CuCuCuCu"), (0.4, PinPush, "CuCuCuCu")];
    let targets = [(36.0, "CuCu----"), (24.0, "P-P-P-P-:CuCuCuCu")];
    let plan = plan_in(&Game::default(), &targets, &[(1.0, "CuCuCuCu")], &stages);
    assert_eq!(rates(&exported(&plan, 60.0, PORTS, "CuCu---- P-P-P-P-:CuCuCuCu").report.outputs), [36.0, 24.0]);
}

#[test]
fn a_shape_that_is_made_again_goes_on_forwards() {
    // The supply feeds steps before and after the stack that makes its shape again.
    let stages = [(0.25, Cut, "CuCuCuCu"), (0.25, Stack, "CuCu---- ----CuCu"), (1.0, Paint, "CuCuCuCu r")];
    exported(&plan("CrCrCrCr", &[(1.0, "CuCuCuCu")], &stages), 60.0, PORTS, "CrCrCrCr");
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
    let export = exported(&plan_in(&game, &[(30.0, made)], &[(1.0, "CuCuCuCu")], &stages), 30.0, PORTS, made);
    assert_eq!(["SplitterOverflow", "Trash"].map(|name| count(&export, name)), [0, 0]);
}

#[test]
fn a_faster_game_needs_fewer_machines_and_ports() {
    let game = Game { speed: Speed::try_from(150.0).unwrap(), ..Game::default() };
    let plan = plan_in(&game, &[(180.0, "CrCrCrCr")], &[(1.0, "CuCuCuCu")], &[(1.0, Paint, "CuCuCuCu r")]);
    let export = exported(&plan, 180.0, PORTS, "CrCrCrCr");
    let report = &export.report;
    assert_eq!((count(&export, "Painter"), report.outputs.len(), report.fluid_ports(1800.0)), (4, 1, 1));
    assert_eq!((rates(&report.inputs), rates(&report.outputs)), (vec![180.0, 1800.0], vec![180.0]));
}

#[test]
fn an_empty_result_needs_no_trash() {
    let (supplies, stages) = (
        [(2.0, "CuCuCuCu")],
        [(2.0, DestroyHalf, "CuCuCuCu"), (1.0, Rotate180, "CuCu----"), (1.0, Swap, "CuCu---- ----CuCu")],
    );
    let plan = plan_in(&without(&[Unlock::Trash]), &[(60.0, "CuCuCuCu")], &supplies, &stages);
    assert_eq!(count(&exported(&plan, 60.0, PORTS, "CuCuCuCu"), "HalvesSwapper"), 2);
    let stages = [(1.0, Cut, "CuCuCuCu"), (1.0, DestroyHalf, "----CuCu")];
    let plan = plan_in(&without(&[Unlock::Trash]), &[(60.0, "CuCu----")], &[(1.0, "CuCuCuCu")], &stages);
    assert_eq!(count(&exported(&plan, 60.0, PORTS, "CuCu----"), "CutterHalf"), 2);
}

/// Both targets can take more yellow than they should, and pipes have no splitters to stop that.
fn short_of_yellow() -> Plan {
    let targets = [(28.0, "CyCyCyCy"), (16.0, "CuCucycy")];
    let (painted, filled) = (28.0 / 44.0, 16.0 / 44.0);
    let stages =
        [(painted, Paint, "CuCuCuCu y"), (filled, DestroyHalf, "CuCuCuCu"), (filled, CrystalGenerator, "CuCu---- y")];
    plan_in(&Game::default(), &targets, &[(1.0, "CuCuCuCu")], &stages)
}

#[test]
fn a_plainer_plan_stands_in_only_for_one_that_cannot_run() {
    let offered = |given: &Plan| finished(Exporter::new(given, &[], PORTS, || Some(painted('g')))).unwrap();
    assert_eq!(offered(&painted('r')).plainer, None);
    let export = offered(&short_of_yellow());
    assert_eq!((&export.plainer, count(&export, "Painter"), export.spares.len()), (&Some(painted('g')), 4, 0));
    assert!(blueprint_note(&export).contains("a plainer one: 1 step, 8 buildings\n"));
}

#[test]
fn spare_machines_are_recorded() {
    let export = export(&short_of_yellow(), 44.0, PORTS).unwrap();
    assert_eq!((&export.spares[..], count(&export, "Mixer")), (&[(Counted::Mixers(Colour::Yellow), 1)][..], 2));
    assert!(blueprint_note(&export).contains("no working layout: 1 mixer of yellow\n"));
}

#[test]
fn short_notation_is_made_of_circles() {
    let stages = [(1.0, DestroyHalf, "SSSS"), (1.0, CrystalGenerator, "SS--")];
    let export = exported(&plan("SScc", &[(1.0, "SSSS")], &stages), 20.0, SANDBOX, "CuCucrcr");
    assert!(export.blueprint.codes().any(|code| code == "CuCucrcr"));
    exported(&plan("SSSS", &[(1.0, "SSSS")], &[]), 120.0, PORTS, "CuCuCuCu");
}

#[test]
fn what_cannot_be_built_is_refused() {
    assert_eq!(Exporter::new(&painted('r'), &[], PORTS, || None).best().unwrap_err(), ExportError::Interrupted);
    let nothing = plan("----", &[(1.0, "SSSS")], &[(1.0, Cut, "SSSS"), (1.0, DestroyHalf, "--SS")]);
    assert_eq!(export(&nothing, 20.0, PORTS).unwrap_err(), ExportError::Empty);
    let plain = plan("CuCuCuCu", &[(1.0, "CuCuCuCu")], &[]);
    assert_eq!(export(&plain, 1e6, PORTS).unwrap_err(), ExportError::Machines);
    assert_eq!(export(&plain, 2e5, PORTS).unwrap_err(), ExportError::Space);
}
