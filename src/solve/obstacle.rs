//! What no operation of a factory can change, and so rules a shape out without a search.

use super::task::looks_of;
use super::tinted::Tinted;
use crate::budget::Deadline;
use crate::craft::{self, Answer, Verdict};
use crate::physics::Op;
use crate::recipe::Factory;
use crate::shape::{Colour, Grid, Kind, Look, Part, Shape, Wide, Word, with_grid};

pub fn explain_structure(shape: &Shape, deadline: &Deadline) -> Verdict {
    with_grid!(shape.board(), grid => craft::explain(grid, shape.form(), deadline))
}

/// Rules out what needs no search. Otherwise gives the usual verdict on the structure, if it bears on this factory.
pub fn screen(target: &Shape, factory: &Factory, deadline: &Deadline) -> Result<Option<Verdict>, Verdict> {
    let starts = factory.start_shapes(target.is_in_game_notation());
    if starts.is_empty() {
        let reason = "no start shape is in game notation; write the start shapes and the target alike";
        return Err(Verdict::new(Answer::Unknown, reason));
    }
    if starts.contains(target) {
        return Ok(None);
    }
    if let Some(verdict) = obstacle(target, factory, &starts) {
        return Err(verdict);
    }
    // The six operations can mimic the others, so from start shapes that they can make nothing new follows.
    let deadline = deadline.share(2);
    let is_usual =
        |start: &Shape| with_grid!(factory.board, grid => craft::answer(grid, start.form(), &deadline)) == Answer::True;
    if factory.from.is_some() && !starts.iter().all(is_usual) {
        return Ok(None);
    }
    let verdict = explain_structure(target, &deadline);
    if verdict.answer == Answer::False { Err(verdict) } else { Ok(Some(verdict)) }
}

/// Why `factory` cannot make `target`, if the reason is one that can be read off. `target` is no start shape.
fn obstacle(target: &Shape, factory: &Factory, starts: &[Shape]) -> Option<Verdict> {
    let case = Case { target, factory, starts };
    let (reason, marked) = case.missing_supply().or_else(|| case.out_of_reach())?;
    let verdict = Verdict::new(Answer::False, reason);
    Some(if marked.any() { verdict.showing("at fault", target.clone(), marked) } else { verdict })
}

struct Case<'a> {
    target: &'a Shape,
    factory: &'a Factory,
    starts: &'a [Shape],
}

impl Case<'_> {
    fn has_any(&self, ops: &[Op]) -> bool {
        ops.iter().any(|&op| self.factory.ops.has(op))
    }

    /// The first `feature` that a `part` of the target has and none in a start shape does, with the cells that have it.
    fn unsupplied<T: PartialEq>(&self, part: Part, feature: impl Fn(Look) -> Option<T>) -> Option<(T, Wide)> {
        let features = |shape| looks_of(shape, part).filter_map(|(place, look)| Some((place, feature(look)?)));
        let is_supplied = |wanted: &T| self.starts.iter().flat_map(features).any(|(_, given)| given == *wanted);
        let (_, missing) = features(self.target).find(|(_, wanted)| !is_supplied(wanted))?;
        let cells = features(self.target).filter(|(_, wanted)| *wanted == missing);
        let cells = cells.fold(Wide::ZERO, |cells, (place, _)| cells | Wide::bit(place));
        Some((missing, cells))
    }

    fn missing_supply(&self) -> Option<(String, Wide)> {
        if let Some((kind, cells)) = self.unsupplied(Part::Solid, |look| Some(look.kind)) {
            let what = if self.target.is_in_game_notation() {
                format!("type {}", Kind::letter(kind))
            } else {
                "solids".into()
            };
            return Some((format!("no start shape supplies {what}, and no operation can"), cells));
        }
        for (part, op) in [(Part::Solid, Op::Paint), (Part::Crystal, Op::CrystalGenerator), (Part::Pin, Op::PinPush)] {
            let is_beyond_op = |colour: &Colour| *colour == Colour::Black || !self.factory.ops.has(op);
            if let Some((colour, cells)) = self.unsupplied(part, |look| Some(look.colour).filter(is_beyond_op)) {
                let reason = match (part, colour) {
                    (_, Colour::Black) => "no start shape supplies colour k (black), and no operation can".into(),
                    _ => format!("no start shape has {}, and {} is switched off", self.name(part, colour), op.name()),
                };
                return Some((reason, cells));
            }
        }
        None
    }

    fn name(&self, part: Part, colour: Colour) -> String {
        match part {
            Part::Pin => "pins".into(),
            Part::Crystal if !self.target.is_in_game_notation() => "crystals".into(),
            Part::Crystal => format!("{colour} crystals"),
            _ => format!("{colour} solids"),
        }
    }

    fn out_of_reach(&self) -> Option<(String, Wide)> {
        let is_higher = self.starts.iter().all(|start| start.height() < self.target.height());
        if is_higher && !self.has_any(&[Op::Stack, Op::PinPush]) {
            return Some(("it is higher than every start shape, and stack and pin_push are off".into(), Wide::ZERO));
        }
        with_grid!(self.factory.board, grid => self.unsupported(grid).or_else(|| self.too_uneven(grid)))
    }

    /// Only turning and painting give a shape that does not stand, and only from another such.
    fn unsupported<W: Word>(&self, grid: &Grid<W>) -> Option<(String, Wide)> {
        let form = self.target.form();
        let loose = form.filled() & !grid.supported(form);
        let is_turned_start = |places| self.starts.iter().any(|start| grid.rotate_by(start.form(), places) == form);
        (loose.any() && !(0..grid.parts).any(is_turned_start))
            .then(|| ("it does not stand: some of its parts have no support".into(), loose.to_wide()))
    }

    /// Columns that are alike stay so, unless a cut or a turn comes between them.
    fn too_uneven<W: Word>(&self, grid: &Grid<W>) -> Option<(String, Wide)> {
        let stays_even = |regions: &[W]| {
            let is_even = |shape| regions.iter().all(|&region| is_even_in(grid, &Tinted::of(shape), region));
            self.starts.iter().all(is_even) && !is_even(self.target)
        };
        let reason = if !self.has_any(&[Op::Swap, Op::DestroyHalf, Op::Cut]) && stays_even(&[grid.all]) {
            "its columns differ, but those of a start shape do not, and no operation that cuts is on"
        } else if !self.has_any(&[Op::Rotate, Op::RotateCcw]) && stays_even(&[grid.east, grid.west]) {
            "two columns in one half differ, but those of a start shape do not, and no operation turns by one place"
        } else {
            return None;
        };
        Some((reason.into(), Wide::ZERO))
    }
}

/// Whether all columns of `region` are alike.
fn is_even_in<W: Word>(grid: &Grid<W>, shape: &Tinted<W>, region: W) -> bool {
    let mut planes = shape.looks.0.into_iter().chain([shape.form.firm, shape.form.special]);
    planes.all(|plane| ((plane ^ grid.clockwise(plane)) & region & grid.clockwise(region)).none())
}
