//! The example recipes, and the examples of `help`.

use super::{folder, project, run_source};
use crate::lang::Source;
use crate::lang::builtins::{builtins, topics};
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

fn run_example(script: &str) -> Result<String, crate::ScriptError> {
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
fn example_recipes_make_every_input() {
    for file in files_in(&project("examples"), "shp")
        .iter()
        .filter(|file| !file.ends_with("survey.shp") && !file.ends_with("pictures.shp"))
        .filter(|file| !file.starts_with(project("examples/research")))
    {
        let lengths = super::check::check(&fs::read_to_string(file).unwrap()).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(lengths.len(), 1, "{}", file.display());
    }
}

#[test]
fn the_examples_of_help_run() {
    for example in builtins().map(|builtin| builtin.example).chain(topics().map(|topic| topic.example)) {
        run_example(example).unwrap_or_else(|error| panic!("{error}"));
    }
}
