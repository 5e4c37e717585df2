//! What other programs need of a chart.

use super::{number, random_recipe, step};
use crate::physics::Op;
use crate::recipe::{Factory, Recipe};
use crate::render;
use crate::testing::{board, shape};
use fastrand::Rng;

#[test]
fn a_swaps_inputs_are_named_for_the_results_in_use() {
    let (first, second) = (shape("PPSS:SS--"), shape("SSPP:--SS"));
    for (targets, [pinned, plain]) in [
        (vec![first.clone()], ["east", "west"]),
        (vec![second.clone()], ["west", "east"]),
        (vec![first, second], ["east / west", "west / east"]),
    ] {
        let steps = vec![step(Op::PinPush, &["SSSS"]), step(Op::Swap, &["PPPP:SSSS", "SSSS"])];
        let recipe = Recipe::replay(&Factory::default(), &targets, steps).unwrap();
        assert!(
            render::Diagram::of_recipe(&recipe)
                .mermaid()
                .contains(&format!("  n2 -->|{pinned}| n3\n  n1 -->|{plain}| n3\n"))
        );
        assert!(render::Diagram::of_recipe(&recipe).dot().contains(&format!("  n2 -> n3 [label=\" {pinned}\"];\n")));
        let chart = render::flow_chart(&recipe, Op::name);
        let [left, right] = [pinned, plain].map(|name| chart.find(&format!(">{name}</text>")).unwrap());
        assert!(left < right);
    }
}

#[test]
fn a_graph_past_mermaids_limits_gets_a_note() {
    let note = |board, length| {
        render::mermaid_note(
            &render::Diagram::of_recipe(&random_recipe(&mut Rng::with_seed(1), board, length)).mermaid(),
        )
    };
    assert_eq!(note(board(5, 4), 100), None);
    let (long, wide) = (note(board(5, 4), 260).unwrap(), note(board(20, 20), 150).unwrap());
    assert!(long.contains("maxEdges") && !long.contains("maxTextSize"), "{long}");
    assert!(wide.contains("maxTextSize") && !wide.contains("maxEdges"), "{wide}");
    assert_eq!([500, 501].map(|edges| render::mermaid_note(&"a --> b\n".repeat(edges)).is_some()), [false, true]);
}

#[test]
fn outlines_are_linked_as_svg_1_1_has_it() {
    let text = render::svg(&shape("SPc-"));
    let svg = roxmltree::Document::parse(&text).unwrap();
    let links: Vec<_> = svg.descendants().filter(|node| node.has_tag_name("use")).collect();
    assert_eq!(links.len(), 4);
    for link in links {
        let id = link.attribute(("http://www.w3.org/1999/xlink", "href")).unwrap();
        assert!(svg.descendants().any(|node| node.attribute("id") == id.strip_prefix('#')));
    }
}

#[test]
fn a_huge_chart_is_scaled_to_what_librsvg_can_draw() {
    let text = render::flow_chart(&random_recipe(&mut Rng::with_seed(2), board(20, 20), 300), Op::name);
    let svg = roxmltree::Document::parse(&text).unwrap();
    let [width, height] = ["width", "height"].map(|side| number(svg.root_element(), side));
    let view: Vec<f64> = svg.root_element().attribute("viewBox").unwrap().split(' ').flat_map(str::parse).collect();
    assert!(view[2] > 32_767.0 && width == 32_767.0, "{view:?}");
    assert!((height - view[3] * width / view[2]).abs() <= 1.0);
}
