//! A story in scenes: a few steps each, with a row of figures and the words that go with it.

use super::narration::{Narrator, difficulty};
use super::report::{headline, reason_sheet};
use super::{Figure, Section, Sheet, View};
use crate::craft::Verdict;
use crate::shape::{Form, Grid, Part, Shape, Wide, Word};
use crate::story::{Action, Story, StoryStep};

/// The most figures in a scene. On four parts they fill 80 columns.
const SCENE_FIGURES: usize = 5;

const HOW_TO_READ: &str = "The pictures unroll the ring, so the two outer columns are neighbours. Turns are left out. \
    A shape without crystals is easy, and is just called pieces: runs of solids cut from SSSS, and pins from \
    pin_push, stacked one at a time. Scaffolding is whatever does not end in the shape.";

/// An answer with its reason: the shape's story if it has one, or else the shapes that the reason speaks of.
pub(crate) fn why(verdict: &Verdict, story: Option<&Story>) -> Sheet {
    let Some(story) = story else { return reason_sheet(verdict) };
    let grid = &Grid::<Wide>::new(story.shape().board());
    let scenes = scenes(story);
    let mut scene_of = vec![0; story.steps.len()];
    for (scene, number) in scenes.iter().zip(1..) {
        scene.iter().for_each(|&step| scene_of[step] = number);
    }
    let narrator = Narrator { grid, story, scene_of };
    let mut sections = vec![Section::new(HOW_TO_READ, vec![Figure::new(story.shape().to_string(), story.shape())])];
    for (scene, number) in scenes.iter().zip(1..) {
        let text = scene.iter().flat_map(|&step| narrator.sentences(step)).collect::<Vec<_>>().join(" ");
        sections.push(Section { label: format!("{number}"), text, figures: figures(&narrator, scene) });
    }
    let first_part = best_first_part(grid, story);
    sections.iter_mut().flat_map(|section| &mut section.figures).for_each(|figure| figure.first_part = first_part);
    let heading = headline(verdict.answer, difficulty(grid, &verdict.reason, story.shape()));
    Sheet { heading, sections, view: View::Story }
}

/// The steps of each scene. A scene follows one shape until something shatters or drops, or its row is full.
fn scenes(story: &Story) -> Vec<Vec<usize>> {
    let (mut scenes, mut figures) = (Vec::<Vec<usize>>::new(), 0);
    let is_eventful = |step: &StoryStep| step.effects.shattered.any() || !step.effects.falls.is_empty();
    for (index, step) in story.steps.iter().enumerate().filter(|(_, step)| step.action != Action::Pieces) {
        let has_two = matches!(step.action, Action::Join | Action::Stack(_)) || !step.effects.falls.is_empty();
        figures += 1 + usize::from(has_two);
        // What is added only to be cut off again is best seen with that cut.
        let is_cut_next =
            has_two && story.steps.get(index + 1).is_some_and(|next| matches!(next.action, Action::Cut(_)));
        let fits = figures + usize::from(is_cut_next) <= SCENE_FIGURES;
        // A push that shatters is the main point of a story, so it has a scene to itself.
        let goes_on = step.inputs[1..].iter().all(|&other| story.steps[other].action == Action::Pieces)
            && !is_eventful(&story.steps[step.inputs[0]])
            && !(step.action == Action::Push && is_eventful(step));
        match scenes.last_mut() {
            Some(scene) if scene.last() == step.inputs.first() && goes_on && fits => scene.push(index),
            _ => {
                scenes.push(vec![index]);
                figures = 2 + usize::from(has_two);
            }
        }
    }
    scenes
}

fn figures(narrator: &Narrator, scene: &[usize]) -> Vec<Figure> {
    let Narrator { grid, story, .. } = narrator;
    let figure = |link, caption: &str, form: Form<Wide>, lasting: Wide| Figure {
        link,
        hollow: form.filled() & !lasting,
        ..Figure::new(caption, &Shape::bare(grid.board, form))
    };
    let given = |link, step: usize| {
        figure(link, &narrator.name(step), story.steps[step].shape.form(), story.steps[step].lasting)
    };
    let mut figures = vec![given("", story.steps[scene[0]].inputs[0])];
    for &index in scene {
        let StoryStep { action, inputs, shape, effects, lasting, .. } = &story.steps[index];
        let (form, before) = (shape.form::<Wide>(), figures.len() - 1);
        figures[before].marked = effects.shattered;
        let link = match *action {
            Action::Pieces | Action::Grow => "grow",
            Action::Join => {
                figures.push(given("+", inputs[1]));
                "swap"
            }
            Action::Push => "push",
            Action::Cut(side) => {
                figures[before].cut = side;
                "cut"
            }
            Action::Stack(pieces) => {
                figures.push(figure("+", "pieces", pieces, *lasting));
                "stack"
            }
        };
        if effects.falls.is_empty() {
            figures.push(figure(link, "", form, *lasting));
            continue;
        }
        // The moment at which the pieces have lost their support, and have yet to fall.
        let (from, to) =
            effects.falls.iter().fold((Wide::ZERO, Wide::ZERO), |(from, to), fall| (from | fall.from, to | fall.to));
        let lift = |cells| if effects.is_lifted { grid.up(cells) } else { cells };
        let input = &story.steps[inputs[0]];
        let solids = lift(input.shape.form::<Wide>().solids()) & from;
        let poised = form.without(to).with(Form::of(Part::Solid, solids)).with(Form::of(Part::Pin, from & !solids));
        figures
            .push(Figure { marked: from, ..figure(link, "", poised, (*lasting & !to) | (lift(input.lasting) & from)) });
        figures.push(figure("drop", "", form, *lasting));
    }
    figures
}

/// The part at which to open the ring: the first, unless another separates far fewer parts that hold each other.
fn best_first_part(grid: &Grid<Wide>, story: &Story) -> usize {
    let bonds = |part: u32| -> u32 {
        let across = |cells: Wide| (cells & grid.clockwise(cells) & grid.columns(1 << part)).count();
        let weight = |StoryStep { shape, lasting, effects, .. }: &StoryStep| {
            let fallen: u32 = effects.falls.iter().map(|fall| across(fall.to)).sum();
            let shock = if effects.is_lifted { across(effects.shattered) } else { 0 };
            let (firm, filled) = (shape.form::<Wide>().firm, shape.form::<Wide>().filled());
            let hanging = firm & !grid.ground & !grid.up(filled);
            let held = (hanging | grid.beside(hanging)) & firm;
            across(held) + 2 * across(held & *lasting) + 8 * (fallen + shock)
        };
        story.steps.iter().map(weight).sum::<u32>() * if part == 0 { 2 } else { 3 }
    };
    // On a wide ring the one seam hides little, and numbers out of order would cost more.
    (0..if grid.parts <= 6 { grid.parts } else { 1 }).min_by_key(|&part| bonds(part)).unwrap_or(0) as usize
}
