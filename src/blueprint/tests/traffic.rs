//! Rates, stalls, and what a report admits to having left out.

use super::simulator::PAINTER;
use super::{blueprint, faults, feed, made, run, straight};
use crate::blueprint::simulate::Simulation;
use crate::blueprint::{End, Omission, Report};
use crate::coroutine::Coroutine;
use crate::shape::Board;

/// Two belts merge, and go on east from x 0.
const MERGE: &str = "belt -1 0 0 E; belt 0 -1 0 S; Merger2To1L 0 0 0 E";

/// A cutter whose west halves go along `length` belts into a closed loop.
fn stalling(length: i32) -> String {
    let (x, next) = (length + 1, length + 2);
    format!(
        "belt -1 0 0 E; CutterDefault 0 0 0 E; BeltDefaultLeft* 1 0 0 E; {}; Merger2To1L {x} -1 0 E; \
         BeltDefaultLeft {next} -1 0 E; BeltDefaultLeft {next} -2 0 N; BeltDefaultLeft {x} -2 0 W",
        straight(1..x, -1)
    )
}

fn litres(ends: &[End]) -> Vec<f64> {
    ends.iter().filter(|end| end.is_pipe).map(|end| end.rate.unwrap()).collect()
}

#[test]
fn rates_follow_the_shapes_on_a_mixed_belt() {
    let halves = "----CuCu@y<0 RuRu----";
    for (rest, expected) in [
        ("belt 1 0 0 E", "----CuCu 60, RuRu---- 60"),
        ("CutterHalf 1 0 0 E; belt 2 0 0 E", "RuRu---- 20"),
        ("RotatorHalf 1 0 0 E; belt 2 0 0 E", "----RuRu 30, CuCu---- 30"),
        ("CutterDefault 1 0 0 E; belt 2 0 0 E; belt 2 -1 0 E", "----CuCu 15, RuRu---- 15"),
        ("belt 0 1 0 E; HalvesSwapperDefault 1 1 0 E; belt 2 0 0 E; belt 2 1 0 E", "RuRu---- 30, RuRuCuCu 15"),
    ] {
        assert_eq!(made(&format!("{MERGE}; {rest}"), halves, "-"), expected, "{rest}");
    }
    // A shape that also leaves by a belt of its own is counted on both.
    assert_eq!(made(&format!("{MERGE}; belt 0 5 0 E"), halves, "-"), "----CuCu 60, RuRu---- 180");
}

#[test]
fn a_long_belt_is_run_until_it_is_full() {
    assert_eq!(made(&straight(0..9000, 0), "CuCuCuCu", "-"), "CuCuCuCu 120");
    let report =
        run(&blueprint(&format!("{}; CutterHalf 0 0 0 E; belt 1 0 0 E", straight(-20_000..0, 0))), "CuCuCuCu", "-");
    assert_eq!((report.inputs[0].rate, report.outputs[0].rate), (Some(40.0), Some(40.0)));
}

#[test]
fn a_stall_is_found_late_or_beside_much_else() {
    let beside = format!("{}; {}", stalling(1), straight(0..40_000, -9));
    for buildings in [stalling(6000), beside] {
        let found = faults(&run(&blueprint(&buildings), "CuCuCuCu", "-"));
        assert!(found.len() == 1 && found[0].starts_with("0 0 0: Cutter stalls"), "{found:?}");
    }
    // With no east halves, the cutter has only the one output to stop it.
    let found = faults(&run(&blueprint(&stalling(1)), "----CuCu", "-"));
    assert_eq!(found, ["-1 0 0: the belt backs up for good: what goes in here never gets out"]);
}

#[test]
fn a_part_that_has_not_settled_gets_no_rate() {
    let both = blueprint(&format!("{}; belt 0 -9 0 E", stalling(500)));
    let feed = feed("CuCuCuCu", "-");
    let report = Coroutine::new(|meter| {
        Box::pin(async move { Simulation::new(&both, Board::default(), &feed).run(1000, false, &meter).await })
    })
    .finish();
    let rates = Vec::from_iter(report.outputs.iter().map(|end| end.rate));
    assert_eq!((rates, &report.omissions[..]), (vec![Some(120.0), None], &[Omission::Unsettled][..]));
}

#[test]
fn what_is_not_fed_is_not_vouched_for() {
    let both = blueprint(&format!("{}; belt 0 -9 0 E", stalling(1)));
    for (shapes, unfed) in [("-", 2), ("--------", 2), ("CuCuCuCu@y<0", 1)] {
        let report = run(&both, shapes, "-");
        assert_eq!((report.faults, report.omissions), (vec![], vec![Omission::UnfedBelts(unfed)]));
    }
    assert_eq!(run(&blueprint(PAINTER), "-", "-").omissions, [Omission::UnfedBelts(1), Omission::UnfedPipes(1)]);
    let dry = run(&blueprint(PAINTER), "CuCuCuCu", "-");
    assert_eq!((dry.faults, dry.omissions), (vec![], vec![Omission::UnfedPipes(1)]));
}

#[test]
fn paint_is_counted_and_a_port_gives_no_more_than_it_can() {
    // Six generators, each with belts of its own, on one pipe from the north.
    let generator = |y| {
        let pipe = y + 1;
        format!(
            "belt 0 {y} 0 E; CrystalGeneratorDefault 1 {y} 0 E; belt 2 {y} 0 E; PipeForward 0 {pipe} 0 E; \
             PipeForward -1 {pipe} 0 E; PipeForward -2 {y} 0 S; PipeJunction -2 {pipe} 0 E; "
        )
    };
    let bank: String = (0..12).step_by(2).map(generator).collect();
    for (source, taken, each) in [("PipeForward", 2400.0, 20.0), ("FluidPortReceiver", 1200.0, 10.0)] {
        let report = run(&blueprint(&format!("{bank}{source} -2 -1 0 S")), "Cu------", "r");
        assert_eq!((litres(&report.inputs), faults(&report)), (vec![taken], vec![]));
        assert_eq!(Vec::from_iter(report.outputs.iter().map(|end| end.rate)), [Some(each); 6]);
    }
    let mixer = "PipeForward 0 0 0 E; PipeForward 0 -1 0 E; MixerDefault 1 0 0 E; FluidPortSender 4 0 0 E";
    let Report { inputs, outputs, .. } = run(&blueprint(mixer), "-", "r@y=0 g");
    assert_eq!((litres(&inputs), litres(&outputs)), (vec![300.0, 300.0], vec![600.0]));
    // Only what the painter leaves goes on to the next platform.
    let through = PAINTER.replace("PipeForward", "FluidPortSender 2 1 0 E; FluidPortReceiver");
    assert_eq!(made(&through, "CuCuCuCu", "r"), "CrCrCrCr 30, r 900");
}
