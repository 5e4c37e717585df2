use super::{Engine, Error, Goal, Job, Question, SETTINGS, Settings};
use crate::shape::{Board, Shape};
use serde_json::{Value, json};
use std::cell::Cell;
use std::time::Duration;

const HARD: &str = "cScP:ccSS:cPP-:SSPS:PSPS";
const COLOURED: &str = "--SmSm--:SrRmRmCm:----CwCw";

fn question(code: &str, pairs: &[(&str, &str)]) -> Question {
    Question::parse([code], Settings::from_pairs(pairs.iter().copied()).unwrap()).unwrap()
}

/// An engine whose clock moves on by `MILLISECONDS` whenever it is read.
fn ticking<const MILLISECONDS: u64>() -> Engine {
    thread_local!(static NOW: Cell<u64> = const { Cell::new(0) });
    Engine {
        most_threads: 1,
        clock: || Duration::from_millis(NOW.replace(NOW.get() + MILLISECONDS)),
        ..Engine::default()
    }
}

#[test]
fn every_setting_reads_what_it_writes_and_goes_back_to_its_default() {
    let values = [
        ("scenario", "hex"),
        ("layers", "7"),
        ("parts", "8"),
        ("factory", "puzzle"),
        ("accept", "vortex"),
        ("from", "SS--,PPPP"),
        ("ops", "+cut,-swap"),
        ("without", "cutter,trash"),
        ("time", "0.25"),
        ("work", "5000000"),
        ("threads", "3"),
        ("minimise", "raw"),
        ("speed", "125"),
        ("rate", "7.5 belts"),
        ("supply", "SSSS@1440,SS--@2 belts,PPPP@0"),
        ("together", "true"),
        ("sandbox", "true"),
        ("loose", "true"),
        ("layout-time", "30"),
    ];
    assert_eq!(values.map(|(name, _)| name), SETTINGS.each_ref().map(|setting| setting.name));
    let usual = Settings::default().listing();
    for (name, value) in values {
        let mut settings = Settings::from_pairs([(name, value)]).unwrap();
        assert!(name == "scenario" || settings.get(name).unwrap() == value, "{name}");
        assert_ne!(settings.listing(), usual, "{name}");
        let before = settings.clone();
        assert!(matches!(settings.set(name, "?"), Err(Error::Value { setting, .. }) if setting == name));
        assert_eq!(settings, before);
        settings.set(name, "default").unwrap();
        assert_eq!(settings.listing(), usual, "{name}");
    }
}

#[test]
fn settings_that_come_at_once_apply_in_the_order_of_the_table() {
    let settings = Settings::from_pairs([
        ("from", "SS----"),
        ("work", "1_000"),
        ("time", "1"),
        ("layers", "2"),
        ("scenario", "hex"),
    ]);
    assert_eq!(
        settings.unwrap().statements(),
        ["set layers 2", "set parts 6", "set from SS----", "set time 1", "set work 1000"]
    );
    let error = Settings::from_pairs([("lyers", "2")]).unwrap_err();
    assert_eq!(error.to_string(), "unknown setting `lyers`; did you mean `layers`?");
}

#[test]
fn a_later_time_replaces_the_work() {
    let mut settings = Settings::from_pairs([("work", "1e6")]).unwrap();
    settings.set("time", "0").unwrap();
    assert!(settings.is_at_once());
}

#[test]
fn a_question_is_refused_with_its_cause() {
    let hex = || Settings::from_pairs([("scenario", "hex")]).unwrap();
    let half = Shape::parse("SS--", Board::default()).unwrap();
    assert_eq!(Question::parse([], hex()), Err(Error::NoGoal));
    assert_eq!(Question::new([half], hex()), Err(Error::Goal("SS--".into(), Board::HEX)));
    assert!(matches!(Question::parse(["SS--"], hex()), Err(Error::Code(_))));
    let mut moved = Settings::from_pairs([("from", "SS--")]).unwrap();
    moved.set("scenario", "hex").unwrap();
    assert_eq!(Question::parse(["SS----"], moved), Err(Error::StartShape("SS--".into(), Board::HEX)));
    let refusal = Engine::default().plan(question("P-P-:--P-:-ScS", &[])).err();
    assert!(matches!(refusal, Some(Error::NeedsHeight(_, boards)) if boards.len() == 2));
}

#[test]
fn several_goals_share_a_recipe_and_a_verdict() {
    let ask = |codes: [&str; 2]| Question::parse(codes, Settings::default()).unwrap();
    let engine = Engine::default();
    assert_eq!(engine.solve(ask(["SS--", "SS--:SS--"])).run().recipe().unwrap().steps.len(), 2);
    assert_eq!(engine.craftable(ask(["SS--", "cc--"])).craftable(), Some(true));
    assert!(engine.craftable(ask(["SS--", "----:SSSS"])).reason().unwrap().starts_with("for ----:SSSS, it does not"));
}

#[test]
fn a_goal_has_its_own_rate_or_else_the_setting() {
    let (shape, settings) = (Shape::parse("SS--", Board::default()).unwrap(), Settings::from_pairs([("rate", "30")]));
    let goals = [Goal::at_rate(shape.clone(), 60.0).unwrap(), shape.into()];
    let question = Question::new(goals, settings.unwrap()).unwrap();
    assert_eq!(Vec::from_iter(question.order().unwrap().goals.iter().map(|goal| goal.1)), [60.0, 30.0]);
}

/// A job of each kind, none of which ends within `work`.
fn jobs(engine: &Engine, work: &str) -> [Job; 3] {
    let plan = |work| engine.plan(question(COLOURED, &[("work", work), ("rate", "10")])).unwrap();
    [engine.solve(question(HARD, &[("work", work)])), plan(work), engine.export(plan("0").run())]
}

fn timeless(job: &mut Job) -> Value {
    let mut report = json!(job.run());
    report.get_mut("layout").map(|layout| layout["seconds"].take());
    report
}

#[test]
fn a_job_that_is_stopped_and_resumed_ends_as_one_that_is_not() {
    let engine = Engine::default();
    for (mut whole, mut stopped) in jobs(&engine, "2e6").into_iter().zip(jobs(&engine, "1e6")) {
        let first = stopped.answer().work();
        assert!(stopped.step());
        engine.cancel().raise();
        assert!(!stopped.step() && !stopped.is_over());
        engine.cancel().clear();
        assert!(stopped.run().work() > first);
        stopped.extend();
        assert_eq!(timeless(&mut stopped), timeless(&mut whole));
    }
}

#[test]
fn at_fixed_work_the_clock_has_no_say() {
    let answers = |engine: Engine| {
        let locked = engine.solve(question("CrRu----:P-cb----", &[("work", "1e5"), ("ops", "-swap")]));
        Vec::from_iter(jobs(&engine, "5e5").into_iter().chain([locked]).map(|mut job| timeless(&mut job)))
    };
    assert_eq!(answers(ticking::<100_000>()), answers(ticking::<0>()));
}

#[test]
fn a_pause_costs_a_job_none_of_its_time() {
    let engine = ticking::<1>();
    let mut job = engine.solve(question(HARD, &[("time", "0.1")]));
    (0..2000).for_each(|_| _ = (engine.clock)());
    assert!(job.step());
    assert!(job.run().recipe().is_some_and(|recipe| !recipe.minimal));
}

#[test]
fn the_search_for_a_first_recipe_counts_its_turns_as_work() {
    let settings = [("work", "0"), ("ops", "-swap"), ("from", "SS--")];
    let answer = Engine::default().solve(question("P-P-:--P-:-ScS", &settings)).run();
    assert_eq!(answer.craftable(), None);
    assert!(answer.work() < 12_000_000, "a first recipe may take half a second's work, and took {}", answer.work());
}
