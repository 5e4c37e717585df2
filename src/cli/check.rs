//! The `check` subcommand.

use super::args::Charts;
use super::console::Format;
use super::context::Context;
use super::failure::Failure;
use super::script::{self, Screen};
use super::{files, json, style};
use crate::engine::Settings;
use crate::recipe::Recipe;
use crate::text::{counted, strings};
use std::path::{Path, PathBuf};

/// A file that fails does not stop the others.
pub(super) fn run(context: &Context, paths: &[PathBuf], charts: &Charts) -> Result<(), Failure> {
    charts.check(context, paths.iter().map(PathBuf::as_path))?;
    let (mut recipes, mut outcome) = (Vec::new(), Ok(()));
    for path in paths {
        match check(context, path, charts, paths.len() > 1) {
            Ok(checked) => recipes.extend(checked.into_iter().filter(|_| charts.are_wanted())),
            Err(failure @ (Failure::Output(_) | Failure::Interrupted)) => return Err(failure),
            Err(failure) => {
                context.console.report(failure);
                outcome = Err(Failure::Reported);
            }
        }
    }
    // A chart of only some of the files would pass for all of them.
    outcome.and_then(|()| charts.draw(context, &recipes))
}

fn check(context: &Context, path: &Path, charts: &Charts, among_several: bool) -> Result<Vec<Recipe>, Failure> {
    let console = context.console;
    let name = among_several.then(|| files::name(path));
    let source = files::read_script(path).inspect_err(|failure| {
        if let (Format::Json, Failure::Input(message)) = (console.format, failure) {
            let _ = console.write(json::of_file(name.as_deref(), json::unplaced_error(message)));
        }
    })?;
    let mut screen = Screen::new(context);
    screen.silent = charts.replace_text() && console.format != Format::Json;
    let mut session = context.session();
    let checked = session.check(source, &mut screen);
    let recipes = checked.map_err(|error| script::failure_in(context, name.as_deref(), &error))?;
    charts.spare(|chart| session.has_read(chart))?;
    for recipe in &recipes {
        if console.format == Format::Json {
            console.write(json::of_file(name.as_deref(), json::checked(recipe, charts.graph(recipe))))?;
        } else if !charts.replace_text() {
            let (ok, name) = (console.out.paint("ok", style::GOOD), name.as_ref().map(|name| format!("{name}: ")));
            console.write(format!("{ok}: {}{}\n", name.unwrap_or_default(), summary(context, recipe)))?;
        }
    }
    Ok(recipes)
}

fn summary(context: &Context, recipe: &Recipe) -> String {
    let steps = counted(recipe.steps().len(), "step");
    let targets = strings(recipe.targets());
    let made = format!("{} in {steps}", targets.join(" and "));
    // A recipe can set its own start shapes, and the reader must not take it for one from the usual start.
    if context.settings.factory().as_ref() == Ok(recipe.factory()) {
        return made;
    }
    format!("{made}, with its own settings: {}", Settings::of(recipe.factory()).statements().join("; "))
}
