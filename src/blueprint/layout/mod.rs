//! Placing and routing: from parts and the nets between them to buildings in a small rectangle.
//!
//! `sketch` anneals the parts' places against straight-line guesses at the belts. `site` then routes the belts, and
//! moves belts and parts until no tile is used twice. Rows and columns are then taken out while that still succeeds.
//! Work is counted, not timed, so a netlist always gets the same layout.

mod emit;
mod field;
mod netlist;
mod part;
mod route;
mod site;
mod sketch;
mod tuning;

pub(super) use netlist::{NetKind, Netlist, Pin};
pub(super) use part::Kind;

use super::{Blueprint, Foundation};
use crate::budget::Deadline;
use fastrand::Rng;
use field::Size;
use site::Site;
use std::iter::successors;
use tuning::*;

/// A sound layout of a netlist.
pub(super) struct Layout<'a>(Site<'a>);

impl<'a> Layout<'a> {
    /// A first layout, unless none was found before the attempts ran out or the deadline passed.
    ///
    /// With `rows`, it is no higher than that, and is given up once it is too wide for any platform.
    pub(super) fn rough(netlist: &'a Netlist, rows: Option<i32>, rng: &mut Rng, deadline: &Deadline) -> Option<Self> {
        let (parts, tiles) = (netlist.parts.len() as u64, netlist.tiles() as f64);
        let first = rectangle(netlist, tiles * (ROOM + ROOM_FOR_BELTS * tiles.sqrt()), rows);
        let sizes = successors(first, |size| rectangle(netlist, f64::from(size.area()) * GROWTH, rows));
        sizes.take(RECTANGLES).take_while(|_| !deadline.has_passed()).find_map(|size| {
            let mut site = Site::new(netlist, size, sketch::place(netlist, size, rng, deadline));
            site.untangle(parts * FIRST_WORK, rng, deadline).then_some(Self(site))
        })
    }

    /// The layouts on the way to the smallest that is found, that one first.
    pub(super) fn compacted(self, rng: &mut Rng, deadline: &Deadline) -> impl Iterator<Item = Self> + use<'a> {
        let (mut best, mut larger) = (self.0, Vec::new());
        let parts = best.poses.len() as u64;
        let mut work = (parts * COMPACT_WORK).min(MAX_COMPACT_WORK);
        let slice = parts * SHRINK_WORK;
        while work > 0 && !deadline.has_passed() {
            let Some(mut smaller) = best.shrunk(rng) else { break };
            let is_sound = smaller.untangle(slice.min(work), rng, deadline);
            work = work.saturating_sub(smaller.work());
            if is_sound {
                larger.push(std::mem::replace(&mut best, smaller));
            }
            work = work.saturating_sub(best.tidy(SWEEPS, rng, deadline));
        }
        best.tidy(LAST_SWEEPS, rng, deadline);
        larger.into_iter().chain([best]).rev().map(Self)
    }

    pub(super) fn blueprint(&self) -> Blueprint {
        emit::blueprint(&self.0)
    }
}

/// A rectangle of about this area, as square as the smallest platform that can hold it allows, or `rows` do.
fn rectangle(netlist: &Netlist, area: f64, rows: Option<i32>) -> Option<Size> {
    let holds = |&(long, short): &(i32, i32)| f64::from(long * short) >= area && long <= 3 * short;
    let most = Foundation::ALL.into_iter().map(Foundation::tiles).find(holds).map_or(i32::MAX, |(_, short)| short);
    let least = netlist.least_size();
    let height = (area.sqrt() as i32).min(most).max(least.height + 1).min(rows.unwrap_or(i32::MAX));
    let width = ((area / f64::from(height)) as i32).max(least.width + 1);
    (rows.is_none() || (height >= least.height && width <= Foundation::WIDEST)).then_some(Size { width, height })
}
