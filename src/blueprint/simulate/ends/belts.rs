//! The ends of belts.

use super::{EndFinder, Listed, listing};
use crate::blueprint::buildings::{Model, Role};
use crate::blueprint::simulate::fault::Flaw;
use crate::blueprint::simulate::space::Via;
use crate::blueprint::tile::{Opening, Side};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

/// An input or an output without a link.
#[derive(Clone, Copy)]
struct Loose {
    node: usize,
    /// Among the node's inputs, or its outputs.
    place: usize,
    opening: Opening,
    is_input: bool,
}

impl EndFinder<'_, '_> {
    pub(super) fn belts(&mut self) {
        let mut loose = Vec::new();
        for node in 0..self.grid.blueprint.buildings.len() {
            let role = self.network.nodes[node].model.role;
            match role {
                Role::Launcher | Role::Catcher if !self.port(node) => continue,
                Role::Extractor if self.ends.idle_miners.contains(&node) => {
                    self.ends.unfed.push(node);
                    continue;
                }
                Role::Extractor | Role::ShapeProducer => self.take_in(listing(self.network, node, Side::West, None)),
                _ => {}
            }
            [true, false].into_iter().for_each(|is_input| self.loose_ends(node, is_input, &mut loose));
        }
        self.open_belts(&loose);
    }

    /// Lists a launcher or a catcher if it is open. Gives whether it may have a loose end on the side of its belt.
    fn port(&mut self, node: usize) -> bool {
        let (its, open) = (&self.network.nodes[node], self.space.open_ports.get(&node).copied());
        let sends = its.model.role == Role::Launcher;
        let (belt, throw) = if sends { (its.inputs[0], its.outputs[0]) } else { (its.outputs[0], its.inputs[0]) };
        let opening = Opening { tile: its.anchor, side: if sends { its.facing.opposite() } else { its.facing } };
        let kind: fn(&Model) -> &[Opening] = if sends { |model| &model.outputs } else { |model| &model.inputs };
        let has_belt =
            belt.is_some() || (throw.is_some() && !self.has_platforms()) || self.unchecked(opening, kind).is_some();
        match open.filter(|_| has_belt) {
            Some(via) if sends => self.give_out(listing(self.network, node, Side::East, via)),
            Some(via) => self.take_in(listing(self.network, node, Side::West, via)),
            None if !has_belt || throw.is_none() => self.ends.unused_ports.push(node),
            None => {}
        }
        has_belt
    }

    /// Opens those that meet something which is not simulated, and adds to `others` those that the node cannot do without.
    fn loose_ends(&mut self, node: usize, is_input: bool, others: &mut Vec<Loose>) {
        let its = &self.network.nodes[node];
        let (model, role) = (its.model, its.model.role);
        let (links, all) = if is_input { (&its.inputs, &model.inputs) } else { (&its.outputs, &model.outputs) };
        let unlinked = its.openings(all).enumerate().filter(|&(place, _)| links[place].is_none());
        let mut loose =
            SmallVec::<[_; 4]>::from_iter(unlinked.map(|(place, opening)| Loose { node, place, opening, is_input }));
        let kind: fn(&Model) -> &[Opening] = if is_input { |model| &model.outputs } else { |model| &model.inputs };
        loose.retain(|end| self.unchecked(end.opening, kind).map(|via| self.open(*end, via)).is_none());
        match role {
            Role::Trash => {}
            _ if !role.conveys() => others.extend(loose),
            _ if loose.len() < all.len() => self.ends.spare_arms += loose.len(),
            _ if loose.len() == 1 => others.extend(loose),
            _ => others.extend(
                loose.into_iter().min_by_key(|end| (!self.grid.is_free(end.opening), !self.grid.is_clear(end.opening))),
            ),
        }
    }

    /// Where a blueprint marks its ends, with ports or labels, no other may be open. Where it does not, a belt may start
    /// at any free tile, and anything may be open where the way out is clear, unless one tile would join it to another.
    fn open_belts(&mut self, loose: &[Loose]) {
        let ahead = |is_input| {
            FxHashSet::from_iter(
                loose.iter().filter(|end| end.is_input == is_input).map(|end| end.opening.facing().tile),
            )
        };
        let (before_starts, after_stops) = (ahead(true), ahead(false));
        let marks_inputs = self.has_ports(false, true) || self.ends.input_labels.are_used;
        let marks_outputs = self.has_ports(false, false) || self.ends.output_labels.are_used;
        let built_links = self.network.links.len();
        for &end @ Loose { node, opening, is_input, .. } in loose {
            let (model, grid) = (self.network.nodes[node].model, self.grid);
            let (is_marked, labels, others) = match is_input {
                true => (marks_inputs, &self.ends.input_labels, &after_stops),
                false => (marks_outputs, &self.ends.output_labels, &before_starts),
            };
            let is_gap = grid.is_free(opening)
                && (is_marked || !grid.is_outside(opening))
                && others.contains(&opening.facing().tile);
            let is_belt = model.role.conveys();
            let its = &self.network.nodes[node];
            let is_alone = || its.inputs.iter().chain(&its.outputs).flatten().all(|&link| link >= built_links);
            let may_start = is_input && (is_belt || is_alone());
            let has_room = || if may_start { grid.is_free(opening) } else { grid.is_clear(opening) };
            let flaw = match (is_input, is_belt) {
                _ if grid.is_doubtful(opening) => None,
                _ if !is_gap && (!is_marked || labels.of(node).is_some()) && has_room() => {
                    self.open(end, None);
                    continue;
                }
                // A gap is one fault, which is told where the shapes stop.
                (true, _) if is_gap => None,
                (true, true) => Some(Flaw::UnfedBelt),
                (true, false) => Some(Flaw::UnfedInput(model.name)),
                (false, true) => Some(if is_gap { Flaw::Gap } else { Flaw::DeadEnd }),
                (false, false) => Some(Flaw::BlockedOutput(model.name)),
            };
            self.faults.excused.push(node);
            flaw.into_iter().for_each(|flaw| self.faults.add(opening.tile, flaw));
        }
    }

    /// A machine, or one of several arms, gets a belt on its own tile to be the end.
    fn open(&mut self, Loose { node, place, opening, is_input }: Loose, via: Via) {
        let its = &self.network.nodes[node];
        let mut end = node;
        if !its.model.role.conveys()
            || if is_input { &its.inputs } else { &its.outputs }.iter().any(Option::is_some)
            || via.is_some()
        {
            end = self.network.add(Model::first(Role::Belt), opening.tile, opening.side);
            let (from, to) = if is_input { ((end, 0), (node, place)) } else { ((node, place), (end, 0)) };
            self.network.link(from, to);
        }
        let listed = Listed { node: end, opening, via, pipe_end: None };
        if is_input { self.take_in(listed) } else { self.give_out(listed) }
    }

    fn take_in(&mut self, end: Listed) {
        let (node, cargo) = (end.node, self.cargo_for(end.node, end.opening.tile, false));
        let own = (self.network.nodes[node].model.role == Role::Extractor).then_some(1);
        let given = self.feed.given.get(&end.opening.tile).and_then(|given| given.extractors);
        self.ends.extractors.extend(own.or(given).map(|count| (node, count)));
        self.add_source(node, cargo);
        self.ends.inputs.push(end);
    }

    fn give_out(&mut self, end: Listed) {
        self.ends.exits.push(end.node);
        self.ends.outputs.push(end);
    }
}
