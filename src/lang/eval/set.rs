//! The `set` statement. Its names are the engine's settings, and two that only a script has.

use super::Evaluator;
use crate::engine::{self, DEFAULT, Goal, Question, SETTINGS, Setting, choose, shape_list};
use crate::lang::error::{Result, ScriptError};
use crate::lang::source::Span;
use crate::lang::value::Value;
use crate::recipe::Factory;
use crate::shape::Shape;
use crate::text::{self, closest, quoted, strings};

/// What `write` does about a file that exists, and whether that is to keep it and go on.
const EXISTING: [(&str, bool); 2] = [("error", false), ("keep", true)];

pub(crate) fn setting_names() -> impl Iterator<Item = &'static str> + Clone {
    SETTINGS.iter().map(|setting| setting.name).chain(["goal", "existing"])
}

/// The words that the value of a setting is made of, if they are few.
pub(crate) fn setting_choices(name: &str) -> Vec<&'static str> {
    match Setting::find(name) {
        Ok(setting) => (setting.choices)(),
        Err(_) => EXISTING.iter().filter(|_| name == "existing").map(|&(word, _)| word).collect(),
    }
}

impl Evaluator<'_> {
    /// A number of layers or parts may be any expression, and then `side` is its value.
    pub(super) fn set(&mut self, name: Span, value: Span, side: Value) -> Result<()> {
        let source = self.source().clone();
        let (setting, written) = (source.at(name), source.at(value));
        if !setting_names().any(|known| known == setting) {
            let all = || format!("`set` takes {}", Vec::from_iter(setting_names()).join(", "));
            let error = ScriptError::new(format!("unknown setting {}", quoted(setting)));
            return self.at(name, Err(error.help(closest(setting, setting_names()).unwrap_or_else(all))));
        }
        self.unfinished.settings.get_or_insert_with(|| self.env.settings.clone());
        self.unfinished.has_changed = true;
        match side {
            Value::Nothing => self.change(setting, written, value),
            side => Ok(self.env.settings.engine.set(setting, &side.integer()?.to_string())?),
        }
    }

    fn change(&mut self, setting: &str, written: &str, span: Span) -> Result<()> {
        match setting {
            "goal" => {
                self.env.settings.goals = self.read_shapes(written, "a goal")?.unwrap_or_default();
                return self.record_goals(span);
            }
            "from" => {
                let from = self.read_shapes(written, "a start shape")?;
                self.env.settings.engine.set_start_shapes(from);
                return Ok(());
            }
            _ => {}
        }
        // A value is read as a flag would hold it, or else as the binding that it names.
        let is_named = written == DEFAULT && matches!(setting, "layers" | "parts");
        let (bound, settings) = (self.bound(written).map(Value::summary), &mut self.env.settings);
        let mut read = |text: &str| match (setting, text.trim_matches(text::is_quote)) {
            ("existing", text) => {
                choose("rule for existing files", EXISTING, if text == DEFAULT { EXISTING[0].0 } else { text })
                    .map(|keeps| settings.keeps_existing = keeps)
                    .map_err(|cause| engine::Error::Value { setting: "existing", cause })
            }
            (_, text) => settings.engine.set(setting, text),
        };
        let written = bound.as_deref().filter(|_| is_named).unwrap_or(written);
        Ok(read(written).or_else(|fault| bound.as_deref().map_or(Err(fault), read))?)
    }

    /// Shows every setting, as the statement that gives it.
    pub(super) fn list_settings(&mut self) -> Result<()> {
        let settings = &self.env.settings;
        let goals = if settings.goals.is_empty() { DEFAULT.into() } else { strings(&settings.goals).join(",") };
        let existing = EXISTING[usize::from(settings.keeps_existing)].0;
        let lines = settings.engine.listing().join("\n");
        self.show(None, &Value::string(format!("{lines}\nset goal {goals}\nset existing {existing}"))?)
    }

    pub(crate) fn factory(&self) -> Result<Factory> {
        Ok(self.env.settings.engine.factory()?)
    }

    /// These goals under the settings.
    pub(crate) fn question(&self, goals: impl IntoIterator<Item = impl Into<Goal>>) -> Result<Question> {
        Ok(Question::new(goals, self.env.settings.engine.clone())?)
    }

    fn read_shapes(&self, written: &str, wanted: &str) -> Result<Option<Vec<Shape>>> {
        let read = |item: &str| self.shapes_named(item).map_err(|fault| fault.message().to_owned());
        shape_list(written, wanted, read).map_err(ScriptError::new)
    }

    /// An item of `set from` or `set goal`: a code, or the name of a shape or of a list of shapes.
    fn shapes_named(&self, item: &str) -> Result<Vec<Shape>> {
        let shape = |value: &Value| Ok(value.shape(self.board())?.shape().into_owned());
        match (Shape::parse(item, self.board()), self.bound(item)) {
            (Ok(shape), _) => Ok(vec![shape]),
            (_, Some(value)) => value.one_or_many().iter().map(shape).collect(),
            (Err(fault), None) => Err(ScriptError::new(fault)),
        }
    }
}
