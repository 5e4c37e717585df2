//! Among recipes of one length, the one that a person would build.

use super::draft::Draft;
use super::task::Task;
use crate::physics::Op;
use crate::shape::{Colour, Word};

/// The steps that `tidied` may run in all, on a small board.
const TIDYING_EFFORT: usize = 40_000;

/// What makes one recipe better than another: the least of each, in this order.
///
/// Both of these make `CrCrCrCr:CbCbCbCb` in three steps, but the first paints 12 solids and the second 8.
///
/// | Step 1 | Step 2 | Step 3 |
/// | --- | --- | --- |
/// | `a = paint(CuCuCuCu, red)` | `b = stack(a, a)` | `paint(b, blue)` |
/// | `a = paint(CuCuCuCu, red)` | `b = stack(a, CuCuCuCu)` | `paint(b, blue)` |
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    pub length: usize,
    /// The solids that are painted for one of each goal, when each use of a shape needs one of its own. All but the
    /// goals' own are repainted or thrown away.
    painted: u64,
    shapes: usize,
    /// Of the two ways to waste paint, this is the one that looks like a mistake.
    repaints: usize,
}

impl<W: Word> Draft<W> {
    /// For a draft that has only the lines that its goals need.
    pub(super) fn rank(&self, task: &Task<W>) -> Rank {
        let mut rank = Rank { length: self.length(), painted: 0, shapes: self.shape_count(), repaints: 0 };
        if task.is_in_colour() {
            let mut uses = vec![0_u64; self.shape_count()];
            task.goals.iter().filter_map(|goal| self.place_for(task, goal)).for_each(|place| uses[place] += 1);
            for (index, line) in self.lines().iter().enumerate().rev() {
                let own = line.outputs.into_iter().filter(|&place| self.maker(place) == Some(index));
                let runs = own.map(|place| uses[place]).max().unwrap_or(0);
                for &input in &line.inputs[..line.action.op.inputs()] {
                    uses[input] = uses[input].saturating_add(runs);
                }
                if line.action.op == Op::Paint {
                    let input = self.shape(line.inputs[0]);
                    let cells = task.grid.paintable(input.form) & !input.traded();
                    rank.painted = rank.painted.saturating_add(runs.saturating_mul(cells.count().into()));
                    rank.repaints += usize::from((cells & !input.in_colour(Colour::Uncolored)).any());
                }
            }
            rank.shapes -= uses[..task.starts.len()].iter().filter(|&&uses| uses == 0).count();
        }
        rank
    }

    /// The best recipe that small changes lead to: another input for a step, or a `paint` at another place.
    pub(super) fn tidied(&self, task: &Task<W>) -> Self {
        let (mut best, mut effort) = (self.clone(), TIDYING_EFFORT / task.slowness());
        while task.is_in_colour() {
            let rank = best.rank(task);
            let affordable = best.neighbours(task).map_while(|neighbour| {
                effort = effort.checked_sub(neighbour.length() + task.goals.len())?;
                Some(neighbour.finished(task))
            });
            let Some(better) = affordable.flatten().find(|neighbour| neighbour.rank(task) < rank) else { break };
            best = better;
        }
        best
    }

    fn neighbours(&self, task: &Task<W>) -> impl Iterator<Item = Self> {
        let lines = self.lines();
        let inputs =
            move || (0..lines.len()).flat_map(|line| (0..lines[line].action.op.inputs()).map(move |side| (line, side)));
        let rewirings = inputs().flat_map(move |(line, side)| {
            let old = lines[line].inputs[side];
            let earlier =
                (0..self.shape_count()).take_while(move |&place| self.maker(place).is_none_or(|maker| maker < line));
            let alike = earlier.filter(move |&new| {
                new != old && (self.maker(new).is_none() || self.shape(new).form == self.shape(old).form)
            });
            alike.map(move |new| {
                let mut inputs = lines[line].inputs;
                inputs[side..=side.max(2 - lines[line].action.op.inputs())].fill(new);
                self.rewired(task, |index, old| if index == line { inputs } else { old })
            })
        });
        let paints = (0..lines.len()).filter(|&line| lines[line].action.op == Op::Paint);
        let moves = paints.flat_map(move |paint| {
            let all_uses = (0..self.shape_count()).map(|place| (place, None));
            let one_use = inputs().map(|(line, side)| (lines[line].inputs[side], Some((line, side))));
            all_uses.chain(one_use).map(move |(place, only)| self.with_paint_moved(task, paint, place, only))
        });
        rewirings.chain(moves)
    }

    /// The same steps, but line `paint` now paints the shape at `place`: for one line's input, or else for all uses.
    fn with_paint_moved(&self, task: &Task<W>, paint: usize, place: usize, only: Option<(usize, usize)>) -> Self {
        let (mut draft, action) = (Self::new(task), self.lines()[paint].action);
        let mut places: Vec<_> = (0..task.starts.len()).collect();
        for (index, line) in self.lines().iter().enumerate() {
            let inputs = [0, line.action.op.inputs() - 1].map(|side| match places[line.inputs[side]] {
                input if line.inputs[side] == place && only.is_none_or(|only| only == (index, side)) => {
                    draft.run(task.grid, action, [input; 2], None)[0]
                }
                input => input,
            });
            let outputs = if index == paint { inputs } else { draft.run(task.grid, line.action, inputs, None) };
            for (old, new) in line.outputs.into_iter().zip(outputs) {
                places.extend((old == places.len()).then_some(new));
            }
        }
        // The shape may be a goal, and so no line's input.
        draft.run(task.grid, action, [places[place]; 2], None);
        draft
    }
}
