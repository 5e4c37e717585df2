//! How many belts and pipes must pass each wall between platforms, and what that costs a floorplan.

use super::clusters::{Clusters, LANE};
use super::netlist::{NetKind, Netlist};
use super::part::PORT_LITRES;
use super::site::Site;
use crate::blueprint::tile::CHUNK;
use smallvec::SmallVec;

/// Passing a wall is as bad as so many tiles of belt.
const WALL: i32 = 8;
/// The percentage of a wall's lanes that may be used at no further cost.
const SHARE: i32 = 50;
/// Each lane beyond that costs so many tiles more than the last, up to a price at which annealing still moves things.
const JAM: i32 = 8;
const MOST_JAM: i32 = 64;

/// A column and a row.
pub(super) type Platform = [i32; 2];

/// The clusters that a net joins, its root's first. A pool's come with the litres that they take or, if negative, give.
struct Tie {
    members: Vec<(usize, i32)>,
    has_hub: bool,
}

pub(super) struct Walls {
    columns: i32,
    ties: Vec<Tie>,
    ties_at: Vec<Vec<usize>>,
    platforms: Vec<Platform>,
    /// For the wall on the east of each platform and then that on its south, the lanes that are used.
    loads: Vec<i32>,
    /// Those that the two kinds of wall have.
    lanes: [i32; 2],
    /// In 24ths of a tile.
    pub cost: i64,
}

impl Walls {
    /// Each cluster starts on the first platform.
    pub(super) fn new(netlist: &Netlist, clusters: &Clusters, site: Site) -> Self {
        let (mut ties, mut ties_at) = (Vec::new(), vec![Vec::new(); clusters.weights.len()]);
        for net in &netlist.nets {
            let has_hub = net.kind == NetKind::Pool && !netlist.is_one_outflow(net);
            let litres = |pin| if has_hub { netlist.litres(pin) } else { 0 };
            let mut members = Vec::from_iter(net.pins.iter().map(|&pin| (clusters.of[pin.part], litres(pin))));
            members.dedup_by(|a, b| a == b && !has_hub);
            if members.iter().any(|member| member.0 != members[0].0) {
                for &(cluster, _) in &members {
                    if ties_at[cluster].last() != Some(&ties.len()) {
                        ties_at[cluster].push(ties.len());
                    }
                }
                ties.push(Tie { members, has_hub });
            }
        }
        let lanes = [site.sides[1], site.sides[0]].map(|side| (side / CHUNK + 1) * site.lanes() as i32);
        let ([columns, rows], platforms) = (site.counts, vec![[0, 0]; ties_at.len()]);
        Self { columns, ties, ties_at, platforms, loads: vec![0; (2 * columns * rows) as usize], lanes, cost: 0 }
    }

    /// The percentage of its lanes that the busiest wall needs.
    pub(super) fn peak(&self) -> i32 {
        self.loads.iter().enumerate().map(|(wall, load)| 100 * load / self.lanes[wall % 2]).max().unwrap_or(0)
    }

    pub(super) fn shift(&mut self, cluster: usize, platform: Platform) {
        let old = self.platforms[cluster];
        for (change, platform) in [(-1, old), (1, platform)].into_iter().filter(|_| platform != old) {
            self.platforms[cluster] = platform;
            (0..self.ties_at[cluster].len()).for_each(|place| self.count(self.ties_at[cluster][place], change));
        }
    }

    /// A net is one lane wherever it goes. A pool takes a lane to or from its hub for each port's worth, as `hubs` builds it.
    fn count(&mut self, tie: usize, change: i32) {
        let (Tie { members, has_hub }, mut found) = (&self.ties[tie], SmallVec::<[(Platform, [i32; 2]); 8]>::new());
        for &(cluster, litres) in members {
            let place = found.iter().position(|its| its.0 == self.platforms[cluster]).unwrap_or_else(|| {
                found.push((self.platforms[cluster], [0, 0]));
                found.len() - 1
            });
            found[place].1[usize::from(litres > 0)] += litres.abs();
        }
        let (has_hub, mut passed) = (*has_hub, SmallVec::<[usize; 16]>::new());
        let centre = found.iter().rev().max_by_key(|its| its.1[0] + its.1[1]).map_or([0, 0], |its| its.0);
        for (mut platform, litres) in found {
            let lanes = if has_hub { litres.iter().map(|its| (its + PORT_LITRES - 1) / PORT_LITRES).sum() } else { 1 };
            for axis in [tie % 2, 1 - tie % 2] {
                while platform[axis] != centre[axis] {
                    let before = platform;
                    platform[axis] += (centre[axis] - platform[axis]).signum();
                    let [x, y] = before.min(platform);
                    let wall = 2 * (y * self.columns + x) as usize + axis;
                    if has_hub || !passed.contains(&wall) {
                        passed.push(wall);
                        self.load(wall, change * lanes);
                    }
                }
            }
        }
    }

    fn load(&mut self, wall: usize, lanes: i32) {
        let cost = |load: i32| {
            let excess = (load - self.lanes[wall % 2] * SHARE / 100).max(0);
            let rising = excess.min(MOST_JAM / JAM);
            WALL * load + JAM * rising * (rising + 1) / 2 + MOST_JAM * (excess - rising)
        };
        self.cost += i64::from(LANE * (cost(self.loads[wall] + lanes) - cost(self.loads[wall])));
        self.loads[wall] += lanes;
    }
}
