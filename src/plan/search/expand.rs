//! Adding ways to the pool, backward from a shape by the rules.

use super::pool::{ClassId, Input, ShapeId, Way};
use super::workspace::Workspace;
use crate::physics::Op;

/// On a board wider than this, a by-product is tried only in a few orientations.
const NARROW: u32 = 8;

impl Workspace {
    /// Adds every way to `class` that the rules know.
    pub(super) fn expand(&mut self, class: ClassId) {
        self.pool[class].is_expanded = true;
        let (first, period, parts) = (self.pool[class].shape(0), self.pool[class].period, self.pool.parts);
        for (action, inputs) in self.forms.last_steps(&mut self.pool, first) {
            // The pool is sure to lack these, unless it was given them, and a repeat does no harm.
            for gives in 0..period {
                let inputs = inputs.map(|id| Input::Exactly(self.pool.turned(id, gives.into())));
                self.pool[class].ways.push(Way { action, inputs, gives, twin: None });
            }
        }
        // On an even width, half a turn gives the rest.
        let orientations = if parts.is_multiple_of(2) { parts / 2 } else { parts };
        for id in self.pool[class].shapes().take(orientations as usize) {
            if self.forms.cuts_cleanly(&self.pool, id) {
                self.join_halves(id);
            }
            let is_tried = |places: &u32| parts <= NARROW || [0, 1, parts / 4, parts / 2, parts - 1].contains(places);
            for places in (0..period.into()).filter(is_tried) {
                let twins = [id, self.pool.turned(id, places)];
                self.forms.before_pair(&mut self.pool, twins).into_iter().for_each(|run| self.pool.add_run(run, false));
            }
        }
    }

    /// Adds the ways that take each half of `id` from wherever it comes cheapest.
    fn join_halves(&mut self, id: ShapeId) {
        let Self { pool, forms, .. } = self;
        let [east, west] = forms.halves(pool, id);
        let (Some(first), Some(last)) = (east.or(west), west.or(east)) else { return };
        for (side, half) in [east, west].into_iter().enumerate().filter_map(|(side, half)| Some((side, half?))) {
            if !pool.halves.entry(half).or_default().is_expanded {
                for places in pool.symmetries(Op::Cut) {
                    pool.halves.entry(pool.turned(half, places)).or_default().is_expanded = true;
                }
                forms.wholes(pool, half, side).into_iter().for_each(|whole| pool.add_source(half, whole));
            }
        }
        for places in pool.symmetries(Op::Cut) {
            let source =
                |half| Input::WithHalf(pool.halves.get_index_of(&pool.turned(half, places)).unwrap_or(0) as u32);
            let op = match east.and(west) {
                Some(_) => Op::Swap,
                None if east.is_some() == (places == 0) && pool.ops.has(Op::DestroyHalf) => Op::DestroyHalf,
                None => Op::Cut,
            };
            if pool.ops.has(op) {
                let (inputs, gives) = ([first, last].map(source), pool.orientation(pool.turned(id, places)));
                pool.add_way(pool[id].class, Way { action: op.into(), inputs, gives, twin: None });
            }
        }
    }
}
