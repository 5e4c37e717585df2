//! Completion scripts for shells.

use super::args::Args;
use crate::engine::Setting;
use clap::builder::{PossibleValuesParser, Resettable};
use clap::{Arg, Command, CommandFactory, ValueHint};
use clap_complete::Shell;

pub(super) fn script(shell: Shell) -> String {
    let mut command = with_values(Args::command());
    if shell == Shell::Zsh {
        // With a FILE ahead of it, zsh would look for the subcommand in the second word.
        let options = command.get_arguments().filter(|argument| !argument.is_positional());
        let options = options.map(|option| option.clone().conflicts_with(Resettable::Reset));
        command = Command::new("shapesh")
            .version(env!("CARGO_PKG_VERSION"))
            .args(options)
            .subcommands(command.get_subcommands().cloned());
    }
    let mut text = Vec::new();
    clap_complete::generate(shell, &mut command, "shapesh", &mut text);
    let text = String::from_utf8_lossy(&text);
    if shell == Shell::Zsh { text.lines().map(|line| for_zsh(line) + "\n").collect() } else { text.into() }
}

/// Makes zsh offer scripts beside the subcommands, and options before and after a shape.
fn for_zsh(line: &str) -> String {
    match line.strip_prefix("'*::") {
        // With no list of words to offer, even an empty one, zsh offers no options either.
        Some(operands) => format!("'*:{}", operands.replace(":' \\", ":( )' \\")),
        None => line.replace(":: :_shapesh_commands\"", ":: :{_shapesh_commands; _files}\""),
    }
}

/// Lists the values of the options that parse their own. Shells offer files for any value that they are not told about.
fn with_values(command: Command) -> Command {
    let words = |name: &str| {
        Setting::find(name)
            .ok()
            .filter(|setting| !setting.is_list() && !setting.placeholder.is_empty())
            .map(|setting| (setting.choices)())
    };
    let told = |argument: Arg| match words(argument.get_id().as_str()) {
        Some(words) if !words.is_empty() => argument.value_parser(PossibleValuesParser::new(words)),
        _ if argument.get_action().takes_values() && argument.get_value_hint() == ValueHint::Unknown => {
            argument.value_hint(ValueHint::Other)
        }
        _ => argument,
    };
    command.mut_args(told).mut_subcommands(with_values)
}
