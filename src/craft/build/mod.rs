//! Builds a first recipe by taking the target apart.

mod pillar;
mod turning;

use super::peel;
use super::sector::Sector;
use super::source::{self, Derivation, Stage};
use crate::budget::Deadline;
use crate::physics::Op;
use crate::recipe::{Construction, Item};
use crate::shape::{Form, Grid, Part, Word};
use rustc_hash::{FxHashMap, FxHashSet};
use turning::{Turned, TurningOps};

/// How many sources of one form are tried before it is given up.
const SOURCES_TRIED: usize = 8;

/// How a first recipe grows its crystals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grain {
    /// In as few steps as come easily.
    Coarse,
    /// Each by a step of its own where the board allows, so that each can have its own colour.
    Fine,
}

pub(super) struct Builder<'p, 'g, W> {
    grid: &'g Grid<W>,
    ops: TurningOps<'p, 'g, W>,
    grain: Grain,
    deadline: &'p Deadline,
    /// How many searches for the source of a cut may still be nested.
    cut_depth: u32,
    /// The most columns for which it searches.
    cut_width: u32,
    /// The forms for which that search failed, with the depth that it had.
    uncut: FxHashSet<(Form<W>, u32)>,
    /// `None` for a form that failed, or that is being worked on.
    seen: FxHashMap<Form<W>, Option<Turned<W>>>,
}

impl<'p, 'g, W: Word> Builder<'p, 'g, W> {
    pub(super) fn new(construction: &'p mut Construction<'g, W>, grain: Grain, deadline: &'p Deadline) -> Self {
        let (grid, (uncut, seen)) = (construction.grid, Default::default());
        Self { grid, ops: TurningOps::new(construction), grain, deadline, cut_depth: 0, cut_width: 0, uncut, seen }
    }

    /// Builds a standing form with sound columns: from joins and stacked pieces, then through the derivation's pushes.
    pub(super) fn build(&mut self, form: Form<W>, derivation: &Derivation<W>) -> Option<Item<W>> {
        let Derivation { base, cut, ref stages } = *derivation;
        let base = match cut {
            Some(east) => self.join_halves(base, east)?,
            None => self.derive_in_passes(base)?,
        };
        let first = self.ops.complete(
            Some(base).filter(|base| !base.form.is_empty()),
            stages.first().map_or(form, |stage| stage.source),
        );
        let made = self.follow(first.or(Some(base).filter(|_| form.is_empty()))?, stages, form, |ops, made| {
            ops.run(Op::PinPush, made)
        })?;
        Some(self.ops.item(made, 0))
    }

    /// Whether `form` can be built with no search for a cut.
    pub(super) fn builds_at_once(&mut self, form: Form<W>) -> bool {
        self.derive(form).is_some()
    }

    /// Each half is built afresh, as a west half, which is how the tests build every half of a small board.
    fn join_halves(&mut self, form: Form<W>, east: Sector) -> Option<Turned<W>> {
        let grid = self.grid;
        let sides = [east, Sector { start: east.start + east.len, len: grid.parts - east.len }];
        let [east, west] = sides.map(|side| {
            let turn = (2 * grid.parts + grid.parts / 2 - side.start) % grid.parts;
            self.seen.clear();
            self.uncut.clear();
            let made = self.derive_in_passes(grid.rotate_by(form.only(grid.sector_cells(side)), turn))?;
            Some(self.ops.turned(made, grid.parts - turn))
        });
        match [east?, west?] {
            [alone, other] | [other, alone] if other.form.is_empty() => Some(alone),
            [east, west] => self.ops.join(east, west),
        }
    }

    /// Runs `step` for each stage, and stacks the pieces that lead on to the next one.
    fn follow(
        &mut self,
        first: Turned<W>,
        stages: &[Stage<W>],
        last: Form<W>,
        step: impl Fn(&mut TurningOps<W>, Turned<W>) -> Turned<W>,
    ) -> Option<Turned<W>> {
        let mut goals = stages.iter().map(|stage| stage.source).chain([last]).skip(1);
        goals.try_fold(first, |made, goal| {
            let stepped = step(&mut self.ops, made);
            self.ops.complete(Some(stepped), goal)
        })
    }

    /// Tries the cheap ways everywhere before it searches for a cut anywhere, and a few columns before many.
    fn derive_in_passes(&mut self, form: Form<W>) -> Option<Turned<W>> {
        let mut passes = [(0, 0), (1, 4), (1, 6), (2, 4), (1, 10), (2, 10)]
            .map(|(depth, width)| (depth, self.grid.widest_half().min(width)))
            .to_vec();
        passes.dedup();
        passes.into_iter().find_map(|pass| {
            (self.cut_depth, self.cut_width) = pass;
            self.seen.retain(|_, made| made.is_some());
            self.derive(form)
        })
    }

    fn derive(&mut self, form: Form<W>) -> Option<Turned<W>> {
        if form.crystals().none() {
            return if form.is_empty() { Some(self.ops.empty()) } else { self.ops.complete(None, form) };
        }
        if let Some(&known) = self.seen.get(&form) {
            return known;
        }
        self.seen.insert(form, None);
        let ways = [Self::by_stacking, Self::as_block, Self::as_walled_column, Self::by_joining, Self::by_cutting];
        let made = ways.into_iter().find_map(|way| way(self, form).filter(|made| made.form == form));
        self.seen.insert(form, made);
        made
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
        ways.into_iter().enumerate().find_map(|(tried, (_, side, walled, core))| {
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
        })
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

    /// What is left when cuts shatter crystals inside a form that fits in a half.
    fn by_cutting(&mut self, form: Form<W>) -> Option<Turned<W>> {
        let grid = self.grid;
        let span = grid.span(grid.footprint(form));
        if self.cut_depth == 0
            || span.len > self.cut_width
            || self.deadline.has_passed()
            || self.uncut.contains(&(form, self.cut_depth))
        {
            return None;
        }
        self.cut_depth -= 1;
        let made = source::cut_sectors(grid, span).into_iter().find_map(|sector| {
            let mut sources =
                source::SourceSearch::for_cuts(grid, form, sector, self.deadline).varied().take(SOURCES_TRIED);
            sources.find_map(|Derivation { stages, .. }| {
                let first = self.derive(stages[0].source)?;
                self.follow(first, &stages, form, |ops, made| ops.keep(made, sector))
            })
        });
        self.cut_depth += 1;
        self.uncut.extend(made.is_none().then_some((form, self.cut_depth)));
        made
    }
}
