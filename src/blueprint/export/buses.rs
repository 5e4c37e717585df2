//! Cuts a group into buses, each of which one belt can carry. Loads are in belts.

use crate::blueprint::layout::Pin;

/// The share of a load that may be lost in adding loads up.
pub(super) const ROUNDING: f64 = 1e-8;
/// The most different sums that are tried on each side of a bus.
const MOST_SUMS: usize = 64;

/// A pin, and the load that passes it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tap {
    pub pin: Pin,
    pub load: f64,
}

/// Its givers merge into one belt, which splits to its takers.
#[derive(PartialEq)]
pub(super) struct Bus {
    pub givers: Vec<Tap>,
    pub takers: Vec<Tap>,
}

/// What is on no bus yet.
pub(super) struct Pool {
    /// Each with the most that it can give, and the place of its source in `slacks`.
    pub givers: Vec<(Tap, usize)>,
    /// How much less than that each source is to give in all. It is less than its last giver can.
    pub slacks: Vec<f64>,
    pub takers: Vec<Tap>,
}

/// Some places in a list, with the sum of their loads.
type Subset = (f64, Vec<usize>);

impl Pool {
    /// With `is_fine`, the buses are as small as they can be, so four painters feed four stackers one to one.
    ///
    /// `relay` adds a piece of belt and gives its two pins, for a taker that must draw on two buses.
    pub(super) fn cut(mut self, is_fine: bool, mut relay: impl FnMut() -> [Pin; 2]) -> Vec<Bus> {
        let mut buses = Vec::new();
        let error = ROUNDING * total(&self.takers);
        loop {
            let fits = total(&self.takers) <= 1.0 + error;
            let matched = (is_fine || !fits).then(|| self.matched(is_fine, error)).flatten();
            match matched {
                Some((givers, takers)) => buses.push(self.take(&givers, &takers)),
                None if fits || self.givers.len() < 2 => break,
                None => buses.extend(self.bridged(&mut relay, error)),
            }
        }
        buses.push(self.take(&Vec::from_iter(0..self.givers.len()), &Vec::from_iter(0..self.takers.len())));
        buses
    }

    /// Some of the givers and some of the takers that balance, with as little as can be of the slack.
    fn matched(&self, is_fine: bool, error: f64) -> Option<(Vec<usize>, Vec<usize>)> {
        let most = 1.0 + self.slacks.iter().sum::<f64>();
        let offers = subsets(self.givers.iter().map(|giver| giver.0.load), most, error);
        let needs = subsets(self.takers.iter().map(|taker| taker.load), 1.0, error);
        let mut pairs = Vec::new();
        for (offer, givers) in offers.iter().filter(|offer| offer.1.len() < self.givers.len()) {
            let (least, most) =
                self.slack_of(givers).fold((0.0, 0.0), |sums, (_, least, most)| (sums.0 + least, sums.1 + most));
            for (need, takers) in needs.iter().filter(|need| need.1.len() < self.takers.len()) {
                if (least - error..=most + error).contains(&(offer - need)) {
                    let size = (need / error).round() as i64;
                    let unused = ((offer - need - least) / error).round() as i64;
                    pairs.push(((unused, if is_fine { size } else { -size }), givers, takers));
                }
            }
        }
        pairs.into_iter().min_by_key(|pair| pair.0).map(|(_, givers, takers)| (givers.clone(), takers.clone()))
    }

    /// For each source of these givers: the last of them, and the least and the most of its slack that they can take.
    fn slack_of(&self, givers: &[usize]) -> impl Iterator<Item = (usize, f64, f64)> {
        self.slacks.iter().enumerate().filter_map(move |(source, &slack)| {
            let own = || givers.iter().copied().filter(|&giver| self.givers[giver].1 == source);
            let last = own().max()?;
            let is_all = own().count() == self.givers.iter().filter(|giver| giver.1 == source).count();
            Some((last, if is_all { slack } else { 0.0 }, slack))
        })
    }

    /// Makes a bus of these places, which must be in order.
    fn take(&mut self, givers: &[usize], takers: &[usize]) -> Bus {
        let takers = removed(&mut self.takers, takers);
        let slacks: Vec<_> = self.slack_of(givers).collect();
        let offer: f64 = givers.iter().map(|&giver| self.givers[giver].0.load).sum();
        let mut unused = offer - total(&takers) - slacks.iter().map(|slack| slack.1).sum::<f64>();
        for (giver, least, most) in slacks {
            let more = unused.min(most - least).max(0.0);
            unused -= more;
            self.ease(giver, least + more);
        }
        Bus { givers: removed(&mut self.givers, givers).into_iter().map(|giver| giver.0).collect(), takers }
    }

    fn ease(&mut self, giver: usize, slack: f64) {
        let (tap, source) = &mut self.givers[giver];
        tap.load -= slack;
        self.slacks[*source] -= slack;
    }

    /// A bus of as many givers as a belt holds. What whole takers leave of that goes to one more, which gets its own bus.
    fn bridged(&mut self, relay: &mut impl FnMut() -> [Pin; 2], error: f64) -> Vec<Bus> {
        let all = Vec::from_iter(0..self.givers.len());
        Vec::from_iter(self.slack_of(&all)).into_iter().for_each(|(giver, _, slack)| self.ease(giver, slack));
        let fullest = |loads: &[f64], most: f64| {
            let subsets = subsets(loads.iter().copied(), most, error).into_iter();
            subsets.filter(|subset| subset.1.len() < loads.len()).max_by(|a, b| a.0.total_cmp(&b.0))
        };
        let offers = Vec::from_iter(self.givers.iter().map(|giver| giver.0.load));
        let (offer, givers) = fullest(&offers, 1.0).unwrap_or((offers[0], vec![0]));
        let needs = Vec::from_iter(self.takers.iter().map(|taker| taker.load));
        let (need, takers) = fullest(&needs, offer).unwrap_or_default();
        let mut buses = vec![self.take(&givers, &takers)];
        let mut left = offer - need;
        while self.takers.len() > 1 && self.takers[0].load <= left + error {
            left -= self.takers[0].load;
            buses[0].takers.push(self.takers.remove(0));
        }
        if left > error {
            let (taker, [near, far]) = (self.takers[0], [relay(), relay()]);
            let [first, second] =
                [(near, left), (far, taker.load - left)].map(|(pins, load)| pins.map(|pin| Tap { pin, load }));
            buses[0].takers.push(first[0]);
            self.takers[0] = second[0];
            buses.push(Bus { givers: vec![first[1], second[1]], takers: vec![taker] });
        }
        buses
    }
}

pub(super) fn total(taps: &[Tap]) -> f64 {
    taps.iter().map(|tap| tap.load).sum()
}

/// For each sum up to `most`, the earliest loads that have it.
fn subsets(loads: impl Iterator<Item = f64>, most: f64, error: f64) -> Vec<Subset> {
    let (mut subsets, mut useless) = (vec![Subset::default()], None);
    for (place, load) in loads.enumerate() {
        let known = subsets.len();
        // A stage has many machines with one load.
        for earlier in (0..known).filter(|_| useless != Some(load)) {
            let sum = subsets[earlier].0 + load;
            if sum <= most + error
                && subsets.len() < MOST_SUMS
                && subsets.iter().all(|other| (other.0 - sum).abs() > error)
            {
                subsets.push((sum, [&subsets[earlier].1[..], &[place]].concat()));
            }
        }
        useless = (subsets.len() == known).then_some(load);
    }
    subsets.split_off(1)
}

fn removed<T>(items: &mut Vec<T>, places: &[usize]) -> Vec<T> {
    let mut taken: Vec<_> = places.iter().rev().map(|&place| items.remove(place)).collect();
    taken.reverse();
    taken
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::whole;
    use fastrand::Rng;

    #[test]
    fn each_bus_balances_within_a_belt_and_each_pin_keeps_its_load() {
        let (mut rng, mut relays) = (Rng::with_seed(0), 0);
        for round in 0..500 {
            let mut parts = 0..;
            let mut row = |load: f64, speed: f64| -> Vec<Tap> {
                let loads = (0..whole(load / speed)).map(|place| speed.min(load - speed * place as f64));
                loads.zip(&mut parts).map(|(load, part)| Tap { pin: Pin { part, place: 0 }, load }).collect()
            };
            let speeds = [1.0, 0.5, 1.0 / 3.0, 0.25, 1.0 / 6.0];
            let mut stage = || row(f64::from(rng.u8(1..50)) / 24.0, speeds[rng.usize(1..5)]);
            let takers = Vec::from_iter((0..1 + round % 4).flat_map(|_| stage()));
            let loads = [0.75, 0.25].map(|share| share * total(&takers));
            let mut pool = Pool { givers: Vec::new(), slacks: Vec::new(), takers: takers.clone() };
            for (source, load) in loads.into_iter().enumerate() {
                let speed = speeds[rng.usize(..5)];
                let givers = row(load, speed);
                pool.slacks.push(speed * givers.len() as f64 - load);
                pool.givers.extend(givers.into_iter().map(|giver| (Tap { load: speed, ..giver }, source)));
            }
            let givers = pool.givers.clone();
            let buses = pool.cut(round % 3 == 0, || {
                relays += 1;
                [0, 1].map(|place| Pin { part: 1000 + relays, place })
            });
            for Bus { givers, takers } in &buses {
                assert!((total(givers) - total(takers)).abs() < 1e-6 && total(takers) < 1.0 + 1e-6, "{round}");
                assert!(!takers.is_empty() && givers.iter().chain(takers).all(|tap| tap.load > 1e-6), "{round}");
            }
            let taps = || buses.iter().flat_map(|bus| bus.givers.iter().chain(&bus.takers));
            let load = |pin: Pin| taps().filter(|tap| tap.pin == pin).map(|tap| tap.load).sum::<f64>();
            assert!(takers.iter().all(|taker| load(taker.pin) == taker.load), "{round}");
            for (source, planned) in loads.into_iter().enumerate() {
                let given: f64 = givers.iter().filter(|giver| giver.1 == source).map(|giver| load(giver.0.pin)).sum();
                assert!((given - planned).abs() < 1e-6, "{round}");
            }
        }
        assert!(relays > 0);
    }
}
