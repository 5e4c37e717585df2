//! Tells codes from options, which clap cannot: `--cc` is a shape, and `--dot` is not.

use super::args::Args;
use super::failure::Failure;
use super::files;
use crate::lang::WordKind;
use crate::shape::Board;
use crate::shape::code::{is_code_text, looks_like_code};
use crate::text::{closest, quoted, safe};
use clap::error::ErrorKind;
use clap::{Arg, ColorChoice, Command, CommandFactory, FromArgMatches};
use std::ffi::OsString;
use std::path::Path;

/// The arguments by what they are, so that options may stand anywhere.
#[derive(Default)]
struct Sorted {
    subcommand: Option<OsString>,
    /// Each with its value after an `=`, since a value too may start with a dash.
    options: Vec<OsString>,
    operands: Vec<OsString>,
    /// How many of the operands came after `--`.
    escaped: usize,
}

/// The arguments, and apart from them the choice of colour, which help and usage errors follow too.
pub(super) fn parse(arguments: impl Iterator<Item = OsString>) -> (Result<Args, clap::Error>, ColorChoice) {
    let command = Args::command();
    let sorted = sort(arguments.skip(1), &command);
    let colour = sorted.options.iter().rev().find_map(|option| match option.to_str()?.split_once('=')? {
        ("--color" | "--colour", choice) => choice.parse().ok(),
        _ => None,
    });
    (parse_sorted(sorted, command), colour.unwrap_or_default())
}

fn parse_sorted(sorted: Sorted, mut command: Command) -> Result<Args, clap::Error> {
    let Sorted { subcommand, options, mut operands, escaped } = sorted;
    if options.iter().any(|option| option == "--lean") {
        let message = "there is no --lean: leave it out, as `--minimise buildings` is the default";
        return Err(command.error(ErrorKind::UnknownArgument, message));
    }
    let has_code = options
        .iter()
        .any(|option| ["-e", "--eval"].iter().any(|flag| option.as_encoded_bytes().starts_with(flag.as_bytes())));
    let arguments = operands.split_off(match subcommand {
        Some(_) => operands.len(),
        None if has_code => operands.len() - escaped,
        None => operands.len().min(1),
    });
    let is_script = |path: &Path| path.exists() || files::is_standard(path);
    let mut words = vec![OsString::from(command.get_name())];
    let mut topic = None;
    match (subcommand, &operands[..]) {
        (Some(help), [first, ..]) if help == "help" && *first != help && command.find_subcommand(first).is_none() => {
            topic = Some(std::mem::take(&mut operands).join(" ".as_ref()).to_string_lossy().into_owned());
            words.extend(options);
        }
        (Some(help), _) if help == "help" => words.push(help),
        (None, [first, ..]) if operands.len() + arguments.len() > 1 && !is_script(first.as_ref()) => {
            let first = first.to_string_lossy();
            let message = format!("there is no command or script `{}`{}", safe(&first, 60), advice(&first));
            return Err(command.error(ErrorKind::InvalidSubcommand, message));
        }
        (subcommand, _) => words.extend(subcommand.into_iter().chain(options).chain(["--".into()])),
    }
    words.extend(operands);
    let args = Args::from_arg_matches(&command.try_get_matches_from_mut(words)?)?;
    let arguments = arguments.into_iter().map(OsString::into_string).collect::<Result<_, _>>().map_err(|word| {
        command.error(ErrorKind::InvalidUtf8, format!("the argument {} is not UTF-8", quoted(&word.to_string_lossy())))
    })?;
    Ok(Args { arguments, topic, ..args })
}

fn sort(mut arguments: impl Iterator<Item = OsString>, command: &Command) -> Sorted {
    let mut sorted = Sorted::default();
    while let Some(argument) = arguments.next() {
        let word = argument.to_string_lossy();
        // Where shapes are expected, only the board can tell whether `--` is one.
        let subcommand = sorted.subcommand.as_ref().and_then(|name| command.find_subcommand(name));
        let takes_shapes =
            subcommand.is_some_and(|found| found.get_arguments().any(|argument| argument.get_id() == "codes"));
        let comes_first = sorted.subcommand.is_none() && sorted.operands.is_empty();
        let follows_script = sorted.subcommand.is_none() && !comes_first;
        if word == "--" && !takes_shapes {
            let rest = Vec::from_iter(arguments.by_ref());
            sorted.escaped = rest.len();
            sorted.operands.extend(rest);
        } else if let Some(name) = option_with_value(&word, command) {
            let mut option = OsString::from(format!("--{name}"));
            option.extend(arguments.next().into_iter().flat_map(|value| ["=".into(), value]));
            sorted.options.push(option);
        } else if word.starts_with('-') && !is_shape(&word) && !(follows_script && is_negative(&word)) {
            sorted.options.push(argument);
        } else if comes_first && (word == "help" || command.find_subcommand(&argument).is_some()) {
            sorted.subcommand = Some(argument);
        } else {
            sorted.operands.push(argument);
        }
    }
    sorted
}

/// The long name of the option that `word` spells, if the next word is its value.
fn option_with_value<'c>(word: &str, command: &'c Command) -> Option<&'c str> {
    let spells = |option: &&Arg| match word.strip_prefix("--") {
        Some(name) => {
            option.get_long() == Some(name) || option.get_all_aliases().is_some_and(|all| all.contains(&name))
        }
        None => option.get_short().is_some_and(|letter| word.chars().eq(['-', letter])),
    };
    let mut options = command.get_arguments().chain(command.get_subcommands().flat_map(Command::get_arguments));
    options.find(spells).filter(|option| option.get_action().takes_values())?.get_long()
}

/// Whether a word that starts with a dash is a code, or a mistyped one that deserves a code's error.
fn is_shape(word: &str) -> bool {
    let word = word.split_once('@').map_or(word, |(code, _rate)| code.trim_end());
    let in_any_case = word.len() > 2 && word.chars().all(|letter| "spc-".contains(letter.to_ascii_lowercase()));
    let holds_value = word.contains('=') || word.starts_with("-e");
    is_code_text(word) || in_any_case || (!holds_value && (word.contains(':') || word.ends_with('-')))
}

fn is_negative(word: &str) -> bool {
    word.strip_prefix('-')
        .is_some_and(|rest| rest.trim_start_matches('.').starts_with(|digit: char| digit.is_ascii_digit()))
}

/// What may have been meant by a first word that names no file.
fn advice(word: &str) -> String {
    if looks_like_code(word) {
        return format!("; for a shape's recipe, run `shapesh solve {}`", safe(word, 60));
    }
    if WordKind::of(word, Board::default()) == WordKind::Function {
        return format!("; it is a built-in of the language, so run `shapesh -e '{word}(...)'`");
    }
    let command = Args::command();
    closest(word, command.get_subcommands().map(Command::get_name)).map_or(String::new(), |ask| format!("; {ask}"))
}

pub(super) fn no_such_script(path: &Path) -> Failure {
    let name = path.to_string_lossy();
    Failure::Input(format!("cannot read {}: there is no such file{}", safe(&name, 200), advice(&name)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(line: &str) -> Result<Args, clap::Error> {
        parse(format!("shapesh {line}").split(' ').map(OsString::from)).0
    }

    #[test]
    fn a_script_gets_its_arguments() {
        // Any file will do for a script.
        for (line, arguments) in [
            ("Cargo.toml", ""),
            ("Cargo.toml -- A B", "A B"),
            ("Cargo.toml A -- B", "A B"),
            ("-- Cargo.toml A", "A"),
            ("Cargo.toml -S-- --SS ----CrRu -3 -.5 - solve help", "-S-- --SS ----CrRu -3 -.5 - solve help"),
            ("Cargo.toml -- --json --layers 4 -- -e", "--json --layers 4 -- -e"),
            ("- A B", "A B"),
            ("-e 1 -- solve -S--", "solve -S--"),
            ("-e1 -- Cargo.toml", "Cargo.toml"),
        ] {
            let args = parsed(line).unwrap();
            assert_eq!(args.arguments.join(" "), arguments, "{line}");
            assert!(args.command.is_none() && !args.options.json && args.script.is_some() == args.eval.is_empty());
        }
    }

    #[test]
    fn options_stand_among_a_scripts_arguments() {
        let args = parsed("Cargo.toml A --layers 4 B --json -- C").unwrap();
        assert_eq!(args.arguments, ["A", "B", "C"]);
        assert!(args.options.json && args.options.settings.0 == [("layers", "4".into())]);
        for (line, remark) in [("Cargo.toml --jsno", "--json"), ("solv -- SSSS", "`solve`"), ("solv -S--", "`solve`")] {
            assert!(parsed(line).err().unwrap().to_string().contains(remark), "{line}");
        }
    }
}
