//! A question in colour or in a player's own factory, from its first recipe to its shortest.

use super::bare::construct;
use super::catalogue::{Catalogue, every_move};
use super::closure::{End, closure};
use super::draft::Draft;
use super::explore::{Reach, explore};
use super::graph::Graph;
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

/// How much to prepare: the simple structures to list, and the wants to explore freely, on a small board.
#[derive(Clone, Copy)]
struct Effort {
    stock: usize,
    wants: usize,
}

const QUICK: Effort = Effort { stock: 1_000, wants: 20_000 };
const THOROUGH: Effort = Effort { stock: 30_000, wants: 150_000 };

/// The rounds before any thorough preparation. They settle most short recipes.
const OPENING_ROUNDS: usize = 8;

pub struct Job<'a, W> {
    task: &'a Task<'a, W>,
    budget: &'a Budget,
    /// The steps of the usual factory's recipes for the goals' structures.
    catalogue_moves: Vec<Move<W>>,
    first_graph: Option<Graph<'a, W>>,
}

impl<'a, W: Word> Job<'a, W> {
    pub fn new(task: &'a Task<'a, W>, budget: &'a Budget) -> Self {
        Self { task, budget, catalogue_moves: Vec::new(), first_graph: None }
    }

    /// A first recipe, or why there is none. The deadline stops searching, but not colouring a known structure.
    pub fn first(&mut self, deadline: &Deadline) -> Result<Standing<W>, Verdict> {
        let mut standing = Standing::new(self.task);
        if standing.best.is_none() {
            let is_planned = self.plan(&share(deadline, 2));
            let until_cancelled = Deadline::after(Duration::MAX, &self.budget.cancel);
            self.first_graph = self.graph(QUICK, false, if is_planned { &until_cancelled } else { deadline });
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

    fn graph(&self, effort: Effort, behind_catalogue: bool, deadline: &Deadline) -> Option<Graph<'a, W>> {
        let task = self.task;
        let at_most = self.room_for(size_of::<Want<W>>() + size_of::<Tinted<W>>());
        let slowness = size_of::<W>().div_ceil(8);
        let mut catalogue = Catalogue::default();
        let stock = Task { goals: Vec::new(), ..task.bare() };
        catalogue.add(task.grid, closure(&stock, at_most.min(effort.stock / slowness), deadline).0.moves());
        catalogue.add(task.grid, self.catalogue_moves.iter().copied());
        // Memory bounds the extras. The wants that a known construction needs are few, and always allowed.
        let reach =
            Reach { freely: at_most.min(effort.wants / slowness), behind_catalogue, at_most: at_most.max(QUICK.wants) };
        Graph::new(task, explore(task, &mut catalogue, reach, deadline)?, deadline)
    }

    /// Tries, each for a share of the time: listing all structures, a wider backward search, listing all shapes,
    /// and trying all recipes.
    fn search_for_first(&mut self, standing: &mut Standing<W>, deadline: &Deadline) -> Result<(), Verdict> {
        let bare = self.task.bare();
        if let Some(draft) = self.list(&bare, "structure", &share(deadline, 4))? {
            self.catalogue_moves.extend(draft.moves());
        }
        standing.best = self.graph(THOROUGH, true, deadline).map(|graph| graph.recipe());
        if standing.best.is_none() {
            standing.best = self.list(self.task, "shape", &share(deadline, 2))?;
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
    fn list(&self, task: &Task<W>, noun: &str, deadline: &Deadline) -> Result<Option<Draft<W>>, Verdict> {
        let (draft, end) = closure(task, self.room_for(size_of::<Tinted<W>>()), deadline);
        if end == End::Complete {
            let (count, plural) = (draft.shape_count(), if draft.shape_count() == 1 { "" } else { "s" });
            let reason = format!(
                "a full listing of what this factory makes of use to it has {count} {noun}{plural}, and not this one"
            );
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
        let is_hard = self.task.goals.iter().any(|goal| goal.form.crystals().any() || goal.coloured().none());
        let graph = self.graph(THOROUGH, is_hard, &share(deadline, 2));
        self.rounds(graph.as_ref().or(self.first_graph.as_ref()), deadline, report).run(standing, usize::MAX);
    }

    /// Asks the search on bare structures for a short recipe to colour, and for its bound where that holds here.
    fn consult(&mut self, engine: &Engine, standing: &mut Standing<W>, deadline: &Deadline) {
        let (task, grid) = (self.task, self.task.grid);
        let has_usual_start = task.starts.iter().all(|start| start.form == grid.start());
        let is_bare = task.goals.iter().all(|goal| goal.coloured().none());
        let deadline = share(deadline, if is_bare && has_usual_start { 2 } else { 6 });
        let targets: Vec<Form<W>> = task.bare().goals.iter().map(|goal| goal.form).collect();
        let Ok(first) = construct(grid, &targets, &deadline) else { return };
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

/// One of `parts` equal shares of the time that is left.
pub fn share(deadline: &Deadline, parts: u32) -> Deadline {
    deadline.within(deadline.remaining() / parts)
}
