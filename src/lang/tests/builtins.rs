//! Built-ins, beyond what their examples show.

use super::check::check;
use super::{Record, assert_errors, new_session, notes, output};
use crate::lang::builtins::builtins;
use crate::lang::{Mode, Source};

#[test]
fn recipe_of_follows_the_binding_and_not_the_shape() {
    let made = "a = stack(SSSS, SSSS) |> destroy_half; half = destroy_half(SSSS); b = stack(half, half); a -> b\n";
    assert_eq!(output(&format!("{made}recipe_of(a)[0]")), "stack(SSSS, SSSS) -> SSSS:SSSS\n");
    assert_eq!(output(&format!("{made}recipe_of(\"b\")[0]")), "destroy_half(SSSS) -> SS--\n");
    output(&format!(
        "{made}len(recipe_of([a, b])) -> 4; assert not minimal(recipe_of([a, b])); len(recipe_of(SSSS)) -> 0"
    ));
    output("x = SSSS; for i in 0..200 { x = stack(x, x) }; len(recipe_of(x)) -> 4");
    assert_errors(&[("x = stack(SSSS:SSSS:SSSS, SSSS:SSSS:SSSS); set layers 6; recipe_of(x)", "another board")]);
}

#[test]
fn recipe_of_owns_up_to_shapes_that_were_not_made() {
    let mut record = Record::default();
    new_session().run(Source::new("", "recipe_of(stack(SSSS, PPPP))"), Mode::Script, &mut record).unwrap();
    assert!(record.notes[0].contains("PPPP") && record.output.contains("set from SSSS,PPPP"));
    assert_eq!(check(&record.output).unwrap(), [1]);
}

#[test]
fn recipes_are_values() {
    output(
        "r = solve(SS--:SS--); len(r) -> 2; assert minimal(r); steps(r) -> [r[0], r[-1]]
         n = 0; for step in r { n = n + 1 }; n -> 2; steps(r) -> craft_sequence(SS--:SS--)",
    );
    assert!(output("solve ----:SSSS").starts_with("# ----:SSSS: not craftable"));
    assert_errors(&[
        ("len(solve(----:SSSS))", "there is no recipe for ----:SSSS"),
        ("craft_sequence(----:SSSS)", "there is no recipe"),
        ("solve([])", "no shapes"),
        ("steps(SSSS)", "expected a recipe"),
    ]);
}

#[test]
fn what_solve_prints_checks_itself() {
    let questions = [
        "solve P-P-:--P-:-ScS",
        "solve [SS--, cc--:cc--, PPPP]",
        "solve CuRrSbWy:P-P-crcr",
        "set parts 1; solve -",
        "set layers 3; set parts 7; solve SS-----:PP-----",
        "set from Cr------; set ops +rotate_180; set time 5; solve ----Cr--",
    ];
    for question in questions {
        let printed = output(&format!("set time 0; {question}"));
        assert!(printed.contains("->"), "{printed}");
        assert_eq!(check(&printed).unwrap(), [printed.lines().filter(|line| line.contains("->")).count()]);
    }
}

#[test]
fn trace_shows_the_last_operation() {
    let traced = output("trace pin_push(c-P-:cScS:c---:c---:c---)");
    assert!(traced.contains("shatter"), "{traced}");
    assert_eq!(output("claw = c-P-:cScS:c---:c---:c--- |> pin_push; trace(claw)"), traced);
    assert!(output("trace settle(S---:-S--)").contains("fall"));
    assert_errors(&[("trace SSSS", "not the result of one operation")]);
}

#[test]
fn shapes_in_game_notation_keep_their_looks() {
    output(
        r#"layers(CuRr----:P-cb----) -> [CuRr----, P-cb----]; columns(CuRr----:P-cb----)[1] -> "Rrcb"
           canonical(RrCu----) -> ----CuRr; assert not same_up_to_rotation(Cr------, Cb------)"#,
    );
}

#[test]
fn listings_are_craftable_and_keep_to_their_limit() {
    output(
        r#"found = find("cS??:????", 25); len(found) -> 25; filter(found, is_craftable) -> found
           for s in found { str(s)[0..2] -> "cS" }
           find("----:S???") -> []; find("S???", 0) -> []; sources(S---:cccc) -> []; len(find("????")) -> 10"#,
    );
    let steps = output("for step in sources(P-P-:--P-:-ScS, 4) { step }");
    assert_eq!((steps.matches("P-P-:--P-:-ScS").count(), output(&steps).as_str()), (4, ""));
    assert_errors(&[("find(\"c?\")", "is short"), ("find(\"????\", -1)", "0 or more"), ("find(c???)", "in quotes")]);
}

#[test]
fn a_listing_says_when_there_are_more() {
    for cut_short in [r#"len(find("????:????")) -> 10"#, r#"len(find("SSS?", 3)) -> 3"#, "len(sources(SS--, 2)) -> 2"] {
        assert!(matches!(&notes(cut_short)[..], [note] if note.contains("there are more")), "{cut_short}");
    }
    assert!(notes(r#"len(find("SSS?", 4)) -> 4; len(find("SSS?", 4294967298)) -> 4"#).is_empty());
}

#[test]
fn columns_are_judged_on_the_current_width() {
    output(
        r#"map(["SS-c-S", "cS-S-c", "PcS-S-c", "SPc", "S-P", "-S", "", "P-c"], column_craftable)
               -> [true, false, true, false, false, true, true, false]
           map(columns(CuRr----:--Cu----:crCu----), column_craftable) -> [true, true, true, true]
           column_craftable("CuP-cr") -> false
           set parts 5; column_craftable("cS-S-c") -> true
           set parts 2; map(["S-c", "-S", "PcS"], column_craftable) -> [false, true, true]
           set parts 1; map(["-S", "PcS"], column_craftable) -> [false, true]"#,
    );
    assert_errors(&[
        ("column_craftable('S:c')", "is not a column"),
        ("column_craftable('모양')", "is not a column"),
        (&format!("column_craftable('{}')", "S".repeat(21)), "the limit is 20 layers"),
        ("SS-c-S", r#"column_craftable("SS-c-S")"#),
        ("craftable cS-S-c", r#"column_craftable("cS-S-c")"#),
        ("solve('SPc')", r#"column_craftable("SPc")"#),
    ]);
}

#[test]
fn the_games_five_layers_have_their_published_476_columns() {
    output(
        r#"all = [""]
           for layer in 0..5 { next = []; for low in all { for cell in "SPc-" { next = next + [low + cell] } }; all = next }
           len(filter(all, column_craftable)) -> 476"#,
    );
}

#[test]
fn help_knows_the_words_that_reasons_use() {
    let words = "claw,rules,mould,scaffolding,stands,supports,shock,shattered,pieces,lift off,halves,swap,cut,joins,source,push,column,gap,\
                 solid,pins,base,crystals,grown,ledge,mid-air,layer,part,start shape,structure,type,recipe,lower bound,Claw";
    for word in words.split(',') {
        assert!(output(&format!("help {word}")).contains("Example:"), "{word}");
    }
    let both = output("claw = SS--; help claw");
    assert!(both.starts_with("claw\n  Your binding of a shape: SS--") && both.contains("pin_push"), "{both}");
}

#[test]
fn bad_walks_are_errors() {
    assert_errors(&[("same_polygon(\"1234\", \"1235\")", "test:1:22"), ("draw_polygon([1, \"2\"])", "an integer")]);
}

#[test]
fn help_knows_every_builtin() {
    let overview = output("help");
    for builtin in builtins() {
        assert!(overview.split_whitespace().any(|word| word == builtin.name));
        assert!(output(&format!("help {}", builtin.name)).starts_with(&builtin.function(0).signature()));
        assert_eq!(builtins().filter(|other| other.name == builtin.name).count(), 1);
    }
    for topic in crate::lang::syntax::KEYWORDS.into_iter().chain(["|>", "red"]) {
        assert!(output(&format!("help {topic}")).contains("Example:"));
    }
}

#[test]
fn no_arguments_make_a_builtin_panic() {
    let values =
        ["SS--", "Cu------", "\"\"", "-1", "0", "[]", "[SSSS, 1]", "cut(SSSS)", "0..2", "red", "len", "unknown"];
    for builtin in builtins().filter(|builtin| !["svg", "write"].contains(&builtin.name)) {
        let pairs = values.iter().flat_map(|a| values.map(|b| format!("{a}, {b}")));
        for arguments in pairs.chain(values.map(String::from)).chain([String::new()]) {
            let script = format!("set time 0; {}({arguments})", builtin.name);
            if let Err(error) = crate::run_script(&script, std::io::sink()) {
                assert!(error.position().is_some(), "{script}: {error}");
            }
        }
    }
}

#[test]
fn a_sample_never_passes_for_the_whole() {
    for call in ["sources(P-P-:--P-:-ScS, 1000000)", "sources(SS--, 1000000)", "sources(SS--, 2)"] {
        assert!(super::notes(&format!("x = {call}"))[0].contains("only a sample"), "{call}");
    }
    assert_eq!(super::notes("sources(S---:cccc, 1000) -> []"), [""; 0]);
}

#[test]
fn an_operation_that_the_board_lacks_cannot_be_added() {
    let fault = "+rotate_180 needs an even number of parts";
    assert_errors(&[("set parts 3; set ops +rotate_180", fault), ("set ops +cut,+rotate_180; set parts 5", fault)]);
    output("set parts 3; set factory game; set ops -rotate_180; set parts 6; set ops +rotate_180");
}

#[test]
fn a_used_file_chooses_neither_factory_nor_height_for_a_plan() {
    let lib = super::folder("plan-settings", &[("lib.shp", "set factory puzzle; set layers 5")]).join("lib.shp");
    let shown = output(&format!("set time 0; use {lib:?}; p = plan(CrCrRuRu); machines(p) -> 9; p"));
    assert!(shown.contains("on 4 × 4 and 5 × 4"), "{shown}");
}
