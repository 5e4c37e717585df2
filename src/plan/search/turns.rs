//! The fewest rotators from one orientation of a shape to another.

use crate::physics::{Op, OpSet};
use std::collections::VecDeque;

pub(super) const ROTATORS: [Op; 3] = [Op::Rotate, Op::RotateCcw, Op::Rotate180];

/// For a shape with `period` different rotations, the rotators that move it each number of places clockwise.
pub(super) struct Turns {
    routes: Vec<Option<Vec<Op>>>,
    costs: Vec<f64>,
}

impl Turns {
    pub(super) fn new(ops: OpSet, parts: u32, period: usize, price: f64) -> Self {
        let mut routes = vec![None; period];
        let mut open = VecDeque::from([(0, Vec::new())]);
        while let Some((places, route)) = open.pop_front() {
            if routes[places].is_none() {
                for op in ROTATORS.into_iter().filter(|&op| ops.has(op)) {
                    open.push_back((
                        (places + op.places_turned(parts) as usize) % period,
                        [&route[..], &[op]].concat(),
                    ));
                }
                routes[places] = Some(route);
            }
        }
        let cost = |route: &Vec<Op>| route.len() as f64 * price;
        // Twice over, so that a difference of orientations needs no remainder.
        let costs = routes.iter().chain(&routes).map(|route| route.as_ref().map_or(f64::INFINITY, cost)).collect();
        Self { routes, costs }
    }

    /// Infinite if the factory cannot turn the shape so.
    #[inline]
    pub(super) fn cost(&self, from: u8, to: u8) -> f64 {
        self.costs[self.routes.len() + usize::from(to) - usize::from(from)]
    }

    pub(super) fn route(&self, from: u8, to: u8) -> &[Op] {
        let period = self.routes.len();
        self.routes[(period + usize::from(to) - usize::from(from)) % period].as_deref().unwrap_or_default()
    }
}
