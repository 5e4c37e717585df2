//! The flags that every command takes. Those of the settings are made from the engine's table.

use crate::engine::{SETTINGS, Scope, Setting};
use crate::text::strings;
use clap::{Arg, ArgAction, ArgMatches, ColorChoice, Command};

#[derive(clap::Args)]
#[command(next_help_heading = "Options for every command")]
pub(super) struct Options {
    #[command(flatten)]
    pub settings: SettingFlags<{ Scope::All as u8 }>,

    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,

    /// Keep the drawings when the output is a pipe or a file
    #[arg(long, global = true)]
    pub pictures: bool,

    /// When to use colour: auto, always or never
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        alias = "colour",
        hide_possible_values = true
    )]
    pub color: ColorChoice,
}

/// The names and values of the settings of one `Scope` that were given.
pub(super) struct SettingFlags<const SCOPE: u8>(pub Vec<(&'static str, String)>);

impl<const SCOPE: u8> SettingFlags<SCOPE> {
    fn settings() -> impl Iterator<Item = &'static Setting> {
        SETTINGS.iter().filter(|setting| setting.scope as u8 == SCOPE)
    }
}

fn flag(setting: &'static Setting) -> Arg {
    let flag = Arg::new(setting.name).long(setting.name).global(setting.scope == Scope::All);
    if setting.placeholder.is_empty() {
        return flag.help(setting.help).action(ArgAction::SetTrue);
    }
    // Giving a list again makes it longer. Of any other value, the last counts.
    flag.action(if setting.is_list() { ArgAction::Append } else { ArgAction::Set })
        .help(format!("{} [default: {}]", setting.help, setting.default()))
        .value_name(setting.placeholder)
        .alias((setting.name == "minimise").then_some("minimize"))
}

impl<const SCOPE: u8> clap::Args for SettingFlags<SCOPE> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::settings().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const SCOPE: u8> clap::FromArgMatches for SettingFlags<SCOPE> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |&Setting { name, placeholder, .. }| match placeholder {
            "" => matches.get_flag(name).then(|| (name, "true".into())),
            _ => Some((name, strings(matches.get_many::<String>(name)?).join(","))),
        };
        Ok(Self(Self::settings().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}
