//! Runs scripts, and shows their values and errors. The REPL shows them the same way.

use super::console::{Format, write_error};
use super::failure::Failure;
use super::highlight::highlight;
use super::interrupt::{self, Response};
use super::notes::{Comparison, FourLayers};
use super::{Context, json, progress, style};
use shapesh::lang::{Cause, Host, Mode, ScriptError, Source, Value};
use shapesh::recipe::Recipe;
use shapesh::render;
use shapesh::solve::Progress;
use shapesh::text::counted;
use std::io;
use unicode_width::UnicodeWidthStr;

/// More bytes than a screen holds.
const LONG_TEXT: usize = 64 << 10;

pub fn run(context: &Context, source: Source) -> Result<(), Failure> {
    let mut session = context.session();
    let ran = interrupt::during(Response::Finish, || session.run(source, Mode::Script, &mut Screen::new(context)));
    ran.map_err(|error| failure(context, &error))?;
    if context.budget.cancel.is_raised() { Err(Failure::Interrupted) } else { Ok(()) }
}

pub fn check(context: &Context, source: Source) -> Result<(), Failure> {
    let checked = context.session().check(source, &mut Screen::new(context));
    for recipe in checked.map_err(|error| failure(context, &error))? {
        context.console.write(match context.console.format {
            Format::Json => json::checked(&recipe),
            _ => format!("{}: {}\n", context.console.out.paint("ok", style::GOOD), summary(context, &recipe)),
        })?;
    }
    Ok(())
}

fn summary(context: &Context, recipe: &Recipe) -> String {
    let steps = counted(recipe.steps().len(), "step");
    let targets: Vec<_> = recipe.targets().iter().map(ToString::to_string).collect();
    let made = if targets.is_empty() {
        format!("{steps}, so nothing is made")
    } else {
        format!("{} in {steps}", targets.join(" and "))
    };
    // A recipe can set its own start shapes, and the reader must not take it for one from the usual start.
    if *recipe.factory() == context.factory {
        return made;
    }
    format!("{made}, with its own settings: {}", render::settings(recipe.factory()).trim_end().replace('\n', "; "))
}

/// Shows a script's fault, and gives the failure that stopped the script.
pub fn failure(context: &Context, error: &ScriptError) -> Failure {
    let console = context.console;
    match error.cause() {
        Cause::Interrupted => Failure::Interrupted,
        Cause::Output(error) => Failure::Output(io::Error::new(error.kind(), error.to_string())),
        Cause::Fault => {
            write_error(&(error.render(console.err.is_coloured()) + "\n"));
            if console.format == Format::Json {
                // The fault decides the status, whether or not this second copy can be written.
                let _ = console.write(json::script_error(error));
            }
            Failure::Reported
        }
    }
}

/// Where a script's values go.
pub struct Screen<'a> {
    context: &'a Context,
    /// What follows the language's own overview.
    pub more_help: &'a str,
}

impl<'a> Screen<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self { context, more_help: "" }
    }

    fn plain(&self, label: String, value: &Value) -> String {
        let palette = self.context.console.out;
        let is_code = matches!(value, Value::Shape(_) | Value::Pair(_) | Value::Recipe(_));
        match value {
            Value::Answer(answer) => label + &palette.paint(&answer.to_string(), style::answer(*answer)) + "\n",
            Value::Craftable(judged) => self.plain(label, &Value::Answer(judged.verdict.answer)),
            _ if is_code && palette.is_coloured() => {
                label + &highlight(palette, &self.context.session(), &format!("{value}\n"))
            }
            _ => format!("{label}{value}\n"),
        }
    }

    fn picture(&self, label: &str, value: &Value) -> Option<String> {
        let (console, width) = (self.context.console, self.context.console.width());
        let picture = value.draw(width)?;
        // A shape's picture starts with its code, which can share the label's line.
        let beside = matches!(value, Value::Shape(made) if label.width() + made.shape.to_string().len() <= width);
        let label = if beside || label.is_empty() { label.into() } else { format!("{}\n", label.trim_end()) };
        Some(label + &console.out.markup(&picture))
    }

    /// A terminal can take many seconds over a long text, so Ctrl-C drops the rest.
    fn write_long(&self, mut text: &str) -> io::Result<()> {
        while !text.is_empty() {
            if self.context.budget.cancel.is_raised() {
                return self.context.console.write("…\n");
            }
            let (piece, rest) = text.split_at(text.floor_char_boundary(4096));
            self.context.console.write(piece)?;
            text = rest;
        }
        Ok(())
    }

    fn four_layers(&self, value: &Value) -> Option<FourLayers> {
        let comparison = |factory| Comparison { solver: &self.context.solver, factory, budget: &self.context.budget };
        match value {
            Value::Craftable(judged) | Value::Why(judged) => {
                comparison(&judged.factory).of_answer(&judged.shape, judged.verdict.answer)
            }
            Value::Recipe(solved) => comparison(&solved.factory).of_outcome(&solved.targets, &solved.outcome),
            _ => None,
        }
    }
}

impl Host for Screen<'_> {
    fn value(&mut self, name: Option<&str>, value: &Value) -> io::Result<()> {
        let console = self.context.console;
        let label = name.map_or(String::new(), |name| format!("{name} = "));
        let mut text = match console.format {
            Format::Json => return console.write(json::value(name, value, self.four_layers(value))),
            Format::Pictures => self.picture(&label, value).unwrap_or_else(|| self.plain(label, value)),
            Format::Plain => self.plain(label, value),
        };
        if matches!(value, Value::Overview) {
            text += self.more_help;
        }
        match (console.format, value) {
            (Format::Pictures, Value::List(_) | Value::String(_)) if text.len() > LONG_TEXT => {
                self.write_long(&text)?
            }
            _ => console.write(text)?,
        }
        if console.format == Format::Pictures
            && let Some(four_layers) = self.four_layers(value)
        {
            console.note(&four_layers.note);
        }
        Ok(())
    }

    fn note(&mut self, text: &str) {
        self.context.console.note(text);
    }

    fn watch(&mut self) -> Box<dyn Fn(Progress) + Sync + '_> {
        Box::new(progress::of_search())
    }
}
