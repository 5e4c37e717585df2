//! How short the recipes of `solve` are on 5 × 4, and how many it proves. docs/internals/performance.md explains it.

#[path = "common/solving.rs"]
mod solving;

use clap::Parser;
use solving::{Options, ask};

/// Each group's name, file, the values of the column after the code that select its rows, and budgets in seconds.
const GROUPS: [(&str, &str, &[&str], &[f64]); 6] = [
    ("typical", "typical-5x4.tsv", TYPICAL, &[0.0, 0.25]),
    ("hardest", "typical-5x4.tsv", TYPICAL, &[5.0]),
    ("shortest-8", "shortest-5x4.tsv", &["7", "8"], &[1.0]),
    ("shortest-9", "shortest-5x4.tsv", &["9"], &[10.0]),
    ("known", "known-recipes-5x4.tsv", &["10", "11", "12", "13", "14", "15", "16", "17", "18", "19", "20"], &[5.0]),
    ("puzzle", "puzzle-5x4.tsv", &["true"], &[10.0]),
];
const TYPICAL: &[&str] = &["uniform", "hanging", "claw", "stacked"];

/// The tenth of `codes` that gets the longest recipes in a quarter of a second, from the baseline if there is one.
fn hardest(options: &Options, codes: Vec<String>) -> Vec<String> {
    let (_, binary) = options.binaries().pop().expect("this build is one");
    let (answers, _) = ask(binary, &["solve", "--time", "0.25"], &codes);
    let mut ranked = Vec::from_iter(answers.iter().map(|answer| answer["length"].as_u64()).zip(codes));
    ranked.sort_by_key(|(length, _)| std::cmp::Reverse(*length));
    ranked[..ranked.len().div_ceil(10)].iter().map(|(_, code)| code.clone()).collect()
}

fn main() {
    let options = Options::parse();
    if !options.bench {
        return;
    }
    println!(
        "| Group | Cases | Budget | Build | Mean length | Longest | Mean bound | Least open bound | Proven | Time a case |"
    );
    println!("|{}", " --- |".repeat(10));
    for (name, file, labels, budgets) in GROUPS.into_iter().filter(|group| options.wants(group.0)) {
        let rows = options.rows(&format!("cases/{file}")).into_iter().filter(|row| labels.contains(&&*row[1]));
        let codes = options.sample(&Vec::from_iter(rows.map(|row| row[0].clone())));
        let codes = if name == "hardest" { hardest(&options, codes) } else { codes };
        for seconds in options.time.map_or(budgets.to_vec(), |time| vec![time]) {
            for (build, binary) in options.binaries() {
                let (answers, time) = ask(binary, &["solve", "--time", &seconds.to_string()], &codes);
                let field = |name| answers.iter().map(move |answer| answer[name].as_u64().expect("a recipe"));
                let mean = |name| field(name).sum::<u64>() as f64 / codes.len() as f64;
                let open = answers.iter().filter(|answer| answer["minimal"] == false);
                println!(
                    "| {name} | {} | {seconds} s | {build} | {:.2} | {} | {:.2} | {} | {} | {:.2?} |",
                    codes.len(),
                    mean("length"),
                    field("length").max().unwrap_or(0),
                    mean("lower_bound"),
                    open.filter_map(|answer| answer["lower_bound"].as_u64())
                        .min()
                        .map_or(String::new(), |n| n.to_string()),
                    answers.iter().filter(|answer| answer["minimal"] == true).count(),
                    time / codes.len() as u32,
                );
            }
        }
    }
}
