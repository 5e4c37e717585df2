//! Lists for people who study shapes: the craftable ones that match a pattern, and what gives one.

use super::decide::answer;
use super::source::Candidates;
use super::{Truth, column};
use crate::budget::Deadline;
use crate::physics::Op;
use crate::recipe::{Move, Step};
use crate::shape::{Board, CodeError, Form, Grid, Part, Shape, Wide, Word, with_grid};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;
use std::iter::from_fn;

/// The first things of some kind that were found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Listing<T> {
    pub items: Vec<T>,
    /// False if time ran out, a shape was passed over because it is undecided, or only some candidates were tried.
    pub complete: bool,
}

impl<T> Listing<T> {
    /// The first `limit` candidates whose answer is `True`.
    fn of(candidates: impl Iterator<Item = (Truth, T)>, limit: usize, deadline: &Deadline) -> Self {
        let mut complete = true;
        let decided = candidates.inspect(|(answer, _)| complete &= *answer != Truth::Unknown);
        let items: Vec<_> =
            decided.filter(|(answer, _)| *answer == Truth::True).map(|(_, item)| item).take(limit).collect();
        Self { complete: complete && (items.len() == limit || !deadline.has_passed()), items }
    }
}

/// Up to `limit` craftable shapes that match `pattern`, a code in short notation in which `?` is any part.
pub(crate) fn find(
    pattern: &str,
    board: Board,
    limit: usize,
    deadline: &Deadline,
) -> Result<Listing<Shape>, CodeError> {
    let [fixed, widest] = Shape::parse_pattern(pattern, board)?.map(|shape| shape.form::<Wide>());
    let wild = widest.filled() & !fixed.filled();
    with_grid!(board, grid => {
        let found = matches(grid, fixed.map(|plane| Word::from_wide(&plane)), Word::from_wide(&wild), deadline);
        Ok(Listing::of(found.map(|form| (answer(grid, form, deadline), Shape::bare(board, form))), limit, deadline))
    })
}

/// The ways to fill the `wild` cells, from the ground up, less some that cannot be craftable.
fn matches<W: Word>(grid: &Grid<W>, fixed: Form<W>, wild: W, deadline: &Deadline) -> impl Iterator<Item = Form<W>> {
    let mut open = vec![(fixed, wild)];
    from_fn(move || {
        while let Some((form, wild)) = open.pop().filter(|_| !deadline.has_passed()) {
            // Nothing supports more than a crystal does, and nothing suits a column better than a solid or a base of pins.
            let at_best = grid.supported(form.with(Form::of(Part::Crystal, wild)));
            let base = wild & grid.at_or_below(form.pins());
            let kindest = form.with(Form::of(Part::Pin, base)).with(Form::of(Part::Solid, wild & !base));
            let is_lasting = |(_, flaw)| flaw != column::Flaw::NoLedge;
            if (form.filled() & !at_best).any() || column::flaw(grid, kindest).is_some_and(is_lasting) {
                continue;
            }
            if wild.none() {
                return Some(form);
            }
            let cell = W::bit(wild.lowest());
            open.extend(Part::ALL.into_iter().rev().map(|part| (form.with(Form::of(part, cell)), wild & !cell)));
        }
        None
    })
}

/// Up to `limit` craftable shapes from which `op`, which takes one input, makes the structure of `shape`.
pub(crate) fn inputs(shape: &Shape, op: Op, limit: usize, deadline: &Deadline) -> Listing<Shape> {
    debug_assert_eq!(op.inputs(), 1);
    with_grid!(shape.board(), grid => {
        if !op.suits_width(grid.parts) || is_hopeless(grid, shape.form(), deadline) {
            return Listing { items: Vec::new(), complete: true };
        }
        let judged = |form| (answer(grid, form, deadline), Shape::bare(grid.board, form));
        Listing::of(Candidates::new(grid, op, shape.form(), deadline).map(judged), limit, deadline)
    })
}

/// Whether `form` is soon seen to be impossible. Then no craftable shape gives it.
fn is_hopeless<W: Word>(grid: &Grid<W>, form: Form<W>, deadline: &Deadline) -> bool {
    answer(grid, form, &deadline.share(4)) == Truth::False
}

type Inputs<'a, W> = Box<dyn Iterator<Item = [Form<W>; 2]> + 'a>;

/// Up to `limit` steps that give the structure of `shape` from other, craftable shapes.
///
/// The operations take turns. Given room, every push, growth and `destroy_half` is listed, but few stacks and swaps.
pub(crate) fn sources(shape: &Shape, limit: usize, deadline: &Deadline) -> Listing<Step> {
    with_grid!(shape.board(), grid => {
        let judged = moves(grid, shape.form(), deadline).filter_map(|step| {
            let answers = step.inputs.map(|input| answer(grid, input, deadline));
            let worst = [Truth::False, Truth::Unknown].into_iter().find(|bad| answers.contains(bad));
            Some((worst.unwrap_or(Truth::True), Step::from_move(grid.board, &step).ok()?))
        });
        let is_hopeless = is_hopeless(grid, shape.form(), deadline);
        Listing { complete: is_hopeless, ..Listing::of(judged.take_while(|_| !is_hopeless), limit, deadline) }
    })
}

fn moves<'a, W: Word>(grid: &'a Grid<W>, form: Form<W>, deadline: &'a Deadline) -> impl Iterator<Item = Move<W>> + 'a {
    let every = |op| (op, Box::new(Candidates::new(grid, op, form, deadline).map(|input| [input; 2])) as Inputs<W>);
    let mut turns = VecDeque::from([
        (Op::Stack, Box::new(unstacked(grid, form)) as Inputs<W>),
        (Op::Swap, Box::new(unswapped(grid, form))),
    ]);
    turns.extend([Op::PinPush, Op::CrystalGenerator, Op::DestroyHalf, Op::Rotate].map(every));
    let mut seen = FxHashSet::default();
    let candidates = from_fn(move || {
        while let Some((op, mut rest)) = turns.pop_front().filter(|_| !deadline.has_passed()) {
            if let Some(inputs) = rest.next() {
                turns.push_back((op, rest));
                return Some(Move { op, inputs });
            }
        }
        None
    });
    candidates
        .filter(move |step| !step.inputs.contains(&form) && step.results(grid).contains(&form) && seen.insert(*step))
}

/// Each way to split off a top that has no crystal, smallest first.
fn unstacked<W: Word>(grid: &Grid<W>, form: Form<W>) -> impl Iterator<Item = [Form<W>; 2]> {
    let mut bottoms = VecDeque::from([form]);
    let mut seen = FxHashSet::default();
    from_fn(move || {
        let bottom = bottoms.pop_front()?;
        let uncovered = bottom.filled() & !bottom.crystals() & !grid.at_or_below(grid.down(bottom.filled()));
        let smaller = uncovered.places().map(|place| bottom.without(W::bit(place)));
        bottoms.extend(smaller.filter(|smaller| !smaller.is_empty() && seen.insert(*smaller)));
        Some([bottom, grid.settle(form.without(bottom.filled()))])
    })
}

/// Each half beside simple junk: solids, nothing, pins or crystals, up to each height.
fn unswapped<W: Word>(grid: &Grid<W>, form: Form<W>) -> impl Iterator<Item = [Form<W>; 2]> {
    let (east, west) = (form.only(grid.east), form.only(grid.west));
    let heights = (1..=grid.layers).map(|height| grid.lowest_layers(height));
    let junk =
        heights.flat_map(|cells| [Part::Solid, Part::Gap, Part::Pin, Part::Crystal].map(|part| Form::of(part, cells)));
    junk.map(move |junk| [east.with(junk.only(grid.west)), west.with(junk.only(grid.east))])
}
