//! What the line editor leaves undone: signals that come while it holds the terminal, and terminals that it cannot use.

use crate::budget::Cancel;
use crate::cli::console::write_error;
use crate::cli::waiting::Interruptible;
use rustyline::error::ReadlineError;
use std::io::{self, BufRead, BufReader};

/// Reads whole lines, with the terminal's own editing. The editor would too, but deaf to Ctrl-C.
pub(super) struct PlainReader(BufReader<Interruptible>);

impl PlainReader {
    /// A reader, if `TERM` is one on which the line editor gives up.
    pub(super) fn if_needed(cancel: &Cancel) -> io::Result<Option<Self>> {
        let term = std::env::var("TERM").unwrap_or_default().to_lowercase();
        if !["dumb", "cons25", "emacs"].contains(&&*term) {
            return Ok(None);
        }
        Ok(Some(Self(BufReader::new(Interruptible::stdin(cancel)?))))
    }

    pub(super) fn read(&mut self, prompt: &str, goes_on: impl Fn(&str) -> bool) -> rustyline::Result<String> {
        write_error(prompt);
        let mut input = String::new();
        loop {
            match self.0.read_line(&mut input) {
                Ok(0) => return Err(ReadlineError::Eof),
                Ok(_) if goes_on(input.strip_suffix('\n').unwrap_or(&input)) => {}
                Ok(_) => return Ok(input),
                Err(_) if self.0.get_ref().cancel.is_raised() => {
                    write_error("\n");
                    return Err(ReadlineError::Interrupted);
                }
                Err(error) => return Err(error.into()),
            }
        }
    }
}

/// Makes a signal that ends the process first put the terminal back as it is now.
#[cfg(unix)]
pub(super) fn restore_when_killed() {
    use nix::sys::termios::{SetArg, tcgetattr, tcsetattr};
    use nix::unistd::{getpgrp, tcgetpgrp, write};
    const END_BRACKETED_PASTE: &[u8] = b"\x1b[?2004l\n";
    // nix's own type cannot be shared with the thread that hears the signal.
    let Ok(modes) = tcgetattr(io::stdin()).map(nix::libc::termios::from) else { return };
    let _ = crate::cli::interrupt::CLEAN_UP.set(Box::new(move || {
        // From the background, setting the modes would stop the process, and they are the shell's by then.
        if tcgetpgrp(io::stdin()) == Ok(getpgrp()) {
            let _ = tcsetattr(io::stdin(), SetArg::TCSANOW, &modes.into());
            let _ = write(io::stdin(), END_BRACKETED_PASTE);
        }
    }));
}

/// Keeps a resize from interrupting this thread. The editor drops a paste whose reading is interrupted.
pub(super) fn hold_resizes(_held: bool) {
    #[cfg(unix)]
    {
        let resizes = nix::sys::signal::SigSet::from(nix::sys::signal::SIGWINCH);
        let _ = if _held { resizes.thread_block() } else { resizes.thread_unblock() };
    }
}
