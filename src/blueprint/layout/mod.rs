//! Placing and routing: from parts and the nets between them to buildings on a `site`.
//!
//! `floorplan` chooses the notches and spreads `clusters` of parts over the platforms, within what the `walls` between them
//! let through, and `hubs` fits the pipes to that.
//! `annealing` places each part against straight-line guesses at the belts. `routing` then routes the belts, and moves
//! belts and parts until no cell is used twice. Work is counted, so a netlist always gets the same layout.
//! `cargo bench --bench blueprints` shows what a change to a constant does.

mod annealing;
mod chance;
mod clusters;
mod emit;
mod floorplan;
mod grid;
mod hubs;
mod netlist;
mod notches;
mod occupancy;
mod part;
mod placement;
mod queue;
mod router;
mod routing;
mod site;
mod sketch;
mod tree;
mod walls;

pub(super) use emit::Layout;
pub(super) use netlist::{NetKind, Netlist, Pin};
pub(super) use part::{Kind, PORT_LITRES};
pub(super) use routing::Effort;
pub(super) use site::{MAX_CHUNKS, Rules, Site};

use crate::coroutine::Meter;
use clusters::Clusters;
use fastrand::Rng;
use grid::Grid;
use notches::{Bundle, Notch};
use placement::Placement;
use routing::Routing;

/// A layout came close if it had one flaw for so many parts, or fewer.
const CLOSE: usize = 8;
/// The moves for each part that shorten belts at the end.
const SWEEPS: usize = 12;

/// Why no layout was found on a site.
#[derive(Clone, Copy)]
pub(super) enum Shortage {
    Room,
    /// Another try might do.
    Luck,
    /// Too many belts and pipes would pass from one of its platforms to the next.
    Doors,
}

impl Netlist {
    /// The cells that its parts take with their short belts.
    pub(super) fn weight(&self) -> i32 {
        Clusters::single(self).weights.iter().sum()
    }

    /// Whether a site has a notch for each bundle of its ports.
    pub(super) fn has_notches(&self, site: Site, rules: Rules) -> bool {
        let bundles = Bundle::all(self, site, rules);
        let has_rows = || Notch::first_fit(&Notch::all(&Grid::new(site), &bundles), &bundles).is_some();
        if rules.is_loose { has_rows() } else { bundles.len() as i32 <= site.notches() }
    }

    pub(super) async fn lay_out(
        &self,
        site: Site,
        (rules, effort): (Rules, Effort),
        rng: &mut Rng,
        meter: &Meter,
    ) -> Result<Layout, Shortage> {
        let (grid, bundles) = (Grid::new(site), Bundle::all(self, site, rules));
        let notches = Notch::all(&grid, &bundles);
        let chosen = Notch::first_fit(&notches, &bundles).ok_or(Shortage::Room)?;
        let floorplan = floorplan::plan(self, &grid, (&notches, &bundles, chosen), rng, meter).await;
        let mut floorplan = floorplan.ok_or(Shortage::Doors)?;
        let netlist = hubs::fitted(self, &grid, &mut floorplan.homes);
        let mut placement =
            Placement::new(&netlist, &grid, (&notches, &bundles), floorplan, rng).ok_or(Shortage::Room)?;
        annealing::anneal(&mut placement, rng, meter).await;
        let mut routing = Routing::new(placement, meter).await;
        match routing.untangle(effort, rng).await {
            0 => routing.tidy(SWEEPS, rng).await,
            flaws if flaws * CLOSE <= self.parts.len() => return Err(Shortage::Luck),
            _ => return Err(Shortage::Room),
        }
        Ok(emit::layout(&routing, rules.blocks))
    }
}
