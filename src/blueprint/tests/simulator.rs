use super::{blueprint, feed, outputs};
use crate::blueprint::platform::Platform;
use crate::blueprint::simulate::simulate;
use crate::blueprint::{Blueprint, Report, Tile, Total, data};
use crate::shape::{Board, Colour};

pub(super) fn run(blueprint: &Blueprint, shapes: &str, paints: &str) -> Report {
    simulate(blueprint, Board::default(), &feed(shapes, paints))
}

/// What leaves a sound blueprint, with its rate.
pub(super) fn made(buildings: &str, shapes: &str, paints: &str) -> String {
    let report = run(&blueprint(buildings), shapes, paints);
    assert_eq!(report.faults, []);
    let shown = |Total { cargo, rate, .. }| format!("{cargo} {}", rate.unwrap());
    Report::totals(&report.outputs).into_iter().map(shown).collect::<Vec<_>>().join(", ")
}

pub(super) fn faults(report: &Report) -> Vec<String> {
    report
        .faults
        .iter()
        .map(|fault| format!("{} {} {}: {}", fault.tile.x, fault.tile.y, fault.tile.floor, fault.flaw))
        .collect()
}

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
    assert_eq!(report.inputs.iter().map(|end| end.tile.x).collect::<Vec<_>>(), [3, 0]);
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
    let cases: [(&str, &str, &[&str]); 12] = [
        ("belt 0 0 0 E; LabelDefault 2 0 0 E", "-", &["0 0 0: LabelDefault overlaps BeltDefaultForward"]),
        ("Teleporter 1 2 0 E", "-", &["1 2 0: unknown building `TeleporterInternalVariant`"]),
        ("belt 0 0 2 E; Lift1UpForward 1 0 2 E", "-", &["1 0 2: Lift1UpForward reaches outside floors 0 to 2"]),
        ("belt 0 0 1 E; TrashDefault 1 0 1 E", "-", &["1 0 1: trash can only stand on floor 0"]),
        ("belt 0 0 0 E; belt 1 0 0 S", "-", &["0 0 0: the belt ends nowhere"]),
        (
            "belt 0 0 0 E; belt 1 1 0 S",
            "-",
            &["0 0 0: the belt ends nowhere", "1 1 0: an unfed belt: nothing leads into it"],
        ),
        ("RotatorHalf 0 0 0 E; belt 1 0 0 E", "-", &["0 0 0: an unfed input: nothing leads into RotatorHalf"]),
        (
            "belt 0 0 0 E; CutterDefault 1 0 0 E; belt 2 0 0 E",
            "-",
            &["1 -1 0: an output of CutterDefault has nowhere to go"],
        ),
        (
            "belt 0 0 0 E; PainterDefault 1 0 0 E; belt 2 0 0 E",
            "r",
            &["1 0 0: an unfed input: no paint reaches PainterDefault"],
        ),
        (PAINTER, "-", &["1 0 0: an unfed input: no paint reaches PainterDefault"]),
        (&two_pipes, "r@x=0 b", &["2 1 0: mixed paint in a pipe: red meets blue"]),
        (RESTACK, "-", &["3 0 0: an unfed input: shapes reach only one input of StackerStraight"]),
    ];
    for (buildings, paints, expected) in cases {
        assert_eq!(faults(&run(&blueprint(buildings), "CuCu----", paints)), expected);
    }
}

#[test]
fn ports_sit_in_a_platforms_notches() {
    let mut island =
        blueprint("BeltPortReceiver 2 8 0 E; BeltPortSender 3 8 0 E; BeltPortReceiver 9 9 0 E; TrashDefault 10 9 0 E");
    let platform = |id: &str, level| Platform { id: id.into(), corner: Tile::default(), level };
    island.platforms =
        vec![platform("Foundation_1x1", 0), platform("SpaceBelt_Forward", 0), platform("Foundation_1x1", 1)];
    let expected = [
        "0 0 0: unknown platform `SpaceBelt_Forward`: only foundations are simulated",
        "0 0 0: a platform on another level than the first: only one level is simulated",
        "3 8 0: the launcher has no catcher, so its output has nowhere to go",
        "9 9 0: an unfed catcher: no launcher reaches it",
    ];
    assert_eq!(faults(&run(&island, "-", "-")), expected);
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
    assert!(stalled.len() == 1 && stalled[0].starts_with("1 0 0: CutterDefault stalls for good"), "{stalled:?}");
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
