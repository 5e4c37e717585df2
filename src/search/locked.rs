//! A first recipe, or a proof that there is none, while a machine is switched off.

use super::coloured::Action;
use super::draft::Draft;
use super::goal::{Goal, most_pins, pinnings};
use super::obstacle::is_even_in;
use super::subgoal::Subgoal;
use super::task::Task;
use crate::budget::Deadline;
use crate::craft::locked::{self, Lack, Unmade};
use crate::physics::Op;
use crate::recipe::{Construction, Item};
use crate::shape::{Form, Part, Word};

/// How much is asked of a goal's crystals.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Crystals {
    /// The structure is decided, and its recipe is coloured if that works.
    Alike,
    InTheirColours,
}

/// Adds to `draft` steps that meet `goal`, and tells whether it could. An error names what the goal cannot do without.
pub(super) fn meet<W: Word>(
    task: &Task<W>,
    draft: &mut Draft<W>,
    goal: &Goal<W>,
    crystals: Crystals,
    deadline: &Deadline,
) -> Result<bool, (Op, Lack)> {
    if task.starts.iter().any(|start| start.form != task.grid.start()) {
        return Ok(false);
    }
    let is_missing = |&op: &Op| !task.ops.has(op) && (op != Op::Rotate || !task.ops.has(Op::RotateCcw));
    for missing in locked::MACHINES.into_iter().filter(is_missing) {
        let (mut lack, mut is_open) = (Lack::NoStandIn, false);
        for member in members(task, goal, missing) {
            if deadline.has_passed() {
                return Ok(false);
            }
            let is_even = |half| is_even_in(task.grid, &member.example(), half);
            if missing == Op::Rotate && !(is_even(task.grid.east) && is_even(task.grid.west)) {
                continue;
            }
            let (mut construction, cells) = (Construction::new(task.grid), member.form.crystals());
            let colours = member.colours(cells).map(|colour| member.in_colour(colour) & cells);
            let colours = Vec::from_iter(colours.filter(|_| crystals == Crystals::InTheirColours));
            match locked::make_without(missing, task.ops, &mut construction, member.form, &colours, deadline) {
                Ok(item) if colour(task, draft, &construction, item, member).is_some() => return Ok(true),
                Ok(_) | Err(Unmade::Open) => is_open = true,
                Err(Unmade::Impossible(found)) if goal.has_fixed_pins() => lack = found,
                Err(Unmade::Impossible(_)) => {}
            }
        }
        if !is_open {
            return Err((missing, lack));
        }
    }
    Ok(false)
}

/// The shapes that count as `goal`. Only if `rotate` is missing do its rotations differ.
fn members<W: Word>(task: &Task<W>, goal: &Goal<W>, missing: Op) -> impl Iterator<Item = Subgoal<W>> {
    let (grid, can_turn) = (task.grid, missing != Op::Rotate);
    goal.turns().take(if can_turn { 1 } else { usize::MAX }).flat_map(move |(unpinned, optional)| {
        let pins = pinnings(grid, most_pins(grid, unpinned.form, optional));
        pins.map(move |pins| unpinned.adding(grid, Form::of(Part::Pin, pins)))
    })
}

/// Takes the steps that make `item`, each in the types and colours that `wanted` asks of it, if the task has them.
fn colour<W: Word>(
    task: &Task<W>,
    draft: &mut Draft<W>,
    construction: &Construction<W>,
    item: Item<W>,
    wanted: Subgoal<W>,
) -> Option<()> {
    let mut path = vec![(item, wanted)];
    while let Some(&(item, subgoal)) = path.last() {
        if draft.find(&subgoal, 0).is_some() {
            path.pop();
            continue;
        }
        let painted = subgoal.untraded() & subgoal.coloured();
        let is_raw = painted.any() && task.start_for(&subgoal.bleached(painted)).is_some();
        let (action, items, inputs) = match subgoal.common_colour(painted).filter(|_| is_raw) {
            Some(colour) => (Action { op: Op::Paint, colour }, [item; 2], [subgoal.bleached(painted); 2]),
            None => {
                let (step, items, output) = construction.maker(item)?;
                let (action, inputs) = subgoal.before_step(task.grid, &step, output)?;
                (action, items, inputs)
            }
        };
        match inputs.map(|input| draft.find(&input, 0)) {
            [None, _] => path.push((items[0], inputs[0])),
            [_, None] => path.push((items[1], inputs[1])),
            [Some(a), Some(b)] if task.ops.has(action.op) && task.allows(action.op, draft.shape(a), draft.shape(b)) => {
                let results = draft.run(task.grid, action, [a, b], None);
                results.into_iter().find(|&place| subgoal.is_met_by(draft.shape(place)))?;
            }
            _ => return None,
        }
    }
    Some(())
}
