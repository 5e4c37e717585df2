//! What passes between platforms, and what miners give.

use super::{faults, islands, made, rates, run, straight};
use crate::blueprint::conduit::Conduit;
use crate::blueprint::{Remark, Side, Tile};

/// A platform that takes shapes in by the side opposite `way`, and gives them out towards it.
///
/// They stay on floor 0, on the lane that is `lane` from the left.
pub(super) fn through((x, y, level): (i32, i32, i32), way: char, lane: i32, is_pipe: bool) -> String {
    let facing = Side::ALL["ESWN".find(way).unwrap()];
    let names =
        if is_pipe { ["FluidPortReceiver", "PipeForward", "FluidPortSender"] } else { ["catch", "belt", "send"] };
    let building = |along| {
        let tile = Tile::new(along, 8 + lane, 0).turned_in_chunk(facing);
        format!("{} {} {} 0 {way}", names[usize::from(along > 2) + usize::from(along == 17)], tile.x, tile.y)
    };
    format!("Foundation_1x1 {x} {y} {level} E: {}", Vec::from_iter((2..=17).map(building)).join("; "))
}

/// `count` platforms whose lanes merge, run east, and then split to `takers` others.
pub(super) fn bus(count: i32, takers: i32, is_pipe: bool) -> String {
    let kind = if is_pipe { "SpacePipe" } else { "SpaceBelt" };
    let giver = |x| format!("{} | {kind}_RightFwdMerger {x} 0 0 E", through((x, -1, 0), 'S', 0, is_pipe));
    let taker = |x| format!("{} | {kind}_RightFwdSplitter {x} 0 0 E", through((x, 1, 0), 'S', 0, is_pipe));
    let parts = (-count..0).map(giver).chain([format!("{kind}_Forward 0 0 0 E")]).chain((1..=takers).map(taker));
    Vec::from_iter(parts).join(" | ")
}

#[test]
fn touching_platforms_hand_over_on_one_lane() {
    let pair = |lane, level, is_pipe| {
        format!("{} | {}", through((0, 0, 0), 'E', 1, is_pipe), through((1, 0, level), 'E', lane, is_pipe))
    };
    assert_eq!(made(&pair(1, 0, false), "CuCuCuCu@x<20 RuRuRuRu", "-"), "CuCuCuCu 120");
    assert_eq!(made(&pair(1, 0, true), "-", "r@x<20 g"), "r 1200");
    assert_eq!(made(&pair(1, 1, false), "CuCuCuCu@floor=20 RuRuRuRu", "-"), "CuCuCuCu 120, RuRuRuRu 120");
    // The second platform's port faces the first platform, so the outside cannot feed it.
    let apart = run(&islands(&pair(2, 0, false)), "CuCuCuCu", "-");
    assert!(matches!(&faults(&apart)[..], [fault] if fault.starts_with("17 9 0: the launcher has no catcher")));
    assert_eq!((apart.inputs.len(), rates(&apart)), (1, String::new()));
    assert_eq!(faults(&run(&islands(&pair(2, 0, true)), "-", "r")), faults(&apart));
}

#[test]
fn a_lane_keeps_its_place_from_the_left() {
    let pieces = [
        ("Forward", (2, 0, 0), 'E'),
        ("LeftTurn", (1, -1, 0), 'N'),
        ("RightTurn", (1, 1, 0), 'S'),
        ("Lift1UpBackward", (0, 0, 1), 'W'),
        ("Lift2UpLeft", (1, -1, 2), 'N'),
        ("Lift1DownRight", (1, 1, -1), 'S'),
        ("Lift2DownForward", (2, 0, -2), 'E'),
    ];
    for (name, chunk, way) in pieces {
        for (kind, is_pipe, expected) in [("SpaceBelt", false, "CuCuCuCu 120"), ("SpacePipe", true, "r 1200")] {
            let line = |lane| {
                let (first, second) = (through((0, 0, 0), 'E', 1, is_pipe), through(chunk, way, lane, is_pipe));
                run(&islands(&format!("{first} | {kind}_{name} 1 0 0 E | {second}")), "CuCuCuCu", "r")
            };
            let joined = line(1);
            assert_eq!(
                (faults(&joined), rates(&joined).as_str(), joined.inputs.len()),
                (vec![], expected, 1),
                "{name}"
            );
            assert_eq!(rates(&line(2)), "", "{name}");
        }
    }
    let wrong_kind = format!("{} | SpacePipe_Forward 1 0 0 E", through((0, 0, 0), 'E', 0, false));
    assert_eq!(faults(&run(&islands(&wrong_kind), "CuCuCuCu", "-")).len(), 1);
}

#[test]
fn a_lane_carries_four_belts_or_24_fluid_ports() {
    for (givers, takers, rate) in
        [(3, 3, 360), (6, 6, 480), (6, 2, 240), (1, 3, 120), (6, 0, 480), (0, 6, 480), (0, 3, 360)]
    {
        assert_eq!(made(&bus(givers, takers, false), "CuCuCuCu", "-"), format!("CuCuCuCu {rate}"), "{givers} {takers}");
    }
    for (givers, takers, litres) in [(5, 5, 6000), (26, 26, 28_800), (26, 0, 28_800), (3, 1, 1200)] {
        assert_eq!(made(&bus(givers, takers, true), "-", "r"), format!("r {litres}"), "{givers} {takers}");
    }
    assert_eq!(made(&bus(2, 1, false), "CuCuCuCu@x<-20 RuRuRuRu", "-"), "CuCuCuCu 60, RuRuRuRu 60");
    let mixed = faults(&run(&islands(&bus(2, 1, true)), "-", "r@x<-20 g"));
    assert!(matches!(&mixed[..], [fault] if fault.contains("mixed paint")), "{mixed:?}");
}

#[test]
fn the_ports_behind_an_open_lane_are_the_ends() {
    let line = |before: &str| {
        format!(
            "{before} -2 0 0 E | SpaceBelt_Forward -1 0 0 E | {} | SpaceBelt_Forward 1 0 0 E",
            through((0, 0, 0), 'E', 3, false)
        )
    };
    for (before, via) in [("SpaceBelt_Forward", None), ("Layout_TrainUnloader_Shapes", Some("Shape Unloader"))] {
        let report = run(&islands(&line(before)), "CuCuCuCu@x=2", "-");
        let ([input], [output]) = (&report.inputs[..], &report.outputs[..]) else { panic!("{report:?}") };
        assert_eq!(
            (input.tile, input.via, output.tile, output.rate),
            (Tile::new(2, 11, 0), via, Tile::new(17, 11, 0), Some(120.0))
        );
        assert_eq!((report.faults, report.bottlenecks), (vec![], vec![]));
    }
    // A lane that has ports on both sides is open at its own mouth.
    let report =
        run(&islands(&format!("SpaceBelt_Forward -2 0 0 E | {}", bus(1, 2, false))), "CuCuCuCu@y<0 RuRuRuRu", "-");
    assert_eq!((report.inputs[0].tile, rates(&report).as_str()), (Tile::new(-38, 8, 0), "CuCuCuCu 120, RuRuRuRu 120"));
}

#[test]
fn a_lane_that_passes_by_is_listed_at_both_mouths() {
    for (givers, takers) in [(1, 0), (0, 1)] {
        let line = format!(
            "SpaceBelt_Forward {} 0 0 E | {} | SpaceBelt_Forward {} 0 0 E",
            -1 - givers,
            bus(givers, takers, false),
            takers + 1
        );
        let report = run(&islands(&line), "CuCuCuCu", "-");
        let totals = [&report.inputs, &report.outputs].map(|ends| ends.iter().filter_map(|end| end.rate).sum::<f64>());
        assert_eq!((totals, report.inputs.len() + report.outputs.len()), ([480.0; 2], 3));
    }
}

#[test]
fn old_space_belts_have_their_ways_in_their_data() {
    let merger = Conduit::read("Layout_SpaceBeltNode", Side::West, &[20, 2, 0, 0, 3, 0]).unwrap();
    assert_eq!(Some(merger), Conduit::read("SpaceBelt_LeftFwdMerger", Side::East, &[]));
    for data in [&[][..], &[20, 0], &[20, 1, 0], &[20, 1, 0, 4]] {
        assert_eq!(Conduit::read("Layout_SpacePipeNode", Side::East, data), None);
    }
}

#[test]
fn each_extension_lets_four_more_spots_work() {
    let spots =
        [6, 7, 8, 9, 11, 12, 13, 14].map(|x| format!("ExtractorDefault {x} 5 0 S; TrashDefault {x} 6 0 E")).join("; ");
    let miner = format!(
        "Layout_ShapeMiner 0 0 0 E: {spots}; ExtractorDefault 6 14 0 N; belt 6 13 0 N; belt 6 12 0 N; \
                         belt 6 11 0 N; BeltDefaultLeft* 6 10 0 N; {}; send 17 10 0 E",
        straight(7..17, 10)
    );
    for (extensions, rate, idle) in [
        ("", 120.0, 5),
        ("| Layout_ShapeMinerExtension -1 0 0 E", 240.0, 1),
        ("| Layout_ShapeMinerExtension -1 0 0 E | Layout_ShapeMinerExtension -1 1 0 N", 270.0, 0),
        ("| Layout_ShapeMinerExtension -1 0 0 N | Layout_FluidMinerExtension 0 1 0 N", 120.0, 5),
    ] {
        let report = run(&islands(&format!("{miner} {extensions}")), "CuCuCuCu", "-");
        let waiting = if let [Remark::IdleMiners(count, _)] = report.remarks[..] { count } else { 0 };
        let mined: f64 = report.inputs.iter().filter_map(|end| end.rate).sum();
        assert_eq!((faults(&report), mined, waiting), (vec![], rate, idle), "{extensions}");
    }
    let pump = "Layout_FluidMiner 0 0 0 E: PumpDefault 14 8 0 E; PipeForward 15 8 0 E; PipeForward 16 8 0 E; FluidPortSender 17 8 0 E";
    assert_eq!(made(pump, "-", "b"), "b 300");
}
