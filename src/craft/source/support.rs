//! Support as constraints: that a scene stands, whole or split by a cut.

use super::formula::Link;
use super::rules::{Rules, Scene};
use batsat::Lit;

/// Whether support is barred between a part and the next one clockwise: going clockwise, and coming back.
type Bars = [Lit; 2];

/// How the columns of a half may hold each other up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leaning {
    AnyWay,
    /// Each leans on one neighbour at most, which does not lean back. Such halves come apart column by column.
    OneWay,
}

impl Rules {
    pub(super) fn no_bars(&self) -> Vec<Bars> {
        vec![[!self.formula.yes; 2]; self.parts]
    }

    /// The ways in which support spreads.
    pub(super) fn support_links(&mut self, scene: &Scene, bars: &[Bars]) -> Vec<Link> {
        let mut links = Vec::new();
        for to in self.places() {
            let (cell, next) = (scene[to], self.clockwise(to));
            let below = to.checked_sub(self.parts);
            links.push(Link { from: below, to, open: cell.filled });
            if let Some(below) = below {
                let open = self.formula.and(cell.crystal, scene[below].crystal);
                links.push(Link { from: Some(to), to: below, open });
            }
            let both_firm = self.formula.and(cell.firm, scene[next].firm);
            let [forth, back] = bars[to % self.parts].map(|barred| self.formula.and(both_firm, !barred));
            links.extend([Link { from: Some(to), to: next, open: forth }, Link { from: Some(next), to, open: back }]);
        }
        links
    }

    pub(super) fn require_standing(&mut self, scene: &Scene) {
        self.require_standing_within(scene, &self.no_bars(), Vec::new());
    }

    /// `links` give support from beyond the scene.
    fn require_standing_within(&mut self, scene: &Scene, bars: &[Bars], mut links: Vec<Link>) {
        links.extend(self.support_links(scene, bars));
        let mut supported: Vec<_> = scene.iter().map(|cell| cell.filled).collect();
        // One more node over each column carries support that goes up out of sight and comes down to a crystal.
        for (part, top) in self.top().enumerate().filter(|_| self.is_open_above) {
            let (above, next) = (top + self.parts, self.clockwise(top) + self.parts);
            supported.push(self.formula.fresh());
            let ways = [
                (top, above, self.formula.yes),
                (above, top, scene[top].crystal),
                (above, next, !bars[part][0]),
                (next, above, !bars[part][1]),
            ];
            links.extend(ways.map(|(from, to, open)| Link { from: Some(from), to, open }));
        }
        self.formula.require_chains(&supported, links);
    }

    /// If `goal` holds, the scene stands even when it is split along some cut. Gives each cut, by the part before it.
    pub(super) fn require_joined(&mut self, scene: &Scene, leaning: Leaning, goal: Lit, links: Vec<Link>) -> Vec<Lit> {
        let parts = self.parts;
        let parted: Vec<_> = (0..parts).map(|_| self.formula.only_if(&[goal])).collect();
        let cuts: Vec<_> =
            (0..parts).map(|part| self.formula.only_if(&[parted[part], parted[(part + parts / 2) % parts]])).collect();
        self.formula.require(&[goal], &cuts);
        let mut bars: Vec<_> = parted.iter().map(|&parted| [parted; 2]).collect();
        if leaning == Leaning::OneWay {
            bars = parted
                .iter()
                .map(|&parted| {
                    [(); 2].map(|()| {
                        let barred = self.formula.fresh();
                        self.formula.require(&[parted], &[barred]);
                        barred
                    })
                })
                .collect();
            for part in 0..parts {
                let [forth, back] = bars[part];
                self.formula.require(&[goal], &[forth, back]);
                self.formula.require(&[goal], &[forth, bars[(part + 1) % parts][1]]);
            }
        }
        self.require_standing_within(scene, &bars, links);
        cuts
    }

    /// A cut passes between the first `width` columns, and each side stands, by a wall if one fits.
    pub(super) fn require_parted(&mut self, scene: &Scene, width: usize, mut links: Vec<Link>) {
        let (ring, walls) = (self.ring as usize, [(); 2].map(|()| self.formula.fresh()));
        let (mut bars, mut cuts) = (self.no_bars(), Vec::new());
        for len in 1..width {
            let parted = self.formula.fresh();
            bars[len - 1] = [parted; 2];
            for half in [ring / 2, ring.div_ceil(2)] {
                let cut = self.formula.only_if(&[parted]);
                for (wall, is_full) in walls.into_iter().zip([len == half, width - len == ring - half]) {
                    self.formula.require(&[cut, wall, self.formula.constant(is_full)], &[]);
                }
                cuts.push(cut);
            }
        }
        self.formula.require(&[], &cuts);
        for (wall, part) in walls.into_iter().zip([0, width - 1]) {
            let edge = self.places().skip(part).step_by(self.parts);
            links.extend(edge.map(|to| Link { from: None, to, open: self.formula.and(wall, scene[to].firm) }));
        }
        self.require_standing_within(scene, &bars, links);
    }
}
