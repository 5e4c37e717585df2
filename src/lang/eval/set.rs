//! The `set` statement.

use super::Machine;
use crate::lang::Value;
use crate::lang::error::{Result, ScriptError, quoted};
use crate::lang::settings::{SETTINGS, parse_ops, parse_scenario, parse_time, start_shapes};
use crate::lang::source::{Source, Span};
use crate::lang::suggest::closest;
use crate::lang::syntax::parse;
use crate::lang::syntax::tree::Statement;
use crate::lang::value::fit;
use crate::recipe::Factory;
use crate::shape::{Board, MAX_SIDE, Shape};
use crate::text;
use std::mem;
use std::rc::Rc;

impl Machine<'_> {
    pub(super) fn set(&mut self, name: Span, value: Span) -> Result<()> {
        let source = self.source.clone();
        let (setting, written) = (source.at(name), source.at(value));
        if !SETTINGS.contains(&setting) {
            let help = closest(setting, SETTINGS).unwrap_or_else(|| format!("`set` takes {}", SETTINGS.join(", ")));
            return self.at(name, Err(ScriptError::new(format!("unknown setting {}", quoted(setting))).help(help)));
        }
        let result = self.change(setting, written);
        self.at(value, result)
    }

    fn change(&mut self, setting: &str, written: &str) -> Result<()> {
        let board = self.board();
        match setting {
            "layers" => {
                let layers = self.side(setting, written)?;
                self.state.factory.board = Board::new(layers, board.parts()).map_err(ScriptError::new)?;
            }
            "parts" => {
                let parts = self.side(setting, written)?;
                self.state.factory.board = Board::new(board.layers(), parts).map_err(ScriptError::new)?;
            }
            "scenario" => self.state.factory.board = self.read(written, parse_scenario)?,
            "time" => self.state.budget.time = self.read(written, parse_time)?,
            "ops" => self.state.factory.ops = self.read(written, parse_ops)?,
            _ => {
                let read = |item: &str| self.shapes_named(item).map_err(|fault| fault.message().to_owned());
                self.state.factory.from = start_shapes(written, read).map_err(ScriptError::new)?;
            }
        }
        // Start shapes that do not fit a new board are an error only when they are used.
        if let Ok(factory) = self.factory() {
            self.state.factory = factory;
        }
        Ok(())
    }

    /// The settings that a question is asked under.
    pub fn factory(&self) -> Result<Factory> {
        let mut factory = self.state.factory.clone();
        for shape in factory.from.iter_mut().flatten() {
            *shape = fit(shape, self.board()).map_err(|fault| {
                ScriptError::new(format!("the start shape {}", fault.message()))
                    .help("set others, or the usual ones with `set from default`".to_owned())
            })?;
        }
        Ok(factory)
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
        let script = parse(&source, &self.state.budget.cancel).map_err(|_| wrong(written))?;
        let [Statement::Bare(expr)] = &script.statements[..] else { return Err(wrong(written)) };
        let outer = mem::replace(&mut self.source, source);
        let value = super::finished(self.value(expr));
        self.source = outer;
        let side = value.map_err(ScriptError::without_place)?.integer()?;
        usize::try_from(side).map_err(|_| wrong(&side.to_string()))
    }

    /// An item of `set from`: a code, or the name of a shape or of a list of shapes.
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
