//! The search for belts with which a line's machines keep up. Each try is simulated as a sketch, with no layout.

use super::buses::{ROUNDING, Tap, total};
use super::check::settling_work;
use super::parts::Parts;
use super::wiring::{Choice, Loads, Place, Setting, Wiring};
use crate::blueprint::buildings::{BELT_RATE, EXTRACTORS_A_BELT};
use crate::blueprint::layout::{Kind, Netlist};
use crate::coroutine::Meter;
use Rigour::{Capped, Exact, Plain};
use fastrand::Rng;

/// How the splitters and the mergers are set at each start of the search, and whether each result of a cutter or
/// swapper gets an overflow splitter, or a long belt in its place.
const STARTS: [(Rigour, Rigour, bool); 8] = [
    (Plain, Plain, false),
    (Capped, Capped, false),
    (Plain, Exact, false),
    (Plain, Plain, true),
    (Capped, Plain, true),
    (Capped, Capped, true),
    (Exact, Exact, false),
    (Exact, Exact, true),
];
/// The most work on repairs from each start, and on simplifying the result.
const REPAIR_WORK: u64 = 6_000_000;
const SIMPLIFYING_WORK: u64 = 24_000_000;
/// An overflow splitter with its trash is better than more tiles of belt than this.
const LONGEST_BUFFER: u8 = 8;
/// The work of building a netlist, for each part.
const PART_WORK: u64 = 20;

#[derive(Clone, Copy)]
enum Rigour {
    Plain,
    /// Parts with speed to spare are kept from taking more than their loads.
    Capped,
    /// Every fork has the plan's shares.
    Exact,
}

/// One setting for each of a wiring's choices, and how that fares.
#[derive(Clone)]
struct Arrangement<'a> {
    wiring: &'a Wiring,
    settings: Vec<Setting>,
    score: Score,
    /// The belts through each part, in the run that failed. It is empty if that has no rates.
    flows: Vec<f64>,
}

/// Higher is better.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Score {
    Fails {
        /// The runs before the one that failed.
        passed: usize,
        /// The least share of a target's rate that this one made.
        share: f64,
        /// Minus the belts that its parts took beyond their loads. It shows progress while another flaw sets the rate.
        restraint: f64,
    },
    Passes,
}

/// How sure an arrangement must be to keep up.
pub(super) struct Care {
    /// The seeds of the random sketches in which it must do so.
    pub sketches: std::ops::Range<u64>,
    /// The most tiles between two buildings in them.
    pub longest: u64,
    /// A sketch gets so many times less work to settle than a layout.
    pub haste: u64,
    /// Whether no result of a cutter or swapper may wait for its twin, even where the sketches allow that.
    pub spills: bool,
}

pub(super) struct Arranger<'a> {
    /// The same machines, cut into buses in different ways.
    pub wirings: &'a [Wiring],
    /// Whether it may use more overflow splitters than the plan's leftovers need.
    pub may_overflow: bool,
    pub care: &'a Care,
    pub meter: &'a Meter,
}

impl<'a> Arranger<'a> {
    /// The simplest that was found to keep up, or else the one that did so in the most runs, if any did.
    pub(super) async fn best(&self) -> Option<(&'a Parts, Netlist)> {
        let (mut tried, mut best) = (Vec::new(), None::<Arrangement>);
        for strict in STARTS.into_iter().filter(|its| its.2 || !self.care.spills) {
            let mut starts = Vec::new();
            for (index, wiring) in self.wirings.iter().enumerate() {
                let start = (index, Vec::from_iter(wiring.choices.iter().map(|choice| self.at_start(choice, strict))));
                if !tried.contains(&start) && starts.iter().all(|other: &Arrangement| other.score != Score::Passes) {
                    starts.push(self.judged(wiring, start.1.clone()).await);
                    tried.push(start);
                }
            }
            starts.sort_by(|a, b| b.score.partial_cmp(&a.score).unwrap_or(std::cmp::Ordering::Equal));
            let limit = self.meter.work() + REPAIR_WORK;
            for mut start in starts {
                while let Some(better) = self.repaired(&start, limit).await {
                    start = better;
                }
                if start.score == Score::Passes {
                    let best = self.simplified(start).await;
                    let Arrangement { wiring, settings, .. } = &best;
                    return Some((&wiring.parts, wiring.netlist(settings)));
                } else if best.as_ref().is_none_or(|best| start.score > best.score) {
                    best = Some(start);
                }
            }
        }
        let Arrangement { wiring, settings, score: Score::Fails { passed: 1.., .. }, .. } = best? else {
            return None;
        };
        Some((&wiring.parts, wiring.netlist(&settings)))
    }

    fn at_start(&self, choice: &Choice, (splitters, mergers, spills): (Rigour, Rigour, bool)) -> Setting {
        let rigour = match choice.place {
            Place::Split => splitters,
            Place::Merge => mergers,
            Place::Output if spills => {
                return choice.settings.iter().copied().rfind(|&its| self.allows(its)).unwrap_or(choice.strictest);
            }
            Place::Output => Plain,
        };
        match (rigour, choice.loads) {
            (Plain, _) | (Capped, Loads::Full) => choice.settings[0],
            (Capped, Loads::Mixed) => {
                choice.favouring(0).into_iter().find(|&its| self.allows(its)).unwrap_or(choice.strictest)
            }
            (Capped, Loads::Part) | (Exact, _) => choice.strictest,
        }
    }

    fn allows(&self, setting: Setting) -> bool {
        match setting {
            Setting::Buffer(tiles) => tiles <= LONGEST_BUFFER || !self.may_overflow,
            _ => self.may_overflow || !setting.overflows(),
        }
    }

    /// A better one, with another setting at a fork where one side is short.
    async fn repaired(&self, old: &Arrangement<'a>, limit: u64) -> Option<Arrangement<'a>> {
        let flow = |taps: &Vec<Tap>| taps.iter().map(|tap| old.flows.get(tap.pin.part)).sum::<Option<f64>>();
        let mut flaws = Vec::new();
        for (place, choice) in old.wiring.choices.iter().enumerate().filter(|(_, its)| its.place != Place::Output) {
            let (flows, loads) =
                ([flow(&choice.sides[0])?, flow(&choice.sides[1])?], choice.sides.each_ref().map(|side| total(side)));
            let short = usize::from(flows[1] / loads[1] < flows[0] / loads[0]);
            let missing = (flows[0] + flows[1]) * loads[short] / (loads[0] + loads[1]) - flows[short];
            if missing > ROUNDING && flows[short] < loads[short] - ROUNDING {
                flaws.push((flows[1 - short] > loads[1 - short] + ROUNDING, missing, place, short));
            }
        }
        // A side that has more than its load is the likeliest cause.
        flaws.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
        for (.., place, short) in flaws {
            for setting in old.wiring.choices[place].favouring(short) {
                if setting != old.settings[place] && self.allows(setting) && self.meter.work() < limit {
                    let new = self.changed(old, [(place, setting)]).await;
                    if new.score > old.score {
                        return Some(new);
                    }
                }
            }
        }
        None
    }

    /// Makes as many choices plain as can be, many at a time and overflow splitters first, and then the rest simpler.
    async fn simplified(&self, mut best: Arrangement<'a>) -> Arrangement<'a> {
        let (limit, choices) = (self.meter.work() + SIMPLIFYING_WORK, &best.wiring.choices);
        let plain = |&place: &usize| (place, choices[place].settings[0]);
        let mut places = Vec::from_iter((0..choices.len()).filter(|place| best.settings[*place] != plain(place).1));
        places.retain(|&place| choices[place].place != Place::Output || !self.care.spills);
        places.sort_by_key(|&place| !best.settings[place].overflows());
        let mut waiting = vec![&places[..]];
        while let Some(some) = waiting.pop().filter(|some| !some.is_empty() && self.meter.work() < limit) {
            let other = self.changed(&best, some.iter().map(plain)).await;
            if other.score == Score::Passes {
                best = other;
            } else if some.len() > 1 {
                let (first, second) = some.split_at(some.len() / 2);
                waiting.extend([second, first]);
            }
        }
        for place in places {
            let own = best.settings[place];
            for &setting in choices[place].settings.iter().take_while(|&&setting| setting != own).skip(1) {
                if best.settings[place] == own && self.allows(setting) && self.meter.work() < limit {
                    let other = self.changed(&best, [(place, setting)]).await;
                    best = if other.score == Score::Passes { other } else { best };
                }
            }
        }
        best
    }

    async fn changed(
        &self,
        old: &Arrangement<'a>,
        changes: impl IntoIterator<Item = (usize, Setting)>,
    ) -> Arrangement<'a> {
        let mut settings = old.settings.clone();
        changes.into_iter().for_each(|(place, setting)| settings[place] = setting);
        self.judged(old.wiring, settings).await
    }

    /// Runs each sketch on the plan's extractors and on full belts, until a run fails.
    async fn judged(&self, wiring: &'a Wiring, settings: Vec<Setting>) -> Arrangement<'a> {
        let (parts, netlist) = (&wiring.parts, wiring.netlist(&settings));
        self.meter.spend(PART_WORK * netlist.part_count() as u64).await;
        let is_limited = parts.inlets.iter().any(|inlet| inlet.extractors < EXTRACTORS_A_BELT);
        let runs =
            self.care.sketches.clone().flat_map(|seed| [(seed, false), (seed, true)]).filter(|run| is_limited || run.1);
        for (passed, (seed, is_full)) in runs.enumerate() {
            let mut sketch = netlist.sketch(self.care.longest, &mut Rng::with_seed(seed));
            for inlet in &parts.inlets {
                sketch.feed(inlet.part, &inlet.shape, if is_full { EXTRACTORS_A_BELT } else { inlet.extractors });
            }
            (0..parts.units.len())
                .filter(|&part| netlist.kind(part) == Kind::Trunk)
                .for_each(|part| sketch.watch(part));
            parts.outlets.iter().flat_map(|(outlets, _)| outlets.clone()).for_each(|part| sketch.give_out(part));
            parts.paint_inlets.iter().for_each(|&(part, colour)| sketch.pour(part, colour, parts.most_litres));
            let rates =
                sketch.run(settling_work(parts.units.len()) / self.care.haste, self.meter).await.unwrap_or_default();
            let flows = Vec::from_iter(rates.iter().map(|rate| rate / f64::from(BELT_RATE)));
            let made = parts
                .outlets
                .iter()
                .map(|(outlets, belts)| flows.get(outlets.clone()).unwrap_or(&[]).iter().sum::<f64>() / belts);
            let share = made.fold(1.0, f64::min);
            if share < 1.0 - ROUNDING {
                let excess: f64 = parts.units.iter().zip(&flows).map(|(unit, flow)| (flow - unit.load).max(0.0)).sum();
                let [share, restraint] = [share, -excess].map(|figure| (figure / ROUNDING).round() * ROUNDING);
                return Arrangement { wiring, settings, score: Score::Fails { passed, share, restraint }, flows };
            }
        }
        Arrangement { wiring, settings, score: Score::Passes, flows: Vec::new() }
    }
}
