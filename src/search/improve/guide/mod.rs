//! An estimate of the steps that a partial recipe still needs, worked back from the targets.

mod costs;
mod matcher;
mod rules;
mod survey;
mod want;

pub(crate) use costs::{Costs, LANES, NEVER};

use super::stock::Stock;
use crate::budget::Deadline;
use crate::physics::Op;
use crate::recipe::Move;
use crate::shape::{Form, Grid, Word};
use costs::{Edge, FREE};
use matcher::Matcher;
use rustc_hash::FxHashMap;
use survey::{Survey, Way};

/// How large a guide may be.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    pub wants: usize,
    pub edges: usize,
    /// As in `Breadth`.
    pub stacks_tops: bool,
}

/// A graph whose nodes are wants and exact shapes, and whose edges are steps.
pub(crate) struct Guide<'g, W> {
    pub grid: &'g Grid<W>,
    /// Each comes after those that give its inputs.
    pub edges: Vec<Edge>,
    pub nodes: usize,
    pub root: u32,
    /// The step of each edge, and the nodes whose shapes it takes.
    steps: Vec<(Option<Op>, [u32; 2])>,
    matcher: Matcher<W>,
    /// The number here of each node of the survey, or `FREE` for one that was left out.
    renumbered: Vec<u32>,
    exact: FxHashMap<Form<W>, Vec<u32>>,
    /// What building it took, in the units of `Beam::work`.
    pub work: u64,
}

impl<'g, W: Word> Guide<'g, W> {
    /// `known` is a recipe for `targets`, or empty. `None` if the deadline passes or no way is seen.
    pub(crate) fn new(
        grid: &'g Grid<W>,
        targets: &[Form<W>],
        known: &[Move<W>],
        stock: &Stock<W>,
        scale: Scale,
        deadline: &Deadline,
    ) -> Option<Self> {
        let survey = Survey::new(grid, targets, known, scale, deadline)?;
        let everything = Matcher::new(grid, &survey.wants, |_| true);
        let known = Stock::of_recipe(grid, known, deadline)?;
        let (stocks, known_count) = ([stock, &known], known.items().count());

        // The cheapest stocked shape that meets each node.
        let mut offers = vec![None; survey.root() as usize + 1];
        for (source, stock) in stocks.iter().enumerate() {
            for (item, (form, cost)) in stock.items().enumerate() {
                if deadline.has_passed() {
                    return None;
                }
                everything.matches(grid, form, |number, turns| {
                    let offer = &mut offers[survey.node(number, turns) as usize];
                    *offer = Some(offer.unwrap_or((cost, source, item)).min((cost, source, item)));
                });
            }
        }
        let offered = (0..).zip(&offers).filter_map(|(node, offer)| {
            let edge = Edge { result: node, inputs: [FREE; 2], weight: offer.as_ref()?.0.try_into().ok()? };
            Some(Way { edge, op: None, takes: [FREE; 2] })
        });
        let mut ways: Vec<_> = offered.chain(survey.ways()).collect();
        let work = (stock.items().count() + known_count) as u64 * everything.effort(grid) + 2 * ways.len() as u64;
        keep_promising(&mut ways, survey.root(), scale.edges)?;

        let mut guide = Self {
            grid,
            edges: Vec::new(),
            nodes: 1,
            root: FREE,
            steps: Vec::new(),
            matcher: everything,
            renumbered: vec![FREE; offers.len()],
            exact: FxHashMap::default(),
            work,
        };
        let mut recipes = FxHashMap::default();
        for way in ways {
            let result = guide.renumber(way.edge.result);
            let way = match offers[way.edge.result as usize] {
                Some((_, source, item)) if way.takes == [FREE; 2] => {
                    if deadline.has_passed() || guide.nodes > 16 * scale.edges + 4 * known_count {
                        return None;
                    }
                    let recipe = recipes.entry((source, item));
                    let made = *recipe.or_insert_with(|| guide.add_recipe(stocks[source], item));
                    Way::new(result, None, [made; 2])
                }
                _ => Way::new(result, way.op, way.takes.map(|node| guide.renumber(node))),
            };
            guide.add(way);
        }
        guide.root = guide.renumber(survey.root());
        let is_kept =
            |number| (0..grid.parts).any(|turns| guide.renumbered[survey.node(number, turns) as usize] != FREE);
        guide.matcher = Matcher::new(grid, &survey.wants, is_kept);
        Some(guide)
    }

    fn new_node(&mut self) -> u32 {
        self.nodes += 1;
        self.nodes as u32 - 1
    }

    fn renumber(&mut self, node: u32) -> u32 {
        if node != FREE && self.renumbered[node as usize] == FREE {
            self.renumbered[node as usize] = self.new_node();
        }
        self.renumbered[node as usize]
    }

    fn add(&mut self, way: Way) {
        self.edges.push(way.edge);
        self.steps.push((way.op, way.takes));
    }

    /// Adds a stocked shape's recipe, in which only the first step to use a result pays for it.
    fn add_recipe(&mut self, stock: &Stock<W>, item: usize) -> u32 {
        let grid = self.grid;
        let mut nodes = FxHashMap::default();
        let mut node_of = |guide: &mut Self, form: Form<W>| {
            *nodes.entry(form).or_insert_with(|| {
                let node = guide.new_node();
                guide.exact.entry(form).or_default().push(node);
                node
            })
        };
        let (form, recipe) = stock.recipe(item);
        let mut unpaid: FxHashMap<Form<W>, usize> = FxHashMap::default();
        let mut paid = vec![false; recipe.len()];
        for (place, step) in recipe.iter().enumerate() {
            let takes = step.inputs.map(|input| node_of(self, input));
            let inputs = std::array::from_fn(|side| match unpaid.get(&step.inputs[side]) {
                Some(&maker) if !std::mem::replace(&mut paid[maker], true) => takes[side],
                _ => FREE,
            });
            for result in step.results(grid) {
                if result != grid.start() && !unpaid.contains_key(&result) {
                    unpaid.insert(result, place);
                    let edge = Edge { result: node_of(self, result), inputs, weight: 1 };
                    self.add(Way { edge, op: Some(step.op), takes });
                }
            }
        }
        node_of(self, form)
    }

    /// Adds to `nodes` those that `form` meets.
    pub(crate) fn nodes_met(&self, form: Form<W>, nodes: &mut Vec<u32>) {
        nodes.extend(self.exact.get(&form).into_iter().flatten());
        self.matcher.matches(self.grid, form, |number, turns| {
            let node = self.renumbered[1 + number * self.grid.parts as usize + turns as usize];
            if node != FREE {
                nodes.push(node);
            }
        });
    }

    /// Roughly what one call of `nodes_met` costs.
    pub(crate) fn effort(&self) -> u64 {
        self.matcher.effort(self.grid)
    }

    /// The size of the `Costs` for this guide.
    pub(crate) fn bytes_to_evaluate(&self) -> usize {
        2 * self.nodes * size_of::<[i16; LANES]>()
    }

    /// The steps of the cheapest trees whose inputs have been made, each with the number of its edge.
    ///
    /// `witness` gives a shape that meets a node.
    pub(crate) fn next_steps(
        &self,
        costs: &Costs,
        lane: usize,
        witness: impl Fn(u32) -> Option<Form<W>>,
    ) -> impl Iterator<Item = (usize, Move<W>)> {
        let estimate = i32::from(costs.inside[self.root as usize][lane]);
        let ready = self.edges.iter().enumerate();
        let ready = ready.filter(move |(_, edge)| costs.through(edge, lane) == estimate && costs.by(edge, lane) == 1);
        ready.filter_map(move |(number, _)| {
            let (op, [a, b]) = self.steps[number];
            Some((number, Move { op: op?, inputs: [witness(a)?, witness(b)?] }))
        })
    }

    /// Gives up an edge that did not keep its promise.
    pub(crate) fn forbid(&mut self, edge: usize) {
        self.edges[edge].weight = NEVER;
    }
}

/// Keeps about `most` of `ways`: those in the cheapest trees, when nothing has been made.
fn keep_promising(ways: &mut Vec<Way>, root: u32, most: usize) -> Option<()> {
    let edges: Vec<_> = ways.iter().map(|way| way.edge).collect();
    let mut costs = Costs::default();
    costs.reset(root as usize + 1);
    costs.find_inside(&edges);
    costs.find_outside(&edges, root);
    let least = Some(costs.inside[root as usize][0]).filter(|&least| least != NEVER)?;
    // A stocked shape is of no use where steps on other wants are cheaper.
    let is_beaten = |edge: &Edge| edge.inputs == [FREE; 2] && edge.weight > costs.inside[edge.result as usize][0];
    ways.retain(|way| !is_beaten(&way.edge));
    let mut totals: Vec<_> = ways.iter().map(|way| costs.through(&way.edge, 0)).collect();
    if totals.len() > most {
        let limit = (*totals.select_nth_unstable(most).1).max(i32::from(least) + 1);
        ways.retain(|way| costs.through(&way.edge, 0) < limit);
    }
    Some(())
}
