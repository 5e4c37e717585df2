//! Players' blueprints, from the folder `blueprints` in the one that `SHAPESH_GOALS` names.

use super::{feed, rules};
use crate::blueprint::simulate::simulate;
use crate::blueprint::{Blueprint, Role, Rule};
use crate::shape::Board;
use std::path::PathBuf;

/// Each blueprint with its row of the index.
fn cases() -> Vec<(Blueprint, Vec<String>)> {
    let folder =
        PathBuf::from(std::env::var("SHAPESH_GOALS").expect("SHAPESH_GOALS names a folder")).join("blueprints");
    let read = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    let case = |row: &str| {
        let fields: Vec<_> = row.split('\t').map(String::from).collect();
        (Blueprint::decode(&read(&fields[0])).unwrap(), fields)
    };
    let cases: Vec<_> = read("index.tsv").lines().skip(1).map(case).collect();
    assert!(!cases.is_empty());
    cases
}

#[test]
#[ignore = "needs SHAPESH_GOALS"]
fn real_blueprints_make_what_their_index_says() {
    for (blueprint, row) in cases() {
        let (name, report) = (&row[0], simulate(&blueprint, Board::default(), &feed(&row[3], &row[4])));
        assert_eq!(report.faults, [], "{name}");
        assert_eq!(report.omissions, [], "{name}");
        assert_eq!(report.spare_arms.to_string(), row[6], "{name}");
        let expected = rules(&row[5], str::to_owned);
        for end in &report.outputs {
            let codes: Vec<_> = end.cargo.iter().map(ToString::to_string).collect();
            assert_eq!(codes, [Rule::first(&expected, end.tile).unwrap().as_str()], "{name} at {}", end.tile);
        }
        assert_eq!(super::outputs(&report).len(), expected.len(), "{name}");
        // Their authors built those with ports for full belts, which bears out the speeds and the simulator's ticks.
        if report.buildings.contains_key("BeltPortSenderInternalVariant") {
            assert!(report.outputs.iter().all(|end| end.is_pipe || end.rate == Some(120.0)), "{name}");
        }
    }
}

#[test]
#[ignore = "needs SHAPESH_GOALS"]
fn real_blueprints_show_a_missing_belt() {
    let mut rng = fastrand::Rng::with_seed(15);
    for (whole, row) in cases() {
        let is_belt = |place: &usize| whole.buildings[*place].model().is_some_and(|model| model.role == Role::Belt);
        let belts: Vec<_> = (0..whole.buildings.len()).filter(is_belt).collect();
        for place in rng.choose_multiple(belts, 5) {
            let mut broken = whole.clone();
            let gone = broken.buildings.remove(place);
            let report = simulate(&broken, Board::default(), &feed(&row[3], &row[4]));
            let is_beside = |tile: super::Tile| (tile.x - gone.anchor.x).abs() + (tile.y - gone.anchor.y).abs() <= 1;
            // Between a splitter and a merger, a belt leaves only two spare arms.
            let is_seen = report.faults.iter().any(|fault| is_beside(fault.tile));
            assert!(is_seen || report.spare_arms > row[6].parse().unwrap(), "{} without {gone:?}", row[0]);
        }
    }
}
