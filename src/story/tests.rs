use super::*;
use crate::craft::RandomRecipes;
use crate::physics::Op;
use crate::recipe::{Recipe, Step};
use crate::testing::{board, shape};

fn story(shape: &Shape) -> Option<Story> {
    tell(shape, &Factory::standard(shape.board()), &Budget::default())
}

/// The shapes that the operations themselves make of a step's inputs, at any turn and turned back.
fn outcomes(story: &Story, step: &StoryStep) -> Vec<Shape> {
    let [first, last] = [step.inputs[0], step.inputs[step.inputs.len() - 1]].map(|input| &story.steps[input].shape);
    let parts = first.board().parts();
    let turned = |turn: usize| {
        let (a, b) = (first.rotate_by(turn), last.rotate_by(turn));
        let results = match step.action {
            Action::Pieces => vec![],
            Action::Grow => vec![a.crystal_generator(None).unwrap()],
            Action::Push => vec![a.pin_push()],
            Action::Cut(_) => <[_; 2]>::from(a.cut()).into(),
            Action::Join => <[_; 2]>::from(a.swap(&b).unwrap()).into(),
            Action::Stack(pieces) => vec![a.stack(&Shape::bare(a.board(), pieces).rotate_by(turn)).unwrap()],
        };
        results.into_iter().map(move |result| result.rotate_by(parts - turn))
    };
    (0..parts).flat_map(turned).collect()
}

/// Every step is what an operation gives, and every crystal of the target is accounted for.
fn check(target: &Shape) -> Story {
    let story = story(target).unwrap_or_else(|| panic!("{target} has no story"));
    assert_eq!(story.shape(), target);
    let mut lasting_crystals = 0;
    for step in &story.steps {
        let form = step.shape.form::<Wide>();
        if step.action == Action::Pieces {
            assert!(step.shape.stands() && form.crystals().none(), "{target}");
            continue;
        }
        assert!(outcomes(&story, step).contains(&step.shape), "{target}: {step:?}");
        if step.action == Action::Grow {
            lasting_crystals += (step.lasting & !story.steps[step.inputs[0]].shape.form::<Wide>().firm).count();
        }
        for &(end, cells) in &step.shattered_later {
            assert!((cells & (step.lasting | !form.crystals())).none(), "{target}");
            assert!(cells.count() <= story.steps[end].effects.shattered.count(), "{target}");
        }
    }
    assert_eq!(lasting_crystals, target.form::<Wide>().crystals().count(), "{target}");
    story
}

fn actions(story: &Story) -> usize {
    story.steps.iter().filter(|step| step.action != Action::Pieces).count()
}

#[test]
fn a_gap_under_a_crystal_is_scaffolding_that_one_cut_shatters() {
    let story = check(&shape("-S--:SS--:cS--"));
    let shapes: Vec<_> = story.steps.iter().map(|step| step.shape.to_string()).collect();
    assert_eq!(shapes, ["-SS-:SSSS:-SSS", "cSSc:SSSS:cSSS", "-S--:SS--:cS--"]);
    assert_eq!(story.steps[1].shattered_later, [(2, Wide::from_low(0b1001))]);
}

#[test]
fn a_claw_ends_in_the_push_that_shatters_its_scaffolding() {
    let story = check(&shape("P-P-:--P-:-ScS"));
    let push = story.steps.last().unwrap();
    assert_eq!((push.action, push.effects.shattered.count()), (Action::Push, 5));
    assert!(actions(&story) <= 11);
}

#[test]
fn a_solid_that_stops_in_mid_air_falls_with_a_partner() {
    let story = check(&shape("-S--:SS--:-S--:cS--"));
    let falls: Vec<_> = story.steps.iter().flat_map(|step| &step.effects.falls).collect();
    assert!(matches!(falls[..], [fall] if fall.from.count() == 2), "{falls:?}");
    assert!(actions(&story) <= 16);
    assert_eq!(check(story.shape()), story);
}

#[test]
fn hard_shapes_of_every_kind_and_board_have_true_stories() {
    let rows =
        include_str!("../../tests/cases/craftable-5x4.tsv").lines().map(|row| row.split('\t').collect::<Vec<_>>());
    let craftable = rows.filter(|row| row[1] == "true" && row[0].contains('c'));
    craftable.step_by(120).for_each(|row| _ = check(&shape(row[0])));
    for board in [board(3, 1), board(4, 2), board(4, 3), board(4, 6), board(3, 7), board(8, 4)] {
        let mut checked = 0;
        with_grid!(board, grid => {
            for form in RandomRecipes::new(grid, 1).skip(200).step_by(7).filter(|form| form.crystals().any()).take(2) {
                checked += actions(&check(&Shape::bare(board, form)));
            }
        });
        assert!(checked >= 2);
    }
}

#[test]
fn only_a_craftable_shape_with_crystals_has_a_story() {
    assert!(story(&shape("S---:SSSS")).is_none() && story(&shape("S---:cccc")).is_none());
    let own = Factory { from: Some(vec![shape("cccc")]), ..Factory::default() };
    assert!(tell(&shape("cccc"), &own, &Budget::default()).is_none());
    assert_eq!(story(&shape("CucrCuCu")).unwrap().shape(), &shape("ScSS"));
}

/// A recipe that runs each operation on the last result, and on the shape given with it.
fn chain(steps: &[(Op, &str)]) -> Recipe {
    let (mut last, mut all) = (shape("SSSS"), Vec::new());
    for &(op, other) in steps {
        let inputs = [last].into_iter().chain((!other.is_empty()).then(|| shape(other))).collect();
        all.push(Step::run(op, inputs, None).unwrap());
        last = all[all.len() - 1].outputs[0].clone();
    }
    Recipe::replay(&Factory::default(), &[last], all).unwrap()
}

#[test]
fn a_stage_builds_the_parts_that_pass_through_it_to_the_target() {
    use Op::*;
    let first = [(DestroyHalf, ""), (Rotate, ""), (DestroyHalf, ""), (Stack, "SS--"), (PinPush, ""), (Stack, "SS--")];
    let second = [(Rotate, ""), (Rotate, ""), (Stack, "SSSS"), (CrystalGenerator, ""), (Rotate, "")];
    let recipe = chain(&[&first[..], &second].concat());
    assert_eq!(recipe.targets(), [shape("cccc:Sccc:SccS:SccS:SSSS")]);
    let stages = stages(&recipe);
    assert_eq!(stages.iter().map(|stage| stage.steps.clone()).collect::<Vec<_>>(), [0..5, 5..11]);
    // The pin has become a crystal. The fourth layer is the result of step 1 again, and the fifth a start shape.
    let built = Shape::bare(Board::default(), recipe.targets()[0].form::<Wide>().only(stages[0].builds[0]));
    assert_eq!(built, shape("----:S---:S--S:S--S"));
    assert_eq!(stages[1].builds[0].count(), 20);
}
