//! One thread's share of a beam search: scoring partial recipes, and listing their children.

use super::tree::{STEP, State, keep_best};
use crate::budget::Deadline;
use crate::portable;
use crate::recipe::Move;
use crate::search::improve::guide::{Costs, Guide, LANES, NEVER};
use crate::search::steps::steps_on;
use crate::shape::{Form, Word};
use rustc_hash::FxHashMap;

/// What trying pairs of shapes may cost for one partial recipe. Past it, only the newest shapes are paired.
const PAIRING_EFFORT: u64 = 6000;
/// Steps that are further than this from a cheapest tree all count as useless.
const WIDEST_DETOUR: i16 = 4;

/// A partial recipe that is to have children.
pub(crate) struct Parent<'a, W> {
    pub number: u32,
    pub state: &'a State<W>,
    pub lane: usize,
    pub shapes: &'a [Form<W>],
}

/// What one partial recipe can become.
#[derive(Default)]
pub(crate) struct Offspring<W> {
    pub children: Vec<State<W>>,
    /// If no step brought it nearer, edges that promised to.
    pub broken: Vec<usize>,
    pub work: u64,
}

pub(crate) struct Scout<W> {
    pub costs: Costs,
    /// Where in `nodes` those that a shape meets are listed.
    met: FxHashMap<Form<W>, (u32, u32)>,
    nodes: Vec<u32>,
    most_bytes: usize,
}

impl<W: Word> Scout<W> {
    pub(crate) fn new(most_bytes: usize) -> Self {
        Self { costs: Costs::default(), met: FxHashMap::default(), nodes: Vec::new(), most_bytes }
    }

    fn nodes_met(&mut self, guide: &Guide<W>, form: Form<W>) -> std::ops::Range<usize> {
        let (from, to) = *self.met.entry(form).or_insert_with(|| {
            let from = self.nodes.len() as u32;
            guide.nodes_met(form, &mut self.nodes);
            (from, self.nodes.len() as u32)
        });
        from as usize..to as usize
    }

    /// Finds the costs for each of `sets`, which get a lane each. `None` if the deadline passes.
    pub(crate) fn evaluate(&mut self, guide: &Guide<W>, sets: &[Vec<Form<W>>], deadline: &Deadline) -> Option<()> {
        // Either table may double when it next grows, and holds the old one until then.
        if 3 * (self.met.len() * 2 * (size_of::<Form<W>>() + 8) + size_of_val(&self.nodes[..])) > self.most_bytes {
            self.met.clear();
            self.nodes.clear();
        }
        self.costs.reset(guide.nodes);
        for (lane, shapes) in sets.iter().enumerate() {
            for (count, &form) in shapes.iter().enumerate() {
                if count % 32 == 0 && deadline.has_passed() {
                    return None;
                }
                for place in self.nodes_met(guide, form) {
                    self.costs.inside[self.nodes[place] as usize][lane] = 0;
                }
            }
        }
        self.costs.find_inside(&guide.edges);
        Some(())
    }

    /// For each of `sets` and then for padding, whether it has the targets, and its score.
    pub(crate) fn scores(
        &mut self,
        guide: &Guide<W>,
        sets: &[Vec<Form<W>>],
        deadline: &Deadline,
    ) -> Option<[(bool, u32); LANES]> {
        self.evaluate(guide, sets, deadline)?;
        let (estimates, means) = (self.costs.inside[guide.root as usize], self.costs.mean_inside());
        // The mean favours shapes that could serve in many ways, since a tree cannot see their reuse.
        Some(std::array::from_fn(|lane| {
            (estimates[lane] == 0, estimates[lane] as u32 * STEP + means[lane] * STEP / 256)
        }))
    }

    /// The best `most` children of `parent`, whose inside and outside costs have been found.
    pub(crate) fn offspring(&mut self, guide: &Guide<W>, parent: &Parent<W>, most: usize, seed: u64) -> Offspring<W> {
        let Parent { lane, shapes, state, .. } = *parent;
        let estimate = self.costs.inside[guide.root as usize][lane];
        if estimate == NEVER {
            return Offspring::default();
        }
        let paired = (PAIRING_EFFORT / guide.effort()) as usize / shapes.len();
        let newest = shapes.iter().enumerate().take(paired);
        let mut steps: Vec<_> =
            newest.flat_map(|(place, &form)| steps_on(form, shapes[place..].iter().copied())).collect();
        let mut work = 0;
        if paired < shapes.len() {
            steps.extend(self.next_steps(guide, parent).into_iter().map(|(_, step)| step));
            work += guide.edges.len() as u64 / 32;
        }
        work += steps.len() as u64 * (1 + guide.effort() / 24);
        let (mut children, mut advances) = (Vec::new(), false);
        for step in steps {
            let [first, second] =
                step.results(guide.grid).map(|form| if shapes.contains(&form) { Form::EMPTY } else { form });
            let added = [first, if second == first { Form::EMPTY } else { second }];
            let (mut left, mut fingerprint) = (estimate.saturating_add(WIDEST_DETOUR), state.fingerprint);
            for form in added.into_iter().filter(|form| !form.is_empty()) {
                left = left.min(self.estimate_with(guide, lane, form));
                fingerprint ^= fastrand::Rng::with_seed(portable::fingerprint(form) ^ seed).u64(..);
            }
            if fingerprint != state.fingerprint {
                advances |= left < estimate;
                let (gain, detour) = ((estimate - left).max(0) as u32, (left - estimate + 1).max(0) as u32);
                let score = (state.score + detour * STEP / 4).saturating_sub(gain * STEP);
                children.push(State { parent: Some(parent.number), step, added, fingerprint, score });
            }
        }
        if !advances {
            // Its descendants would keep the false promise, and crowd out the others.
            let promised = if lane == 0 { self.next_steps(guide, parent) } else { Vec::new() };
            return Offspring {
                children: Vec::new(),
                broken: promised.into_iter().map(|(edge, _)| edge).collect(),
                work,
            };
        }
        keep_best(&mut children, most);
        Offspring { children, broken: Vec::new(), work }
    }

    /// The cost of the cheapest tree that has a use for `form`, if that came for nothing.
    #[inline]
    fn estimate_with(&mut self, guide: &Guide<W>, lane: usize, form: Form<W>) -> i16 {
        let places = self.nodes_met(guide, form);
        let unmet = self.nodes[places].iter().filter(|&&node| self.costs.inside[node as usize][lane] > 0);
        unmet.map(|&node| self.costs.outside[node as usize][lane]).min().unwrap_or(NEVER)
    }

    fn next_steps(&mut self, guide: &Guide<W>, parent: &Parent<W>) -> Vec<(usize, Move<W>)> {
        let mut witnesses = FxHashMap::default();
        for &form in parent.shapes {
            for place in self.nodes_met(guide, form) {
                witnesses.entry(self.nodes[place]).or_insert(form);
            }
        }
        guide.next_steps(&self.costs, parent.lane, |node| witnesses.get(&node).copied()).take(2 * LANES).collect()
    }
}
