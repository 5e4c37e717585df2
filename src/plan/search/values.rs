//! What each shape of the pool costs when it is made on its own, with no by-product but its own rotations.

use super::forms::Forms;
use super::heuristic::Heuristic;
use super::pool::{ClassId, DerivationId, Input, Node, Pool, ShapeId, Way};
use super::schedule::Schedule;
use crate::search::Action;
use crate::shape::MAX_SIDE;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

/// What a derivation must gain over the last.
const LEAST_GAIN: f64 = 0.01;

/// Stages are counted once for each use, which on a large board could pass all bounds.
const MOST_STAGES: f32 = 1e6;

/// What a derivation is judged by. Its stages count, or it would grow without end for ever smaller gains.
#[inline]
fn score(Heuristic { stage, .. }: Heuristic) -> impl Fn(&Node) -> f64 + Copy {
    move |node| node.cost + stage * f64::from(node.stages)
}

/// One way to a shape, all the way from the start shapes. It never changes, and its inputs are older, so it has no loop.
struct Derivation {
    made: ShapeId,
    /// `None` for a start shape.
    step: Option<(Action, [DerivationId; 2])>,
    /// The orientations that are turned into `made`, as in a `Way`.
    gives: u8,
    twin: Option<u8>,
    /// The `mark` of every class on the way.
    marks: u128,
}

fn mark(class: ClassId) -> u128 {
    1 << (class.0 % u128::BITS)
}

#[derive(Default)]
pub(super) struct Derivations(Vec<Derivation>);

impl Pool {
    /// The choice for `input` with the least `value`, and that value.
    #[inline]
    pub(super) fn cheapest(&self, input: &Input, value: impl Fn(&Node) -> f64) -> Option<(ShapeId, f64)> {
        let valued = self.choices(input).iter().map(|&id| (id, value(&self[id])));
        valued.reduce(|best, next| if next.1 < best.1 { next } else { best })
    }

    /// The value of one run of `way`.
    #[inline]
    fn run_value(&self, way: &Way, value: impl Fn(&Node) -> f64) -> f64 {
        let input = |input| self.cheapest(input, &value).map_or(f64::INFINITY, |(_, value)| value);
        let second = if way.action.op.inputs() == 2 { input(&way.inputs[1]) } else { 0.0 };
        self.heuristic.price(way.action.op) + input(&way.inputs[0]) + second
    }

    /// The value of one shape of `class` in orientation `to`, from that of a run of `way`.
    #[inline]
    pub(super) fn delivered(&self, class: ClassId, way: &Way, run_value: f64, to: u8) -> f64 {
        let turns = self.turns(class);
        let single = run_value + turns.cost(way.gives, to);
        way.twin.map_or(single, |twin| (single + turns.cost(twin, to)) * self.heuristic.twin_share)
    }

    /// For each orientation of `class`, its least value and the way that has it.
    #[inline]
    fn best_ways(&self, class: ClassId, value: impl Fn(&Node) -> f64) -> [(f64, usize); MAX_SIDE] {
        let (ways, period) = (&self[class].ways, self[class].period);
        let (mut best, mut single) = ([(f64::INFINITY, 0); MAX_SIDE], [(f64::INFINITY, 0); MAX_SIDE]);
        let mut deliver = |run_value, index: usize| {
            for to in 0..period {
                let value = self.delivered(class, &ways[index], run_value, to);
                if value < best[usize::from(to)].0 {
                    best[usize::from(to)] = (value, index);
                }
            }
        };
        for (index, way) in ways.iter().enumerate() {
            let run_value = self.run_value(way, &value);
            if way.twin.is_some() {
                deliver(run_value, index);
            } else if run_value < single[usize::from(way.gives)].0 {
                single[usize::from(way.gives)] = (run_value, index);
            }
        }
        let singles = single[..period.into()].iter().filter(|single| single.0.is_finite());
        singles.for_each(|&(run_value, index)| deliver(run_value, index));
        best
    }
}

impl Derivations {
    fn add(&mut self, pool: &mut Pool, (cost, stages): (f64, f32), derivation: Derivation) {
        let node = &mut pool[derivation.made];
        (node.cost, node.stages, node.derivation) = (cost, stages, DerivationId(self.0.len() as u32));
        node.estimate = node.estimate.min(cost);
        self.0.push(derivation);
    }

    pub(super) fn supply(&mut self, pool: &mut Pool, start: ShapeId, price: f64) {
        let (class, gives) = (pool[start].class, pool.orientation(start));
        for (to, made) in (0..).zip(pool[class].shapes()) {
            let cost = price + pool.turns(class).cost(gives, to);
            if cost < pool[made].cost {
                self.add(pool, (cost, 0.0), Derivation { made, step: None, gives, twin: None, marks: mark(class) });
            }
        }
    }

    /// Whether one of `open` makes some rotation of `class` on its way.
    fn passes(&self, pool: &Pool, mut open: Vec<DerivationId>, class: ClassId) -> bool {
        let mut seen = FxHashSet::default();
        while let Some(id) = open.pop() {
            let derivation = &self.0[id.0 as usize];
            if pool[derivation.made].class == class {
                return true;
            } else if derivation.marks & mark(class) != 0 && seen.insert(id) {
                open.extend(derivation.step.iter().flat_map(|(_, inputs)| inputs));
            }
        }
        false
    }

    /// Makes `made` by `way` from now on, if that is a gain and the way does not need the shape itself.
    ///
    /// Such a way would gain a little on each round, and leave a plan with hundreds of ever rarer stages.
    fn derive(&mut self, pool: &mut Pool, made: ShapeId, way: Way) {
        let (Way { action, gives, twin, .. }, class, to) = (way, pool[made].class, pool.orientation(made));
        let sources =
            way.inputs.map(|input| &pool[pool.cheapest(&input, score(pool.heuristic)).map_or(made, |(id, _)| id)]);
        let taken = &sources[..action.op.inputs()];
        let run_cost = pool.heuristic.price(action.op) + taken.iter().map(|source| source.cost).sum::<f64>();
        let rotators: usize =
            std::iter::once(gives).chain(twin).map(|from| pool.turns(class).route(from, to).len()).sum();
        let is_shared = std::ptr::eq(sources[0], sources[1]);
        let stages = (1 + rotators) as f32 + sources[0].stages + if is_shared { 0.0 } else { sources[1].stages };
        let (cost, stages) = (pool.delivered(class, &way, run_cost, to), stages.min(MOST_STAGES));
        if (cost + pool.heuristic.stage * f64::from(stages)) * (1.0 + 1e-9) + LEAST_GAIN
            < score(pool.heuristic)(&pool[made])
        {
            let inputs = sources.map(|source| source.derivation);
            if pool[made].cost.is_finite() && self.passes(pool, inputs.into(), class) {
                return;
            }
            let marks = inputs.iter().fold(mark(class), |marks, input| marks | self.0[input.0 as usize].marks);
            self.add(pool, (cost, stages), Derivation { made, step: Some((action, inputs)), gives, twin, marks });
        }
    }

    /// Brings the costs and estimates of `class` up to date with those of its ways' inputs.
    pub(super) fn update(&mut self, pool: &mut Pool, class: ClassId) {
        pool.work += 2 + pool[class].ways.len() as u64 / 3;
        let (scores, estimates) =
            (pool.best_ways(class, score(pool.heuristic)), pool.best_ways(class, |node| node.estimate));
        for (made, ((rough, way), (estimate, _))) in pool[class].shapes().zip(scores.into_iter().zip(estimates)) {
            if rough < score(pool.heuristic)(&pool[made]) {
                self.derive(pool, made, pool[class].ways[way]);
            }
            if pool[class].is_expanded {
                pool[made].estimate = estimate.min(pool[made].cost);
            }
        }
    }

    /// The runs that make these amounts of shapes, each of which must have a cost.
    pub(super) fn schedule(&self, pool: &mut Pool, forms: &mut dyn Forms, amounts: &[(ShapeId, f64)]) -> Schedule {
        let mut open = BTreeMap::<DerivationId, f64>::new();
        amounts.iter().for_each(|&(id, amount)| *open.entry(pool[id].derivation).or_default() += amount);
        let mut runs = Vec::new();
        while let Some((id, amount)) = open.pop_last() {
            let Derivation { made, step, gives, twin, .. } = self.0[id.0 as usize];
            let (class, amount) = (pool[made].class, if twin.is_some() { amount / 2.0 } else { amount });
            let first = runs.len();
            if let Some((action, inputs)) = step {
                inputs[..action.op.inputs()].iter().for_each(|&input| *open.entry(input).or_default() += amount);
                runs.push((forms.run(pool, action, inputs.map(|input| self.0[input.0 as usize].made)), amount));
            }
            for from in std::iter::once(gives).chain(twin) {
                runs.extend(pool.route(pool[class].shape(from), made).map(|run| (run, amount)));
            }
            runs[first..].reverse();
        }
        runs.reverse();
        Schedule(runs)
    }
}
