//! The `test` subcommand: scripts, and Markdown guides with the output that they promise.

mod fence;
mod guide;
mod markdown;
mod sandbox;
mod shell;

use super::args::Test;
use super::console::{Format, write_error};
use super::failure::Failure;
use super::{Context, files, json, style};
use crate::lang::{Mode, ScriptError, Source};
use crate::text::{counted, safe};
use sandbox::{Recorder, Sandbox};
use serde::Serialize;
use std::path::{Path, PathBuf};

/// Folders that hold other people's files, or a build's.
const SKIPPED_FOLDERS: [&str; 2] = ["target", "node_modules"];

#[derive(Default, Serialize)]
struct FileReport {
    file: String,
    passed: usize,
    updated: usize,
    /// The sum of the next two.
    skipped: usize,
    /// The blocks that are marked `ignore`, or are inside a comment.
    #[serde(skip)]
    ignored: usize,
    #[serde(skip)]
    commands_not_run: usize,
    failures: Vec<Fault>,
}

#[derive(Serialize)]
struct Fault {
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    error: String,
    /// The lines that follow the message: the place in the script, or the difference.
    #[serde(skip)]
    details: String,
}

impl Fault {
    fn at(line: usize, error: impl Into<String>) -> Self {
        Self { line: Some(line), error: error.into(), details: String::new() }
    }

    /// `line` stands in for the place of an error that arose in a used file.
    fn of_script(error: &ScriptError, file: &str, line: Option<usize>) -> Self {
        let report = error.to_string();
        let details = report.split_once('\n').map_or(String::new(), |(_, details)| format!("{details}\n"));
        Self { line: error.line_in(file).or(line), error: error.message().into(), details }
    }
}

pub(super) fn run(context: &Context, options: &Test) -> Result<(), Failure> {
    let console = context.console;
    let (mut passed, mut updated, mut failed, mut ignored, mut commands_not_run) = (0, 0, 0, 0, 0);
    let mut paths = Vec::new();
    options.paths.iter().try_for_each(|path| collect(path, &mut paths))?;
    for path in &paths {
        let mut report = FileReport { file: files::name(path), ..FileReport::default() };
        let ran = if is_guide(path) {
            guide::run(context, options, path, &mut report)
        } else {
            script(context, path, &mut report)
        };
        match ran {
            Err(Failure::Input(error)) => report.failures.push(Fault { line: None, error, details: String::new() }),
            other => other?,
        }
        report.skipped = report.ignored + report.commands_not_run;
        show(context, &report)?;
        (ignored, commands_not_run) = (ignored + report.ignored, commands_not_run + report.commands_not_run);
        (passed, updated, failed) = (passed + report.passed, updated + report.updated, failed + report.failures.len());
    }
    let hint = match commands_not_run {
        0 => String::new(),
        count => format!(" (--console runs {})", counted(count, "console block")),
    };
    if passed + updated + failed + ignored == 0 {
        let error = format!("there is nothing to test: no .shp file, and no guide with a `shp` block{hint}");
        return Err(Failure::Input(error));
    }
    if console.format != Format::Json {
        let updated = if options.update { format!(", {updated} updated") } else { String::new() };
        console.write(format!(
            "{passed} passed{updated}, {failed} failed{}{hint}\n",
            skipped(ignored + commands_not_run)
        ))?;
    }
    if failed > 0 { Err(Failure::Reported) } else { Ok(()) }
}

fn skipped(count: usize) -> String {
    if count > 0 { format!(", {count} skipped") } else { String::new() }
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn is_guide(path: &Path) -> bool {
    has_extension(path, "md") || has_extension(path, "markdown")
}

/// A file itself, or the scripts and guides under a folder, in the order of their names.
fn collect(path: &Path, found: &mut Vec<PathBuf>) -> Result<(), Failure> {
    if !path.is_dir() {
        found.push(path.into());
        return Ok(());
    }
    let entries = path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
    let mut names: Vec<_> = entries.map_err(files::unreadable(path))?;
    names.sort();
    for name in names.iter().filter(|name| !name.as_encoded_bytes().starts_with(b".")) {
        let inner = if path == Path::new(".") { name.into() } else { path.join(name) };
        // A link to a folder could lead round in a circle.
        let is_searched =
            inner.is_dir() && !inner.is_symlink() && !SKIPPED_FOLDERS.iter().any(|skipped| name == skipped);
        if is_searched || (inner.is_file() && (is_guide(&inner) || has_extension(&inner, "shp"))) {
            collect(&inner, found)?;
        }
    }
    Ok(())
}

/// A script must run. One that names a goal is a recipe, and must also pass its check.
fn run_script(context: &Context, source: Source, recorder: &mut Recorder) -> Result<(), ScriptError> {
    match source.names_goal() {
        true => context.session().check(source, recorder).map(drop),
        false => context.session().run(source, Mode::Script, recorder),
    }
}

fn script(context: &Context, path: &Path, report: &mut FileReport) -> Result<(), Failure> {
    let sandbox = Sandbox::new(Path::new(""));
    let ran = run_script(context, files::read_script(path)?, &mut Recorder::new(context, &sandbox, None));
    match ran {
        Ok(()) => report.passed += 1,
        Err(error) => report.failures.push(Fault::of_script(&error, &report.file, None)),
    }
    Ok(())
}

fn show(context: &Context, report: &FileReport) -> Result<(), Failure> {
    let (console, file) = (context.console, &report.file);
    for Fault { line, error, details } in &report.failures {
        console.error(&match line {
            Some(line) => format!("{file}:{line}: {error}"),
            None if error.contains(file) => error.clone(),
            None => format!("{file}: {error}"),
        });
        write_error(&details.lines().map(|line| safe(&line.replace('\t', "    "), 2000) + "\n").collect::<String>());
    }
    let (label, style, count) = match (report.failures.len(), report.updated) {
        (0, 0) if report.passed + report.skipped == 0 => return Ok(()),
        _ if console.format == Format::Json => return Ok(console.write(json::line(report))?),
        (0, 0) if report.passed == 0 => ("skipped", style::WARNING, report.skipped),
        (0, 0) => ("ok", style::GOOD, report.passed),
        (0, updated) => ("updated", style::WARNING, updated),
        (failed, _) => ("failed", style::ERROR, failed),
    };
    let has_examples = is_guide(Path::new(file)) && report.failures.iter().all(|fault| fault.line.is_some());
    let also = skipped(if label == "skipped" { 0 } else { report.skipped });
    let count = if has_examples { format!(" ({}{also})", counted(count, "example")) } else { String::new() };
    Ok(console.write(format!("{}: {file}{count}\n", console.out.paint(label, style)))?)
}
