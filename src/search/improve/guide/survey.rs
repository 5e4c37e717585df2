//! Taking the targets apart into a graph of wants.

use super::Scale;
use super::costs::{Edge, FREE};
use super::rules::{Breadth, Rule, rules};
use super::want::{Fit, Lens, Want};
use crate::budget::Deadline;
use crate::physics::Op;
use crate::recipe::Move;
use crate::shape::{Form, Grid, Word};
use rustc_hash::FxHashMap;

/// An edge with the step that it stands for.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub edge: Edge,
    pub op: Option<Op>,
    /// The nodes whose shapes the step takes, paid for here or not.
    pub takes: [u32; 2],
}

impl Way {
    pub(super) fn new(result: u32, op: Option<Op>, takes: [u32; 2]) -> Self {
        let inputs = [takes[0], if takes[1] == takes[0] { FREE } else { takes[1] }];
        Self { edge: Edge { result, inputs, weight: op.is_some().into() }, op, takes }
    }
}

/// A rule whose inputs are wants by their number, each with the turn that normalised it.
struct Link {
    op: Option<Op>,
    inputs: [(usize, u32); 2],
    turns: Option<u32>,
}

/// Wants, and the rules that link them. A *node* is a want that is to be met after some number of rotations.
pub(super) struct Survey<'g, W> {
    grid: &'g Grid<W>,
    pub wants: Vec<Want<W>>,
    numbers: FxHashMap<(Want<W>, W), usize>,
    links: Vec<Vec<Link>>,
    roots: Vec<(usize, u32)>,
}

impl<'g, W: Word> Survey<'g, W> {
    /// Lists rules richly up to the `scale`, and sparingly beyond. `known` supplies the sources of claws.
    pub(super) fn new(
        grid: &'g Grid<W>,
        targets: &[Form<W>],
        known: &[Move<W>],
        scale: Scale,
        deadline: &Deadline,
    ) -> Option<Self> {
        let mut survey =
            Self { grid, wants: Vec::new(), numbers: FxHashMap::default(), links: Vec::new(), roots: Vec::new() };
        survey.roots = targets.iter().map(|&target| survey.number(Want::exactly(grid, target))).collect();
        let claws = claws(grid, known);
        let rich = Breadth { seams: scale.wants.min(1296), every_level: true, cuts: 4, stacks_tops: scale.stacks_tops };
        let lean = Breadth { seams: 1, every_level: false, cuts: 1, stacks_tops: false };
        let mut link_count = 0;
        while let Some(&want) = survey.wants.get(survey.links.len()) {
            if deadline.has_passed() {
                return None;
            }
            let mut found = match survey.wants.len().max(link_count / 16) / scale.wants {
                0 => rules(grid, &want, rich),
                1..=3 => rules(grid, &want, Breadth { seams: 4, cuts: 2, ..lean }),
                4..=7 => rules(grid, &want, lean),
                _ => Vec::new(),
            };
            link_count += found.len();
            if want.lens == Lens::whole(grid) && matches!(want.fit, Fit::Rigid { .. }) {
                let source = claws.get(&want.form).map(|&source| Want::exactly(grid, source));
                found.extend(source.map(|source| Rule::single(Some(Op::PinPush), source)));
            }
            let link = |rule: Rule<W>| Link {
                op: rule.op,
                inputs: rule.inputs.map(|input| survey.number(input)),
                turns: rule.turns,
            };
            let links = found.into_iter().map(link).collect();
            survey.links.push(links);
        }
        Some(survey)
    }

    fn number(&mut self, want: Want<W>) -> (usize, u32) {
        let (want, turn) = want.normalised(self.grid);
        let number = *self.numbers.entry(want.key(self.grid)).or_insert_with(|| {
            self.wants.push(want);
            self.wants.len() - 1
        });
        (number, turn)
    }

    pub(super) fn node(&self, number: usize, turns: u32) -> u32 {
        1 + number as u32 * self.grid.parts + turns % self.grid.parts
    }

    /// The node that stands for all the targets, and the last one.
    pub(super) fn root(&self) -> u32 {
        self.node(self.wants.len(), 0) + self.roots.len() as u32 - 1
    }

    /// Every way, after those that give its inputs.
    pub(super) fn ways(&self) -> Vec<Way> {
        let (parts, mut ways) = (self.grid.parts, Vec::new());
        for number in self.inputs_first() {
            for link in &self.links[number] {
                for turns in link.turns.map_or(0..parts, |turns| turns..turns + 1) {
                    let takes = link.inputs.map(|(input, turn)| self.node(input, turns + turn));
                    ways.push(Way::new(self.node(number, turns), link.op, takes));
                }
            }
            // Twice round, so that any rotation can follow from any other.
            for turns in (2..2 * parts).rev() {
                ways.push(Way::new(self.node(number, turns), Some(Op::Rotate), [self.node(number, turns + 1); 2]));
            }
        }
        let mut so_far = FREE;
        for (sum, &(number, turn)) in (self.node(self.wants.len(), 0)..).zip(&self.roots) {
            ways.push(Way::new(sum, None, [self.node(number, turn), so_far]));
            so_far = sum;
        }
        ways
    }

    fn inputs_first(&self) -> Vec<usize> {
        let (mut order, mut seen) = (Vec::new(), vec![false; self.wants.len()]);
        let mut pending: Vec<_> = self.roots.iter().map(|&(number, _)| (number, false)).collect();
        while let Some((number, inputs_done)) = pending.pop() {
            if inputs_done {
                order.push(number);
            } else if !std::mem::replace(&mut seen[number], true) {
                pending.push((number, true));
                pending.extend(self.links[number].iter().flat_map(|link| link.inputs).map(|(input, _)| (input, false)));
            }
        }
        order
    }
}

/// The results of pushes in `moves` that shatter crystals, in every rotation and mirrored, with their sources.
fn claws<W: Word>(grid: &Grid<W>, moves: &[Move<W>]) -> FxHashMap<Form<W>, Form<W>> {
    let pushed = moves.iter().filter(|step| step.op == Op::PinPush).map(|step| step.inputs[0]);
    let sources =
        pushed.filter(|source| (source.crystals() & grid.top).any()).flat_map(|source| grid.symmetries(source));
    sources.map(|source| (grid.pin_push(source), source)).collect()
}
