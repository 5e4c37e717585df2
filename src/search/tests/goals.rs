//! The game's own goals. They are other people's data, so these tests read them from the folder `SHAPESH_GOALS`.

use super::{board, factory, rows, seconds, shape, solve};
use crate::recipe::Factory;
use std::path::Path;

fn outside(name: &str) -> String {
    std::fs::read_to_string(Path::new(&std::env::var_os("SHAPESH_GOALS").unwrap()).join(name)).unwrap()
}

#[test]
#[ignore = "needs SHAPESH_GOALS; see docs/internals/colour.md"]
fn every_goal_gets_a_recipe_without_a_search() {
    let table = outside("game-goals.tsv");
    for row in rows(&table) {
        let factory = Factory::standard(board(row[0].parse().unwrap(), row[1].parse().unwrap()));
        if let Err(verdict) = solve(&shape(row[2], factory.board), &factory, &seconds(0)) {
            panic!("{}: {}", row[2], verdict.reason);
        }
    }
}

#[test]
#[ignore = "needs SHAPESH_GOALS; see docs/internals/colour.md"]
fn first_recipes_are_no_longer_than_the_web_solvers_best() {
    let table = outside("web-solver-recipes.tsv");
    for row in rows(&table) {
        let factory = factory(board(row[0].parse().unwrap(), 4), "", "+cut,+rotate_ccw,+rotate_180");
        let length = solve(&shape(row[1], factory.board), &factory, &seconds(0)).unwrap().length();
        assert!(length <= row[2].parse().unwrap_or(usize::MAX), "{} takes {length} steps", row[1]);
    }
}
