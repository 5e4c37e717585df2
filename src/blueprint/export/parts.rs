//! A line's machines and ends, and the buses that say which of them feeds which.
//!
//! The groups are taken from the last to the first, so that each machine's load is known before it is given a supply.

use super::buses::{Bus, Pool, ROUNDING, Tap, total};
use super::codes::Codes;
use super::groups::{Group, groups};
use super::line::{Line, Style};
use crate::blueprint::buildings::EXTRACTORS_A_BELT;
use crate::blueprint::layout::{Kind, Netlist, Pin};
use crate::plan::{Sink, Source, whole};
use crate::shape::{Colour, Shape};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

/// Which groups are cut into the smallest buses. The others get buses as large as a belt.
#[derive(Clone, Copy)]
pub(super) enum Cutting {
    /// Those whose one source has no other result to get rid of, which is always safe.
    Safe,
    None,
    All,
}

/// What is known of a part that belts lead to or from.
#[derive(Clone, Copy)]
pub(super) struct Unit {
    /// The first part of its stage, supply or target.
    pub row: usize,
    /// In belts.
    pub load: f64,
    /// The most that it can handle.
    pub speed: f64,
    /// Whether its load is set beforehand, as its results go two ways. It may then give a bus less than it makes.
    pub is_fixed: bool,
}

impl Unit {
    pub(super) fn is_full(self, load: f64) -> bool {
        load >= self.speed * (1.0 - ROUNDING)
    }
}

pub(super) struct Inlet {
    pub part: usize,
    pub shape: Shape,
    pub extractors: u8,
    /// A producer fills its belt, however few extractors the plan counts.
    pub is_producer: bool,
}

/// All but its belts are in `netlist`.
#[derive(Default)]
pub(super) struct Parts {
    pub netlist: Netlist,
    /// By part.
    pub units: Vec<Unit>,
    pub buses: Vec<Bus>,
    /// The outputs that go straight to trash.
    pub waste: Vec<Pin>,
    /// The outputs that give no shape, by a giver whose belt they join. It is not known that the game lets one stay open.
    pub idle: FxHashMap<Pin, Vec<Pin>>,
    /// The machines of each of the plan's stages.
    pub stages: Vec<Range<usize>>,
    pub inlets: Vec<Inlet>,
    pub paint_inlets: Vec<(usize, Colour)>,
    /// What each of them passes in a minute, if they are ports.
    pub most_litres: Option<u32>,
    /// The outlets of each target, and the belts that they must give together.
    pub outlets: Vec<(Range<usize>, f64)>,
}

struct Builder<'a> {
    line: Line<'a>,
    groups: &'a [Group],
    supplies: Vec<Range<usize>>,
    /// What each group hands on to later ones that share a source with it.
    relays: Vec<Vec<Tap>>,
    parts: Parts,
}

impl Parts {
    pub(super) fn new(line: Line, codes: &Codes, cutting: Cutting) -> Self {
        let (groups, (supplies, parts)) = (&groups(line.plan), Default::default());
        let relays = vec![Vec::new(); groups.len()];
        let mut builder = Builder { line, groups, supplies, relays, parts };
        for (made, (_, belts)) in codes.made.iter().zip(line.targets()) {
            let outlets =
                builder.parts.add_row(Kind::Port { is_pipe: false, is_input: false }, whole(belts), 1.0, Some(belts));
            outlets.clone().for_each(|part| builder.parts.netlist.name(part, made.to_string()));
            builder.parts.outlets.push((outlets, belts));
        }
        (0..line.plan.stages().len()).for_each(|stage| builder.add_stage(stage));
        codes.supplies.iter().enumerate().for_each(|(supply, shape)| builder.add_supply(supply, shape));
        (0..groups.len()).for_each(|group| builder.add_buses(group, cutting));
        builder.add_waste();
        builder.parts.add_paint(line);
        builder.parts
    }

    /// Each can carry `load`. If they have a `total`, the last carries what the others leave.
    pub(super) fn add_row(&mut self, kind: Kind, count: u64, load: f64, total: Option<f64>) -> Range<usize> {
        let row = self.units.len();
        for place in 0..count {
            self.netlist.add(kind);
            let own = total.map_or(load, |total| load.min(total - load * place as f64));
            let speed = if let Kind::Machine { per_belt, .. } = kind { 1.0 / f64::from(per_belt) } else { 1.0 };
            self.units.push(Unit { row, load: own, speed, is_fixed: total.is_some() });
        }
        row..self.units.len()
    }
}

impl Builder<'_> {
    /// The belts of `source` that do not go to trash.
    fn used(&self, source: Source) -> f64 {
        self.line.belts(self.groups.iter().filter_map(|group| group.sources.get(&source)).sum())
    }

    fn add_stage(&mut self, stage: usize) {
        let (line, its) = (self.line, &self.line.plan.stages()[stage]);
        let (op, load, per_belt) = (its.step.op, line.belts(its.runs), line.machine(its.step.op).0);
        let used = (0..op.outputs()).map(|output| self.used(Source::Output { stage, output }));
        let is_free =
            matches!(Vec::from_iter(used.filter(|&used| used > 0.0))[..], [used] if used >= load * (1.0 - ROUNDING));
        let (kind, total) = (Kind::Machine { op, per_belt }, (!is_free).then_some(load));
        let machines = self.parts.add_row(kind, line.machines(stage), line.capacity(per_belt), total);
        self.parts.stages.push(machines);
    }

    fn add_supply(&mut self, supply: usize, shape: &Shape) {
        let (all, full) = (self.line.extractors(supply), u64::from(EXTRACTORS_A_BELT));
        let kind = if self.line.style == Style::Sandbox {
            Kind::Producer { is_pipe: false }
        } else {
            Kind::Port { is_pipe: false, is_input: true }
        };
        let inlets = self.parts.add_row(kind, all.div_ceil(full), 1.0, None);
        for (part, place) in inlets.clone().zip(0..) {
            let extractors = full.min(all - full * place) as u8;
            self.parts.units[part].load = f64::from(extractors) * self.line.capacity(EXTRACTORS_A_BELT);
            self.parts.netlist.name(part, shape.to_string());
            self.parts.inlets.push(Inlet {
                part,
                shape: shape.clone(),
                extractors,
                is_producer: self.line.style == Style::Sandbox,
            });
        }
        self.supplies.push(inlets);
    }

    fn taps(&self, parts: Range<usize>, place: usize) -> Vec<Tap> {
        parts.map(|part| Tap { pin: Pin { part, place }, load: self.parts.units[part].load }).collect()
    }

    fn givers(&self, source: Source) -> Vec<Tap> {
        match source {
            Source::Supply(supply) => self.taps(self.supplies[supply].clone(), 0),
            Source::Output { stage, output } => {
                self.taps(self.parts.stages[stage].clone(), self.line.plan.stages()[stage].step.op.inputs() + output)
            }
        }
    }

    fn takers(&self, sink: Sink) -> Vec<Tap> {
        match sink {
            Sink::Input { stage, input } => self.taps(self.parts.stages[stage].clone(), input),
            Sink::Target(target) => self.taps(self.parts.outlets[target].0.clone(), 0),
            Sink::Trash => Vec::new(),
        }
    }

    fn add_buses(&mut self, index: usize, cutting: Cutting) {
        let group = &self.groups[index];
        let takers = group.sinks.iter().flat_map(|&sink| self.takers(sink)).chain(self.relays[index].clone()).collect();
        let mut pool = Pool { givers: Vec::new(), slacks: Vec::new(), takers };
        let (mut relayed, mut unneeded) = (Vec::new(), Vec::new());
        for (&source, &amount) in &group.sources {
            let home = self.groups.iter().rposition(|group| group.sources.contains_key(&source)).unwrap_or(index);
            let (mut givers, load) = if home == index {
                (self.givers(source), self.used(source))
            } else {
                let load = self.line.belts(amount);
                let relays = self.parts.add_row(Kind::Trunk, whole(load), 1.0, None);
                relayed.push((home, relays.clone()));
                (self.taps(relays, 1), load)
            };
            let mut given = 0.0;
            let needed = givers.iter().take_while(|giver| {
                given += giver.load;
                given - giver.load < load * (1.0 - ROUNDING)
            });
            let needed = needed.count();
            unneeded.extend(givers.split_off(needed));
            pool.givers.extend(givers.iter().map(|&giver| (giver, pool.slacks.len())));
            pool.slacks.push((total(&givers) - load).max(0.0));
        }
        // A bus of parts at full speed shares itself out rightly, so the others are kept together.
        pool.takers.sort_by_key(|&taker| !self.unit(taker).is_full(taker.load));
        pool.givers.sort_by_key(|&(giver, _)| !self.unit(giver).is_full(giver.load));
        let is_fine = match cutting {
            Cutting::Safe => pool.slacks.len() == 1 && pool.givers.iter().all(|giver| !self.unit(giver.0).is_fixed),
            Cutting::None => false,
            Cutting::All => true,
        };
        let mut buses = pool.cut(is_fine, || {
            let part = self.parts.add_row(Kind::Trunk, 1, 1.0, None).start;
            [0, 1].map(|place| Pin { part, place })
        });
        for giver in buses.iter().flat_map(|bus| &bus.givers) {
            let unit = &mut self.parts.units[giver.pin.part];
            unit.load = if unit.is_fixed { unit.load } else { giver.load };
        }
        // On the bus, they can stand in for the others, so it does not matter which machine gets the work.
        for giver in unneeded.into_iter().filter(|_| !is_fine) {
            let is_alike =
                |other: &&Tap| self.unit(**other).row == self.unit(giver).row && other.pin.place == giver.pin.place;
            let has_room = |bus: &&mut Bus| {
                let speed: f64 = bus.givers.iter().filter(is_alike).map(|&other| self.unit(other).speed).sum();
                speed > 0.0 && speed + self.unit(giver).speed <= 1.0 + ROUNDING
            };
            buses.iter_mut().rfind(has_room).into_iter().for_each(|bus| bus.givers.push(Tap { load: 0.0, ..giver }));
        }
        for (home, relays) in relayed {
            let takers = self.taps(relays, 0);
            self.relays[home].extend(takers);
        }
        self.parts.buses.extend(buses);
    }

    fn unit(&self, tap: Tap) -> Unit {
        self.parts.units[tap.pin.part]
    }

    fn add_waste(&mut self) {
        let plan = self.line.plan;
        let outputs = plan.stages().iter().enumerate();
        let outputs = outputs
            .flat_map(|(stage, its)| (0..its.step.op.outputs()).map(move |output| Source::Output { stage, output }));
        let (buses, outlet) = (&self.parts.buses, self.parts.outlets[0].0.start);
        let used = FxHashSet::from_iter(buses.iter().flat_map(|bus| &bus.givers).map(|giver| giver.pin));
        let last = buses.iter().find(|bus| bus.takers.iter().any(|taker| taker.pin.part == outlet));
        let last = last.and_then(|bus| bus.givers.first()).map(|giver| giver.pin);
        for source in (0..plan.supplies().len()).map(Source::Supply).chain(outputs) {
            for Tap { pin, .. } in self.givers(source).into_iter().filter(|giver| !used.contains(&giver.pin)) {
                // Its twin's belt is near, and no loop can pass an outlet's.
                let twin = [pin.place + 1, pin.place.wrapping_sub(1)].map(|place| Pin { place, ..pin });
                let host = twin.into_iter().find(|twin| used.contains(twin)).or(last);
                match host.filter(|_| plan.shape(source).is_empty()) {
                    Some(host) => self.parts.idle.entry(host).or_default().push(pin),
                    None => self.parts.waste.push(pin),
                }
            }
        }
    }
}
