mod charts;
mod sheets;

use crate::craft::{Reason, Verdict};
use crate::physics::{Op, OpSet};
use crate::recipe::{Factory, Recipe, Step};
use crate::render::{self, Role};
use crate::search::Solution;
use crate::shape::{Wide, Word};
use crate::testing::{board, every_board, random_code, shape};
use crate::{Board, Colour, Shape};
use fastrand::Rng;

fn step(op: Op, inputs: &[&str]) -> Step {
    Step::run(op, inputs.iter().map(|code| shape(code)).collect(), None).unwrap()
}

/// A recipe whose steps take random earlier shapes, and whose target is the last.
fn random_recipe(rng: &mut Rng, board: Board, length: usize) -> Recipe {
    let factory = Factory::standard(board);
    let mut made = factory.start_shapes(true);
    let mut steps = Vec::new();
    while steps.len() < length {
        let op = rng.choice(factory.ops.iter().collect::<Vec<_>>()).unwrap();
        let inputs =
            (0..op.inputs()).map(|_| made[rng.usize(made.len().saturating_sub(8)..made.len())].clone()).collect();
        let step =
            Step::run(op, inputs, matches!(op, Op::Paint | Op::CrystalGenerator).then_some(Colour::Red)).unwrap();
        made.extend(step.outputs.iter().filter(|output| !output.is_empty()).cloned());
        steps.push(step);
    }
    Recipe::replay(&factory, &made[made.len() - 1..], steps).unwrap()
}

/// A shape's picture, without the code above it.
fn picture(shape: Shape) -> String {
    render::shapes(&[shape], 80).to_string().split_once('\n').unwrap().1.into()
}

fn widest(text: &str) -> usize {
    text.lines().map(|line| line.chars().count()).max().unwrap()
}

#[test]
fn layers_run_clockwise_from_the_top_right() {
    assert_eq!(picture(shape("SPc-:S---")), " · ■ │ · ■\n ◆ ⊥ │ · ·\n  1     2");
    let drawn = |code, parts| picture(Shape::parse(code, board(4, parts)).unwrap());
    assert_eq!(drawn("HrFgGbP-cw--", 6), "  ·  ⬢r\n ◆w   ✿g\n  ⊥  ✱b");
    assert_eq!(drawn("SPc", 3), " ◆ ■\n  ⊥");
    let painted = render::shapes(&[shape("Cr------")], 80);
    assert!(painted.lines()[1].iter().any(|span| span.text == "●r" && span.role == Role::Paint(Colour::Red)));
}

#[test]
fn every_cell_of_every_board_is_drawn_within_the_width() {
    let mut rng = Rng::with_seed(4);
    for board in every_board() {
        let full = Shape::parse(&random_code(&mut rng, board.layers(), board.parts(), true), board).unwrap();
        for (shape, width) in [(&full, 80), (&full, 41), (&full.structure(), 80)] {
            let drawn = render::shapes(std::slice::from_ref(shape), width);
            assert!(widest(&drawn.to_string()) <= width, "{drawn}");
            let spans = drawn.lines().iter().flatten().filter(|span| span.role != Role::Strong);
            let drawn: String = spans.map(|span| span.text.as_str()).collect();
            assert_eq!(drawn.matches(|glyph| "·⊥◆■●★◥⬢✿✱XY".contains(glyph)).count(), board.layers() * board.parts());
        }
    }
}

#[test]
fn a_verdict_marks_its_cells() {
    let marked = Wide::bit(0) | Wide::bit(3) | Wide::bit(5);
    let verdict = Verdict::from(Reason::Falls(shape("SSSS:-c--"), marked));
    let expected = "false: it does not stand: nothing supports the solid in layer 1, part 1\n\n  parts without support\n  SSSS:-c--\n  [■ ■]│ · ·\n   ■ ■ │ ·[◆]\n    1     2";
    assert_eq!(render::verdict(&verdict, 80).to_string(), expected);
    let comment = "# SSSS: not craftable: it does not stand: nothing supports the solid in layer 1, part 1\n";
    assert_eq!(render::script::no_recipe(&[shape("SSSS")], &verdict), comment);
}

/// The caption and the code of each frame.
fn frames(step: &Step) -> Vec<(String, String)> {
    let text = render::trace(std::slice::from_ref(step)).markup(1000).to_string();
    let frame = |frame: &str| {
        let mut lines = frame.lines().map(str::trim);
        (lines.next().unwrap().split_once("  ").unwrap().1.to_owned(), lines.next().unwrap().to_owned())
    };
    text.split("\n\n").skip(1).map(frame).collect()
}

#[test]
fn a_trace_shows_what_is_cut_off_what_shatters_and_what_falls() {
    let expected = [
        ("the top layer rises above the board and is cut off", "S---:c---:cS--:c---:c---"),
        ("crystals fused to it shatter", "S---:c---:cS--:c---"),
        ("everything rises on new pins", "P---:S---:----:-S--"),
        ("a piece falls from layer 4 to 1", "P---:S---:----:-S--"),
        ("the result", "PS--:S---"),
    ];
    let expected = expected.map(|(caption, code)| (caption.to_owned(), code.to_owned()));
    assert_eq!(frames(&step(Op::PinPush, &["S---:c---:cS--:c---:c---"])), expected);
    assert_eq!(frames(&step(Op::DestroyHalf, &["SccS"]))[0].0, "crystals fused across the cut shatter");
}

#[test]
fn acting_out_the_events_ends_where_the_physics_does() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..300 {
        let board = board(rng.usize(1..=20), rng.usize(1..=20));
        let [a, b] = [(); 2].map(|()| {
            let height = rng.usize(1..=board.layers());
            Shape::parse(&random_code(&mut rng, height, board.parts(), true), board).unwrap()
        });
        let settled = render::trace_settle(&a).markup(2000).to_string();
        assert!(settled.starts_with(&format!("settle({a}) -> {}\n", a.settle())));
        let stack = Step::run(Op::Stack, vec![a, b], None).unwrap();
        if let Some((_, code)) = frames(&stack).iter().rfind(|(caption, _)| caption.contains("top shape falls")) {
            assert_eq!(*code, stack.outputs[0].to_string());
        }
    }
}

#[test]
fn a_script_carries_its_board_and_factory() {
    let ops = OpSet::default().switched(Op::Swap, false).switched(Op::Cut, true);
    let factory = Factory { from: Some(vec![shape("SSPP"), shape("cccc")]), ops, ..Factory::default() };
    let recipe = Recipe::replay(&factory, &[shape("--PP")], vec![step(Op::Cut, &["SSPP"])]).unwrap();
    let expected = "# --PP: 1 step, not proven minimal (lower bound 0)\nset layers 5\nset parts 4\n\
                    set from SSPP,cccc\nset ops +cut,-swap\nset goal --PP\ncut(SSPP) -> (SS--, --PP)\n";
    assert_eq!(render::script::script(&Solution { recipe, lower_bound: 0 }, &Default::default()), expected);
}

#[test]
fn a_huge_recipe_keeps_every_step_and_fits_the_width() {
    let recipe = random_recipe(&mut Rng::with_seed(6), board(20, 20), 300);
    let shown = render::report::solution(&Solution { recipe: recipe.clone(), lower_bound: 0 }, &Default::default(), 80)
        .to_string();
    assert!(widest(&shown) <= 80);
    let entries = super::listing::stages(&recipe).into_iter().flat_map(|stage| stage.entries).collect::<Vec<_>>();
    assert!(entries.iter().flat_map(|entry| entry.steps.clone()).eq(0..300));
    assert_eq!(shown.matches("->").count(), entries.len());
    assert!(shown.contains("\npictures are left out for the first"));
}

#[test]
fn graphs_link_each_input_to_the_step_that_made_it() {
    let steps = vec![step(Op::DestroyHalf, &["SSSS"]), step(Op::Stack, &["SSSS", "SS--"])];
    let recipe = Recipe::replay(&Factory::default(), &[shape("SSSS:SS--")], steps).unwrap();
    let mermaid = render::Diagram::of_recipe(&recipe).mermaid();
    let expected = "flowchart TD\n  n0([\"1: destroy_half\"])\n  n1[\"SSSS\"]:::start\n  n2[\"SS--\"]\n  n3([\"2: stack\"])\n  \
                    n4[\"SSSS:SS--\"]:::target\n  n1 --> n0\n  n0 --> n2\n  n1 -->|bottom| n3\n  n2 -->|top| n3\n  n3 --> n4\n";
    assert!(mermaid.starts_with(expected), "{mermaid}");
    assert!(
        render::Diagram::of_recipe(&recipe)
            .dot()
            .contains("  n1 -> n0;\n  n0 -> n2;\n  n1 -> n3 [label=\" bottom\"];\n")
    );
}

fn number(node: roxmltree::Node, attribute: &str) -> f64 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

#[test]
fn a_shapes_svg_has_an_outline_or_a_pin_for_each_part() {
    let mut rng = Rng::with_seed(7);
    for board in every_board().step_by(7) {
        let shape = Shape::parse(&random_code(&mut rng, board.layers(), board.parts(), true), board).unwrap();
        let text = render::svg(&shape);
        let svg = roxmltree::Document::parse(&text).unwrap();
        let count = |tag| svg.descendants().filter(|node| node.has_tag_name(tag)).count();
        let parts = |letter| shape.structure().to_string().matches(letter).count();
        assert_eq!((count("use"), count("circle")), (parts('S') + 3 * parts('c'), parts('P') + 1));
        assert!(!text.contains("NaN") && !text.contains("inf"));
    }
}

#[test]
fn a_charts_cards_lie_on_the_page_and_apart() {
    let mut rng = Rng::with_seed(8);
    for (board, length) in
        [(board(5, 4), 0), (board(5, 4), 60), (board(4, 6), 25), (board(1, 1), 8), (board(20, 20), 30)]
    {
        let text = render::flow_chart(&random_recipe(&mut rng, board, length), Op::name);
        let svg = roxmltree::Document::parse(&text).unwrap();
        let page = ["width", "height"].map(|side| number(svg.root_element(), side));
        let cards = svg.descendants().filter(|node| node.has_tag_name("rect") && node.has_attribute("x"));
        let cards: Vec<_> = cards.map(|card| ["x", "y", "width", "height"].map(|name| number(card, name))).collect();
        assert!(cards.len() > length);
        for (index, a) in cards.iter().enumerate() {
            assert!((0..2).all(|axis| a[axis] >= 0.0 && a[axis] + a[axis + 2] <= page[axis]));
            let overlaps =
                |b: &[f64; 4]| (0..2).all(|axis| a[axis] < b[axis] + b[axis + 2] && b[axis] < a[axis] + a[axis + 2]);
            assert!(!cards[..index].iter().any(overlaps));
        }
    }
}
