//! Shapes whose recipes are at hand.

use crate::budget::Deadline;
use crate::recipe::Move;
use crate::search::prove::six::{Expansion, Frontier};
use crate::shape::{Board, Form, Grid, Word};
use rustc_hash::{FxHashMap, FxHashSet};
use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError};

type AnyStock = Arc<dyn Any + Send + Sync>;

/// The stocks of the board last asked about, by their number of steps.
#[derive(Default)]
pub(crate) struct Stocks(Mutex<FxHashMap<(Board, usize), AnyStock>>);

impl Stocks {
    /// As `Stock::within`, but built only once.
    pub(crate) fn within<W: Word>(&self, grid: &Grid<W>, steps: usize, deadline: &Deadline) -> Option<Arc<Stock<W>>> {
        let kept = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (grid.board, steps);
        if let Some(stock) = kept().get(&key).and_then(|stock| Arc::clone(stock).downcast().ok()) {
            return Some(stock);
        }
        let stock = Arc::new(Stock::within(grid, steps, deadline)?);
        let mut kept = kept();
        kept.retain(|&(board, _), _| board == grid.board);
        kept.insert(key, stock.clone());
        Some(stock)
    }
}

/// Shapes, each with a recipe.
pub(crate) struct Stock<W> {
    moves: Vec<Move<W>>,
    /// Each shape, with the places in `moves` of its recipe.
    items: Vec<(Form<W>, Vec<u32>)>,
}

impl<W: Word> Stock<W> {
    fn start(grid: &Grid<W>) -> Self {
        Self { moves: Vec::new(), items: vec![(grid.start(), Vec::new())] }
    }

    /// Every shape that takes at most `steps`, with a shortest recipe.
    fn within(grid: &Grid<W>, steps: usize, deadline: &Deadline) -> Option<Self> {
        let (mut stock, mut seen) = (Self::start(grid), FxHashSet::from_iter([grid.start()]));
        for length in 1..=steps {
            stock.collect(&mut Frontier::new(grid), length, &mut seen, deadline)?;
        }
        Some(stock)
    }

    fn collect(
        &mut self,
        frontier: &mut Frontier<W>,
        left: usize,
        seen: &mut FxHashSet<Form<W>>,
        deadline: &Deadline,
    ) -> Option<()> {
        if left > 1 && deadline.has_passed() {
            return None;
        }
        for index in frontier.open() {
            let candidate = frontier.candidates[index];
            if (frontier.unused & !candidate.uses).count_ones() as usize >= left {
                continue;
            }
            if left > 1 {
                frontier.take(index, false, if left > 2 { Expansion::All } else { Expansion::Last });
                self.collect(frontier, left - 1, seen, deadline)?;
                frontier.undo();
                continue;
            }
            for form in candidate.results.into_iter().filter(|&form| seen.insert(form)) {
                self.add(form, frontier.moves().into_iter().chain([frontier.as_move(&candidate)]));
            }
        }
        Some(())
    }

    fn add(&mut self, form: Form<W>, recipe: impl IntoIterator<Item = Move<W>>) {
        let from = self.moves.len() as u32;
        self.moves.extend(recipe);
        self.items.push((form, (from..self.moves.len() as u32).collect()));
    }

    /// Every shape that `moves` make.
    pub(crate) fn of_recipe(grid: &Grid<W>, moves: &[Move<W>], deadline: &Deadline) -> Option<Self> {
        let mut stock = Self { moves: moves.to_vec(), ..Self::start(grid) };
        let mut places = FxHashMap::from_iter([(grid.start(), 0)]);
        for (place, step) in (0..).zip(moves) {
            if deadline.has_passed() {
                return None;
            }
            let [a, b] = step.inputs.map(|input| &stock.items[places[&input]].1[..]);
            let mut recipe = [a, b, &[place]].concat();
            recipe.sort();
            recipe.dedup();
            for form in step.results(grid) {
                places.entry(form).or_insert_with(|| {
                    stock.items.push((form, recipe.clone()));
                    stock.items.len() - 1
                });
            }
        }
        Some(stock)
    }

    /// Each shape and the length of its recipe.
    pub(crate) fn items(&self) -> impl Iterator<Item = (Form<W>, usize)> {
        self.items.iter().map(|(form, recipe)| (*form, recipe.len()))
    }

    pub(crate) fn recipe(&self, item: usize) -> (Form<W>, Vec<Move<W>>) {
        let (form, places) = &self.items[item];
        (*form, places.iter().map(|&place| self.moves[place as usize]).collect())
    }
}
