//! Craftability and first recipes, against labelled cases, full closures and random recipes.

mod closures;
mod explore;
mod labelled;
mod ledges;
mod locked;
mod random;
mod reasons;
pub(super) mod samples;
mod sweep;
mod tangles;

use crate::budget::Deadline;
use crate::craft::{self, Grain, Truth};
use crate::recipe::{Construction, Factory, Recipe, Step};
use crate::shape::{Form, Grid, Part, Word};
use crate::{Board, Shape};

fn grid<W: Word>(layers: usize, parts: usize) -> Grid<W> {
    Grid::new(Board::new(layers, parts).unwrap())
}

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|row| row.split('\t').collect())
}

fn form<W: Word>(code: &str) -> Form<W> {
    let parts = code.chars().filter_map(|letter| Part::ALL.into_iter().find(|part| part.letter() == letter));
    (0..).zip(parts).fold(Form::EMPTY, |form, (place, part)| form.with(Form::of(part, W::bit(place))))
}

fn shape<W: Word>(grid: &Grid<W>, form: Form<W>) -> Shape {
    let layer = |layer| (0..grid.parts).map(|part| form.at(grid.place(layer, part)).letter()).collect::<String>();
    Shape::parse(&(0..grid.layers).map(layer).collect::<Vec<_>>().join(":"), grid.board).unwrap()
}

fn answer<W: Word>(grid: &Grid<W>, form: Form<W>) -> Truth {
    craft::answer(grid, form, &Deadline::never())
}

fn label(craftable: bool) -> Truth {
    if craftable { Truth::True } else { Truth::False }
}

/// Builds a recipe in each grain, and replays it.
fn assert_builds<W: Word>(grid: &Grid<W>, form: Form<W>) {
    let target = shape(grid, form);
    for grain in [Grain::Coarse, Grain::Fine] {
        let mut construction = Construction::new(grid);
        let item = craft::build(&mut construction, form, grain, &Deadline::never());
        let moves = construction
            .moves(&[item.unwrap_or_else(|| panic!("no {grain:?} recipe for {target} on {}", grid.board)).form]);
        let steps = moves.iter().map(|step| Step::from_move(grid.board, step).unwrap()).collect();
        Recipe::replay(&Factory::standard(grid.board), std::slice::from_ref(&target), steps).unwrap();
    }
}

/// Checks the answer with and without its reason, and the recipe.
fn assert_label<W: Word>(grid: &Grid<W>, form: Form<W>, craftable: bool) {
    let answers = [answer(grid, form), craft::explain(grid, form, &Deadline::never()).answer];
    assert_eq!(answers, [label(craftable); 2], "{} on {}", shape(grid, form), grid.board);
    if craftable {
        assert_builds(grid, form);
    }
}
