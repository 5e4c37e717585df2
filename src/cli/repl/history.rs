//! The history file: an entry a line, with `\` and line breaks escaped.
//!
//! It is only ever appended to. rustyline's own file is emptied and written again when two REPLs share it, and a full
//! disk at that moment would lose it all.

use crate::cli::console::Console;
use crate::cli::files;
use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use std::fs::{DirBuilder, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// How many entries the editor holds.
pub(super) const RECALLED: usize = 10_000;
/// How much is read from the end of the file.
const RECALLED_BYTES: u64 = 2 << 20;
/// A longer paste is recalled in its own session only, so that it cannot crowd out the rest.
const LONGEST_ENTRY: usize = 64 << 10;

pub(super) struct History {
    console: Console,
    path: Option<PathBuf>,
    /// Whether the last write failed, and so has been reported.
    failing: bool,
}

impl History {
    pub(super) fn new(console: Console) -> Self {
        let folder = choose_native_strategy().ok().map(|base| base.state_dir().unwrap_or_else(|| base.data_dir()));
        if folder.is_none() {
            console.warning("there is no home folder, so the history will not be saved");
        }
        Self { console, path: folder.map(|folder| folder.join("shapesh").join("history")), failing: false }
    }

    pub(super) fn load(&self) -> Vec<String> {
        let Some(path) = &self.path else { return Vec::new() };
        read_entries(path).unwrap_or_else(|error| {
            if !matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) {
                self.console.warning(&format!("cannot read the history in {}: {error}", files::name(path)));
            }
            Vec::new()
        })
    }

    pub(super) fn append(&mut self, entry: &str) {
        let Some(path) = self.path.as_ref().filter(|_| entry.len() <= LONGEST_ENTRY) else { return };
        let appended = append_line(path, &entry.replace('\\', r"\\").replace('\n', r"\n"));
        if let (Err(error), false) = (&appended, self.failing) {
            self.console.warning(&format!("cannot save the history in {}: {error}", files::name(path)));
        }
        self.failing = appended.is_err();
    }
}

fn read_entries(path: &Path) -> io::Result<Vec<String>> {
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    let start = file.seek(SeekFrom::Start(length.saturating_sub(RECALLED_BYTES)))?;
    let mut bytes = Vec::new();
    file.take(length - start).read_to_end(&mut bytes)?;
    let unescaped = |line: &str| line.split(r"\\").map(|run| run.replace(r"\n", "\n")).collect::<Vec<_>>().join(r"\");
    Ok(String::from_utf8_lossy(&bytes).lines().skip(usize::from(start > 0)).map(unescaped).collect())
}

fn append_line(path: &Path, line: &str) -> io::Result<()> {
    let (folder, options) = (&mut DirBuilder::new(), &mut File::options());
    #[cfg(unix)]
    {
        std::os::unix::fs::DirBuilderExt::mode(folder, 0o700);
        std::os::unix::fs::OpenOptionsExt::mode(options, 0o600);
    }
    folder.recursive(true).create(path.parent().unwrap_or(path))?;
    // Windows cannot lock a file that is open only to append.
    let mut file = options.create(true).read(true).append(true).open(path)?;
    // Appending is safe without the lock, which some file systems lack. It guards the undoing of half a line.
    let locked = file.lock().is_ok();
    let length = file.metadata()?.len();
    file.write_all(format!("{line}\n").as_bytes()).inspect_err(|_| {
        if locked {
            let _ = file.set_len(length);
        }
    })
}
