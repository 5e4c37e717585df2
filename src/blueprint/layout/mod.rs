//! Placing and routing: from parts and the nets between them to buildings on a `site`.
//!
//! `floorplan` chooses the notches and spreads `clusters` of parts over the platforms, and `hubs` fits the pipes to that.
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

pub(crate) fn knob(name: &str, usual: i32) -> i32 {
    std::env::var(name).map_or(usual, |it| it.parse().unwrap())
}

impl Netlist {
    /// The cells that its parts take with their short belts.
    pub(super) fn weight(&self) -> i32 {
        Clusters::single(self).weights.iter().sum()
    }

    /// Whether a site has a notch for each bundle of its ports.
    pub(super) fn has_notches(&self, site: Site, rules: Rules) -> bool {
        let bundles = Bundle::all(self, site, rules);
        Notch::first_fit(&Notch::all(&Grid::new(site), &bundles), &bundles).is_some()
    }

    pub(super) async fn lay_out(&self, site: Site, rules: Rules, rng: &mut Rng, meter: &Meter) -> Result<Layout, Shortage> {
        let t = std::time::Instant::now();
        let w0 = meter.work();
        let (grid, bundles) = (Grid::new(site), Bundle::all(self, site, rules));
        let notches = Notch::all(&grid, &bundles);
        let chosen = Notch::first_fit(&notches, &bundles).ok_or(Shortage::Room)?;
        let mut floorplan = floorplan::plan(self, &grid, (&notches, &bundles, chosen), rng, meter).await.ok_or(Shortage::Doors)?;
        let t1 = t.elapsed().as_secs_f64();
        let netlist = hubs::fitted(self, &grid, &mut floorplan.homes);
        let mut placement = Placement::new(&netlist, &grid, (&notches, &bundles), floorplan, rng).ok_or(Shortage::Room)?;
        annealing::anneal(&mut placement, rng, meter).await;
        let t2 = t.elapsed().as_secs_f64();
        let mut routing = Routing::new(placement, meter).await;
        let trail = routing.untangle(rng).await;
        let t3 = t.elapsed().as_secs_f64();
        let ok = routing.flaws() == 0;
        if knob("LOG", 0) > 1 { routing.dump(); }
        if ok { routing.tidy(SWEEPS, rng).await; }
        let layout = ok.then(|| emit::layout(&routing));
        if knob("LOG", 0) > 0 {
            eprintln!("LAY {} {}x{:?} parts {} weight {:.2} used {:.2} t {t1:.2} {:.2} {:.2} {:.2} work/us {:.1} {trail:?} {}", if ok {"ok  "} else {"FAIL"},
                site.foundation.map_or(String::new(), |f| f.to_string()), site.counts, netlist.parts.len(), self.weight() as f64 / site.volume() as f64,
                layout.as_ref().map_or(0, |l| l.volume) as f64 / site.volume() as f64, t2 - t1, t3 - t2, t.elapsed().as_secs_f64() - t3, (meter.work() - w0) as f64 / t.elapsed().as_micros() as f64, routing.flaws());
        }
        layout.ok_or(if trail.last().unwrap() * CLOSE <= self.parts.len() { Shortage::Luck } else { Shortage::Room })
    }
}
