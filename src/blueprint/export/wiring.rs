//! The belts between a line's parts: where there is a choice, and the netlist for each.
//!
//! On each side of a bus, parts that can stand in for one another form a *bank*, and the banks form a binary tree.

use super::buses::{Bus, ROUNDING, Tap, total};
use super::parts::Parts;
use crate::blueprint::layout::{Kind, NetKind, Netlist, Pin};
use indexmap::IndexMap;
use std::ops::Range;

/// What a few splitters of two and three arms can divide a belt into.
const DENOMINATORS: [u8; 11] = [2, 3, 4, 6, 8, 9, 12, 16, 18, 24, 32];

/// For a bank whose results go two ways. With a surplus, only those that overflow will do.
const OUTPUTS: [Setting; 7] = [
    Setting::Plain,
    Setting::Buffer(4),
    Setting::Buffer(8),
    Setting::Buffer(16),
    Setting::Buffer(32),
    Setting::Spill(0),
    Setting::Spill(3),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Setting {
    /// Plain splitters or mergers, in whatever tree is shortest.
    Plain,
    /// While both sides are ready, the first gets or gives so many shapes out of so many.
    Share(u8, u8),
    /// An overflow splitter serves this side first.
    First(usize),
    /// So many more tiles of belt, where one result of a machine waits while the other goes a longer way.
    Buffer(u8),
    /// An overflow splitter sends to trash what the bus does not take. So many tiles after it hold what comes in a burst.
    Spill(u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Place {
    Split,
    Merge,
    /// After a bank of machines whose results go two ways.
    Output,
}

/// How hard the parts on the two sides of a fork are to work. One at full speed cannot take more than its load.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Loads {
    Full,
    /// Full on the first side only.
    Mixed,
    Part,
}

/// A place that can be built in several ways.
pub(super) struct Choice {
    pub place: Place,
    pub loads: Loads,
    /// The simplest first.
    pub settings: Vec<Setting>,
    /// The one that comes nearest to making the shapes go as planned.
    pub strictest: Setting,
    /// What lies behind each side of a fork.
    pub sides: [Vec<Tap>; 2],
}

/// Each number is that of a choice.
enum Tree {
    Bank(Vec<Pin>, Option<usize>),
    Fork(Box<[Tree; 2]>, usize),
}

pub(super) struct Wiring {
    pub parts: Parts,
    pub choices: Vec<Choice>,
    /// The givers and the takers of each bus.
    trees: Vec<[Tree; 2]>,
}

impl Setting {
    pub(super) fn overflows(self) -> bool {
        matches!(self, Self::First(_) | Self::Spill(_))
    }
}

impl Choice {
    fn of_fork(place: Place, loads: Loads, sides: [Vec<Tap>; 2]) -> Self {
        let part = total(&sides[0]) / (total(&sides[0]) + total(&sides[1]));
        let (mut settings, mut strictest, mut least) = (vec![Setting::Plain], Setting::Plain, f64::MAX);
        for all in DENOMINATORS {
            for first in [f64::floor, f64::ceil].map(|round| round(part * f64::from(all)) as u8) {
                let is_new = (1..all).contains(&first) && [2, 3].iter().all(|factor| first % factor + all % factor > 0);
                let error = (f64::from(first) / f64::from(all) - part).abs();
                if is_new && least > ROUNDING && !settings.contains(&Setting::Share(first, all)) {
                    settings.push(Setting::Share(first, all));
                    if error < least {
                        (strictest, least) = (Setting::Share(first, all), error);
                    }
                }
            }
        }
        if place == Place::Split {
            let load = total(&sides[0]) + total(&sides[1]);
            let exact = |all: u8| {
                let first = (part * f64::from(all)).round();
                let fits = load * f64::from(denominator(all)) <= f64::from(all);
                (fits && (first / f64::from(all) - part).abs() <= ROUNDING).then_some(Setting::Share(first as u8, all))
            };
            if let Some(looped) = (5..32).find_map(exact).filter(|_| least > ROUNDING) {
                settings.push(looped);
                strictest = looped;
            }
            settings.extend([Setting::First(0), Setting::First(1)]);
        }
        Self { place, loads, settings, strictest, sides }
    }

    /// The settings worth trying for a `side` that gets less than its part, the simplest first.
    pub(super) fn favouring(&self, side: usize) -> Vec<Setting> {
        let part = total(&self.sides[side]) / (total(&self.sides[0]) + total(&self.sides[1]));
        let is_enough = |setting: &&Setting| match **setting {
            Setting::Share(first, all) => f64::from([first, all - first][side]) / f64::from(all) >= part - ROUNDING,
            _ => false,
        };
        let shares = self.settings.iter().filter(is_enough).copied();
        let mut settings =
            Vec::from_iter(shares.clone().take(2).chain(shares.filter(|&share| share == self.strictest)));
        settings.dedup();
        settings.extend((self.place == Place::Split).then_some(Setting::First(side)));
        settings
    }
}

/// The first that is no less than `all`. Fifths are sixths, of which one is sent round again.
fn denominator(all: u8) -> u8 {
    DENOMINATORS.into_iter().find(|&own| own >= all).unwrap_or(all)
}

impl Wiring {
    pub(super) fn new(parts: Parts) -> Self {
        let mut buses_at = vec![Vec::new(); parts.units.len()];
        for (index, bus) in parts.buses.iter().enumerate() {
            bus.givers.iter().chain(&bus.takers).for_each(|tap| buses_at[tap.pin.part].push((tap.pin.place, index)));
        }
        let mut choices = Vec::new();
        let mut tree = |taps: &[Tap], place: Place| {
            let mut banks: IndexMap<_, Vec<Tap>> = IndexMap::new();
            for &tap in taps {
                let Pin { part, place } = tap.pin;
                banks.entry((parts.units[part].row, place, &buses_at[part])).or_default().push(tap);
            }
            let bank = |taps: Vec<Tap>| {
                let units = || taps.iter().map(|tap| parts.units[tap.pin.part]);
                let may_spill = place == Place::Merge && units().any(|unit| unit.is_fixed);
                if may_spill {
                    let has_surplus =
                        units().map(|unit| unit.load).sum::<f64>() > total(&taps) * (1.0 + 10.0 * ROUNDING);
                    let settings = Vec::from_iter(OUTPUTS.into_iter().filter(|its| its.overflows() || !has_surplus));
                    choices.push(Choice {
                        place: Place::Output,
                        loads: Loads::Part,
                        settings,
                        strictest: Setting::Spill(0),
                        sides: Default::default(),
                    });
                }
                (Tree::Bank(taps.iter().map(|tap| tap.pin).collect(), may_spill.then(|| choices.len() - 1)), taps)
            };
            let is_full =
                |bank: &(Tree, Vec<Tap>)| bank.1.iter().all(|tap| parts.units[tap.pin.part].is_full(tap.load));
            let (full, part): (Vec<_>, Vec<_>) = banks.into_values().map(bank).partition(is_full);
            let halves = [(full, Loads::Full), (part, Loads::Part)]
                .map(|(banks, loads)| joined(banks, place, loads, &mut choices));
            Some(joined(halves.into_iter().flatten().collect(), place, Loads::Mixed, &mut choices)?.0)
        };
        let sides = |bus: &Bus| Some([tree(&bus.givers, Place::Merge)?, tree(&bus.takers, Place::Split)?]);
        let trees = parts.buses.iter().filter_map(sides).collect();
        Self { parts, choices, trees }
    }

    /// With one of `settings` for each choice.
    pub(super) fn netlist(&self, settings: &[Setting]) -> Netlist {
        let Parts { netlist, units, waste, .. } = &self.parts;
        let waste = waste.iter().map(|&pin| (units[pin.part].row, pin, units[pin.part].speed)).collect();
        let mut belts = Belts { parts: &self.parts, settings, netlist: netlist.clone(), waste };
        for [givers, takers] in &self.trees {
            let (givers, takers) = (belts.add_tree(givers, true), belts.add_tree(takers, false));
            belts.connect(&givers, &takers);
        }
        belts.add_trash();
        belts.netlist
    }
}

/// One tree of `trees`, each with the taps behind it. With two, the first stays the first side.
fn joined(
    mut trees: Vec<(Tree, Vec<Tap>)>,
    place: Place,
    loads: Loads,
    choices: &mut Vec<Choice>,
) -> Option<(Tree, Vec<Tap>)> {
    loop {
        // The lightest two are joined first, as in a Huffman code, which tends to give simple shares.
        if trees.len() > 2 {
            trees.sort_by(|a, b| total(&b.1).total_cmp(&total(&a.1)));
        }
        let last = trees.pop()?;
        let Some((first, taps)) = trees.pop() else { return Some(last) };
        trees.push((Tree::Fork([first, last.0].into(), choices.len()), [&taps[..], &last.1].concat()));
        choices.push(Choice::of_fork(place, loads, [taps, last.1]));
    }
}

struct Belts<'a> {
    parts: &'a Parts,
    settings: &'a [Setting],
    netlist: Netlist,
    /// What goes to trash, with its stage's first part and the most belts that it can be.
    waste: Vec<(usize, Pin, f64)>,
}

impl Belts<'_> {
    fn add(&mut self, kind: Kind) -> impl Fn(usize) -> Pin + use<> {
        let part = self.netlist.add(kind);
        move |place| Pin { part, place }
    }

    /// Gives the pins that are still to be joined, towards the bus.
    fn add_tree(&mut self, tree: &Tree, merges: bool) -> Vec<Pin> {
        match tree {
            Tree::Bank(pins, choice) => {
                let idle = pins.iter().filter_map(|pin| self.parts.idle.get(pin)).flatten();
                self.add_bank(
                    &Vec::from_iter(pins.iter().chain(idle).copied()),
                    choice.map(|choice| self.settings[choice]),
                )
            }
            Tree::Fork(sides, choice) => {
                let sides = sides.each_ref().map(|side| self.add_tree(side, merges));
                let mut arms = [Vec::new(), Vec::new()];
                let root = match self.settings[*choice] {
                    Setting::Plain | Setting::Buffer(_) | Setting::Spill(_) => return sides.concat(),
                    Setting::Share(first, all) => self.add_share(first, all, merges, &mut arms),
                    Setting::First(side) => {
                        let splitter = self.add(Kind::Overflow);
                        (arms[side], arms[1 - side]) = (vec![splitter(1)], vec![splitter(2)]);
                        splitter(0)
                    }
                };
                arms.iter().zip(&sides).for_each(|(arms, side)| self.extend(arms, side, merges));
                vec![root]
            }
        }
    }

    fn add_bank(&mut self, pins: &[Pin], setting: Option<Setting>) -> Vec<Pin> {
        match setting {
            Some(Setting::Spill(tiles)) => {
                let (splitter, units) = (self.add(Kind::Overflow), &self.parts.units);
                self.connect(pins, &[splitter(0)]);
                let most = pins.iter().map(|pin| units[pin.part].speed).sum::<f64>().min(1.0);
                self.waste.push((units[pins[0].part].row, splitter(2), most));
                self.add_bank(&[splitter(1)], Some(Setting::Buffer(tiles)))
            }
            Some(Setting::Buffer(tiles)) => (0..tiles).fold(pins.to_vec(), |pins, _| {
                let belt = self.add(Kind::Trunk);
                self.connect(&pins, &[belt(0)]);
                vec![belt(1)]
            }),
            _ => pins.to_vec(),
        }
    }

    /// Gives the root of forks whose `arms` for the first side add up to `first` out of `all`.
    fn add_share(&mut self, first: u8, all: u8, merges: bool, arms: &mut [Vec<Pin>; 2]) -> Pin {
        let mut ways = Default::default();
        let root = self.add_forks(0..denominator(all), [first, all], merges, &mut ways);
        let [first, second, back] = ways;
        *arms = [first, second];
        if back.is_empty() {
            return root;
        }
        let merger = self.add(Kind::Fork { arms: 2, merges: true });
        self.connect(&[merger(0)], &[root]);
        self.connect(&back, &[merger(2)]);
        merger(1)
    }

    /// Divides some equal `shares` into `ways`, which part at `bounds`. Three eighths are a quarter and an eighth.
    fn add_forks(&mut self, shares: Range<u8>, bounds: [u8; 2], merges: bool, ways: &mut [Vec<Pin>; 3]) -> Pin {
        let arms = if shares.len().is_multiple_of(2) { 2 } else { 3 };
        let (fork, each) = (self.add(Kind::Fork { arms, merges }), shares.len() / arms);
        let way = |share: u8| bounds.iter().filter(|&&bound| bound <= share).count();
        for (arm, start) in (1..).zip(shares.step_by(each)) {
            let end = start + each as u8;
            if way(start) == way(end - 1) {
                ways[way(start)].push(fork(arm));
            } else {
                let next = self.add_forks(start..end, bounds, merges, ways);
                self.extend(&[fork(arm)], &[next], merges);
            }
        }
        fork(0)
    }

    /// Joins pins that are nearer to the bus with some that are further from it.
    fn extend(&mut self, near: &[Pin], far: &[Pin], merges: bool) {
        if merges { self.connect(far, near) } else { self.connect(near, far) }
    }

    /// Lets every giver reach every taker.
    fn connect(&mut self, givers: &[Pin], takers: &[Pin]) {
        match (givers, takers) {
            (&[giver], _) => self.netlist.join(NetKind::Split, giver, takers),
            (_, &[taker]) => self.netlist.join(NetKind::Merge, taker, givers),
            _ => {
                let trunk = self.add(Kind::Trunk);
                self.netlist.join(NetKind::Merge, trunk(0), givers);
                self.netlist.join(NetKind::Split, trunk(1), takers);
            }
        }
    }

    /// Each stage has its own, for each belt of waste.
    fn add_trash(&mut self) {
        let mut bins: Vec<(usize, Vec<Pin>, f64)> = Vec::new();
        for (row, pin, most) in std::mem::take(&mut self.waste) {
            match bins.iter_mut().find(|bin| bin.0 == row && bin.2 + most <= 1.0 + ROUNDING) {
                Some((_, pins, load)) => {
                    pins.push(pin);
                    *load += most;
                }
                None => bins.push((row, vec![pin], most)),
            }
        }
        for (_, pins, _) in bins {
            let trash = self.add(Kind::Trash)(0);
            self.connect(&pins, &[trash]);
        }
    }
}
