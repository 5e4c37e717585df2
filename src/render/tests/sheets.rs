//! Stories, stages and views from the side.

use super::{number, step, widest};
use crate::budget::Budget;
use crate::physics::Op;
use crate::recipe::{Factory, Recipe};
use crate::render::{self, Sheet, View};
use crate::search::Solution;
use crate::shape::Shape;
use crate::story;
use crate::testing::{board, every_board, random_code, shape};
use fastrand::Rng;

fn why(shape: &Shape) -> Sheet {
    let (factory, budget) = (Factory::standard(shape.board()), Budget::default());
    render::why(&crate::search::craftable(shape, &factory, &budget), story::tell(shape, &factory, &budget).as_ref())
}

/// The text of a story's scenes.
fn words(sheet: &Sheet) -> String {
    sheet.sections[1..].iter().map(|section| format!("{} ", section.text)).collect()
}

#[test]
fn from_the_side_a_row_is_a_layer_and_the_ground_is_lowest() {
    let drawn = |code| Sheet::of_shapes(View::Side, &[shape(code)]).markup(80).to_string();
    assert_eq!(drawn("P-P-:--P-:-ScS"), "3  · ■ ◆ ■\n2  · · ⊥ ·\n1  ⊥ · ⊥ ·\n   1 2 3 4\n   P-P-:--P-:-ScS");
    assert_eq!(drawn("CrP---cb"), "1  ●r ⊥  ·  ◆b\n   1  2  3  4\n   CrP---cb");
    let wide = Sheet::of_shapes(View::Side, &[Shape::parse("S---------P", board(1, 11)).unwrap()]).markup(80);
    assert!(wide.to_string().contains("\n   1 2 3 4 5 6 7 8 9 1 1\n                     0 1\n"), "{wide}");
    let mut rng = Rng::with_seed(9);
    for board in every_board().step_by(3) {
        let full = Shape::parse(&random_code(&mut rng, board.layers(), board.parts(), true), board).unwrap();
        assert!(widest(&Sheet::of_shapes(View::Side, &[full]).markup(80).to_string()) <= 80);
    }
}

#[test]
fn a_claws_story_names_its_scaffolding_and_where_that_shatters() {
    let sheet = why(&shape("P-P-:--P-:-ScS"));
    let (last, text) = (sheet.sections.last().unwrap(), sheet.markup(80).to_string());
    let fate = format!(
        "The 5 crystals in column 1 are scaffolding, as high as the board so that a push shatters it in scene {}.",
        last.label
    );
    assert!(words(&sheet).contains(&fate) && last.text.contains("rises off the board"), "{text}");
    assert!(text.starts_with("true: it is a claw.") && text.contains("[◇]■ ◆ ■") && widest(&text) <= 80, "{text}");
}

#[test]
fn a_story_tells_what_drops_and_shows_it_before_it_does() {
    let sheet = why(&shape("-S--:SS--:-S--:cS--"));
    let text = sheet.markup(80).to_string();
    assert!(text.starts_with("true: the crystal in layer 4 of column 1 is over a gap."), "{text}");
    assert!(words(&sheet).contains("drop as one piece to layer 2, onto a ledge"), "{text}");
    assert!(words(&sheet).contains("That opens the gap in layer 3 of column 1, below a crystal."), "{text}");
    let figures: Vec<_> = sheet.sections.iter().flat_map(|section| &section.figures).collect();
    let drop = figures.windows(2).find(|pair| pair[1].link == "drop").unwrap();
    assert!(!drop[0].shape.stands() && drop[0].shape.settle() == drop[1].shape);
    assert!(widest(&text) <= 80 && widest(&sheet.markup(40).to_string()) <= 40);
}

#[test]
fn every_kind_of_sheet_is_an_svg_with_all_its_words() {
    let wide = Shape::parse(&random_code(&mut Rng::with_seed(3), 20, 20, true), board(20, 20)).unwrap();
    let sheets = [
        why(&shape("-S--:SS--:cS--")),
        why(&shape("S---:cccc")),
        render::trace(&[step(Op::DestroyHalf, &["Sc-S:-cc-:-S--"]), step(Op::Rotate, &["SS--"])]),
        Sheet::of_shapes(View::Plates, &[shape("SS--"), shape("CrRgP-cb"), wide.clone()]),
        Sheet::of_shapes(View::Side, &[shape("----"), wide]),
    ];
    for sheet in sheets {
        let text = sheet.svg();
        let svg = roxmltree::Document::parse(&text).unwrap();
        let shown = svg.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text());
        let shown = shown.collect::<String>().replace(' ', "");
        for section in &sheet.sections {
            let captions = section.figures.iter().map(|figure| &figure.caption);
            assert!(captions.chain([&section.text]).all(|words| shown.contains(&words.replace(' ', ""))), "{shown}");
            assert!(section.figures.iter().all(|figure| roxmltree::Document::parse(&figure.svg()).is_ok()));
        }
        assert!(number(svg.root_element(), "width") <= 840.0);
    }
}

/// A tower of crystal, and a block to set beside it. Their steps are interleaved.
fn interleaved() -> Recipe {
    let steps = vec![
        step(Op::DestroyHalf, &["SSSS"]),
        step(Op::PinPush, &["SSSS"]),
        step(Op::Stack, &["SS--", "SS--"]),
        step(Op::Stack, &["PPPP:SSSS", "PPPP:SSSS"]),
        step(Op::CrystalGenerator, &["SS--:SS--"]),
        step(Op::Stack, &["PPPP:SSSS:PPPP:SSSS", "PPPP:SSSS"]),
        step(Op::Rotate, &["SScc:SScc"]),
        step(Op::PinPush, &["PPPP:SSSS:PPPP:SSSS:PPPP"]),
        step(Op::Rotate, &["cSSc:cSSc"]),
        step(Op::Rotate, &["ccSS:ccSS"]),
        step(Op::Swap, &["SccS:SccS", "PPPP:PPPP:SSSS:PPPP:SSSS"]),
    ];
    Recipe::replay(&Factory::default(), &[shape("S-PP:S-PP:--SS:--PP:--SS")], steps).unwrap()
}

#[test]
fn putting_a_recipe_in_order_copies_no_step() {
    let places = |recipe: &Recipe| Vec::from_iter(recipe.steps().iter().map(|step| step.outputs.as_ptr()));
    let recipe = interleaved();
    let (before, after) = (places(&recipe), places(&recipe.depth_first()));
    assert!(before != after && after.iter().all(|place| before.contains(place)));
}

#[test]
fn a_long_recipe_comes_in_stages_with_its_sources_and_its_events() {
    let recipe = interleaved().depth_first();
    let text = render::report::solution(&Solution { recipe, lower_bound: 0 }, &Default::default(), 80).to_string();
    let expected = [
        "Stage 1 of 2: 2 of the target's 12 parts\n  5  · · □ □\n  4  · · △ △\n  3  · · □ □\n  2  ■ · △ △\n  1  ■ · △ △\n",
        "\n  1  destroy_half(SSSS) -> SS--\n",
        "\n  2  stack(SS-- #1, SS-- #1) -> SS--:SS--\n",
        "\n4-6  rotate ×3 (SScc:SScc #3) -> SccS:SccS\n",
        "\nStage 2 of 2: every part of the target\n",
        "\n     ! 4 parts are cut off at the top\n",
        "\n 11  swap(SccS:SccS #6, PPPP:PPPP:SSSS:PPPP:SSSS #10) ->",
        "\n     ! 4 crystals shatter\n",
    ];
    let places = expected.map(|part| text.find(part).unwrap_or_else(|| panic!("{part}\nis not in\n{text}")));
    assert!(places.is_sorted());
}
