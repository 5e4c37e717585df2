//! Gives every explored want its cheapest answer, working forward from the start shapes.

use super::draft::{Draft, Line};
use super::explore::{Explored, Way};
use super::footprint::{Footprint, mark};
use super::task::Task;
use super::tinted::Tinted;
use super::want::Want;
use crate::budget::Deadline;
use crate::physics::Op;
use crate::shape::Word;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A shape that meets a want, and how it is made.
#[derive(Clone, Copy)]
struct Answer<W> {
    shape: Tinted<W>,
    /// `None` for a start shape.
    way: Option<u32>,
    steps: Footprint,
    /// The number of steps, as well as the footprint can tell, and always more than an input's.
    cost: u32,
}

/// Wants, the ways to meet them, and for each the best way when nothing else has been made.
pub struct Graph<'a, W> {
    pub task: &'a Task<'a, W>,
    explored: Explored<W>,
    answers: Vec<Option<Answer<W>>>,
    /// For each want, its ways that work on the answers to their inputs, each with the mark of that step.
    working: Groups<(u32, u8)>,
}

/// Lists of items, one for each want, in one allocation.
struct Groups<T> {
    bounds: Vec<usize>,
    items: Vec<T>,
}

impl<T: Copy + Default> Groups<T> {
    fn new(count: usize, entries: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut bounds = vec![0; count + 1];
        entries.clone().for_each(|(want, _)| bounds[want as usize] += 1);
        (0..count).for_each(|want| bounds[want + 1] += bounds[want]);
        let mut items = vec![T::default(); bounds[count]];
        for (want, item) in entries {
            bounds[want as usize] -= 1;
            items[bounds[want as usize]] = item;
        }
        Self { bounds, items }
    }

    fn of(&self, want: u32) -> &[T] {
        &self.items[self.bounds[want as usize]..self.bounds[want as usize + 1]]
    }
}

impl<'a, W: Word> Graph<'a, W> {
    /// Settles the wants cheapest first, as Dijkstra's algorithm does. `None` if a goal stays unmet or time runs out.
    pub fn new(task: &'a Task<'a, W>, explored: Explored<W>, deadline: &Deadline) -> Option<Self> {
        let count = explored.wants.len();
        let uses = explored.ways.iter().zip(0..).flat_map(|(way, index)| {
            let [a, b] = way.inputs;
            [Some((a, index)), (a != b).then_some((b, index))].into_iter().flatten()
        });
        let uses: Groups<u32> = Groups::new(count, uses);
        let given = |&shape| Answer { shape, way: None, steps: Footprint::default(), cost: 0 };
        let mut answers: Vec<_> = explored.wants.iter().map(|want| task.start_for(want).map(given)).collect();
        let mut queue: BinaryHeap<_> =
            (0..count as u32).filter(|&want| answers[want as usize].is_some()).map(|want| Reverse((0, want))).collect();
        let mut is_settled = vec![false; count];
        let mut working = Vec::new();
        let mut turn = 0_usize;
        while let Some(Reverse((_, settled))) = queue.pop() {
            turn += 1;
            if turn.is_multiple_of(64) && deadline.has_passed() {
                return None;
            }
            if std::mem::replace(&mut is_settled[settled as usize], true) {
                continue;
            }
            for &index in uses.of(settled) {
                let Way { want, action, inputs } = explored.ways[index as usize];
                let [Some(a), Some(b)] =
                    inputs.map(|input| answers[input as usize].as_ref().filter(|_| is_settled[input as usize]))
                else {
                    continue;
                };
                let results = a.shape.apply(task.grid, action, &b.shape);
                let Some(&shape) = results.iter().find(|result| explored.wants[want as usize].is_met_by(result)) else {
                    continue;
                };
                let mark = mark(action, [&a.shape, &b.shape]);
                let steps = a.steps.union(b.steps).with(mark);
                let cost = steps.size().max(a.cost.max(b.cost) + 1);
                working.push((want, (index, mark)));
                if answers[want as usize].as_ref().is_none_or(|answer| cost < answer.cost) {
                    answers[want as usize] = Some(Answer { shape, way: Some(index), steps, cost });
                    queue.push(Reverse((cost, want)));
                }
            }
        }
        let working = Groups::new(count, working.iter().copied());
        answers[..task.goals.len()].iter().all(Option::is_some).then_some(Self { task, explored, answers, working })
    }

    pub fn size(&self) -> usize {
        self.answers.len()
    }

    #[inline]
    pub fn want(&self, want: u32) -> &Want<W> {
        &self.explored.wants[want as usize]
    }

    #[inline]
    pub fn way(&self, way: u32) -> Way {
        self.explored.ways[way as usize]
    }

    /// The working ways to meet `want`, each with its mark.
    #[inline]
    pub fn ways(&self, want: u32) -> &[(u32, u8)] {
        self.working.of(want)
    }

    fn answer(&self, want: u32) -> &Answer<W> {
        self.answers[want as usize].as_ref().expect("the goals and the inputs of working ways have answers")
    }

    /// The steps of the answer to `want`.
    #[inline]
    pub fn steps(&self, want: u32) -> Footprint {
        self.answer(want).steps
    }

    /// Adds to `draft` what it lacks of the answer to `want`, and gives the answer's place.
    pub fn build(&self, draft: &mut Draft<W>, want: u32) -> usize {
        // Recipes on large boards are too deep for recursion.
        let mut path = vec![want];
        loop {
            let answer = self.answer(path[path.len() - 1]);
            if let Some(place) = draft.place_of(&answer.shape) {
                path.pop();
                if path.is_empty() {
                    return place;
                }
                continue;
            }
            let way = self.way(answer.way.expect("every draft has the start shapes"));
            match way.inputs.map(|input| draft.place_of(&self.answer(input).shape)) {
                [Some(a), Some(b)] => _ = draft.run(self.task.grid, way.action, [a, b], answer.way),
                [None, _] => path.push(way.inputs[0]),
                [_, None] => path.push(way.inputs[1]),
            }
        }
    }

    /// A recipe from elsewhere, with each step that this graph knows marked with its way.
    pub fn adopt(&self, recipe: &Draft<W>) -> Draft<W> {
        let mut draft = recipe.clone();
        (0..draft.length()).for_each(|line| draft.set_way(line, None));
        let goals = 0..self.task.goals.len() as u32;
        let mut open: Vec<_> = goals.filter_map(|goal| Some((goal, draft.find(self.want(goal), 0)?))).collect();
        while let Some((want, place)) = open.pop() {
            let Some(index) = draft.maker(place).filter(|&line| draft.lines()[line].way.is_none()) else { continue };
            let Line { action, inputs: [a, b], .. } = draft.lines()[index];
            let orders = [[a, b], if action.op == Op::Swap { [b, a] } else { [a, b] }];
            let mut candidates = self.ways(want).iter().flat_map(|&(way, _)| orders.map(|inputs| (way, inputs)));
            let explains = |&(way, inputs): &(u32, [usize; 2])| {
                let way = self.way(way);
                way.action == action
                    && (0..2).all(|side| self.want(way.inputs[side]).is_met_by(draft.shape(inputs[side])))
            };
            if let Some((way, inputs)) = candidates.find(explains) {
                draft.set_way(index, Some(way));
                open.extend(self.way(way).inputs.into_iter().zip(inputs));
            }
        }
        draft
    }

    /// The answers to the goals, as one recipe.
    pub fn recipe(&self) -> Draft<W> {
        let mut draft = Draft::new(self.task);
        (0..self.task.goals.len() as u32).for_each(|goal| _ = self.build(&mut draft, goal));
        draft.finished(self.task).expect("each goal's answer was built")
    }
}
