//! Where an exported line stands: its platforms, notches and labels.

use super::export::{LOOSE, PORTS, count, export, exported, painted, plan, plan_in, without};
use crate::blueprint::export::ExportError;
use crate::blueprint::{Blueprint, Building, Export, Exporter, Feed, Role};
use crate::budget::Deadline;
use crate::physics::Op::{CrystalGenerator, DestroyHalf, Paint, PinPush, Rotate, Stack};
use crate::plan::{Plan, Unlock};

fn labels(export: &Export) -> Vec<&str> {
    let mut texts = Vec::from_iter(export.blueprint.buildings.iter().filter_map(Building::label));
    texts.sort_unstable();
    texts
}

fn platforms(export: &Export) -> Vec<&str> {
    export.blueprint.platforms.iter().map(|platform| &*platform.id).collect()
}

/// White crystals beside a painted half, on pins: three paints, two kinds of mixer, and both machines that take paint.
fn colourful(locked: &[Unlock]) -> Plan {
    let stages = [
        (1.0, DestroyHalf, "CuCuCuCu"),
        (1.0, Paint, "CuCu---- y"),
        (1.0, CrystalGenerator, "CyCy---- w"),
        (1.0, PinPush, "CyCycwcw"),
    ];
    plan_in(&without(locked), &[(120.0, COLOURFUL)], &[(1.0, "CuCuCuCu")], &stages)
}

const COLOURFUL: &str = "P-P-P-P-:CyCycwcw";

#[test]
fn a_small_line_gets_the_smallest_platform_with_a_label_at_each_notch() {
    let export = exported(&painted('r'), 30.0, PORTS, "CrCrCrCr");
    assert_eq!(labels(&export), ["In: CuCuCuCu", "In: red", "Out: CrCrCrCr"]);
    assert_eq!((platforms(&export), export.needs.names()), (vec!["Foundation_1x1"], vec!["painter", "label"]));
    assert_eq!(export.string, exported(&painted('r'), 30.0, PORTS, "CrCrCrCr").string);
}

#[test]
fn a_fifth_kind_of_thing_needs_a_second_chunk() {
    assert_eq!(platforms(&exported(&painted('y'), 30.0, PORTS, "CyCyCyCy")), ["Foundation_1x1"]);
    assert_eq!(platforms(&exported(&painted('w'), 30.0, PORTS, "CwCwCwCw")), ["Foundation_1x2"]);
}

#[test]
fn paint_gets_a_port_for_each_1200_litres() {
    let ports = |rate| count(&exported(&painted('r'), rate, PORTS, "CrCrCrCr"), "FluidPortReceiver");
    assert_eq!([120.0, 121.0, 600.0].map(ports), [1, 2, 5]);
}

#[test]
fn a_notch_of_one_simple_operation_fits_one_chunk() {
    let half = plan("CuCu----", &[(1.0, "CuCuCuCu")], &[(1.0, DestroyHalf, "CuCuCuCu")]);
    let pins = plan("P-P-P-P-:CuCuCuCu", &[(1.0, "CuCuCuCu")], &[(1.0, PinPush, "CuCuCuCu")]);
    for (plan, made) in [(half, "CuCu----"), (pins, "P-P-P-P-:CuCuCuCu")] {
        assert_eq!(platforms(&exported(&plan, 1440.0, PORTS, made)), ["Foundation_1x1"]);
    }
}

#[test]
fn a_larger_line_is_split_over_platforms_and_keeps_to_the_locks() {
    let locked = [Unlock::ThirdFloor, Unlock::LargePlatforms, Unlock::Label];
    let export = exported(&colourful(&locked), 960.0, PORTS, COLOURFUL);
    let ids = platforms(&export);
    assert!(ids.len() > 2 && ids.iter().all(|&id| id == "Foundation_1x2"), "{ids:?}");
    assert!(export.blueprint.buildings.iter().flat_map(Building::tiles).all(|tile| tile.floor < 2));
    // Paint is handed from one platform to the next too.
    assert!(count(&export, "FluidPortSender") > 0 && count(&export, "Label") == 0);
}

#[test]
fn more_notches_than_any_rectangle_has_are_shared_among_blocks() {
    let plain = plan("CuCuCuCu", &[(1.0, "CuCuCuCu")], &[]);
    let export = exported(&plain, 624.0 * 120.0, PORTS, "CuCuCuCu");
    assert!(export.ports().count() == 2 * 624 && export.blueprint.chunks() <= 400);
}

#[test]
fn a_long_code_goes_on_in_a_second_label() {
    let stages = [
        (3.0, DestroyHalf, "CuCuCuCu"),
        (1.0, Rotate, "CuCu----"),
        (1.0, Stack, "CuCu---- --CuCu--"),
        (1.0, Stack, "CuCu----:--CuCu-- CuCu----"),
        (1.0, PinPush, "CuCu----:--CuCu--:CuCu----"),
    ];
    let made = "P-P-----:CuCu----:--CuCu--:CuCu----";
    for style in [PORTS, LOOSE] {
        let export = exported(&plan(made, &[(3.0, "CuCuCuCu")], &stages), 20.0, style, made);
        assert_eq!(labels(&export), ["CuCu----", "In: CuCuCuCu", "Out: P-P-----:CuCu----:--CuCu--:"]);
    }
}

#[test]
fn loose_buildings_are_small_or_refused() {
    let small = exported(&painted('r'), 30.0, LOOSE, "CrCrCrCr");
    let (_, width, height) = small.blueprint.bounds();
    assert!(width * height <= 30, "{width} × {height}");
    exported(&colourful(&[Unlock::ThirdFloor]), 120.0, LOOSE, COLOURFUL);
    exported(&painted('y'), 30.0, (true, true), "CyCyCyCy");
    assert_eq!(export(&painted('r'), 24_000.0, LOOSE).unwrap_err(), ExportError::Loose);
}

#[test]
fn a_stopped_layout_has_the_best_so_far_and_goes_on_to_the_same_end() {
    let (mut exporter, mut areas) = (Exporter::new(&painted('k'), &[], LOOSE, || None), Vec::new());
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
    assert!(areas.first() > areas.last(), "{areas:?}");
    assert_eq!(exporter.best().unwrap().string, exported(&painted('k'), 120.0, LOOSE, "CkCkCkCk").string);
}

#[test]
fn a_layout_that_lacks_any_part_has_a_fault() {
    let whole = Blueprint::decode(&exported(&painted('k'), 30.0, PORTS, "CkCkCkCk").string).unwrap();
    for (index, lost) in whole.buildings.iter().enumerate().filter(|(_, part)| part.role() != Some(Role::Label)) {
        let mut broken = whole.clone();
        broken.buildings.remove(index);
        assert_ne!(super::simulate(&broken, &Feed::default()).faults, [], "without {lost:?}");
    }
}
