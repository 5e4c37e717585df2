//! Any script runs, or gives an error that has a place. All that it shows is safe to show.
#![no_main]

use shapesh_fuzz::assert_safe;

/// `run_script` cannot be cancelled or kept from files, so a script that names one of these is left out.
const SLOW_OR_WRITING: [&str; 8] = ["while", "..", "time", "use", "read_", "svg", "write", "improve"];

libfuzzer_sys::fuzz_target!(|text: &str| {
    if SLOW_OR_WRITING.iter().any(|word| text.contains(word)) {
        return;
    }
    let mut output = Vec::new();
    if let Err(error) = shapesh::run_script(&format!("set time 0\n{text}"), &mut output) {
        assert!(error.position().is_some());
        assert_safe(&error.to_string());
    }
    assert_safe(str::from_utf8(&output).unwrap());
});
