//! Which wants a shape meets.

use super::want::{Fit, Lens, Want};
use crate::search::spelling::{spell, starts_with};
use crate::shape::{Form, Grid, Word};
use rustc_hash::FxHashMap;

/// The wants that share a lens, by their numbers.
struct Shelf<W> {
    lens: Lens,
    /// Rigid wants by the layers that they lose, then by their form.
    rigid: Vec<FxHashMap<Form<W>, usize>>,
    /// Dropped wants that allow no more parts, by their spelling.
    closed: FxHashMap<Form<W>, Vec<usize>>,
    /// Dropped wants under which more parts can overflow, by the first layer of their spelling.
    open: Vec<Opening<W>>,
}

/// The spellings that start with one layer.
struct Opening<W> {
    layer: Form<W>,
    wants: Vec<(Form<W>, usize)>,
}

pub(super) struct Matcher<W> {
    wants: Vec<Want<W>>,
    /// Those that share a cut are together.
    shelves: Vec<Shelf<W>>,
}

impl<W: Word> Matcher<W> {
    /// Indexes those of `wants` whose number is `kept`.
    pub(super) fn new(grid: &Grid<W>, wants: &[Want<W>], kept: impl Fn(usize) -> bool) -> Self {
        let mut shelves: Vec<Shelf<W>> = Vec::new();
        for (number, want) in wants.iter().enumerate().filter(|&(number, _)| kept(number)) {
            let new = || Shelf { lens: want.lens, rigid: Vec::new(), closed: FxHashMap::default(), open: Vec::new() };
            let shelf = find_or_add(&mut shelves, |shelf| shelf.lens == want.lens, new);
            let spelling = spell(grid, want.form);
            match want.fit {
                Fit::Rigid { lost } => {
                    shelf.rigid.resize_with(shelf.rigid.len().max(lost as usize + 1), FxHashMap::default);
                    shelf.rigid[lost as usize].insert(want.form, number);
                }
                Fit::Dropped { .. } if want.full_columns(grid) == 0 => {
                    shelf.closed.entry(spelling).or_default().push(number)
                }
                Fit::Dropped { .. } => {
                    let layer = spelling.only(grid.ground);
                    let new = || Opening { layer, wants: Vec::new() };
                    find_or_add(&mut shelf.open, |opening| opening.layer == layer, new).wants.push((spelling, number));
                }
            }
        }
        shelves.sort_by_key(|shelf| (shelf.lens.grows, shelf.lens.side));
        Self { wants: wants.to_vec(), shelves }
    }

    /// Roughly what one call of `matches` costs, in the units of `Beam::work`.
    pub(super) fn effort(&self, grid: &Grid<W>) -> u64 {
        self.shelves.len().max(1) as u64 * u64::from(grid.parts)
    }

    /// Tells `found` the number of each want that `form` meets, and after how many rotations.
    pub(super) fn matches(&self, grid: &Grid<W>, mut form: Form<W>, mut found: impl FnMut(usize, u32)) {
        for turns in 0..grid.parts {
            for shelves in self.shelves.chunk_by(|a, b| (a.lens.grows, a.lens.side) == (b.lens.grows, b.lens.side)) {
                let side = shelves[0].lens.cut(grid, form);
                for shelf in shelves {
                    self.on_shelf(grid, shelf, shelf.lens.narrow(grid, side), |number| found(number, turns));
                }
            }
            form = grid.rotate(form);
        }
    }

    #[inline]
    fn on_shelf(&self, grid: &Grid<W>, shelf: &Shelf<W>, view: Form<W>, mut found: impl FnMut(usize)) {
        for (lost, forms) in (0..).zip(&shelf.rigid) {
            if let Some(&number) = forms.get(&view.only(grid.lowest_layers(grid.layers - lost))) {
                found(number);
            }
        }
        if shelf.closed.is_empty() && shelf.open.is_empty() {
            return;
        }
        let spelling = spell(grid, view);

        let mut check = |number: usize| {
            if self.wants[number].accepts(grid, view) {
                found(number);
            }
        };
        shelf.closed.get(&spelling).into_iter().flatten().for_each(|&number| check(number));
        for opening in shelf.open.iter().filter(|opening| starts_with(spelling, opening.layer)) {
            opening
                .wants
                .iter()
                .filter(|(letters, _)| starts_with(spelling, *letters))
                .for_each(|&(_, number)| check(number));
        }
    }
}

fn find_or_add<T>(list: &mut Vec<T>, test: impl Fn(&T) -> bool, new: impl FnOnce() -> T) -> &mut T {
    let place = list.iter().position(test).unwrap_or_else(|| {
        list.push(new());
        list.len() - 1
    });
    &mut list[place]
}
