//! Turns a sound layout into buildings.

use super::netlist::NetKind;
use super::routing::Routing;
use crate::blueprint::buildings::{Model, Role};
use crate::blueprint::contents::{Blueprint, Building};
use crate::blueprint::tile::{Opening, Side, Tile};

pub(in crate::blueprint) struct Layout {
    pub blueprint: Blueprint,
    /// Where each part stands.
    pub origins: Vec<Tile>,
}

pub(super) fn layout(routing: &Routing) -> Layout {
    let mut buildings = Vec::new();
    for (index, (part, &pose)) in routing.netlist.parts.iter().zip(&routing.poses).enumerate() {
        for building in &routing.netlist.orientation(index, pose).buildings {
            let data = match building.role() {
                Some(Role::Label) => part.label.clone(),
                Some(Role::ShapeProducer | Role::FluidProducer) => part.product.clone(),
                _ => Vec::new(),
            };
            buildings.push(Building { anchor: pose.origin + building.anchor, data, ..building.clone() });
        }
    }
    for (net, tree) in routing.netlist.nets.iter().zip(&routing.trees) {
        for piece in tree.iter().flat_map(|branch| &branch.pieces) {
            let forks = tree.iter().map(|branch| branch.start).filter(|start| start.tile == piece.exit.tile);
            let (near, far) = (vec![piece.entry], forks.chain([piece.exit]).collect());
            buildings.push(match net.kind {
                NetKind::Split => with_openings(Role::Belt, [near, far, Vec::new()]),
                NetKind::Merge => with_openings(Role::Belt, [far, near, Vec::new()]),
                NetKind::Pipe => with_openings(Role::Pipe, [Vec::new(), Vec::new(), [near, far].concat()]),
            });
        }
    }
    let origins = routing.poses.iter().map(|pose| pose.origin).collect();
    Layout { blueprint: Blueprint { buildings, platforms: Vec::new() }, origins }
}

/// The building that has just these inputs, outputs and pipes, and is anchored at one of them.
fn with_openings(role: Role, wanted: [Vec<Opening>; 3]) -> Building {
    let poses = wanted.iter().flatten().flat_map(|opening| Side::ALL.map(|facing| (opening.tile, facing)));
    let fitted = |model: &'static Model| {
        let lists = || [&model.inputs, &model.outputs, &model.pipes].into_iter().zip(&wanted);
        let fits = |&(anchor, facing): &(Tile, Side)| {
            lists().all(|(own, wanted)| {
                own.len() == wanted.len() && own.iter().all(|opening| wanted.contains(&opening.placed(anchor, facing)))
            })
        };
        let (anchor, facing) = poses.clone().find(fits)?;
        Some(Building::new(model, anchor, facing))
    };
    Model::all().filter(|model| model.role == role).find_map(fitted).expect("the router lays only pieces that exist")
}
