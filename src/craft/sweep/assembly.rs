//! Takes the steps of one recipe, as the splitter and the schedules say.

use super::loads::{LoadId, Loads, Pool};
use super::pile::Pile;
use super::schedule::{Parameters, Phase, Scheduler};
use super::segment::Segment;
use super::split::{Placed, Splitter, Way, lowered};
use crate::budget::Deadline;
use crate::craft::build::Grain;
use crate::craft::decide::build;
use crate::physics::Op;
use crate::recipe::{Construction, Move};
use crate::shape::{Form, Grid, Part, Word};
use fastrand::Rng;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

/// The work of asking the builder of first recipes.
const BUILD_WORK: u64 = 200_000;
/// The most steps by which an attempt distrusts the splitter's guesses.
const MOST_NOISE: u32 = 4;

/// What all the attempts of a sweep share.
pub(super) struct Shared<W: 'static> {
    pub grid: &'static Grid<W>,
    pub loads: Loads,
    pub splitter: Splitter<W>,
    /// First recipes of the segments that the splitter has no way for.
    pub built: FxHashMap<Form<W>, Option<Vec<Move<W>>>>,
    pub rng: Rng,
    pub work: u64,
}

pub(super) struct Assembly<'a, W: 'static> {
    shared: &'a mut Shared<W>,
    parameters: Parameters,
    deadline: &'a Deadline,
    pool: Pool,
    /// A half of solids, from which the other loads come.
    half: LoadId,
    has_pins: bool,
    noise: u32,
    /// The results of `moves`.
    made: Vec<Form<W>>,
    pub moves: Vec<Move<W>>,
}

impl<'a, W: Word> Assembly<'a, W> {
    /// Turns a half of solids `turns` times in advance, which makes those loads look free.
    pub(super) fn new(shared: &'a mut Shared<W>, parameters: Parameters, turns: u32, deadline: &'a Deadline) -> Self {
        let loads = &mut shared.loads;
        let start = loads.id(loads.grid.start());
        let mut pool = Pool { made: vec![start], steps: Vec::new() };
        let half = loads.make(&mut pool, Op::DestroyHalf, [start; 2]);
        loads.turn(&mut pool, half, turns);
        let noise = shared.rng.u32(..=MOST_NOISE);
        Self { noise, made: Vec::new(), shared, parameters, deadline, pool, half, has_pins: false, moves: Vec::new() }
    }

    fn run(&mut self, op: Op, inputs: [Form<W>; 2]) -> Form<W> {
        self.moves.push(Move { op, inputs });
        let results = self.shared.grid.apply(op, inputs[0], inputs[1]);
        self.made.extend(&results[..op.outputs()]);
        results[0]
    }

    fn turned(&mut self, form: Form<W>, turns: u32) -> Form<W> {
        (0..turns).fold(form, |form, _| self.run(Op::Rotate, [form; 2]))
    }

    /// A load as a shape of the board. First it takes the steps that the pool has planned.
    fn load(&mut self, id: LoadId) -> Form<W> {
        let form = |this: &Self, id| this.shared.loads.form(id).map(|plane| W::from_wide(&plane.to_wide()));
        for (op, inputs) in std::mem::take(&mut self.pool.steps) {
            self.run(op, inputs.map(|id| form(self, id)));
        }
        form(self, id)
    }

    /// Adds a half of pins to the pool: they lose the crystals on them over the top of the board, or at a cut.
    fn make_pins(&mut self) {
        let (grid, half) = (self.shared.grid, self.shared.grid.parts / 2);
        let over_the_top = grid.layers < self.shared.rng.u32(3..=half + 2);
        let mould = if over_the_top {
            (0..grid.layers).fold(grid.start(), |form, _| self.run(Op::PinPush, [form; 2]))
        } else {
            let loads = &mut self.shared.loads;
            let inputs = [half, 1].map(|turns| loads.turn(&mut self.pool, self.half, turns));
            let seed = loads.make(&mut self.pool, Op::Swap, inputs);
            self.load(seed)
        };
        let ops = [Op::CrystalGenerator, Op::PinPush, Op::DestroyHalf];
        ops.into_iter().fold(mould, |form, op| self.run(op, [form; 2]));
        let loads = &mut self.shared.loads;
        let [ring, half] = [!0, loads.grid.east].map(|cells| loads.id(Form::of(Part::Pin, cells & loads.grid.ground)));
        self.pool.made.extend(over_the_top.then_some(ring));
        self.pool.made.push(half);
        let turns = self.shared.rng.u32(..grid.parts) * self.shared.rng.u32(..2);
        loads.turn(&mut self.pool, half, turns);
    }

    /// Goes through `phases`, from `base` or from nothing, and ends `turn` places clockwise.
    pub(super) fn stack(&mut self, base: Option<Segment<W>>, phases: &[Phase], turn: u32) -> Option<Form<W>> {
        if phases.iter().any(|(pile, _)| pile.has_pins()) && !std::mem::replace(&mut self.has_pins, true) {
            self.make_pins();
        }
        let Shared { loads, splitter, work, .. } = &mut *self.shared;
        let base_cost = base.map_or(Some(Default::default()), |base| splitter.costs(base))?;
        let mut scheduler = Scheduler { loads, phases, parameters: self.parameters, work };
        let mut schedule = scheduler.run(std::mem::take(&mut self.pool), turn, &base_cost, self.deadline)?;
        self.pool = schedule.pool;
        let mut form = match base {
            Some(base) => self.make((base, schedule.turn))?,
            None => Form::EMPTY,
        };
        for (phase, (_, op)) in phases.iter().enumerate() {
            while let Some(drop) = schedule.drops.pop_if(|drop| drop.phase == phase) {
                let load = self.load(drop.load);
                let stacked = if form.is_empty() { load } else { self.run(Op::Stack, [form, load]) };
                form = self.turned(stacked, drop.turns);
            }
            form = op.map_or(form, |op| self.run(op, [form; 2]));
        }
        Some(form)
    }

    /// A shape that is made already, and the fewest turns, up to `most`, after which it has `wanted` in `cells`.
    fn known(&mut self, wanted: Form<W>, cells: W, most: u32) -> Option<(Form<W>, u32)> {
        let grid = self.shared.grid;
        self.shared.work += u64::from(most) * self.made.len() as u64 / 4;
        (0..=most).find_map(|turns| {
            let (wanted, cells) = (grid.rotate_by(wanted, grid.parts - turns), grid.turned(cells, grid.parts - turns));
            self.made.iter().find(|form| form.only(cells) == wanted && !form.is_empty()).map(|&form| (form, turns))
        })
    }

    /// A shape that has the segment, and is not empty.
    fn make(&mut self, placed @ (segment, turn): Placed<W>) -> Option<Form<W>> {
        let grid = self.shared.grid;
        let (wanted, inside) = (grid.rotate_by(segment.form, turn), grid.turned(grid.sector_cells(segment.span), turn));
        let Shared { splitter, rng, .. } = &mut *self.shared;
        let (cost, way) = splitter.way(placed, self.noise, rng)?;
        if let Some((form, turns)) = self.known(wanted, inside, cost.min(grid.parts - 1)) {
            return Some(self.turned(form, turns));
        }
        let made = match way {
            _ if wanted.is_empty() => {
                let offers = self.shared.loads.offers(&self.pool).wholes;
                let offer = offers.iter().find(|offer| offer.outline.top.filled() & grid.row(inside, 0) == 0)?;
                let id = self.shared.loads.turn(&mut self.pool, offer.from, offer.turns);
                self.load(id)
            }
            Way::Stack(core) => {
                let free = if core.is_empty() { grid.all & !grid.sector_cells(segment.span) } else { W::ZERO };
                let pile = Pile::new(grid, segment.form.without(core.filled()), core.filled(), free)?;
                self.stack((!core.is_empty()).then_some(Segment { form: core, ..segment }), &[(pile, None)], turn)?
            }
            Way::Grow => self.stack(None, &segment.moulds(grid)?, turn)?,
            Way::Push => {
                let lower = self.make((Segment { form: lowered(grid, segment.form)?, ..segment }, turn))?;
                self.run(Op::PinPush, [lower; 2])
            }
            Way::Join([east, west]) => {
                let inputs = [self.make(east)?, self.make(west)?];
                let joined = self.run(Op::Swap, inputs);
                self.turned(joined, (turn + grid.parts - east.1) % grid.parts)
            }
            Way::Build => Form::EMPTY,
        };
        // What lies beside a segment can spoil it, though seldom.
        if made.only(inside) == wanted { Some(made) } else { self.build(wanted) }
    }

    fn build(&mut self, form: Form<W>) -> Option<Form<W>> {
        let Shared { grid, built, work, .. } = &mut *self.shared;
        if let Entry::Vacant(entry) = built.entry(form) {
            let mut construction = Construction::new(grid);
            let item = build(&mut construction, form, Grain::Coarse, self.deadline);
            if self.deadline.has_passed() {
                return None;
            }
            *work += BUILD_WORK;
            entry.insert(item.map(|_| construction.moves(&[form])));
        }
        self.moves.extend(built[&form].as_ref()?);
        Some(form)
    }
}
