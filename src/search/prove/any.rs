//! Tries every recipe of one length, in any factory. docs/internals/colour.md says why each rule here loses nothing.

use crate::physics::Op;
use crate::search::coloured::{Action, ColouredForm};
use crate::search::draft::Draft;
use crate::search::task::Task;
use crate::shape::Word;
use std::sync::Arc;

/// The longest recipes, and the most goals, that fit the sets of a `Tally`.
const LONGEST: usize = 40;
const MOST_GOALS: usize = 64;

/// What a recipe has yet to do.
#[derive(Clone, Copy)]
struct Tally {
    /// The steps whose results are neither goals nor used, then from bit `LONGEST` the required start shapes not used.
    unused: u64,
    /// The required actions not taken, by their place among the unary ones.
    untaken: u32,
    unmet: u64,
}

impl Tally {
    fn at_start<W: Word>(task: &Task<W>) -> Self {
        let actions = task.unary_actions().into_iter().enumerate();
        let goals = task.goals.iter().take(MOST_GOALS).enumerate();
        Self {
            unused: ((1 << task.starts_required().len()) - 1) << LONGEST,
            untaken: actions.map(|(index, action)| u32::from(task.requires(action)) << index).sum(),
            unmet: goals
                .map(|(index, goal)| u64::from(!task.starts.iter().any(|start| goal.is_met_by(start))) << index)
                .sum(),
        }
    }
}

/// Each step takes at most two unused shapes, or one if it is unary, and leaves one unless it meets a goal.
#[inline]
fn steps_left(unused: u32, untaken: u32, unmet: u32) -> usize {
    (unused + untaken).saturating_sub(unmet).max(untaken).max(unmet.div_ceil(2)) as usize
}

/// A length that no recipe is under, by counting alone.
pub(crate) fn counting_bound<W: Word>(task: &Task<W>) -> usize {
    let Tally { unused, untaken, .. } = Tally::at_start(task);
    let unmet = task.open_goals().count();
    steps_left(unused.count_ones(), untaken.count_ones(), unmet as u32)
}

/// A step's place in the one order in which recipes are listed: by its newest input, then by what it does with it.
#[derive(Clone, Copy, Default)]
struct Cursor {
    newest: usize,
    variant: usize,
}

/// One step of the recipe in hand, and the state before it.
struct Frame {
    next: Cursor,
    taken: (Action, [usize; 2]),
    tally: Tally,
    shapes: usize,
}

pub(crate) enum Outcome<W> {
    Found(Draft<W>),
    Exhausted,
    Paused,
}

/// One share of the recipes up to one length, in a search that can pause.
pub(crate) struct Exact<W: 'static> {
    task: Arc<Task<'static, W>>,
    unary: Vec<Action>,
    length: usize,
    shapes: Vec<ColouredForm<W>>,
    /// For each shape, the bit of `Tally::unused` that using it clears.
    owners: Vec<u64>,
    frames: Vec<Frame>,
    /// Openings are dealt round to the `shares`. This many go to others before the next one is ours.
    openings_to_skip: usize,
    shares: usize,
}

impl<W: Word> Exact<W> {
    /// `None` if the question is too large to state.
    pub(crate) fn new(task: Arc<Task<'static, W>>, length: usize, share: usize, shares: usize) -> Option<Self> {
        if length > LONGEST || task.goals.len() > MOST_GOALS {
            return None;
        }
        let mut owners = vec![0; task.starts.len()];
        for (index, start) in task.starts_required().into_iter().enumerate() {
            owners[start] = 1 << (LONGEST + index);
        }
        let (unary, shapes, tally) = (task.unary_actions(), task.starts.clone(), Tally::at_start(&task));
        let mut exact =
            Self { task, unary, length, shapes, owners, frames: Vec::new(), openings_to_skip: share, shares };
        exact.open(Cursor::default(), tally);
        Some(exact)
    }

    fn open(&mut self, next: Cursor, tally: Tally) {
        self.frames.push(Frame { next, taken: (Op::Rotate.into(), [0; 2]), tally, shapes: self.shapes.len() });
    }

    /// Goes on until it has tried `effort` steps.
    pub(crate) fn run(&mut self, effort: usize) -> Outcome<W> {
        if self.frames.first().is_some_and(|frame| frame.tally.unmet == 0) {
            return Outcome::Found(Draft::new(&self.task));
        }
        for _ in 0..effort {
            let Some(frame) = self.frames.last() else { return Outcome::Exhausted };
            self.shapes.truncate(frame.shapes);
            self.owners.truncate(frame.shapes);
            match self.next_step() {
                Some(tally) if self.take_step(tally) => return Outcome::Found(self.draft()),
                Some(_) => {}
                None => _ = self.frames.pop(),
            }
        }
        Outcome::Paused
    }

    /// Moves the last frame on to a step that leaves room to finish, and gives the tally once it has its inputs.
    fn next_step(&mut self) -> Option<Tally> {
        let left = self.length.checked_sub(self.frames.len())?;
        let Frame { next, taken, tally, .. } = self.frames.last_mut()?;
        // The step's own result will either be unused or meet a goal.
        let room = (left as u32 + tally.unmet.count_ones()).saturating_sub(1);
        let untaken = tally.untaken.count_ones();
        let can_pair = untaken <= left as u32 && (self.task.ops.has(Op::Swap) || self.task.ops.has(Op::Stack));
        while next.newest < self.shapes.len() {
            let Cursor { newest, variant } = *next;
            let unused = tally.unused & !self.owners[newest];
            next.variant += 1;
            // No step takes more than one other unused shape, or does more than one required thing.
            let is_hopeless = unused.count_ones() + untaken > room + 1;
            if is_hopeless || (variant >= self.unary.len() && !can_pair) {
                *next = Cursor { newest: newest + 1, variant: 0 };
                continue;
            }
            if let Some(&action) = self.unary.get(variant) {
                let untaken = tally.untaken & !(1 << variant);
                if unused.count_ones() + untaken.count_ones() <= room && untaken.count_ones() <= left as u32 {
                    *taken = (action, [newest; 2]);
                    return Some(Tally { unused, untaken, ..*tally });
                }
                continue;
            }
            let (other, pairing) = ((variant - self.unary.len()) / 3, (variant - self.unary.len()) % 3);
            if other > newest {
                *next = Cursor { newest: newest + 1, variant: 0 };
                continue;
            }
            let unused = unused & !self.owners[other];
            if unused.count_ones() + untaken > room {
                next.variant += 2 - pairing;
                continue;
            }
            let (op, inputs) = match pairing {
                0 => (Op::Swap, [other, newest]),
                1 => (Op::Stack, [other, newest]),
                _ if other == newest => continue,
                _ => (Op::Stack, [newest, other]),
            };
            if self.task.ops.has(op) {
                *taken = (op.into(), inputs);
                return Some(Tally { unused, ..*tally });
            }
        }
        None
    }

    /// Runs the last frame's step, and opens a frame after it if that is worthwhile. True if all goals are met.
    fn take_step(&mut self, mut tally: Tally) -> bool {
        let (task, depth) = (&*self.task, self.frames.len());
        let Frame { next, taken: (action, [a, b]), shapes, .. } = self.frames[depth - 1];
        let (a, b) = (&self.shapes[a], &self.shapes[b]);
        if depth == self.length {
            let goal = &task.goals[tally.unmet.trailing_zeros() as usize];
            if !task.grid.apply(action.op, a.form, b.form).into_iter().any(|form| goal.fits(form)) {
                return false;
            }
        }
        let unmet = tally.unmet;
        for result in &a.apply(task.grid, action, b)[..action.op.outputs()] {
            if !self.shapes.contains(result) {
                self.shapes.push(*result);
                self.owners.push(1 << (depth - 1));
                let met = task.goals.iter().position(|goal| goal.is_met_by(result));
                tally.unmet &= !met.map_or(0, |goal| 1 << goal);
            }
        }
        if tally.unmet == unmet {
            tally.unused |= 1 << (depth - 1);
        }
        let needs = steps_left(tally.unused.count_ones(), tally.untaken.count_ones(), tally.unmet.count_ones());
        if tally.unmet != 0 && self.shapes.len() > shapes && depth + needs <= self.length && self.is_ours(depth) {
            self.open(next, tally);
        }
        tally.unmet == 0
    }

    /// Whether the recipes that begin with the `depth` steps in hand belong to this share.
    fn is_ours(&mut self, depth: usize) -> bool {
        if depth != (self.length / 2).min(4) {
            return true;
        }
        let is_ours = self.openings_to_skip == 0;
        self.openings_to_skip = if is_ours { self.shares } else { self.openings_to_skip } - 1;
        is_ours
    }

    fn draft(&self) -> Draft<W> {
        let mut draft = Draft::new(&self.task);
        for &Frame { taken: (action, inputs), .. } in &self.frames {
            draft.run(self.task.grid, action, inputs, None);
        }
        draft
    }
}
