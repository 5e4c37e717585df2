//! One operation in slow motion. The physics says what happens; this only acts its events out.

use super::{Figure, Section, Sheet, View};
use crate::physics::{Event, Op};
use crate::recipe::Step;
use crate::shape::{Form, Grid, Look, Part, Shape, Wide, Word};

/// What shatters, falls and is cut off in each step, a picture for each moment. Several steps are numbered.
pub(crate) fn trace(steps: &[Step]) -> Sheet {
    let label = |number: usize| if steps.len() > 1 { format!("step {number}") } else { String::new() };
    let section = |(step, number)| Section { label: label(number), ..acted(step) };
    Sheet::new(View::Frames, steps.iter().zip(1..).map(section).collect())
}

fn acted(step: &Step) -> Section {
    let mut film = Film::new(&step.inputs[0]);
    film.act(step);
    let captions = match step.op {
        Op::Swap if !step.inputs.iter().any(Shape::is_empty) => {
            ["result: the first's east joins the second's west", "result: the second's east joins the first's west"]
        }
        Op::Cut => ["result: the east half", "result: the west half"],
        _ => ["the result"; 2],
    };
    for (caption, result) in captions.into_iter().zip(&step.outputs) {
        film.show(caption, result, Wide::ZERO);
    }
    Section::new(step.to_string(), film.frames)
}

/// As `trace`, for `settle`, which is no recipe's step.
pub(crate) fn trace_settle(shape: &Shape) -> Sheet {
    let mut film = Film::new(shape);
    let settled = film.settle(shape.clone(), "");
    if settled == *shape {
        film.show("every part is supported", shape, Wide::ZERO);
    }
    film.show("the result", &settled, Wide::ZERO);
    Sheet::new(View::Frames, vec![Section::new(format!("settle({shape}) -> {settled}"), film.frames)])
}

struct Film {
    grid: Grid<Wide>,
    frames: Vec<Figure>,
}

/// The events that an operation reports to its watcher.
fn events<T>(run: impl FnOnce(&mut dyn FnMut(Event<Wide>)) -> T) -> Vec<Event<Wide>> {
    let mut events = Vec::new();
    run(&mut |event| events.push(event));
    events
}

/// A shape with this form, in the notation of `like`.
fn restaged(like: &Shape, form: Form<Wide>, look_at: impl Fn(u32) -> Look) -> Shape {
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
    restaged(shape, shape.form().without(cells), |place| look(shape, place))
}

/// `shape`, with the `cells` of `source` added `rise` places higher (or lower).
fn with_moved(shape: &Shape, source: &Shape, cells: Wide, rise: i32) -> Shape {
    let shift = |plane: Wide| if rise < 0 { plane >> rise.unsigned_abs() } else { plane << rise.unsigned_abs() };
    let moved = source.form().only(cells).map(shift);
    restaged(shape, shape.form().with(moved), |place| match moved.at(place) {
        Part::Gap => look(shape, place),
        _ => look(source, place.wrapping_add_signed(-rise)),
    })
}

impl Film {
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

    fn act(&mut self, step: &Step) {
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
            Op::Stack => self.stack(first, last),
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

    fn settle(&mut self, mut shape: Shape, whose: &str) -> Shape {
        for event in events(|mut watch| self.grid.settle_watched(shape.form(), &mut watch)) {
            match event {
                Event::Crumbled(cells) => {
                    shape = self.remove(format!("{whose}unsupported crystals vanish"), shape, cells);
                }
                Event::Fell { row, from, to } => {
                    let piece = self.grid.row_at(row, from);
                    self.show(format!("{whose}a piece falls from layer {} to {}", from + 1, to + 1), &shape, piece);
                    shape = with_moved(&without(&shape, piece), &shape, piece, self.rise(from, to));
                }
                Event::Shattered(_) | Event::Landed { .. } => {}
            }
        }
        shape
    }

    fn rise(&self, from: u32, to: u32) -> i32 {
        (to as i32 - from as i32) * self.grid.parts as i32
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
        let form = shape.form::<Wide>();
        let overflow = form.filled() & self.grid.top;
        let mut left = self.remove("the top layer rises above the board and is cut off", shape.clone(), overflow);
        for event in events(|mut watch| self.grid.pin_push_watched(form, &mut watch)) {
            if let Event::Shattered(lifted) = event {
                left = self.remove("crystals fused to it shatter", left, self.grid.down(lifted));
            }
        }
        let pins = form.filled() & self.grid.ground;
        let pinned = restaged(shape, Form::of(Part::Pin, pins), |_| Look::default());
        let lifted = with_moved(&pinned, &left, self.grid.all, self.rise(0, 1));
        self.show("everything rises on new pins", &lifted, pins);
        self.settle(lifted, "");
    }

    fn stack(&mut self, bottom: &Shape, top: &Shape) {
        self.show("the bottom shape", bottom, Wide::ZERO);
        let crystals = top.form::<Wide>().crystals();
        self.show(if crystals.any() { "the top shape: its crystals vanish" } else { "the top shape" }, top, crystals);
        let mut stacked = self.settle(bottom.clone(), "in the bottom shape, ");
        let mut lost = Wide::ZERO;
        let mut landings = Vec::new();
        for event in events(|mut watch| self.grid.stack_watched(bottom.form(), top.form(), &mut watch)) {
            match event {
                Event::Landed { row, from, to: Some(to) } => landings.push((row, from, to)),
                Event::Landed { row, from, to: None } => lost |= self.grid.row_at(row, from),
                _ => {}
            }
        }
        for pieces in landings.chunk_by(|a, b| a.1 == b.1) {
            let mut landed = Wide::ZERO;
            for &(row, from, to) in pieces {
                stacked = with_moved(&stacked, top, self.grid.row_at(row, from), self.rise(from, to));
                landed |= self.grid.row_at(row, to);
            }
            let how = if pieces.len() > 1 { format!(" in {} pieces", pieces.len()) } else { String::new() };
            self.show(format!("layer {} of the top shape falls{how}", pieces[0].1 + 1), &stacked, landed);
        }
        self.remove("parts of the top shape land above the board and are cut off", without(top, crystals), lost);
    }
}
