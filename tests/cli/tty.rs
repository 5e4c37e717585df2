//! A pseudo-terminal with an emulated screen.

use crate::harness::Folder;
use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{grantpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};
use std::ffi::CStr;
use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::process::Child;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);
/// Tall enough that nothing scrolls away.
const ROWS: u16 = 400;
const PROMPT: &str = "shapesh>";

pub struct Tty {
    child: Child,
    keys: File,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    /// Every byte that the terminal was sent.
    pub raw: Vec<u8>,
}

impl Tty {
    pub fn start(folder: &Folder, line: &str) -> Self {
        Self::with_width(folder, line, 80)
    }

    pub fn with_width(folder: &Folder, line: &str, columns: u16) -> Self {
        // Neither end may be inherited by another test's process, or the output would not end with the child.
        let open = |path: &CStr| rustix::fs::open(path, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty());
        let keys = File::from(open(c"/dev/ptmx").unwrap());
        grantpt(&keys).and_then(|()| unlockpt(&keys)).unwrap();
        let terminal = open(&ptsname(&keys, []).unwrap()).unwrap();
        tcsetwinsize(&terminal, Winsize { ws_row: ROWS, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
        let end = || terminal.try_clone().unwrap();
        let mut command = folder.command(line);
        command.stdin(end()).stdout(end()).stderr(end());
        let take_terminal = move || {
            rustix::process::setsid()?;
            Ok(rustix::process::ioctl_tiocsctty(&terminal)?)
        };
        // SAFETY: between fork and exec this only makes two system calls.
        let child = unsafe { command.pre_exec(take_terminal) }.spawn().unwrap();
        // The queue is bounded, so a program that prints without end cannot run far ahead of its test.
        let (mut reader, (sender, output)) = (keys.try_clone().unwrap(), mpsc::sync_channel(1024));
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..count].to_vec()).is_ok()
            {}
        });
        let emulator = vt100::Parser::new(ROWS.try_into().unwrap(), columns.try_into().unwrap(), 0);
        Self { child, keys, output, emulator, raw: Vec::new() }
    }

    /// A REPL at its first prompt.
    pub fn repl(folder: &Folder, options: &str) -> Self {
        let mut tty = Self::start(folder, &format!("exec shapesh {options}"));
        tty.wait_for_prompt(1);
        tty
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }

    /// Whether the terminal shows what is typed by itself, as a shell expects to find it.
    pub fn echoes(&self) -> bool {
        tcgetattr(&self.keys).unwrap().local_modes.contains(LocalModes::ECHO)
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    pub fn text(&self) -> String {
        self.screen().contents()
    }

    /// The row that the cursor is on.
    pub fn line(&self) -> String {
        let (row, _) = self.screen().cursor_position();
        self.screen().rows(0, u16::MAX).nth(row.into()).unwrap().trim_end().into()
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        let end = Instant::now() + PATIENCE;
        while !holds(self) {
            let waited = self.output.recv_timeout(end.saturating_duration_since(Instant::now()));
            let Ok(bytes) = waited else { panic!("no {what} on:\n{}", self.text()) };
            self.take(&bytes);
        }
        self
    }

    fn take(&mut self, bytes: &[u8]) {
        self.emulator.process(bytes);
        self.raw.extend(bytes);
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(&format!("`{text}`"), |tty| tty.text().contains(text))
    }

    #[track_caller]
    pub fn wait_for_line(&mut self, typed: &str) -> &mut Self {
        let line = format!("{PROMPT} {typed}");
        self.wait_until(&format!("`{line}`"), |tty| tty.line() == line)
    }

    #[track_caller]
    fn wait_for_prompt(&mut self, number: usize) {
        self.wait_until("new prompt", |tty| tty.line() == PROMPT && tty.text().matches(PROMPT).count() >= number);
    }

    /// Presses `keys`, and gives what is shown from the next row to the next prompt.
    #[track_caller]
    pub fn reply_to(&mut self, keys: &str) -> String {
        let prompts = self.text().matches(PROMPT).count();
        self.press(keys).wait_for_prompt(prompts + 1);
        let text = self.text();
        let exchange = text.split(PROMPT).nth(prompts).unwrap();
        exchange.split_once('\n').unwrap().1.trim_end().into()
    }

    #[track_caller]
    pub fn enter(&mut self, line: &str) -> String {
        self.reply_to(&format!("{line}\r"))
    }

    /// Pastes `text` as a terminal does, and enters it.
    #[track_caller]
    pub fn paste(&mut self, text: &str) -> String {
        self.enter(&format!("\x1b[200~{text}\x1b[201~"))
    }

    /// Reads to the end of the output, and gives the exit status.
    #[track_caller]
    pub fn finish(&mut self) -> Option<i32> {
        let end = Instant::now() + PATIENCE;
        loop {
            match self.output.recv_timeout(end.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.take(&bytes),
                Err(RecvTimeoutError::Disconnected) => return self.child.wait().unwrap().code(),
                Err(RecvTimeoutError::Timeout) => panic!("still running:\n{}", self.text()),
            }
        }
    }

    /// Waits until the main thread sleeps, as it does in a read that has nothing to give.
    #[cfg(target_os = "linux")]
    pub fn wait_until_asleep(&mut self) -> &mut Self {
        let (path, end) = (format!("/proc/{}/stat", self.child.id()), Instant::now() + PATIENCE);
        while !std::fs::read_to_string(&path).unwrap().contains(") S ") {
            assert!(Instant::now() < end, "never asleep:\n{}", self.text());
            thread::yield_now();
        }
        self
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
