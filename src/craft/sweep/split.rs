//! Chooses where to split a shape with crystals into segments that are easy to grow, so that it turns least.

use super::pile::Pile;
use super::segment::{End, Segment};
use crate::craft::peel;
use crate::craft::sector::Sector;
use crate::shape::{Form, Grid, MAX_SIDE, Word};
use fastrand::Rng;
use rustc_hash::FxHashMap;

/// Walls can go from one end of a segment to the other and back, so the splitting needs a limit.
const DEEPEST: u32 = 60;
/// The guess for a segment that is left to the builder of first recipes. It is more than any other way takes.
pub(super) const BUILDING_COST: u32 = 1000;

/// A segment, so many places clockwise.
pub(super) type Placed<W> = (Segment<W>, u32);

/// How to make a placed segment.
#[derive(Clone, Copy)]
pub(super) enum Way<W> {
    /// Stack its pieces on this part of it, or on nothing.
    Stack(Form<W>),
    /// Grow it as a block.
    Grow,
    /// Push the same, one layer lower.
    Push,
    /// Swap these two, east and west, and turn the result.
    Join([Placed<W>; 2]),
    /// Leave it to the builder of first recipes.
    Build,
}

/// A guess at the steps, and what takes them.
type Costed<T> = Option<(u32, T)>;

/// A guess at the steps for a segment in each orientation.
type Costs = [u32; MAX_SIDE];

pub(super) struct Splitter<W: 'static> {
    grid: &'static Grid<W>,
    /// A segment that is being worked on has none.
    ways: FxHashMap<Segment<W>, Vec<(Costs, Way<W>)>>,
    /// For a segment that a cut at one end must leave, the best source.
    sources: FxHashMap<(Placed<W>, End, bool), Costed<Placed<W>>>,
    depth: u32,
}

/// The form that `pin_push` turns into this one without loss, if there is one.
pub(super) fn lowered<W: Word>(grid: &Grid<W>, form: Form<W>) -> Option<Form<W>> {
    let lower = form.map(|plane| grid.down(plane));
    (!lower.is_empty() && grid.pin_push(lower) == form).then_some(lower)
}

/// A guess at the steps that stack a pile.
pub(super) fn stacking_cost(pile: &Pile) -> u32 {
    2 * pile.runs
}

impl<W: Word> Splitter<W> {
    pub(super) fn new(grid: &'static Grid<W>) -> Self {
        Self { grid, ways: FxHashMap::default(), sources: FxHashMap::default(), depth: 0 }
    }

    /// How many segments have been looked at.
    pub(super) fn size(&self) -> usize {
        self.ways.len() + self.sources.len()
    }

    /// The least of the guesses for its ways.
    pub(super) fn costs(&mut self, segment: Segment<W>) -> Option<Costs> {
        if !self.ways.contains_key(&segment) && self.depth < DEEPEST {
            self.ways.insert(segment, Vec::new());
            self.depth += 1;
            let ways = self.list_ways(segment);
            self.depth -= 1;
            self.ways.insert(segment, ways.unwrap_or_default());
        }
        let each = self.ways.get(&segment)?.iter().map(|way| way.0);
        each.reduce(|a, b| std::array::from_fn(|turn| a[turn].min(b[turn])))
    }

    /// The way that seems cheapest, and its cost, if each guess may be short by up to `noise` steps.
    pub(super) fn way(&self, (segment, turn): Placed<W>, noise: u32, rng: &mut Rng) -> Costed<Way<W>> {
        let ways = self.ways.get(&segment)?.iter().map(|&(costs, way)| (costs[turn as usize], way));
        ways.min_by_key(|way| 4 * way.0 + rng.u32(..=4 * noise + 3))
    }

    fn list_ways(&mut self, segment: Segment<W>) -> Option<Vec<(Costs, Way<W>)>> {
        let (grid, form) = (self.grid, segment.form);
        if let Some(form) = lowered(grid, form) {
            return Some(vec![(self.costs(Segment { form, ..segment })?.map(|cost| cost + 1), Way::Push)]);
        }
        let is_whole = segment.span.len == grid.parts;
        if form.crystals().none() && !is_whole || form.is_empty() {
            let cost = stacking_cost(&Pile::new(grid, form, W::ZERO, W::ZERO)?);
            return Some(vec![([cost; MAX_SIDE], Way::Stack(Form::EMPTY))]);
        }
        if let Some(phases) = segment.moulds(grid).filter(|_| form.crystals().any()) {
            return Some(vec![([phases.iter().map(|(pile, _)| stacking_cost(pile) + 1).sum(); MAX_SIDE], Way::Grow)]);
        }
        let mut ways = if is_whole { self.halves(form) } else { self.splits(segment) };
        let core = if is_whole { form } else { peel::core(grid, form) };
        if core != form
            && (ways.is_empty() || Segment { form: core, ..segment }.is_block(grid))
            && let Some(costs) = self.costs(Segment { form: core, ..segment })
            && let Some(pile) = Pile::new(grid, form.without(core.filled()), core.filled(), W::ZERO)
        {
            ways.push((costs.map(|cost| cost + stacking_cost(&pile)), Way::Stack(core)));
        }
        ways.push(([BUILDING_COST + 4 * grid.parts * segment.span.len; MAX_SIDE], Way::Build));
        Some(ways)
    }

    /// Each cut that parts a whole shape into halves that stand.
    fn halves(&mut self, form: Form<W>) -> Vec<(Costs, Way<W>)> {
        let (grid, half) = (self.grid, self.grid.parts / 2);
        let joins = (0..grid.parts).filter_map(|start| {
            let at = (grid.parts - start) % grid.parts;
            let spans = [Sector { start, len: half }, Sector { start: start + half, len: grid.parts - half }];
            let [east, west] = spans.map(|span| {
                let ends =
                    [End::First, End::Last].map(|end| self.source((Segment::of(grid, form, span), at), end, false));
                ends.into_iter().flatten().min_by_key(|source| source.0)
            });
            Some(self.join(east?, west?))
        });
        joins.collect()
    }

    /// Each way to swap two sides of a segment together, at either line of the cut. One side may have no columns.
    fn splits(&mut self, segment: Segment<W>) -> Vec<(Costs, Way<W>)> {
        let (grid, Segment { form, span }) = (self.grid, segment);
        let changes = segment.changes(grid);
        let is_worth_it = |&len: &u32| match len == 0 || len == span.len {
            true => {
                (segment.holes(grid) & grid.sector_cells(Sector { start: span.start + len.max(1) - 1, len: 1 })).any()
            }
            false => changes >> ((span.start + len) % grid.parts) & 1 == 1,
        };
        let mut ways = Vec::new();
        for len in (0..=span.len).filter(is_worth_it) {
            let first = Segment::of(grid, form, Sector { len, ..span });
            let last = Segment::of(grid, form, Sector { start: span.start + len, len: span.len - len });
            let must_change = len == 0 || len == span.len;
            for line in [0, grid.parts / 2] {
                let at = (line + grid.parts - last.span.start) % grid.parts;
                let Some(first) = self.source((first, at), End::Last, must_change) else { continue };
                let Some(last) = self.source((last, at), End::First, must_change) else { continue };
                ways.push(if line == 0 { self.join(last, first) } else { self.join(first, last) });
            }
        }
        ways
    }

    fn join(&self, east: (u32, Placed<W>), west: (u32, Placed<W>)) -> (Costs, Way<W>) {
        let turns = |turn| (turn as u32 + self.grid.parts - east.1.1) % self.grid.parts;
        (std::array::from_fn(|turn| east.0 + west.0 + 1 + turns(turn)), Way::Join([east.1, west.1]))
    }

    /// The cheapest shape that leaves the segment, beside a wall if it needs one, when it is cut at `end`.
    /// A cut that joins nothing `must_change` something.
    fn source(&mut self, placed @ (segment, turn): Placed<W>, end: End, must_change: bool) -> Costed<Placed<W>> {
        if segment.form.is_empty() && segment.span.len == 0 {
            return Some((0, placed));
        }
        let (grid, key) = (self.grid, (placed, end, must_change));
        if let Some(&known) = self.sources.get(&key) {
            return known;
        }
        let other_end = if end == End::First { End::Last } else { End::First };
        let segment = if grid.stands(segment.form) { segment } else { segment.walled(grid, other_end) };
        let mut halves = [grid.east, grid.west].into_iter().map(|half| grid.turned(half, grid.parts - turn));
        let half = halves.find(|&half| (grid.sector_cells(segment.span) & !half).none());
        let sources = half.filter(|_| grid.stands(segment.form)).map(|half| segment.sources(grid, end, half));
        let costed = sources
            .into_iter()
            .flatten()
            .skip(usize::from(must_change))
            .filter_map(|source| Some((self.costs(source)?[turn as usize], (source, turn))));
        let best = costed.min_by_key(|source| source.0);
        self.sources.insert(key, best);
        best
    }
}
