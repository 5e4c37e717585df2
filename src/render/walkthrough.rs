//! A recipe explained by its own steps: what each does, and which of its parts reach a goal.

use super::listing::{Entry, stages};
use super::narration::{Phrase, Shattering, columns, events, outcomes, sentence};
use super::report::headline;
use super::script::stand_ins;
use super::{Figure, Section, Sheet, View};
use crate::craft::Truth;
use crate::physics::Op;
use crate::recipe::{Port, Recipe, Step};
use crate::shape::{Grid, Shape, Wide, Word};
use crate::story::{self, Effects, Fate};
use crate::text::{counted, listed, strings};
use rustc_hash::FxHashMap;

const HOW_TO_READ: &str = "The pictures unroll the ring, so the two outer columns are neighbours. The numbers are \
    those of the recipe's steps. Scaffolding is whatever does not end in a goal.";

const ORDINALS: [&str; 2] = ["first", "second"];

/// A section for each step, or in a long recipe for each run of rotations.
pub(crate) fn walkthrough(recipe: &Recipe) -> Sheet {
    let (grid, goals) = (&Grid::<Wide>::new(recipe.factory().board), listed(&strings(recipe.goals()), "and"));
    let ports = recipe.graph().iter().map(|(node, _)| [0, 1].map(|output| Port::Output(node, output))).collect();
    let inputs = recipe.graph().iter().map(|(node, _)| recipe.graph().inputs(node)).collect();
    let guide = Guide { grid, recipe, fates: story::fates(recipe), inputs, outputs: ports };
    let targets = recipe.targets().iter().map(|target| Figure::new(target.to_string(), target)).collect();
    let entries = stages(recipe).into_iter().flat_map(|stage| stage.entries);
    let sections = [Section::new(HOW_TO_READ, targets)].into_iter().chain(entries.map(|entry| guide.section(&entry)));
    let stand_ins = stand_ins(recipe).map_or(String::new(), |note| format!(", where {note}"));
    let summary = format!("this recipe makes {goals} in {}{stand_ins}.", counted(recipe.steps().len(), "step"));
    Sheet { heading: headline(Truth::True, summary), sections: sections.collect(), view: View::Story }
}

struct Guide<'a> {
    grid: &'a Grid<Wide>,
    recipe: &'a Recipe,
    /// A result that nothing needs has none.
    fates: FxHashMap<Port, Fate>,
    /// The ports of each step.
    inputs: Vec<&'a [Port]>,
    outputs: Vec<[Port; 2]>,
}

/// The number of the step that made a shape, as a caption.
fn origin(port: Port) -> String {
    port.node().map_or("start".into(), |node| format!("step {}", node.index() + 1))
}

impl Guide<'_> {
    fn section(&self, Entry { steps, .. }: &Entry) -> Section {
        let (all, first, last) = (self.recipe.steps(), steps.start, steps.end - 1);
        let label = if first < last { format!("{}-{}", first + 1, last + 1) } else { format!("{}", last + 1) };
        let statements = strings(&all[steps.clone()]).join("; ");
        let needed = Vec::from_iter((0..all[last].outputs.len()).filter(|&output| self.fate(last, output).is_some()));
        let mut clauses = vec![self.action(first, steps.len())];
        for &output in &needed {
            let which = if needed.len() > 1 { format!("for the {} result, ", ORDINALS[output]) } else { String::new() };
            clauses.extend(self.consequences(last, output).into_iter().map(|clause| format!("{which}{clause}")));
        }
        match (&needed[..], all[last].outputs.len()) {
            ([], _) => clauses.push("no goal needs this step".into()),
            (&[output], 2) => clauses.push(format!("only the {} result is needed", ORDINALS[output])),
            _ => {}
        }
        let reached = self.recipe.target_ports().iter().filter(|port| self.outputs[last].contains(port));
        let is_only = self.recipe.targets().len() == 1;
        clauses.extend(reached.map(|&port| match is_only {
            true => "that is the goal".into(),
            false => format!("{} is a goal", self.recipe.shape(port)),
        }));
        let text = format!("{statements}. {}", Vec::from_iter(clauses.into_iter().map(sentence)).join(" "));
        Section { label, text, figures: self.figures(first, last, &needed) }
    }

    fn fate(&self, index: usize, output: usize) -> Option<&Fate> {
        self.fates.get(&self.outputs[index][output])
    }

    /// What a step does, which it and those after it do `times` in all.
    fn action(&self, index: usize, times: usize) -> String {
        let (grid, Step { op, colour, inputs, .. }) = (self.grid, &self.recipe.steps()[index]);
        let name = |port: &Port| port.node().map_or("a start shape".into(), |_| origin(*port));
        let names = Vec::from_iter(self.inputs[index].iter().map(name));
        let is_doubled = matches!(self.inputs[index], [first, second] if first == second);
        let (it, other) = (&names[0], if is_doubled { "a copy" } else { &names[names.len() - 1] });
        let colour = colour.map_or(String::new(), |colour| format!(" {colour}"));
        match op {
            _ if inputs.iter().any(Shape::is_empty) => "with an empty input, it changes nothing".into(),
            Op::Rotate => format!("turn {it} clockwise by {}", counted(times, "place")),
            Op::RotateCcw => format!("turn {it} anticlockwise by {}", counted(times, "place")),
            Op::Rotate180 => format!("turn {it} by {}", counted(times * grid.parts as usize / 2, "place")),
            Op::DestroyHalf => format!("cut {it}, and keep {}", columns(grid, grid.east)),
            Op::Cut => format!("cut {it} in two"),
            Op::Swap => format!("cut {it} and {other}, and exchange their {}", columns(grid, grid.west)),
            Op::Stack => format!("drop {other} on {it}"),
            Op::PinPush => format!("push {it} up on pins"),
            Op::CrystalGenerator => format!("grow{colour} crystals in the gaps and pins of {it}"),
            Op::Paint => format!("paint the highest layer of {it}{colour}"),
        }
    }

    /// What shatters, drops or is lost on the way to one result, and what becomes of the crystals that grow in it.
    fn consequences(&self, index: usize, output: usize) -> Vec<String> {
        let (grid, steps) = (self.grid, self.recipe.steps());
        let (step, fate) = (&steps[index], self.fate(index, output).cloned().unwrap_or_default());
        let (form, mut clauses) = (step.outputs[output].form::<Wide>(), Vec::new());
        for (input, effects) in Effects::of_step(grid, step, output).iter().enumerate() {
            let before = step.inputs[input].form::<Wide>();
            let tell = |cells: Wide, singular, plural| {
                cells.any().then(|| Phrase::of(grid, before, cells).doing(singular, plural))
            };
            let mut own = match step.op {
                _ if step.inputs.iter().any(Shape::is_empty) => Vec::new(),
                Op::CrystalGenerator => {
                    let shatterings = fate.shattered_later.iter().map(|(&end, &cells)| Shattering {
                        cells,
                        place: Some(format!("step {}", end + 1)),
                        is_push: steps[end].op == Op::PinPush,
                    });
                    outcomes(grid, form, form.crystals() & !before.firm, fate.lasting, shatterings)
                }
                Op::PinPush => events(grid, [before, form], effects, fate.lasting),
                Op::DestroyHalf | Op::Cut | Op::Swap => {
                    let half = form.only([grid.east, grid.west][input ^ output]);
                    events(grid, [before, half], effects, fate.lasting)
                }
                _ => Vec::from_iter(tell(effects.shattered, "shatters", "shatter")),
            };
            own.extend(tell(effects.lost, "ends above the board, and is lost", "end above the board, and are lost"));
            let whose = match step.op {
                Op::Stack => format!("in the {} shape, ", ["bottom", "top"][input]),
                Op::Swap => format!("in the {} input, ", ORDINALS[input]),
                _ => String::new(),
            };
            clauses.extend(own.into_iter().map(|clause| format!("{whose}{clause}")));
        }
        clauses
    }

    /// The inputs of the first step, and the results of the last that are needed.
    fn figures(&self, first: usize, last: usize, needed: &[usize]) -> Vec<Figure> {
        let (grid, step) = (self.grid, &self.recipe.steps()[first]);
        let figure = |link, caption: String, port, lasting: Wide| {
            let shape = self.recipe.shape(port);
            Figure { link, hollow: shape.form::<Wide>().filled() & !lasting, ..Figure::new(caption, shape) }
        };
        let lasting = |index, output| self.fate(index, output).map_or(Wide::ZERO, |fate| fate.lasting);
        let is_cut = matches!(step.op, Op::DestroyHalf | Op::Cut | Op::Swap);
        // An input is drawn with what lasts of it through this step, whatever its other uses.
        let taken = self.inputs[first].iter().zip(["", "+"]).enumerate().map(|(input, (&port, link))| {
            let (mut marked, mut kept) = (Wide::ZERO, Wide::ZERO);
            for &output in needed {
                let effects = Effects::of_step(grid, step, output);
                marked |= effects[input].shattered;
                kept |= story::source(grid, step, (input, output), &effects, lasting(first, output));
            }
            Figure {
                marked,
                cut: if is_cut { grid.east } else { Wide::ZERO },
                ..figure(link, origin(port), port, kept)
            }
        });
        let link = match step.op {
            Op::Rotate | Op::RotateCcw | Op::Rotate180 => "turn",
            Op::DestroyHalf | Op::Cut => "cut",
            Op::PinPush => "push",
            Op::CrystalGenerator => "grow",
            Op::Swap | Op::Stack | Op::Paint => step.op.name(),
        };
        let shown = if needed.is_empty() { &[0] } else { needed };
        let made = |(&output, link)| figure(link, String::new(), self.outputs[last][output], lasting(last, output));
        taken.chain(shown.iter().zip([link, "+"]).map(made)).collect()
    }
}
