//! Finds the paint in each tank, and on its way from each fluid launcher.

use super::ends::Ends;
use super::fault::{Faults, Flaw};
use super::network::Network;
use super::report::Cargo;
use crate::blueprint::buildings::Role;
use crate::shape::Colour;
use std::collections::VecDeque;

pub(super) struct Paints {
    pub in_tanks: Vec<Option<Colour>>,
    /// For each node that is a fluid launcher, a catcher or a lane between them.
    pub in_flight: Vec<Option<Colour>>,
}

pub(super) fn spread(network: &Network, ends: &Ends, faults: &mut Faults) -> Paints {
    let mut takers = vec![Vec::new(); network.tanks];
    for (index, node) in network.nodes.iter().enumerate() {
        node.drawn().iter().for_each(|&tank| takers[tank].push(index));
    }
    let (mut in_tanks, mut in_flight) = (vec![None; network.tanks], vec![None; network.nodes.len()]);
    // A node with the tank that it fills, or with none if the paint is in flight.
    let mut waiting: VecDeque<_> =
        ends.paint_in.iter().filter_map(|end| Some((end.node, Some(end.tank), end.paint?))).collect();
    for (node, cargo) in &ends.sources {
        waiting.extend(if let Cargo::Paint(paint) = cargo { Some((*node, None, *paint)) } else { None });
    }
    let mut is_mixed = vec![false; network.tanks];
    while let Some((index, tank, paint)) = waiting.pop_front() {
        let (node, held) = (&network.nodes[index], tank.map_or(&mut in_flight[index], |tank| &mut in_tanks[tank]));
        match (*held, tank) {
            (None, _) => *held = Some(paint),
            (Some(held), _) if held == paint => continue,
            (_, Some(tank)) if std::mem::replace(&mut is_mixed[tank], true) => continue,
            (Some(held), _) => {
                faults.break_off(index, node.anchor, Flaw::MixedPaint(held, paint));
                continue;
            }
        }
        let Some(tank) = tank else {
            waiting.extend(network.next(index).map(|next| (next, None, paint)));
            waiting.extend(node.filled().map(|tank| (index, Some(tank), paint)));
            continue;
        };
        for &taker in &takers[tank] {
            match (network.nodes[taker].model.role, &network.nodes[taker].tanks[..]) {
                (Role::FluidLauncher, _) => waiting.push_back((taker, None, paint)),
                (Role::Mixer, &[first, second, output]) => {
                    waiting.extend(in_tanks[first].zip(in_tanks[second]).map(|(a, b)| (taker, Some(output), mix(a, b))))
                }
                _ => {}
            }
        }
    }
    Paints { in_tanks, in_flight }
}

/// What a mixer makes.
fn mix(first: Colour, second: Colour) -> Colour {
    use Colour::{Black, Blue, Cyan, Green, Magenta, Red, Uncolored, White, Yellow};
    // A colour's place has a bit for each primary in it.
    const BY_PRIMARIES: [Colour; 8] = [Black, Red, Green, Yellow, Blue, Magenta, Cyan, White];
    let primaries = |colour| BY_PRIMARIES.iter().position(|&other| other == colour).unwrap_or(0);
    match (first, second) {
        (White, White) => Black,
        (White, Black) | (Black, White) => Uncolored,
        (Uncolored, other) | (other, Uncolored) => other,
        (Black, other) | (other, Black) => other,
        _ => {
            let (first, second) = (primaries(first), primaries(second));
            let shared = first & second;
            BY_PRIMARIES[if shared == first || shared == second { shared } else { first | second }]
        }
    }
}
