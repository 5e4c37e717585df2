//! Players' blueprints, from the folders `blueprints` and `platforms` in the one that `SHAPESH_GOALS` names.

use super::{faults, outputs, rules, run};
use crate::blueprint::{Blueprint, End, Remark, Report, Role, Rule};
use std::path::PathBuf;

/// Each blueprint with its row of the index.
fn cases(folder: &str) -> Vec<(Blueprint, Vec<String>)> {
    let folder = PathBuf::from(std::env::var("SHAPESH_GOALS").expect("SHAPESH_GOALS names a folder")).join(folder);
    let read = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    let case = |row: &str| {
        let fields: Vec<_> = row.split('\t').map(String::from).collect();
        (Blueprint::decode(&read(&fields[0])).unwrap(), fields)
    };
    let cases: Vec<_> = read("index.tsv").lines().skip(1).map(case).collect();
    assert!(!cases.is_empty());
    cases
}

/// The three `columns` are the shapes and the paints that go in, and what comes out.
fn as_indexed(name: &str, blueprint: &Blueprint, columns: &[String]) -> Report {
    let (report, expected) = (run(blueprint, &columns[0], &columns[1]), rules(&columns[2], str::to_owned));
    assert_eq!((faults(&report), &report.omissions), (vec![], &vec![]), "{name}");
    for end in &report.outputs {
        let codes: Vec<_> = end.cargo.iter().map(ToString::to_string).collect();
        assert_eq!(codes, [Rule::first(&expected, end.tile).unwrap().as_str()], "{name} at {}", end.tile);
    }
    assert_eq!(outputs(&report).len(), expected.len(), "{name}");
    // Their authors built those with ports for full belts, which bears out the speeds and the simulator's ticks.
    let has = |role| blueprint.buildings.iter().any(|building| building.role() == Some(role));
    if has(Role::Launcher) && !has(Role::Extractor) {
        assert!(report.outputs.iter().all(|end| end.is_pipe || end.rate == Some(120.0)), "{name}");
    }
    report
}

#[test]
#[ignore = "needs SHAPESH_GOALS"]
fn real_blueprints_make_what_their_index_says() {
    for (blueprint, row) in cases("blueprints") {
        assert_eq!(as_indexed(&row[0], &blueprint, &row[3..6]).spare_arms.to_string(), row[6], "{}", row[0]);
    }
}

#[test]
#[ignore = "needs SHAPESH_GOALS"]
fn real_blueprints_of_platforms_have_the_ports_that_their_index_says() {
    for (blueprint, row) in cases("platforms") {
        let (name, report) = (&row[0], as_indexed(&row[0], &blueprint, &row[8..11]));
        let is_miner = row[1].ends_with("Miner");
        let count = |ends: &[End], is_pipe| ends.iter().filter(|end| end.is_pipe == is_pipe).count().to_string();
        let inputs = if is_miner { &[][..] } else { &report.inputs };
        let ports =
            [count(inputs, false), count(&report.outputs, false), count(inputs, true), count(&report.outputs, true)];
        assert_eq!(ports, row[4..8], "{name}");
        let harmless = match (report.spare_arms, &report.remarks[..]) {
            (0, []) => "-".into(),
            (0, [Remark::UnusedPorts(count, _)]) => format!("{count} unfed"),
            (count, []) => format!("{count} spare"),
            other => format!("{other:?}"),
        };
        assert_eq!((&harmless, report.bottlenecks.len()), (&row[11], (row[0] == "pump.spz2bp").into()), "{name}");
    }
}

#[test]
#[ignore = "needs SHAPESH_GOALS"]
fn real_blueprints_show_a_missing_belt() {
    let mut rng = fastrand::Rng::with_seed(15);
    // Without ports, a machine that loses its belt is only at the edge of a copied part.
    let has_ports = |whole: &Blueprint| whole.buildings.iter().any(|building| building.role() == Some(Role::Launcher));
    for (whole, row) in cases("blueprints").into_iter().filter(|case| has_ports(&case.0)) {
        let belts = (0..whole.buildings.len()).filter(|&place| whole.buildings[place].role() == Some(Role::Belt));
        for place in rng.choose_multiple(belts, 5) {
            let mut broken = whole.clone();
            let gone = broken.buildings.remove(place);
            let report = run(&broken, &row[3], &row[4]);
            let is_beside = |tile: super::Tile| (tile.x - gone.anchor.x).abs() + (tile.y - gone.anchor.y).abs() <= 1;
            // Between a splitter or a port and a merger or a port, a belt leaves only what may be spare.
            let is_seen = report.faults.iter().any(|fault| is_beside(fault.tile));
            let is_noted = report.spare_arms > row[6].parse().unwrap()
                || matches!(report.remarks[..], [Remark::UnusedPorts(..), ..]);
            assert!(is_seen || is_noted, "{} without {gone:?}", row[0]);
        }
    }
}
