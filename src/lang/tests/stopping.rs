//! What an input leaves when it is interrupted or fails, and the script that is saved of it.

use super::{Record, folder, new_session, run_source};
use crate::ScriptError;
use crate::budget::Cancel;
use crate::lang::{Cause, Disk, Files, Host, Mode, Session, Source, Value};
use std::{fs, io};

/// Presses Ctrl-C when it is shown `stop`, and during its search of this number.
struct Stopper {
    cancel: Cancel,
    searches_left: usize,
    record: Record,
}

impl Host for Stopper {
    fn value(&mut self, name: Option<&str>, value: &Value) -> io::Result<()> {
        if value.summary() == "\"stop\"" {
            self.cancel.raise();
        }
        self.record.value(name, value)
    }

    fn watch(&mut self) -> Box<dyn Fn(&crate::Job)> {
        self.searches_left -= 1;
        let (cancel, is_last) = (self.cancel.clone(), self.searches_left == 0);
        Box::new(move |_| {
            if is_last {
                cancel.raise()
            }
        })
    }

    fn files(&self) -> Option<&dyn Files> {
        Some(&Disk)
    }
}

/// What is shown of an input that must be interrupted.
#[track_caller]
fn stopped(session: &mut Session, mode: Mode, input: &str, search: usize) -> String {
    let cancel = session.engine().cancel.clone();
    let mut host = Stopper { cancel: cancel.clone(), searches_left: search, record: Record::default() };
    let error = session.run(Source::new("input", input), mode, &mut host).unwrap_err();
    assert!(matches!(error.cause(), Cause::Interrupted), "{error}");
    cancel.clear();
    host.record.output
}

fn enter(session: &mut Session, line: &str) -> Result<String, ScriptError> {
    let mut record = Record::default();
    session.run(Source::new("input", line), Mode::Repl, &mut record).map(|()| record.output)
}

#[track_caller]
fn run_saved(session: &Session, then: &str) -> String {
    let script = session.script(".".as_ref(), &Disk) + then;
    run_source(Source::new("saved", &script)).unwrap_or_else(|error| panic!("{error}\n{script}"))
}

#[test]
fn the_best_of_a_stopped_search_is_shown_once_wherever_it_was_going() {
    let path = folder("stopped", &[]).join("b.shp");
    for script in [
        &format!("write({path:?}, solve(claw))"),
        &format!("set time 0; r = solve(claw); set time 600; write({path:?}, improve(r))"),
        "solve claw",
        "r = solve(claw)",
        "r = solve(claw); r",
        "print(len(solve(claw)))",
        "[solve(claw)]",
        "fn best(s) = solve(s); map([claw, claw], best)",
    ] {
        let search = 1 + usize::from(script.contains("improve"));
        let script = format!("claw = P-P-:--P-:-ScS; set time 600; {script}");
        let shown = stopped(&mut new_session(), Mode::Script, &script, search);
        assert_eq!(shown.matches("set goal P-P-:--P-:-ScS").count(), 1, "{script}: {shown}");
        assert_eq!(super::check::check(&shown).unwrap().len(), 1);
    }
}

#[test]
fn a_stopped_loop_keeps_its_finished_rows_and_the_best_of_the_next() {
    let mut session = new_session();
    enter(&mut session, "rows = []; s = 7; set time 600").unwrap();
    let input = "for s in [SS--, SS--:SS--, P-P-:--P-:-ScS, SSSS] { rows = rows + [len(solve(s))] }";
    stopped(&mut session, Mode::Repl, input, 3);
    assert_eq!(enter(&mut session, "print(rows, s, len(_) > 10)").unwrap(), "[1, 2] 7 true\n");
}

#[test]
fn a_stopped_statement_leaves_the_settings_and_is_saved_as_its_values() {
    let mut session = new_session();
    let input = "half = destroy_half(SSSS); set layers 3; rows = []
        for i in 0..99 {
            set layers 9; fn twice(x) = 2 * x
            rows = rows + [i, (half, 'a\\n\"'), red, 0..i, craftable(half), twice]
            if i == 11 { print('stop') }
        }
        never = 1";
    stopped(&mut session, Mode::Repl, input, 0);
    let questions = "print(len(rows), rows, twice(4), len(recipe_of(half)), pin_push(SSSS:SSSS:SSSS))";
    let answers = enter(&mut session.clone(), questions).unwrap();
    assert!(answers.starts_with("72 [0, (SS--, ") && answers.ends_with(" 8 1 PPPP:SSSS:SSSS\n"), "{answers}");
    assert_eq!(run_saved(&session, questions), answers);
    assert!(session.bound("never").is_none());
}

#[test]
fn what_a_failed_input_had_bound_can_be_kept() {
    let mut session = new_session();
    enter(&mut session, "rows = []; other = 1").unwrap();
    let error = enter(&mut session, "for i in [2, 1, 0] { rows = rows + [6 / i] }").unwrap_err();
    assert!(error.to_string().contains("`keep`"), "{error}");
    assert_eq!(enter(&mut session, "other = 2; rows").unwrap(), "other = 2\n[]\n");
    assert!(!enter(&mut session, "1 / 0").unwrap_err().to_string().contains("`keep`"));
    assert_eq!(session.keep(), "kept rows");
    assert_eq!(run_saved(&session, "print(rows, other)"), "[]\n[3, 6] 2\n");
}

#[test]
fn work_on_long_lists_looks_for_ctrl_c() {
    let (cancel, board) = (Cancel::default(), crate::Board::default());
    let list = Value::list((0..3).map(Value::Integer)).unwrap();
    assert!(list.contains(&Value::Integer(2), board, &cancel).unwrap());
    cancel.raise();
    assert!(list.contains(&Value::Integer(2), board, &cancel).is_err());
    let sorted =
        "fn key(i) = (i * 7919) % 70001; xs = sort(0..70001, key); print(key(xs[0]), key(xs[66000]), key(xs[-1]))";
    assert_eq!(super::output(sorted), "0 66000 70000\n");
}

#[test]
fn a_saved_session_runs_beside_the_files_that_it_wrote_and_spares_them() {
    let (mut session, home) = (new_session(), folder("saved-writes", &[]));
    let (direct, used) = (home.join("out.shp"), home.join("used.txt"));
    fs::write(home.join("lib.shp"), format!("write({used:?}, 1)")).unwrap();
    let input = format!("r = solve(SS--); write({direct:?}, r); use {:?}", home.join("lib.shp"));
    enter(&mut session, &input).unwrap();
    let recipe = fs::read_to_string(&direct).unwrap();
    run_saved(&session, "");
    fs::remove_file(&direct).unwrap();
    fs::write(&used, "edited").unwrap();
    run_saved(&session, "");
    assert_eq!((fs::read_to_string(&direct).unwrap(), fs::read_to_string(&used).unwrap()), (recipe, "edited".into()));
}

#[test]
fn a_saved_session_plans_as_the_session_did() {
    let mut session = new_session();
    let shown = enter(&mut session, "set time 0; plan(SSSS:SSSS:SSSS:PPPP)").unwrap();
    assert!(shown.contains("on 4 × 4 and 5 × 4"), "{shown}");
    assert_eq!(run_saved(&session, ""), shown);
}

#[test]
fn what_is_set_aside_leaves_room_for_later_inputs() {
    struct Small;
    impl Host for Small {
        fn value(&mut self, _: Option<&str>, _: &Value) -> io::Result<()> {
            Ok(())
        }

        fn capacity(&self) -> crate::lang::Capacity {
            crate::lang::Capacity { memory_bytes: 40_000_000, ..Default::default() }
        }
    }
    let mut session = new_session();
    let mut enter = |input| session.run(Source::new("input", input), Mode::Repl, &mut Small);
    assert!(enter("xs = []; while true { xs = xs + [str(len(xs))] }").unwrap_err().message().contains("memory"));
    enter("ys = map(0..100000, str)").unwrap();
}

#[test]
fn what_an_unfinished_input_left_is_saved_exactly() {
    let mut session = new_session();
    enter(&mut session, "set time 600; claw = P-P-:--P-:-ScS").unwrap();
    let cancel = session.engine().cancel.clone();
    let mut host = Stopper { cancel: cancel.clone(), searches_left: 1, record: Record::default() };
    session.run(Source::new("input", "best = solve(claw)"), Mode::Repl, &mut host).unwrap();
    cancel.clear();
    let input = "set time 0; mine = recipe_of(SSSS |> rotate |> destroy_half); made = [rotate(SS--), why(SS--)]
        set scenario normal; line = plan(claw); set scenario hex; wide = [solve(SS----), SS----]; nope";
    enter(&mut session, input).unwrap_err();
    session.keep();
    let questions = "best; mine; trace made[0]; made[1]; line; wide[0]; wide";
    assert_eq!(run_saved(&session, questions), enter(&mut session, questions).unwrap());
    super::assert_errors(&[("restore('SS--')", "no saved value"), ("restore('')", "no saved value")]);
}
