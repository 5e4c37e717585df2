//! One operation in slow motion. The physics says what happens; this only draws it.

use super::{Figure, Section, Sheet, View};
use crate::physics::Op;
use crate::recipe::Step;
use crate::shape::{Form, Grid, Look, Part, Shape, Wide, Word};
use crate::story::{Effects, Fall};

/// What shatters, falls and is cut off in each step, a picture for each moment. Several steps are numbered.
pub(crate) fn trace(steps: &[Step]) -> Sheet {
    let label = |number: usize| if steps.len() > 1 { format!("step {number}") } else { String::new() };
    let numbered = |(step, number)| Section { label: label(number), ..section(step) };
    Sheet::new(View::Frames, steps.iter().zip(1..).map(numbered).collect())
}

fn section(step: &Step) -> Section {
    let mut tracer = Tracer::new(&step.inputs[0]);
    tracer.run(step);
    let captions = match step.op {
        Op::Swap if !step.inputs.iter().any(Shape::is_empty) => {
            ["result: the first's east joins the second's west", "result: the second's east joins the first's west"]
        }
        Op::Cut => ["result: the east half", "result: the west half"],
        _ => ["the result"; 2],
    };
    for (caption, result) in captions.into_iter().zip(&step.outputs) {
        tracer.show(caption, result, Wide::ZERO);
    }
    Section::new(step.to_string(), tracer.frames)
}

/// What vanishes and falls as a shape settles. It has a function of its own since `settle` is no recipe's step.
pub(crate) fn trace_settle(shape: &Shape) -> Sheet {
    let mut tracer = Tracer::new(shape);
    let settled = tracer.settle(shape.clone(), "");
    if settled == *shape {
        tracer.show("every part is supported", shape, Wide::ZERO);
    }
    tracer.show("the result", &settled, Wide::ZERO);
    Sheet::new(View::Frames, vec![Section::new(format!("settle({shape}) -> {settled}"), tracer.frames)])
}

/// Collects the frames of one operation.
struct Tracer {
    grid: Grid<Wide>,
    frames: Vec<Figure>,
}

/// A shape with this form, in the notation of `like`.
fn in_notation_of(like: &Shape, form: Form<Wide>, look_at: impl Fn(u32) -> Look) -> Shape {
    if like.is_in_game_notation() {
        Shape::dressed(like.board(), form, look_at)
    } else {
        Shape::bare(like.board(), form)
    }
}

fn look(shape: &Shape, place: u32) -> Look {
    shape.looks().map_or(Look::default(), |looks| looks[place as usize])
}

fn without(shape: &Shape, cells: Wide) -> Shape {
    in_notation_of(shape, shape.form().without(cells), |place| look(shape, place))
}

/// `shape`, with the `cells` of `source` added, and so moved that the first of them is at place `new`.
fn with_moved(shape: &Shape, source: &Shape, cells: Wide, new: u32) -> Shape {
    let old = cells.lowest();
    let moved = source.form().only(cells).map(|plane| plane >> old << new);
    in_notation_of(shape, shape.form().with(moved), |place| match moved.at(place) {
        Part::Gap => look(shape, place),
        _ => look(source, place + old - new),
    })
}

impl Tracer {
    fn new(shape: &Shape) -> Self {
        Self { grid: Grid::new(shape.board()), frames: Vec::new() }
    }

    fn show(&mut self, caption: impl Into<String>, shape: &Shape, marked: Wide) {
        self.frames.push(Figure::marking(caption, shape, marked));
    }

    /// Shows the `cells` that are about to vanish, if there are any, and gives what is left.
    fn remove(&mut self, caption: impl Into<String>, shape: Shape, cells: Wide) -> Shape {
        if cells.any() {
            self.show(caption, &shape, cells);
        }
        without(&shape, cells)
    }

    fn run(&mut self, step: &Step) {
        let (first, last) = (&step.inputs[0], &step.inputs[step.inputs.len() - 1]);
        let (form, result) = (first.form::<Wide>(), &step.outputs[0]);
        if first.is_empty() || last.is_empty() {
            let other = if first.is_empty() { last } else { first };
            return self.show("with an empty input, the operation does nothing", other, Wide::ZERO);
        }
        match step.op {
            Op::Rotate => self.show("every part moves one place clockwise", first, Wide::ZERO),
            Op::RotateCcw => self.show("every part moves one place anticlockwise", first, Wide::ZERO),
            Op::Rotate180 => self.show("every part moves half a turn", first, Wide::ZERO),
            Op::Stack => self.stack(first, last, &Effects::of_step(&self.grid, step, 0)[1]),
            Op::PinPush => self.pin_push(first),
            Op::Cut => self.cut(first, ""),
            Op::Swap => {
                self.cut(first, "first input: ");
                self.cut(last, "second input: ");
            }
            Op::DestroyHalf => {
                let severed = self.sever(first, "");
                let west = severed.form::<Wide>().filled() & self.grid.west;
                self.show("the west half is cut off", &severed, west);
                self.settle(without(&severed, west), "");
            }
            Op::CrystalGenerator => {
                let grown = result.form().without(form.firm).filled();
                self.show("gaps and pins become crystals, up to the highest layer", first, grown);
            }
            Op::Paint => self.show("the solids of the highest layer are painted", first, first.paintable(&self.grid)),
        }
    }

    fn settle(&mut self, shape: Shape, whose: &str) -> Shape {
        let effects = Effects::of_settle(&self.grid, shape.form());
        let mut shape = self.remove(format!("{whose}unsupported crystals vanish"), shape, effects.crumbled);
        for fall in effects.falls {
            let (from, to) = (self.grid.height(fall.from), self.grid.height(fall.to));
            self.show(format!("{whose}a piece falls from layer {from} to {to}"), &shape, fall.from);
            shape = with_moved(&without(&shape, fall.from), &shape, fall.from, fall.to.lowest());
        }
        shape
    }

    fn sever(&mut self, shape: &Shape, whose: &str) -> Shape {
        let left = self.grid.severed(shape.form(), self.grid.east, &mut |_| {});
        let shattered = shape.form().without(left.filled()).filled();
        self.remove(format!("{whose}crystals fused across the cut shatter"), shape.clone(), shattered)
    }

    fn cut(&mut self, shape: &Shape, whose: &str) {
        let severed = self.sever(shape, whose);
        let east = severed.form::<Wide>().filled() & self.grid.east;
        self.show(format!("{whose}the east half is cut from the west"), &severed, east);
        self.settle(without(&severed, self.grid.west), &format!("{whose}in the east, "));
        self.settle(without(&severed, self.grid.east), &format!("{whose}in the west, "));
    }

    fn pin_push(&mut self, shape: &Shape) {
        let (form, top) = (shape.form::<Wide>(), self.grid.top);
        let left =
            self.remove("the top layer rises above the board and is cut off", shape.clone(), form.filled() & top);
        let left = self.remove("crystals fused to it shatter", left, self.grid.fused(form.crystals(), top) & !top);
        let pins = form.filled() & self.grid.ground;
        let pinned = in_notation_of(shape, Form::of(Part::Pin, pins), |_| Look::default());
        let lifted = with_moved(&pinned, &left, self.grid.all, self.grid.parts);
        self.show("everything rises on new pins", &lifted, pins);
        self.settle(lifted, "");
    }

    fn stack(&mut self, bottom: &Shape, top: &Shape, Effects { shattered, falls, lost, .. }: &Effects) {
        self.show("the bottom shape", bottom, Wide::ZERO);
        self.show(
            if shattered.any() { "the top shape: its crystals vanish" } else { "the top shape" },
            top,
            *shattered,
        );
        let mut stacked = self.settle(bottom.clone(), "in the bottom shape, ");
        let parts = self.grid.parts;
        let layer = |fall: &Fall| fall.from.lowest() / parts + 1;
        for pieces in falls.chunk_by(|a, b| layer(a) == layer(b)) {
            stacked =
                pieces.iter().fold(stacked, |stacked, fall| with_moved(&stacked, top, fall.from, fall.to.lowest()));
            let landed = pieces.iter().fold(Wide::ZERO, |landed, fall| landed | fall.to);
            let how = if pieces.len() > 1 { format!(" in {} pieces", pieces.len()) } else { String::new() };
            self.show(format!("layer {} of the top shape falls{how}", layer(&pieces[0])), &stacked, landed);
        }
        self.remove("parts of the top shape land above the board and are cut off", without(top, *shattered), *lost);
    }
}
