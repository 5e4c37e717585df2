//! Support as constraints: that a shape stands, whole or split by a cut.

use super::formula::Edge;
use super::rules::{Rules, Symbolic};
use batsat::Lit;

/// Whether support is barred between a part and the next one clockwise: going clockwise, and coming back.
type Bars = [Lit; 2];

impl Rules {
    pub(super) fn no_bars(&self) -> Vec<Bars> {
        vec![[!self.formula.yes; 2]; self.parts]
    }

    /// The ways in which support spreads.
    pub(super) fn support_edges(&mut self, shape: &Symbolic, bars: &[Bars]) -> Vec<Edge> {
        let mut edges = Vec::new();
        for to in self.places() {
            let (cell, next) = (shape[to], self.clockwise(to));
            let below = to.checked_sub(self.parts);
            edges.push(Edge { from: below, to, open: cell.filled });
            let is_held = self.formula.only_if(&[self.goes_on[to % self.parts], cell.firm]);
            edges.push(Edge { from: None, to, open: is_held });
            if let Some(below) = below {
                let open = self.formula.and(cell.crystal, shape[below].crystal);
                edges.push(Edge { from: Some(to), to: below, open });
            }
            let both_firm = self.formula.and(cell.firm, shape[next].firm);
            let [forth, back] = bars[to % self.parts].map(|barred| self.formula.and(both_firm, !barred));
            edges.extend([Edge { from: Some(to), to: next, open: forth }, Edge { from: Some(next), to, open: back }]);
        }
        edges
    }

    pub(super) fn require_standing(&mut self, shape: &Symbolic) {
        self.require_standing_within(shape, &self.no_bars());
    }

    fn require_standing_within(&mut self, shape: &Symbolic, bars: &[Bars]) {
        let mut edges = self.support_edges(shape, bars);
        let mut supported: Vec<_> = shape.iter().map(|cell| cell.filled).collect();
        // One more node over each column carries support that goes up out of sight and comes down to a crystal.
        for (part, top) in self.top().enumerate().filter(|_| self.is_open_above) {
            let (above, next) = (top + self.parts, self.clockwise(top) + self.parts);
            supported.push(self.formula.fresh());
            let ways = [
                (top, above, self.formula.yes),
                (above, top, shape[top].crystal),
                (above, next, !bars[part][0]),
                (next, above, !bars[part][1]),
            ];
            edges.extend(ways.map(|(from, to, open)| Edge { from: Some(from), to, open }));
        }
        self.formula.require_chains(&supported, edges);
    }

    /// If `goal` holds, the shape stands even when it is split along some cut. Gives each cut, by the part before it.
    ///
    /// `plain` is empty, or has a literal for each column that lets it lean on one neighbour at most.
    pub(super) fn require_joined(&mut self, shape: &Symbolic, goal: Lit, plain: &[Lit]) -> Vec<Lit> {
        let parts = self.parts;
        let parted: Vec<_> = (0..parts).map(|_| self.formula.only_if(&[goal])).collect();
        let cuts: Vec<_> =
            (0..parts).map(|part| self.formula.only_if(&[parted[part], parted[(part + parts / 2) % parts]])).collect();
        self.formula.require(&[goal], &cuts);
        let mut bars: Vec<_> = parted.iter().map(|&parted| [parted; 2]).collect();
        if !plain.is_empty() {
            // Support may also be barred where no cut passes.
            for bar in bars.as_flattened_mut() {
                let parted = std::mem::replace(bar, self.formula.fresh());
                self.formula.require(&[parted], &[*bar]);
            }
            for (part, &is_plain) in plain.iter().enumerate() {
                self.formula.require(&[is_plain], &[bars[(part + parts - 1) % parts][0], bars[part][1]]);
            }
        }
        self.require_standing_within(shape, &bars);
        cuts
    }
}
