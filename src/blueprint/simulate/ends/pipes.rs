//! The ends of pipes.

use super::{EndFinder, Listed, PipeEnd, listing};
use crate::blueprint::buildings::{FLUID_LAUNCHER_RATE, FLUID_PRODUCER_RATE, PUMP_RATE, Role};
use crate::blueprint::simulate::fault::Flaw;
use crate::blueprint::simulate::feed::Rule;
use crate::blueprint::simulate::report::Cargo;
use crate::blueprint::tile::Side;

/// What happens to a tank.
#[derive(Clone, Copy, Default)]
struct Use {
    is_filled: bool,
    is_drawn: bool,
    /// Whether an open pipe fills it, which has no limit.
    is_endless: bool,
    /// Whether it has a pump that does not work, or a loose end at a building that cannot be placed.
    is_excused: bool,
}

/// A pipe opening that nothing joins, with its tank.
type Loose = (Listed, usize);

impl EndFinder<'_, '_> {
    /// An open pipe is an output if something in the blueprint fills its tank and nothing draws on it, and an input if
    /// nothing fills it. Any other is a stub, which does no harm.
    pub(super) fn pipes(&mut self) {
        let (mut uses, mut loose) = (vec![Use::default(); self.network.tanks], Vec::new());
        for node in Vec::from_iter(self.network.numbers(|node| !node.tanks.is_empty())) {
            self.port_or_source(node);
            let its = &self.network.nodes[node];
            its.filled().into_iter().for_each(|tank| uses[tank].is_filled = true);
            its.drawn().iter().for_each(|&tank| uses[tank].is_drawn = true);
            uses[its.tanks[0]].is_excused |= self.ends.idle_miners.contains(&node);
            for (opening, &tank) in its.openings(&its.model.pipes).zip(&its.tanks) {
                let via = self.unchecked(opening, |model| &model.pipes);
                uses[tank].is_excused |= self.grid.is_doubtful(opening);
                if via.is_some() || self.grid.is_free(opening) {
                    loose.push((via.is_some(), (Listed { node, opening, via: via.flatten(), pipe_end: None }, tank)));
                }
            }
        }
        self.note_ends(&mut uses);
        let (gated, free): (Vec<_>, Vec<_>) = loose.into_iter().partition(|end| end.0);
        let (plain, other): (Vec<_>, Vec<_>) = free.into_iter().map(|end| end.1).partition(|(end, _)| {
            let node = &self.network.nodes[end.node];
            node.model.role == Role::Pipe && node.tanks.len() == 2
        });
        let is_marked = self.has_ports(true, true) || self.ends.input_labels.are_used;
        for (_, end) in gated {
            match uses[end.1] {
                Use { is_filled: false, is_drawn: true, .. } => self.pour_in(end, None),
                Use { is_filled: true, is_drawn: false, .. } => self.pour_out(end, None),
                _ => {}
            }
        }
        self.note_ends(&mut uses);
        self.open_pipes(plain, &uses, is_marked);
        self.note_ends(&mut uses);
        self.open_arms(other, &mut uses, is_marked);
        self.judge(&uses);
    }

    /// What lacks paint, or cannot get rid of it, is at fault. A port is only unused, unless it stops an input.
    fn judge(&mut self, uses: &[Use]) {
        let mut is_fed = vec![false; uses.len()];
        self.ends.paint_in.iter().for_each(|inlet| is_fed[inlet.tank] |= inlet.paint.is_some());
        for (index, node) in self.network.nodes.iter().enumerate() {
            let (name, is_linked) = (node.model.name, node.inputs.iter().chain(&node.outputs).any(Option::is_some));
            if let Role::FluidLauncher | Role::FluidCatcher = node.model.role {
                let (tank, sends) = (node.tanks[0], node.model.role == Role::FluidLauncher);
                let is_served = is_linked || self.space.open_ports.contains_key(&index);
                if sends && !is_served && is_fed[tank] && !uses[tank].is_drawn && !uses[tank].is_excused {
                    self.faults.blame(index, node.anchor, Flaw::NoCatcher);
                } else if !is_served || !if sends { uses[tank].is_filled } else { uses[tank].is_drawn } {
                    self.ends.unused_ports.push(index);
                }
                continue;
            }
            let dry = node.drawn().iter().find(|&&tank| !uses[tank].is_filled).map(|&tank| (tank, Flaw::NoPaint(name)));
            let full = node.filled().filter(|&tank| !uses[tank].is_drawn).map(|tank| (tank, Flaw::BlockedOutput(name)));
            for (tank, flaw) in dry.into_iter().chain(full) {
                if uses[tank].is_excused {
                    self.faults.excused.push(index)
                } else {
                    self.faults.blame(index, node.anchor, flaw)
                }
            }
        }
    }

    fn port_or_source(&mut self, node: usize) {
        let (its, open) = (&self.network.nodes[node], self.space.open_ports.get(&node).copied());
        let (tank, end) = (its.tanks[0], |side, via| listing(self.network, node, side, via));
        match (its.model.role, open) {
            (Role::Pump, _) if self.ends.idle_miners.contains(&node) => self.ends.unfed.push(node),
            (Role::Pump, _) => self.pour_in((end(Side::West, None), tank), Some(PUMP_RATE)),
            (Role::FluidProducer, _) => self.pour_in((end(Side::West, None), tank), Some(FLUID_PRODUCER_RATE)),
            (Role::FluidCatcher, Some(via)) => self.pour_in((end(Side::West, via), tank), Some(FLUID_LAUNCHER_RATE)),
            (Role::FluidLauncher, Some(via)) => self.pour_out((end(Side::East, via), tank), Some(FLUID_LAUNCHER_RATE)),
            _ => {}
        }
    }

    fn note_ends(&self, uses: &mut [Use]) {
        for inlet in &self.ends.paint_in {
            uses[inlet.tank].is_filled = true;
            uses[inlet.tank].is_endless |= inlet.most_litres.is_none();
        }
        self.ends.paint_out.iter().for_each(|outlet| uses[outlet.tank].is_drawn = true);
    }

    /// The ends of plain pipes.
    fn open_pipes(&mut self, mut loose: Vec<Loose>, uses: &[Use], is_marked: bool) {
        let may_leave = !self.has_ports(true, false);
        loose.retain(|(end, tank)| match uses[*tank] {
            Use { is_filled: false, .. } => !is_marked || self.ends.input_labels.of(end.node).is_some(),
            Use { is_drawn, is_endless, .. } => {
                may_leave && !is_drawn && !is_endless && self.grid.is_clear(end.opening)
            }
        });
        loose.dedup_by_key(|(end, _)| end.node);
        for end in loose {
            if uses[end.1].is_filled { self.pour_out(end, None) } else { self.pour_in(end, None) }
        }
    }

    /// A tank that still lacks an end may use one arm of a junction, or one opening of a machine at the edge.
    fn open_arms(&mut self, mut loose: Vec<Loose>, uses: &mut [Use], is_marked: bool) {
        let has_ports = self.has_ports(false, true) || self.has_ports(true, true);
        loose.retain(|&(_, tank)| uses[tank].is_filled != uses[tank].is_drawn && !uses[tank].is_endless);
        let is_pipe = |end: &Listed| self.network.nodes[end.node].model.role == Role::Pipe;
        loose.retain(|(end, _)| is_pipe(end) || (!has_ports && self.grid.is_clear(end.opening)));
        loose.sort_by_cached_key(|(end, _)| {
            let is_fed = self.ends.input_labels.of(end.node).is_some()
                || Rule::first(&self.feed.paints, end.opening.tile).is_some();
            (!is_fed, !is_pipe(end), !self.grid.is_clear(end.opening))
        });
        for (end, tank) in loose {
            let Use { is_filled, is_drawn, .. } = uses[tank];
            if !is_filled && (!is_marked || self.ends.input_labels.of(end.node).is_some()) {
                self.pour_in((end, tank), None);
                uses[tank].is_filled = true;
            } else if !is_drawn && !has_ports && !self.ends.output_labels.are_used && self.grid.is_clear(end.opening) {
                self.pour_out((end, tank), None);
                uses[tank].is_drawn = true;
            }
        }
    }

    fn pour_in(&mut self, (end, tank): Loose, most_litres: Option<u32>) {
        let paint = match self.cargo_for(end.node, end.opening.tile, true) {
            Some(Cargo::Paint(paint)) => Some(paint),
            _ => None,
        };
        self.ends.unfed.extend(paint.is_none().then_some(end.node));
        self.ends.paint_in.push(PipeEnd { node: end.node, tank, paint, most_litres });
        self.ends.inputs.push(Listed { pipe_end: Some(self.ends.paint_in.len() - 1), ..end });
    }

    fn pour_out(&mut self, (end, tank): Loose, most_litres: Option<u32>) {
        self.ends.paint_out.push(PipeEnd { node: end.node, tank, paint: None, most_litres });
        self.ends.outputs.push(Listed { pipe_end: Some(self.ends.paint_out.len() - 1), ..end });
    }
}
