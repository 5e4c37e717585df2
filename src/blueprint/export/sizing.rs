//! How many machines a plan needs at a rate, and which of them feeds which.
//!
//! The stages are taken from the last to the first, so that what each belt must bring is known before its makers are
//! counted. docs/internals/blueprints.md has the reasons for the overflow splitters and the margins.

use super::codes::{ANY_PAINT, Codes};
use super::groups::{Group, destination, groups};
use crate::blueprint::buildings::{BELT_RATE, MIXER_RATE, Model, Role};
use crate::blueprint::data::{self, INPUT_LABEL, OUTPUT_LABEL};
use crate::blueprint::layout::{Kind, NetKind, Netlist, Pin};
use crate::physics::Op;
use crate::plan::{Mixing, Plan, Sink, Source, whole};
use crate::shape::Colour;
use rustc_hash::FxHashMap;

const BELT: f64 = BELT_RATE as f64;
/// The most machines in a blueprint, with its trash, mixers and ends.
pub(super) const MAX_PARTS: usize = 1000;

/// How much more than the plan's amounts to build for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Margin {
    /// From 0 to 1: how much is allowed for machines that take more than their part of a shared belt.
    pub contention: f64,
    /// A factor on the rate.
    pub spare: f64,
}

/// Shapes a minute.
#[derive(Clone, Copy, Default)]
struct Draw {
    /// What the rate needs.
    need: f64,
    /// What may be taken if it is there.
    most: f64,
}

/// A machine's input, or an outlet.
#[derive(Clone, Copy)]
struct Taker {
    pin: Pin,
    sink: Sink,
    /// The buses that its machine gives to. Takers with one sink and the same buses can stand in for one another.
    feeds: [Option<usize>; 2],
    draw: Draw,
}

/// One belt's worth of a group: its givers merge, and it splits to its takers.
struct Bus {
    group: usize,
    givers: Vec<Pin>,
    takers: Vec<Taker>,
}

struct Sizing<'a> {
    plan: &'a Plan,
    codes: &'a Codes,
    margin: Margin,
    is_sandbox: bool,
    groups: Vec<Group>,
    /// The takers that are on no bus yet.
    takers: Vec<Taker>,
    buses: Vec<Bus>,
    /// The pins that take each paint, with the most litres a minute.
    painted: Vec<(Colour, Pin, f64)>,
    netlist: Netlist,
}

/// For `rate` shapes a minute. Gives `None` past `MAX_PARTS`.
pub(super) fn netlist(plan: &Plan, codes: &Codes, rate: f64, margin: Margin, is_sandbox: bool) -> Option<Netlist> {
    let (takers, buses, painted, netlist) = Default::default();
    let mut sizing = Sizing { plan, codes, margin, is_sandbox, groups: groups(plan), takers, buses, painted, netlist };
    let total = rate * margin.spare;
    let outlets = whole(total / BELT);
    for _ in 0..outlets {
        let pin = sizing.add_end(Kind::Outlet, format!("{OUTPUT_LABEL}{}", codes.made), Vec::new())?;
        let need = total / outlets as f64;
        sizing.takers.push(Taker { pin, sink: Sink::Target(0), feeds: [None; 2], draw: Draw { need, most: need } });
    }
    (0..plan.stages().len()).rev().try_for_each(|stage| sizing.add_stage(stage))?;
    (0..plan.supplies().len()).try_for_each(|supply| sizing.add_supply(supply))?;
    for Bus { givers, takers, .. } in std::mem::take(&mut sizing.buses) {
        sizing.connect(&givers, &takers.iter().map(|taker| taker.pin).collect::<Vec<_>>())?;
    }
    sizing.add_paint()?;
    Some(sizing.netlist)
}

/// The machines for `op` that a belt needs, of each model, with their litres of paint.
fn models(op: Op) -> impl Iterator<Item = (u32, u32)> {
    Model::all().filter_map(move |model| match model.role {
        Role::Machine { op: its, per_belt, litres } if its == op => Some((per_belt, litres)),
        _ => None,
    })
}

impl Sizing<'_> {
    fn add(&mut self, kind: Kind) -> Option<impl Fn(usize) -> Pin + use<>> {
        let part = self.netlist.add(kind);
        (part < MAX_PARTS).then_some(move |place| Pin { part, place })
    }

    fn add_end(&mut self, kind: Kind, label: String, product: Vec<u8>) -> Option<Pin> {
        let pin = self.add(kind)?(0);
        self.netlist.fill(pin.part, data::from_text(&label), product);
        Some(pin)
    }

    fn add_stage(&mut self, stage: usize) -> Option<()> {
        let step = &self.plan.stages()[stage].step;
        let (inputs, (per_belt, litres)) = (step.op.inputs(), models(step.op).min()?);
        let speed = BELT / f64::from(per_belt);
        let sources: Vec<_> = (0..step.op.outputs()).map(|output| Source::Output { stage, output }).collect();
        let overflows = self.overflows(&sources);

        // For each output, the machines that give it to each bus.
        let mut banks = Vec::new();
        for &source in &sources {
            let buses = self.buses_of(source, (!overflows).then_some(speed)).into_iter();
            banks.push(buses.map(|(bus, draw)| (bus, draw, whole(draw.need / speed) as usize)).collect::<Vec<_>>());
        }
        let each = |&(bus, Draw { need, most }, count): &(usize, Draw, usize)| {
            let most = if overflows { speed } else { speed.min(most / count as f64) };
            std::iter::repeat_n((bus, Draw { need: need / count as f64, most }), count)
        };
        let loads: Vec<Vec<(usize, Draw)>> = banks.iter().map(|banks| banks.iter().flat_map(each).collect()).collect();
        let mut machines = Vec::new();
        for machine in 0..loads.iter().map(Vec::len).max()? {
            let larger = |a: Draw, (_, b): &(usize, Draw)| Draw { need: a.need.max(b.need), most: a.most.max(b.most) };
            let draw = loads.iter().filter_map(|loads| loads.get(machine)).fold(Draw::default(), larger);
            let feeds = [0, 1].map(|output| Some(loads.get(output)?.get(machine)?.0));
            let is_enough = |&per_belt: &u32| whole(draw.most * f64::from(per_belt) / BELT) == 1;
            let per_belt = models(step.op).map(|model| model.0).filter(is_enough).max().unwrap_or(per_belt);
            let pin = self.add(Kind::Machine { op: step.op, per_belt })?;
            self.takers.extend((0..inputs).map(|input| Taker {
                pin: pin(input),
                sink: Sink::Input { stage, input },
                feeds,
                draw,
            }));
            if litres > 0 {
                self.painted.push((step.colour.unwrap_or(ANY_PAINT), pin(2), draw.most * f64::from(litres)));
            }
            machines.push(pin);
        }

        // What is thrown away, with how many machines' worth that can be.
        let mut waste = Vec::new();
        for (output, banks) in banks.into_iter().enumerate() {
            let mut pins = machines.iter().map(|pin| pin(inputs + output));
            for (bus, _, count) in banks {
                let mut givers: Vec<_> = pins.by_ref().take(count).collect();
                if overflows {
                    let splitter = self.add(Kind::Overflow)?;
                    self.connect(&givers, &[splitter(0)])?;
                    givers = vec![splitter(1)];
                    waste.push((splitter(2), count));
                }
                self.buses[bus].givers.extend(givers);
            }
            waste.extend(pins.map(|pin| (pin, 1)));
        }
        let fits_belt = |waste: &[(Pin, usize)]| waste.iter().map(|waste| waste.1).sum::<usize>() <= per_belt as usize;
        for waste in runs(&waste, |run, _| fits_belt(run)) {
            let trash = self.add(Kind::Trash)?(0);
            self.connect(&waste.iter().map(|waste| waste.0).collect::<Vec<_>>(), &[trash])?;
        }
        Some(())
    }

    /// Whether a machine with these results could stall, with one backing up while the other is wanted.
    fn overflows(&self, sources: &[Source]) -> bool {
        let is_used = |source| self.groups.iter().any(|group| group.share(source).is_some());
        let &[first, second] = sources else { return false };
        let end = |source| destination(self.plan, &self.groups, source);
        let rejoin = end(first).is_some() && end(first) == end(second) && self.margin.contention < 1.0;
        is_used(first) && is_used(second) && !rejoin
    }

    /// The buses that `source` gives to, with its part of what each must bring.
    ///
    /// With a machine's `speed`, a group that has no other source is cut into more buses wherever that takes no more
    /// machines: four painters then feed four stackers one to one, and not through a merger and a splitter.
    fn buses_of(&mut self, source: Source, speed: Option<f64>) -> Vec<(usize, Draw)> {
        let mut buses = Vec::new();
        for group in 0..self.groups.len() {
            let Some(share) = self.groups[group].share(source) else { continue };
            let mut takers: Vec<_> =
                self.takers.extract_if(.., |taker| self.groups[group].sinks.contains(&taker.sink)).collect();
            takers.sort_by_key(|taker| taker.sink);
            let contention = self.margin.contention;
            for belt in runs(&takers, |run, _| whole(draw(run, contention).need / BELT) == 1) {
                let cuts = speed.filter(|_| self.groups[group].sources.len() == 1);
                let machines = |takers: &[Taker]| cuts.map_or(1, |speed| whole(draw(takers, contention).need / speed));
                let is_one = |run: &[Taker], rest: &[Taker]| {
                    let (kept, after) = rest.split_at(run.len() - 1);
                    machines(kept) + machines(after) > machines(rest)
                };
                self.buses.extend(runs(belt, is_one).map(|run| Bus {
                    group,
                    givers: Vec::new(),
                    takers: run.to_vec(),
                }));
            }
            for (index, bus) in self.buses.iter().enumerate().filter(|(_, bus)| bus.group == group) {
                let draw = draw(&bus.takers, contention);
                buses.push((index, Draw { need: draw.need * share, ..draw }));
            }
        }
        buses
    }

    fn add_supply(&mut self, supply: usize) -> Option<()> {
        let code = self.codes.supplies[supply].to_string();
        for (bus, _) in self.buses_of(Source::Supply(supply), None) {
            let kind = Kind::Inlet { is_pipe: false, is_producer: self.is_sandbox };
            let inlet = self.add_end(kind, format!("{INPUT_LABEL}{code}"), data::from_code(&code))?;
            self.buses[bus].givers.push(inlet);
        }
        Some(())
    }

    /// Lets every giver reach every taker.
    fn connect(&mut self, givers: &[Pin], takers: &[Pin]) -> Option<()> {
        match (givers, takers) {
            (&[giver], _) => self.netlist.join(NetKind::Split, giver, takers),
            (_, &[taker]) => self.netlist.join(NetKind::Merge, taker, givers),
            _ => {
                let trunk = self.add(Kind::Trunk)?;
                self.netlist.join(NetKind::Merge, trunk(0), givers);
                self.netlist.join(NetKind::Split, trunk(1), takers);
            }
        }
        Some(())
    }

    /// One net of pipes for each colour, from an inlet or from mixers.
    fn add_paint(&mut self) -> Option<()> {
        let mixing = Mixing::new(
            &self.painted.iter().map(|&(colour, _, litres)| (colour, litres)).collect::<Vec<_>>(),
            self.plan.mixing().of_white(),
        );
        let mut pins: FxHashMap<Colour, Vec<Pin>> = FxHashMap::default();
        for &(colour, _) in &mixing.primaries {
            let kind = Kind::Inlet { is_pipe: true, is_producer: self.is_sandbox };
            pins.insert(colour, vec![self.add_end(kind, format!("{INPUT_LABEL}{colour}"), data::from_paint(colour))?]);
        }
        for mix in &mixing.mixes {
            for _ in 0..whole(mix.litres / f64::from(MIXER_RATE)) {
                let mixer = self.add(Kind::Mixer)?;
                let colours = mix.from.into_iter().chain([mix.colour]);
                colours.enumerate().for_each(|(place, colour)| pins.entry(colour).or_default().push(mixer(place)));
            }
        }
        self.painted.iter().for_each(|&(colour, pin, _)| pins.entry(colour).or_default().push(pin));
        for pins in Colour::paints().filter_map(|colour| pins.get(&colour)) {
            self.netlist.join(NetKind::Pipe, pins[0], &pins[1..]);
        }
        Some(())
    }
}

/// What one belt must bring so that each of its takers gets what it needs, and the most that they take.
fn draw(takers: &[Taker], contention: f64) -> Draw {
    let sum = |of: &dyn Fn(&Taker) -> f64| takers.iter().map(of).sum::<f64>();
    let (need, most) = (sum(&|taker| taker.draw.need), sum(&|taker| taker.draw.most));
    let enough_for = |own: &Taker| {
        let rivals = sum(&|other| {
            if (other.sink, other.feeds) == (own.sink, own.feeds) { other.draw.need } else { other.draw.most }
        });
        // Of two, each is offered half.
        if takers.len() == 2 { rivals.min(2.0 * own.draw.need) } else { rivals }
    };
    let safe = takers.iter().map(enough_for).fold(need, f64::max);
    Draw { need: need + contention * (safe - need), most }
}

/// Cuts `items` into runs, each as long as `holds` allows. That is given the run and all the items from its start on.
fn runs<T>(mut items: &[T], holds: impl Fn(&[T], &[T]) -> bool) -> impl Iterator<Item = &[T]> {
    std::iter::from_fn(move || {
        let length = (2..=items.len()).take_while(|&length| holds(&items[..length], items)).last().unwrap_or(1);
        items.split_off(..length)
    })
}
