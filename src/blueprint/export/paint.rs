//! A line's mixers and its ways in for paint, and the pools of pipes that join them to what they serve.
//!
//! A large pool is a long way round for much paint. So wherever takers at full speed use just one port's worth, and can
//! take no more, they get a pool of their own. The rest share one, with all the slack.

use super::line::{Line, Style};
use super::parts::Parts;
use crate::blueprint::layout::{Kind, NetKind, PORT_LITRES, Pin};
use crate::plan::ANY_PAINT;
use crate::shape::Colour;
use rustc_hash::{FxHashMap, FxHashSet};

/// A pool of so many ports' worth stays whole.
const SMALL_POOL: u64 = 2;
/// The place of a machine's pipe among its pins, and of a mixer's output.
const PIPE: usize = 2;

/// A pipe that takes paint, and whether it always takes all that it can.
type Taker = (Pin, bool);

impl Parts {
    pub(super) fn add_paint(&mut self, line: Line) {
        let (mut takers, unsteady) = (FxHashMap::<Colour, Vec<Taker>>::default(), self.unsteady());
        for (stage, machines) in line.plan.stages().iter().zip(&self.stages) {
            if line.machine(stage.step.op).1 > 0 {
                let pins = machines.clone().map(|part| (Pin { part, place: PIPE }, !unsteady.contains(&part)));
                takers.entry(stage.step.colour.unwrap_or(ANY_PAINT)).or_default().extend(pins);
            }
        }
        for mix in line.mixing.mixes.iter().rev() {
            let own = takers.remove(&mix.colour).unwrap_or_default();
            for (count, pins, is_steady) in self.pools(own, line.mixers(mix), Kind::Mixer) {
                let mixers = self.add_row(Kind::Mixer, count, 0.0, None);
                for (place, &colour) in mix.from.iter().enumerate() {
                    takers
                        .entry(colour)
                        .or_default()
                        .extend(mixers.clone().map(|part| (Pin { part, place }, is_steady)));
                }
                self.join_pool(mixers.map(|part| Pin { part, place: PIPE }), pins);
            }
        }
        let kind = if line.style == Style::Sandbox {
            Kind::Producer { is_pipe: true }
        } else {
            Kind::Port { is_pipe: true, is_input: true }
        };
        self.most_litres = (line.style == Style::Ports).then_some(PORT_LITRES as u32);
        for &(colour, litres) in &line.mixing.primaries {
            let own = takers.remove(&colour).unwrap_or_default();
            for (count, pins, _) in self.pools(own, line.paint_inlets(litres), kind) {
                let inlets = self.add_row(kind, count, 0.0, None);
                for part in inlets.clone() {
                    self.netlist.name(part, colour.to_string());
                    self.paint_inlets.push((part, colour));
                }
                self.join_pool(inlets.map(|part| Pin { part, place: 0 }), pins);
            }
        }
    }

    /// The machines that are not at full speed, and those of the same stage that share their work.
    fn unsteady(&self) -> FxHashSet<usize> {
        let mut unsteady = FxHashSet::default();
        for taps in self.buses.iter().flat_map(|bus| [&bus.givers, &bus.takers]) {
            let unit = |part: usize| self.units[part];
            for slow in taps.iter().map(|tap| unit(tap.pin.part)).filter(|unit| !unit.is_full(unit.load)) {
                unsteady.extend(taps.iter().map(|tap| tap.pin.part).filter(|&part| unit(part).row == slow.row));
            }
        }
        let busy = FxHashSet::from_iter(self.buses.iter().flat_map(|bus| &bus.takers).map(|tap| tap.pin.part));
        unsteady.extend((0..self.units.len()).filter(|part| !busy.contains(part)));
        unsteady
    }

    /// Shares out so many `givers`. Each pool has its number of them, its takers, and whether they take all.
    fn pools(&self, takers: Vec<Taker>, mut givers: u64, giver: Kind) -> Vec<(u64, Vec<Pin>, bool)> {
        let a_port = (PORT_LITRES / -giver.litres(PIPE)) as u64;
        let (mut pools, mut rest, mut open) = (Vec::new(), Vec::new(), FxHashMap::<i32, Vec<Pin>>::default());
        let mut left = takers.len();
        for (pin, is_steady) in takers {
            let litres = self.netlist.litres(pin);
            rest.push(pin);
            let bunch = open.entry(litres).or_default();
            bunch.extend(is_steady.then_some(pin));
            if bunch.len() as i32 * litres == PORT_LITRES
                && a_port > 0
                && givers > SMALL_POOL * a_port
                && left > bunch.len()
            {
                (givers, left) = (givers - a_port, left - bunch.len());
                rest.retain(|pin| !bunch.contains(pin));
                pools.push((a_port, std::mem::take(bunch), true));
            }
        }
        pools.push((givers, rest, false));
        pools
    }

    fn join_pool(&mut self, givers: impl Iterator<Item = Pin>, takers: Vec<Pin>) {
        let pins = Vec::from_iter(givers.chain(takers));
        self.netlist.join(NetKind::Pool, pins[0], &pins[1..]);
    }
}
