//! Finds what holds a circuit's rate down, by running it again with that made faster.
//!
//! Only what runs at its full speed is suspected. All the suspects are sped up together, since one stage is often as slow
//! as the next. If more leaves then, each group in turn is slowed again, and stays slow if that loses nothing.

use super::Traffic;
use super::circuit::Function;
use super::cycle::CycleSearch;
use super::suspects::{Cause, Groups, Suspects, carries_paint, sped_up, waiting};
use crate::blueprint::simulate::report::{Bottleneck, Limit};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// A run again may take this many times the moves of the first, and `LEAST_MOVES` in any case.
const PATIENCE: u64 = 32;
const LEAST_MOVES: u64 = 1 << 22;
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy)]
struct Outflow {
    is_paint: bool,
    rate: f64,
    is_least: bool,
}

pub(in crate::blueprint::simulate) struct Search {
    /// The moves that are left.
    work: u64,
    /// Each `relieved` is only the gain so far.
    found: IndexMap<(Vec<Cause>, bool), Bottleneck, FxBuildHasher>,
    /// The shapes, and the litres, that leave all circuits in a minute.
    totals: [f64; 2],
    suspects: Suspects,
    /// Whether some circuit did not settle when it was run again.
    pub has_given_up: bool,
}

impl Search {
    pub(in crate::blueprint::simulate) fn new(traffic: Traffic, work: u64) -> Self {
        Self {
            work,
            found: IndexMap::default(),
            totals: [0.0; 2],
            suspects: Suspects::new(traffic),
            has_given_up: false,
        }
    }

    /// Those of shapes come first, and then the greatest gain.
    pub(in crate::blueprint::simulate) fn finish(self) -> Vec<Bottleneck> {
        let mut found = Vec::from_iter(self.found.into_values());
        for its in &mut found {
            its.rate = self.totals[usize::from(its.is_paint)];
            its.relieved += its.rate;
            let mut named = IndexMap::<_, Vec<_>, FxBuildHasher>::default();
            its.limits
                .drain(..)
                .for_each(|limit| named.entry((limit.name, limit.lacks_room)).or_default().extend(limit.tiles));
            named.values_mut().for_each(|tiles| tiles.sort_unstable());
            its.limits.extend(named.into_iter().map(|((name, lacks_room), tiles)| Limit { name, lacks_room, tiles }));
        }
        found.sort_by(|a, b| a.is_paint.cmp(&b.is_paint).then(b.relieved.total_cmp(&a.relieved)));
        found
    }

    pub(super) async fn examine(&mut self, traffic: Traffic<'_>, run: &CycleSearch) {
        let flows = flows(traffic, run);
        self.totals = [0, 1].map(|kind| self.totals[kind] + flows[kind]);
        let base = Outflow {
            is_paint: flows[0] == 0.0,
            rate: if flows[0] == 0.0 { flows[1] } else { flows[0] },
            is_least: false,
        };
        if base.rate == 0.0 || self.suspects.takes_all(traffic, run, base.is_paint) {
            return;
        }
        for mut groups in [self.suspects.saturated(traffic, run), waiting(traffic, run)] {
            let is_above = |outflow: &Outflow, rate: f64| outflow.rate > rate * (1.0 + ROUNDING);
            let Some(mut best) =
                self.relieved(traffic, run, &groups, base).await.filter(|its| is_above(its, base.rate))
            else {
                continue;
            };
            for place in (0..groups.len()).rev() {
                let (cause, movers) = groups.shift_remove_index(place).expect("the place is in range");
                match self.relieved(traffic, run, &groups, base).await.filter(|its| !is_above(&best, its.rate)) {
                    Some(as_good) => best = as_good,
                    None => _ = groups.shift_insert(place, cause, movers),
                }
            }
            return self.add(traffic, run, &groups, Outflow { rate: best.rate - base.rate, ..best });
        }
    }

    /// What leaves if `groups` are no limit.
    async fn relieved(
        &mut self,
        traffic: Traffic<'_>,
        run: &CycleSearch,
        groups: &Groups,
        base: Outflow,
    ) -> Option<Outflow> {
        if groups.is_empty() {
            return None;
        }
        let most = (PATIENCE * run.spent).max(LEAST_MOVES).min(self.work);
        let mut again = (most > 0).then(|| CycleSearch::new(sped_up(traffic, run, groups)));
        let has_settled = match &mut again {
            Some(again) => again.advance(traffic.loads, most, &mut self.work, traffic.meter).await,
            None => false,
        };
        self.has_given_up |= !has_settled;
        let again = again.filter(|_| has_settled)?;
        let is_wide = |&&index: &&usize| {
            !matches!(again.circuit.movers[index].function, Function::Machine { .. } | Function::Extract { .. })
        };
        let is_least = groups.values().flatten().filter(is_wide).any(|&index| again.is_saturated(index));
        Some(Outflow { rate: flows(traffic, &again)[usize::from(base.is_paint)], is_least, ..base })
    }

    fn add(&mut self, traffic: Traffic, run: &CycleSearch, groups: &Groups, gain: Outflow) {
        let tiles = Vec::from_iter(groups.values().map(|movers| {
            let nodes = movers.iter().flat_map(|&index| self.suspects.nodes_of(&run.circuit.movers[index]));
            Vec::from_iter(nodes.map(|&node| traffic.network.nodes[node].anchor))
        }));
        let limit = |cause: &Cause| Limit { name: cause.name, lacks_room: cause.lacks_room, tiles: Vec::new() };
        let (limits, is_paint) = (groups.keys().map(limit).collect(), gain.is_paint);
        let fresh = Bottleneck { limits, is_paint, rate: 0.0, relieved: 0.0, is_least: false };
        let found = self.found.entry((groups.keys().copied().collect(), is_paint)).or_insert(fresh);
        found.limits.iter_mut().zip(tiles).for_each(|(limit, tiles)| limit.tiles.extend(tiles));
        found.relieved += gain.rate;
        found.is_least |= gain.is_least;
    }
}

/// The shapes, and the litres, that leave in a minute.
fn flows(traffic: Traffic, run: &CycleSearch) -> [f64; 2] {
    let mut flows = [0.0; 2];
    for (index, mover) in run.circuit.movers.iter().enumerate() {
        match mover.function {
            Function::Drain(_) => flows[1] += run.litres(run.tally.moves[index]),
            _ if mover.is_exit() => flows[usize::from(carries_paint(traffic, mover))] += traffic.passing(run, index),
            _ => {}
        }
    }
    flows
}
