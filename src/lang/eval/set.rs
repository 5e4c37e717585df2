//! The `set` statement.

use super::{Environment, Evaluator};
use crate::budget::Budget;
use crate::lang::error::{Result, ScriptError, quoted};
use crate::lang::settings::{
    EXISTING, SETTINGS, check_ops, parse_accept, parse_existing, parse_factory, parse_ops, parse_scenario, parse_time,
    shapes,
};
use crate::lang::snapshot::Settings;
use crate::lang::source::{Source, Span};
use crate::lang::suggest::closest;
use crate::lang::syntax::tree::Statement;
use crate::lang::value::{Value, fit};
use crate::plan::Height;
use crate::recipe::{Factory, Preset};
use crate::shape::{Board, MAX_SIDE, Shape};
use crate::{render, text};
use std::mem;
use std::rc::Rc;

impl Settings {
    /// The statements that do what the flags did, and leave open what was not chosen.
    pub(crate) fn flags_as_statements(&self) -> String {
        let mut lines: Vec<_> = render::settings(&self.factory).lines().map(String::from).collect();
        lines.retain(|line| {
            !line.starts_with("set ops") && (self.height == Height::Given || !line.starts_with("set layers"))
        });
        lines
            .extend((self.planning_preset == Preset::Puzzle).then(|| format!("set factory {}", Preset::Puzzle.name())));
        lines.extend(render::switches(self.switches));
        lines.extend((self.time != Budget::default().time).then(|| format!("set time {}", self.time.as_secs_f64())));
        lines.join("\n") + "\n"
    }
}

impl Environment {
    pub(crate) fn settings(&self) -> Settings {
        // Every field is named, so that a new setting cannot be left out.
        let Self {
            factory,
            switches,
            planning_preset,
            height,
            budget,
            goals,
            keeps_existing,
            read: _,
            made: _,
            set_aside: _,
            solver: _,
            library: _,
            bindings: _,
            written: _,
        } = self;
        let (factory, goals) = (factory.clone(), goals.clone());
        Settings {
            factory,
            switches: *switches,
            planning_preset: *planning_preset,
            height: *height,
            time: budget.time,
            keeps_existing: *keeps_existing,
            goals,
        }
    }

    pub(crate) fn apply(&mut self, settings: Settings) {
        let Settings { factory, switches, planning_preset, height, time, goals, keeps_existing } = settings;
        (self.factory, self.switches, self.planning_preset) = (factory, switches, planning_preset);
        (self.height, self.budget.time, self.goals, self.keeps_existing) = (height, time, goals, keeps_existing);
    }

    /// A copy with the settings alone.
    pub(super) fn without_values(&mut self) -> Self {
        let own = (mem::take(&mut self.bindings), mem::take(&mut self.written));
        let copy = Self { made: Rc::default(), ..self.clone() };
        (self.bindings, self.written) = own;
        copy
    }
}

impl Evaluator<'_> {
    pub(super) fn set(&mut self, name: Span, value: Span) -> Result<()> {
        let source = self.source.clone();
        let (setting, written) = (source.at(name), source.at(value));
        if !SETTINGS.contains(&setting) {
            let help = closest(setting, SETTINGS).unwrap_or_else(|| format!("`set` takes {}", SETTINGS.join(", ")));
            return self.at(name, Err(ScriptError::new(format!("unknown setting {}", quoted(setting))).help(help)));
        }
        self.unfinished.settings.get_or_insert_with(|| self.env.settings());
        let result = if setting == "goal" { self.set_goals(written, value) } else { self.change(setting, written) };
        self.unfinished.has_changed = true;
        self.at(value, result)
    }

    fn change(&mut self, setting: &str, written: &str) -> Result<()> {
        let board = self.board();
        match setting {
            "layers" => {
                let layers = self.side(setting, written)?;
                self.env.factory.board = Board::new(layers, board.parts()).map_err(ScriptError::new)?;
            }
            "parts" => {
                let parts = self.side(setting, written)?;
                self.env.factory.board = Board::new(board.layers(), parts).map_err(ScriptError::new)?;
            }
            "scenario" => self.env.factory.board = self.read(written, parse_scenario)?,
            "time" => self.env.budget.time = self.read(written, parse_time)?,
            "factory" => {
                self.env.factory.preset = self.read(written, parse_factory)?;
                self.env.planning_preset = self.env.factory.preset;
            }
            "ops" => self.env.switches = self.read(written, parse_ops)?,
            "existing" => self.env.keeps_existing = self.read(written, parse_existing)?,
            "accept" => self.env.factory.accept = self.read(written, parse_accept)?,
            _ => self.env.factory.from = self.read_shapes(written, "a start shape")?,
        }
        check_ops(self.env.switches, self.board()).map_err(|fault| ScriptError::new(format!("set {fault}")))?;
        if matches!(setting, "layers" | "scenario") {
            self.env.height = Height::Given;
        }
        self.env.factory.ops = self.env.switches.applied_to(self.env.factory.preset.ops());
        // Start shapes that do not fit a new board are an error only when they are used.
        if let Ok(factory) = self.factory() {
            self.env.factory = factory;
        }
        Ok(())
    }

    fn set_goals(&mut self, written: &str, span: Span) -> Result<()> {
        self.env.goals = self.read_shapes(written, "a goal")?.unwrap_or_default();
        self.record_goals(span)
    }

    /// Shows every setting, as the statement that gives it.
    pub(super) fn list_settings(&mut self) -> Result<()> {
        let Environment { factory, budget, goals, keeps_existing, .. } = &*self.env;
        let changed = render::settings(factory) + &render::goals(goals);
        let line = |name: &str| match changed.lines().find(|line| line.split(' ').nth(1) == Some(name)) {
            Some(line) => line.to_owned(),
            None if name == "time" => format!("set time {}", budget.time.as_secs_f64()),
            None if name == "factory" => format!("set factory {}", factory.preset.name()),
            None if name == "accept" => format!("set accept {}", factory.accept.name()),
            None if name == "existing" => format!("set existing {}", EXISTING[usize::from(*keeps_existing)].0),
            None => format!("set {name} default"),
        };
        // A scenario is only a name for the layers and the parts.
        let lines: Vec<_> = SETTINGS.into_iter().filter(|&name| name != "scenario").map(line).collect();
        self.show(None, &Value::string(lines.join("\n"))?)
    }

    /// The settings that a question is asked under.
    pub(crate) fn factory(&self) -> Result<Factory> {
        let mut factory = self.env.factory.clone();
        for shape in factory.from.iter_mut().flatten() {
            *shape = fit(shape, self.board()).map_err(|fault| {
                ScriptError::new(format!("the start shape {}", fault.message()))
                    .help("set others, or the usual ones with `set from default`".to_owned())
            })?;
        }
        Ok(factory)
    }

    pub(crate) fn planning_factory(&self) -> Result<Factory> {
        let preset = self.env.planning_preset;
        Ok(Factory { preset, ops: self.env.switches.applied_to(preset.ops()), ..self.factory()? })
    }

    /// Reads a value as a flag would hold it, or else the binding that it names.
    fn read<T>(&self, written: &str, parse: fn(&str) -> std::result::Result<T, String>) -> Result<T> {
        let bound = || self.bound(written).map(Value::summary);
        let read = |text: &str| parse(text.trim_matches(text::is_quote));
        read(written).or_else(|fault| bound().map_or(Err(fault), |text| read(&text))).map_err(ScriptError::new)
    }

    /// A number of layers or parts, which may be any expression.
    fn side(&mut self, setting: &str, written: &str) -> Result<usize> {
        let wrong =
            |what: &str| ScriptError::new(format!("a board has 1 to {MAX_SIDE} {setting}, not {}", quoted(what)));
        let source = Rc::new(Source::new("", written));
        let script = self.env.parse(&source).map_err(|_| wrong(written))?;
        let [Statement::Bare(expr)] = &script.statements[..] else { return Err(wrong(written)) };
        let outer = mem::replace(&mut self.source, source);
        let value = super::finished(self.value(expr));
        self.source = outer;
        let side = value.map_err(ScriptError::without_place)?.integer()?;
        u16::try_from(side).map(usize::from).map_err(|_| wrong(&side.to_string()))
    }

    fn read_shapes(&self, written: &str, wanted: &str) -> Result<Option<Vec<Shape>>> {
        let read = |item: &str| self.shapes_named(item).map_err(|fault| fault.message().to_owned());
        shapes(written, wanted, read).map_err(ScriptError::new)
    }

    /// An item of `set from` or `set goal`: a code, or the name of a shape or of a list of shapes.
    fn shapes_named(&self, item: &str) -> Result<Vec<Shape>> {
        let shape = |value: &Value| Ok(value.shape(self.board())?.shape.clone());
        match (Shape::parse(item, self.board()), self.bound(item)) {
            (Ok(shape), _) => Ok(vec![shape]),
            (_, Some(Value::List(list) | Value::Pair(list))) => list.items().iter().map(shape).collect(),
            (_, Some(value)) => Ok(vec![shape(value)?]),
            (Err(fault), None) => Err(ScriptError::new(fault)),
        }
    }
}
