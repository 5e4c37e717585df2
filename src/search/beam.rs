//! A beam search forward over sets of shapes, steered by a `Guide`.

use super::guide::{Costs, Guide, LANES, NEVER};
use super::steps::steps_on;
use super::workers;
use crate::budget::Deadline;
use crate::physics::Op;
use crate::recipe::Move;
use crate::shape::{Form, Word};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::hash::BuildHasher;

pub fn knob(name: &str, default: i64) -> i64 {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}
macro_rules! knob {
    ($n:literal, $d:expr) => {{
        static K: std::sync::OnceLock<i64> = std::sync::OnceLock::new();
        *K.get_or_init(|| crate::search::beam::knob($n, $d))
    }};
}

/// A partial recipe: one step more than its parent.
#[derive(Clone, Copy)]
struct State<W> {
    parent: Option<u32>,
    step: Move<W>,
    /// The shapes that the step adds, or the empty shape in their place.
    added: [Form<W>; 2],
    /// Equal for equal sets of shapes.
    fingerprint: u64,
    /// Lower is better.
    score: u32,
}

/// One thread's memory.
pub struct Scout<W> {
    costs: Costs,
    /// Where in `nodes` those that a shape meets are listed.
    met: FxHashMap<Form<W>, (u32, u32)>,
    nodes: Vec<u32>,
    most_bytes: usize,
}

impl<W: Word> Scout<W> {
    pub fn new(most_bytes: usize) -> Self {
        Self { costs: Costs::default(), met: FxHashMap::default(), nodes: Vec::new(), most_bytes }
    }

    fn nodes_met(&mut self, guide: &Guide<W>, form: Form<W>) -> std::ops::Range<usize> {
        let (from, to) = *self.met.entry(form).or_insert_with(|| {
            let from = self.nodes.len() as u32;
            guide.nodes_met(form, &mut self.nodes);
            (from, self.nodes.len() as u32)
        });
        from as usize..to as usize
    }

    fn evaluate(&mut self, guide: &Guide<W>, sets: &[Vec<Form<W>>]) {
        // Either table may double when it next grows, and holds the old one until then.
        if 3 * (self.met.capacity() * (size_of::<Form<W>>() + 9) + self.nodes.capacity() * 4) > self.most_bytes {
            *self = Self::new(self.most_bytes);
        }
        self.costs.reset(guide.nodes);
        for (lane, shapes) in sets.iter().enumerate() {
            for &form in shapes {
                for place in self.nodes_met(guide, form) {
                    self.costs.inside[self.nodes[place] as usize][lane] = 0;
                }
            }
        }
        self.costs.find_inside(&guide.edges);
    }
}

/// What one partial recipe can become.
struct Offspring<W> {
    children: Vec<State<W>>,
    /// If no step brought it nearer, the edges that promised to.
    broken: Vec<usize>,
    work: u64,
}

pub struct Beam<'a, 'g, W> {
    pub guide: &'a mut Guide<'g, W>,
    pub scouts: &'a mut [Scout<W>],
    pub deadline: &'a Deadline,
    /// The steps looked at so far, a measure of effort that is the same on every run.
    pub work: u64,
}

/// The partial recipes so far.
struct Tree<'a, W> {
    given: &'a [Move<W>],
    given_shapes: Vec<Form<W>>,
    states: Vec<State<W>>,
}

impl<W: Word> Tree<'_, W> {
    fn lineage<'s>(&'s self, state: &'s State<W>) -> impl Iterator<Item = &'s State<W>> {
        let parent = |state: &&State<W>| state.parent.map(|parent| &self.states[parent as usize]);
        std::iter::successors(Some(state), parent).filter(|state| state.parent.is_some())
    }

    /// Newest first.
    fn shapes(&self, state: &State<W>) -> Vec<Form<W>> {
        let added = self.lineage(state).flat_map(|state| state.added).filter(|form| !form.is_empty());
        added.chain(self.given_shapes.iter().copied()).collect()
    }

    fn moves(&self, state: &State<W>) -> Vec<Move<W>> {
        let mut moves: Vec<_> =
            self.lineage(state).map(|state| state.step).chain(self.given.iter().rev().copied()).collect();
        moves.reverse();
        moves
    }
}

const STEP: u32 = 1 << 10;

impl<W: Word> Beam<'_, '_, W> {
    /// Ways to finish `given` in at most `most_steps`, keeping `width` partial recipes of each length.
    pub fn run(&mut self, given: &[Move<W>], width: usize, most_steps: usize, seed: u64) -> Vec<Vec<Move<W>>> {
        let grid = self.guide.grid;
        let start = grid.start();
        let given_shapes = given.iter().rev().flat_map(|step| step.results(grid)).chain([start]);
        let mut seen = FxHashSet::from_iter([Form::EMPTY]);
        let mut tree =
            Tree { given, given_shapes: given_shapes.filter(|&form| seen.insert(form)).collect(), states: Vec::new() };
        let step = Move { op: Op::Rotate, inputs: [start; 2] };
        let mut children = vec![State { parent: None, step, added: [Form::EMPTY; 2], fingerprint: 0, score: 0 }];
        let (mut steps, mut setbacks) = (0, 0);
        while !self.deadline.has_passed() {
            let finished = self.rescore(&tree, &mut children);
            if !finished.is_empty() {
                return finished.iter().map(|state| tree.moves(state)).collect();
            }
            if steps == most_steps {
                break;
            }
            keep_best(&mut children, width);
            let level = tree.states.len()..tree.states.len() + children.len();
            tree.states.append(&mut children);
            let (next, broken) = self.expand(&tree, level.clone(), width, seed);
            children = next;
            steps += 1;
            if children.is_empty() {
                if broken.is_empty() || setbacks > most_steps {
                    break;
                }
                broken.into_iter().for_each(|edge| self.guide.forbid(edge));
                children.extend(tree.states.drain(level));
                (steps, setbacks) = (steps - 1, setbacks + 1);
            }
        }
        Vec::new()
    }

    /// Scores `states` by the guide, and gives those that have made the targets.
    fn rescore(&mut self, tree: &Tree<W>, states: &mut [State<W>]) -> Vec<State<W>> {
        let (guide, deadline) = (&*self.guide, self.deadline);
        let batches: Vec<_> = states.chunks(LANES).collect();
        self.work += (batches.len() * guide.edges.len() / 16) as u64;
        let scores = workers::map(self.scouts, batches.len(), |scout, batch| {
            if deadline.has_passed() {
                return [(NEVER, 0); LANES];
            }
            scout.evaluate(guide, &batches[batch].iter().map(|state| tree.shapes(state)).collect::<Vec<_>>());
            let means = scout.costs.mean_inside();
            std::array::from_fn(|lane| (scout.costs.inside[guide.root as usize][lane], means[lane]))
        });
        let mut finished = Vec::new();
        for (state, (estimate, mean)) in states.iter_mut().zip(scores.into_iter().flatten()) {
            state.score = estimate as u32 * STEP + mean * knob!("MEAN", 4) as u32;
            if estimate == 0 && finished.len() < LANES {
                finished.push(*state);
            }
        }
        finished
    }

    fn expand(
        &mut self,
        tree: &Tree<W>,
        level: std::ops::Range<usize>,
        width: usize,
        seed: u64,
    ) -> (Vec<State<W>>, Vec<usize>) {
        let (guide, deadline) = (&*self.guide, self.deadline);
        let wanted = (width * knob!("OVER", 4) as usize).max(LANES);
        let each = (wanted * knob!("EACH", 4) as usize).div_ceil(level.len());
        self.work += (level.len().div_ceil(LANES) * guide.edges.len() / 6) as u64;
        let batches = workers::map(self.scouts, level.len().div_ceil(LANES), |scout, batch| {
            if deadline.has_passed() {
                return Vec::new();
            }
            let parents = level.clone().skip(batch * LANES).take(LANES);
            let sets: Vec<_> = parents.clone().map(|parent| tree.shapes(&tree.states[parent])).collect();
            scout.evaluate(guide, &sets);
            scout.costs.find_outside(&guide.edges, guide.root);
            let lanes = parents.zip(&sets).enumerate().take_while(|_| !deadline.has_passed());
            lanes
                .map(|(lane, (parent, shapes))| {
                    offspring(guide, scout, lane, (parent, &tree.states[parent]), shapes, each, seed)
                })
                .collect()
        });
        let (mut children, mut broken) = (Vec::new(), Vec::new());
        for offspring in batches.into_iter().flatten() {
            children.extend(offspring.children);
            broken.extend(offspring.broken);
            self.work += offspring.work;
        }
        keep_best(&mut children, wanted);
        (children, broken)
    }
}

/// Keeps the best of each set of shapes, and the best `count` of those.
fn keep_best<W: Word>(states: &mut Vec<State<W>>, count: usize) {
    let mut order: Vec<_> =
        states.iter().zip(0u32..).map(|(state, place)| (state.score, state.fingerprint, place)).collect();
    order.sort_unstable();
    let mut seen = FxHashSet::default();
    let distinct = order.into_iter().filter(|&(_, fingerprint, _)| seen.insert(fingerprint));
    *states = distinct.take(count).map(|(.., place)| states[place as usize]).collect();
}

fn offspring<W: Word>(
    guide: &Guide<W>,
    scout: &mut Scout<W>,
    lane: usize,
    (number, parent): (usize, &State<W>),
    shapes: &[Form<W>],
    most: usize,
    seed: u64,
) -> Offspring<W> {
    let grid = guide.grid;
    let estimate = scout.costs.inside[guide.root as usize][lane];
    if estimate == NEVER {
        return Offspring { children: Vec::new(), broken: Vec::new(), work: 0 };
    }
    let recent = (knob!("PAIRS", 12000) as usize / guide.effort() as usize / shapes.len()).min(shapes.len());
    let mut steps = Vec::new();
    for (place, &new) in shapes[..recent].iter().enumerate() {
        steps.extend(steps_on(new, shapes[place..].iter().copied()));
    }
    let suggest = |scout: &mut Scout<W>| {
        let mut witnesses = FxHashMap::default();
        for &form in shapes {
            for place in scout.nodes_met(guide, form) {
                witnesses.entry(scout.nodes[place]).or_insert(form);
            }
        }
        guide.next_steps(&scout.costs, lane, |node| witnesses.get(&node).copied()).take(2 * LANES).collect::<Vec<_>>()
    };
    let mut work = 0;
    if recent < shapes.len() {
        steps.extend(suggest(scout).into_iter().map(|(_, step)| step));
        work += guide.edges.len() as u64 / 16;
    }
    work += steps.len() as u64 * (2 + guide.effort() / 16);
    let (mut children, mut advances) = (Vec::new(), false);
    for step in steps {
        let [first, second] = step.results(grid).map(|form| if shapes.contains(&form) { Form::EMPTY } else { form });
        let added = [first, if second == first { Form::EMPTY } else { second }];
        let (mut left, mut fingerprint) = (estimate.saturating_add(knob!("CAP", 4) as i16), parent.fingerprint);
        for form in added.into_iter().filter(|form| !form.is_empty()) {
            fingerprint =
                fingerprint.wrapping_add(fastrand::Rng::with_seed(FxBuildHasher.hash_one(form) ^ seed).u64(..));
            for place in scout.nodes_met(guide, form) {
                let node = scout.nodes[place] as usize;
                if scout.costs.inside[node][lane] > 0 {
                    left = left.min(scout.costs.outside[node][lane]);
                }
            }
        }
        if fingerprint != parent.fingerprint {
            advances |= left < estimate;
            let (gain, slack) = ((estimate - left).max(0) as u32, (left - estimate + 1).max(0) as u32);
            let score = (parent.score + slack * knob!("SLACK", 256) as u32 + 64 * STEP)
                .saturating_sub(gain * knob!("GAIN", 1024) as u32);
            children.push(State { parent: Some(number as u32), step, added, fingerprint, score });
        }
    }
    if !advances {
        // Its descendants would keep the false promise, and crowd out the others.
        let broken = if lane == 0 { suggest(scout).into_iter().map(|(edge, _)| edge).collect() } else { Vec::new() };
        return Offspring { children: Vec::new(), broken, work };
    }
    keep_best(&mut children, most);
    Offspring { children, broken: Vec::new(), work }
}
