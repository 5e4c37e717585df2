//! The targets taken apart into a graph of wants.

use super::known::Known;
use super::matcher::Matcher;
use super::rules::{Breadth, Rule, rules};
use super::want::{Crop, Placement, Want};
use crate::physics::Op;
use crate::recipe::Move;
use crate::search::improve::program::Program;
use crate::search::work::Work;
use crate::shape::{Form, Grid, Word};
use rustc_hash::FxHashMap;

/// How many simple shapes are kept for each node. The simplest is not the cheapest once part of another is made.
const OFFERS_A_NODE: u8 = 3;
/// Every foot of a want is tried as the base of a stack while it has no more than these, as on 5 × 4.
const MOST_FEET: usize = 1296;

/// A want, and a number of rotations after which a shape is to meet it.
pub(super) type Node = u32;

/// A step that should meet `result`, given shapes that meet `inputs`.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub result: Node,
    pub op: Op,
    pub inputs: [Node; 2],
}

pub(in crate::search::improve) struct WantGraph<W> {
    pub(super) nodes: usize,
    /// Each comes after those that give its inputs, but where they form a cycle.
    pub(super) edges: Vec<Edge>,
    /// The node of each target.
    pub(super) roots: Vec<Node>,
    pub(super) matcher: Matcher<W>,
    pub(super) simple: Known<W>,
    /// Nodes, each with the place of a shape in `simple` that meets it.
    pub(super) offers: Vec<(Node, usize)>,
    /// What building it took, on a small board.
    pub work: Work,
}

pub(super) fn node<W>(grid: &Grid<W>, want: usize, turns: u32) -> Node {
    want as u32 * grid.parts + turns % grid.parts
}

impl<W: Word> WantGraph<W> {
    /// A graph for the outputs of `recipe`. Its first `size` wants get every rule, and later ones ever fewer.
    ///
    /// `simple` makes shapes of few steps, the simplest first.
    pub(in crate::search::improve) fn new(
        grid: &Grid<W>,
        recipe: &Program<W>,
        simple: impl Iterator<Item = Move<W>>,
        size: usize,
    ) -> Self {
        let mut numbering = Numbering { grid, wants: Vec::new(), numbers: FxHashMap::default() };
        let roots = Vec::from_iter(recipe.targets().map(|target| numbering.number(Want::exactly(grid, target))));
        let rich = Breadth { seams: size.min(MOST_FEET), every_level: true, cuts: 4 };
        let lean = Breadth { seams: 1, every_level: false, cuts: 1 };
        let (claws, mut listed, mut count) = (claws(grid, recipe), Vec::new(), 0);
        while let Some(&want) = numbering.wants.get(listed.len()) {
            let mut found = match numbering.wants.len().max(count / 16) / size {
                0 => rules(grid, &want, rich),
                1..=3 => rules(grid, &want, Breadth { seams: 4, cuts: 2, ..lean }),
                4..=7 => rules(grid, &want, lean),
                _ => Vec::new(),
            };
            count += found.len();
            if want.crop == Crop::whole(grid) && matches!(want.placement, Placement::Rigid { .. }) {
                let source = claws.get(&want.form).map(|&source| Want::exactly(grid, source));
                found.extend(source.map(|source| Rule::single(Op::PinPush, source)));
            }
            let numbered =
                |Rule { op, inputs, turns }| Rule { op, inputs: inputs.map(|it| numbering.number(it)), turns };
            listed.push(Vec::from_iter(found.into_iter().map(numbered)));
        }

        let (nodes, edges) = (listed.len() * grid.parts as usize, edges(grid, &roots, &listed));
        let (matcher, simple) = (Matcher::new(grid, numbering.wants), Known::new(grid, simple));
        let (mut offers, mut counts) = (Vec::new(), vec![0; nodes]);
        for (place, &form) in simple.0.keys().enumerate() {
            matcher.matches(grid, form, |want, turns| {
                let node = node(grid, want, turns);
                if counts[node as usize] < OFFERS_A_NODE {
                    counts[node as usize] += 1;
                    offers.push((node, place));
                }
            });
        }
        let work = simple.0.len() as Work * matcher.work(grid) + 2 * edges.len() as Work;
        let roots = roots.into_iter().map(|(want, turn)| node(grid, want, turn)).collect();
        Self { nodes, edges, roots, matcher, simple, offers, work }
    }
}

/// A want by its number, with the turn that normalised it.
type Numbered = (usize, u32);

/// Gives one number to wants that differ only by a rotation, or hardly at all.
struct Numbering<'g, W> {
    grid: &'g Grid<W>,
    wants: Vec<Want<W>>,
    numbers: FxHashMap<(Want<W>, W), usize>,
}

impl<W: Word> Numbering<'_, W> {
    fn number(&mut self, want: Want<W>) -> Numbered {
        let (want, turn) = want.normalised(self.grid);
        let number = *self.numbers.entry(want.key(self.grid)).or_insert_with(|| {
            self.wants.push(want);
            self.wants.len() - 1
        });
        (number, turn)
    }
}

/// The `rules` of each want in every rotation, depth first from the `roots`.
fn edges<W>(grid: &Grid<W>, roots: &[Numbered], rules: &[Vec<Rule<Numbered>>]) -> Vec<Edge> {
    let (mut edges, mut seen) = (Vec::new(), vec![false; rules.len()]);
    let mut pending = Vec::from_iter(roots.iter().map(|&(want, _)| (want, false)));
    while let Some((want, has_inputs)) = pending.pop() {
        if has_inputs {
            for rule in &rules[want] {
                for turns in rule.turns.map_or(0..grid.parts, |turns| turns..turns + 1) {
                    let inputs = rule.inputs.map(|(input, turn)| node(grid, input, turns + turn));
                    edges.push(Edge { result: node(grid, want, turns), op: rule.op, inputs });
                }
            }
            // Twice round, so that any rotation can follow from any other.
            for turns in (2..2 * grid.parts).rev() {
                let inputs = [node(grid, want, turns + 1); 2];
                edges.push(Edge { result: node(grid, want, turns), op: Op::Rotate, inputs });
            }
        } else if !std::mem::replace(&mut seen[want], true) {
            pending.push((want, true));
            pending.extend(rules[want].iter().flat_map(|rule| rule.inputs).map(|(input, _)| (input, false)));
        }
    }
    edges
}

/// The results of the pushes in `recipe` that shatter crystals, in every rotation and mirrored, with their sources.
fn claws<W: Word>(grid: &Grid<W>, recipe: &Program<W>) -> FxHashMap<Form<W>, Form<W>> {
    let pushed = recipe.moves().filter(|step| step.op == Op::PinPush).map(|step| step.inputs[0]);
    let sources =
        pushed.filter(|source| (source.crystals() & grid.top).any()).flat_map(|source| grid.symmetries(source));
    sources.map(|source| (grid.pin_push(source), source)).collect()
}
