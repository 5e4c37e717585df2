//! A guess at the belts that a netlist will get, for the simulator.

use super::netlist::{NetKind, Netlist, Pin};
use super::part::Kind;
use crate::blueprint::buildings::{Model, Role};
use crate::blueprint::simulate::{Sketch, Socket};
use fastrand::Rng;

/// The most tiles of a belt that counts as short.
const SHORT: u64 = 3;

impl Netlist {
    /// Each net becomes a random tree, as the router may choose any. The parts keep their numbers.
    ///
    /// Up to `longest` tiles of belt lie between two buildings.
    pub(in crate::blueprint) fn sketch(&self, longest: u64, rng: &mut Rng) -> Sketch {
        let mut sketch = Sketch::default();
        let models: Vec<_> = (0..self.parts.len()).map(|part| self.kind(part).model()).collect();
        models.iter().for_each(|model| _ = sketch.add(model));
        let socket = |&Pin { part, place }: &Pin| {
            let (inputs, outputs) = (models[part].inputs.len(), models[part].outputs.len());
            let place = match self.parts[part].kind {
                Kind::Fork { .. } => place.saturating_sub(1),
                _ if place < inputs => place,
                _ if place < inputs + outputs => place - inputs,
                _ => place - inputs - outputs,
            };
            (part, place)
        };
        for net in &self.nets {
            let sockets = net.pins.iter().map(socket);
            match net.kind {
                kind if kind.is_pipe() => sketch.join(sockets),
                kind => add_tree(&mut sketch, sockets.collect(), kind == NetKind::Merge, longest, rng),
            }
        }
        sketch
    }
}

/// Joins the first of `sockets` to all the others.
fn add_tree(sketch: &mut Sketch, mut sockets: Vec<Socket>, merges: bool, longest: u64, rng: &mut Rng) {
    let is_fork = |model: &&Model| if merges { model.inputs.len() == 3 } else { model.outputs.len() == 3 };
    let (belt, fork) =
        (Model::first(Role::Belt), Model::all().find(is_fork).unwrap_or_else(|| Model::first(Role::Belt)));
    let root = sockets.swap_remove(0);
    while !sockets.is_empty() {
        let is_last = sockets.len() == 1;
        let arms = if is_last { 1 } else { sockets.len().min(2 + usize::from(rng.u8(..4) == 0)) };
        let node = if is_last { root.0 } else { sketch.add(fork) };
        for arm in 0..arms {
            let (near, far) = (if is_last { root } else { (node, arm) }, rng.u32(..sockets.len() as u32) as usize);
            let far = sockets.swap_remove(far);
            let (mut from, to) = if merges { (far, near) } else { (near, far) };
            // Machines often touch, and that is a trouble of its own.
            let most = if longest > SHORT && rng.bool() { 1 } else { longest };
            for _ in 0..rng.u64(..=most) {
                let next = (sketch.add(belt), 0);
                sketch.link(std::mem::replace(&mut from, next), next);
            }
            sketch.link(from, to);
        }
        sockets.extend((!is_last).then_some((node, 0)));
    }
}
