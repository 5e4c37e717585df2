//! The last three steps of a recipe: one taken forward, and two found from the target's end.

use super::aim::{Aim, View};
use super::firsts::{self, First};
use super::frontier::{Frontier, MOST_STEPS};
use super::profile::{Profile, Profiles, ShapeId};
use super::sieve::{BOTH_RESULTS, GENERATOR, Marks, Roles};
use super::target::Target;
use crate::physics::Op;
use crate::recipe::Move;
use crate::search::spelling::{is_foot, starts_with};
use crate::search::steps::steps_on;
use crate::shape::{Form, Grid, Word};
use std::cell::Cell;
use std::sync::Arc;

/// A shape in hand.
#[derive(Clone, Copy)]
struct Held<W> {
    form: Form<W>,
    profile: Profile<W>,
    /// The bit of the step that made it.
    maker: u32,
    /// Whether, from this shape on, the open aims could miss an ending, so that every second step is tried.
    tries_all: bool,
    /// How many open aims there were before it.
    open_aims: usize,
}

/// An aim that is worth meeting, because the last step's other input is in hand.
#[derive(Clone, Copy)]
struct OpenAim<W> {
    aim: Aim<W>,
    mark: Marks,
    /// The bit of the step that made that other input.
    uses: u32,
}

/// A shape in hand that could meet an open aim if `rest` were stacked on it.
#[derive(Clone, Copy)]
struct PartialBase<W> {
    base: Form<W>,
    rest: Form<W>,
    /// The bits of the steps that this would put to use.
    uses: u32,
}

impl<W: Word> PartialBase<W> {
    #[inline]
    fn takes(&self, top: View<W>, unused: u32) -> bool {
        unused & !self.uses == 0 && starts_with(top.spelling, self.rest)
    }
}

/// Finds endings for one target.
pub(super) struct Ending<'a, W> {
    grid: &'a Grid<W>,
    target: Arc<Target<W>>,
    profiles: Profiles<'a, W>,
    most_bytes: usize,
    /// The ids of the frontier's shapes.
    ids: Vec<ShapeId>,
    firsts: Vec<First>,
    shapes: Vec<Held<W>>,
    open_aims: Vec<OpenAim<W>>,
    partial_bases: Vec<PartialBase<W>>,
    /// The aims of the last steps that need no other input.
    always: Marks,
    /// The roles of the shapes in hand, and of those that each unused step made.
    in_hand: Roles,
    by_step: [Roles; MOST_STEPS],
    /// The steps that the last search ran in full. They are many where the aims are loose, as for a tall target.
    pub attempts: Cell<u64>,
}

impl<'a, W: Word> Ending<'a, W> {
    pub(super) fn new(grid: &'a Grid<W>, target: Arc<Target<W>>, most_bytes: usize) -> Self {
        let profiles = Profiles::new(grid, target.clone());
        let open_aim = |&aim| OpenAim { aim, mark: profiles.sieve.mark(&aim), uses: 0 };
        let open_aims: Vec<_> = target.aims.iter().map(open_aim).collect();
        let special = BOTH_RESULTS | if target.is_block { GENERATOR } else { 0 };
        let always = open_aims.iter().fold(special, |marks, open_aim| marks | open_aim.mark);
        let (ids, firsts, shapes, partial_bases, in_hand, by_step) = Default::default();
        Self {
            grid,
            target,
            profiles,
            most_bytes,
            ids,
            firsts,
            shapes,
            open_aims,
            partial_bases,
            always,
            in_hand,
            by_step,
            attempts: Cell::new(0),
        }
    }

    /// Three more steps that make the target, if a shortest recipe goes on from `frontier` in that way.
    pub(super) fn find(&mut self, frontier: &Frontier<W>) -> Option<[Move<W>; 3]> {
        self.attempts.set(0);
        self.load(frontier);
        firsts::list(frontier, &self.ids, &mut self.profiles, &mut self.firsts);
        let (shapes, open_aims, partial_bases) = (self.shapes.len(), self.open_aims.len(), self.partial_bases.len());
        for index in 0..self.firsts.len() {
            let first @ First { unused, .. } = self.firsts[index];
            let (mut own, mut is_promising) = (Roles::default(), false);
            for profile in first.results().iter().map(|&id| self.profiles.at(id)) {
                own = own.with(&profile.roles);
                is_promising |= profile.is_anchor || self.partial_bases.iter().any(|on| on.takes(profile.view, unused));
            }
            let live = self.live_aims(&own, unused);
            if live == 0 && !is_promising {
                continue;
            }
            first.results().iter().for_each(|&id| self.hold(id, 0));
            self.note_partial_bases(open_aims, live);
            let mut new = self.shapes[shapes..].iter();
            if let Some([second, last]) = new.find_map(|held| self.after(frontier, held, unused, live)) {
                return Some([first.as_move(frontier), second, last]);
            }
            self.keep(shapes);
            self.partial_bases.truncate(partial_bases);
        }
        None
    }

    /// Holds the shapes of `frontier`. Most are those of the one before.
    fn load(&mut self, frontier: &Frontier<W>) {
        if self.profiles.bytes() > self.most_bytes {
            self.profiles.clear();
            self.ids.clear();
        }
        let pairs = self.shapes.iter().zip(&frontier.shapes).take(self.ids.len());
        let kept = pairs.take_while(|(held, made)| held.form == made.form && held.maker == made.maker).count();
        self.keep(kept);
        self.ids.truncate(kept);
        for made in &frontier.shapes[kept..] {
            let id = self.profiles.id_of(made.form);
            self.ids.push(id);
            self.hold(id, made.maker);
        }
        self.in_hand = Roles { wants: self.always, ..Roles::default() };
        let mut previous = 0;
        for Held { profile, maker, .. } in &self.shapes {
            self.in_hand = self.in_hand.with(&profile.roles);
            if maker & frontier.unused != 0 {
                let roles = &mut self.by_step[maker.trailing_zeros() as usize];
                *roles = if *maker == previous { roles.with(&profile.roles) } else { profile.roles };
            }
            previous = *maker;
        }
        self.partial_bases.clear();
        self.note_partial_bases(0, self.in_hand.wants & self.in_hand.bears);
    }

    #[inline]
    fn hold(&mut self, id: ShapeId, maker: u32) {
        let profile @ Profile { form, .. } = *self.profiles.at(id);
        if form.is_empty() || self.shapes.iter().any(|held| held.form == form) {
            return;
        }
        let (tries_all, open_aims) = (self.tries_all() || profile.escapes, self.open_aims.len());
        self.shapes.push(Held { form, profile, maker, tries_all, open_aims });
        let aims = self.profiles.aims(&profile).iter();
        self.open_aims.extend(aims.map(|&(aim, mark)| OpenAim { aim, mark, uses: maker }));
    }

    /// Lets go of all but the first `count` shapes.
    #[inline]
    fn keep(&mut self, count: usize) {
        if let Some(first_dropped) = self.shapes.get(count) {
            self.open_aims.truncate(first_dropped.open_aims);
            self.shapes.truncate(count);
        }
    }

    fn tries_all(&self) -> bool {
        self.shapes.last().is_some_and(|held| held.tries_all)
    }

    /// Notes the partial bases of the open aims from number `from` on, as far as they are among `marks`.
    #[inline]
    fn note_partial_bases(&mut self, from: usize, marks: Marks) {
        for OpenAim { aim, mark, uses } in self.open_aims[from..].iter().filter(|it| it.mark & marks != 0) {
            for Held { form, profile, maker, .. } in &self.shapes {
                if profile.roles.bears & mark != 0 && aim.clashes(profile.view).none() {
                    let rest = aim.rest(self.grid, profile.view);
                    self.partial_bases.push(PartialBase { base: *form, rest, uses: uses | maker });
                }
            }
        }
    }

    /// The aims that a step on a new shape could meet, so that it and the last step use all the `unused` ones.
    ///
    /// Each of the two has one input to spare for that.
    #[inline]
    fn live_aims(&self, own: &Roles, unused: u32) -> Marks {
        let all = self.in_hand.with(own);
        let with_any = own.alone | own.meets_with(&all);
        if unused == 0 {
            return with_any & all.wants;
        }
        let [older, newer] = [unused.trailing_zeros(), unused.ilog2()].map(|step| &self.by_step[step as usize]);
        if at_most_one(unused) {
            (with_any & older.wants) | (own.meets_with(older) & all.wants)
        } else {
            (own.meets_with(newer) & older.wants) | (own.meets_with(older) & newer.wants)
        }
    }

    /// The two steps after the one that made `held`. They must use it, and the results of the `unused` steps.
    fn after(&self, frontier: &Frontier<W>, held: &Held<W>, unused: u32, live: Marks) -> Option<[Move<W>; 2]> {
        if held.profile.is_anchor
            && let Some(found) = self.side_by_side(frontier, unused, held)
        {
            return Some(found);
        }
        if self.tries_all() {
            return self.by_any_step(held);
        }
        let mut partial_bases = self.partial_bases.iter().filter(|partial| partial.takes(held.profile.view, unused));
        let mut open_aims = self.open_aims.iter().filter(|open_aim| open_aim.mark & live != 0);
        (partial_bases.find_map(|partial| self.attempt(Op::Stack, [partial.base, held.form])))
            .or_else(|| open_aims.find_map(|open_aim| self.by_open_aim(held, open_aim, unused & !open_aim.uses)))
            .or_else(|| (live & BOTH_RESULTS != 0).then(|| self.by_both_results(held, unused))?)
            .or_else(|| (live & GENERATOR != 0).then(|| self.by_generator(held, unused))?)
    }

    /// An ending whose last step joins `anchor` to the result of a step that does not use it.
    fn side_by_side(&self, frontier: &Frontier<W>, unused: u32, anchor: &Held<W>) -> Option<[Move<W>; 2]> {
        let meets = |Profile { roles, .. }: &&Profile<W>| roles.swaps_with(roles) & anchor.profile.roles.wants != 0;
        self.firsts.iter().filter(|second| unused & second.unused == 0).find_map(|second| {
            let results = second.results().iter().map(|&id| self.profiles.at(id));
            let last = results.filter(meets).find_map(|result| self.join(anchor.form, result.form))?;
            Some([second.as_move(frontier), last])
        })
    }

    fn by_any_step(&self, held: &Held<W>) -> Option<[Move<W>; 2]> {
        let others = self.shapes.iter().map(|other| other.form);
        steps_on(held.form, others).find_map(|second| self.attempt(second.op, second.inputs))
    }

    /// The shapes that, as an input, would put the `owed` steps to use.
    #[inline]
    fn partners(&self, owed: u32) -> impl Iterator<Item = &Held<W>> {
        self.shapes.iter().filter(move |other| owed & !other.maker == 0)
    }

    /// An ending in which a step on `held` meets an open aim, but not as the top of a stack.
    #[inline]
    fn by_open_aim(&self, held: &Held<W>, open_aim: &OpenAim<W>, owed: u32) -> Option<[Move<W>; 2]> {
        let (grid, form, Profile { view, roles, .. }) = (self.grid, held.form, &held.profile);
        let OpenAim { aim, mark, .. } = open_aim;
        let alone = || {
            let singles = (owed == 0 && roles.alone & mark != 0).then(|| view.after_single_steps(grid, form))?;
            let mut meeting = singles.into_iter().filter(|&(_, result)| aim.faults(result).none());
            meeting.find_map(|(op, _)| self.attempt(op, [form; 2]))
        };
        let as_base = || {
            let rest = (roles.bears & mark != 0 && aim.clashes(*view).none()).then(|| aim.rest(grid, *view))?;
            let mut tops = self.partners(owed).filter(|top| starts_with(top.profile.view.spelling, rest));
            tops.find_map(|top| self.attempt(Op::Stack, [form, top.form]))
        };
        let fits = |shape: &Held<W>, half: usize| {
            let Profile { view, roles, .. } = &shape.profile;
            roles.halves[half] & mark != 0 && (aim.faults(*view) & [grid.east, grid.west][half]).none()
        };
        let as_half = |half| {
            let mut others = fits(held, half).then(|| self.partners(owed).filter(|other| fits(other, 1 - half)))?;
            others.find_map(|other| self.attempt(Op::Swap, [form, other.form]))
        };
        alone().or_else(as_base).or_else(|| as_half(0)).or_else(|| as_half(1))
    }

    /// An ending that swaps `held`, and stacks one result on the other.
    fn by_both_results(&self, held: &Held<W>, unused: u32) -> Option<[Move<W>; 2]> {
        let mut others = self.partners(unused).filter(|other| held.profile.roles.crosses(&other.profile.roles));
        others.find_map(|other| {
            let second = Move { op: Op::Swap, inputs: [held.form, other.form] };
            let [a, b] = second.results(self.grid);
            Some([second, self.stack(a, b).or_else(|| self.stack(b, a))?])
        })
    }

    /// An ending whose last step is `crystal_generator`.
    fn by_generator(&self, held: &Held<W>, unused: u32) -> Option<[Move<W>; 2]> {
        let (grid, own) = (self.grid, &held.profile.roles);
        let attempt = |marks: Marks, op, inputs| {
            let second = (marks & GENERATOR != 0).then_some(Move { op, inputs })?;
            let mut lasts =
                second.results(grid).into_iter().map(|form| Move { op: Op::CrystalGenerator, inputs: [form; 2] });
            Some([second, lasts.find(|last| last.results(grid)[0] == self.target.form)?])
        };
        let mut singles = steps_on(held.form, std::iter::empty()).filter(|_| unused == 0);
        singles.find_map(|second| attempt(own.alone, second.op, second.inputs)).or_else(|| {
            self.partners(unused).find_map(|other| {
                let others = &other.profile.roles;
                attempt(own.swaps_with(others), Op::Swap, [held.form, other.form])
                    .or_else(|| attempt(own.bears, Op::Stack, [held.form, other.form]))
                    .or_else(|| attempt(others.bears, Op::Stack, [other.form, held.form]))
            })
        })
    }

    /// The step `op`, and one after it that makes the target.
    #[inline(never)]
    fn attempt(&self, op: Op, inputs: [Form<W>; 2]) -> Option<[Move<W>; 2]> {
        self.attempts.update(|attempts| attempts + 1);
        let (grid, second) = (self.grid, Move { op, inputs });
        let results = second.results(grid);
        let last = results[..1 + usize::from(results[0] != results[1])].iter().find_map(|&form| {
            let view = View::of(grid, form);
            let meets = |open_aim: &OpenAim<W>| open_aim.aim.faults(view).none();
            if !self.tries_all() && !self.open_aims.iter().any(meets) {
                return results.into_iter().find_map(|top| self.stack(form, top));
            }
            let mut singles = steps_on(form, std::iter::empty());
            singles.find(|step| step.results(grid)[0] == self.target.form).or_else(|| {
                let mut others = self.shapes.iter().map(|held| held.form).chain(results);
                others.find_map(|other| self.join(form, other).or_else(|| self.stack(other, form)))
            })
        })?;
        Some([second, last])
    }

    #[inline]
    fn stack(&self, base: Form<W>, top: Form<W>) -> Option<Move<W>> {
        let makes_target = is_foot(self.grid, base, self.target.form) && self.grid.stack(base, top) == self.target.form;
        makes_target.then_some(Move { op: Op::Stack, inputs: [base, top] })
    }

    /// A step that makes the target by stacking `other` on `form`, or by swapping them.
    #[inline]
    fn join(&self, form: Form<W>, other: Form<W>) -> Option<Move<W>> {
        let (grid, target) = (self.grid, self.target.form);
        // A cut keeps the number of pins and of solids, and this spares most cuts.
        let adds_up = |east: Form<W>, west: Form<W>| {
            let joined = east.only(grid.east).with(west.only(grid.west));
            joined.pins().count() == target.pins().count() && joined.solids().count() == target.solids().count()
        };
        self.stack(form, other).or_else(|| {
            let swaps = (adds_up(form, other) || adds_up(other, form)) && grid.swap(form, other).contains(&target);
            swaps.then_some(Move { op: Op::Swap, inputs: [form, other] })
        })
    }
}

#[inline]
fn at_most_one(bits: u32) -> bool {
    bits & bits.wrapping_sub(1) == 0
}
