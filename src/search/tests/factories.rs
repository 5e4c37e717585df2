//! Other start shapes and other operations.

use super::{AMPLE, board, factory, oracle, rows, seconds, shape, solve};
use crate::craft::Truth;
use crate::physics::{Accept, Op};
use crate::recipe::{Factory, Step};
use crate::shape::Part;
use crate::{Board, Colour, Shape};

/// Every code of the board whose cells are among `cells`.
fn all_shapes(board: Board, cells: &[&str]) -> Vec<Shape> {
    let size = (board.layers() * board.parts()) as u32;
    let code = |number: usize| {
        let cells: Vec<_> = (0..size).map(|place| cells[number / cells.len().pow(place) % cells.len()]).collect();
        cells.chunks(board.parts()).map(<[&str]>::concat).collect::<Vec<_>>().join(":")
    };
    (0..cells.len().pow(size)).map(|number| shape(&code(number), board)).collect()
}

/// Compares some shapes that a random factory makes, and some that it does not, with its plain closure.
fn agrees_with_the_closure(board: Board, cells: &[&str], colours: &[Colour], rng: &mut fastrand::Rng) {
    let mut shapes = all_shapes(board, cells);
    rng.shuffle(&mut shapes);
    let from = (!colours.is_empty() || rng.bool()).then(|| shapes[..rng.usize(1..3)].to_vec());
    let mut factory = Factory { from, ..Factory::standard(board) };
    for op in Op::ALL {
        factory.ops = factory.ops.switched(op, rng.u8(..5) < 3);
    }
    factory.accept = Accept::ALL[rng.usize(..3)];
    let made: Vec<_> = oracle::closure(&factory, colours).iter().map(|shape| factory.accept.canonical(shape)).collect();
    let (inside, outside): (Vec<_>, Vec<_>) =
        shapes.iter().partition(|shape| made.contains(&factory.accept.canonical(shape)));
    for (targets, expected) in [(inside, Truth::True), (outside, Truth::False)] {
        for target in targets.into_iter().take(12) {
            let verdict = crate::search::craftable(target, &factory, &seconds(AMPLE));
            assert_eq!(verdict.answer, expected, "{target} in {factory:?}: {}", verdict.reason);
        }
    }
}

#[test]
fn random_factories_on_tiny_boards_are_decided_rightly() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..8 {
        for (layers, parts) in [(2, 2), (1, 4), (1, 3), (3, 1)] {
            agrees_with_the_closure(board(layers, parts), &["-", "S", "P", "c"], &[], &mut rng);
        }
        for (layers, parts) in [(1, 2), (2, 1)] {
            let cells = ["--", "Hu", "Hr", "Xu", "Xr", "P-", "cr", "cu"];
            agrees_with_the_closure(board(layers, parts), &cells, &[Colour::Red, Colour::Uncolored], &mut rng);
        }
    }
}

#[test]
fn short_start_shapes_say_nothing_of_a_game_code() {
    let factory = factory(Board::default(), "SSSS", "");
    for target in ["CuCuCuCu", "--------"].map(|code| shape(code, factory.board)) {
        let verdict = crate::search::craftable(&target, &factory, &seconds(AMPLE));
        assert_eq!((verdict.answer, verdict.reason.to_string().contains("alike")), (Truth::Unknown, true));
        assert_eq!(solve(&target, &factory, &seconds(AMPLE)).unwrap_err().answer, Truth::Unknown);
    }
}

#[test]
fn only_a_raw_shape_is_called_a_start_shape() {
    let factory = Factory::standard(Board::default());
    let reason =
        |code| crate::search::craftable(&shape(code, factory.board), &factory, &seconds(AMPLE)).reason.to_string();
    assert_eq!(reason("CuCuCuCu"), "it is a start shape");
    assert!(reason("CrCrRbRb").starts_with("its structure, SSSS, takes"));
}

#[test]
fn a_false_names_its_reason() {
    for (from, ops, code, reason) in [
        ("", "-pin_push", "PPPP:SSSS", "no start shape has pins, and pin_push is switched off"),
        ("", "-crystal_generator", "SScc", "no start shape has crystals"),
        ("", "-paint", "CrCrCrCr", "no start shape has red solids, and paint is switched off"),
        ("crcrcrcr", "-crystal_generator", "cbcb----", "no start shape has blue crystals"),
        ("CuCuCuCu", "", "CuCuRuRu", "no start shape supplies type R"),
        ("PPPP", "", "S---", "no start shape supplies solids"),
        ("", "-stack,-pin_push", "SS--:SS--", "higher than every start shape"),
        ("", "-stack", "SS--:S---", "stack is switched off, and nothing else puts the solid in layer 2, part 1"),
        ("", "-swap", "cmcccmcc", "its colours cannot have grown in any order"),
        ("", "-rotate", "S---", "no operation turns by one place"),
        ("", "-swap,-destroy_half", "SS--", "no operation that cuts"),
        ("S---:cccc", "", "----:SSSS", "does not stand"),
        ("S-S-", "-swap,-destroy_half,-pin_push", "SS--", "full listing"),
    ] {
        let factory = factory(Board::default(), from, ops);
        let verdict = crate::search::craftable(&shape(code, factory.board), &factory, &seconds(AMPLE));
        assert_eq!(verdict.answer, Truth::False, "{code}");
        assert!(verdict.reason.to_string().contains(reason), "{code}: {}", verdict.reason);
    }
}

#[test]
fn start_shapes_that_cannot_be_made_void_the_usual_answer() {
    for (from, code, length) in
        [("S---:cccc", "S---:cccc", 0), ("S---:cccc", "-S--:cccc", 1), ("----:S---", "----:--S-", 2)]
    {
        let factory = factory(Board::default(), from, "");
        assert_eq!(solve(&shape(code, factory.board), &factory, &seconds(AMPLE)).unwrap().length(), length, "{code}");
    }
    let factory = factory(Board::default(), "XkXkXkXk", "");
    assert_eq!(solve(&shape("XkXk----:XkXk----", factory.board), &factory, &seconds(AMPLE)).unwrap().length(), 2);
}

#[test]
fn a_short_code_takes_coloured_start_shapes_by_their_structure() {
    let factory = factory(Board::default(), "CuRr----", "");
    assert_eq!(solve(&shape("-SS-", factory.board), &factory, &seconds(0)).unwrap().length(), 1);
}

#[test]
fn hard_shapes_are_still_built_where_the_usual_recipe_can_be_rewritten() {
    let hard: Vec<_> =
        rows(include_str!("../../../tests/cases/craftable-5x4.tsv")).filter(|row| row[1] == "true").collect();
    for (index, (from, ops)) in [
        ("", "+cut,-destroy_half"),
        ("", "+rotate_ccw,-rotate"),
        ("", "-destroy_half"),
        ("S---", ""),
        ("SS--:SS--", ""),
        ("PcSP", "+cut"),
    ]
    .into_iter()
    .enumerate()
    {
        let factory = factory(Board::default(), from, ops);
        for row in hard.iter().skip(index).step_by(300) {
            let verdict = crate::search::craftable(&shape(row[0], factory.board), &factory, &seconds(AMPLE));
            assert_eq!(verdict.answer, Truth::True, "{} from {from} with {ops}", row[0]);
        }
    }
}

/// The results of a random recipe in colour that have a crystal, or in a factory that grows none, a pin.
fn made_in(factory: &Factory, rng: &mut fastrand::Rng) -> impl Iterator<Item = Shape> {
    let (ops, mut made) = (Vec::from_iter(factory.ops.iter()), factory.start_shapes(true));
    let wanted = if factory.ops.has(Op::CrystalGenerator) { Part::Crystal } else { Part::Pin };
    let results = std::iter::repeat_with(move || {
        let op = ops[rng.usize(..ops.len())];
        let inputs = [made.len() - 1, rng.usize(..made.len())].map(|index| made[index].clone());
        let colour =
            matches!(op, Op::Paint | Op::CrystalGenerator).then(|| [Colour::Red, Colour::Blue][rng.usize(..2)]);
        let result = Step::run(op, inputs[..op.inputs()].to_vec(), colour).unwrap().outputs[0].clone();
        made.push(if result.is_empty() || rng.u8(..20) == 0 { made[rng.usize(..4)].clone() } else { result.clone() });
        result
    });
    results.filter(move |shape| shape.cells().any(|(part, _)| part == wanted))
}

#[test]
fn what_a_random_recipe_makes_with_a_machine_off_has_a_recipe() {
    let rng = &mut fastrand::Rng::with_seed(5);
    for (layers, parts, ops) in [
        (5, 4, "-swap"),
        (4, 4, "-swap,-rotate,-destroy_half,+rotate_ccw,+cut"),
        (3, 5, "-swap,+cut"),
        (5, 4, "-stack"),
        (5, 4, "-rotate"),
        (4, 4, "-pin_push"),
        (4, 4, "-crystal_generator"),
    ] {
        let factory = factory(board(layers, parts), "", ops);
        for target in made_in(&factory, rng).step_by(10).take(12) {
            let verdict = crate::search::craftable(&target, &factory, &seconds(AMPLE));
            assert_eq!(verdict.answer, Truth::True, "{target} with {ops}: {}", verdict.reason);
            assert!(crate::search::start(&[target], &factory, &seconds(AMPLE)).unwrap().solution().is_ok());
        }
    }
}

#[test]
fn with_a_machine_off_every_shape_that_counts_is_tried() {
    for (ops, accept, code, expected) in [
        ("-rotate", Accept::Rotated, "-SS-:-SS-:-cc-", Truth::True),
        ("-rotate", Accept::Rotated, "-SS-:cSSc:-SS-:cSSc", Truth::False),
        ("-swap", Accept::Vortex, "P---:SS--:P---:Sc--", Truth::True),
        ("-swap", Accept::Vortex, "ccc-:--SS", Truth::False),
        ("-pin_push", Accept::Vortex, "SS--:SS--:PS--:cS--", Truth::False),
    ] {
        let factory = Factory { accept, ..factory(Board::default(), "", ops) };
        let verdict = crate::search::craftable(&shape(code, factory.board), &factory, &seconds(AMPLE));
        assert_eq!(verdict.answer, expected, "{code} with {ops}: {}", verdict.reason);
    }
}
