//! Shortens a recipe by tearing out a part and building it again from what is left, over and over.

use super::draft::{Draft, Line};
use super::footprint::{Footprint, mark};
use super::graph::Graph;
use crate::budget::Deadline;
use crate::shape::Word;
use fastrand::Rng;

/// The chance of going on from a recipe that is one step longer.
const TOLERANCE: f32 = 0.1;
/// The most steps by which an attempt misjudges a way on purpose.
const NOISE: f32 = 3.0;
/// The share of attempts that look one step further for shapes to reuse.
const FORESIGHT: f32 = 0.3;
/// The share of attempts that only give one step another input.
const REWIRING: f32 = 0.2;
/// How much less readily a step is torn out when one that stays needs it.
const SHARED_TEARING: f32 = 0.15;
/// Below this many wants from a goal, answers are taken from the graph as they are. It bounds the recursion.
const DEEPEST: usize = 120;

/// One chain of recipes. What it does depends on its seed alone.
pub struct Chain<'a, W> {
    graph: &'a Graph<'a, W>,
    rng: Rng,
    current: Draft<W>,
    pub best: Draft<W>,
    searches: Vec<Search>,
    attempt: u32,
}

/// How far one attempt has searched its draft for a want.
#[derive(Clone, Copy, Default)]
struct Search {
    attempt: u32,
    /// The place of the first shape that meets the want, or else of the first that has not been tried.
    place: u32,
}

impl<'a, W: Word> Chain<'a, W> {
    pub fn new(graph: &'a Graph<'a, W>, start: &Draft<W>, seed: u64) -> Self {
        let searches = vec![Search::default(); graph.size()];
        Self { graph, rng: Rng::with_seed(seed), current: start.clone(), best: start.clone(), searches, attempt: 0 }
    }

    pub fn restart_from(&mut self, draft: &Draft<W>) {
        self.current.clone_from(draft);
        self.best.clone_from(draft);
    }

    /// Goes on for `effort`, counted in steps copied and ways weighed. False if the deadline cut that short.
    pub fn run(&mut self, effort: usize, deadline: &Deadline) -> bool {
        let task = self.graph.task;
        let mut spent = 0;
        while spent < effort && self.current.length() > 0 {
            if deadline.has_passed() {
                return false;
            }
            let (draft, weighed) = if self.rng.f32() < REWIRING { (self.rewire(), 0) } else { self.rebuild() };
            spent += weighed + 4 * draft.length();
            let Some(needed) = draft.needed(task) else { continue };
            let excess = needed.iter().filter(|&&needed| needed).count().saturating_sub(self.current.length());
            if self.rng.f32() < TOLERANCE.powi(excess as i32) {
                self.current = draft.keeping(task, &needed);
                if self.current.length() < self.best.length() {
                    self.best.clone_from(&self.current);
                }
            }
        }
        true
    }

    /// Gives one step another input, in the hope that the difference is cut away or painted over later.
    fn rewire(&mut self) -> Draft<W> {
        let (draft, rng) = (&self.current, &mut self.rng);
        let index = rng.usize(..draft.length());
        let Line { action, mut inputs, outputs, .. } = draft.lines()[index];
        let side = rng.usize(..2);
        inputs[side] = match draft.maker(inputs[side]) {
            Some(maker) if rng.bool() => draft.lines()[maker].inputs[rng.usize(..2)],
            _ => {
                let first_new = outputs.into_iter().filter(|&place| draft.maker(place) == Some(index)).min();
                rng.usize(..first_new.unwrap_or(1))
            }
        };
        if action.op.inputs() == 1 {
            inputs = [inputs[side]; 2];
        }
        draft.rewired(self.graph.task, |line, old| if line == index { inputs } else { old })
    }

    /// Tears out a step with some of those that feed it, and meets the goals anew.
    fn rebuild(&mut self) -> (Draft<W>, usize) {
        let kept = self.tear();
        let lines = self.current.lines().iter().zip(&kept);
        let draft = self.current.keeping(self.graph.task, &kept);
        self.attempt = self.attempt.wrapping_add(1);
        let mut builder = Builder {
            graph: self.graph,
            habits: lines.filter(|(_, kept)| **kept).filter_map(|(line, _)| line.way).collect(),
            noise: self.rng.f32() * NOISE,
            foresight: u32::from(self.rng.f32() < FORESIGHT),
            rng: &mut self.rng,
            draft,
            made: Footprint::default(),
            marked: 0,
            path: Vec::new(),
            searches: &mut self.searches,
            attempt: self.attempt,
            weighed: 0,
        };
        let goals = self.graph.task.goals.len();
        let first = builder.rng.usize(..goals);
        (first..goals).chain(0..first).for_each(|goal| _ = builder.make(goal as u32));
        (builder.draft, builder.weighed)
    }

    /// Marks the lines to keep.
    fn tear(&mut self) -> Vec<bool> {
        let (draft, rng) = (&self.current, &mut self.rng);
        let mut kept = vec![true; draft.length()];
        let mut feeds_kept = vec![false; draft.length()];
        let mut feeds_torn = vec![false; draft.length()];
        let (victim, spread) = (rng.usize(..draft.length()), rng.f32().sqrt());
        for (index, line) in draft.lines().iter().enumerate().rev() {
            let chance = if feeds_kept[index] { spread * SHARED_TEARING } else { spread };
            kept[index] = index != victim && !(feeds_torn[index] && rng.f32() < chance);
            let feeds = if kept[index] { &mut feeds_kept } else { &mut feeds_torn };
            line.inputs.iter().filter_map(|&input| draft.maker(input)).for_each(|maker| feeds[maker] = true);
        }
        kept
    }
}

/// One attempt to meet wants with the help of what a draft already holds.
struct Builder<'a, W> {
    graph: &'a Graph<'a, W>,
    rng: &'a mut Rng,
    draft: Draft<W>,
    /// The ways that the recipe took before, and takes again where they apply.
    habits: Vec<u32>,
    /// The most steps by which a choice may be misjudged on purpose.
    noise: f32,
    /// How many steps behind its inputs a choice looks for shapes of the draft.
    foresight: u32,
    /// The first `marked` steps of the draft.
    made: Footprint,
    marked: usize,
    /// The wants that wait for the one in hand.
    path: Vec<u32>,
    searches: &'a mut [Search],
    attempt: u32,
    weighed: usize,
}

impl<W: Word> Builder<'_, W> {
    /// Gives the place of a shape that meets `want`.
    fn make(&mut self, want: u32) -> usize {
        let graph = self.graph;
        if let Some(place) = self.find(want) {
            let later = self.rng.usize(place..self.draft.shape_count());
            return self.draft.find(graph.want(want), later).filter(|_| self.rng.bool()).unwrap_or(place);
        }
        let Some(index) = self.choose(want) else { return graph.build(&mut self.draft, want) };
        let way = graph.way(index);
        self.path.push(want);
        let mut inputs = [0; 2];
        let first = self.rng.usize(..2);
        inputs[first] = self.make(way.inputs[first]);
        inputs[1 - first] = if way.action.op.inputs() == 2 { self.make(way.inputs[1 - first]) } else { inputs[first] };
        self.path.pop();
        let outputs = self.draft.run(graph.task.grid, way.action, inputs, Some(index));
        let met = outputs.into_iter().find(|&place| graph.want(want).is_met_by(self.draft.shape(place)));
        // What stands in the inputs' open columns can spoil the step. The graph's own answer always works.
        met.unwrap_or_else(|| graph.build(&mut self.draft, want))
    }

    fn find(&mut self, want: u32) -> Option<usize> {
        let search = &mut self.searches[want as usize];
        let first = if search.attempt == self.attempt { search.place as usize } else { 0 };
        let found = self.draft.find(self.graph.want(want), first.min(self.draft.shape_count()));
        *search = Search { attempt: self.attempt, place: found.unwrap_or(self.draft.shape_count()) as u32 };
        found
    }

    fn choose(&mut self, want: u32) -> Option<u32> {
        let graph = self.graph;
        if self.path.len() >= DEEPEST {
            return None;
        }
        let leads_on =
            |path: &[u32], way| !graph.way(way).inputs.iter().any(|input| *input == want || path.contains(input));
        if let Some(&habit) = self.habits.iter().find(|&&way| graph.way(way).want == want && leads_on(&self.path, way))
        {
            return Some(habit);
        }
        for line in &self.draft.lines()[self.marked..] {
            self.made = self.made.with(mark(line.action, line.inputs.map(|input| self.draft.shape(input))));
        }
        self.marked = self.draft.length();
        let mut best = (f32::INFINITY, None);
        for &(way, _) in graph.ways(want) {
            if leads_on(&self.path, way) {
                let score = self.lacking_for(way, self.foresight).size() as f32 + self.rng.f32() * self.noise;
                if score < best.0 {
                    best = (score, Some(way));
                }
            }
        }
        best.1
    }

    /// The steps that the draft lacks for the inputs of `way`.
    fn lacking_for(&mut self, way: u32, foresight: u32) -> Footprint {
        self.weighed += 1;
        let [a, b] = self.graph.way(way).inputs;
        let first = self.lacking(a, foresight);
        if a == b { first } else { first.union(self.lacking(b, foresight)) }
    }

    fn lacking(&mut self, want: u32, foresight: u32) -> Footprint {
        if self.find(want).is_some() {
            return Footprint::default();
        }
        let mut fewest = self.graph.steps(want).minus(self.made);
        if foresight > 0 {
            let mut size = fewest.size();
            for &(way, mark) in self.graph.ways(want) {
                let steps = self.lacking_for(way, foresight - 1).with(mark);
                if steps.size() < size {
                    (fewest, size) = (steps, steps.size());
                }
            }
        }
        fewest
    }
}
