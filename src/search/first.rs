//! The recipe that a search starts from, or the reason that there is none.

use super::coloured::ColouredForm;
use super::draft::Draft;
use super::improve::closure::{End, closure, room_for};
use super::improve::colour::{Annealing, GraphSize, MODEST, QUICK};
use super::improve::halves;
use super::locked::{self, Crystals};
use super::obstacle::{explain_structure, screen};
use super::strategy::State;
use super::subgoal::Subgoal;
use super::task::Task;
use crate::budget::{Budget, Deadline};
use crate::craft::{self, Grain, Reason, Truth, Verdict};
use crate::physics::Op;
use crate::recipe::{Construction, Factory, Move, Recipe, needed};
use crate::shape::{Form, Grid, Shape, Word};
use std::time::Duration;

/// The time that finding a first recipe may take, however small the budget.
pub(super) const CONSTRUCTION_TIME: Duration = Duration::from_millis(500);

/// Moves that make all of `targets`: from the table of halves, or else those by which `craft` builds them.
fn construct<W: Word>(
    grid: &Grid<W>,
    targets: &[Form<W>],
    uses_table: bool,
    deadline: &Deadline,
) -> Option<Vec<Move<W>>> {
    let (mut construction, until_cancelled) = (Construction::new(grid), deadline.at_least(Duration::MAX));
    let mut moves = Vec::new();
    for (index, &form) in targets.iter().enumerate() {
        if index > 0 && until_cancelled.has_passed() {
            return None;
        }
        match uses_table.then(|| halves::first_recipe(grid, form, targets.len())).flatten() {
            Some(recipe) => moves.extend(recipe),
            None => _ = craft::build(&mut construction, form, Grain::Coarse, deadline)?,
        }
    }
    moves.extend(construction.moves(targets));
    Some(needed(grid, &moves, targets))
}

/// For bare structures in the usual factory. Where it is open whether they can be made, this gives the reason.
pub(super) fn of_structure<W: Word>(
    state: &mut State<W>,
    targets: &[Shape],
    deadline: &Deadline,
) -> Result<Option<Verdict>, Verdict> {
    let grid = state.task.grid;
    if let Some(moves) = construct(grid, &state.structure.targets, true, deadline) {
        // Among short recipes of one length, `craft`'s is the one that a person would think of.
        let plain = || construct(grid, &state.structure.targets, false, deadline);
        let has_rival = moves.len() <= Recipe::SHORT && halves::table(grid).is_some();
        has_rival.then(plain).flatten().into_iter().chain([moves]).for_each(|moves| state.offer_structure(&moves));
        return Ok(None);
    }
    let mut doubt = None;
    for target in targets.iter().take_while(|_| !state.budget.cancel.is_raised()) {
        let verdict = about(targets, target, explain_structure(target, deadline));
        match verdict.answer {
            Truth::False => return Err(verdict),
            Truth::Unknown => doubt = Some(verdict),
            Truth::True => {}
        }
    }
    Ok(doubt)
}

/// For each target, the shape to build: itself, or one that the factory accepts for it and is likelier to make.
pub(super) fn stand_ins(targets: &[Shape], factory: &Factory, deadline: &Deadline) -> Result<Vec<Shape>, Verdict> {
    let until_cancelled = deadline.at_least(Duration::MAX);
    let stand_in = |(index, target)| {
        if index > 0 && until_cancelled.has_passed() {
            return Err(Reason::Interrupted.into());
        }
        Ok(screen(target, factory, deadline).map_err(|verdict| about(targets, target, verdict))?.made)
    };
    targets.iter().enumerate().map(stand_in).collect()
}

/// In colour, or in a player's own factory. The deadline stops searching, but not colouring a known structure.
pub(super) fn in_any_factory<W: Word>(
    state: &mut State<W>,
    targets: &[Shape],
    size: GraphSize,
    deadline: &Deadline,
) -> Result<Annealing<W>, Verdict> {
    let (mut annealing, until_cancelled) = (Annealing::default(), deadline.at_least(Duration::MAX));
    if state.best.is_some() {
        return Ok(annealing);
    }
    let (mut construction, mut is_built, share) = (Construction::new(state.task.grid), true, deadline.share(2));
    for goal in state.task.goals.iter().map(|goal| goal.member).take_while(|_| !until_cancelled.has_passed()) {
        let grain = if has_several_colours(&goal) { Grain::Fine } else { Grain::Coarse };
        match craft::build(&mut construction, goal.form, grain, &share) {
            Some(item) => annealing.known.extend(construction.every_move(item)),
            None => is_built = false,
        }
    }
    if is_built {
        state.offer_structure(&construction.moves(&state.structure.targets));
    }
    if annealing.renew(state, size, if is_built { &until_cancelled } else { deadline }) {
        return Ok(annealing);
    }
    if annealing.lacks_room && state.best.is_none() {
        return Err(Reason::OutOfMemory.into());
    }
    // On the game's boards the methods for a missing machine are the best there is. Elsewhere they leave some time.
    let shares = if state.task.is_small() { 1 } else { 2 };
    let has_colours = state.task.goals.iter().any(|goal| has_several_colours(&goal.member));
    if !without_machine(state, targets, Crystals::Alike, &deadline.share(shares))? {
        if annealing.renew(state, QUICK, deadline) {
            return Ok(annealing);
        }
        if !(has_colours && without_machine(state, targets, Crystals::InTheirColours, &deadline.share(shares))?) {
            by_listing(state, &mut annealing, deadline)?;
            return Ok(annealing);
        }
    }
    annealing.known.extend(state.best.iter().flat_map(Draft::moves).filter(|step| step.op != Op::Paint));
    if size.subgoals > 0 {
        annealing.renew(state, size, deadline);
    }
    Ok(annealing)
}

fn has_several_colours<W: Word>(goal: &Subgoal<W>) -> bool {
    goal.common_colour(goal.form.crystals()).is_none()
}

/// Whether the methods for a factory that lacks a machine meet every goal.
fn without_machine<W: Word>(
    state: &mut State<W>,
    targets: &[Shape],
    crystals: Crystals,
    deadline: &Deadline,
) -> Result<bool, Verdict> {
    let (task, mut draft) = (&*state.task.clone(), Draft::new(&state.task));
    for goal in task.open_goals() {
        if let Err((op, lack)) = locked::meet(task, &mut draft, goal, crystals, deadline) {
            let target = targets.iter().find(|target| goal.is_met_by(&ColouredForm::of(target))).unwrap_or(&targets[0]);
            let cells = Some(goal.member.form.crystals()).filter(|cells| cells.any());
            let cells = cells.unwrap_or(goal.member.form.filled()).to_wide();
            return Err(about(targets, target, Reason::Locked(target.clone(), cells, op, lack).into()));
        }
    }
    Ok(draft.finished(task).inspect(|draft| state.offer(draft)).is_some())
}

/// Tries ever wider listings of what the factory makes, each for a share of the time.
fn by_listing<W: Word>(state: &mut State<W>, annealing: &mut Annealing<W>, deadline: &Deadline) -> Result<(), Verdict> {
    let (task, budget) = (&*state.task.clone(), &state.budget.clone());
    let bare = task.bare();
    let to_usual_start = list(&bare.aiming_at([task.grid.start()]), false, budget, &deadline.share(6)).ok().flatten();
    let to_goals = list(&bare, false, budget, &deadline.share(4))?;
    annealing.known.extend(to_usual_start.iter().chain(&to_goals).flat_map(Draft::moves));
    Draft::from_moves(task, &annealing.known).inspect(|draft| state.offer(draft));
    annealing.renew(state, MODEST, &deadline.share(2));
    if state.best.is_none() {
        state.best = list(task, true, budget, &deadline.share(2))?;
    }
    Ok(())
}

/// Lists what the task's factory makes, until that meets the goals or is complete without them.
fn list<W: Word>(
    task: &Task<W>,
    in_colour: bool,
    budget: &Budget,
    deadline: &Deadline,
) -> Result<Option<Draft<W>>, Verdict> {
    let (draft, end) = closure(task, room_for(budget, size_of::<ColouredForm<W>>()), deadline);
    if end == End::Complete {
        return Err(Reason::NotListed { count: draft.shape_count(), in_colour }.into());
    }
    Ok(draft.finished(task))
}

/// Says which of several targets a verdict is about.
fn about(targets: &[Shape], target: &Shape, verdict: Verdict) -> Verdict {
    match targets {
        [_] => verdict,
        _ => Reason::About(target.clone(), verdict.reason).into(),
    }
}

pub(super) fn not_found<W: Word>(state: &State<W>) -> Verdict {
    match state.budget.cancel.is_raised() {
        true => Reason::Interrupted.into(),
        false if state.is_bare => Reason::NotBuiltInTime.into(),
        false => Reason::NotFound { lower_bound: state.lower_bound }.into(),
    }
}

/// A recipe that does not replay is a fault of ours, and no answer.
pub(super) fn faulty(fault: impl std::fmt::Display) -> Verdict {
    Reason::Faulty(fault.to_string()).into()
}
