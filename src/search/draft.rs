//! A recipe under construction, in colour.

use super::coloured::{Action, ColouredForm};
use super::goal::Goal;
use super::subgoal::Subgoal;
use super::task::Task;
use crate::physics::{Accept, Op, OpError};
use crate::recipe::{Move, Step};
use crate::shape::{Grid, Shape, Word};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

const SCANNED_GOALS: usize = 64;

/// One step. Its inputs and results are places in the draft's list of shapes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub action: Action,
    pub inputs: [usize; 2],
    pub outputs: [usize; 2],
    /// The reduction of the graph that suggested it.
    pub reduction: Option<u32>,
}

/// Steps in an order in which they run, each of which makes a shape that was not there before.
#[derive(Clone, Debug)]
pub(super) struct Draft<W> {
    /// The start shapes come first.
    shapes: IndexSet<ColouredForm<W>, FxBuildHasher>,
    /// For each shape, the line that first makes it.
    makers: Vec<Option<usize>>,
    lines: Vec<Line>,
}

impl<W: Word> Draft<W> {
    pub(super) fn new(task: &Task<W>) -> Self {
        let mut shapes = IndexSet::with_capacity_and_hasher(64, FxBuildHasher);
        shapes.extend(task.starts.iter().copied());
        Self { shapes, makers: vec![None; task.starts.len()], lines: Vec::new() }
    }

    /// The bare `moves` that the task can run as they are, if they reach its goals.
    pub(super) fn from_moves(task: &Task<W>, moves: &[Move<W>]) -> Option<Self> {
        let mut draft = Self::new(task);
        for step in moves.iter().filter(|step| task.ops.has(step.op)) {
            if let [Some(a), Some(b)] = step.inputs.map(|form| draft.place_of(&ColouredForm::blank(form)))
                && task.allows(step.op, draft.shape(a), draft.shape(b))
            {
                draft.run(task.grid, step.op.into(), [a, b], None);
            }
        }
        draft.finished(task)
    }

    /// The `steps` that the task can run from its start shapes, if they reach its goals.
    pub(super) fn from_steps(task: &Task<W>, steps: &[Step]) -> Option<Self> {
        let mut draft = Self::new(task);
        for Step { op, inputs, colour, .. } in steps.iter().filter(|step| task.ops.has(step.op)) {
            if let [Some(a), Some(b)] =
                [0, inputs.len() - 1].map(|input| draft.place_of(&ColouredForm::of(&inputs[input])))
            {
                draft.run(task.grid, Action { op: *op, colour: colour.unwrap_or_default() }, [a, b], None);
            }
        }
        draft.finished(task)
    }

    pub(super) fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The same recipe for another graph, in which the numbers of reductions mean nothing.
    pub(super) fn without_reductions(&self) -> Self {
        Self { lines: self.lines.iter().map(|&line| Line { reduction: None, ..line }).collect(), ..self.clone() }
    }

    pub(super) fn length(&self) -> usize {
        self.lines.len()
    }

    pub(super) fn shape_count(&self) -> usize {
        self.shapes.len()
    }

    #[inline]
    pub(super) fn shape(&self, place: usize) -> &ColouredForm<W> {
        &self.shapes[place]
    }

    pub(super) fn maker(&self, place: usize) -> Option<usize> {
        self.makers[place]
    }

    pub(super) fn place_of(&self, shape: &ColouredForm<W>) -> Option<usize> {
        self.shapes.get_index_of(shape)
    }

    /// The first shape from place `first` on that meets `subgoal`.
    #[inline]
    pub(super) fn find(&self, subgoal: &Subgoal<W>, first: usize) -> Option<usize> {
        self.shapes[first..].iter().position(|shape| subgoal.is_met_by(shape)).map(|offset| first + offset)
    }

    /// A shape that counts as `goal`.
    #[inline]
    pub(super) fn place_for(&self, task: &Task<W>, goal: &Goal<W>) -> Option<usize> {
        // Looking a shape up keeps a long list of goals linear. A scan finds the earliest of a set.
        let scans = task.accept != Accept::Exact && task.goals.len() <= SCANNED_GOALS;
        let known = (!scans).then(|| self.place_of(&goal.member.example())).flatten();
        known.or_else(|| self.shapes.iter().position(|shape| goal.is_met_by(shape)))
    }

    /// Takes a step, and gives the places of its results.
    pub(super) fn run(
        &mut self,
        grid: &Grid<W>,
        action: Action,
        inputs: [usize; 2],
        reduction: Option<u32>,
    ) -> [usize; 2] {
        let results = self.shapes[inputs[0]].apply(grid, action, &self.shapes[inputs[1]]);
        self.record(action, inputs, [&results[0], &results[1]], reduction)
    }

    fn record(
        &mut self,
        action: Action,
        inputs: [usize; 2],
        results: [&ColouredForm<W>; 2],
        reduction: Option<u32>,
    ) -> [usize; 2] {
        let first = self.shapes.insert_full(*results[0]).0;
        let outputs = [first, if action.op.outputs() == 2 { self.shapes.insert_full(*results[1]).0 } else { first }];
        if self.shapes.len() > self.makers.len() {
            self.makers.resize(self.shapes.len(), Some(self.lines.len()));
            self.lines.push(Line { action, inputs, outputs, reduction });
        }
        outputs
    }

    /// The lines that `kept` marks, but for those that have lost an input.
    pub(super) fn keeping(&self, task: &Task<W>, kept: &[bool]) -> Self {
        let mut draft = Self::new(task);
        let mut places: Vec<_> =
            (0..self.shapes.len()).map(|place| (place < task.starts.len()).then_some(place)).collect();
        for (line, _) in self.lines.iter().zip(kept).filter(|(_, kept)| **kept) {
            if let [Some(a), Some(b)] = line.inputs.map(|input| places[input]) {
                let outputs =
                    draft.record(line.action, [a, b], line.outputs.map(|place| self.shape(place)), line.reduction);
                (places[line.outputs[0]], places[line.outputs[1]]) = (Some(outputs[0]), Some(outputs[1]));
            }
        }
        draft
    }

    /// What the same steps make once `edit` has had the chance to change the inputs of each.
    pub(super) fn rewired(&self, task: &Task<W>, edit: impl Fn(usize, [usize; 2]) -> [usize; 2]) -> Self {
        let mut draft = Self::new(task);
        let mut places: Vec<_> = (0..task.starts.len()).collect();
        for (index, line) in self.lines.iter().enumerate() {
            let inputs = edit(index, line.inputs).map(|input| places[input]);
            let outputs = draft.run(task.grid, line.action, inputs, line.reduction);
            for (old, new) in line.outputs.into_iter().zip(outputs) {
                if old == places.len() {
                    places.push(new);
                }
            }
        }
        draft
    }

    /// Marks the lines that the goals need, if all goals are met.
    pub(super) fn needed(&self, task: &Task<W>) -> Option<Vec<bool>> {
        let mut needed = vec![false; self.lines.len()];
        let mut wanted = task.goals.iter().map(|goal| self.place_for(task, goal)).collect::<Option<Vec<_>>>()?;
        while let Some(place) = wanted.pop() {
            if let Some(line) = self.makers[place]
                && !std::mem::replace(&mut needed[line], true)
            {
                wanted.extend(self.lines[line].inputs);
            }
        }
        Some(needed)
    }

    /// Only the lines that the goals need, if all goals are met.
    pub(super) fn finished(&self, task: &Task<W>) -> Option<Self> {
        self.needed(task).map(|needed| self.keeping(task, &needed))
    }

    /// The steps without types and colours.
    pub(super) fn moves(&self) -> impl Iterator<Item = Move<W>> {
        self.lines
            .iter()
            .map(|line| Move { op: line.action.op, inputs: line.inputs.map(|input| self.shape(input).form) })
    }

    /// The steps as users see them, run anew on the task's `starts`.
    pub(super) fn steps(&self, starts: &[Shape]) -> Result<Vec<Step>, OpError> {
        let mut shapes = starts.to_vec();
        let mut steps = Vec::new();
        for &Line { action: Action { op, colour }, inputs, outputs, .. } in &self.lines {
            let inputs: Vec<_> = inputs[..op.inputs()].iter().map(|&input| shapes[input].clone()).collect();
            let takes_colour = inputs[0].is_in_game_notation() && matches!(op, Op::Paint | Op::CrystalGenerator);
            let step = Step::run(op, inputs, takes_colour.then_some(colour))?;
            for (place, output) in outputs.into_iter().zip(&step.outputs) {
                if place == shapes.len() {
                    shapes.push(output.clone());
                }
            }
            steps.push(step);
        }
        Ok(steps)
    }
}
