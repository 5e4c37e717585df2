//! Runs the examples of one guide.

use super::fence::Kind;
use super::markdown::{self, Block};
use super::sandbox::{Recorder, Sandbox};
use super::shell::Shell;
use super::{Fault, FileReport, run_script};
use crate::cli::args::Test;
use crate::cli::console::Format;
use crate::cli::failure::Failure;
use crate::cli::{Context, files};
use crate::input::read_text;
use crate::lang::{Disk, Replace, Source};
use std::io::Read;
use std::path::Path;

/// What errors call a block, so that an expected error does not change as the guide does.
const BLOCK_NAME: &str = "example.shp";

/// How many lines of each side a difference shows.
const SHOWN_LINES: usize = 12;

/// An example that failed. Where only its output differs, `fresh` is the block's text with the new output.
pub(super) struct Miss {
    pub fault: Fault,
    pub fresh: Option<String>,
}

pub(super) fn run(context: &Context, options: &Test, path: &Path, report: &mut FileReport) -> Result<(), Failure> {
    let mut file = Vec::new();
    files::open(path)?
        .take(crate::input::MAX_TEXT as u64 + 1)
        .read_to_end(&mut file)
        .map_err(files::unreadable(path))?;
    let blocks = markdown::blocks(&read_text(&file[..]).map_err(|error| files::fault(path, error.line(), error))?);
    let (sandbox, mut shell) = (Sandbox::new(path.parent().unwrap_or(path)), Shell::default());
    // After a missing fence, nothing tells output from prose.
    let mut may_update = options.update && blocks.iter().all(|block| block.is_closed);
    let (mut changes, mut rest) = (Vec::new(), blocks.iter().peekable());
    while let Some(block) = rest.next() {
        let kind = block.heading.kind;
        let is_its_output =
            |next: &&Block| kind == Kind::Script && block.is_closed && next.heading.kind == Kind::Output;
        let output = rest.next_if(is_its_output);
        let last = output.unwrap_or(block);
        let failed = |error| Err(Miss { fault: Fault::at(last.line, error), fresh: None });
        let ran = match kind {
            // An open fence of any language hides the examples after it.
            _ if !last.is_closed && options.update => failed("this block is never closed, so the guide is not updated"),
            _ if !last.is_closed => failed("this block is never closed"),
            Kind::Other => continue,
            _ if block.heading.is_ignored => {
                report.ignored += 1;
                continue;
            }
            Kind::Script => {
                let compared = output.filter(|output| !output.heading.is_ignored);
                report.ignored += usize::from(output.is_some() && compared.is_none());
                script(context, &sandbox, &report.file, block, compared)
            }
            Kind::Console if options.console => shell.run(block)?,
            Kind::Console => {
                report.commands_not_run += 1;
                continue;
            }
            Kind::Output => failed("this output belongs to no script: the block before it must be a `shp` block"),
        };
        match ran {
            Ok(()) => report.passed += 1,
            Err(Miss { fresh: Some(text), .. }) if may_update => match last.fence_within(&text) {
                None => changes.push((last, text)),
                Some(line) => {
                    let error = format!("this block holds another fence on line {line}, so the guide is not updated");
                    report.failures.push(Fault::at(last.line, error));
                    may_update = false;
                }
            },
            Err(Miss { fault, .. }) => report.failures.push(fault),
        }
    }
    if !may_update {
        let differs = |(block, _): &(&Block, _)| Fault::at(block.line, "the output differs");
        report.failures.extend(changes.iter().map(differs));
    } else if !changes.is_empty() {
        update(path, &file, &changes)?;
        report.updated = changes.len();
    }
    Ok(())
}

fn update(path: &Path, file: &[u8], changes: &[(&Block, String)]) -> Result<(), Failure> {
    if file.contains(&0) {
        return Err(files::fault(path, None, "a guide in UTF-16 is not updated; save it as UTF-8"));
    }
    if std::fs::read(path).map_err(files::unreadable(path))? != file {
        return Err(files::fault(path, None, "it was changed while its examples ran, so it is not updated"));
    }
    Disk::write_bytes(path, &markdown::rewritten(file, changes), Replace::Always).map_err(files::unwritable(path))
}

fn script(context: &Context, sandbox: &Sandbox, file: &str, block: &Block, output: Option<&Block>) -> Result<(), Miss> {
    let drawn = |output: &Block| output.heading.has_pictures || context.pictures;
    let format = output.map(|output| if drawn(output) { Format::Pictures } else { Format::Plain });
    let mut recorder = Recorder::new(context, sandbox, format);
    let ran = run_script(context, Source::new(BLOCK_NAME, &*block.text), &mut recorder);
    let (printed, output) = match (ran, output) {
        (Ok(()), None) => return Ok(()),
        (Ok(()), Some(output)) => (recorder.printed, output),
        // What is printed before an expected error may be left out.
        (Err(error), Some(output)) if fits(&output.text, &error.to_string()) && shows_error(&output.text) => {
            return Ok(());
        }
        (Err(error), Some(output)) if shows_error(&output.text) => (format!("{}{error}\n", recorder.printed), output),
        (Err(error), _) => {
            let fault = Fault::of_script(&error.moved(BLOCK_NAME, file, block.line), file, Some(block.line));
            return Err(Miss { fault, fresh: None });
        }
    };
    compare(output.line + 1, &output.text, &printed).map_err(|fault| Miss { fault, fresh: Some(printed) })
}

pub(super) fn shows_error(output: &str) -> bool {
    output.lines().any(|line| line.starts_with("error:"))
}

/// Editors drop the spaces at the end of a line, and nobody sees blank lines at the end of a block.
fn lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

/// Whether `printed` is the expected text, in which a line `...` stands for any lines.
fn fits(expected: &str, printed: &str) -> bool {
    let (expected, printed) = (lines(expected), lines(printed));
    let runs: Vec<_> = expected.split(|&line| line == "...").collect();
    let [first, middle @ .., last] = &runs[..] else { return expected == printed };
    let between = printed.strip_prefix(*first).and_then(|rest| rest.strip_suffix(*last));
    let mut middle = middle.iter().filter(|run| !run.is_empty());
    let found = between.and_then(|between| {
        middle.try_fold(between, |rest, run| {
            Some(&rest[rest.windows(run.len()).position(|here| here == *run)? + run.len()..])
        })
    });
    found.is_some()
}

/// The fault is placed at the first line that differs. The expected text starts on `line`.
pub(super) fn compare(line: usize, expected: &str, printed: &str) -> Result<(), Fault> {
    if fits(expected, printed) {
        return Ok(());
    }
    let (expected, printed) = (lines(expected), lines(printed));
    let same = expected.iter().zip(&printed).take_while(|(expected, printed)| expected == printed).count();
    let side = |title: &str, lines: &[&str]| {
        let shown: String = lines.iter().take(SHOWN_LINES).map(|line| format!("  | {line}\n")).collect();
        let rest = if lines.is_empty() {
            "  (nothing more)\n"
        } else if lines.len() > SHOWN_LINES {
            "  …\n"
        } else {
            ""
        };
        format!("{title}:\n{shown}{rest}")
    };
    let details = side("expected", &expected[same..]) + &side("printed", &printed[same..]);
    Err(Fault { details, ..Fault::at(line + same, "the output differs; --update rewrites it") })
}
