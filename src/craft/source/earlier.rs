//! Whether some neighbouring columns can ever have stood apart, with one formula for all that came after.
//!
//! Until a cut last passed between the columns, their crystals could only vanish, and their other parts only fall or
//! be dropped. The earlier shape is drawn where later pushes take it, on the pins that those add.
//! docs/internals/tangles.md proves each constraint.

use super::formula::Edge;
use super::rules::{Rules, Symbolic};
use super::support::Leaning;
use crate::budget::Deadline;
use crate::craft::pushes::{may_show_a_push, most_pushes};
use crate::craft::sector::Sector;
use crate::shape::{Form, Grid, Part, Wide, Word};
use batsat::Lit;

struct History {
    rules: Rules,
    /// The columns as they end, from the first part on. An empty one follows, unless they are the whole ring.
    now: Form<Wide>,
    then: Symbolic,
    /// The places of the outer columns, where the rest of the shape can act.
    is_outer: Vec<bool>,
    /// For the solid or pin at each place and each layer, whether it was that high. Over the top it was still to come.
    heights: Vec<Vec<Lit>>,
}

/// True if no cut can ever have passed between the columns of `span`, and so `form` cannot be made.
pub(crate) fn were_never_parted<W: Word>(grid: &Grid<W>, form: Form<W>, span: Sector, deadline: &Deadline) -> bool {
    let (width, is_ring) = (span.len as usize, span.len == grid.parts);
    let parts = width + usize::from(!is_ring);
    let repacked = |cells: W| {
        let cells = grid.turned(cells & grid.sector_cells(span), grid.parts - span.start % grid.parts);
        (0..grid.layers)
            .fold(Wide::ZERO, |all, layer| all | Wide::from_low(grid.row(cells, layer)) << (layer * parts as u32))
    };
    let (now, crystals) = (form.map(repacked), form.crystals() & grid.sector_cells(span));
    let mut rules = Rules { parts, ..Rules::new(grid.layers, grid.parts, deadline) };
    let then = rules.unknown(repacked(grid.all));
    let (yes, unfused) = (rules.formula.yes, repacked(grid.around(crystals) & !crystals));
    now.crystals().places().for_each(|place| rules.formula.require(&[], &[then[place as usize].crystal]));
    unfused.places().for_each(|place| rules.formula.require(&[then[place as usize].crystal], &[]));

    let is_outer = (0..then.len()).map(|place| !is_ring && [0, width - 1].contains(&(place % parts))).collect();
    let mut history = History { rules, now, then, is_outer, heights: Vec::new() };
    let was_pushed =
        if is_ring { most_pushes(grid, form) > 0 } else { may_show_a_push(grid, form, grid.sector_row(span)) };
    history.place_parts();
    history.keep_runs_whole();
    history.require_landings();
    let hanging = history.require_shocks(was_pushed);
    let History { mut rules, then, .. } = history;
    match is_ring {
        true => drop(rules.require_joined(&then, Leaning::AnyWay, yes, hanging)),
        false => rules.require_parted(&then, width, hanging),
    }
    rules.formula.solve(yes) == Some(false)
}

impl History {
    fn part(&self, place: usize) -> Part {
        self.now.at(place as u32)
    }

    fn is_loose(&self, place: usize) -> bool {
        matches!(self.part(place), Part::Solid | Part::Pin)
    }

    /// The layer of the next crystal above `place`.
    fn ceiling(&self, place: usize) -> Option<usize> {
        let parts = self.rules.parts;
        (place..self.then.len())
            .step_by(parts)
            .find(|&above| self.part(above) == Part::Crystal)
            .map(|above| above / parts)
    }

    /// The next part under `place`, if that is a solid or a pin.
    fn next_under(&self, place: usize) -> Option<usize> {
        let mut column = (place % self.rules.parts..place).step_by(self.rules.parts).rev();
        column.find(|&under| self.part(under) != Part::Gap).filter(|&under| self.is_loose(under))
    }

    fn has_moved(&self, place: usize) -> Lit {
        if self.is_loose(place) { self.heights[place][place / self.rules.parts + 1] } else { !self.rules.formula.yes }
    }

    fn beside(&self, place: usize) -> [usize; 2] {
        let parts = self.rules.parts;
        [1, parts - 1].map(|step| place - place % parts + (place + step) % parts)
    }

    /// Each solid and pin was in its place or higher, under the same crystals, and in the same order.
    fn place_parts(&mut self) {
        let (layers, parts, yes) = (self.rules.layers, self.rules.parts, self.rules.formula.yes);
        let mut fillers = vec![Vec::new(); self.then.len()];
        for place in 0..self.then.len() {
            let (layer, part, under) = (place / parts, self.part(place), self.next_under(place));
            let ceiling = if self.is_loose(place) { self.ceiling(place).unwrap_or(layers + 1) } else { 0 };
            let formula = &mut self.rules.formula;
            let mut heights = vec![yes; layer + 1];
            for high in layer + 1..=layers {
                heights.push(if high < ceiling { formula.only_if(&[heights[high - 1]]) } else { !yes });
            }
            for high in layer..ceiling.min(layers) {
                let (cell, was_here) = (place + (high - layer) * parts, formula.and(heights[high], !heights[high + 1]));
                formula.require(&[was_here], &[self.then[cell].is(part)]);
                fillers[cell].push(was_here);
                under.inspect(|&under| formula.require(&[self.heights[under][high]], &[heights[high + 1]]));
            }
            self.heights.push(heights);
        }
        for (cell, mut fillers) in self.then.iter().zip(fillers) {
            fillers.push(cell.crystal);
            self.rules.formula.require(&[cell.filled], &fillers);
        }
    }

    /// Solids that were side by side still are, and one that was beside a lasting crystal has not moved.
    fn keep_runs_whole(&mut self) {
        let (layers, parts) = (self.rules.layers, self.rules.parts);
        for place in (0..self.then.len()).filter(|&place| self.now.at(place as u32) == Part::Solid) {
            let (layer, own) = (place / parts, &self.heights[place]);
            for other in self.beside(place).into_iter().flat_map(|next| (next + parts..self.then.len()).step_by(parts))
            {
                let highs = match self.part(other) {
                    Part::Solid => other / parts..layers,
                    Part::Crystal => other / parts..other / parts + 1,
                    Part::Gap | Part::Pin => continue,
                };
                debug_assert!(highs.start > layer);
                let others = &self.heights[other];
                highs.for_each(|high| {
                    self.rules.formula.require(&[own[high], others[high]], &[own[high + 1], others[high + 1]])
                });
            }
        }
    }

    /// A part that has moved landed last in a piece that had something under it, or that went on beyond the columns.
    fn require_landings(&mut self) {
        let (parts, yes) = (self.rules.parts, self.rules.formula.yes);
        let mut edges = Vec::new();
        for to in Vec::from_iter((0..self.then.len()).filter(|&place| self.is_loose(place))) {
            let is_solid = self.part(to) == Part::Solid;
            let gap = to
                .checked_sub(parts)
                .filter(|&under| self.part(under) == Part::Gap && !(is_solid && self.is_outer[to]));
            let rests = gap.map_or([yes; 2], |gap| [self.on_a_crystal(to, gap), self.on_a_fallen_part(to, gap)]);
            edges.extend(rests.map(|open| Edge { from: None, to, open }));
            let run = self.beside(to).into_iter().filter(|&from| is_solid && self.part(from) == Part::Solid);
            edges.extend(run.map(|from| Edge { from: Some(from), to, open: yes }));
        }
        let moved: Vec<_> = (0..self.then.len()).map(|place| self.has_moved(place)).collect();
        self.rules.formula.require_chains(&moved, edges);
    }

    /// Whether the part at `place` can have landed on a crystal in the `gap` under it.
    fn on_a_crystal(&mut self, place: usize, gap: usize) -> Lit {
        // Under a lasting crystal, no gap lies directly on another crystal.
        let mut conditions = vec![self.rules.formula.constant(self.ceiling(place).is_none()), self.then[gap].crystal];
        conditions.extend(self.next_under(place).map(|under| !self.heights[under][gap / self.rules.parts]));
        // A solid that lay on the same crystals would have stuck to this one.
        for (next, its_gap) in self.beside(place).into_iter().zip(self.beside(gap)) {
            if self.part(place) == Part::Solid && self.part(next) != Part::Solid {
                conditions.push(!self.rules.formula.and(self.then[next].is(Part::Solid), self.then[its_gap].crystal));
            }
        }
        self.rules.formula.only_if(&conditions)
    }

    /// Whether it can have landed on the next part under it, which lay in the `gap` and was free to fall from there.
    fn on_a_fallen_part(&mut self, place: usize, gap: usize) -> Lit {
        let Some(under) = self.next_under(place) else { return !self.rules.formula.yes };
        let can_hold =
            |&next: &usize| self.part(under) == Part::Solid && matches!(self.part(next), Part::Solid | Part::Crystal);
        let mut conditions: Vec<_> =
            self.beside(gap).into_iter().filter(can_hold).map(|next| self.has_moved(next)).collect();
        conditions.push(self.heights[under][gap / self.rules.parts]);
        self.rules.formula.only_if(&conditions)
    }

    /// A crystal that is gone, though a part that never moved held it, was fused to an outer column or to the top.
    /// Gives the edges by which crystals in the highest layer may hang from what later pushes took away.
    fn require_shocks(&mut self, was_pushed: bool) -> Vec<Edge> {
        let (parts, yes) = (self.rules.parts, self.rules.formula.yes);
        let doomed = |place: usize| if self.part(place) == Part::Crystal { !yes } else { self.then[place].crystal };
        let doomed: Vec<_> = (0..self.then.len()).map(doomed).collect();
        let struck: Vec<_> = doomed.iter().map(|&doomed| self.rules.formula.only_if(&[doomed])).collect();
        let (mut edges, mut hanging) = (Vec::new(), Vec::new());
        for to in 0..doomed.len() {
            let (under, over) = (to.checked_sub(parts), Some(to + parts).filter(|&over| over < doomed.len()));
            let is_exposed = was_pushed && over.is_none();
            edges.push(Edge { from: None, to, open: self.rules.formula.constant(is_exposed || self.is_outer[to]) });
            hanging.extend(is_exposed.then_some(Edge { from: None, to, open: doomed[to] }));
            let fused = self.beside(to).into_iter().chain(under).chain(over);
            edges.extend(fused.map(|from| Edge { from: Some(from), to, open: yes }));
            let holders = self.beside(to).into_iter().filter(|&next| self.part(next) == Part::Solid);
            let holders =
                holders.chain(under.filter(|&under| self.is_loose(under))).map(|holder| self.has_moved(holder));
            for has_moved in holders.chain(under.is_none().then_some(!yes)).collect::<Vec<_>>() {
                self.rules.formula.require(&[doomed[to]], &[has_moved, struck[to]]);
            }
        }
        self.rules.formula.require_chains(&struck, edges);
        hanging
    }
}
