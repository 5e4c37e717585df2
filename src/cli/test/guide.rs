//! Runs the examples of one guide.

use super::chain::Chain;
use super::expected::{compare, fits, shows_error};
use super::fence::Kind;
use super::markdown::{self, Block};
use super::report::{Fault, FileReport, Warning};
use super::sandbox::Sandbox;
use super::shell::Shell;
use crate::cli::args::Test;
use crate::cli::console::Format;
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::files;
use crate::input::{MAX_TEXT, read_text};
use crate::lang::{Disk, Replace};
use std::io::Read;
use std::path::Path;

pub(super) fn run(context: &Context, options: &Test, path: &Path, report: &mut FileReport) -> Result<(), Failure> {
    let mut file = Vec::new();
    files::open(path)?.take(MAX_TEXT as u64 + 1).read_to_end(&mut file).map_err(files::unreadable(path))?;
    let blocks = markdown::blocks(&read_text(&file[..]).map_err(|error| files::fault(path, error.line(), error))?);
    let (mut sandbox, mut shell) = (Sandbox::new(context, path.parent().unwrap_or(path)), Shell::default());
    // After a missing fence, nothing tells output from prose.
    let mut may_update = options.update && blocks.iter().all(|block| block.is_closed);
    let (mut changes, mut rest) = (Vec::new(), blocks.iter().peekable());
    let mut chain = None::<Chain>;
    while let Some(block) = rest.next() {
        let kind = block.info.kind;
        let is_its_output = |next: &&Block| kind == Kind::Script && block.is_closed && next.info.kind == Kind::Output;
        let output = rest.next_if(is_its_output);
        let last = output.unwrap_or(block);
        let failed = |error| Err(Fault::at(last.line, error));
        let warn = |warning| Warning { line: block.line, warning };
        if kind == Kind::Script && !block.info.is_ignored {
            report.warnings.extend(block.info.warnings().map(warn));
            if !block.info.continues {
                chain = Some(Chain::new(context.session()));
            }
            if let Some(chain) = chain.as_mut().filter(|_| !last.is_closed) {
                chain.failed.get_or_insert(block.line);
            }
        }
        let ran = match kind {
            // An open fence of any language hides the examples after it.
            _ if !last.is_closed && options.update => failed("this block is never closed, so the guide is not updated"),
            _ if !last.is_closed => failed("this block is never closed"),
            Kind::Other => continue,
            _ if block.info.is_ignored => {
                report.skipped += 1;
                continue;
            }
            Kind::Script if let Some(line) = chain.as_ref().and_then(|chain| chain.failed) => {
                report.warnings.push(warn(format!("skipped, as it continues the block on line {line}, which failed")));
                report.skipped += 1;
                continue;
            }
            Kind::Script if let Some(chain) = &mut chain => {
                let compared = output.filter(|output| !output.info.is_ignored);
                report.skipped += usize::from(output.is_some() && compared.is_none());
                script(&mut sandbox, chain, &report.file, block, compared, context.pictures)
            }
            Kind::Script => {
                chain.insert(Chain::new(context.session())).failed = Some(block.line);
                failed("this block has nothing to continue: no `shp` block has run before it")
            }
            Kind::Console if options.console => shell.run(block)?,
            Kind::Console => {
                report.skipped += 1;
                report.commands_not_run += 1;
                continue;
            }
            Kind::Output => failed("this output belongs to no script: the block before it must be a `shp` block"),
        };
        match ran {
            Ok(()) => report.passed += 1,
            Err(Fault { update: Some(text), .. }) if may_update => match last.fence_within(&text) {
                None => changes.push((last, text)),
                Some(line) => {
                    let error = format!("this block holds another fence on line {line}, so the guide is not updated");
                    report.failures.push(Fault::at(last.line, error));
                    may_update = false;
                }
            },
            Err(fault) => report.failures.push(fault),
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

fn script(
    sandbox: &mut Sandbox,
    chain: &mut Chain,
    file: &str,
    block: &Block,
    output: Option<&Block>,
    pictures: bool,
) -> Result<(), Fault> {
    let format = |output: &Block| if output.info.has_pictures || pictures { Format::Pictures } else { Format::Plain };
    let source = chain.add(block);
    let ran = sandbox.run(&mut chain.session, source, output.map(format));
    let (printed, output) = match (ran, output) {
        (Ok(()), None) => return Ok(()),
        (Ok(()), Some(output)) => (sandbox.printed.clone(), output),
        // What is printed before an expected error may be left out.
        (Err(error), Some(output)) if shows_error(&output.text) => match fits(&output.text, &error.to_string()) {
            true => return Ok(()),
            false => (format!("{}{error}\n", sandbox.printed), output),
        },
        (Err(error), _) => return Err(chain.fail(error, block, file)),
    };
    compare(output.line + 1, &output.text, &printed).map_err(|fault| Fault { update: Some(printed), ..fault })
}
