//! How often each cell is used. One may be used twice while a layout is sought, at a price that rises wherever that lasts.

use super::grid::{Cell, floor};
use super::placement::Owner;

/// The cost of a cell on the ground. Each floor above it costs 1 more, so a line that needs no third floor has none.
pub(super) const TILE_COST: i32 = 8;
/// The price of a cell that nothing can pass.
pub(super) const CLOSED: i32 = 1 << 20;
/// What a second use of a cell costs at first.
const FIRST_PENALTY: i32 = 24;
/// The rise of the penalty for each rise in the cost of a first use, which keeps belts from a cell that is fought over.
const HISTORY: i32 = 12;

#[derive(Clone, Copy)]
struct Use {
    count: i32,
    penalty: i32,
    /// The cost of a first use.
    cost: i32,
    /// The numbers of the nets on it, each plus one, joined by exclusive or.
    nets: u32,
}

pub(super) struct Occupancy {
    uses: Vec<Use>,
    /// What one more use of each cell costs.
    pub prices: Vec<i32>,
    /// The uses of cells beyond their first.
    pub clashes: i32,
    /// The sum of the prices paid. Only its changes between two rises mean anything.
    pub cost: i32,
}

impl Occupancy {
    pub(super) fn new(owners: &[Owner]) -> Self {
        let cost =
            |(cell, &owner): (Cell, &Owner)| if owner == Owner::Closed { CLOSED } else { TILE_COST + floor(cell) };
        let prices = Vec::from_iter(owners.iter().enumerate().map(cost));
        let uses = prices.iter().map(|&cost| Use { count: 0, penalty: FIRST_PENALTY, cost, nets: 0 }).collect();
        Self { uses, prices, clashes: 0, cost: 0 }
    }

    /// Adds a use of `cell` by a net or else a part, or with a `change` of −1 takes one away.
    #[inline]
    pub(super) fn count(&mut self, cell: Cell, net: Option<usize>, change: i32) {
        let its = &mut self.uses[cell];
        let others = its.count.min(its.count + change);
        its.count += change;
        its.nets ^= net.map_or(0, |net| net as u32 + 1);
        self.clashes += change * others.min(1);
        self.cost += change * (its.cost % CLOSED + others * its.penalty);
        self.prices[cell] = its.cost + its.count * its.penalty;
    }

    /// What one more use of a cell costs because it is in use. For a port's lane, that is all.
    pub(super) fn penalty(&self, cell: Cell) -> i32 {
        self.uses[cell].count * self.uses[cell].penalty
    }

    pub(super) fn is_clash(&self, cell: Cell) -> bool {
        self.uses[cell].count > 1
    }

    /// The net on a cell, if that is its only use.
    pub(super) fn net_at(&self, cell: Cell) -> Option<usize> {
        (self.uses[cell].nets as usize).checked_sub(1).filter(|_| self.uses[cell].count == 1)
    }

    pub(super) fn raise(&mut self, cell: Cell, rise: i32) {
        let its = &mut self.uses[cell];
        its.cost += (its.penalty + rise - FIRST_PENALTY) / HISTORY - (its.penalty - FIRST_PENALTY) / HISTORY;
        its.penalty += rise;
        self.prices[cell] = its.cost + its.count * its.penalty;
    }

    /// Forgets what was fought over, and lets no cell be used twice from now on.
    pub(super) fn freeze(&mut self) {
        for (cell, its) in self.uses.iter_mut().enumerate() {
            (its.cost, its.penalty) = (if its.cost < CLOSED { TILE_COST + floor(cell) } else { CLOSED }, CLOSED / 64);
            self.prices[cell] = its.cost + its.count * its.penalty;
        }
    }
}
