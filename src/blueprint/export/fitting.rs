//! The search for the smallest site on which an assembly gets a layout that passes the simulator.

use super::assembly::Assembly;
use super::check::check;
use super::codes::Codes;
use super::division::Division;
use super::line::Line;
use super::outcome::{Export, ExportError, Status};
use crate::blueprint::layout::{Effort, Layout, Rules, Shortage, Site};
use crate::coroutine::Meter;
use fastrand::Rng;
use std::cell::RefCell;

/// The percentage of a site's cells that the parts and their short belts may take on the first try: on one platform or
/// on several, and on two floors or on three.
const ROOMY: [[i32; 2]; 2] = [[45, 50], [28, 32]];
/// No site is tried of which they would take more.
const FULL: i32 = 85;
/// After a failure, several platforms grow by this percentage.
const GROWTH: i32 = 20;
/// Smaller sites are tried until this much work has been done.
const SHRINKING_WORK: u64 = 40_000_000;
/// With no more parts, one chunk is much of the whole, and is worth patience.
const FEW_PARTS: usize = 100;
/// So many layouts may fail the simulator before the line is arranged afresh, if they take no more than this work.
const CHECKS: usize = 4;
const CHECKING_WORK: u64 = 12_000_000;

/// Why a site got no blueprint.
enum Failure {
    Short(Shortage),
    /// With the simulator's cause.
    Rejected(String),
}

pub(super) struct Fitter<'a> {
    pub whole: Line<'a>,
    /// Whether its plan stands in for the one that was given.
    pub is_plainer: bool,
    pub division: Division<'a>,
    pub codes: &'a Codes,
    pub assembly: Assembly,
    pub rules: Rules,
    pub meter: &'a Meter,
    pub status: &'a RefCell<Status>,
}

impl Fitter<'_> {
    /// Goes up from a site that should do until one does, and then down until one does not.
    pub(super) async fn smallest(&self) -> Result<Export, ExportError> {
        let (sites, meter, mut rng) = (self.sites(), self.meter, Rng::with_seed(self.meter.work()));
        let (weight, start) = (self.assembly.netlist.weight(), meter.work());
        let is_roomy = |site: &Site| {
            100 * weight <= site.volume() * ROOMY[usize::from(!site.is_one_platform())][site.floors as usize - 2]
        };
        let too_large = if self.rules.is_loose { ExportError::Loose } else { ExportError::Space };
        let first = sites.iter().position(is_roomy).or(sites.len().checked_sub(1)).ok_or(too_large.clone())?;
        let (mut place, mut rejected) = (first, 0);
        let mut best = loop {
            let site = sites[place];
            match self.checked(site, Effort::QUICK, &mut rng).await {
                Ok(export) => break export,
                Err(Failure::Rejected(cause)) => {
                    rejected += 1;
                    if rejected == CHECKS || meter.work() > start + CHECKING_WORK {
                        return Err(ExportError::Rejected(cause));
                    }
                }
                Err(Failure::Short(_)) if place + 1 == sites.len() => return Err(too_large),
                Err(Failure::Short(shortage)) => {
                    let is_enough = |its: Site| match shortage {
                        Shortage::Room | Shortage::Luck => {
                            its.is_one_platform() || 100 * its.volume() >= (100 + GROWTH) * site.volume()
                        }
                        Shortage::Doors => its.doors() > site.doors(),
                    };
                    place = (place + 1..sites.len()).find(|&next| is_enough(sites[next])).unwrap_or(sites.len() - 1);
                }
            }
        };
        let (mut smaller, mut failures, mut effort) = (&sites[..place], 0, Effort::QUICK);
        let is_small = self.assembly.netlist.part_count() <= FEW_PARTS && !self.rules.is_loose;
        while let [rest @ .., site] = smaller
            && meter.work() < start + SHRINKING_WORK
            && failures < CHECKS
        {
            match self.checked(*site, effort, &mut rng).await {
                Ok(export) => (best, smaller) = (export, rest),
                Err(Failure::Short(Shortage::Doors)) => smaller = rest,
                Err(Failure::Short(_)) if is_small && effort == Effort::QUICK => effort = Effort::PATIENT,
                Err(Failure::Rejected(_) | Failure::Short(Shortage::Luck)) => failures += 1,
                Err(Failure::Short(Shortage::Room)) => break,
            }
        }
        Ok(best)
    }

    /// Those that might do, each with more room than the one before.
    fn sites(&self) -> Vec<Site> {
        let (netlist, mut sites) = (&self.assembly.netlist, self.rules.sites());
        let (weight, mut last) = (netlist.weight(), None::<Site>);
        sites.retain(|&site| {
            let is_larger = last.is_none_or(|last| {
                site.volume() > last.volume() && (self.rules.is_loose || site.chunks() > last.chunks())
            });
            let might_do = is_larger && 100 * weight <= FULL * site.volume() && netlist.has_notches(site, self.rules);
            last = if might_do { Some(site) } else { last };
            might_do
        });
        sites
    }

    async fn checked(&self, site: Site, effort: Effort, rng: &mut Rng) -> Result<Export, Failure> {
        let Self { meter, status, .. } = self;
        status.borrow_mut().chunks = Some(site.chunks() * self.rules.blocks);
        let layout =
            self.assembly.netlist.lay_out(site, (self.rules, effort), rng, meter).await.map_err(Failure::Short)?;
        let export = self.export(layout).await.map_err(Failure::Rejected)?;
        status.borrow_mut().best = Some(export.clone());
        Ok(export)
    }

    async fn export(&self, Layout { blueprint, origins }: Layout) -> Result<Export, String> {
        let (Self { whole, codes, meter, .. }, feed) = (self, self.assembly.feed(&origins));
        let (string, blueprint, report) = check(&blueprint, &feed, *whole, meter).await?;
        let planned = codes.supplies.iter().zip(whole.plan.supplies());
        let supplies = planned.map(|(shape, supply)| (shape.clone(), whole.per_minute() * supply.amount)).collect();
        let (rate, spares, needs) = (whole.per_minute(), self.division.spares(*whole), blueprint.needs());
        let (board, steps) = (whole.targets()[0].0.board(), self.assembly.steps(&origins));
        let plainer = self.is_plainer.then(|| whole.plan.clone());
        Ok(Export { string, blueprint, board, steps, report, needs, rate, supplies, feed, spares, plainer })
    }
}
