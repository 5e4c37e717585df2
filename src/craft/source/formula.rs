//! A SAT formula with constants, gates, and "can be reached from a source".

use crate::budget::Deadline;
use batsat::{BasicSolver, Lit, SolverInterface, lbool};

/// A way for a node to be reached.
pub(super) struct Link {
    /// `None` makes the node a source.
    pub from: Option<usize>,
    pub to: usize,
    pub open: Lit,
}

/// Nodes that claim to be reached, each by a link that it uses.
struct Spread {
    reached: Vec<Lit>,
    /// For each node, the links into it and whether it uses them.
    into: Vec<Vec<(Link, Lit)>>,
}

pub(super) struct Formula {
    solver: BasicSolver,
    pub yes: Lit,
    spreads: Vec<Spread>,
    scratch: Vec<Lit>,
}

impl Formula {
    pub(super) fn new(deadline: &Deadline) -> Self {
        let mut solver = BasicSolver::default();
        let (deadline, asked) = (deadline.clone(), std::cell::Cell::new(0u32));
        let has_passed = std::cell::Cell::new(false);
        // The solver asks at every decision, which is too often to read the clock.
        solver.cb_mut().set_stop(move || {
            if asked.replace(asked.get().wrapping_add(1)).is_multiple_of(64) {
                has_passed.set(deadline.has_passed());
            }
            has_passed.get()
        });
        let yes = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![yes]);
        Self { solver, yes, spreads: Vec::new(), scratch: Vec::new() }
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

    /// Each `reached` node has a chain of open links from a source.
    pub(super) fn require_chains(&mut self, reached: &[Lit], links: Vec<Link>) {
        let mut into: Vec<Vec<(Link, Lit)>> = reached.iter().map(|_| Vec::new()).collect();
        for link in links {
            let Some(from) = link.from else {
                let open = link.open;
                into[link.to].push((link, open));
                continue;
            };
            let used = self.only_if(&[link.open, reached[from], reached[link.to]]);
            for (_, used_back) in into[from].iter().filter(|(back, _)| back.from == Some(link.to)) {
                self.require(&[used, *used_back], &[]);
            }
            into[link.to].push((link, used));
        }
        for (&node, links) in reached.iter().zip(&into) {
            self.require(&[node], &links.iter().map(|&(_, used)| used).collect::<Vec<_>>());
        }
        self.spreads.push(Spread { reached: reached.to_vec(), into });
    }

    /// Exactly the nodes that have a chain of open links from a source. Only a `possible` one can.
    pub(super) fn reach(&mut self, possible: impl Iterator<Item = Lit>, links: Vec<Link>) -> Vec<Lit> {
        let reached: Vec<_> = possible.map(|node| self.only_if(&[node])).collect();
        for link in &links {
            self.require(&[link.open, link.from.map_or(self.yes, |from| reached[from])], &[reached[link.to]]);
        }
        self.require_chains(&reached, links);
        reached
    }

    /// Whether the formula can hold together with `assumed`, or `None` if time ran out.
    pub(super) fn solve(&mut self, assumed: Lit) -> Option<bool> {
        loop {
            let outcome = self.solver.solve_limited(&[assumed]);
            if outcome != lbool::TRUE {
                return (outcome == lbool::FALSE).then_some(false);
            }
            let lessons: Vec<_> = self.spreads.iter().flat_map(|spread| self.circles(spread)).collect();
            if lessons.is_empty() {
                return Some(true);
            }
            for (members, entries) in lessons {
                members.into_iter().for_each(|member| self.require(&[member], &entries));
            }
        }
    }

    /// Whether `lit` holds in the last solution.
    pub(super) fn holds(&self, lit: Lit) -> bool {
        self.solver.value_lit(lit) == lbool::TRUE
    }

    /// The groups of nodes that only reach each other in the last solution, and the links into each from outside.
    ///
    /// There are too many possible circles to forbid them all in advance.
    fn circles(&self, spread: &Spread) -> Vec<(Vec<Lit>, Vec<Lit>)> {
        let nodes = 0..spread.reached.len();
        let claims = |node: usize| self.holds(spread.reached[node]);
        let open_into = |node: usize| spread.into[node].iter().filter(|(link, _)| self.holds(link.open));
        let mut founded = vec![false; nodes.len()];
        let mut grew = true;
        while std::mem::take(&mut grew) {
            for node in nodes.clone().filter(|&node| claims(node)) {
                if !founded[node] && open_into(node).any(|(link, _)| link.from.is_none_or(|from| founded[from])) {
                    (founded[node], grew) = (true, true);
                }
            }
        }
        let ancestors = |node: usize| {
            let mut group = vec![node];
            let mut next = 0;
            while let Some(&member) = group.get(next) {
                for from in open_into(member).filter_map(|(link, _)| link.from) {
                    if claims(from) && !group.contains(&from) {
                        group.push(from);
                    }
                }
                next += 1;
            }
            group
        };
        let mut circles = Vec::new();
        let mut covered = founded.clone();
        for node in nodes {
            if !claims(node) || covered[node] {
                continue;
            }
            let group = ancestors(node);
            let is_smallest = group.iter().all(|&member| !covered[member]);
            group.iter().for_each(|&member| covered[member] = true);
            if is_smallest {
                let links = group.iter().flat_map(|&member| &spread.into[member]);
                let entries = links.filter(|(link, _)| link.from.is_none_or(|from| !group.contains(&from)));
                circles.push((
                    group.iter().map(|&member| spread.reached[member]).collect(),
                    entries.map(|&(_, used)| used).collect(),
                ));
            }
        }
        circles
    }
}
