//! Growing the pool where it promises most: down from a shape along its best ways, and back up with what was learnt.

use super::pool::{ClassId, ShapeId};
use super::workspace::Workspace;

/// The most steps from the shape at which a trial begins.
const DEEPEST: usize = 48;

pub(super) struct Trial {
    /// The most that chance adds to an estimate, so that the second best gets its turn.
    noise: f64,
    /// How much dearer than expected a shape may turn out before the trial leaves it.
    tolerance: f64,
    /// The pool's work at which to turn back.
    end: u64,
    path: Vec<ClassId>,
    visited: Vec<ClassId>,
}

impl Trial {
    pub(super) fn new(noise: f64, tolerance: f64, end: u64) -> Self {
        Self { noise, tolerance, end, path: Vec::new(), visited: Vec::new() }
    }
}

impl Workspace {
    pub(super) fn descend(&mut self, trial: &mut Trial, id: ShapeId) {
        let (class, expected) = (self.pool[id].class, self.pool[id].estimate);
        let is_spent = trial.path.len() >= DEEPEST || self.pool.work >= trial.end;
        let is_plentiful = self.starts.contains_key(&id) && self.limits.iter().all(|limit| limit.0 != id);
        if is_spent || is_plentiful || trial.visited.contains(&class) {
            return;
        }
        trial.visited.push(class);
        if !self.pool[class].is_expanded {
            self.expand(class);
            self.derivations.update(&mut self.pool, class);
            if self.pool[id].estimate > expected + trial.tolerance {
                return;
            }
        }
        trial.path.push(class);
        for input in self.choose(trial, id).into_iter().flatten() {
            let node = &self.pool[input];
            if node.estimate < node.cost || !self.pool[node.class].is_expanded || self.rng.u8(..4) == 0 {
                self.descend(trial, input);
            }
        }
        trial.path.pop();
        self.derivations.update(&mut self.pool, class);
    }

    /// The inputs of the way to `id` that looks cheapest, and does not go back to a shape on the trial's path.
    fn choose(&mut self, trial: &Trial, id: ShapeId) -> Option<[ShapeId; 2]> {
        let (pool, rng) = (&self.pool, &mut self.rng);
        let (class, to) = (pool[id].class, pool.orientation(id));
        let mut best = (f64::INFINITY, None);
        for way in &pool[class].ways {
            let (mut value, mut inputs) = (pool.heuristic.price(way.action.op), [id; 2]);
            for (place, input) in way.inputs[..way.action.op.inputs()].iter().enumerate() {
                let mut least = f64::INFINITY;
                for &choice in pool.choices(input) {
                    let estimate = pool[choice].estimate + trial.noise * rng.f64();
                    if estimate < least && !trial.path.contains(&pool[choice].class) {
                        (least, inputs[place]) = (estimate, choice);
                    }
                }
                value += least;
            }
            let value = pool.delivered(class, way, value, to);
            if value < best.0 {
                best = (value, Some(inputs));
            }
        }
        self.pool.work += self.pool[class].ways.len() as u64 / 3;
        best.1
    }
}
