//! Any text parses, or gives an error that has a place and is safe to show.
#![no_main]

use shapesh::lang::{Source, check_syntax, is_incomplete, tokens};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut end = 0;
    for token in tokens(text) {
        assert!(text[end..token.range.start].chars().all(|gap| gap.is_whitespace() || gap == '\u{feff}'));
        end = token.range.end;
    }
    is_incomplete(text);
    if let Err(error) = check_syntax(Source::new("fuzz", text)) {
        assert!(error.position().is_some());
        shapesh_fuzz::assert_safe(&error.to_string());
    }
});
