//! Files that can keep a script waiting, such as a FIFO or the terminal. Ctrl-C ends the wait.

use super::files;
use crate::budget::Cancel;
use crate::lang::{Disk, Ends, Files, Replace};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// How often a wait looks for Ctrl-C.
const POLL_MILLISECONDS: u8 = 20;

fn interrupted() -> io::Error {
    // `ErrorKind::Interrupted` would ask the reader to try again.
    io::Error::other("interrupted")
}

/// Runs `work`, which opens `path`. Opening a FIFO waits for its other end, and only leaving a thread behind ends that.
fn wait_for<T: Send + 'static>(
    path: &Path,
    cancel: &Cancel,
    work: impl FnOnce(&Path) -> io::Result<T> + Send + 'static,
) -> io::Result<T> {
    let path = Disk::expanded(path).into_owned();
    if path.is_file() || !path.exists() {
        return work(&path);
    }
    let (sender, result) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(work(&path)).ok())?;
    loop {
        match result.recv_timeout(Duration::from_millis(POLL_MILLISECONDS.into())) {
            Err(RecvTimeoutError::Timeout) if !cancel.is_raised() => {}
            ended => return ended.unwrap_or_else(|_| Err(interrupted())),
        }
    }
}

/// The disk, as a script sees it.
pub(super) struct ScriptFiles {
    pub cancel: Cancel,
}

impl Files for ScriptFiles {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>> {
        Ok(Box::new(Interruptible::open(path, &self.cancel)?))
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        Disk.canonical(path)
    }

    fn write(&self, path: &Path, text: &str, replace: Replace) -> io::Result<()> {
        if replace != Replace::Never {
            spare_input(path)?;
        }
        let text = text.to_owned();
        wait_for(path, &self.cancel, move |path| Disk.write(path, &text, replace))
    }

    fn ends(&self, path: &Path) -> io::Result<Ends> {
        Disk.ends(path)
    }

    fn append(&self, path: &Path, cut: usize, text: &str) -> io::Result<()> {
        let text = spare_input(path).map(|()| text.to_owned())?;
        wait_for(path, &self.cancel, move |path| Disk.append(path, cut, &text))
    }
}

fn spare_input(path: &Path) -> io::Result<()> {
    let is_input = path.is_file() && Disk.canonical(path) == files::identity(files::STDIN.as_ref());
    if is_input { Err(io::Error::other("it is an input of this script")) } else { Ok(()) }
}

/// Reads only what has arrived, so that after Ctrl-C nothing is left waiting to take the next line.
pub(super) struct Interruptible {
    file: File,
    pub cancel: Cancel,
}

impl Interruptible {
    pub(super) fn open(path: &Path, cancel: &Cancel) -> io::Result<Self> {
        Ok(Self { file: wait_for(path, cancel, |path| File::open(path))?, cancel: cancel.clone() })
    }

    pub(super) fn stdin(cancel: &Cancel) -> io::Result<Self> {
        // Ctrl-C empties a terminal's input, even once that was found ready. So a read of it must not block.
        #[cfg(unix)]
        let file = {
            use nix::fcntl::{OFlag, open};
            let flags = OFlag::O_RDONLY | OFlag::O_NONBLOCK | OFlag::O_NOCTTY | OFlag::O_CLOEXEC;
            let own =
                nix::unistd::ttyname(io::stdin()).and_then(|name| open(&name, flags, nix::sys::stat::Mode::empty()));
            File::from(own.or_else(|_| nix::unistd::dup(io::stdin()))?)
        };
        #[cfg(windows)]
        let file = File::from(std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned()?);
        Ok(Self { file, cancel: cancel.clone() })
    }
}

impl Read for Interruptible {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let ready = is_ready(&self.file);
            if self.cancel.is_raised() {
                return Err(interrupted());
            } else if ready {
                match self.file.read(buffer) {
                    Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                    read => return read,
                }
            }
        }
    }
}

/// Waits a moment for something to read, for the file's end, or for an error that reading will tell.
#[cfg(unix)]
fn is_ready(file: &File) -> bool {
    use nix::poll::{PollFd, PollFlags, poll};
    let watched = PollFd::new(std::os::fd::AsFd::as_fd(file), PollFlags::POLLIN);
    !matches!(poll(&mut [watched], POLL_MILLISECONDS), Ok(0) | Err(nix::Error::EINTR))
}

/// On Windows, Ctrl-C itself ends a read of the console.
#[cfg(not(unix))]
fn is_ready(_: &File) -> bool {
    true
}
