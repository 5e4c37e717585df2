//! The forward search in any factory, against random recipes.

use super::any::{Exact, Outcome, counting_bound};
use crate::physics::{Accept, Op, OpSet};
use crate::recipe::{Factory, Step};
use crate::search::task::{Task, useful_starts};
use crate::shape::{Board, Colour, Grid, Shape};
use std::sync::Arc;

/// The results of the last steps of a random recipe that leans on its newest shapes.
fn random_targets(factory: &Factory, steps: usize, rng: &mut fastrand::Rng) -> Vec<Shape> {
    let mut made = factory.start_shapes(true);
    for _ in 0..steps {
        let op = rng.choice(factory.ops.iter().collect::<Vec<_>>()).unwrap();
        let mut inputs = vec![made[made.len() - rng.usize(1..3)].clone(), made[rng.usize(..made.len())].clone()];
        rng.shuffle(&mut inputs[..op.inputs()]);
        inputs.truncate(op.inputs());
        made.extend(Step::run(op, inputs, rng.choice([Colour::Red, Colour::Blue, Colour::Uncolored])).unwrap().outputs);
    }
    made.split_off(made.len() - rng.usize(1..4))
}

fn finds_a_recipe(task: &Task<'static, u32>, length: usize) -> bool {
    let finds = |share| matches!(Exact::new(Arc::new(task.clone()), length, share, 3).unwrap().run(usize::MAX), Outcome::Found(draft) if draft.needed(task).is_some());
    counting_bound(task) <= length && (0..3).any(finds)
}

#[test]
fn no_rule_prunes_every_recipe_of_a_length_that_has_one() {
    let mut rng = fastrand::Rng::with_seed(4);
    let board = Board::new(3, 4).unwrap();
    let own = ["CrRu--cb", "WuWuP-Cu:cr------"].map(|code| Shape::parse(code, board).unwrap());
    let grid = Box::leak(Box::new(Grid::new(board)));
    for _ in 0..300 {
        let ops = OpSet::default().switched(Op::Cut, rng.bool()).switched(Op::RotateCcw, rng.bool());
        let factory = Factory {
            from: rng.bool().then(|| own.to_vec()),
            ops,
            accept: Accept::ALL[rng.usize(..3)],
            ..Factory::game(board)
        };
        let steps = rng.usize(1..6);
        let targets = random_targets(&factory, steps, &mut rng);
        let task = Task::new(grid, &factory, &useful_starts(&factory, &targets), &targets);
        assert!(finds_a_recipe(&task, steps), "{targets:?} in {factory:?}");
        assert!(finds_a_recipe(&task.unpainted(), steps - task.paints_required()), "{targets:?} in {factory:?}");
    }
}
