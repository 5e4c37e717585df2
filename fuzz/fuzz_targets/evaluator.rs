//! Any script runs or fails cleanly, and stops when it is cancelled. It may not touch files.
#![no_main]

use shapesh::budget::Budget;
use shapesh::lang::{Host, Mode, Session, Source, Value};
use shapesh::solve::Solver;
use shapesh_fuzz::assert_safe;
use std::sync::{Arc, LazyLock, mpsc};
use std::time::Duration;
use std::{io, thread};

static SOLVER: LazyLock<Arc<Solver>> = LazyLock::new(Arc::default);

struct Inspector;

impl Host for Inspector {
    fn value(&mut self, _: Option<&str>, value: &Value) -> io::Result<()> {
        assert_safe(&format!("{value}{}{}", value.summary(), value.draw(40).unwrap_or_default()));
        Ok(())
    }

    fn note(&mut self, text: &str) {
        assert_safe(text);
    }

    fn allows_files(&self) -> bool {
        false
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if shapesh::lang::check_syntax(Source::new("fuzz", text)).is_err() {
        return;
    }
    let budget = Budget { time: Duration::ZERO, threads: 1, ..Budget::default() };
    let cancel = budget.cancel.clone();
    let (running, done) = mpsc::channel::<()>();
    // Endless loops and `set time` are fair scripts, so each run gets a Ctrl-C.
    let watchdog = thread::spawn(move || {
        let _ = done.recv_timeout(Duration::from_millis(20));
        cancel.raise();
    });
    let mut session = Session::new(Default::default(), budget, SOLVER.clone());
    let source = Source::new("fuzz", text);
    let result = match text.len() % 4 {
        0 => session.check(source, &mut Inspector).map(drop),
        _ => session.run(source, Mode::Repl, &mut Inspector),
    };
    drop(running);
    watchdog.join().unwrap();
    if let Err(error) = result {
        assert_safe(&error.to_string());
    }
});
