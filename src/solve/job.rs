//! A question in colour or in a player's own factory, from its first recipe to its shortest.

use super::bare::construct;
use super::catalogue::{Catalogue, every_move};
use super::closure::{End, closure};
use super::draft::Draft;
use super::explore::{Reach, explore};
use super::graph::Graph;
use super::rewrite::rewritten;
use super::rounds::{Rounds, Standing};
use super::task::Task;
use super::tinted::Tinted;
use super::want::Want;
use crate::budget::{Budget, Deadline};
use crate::craft::{self, Answer, Grain, Verdict};
use crate::physics::{Op, OpSet};
use crate::recipe::{Move, Plan};
use crate::search::{Engine, Progress, Query};
use crate::shape::{Form, Word};
use std::time::Duration;

/// How much to prepare, on a small board.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The simple structures to list.
    stock: usize,
    /// The wants to explore freely.
    wants: usize,
    behind_catalogue: bool,
}

/// Enough to colour a known construction, for when any recipe will do.
pub const BARELY: Effort = Effort { stock: 100, wants: 0, behind_catalogue: false };
pub const QUICK: Effort = Effort { stock: 1_000, wants: 20_000, behind_catalogue: false };
const MODEST: Effort = Effort { stock: 3_000, wants: 30_000, behind_catalogue: true };
const THOROUGH: Effort = Effort { stock: 30_000, wants: 150_000, behind_catalogue: true };

/// The least budget that repays thorough preparation.
const THOROUGH_TIME: Duration = Duration::from_secs(2);

/// The rounds before any thorough preparation. They settle most short recipes.
const OPENING_ROUNDS: usize = 8;

pub struct Job<'a, W> {
    task: &'a Task<'a, W>,
    budget: &'a Budget,
    /// Steps that are known to lead to the goals' structures, here or in the usual factory.
    catalogue_moves: Vec<Move<W>>,
    first_graph: Option<Graph<'a, W>>,
}

impl<'a, W: Word> Job<'a, W> {
    pub fn new(task: &'a Task<'a, W>, budget: &'a Budget) -> Self {
        Self { task, budget, catalogue_moves: Vec::new(), first_graph: None }
    }

    /// A first recipe, or why there is none. The deadline stops searching, but not colouring a known structure.
    pub fn first(&mut self, effort: Effort, deadline: &Deadline) -> Result<Standing<W>, Verdict> {
        let mut standing = Standing::new(self.task);
        if standing.best.is_none() {
            let is_planned = self.plan(&deadline.share(2));
            let until_cancelled = Deadline::after(Duration::MAX, &self.budget.cancel);
            self.first_graph = self.graph(effort, if is_planned { &until_cancelled } else { deadline });
            match &self.first_graph {
                Some(graph) => standing.offer(&graph.recipe()),
                None => self.search_for_first(&mut standing, deadline)?,
            }
        }
        Ok(standing)
    }

    /// Notes how the usual factory builds each goal's structure. True if it builds them all.
    fn plan(&mut self, deadline: &Deadline) -> bool {
        let mut plan = Plan::new(self.task.grid);
        let mut is_planned = true;
        for goal in &self.task.goals {
            let is_plain = goal.common_colour(goal.form.crystals()).is_some();
            match craft::build(&mut plan, goal.form, if is_plain { Grain::Coarse } else { Grain::Fine }, deadline) {
                Some(item) => self.catalogue_moves.extend(every_move(&plan, item)),
                None => is_planned = false,
            }
        }
        is_planned
    }

    /// How many things of this size fit in a share of the memory that leaves room for their indexes.
    fn room_for(&self, bytes: usize) -> usize {
        self.budget.memory_bytes / 8 / (bytes + 100)
    }

    fn affordable(&self) -> Effort {
        if self.budget.time < THOROUGH_TIME { MODEST } else { THOROUGH }
    }

    fn graph(&self, effort: Effort, deadline: &Deadline) -> Option<Graph<'a, W>> {
        let task = self.task;
        let at_most = self.room_for(size_of::<Want<W>>() + size_of::<Tinted<W>>());
        let slowness = size_of::<W>().div_ceil(8);
        let mut catalogue = Catalogue::default();
        let stock = task.bare().aiming_at([]);
        catalogue.add(task.grid, closure(&stock, at_most.min(effort.stock / slowness), deadline).0.moves());
        catalogue.add(task.grid, rewritten(task, &self.catalogue_moves));
        // For game codes without crystals, the free ways from the goals alone do better than any bare recipe.
        let is_hard = task.goals.iter().any(|goal| goal.form.crystals().any() || goal.coloured().none());
        let behind_catalogue = effort.behind_catalogue && is_hard;
        // Memory bounds the extras. The wants that a known construction needs are few, and always allowed.
        let reach =
            Reach { freely: at_most.min(effort.wants / slowness), behind_catalogue, at_most: at_most.max(QUICK.wants) };
        Graph::new(task, explore(task, &mut catalogue, reach, deadline)?, deadline)
    }

    /// Tries ever wider searches, each for a share of the time.
    fn search_for_first(&mut self, standing: &mut Standing<W>, deadline: &Deadline) -> Result<(), Verdict> {
        let (task, bare) = (self.task, self.task.bare());
        self.first_graph = self.graph(QUICK, deadline);
        if self.first_graph.is_none() {
            let usual_start = bare.aiming_at([task.grid.start()]);
            let to_usual_start = self.list(&usual_start, "", &deadline.share(6)).ok().flatten();
            let to_goals = self.list(&bare, "structures that this factory makes", &deadline.share(4))?;
            self.catalogue_moves.extend(to_usual_start.iter().chain(&to_goals).flat_map(Draft::moves));
            self.first_graph = self.graph(self.affordable(), &deadline.share(2));
            standing.best = Draft::from_moves(task, &self.catalogue_moves);
        }
        if let Some(graph) = &self.first_graph {
            standing.offer(&graph.recipe());
        }
        if standing.best.is_none() {
            let listed = "shapes that this factory makes in these types and colours";
            standing.best = self.list(task, listed, &deadline.share(2))?;
        }
        if standing.best.is_none() {
            self.rounds(None, deadline, &|_| {}).run(standing, usize::MAX);
        }
        let tried = || match self.budget.cancel.is_raised() {
            true => "the search was interrupted".into(),
            false => format!(
                "working backward from it and forward from the start shapes found no recipe in time, and none has fewer than {} steps",
                standing.lower_bound
            ),
        };
        standing.best.as_ref().map(drop).ok_or_else(|| Verdict::new(Answer::Unknown, tried()))
    }

    /// Lists what the task's factory makes, until that meets the goals or is complete without them.
    fn list(&self, task: &Task<W>, listed: &str, deadline: &Deadline) -> Result<Option<Draft<W>>, Verdict> {
        let (draft, end) = closure(task, self.room_for(size_of::<Tinted<W>>()), deadline);
        if end == End::Complete {
            let reason = format!("it is not in a full listing of the {listed} ({})", draft.shape_count());
            return Err(Verdict::new(Answer::False, reason));
        }
        Ok(draft.finished(task))
    }

    fn rounds<'r>(
        &'r self,
        graph: Option<&'r Graph<'r, W>>,
        deadline: &'r Deadline,
        report: &'r (dyn Fn(Progress) + Sync),
    ) -> Rounds<'r, W> {
        Rounds { task: self.task, graph, threads: self.budget.threads, deadline, report }
    }

    /// Shortens the recipe and raises the bound until they meet or the deadline passes.
    pub fn improve(
        &mut self,
        standing: &mut Standing<W>,
        engine: &Engine,
        deadline: &Deadline,
        report: &(dyn Fn(Progress) + Sync),
    ) {
        let is_over = |standing: &Standing<W>| {
            report(standing.progress());
            standing.is_proven() || deadline.has_passed()
        };
        if is_over(standing) {
            return;
        }
        self.rounds(self.first_graph.as_ref(), deadline, report).run(standing, OPENING_ROUNDS);
        if is_over(standing) {
            return;
        }
        self.consult(engine, standing, deadline);
        if is_over(standing) {
            return;
        }
        self.catalogue_moves.extend(standing.best.iter().flat_map(Draft::moves).filter(|step| step.op != Op::Paint));
        let graph = self.graph(self.affordable(), &deadline.share(2));
        self.rounds(graph.as_ref().or(self.first_graph.as_ref()), deadline, report).run(standing, usize::MAX);
    }

    /// Asks the search on bare structures for a short recipe to colour, and for its bound where that holds here.
    fn consult(&mut self, engine: &Engine, standing: &mut Standing<W>, deadline: &Deadline) {
        let (task, grid) = (self.task, self.task.grid);
        let has_usual_start = task.starts.iter().all(|start| start.form == grid.start());
        let is_bare = task.goals.iter().all(|goal| goal.coloured().none());
        let deadline = deadline.share(if is_bare && has_usual_start { 2 } else { 6 });
        let targets: Vec<Form<W>> = task.bare().goals.iter().map(|goal| goal.form).collect();
        let Some(first) = construct(grid, &targets, &deadline) else { return };
        let query =
            Query { grid, targets: &targets, first: Some(first), budget: self.budget, deadline, report: &|_| {} };
        let bounds = engine.shortest(query);
        if has_usual_start && task.ops.iter().all(|op| OpSet::default().has(op)) {
            standing.lower_bound = standing.lower_bound.max(bounds.lower_bound + task.paints_required());
        }
        let moves = bounds.best.unwrap_or_default();
        if let Some(draft) = Draft::from_moves(task, &moves) {
            standing.offer(&draft);
        }
        self.catalogue_moves.extend(moves);
    }
}
