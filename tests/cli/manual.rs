//! Runs the ```console blocks of README.md and docs/.
//!
//! A command must succeed unless its output shows an error. What follows it must be its output, through a pipe or on
//! a terminal, where a line `...` stands for any lines. With nothing after it, its output is not compared.

use crate::harness::{Folder, repository};
use crate::tty::Tty;
use std::fs;

/// Commands that fetch or build the program, which a test has no need to do.
const SETUP: [&str; 3] = ["cargo ", "git ", "cd "];

/// Each command with the lines that follow it.
fn examples(page: &str) -> Vec<(&str, Vec<&str>)> {
    let blocks = page.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let mut examples: Vec<(_, Vec<_>)> = Vec::new();
    for line in blocks.flat_map(str::lines) {
        match line.strip_prefix("$ ") {
            Some(command) => examples.push((command, Vec::new())),
            None => examples.last_mut().expect("a console block starts with a command").1.push(line.trim_end()),
        }
    }
    examples.retain(|(command, _)| !SETUP.iter().any(|start| command.starts_with(start)));
    examples
}

fn fits(expected: &[&str], actual: &[&str]) -> bool {
    match (expected, actual) {
        (["...", rest @ ..], _) => (0..=actual.len()).any(|skipped| fits(rest, &actual[skipped..])),
        ([wanted, expected @ ..], [line, actual @ ..]) => *wanted == line.trim_end() && fits(expected, actual),
        _ => expected.iter().chain(actual).all(|line| line.trim().is_empty()),
    }
}

/// What is wrong with an example, if anything.
fn fault(folder: &Folder, command: &str, expected: &[&str]) -> Option<String> {
    let matches = |output: &str| fits(&[], expected) || fits(expected, &output.lines().collect::<Vec<_>>());
    let piped = folder.run(&format!("exec 2>&1; {command}"));
    if (piped.status == Some(0)) == expected.iter().any(|line| line.starts_with("error")) {
        return Some(format!("status {:?}:\n{}", piped.status, piped.out));
    }
    if matches(&piped.out) {
        return None;
    }
    let mut tty = Tty::start(folder, command);
    tty.finish();
    (!matches(&tty.text())).then(|| format!("a pipe gets:\n{}a terminal gets:\n{}", piped.out, tty.text()))
}

#[test]
fn console_blocks_show_what_happens() {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain([repository().join("README.md")]).filter(|path| path.extension() == Some("md".as_ref()));
    let (mut count, mut faults) = (0, Vec::new());
    for path in pages.filter(|path| path.exists()) {
        // The commands of one page share a folder, in which the repository's samples have their usual paths.
        let (folder, page) = (Folder::new(), fs::read_to_string(&path).unwrap());
        for samples in ["examples", "tests"] {
            std::os::unix::fs::symlink(repository().join(samples), folder.path(samples)).unwrap();
        }
        for (command, expected) in examples(&page) {
            count += 1;
            faults.extend(
                fault(&folder, command, &expected).map(|fault| format!("{}: $ {command}\n{fault}", path.display())),
            );
        }
    }
    assert!(count > 0 && faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn a_wrong_example_is_caught() {
    let wrong = |command, expected: &[&str]| fault(&Folder::new(), command, expected).is_some();
    assert!(!wrong("shapesh -e '1; 2; 3'", &["...", "3"]));
    assert!(wrong("shapesh -e '1; 2; 3'", &["...", "2"]));
    assert!(wrong("shapesh -e nonsense", &[]));
}
