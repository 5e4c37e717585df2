//! The ends as a report lists them: what passes each, which belong together, and their labels.

use super::cargo::Loads;
use super::ends::{Labels, Listed, PipeEnd};
use super::fault::MAX_QUOTED;
use super::network::Network;
use super::report::{Cargo, End, Label};
use super::traffic::Rates;
use crate::blueprint::buildings::FLUID_PRODUCER_RATE;
use crate::blueprint::contents::Blueprint;
use crate::blueprint::tile::{Side, Tile};
use crate::shape::Board;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::Arc;

/// How far from an end a player's label may lie, in steps along the ground.
const LABEL_REACH: i32 = 6;

pub(super) struct Lister<'a> {
    pub network: &'a Network,
    pub loads: &'a Loads,
    pub rates: &'a Rates,
}

impl Lister<'_> {
    /// `pipe_ends` and `litres` are those of the same direction as `listed`.
    pub(super) fn ends(
        &self,
        listed: &[Listed],
        pipe_ends: &[PipeEnd],
        litres: &[Option<f64>],
        is_input: bool,
    ) -> Vec<End> {
        let paint = |end: &PipeEnd| if is_input { end.paint } else { self.loads.paints[end.tank] };
        // The ends of one tank share its litres in step with the most that each can pass.
        let weight =
            |end: &PipeEnd| f64::from(paint(end).map_or(0, |_| end.most_litres.unwrap_or(FLUID_PRODUCER_RATE)));
        let mut weights = FxHashMap::<usize, f64>::default();
        pipe_ends.iter().for_each(|end| *weights.entry(end.tank).or_default() += weight(end));
        let end = |&Listed { node, opening, via, pipe_end }: &Listed| {
            let (ids, pipe_end) = (self.loads.leaving(node, 0), pipe_end.map(|place| &pipe_ends[place]));
            let (cargo, rate): (SmallVec<_>, _) = match pipe_end {
                Some(end) => {
                    let share = |litres| litres * weight(end) / weights[&end.tank].max(1.0);
                    (paint(end).map(Cargo::Paint).into_iter().collect(), litres[end.tank].map(share))
                }
                None => (ids.iter().map(|&id| self.loads.cargo(id).clone()).collect(), self.rates.passing[node]),
            };
            let rates = match rate {
                Some(_) if cargo.len() > 1 => {
                    ids.iter().map(|&id| self.rates.each.get(&(node, id)).copied().unwrap_or(0.0)).collect()
                }
                _ => cargo.first().and(rate).into_iter().collect(),
            };
            let is_pipe = pipe_end.is_some() || self.network.nodes[node].model.role.carries_paint();
            End { tile: opening.tile, side: opening.side, is_pipe, cargo, rate, rates, via, group: 0, label: None }
        };
        listed.iter().map(end).collect()
    }
}

/// The labels of a blueprint, by the squares that their tiles lie in.
pub(super) struct Signs(FxHashMap<Tile, Vec<(Tile, Arc<str>)>>);

impl Signs {
    pub(super) fn of(blueprint: &Blueprint, is_left_out: &[bool], board: Board) -> Self {
        let mut squares = FxHashMap::<_, Vec<_>>::default();
        for (building, _) in blueprint.buildings.iter().zip(is_left_out).filter(|(_, is_left_out)| !**is_left_out) {
            let Some(text) = building.label().filter(|text| !text.trim().is_empty() && !Labels::is_mark(text, board))
            else {
                continue;
            };
            let text = cut_short(text);
            for tile in building.tiles() {
                let held = squares.entry(square(tile)).or_default();
                // Labels that overlap can be any number.
                if held.len() < 3 * (LABEL_REACH * LABEL_REACH) as usize {
                    held.push((tile, text.clone()));
                }
            }
        }
        Self(squares)
    }

    /// Sorts `ends`, which are in the order of `listed`, and gives them their groups and labels.
    pub(super) fn mark(&self, ends: &mut [End], listed: &[Listed], (labels, mark): (&Labels, &str)) {
        for (end, listed) in ends.iter_mut().zip(listed) {
            end.label =
                labels.of(listed.node).map(|text| Label { text: cut_short(&format!("{mark}{text}")), is_own: true });
        }
        ends.sort_by_key(|end| (end.is_pipe, end.tile));
        let mut nearest = Vec::<Option<(i32, &Arc<str>)>>::new();
        for place in 0..ends.len() {
            let End { tile, side, is_pipe, .. } = ends[place];
            let before = [tile.step(Side::West, 1), tile.step(Side::North, 1), tile + Tile::new(0, 0, -1)];
            let beside = before.into_iter().find_map(|tile| {
                let other =
                    &ends[ends[..place].binary_search_by_key(&(is_pipe, tile), |end| (end.is_pipe, end.tile)).ok()?];
                (other.side == side).then_some(other.group)
            });
            ends[place].group = beside.unwrap_or(nearest.len() as u32);
            nearest.extend(beside.is_none().then_some(None));
            let best = &mut nearest[ends[place].group as usize];
            *best = best.iter().copied().chain(self.nearest(tile)).min();
        }
        for end in ends.iter_mut().filter(|end| end.label.is_none()) {
            end.label = nearest[end.group as usize].map(|(_, text)| Label { text: text.clone(), is_own: false });
        }
    }

    fn nearest(&self, tile: Tile) -> Option<(i32, &Arc<str>)> {
        let squares = (0..9)
            .filter(|_| !self.0.is_empty())
            .map(|place| square(tile) + Tile::new(place % 3 - 1, place / 3 - 1, 0));
        let signs = squares.filter_map(|square| self.0.get(&square)).flatten();
        signs
            .map(|(its, text)| (tile.distance(Tile { floor: tile.floor, ..*its }), text))
            .filter(|its| its.0 <= LABEL_REACH)
            .min()
    }
}

fn square(tile: Tile) -> Tile {
    Tile::new(tile.x.div_euclid(LABEL_REACH), tile.y.div_euclid(LABEL_REACH), tile.chunk().floor)
}

fn cut_short(text: &str) -> Arc<str> {
    text.char_indices().nth(MAX_QUOTED).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]).into())
}
