//! Every generated file of the repository, and the tool that writes them. Tests check these files and write none.

mod figures;

use crate::{census, cli, lang, page, search};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// The files that are quick to generate, so that a test compares them all.
fn texts() -> figures::Texts {
    let references = [
        ("docs/builtins.md", lang::reference()),
        ("docs/options.md", cli::reference()),
        ("web/src/types.ts", page::typescript()),
    ];
    [references.map(|(path, text)| (path.into(), text)).into(), figures::pictures(), figures::puzzle()].concat()
}

const USAGE: &str = "usage: cargo xtask text | cargo xtask-release (census | halves | filter)";

/// Writes the files that the one argument names.
pub fn run() -> ExitCode {
    let files = match Vec::from_iter(std::env::args().skip(1)).join(" ").as_str() {
        "text" => texts().into_iter().map(|(path, text)| (path, text.into_bytes())).collect(),
        "census" => {
            let [halves, claws] = census::generate_tables();
            vec![("src/craft/table/halves.bin".into(), halves), ("src/craft/table/claws.bin".into(), claws)]
        }
        "halves" => vec![("src/search/improve/halves/recipes.bin".into(), search::generate_half_recipes())],
        "filter" => vec![("src/search/prove/six/filter.bin".into(), search::generate_filter())],
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    for (path, contents) in files {
        if is_current(&path, &contents) {
            println!("{path} is up to date");
        } else if let Err(error) = std::fs::write(in_repository(&path), contents) {
            eprintln!("cannot write {path}: {error}");
            return ExitCode::FAILURE;
        } else {
            println!("wrote {path}");
        }
    }
    ExitCode::SUCCESS
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn is_current(path: &str, contents: &[u8]) -> bool {
    std::fs::read(in_repository(path)).is_ok_and(|kept| kept == contents)
}

#[test]
fn generated_texts_are_up_to_date() {
    for (path, text) in texts() {
        assert!(is_current(&path, text.as_bytes()), "{path} is out of date: run `cargo xtask text`");
    }
}
