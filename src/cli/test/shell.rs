//! Runs the commands of `console` blocks.

use super::expected::{compare, shows_error};
use super::markdown::Block;
use super::report::Fault;
use super::sandbox::LONGEST_OUTPUT;
use crate::cli::failure::Failure;
use std::env;
use std::io::{self, Read};
use std::process::{Command, Stdio};
use tempfile::TempDir;

/// The commands of one guide share a scratch folder, which is made when the first one runs.
#[derive(Default)]
pub(super) struct Shell(Option<TempDir>);

impl Shell {
    /// A command must succeed unless its output shows an error. With no lines after it, its output is not compared.
    pub(super) fn run(&mut self, block: &Block) -> Result<Result<(), Fault>, Failure> {
        let lines: Vec<_> = block.text.lines().collect();
        let (mut line, mut updated, mut first_fault) = (block.line + 1, String::new(), None);
        for example in lines.chunk_by(|_, next| !next.starts_with("$ ")) {
            let Some(command) = example[0].strip_prefix("$ ") else {
                return Ok(Err(Fault::at(line, "a console block starts with `$ ` and a command")));
            };
            let mut expected: String = example[1..].iter().map(|line| format!("{line}\n")).collect();
            let ran = self.output(command, block.info.has_pictures);
            let (succeeded, printed) = ran.map_err(|error| Failure::Input(format!("cannot run sh: {error}")))?;
            if succeeded == shows_error(&expected) {
                let error = if succeeded { "the command no longer fails" } else { "the command failed" };
                return Ok(Err(Fault { details: printed, ..Fault::at(line, error) }));
            }
            if let (false, Err(fault)) = (expected.trim().is_empty(), compare(line + 1, &expected, &printed)) {
                first_fault.get_or_insert(fault);
                expected = printed.lines().map(|line| format!("{line}\n")).collect();
            }
            updated += &format!("$ {command}\n{expected}");
            line += example.len();
        }
        Ok(first_fault.map_or(Ok(()), |fault| Err(Fault { update: Some(updated), ..fault })))
    }

    /// Whether the command succeeds, and what it writes to both streams. `shapesh` is this very program.
    fn output(&mut self, command: &str, pictures: bool) -> io::Result<(bool, String)> {
        let folder = match &self.0 {
            Some(folder) => folder,
            None => self.0.insert(scratch_folder()?),
        };
        let (program, paths) = (env::current_exe()?, env::var_os("PATH").unwrap_or_default());
        let paths = program.parent().map(Into::into).into_iter().chain(env::split_paths(&paths));
        let options = if pictures { "--pictures" } else { "" };
        let script = format!("exec 2>&1; shapesh() {{ \"$SHAPESH\" {options} \"$@\"; }}\n{command}");
        let mut child = Command::new("sh")
            .args(["-c", &script])
            .current_dir(folder)
            .env("SHAPESH", &program)
            .env("PATH", env::join_paths(paths).map_err(io::Error::other)?)
            .env_remove("CLICOLOR_FORCE")
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .spawn()?;
        let mut printed = Vec::new();
        child.stdout.take().map(|pipe| pipe.take(LONGEST_OUTPUT as u64).read_to_end(&mut printed)).transpose()?;
        Ok((child.wait()?.success(), String::from_utf8_lossy(&printed).into()))
    }
}

/// An empty folder with a link to each folder of the working directory, so that samples have their usual paths.
fn scratch_folder() -> io::Result<TempDir> {
    let scratch = TempDir::new()?;
    #[cfg(unix)]
    for entry in env::current_dir()?.read_dir()?.flatten().filter(|entry| entry.path().is_dir()) {
        std::os::unix::fs::symlink(entry.path(), scratch.path().join(entry.file_name()))?;
    }
    Ok(scratch)
}
