//! The language, through the library.

mod builtins;
mod check;
mod closures;
mod data;
mod errors;
mod files;
mod host;
mod keeping;
mod language;
mod limits;
mod lists;
mod manual;
mod maps;
mod mutations;
mod names;
mod pasted;
mod pictures;
mod session;
mod sharing;
mod stopping;
mod tables;

use crate::ScriptError;
use crate::lang::{Disk, Files, Host, Mode, Session, Source, Value};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// A host that keeps what it is given.
#[derive(Default)]
struct Record {
    output: String,
    notes: Vec<String>,
}

impl Host for Record {
    fn value(&mut self, name: Option<&str>, value: &Value) -> io::Result<()> {
        self.output += &name.map_or(format!("{value}\n"), |name| format!("{name} = {value}\n"));
        Ok(())
    }

    fn files(&self) -> Option<&dyn Files> {
        Some(&Disk)
    }

    fn note(&mut self, text: &str) {
        self.notes.push(text.into());
    }
}

fn new_session() -> Session {
    Session::default()
}

fn run_source(source: Source) -> Result<String, ScriptError> {
    let mut record = Record::default();
    new_session().run(source, Mode::Script, &mut record).map(|()| record.output)
}

fn run_file(path: &Path) -> Result<String, ScriptError> {
    run_source(Source::of_file(path, fs::read_to_string(path).unwrap()))
}

/// The output of a script that must run.
#[track_caller]
fn output(script: &str) -> String {
    match run_source(Source::new("test", script)) {
        Ok(output) => output,
        Err(error) => panic!("{error}"),
    }
}

/// The notes of a script that must run.
#[track_caller]
fn notes(script: &str) -> Vec<String> {
    let mut record = Record::default();
    new_session().run(Source::new("test", script), Mode::Script, &mut record).unwrap();
    record.notes
}

/// The error of a script that must fail.
#[track_caller]
fn error(script: &str) -> ScriptError {
    run_source(Source::new("test", script)).expect_err(&script[..script.floor_char_boundary(200)])
}

/// Each script fails, with a report that holds the text beside it.
#[track_caller]
fn assert_errors(cases: &[(&str, &str)]) {
    let reports = cases.iter().map(|&(script, wanted)| (wanted, error(script).to_string()));
    let wrong = reports.filter(|(wanted, report)| !report.contains(wanted));
    let wrong: Vec<_> = wrong.map(|(wanted, report)| format!("no {wanted:?} in:\n{report}")).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

/// A fresh folder that holds `files`.
fn folder(name: &str, files: &[(&str, &str)]) -> PathBuf {
    let folder = project("target/tmp/lang").join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(&folder).unwrap();
    for (name, text) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
