//! A rule that loses a recipe gives a false "minimal", so the rules meet plain searches and random recipes.

use super::{Lanes, Regression};
use crate::budget::Deadline;
use crate::physics::{Accept, Op};
use crate::recipe::{Factory, Step};
use crate::search::prove::any::Outcome;
use crate::search::task::{Task, useful_starts};
use crate::search::tests::oracle;
use crate::shape::{Board, Colour, Grid, Shape, with_grid};
use fastrand::Rng;
use std::collections::BTreeSet;
use std::sync::Arc;

/// The work for one goal. A rare goal of eight steps needs far more than a test can spend.
const MOST_WORK: u64 = 40_000_000;

#[derive(Debug, PartialEq)]
enum Answer {
    Length(usize),
    RuledOut,
    Undecided,
}

fn shortest(goal: &Shape, factory: &Factory, longest: usize) -> Answer {
    shortest_within(goal, factory, longest, MOST_WORK)
}

/// The length of the shortest recipe, if it is at most `longest`. Short turns make it pause all the time.
fn shortest_within(goal: &Shape, factory: &Factory, longest: usize, work: u64) -> Answer {
    let goals = std::slice::from_ref(goal);
    with_grid!(factory.board, grid => {
        let task = Task::new(grid, factory, &useful_starts(factory, goals), goals);
        if task.open_goals().count() == 0 {
            return Answer::Length(0);
        }
        let mut lanes = Lanes::new(Arc::new(task)).unwrap();
        let answer = (1..=longest).find_map(|length| {
            lanes.aim_with(length, 1 + goal.height() % 3);
            while lanes.work() < work {
                match lanes.advance(200, 1, &Deadline::never()) {
                    Outcome::Found(recipe) => {
                        assert_eq!(recipe.length(), length, "{goal} in {factory:?}");
                        return Some(Answer::Length(length));
                    }
                    Outcome::Exhausted => return None,
                    Outcome::Paused => {}
                }
            }
            Some(Answer::Undecided)
        });
        answer.unwrap_or(Answer::RuledOut)
    })
}

/// Compares up to `count` of the shapes that a plain search finds in `depth` steps.
fn agrees_with_the_plain_search(factory: &Factory, colours: &[Colour], depth: usize, count: usize) {
    let lengths = oracle::lengths(factory, colours, depth);
    for (goal, &length) in Rng::with_seed(1).choose_multiple(&lengths, count.min(lengths.len())) {
        assert_eq!(shortest(goal, factory, length), Answer::Length(length), "{goal} in {factory:?}");
    }
}

fn compare_boards(depth: usize, count: usize) {
    for (layers, parts) in [(1, 4), (2, 1), (2, 2), (2, 3), (2, 4), (3, 2), (3, 4), (2, 5), (2, 6), (5, 4)] {
        let board = Board::new(layers, parts).unwrap();
        agrees_with_the_plain_search(&Factory::standard(board), &[], depth, count);
        let starts = [
            Factory::standard(board).start_shapes(true)[0].clone(),
            Factory::game(board).start_shapes(true)[6].clone(),
        ];
        let in_colour = Factory { from: Some(starts.into()), ..Factory::game(board) };
        agrees_with_the_plain_search(&in_colour, &[Colour::Red, Colour::Uncolored], depth - 2, count);
    }
}

/// A step of a random recipe, whose inputs are places in the list of start shapes and results.
#[derive(Clone)]
struct Line {
    op: Op,
    inputs: Vec<usize>,
    colour: Option<Colour>,
    /// Whether its results are listed the other way round.
    is_flipped: bool,
}

/// A random recipe that uses its steps soon. Low boards make it overflow, shatter and fall.
struct RandomRecipe {
    starts: Vec<Shape>,
    lines: Vec<Line>,
    ops: Vec<Op>,
    colours: Vec<Colour>,
}

impl RandomRecipe {
    fn new(factory: &Factory, in_colour: bool, rng: &mut Rng) -> Self {
        let mut ops: Vec<_> = factory.ops.iter().filter(|&op| op.suits_width(factory.board.parts() as u32)).collect();
        ops.retain(|&op| in_colour || op != Op::Paint);
        ops.extend([Op::Stack, Op::Swap, Op::PinPush, Op::Rotate]);
        let colours = if in_colour { vec![Colour::Red, Colour::Blue, Colour::Uncolored] } else { Vec::new() };
        Self { starts: rng.choose_multiple(factory.start_shapes(in_colour), 3), lines: Vec::new(), ops, colours }
    }

    fn add_step(&mut self, rng: &mut Rng) {
        let count = self.starts.len() + self.lines.iter().map(|line| line.op.outputs()).sum::<usize>();
        let op = *rng.choice(&self.ops).unwrap();
        let mut inputs = vec![count - 1 - usize::from(!self.lines.is_empty() && rng.u8(..5) == 0), rng.usize(..count)];
        inputs.truncate(op.inputs());
        rng.shuffle(&mut inputs);
        let colour = rng.choice(&self.colours).copied();
        self.lines.push(Line { op, inputs, colour, is_flipped: rng.bool() });
    }

    /// The last result. A `bypass` names a step that only passes on one of its inputs.
    fn result(&self, bypass: Option<(usize, usize)>) -> Shape {
        let mut made = self.starts.clone();
        for (index, line) in self.lines.iter().enumerate() {
            let inputs = Vec::from_iter(line.inputs.iter().map(|&input| made[input].clone()));
            let mut outputs = match bypass {
                Some((step, input)) if step == index => vec![inputs[input].clone(); line.op.outputs()],
                _ => Step::run(line.op, inputs, line.colour).unwrap().outputs.to_vec(),
            };
            outputs.rotate_left(line.is_flipped.into());
            made.extend(outputs);
        }
        made.pop().unwrap()
    }

    fn needs_every_step(&self) -> bool {
        let (goal, lines) = (self.result(None), self.lines.iter().enumerate());
        let mut bypasses = lines.flat_map(|(step, line)| (0..line.inputs.len()).map(move |input| (step, input)));
        bypasses.all(|bypass| self.result(Some(bypass)) != goal)
    }
}

fn random_factory(rng: &mut Rng) -> Factory {
    let board = Board::new(rng.usize(2..=5), *rng.choice(&[2, 3, 4, 4, 4, 5, 6]).unwrap()).unwrap();
    let preset = if rng.bool() { Factory::game(board) } else { Factory::standard(board) };
    Factory { accept: Accept::ALL[rng.usize(..5).saturating_sub(2)], ..preset }
}

fn check_random_recipes(seed: u64, count: usize, longest: usize) {
    let mut rng = Rng::with_seed(seed);
    let mut undecided = Vec::new();
    for _ in 0..count {
        let (factory, steps) = (random_factory(&mut rng), rng.usize(4..=longest));
        let mut recipe = RandomRecipe::new(&factory, rng.u8(..3) > 0, &mut rng);
        (0..steps).for_each(|_| recipe.add_step(&mut rng));
        let goal = recipe.result(None);
        match shortest(&goal, &factory, steps) {
            Answer::Length(_) => {}
            Answer::RuledOut => panic!("{goal} has {steps} steps in {factory:?}"),
            Answer::Undecided => undecided.push(goal.to_string()),
        }
    }
    assert!(undecided.len() <= count / 1000, "undecided: {undecided:?}");
}

/// Grows `count` recipes to between ten and fourteen steps, in which every step is needed.
///
/// The prover gets so much `work` after each step. A step for which it finds a shorter recipe is taken back, so that
/// the planted length stays the least one wherever the prover can tell.
fn check_planted_recipes(seed: u64, count: usize, work: u64) {
    let mut rng = Rng::with_seed(seed);
    // For each planted length, how often it was found again, and how often the work ran out.
    let (mut found, mut undecided, mut grown) = ([0; 15], [0; 15], 0);
    while grown < count {
        let (factory, longest) = (random_factory(&mut rng), rng.usize(10..=14));
        let mut recipe = RandomRecipe::new(&factory, true, &mut rng);
        // Paints lengthen a recipe at little cost to the prover, so that it reaches the planted length more often.
        recipe.ops.extend([Op::Paint; 12]);
        recipe.colours = Colour::paints().collect();
        for _ in 0..10 * longest {
            recipe.add_step(&mut rng);
            let (goal, steps) = (recipe.result(None), recipe.lines.len());
            match recipe.needs_every_step().then(|| shortest_within(&goal, &factory, steps, work)) {
                Some(Answer::RuledOut) => panic!("{goal} has {steps} steps in {factory:?}"),
                Some(Answer::Undecided) => undecided[steps] += 1,
                Some(Answer::Length(length)) if length == steps => found[steps] += 1,
                _ => _ = recipe.lines.pop(),
            }
            if recipe.lines.len() == longest {
                grown += 1;
                break;
            }
        }
    }
    println!("found {found:?}, undecided {undecided:?}");
    assert!(found[8..].iter().any(|&count| count > 0), "no long recipe was found again: {found:?}");
}

/// Lengths that another program found by exhaustive search, with its hanging parts and shattered crystals.
fn check_known_lengths(longest: usize, every: usize) {
    let rows = include_str!("../../../../tests/cases/shortest-5x4.tsv").lines().skip(1);
    let cases = rows.map(|row| row.split('\t').collect::<Vec<_>>()).map(|row| (row[0], row[1].parse().unwrap()));
    for (code, length) in cases.filter(|&(_, length)| length <= longest).step_by(every) {
        let goal = Shape::parse(code, Board::default()).unwrap();
        assert_eq!(shortest(&goal, &Factory::default(), length), Answer::Length(length), "{code}");
    }
}

#[test]
fn lengths_are_those_of_a_plain_search() {
    compare_boards(4, 60);
    check_known_lengths(6, 3);
}

#[test]
fn no_rule_loses_a_random_recipe() {
    check_random_recipes(2, 600, 6);
}

#[test]
fn no_rule_loses_a_planted_recipe() {
    check_planted_recipes(4, 25, 50_000);
}

#[test]
fn lanes_run_between_them_the_recipes_that_one_does() {
    let factory = Factory::default();
    for code in ["CrRuCrRu", "Cr------:CuCu----", "P-P-P-P-:CrCr----"] {
        let (grid, goals) = (Grid::<u32>::new(factory.board), [Shape::parse(code, factory.board).unwrap()]);
        let task = Task::new(&grid, &factory, &useful_starts(&factory, &goals), &goals);
        let Answer::Length(length) = shortest(&goals[0], &factory, 8) else { panic!("{code}") };
        let recipes = |lanes: usize| {
            let mut recipes = BTreeSet::new();
            for lane in 0..lanes {
                let mut regression = Regression::new(&task).unwrap();
                regression.aim_at(length);
                regression.take_share(lane, lanes);
                loop {
                    match regression.advance(&task, 200, &Deadline::never()) {
                        Outcome::Found(_) => _ = recipes.insert(format!("{:?}", regression.wiring())),
                        Outcome::Exhausted => break,
                        Outcome::Paused => {}
                    }
                }
            }
            recipes
        };
        assert!(!recipes(1).is_empty(), "{code}");
        assert_eq!(recipes(5), recipes(1), "{code}");
    }
}

#[test]
#[ignore = "slow without a release build"]
fn no_rule_loses_any_of_many_planted_recipes() {
    check_planted_recipes(5, 2000, 30_000);
}

#[test]
#[ignore = "slow without a release build"]
fn more_lengths_are_those_of_a_plain_search() {
    compare_boards(4, usize::MAX);
    check_known_lengths(7, 1);
}

#[test]
#[ignore = "slow without a release build"]
fn no_rule_loses_a_longer_random_recipe() {
    check_random_recipes(3, 5000, 8);
}
