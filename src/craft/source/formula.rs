//! A SAT formula with constants, gates, and "can be reached from a source".

use crate::budget::Deadline;
use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use std::cell::Cell;

/// A way for a node to be reached.
pub(super) struct Edge {
    /// `None` makes the node a source.
    pub from: Option<usize>,
    pub to: usize,
    pub open: Lit,
}

/// Nodes that claim to be reached, each by an edge that it uses.
struct Reachability {
    reached: Vec<Lit>,
    /// For each node, the edges into it and whether it uses them.
    into: Vec<Vec<(Edge, Lit)>>,
}

/// What adding a clause, a decision and a conflict cost, and the effort between two looks at the deadline.
const CLAUSE: u32 = 1;
const DECISION: u32 = 4;
const CONFLICT: u32 = 128;
const LOOK: u32 = 256;

/// Stops the solver. It asks at every decision, which is too often to read the clock.
struct Watch {
    deadline: Deadline,
    effort: Cell<u32>,
    has_passed: Cell<bool>,
}

impl Watch {
    fn spend(&self, effort: u32) {
        self.effort.update(|sum| sum + effort);
        if self.effort.get() >= LOOK {
            self.effort.update(|sum| sum - LOOK);
            self.has_passed.set(self.deadline.has_passed());
        }
    }
}

impl Callbacks for Watch {
    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        self.spend(CONFLICT);
    }

    fn stop(&self) -> bool {
        self.spend(DECISION);
        self.has_passed.get()
    }
}

pub(super) struct Formula {
    solver: Solver<Watch>,
    pub yes: Lit,
    graphs: Vec<Reachability>,
    scratch: Vec<Lit>,
}

impl Formula {
    pub(super) fn new(deadline: &Deadline) -> Self {
        let watch = Watch { deadline: deadline.clone(), effort: Cell::new(0), has_passed: Cell::new(false) };
        let mut solver = Solver::new(SolverOpts::default(), watch);
        let yes = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![yes]);
        Self { solver, yes, graphs: Vec::new(), scratch: Vec::new() }
    }

    pub(super) fn constant(&self, value: bool) -> Lit {
        if value { self.yes } else { !self.yes }
    }

    pub(super) fn fresh(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    /// A new variable that can hold only when all of `conditions` do.
    pub(super) fn only_if(&mut self, conditions: &[Lit]) -> Lit {
        if conditions.iter().any(|&lit| self.is_ruled_out(lit)) {
            return !self.yes;
        }
        let choice = self.fresh();
        conditions.iter().for_each(|&condition| self.require(&[choice], &[condition]));
        choice
    }

    pub(super) fn is_ruled_out(&self, lit: Lit) -> bool {
        self.solver.value_lvl_0(lit) == lbool::FALSE
    }

    /// If all of `given` hold, then one of `then` does.
    pub(super) fn require(&mut self, given: &[Lit], then: &[Lit]) {
        self.solver.cb().spend(CLAUSE);
        self.scratch.clear();
        self.scratch.extend(given.iter().map(|&lit| !lit).chain(then.iter().copied()));
        self.solver.add_clause_reuse(&mut self.scratch);
    }

    pub(super) fn and(&mut self, a: Lit, b: Lit) -> Lit {
        if a == b || self.is_ruled_out(!b) {
            return a;
        }
        if self.is_ruled_out(!a) {
            return b;
        }
        let both = self.only_if(&[a, b]);
        self.require(&[a, b], &[both]);
        both
    }

    pub(super) fn or(&mut self, a: Lit, b: Lit) -> Lit {
        !self.and(!a, !b)
    }

    pub(super) fn any(&mut self, lits: impl IntoIterator<Item = Lit>) -> Lit {
        lits.into_iter().fold(!self.yes, |any, lit| self.or(any, lit))
    }

    /// A literal for each of `count` choices, of which exactly one holds.
    pub(super) fn one_of(&mut self, count: usize) -> Vec<Lit> {
        let choices: Vec<_> = (0..count).map(|_| self.fresh()).collect();
        for (index, &choice) in choices.iter().enumerate() {
            choices[..index].iter().for_each(|&other| self.require(&[choice, other], &[]));
        }
        self.require(&[], &choices);
        choices
    }

    /// Each `reached` node has a chain of open edges from a source.
    pub(super) fn require_chains(&mut self, reached: &[Lit], edges: Vec<Edge>) {
        let mut into: Vec<Vec<(Edge, Lit)>> = reached.iter().map(|_| Vec::new()).collect();
        for edge in edges {
            let Some(from) = edge.from else {
                let open = edge.open;
                into[edge.to].push((edge, open));
                continue;
            };
            let used = self.only_if(&[edge.open, reached[from], reached[edge.to]]);
            for (_, used_back) in into[from].iter().filter(|(back, _)| back.from == Some(edge.to)) {
                self.require(&[used, *used_back], &[]);
            }
            into[edge.to].push((edge, used));
        }
        for (&node, edges) in reached.iter().zip(&into) {
            self.require(&[node], &edges.iter().map(|&(_, used)| used).collect::<Vec<_>>());
        }
        self.graphs.push(Reachability { reached: reached.to_vec(), into });
    }

    /// Exactly the nodes that have a chain of open edges from a source. Only a `possible` one can.
    pub(super) fn reach(&mut self, possible: impl Iterator<Item = Lit>, edges: Vec<Edge>) -> Vec<Lit> {
        let reached: Vec<_> = possible.map(|node| self.only_if(&[node])).collect();
        for edge in &edges {
            self.require(&[edge.open, edge.from.map_or(self.yes, |from| reached[from])], &[reached[edge.to]]);
        }
        self.require_chains(&reached, edges);
        reached
    }

    /// Whether the formula can hold together with `assumed`, or `None` if time ran out.
    pub(super) fn solve(&mut self, assumed: Lit) -> Option<bool> {
        self.solve_all(&[assumed])
    }

    pub(super) fn solve_all(&mut self, assumed: &[Lit]) -> Option<bool> {
        loop {
            let outcome = self.solver.solve_limited(assumed);
            if outcome != lbool::TRUE {
                return (outcome == lbool::FALSE).then_some(false);
            }
            let cycles: Vec<_> = self.graphs.iter().flat_map(|graph| self.cycles(graph)).collect();
            if cycles.is_empty() {
                return Some(true);
            }
            for (members, entries) in cycles {
                members.into_iter().for_each(|member| self.require(&[member], &entries));
            }
        }
    }

    /// Adds `wishes` to the `assumed` literals and solves. Of those that clash, the last is given up each time.
    pub(super) fn grant(&mut self, assumed: &mut Vec<Lit>, wishes: Vec<Lit>) -> Option<()> {
        assumed.extend(wishes.into_iter().filter(|&wish| !self.is_ruled_out(wish)));
        while !self.solve_all(assumed)? {
            assumed.remove(assumed.iter().rposition(|&wish| self.rested_on(wish))?);
        }
        Some(())
    }

    /// Whether the last proof that the formula cannot hold rests on this assumption.
    pub(super) fn rested_on(&self, assumed: Lit) -> bool {
        self.solver.unsat_core_contains_lit(!assumed)
    }

    /// Whether `lit` holds in the last solution.
    pub(super) fn holds(&self, lit: Lit) -> bool {
        self.solver.value_lit(lit) == lbool::TRUE
    }

    /// The groups of nodes that only reach each other in the last solution, and the edges into each from outside.
    ///
    /// There are too many possible cycles to forbid them all in advance.
    fn cycles(&self, graph: &Reachability) -> Vec<(Vec<Lit>, Vec<Lit>)> {
        let nodes = 0..graph.reached.len();
        let claims = |node: usize| self.holds(graph.reached[node]);
        let open_into = |node: usize| graph.into[node].iter().filter(|(edge, _)| self.holds(edge.open));
        let mut grounded = vec![false; nodes.len()];
        let mut grew = true;
        while std::mem::take(&mut grew) {
            for node in nodes.clone().filter(|&node| claims(node)) {
                if !grounded[node] && open_into(node).any(|(edge, _)| edge.from.is_none_or(|from| grounded[from])) {
                    (grounded[node], grew) = (true, true);
                }
            }
        }
        let ancestors = |node: usize| {
            let mut group = vec![node];
            let mut next = 0;
            while let Some(&member) = group.get(next) {
                for from in open_into(member).filter_map(|(edge, _)| edge.from) {
                    if claims(from) && !group.contains(&from) {
                        group.push(from);
                    }
                }
                next += 1;
            }
            group
        };
        let mut cycles = Vec::new();
        let mut covered = grounded.clone();
        for node in nodes {
            if !claims(node) || covered[node] {
                continue;
            }
            let group = ancestors(node);
            let is_smallest = group.iter().all(|&member| !covered[member]);
            group.iter().for_each(|&member| covered[member] = true);
            if is_smallest {
                let edges = group.iter().flat_map(|&member| &graph.into[member]);
                let entries = edges.filter(|(edge, _)| edge.from.is_none_or(|from| !group.contains(&from)));
                cycles.push((
                    group.iter().map(|&member| graph.reached[member]).collect(),
                    entries.map(|&(_, used)| used).collect(),
                ));
            }
        }
        cycles
    }
}
