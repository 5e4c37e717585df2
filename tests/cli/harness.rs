//! Runs shell commands in an empty folder that is also their home.

use nix::sys::signal::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ, SigHandler, SigSet, signal};
use serde_json::Value;
use std::fs;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_shapesh");

/// A script that runs until it is stopped, and says when it has begun.
pub const ENDLESS_LOOP: &str = "print(\"beg\" + \"un\"); while true { spin = 1 }";

/// A craftable shape whose shortest recipe is too long for any search to prove.
pub const HARD_SHAPE: &str = "cScP:ccSS:cPP-:SSPS:PSPS";

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A line for `sh`, with `shapesh` on the path and `$CASES` set.
    pub fn command(&self, line: &str) -> Command {
        let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("sh");
        command.args(["-c", line]).current_dir(self.0.path()).env_clear().stdin(Stdio::null());
        command.env("PATH", path).env("TERM", "xterm-256color").env("CASES", repository().join("tests/cases"));
        command.env("HOME", self.0.path()).env("XDG_STATE_HOME", self.path("state"));
        // SAFETY: between fork and exec this only makes system calls, and installs no handler.
        unsafe {
            // A child would inherit the signals that `nohup`, or a shell's background job, has ignored or blocked.
            command.pre_exec(|| {
                for inherited in [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXFSZ] {
                    signal(inherited, SigHandler::SigDfl)?;
                }
                Ok(SigSet::all().thread_unblock()?)
            });
        }
        command
    }

    pub fn run(&self, line: &str) -> Outcome {
        let output = self.command(line).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

pub fn run(line: &str) -> Outcome {
    Folder::new().run(line)
}

impl Outcome {
    /// The output of a command that succeeded without a remark.
    #[track_caller]
    pub fn clean(self) -> String {
        assert!(self.status == Some(0) && self.err.is_empty(), "{self:#?}");
        self.out
    }

    #[track_caller]
    pub fn ended(self, status: i32, remark: &str) -> Self {
        assert!(
            self.status == Some(status) && self.err.contains(remark),
            "expected {status} and `{remark}`: {self:#?}"
        );
        self
    }
}

#[track_caller]
pub fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}
