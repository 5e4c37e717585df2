use super::{blueprint, faults, islands, made, outputs, rates, run, straight};
use crate::blueprint::{Omission, Remark, Tile, data};
use crate::shape::Colour;

pub(super) const PAINTER: &str = "belt 0 0 0 E; PainterDefault 1 0 0 E; belt 2 0 0 E; PipeForward 0 1 0 E";
const MIXER: &str = "PipeForward 0 0 0 E; PipeForward 0 -1 0 E; MixerDefault 1 0 0 E; PipeForward 4 0 0 E";
/// A cutter whose west halves are stacked on its east halves, through a lift.
const RESTACK: &str = "belt 0 0 0 E; CutterDefault 1 0 0 E; belt 2 0 0 E; Lift1UpLeft* 2 -1 0 E; BeltDefaultLeft 2 0 1 S; \
                       StackerStraight 3 0 0 E; belt 4 0 0 E";

#[test]
fn machines_work_at_their_speeds() {
    for (machine, expected) in [
        ("belt", "CuRuSuWu 120"),
        ("RotatorOneQuad", "WuCuRuSu 60"),
        ("RotatorOneQuadCCW", "RuSuWuCu 60"),
        ("RotatorHalf", "SuWuCuRu 60"),
        ("CutterHalf", "CuRu---- 40"),
        ("PinPusherDefault", "P-P-P-P-:CuRuSuWu 40"),
    ] {
        assert_eq!(made(&format!("belt 0 0 0 S; {machine} 0 1 0 S; belt 0 2 0 S"), "CuRuSuWu", "-"), expected);
    }
    assert_eq!(made(PAINTER, "CuRuSuWu", "g"), "CgRgSgWg 30");
    assert_eq!(made(&PAINTER.replace("Painter", "CrystalGenerator"), "Cu--Cu--", "r"), "CucrCucr 20");
    assert_eq!(made(RESTACK, "CuRuSuWu", "-"), "CuRuSuWu 20");
}

#[test]
fn lanes_keep_their_order() {
    let swapper = "belt 0 0 0 E; belt 0 -1 0 E; HalvesSwapperDefault 1 0 0 E; belt 2 0 0 E; TrashDefault 2 -1 0 E";
    assert_eq!(made(swapper, "CuCuCuCu@y=0 RuRuRuRu", "-"), "CuCuRuRu 30");
    let stacker = "belt 0 0 0 E; belt 0 0 1 E; StackerDefault* 1 0 0 E; belt 1 1 0 S";
    assert_eq!(made(stacker, "RuRuRuRu@floor>0 CuCuCuCu", "-"), "CuCuCuCu:RuRuRuRu 30");
}

#[test]
fn a_launcher_takes_the_furthest_catcher() {
    let two = "belt 0 0 0 E; BeltPortSender 1 0 0 E; BeltPortReceiver 3 0 0 E; TrashDefault 4 0 0 E; \
               BeltPortReceiver 6 0 0 E; RotatorHalf 7 0 0 E; belt 8 0 0 E";
    let report = run(&blueprint(two), "CuCu----", "-");
    assert_eq!(report.inputs.iter().map(|end| end.tile.x).collect::<Vec<_>>(), [0, 3]);
    assert_eq!(outputs(&report), ["----CuCu"]);
}

#[test]
fn mixers_follow_the_table() {
    let colours = "urgbcmywk";
    let table = [
        "urgbcmywk",
        "rrymwrrrr",
        "gygcgwggg",
        "bmcbbbwbb",
        "cwgbcwwcc",
        "mrwbwmwmm",
        "yrgwwwyyy",
        "wrgbcmyku",
        "krgbcmyuk",
    ];
    for (first, row) in colours.chars().zip(table) {
        for (second, mixed) in colours.chars().zip(row.chars()) {
            assert_eq!(made(MIXER, "-", &format!("{first}@y=0 {second}")), format!("{mixed} 600"), "{first} {second}");
        }
    }
}

#[test]
fn producers_and_labels_feed_a_blueprint() {
    let mut sandbox =
        blueprint(&format!("SandboxItemProducerDefault -1 0 0 E; SandboxFluidProducerDefault -1 1 0 E; {PAINTER}"));
    assert_eq!(faults(&run(&sandbox, "-", "-")).len(), 2);
    (sandbox.buildings[0].data, sandbox.buildings[1].data) =
        (data::from_code("RuRu----"), data::from_paint(Colour::Blue));
    assert_eq!(outputs(&run(&sandbox, "CuCuCuCu", "r")), ["RbRb----"]);
    sandbox.buildings[0].data = data::from_code("HuHuHuHuHuHu");
    assert!(faults(&run(&sandbox, "-", "-"))[0].starts_with("-1 0 0: `HuHuHuHuHuHu` cannot be fed in"));

    let mut labelled = blueprint(&format!("LabelDefault 2 0 1 E; LabelDefault 2 1 2 E; {PAINTER}"));
    (labelled.buildings[0].data, labelled.buildings[1].data) =
        (data::from_text("In: SuSuSuSu"), data::from_text("In: cyan"));
    assert_eq!(outputs(&run(&labelled, "-", "-")), ["ScScScSc"]);
    assert_eq!(outputs(&run(&labelled, "CuCuCuCu", "r")), ["CrCrCrCr"]);
}

#[test]
fn each_fault_has_its_tile() {
    let two_pipes = format!("{PAINTER}; PipeForward 2 1 0 E");
    let walled =
        |buildings: &str| format!("{buildings}; TrashDefault -3 1 0 E; TrashDefault 5 1 0 E; TrashDefault 1 5 0 E");
    let (dry, unfed) = (
        walled("belt 0 0 0 E; PainterDefault 1 0 0 E; belt 2 0 0 E"),
        walled("RotatorHalf 0 1 0 E; TrashDefault 1 1 0 E"),
    );
    let cases: [(&str, &str, &[&str]); 11] = [
        ("belt 0 0 0 E; LabelDefault 2 0 0 E", "-", &["0 0 0: Label overlaps Conveyor Belt"]),
        ("belt 0 2 0 E; Teleporter 1 2 0 E", "-", &["1 2 0: unknown building `TeleporterInternalVariant`"]),
        ("belt 0 0 2 E; Lift1UpForward 1 0 2 E", "-", &["1 0 2: Conveyor Lift reaches outside floors 0 to 2"]),
        ("belt 0 0 1 E; TrashDefault 1 0 1 E", "-", &["1 0 1: Trash can only stand on floor 0"]),
        ("belt 0 0 0 E; belt 1 0 0 S", "-", &["0 0 0: the belt ends nowhere"]),
        (
            "belt 0 0 0 E; belt 1 1 0 S",
            "-",
            &["0 0 0: the belt ends nowhere, one tile short of a belt or machine that nothing feeds"],
        ),
        (&unfed, "-", &["0 1 0: an unfed input: nothing leads into 180° Rotator"]),
        (
            "belt 0 0 0 E; CutterDefault 1 0 0 E; belt 2 0 0 E; TrashDefault 4 -1 0 E",
            "-",
            &["1 -1 0: an output of Cutter has nowhere to go"],
        ),
        (&dry, "r", &["1 0 0: an unfed input: no paint reaches Painter"]),
        (&two_pipes, "r@x=0 b", &["2 1 0: mixed paint in a pipe: red meets blue"]),
        (RESTACK, "-", &["3 0 0: an unfed input: shapes reach only one input of Stacker"]),
    ];
    for (buildings, paints, expected) in cases {
        assert_eq!(faults(&run(&blueprint(buildings), "CuCu----", paints)), expected, "{buildings}");
    }
}

#[test]
fn a_copied_part_is_open_at_its_edges() {
    let junction = "belt 0 0 0 E; PainterDefault 1 0 0 E; belt 2 0 0 E; PipeJunction 0 1 0 E";
    for (buildings, expected) in [
        ("RotatorHalf 0 0 0 E; belt 1 0 0 E", "SuWuCuRu 60"),
        ("belt 0 0 0 E; CutterDefault 1 0 0 E; belt 2 0 0 E", "----SuWu 30, CuRu---- 30"),
        ("StackerStraight 0 0 0 E", "CuRuSuWu:CuRuSuWu 20"),
        ("PainterDefault 0 0 0 E", "CrRrSrWr 30"),
        ("MixerDefault 0 0 0 E", "r 600"),
        (junction, "CrRrSrWr 30"),
        // The selection was one row, and the second tiles of the cutters stick out of it.
        ("CutterDefault 0 0 0 E; TrashDefault 1 0 0 E; CutterDefault* 2 0 0 W", "----SuWu 60"),
    ] {
        assert_eq!(made(buildings, "CuRuSuWu", "r"), expected, "{buildings}");
    }
    // The arm that a rule names is the input.
    let report = run(&blueprint(junction), "CuRuSuWu", "g@x=0");
    assert_eq!((rates(&report).as_str(), report.inputs[1].tile), ("CgRgSgWg 30", Tile::new(0, 1, 0)));
}

#[test]
fn a_fault_hides_no_rate_elsewhere() {
    let line = "belt 0 0 0 E; Splitter1To2L 1 0 0 E; RotatorHalf 2 0 0 E; belt 3 0 0 E";
    for (stray, fault) in [
        ("belt 1 -1 0 N; belt 1 -2 0 E; TrashDefault 2 -2 0 E", "1 -1 0: the belt ends nowhere"),
        ("belt 9 9 0 E; belt 9 9 0 S; TrashDefault 10 9 0 E", "9 9 0: Conveyor Belt overlaps Conveyor Belt"),
        ("Teleporter 9 9 0 E", "9 9 0: unknown building `TeleporterInternalVariant`"),
    ] {
        let report = run(&blueprint(&format!("{line}; {stray}")), "CuRuSuWu", "-");
        assert_eq!((faults(&report), rates(&report)), (vec![fault.to_owned()], "SuWuCuRu 60".into()));
        assert_eq!(
            (&report.omissions[..], report.bottlenecks[0].relieved - report.bottlenecks[0].rate),
            (&[][..], 60.0)
        );
    }
    // Where paints meet, it is not known what comes out. That line alone has no rate.
    let report = run(&blueprint(&format!("{PAINTER}; PipeForward 2 1 0 E; belt 0 5 0 E")), "CuCuCuCu", "r@x=0 b");
    let found = Vec::from_iter(report.outputs.iter().map(|end| end.rate));
    assert_eq!((found, report.omissions), (vec![Some(120.0), None], vec![Omission::NotRun]));
}

#[test]
fn a_port_that_nothing_serves_is_a_fault_only_if_shapes_jam() {
    let ports =
        "send 17 8 0 E; catch 2 9 0 E; send 5 5 0 E; catch 9 12 0 E; TrashDefault 10 12 0 E; FluidPortSender 17 9 0 E";
    let report = run(&islands(&format!("Foundation_1x1 0 0 0 E: {ports}")), "CuCuCuCu", "r");
    assert_eq!((faults(&report), report.inputs.len()), (vec![], 0));
    assert_eq!(report.remarks, [Remark::UnusedPorts(5, Tile::new(2, 9, 0))]);

    for (half, expected) in [
        ("catch 2 8 0 E; belt 3 8 0 E", "3 8 0: the belt ends nowhere"),
        ("belt 16 8 0 E; send 17 8 0 E", "16 8 0: an unfed belt: nothing leads into it"),
    ] {
        assert_eq!(faults(&run(&islands(&format!("Foundation_1x1 0 0 0 E: {half}")), "CuCuCuCu", "-")), [expected]);
    }
    let jammed = islands("Foundation_1x1 0 0 0 E: catch 2 8 0 E; send 3 8 0 E");
    let expected = "3 8 0: the launcher has no catcher on its lane and floor, so its output has nowhere to go";
    assert_eq!(faults(&run(&jammed, "CuCuCuCu", "-")), [expected]);
    let beside = format!(
        "Foundation_1x1 0 0 0 E: catch 2 8 0 E; Splitter1To2L 3 8 0 E; send 3 7 0 N; {}; send 17 8 0 E",
        straight(4..17, 8)
    );
    assert_eq!(made(&beside, "CuCuCuCu", "-"), "CuCuCuCu 120");
}

#[test]
fn wires_are_no_fault_and_what_they_feed_is_an_input() {
    let filtered = "Foundation_1x1 0 0 0 E: catch 2 8 0 E; BeltFilterDefault 3 8 0 E; RotatorHalf 4 8 0 E; TrashDefault 5 8 0 E; \
                    belt 3 7 0 N; PainterDefault 3 6 0 N; TrashDefault 3 5 0 E; PipeGateDefault 5 6 0 W; \
                    WireDefault2UpLeft 9 9 0 E; LogicGateAnd 10 9 0 E; WireTransmitterSender 17 9 1 E";
    let report = run(&islands(filtered), "CuCu----@x=2 RuRuRuRu", "r");
    let ends = |ends: &[crate::blueprint::End]| {
        Vec::from_iter(ends.iter().map(|end| (end.tile.x, end.tile.y, end.via, end.rate.unwrap())))
    };
    let (filter, gate) = (Some("Belt Filter"), Some("Pipe Gate"));
    assert_eq!(
        ends(&report.inputs),
        [(2, 8, None, 120.0), (3, 7, filter, 30.0), (4, 8, filter, 60.0), (4, 6, gate, 300.0)]
    );
    assert_eq!((faults(&report), ends(&report.outputs)), (vec![], vec![(2, 8, filter, 120.0)]));
    let over = faults(&run(&blueprint("WireGlobalTransmitterReceiver 0 0 0 E; DisplayDefault 1 -1 2 E"), "-", "-"));
    assert_eq!(over, ["1 -1 2: Display overlaps Operator Signal Receiver"]);
}

#[test]
fn machines_that_do_the_same_are_one_step() {
    let lanes = "RotatorHalf 0 0 0 E; CutterHalf 1 0 0 E; RotatorHalf 0 1 0 E; CutterHalf 1 1 0 E; RotatorHalf 0 2 0 E";
    let steps = run(&blueprint(lanes), "RuRu----@y=2 CuRuSuWu", "-").steps;
    let shown = |step: &crate::blueprint::Step| {
        format!("{} {} {} {}", step.number, step.machines.len(), step.name, step.outputs[0][0])
    };
    let expected = ["1 2 180° Rotator SuWuCuRu", "2 1 180° Rotator ----RuRu", "3 2 Half Destroyer SuWu----"];
    assert_eq!(Vec::from_iter(steps.iter().map(shown)), expected);
}

#[test]
fn a_cutter_stalls_unless_its_surplus_overflows() {
    // Half of the west halves leave at once, so east halves pile up before the stacker.
    let line = |east: &str| {
        format!(
            "belt 0 0 0 E; CutterDefault 1 0 0 E; {east}; belt 3 0 0 E; Splitter1To2L 2 -1 0 E; TrashDefault 2 -2 0 E; \
             Lift1UpLeft* 3 -1 0 E; BeltDefaultLeft 3 0 1 S; StackerStraight 4 0 0 E; belt 5 0 0 E"
        )
    };
    let stalled = faults(&run(&blueprint(&line("belt 2 0 0 E")), "CuRuSuWu", "-"));
    assert!(stalled.len() == 1 && stalled[0].starts_with("1 0 0: Cutter stalls for good"), "{stalled:?}");
    assert_eq!(made(&line("SplitterOverflowL* 2 0 0 E; TrashDefault 2 1 0 E"), "CuRuSuWu", "-"), "CuRuSuWu 15");
}

#[test]
fn a_loop_ends() {
    let round = "belt -1 0 0 E; Merger2To1L* 0 0 0 E; RotatorOneQuad 1 0 0 E; Splitter1To2L* 2 0 0 E; belt 3 0 0 E; \
                 BeltDefaultLeft* 2 1 0 S; belt 1 1 0 W; BeltDefaultLeft* 0 1 0 W";
    assert_eq!(outputs(&run(&blueprint(round), "Cu------", "-")), ["------Cu", "----Cu--", "--Cu----", "Cu------"]);
}

#[test]
fn too_many_shapes_on_a_belt_stop_the_search() {
    let lane = |x| format!("Merger2To1L {x} 0 0 E; belt {x} -1 0 S; ");
    let colours = || "urgbcmywk".chars();
    let codes = colours().flat_map(|first| colours().map(move |second| format!("C{first}C{second}----")));
    let rules: String = codes.enumerate().map(|(x, code)| format!("{code}@x={x} ")).collect();
    let report = run(&blueprint(&((0..81).map(lane).collect::<String>() + "belt 81 0 0 E")), &rules, "-");
    assert!(faults(&report)[0].contains("more than 64 different shapes"));
}
