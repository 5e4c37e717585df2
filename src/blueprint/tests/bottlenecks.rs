//! What holds a rate down, and what the rate would be without it.

use super::space::bus;
use super::{blueprint, faults, islands, rates, run, straight};
use crate::blueprint::{Blueprint, Bottleneck, Limit};

/// Each as its limits, the tile of the first, and the two rates.
fn found(blueprint: &Blueprint) -> Vec<String> {
    let report = run(blueprint, "CuRuSuWu", "r");
    assert_eq!((faults(&report), &report.remarks[..]), (vec![], &[][..]));
    let limit = |its: &Limit| format!("{} {}{}", its.tiles.len(), its.name, if its.lacks_room { " queue" } else { "" });
    let shown = |its: &Bottleneck| {
        let (limits, more) =
            (Vec::from_iter(its.limits.iter().map(limit)).join(", "), if its.is_least { "+" } else { "" });
        format!("{limits} at {} {}: {} to {}{more}", its.tile().x, its.tile().y, its.rate, its.relieved)
    };
    report.bottlenecks.iter().map(shown).collect()
}

/// Machines one after another, from x 1.
fn row(machines: &[&str], y: i32) -> String {
    let machines = machines.iter().zip(1..).map(|(name, x)| format!("{name} {x} {y} 0 E; "));
    format!("belt 0 {y} 0 E; {}", machines.collect::<String>())
}

#[test]
fn the_slowest_machines_are_named_with_the_next_rate() {
    for (machines, expected) in [
        (&["RotatorHalf", "CutterHalf", "RotatorOneQuad"][..], "1 Half Destroyer at 2 0: 40 to 60"),
        (&["CutterHalf", "RotatorHalf", "PinPusherDefault"], "1 Half Destroyer, 1 Pin Pusher at 1 0: 40 to 60"),
        (&["RotatorHalf", "RotatorHalf"], "2 180° Rotator at 1 0: 60 to 120"),
    ] {
        assert_eq!(found(&blueprint(&row(machines, 0))), [expected]);
    }
    let lines =
        [row(&["RotatorHalf"], 0), row(&["CutterHalf"], 2), row(&["RotatorHalf"], 4), row(&["belt"], 6)].concat();
    assert_eq!(found(&blueprint(&lines)), ["2 180° Rotator at 1 0: 280 to 400", "1 Half Destroyer at 1 2: 280 to 360"]);
}

#[test]
fn nothing_holds_back_what_takes_all_of_its_inputs() {
    let pair = "belt 0 0 0 E; Splitter1To2L* 1 0 0 E; RotatorHalf 2 0 0 E; Merger2To1L* 3 0 0 E; belt 4 0 0 E; \
                BeltDefaultLeft 1 1 0 S; RotatorHalf 2 1 0 E; BeltDefaultLeft 3 1 0 E";
    assert_eq!(found(&blueprint(pair)), [""; 0]);
    // What overflows into trash is taken, but is lost to a slow machine.
    let wasteful = "belt 0 0 0 E; SplitterOverflowL 1 0 0 E; TrashDefault 1 -1 0 E; RotatorHalf 2 0 0 E";
    assert_eq!(found(&blueprint(wasteful)), ["1 180° Rotator at 2 0: 60 to 120"]);
}

#[test]
fn a_belt_a_port_or_a_lane_can_be_the_bottleneck() {
    let merged = "belt -1 0 0 E; belt 0 -1 0 S; belt 0 1 0 N; Merger3To1 0 0 0 E; belt 1 0 0 E";
    assert_eq!(found(&blueprint(merged)), ["1 Conveyor Belt at 0 0: 120 to 360"]);
    let painter = |y: i32| {
        let pipe = y + 1;
        format!(
            "belt 0 {y} 0 E; PainterDefault 1 {y} 0 E; PipeForward 0 {pipe} 0 E; PipeForward -1 {pipe} 0 E; \
                 PipeForward -2 {y} 0 S; PipeJunction -2 {pipe} 0 E; "
        )
    };
    let bank: String = (0..12).step_by(2).map(painter).collect();
    assert_eq!(
        found(&blueprint(&format!("{bank}FluidPortReceiver -2 -1 0 S"))),
        ["1 Fluid Catcher at -2 -1: 120 to 180"]
    );
    let thrown = format!("{bank}FluidPortReceiver -2 -1 0 S; FluidPortSender -2 -4 0 S; PipeForward -2 -5 0 S");
    assert_eq!(found(&blueprint(&thrown)), ["1 Fluid Launcher at -2 -4: 120 to 180"]);
    assert_eq!(found(&blueprint("MixerDefault 0 0 0 E")), ["1 Color Mixer at 0 0: 600 to 9600+"]);

    assert_eq!(found(&islands(&bus(6, 6, false))), ["1 Space Belt at -3 8: 480 to 720"]);
    assert_eq!(found(&islands(&bus(3, 1, false))), ["1 Belt Catcher at 31 22: 120 to 360"]);
    assert_eq!(found(&islands(&bus(3, 3, false))), [""; 0]);
    assert_eq!(found(&islands(&bus(0, 6, false))), ["1 Space Belt at 2 8: 480 to 720"]);
}

#[test]
fn extractors_are_blamed_only_if_their_belt_has_room() {
    let mine =
        |count| String::from_iter((0..count).map(|x| format!("ExtractorDefault {x} -1 0 S; Merger2To1L {x} 0 0 E; ")));
    assert_eq!(found(&blueprint(&mine(3))), ["3 Extractor at 0 -1: 90 to 120"]);
    assert_eq!(found(&blueprint(&mine(4))), [""; 0]);
    assert_eq!(found(&blueprint(&mine(6))), ["1 Conveyor Belt at 5 0: 120 to 180"]);
}

#[test]
fn a_belt_can_be_too_short_for_shapes_that_wait() {
    // The west halves go far north and back, while the east halves wait on two tiles.
    let north = Vec::from_iter((-30..-1).map(|y| format!("belt 2 {y} 0 N; belt 2 {y} 1 S"))).join("; ");
    let line = format!(
        "belt 0 0 0 E; CutterDefault 1 0 0 E; belt 2 0 0 E; BeltDefaultLeft 2 -1 0 E; {north}; Lift1UpBackward 2 -31 0 N; \
         belt 2 -1 1 S; BeltDefaultLeft 2 0 1 S; StackerDefault* 3 0 0 E"
    );
    let [bottleneck] = &found(&blueprint(&line))[..] else { panic!() };
    assert!(
        bottleneck.starts_with("1 Stacker (Bent) queue at 3 0: 3.") && bottleneck.ends_with(" to 30"),
        "{bottleneck}"
    );
}

#[test]
fn a_very_long_line_is_measured() {
    let stage = |x| format!("{}; RotatorHalf {} 0 0 E; ", straight(x..x + 3, 0), x + 3);
    let line = (0..40_000).step_by(4).map(stage).collect::<String>() + "CutterHalf 40000 0 0 E";
    assert_eq!(rates(&run(&blueprint(&line), "CuRuSuWu", "-")), "CuRu---- 40");
}
