//! Whether steps with one input, and stacked pieces, lead to a shape with crystals. That is all there is without `swap`.
//!
//! A loose search, which always ends, rules shapes out. An exact one then finds the steps. Whatever gives an `Option`
//! here gives `None` if time runs out.

use super::trail::{Change, Crystals, Lineage, Setting, Trail};
use crate::budget::Deadline;
use crate::craft::sector::Sector;
use crate::shape::{Form, Grid, Wide, Word};

/// The lineage of `target` that has the fewest steps, or that there is none.
///
/// `colours` holds the crystals of each colour, and a cut keeps one of `halves`.
pub(in crate::craft) fn lineage<W: Word>(
    grid: &Grid<W>,
    target: Form<W>,
    colours: &[W],
    halves: &[Sector],
    deadline: &Deadline,
) -> Option<Option<Lineage<W>>> {
    let colours = Vec::from_iter(colours.iter().map(|cells| cells.to_wide()));
    let found = search(Setting { grid: &Grid::new(grid.board), halves, deadline }, target.widen(), &colours)?;
    let narrow = |form: Form<Wide>| form.map(|plane| W::from_wide(&plane));
    Some(found.map(|Lineage { block, steps }| Lineage {
        block: narrow(block),
        steps: steps.into_iter().map(|(source, change)| (narrow(source), change)).collect(),
    }))
}

fn search(setting: Setting, target: Form<Wide>, colours: &[Wide]) -> Option<Option<Lineage<Wide>>> {
    if !may_lead_back(Trail::from_target(setting, target, colours).loosened(), &mut Vec::new())? {
        return Some(None);
    }
    let mut trail = Trail::from_target(setting, target, colours);
    loop {
        let goal = trail.is_block();
        trail.require_one_colour(goal);
        if trail.solve(goal)? {
            return Some(Some(trail.lineage()));
        }
        // With one colour, only the last generator matters.
        if !trail.go_back(goal, |change| change != Change::Growth || colours.len() > 1)? {
            return Some(None);
        }
    }
}

/// Whether pushes and cuts lead back to a block whose crystals `may_grow`.
///
/// `barren` lists those that cannot.
fn may_lead_back(mut trail: Trail, barren: &mut Vec<Crystals>) -> Option<bool> {
    loop {
        let goal = trail.is_block();
        let mut excluded = 0;
        loop {
            barren[excluded..].iter().for_each(|crystals| trail.exclude(goal, crystals));
            excluded = barren.len();
            if !trail.solve(goal)? {
                break;
            }
            if may_grow(trail.setting, trail.crystals(), barren)? {
                return Some(true);
            }
        }
        if !trail.go_back(goal, |change| change != Change::Growth)? {
            return Some(false);
        }
    }
}

/// False proves that no shape has these `crystals`.
fn may_grow(setting: Setting, crystals: Crystals, barren: &mut Vec<Crystals>) -> Option<bool> {
    if crystals.colours.iter().filter(|cells| cells.any()).count() < 2 {
        return Some(true);
    }
    // The last of them grew where it is, or a push has lifted them all since.
    let colours = crystals.colours.iter().map(|&cells| setting.grid.down(cells)).collect();
    let lower = Crystals { colours, solids_under: crystals.solids_under.clone() };
    let may_be_lifted = (crystals.cells() & setting.grid.ground).none() && !barren.contains(&lower);
    let may_grow = may_be_lifted && may_grow(setting, lower, barren)?
        || may_lead_back(Trail::from_growth(setting, &crystals).loosened(), barren)?;
    barren.extend((!may_grow).then_some(crystals));
    Some(may_grow)
}
