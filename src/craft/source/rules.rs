//! The rules of the game as constraints on shapes whose cells are unknown.
//!
//! Every source that comes of them is replayed with the real physics, and tests check that they miss none.

use super::formula::{Edge, Formula};
use crate::budget::Deadline;
use crate::craft::column::ColumnState;
use crate::shape::{Form, Part, Wide, Word};
use batsat::Lit;

/// What a cell holds. `firm` and `filled` follow from the rest.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    solid: Lit,
    pin: Lit,
    pub crystal: Lit,
    pub firm: Lit,
    pub filled: Lit,
}

impl Cell {
    pub(super) fn is(self, part: Part) -> Lit {
        match part {
            Part::Gap => !self.filled,
            Part::Solid => self.solid,
            Part::Pin => self.pin,
            Part::Crystal => self.crystal,
        }
    }
}

/// A shape whose cells may be unknown: a cell for each place, layer by layer.
pub(super) type Symbolic = Vec<Cell>;

pub(super) struct Rules {
    pub layers: usize,
    pub parts: usize,
    /// The shape goes on above the highest layer, so a crystal there may hang from another.
    pub is_open_above: bool,
    /// For each column, whether the shape goes on beside it, out of sight. There anything may hold, catch or
    /// shatter its parts.
    pub goes_on: Vec<Lit>,
    /// If not, only steps after which nothing falls are solutions. That formula is far smaller.
    pub has_falls: bool,
    pub formula: Formula,
}

impl Rules {
    /// The rules for whole shapes of up to so many `layers`.
    pub(super) fn new(layers: u32, parts: u32, deadline: &Deadline) -> Self {
        let formula = Formula::new(deadline);
        let (layers, parts) = (layers as usize, parts as usize);
        Self { layers, parts, is_open_above: false, goes_on: vec![!formula.yes; parts], has_falls: true, formula }
    }

    pub(super) fn places(&self) -> std::ops::Range<usize> {
        0..self.layers * self.parts
    }

    pub(super) fn top(&self) -> std::ops::Range<usize> {
        (self.layers - 1) * self.parts..self.layers * self.parts
    }

    pub(super) fn clockwise(&self, place: usize) -> usize {
        place - place % self.parts + (place + 1) % self.parts
    }

    fn cell(&mut self, solid: Lit, pin: Lit, crystal: Lit) -> Cell {
        let firm = self.formula.or(solid, crystal);
        Cell { solid, pin, crystal, firm, filled: self.formula.or(firm, pin) }
    }

    pub(super) fn among(&self, cells: Wide, place: usize) -> Lit {
        self.formula.constant((cells >> place as u32).low() & 1 == 1)
    }

    pub(super) fn known(&mut self, form: Form<Wide>) -> Symbolic {
        let planes = [form.solids(), form.pins(), form.crystals()];
        let cells = self.places().map(|place| {
            let [solid, pin, crystal] = planes.map(|plane| self.among(plane, place));
            self.cell(solid, pin, crystal)
        });
        cells.collect()
    }

    /// Any parts within `room` whose columns are sound.
    pub(super) fn unknown(&mut self, room: Wide) -> Symbolic {
        let cells = self.places().map(|place| {
            let has_room = self.among(room, place);
            let [solid, pin, crystal] = [(); 3].map(|()| self.formula.only_if(&[has_room]));
            for pair in [[solid, pin], [solid, crystal], [pin, crystal]] {
                self.formula.require(&pair, &[]);
            }
            self.cell(solid, pin, crystal)
        });
        let shape: Symbolic = cells.collect();
        (0..self.parts).for_each(|part| self.require_sound_column(&shape, part, room));
        shape
    }

    fn require_sound_column(&mut self, shape: &Symbolic, part: usize, room: Wide) {
        let parts = self.parts;
        let mut states = vec![(ColumnState::ground(parts as u32), self.formula.yes)];
        for place in room.places().filter(|&place| place as usize % parts == part) {
            for (state, is_so) in std::mem::take(&mut states) {
                for content in Part::ALL {
                    let given = [is_so, shape[place as usize].is(content)];
                    let Ok(next) = state.then(content) else {
                        self.formula.require(&given, &[]);
                        continue;
                    };
                    let index = states.iter().position(|entry| entry.0 == next).unwrap_or_else(|| {
                        states.push((next, self.formula.fresh()));
                        states.len() - 1
                    });
                    self.formula.require(&given, &[states[index].1]);
                }
            }
        }
    }

    /// The shape in the last solution.
    pub(super) fn read(&self, shape: &Symbolic) -> Form<Wide> {
        (0..).zip(shape).fold(Form::EMPTY, |form, (place, cell)| {
            let part = Part::ALL.into_iter().find(|&part| self.formula.holds(cell.is(part)));
            form.with(Form::of(part.unwrap_or(Part::Gap), Wide::bit(place)))
        })
    }

    pub(super) fn only(&mut self, shape: &Symbolic, kept: &[Lit]) -> Symbolic {
        let cells = shape.iter().zip(kept).map(|(&cell, &kept)| {
            if self.formula.is_ruled_out(!kept) {
                return cell;
            }
            let [solid, pin, crystal] = [cell.solid, cell.pin, cell.crystal].map(|lit| self.formula.and(lit, kept));
            self.cell(solid, pin, crystal)
        });
        cells.collect()
    }

    /// The cells of `first` where `choices` hold, and elsewhere those of `second`.
    pub(super) fn either(&mut self, choices: &[Lit], first: &Symbolic, second: &Symbolic) -> Symbolic {
        let cells = self.places().map(|place| {
            if self.formula.is_ruled_out(choices[place]) || self.formula.is_ruled_out(!choices[place]) {
                return if self.formula.is_ruled_out(choices[place]) { second[place] } else { first[place] };
            }
            let [solid, pin, crystal] = [Part::Solid, Part::Pin, Part::Crystal].map(|part| {
                let chosen = self.formula.and(choices[place], first[place].is(part));
                let other = self.formula.and(!choices[place], second[place].is(part));
                self.formula.or(chosen, other)
            });
            self.cell(solid, pin, crystal)
        });
        cells.collect()
    }

    /// Holds only if no part in this column is over a gap, and no pin over anything else.
    pub(super) fn is_compact(&mut self, shape: &Symbolic, part: usize) -> Lit {
        let (holds, column) = (self.formula.fresh(), || shape.iter().skip(part).step_by(self.parts));
        for (lower, upper) in column().zip(column().skip(1)) {
            self.formula.require(&[holds, upper.filled], &[lower.filled]);
            self.formula.require(&[holds, upper.pin], &[lower.pin]);
        }
        holds
    }

    /// Holds only if this column is empty.
    pub(super) fn is_bare(&mut self, shape: &Symbolic, part: usize) -> Lit {
        self.formula.only_if(&Vec::from_iter(shape.iter().skip(part).step_by(self.parts).map(|cell| !cell.filled)))
    }

    /// If `goal` holds, the highest layer has a crystal.
    pub(super) fn require_top_crystal(&mut self, shape: &Symbolic, goal: Lit) {
        let crystals: Vec<_> = self.top().map(|place| shape[place].crystal).collect();
        self.formula.require(&[goal], &crystals);
    }

    /// The shape less the crystals that are fused to a crystal at a `struck` place.
    pub(super) fn shattered(&mut self, shape: &Symbolic, struck: &[Lit]) -> Symbolic {
        let mut edges = Vec::new();
        for to in self.places() {
            edges.push(Edge { from: None, to, open: self.formula.and(shape[to].crystal, struck[to]) });
            for other in to.checked_sub(self.parts).into_iter().chain([self.clockwise(to)]) {
                let open = self.formula.and(shape[to].crystal, shape[other].crystal);
                edges.extend([Edge { from: Some(other), to, open }, Edge { from: Some(to), to: other, open }]);
            }
        }
        let gone = self.formula.reach(shape.iter().map(|cell| cell.crystal), edges);
        self.only(shape, &gone.into_iter().map(|gone| !gone).collect::<Vec<_>>())
    }

    /// A `pin_push` of `source`, before it settles.
    pub(super) fn lifted(&mut self, source: &Symbolic) -> Symbolic {
        self.pushed_or_cut(source, self.formula.yes, &vec![self.formula.yes; source.len()])
    }

    /// The `side` of a cut of `source`, before it settles.
    pub(super) fn severed(&mut self, source: &Symbolic, side: Wide) -> Symbolic {
        let kept: Vec<_> = self.places().map(|place| self.among(side, place)).collect();
        self.pushed_or_cut(source, !self.formula.yes, &kept)
    }

    /// The places that a step keeps, if it is one of `cuts`, each with the row that it keeps, or else no cut.
    pub(super) fn kept_by(&mut self, cuts: &[(Lit, u32)]) -> Vec<Lit> {
        let losing = |part: usize| cuts.iter().filter(move |(_, row)| row >> part & 1 == 0).map(|cut| cut.0);
        Vec::from_iter((0..self.parts).map(|part| !self.formula.any(losing(part)))).repeat(self.layers)
    }

    /// What a push, or else a cut, makes of `source`, before it settles. A push has every place `kept`.
    pub(super) fn pushed_or_cut(&mut self, source: &Symbolic, is_push: Lit, kept: &[Lit]) -> Symbolic {
        // A shock may come from out of sight.
        let mut struck =
            Vec::from_iter(self.places().map(|place| self.formula.only_if(&[self.goes_on[place % self.parts]])));
        for place in self.top() {
            struck[place] = self.formula.or(struck[place], is_push);
        }
        for place in self.places() {
            let next = self.clockwise(place);
            for (here, there) in [(place, next), (next, place)] {
                let is_across = self.formula.and(source[there].crystal, !kept[there]);
                struck[here] = self.formula.or(struck[here], is_across);
            }
        }
        let half = self.only(source, kept);
        let (rest, no) = (self.shattered(&half, &struck), !self.formula.yes);
        let pins = (0..self.parts).map(|part| self.cell(no, source[part].filled, no));
        let raised = pins.chain(rest.iter().copied()).take(source.len()).collect();
        self.either(&vec![is_push; source.len()], &raised, &rest)
    }

    /// `crystal_generator` turns `before` into `after`, which is full layers of solids and crystals.
    pub(super) fn require_growth(&mut self, before: &Symbolic, after: &Symbolic) {
        for (place, (old, new)) in before.iter().zip(after).enumerate() {
            self.formula.require(&[old.solid], &[new.solid]);
            self.formula.require(&[new.solid], &[old.solid]);
            self.formula.require(&[old.filled], &[new.filled]);
            if place % self.parts == 0 {
                let layer = Vec::from_iter(before[place..][..self.parts].iter().map(|cell| cell.filled));
                self.formula.require(&[new.filled], &layer);
            }
        }
    }

    /// `before` stands as it is, and is `after`.
    fn require_stillness(&mut self, before: &Symbolic, after: &Symbolic) {
        for (before, after) in before.iter().zip(after) {
            for part in Part::ALL {
                self.formula.require(&[before.is(part)], &[after.is(part)]);
                self.formula.require(&[after.is(part)], &[before.is(part)]);
            }
        }
        self.require_standing(after);
    }

    /// Settling `before` gives `after`.
    pub(super) fn require_settling(&mut self, before: &Symbolic, after: &Symbolic) {
        if !self.has_falls {
            return self.require_stillness(before, after);
        }
        let (width, no) = (self.parts, !self.formula.yes);
        let mut edges = self.support_edges(before, &self.no_bars());
        let hanging = self.top().filter(|_| self.is_open_above);
        edges.extend(hanging.map(|to| Edge { from: None, to, open: before[to].crystal }));
        let held = self.formula.reach(before.iter().map(|cell| cell.filled), edges);
        // `sinks[place][layer]`: the part at `place` is loose, and falls to `layer` or lower.
        let mut sinks: Vec<Vec<Lit>> = Vec::new();
        let mut loose = Vec::new();
        let mut fillers: Vec<_> = held.iter().map(|&held| vec![held]).collect();
        let mut rests = Vec::new();
        for place in self.places() {
            let (cell, layer, part) = (before[place], place / width, place % width);
            for content in [Part::Solid, Part::Pin, Part::Crystal] {
                self.formula.require(&[held[place], cell.is(content)], &[after[place].is(content)]);
            }
            self.formula.require(&[after[place].crystal], &[held[place]]);
            let can_fall = self.formula.or(cell.solid, cell.pin);
            loose.push(self.formula.and(can_fall, !held[place]));
            let reach = if self.formula.is_ruled_out(loose[place]) { 0 } else { layer };
            let mut depths = vec![loose[place]; layer];
            for to in (1..reach).rev() {
                depths[to - 1] = self.formula.only_if(&[depths[to]]);
            }
            rests.push(self.formula.only_if(&[loose[place]]));
            for to in 0..reach {
                let target = to * width + part;
                self.formula.require(&[depths[to], held[target]], &[]);
                for lower in (target..place).step_by(width) {
                    let gets_clear = to.checked_sub(1).map_or(no, |under| sinks[lower][under]);
                    self.formula.require(&[depths[to], loose[lower]], &[gets_clear]);
                }
                let lands = self.formula.and(depths[to], !to.checked_sub(1).map_or(no, |under| depths[under]));
                self.formula.require(&[lands, cell.solid], &[after[target].solid]);
                self.formula.require(&[lands, cell.pin], &[after[target].pin]);
                if to > 0 {
                    self.formula.require(&[lands, rests[place]], &[after[target - width].filled]);
                }
                fillers[target].push(lands);
            }
            sinks.push(depths);
        }
        for place in self.places() {
            self.formula.require(&[after[place].filled], &fillers[place]);
            let next = self.clockwise(place);
            for (&own, &other) in sinks[place].iter().zip(&sinks[next]) {
                self.formula.require(&[before[place].solid, before[next].solid, own], &[other]);
                self.formula.require(&[before[place].solid, before[next].solid, other], &[own]);
            }
        }
        self.require_pieces_to_rest(before, &loose, &rests);
    }

    /// Each piece among the `moving` parts has a part that `rests`.
    fn require_pieces_to_rest(&mut self, shape: &Symbolic, moving: &[Lit], rests: &[Lit]) {
        let mut edges = Vec::new();
        for to in self.places() {
            let next = self.clockwise(to);
            let open = self.formula.and(shape[to].solid, shape[next].solid);
            let is_caught = self.formula.and(self.goes_on[to % self.parts], shape[to].solid);
            edges.extend([rests[to], is_caught].map(|open| Edge { from: None, to, open }));
            edges.extend([Edge { from: Some(next), to, open }, Edge { from: Some(to), to: next, open }]);
        }
        self.formula.require_chains(moving, edges);
    }

    /// Any shape on which stacking pieces gives `whole`.
    pub(super) fn unstacked(&mut self, whole: &Symbolic) -> Symbolic {
        let (width, yes) = (self.parts, self.formula.yes);
        // Whether a cell is over all that stays of its column.
        let mut clear = vec![yes; whole.len()];
        for place in self.places().rev() {
            clear[place] = self.formula.only_if(&[!whole[place].crystal, *clear.get(place + width).unwrap_or(&yes)]);
        }
        let lifted: Vec<_> = self.places().map(|place| self.formula.and(whole[place].filled, clear[place])).collect();
        let rests = self.places().map(|place| place.checked_sub(width).map_or(yes, |below| whole[below].filled));
        self.require_pieces_to_rest(whole, &lifted, &rests.collect::<Vec<_>>());
        self.only(whole, &clear.into_iter().map(|clear| !clear).collect::<Vec<_>>())
    }
}
