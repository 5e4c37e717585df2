//! What passed and what failed, for each file and for all.

use crate::cli::console::{Console, Format, write_error};
use crate::cli::failure::Failure;
use crate::cli::{json, style};
use crate::lang::ScriptError;
use crate::text::{counted, safe};
use serde::Serialize;

#[derive(Default, Serialize)]
pub(super) struct FileReport {
    pub file: String,
    pub passed: usize,
    pub updated: usize,
    /// The blocks that are marked `ignore`, are inside a comment or continue one that failed, and `commands_not_run`.
    pub skipped: usize,
    #[serde(skip)]
    pub commands_not_run: usize,
    pub failures: Vec<Fault>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
}

#[derive(Serialize)]
pub(super) struct Warning {
    pub line: usize,
    pub warning: String,
}

#[derive(Default, Serialize)]
pub(super) struct Fault {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    pub error: String,
    /// The lines that follow the message: the place in the script, or the difference.
    #[serde(skip)]
    pub details: String,
    /// Where only the output differs, the block's text with the new output.
    #[serde(skip)]
    pub update: Option<String>,
}

impl Fault {
    pub(super) fn at(line: usize, error: impl Into<String>) -> Self {
        Self { line: Some(line), error: error.into(), ..Self::default() }
    }

    /// `line` stands in for the place of an error that arose in a used file.
    pub(super) fn of_script(error: &ScriptError, file: &str, line: Option<usize>) -> Self {
        let details = error.to_string().split_once('\n').unwrap_or_default().1.into();
        Self { line: error.line_in(file).or(line), error: error.message().into(), details, update: None }
    }
}

fn skipped(count: usize) -> String {
    if count > 0 { format!(", {count} skipped") } else { String::new() }
}

impl FileReport {
    pub(super) fn show(&self, console: Console, is_guide: bool) -> Result<(), Failure> {
        let file = &self.file;
        for Fault { line, error, details, .. } in &self.failures {
            console.error(&match line {
                Some(line) => format!("{file}:{line}: {error}"),
                None if error.contains(file) => error.clone(),
                None => format!("{file}: {error}"),
            });
            details.lines().for_each(|line| write_error(&(safe(&line.replace('\t', "    "), 2000) + "\n")));
        }
        for Warning { line, warning } in &self.warnings {
            console.warning(&format!("{file}:{line}: {warning}"));
        }
        let (label, style, count) = match (self.failures.len(), self.updated) {
            (0, 0) if self.passed + self.skipped == 0 => return Ok(()),
            _ if console.format == Format::Json => return Ok(console.write(json::line(self))?),
            (0, 0) if self.passed == 0 => ("skipped", style::WARNING, self.skipped),
            (0, 0) => ("ok", style::GOOD, self.passed),
            (0, updated) => ("updated", style::WARNING, updated),
            (failed, _) => ("failed", style::ERROR, failed),
        };
        let has_examples = is_guide && self.failures.iter().all(|fault| fault.line.is_some());
        let also = skipped(if label == "skipped" { 0 } else { self.skipped });
        let count = if has_examples { format!(" ({}{also})", counted(count, "example")) } else { String::new() };
        Ok(console.write(format!("{}: {file}{count}\n", console.out.paint(label, style)))?)
    }
}

/// Prints the totals. It fails if any example did, or if there was none.
pub(super) fn conclude(console: Console, reports: &[FileReport], is_update: bool) -> Result<(), Failure> {
    let total = |count: fn(&FileReport) -> usize| reports.iter().map(count).sum::<usize>();
    let (passed, updated) = (total(|report| report.passed), total(|report| report.updated));
    let (failed, not_run) = (total(|report| report.failures.len()), total(|report| report.skipped));
    let commands = total(|report| report.commands_not_run);
    let hint =
        if commands > 0 { format!(" (--console runs {})", counted(commands, "console block")) } else { "".into() };
    if passed + updated + failed + not_run == commands {
        let error = format!("there is nothing to test: no .shp file, and no guide with a `shp` block{hint}");
        return Err(Failure::Input(error));
    }
    if console.format != Format::Json {
        let updated = if is_update { format!(", {updated} updated") } else { String::new() };
        console.write(format!("{passed} passed{updated}, {failed} failed{}{hint}\n", skipped(not_run)))?;
    }
    if failed > 0 { Err(Failure::Reported) } else { Ok(()) }
}
