//! Proves that some columns never stood apart, by enclosing all their earlier states in a few patterns.
//!
//! docs/internals/tangles.md gives the argument.

use super::past::{Beyond, Past, Undone, View};
use super::pattern::Pattern;
use super::rules::Symbolic;
use crate::budget::Deadline;
use crate::shape::{Form, Grid, Word};

/// The states that come some fixed number of steps after a parted one.
struct Outlook<'g, W> {
    past: Past<'g, W>,
    parted: Symbolic,
    end: Symbolic,
}

impl<'g, W: Word> Outlook<'g, W> {
    fn after(steps: u32, mut past: Past<'g, W>) -> Self {
        let end = past.rules.unknown(past.room.to_wide());
        let mut parted = past.rules.unstacked(&end);
        for _ in 0..steps {
            let source = past.undo(&parted).source;
            parted = past.rules.unstacked(&source);
        }
        let (goal, _) = past.parted(&parted, &[]);
        past.rules.formula.require(&[], &[goal]);
        Self { past, parted, end }
    }
}

/// Gives a pattern that a shape matches and no craftable shape does, if it finds one.
pub(crate) type Refute<'a, W> = &'a mut dyn FnMut(Form<W>) -> Option<Pattern<W>>;

/// If no outlook has a state that matches `pattern`, as much of it as the proof of that needed.
fn kept_clear<W: Word>(outlooks: &mut [Outlook<W>], pattern: Pattern<W>, refute: Refute<W>) -> Option<Pattern<W>> {
    outlooks.iter_mut().try_fold(Pattern::ANYTHING, |needed, Outlook { past, parted, end }| {
        let assumed = pattern.matched_by(end);
        while past.rules.formula.solve_all(&assumed)? {
            let impossible = refute(past.read(parted))?;
            past.rules.formula.require(&impossible.matched_by(parted), &[]);
        }
        let bars = pattern.bars().zip(assumed).filter(|&(_, assumed)| past.rules.formula.rested_on(assumed));
        Some(bars.fold(needed, |needed, (bar, _)| needed.barring(bar)))
    })
}

/// A pattern that the view's columns of `form` match, and no craftable shape does.
///
/// No pattern takes in a state that comes within `foresight` steps of a parted one, unless that is refuted.
pub(crate) fn enclose<W: Word>(
    grid: &Grid<W>,
    form: Form<W>,
    view: View,
    foresight: u32,
    refute: Refute<W>,
    deadline: &Deadline,
) -> Option<Pattern<W>> {
    let past = || Past::new(grid, view, Beyond::Anything, deadline);
    let outlooks = &mut Vec::from_iter((0..=foresight).map(|steps| Outlook::after(steps, past())));
    let first = kept_clear(outlooks, Pattern::of(form, grid.sector_cells(view.span)), refute)?;
    let mut past = past();
    let later = past.any_shape();
    let result = past.rules.unstacked(&later);
    let Undone { source: earlier, is_push, .. } = past.undo(&result);
    past.rules.require_standing(&earlier);
    past.rules.formula.require(&first.matched_by(&earlier), &[]);

    // Each pattern, and for how many kinds of step all that comes before it is enclosed. Pushes are left to the last.
    let (mut patterns, kinds) = (vec![(first, 0)], [!is_push, is_push]);
    while let Some((pattern, closed)) = patterns.iter_mut().min_by_key(|(_, closed)| *closed)
        && let Some(&kind) = kinds.get(*closed)
    {
        if !past.rules.formula.solve_all(&[vec![kind], pattern.matched_by(&later)].concat())? {
            *closed += 1;
            continue;
        }
        let (state, lowered) = (Pattern::of(past.read(&earlier), past.room), pattern.lowered(grid));
        let mut guesses =
            Vec::from_iter(patterns.iter().map(|entry| entry.0).chain((kind == is_push).then_some(lowered)));
        guesses.retain(|guess| (guess.crystals() & !state.crystals()).none());
        guesses.sort_by_cached_key(|guess| guess.bars().count() - guess.widened(state).bars().count());
        let widened = guesses.into_iter().find_map(|guess| kept_clear(outlooks, guess.widened(state), &mut |_| None));
        let new = widened.or_else(|| kept_clear(outlooks, state, refute))?;
        past.rules.formula.require(&new.matched_by(&earlier), &[]);
        patterns.retain(|&(pattern, _)| !new.includes(pattern));
        patterns.insert(0, (new, 0));
    }
    patterns.into_iter().map(|entry| entry.0).find(|pattern| pattern.includes(first))
}
