//! Every generated file of the repository, and the tool that writes them. Tests check these files and write none.

use crate::{census, cli, lang, page, search};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// A path in the repository, and the function that gives its contents.
type Generated<Contents> = (&'static str, fn() -> Contents);

/// These are quick to generate, so a test compares them all.
const TEXTS: &[Generated<String>] = &[
    ("docs/builtins.md", lang::reference),
    ("docs/options.md", cli::reference),
    ("web/src/types.ts", page::typescript),
];

const USAGE: &str = "usage: cargo xtask text | cargo xtask-release (census | halves | filter)";

/// Writes the files that the one argument names.
pub fn run() -> ExitCode {
    let files = match Vec::from_iter(std::env::args().skip(1)).join(" ").as_str() {
        "text" => TEXTS.iter().map(|&(path, generate)| (path, generate().into_bytes())).collect(),
        "census" => {
            let [halves, claws] = census::generate_tables();
            vec![("src/craft/table/halves.bin", halves), ("src/craft/table/claws.bin", claws)]
        }
        "halves" => vec![("src/search/improve/halves/recipes.bin", search::generate_half_recipes())],
        "filter" => vec![("src/search/prove/six/filter.bin", search::generate_filter())],
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    for (path, contents) in files {
        if is_current(path, &contents) {
            println!("{path} is up to date");
        } else if let Err(error) = std::fs::write(in_repository(path), contents) {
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
    for (path, generate) in TEXTS {
        assert!(is_current(path, generate().as_bytes()), "{path} is out of date: run `cargo xtask text`");
    }
}
