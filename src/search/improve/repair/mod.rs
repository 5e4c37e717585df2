//! Keeps a random part of a recipe, and finishes it by the cheapest derivation in a graph of wants.

mod graph;
mod known;
mod matcher;
mod rules;
mod want;

pub(super) use graph::WantGraph;

use super::program::{MOST_STEPS, Program, Slot, maker_bit};
use super::step_set::StepSet;
use crate::portable::Choose;
use crate::search::work::Work;
use crate::shape::{Form, Grid, Word};
use fastrand::Rng;
use graph::{Edge, Node, node};
use known::{Known, mark};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The chance of keeping only the steps behind a few shapes. Otherwise all but those after a few steps are kept.
const KEEPING_LITTLE: f32 = 0.4;
/// The largest share of the shapes torn out that may come back with their old steps. Some have no other derivation.
const MOST_RETURNING: f32 = 0.3;
/// What a step weighs in a score. Noise of up to half of that breaks ties.
const STEP: u32 = 16;
/// How many derivations a repair follows before it gives up.
const ATTEMPTS: usize = 6;

/// How a shape that meets a node is had.
#[derive(Clone, Copy)]
enum Source {
    Unknown,
    Made(Slot),
    /// A place among the graph's simple shapes.
    Simple(u32),
    /// A place among the shapes of the old recipe.
    Old(u32),
    Edge(u32),
}

/// The cheapest way to meet a node that has been found.
#[derive(Clone, Copy)]
struct Derivation {
    source: Source,
    /// The steps that have yet to be taken.
    steps: StepSet,
    score: u32,
}

/// Repairs the recipes of one chain. What it does depends on its seed alone.
pub(super) struct Repairer<W: 'static> {
    grid: &'static Grid<W>,
    graph: Arc<WantGraph<W>>,
    rng: Rng,
    /// The nodes that each shape seen so far meets.
    met: FxHashMap<Form<W>, Vec<Node>>,
    /// The repair in hand, and a derivation for each node from its shapes.
    program: Program<W>,
    derivations: Vec<Derivation>,
    /// The edges whose step, in this repair, did not give what its rule promised.
    broken: Vec<u32>,
    work: Work,
}

impl<W: Word> Repairer<W> {
    pub(super) fn new(grid: &'static Grid<W>, graph: Arc<WantGraph<W>>, seed: u64) -> Self {
        let (met, derivations, broken) = Default::default();
        Self { grid, graph, rng: Rng::with_seed(seed), met, program: Program::new(grid), derivations, broken, work: 0 }
    }

    /// Another recipe for the outputs of `old`, which are the graph's targets, and the work that it took.
    pub(super) fn repair(&mut self, old: &Program<W>) -> (Option<Program<W>>, Work) {
        let kept = Program { outputs: self.choose_kept(old), ..old.clone() };
        self.program.rebuild(self.grid, &kept, 0, 0);
        self.broken.clear();
        let (known, chance) = (Known::new(self.grid, old.moves()), self.rng.f32() * MOST_RETURNING);
        let mut returning = Vec::from_iter(0..known.0.len());
        returning
            .retain(|&place| self.rng.f32() < chance && old.targets().all(|target| target != known.form(place as u32)));
        let (graph, mut outputs) = (self.graph.clone(), None);
        for _ in 0..ATTEMPTS {
            let broken = self.broken.len();
            self.derive(&known, &returning);
            outputs = graph.roots.iter().map(|&root| self.make(root, &known)).collect();
            if self.broken.len() == broken {
                break;
            }
        }
        (outputs.map(|outputs| Program { outputs, ..self.program.clone() }), std::mem::take(&mut self.work))
    }

    /// The shapes of `old` whose steps stay.
    fn choose_kept(&mut self, old: &Program<W>) -> Vec<Slot> {
        let (rng, first_result) = (&mut self.rng, |step: usize| 2 * step as Slot + 1);
        if rng.f32() < KEEPING_LITTLE {
            return (0..rng.index(..=3 + old.len() / 16)).map(|_| first_result(rng.index(..old.len()))).collect();
        }
        let mut torn = (0..rng.index(1..=3)).fold(0_u128, |torn, _| torn | 1 << rng.index(..old.len()));
        for (index, step) in old.steps.iter().enumerate() {
            torn |= u128::from(step.inputs.iter().any(|&input| maker_bit(input) & torn != 0)) << index;
        }
        (0..old.len()).filter(|step| torn >> step & 1 == 0).map(first_result).collect()
    }

    /// Gives each node its cheapest derivation, in which a step that is needed twice counts once.
    fn derive(&mut self, old: &Known<W>, returning: &[usize]) {
        let (graph, nothing) = (&*self.graph.clone(), StepSet::default());
        self.derivations.clear();
        self.derivations.resize(graph.nodes, Derivation { source: Source::Unknown, steps: nothing, score: u32::MAX });
        let taken = self.program.moves().map(mark).fold(nothing, StepSet::with);
        let mut noise = self.rng.fork();
        let mut priced = |source, steps: StepSet| {
            let steps = steps.minus(taken);
            Derivation { source, steps, score: steps.size().max(1) * STEP + noise.u32(..STEP / 2) }
        };
        for &(node, place) in &graph.offers {
            self.derivations[node as usize].improve(priced(Source::Simple(place as u32), graph.simple.0[place].1));
        }
        for (place, (&form, &(_, steps))) in old.0.iter().enumerate().filter(|(place, _)| returning.contains(place)) {
            self.offer(form, priced(Source::Old(place as u32), steps));
        }
        self.offer_made(0);

        for (&Edge { result, inputs, .. }, number) in graph.edges.iter().zip(0..) {
            let [a, b] = inputs.map(|input| &self.derivations[input as usize]);
            // Bits of steps can collide. A score above those of the inputs keeps the derivations free of cycles.
            let least = a.score.max(b.score).saturating_add(STEP / 2);
            if least < self.derivations[result as usize].score && !self.broken.contains(&number) {
                let (steps, [bit, blur, ..]) = (a.steps.union(b.steps), noise.u32(..).to_le_bytes());
                let score = least.max((steps.size() + 1) * STEP + u32::from(blur) % (STEP / 2));
                let derivation = Derivation { source: Source::Edge(number), steps: steps.with(bit), score };
                self.derivations[result as usize].improve(derivation);
            }
        }
        self.work += (graph.edges.len() + graph.offers.len() + graph.nodes) as Work / 4;
    }

    /// Offers `derivation` to each node that `form` meets.
    fn offer(&mut self, form: Form<W>, derivation: Derivation) {
        let nodes = self.met.entry(form).or_insert_with(|| {
            let mut nodes = Vec::new();
            self.work += self.graph.matcher.work(self.grid);
            self.graph.matcher.matches(self.grid, form, |want, turns| nodes.push(node(self.grid, want, turns)));
            nodes
        });
        nodes.iter().for_each(|&node| self.derivations[node as usize].improve(derivation));
    }

    /// Offers the program's shapes from slot `first` on, for nothing.
    fn offer_made(&mut self, first: usize) {
        for slot in first..self.program.forms.len() {
            let made = Derivation { source: Source::Made(slot as Slot), steps: StepSet::default(), score: 0 };
            self.offer(self.program.forms[slot], made);
        }
    }

    fn made(&self, node: Node) -> Option<Slot> {
        if let Source::Made(slot) = self.derivations[node as usize].source { Some(slot) } else { None }
    }

    /// Takes the steps of the derivation of `node`, by the real operations. Any shape made on the way may cut it short.
    fn make(&mut self, node: Node, old: &Known<W>) -> Option<Slot> {
        let (grid, graph, first) = (self.grid, &*self.graph.clone(), self.program.forms.len());
        let Derivation { source, score, .. } = self.derivations[node as usize];
        match source {
            Source::Made(slot) => return Some(slot),
            Source::Unknown => return None,
            _ if (score / STEP) as usize > MOST_STEPS => return None,
            Source::Simple(place) => _ = graph.simple.add(grid, graph.simple.form(place), &mut self.program)?,
            Source::Old(place) => _ = old.add(grid, old.form(place), &mut self.program)?,
            Source::Edge(number) => {
                let (Edge { op, inputs, .. }, side) = (graph.edges[number as usize], self.rng.index(..2));
                let mut slots = [self.make(inputs[side], old)?, self.make(inputs[1 - side], old)?];
                slots.rotate_left(side);
                if self.made(node).is_none() {
                    let result = self.program.push(grid, op, slots)?;
                    self.offer_made(result.into());
                    self.broken.extend(self.made(node).is_none().then_some(number));
                }
                return self.made(node);
            }
        }
        self.offer_made(first);
        self.made(node)
    }
}

impl Derivation {
    #[inline]
    fn improve(&mut self, other: Self) {
        if other.score < self.score {
            *self = other;
        }
    }
}
