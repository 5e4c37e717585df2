//! `--svg`, `--dot` and `--mermaid`.

use super::args::Charts;
use super::console::Format;
use super::failure::Failure;
use super::{Context, files};
use crate::lang::{Disk, Replace};
use crate::recipe::Recipe;
use crate::render;
use rustc_hash::FxHashSet;
use std::io;
use std::path::Path;

impl Charts {
    pub(super) fn are_wanted(&self) -> bool {
        self.svg.is_some() || self.dot || self.mermaid
    }

    /// Whether a chart is printed in place of the usual text.
    pub(super) fn replace_text(&self) -> bool {
        self.dot || self.mermaid || self.svg.as_deref().is_some_and(files::is_standard)
    }

    /// Refuses a chart that could not be written, or that would replace one of `inputs`, before any work is spent on it.
    pub(super) fn check<'p>(
        &self,
        context: &Context,
        inputs: impl IntoIterator<Item = &'p Path>,
    ) -> Result<(), Failure> {
        self.spare(|chart| inputs.into_iter().any(|input| files::identity(input) == chart))?;
        match self.svg.as_deref() {
            Some(path)
                if files::is_standard(path) && (self.dot || self.mermaid || context.console.format == Format::Json) =>
            {
                Err(Failure::Usage(
                    "`--svg -` prints only the chart, so it cannot go with --json, --dot or --mermaid".into(),
                ))
            }
            Some(path) if !files::is_output(path) => Disk::check(path, Replace::Svg).map_err(files::unwritable(path)),
            _ => Ok(()),
        }
    }

    /// Refuses to replace an input. `is_input` is given a canonical path.
    pub(super) fn spare(&self, is_input: impl FnOnce(&Path) -> bool) -> Result<(), Failure> {
        let chart =
            self.svg.as_deref().filter(|path| !files::is_standard(path)).map(|path| (path, files::identity(path)));
        match chart {
            Some((path, identity)) if identity.is_file() && is_input(&identity) => {
                Err(files::unwritable(path)(io::Error::other("it is also an input; give the chart another name")))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn graph(&self, recipe: &Recipe) -> Option<String> {
        match self {
            Self { dot: true, .. } => Some(render::dot(recipe)),
            Self { mermaid: true, .. } => Some(render::mermaid(recipe)),
            _ => None,
        }
    }

    /// Whether all the answers go into one chart. JSON has each one's graph in its object instead.
    pub(super) fn are_joint(&self, context: &Context) -> bool {
        self.svg.is_some() || (self.are_wanted() && context.console.format != Format::Json)
    }

    /// Draws all the recipes as one chart.
    pub(super) fn draw(&self, context: &Context, recipes: &[Recipe]) -> Result<(), Failure> {
        if !self.are_joint(context) {
            return Ok(());
        }
        self.put(context, "recipe", merged(recipes)?.as_ref(), render::flow_chart, |whole| self.graph(whole))
    }

    /// Writes the joint chart of `whole`, which is `None` if no shape got a `noun`.
    pub(super) fn put<T: ?Sized>(
        &self,
        context: &Context,
        noun: &str,
        whole: Option<&T>,
        svg: impl Fn(&T) -> String,
        graph: impl Fn(&T) -> Option<String>,
    ) -> Result<(), Failure> {
        let Some(whole) = whole else {
            if let Some(path) = self.svg.as_deref().filter(|path| !files::is_output(path)) {
                context.console.note(&format!("there is no {noun} to draw, so {} is not written", files::name(path)));
            }
            return Ok(());
        };
        if let Some(path) = &self.svg {
            write_svg(context, path, &svg(whole))?;
        }
        let Some(graph) = graph(whole).filter(|_| context.console.format != Format::Json) else { return Ok(()) };
        if let Some(note) = render::mermaid_note(&graph).filter(|_| self.mermaid) {
            context.console.note(&note);
        }
        Ok(context.console.write(graph)?)
    }
}

pub(super) fn write_svg(context: &Context, path: &Path, svg: &str) -> Result<(), Failure> {
    if files::is_output(path) { Ok(context.console.write(svg)?) } else { files::write(path, svg, Replace::Svg) }
}

/// One recipe for the targets of all, in which they share the steps that they have in common.
fn merged(recipes: &[Recipe]) -> Result<Option<Recipe>, Failure> {
    let [first, rest @ ..] = recipes else { return Ok(None) };
    if rest.is_empty() {
        return Ok(Some(first.clone()));
    } else if rest.iter().any(|recipe| recipe.factory() != first.factory()) {
        return Err(Failure::Input("recipes with different boards or factories cannot share a chart".into()));
    }
    let targets: Vec<_> = recipes.iter().flat_map(Recipe::targets).cloned().collect();
    let mut seen = FxHashSet::default();
    let steps = recipes.iter().flat_map(Recipe::steps).filter(|&step| seen.insert(step)).cloned().collect();
    Recipe::replay(first.factory(), &targets, steps).map(Some).map_err(|fault| Failure::Input(fault.to_string()))
}
