//! Puts a finding into words and exhibits.

use super::column::Flaw;
use super::decide::Finding;
use super::source::{self, Stage};
use super::{Answer, Verdict, peel};
use crate::budget::Deadline;
use crate::shape::{Form, Grid, Part, Shape, Word};

pub struct Explainer<'g, W> {
    pub grid: &'g Grid<W>,
    pub form: Form<W>,
    pub deadline: &'g Deadline,
}

type Exhibits<W> = Vec<(&'static str, Form<W>, W)>;

impl<W: Word> Explainer<'_, W> {
    pub fn verdict(&self, finding: &Finding<W>) -> Verdict {
        let (reason, exhibits) = match finding {
            Finding::Falls(loose) => self.falls(*loose),
            Finding::Column(place, flaw) => self.column(*place, *flaw),
            Finding::NoLastStep => self.no_last_step(),
            Finding::Joined => self.joined(),
            Finding::Pushed(stages) => self.pushed(stages),
            Finding::HalvesNotBuilt => {
                (format!("{PASSES}, but joins, cuts and pushes gave no way to build it"), vec![])
            }
            Finding::OutOfTime => (format!("{PASSES}, but time ran out in the search for a way to build it"), vec![]),
        };
        exhibits.into_iter().fold(Verdict::new(finding.answer(), reason), |verdict, (caption, form, marked)| {
            verdict.showing(caption, self.shape(form), marked.to_wide())
        })
    }

    fn shape(&self, form: Form<W>) -> Shape {
        Shape::bare(self.grid.board, form)
    }

    fn part_at(&self, place: u32) -> String {
        let name = match self.form.at(place) {
            Part::Crystal => "crystal",
            Part::Pin => "pin",
            Part::Solid | Part::Gap => "solid",
        };
        format!("the {name} in layer {}, part {}", self.grid.layer_of(place) + 1, self.grid.part_of(place) + 1)
    }

    fn falls(&self, loose: W) -> (String, Exhibits<W>) {
        let reason = format!("it does not stand: nothing supports {}", self.part_at(loose.lowest()));
        (reason, vec![("parts without support", self.form, loose)])
    }

    fn column(&self, place: u32, flaw: Flaw) -> (String, Exhibits<W>) {
        let fault = match flaw {
            Flaw::NoSolid => {
                "is over a gap, and only a solid that falls from under a crystal can leave one; there is no solid below"
            }
            Flaw::LoneSolid => {
                "is over a gap, and the one solid between it and the crystal below cannot have fallen to leave that gap"
            }
            Flaw::AbovePin => {
                "is above a pin that is not part of the base, and growing the crystal would have turned that pin into crystal"
            }
            Flaw::AboveBareCrystal => {
                "is above a gap that lies directly on a crystal, and nothing can open such a gap once both have grown"
            }
            Flaw::NoLedge if self.grid.parts < 4 => {
                "is over a gap, and the solid that fell from there stopped in mid-air, which takes at least four parts"
            }
            Flaw::NoLedge => {
                "is over a gap, and the solid that fell from there stopped in mid-air, which takes a pin_push that the column shows no sign of"
            }
        };
        let reason = format!("column {} cannot be made: {} {fault}", self.grid.part_of(place) + 1, self.part_at(place));
        (reason, vec![("the column at fault", self.form, self.grid.at_or_below(W::bit(place)))])
    }

    fn no_last_step(&self) -> (String, Exhibits<W>) {
        let (grid, core) = (self.grid, peel::core(self.grid, self.form));
        let dropped_by = |east| core.filled() & !peel::held_apart(grid, core, grid.sector_cells(east));
        let dropped = grid.cuts().map(dropped_by).filter(|cells| cells.any()).min_by_key(|cells| cells.count());
        let dropped = dropped.unwrap_or(core.crystals());
        let pushes = match source::most_pushes(grid, self.form) {
            0 => "its lowest layers rule out a pin_push",
            _ if source::is_shielded(grid, self.form) => "the shock of a pin_push would have shattered its top crystal",
            _ => "a complete search finds no craftable shape that pin_push turns into it",
        };
        let reason = format!(
            "no step can have made it: with or without the pieces that lift off, every cut leaves a part without \
             support (at best {}), so no swap joins it, and {pushes}",
            self.part_at(dropped.lowest())
        );
        (reason, vec![("parts that lean on the other half", self.form, dropped)])
    }

    fn joined(&self) -> (String, Exhibits<W>) {
        let (grid, form) = (self.grid, self.form);
        let alone = |reason: &str| (reason.to_owned(), vec![("the shape", form, W::ZERO)]);
        if form == grid.start() {
            return alone("it is the start shape");
        }
        if form.is_empty() {
            return alone("destroy_half leaves nothing of a shape that has no east half");
        }
        let is_narrow = grid.span(grid.footprint(form)).len <= grid.widest_half();
        let sides = grid.cuts().map(|east| grid.sector_cells(east));
        let joins = sides.filter_map(|side| Some((peel::joinable(grid, form, side)?, side)));
        let joins = joins.filter(|&(core, side)| !core.only(side).is_empty() && !core.without(side).is_empty());
        // Off the boards whose halves are all known, the half that was built may be another one.
        let is_buildable = |&(core, side): &(Form<W>, W)| {
            [core.only(side), core.without(side)]
                .into_iter()
                .all(|half| super::answer(grid, half, self.deadline) == Answer::True)
        };
        let mut joins: Vec<_> = joins.filter(|_| !is_narrow).collect();
        joins.sort_by_key(|(core, _)| form.without(core.filled()).filled().count());
        let Some((core, side)) = joins.into_iter().find(is_buildable) else {
            return match peel::core(grid, form) {
                core if core.is_empty() => {
                    alone("it stands and has no crystal, so its pieces can be stacked one at a time")
                }
                core if core != form => self.with_pieces(core, format!("{} can be made", self.shape(core)), vec![]),
                _ => alone("it stands, and its columns can be grown and put side by side"),
            };
        };
        let [east, west] = [core.only(side), core.without(side)];
        let reason =
            format!("swap joins the halves {} and {}, which can each be made", self.shape(east), self.shape(west));
        self.with_pieces(core, reason, vec![("one half", east, W::ZERO), ("the other half", west, W::ZERO)])
    }

    fn pushed(&self, stages: &[Stage<W>]) -> (String, Exhibits<W>) {
        let Some(last) = stages.last() else { return self.joined() };
        let shattered = self.grid.fused(last.source.crystals(), self.grid.top);
        let kind = if shattered.any() { "it is a claw: " } else { "" };
        let reason = format!(
            "{kind}pin_push of {}, which can be made, gives {}",
            self.shape(last.source),
            self.shape(last.result)
        );
        let caption = if shattered.any() { "the source, with the crystals that shatter" } else { "the source" };
        self.with_pieces(last.result, reason, vec![(caption, last.source, shattered)])
    }

    /// Adds to the reason for `core` the pieces that turn it into the whole form.
    fn with_pieces(&self, core: Form<W>, reason: String, mut exhibits: Exhibits<W>) -> (String, Exhibits<W>) {
        let pieces = self.form.without(core.filled());
        let ending = match self.grid.pieces(pieces).count() {
            0 => return (reason, exhibits),
            1 => "one piece is stacked on that".to_owned(),
            count => format!("{count} pieces are stacked on that"),
        };
        exhibits.push(("the pieces that lift off", self.form, pieces.filled()));
        (format!("{reason}; {ending}"), exhibits)
    }
}

const PASSES: &str = "it stands and its columns can be made";
