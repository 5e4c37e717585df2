//! Placing and routing: from parts and the nets between them to buildings in a small rectangle.
//!
//! `placement` anneals the parts' places against straight-line guesses at the belts. `routing` then routes the belts, and
//! moves belts and parts until no tile is used twice. Rows and columns are then taken out while that still succeeds.
//! Work is counted, in tiles that the router looks at, so a netlist always gets the same layout.
//! `cargo bench --bench blueprints` shows what a change to a constant does.

mod emit;
mod netlist;
mod occupancy;
mod part;
mod placement;
mod router;
mod routing;
mod sketch;

pub(super) use emit::Layout;
pub(super) use netlist::{NetKind, Netlist, Pin};
pub(super) use part::Kind;

use super::foundation::Foundation;
use crate::coroutine::Meter;
use fastrand::Rng;
use occupancy::Size;
use routing::Routing;

/// The first rectangle's area for each tile of the parts.
const ROOM: f64 = 1.3;
/// What is added to that for each square root of their number, as belts get longer.
const ROOM_FOR_BELTS: f64 = 0.04;
/// The factor on the area after a rectangle fails.
const GROWTH: f64 = 1.3;
const RECTANGLES: usize = 8;

/// The work for each part to make a placement sound.
const FIRST_WORK: u64 = 10_000;
/// A line of several times this many parts has longer belts, and gets that work as many times.
const SMALL_LINE: u64 = 35;
/// The work for each part on one smaller rectangle.
const SHRINK_WORK: u64 = 16_000;
/// The work for each part on all smaller rectangles, and the most in all.
const COMPACT_WORK: u64 = 60_000;
const MAX_COMPACT_WORK: u64 = 10_000_000;
/// The moves for each part that shorten belts after each smaller rectangle, and at the end.
const SWEEPS: usize = 20;
const LAST_SWEEPS: usize = 40;

/// The search for a small layout of a netlist. It always holds a sound one.
pub(super) struct Compactor<'a> {
    best: Routing<'a>,
    /// What is left for smaller rectangles, in tiles that the router looks at.
    work_left: u64,
}

impl<'a> Compactor<'a> {
    /// Finds a first layout, unless the attempts run out.
    ///
    /// With `rows`, it is no higher than that, and is given up once it is too wide for any platform.
    pub(super) async fn new(netlist: &'a Netlist, rows: Option<i32>, rng: &mut Rng, meter: &'a Meter) -> Option<Self> {
        let (parts, tiles) = (netlist.parts.len() as u64, netlist.tiles() as f64);
        let mut area = tiles * (ROOM + ROOM_FOR_BELTS * tiles.sqrt());
        for _ in 0..RECTANGLES {
            let size = rectangle(netlist, area, rows)?;
            let poses = placement::place(netlist, size, rng, meter).await;
            let mut routing = Routing::new(netlist, size, poses, Vec::new(), meter).await;
            if routing.legalise(parts * FIRST_WORK * (parts / SMALL_LINE).clamp(1, 6), rng).await {
                return Some(Self { best: routing, work_left: (parts * COMPACT_WORK).min(MAX_COMPACT_WORK) });
            }
            area = f64::from(size.area()) * GROWTH;
        }
        None
    }

    /// Takes a row or a column out, and gives the layout that this replaces.
    ///
    /// When the work runs out first, it shortens the belts for a last time and gives `None`.
    pub(super) async fn shrink(&mut self, rng: &mut Rng) -> Option<Layout> {
        let (slice, mut larger) = (self.best.poses.len() as u64 * SHRINK_WORK, None);
        while larger.is_none() && self.work_left > 0 {
            let Some(mut smaller) = self.best.shrunk(rng).await else { break };
            let is_sound = smaller.legalise(slice.min(self.work_left), rng).await;
            let legalising = smaller.work();
            if is_sound {
                larger = Some(emit::layout(&std::mem::replace(&mut self.best, smaller)));
            }
            self.work_left = self.work_left.saturating_sub(legalising + self.best.tidy(SWEEPS, rng).await);
        }
        if larger.is_none() {
            self.best.tidy(LAST_SWEEPS, rng).await;
        }
        larger
    }

    pub(super) fn layout(&self) -> Layout {
        emit::layout(&self.best)
    }
}

/// A rectangle of about this area, as square as the smallest platform that can hold it allows, or `rows` do.
fn rectangle(netlist: &Netlist, area: f64, rows: Option<i32>) -> Option<Size> {
    let longest = |short| if rows.is_some() { Foundation::WIDEST.min(3 * short) } else { 3 * short };
    let holds = |&(long, short): &(i32, i32)| f64::from(long * short) >= area && long <= longest(short);
    let most = Foundation::ALL.into_iter().map(Foundation::tiles).find(holds).map_or(i32::MAX, |(_, short)| short);
    let least = netlist.least_size();
    let height = (area.sqrt() as i32).min(most).max(least.height + 1).min(rows.unwrap_or(i32::MAX));
    let width = ((area / f64::from(height)) as i32).max(least.width + 1);
    (rows.is_none() || (height >= least.height && width <= Foundation::WIDEST)).then_some(Size { width, height })
}
