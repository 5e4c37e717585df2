//! The native side of the web page's benchmark: searches on one thread, for a fixed amount of work.
//!
//! `cargo bench --bench page -- [WORK]` prints a line of JSON for each. web/tests/native.ts repeats them in a browser.

use serde_json::{Value, json};
use shapesh::Page;
use std::time::{Duration, Instant};

/// Each kind of search, and each size of word that holds a board.
const QUESTIONS: [(&str, &str, [usize; 2], &str); 7] = [
    ("solve", "P-PP:SSSS:P--P:PcS-:ScSS", [5, 4], "puzzle"),
    ("solve", "PS--:-S--:SS--:-S--:cS--:SSSS", [6, 4], "puzzle"),
    ("solve", "P-P-:--P-:-ScS", [4, 4], "game"),
    ("solve", "--WySyWy:RySuWuSu:CuWuWbWu:CbWbSuWb", [4, 4], "game"),
    ("solve", "SPS-cS:Sc-SSP:cS-S-S", [4, 6], "puzzle"),
    ("solve", "SSPScSSP:cS-SSP-S:SS-ScS-S:-S-SSS-P:-S-c-S-S", [8, 8], "puzzle"),
    ("plan", "--SmSm--:SrRmRmCm:----CwCw", [4, 4], "game"),
];

fn main() {
    let work: u64 = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(40_000_000);
    for (task, code, board, factory) in QUESTIONS {
        let mut page = Page::new(|| Duration::ZERO);
        let mut ask = |request: &Value| {
            serde_json::from_str::<Value>(&page.answer(request.to_string().as_bytes(), &|_| ()))
                .expect("a reply is JSON")
        };
        let [layers, parts] = board.map(|side| side.to_string());
        let settings = json!({"layers": layers, "parts": parts, "factory": factory, "work": work.to_string()});
        let start = json!({"do": "start", "question": {"code": code, "settings": settings, "plans": task == "plan"}});
        assert_eq!(ask(&start), json!({"do": "start", "ok": null}), "{code} can be made");
        let started = Instant::now();
        while ask(&json!({"do": "advance", "unlimited": false}))["ok"]["going"] == true {}
        let (seconds, best) = (started.elapsed().as_secs_f64(), &ask(&json!({"do": "best"}))["ok"]);
        let (done, script) = (&best["answer"]["work"], &best["script"]);
        println!("{}", json!({"start": start, "done": done, "seconds": seconds, "script": script}));
    }
}
