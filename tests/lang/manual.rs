//! Runs every script that the project shows: examples, cases, the manual's blocks and the examples of `help`.

use crate::{folder, project, run_file, run_source};
use shapesh::lang::{Source, TOPICS, builtins, reference};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// The files that examples speak of. It is also the working directory, where they write their pictures.
static DESK: LazyLock<PathBuf> = LazyLock::new(|| {
    let files = [("goals.txt", "SS--:SS--\nS---:cccc\n"), ("parts.shp", "fn tower(x) = stack(x, x)\n")];
    let desk = folder(&format!("desk-{}", std::thread::current().name().unwrap().replace(':', "")), &files);
    std::env::set_current_dir(&desk).unwrap();
    desk
});

fn run_example(script: &str) -> Result<String, shapesh::ScriptError> {
    LazyLock::force(&DESK);
    run_source(Source::new("example.shp", script))
}

fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        match path.is_dir() {
            true => files.extend(files_in(&path, extension)),
            false => files.extend(path.extension().is_some_and(|found| found == extension).then_some(path)),
        }
    }
    files
}

#[test]
fn example_files_and_cases_run() {
    LazyLock::force(&DESK);
    for name in ["examples", "tests/cases"] {
        let files = files_in(&project(name), "shp");
        assert!(files.len() >= 3);
        files.iter().for_each(|file| drop(run_file(file).unwrap_or_else(|error| panic!("{error}"))));
    }
}

#[test]
fn example_recipes_make_every_input() {
    for file in files_in(&project("examples"), "shp").iter().filter(|file| !file.ends_with("survey.shp")) {
        let lengths = crate::check::check(&fs::read_to_string(file).unwrap()).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(lengths.len(), 1, "{}", file.display());
    }
}

#[test]
fn the_examples_of_help_run() {
    for example in builtins().map(|builtin| builtin.example).chain(TOPICS.iter().map(|topic| topic.example)) {
        run_example(example).unwrap_or_else(|error| panic!("{error}"));
    }
}

#[test]
fn the_reference_is_current() {
    let path = project("docs/builtins.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, reference()).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == reference(), "run UPDATE_DOCS=1 cargo test --test lang reference");
}

/// Each `shp` block runs alone. An `output` block directly after it holds what it prints, or its error.
#[test]
fn the_manuals_blocks_run() {
    let (mut count, mut faults) = (0, Vec::new());
    let pages = files_in(&project("docs"), "md").into_iter().chain([project("README.md")]);
    for page in pages.filter(|page| page.exists() && !page.ends_with("builtins.md")) {
        let text = format!("\n{}", fs::read_to_string(&page).unwrap());
        for block in text.split("\n```shp\n").skip(1) {
            let (script, rest) = block.split_once("\n```").unwrap();
            let stated = rest.trim_start().strip_prefix("```output\n").and_then(|rest| rest.split("```").next());
            match (run_example(script), stated) {
                (Ok(_), None) => {}
                (Ok(printed), Some(stated)) if printed == stated => {}
                (Err(error), Some(stated)) if format!("{error}\n") == stated => {}
                (Ok(printed), _) => faults.push(format!("{}:\n{script}\nprints\n{printed}", page.display())),
                (Err(error), _) => faults.push(format!("{}:\n{error}", page.display())),
            }
            count += 1;
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
    assert!(count >= 10);
}

/// Operation tests of other projects, which are not kept here.
#[test]
#[ignore = "needs PEER_OPERATIONS, the path of a file with the columns layers and statement"]
fn peer_operations() {
    let table = fs::read_to_string(std::env::var_os("PEER_OPERATIONS").unwrap()).unwrap();
    for row in table.lines().skip(1) {
        let cells: Vec<_> = row.split('\t').collect();
        assert_eq!(crate::output(&format!("set layers {}\n{}", cells[0], cells[1])), "");
    }
}
