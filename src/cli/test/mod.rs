//! The `test` subcommand: scripts, and Markdown guides with the output that they promise.

mod chain;
mod expected;
mod fence;
mod guide;
mod markdown;
mod report;
mod sandbox;
mod shell;

use super::args::Test;
use super::context::Context;
use super::failure::Failure;
use super::files;
use crate::lang::has_extension;
use report::{Fault, FileReport};
use sandbox::Sandbox;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// Folders that hold other people's files, or a build's.
const SKIPPED_FOLDERS: [&str; 2] = ["target", "node_modules"];

pub(super) fn run(context: &Context, options: &Test) -> Result<(), Failure> {
    let mut reports = Vec::new();
    for path in options.paths.iter().map(|path| tests_in(path)).collect::<Result<Vec<_>, _>>()?.iter().flatten() {
        let mut report = FileReport { file: files::name(path), ..FileReport::default() };
        let ran = match is_guide(path) {
            true => guide::run(context, options, path, &mut report),
            false => script(context, path, &mut report),
        };
        match ran {
            Err(Failure::Input(error)) => report.failures.push(Fault { error, ..Fault::default() }),
            other => other?,
        }
        report.show(context.console, is_guide(path))?;
        reports.push(report);
    }
    report::conclude(context.console, &reports, options.update)
}

fn is_guide(path: &Path) -> bool {
    has_extension(path, "md") || has_extension(path, "markdown")
}

/// A file itself, or the scripts and guides under a folder, in the order of their names.
fn tests_in(root: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !root.is_dir() {
        return Ok(vec![root.into()]);
    }
    let is_searched = |entry: &DirEntry| {
        let name = entry.file_name();
        !name.as_encoded_bytes().starts_with(b".") && !SKIPPED_FOLDERS.iter().any(|skipped| name == *skipped)
    };
    let mut found = Vec::new();
    for entry in WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_searched) {
        let unreadable = |error: walkdir::Error| {
            let folder = error.path().unwrap_or(root).to_owned();
            files::unreadable(&folder)(error.into_io_error().unwrap_or(std::io::ErrorKind::Other.into()))
        };
        let path = entry.map_err(unreadable)?.into_path();
        if path.is_file() && (is_guide(&path) || has_extension(&path, "shp")) {
            found.push(path.strip_prefix(".").ok().filter(|_| root == ".").unwrap_or(&path).into());
        }
    }
    Ok(found)
}

fn script(context: &Context, path: &Path, report: &mut FileReport) -> Result<(), Failure> {
    match Sandbox::new(context, Path::new("")).run(&mut context.session(), files::read_script(path)?, None) {
        Ok(()) => report.passed += 1,
        Err(error) => report.failures.push(Fault::of_script(&error, &report.file, None)),
    }
    Ok(())
}
