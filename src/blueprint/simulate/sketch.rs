//! A factory whose buildings are connected but stand nowhere, so that it can be tried before it is laid out.

use super::ends::{Ends, PipeEnd};
use super::network::Network;
use super::traffic::Traffic;
use super::{cargo, fault::Faults};
use crate::blueprint::buildings::Model;
use crate::blueprint::tile::{Side, Tile};
use crate::coroutine::Meter;
use crate::shape::{Colour, Shape};

/// The work of connecting a building, and of finding what it carries.
const NODE_WORK: u64 = 8;

/// A building's number, and a place among its model's inputs, outputs or pipes.
pub(in crate::blueprint) type Socket = (usize, usize);

#[derive(Default)]
pub(in crate::blueprint) struct Sketch {
    pub(super) network: Network,
    pub(super) ends: Ends<'static>,
}

impl Sketch {
    /// Gives the building's number.
    pub(in crate::blueprint) fn add(&mut self, model: &'static Model) -> usize {
        self.network.add(model, Tile::default(), Side::East)
    }

    pub(in crate::blueprint) fn link(&mut self, output: Socket, input: Socket) {
        self.network.link(output, input);
    }

    /// Joins pipe openings into one tank. Every building that has any must be in one.
    pub(in crate::blueprint) fn join(&mut self, pipes: impl Iterator<Item = Socket>) {
        for (node, place) in pipes {
            let (tank, node) = (self.network.tanks, &mut self.network.nodes[node]);
            node.tanks.resize(node.model.pipes.len(), tank);
            node.tanks[place] = tank;
        }
        self.network.tanks += 1;
    }

    /// Makes a belt an output.
    pub(in crate::blueprint) fn give_out(&mut self, node: usize) {
        self.ends.exits.push(node);
    }

    /// Has a plain belt measured.
    pub(in crate::blueprint) fn watch(&mut self, node: usize) {
        self.ends.watched.push(node);
    }

    /// Makes a belt an input, with so many extractors behind it.
    pub(in crate::blueprint) fn feed(&mut self, node: usize, shape: &Shape, extractors: u8) {
        self.ends.sources.push((node, shape.clone().into()));
        self.ends.extractors.insert(node, extractors);
    }

    /// Makes a pipe an input, once it is in a tank.
    pub(in crate::blueprint) fn pour(&mut self, node: usize, paint: Colour, most_litres: Option<u32>) {
        let end = |&tank| PipeEnd { node, tank, paint: Some(paint), most_litres };
        self.ends.paint_in.extend(self.network.nodes[node].tanks.first().map(end));
    }

    /// The shapes a minute through each end, machine and watched belt, unless it has a fault or does not settle within `work`.
    pub(in crate::blueprint) async fn run(&self, work: u64, meter: &Meter) -> Option<Vec<f64>> {
        let (Self { network, ends }, mut faults) = (self, Faults::default());
        let loads = cargo::spread(network, ends, &mut faults);
        meter.spend(NODE_WORK * network.nodes.len() as u64).await;
        faults.list.is_empty().then_some(())?;
        let rates = Traffic { network, ends, loads: &loads, meter }.run(work, &mut faults, None).await;
        rates.passing.into_iter().collect::<Option<_>>().filter(|_| faults.list.is_empty())
    }
}
