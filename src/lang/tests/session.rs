//! What a REPL needs of the language.

use super::{Record, folder, new_session, project, run_source};
use crate::ScriptError;
use crate::budget::Cancel;
use crate::lang::syntax::KEYWORDS;
use crate::lang::*;
use std::io;

fn enter(session: &mut Session, line: &str) -> Result<String, ScriptError> {
    let mut record = Record::default();
    session.run(Source::new("input", line), Mode::Repl, &mut record).map(|()| record.output)
}

#[test]
fn the_repl_shows_its_own_bindings() {
    let shown = enter(&mut new_session(), "a, b = swap(SSSS, PPPP); for i in 0..2 { c = i }; _, d = (1, 2)").unwrap();
    assert_eq!(shown, "a = SSPP\nb = PPSS\nd = 2\n");
}

#[test]
fn a_failed_input_changes_nothing() {
    let mut session = new_session();
    enter(&mut session, "a = [1]; 7").unwrap();
    enter(&mut session, "a = a + [2]; b = 2; set parts 6; set time 0; 8; a = a + 1").unwrap_err();
    assert_eq!(enter(&mut session, "_; a; SSSS").unwrap(), "7\n[1]\nSSSS\n");
    assert_eq!(session.bindings().iter().map(|binding| &*binding.0).collect::<Vec<_>>(), ["a"]);
    assert!(enter(&mut session, "set").unwrap().contains("set time 5\n"));
}

/// Presses Ctrl-C when it is shown something.
struct Impatient(Cancel);

impl Host for Impatient {
    fn value(&mut self, _: Option<&str>, _: &Value) -> io::Result<()> {
        self.0.raise();
        Ok(())
    }
}

#[test]
fn cancelling_stops_endless_work_and_keeps_bindings() {
    let scripts = [
        "while true { 1 }",
        "for i in 0..1000000000000 { if i == 5 { print(i) } }",
        "filter(0..1000000000000, show)",
        "print(1); for i in 0..1000000000000 { }",
    ];
    let mut session = new_session();
    enter(&mut session, "fn show(x) { print(x); false }").unwrap();
    for script in scripts {
        let cancel = session.engine().cancel.clone();
        let error = session.run(Source::new("", script), Mode::Repl, &mut Impatient(cancel.clone())).unwrap_err();
        assert!(matches!(error.cause(), Cause::Interrupted), "{error}");
        cancel.clear();
        assert_eq!(session.bindings().len(), 1);
    }
}

#[test]
fn output_that_fails_stops_the_script() {
    let mut room = [0; 4];
    let error = crate::run_script("while true { 1 }", &mut room[..]).unwrap_err();
    assert!(matches!(error.cause(), Cause::Output(_)));
    assert_eq!(&room, b"1\n1\n");
}

#[test]
fn saved_work_runs_from_any_folder() {
    let home = folder("save", &[("parts.shp", "part = SS----"), ("deeper/other.txt", "")]);
    let mut session = Session::new(Default::default(), crate::Settings::from_pairs([("scenario", "hex")]).unwrap());
    for line in [&format!("use {:?}", home.join("parts.shp")), "oops", "help", "fn f(x) {\n rotate(x)\n}", "f(part)"] {
        assert_eq!(enter(&mut session, line).is_err(), line == "oops");
    }
    assert!(session.script(&home, &Disk).contains("use \"parts.shp\"\n"));
    for place in [home.join("deeper"), home] {
        assert_eq!(
            run_source(Source::of_file(&place.join("work.shp"), session.script(&place, &Disk))).unwrap(),
            "-SS---\n"
        );
    }
}

#[test]
fn incomplete_input() {
    for open in ["stack(a,", "for i in xs {\n i", "[(1)", "a |>", "x = # later", "a and", "f(\")\""] {
        assert!(is_incomplete(open), "{open}");
    }
    for whole in ["", "a", "f(a) # (", "\"(\"", "f(]", "f(\"a", "a |>\n", "help |>", "SS--", "set ops +cut"] {
        assert!(!is_incomplete(whole), "{whole}");
    }
}

#[test]
fn any_text_has_tokens() {
    use TokenKind::*;
    let text = "if SS--->f(é) @; 'a' \"b # c\n# d ";
    let found: Vec<_> = tokens(text).map(|token| (token.kind, &text[token.range])).collect();
    let wanted = [
        (Keyword, "if"),
        (Word, "SS--"),
        (Operator, "->"),
        (Word, "f"),
        (Opener, "("),
        (Word, "é"),
        (Closer, ")"),
        (Stray, "@"),
        (Punctuation, ";"),
        (String, "'a'"),
        (OpenString, "\"b # c"),
        (Punctuation, "\n"),
        (Comment, "# d "),
    ];
    assert_eq!(found, wanted);
    assert_eq!(tokens(&"a ".repeat(100)).count(), 100);
}

#[test]
fn the_keywords_are_the_grammars() {
    let grammar = std::fs::read_to_string(project("grammar/shapesh.pest")).unwrap();
    let rule = grammar.split("keyword = @{").nth(1).unwrap().split('}').next().unwrap();
    assert_eq!(rule.split('"').skip(1).step_by(2).collect::<Vec<_>>(), KEYWORDS);
}

#[test]
fn words_are_classified_and_completed() {
    let mut session = new_session();
    enter(&mut session, "a = 1; fn f(x, y) = x").unwrap();
    let kinds = ["SSSS", "-3", "red", "f", "stack", "a", "SSS"].map(|word| session.classify(word));
    use WordKind::*;
    assert_eq!(kinds, [Shape, Number, Constant, Function, Function, Binding, Unbound]);
    assert_eq!(session.parameters("f").unwrap(), ["x", "y"]);
    assert!(["a", "stack", "red", "for"].iter().all(|&name| session.names().contains(&name.into())));
}
