//! Bounds on every plan, from counts that only one kind of machine can raise.
//!
//! docs/internals/plans.md has the argument for each.

use super::line::totals;
use super::order::Order;
use super::paint::{litres_per_run, mixing};
use super::preference::Objective;
use super::rate::{EXTRACTORS_PER_BELT, Rate, Size, machines_per_belt, whole};
use crate::physics::Op;
use crate::search::{Action, ColouredForm, Consumption};
use crate::shape::{Colour, Grid, Look, Part, Shape, Word, with_grid};
use microlp::{ComparisonOp, OptimizationDirection, Problem, Solution};

/// What a shape shows of the work in it. `CrCrRuRu:CuCuCuCu` has 2 painted solids, 4 covered ones and 2 seams.
#[derive(Clone, Copy, Debug)]
pub(super) struct Counts {
    /// The solids that take paint, and have a colour.
    painted: u32,
    /// The solids with a solid or a pin somewhere above them.
    covered: u32,
    pins: u32,
    /// The number of colours of crystal in each column, summed.
    growths: u32,
    /// A row, with a bit for each column that differs from the one before it.
    seams: u32,
}

#[inline]
fn columns<W: Word>(grid: &Grid<W>, cells: W) -> u32 {
    grid.row(grid.at_or_below(cells), 0)
}

impl Counts {
    #[inline]
    pub(super) fn of<W: Word>(grid: &Grid<W>, shape: &ColouredForm<W>) -> Self {
        let form = shape.form;
        let planes = shape.looks.0.into_iter().chain([form.firm, form.special]);
        let growths = |colour| columns(grid, shape.in_colour(colour) & form.crystals()).count_ones();
        Self {
            painted: (form.solids() & !shape.traded() & !shape.in_colour(Colour::Uncolored)).count(),
            covered: (form.solids() & grid.down(grid.at_or_below(form.solids() | form.pins()))).count(),
            pins: form.pins().count(),
            growths: if form.crystals().any() { Colour::paints().map(growths).sum() } else { 0 },
            seams: columns(grid, planes.fold(W::ZERO, |cells, plane| cells | (plane ^ grid.clockwise(plane)))),
        }
    }

    /// The runs that each count proves, once the shape has moved `places` clockwise.
    ///
    /// One run raises any of the first four by at most one a column. A cut makes up to four seams, all on its lines, and
    /// a rotator moves up to two off them.
    #[inline]
    pub(super) fn runs(&self, parts: u32, places: u32) -> [(Op, f64); 6] {
        let (seams, has_seam) =
            (self.seams.count_ones(), |line: u32| self.seams >> ((line + parts - places) % parts) & 1);
        [
            (Op::Paint, self.painted, parts),
            (Op::Stack, self.covered, parts),
            (Op::PinPush, self.pins, parts),
            (Op::CrystalGenerator, self.growths, parts),
            (Op::Swap, seams, 4),
            (Op::Rotate, seams - has_seam(0) - has_seam(parts / 2), 2),
        ]
        .map(|(op, count, most)| (op, f64::from(count) / f64::from(most)))
    }
}

/// Something that a shape holds an amount of, and that only start shapes or one kind of machine can add to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Measure {
    /// By the look that they had as start shapes.
    Solids(Look),
    /// In runs of these machines. `Swap` stands for all that cut, and `Rotate` for all that turn.
    Runs(Op, Option<Colour>),
}

/// Those that are not 0.
pub(super) fn measures(shape: &Shape) -> Vec<(Measure, f64)> {
    let parts = shape.board().parts() as u32;
    let solids = shape.cells().filter(|cell| cell.0 == Part::Solid);
    let mut all = totals(solids.map(|cell| (Measure::Solids(cell.1.unwrap_or_default().unpainted()), 1.0)));
    with_grid!(shape.board(), grid => {
        let own = ColouredForm::of(shape);
        let plain = Counts::of(grid, &own).runs(parts, 0).into_iter().filter(|run| litres_per_run(run.0) == 0.0);
        all.extend(plain.map(|(op, runs)| (Measure::Runs(op, None), runs)));
        for (colour, cells) in own.colours(own.form.firm) {
            let painted = if colour == Colour::Uncolored { 0 } else { (cells & own.form.solids() & !own.traded()).count() };
            let grown = columns(grid, cells & own.form.crystals()).count_ones();
            let measure = |op| Measure::Runs(op, shape.is_in_game_notation().then_some(colour));
            let counts = [(Op::Paint, painted), (Op::CrystalGenerator, grown)];
            all.extend(counts.map(|(op, count)| (measure(op), f64::from(count) / f64::from(parts))));
        }
    });
    all.retain(|measure| measure.1 > 0.0);
    all
}

pub(super) struct Bounds {
    /// What one target holds at least, with how much of it each start shape brings.
    wanted: Vec<(Measure, f64, Vec<f64>)>,
    least_machines: f64,
    least_raw: f64,
    /// No recipe for the goals has fewer steps than this, and the steps of a plan are a recipe.
    pub steps: u64,
    /// If every recipe of `steps` steps has been weighed: the fewest buildings of a plan with no more.
    pub of_shortest: Option<u64>,
}

impl Bounds {
    pub(super) fn new(order: &Order) -> Self {
        let accept = order.factory.accept;
        let least = |(goal, share): (&Shape, f64)| {
            // Without its optional pins, a shape has no more of any count than another that is accepted for it.
            let plainest = with_grid!(goal.board(), grid => {
                goal.with_form(goal.form().without(accept.optional_pins(grid, goal.form())))
            });
            // Its rotations differ only in the seams that are off the cut lines.
            let turns = accept.turns(&plainest).into_iter().map(|turned| measures(&turned));
            let least = turns.min_by(|a, b| {
                held(a, Measure::Runs(Op::Rotate, None)).total_cmp(&held(b, Measure::Runs(Op::Rotate, None)))
            });
            least.unwrap_or_default().into_iter().map(move |(measure, amount)| (measure, amount * share))
        };
        let starts = Vec::from_iter(order.starts().iter().map(measures));
        let brought = |(measure, amount)| (measure, amount, starts.iter().map(|start| held(start, measure)).collect());
        let wanted = totals(order.goals.iter().map(|goal| &goal.0).zip(order.shares()).flat_map(least));
        let mut bounds = Self {
            wanted: wanted.into_iter().map(brought).collect(),
            least_machines: 0.0,
            least_raw: 0.0,
            steps: 0,
            of_shortest: None,
        };
        bounds.least_machines = bounds.weighed(EXTRACTORS_PER_BELT, machines_per_belt);
        bounds.least_raw = bounds.weighed(1.0, |_| 0.0);
        bounds
    }

    /// No plan of this size costs less.
    pub(super) fn lower(&self, objective: Objective, size: Size) -> f64 {
        match objective {
            Objective::Buildings => {
                let of_longer = self.with_steps(size, self.steps + 1);
                self.with_steps(size, self.steps).max(self.of_shortest.map_or(0, |least| least.min(of_longer))) as f64
            }
            Objective::Machines => self.least_machines,
            Objective::Raw => self.least_raw,
        }
    }

    /// The runs that one target takes of each kind of machine, as far as no start shape could have brought their work.
    fn runs(&self) -> impl Iterator<Item = (Op, Option<Colour>, f64)> {
        self.wanted.iter().filter_map(|(measure, amount, brought)| match *measure {
            Measure::Runs(op, colour) if brought.iter().all(|&own| own == 0.0) => Some((op, colour, *amount)),
            _ => None,
        })
    }

    pub(super) fn least_stages(&self) -> u64 {
        self.steps.max(self.runs().count() as u64)
    }

    /// The fewest buildings of a plan of at least `steps` steps. Each kind serves only its own measure, so each is
    /// rounded up alone.
    pub(super) fn with_steps(&self, size: Size, steps: u64) -> u64 {
        let machines: u64 = self.runs().map(|(op, _, runs)| size.machines(op, runs)).sum();
        let is_brought = |wanted: &(Measure, f64, Vec<f64>)| {
            matches!(wanted.0, Measure::Runs(..)) && wanted.2.iter().any(|&own| own > 0.0)
        };
        let in_fractions = match self.wanted.iter().any(is_brought) {
            true => at_least(size.belts * self.weighed(EXTRACTORS_PER_BELT, |op| size.per_belt(op))),
            false => 0,
        };
        (self.extractors(size) + machines.max(steps)).max(in_fractions) + self.mixers(size, &[])
    }

    /// The fewest buildings of a plan with just the steps of one recipe.
    pub(super) fn of_recipe(&self, Consumption { runs, supplies }: &Consumption, size: Size) -> u64 {
        let machines: u64 = runs.iter().map(|&(action, runs)| size.machines(action.op, runs).max(1)).sum();
        let extractors: u64 = supplies.iter().map(|&amount| size.extractors(amount)).sum();
        machines + extractors.max(self.extractors(size)) + self.mixers(size, runs)
    }

    /// The painters run at least as often as `known` says. A generator's colour may be another than it says.
    fn mixers(&self, size: Size, known: &[(Action, f64)]) -> u64 {
        let litres = |(op, colour, runs): (Op, Option<Colour>, f64)| {
            let own = known.iter().filter(|own| op == Op::Paint && (own.0.op, Some(own.0.colour)) == (op, colour));
            Some((colour?, runs.max(own.map(|own| own.1).sum()) * litres_per_run(op)))
        };
        mixing(&Vec::from_iter(self.runs().filter_map(litres)), size).mixers(size)
    }

    fn extractors(&self, size: Size) -> u64 {
        let solids = || self.wanted.iter().filter(|wanted| matches!(wanted.0, Measure::Solids(_)));
        // Types that one start shape brings together may share its extractors, so only the dearest of those counts.
        let is_shared = |start: usize| solids().filter(|wanted| wanted.2[start] > 0.0).count() > 1;
        let (mut own, mut shared) = (0, 0);
        for (_, amount, brought) in solids() {
            let extractors = size.extractors(amount / brought.iter().copied().fold(1.0, f64::max));
            match (0..brought.len()).any(|start| brought[start] > 0.0 && is_shared(start)) {
                true => shared = extractors.max(shared),
                false => own += extractors,
            }
        }
        (own + shared).max(at_least(size.belts * EXTRACTORS_PER_BELT * self.least_raw)).max(1)
    }

    /// The most that one target is worth, over all weights under which no start shape is worth more than `supply`.
    ///
    /// A solid may have any weight, as no machine makes one. A run may have at most its `price`.
    fn weighed(&self, supply: f64, price: impl Fn(Op) -> f64) -> f64 {
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let most = |measure| if let Measure::Runs(op, _) = measure { price(op) } else { f64::INFINITY };
        let weights = Vec::from_iter(self.wanted.iter().map(|own| problem.add_var(own.1, (0.0, most(own.0)))));
        for start in 0..self.wanted.first().map_or(0, |wanted| wanted.2.len()) {
            let brought = self.wanted.iter().map(|wanted| wanted.2[start]);
            problem.add_constraint(weights.iter().copied().zip(brought), ComparisonOp::Le, supply);
        }
        solved(&problem).map_or(0.0, |solution| solution.objective().max(0.0))
    }

    /// The most targets a minute whose solids the supplies hold.
    pub(super) fn upper_rate(&self, order: &Order) -> f64 {
        self.rate_within(order, |start| order.game.limit(start))
    }

    /// The limited start shapes that each keep the rate below the order's, or else all the limited ones.
    pub(super) fn scarce(&self, order: &Order) -> Vec<Shape> {
        let (limited, upper) = (order.game.limits.iter().map(|limit| limit.0.clone()), self.upper_rate(order));
        let alone = |one: &Shape| self.rate_within(order, |start| order.game.limit(start).filter(|_| start == one));
        let binding = Vec::from_iter(limited.clone().filter(|start| alone(start) <= upper * (1.0 + 1e-9)));
        if binding.is_empty() { limited.collect() } else { binding }
    }

    fn rate_within(&self, order: &Order, limit: impl Fn(&Shape) -> Option<f64>) -> f64 {
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let rate = problem.add_var(1.0, (0.0, f64::INFINITY));
        let supply = |start: &Shape| problem.add_var(0.0, (0.0, limit(start).unwrap_or(f64::INFINITY)));
        let supplies = Vec::from_iter(order.starts().iter().map(supply));
        for (_, amount, brought) in self.wanted.iter().filter(|wanted| matches!(wanted.0, Measure::Solids(_))) {
            let terms = supplies.iter().copied().zip(brought.iter().map(|own| own / amount)).chain([(rate, -1.0)]);
            problem.add_constraint(terms, ComparisonOp::Ge, 0.0);
        }
        let most = if order.is_for_highest_rate { Rate::MOST } else { f64::INFINITY };
        solved(&problem).map_or(most, |solution| solution.objective().clamp(0.0, most))
    }
}

/// As `whole`, for a load from a linear program, which is less exact.
fn at_least(load: f64) -> u64 {
    whole(load * (1.0 - 1e-7))
}

fn held(measures: &[(Measure, f64)], measure: Measure) -> f64 {
    measures.iter().find(|own| own.0 == measure).map_or(0.0, |own| own.1)
}

fn solved(problem: &Problem) -> Option<Solution> {
    problem.solve().ok()?.into_solution().ok()
}
