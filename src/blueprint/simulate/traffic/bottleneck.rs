//! Finds what holds a circuit's rate down, by running it again with that made faster.
//!
//! Only what runs at its full speed is suspected. All the suspects are sped up together, since one stage is often as slow
//! as the next. If more leaves then, each group in turn is slowed again, and stays slow if that loses nothing.

use super::circuit::Function;
use super::context::Traffic;
use super::cycle::CycleSearch;
use super::suspects::{Cause, Groups, Suspects, sped_up};
use crate::blueprint::simulate::report::{Bottleneck, Limit};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// A run again may take this many times the moves of the first, and `LEAST_MOVES` in any case.
const PATIENCE: u64 = 32;
const LEAST_MOVES: u64 = 1 << 22;
const ROUNDING: f64 = 1e-9;

/// A run with some groups sped up.
struct Trial {
    /// What leaves in a minute.
    rate: f64,
    /// Whether a belt or a port is full even so.
    is_least: bool,
    /// The groups that do more than before.
    busier: Groups,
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
        let is_paint = flows[0] == 0.0;
        let base = flows[usize::from(is_paint)];
        for mut groups in if base > 0.0 { self.suspects.of(traffic, run, is_paint) } else { Vec::new() } {
            let Some(mut best) =
                self.trial(traffic, run, &groups, is_paint).await.filter(|its| is_above(its.rate, base))
            else {
                continue;
            };
            groups.retain(|cause, _| best.busier.contains_key(cause));
            for place in (0..groups.len()).rev() {
                let (cause, movers) = groups.shift_remove_index(place).expect("the place is in range");
                match self.trial(traffic, run, &groups, is_paint).await.filter(|its| !is_above(best.rate, its.rate)) {
                    Some(as_good) => best = as_good,
                    None => _ = groups.shift_insert(place, cause, movers),
                }
            }
            return self.add(traffic, run, &Trial { rate: best.rate - base, ..best }, is_paint);
        }
    }

    /// `None` if it does not settle, or none of `groups` does any more.
    async fn trial(
        &mut self,
        traffic: Traffic<'_>,
        run: &CycleSearch,
        groups: &Groups,
        is_paint: bool,
    ) -> Option<Trial> {
        let most = (PATIENCE * run.spent).max(LEAST_MOVES).min(self.work);
        if groups.is_empty() || most == 0 {
            self.has_given_up |= !groups.is_empty();
            return None;
        }
        let mut again = CycleSearch::new(sped_up(traffic, run, groups));
        if !again.advance(traffic.loads, most, &mut self.work, traffic.meter).await {
            self.has_given_up = true;
            return None;
        }
        let mut busier = groups.clone();
        let is_busier =
            |&index: &usize| is_above(again.rate(again.tally.moves[index]), run.rate(run.tally.moves[index]));
        busier.retain(|_, movers| {
            // Machines of one step stand in for one another, so all are named.
            movers.retain(|index| {
                is_busier(index) || !matches!(run.circuit.movers[*index].function, Function::Convey { .. })
            });
            movers.iter().any(is_busier)
        });
        let is_full = |&index: &usize| {
            again.is_saturated(index)
                && !matches!(again.circuit.movers[index].function, Function::Machine { .. } | Function::Extract { .. })
        };
        let (rate, is_least) = (flows(traffic, &again)[usize::from(is_paint)], busier.values().flatten().any(is_full));
        (!busier.is_empty()).then_some(Trial { rate, is_least, busier })
    }

    /// The rate of `gain` is what leaves beyond that of `run`.
    fn add(&mut self, traffic: Traffic, run: &CycleSearch, gain: &Trial, is_paint: bool) {
        let limit = |cause: &Cause| Limit { name: cause.name, lacks_room: cause.lacks_room, tiles: Vec::new() };
        let limits = gain.busier.keys().map(limit).collect();
        let fresh = Bottleneck { limits, is_paint, rate: 0.0, relieved: 0.0, is_least: false };
        let found = self.found.entry((gain.busier.keys().copied().collect(), is_paint)).or_insert(fresh);
        for (limit, movers) in found.limits.iter_mut().zip(gain.busier.values()) {
            let nodes = movers.iter().flat_map(|&index| self.suspects.nodes_of(&run.circuit.movers[index]));
            limit.tiles.extend(nodes.map(|&node| traffic.network.nodes[node].anchor));
        }
        found.relieved += gain.rate;
        found.is_least |= gain.is_least;
    }
}

fn is_above(rate: f64, other: f64) -> bool {
    rate > other * (1.0 + ROUNDING)
}

/// The shapes, and the litres, that leave in a minute.
fn flows(traffic: Traffic, run: &CycleSearch) -> [f64; 2] {
    let mut flows = [0.0; 2];
    for (index, mover) in run.circuit.movers.iter().enumerate() {
        match mover.function {
            Function::Drain(_) => flows[1] += run.litres(run.tally.moves[index]),
            _ if mover.is_exit() => flows[usize::from(traffic.carries_paint(mover))] += traffic.passing(run, index),
            _ => {}
        }
    }
    flows
}
