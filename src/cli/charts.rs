//! `--svg`, `--dot` and `--mermaid`.

use super::args::Charts;
use super::console::Format;
use super::context::Context;
use super::failure::Failure;
use super::files;
use crate::engine::{Answer, Outcome};
use crate::lang::{Disk, Replace};
use crate::physics::Op;
use crate::plan::Plan;
use crate::recipe::Recipe;
use crate::render::{self, Diagram};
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

    fn written(&self, diagram: impl FnOnce() -> Diagram) -> Option<String> {
        (self.dot || self.mermaid).then(|| if self.dot { diagram().dot() } else { diagram().mermaid() })
    }

    pub(super) fn graph(&self, recipe: &Recipe) -> Option<String> {
        self.written(|| Diagram::of_recipe(recipe))
    }

    fn graph_of_plans(&self, plans: &[&Plan]) -> Option<String> {
        self.written(|| render::plan_diagram(plans))
    }

    pub(super) fn graph_of(&self, answer: &Answer) -> Option<String> {
        let of_plan = || self.graph_of_plans(&[&answer.planned()?.plan]);
        answer.solution().map_or_else(of_plan, |solution| self.graph(&solution.recipe))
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
        self.put(
            context,
            merged(recipes)?.as_ref(),
            |whole| render::flow_chart(whole, Op::name),
            |whole| self.graph(whole),
        )
    }

    /// Draws the first layout or explanation, or else all the plans or all the recipes as one chart.
    pub(super) fn draw_answers(&self, context: &Context, answers: &[Answer]) -> Result<(), Failure> {
        let lone_kind = |answer: &Answer| match answer.outcome {
            Outcome::Blueprint(_) => Some("layout"),
            Outcome::Explanation(..) | Outcome::Walkthrough(_) => Some("explanation"),
            _ => None,
        };
        if let Some(kind) = answers.iter().find_map(lone_kind).filter(|_| self.svg.is_some()) {
            let mut drawn = answers.iter().filter(|answer| kind != "layout" || answer.export().is_ok());
            self.put(
                context,
                drawn.next(),
                |answer| render::answer_svg(answer, Op::name).unwrap_or_default(),
                |_| None,
            )?;
            let left_out =
                |answer: &Answer| format!("--svg draws one {kind}, so {} is left out", answer.question.shapes[0]);
            drawn.for_each(|answer| context.console.note(&left_out(answer)));
            return Ok(());
        }
        let plans = Vec::from_iter(answers.iter().filter_map(|answer| Some(&answer.planned()?.plan)));
        if plans.is_empty() {
            let recipes = answers.iter().filter_map(|answer| Some(answer.solution()?.recipe.clone()));
            return self.draw(context, &Vec::from_iter(recipes));
        }
        self.put(
            context,
            Some(&plans[..]),
            |plans| render::plan_svg(plans, Op::name),
            |plans| self.graph_of_plans(plans),
        )
    }

    /// Writes the joint chart of `whole`, if there is one.
    fn put<T: ?Sized>(
        &self,
        context: &Context,
        whole: Option<&T>,
        svg: impl Fn(&T) -> String,
        graph: impl Fn(&T) -> Option<String>,
    ) -> Result<(), Failure> {
        let Some(whole) = whole else {
            if let Some(path) = self.svg.as_deref().filter(|path| !files::is_output(path)) {
                context.console.note(&format!("there is nothing to draw, so {} is not written", files::name(path)));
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
