//! Builds a first recipe by taking the target apart.

mod pillar;
mod tangled;
mod turning;

use super::peel;
use super::round::Round;
use super::sector::Sector;
use super::source::{Derivation, Stage};
use super::tangle::Prover;
use crate::budget::Deadline;
use crate::physics::Op;
use crate::recipe::{Construction, Item};
use crate::shape::{Form, Grid, Part, Word};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::mem::replace;
use turning::{Turned, TurningOps};

/// How a first recipe grows its crystals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grain {
    /// In as few steps as come easily.
    Coarse,
    /// Each by a step of its own where the board allows, so that each can have its own colour.
    Fine,
}

/// How hard to look for the history of a tangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Effort {
    round: Round,
    /// How often the tangles of an earlier state may need a history in turn.
    depth: u32,
}

impl Effort {
    fn of(round: Round) -> Self {
        Self { round, depth: round.levels().count() as u32 }
    }

    fn less(self) -> Option<Self> {
        Some(Self { round: self.round.before()?, ..self })
    }
}

pub(super) struct Builder<'p, 'g, W> {
    pub grid: &'g Grid<W>,
    ops: TurningOps<'p, 'g, W>,
    grain: Grain,
    deadline: Cow<'p, Deadline>,
    /// Without one, there is no search.
    effort: Option<Effort>,
    pub prover: Prover<W>,
    /// A form that failed, or that is being worked on, has the effort with which it did.
    seen: FxHashMap<Form<W>, Result<Turned<W>, Option<Effort>>>,
}

impl<'p, 'g, W: Word> Builder<'p, 'g, W> {
    pub(super) fn new(construction: &'p mut Construction<'g, W>, grain: Grain, deadline: &'p Deadline) -> Self {
        let (grid, deadline, seen) = (construction.grid, Cow::Borrowed(deadline), FxHashMap::default());
        Self {
            grid,
            ops: TurningOps::new(construction),
            grain,
            deadline,
            effort: None,
            prover: Prover::default(),
            seen,
        }
    }

    /// Builds a standing base with sound columns from joins and stacked pieces, and takes it through the derivation.
    pub(super) fn build(&mut self, derivation: &Derivation<W>, round: Option<Round>) -> Option<Item<W>> {
        let made = self.follow(derivation).or_else(|| {
            let (effort, phase) = (Effort::of(round?), round?.phase(&self.deadline));
            self.follow_with(Some(effort), phase, derivation)
        })?;
        Some(self.ops.item(made, 0))
    }

    pub(super) fn has_made(&self, form: Form<W>) -> bool {
        self.seen.get(&form).is_some_and(Result::is_ok)
    }

    fn follow_with(
        &mut self,
        effort: Option<Effort>,
        deadline: Deadline,
        derivation: &Derivation<W>,
    ) -> Option<Turned<W>> {
        let outer = (replace(&mut self.effort, effort), replace(&mut self.deadline, Cow::Owned(deadline)));
        let made = self.follow(derivation);
        (self.effort, self.deadline) = outer;
        made
    }

    fn follow(&mut self, derivation: &Derivation<W>) -> Option<Turned<W>> {
        let (grid, Derivation { base, cut, stages, end }) = (self.grid, derivation);
        let mut made = match *cut {
            Some(east) => {
                let east = self.derive(base.only(grid.sector_cells(east)))?;
                self.beside(east, base.without(east.form.filled()))?
            }
            None => self.derive(*base)?,
        };
        for &Stage { source, kept, result } in stages {
            let source = self.stacked(made, source)?;
            made = match kept {
                Some(half) => {
                    let kept = self.ops.cut_to(source, half);
                    self.beside(kept, result.without(grid.sector_cells(half)))?
                }
                None => self.ops.run(Op::PinPush, source),
            };
        }
        self.stacked(made, *end)
    }

    fn stacked(&mut self, base: Turned<W>, goal: Form<W>) -> Option<Turned<W>> {
        if base.form == goal {
            Some(base)
        } else {
            self.ops.complete(Some(base).filter(|base| !base.form.is_empty()), goal)
        }
    }

    /// Builds `other`, and joins it to a half that is made.
    fn beside(&mut self, made: Turned<W>, other: Form<W>) -> Option<Turned<W>> {
        if other.is_empty() {
            return Some(made);
        }
        let other = self.derive(other)?;
        if made.form.is_empty() { Some(other) } else { self.ops.join(made, other) }
    }

    fn derive(&mut self, form: Form<W>) -> Option<Turned<W>> {
        if form.crystals().none() {
            return if form.is_empty() { Some(self.ops.empty()) } else { self.ops.complete(None, form) };
        }
        match self.seen.get(&form) {
            Some(&Ok(made)) => return Some(made),
            Some(&Err(effort)) if effort >= self.effort => return None,
            _ => _ = self.seen.insert(form, Err(self.effort)),
        }
        let ways = [Self::by_stacking, Self::as_block, Self::as_walled_column, Self::by_joining];
        let made = ways.into_iter().find_map(|way| way(self, form).filter(|made| made.form == form))?;
        self.seen.insert(form, Ok(made));
        Some(made)
    }

    fn by_stacking(&mut self, form: Form<W>) -> Option<Turned<W>> {
        let base = self.derive(peel::core(self.grid, form))?;
        self.ops.complete(Some(base), form)
    }

    /// A rectangle of solids and crystals on equal pins, cut from a ring that solids fill up.
    fn as_block(&mut self, form: Form<W>) -> Option<Turned<W>> {
        let grid = self.grid;
        let span = grid.span(grid.footprint(form));
        let (inside, height) = (grid.sector_cells(span), grid.height(form.filled()));
        let base = grid.lowest_layers(grid.height(form.pins()));
        let block = grid.lowest_layers(height) & !base;
        let shares_a_layer = || (0..height).any(|layer| grid.row(form.crystals(), layer).count() > 1);
        if (form.firm, form.pins()) != (block & inside, base & inside)
            || (grid.widest_half() + 1..grid.parts).contains(&span.len)
            || (self.grain == Grain::Fine && shares_a_layer())
        {
            return None;
        }
        let ring = self.grow_ring(grid.height(base), height, form.crystals())?;
        Some(self.ops.keep(ring, span))
    }

    /// A full ring: `pins` layers of pins, then up to `height` solids, but for `crystals`.
    fn grow_ring(&mut self, pins: u32, height: u32, crystals: W) -> Option<Turned<W>> {
        let grid = self.grid;
        let crystals = crystals >> (pins * grid.parts);
        let mut ring: Option<Turned<W>> = None;
        for top in 1..=height - pins {
            let grows_here = self.grain == Grain::Fine && grid.row(crystals, top - 1) != 0;
            if !grows_here && top < height - pins {
                continue;
            }
            let below = ring.map_or(Form::EMPTY, |ring| ring.form);
            let new = grid.lowest_layers(top) & !below.filled();
            let open = below.with(Form::of(Part::Solid, new & !crystals));
            // Gaps are cheaper than pins, where the solids can do without them.
            let can_gape = grid.stands(open) && grid.height(open.filled()) == top;
            let mould = if can_gape { open } else { open.with(Form::of(Part::Pin, new & crystals)) };
            let mould = self.ops.complete(ring, mould)?;
            ring = Some(if (new & crystals).any() { self.ops.run(Op::CrystalGenerator, mould) } else { mould });
        }
        (0..pins).fold(ring, |ring, _| Some(self.ops.run(Op::PinPush, ring?)))
    }

    /// Two sides that stand apart. A form that fits in a half may lean on walls, which are then cut off.
    fn by_joining(&mut self, form: Form<W>) -> Option<Turned<W>> {
        let grid = self.grid;
        let footprint = grid.footprint(form);
        let span = grid.span(footprint);
        let is_narrow = span.len <= grid.widest_half();
        let mut ways: Vec<_> = grid
            .cuts()
            .filter(|&east| ![0, footprint].contains(&(footprint & grid.sector_row(east))))
            .filter_map(|east| {
                let side = grid.sector_cells(east);
                let walled = if is_narrow { self.walled(form, span, side) } else { form };
                let core = peel::joinable(grid, walled, side)?;
                let width = |half| grid.footprint(half).count();
                // Any way without walls comes before those with walls.
                let cost =
                    u32::from(walled != form) * grid.parts + width(core.only(side)).max(width(core.without(side)));
                Some((cost, side, walled, core))
            })
            .collect();
        ways.sort_by_cached_key(|way| way.0);
        // To trade one wall for another is no progress.
        let inner = grid.sector_cells(self.between_walls(form, span));
        let is_tangle = ways.iter().all(|&(_, side, ..)| (inner & side).none() || (inner & !side).none());
        let joined = ways.into_iter().enumerate().find_map(|(tried, (_, side, walled, core))| {
            // The first way is never cut short, so that what needs no search needs no time.
            if tried > 1 && self.deadline.has_passed() {
                return None;
            }
            let joined = match [core.only(side), core.without(side)] {
                [alone, other] | [other, alone] if other.is_empty() => self.derive(alone)?,
                [east, west] => {
                    let (east, west) = (self.derive(east)?, self.derive(west)?);
                    self.ops.join(east, west)?
                }
            };
            let whole = self.ops.complete(Some(joined), walled)?;
            Some(if is_narrow { self.ops.keep(whole, span) } else { whole })
        });
        joined.or_else(|| self.by_history(form, if is_tangle { self.effort? } else { self.effort?.less()? }))
    }

    /// `form`, with a wall beyond each end of its span whose side does not stand and has room for one.
    fn walled(&self, form: Form<W>, span: Sector, side: W) -> Form<W> {
        let grid = self.grid;
        let column = |start| grid.sector_cells(Sector { start, len: 1 });
        let (first, last) = (span.start + grid.parts, span.start + span.len - 1);
        [(first, first - 1), (last, last + 1)].into_iter().fold(form, |walled, (end, beyond)| {
            let half = if (column(end) & side).any() { side } else { !side };
            if grid.stands(form.only(half)) {
                return walled;
            }
            let wall = column(beyond) & half & grid.lowest_layers(grid.height(form.firm & column(end)));
            walled.with(Form::of(Part::Solid, wall))
        })
    }
}
