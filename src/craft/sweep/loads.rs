//! Loads: the small shapes without gaps or crystals that a sweep drops, and what each would cost to make.

use crate::physics::Op;
use crate::shape::{Board, Form, Grid};
use rustc_hash::FxHashMap;

/// Six layers of twenty parts fit in a `u128`.
const MOST_LAYERS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LoadId(u32);

/// What can be seen of a load from above.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    /// The top part of each column.
    pub top: Form<u32>,
    /// The columns whose top differs from that of the next one clockwise.
    pub edges: u32,
}

struct Load {
    form: Form<u128>,
    outline: Outline,
    /// The load turned by one place, its east half and its west half. They are looked up when first needed.
    related: Option<[LoadId; 3]>,
}

/// A load, or a half of one, that comes of turning `from`, which is made already.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub id: LoadId,
    pub outline: Outline,
    pub from: LoadId,
    pub turns: u32,
}

/// Everything that turning the made loads gives, cheapest first.
#[derive(Default)]
pub(super) struct Offers {
    pub wholes: Vec<Offer>,
    pub halves: [Vec<Offer>; 2],
}

/// The loads that one recipe has made, and the steps that made them.
#[derive(Clone, Default)]
pub(super) struct Pool {
    pub made: Vec<LoadId>,
    pub steps: Vec<(Op, [LoadId; 2])>,
}

/// Every load that has come up, by number.
pub(super) struct Loads {
    pub grid: Grid<u128>,
    all: Vec<Load>,
    ids: FxHashMap<Form<u128>, LoadId>,
}

impl Loads {
    pub(super) fn new(board: Board) -> Self {
        let board = Board::new(board.layers().min(MOST_LAYERS), board.parts()).expect("a lower board is a board");
        Self { grid: Grid::new(board), all: Vec::new(), ids: FxHashMap::default() }
    }

    pub(super) fn form(&self, id: LoadId) -> Form<u128> {
        self.all[id.0 as usize].form
    }

    pub(super) fn id(&mut self, form: Form<u128>) -> LoadId {
        *self.ids.entry(form).or_insert_with(|| {
            let grid = &self.grid;
            let top = form.without(grid.down(form.filled())).map(|plane| grid.at_or_below(plane) & grid.ground);
            let next = top.map(|plane| grid.anticlockwise(plane));
            let edges = (top.firm ^ next.firm) | (top.special ^ next.special);
            let outline = Outline { top: top.map(|plane| plane as u32), edges: edges as u32 };
            self.all.push(Load { form, outline, related: None });
            LoadId(self.all.len() as u32 - 1)
        })
    }

    fn related(&mut self, id: LoadId) -> [LoadId; 3] {
        self.all[id.0 as usize].related.unwrap_or_else(|| {
            let (grid, form) = (&self.grid, self.form(id));
            let related = [grid.rotate(form), form.only(grid.east), form.only(grid.west)].map(|form| self.id(form));
            *self.all[id.0 as usize].related.insert(related)
        })
    }

    pub(super) fn offers(&mut self, pool: &Pool) -> Offers {
        let mut offers = Offers::default();
        // For each load, whether it is on offer whole, as an east half and as a west half.
        let mut seen = vec![[false; 3]; self.all.len()];
        let mut front: Vec<_> = pool.made.iter().map(|&id| (id, id)).collect();
        for turns in 0..self.grid.parts {
            front.retain_mut(|(from, id)| {
                let [turned, east, west] = self.related(*id);
                seen.resize(self.all.len(), [false; 3]);
                let is_new = !seen[id.0 as usize][0];
                let [east_halves, west_halves] = &mut offers.halves;
                let lists = [(*id, &mut offers.wholes), (east, east_halves), (west, west_halves)];
                for (role, (id, list)) in lists.into_iter().enumerate() {
                    if !std::mem::replace(&mut seen[id.0 as usize][role], true) {
                        list.push(Offer { id, outline: self.all[id.0 as usize].outline, from: *from, turns });
                    }
                }
                *id = turned;
                is_new
            });
        }
        offers
    }

    /// Takes a step, unless the pool has its first result already, and gives that result.
    pub(super) fn make(&mut self, pool: &mut Pool, op: Op, inputs: [LoadId; 2]) -> LoadId {
        let results = self.grid.apply(op, self.form(inputs[0]), self.form(inputs[1]));
        let first = self.id(results[0]);
        if !pool.made.contains(&first) {
            pool.steps.push((op, inputs));
            pool.made.push(first);
            if op == Op::Swap && !results[1].is_empty() {
                pool.made.push(self.id(results[1]));
            }
        }
        first
    }

    pub(super) fn turn(&mut self, pool: &mut Pool, from: LoadId, turns: u32) -> LoadId {
        (0..turns).fold(from, |id, _| self.make(pool, Op::Rotate, [id; 2]))
    }
}
