//! Works backward from the goals, and lists the wants that come up with the ways to meet them.

use super::catalogue::Catalogue;
use super::task::Task;
use super::tinted::Action;
use super::want::Want;
use super::ways::Ways;
use crate::budget::Deadline;
use crate::shape::Word;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::collections::VecDeque;

/// A last step for want number `want`, and the wants that its inputs must meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Way {
    pub want: u32,
    pub action: Action,
    pub inputs: [u32; 2],
}

/// How far to explore.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    /// Until there are this many wants, every way is tried. After that, only the catalogue's.
    pub freely: usize,
    /// Whether to try every way for the wants that only the catalogue's steps lead to, too.
    pub behind_catalogue: bool,
    /// The most wants that memory allows.
    pub at_most: usize,
}

/// The goals are the first wants, in order.
pub struct Explored<W> {
    pub wants: IndexSet<Want<W>, FxBuildHasher>,
    pub ways: Vec<Way>,
}

/// `None` if the deadline passes.
pub fn explore<W: Word>(
    task: &Task<W>,
    catalogue: &mut Catalogue<W>,
    reach: Reach,
    deadline: &Deadline,
) -> Option<Explored<W>> {
    let mut explored = Explored { wants: task.goals.iter().copied().collect(), ways: Vec::new() };
    let mut queue: VecDeque<u32> = (0..task.goals.len() as u32).collect();
    let mut is_expanded = Vec::new();
    let (mut looked_up, mut swept) = (0, 0);
    for turn in 1_usize.. {
        if turn.is_multiple_of(64) && deadline.has_passed() {
            return None;
        }
        let count = explored.wants.len();
        is_expanded.resize(count, false);
        if count > reach.at_most {
            break;
        }
        // The catalogue comes first, because its steps alone are sure to lead to a recipe.
        if looked_up < count {
            match task.start_for(&explored.wants[looked_up]) {
                Some(_) => is_expanded[looked_up] = true,
                None => explored.add(looked_up, from_catalogue(task, catalogue, explored.wants[looked_up])),
            }
            looked_up += 1;
        } else if count >= reach.freely {
            break;
        } else if let Some(index) = queue.pop_front().map(|index| index as usize) {
            if !std::mem::replace(&mut is_expanded[index], true) {
                let mut ways = Ways::new(task, explored.wants[index]);
                ways.all();
                let first = explored.ways.len();
                explored.add(index, ways);
                queue.extend(explored.ways[first..].iter().flat_map(|way| way.inputs));
            }
        } else if reach.behind_catalogue && swept < count {
            queue.extend(swept as u32..count as u32);
            swept = count;
        } else {
            break;
        }
    }
    Some(explored)
}

/// The catalogue's steps for `want` in its types and colours, and the few other ways that they need.
fn from_catalogue<'a, W: Word>(task: &'a Task<'a, W>, catalogue: &mut Catalogue<W>, want: Want<W>) -> Ways<'a, W> {
    let mut ways = Ways::new(task, want);
    ways.for_a_layer();
    if task.is_small() {
        ways.paint();
    }
    // Where a start shape has the structure, a step that makes it again only goes round in circles.
    if !task.starts.iter().any(|start| want.fits(start.form)) {
        for (step, output) in catalogue.makers(task.grid, &want) {
            if let Some((action, inputs)) = want.before_step(task.grid, step, *output) {
                ways.offer(action, inputs);
            }
        }
    }
    ways
}

impl<W: Word> Explored<W> {
    fn add(&mut self, want: usize, ways: Ways<W>) {
        for (action, [a, b]) in ways.found {
            let first = self.wants.insert_full(a).0 as u32;
            let second = if action.op.inputs() == 2 { self.wants.insert_full(b).0 as u32 } else { first };
            self.ways.push(Way { want: want as u32, action, inputs: [first, second] });
        }
    }
}
