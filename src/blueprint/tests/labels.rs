use super::simulator::PAINTER;
use super::{blueprint, faults, islands, outputs, run};
use crate::blueprint::{Blueprint, data};

/// `buildings`, with labels as their anchor and text.
fn labelled(buildings: &str, labels: &[(&str, &str)]) -> Blueprint {
    let mut whole = blueprint(buildings);
    for (anchor, text) in labels {
        let mut label = blueprint(&format!("LabelDefault {anchor} E")).buildings.remove(0);
        label.data = data::from_text(text);
        whole.buildings.push(label);
    }
    whole
}

#[test]
fn a_label_vouches_for_one_end() {
    let found = |buildings, labels: &[_]| faults(&run(&labelled(buildings, labels), "-", "-"));
    let (two_belts, input) = ("belt 0 0 0 E; belt 0 0 1 E", ("2 0 2", "In: CuCuCuCu"));
    assert_eq!(found(two_belts, &[input]), ["0 0 1: an unfed belt: nothing leads into it"]);
    assert_eq!(found(two_belts, &[("-2 0 2", "Out: CuCuCuCu")]), ["0 0 1: the belt ends nowhere"]);
    let upstairs = "PipeForward 0 1 0 E; PipeForward 0 1 1 E; belt 0 0 1 E; PainterDefault 1 0 1 E; belt 2 0 1 E";
    assert_eq!(found(upstairs, &[input, ("2 1 2", "In: red")]), ["1 0 1: an unfed input: no paint reaches Painter"]);
    // Neither a belt that only passes beneath nor a pipe takes a shape's label from its end.
    let passing = labelled("belt 0 -1 0 S; belt 0 0 0 S; belt 0 0 1 E", &[input, ("2 -1 2", "In: RuRuRuRu")]);
    assert_eq!(outputs(&run(&passing, "-", "-")), ["CuCuCuCu", "RuRuRuRu"]);
    assert_eq!(outputs(&run(&labelled("PipeForward 0 0 0 E; belt 0 0 1 E", &[input]), "-", "-")), ["CuCuCuCu"]);
}

#[test]
fn an_output_is_held_to_its_label() {
    let found = |promise: &str, shapes, paints| {
        let labels = [("2 0 1", "In: CuCu----"), ("2 1 1", "In: red"), ("0 0 2", &format!("Out: {promise}"))];
        faults(&run(&labelled(PAINTER, &labels), shapes, paints)).concat()
    };
    for kept in ["CrCr----", "SS--", "red halves"] {
        assert_eq!(found(kept, "-", "-"), "");
    }
    for broken in ["CgCg----", "SSS-", "red", "S---:S---:S---:S---:S---:S---", "HrHrHr------"] {
        let expected = format!("2 0 0: the label says `Out: {broken}`, but CrCr---- leaves here");
        assert_eq!([found(broken, "-", "-"), found(broken, "CuCu----", "r")], [expected.as_str(); 2]);
        // The label promises nothing for other inputs.
        assert_eq!([found(broken, "RuRu----", "-"), found(broken, "-", "b")], [""; 2]);
    }
    let destroyer = "SandboxItemProducerDefault 0 0 0 E; CutterHalf 1 0 0 E; belt 2 0 0 E";
    let mut dry = labelled(destroyer, &[("0 0 1", "Out: CuCu----")]);
    dry.buildings[0].data = data::from_code("----CuCu");
    assert_eq!(faults(&run(&dry, "-", "-")), ["2 0 0: the label says `Out: CuCu----`, but nothing leaves here"]);
}

#[test]
fn a_label_beside_a_notch_is_for_all_its_ports() {
    let lane = |y| format!("catch 2 {y} 0 E; {}; send 17 {y} 0 E", super::straight(3..17, y));
    let beside = "LabelDefault 3 5 1 N; LabelDefault 16 14 1 S";
    let mut platform = islands(&format!("Foundation_1x1 0 0 0 E: {beside}; {}; {}", lane(8), lane(11)));
    platform.buildings[0].data = data::from_text("In: RuRuRuRu");
    platform.buildings[1].data = data::from_text("Out: RuRuRuRu");
    let report = run(&platform, "-", "-");
    assert_eq!((super::rates(&report), faults(&report).len()), ("RuRuRuRu 240".into(), 0));
    platform.buildings[1].data = data::from_text("Out: CuCuCuCu");
    assert_eq!(
        faults(&run(&platform, "-", "-"))[0],
        "17 8 0: the label says `Out: CuCuCuCu`, but RuRuRuRu leaves here"
    );
}

#[test]
fn any_other_label_is_only_near_an_end() {
    let labels = [("2 0 1", "In: circles"), ("22 9 0", "Out: squares"), ("0 30 0", "far from both")];
    let report =
        run(&labelled(&(super::straight(0..20, 0) + "; belt 0 1 0 E; TrashDefault 1 1 0 E"), &labels), "CuCuCuCu", "-");
    let label = |end: &crate::blueprint::End| end.label.clone().map(|label| (label.text.to_string(), label.is_own));
    assert_eq!(faults(&report), [""; 0]);
    assert_eq!(Vec::from_iter(report.inputs.iter().map(label)), vec![Some(("In: circles".to_owned(), false)); 2]);
    assert_eq!(label(&report.outputs[0]), None);
    let own = run(&labelled("belt 0 0 0 E", &[("2 0 1", "In: CuCuCuCu")]), "-", "-");
    assert_eq!((label(&own.inputs[0]), label(&own.outputs[0])), (Some(("In: CuCuCuCu".into(), true)), None));
}
