//! The `why` subcommand.

use super::args::{Charts, Shapes};
use super::check;
use super::console::Format;
use super::context::Context;
use super::failure::Failure;
use super::questions::{search_each, text};
use super::{files, json};
use crate::lang::Bounds;
use crate::recipe::Recipe;
use crate::render;
use std::path::{Path, PathBuf};

pub(super) fn run(
    context: &Context,
    shapes: Shapes,
    recipe: Option<&Path>,
    svg: Option<PathBuf>,
) -> Result<(), Failure> {
    let charts = &Charts { svg, ..Charts::default() };
    if let Some(path) = recipe {
        return of_recipes(context, path, charts);
    }
    search_each(context, shapes, charts, true, |engine, question, origin, out| {
        let answer = engine.why(question);
        out.extend(text(context, &answer, charts, origin).bytes());
        Ok(answer)
    })
}

fn of_recipes(context: &Context, path: &Path, charts: &Charts) -> Result<(), Failure> {
    let Context { console, engine, settings, .. } = context;
    charts.check(context, [path])?;
    let recipes = check::read(context, path, None, Bounds::Screened, charts, true)?.recipes;
    if recipes.is_empty() {
        return Err(files::fault(path, None, "it holds a plan, and no recipe"));
    }
    let mut answers = Vec::new();
    for recipe in &recipes {
        let solution = engine.with_known_bound(Recipe::clone(recipe), settings);
        let answer = engine.explained(engine.written_recipe(solution, settings));
        console.write(match console.format {
            Format::Json => json::explained(&answer, &render::walkthrough(recipe)),
            _ => text(context, &answer, charts, None),
        })?;
        answers.push(answer);
    }
    charts.draw_answers(context, &answers)
}
