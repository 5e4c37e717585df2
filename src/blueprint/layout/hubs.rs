//! Fits the pools of paint to the platforms that their pins have come to stand on.
//!
//! Pipes have no limit, but a port has. So a pool stays on one platform, its *hub*, and pins elsewhere reach it in
//! bunches of a port's worth. All of its paint passes the hub, so it is shared out as on one platform.

use super::grid::Grid;
use super::netlist::{Net, NetKind, Netlist, Pin};
use super::part::{Kind, PORT_LITRES};
use crate::blueprint::tile::Tile;
use indexmap::IndexMap;

/// Adds a home for each part that it adds.
pub(super) fn fitted(netlist: &Netlist, grid: &Grid, homes: &mut Vec<Tile>) -> Netlist {
    let mut fitted = Netlist { parts: netlist.parts.clone(), nets: Vec::new() };
    let mut pools = IndexMap::<_, Vec<Pin>>::new();
    let litres = |pin: &Pin| netlist.litres(*pin);
    for (index, net) in netlist.nets.iter().enumerate() {
        if net.kind != NetKind::Pool {
            fitted.nets.push(net.clone());
            continue;
        }
        let mut platforms = IndexMap::<_, Vec<Pin>>::new();
        net.pins.iter().for_each(|&pin| platforms.entry(grid.platform(homes[pin.part])).or_default().push(pin));
        if netlist.is_one_outflow(net) && platforms.len() > 1 {
            fitted.nets.push(Net { kind: NetKind::Outflow, ..net.clone() });
            continue;
        }
        platforms.sort_by_cached_key(|_, pins| pins.iter().map(|pin| litres(pin).abs()).sum::<i32>());
        let Some((hub, mut pins)) = platforms.pop() else { continue };
        let near = Vec::from_iter(pins.iter().map(|pin| homes[pin.part]));
        for (kind, sign) in [(NetKind::Inflow, -1), (NetKind::Outflow, 1)] {
            let others = platforms.values().flatten().map(|pin| (*pin, sign * litres(pin))).filter(|its| its.1 > 0);
            for bunch in bunches(others) {
                let part = fitted.add(Kind::Coupling);
                homes.extend(near.iter().min_by_key(|&&home| grid.distance(home, homes[bunch[0].part])));
                fitted.join(kind, Pin { part, place: 0 }, &bunch);
                pins.push(Pin { part, place: 1 });
            }
        }
        // Those that ports fill with one colour can as well be one, which takes fewer pipes.
        let source = net.pins[0].part;
        let key = if netlist.is_port(source) { Ok((hub, &netlist.parts[source].name)) } else { Err(index) };
        pools.entry(key).or_default().append(&mut pins);
    }
    fitted.nets.extend(pools.into_values().map(|pins| Net { kind: NetKind::Pool, pins }));
    fitted
}

/// In their order, as many together as one port serves.
fn bunches(pins: impl Iterator<Item = (Pin, i32)>) -> Vec<Vec<Pin>> {
    let (mut bunches, mut room) = (Vec::<Vec<Pin>>::new(), 0);
    for (pin, litres) in pins {
        match bunches.last_mut().filter(|_| litres <= room) {
            Some(bunch) => bunch.push(pin),
            None => {
                bunches.push(vec![pin]);
                room = PORT_LITRES;
            }
        }
        room -= litres;
    }
    bunches
}
