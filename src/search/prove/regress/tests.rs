//! A rule that loses a recipe gives a false "minimal", so the rules meet plain searches and random recipes.

use super::Regression;
use crate::budget::Deadline;
use crate::physics::{Accept, Op};
use crate::recipe::{Factory, Step};
use crate::search::prove::any::Outcome;
use crate::search::task::{Task, useful_starts};
use crate::search::tests::oracle;
use crate::shape::{Board, Colour, Grid, Shape};
use fastrand::Rng;

/// Turns of the prover for one length of one goal. A rare goal of eight steps needs far more than a test can spend.
const MOST_TURNS: usize = 200_000;

#[derive(Debug, PartialEq)]
enum Answer {
    Length(usize),
    RuledOut,
    Undecided,
}

/// The length of the shortest recipe, if it is at most `longest`. Short turns make it pause all the time.
fn shortest(goal: &Shape, factory: &Factory, longest: usize) -> Answer {
    let (grid, goals) = (Grid::<u32>::new(factory.board), std::slice::from_ref(goal));
    let task = Task::new(&grid, factory, &useful_starts(factory, goals), goals);
    if task.open_goals().count() == 0 {
        return Answer::Length(0);
    }
    let mut regression = Regression::new(&task).unwrap();
    let answer = (1..=longest).find_map(|length| {
        regression.aim_at(length);
        for _ in 0..MOST_TURNS {
            match regression.advance(&task, 200, &Deadline::never()) {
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

/// The last result of a random recipe that uses its steps soon. Low boards make it overflow, shatter and fall.
fn random_goal(factory: &Factory, in_colour: bool, steps: usize, rng: &mut Rng) -> Shape {
    let mut made = rng.choose_multiple(factory.start_shapes(in_colour), 2);
    let starts = made.len();
    let mut ops: Vec<_> = factory.ops.iter().filter(|&op| op.suits_width(factory.board.parts() as u32)).collect();
    ops.retain(|&op| in_colour || op != Op::Paint);
    ops.extend([Op::Stack, Op::Swap, Op::PinPush, Op::Rotate]);
    for _ in 0..steps {
        let op = *rng.choice(&ops).unwrap();
        let newest = made.len() - 1 - usize::from(made.len() > starts && rng.u8(..5) == 0);
        let mut inputs = vec![made[newest].clone(), rng.choice(&made).unwrap().clone()];
        inputs.truncate(op.inputs());
        rng.shuffle(&mut inputs);
        let colour = rng.choice([Colour::Red, Colour::Blue, Colour::Uncolored]).filter(|_| in_colour);
        let mut outputs = Step::run(op, inputs, colour).unwrap().outputs;
        rng.shuffle(&mut outputs);
        made.extend(outputs);
    }
    made.pop().unwrap()
}

fn check_random_recipes(seed: u64, count: usize, longest: usize) {
    let mut rng = Rng::with_seed(seed);
    let mut undecided = Vec::new();
    for _ in 0..count {
        let board = Board::new(rng.usize(2..=5), *rng.choice(&[2, 3, 4, 4, 4, 5, 6]).unwrap()).unwrap();
        let preset = if rng.bool() { Factory::game(board) } else { Factory::standard(board) };
        let factory = Factory { accept: Accept::ALL[rng.usize(..5).saturating_sub(2)], ..preset };
        let (steps, in_colour) = (rng.usize(4..=longest), rng.u8(..3) > 0);
        let goal = random_goal(&factory, in_colour, steps, &mut rng);
        match shortest(&goal, &factory, steps) {
            Answer::Length(_) => {}
            Answer::RuledOut => panic!("{goal} has {steps} steps in {factory:?}"),
            Answer::Undecided => undecided.push(goal.to_string()),
        }
    }
    assert!(undecided.len() <= count / 1000, "undecided: {undecided:?}");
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
