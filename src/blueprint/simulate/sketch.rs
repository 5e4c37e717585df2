//! A factory whose buildings are connected but stand nowhere, so that it can be tried before it is laid out.

use super::ends::{Ends, PipeEnd};
use super::network::Network;
use super::{cargo, traffic};
use crate::blueprint::buildings::Model;
use crate::blueprint::contents::Building;
use crate::blueprint::tile::{Side, Tile};
use crate::coroutine::Meter;
use crate::shape::{Colour, Shape};

/// The work of connecting a building, and of finding what it carries.
const NODE_WORK: u64 = 8;

static NOWHERE: Building =
    Building { id: String::new(), anchor: Tile::new(0, 0, 0), facing: Side::East, data: Vec::new() };

/// A building's number, and a place among its model's inputs, outputs or pipes.
pub(in crate::blueprint) type Socket = (usize, usize);

#[derive(Default)]
pub(in crate::blueprint) struct Sketch {
    network: Network<'static>,
    ends: Ends<'static>,
}

impl Sketch {
    /// Gives the building's number.
    pub(in crate::blueprint) fn add(&mut self, model: &'static Model) -> usize {
        self.network.add(&NOWHERE, model);
        self.network.nodes.len() - 1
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

    /// Has a plain belt measured.
    pub(in crate::blueprint) fn watch(&mut self, node: usize) {
        self.ends.watched.push(node);
    }

    /// Makes a belt an input, with so many extractors behind it.
    pub(in crate::blueprint) fn feed(&mut self, node: usize, shape: &Shape, extractors: u8) {
        self.ends.shapes_in.push((node, Some(shape.clone())));
        self.ends.extractors.insert(node, extractors);
    }

    /// Makes a pipe an input, once it is in a tank.
    pub(in crate::blueprint) fn pour(&mut self, node: usize, paint: Colour) {
        let end = |&tank| PipeEnd { node, tile: NOWHERE.anchor, tank, paint: Some(paint), most_litres: None };
        self.ends.paint_in.extend(self.network.nodes[node].tanks.first().map(end));
    }

    /// The shapes a minute through each end, machine and watched belt, unless it has a fault or does not settle within `work`.
    pub(in crate::blueprint) async fn run(&self, work: u64, meter: &Meter) -> Option<Vec<f64>> {
        let (Self { network, ends }, mut faults) = (self, Vec::new());
        let loads = cargo::spread(network, ends, &mut faults);
        meter.spend(NODE_WORK * network.nodes.len() as u64).await;
        faults.is_empty().then_some(())?;
        let rates = traffic::run(network, ends, &loads, work, &mut faults, meter).await;
        rates.passing.into_iter().collect::<Option<_>>().filter(|_| faults.is_empty())
    }
}
