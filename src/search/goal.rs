//! A goal as the searches see it: the set of shapes that count as it.

use super::coloured::ColouredForm;
use super::subgoal::Subgoal;
use crate::physics::{Accept, Op};
use crate::shape::{Form, Grid, Part, Word, flood};

/// How many ways to set the optional pins are worked back from. The test of a goal knows all of them.
const MOST_PINNINGS: usize = 16;

/// The shapes that count as one goal.
///
/// Under `Accept::Vortex`, the goal `P---:SS--` has four turns. The first is `----:SS--`, with a pin or a gap
/// in each of the two cells under the solids.
#[derive(Clone, Debug)]
pub(super) struct Goal<W> {
    /// One shape of the set. A first recipe is built for it.
    pub member: Subgoal<W>,
    turns: Vec<(Subgoal<W>, W)>,
}

impl<W: Word> Goal<W> {
    pub(super) fn new(grid: &Grid<W>, member: Subgoal<W>, accept: Accept) -> Self {
        let unpinned = member.keeping(!accept.optional_pins(grid, member.form));
        let turns = if accept == Accept::Exact { vec![unpinned] } else { rotations(grid, unpinned).collect() };
        Self { member, turns: turns.into_iter().map(|turn| (turn, accept.optional_pins(grid, turn.form))).collect() }
    }

    /// Equal for two goals exactly when the same shapes count as both. Otherwise none counts as both.
    pub(super) fn key(&self) -> Subgoal<W> {
        self.turns().map(|(turn, _)| turn).min().unwrap_or(self.member)
    }

    /// Each rotation that counts, without its optional pins, and the cells in which those may be.
    pub(super) fn turns(&self) -> impl Iterator<Item = (Subgoal<W>, W)> {
        self.turns.iter().copied()
    }

    /// The parts that every shape of the set has, in one of its rotations.
    pub(super) fn essentials(&self) -> Form<W> {
        self.turns[0].0.form
    }

    /// Whether the set holds rotations of one shape, and nothing else.
    pub(super) fn has_fixed_pins(&self) -> bool {
        self.turns[0].1.none()
    }

    #[inline]
    pub(super) fn fits(&self, form: Form<W>) -> bool {
        self.turns.iter().any(|(turn, optional)| turn.fits(form.without(form.pins() & *optional)))
    }

    #[inline]
    pub(super) fn is_met_by(&self, shape: &ColouredForm<W>) -> bool {
        let form = shape.form;
        self.turns
            .iter()
            .any(|(turn, optional)| turn.fits(form.without(form.pins() & *optional)) && turn.has_looks_of(shape))
    }

    /// Every shape of the set that could be made. `None` if there are more than `most` ways to set the pins.
    pub(super) fn every_member(&self, grid: &Grid<W>, most: usize) -> Option<Vec<Subgoal<W>>> {
        let mut members = Vec::new();
        for (unpinned, optional) in self.turns() {
            let ways = Vec::from_iter(pinnings(grid, most_pins(grid, unpinned.form, optional)).take(most + 1));
            (ways.len() <= most).then_some(())?;
            members.extend(ways.into_iter().map(|pins| unpinned.adding(grid, Form::of(Part::Pin, pins))));
        }
        members.retain(|member| grid.stands(member.form));
        Some(members)
    }

    /// Some shapes of the set, `member` first: in every rotation, with the most pins, the fewest, and a few between.
    pub(super) fn members(&self, grid: &Grid<W>) -> impl Iterator<Item = Subgoal<W>> {
        let (unpinned, optional) = self.turns[0];
        let with = move |pins| unpinned.adding(grid, Form::of(Part::Pin, pins));
        let stands = move |&pins: &W| grid.stands(with(pins).form);
        let most = most_pins(grid, unpinned.form, optional);
        let mut places: Vec<_> = most.places().collect();
        places.reverse();
        let fewest =
            places.into_iter().fold(most, |pins, place| Some(pins & !W::bit(place)).filter(stands).unwrap_or(pins));
        let some = pinnings(grid, most).take(16 * MOST_PINNINGS).filter(stands);
        let pinned = [fewest].into_iter().filter(stands).chain(some.take(MOST_PINNINGS)).map(with);
        // Where the essentials are symmetric, the pins need not be.
        let turns = if optional.none() { self.turns.len() } else { grid.parts as usize };
        [self.member].into_iter().chain(pinned).flat_map(move |member| rotations(grid, member).take(turns))
    }
}

/// The different rotations of `member`, itself first.
fn rotations<W: Word>(grid: &Grid<W>, member: Subgoal<W>) -> impl Iterator<Item = Subgoal<W>> {
    let next = move |turn: &Subgoal<W>| Some(turn.before_turn(grid, Op::Rotate)).filter(|&turn| turn != member);
    std::iter::successors(Some(member), next)
}

/// The `optional` cells of `form` in which a craftable shape can have a pin: under a crystal, only at the base.
pub(super) fn most_pins<W: Word>(grid: &Grid<W>, form: Form<W>, optional: W) -> W {
    optional & !(grid.at_or_below(form.crystals()) & grid.at_or_above(form.firm))
}

/// Each subset of `pins` in which no pin has lost the one under it, from all to none. The lowest change first.
pub(super) fn pinnings<W: Word>(grid: &Grid<W>, pins: W) -> impl Iterator<Item = W> {
    let feet = pins & !grid.up(pins);
    let pile = move |foot: W| flood(foot, |cells| grid.up(cells) & pins);
    std::iter::successors(Some(pins), move |&kept| {
        // An odometer, with a wheel for each pile of pins.
        let mut kept = kept;
        for pile in feet.places().map(|place| pile(W::bit(place))) {
            if (kept & pile).any() {
                return Some(kept & !W::bit((kept & pile).bit_len() - 1));
            }
            kept |= pile;
        }
        None
    })
}
