//! Shortens a recipe by tearing out a part and building it again from what is left, over and over.

use super::and_or::AndOrGraph;
use crate::budget::Deadline;
use crate::portable::Choose;
use crate::search::draft::{Draft, Line};
use crate::search::improve::step_set::{StepSet, mark};
use crate::shape::Word;
use fastrand::Rng;
use std::sync::Arc;

/// The chance of going on from a recipe that is one step longer.
const TOLERANCE: f32 = 0.1;
/// The most steps by which an attempt misjudges a reduction on purpose.
const NOISE: f32 = 3.0;
/// The share of attempts that look one step further for shapes to reuse.
const FORESIGHT: f32 = 0.3;
/// The share of attempts that only give one step another input.
const REWIRING: f32 = 0.2;
/// How much less readily a step is torn out when one that stays needs it.
const SHARED_TEARING: f32 = 0.15;
/// The share of attempts that may aim at another of the shapes that count as a goal.
const CHANGE_OF_ROOT: f32 = 0.2;
/// Below this many subgoals from a goal, derivations are taken from the graph as they are. It bounds the recursion.
const DEEPEST: usize = 120;

/// One chain of recipes. What it does depends on its seed alone.
pub(crate) struct Chain<W: 'static> {
    graph: Arc<AndOrGraph<W>>,
    rng: Rng,
    current: Draft<W>,
    pub best: Draft<W>,
    scans: Vec<Scan>,
    attempt: u32,
}

/// How far one attempt has searched its draft for a subgoal.
#[derive(Clone, Copy, Default)]
struct Scan {
    attempt: u32,
    /// The place of the first shape that meets the subgoal, or else of the first that has not been tried.
    place: u32,
}

impl<W: Word> Chain<W> {
    pub(crate) fn new(graph: Arc<AndOrGraph<W>>, start: &Draft<W>, seed: u64) -> Self {
        let scans = vec![Scan::default(); graph.size()];
        Self { graph, rng: Rng::with_seed(seed), current: start.clone(), best: start.clone(), scans, attempt: 0 }
    }

    pub(crate) fn restart_from(&mut self, draft: &Draft<W>) {
        self.current.clone_from(draft);
        self.best.clone_from(draft);
    }

    /// Goes on for `effort`, counted in steps copied and reductions weighed.
    pub(crate) fn run(&mut self, effort: usize, deadline: &Deadline) {
        let task = &*self.graph.task.clone();
        let mut spent = 0;
        while spent < effort && self.current.length() > 0 && !deadline.has_passed() {
            let (draft, weighed) = if self.rng.f32() < REWIRING { (self.rewire(), 0) } else { self.rebuild() };
            spent += weighed + 4 * draft.length();
            let Some(needed) = draft.needed(task) else { continue };
            let excess = needed.iter().filter(|&&needed| needed).count().saturating_sub(self.current.length());
            if self.rng.f32() < TOLERANCE.powi(excess as i32) {
                self.current = draft.keeping(task, &needed);
                if self.current.length() <= self.best.length() && self.current.rank(task) < self.best.rank(task) {
                    self.best.clone_from(&self.current);
                }
            }
        }
    }

    /// Gives one step another input, in the hope that the difference is cut away or painted over later.
    fn rewire(&mut self) -> Draft<W> {
        let (draft, rng) = (&self.current, &mut self.rng);
        let index = rng.index(..draft.length());
        let Line { action, mut inputs, outputs, .. } = draft.lines()[index];
        let side = rng.index(..2);
        inputs[side] = match draft.maker(inputs[side]) {
            Some(maker) if rng.bool() => draft.lines()[maker].inputs[rng.index(..2)],
            _ => {
                let first_new = outputs.into_iter().filter(|&place| draft.maker(place) == Some(index)).min();
                rng.index(..first_new.unwrap_or(1))
            }
        };
        if action.op.inputs() == 1 {
            inputs = [inputs[side]; 2];
        }
        draft.rewired(&self.graph.task, |line, old| if line == index { inputs } else { old })
    }

    /// Tears out a step with some of those that feed it, and meets the goals anew.
    fn rebuild(&mut self) -> (Draft<W>, usize) {
        let kept = self.tear();
        let lines = self.current.lines().iter().zip(&kept);
        let draft = self.current.keeping(&self.graph.task, &kept);
        self.attempt = self.attempt.wrapping_add(1);
        let mut repair = Repair {
            graph: &self.graph,
            previous: lines.filter(|(_, kept)| **kept).filter_map(|(line, _)| line.reduction).collect(),
            noise: self.rng.f32() * NOISE,
            foresight: u32::from(self.rng.f32() < FORESIGHT),
            rng: &mut self.rng,
            draft,
            made: StepSet::default(),
            marked: 0,
            path: Vec::new(),
            scans: &mut self.scans,
            attempt: self.attempt,
            weighed: 0,
        };
        let goals = self.graph.task.goals.len();
        let first = repair.rng.index(..goals);
        (first..goals).chain(0..first).for_each(|goal| repair.meet(goal));
        (repair.draft, repair.weighed)
    }

    /// Marks the lines to keep.
    fn tear(&mut self) -> Vec<bool> {
        let (draft, rng) = (&self.current, &mut self.rng);
        let mut kept = vec![true; draft.length()];
        let mut feeds_kept = vec![false; draft.length()];
        let mut feeds_torn = vec![false; draft.length()];
        let (victim, spread) = (rng.index(..draft.length()), rng.f32().sqrt());
        for (index, line) in draft.lines().iter().enumerate().rev() {
            let chance = if feeds_kept[index] { spread * SHARED_TEARING } else { spread };
            kept[index] = index != victim && !(feeds_torn[index] && rng.f32() < chance);
            let feeds = if kept[index] { &mut feeds_kept } else { &mut feeds_torn };
            line.inputs.iter().filter_map(|&input| draft.maker(input)).for_each(|maker| feeds[maker] = true);
        }
        kept
    }
}

/// One attempt to meet subgoals with the help of what a draft already holds.
struct Repair<'a, W: 'static> {
    graph: &'a AndOrGraph<W>,
    rng: &'a mut Rng,
    draft: Draft<W>,
    /// The reductions that the recipe took before, and takes again where they apply.
    previous: Vec<u32>,
    /// The most steps by which a choice may be misjudged on purpose.
    noise: f32,
    /// How many steps behind its inputs a choice looks for shapes of the draft.
    foresight: u32,
    /// The first `marked` steps of the draft.
    made: StepSet,
    marked: usize,
    /// The subgoals that wait for the one in hand.
    path: Vec<u32>,
    scans: &'a mut [Scan],
    attempt: u32,
    weighed: usize,
}

impl<W: Word> Repair<'_, W> {
    /// Makes some shape that counts as goal number `goal`: mostly the one that the recipe made before.
    fn meet(&mut self, goal: usize) {
        let graph = self.graph;
        let mut roots: Vec<_> = graph.roots(goal).collect();
        if roots.len() > 1 {
            let is_previous =
                |root: &u32| self.previous.iter().any(|&reduction| graph.reduction(reduction).subgoal == *root);
            if roots.iter().any(is_previous) && self.rng.f32() > CHANGE_OF_ROOT {
                roots.retain(is_previous);
            }
            self.mark_steps();
            let score = |root| (self.lacking(root, 1).size() as f32 + self.rng.f32() * self.noise, root);
            roots = Vec::from_iter(roots.into_iter().map(score).min_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1));
        }
        self.make(roots[0]);
    }

    fn mark_steps(&mut self) {
        for line in &self.draft.lines()[self.marked..] {
            self.made = self.made.with(mark(line.action, line.inputs.map(|input| self.draft.shape(input))));
        }
        self.marked = self.draft.length();
    }

    /// Gives the place of a shape that meets `subgoal`.
    fn make(&mut self, subgoal: u32) -> usize {
        let graph = self.graph;
        if let Some(place) = self.find(subgoal) {
            let later = self.rng.index(place..self.draft.shape_count());
            return self.draft.find(graph.subgoal(subgoal), later).filter(|_| self.rng.bool()).unwrap_or(place);
        }
        let Some(index) = self.choose(subgoal) else { return graph.build(&mut self.draft, subgoal) };
        let reduction = graph.reduction(index);
        self.path.push(subgoal);
        let mut inputs = [0; 2];
        let first = self.rng.index(..2);
        inputs[first] = self.make(reduction.inputs[first]);
        inputs[1 - first] =
            if reduction.action.op.inputs() == 2 { self.make(reduction.inputs[1 - first]) } else { inputs[first] };
        self.path.pop();
        let outputs = self.draft.run(graph.task.grid, reduction.action, inputs, Some(index));
        let met = outputs.into_iter().find(|&place| graph.subgoal(subgoal).is_met_by(self.draft.shape(place)));
        // What stands in the inputs' open columns can spoil the step. The graph's own derivation always works.
        met.unwrap_or_else(|| graph.build(&mut self.draft, subgoal))
    }

    fn find(&mut self, subgoal: u32) -> Option<usize> {
        let search = &mut self.scans[subgoal as usize];
        let first = if search.attempt == self.attempt { search.place as usize } else { 0 };
        let found = self.draft.find(self.graph.subgoal(subgoal), first.min(self.draft.shape_count()));
        *search = Scan { attempt: self.attempt, place: found.unwrap_or(self.draft.shape_count()) as u32 };
        found
    }

    fn choose(&mut self, subgoal: u32) -> Option<u32> {
        let graph = self.graph;
        if self.path.len() >= DEEPEST {
            return None;
        }
        let leads_on = |path: &[u32], reduction| {
            !graph.reduction(reduction).inputs.iter().any(|input| *input == subgoal || path.contains(input))
        };
        if let Some(&previous) = self
            .previous
            .iter()
            .find(|&&reduction| graph.reduction(reduction).subgoal == subgoal && leads_on(&self.path, reduction))
        {
            return Some(previous);
        }
        self.mark_steps();
        let mut best = (f32::INFINITY, None);
        for &(reduction, _) in graph.reductions(subgoal) {
            if leads_on(&self.path, reduction) {
                let score = self.lacking_for(reduction, self.foresight).size() as f32 + self.rng.f32() * self.noise;
                if score < best.0 {
                    best = (score, Some(reduction));
                }
            }
        }
        best.1
    }

    /// The steps that the draft lacks for the inputs of `reduction`.
    fn lacking_for(&mut self, reduction: u32, foresight: u32) -> StepSet {
        self.weighed += 1;
        let [a, b] = self.graph.reduction(reduction).inputs;
        let first = self.lacking(a, foresight);
        if a == b { first } else { first.union(self.lacking(b, foresight)) }
    }

    fn lacking(&mut self, subgoal: u32, foresight: u32) -> StepSet {
        if self.find(subgoal).is_some() {
            return StepSet::default();
        }
        let mut fewest = self.graph.steps(subgoal).minus(self.made);
        if foresight > 0 {
            let mut size = fewest.size();
            for &(reduction, mark) in self.graph.reductions(subgoal) {
                let steps = self.lacking_for(reduction, foresight - 1).with(mark);
                if steps.size() < size {
                    (fewest, size) = (steps, steps.size());
                }
            }
        }
        fewest
    }
}
