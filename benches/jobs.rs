//! How long a job takes to start, and its longest step, on one thread.
//!
//! `cargo bench --bench jobs -- [SECONDS]` gives each search that long.

use shapesh::{Engine, Job, Question, Settings};
use std::time::{Duration, Instant};

type Pairs<'a> = &'a [(&'a str, &'a str)];

const GOALS: [&str; 4] = [
    "CuRuCuCu:P-P-P-P-:CcCcCcCc",
    "--WySyWy:RySuWuSu:CuWuWbWu:CbWbSuWb",
    "RbRbRbRb:P-CwP-Cw:SycrSycr",
    "cwcwcwP-:CgcmCgcg:Cg--CgP-:cm----P-:----cmCy",
];

fn main() {
    let seconds = std::env::args().find(|argument| argument.parse::<f64>().is_ok()).unwrap_or("2".into());
    let engine = Engine::default();
    let ask = |code: &str, pairs: Pairs| {
        let settings = Settings::from_pairs([&[("threads", "1"), ("time", &*seconds)], pairs].concat());
        Question::parse([code], settings.expect("the settings are sound")).expect("the code fits its board")
    };
    let plan = |question| engine.plan(question).expect("the height is named");
    let large = |layers: &str, parts: &str| {
        let rows = include_str!("../tests/cases/large-boards.tsv").lines().map(|row| Vec::from_iter(row.split('\t')));
        Vec::from_iter(rows.filter(|row| row[..2] == [layers, parts]).map(|row| row[2]).step_by(10))
    };

    println!("| Job | Cases | Longest start | Longest step |\n| --- | --- | --- | --- |");
    let hard = ["P-PP:SSSS:P--P:PcS-:ScSS", "P-P-:--P-:-ScS", "-S--:SS--:-S--:cS--", "cScP:ccSS:cPP-:SSPS:PSPS"];
    measure("`solve`, 5 × 4", &hard, |code| engine.solve(ask(code, &[])));
    measure("`solve` in colour", &GOALS, |code| engine.solve(ask(code, &[("factory", "game")])));
    measure("`solve` without `swap`", &GOALS, |code| engine.solve(ask(code, &[("ops", "-swap")])));
    for (layers, parts) in [("10", "8"), ("20", "20")] {
        let (board, codes) = ([("layers", layers), ("parts", parts)], large(layers, parts));
        measure(&format!("`solve`, {layers} × {parts}"), &codes, |code| engine.solve(ask(code, &board)));
    }
    measure("`plan`", &GOALS, |code| plan(ask(code, &[("scenario", "insane")])));
    let first_plan = |code| plan(ask(code, &[("scenario", "insane"), ("work", "0"), ("rate", "60")])).run();
    measure("layout", &GOALS.map(first_plan), |answer| engine.export(answer.clone()));
}

fn measure<Case>(title: &str, cases: &[Case], start: impl Fn(&Case) -> Job) {
    let (mut longest_start, mut longest_step) = (Duration::ZERO, Duration::ZERO);
    for case in cases {
        let mut since = Instant::now();
        let mut lap = || std::mem::replace(&mut since, Instant::now()).elapsed();
        let mut job = start(case);
        longest_start = longest_start.max(lap());
        while job.step() {
            longest_step = longest_step.max(lap());
        }
    }
    println!("| {title} | {} | {} ms | {} ms |", cases.len(), longest_start.as_millis(), longest_step.as_millis());
}
