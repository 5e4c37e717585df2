//! Where the game lets buildings and platforms stand.

use super::{faults, islands, run};
use crate::blueprint::{Ground, Platform, Side, Tile};

fn found(text: &str) -> Vec<String> {
    faults(&run(&islands(text), "-", "-"))
}

fn platform(id: &str, facing: Side) -> Platform {
    Platform::new(id.into(), Tile::default(), facing, &[])
}

#[test]
fn each_misplaced_building_is_one_fault() {
    for (buildings, expected) in [
        ("belt 30 8 0 E", "30 8 0: Conveyor Belt stands off its platform"),
        ("belt 17 5 0 E", "17 5 0: Conveyor Belt stands on its platform's rim"),
        ("send 17 7 0 E", "17 7 0: Belt Launcher stands on its platform's rim"),
        ("LabelDefault 4 14 0 E", "2 14 0: Label stands on its platform's rim"),
        ("CutterDefault 5 3 0 E", "5 2 0: Cutter stands on its platform's rim"),
        ("belt 17 8 2 E", "17 8 2: Conveyor Belt stands in a notch, which takes only ports"),
        (
            "catch 2 8 0 E; belt 3 8 0 E; send 4 8 0 E; send 9 2 0 S",
            "9 2 0: Belt Launcher faces the wrong way for its notch",
        ),
        ("FluidPortReceiver 17 8 0 E", "17 8 0: Fluid Catcher faces the wrong way for its notch"),
        ("WireTransmitterReceiver 8 17 0 S", "8 17 0: Signal Receiver faces the wrong way for its notch"),
        ("ExtractorDefault 6 5 0 E", "6 5 0: Extractor is not on one of a miner's spots"),
        ("belt 5 5 3 E", "5 5 3: Conveyor Belt reaches outside floors 0 to 2"),
    ] {
        assert_eq!(found(&format!("Foundation_1x1 0 0 0 E: {buildings}")), [expected]);
    }
    let ports = "send 17 8 0 E; catch 17 9 0 W; send 8 17 1 S; catch 9 17 1 N; FluidPortSender 2 11 2 W; \
                 FluidPortReceiver 2 10 2 E; WireTransmitterSender 11 2 0 N; WireTransmitterReceiver 10 2 0 S";
    assert_eq!(found(&format!("Foundation_1x1 0 0 0 S: {ports}")), [""; 0]);
}

#[test]
fn platforms_may_not_overlap() {
    let twice = "Foundation_1x1 0 0 0 E: TrashDefault 5 5 0 E";
    assert_eq!(found(&format!("{twice} | {twice}")), ["0 0 0: 1x1 Foundation overlaps 1x1 Foundation"]);
    for (platforms, expected) in [
        ("Foundation_1x2 0 0 0 S | SpaceBelt_Forward 0 1 0 E", "0 20 0: Space Belt overlaps 1x2 Foundation"),
        ("Foundation_1x1 0 0 1 E | SpacePipe_Lift2UpLeft 0 0 0 E", "0 0 20: Space Pipe overlaps 1x1 Foundation"),
        (
            "SpaceBelt_Forward 0 0 0 E: belt 5 5 0 E",
            "5 5 0: Conveyor Belt stands on Space Belt, which takes no buildings",
        ),
        ("Foundation_5x5 1 0 0 E: TrashDefault 50 5 0 E", "20 0 0: unknown platform `Foundation_5x5`"),
        ("SpaceBelt_Sideways 0 0 0 E", "0 0 0: unknown platform `SpaceBelt_Sideways`"),
        (
            "Foundation_1x1 0 0 0 E | Layout_ShapeMiner 1 0 1 E",
            "20 0 20: Shape Miner must stand on the lowest level, where the asteroids are",
        ),
    ] {
        assert_eq!(found(platforms), [expected]);
    }
    assert_eq!(
        found("Foundation_1x2 0 0 0 E | Foundation_1x1 0 1 0 E | Foundation_1x1 0 0 1 E | Rail_Forward 2 0 0 E"),
        [""; 0]
    );
}

#[test]
fn every_foundation_has_its_chunks_turned_and_flipped() {
    let block = |xs: std::ops::RangeInclusive<i32>, ys: std::ops::RangeInclusive<i32>| {
        Vec::from_iter(xs.flat_map(|x| ys.clone().map(move |y| (x, y))))
    };
    for (name, chunks) in [
        ("1x1", block(0..=0, 0..=0)),
        ("1x2", block(0..=1, 0..=0)),
        ("1x3", block(-1..=1, 0..=0)),
        ("1x4", block(-1..=2, 0..=0)),
        ("2x2", block(0..=1, 0..=1)),
        ("2x3", block(-1..=1, 0..=1)),
        ("2x4", block(-1..=2, 0..=1)),
        ("3x3", block(-1..=1, -1..=1)),
        ("L3", vec![(0, 0), (1, 0), (0, 1)]),
        ("L4", vec![(0, 0), (0, -1), (1, 0), (2, 0)]),
        ("T4", vec![(0, 0), (-1, 0), (1, 0), (0, 1)]),
        ("S4", vec![(0, 0), (-1, 0), (0, 1), (1, 1)]),
        ("C5", vec![(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)]),
    ] {
        for (suffix, south) in [("", 1), ("_Flipped", -1)] {
            let mut chunks = Vec::from_iter(chunks.iter().map(|&(x, y)| (x, south * y)));
            for facing in Side::ALL {
                let its = platform(&format!("Foundation_{name}{suffix}"), facing);
                // A tile is open if every tile within three of it is on the platform.
                let has = |x: i32, y: i32| chunks.contains(&(x.div_euclid(20), y.div_euclid(20)));
                let places =
                    || (-3..=3).flat_map(|chunk| [0, 2, 3, 7, 8, 11, 12, 16, 17].map(|place| 20 * chunk + place));
                let mut notches = 0;
                for (x, y) in places().flat_map(|x| places().map(move |y| (x, y))) {
                    let (ground, is_open) =
                        (its.ground(Tile::new(x, y, 0)), (0..49).all(|n| has(x + n % 7 - 3, y + n / 7 - 3)));
                    assert_eq!(
                        (ground == Ground::Open, ground == Ground::Off),
                        (is_open, !has(x, y)),
                        "{} at {x} {y}",
                        its.id
                    );
                    notches += usize::from(matches!(ground, Ground::Notch(_)));
                }
                let sides = chunks.iter().flat_map(|&(x, y)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
                assert_eq!(notches, 2 * sides.filter(|side| !chunks.contains(side)).count(), "{}", its.id);
                chunks.iter_mut().for_each(|chunk| *chunk = (-chunk.1, chunk.0));
            }
        }
    }
    assert_eq!(platform("Layout_Normal_4_2x2", Side::West).chunks, platform("Foundation_2x2", Side::West).chunks);
}

#[test]
fn a_miner_has_one_notch_and_turns_with_its_spots() {
    let sound = "Layout_FluidMiner 0 0 0 S: PumpDefault 14 11 0 W; PipeForward 4 10 0 E; FluidPortSender 8 17 0 S";
    assert_eq!(found(sound), [""; 0]);
    for (buildings, expected) in [
        ("PumpDefault 11 5 0 E", "11 5 0: Pump is not on one of a miner's spots"),
        ("ExtractorDefault 14 11 0 E", "14 11 0: Extractor is not on one of a miner's spots"),
        ("PipeForward 4 9 0 E", "4 9 0: Pipe stands on its platform's rim"),
        ("FluidPortSender 17 10 0 E", "17 10 0: Fluid Launcher stands on its platform's rim"),
    ] {
        assert_eq!(found(&format!("Layout_FluidMiner 0 0 0 S: {buildings}")), [expected]);
    }
}
