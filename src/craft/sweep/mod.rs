//! Short recipes on wide boards, where most steps of a first recipe are rotations.
//!
//! The shape turns past the cut lines once or twice, and each piece is made and dropped where it passes them.
//! docs/internals/wide-recipes.md follows one shape through.

mod assembly;
mod loads;
mod pile;
mod schedule;
mod segment;
mod split;

use super::decide::decide;
use super::finding::Finding;
use super::peel;
use super::sector::Sector;
use super::source::Stage;
use crate::budget::Deadline;
use crate::physics::Op;
use crate::recipe::{Move, needed};
use crate::shape::{Form, Grid, Word};
use assembly::{Assembly, Shared};
use fastrand::Rng;
use loads::Loads;
use pile::Pile;
use rustc_hash::FxHashMap;
use schedule::{Parameters, Phase};
use segment::Segment;
use split::{BUILDING_COST, Splitter, lowered, stacking_cost};
use std::collections::hash_map::Entry;

/// The work of starting an attempt, and of looking at one segment.
const ATTEMPT_WORK: u64 = 10_000;
const SEGMENT_WORK: u64 = 400;
/// The beam widens by one after so many attempts, up to a limit.
const ATTEMPTS_A_WIDTH: usize = 2;
const WIDEST_BEAM: usize = 32;

/// A core that has all the crystals, and the piles and pushes that turn it into a target.
type Stacking<W> = (Form<W>, Vec<Phase>);

/// Builds recipes for some targets, each time with other parameters.
pub(crate) struct Sweeper<W: 'static> {
    shared: Shared<W>,
    /// The pushes that each target needs after its last join.
    pushes: FxHashMap<Form<W>, Vec<Stage<W>>>,
    attempts: usize,
}

impl<W: Word> Sweeper<W> {
    /// On narrower boards a half has no room for a segment between its guards.
    pub(crate) const LEAST_PARTS: u32 = 5;

    pub(crate) fn new(grid: &'static Grid<W>) -> Self {
        let (loads, splitter, rng) = (Loads::new(grid.board), Splitter::new(grid), Rng::with_seed(0));
        let shared = Shared { grid, loads, splitter, built: FxHashMap::default(), rng, work: 0 };
        Self { shared, pushes: FxHashMap::default(), attempts: 0 }
    }

    /// The effort so far, in units of about 50 ns.
    pub(crate) fn work(&self) -> u64 {
        (self.shared.work + SEGMENT_WORK * self.shared.splitter.size() as u64) / 4
    }

    /// One more recipe for `targets`, unless this attempt fails. One that the deadline cuts short is made again.
    ///
    /// The attempts under another `seed` differ.
    pub(crate) fn attempt(&mut self, targets: &[Form<W>], seed: u64, deadline: &Deadline) -> Option<Vec<Move<W>>> {
        (self.shared.rng, self.shared.loads) =
            (Rng::with_seed(seed.wrapping_add((self.attempts as u64) << 32)), Loads::new(self.shared.grid.board));
        let moves = self.assemble(targets, deadline);
        self.attempts += usize::from(!deadline.has_passed());
        self.shared.work += ATTEMPT_WORK;
        moves
    }

    fn assemble(&mut self, targets: &[Form<W>], deadline: &Deadline) -> Option<Vec<Move<W>>> {
        let (grid, rng) = (self.shared.grid, &mut self.shared.rng);
        let width = (1 + self.attempts / ATTEMPTS_A_WIDTH).min(WIDEST_BEAM);
        let weights = [rng.u32(50..=120), rng.u32(30..=110), rng.u32(60..=100)];
        let (parameters, turns) = (Parameters { width, slack: rng.u32(2..=6), weights }, rng.u32(..grid.parts));
        let phases: Vec<_> = targets.iter().map(|&target| self.phases(target, deadline)).collect::<Option<_>>()?;
        let mut assembly = Assembly::new(&mut self.shared, parameters, turns, deadline);
        for (&target, (core, phases)) in targets.iter().zip(phases) {
            let base = (!core.is_empty()).then(|| Segment::whole(grid, core));
            assembly.stack(base, &phases, 0).filter(|&made| made == target && !made.is_empty())?;
        }
        Some(needed(grid, &assembly.moves, targets))
    }

    fn phases(&mut self, target: Form<W>, deadline: &Deadline) -> Option<Stacking<W>> {
        let plain = self.phases_through(target, &[], deadline);
        // The sources that deciding finds are full of crystals, so they are a last resort.
        if plain.as_ref().is_some_and(|plain| plain.0 < BUILDING_COST) {
            return plain.map(|plain| plain.1);
        }
        if let Entry::Vacant(entry) = self.pushes.entry(target) {
            let Finding::Made(derivation) = decide(self.shared.grid, target, deadline) else { return None };
            entry.insert(derivation.stages);
        }
        let stages = self.pushes[&target].clone();
        let pushed = self.phases_through(target, &stages, deadline);
        [pushed, plain].into_iter().flatten().min_by_key(|phases| phases.0).map(|phases| phases.1)
    }

    /// As `phases`, by way of some pushes that shatter crystals, with a guess at the steps before the first push.
    fn phases_through(
        &mut self,
        target: Form<W>,
        stages: &[Stage<W>],
        deadline: &Deadline,
    ) -> Option<(u32, Stacking<W>)> {
        let grid = self.shared.grid;
        let pile = |goal: Form<W>, base: Form<W>| Pile::new(grid, goal.without(base.filled()), base.filled(), W::ZERO);
        let (mut phases, mut goal, mut then) = (Vec::new(), target, None);
        let mut stages = stages.iter().rev();
        let plain_push = |result| lowered(grid, result).map(|source| Stage { source, kept: None, result });
        while let Some(stage) = stages.next().copied().or_else(|| plain_push(goal)) {
            phases.push((pile(goal, stage.result)?, then));
            (goal, then) = (stage.source, Some(Op::PinPush));
        }
        let costed = self.cores(goal).into_iter().filter_map(|core| {
            let pile = pile(goal, core).filter(|_| !deadline.has_passed())?;
            let costs = self.shared.splitter.costs(Segment::whole(grid, core))?;
            let cost = costs[..grid.parts as usize].iter().min()? + stacking_cost(&pile);
            Some((cost + self.shared.rng.u32(..=cost / 4), core, pile))
        });
        let (cost, core, pile) = costed.min_by_key(|choice| choice.0)?;
        phases.push((pile, then));
        phases.reverse();
        Some((cost, (core, phases)))
    }

    /// Parts of `form` that hold its crystals and can be joined: the least, and larger ones whose blocks are less broken.
    fn cores(&mut self, form: Form<W>) -> Vec<Form<W>> {
        let grid = self.shared.grid;
        let cuts: Vec<_> = grid.cuts().map(|east| grid.sector_cells(east)).collect();
        let joins: Vec<_> = cuts.iter().filter_map(|&side| Some((peel::joinable(grid, form, side)?, side))).collect();
        let Some(&(joined, side)) = joins.get(self.shared.rng.u32(..joins.len().max(1) as u32) as usize) else {
            return vec![];
        };
        let least = peel::core(grid, joined.only(side)).with(peel::core(grid, joined.without(side)));
        let frozen = grid.at_or_below(form.crystals());
        let runs = || grid.pieces(Form { firm: form.solids() & !least.filled(), special: W::ZERO }).map(Form::filled);
        let with_runs = |is_wanted: &dyn Fn(&W) -> bool| {
            runs().filter(is_wanted).fold(least, |core, run| {
                let larger = core.with(form.only(grid.at_or_below(run)));
                let is_sound = Pile::new(grid, form.without(larger.filled()), larger.filled(), W::ZERO).is_some();
                if is_sound && grid.stands(larger) { larger } else { core }
            })
        };
        let bridged = with_runs(&|&run| (grid.beside(run) & !run & !frozen).none());
        let padded = with_runs(&|&run| (grid.beside(run) & form.crystals()).any());
        let (block, rng) = (grid.lowest_layers(grid.height(frozen)), &mut self.shared.rng);
        let level = grid.lowest_layers(rng.u32(grid.height(frozen)..=grid.height(form.filled())));
        let sector = grid.sector_cells(Sector { start: rng.u32(..grid.parts), len: rng.u32(1..=grid.parts) });
        let partial = with_runs(&|&run| (run & block & sector).any());
        let mut cores = vec![least, bridged, padded, partial, form.only(block), form.only(level)];
        cores.dedup();
        cores
    }
}
