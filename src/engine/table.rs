//! Every setting, once. The flags, the `set` lines, the parts of a link and docs/options.md all come from this table.

use super::error::Error;
use super::settings::Settings;
use super::values::{self, DEFAULT, choose, optional, text_of};
use crate::physics::{Accept, Op};
use crate::plan::{Height, Objective};
use crate::recipe::Preset;
use crate::shape::{Board, SCENARIOS, Shape};
use crate::text::closest;

/// The questions that a setting bears on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    All,
    Plans,
    /// Plans, and checks of blueprints.
    Factories,
}

pub(crate) struct Setting {
    pub name: &'static str,
    pub scope: Scope,
    /// What stands for its value in a usage line. It has a comma for a list, and is empty for a switch.
    pub placeholder: &'static str,
    pub help: &'static str,
    /// What holds while it is left open. Empty if its default is one of its values.
    pub if_open: &'static str,
    /// The words that its value is made of, if they are few.
    pub choices: fn() -> Vec<&'static str>,
    read: fn(&mut Settings, &str) -> Result<(), String>,
    /// The value as `read` takes it. A setting that only stands for others has none.
    write: Option<fn(&Settings) -> String>,
}

/// Where several are given at once, they apply in this order.
pub(crate) static SETTINGS: [Setting; 19] = [
    Setting {
        name: "scenario",
        scope: Scope::All,
        placeholder: "NAME",
        help: "The game's board: normal, hard, manufacture (4 × 4), insane, manufacture-hard (5 × 4) or hex (4 × 6)",
        if_open: "the layers and the parts",
        choices: || SCENARIOS.map(|(name, _)| name).into(),
        read: |settings, text| {
            let board = optional(text, |text| choose("scenario", SCENARIOS, text))?;
            (settings.board, settings.is_width_given) = (board.unwrap_or_default(), board.is_some());
            settings.height = board.map_or(Height::Open, |_| Height::Given);
            Ok(())
        },
        write: None,
    },
    Setting {
        name: "layers",
        scope: Scope::All,
        placeholder: "N",
        help: "The board's layers, 1 to 20",
        if_open: "5; a plan holds on 4 and on 5",
        choices: Vec::new,
        read: |settings, text| {
            let layers = optional(text, |text| values::side("layers", text))?;
            settings.board = values::board(layers.unwrap_or(Board::default().layers()), settings.board.parts())?;
            settings.height = layers.map_or(Height::Open, |_| Height::Given);
            Ok(())
        },
        write: Some(|settings| text_of((!settings.is_height_open()).then_some(settings.board.layers()))),
    },
    Setting {
        name: "parts",
        scope: Scope::All,
        placeholder: "M",
        help: "The parts in a layer, 1 to 20",
        if_open: "4",
        choices: Vec::new,
        read: |settings, text| {
            let parts = optional(text, |text| values::side("parts", text))?;
            settings.board = values::board(settings.board.layers(), parts.unwrap_or(Board::default().parts()))?;
            settings.is_width_given = parts.is_some();
            Ok(())
        },
        write: Some(|settings| settings.board.parts().to_string()),
    },
    Setting {
        name: "factory",
        scope: Scope::All,
        placeholder: "NAME",
        help: "puzzle, or game: also cut, rotate_ccw, rotate_180, and traded X and Y",
        if_open: "puzzle; game for a plan",
        choices: || Preset::ALL.map(Preset::name).into(),
        read: |settings, text| {
            let presets = Preset::ALL.map(|preset| (preset.name(), preset));
            optional(text, |text| choose("factory", presets, text)).map(|preset| settings.preset = preset)
        },
        write: Some(|settings| text_of(settings.preset.map(Preset::name))),
    },
    Setting {
        name: "accept",
        scope: Scope::All,
        placeholder: "RULE",
        help: "What counts as the shape: exact, rotated, or vortex for whatever the game's vortex takes",
        if_open: "",
        choices: || Accept::ALL.map(Accept::name).into(),
        read: |settings, text| {
            let rules = Accept::ALL.map(|accept| (accept.name(), accept));
            choose("rule of acceptance", rules, text).map(|accept| settings.accept = accept)
        },
        write: Some(|settings| settings.accept.name().into()),
    },
    Setting {
        name: "from",
        scope: Scope::All,
        placeholder: "CODE,CODE",
        help: "The start shapes",
        if_open: "SSSS, or the game's raw shapes",
        choices: Vec::new,
        read: |settings, text| {
            let board = settings.board;
            let read = |code: &str| Ok(vec![Shape::parse(code, board).map_err(|fault| fault.to_string())?]);
            values::shape_list(text, "a start shape", read).map(|from| settings.from = from)
        },
        write: Some(|settings| text_of(settings.from.as_ref().and_then(values::list))),
    },
    Setting {
        name: "ops",
        scope: Scope::All,
        placeholder: "+OP,-OP",
        help: "Operations to add to the factory's, or to take from them; names with no sign are all that it has",
        if_open: "no change",
        choices: || Op::ALL.map(Op::name).into(),
        read: |settings, text| optional(text, values::switches).map(|ops| settings.switches = ops.unwrap_or_default()),
        write: Some(|settings| text_of(values::switch_list(settings.switches))),
    },
    Setting {
        name: "without",
        scope: Scope::All,
        placeholder: "NAME,…",
        help: "What is still locked: painter, mixer, pin-pusher, crystal-generator, cutter, swapper, ccw-rotator, \
               180-rotator, bent-stacker, overflow-splitter, trash, label, third-floor, large-platforms; shop is all \
               from the cutter on",
        if_open: "nothing is locked",
        choices: values::unlock_names,
        read: |settings, text| {
            optional(text, values::unlocks).map(|locked| settings.locked = locked.unwrap_or_default())
        },
        write: Some(|settings| text_of(values::list(settings.locked.names()))),
    },
    Setting {
        name: "time",
        scope: Scope::All,
        placeholder: "SECONDS",
        help: "The budget of one search; 0 takes the first result",
        if_open: "",
        choices: Vec::new,
        read: |settings, text| values::seconds(text).map(|time| (settings.time, settings.work) = (time, None)),
        write: Some(|settings| settings.time.as_secs_f64().to_string()),
    },
    Setting {
        name: "work",
        scope: Scope::All,
        placeholder: "N",
        help: "A budget in place of the time, which gives the same answer on every machine and with any threads; \
               one core does about 2e7 in a second",
        if_open: "the time is the budget",
        choices: Vec::new,
        read: |settings, text| optional(text, values::work).map(|work| settings.work = work),
        write: Some(|settings| text_of(settings.work)),
    },
    Setting {
        name: "threads",
        scope: Scope::All,
        placeholder: "N",
        help: "The threads for a search, a list or a census, 1 to 1024",
        if_open: "one a core",
        choices: Vec::new,
        read: |settings, text| optional(text, values::threads).map(|threads| settings.threads = threads),
        write: Some(|settings| text_of(settings.threads)),
    },
    Setting {
        name: "minimise",
        scope: Scope::Plans,
        placeholder: "FIGURE",
        help: "What a plan makes least: buildings, whole and at its rate; machines for one belt, in fractions; or raw shapes",
        if_open: "",
        choices: || Objective::ALL.map(Objective::name).into(),
        read: |settings, text| {
            let figures = Objective::ALL.map(|objective| (objective.name(), objective));
            choose("figure to minimise", figures, text).map(|objective| settings.objective = objective)
        },
        write: Some(|settings| settings.objective.name().into()),
    },
    Setting {
        name: "speed",
        scope: Scope::Factories,
        placeholder: "PERCENT",
        help: "The game's speed upgrade, such as 125 or 150; at 100 a belt carries 120 a minute",
        if_open: "",
        choices: Vec::new,
        read: |settings, text| text.parse().map(|speed| settings.speed = speed),
        write: Some(|settings| settings.speed.percent().to_string()),
    },
    Setting {
        name: "rate",
        scope: Scope::Plans,
        placeholder: "RATE",
        help: "How much a plan makes: 120 a minute, 2/s, 4 belts, 1,440 or 80/3; or max, for all that the supplies allow",
        if_open: "",
        choices: Vec::new,
        read: |settings, text| values::rate(text).map(|rate| settings.rate = rate),
        write: Some(|settings| settings.rate.map_or(values::HIGHEST.into(), |rate| rate.to_string())),
    },
    Setting {
        name: "supply",
        scope: Scope::Plans,
        placeholder: "CODE@RATE,…",
        help: "The most that a plan may take of a start shape; 0 if it cannot be mined",
        if_open: "no limit",
        choices: Vec::new,
        read: |settings, text| {
            let board = settings.board;
            optional(text, |text| values::supplies(text, board))
                .map(|limits| settings.supplies = limits.unwrap_or_default())
        },
        write: Some(|settings| {
            text_of(values::list(settings.supplies.iter().map(|(start, rate)| format!("{start}@{rate}"))))
        }),
    },
    Setting {
        name: "together",
        scope: Scope::Plans,
        placeholder: "",
        help: "Make all the shapes by one line, which shares steps and by-products",
        if_open: "a line each; in a script, one for a list",
        choices: || vec!["true", "false"],
        read: |settings, text| optional(text, values::switch).map(|together| settings.together = together),
        write: Some(|settings| text_of(settings.together)),
    },
    Setting {
        name: "sandbox",
        scope: Scope::Plans,
        placeholder: "",
        help: "Feed a blueprint from the sandbox's producers; the game has them after the cheat `research.set CBSandbox`",
        if_open: "",
        choices: || vec!["true", "false"],
        read: |settings, text| values::switch(text).map(|sandbox| settings.sandbox = sandbox),
        write: Some(|settings| settings.sandbox.to_string()),
    },
    Setting {
        name: "loose",
        scope: Scope::Plans,
        placeholder: "",
        help: "Make a blueprint of only the buildings, with open belts and pipes, to paste on a platform of your own",
        if_open: "",
        choices: || vec!["true", "false"],
        read: |settings, text| values::switch(text).map(|loose| settings.loose = loose),
        write: Some(|settings| settings.loose.to_string()),
    },
    Setting {
        name: "layout-time",
        scope: Scope::Plans,
        placeholder: "SECONDS",
        help: "The most time for laying out one blueprint, which then is the smallest found so far",
        if_open: "",
        choices: Vec::new,
        read: |settings, text| values::seconds(text).map(|time| settings.layout_time = time),
        write: Some(|settings| settings.layout_time.as_secs_f64().to_string()),
    },
];

impl Setting {
    pub(crate) fn find(name: &str) -> Result<&'static Self, Error> {
        SETTINGS.iter().find(|setting| setting.name == name).ok_or_else(|| {
            let advice = closest(name, SETTINGS.iter().map(|setting| setting.name));
            Error::UnknownSetting { name: name.into(), advice }
        })
    }

    pub(crate) fn value(&self, settings: &Settings) -> String {
        self.write.map_or(DEFAULT.into(), |write| write(settings))
    }

    /// Its default, for a reader.
    pub(crate) fn default(&self) -> String {
        if self.if_open.is_empty() { self.value(&Settings::default()) } else { self.if_open.into() }
    }

    /// Such as `set layers N`.
    pub(crate) fn usage(&self) -> String {
        format!("set {} {}", self.name, if self.placeholder.is_empty() { "true" } else { self.placeholder })
    }

    /// Such as `set layers 4`.
    fn statement(&self, settings: &Settings) -> String {
        format!("set {} {}", self.name, self.value(settings))
    }

    pub(crate) fn is_list(&self) -> bool {
        self.placeholder.contains(',')
    }
}

impl Settings {
    /// Takes settings as flags are taken: in any order, with the scenario first and the start shapes on its board.
    ///
    /// # Errors
    /// As [`Settings::set`].
    pub fn from_pairs<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Self, Error> {
        let (mut settings, mut pairs) = (Self::default(), Vec::from_iter(pairs));
        pairs.sort_by_key(|&(name, _)| SETTINGS.iter().position(|setting| setting.name == name));
        pairs.into_iter().try_for_each(|(name, value)| settings.set(name, value)).map(|()| settings)
    }

    /// Changes one setting, as `set` does in a script. Every setting takes the value `default`.
    ///
    /// # Errors
    /// If there is no such setting, or it cannot have that value. Nothing is changed then.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let (setting, mut changed) = (Setting::find(name)?, self.clone());
        let value = if value == DEFAULT && setting.if_open.is_empty() { &setting.default() } else { value };
        (setting.read)(&mut changed, value).map_err(|cause| Error::Value { setting: setting.name, cause })?;
        let parts = changed.board.parts();
        if let Some((op, _)) = changed.switches.iter().find(|&(op, on)| on && !op.suits_width(parts as u32)) {
            return Err(Error::OddParts { operation: op.name(), parts });
        }
        *self = changed;
        Ok(())
    }

    /// A setting's value, as [`Settings::set`] takes it. It is `default` for one that is left open.
    ///
    /// # Errors
    /// If there is no such setting.
    pub fn get(&self, name: &str) -> Result<String, Error> {
        Ok(Setting::find(name)?.value(self))
    }

    /// The name and the value of each setting that is not at its default.
    pub(crate) fn changes(&self) -> impl Iterator<Item = (&'static str, String)> {
        let usual = Self::default();
        let changed = SETTINGS.iter().filter(move |setting| setting.value(self) != setting.value(&usual));
        changed.map(|setting| (setting.name, setting.value(self)))
    }

    /// A `set` line for each setting that is not at its default. The width is always there, as codes depend on it.
    pub(crate) fn statements(&self) -> Vec<String> {
        let usual = Self::default();
        let changed = SETTINGS.iter().filter(|one| one.name == "parts" || one.value(self) != one.value(&usual));
        changed.map(|setting| setting.statement(self)).collect()
    }

    /// A `set` line for each setting that decides whether a written line is a plan, and how it is shown.
    pub(crate) fn rules(&self) -> Vec<String> {
        let others = ["scenario", "time", "work", "threads", "rate", "sandbox", "loose", "layout-time"];
        let is_rule = |one: &&Setting| !others.contains(&one.name);
        SETTINGS.iter().filter(is_rule).map(|setting| setting.statement(self)).collect()
    }

    /// A `set` line for every setting, with what holds for those that are left open.
    pub(crate) fn listing(&self) -> Vec<String> {
        let line = |setting: &Setting| match setting.value(self) {
            value if value == DEFAULT => format!("{:21}# {}", format!("set {} {value}", setting.name), setting.if_open),
            value => format!("set {} {value}", setting.name),
        };
        SETTINGS.iter().filter(|setting| setting.write.is_some()).map(line).collect()
    }
}
