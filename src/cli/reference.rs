//! The text of docs/options.md, from the table of settings and the definitions that `--help` shows.

use super::args::Args;
use crate::engine::{SETTINGS, Scope, Setting};
use clap::{Arg, Command, CommandFactory};

const OPENING: &str = "\
# Options

<!-- Generated from src/engine/table.rs and src/cli/args.rs by `cargo xtask text`. -->

## Settings

A setting has one name everywhere: `--time 1` as a flag, `set time 1` in a script, `&time=1` in a link to the page, and
`Settings::set(\"time\", \"1\")` in Rust. The value `default` takes any of them back to its default. As flags and in
links, `layers` and `parts` override `scenario`. Giving `--from` or `--ops` again adds to its list.

| Setting | Meaning | Default |
| --- | --- | --- |
";

pub(crate) fn reference() -> String {
    let row = |setting: &Setting| {
        let only = match setting.scope {
            Scope::All => "",
            Scope::Plans => ". As a flag, only `plan` takes it",
            Scope::Factories => ". As a flag, only `plan` and `blueprint` take it",
        };
        let usage = [setting.name, setting.placeholder].join(" ");
        format!("| `--{}` | {}{only}. | {} |\n", usage.trim_end(), setting.help, setting.default())
    };
    let command = Args::command().disable_help_subcommand(true);
    let subcommands = command.get_subcommands().map(|one| section(&format!("shapesh {}", one.get_name()), one));
    let sections = [section("shapesh", &command)].into_iter().chain(subcommands);
    [OPENING.into()].into_iter().chain(SETTINGS.iter().map(row)).chain(sections).collect()
}

fn section(title: &str, command: &Command) -> String {
    let row = |argument: &Arg| {
        let value = argument.get_value_names().filter(|_| argument.get_action().takes_values()).map(|names| &names[0]);
        let words = [
            argument.get_short().map(|short| format!("-{short},")),
            argument.get_long().map(|long| format!("--{long}")),
        ];
        let usage = Vec::from_iter(words.into_iter().flatten().chain(value.map(ToString::to_string))).join(" ");
        format!("| `{}` | {}. |\n", usage.replace('|', "\\|"), argument.get_help().unwrap_or_default())
    };
    let own = command.get_arguments().filter(|argument| Setting::find(argument.get_id().as_str()).is_err());
    let rows: String = own.map(row).collect();
    let heading = if rows.is_empty() { "" } else { "\n| Argument | Meaning |\n| --- | --- |\n" };
    format!("\n## {title}\n\n{}\n{heading}{rows}", command.get_about().unwrap_or_default())
}
