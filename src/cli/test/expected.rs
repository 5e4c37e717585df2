//! Compares what an example printed with what its guide says that it prints.

use super::report::Fault;

/// How many lines of each side a difference shows.
const SHOWN_LINES: usize = 12;

pub(super) fn shows_error(output: &str) -> bool {
    output.lines().any(|line| line.starts_with("error:"))
}

/// Editors drop the spaces at the end of a line, and nobody sees blank lines at the end of a block.
fn lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

/// Whether `printed` is the expected text, in which a line `...` stands for any lines.
pub(super) fn fits(expected: &str, printed: &str) -> bool {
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
