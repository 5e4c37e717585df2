//! The game's own goals. They are other people's data, so these tests read them from ../shared when it is there.

use crate::{board, factory, rows, seconds, shape, solve};
use shapesh::recipe::Factory;
use std::path::Path;

fn outside(name: &str) -> Option<String> {
    let table = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/outside").join(name));
    table.inspect_err(|error| eprintln!("skipped: ../shared/outside/{name}: {error}")).ok()
}

#[test]
fn every_goal_gets_a_recipe_without_a_search() {
    let Some(table) = outside("game-goals.tsv") else { return };
    for row in rows(&table) {
        let factory = Factory::standard(board(row[0].parse().unwrap(), row[1].parse().unwrap()));
        if let Err(verdict) = solve(&shape(row[2], factory.board), &factory, &seconds(0)) {
            panic!("{}: {}", row[2], verdict.reason);
        }
    }
}

#[test]
fn first_recipes_are_no_longer_than_the_web_solvers_best() {
    let Some(table) = outside("web-solver-recipes.tsv") else { return };
    for row in rows(&table) {
        let factory = factory(board(row[0].parse().unwrap(), 4), "", "+cut,+rotate_ccw,+rotate_180");
        let length = solve(&shape(row[1], factory.board), &factory, &seconds(0)).unwrap().length();
        assert!(length <= row[2].parse().unwrap_or(usize::MAX), "{} takes {length} steps", row[1]);
    }
}
