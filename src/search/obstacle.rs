//! What no operation of a factory can change, and so rules a shape out without a search.

use super::coloured::ColouredForm;
use super::deliverable::{Deliverable, deliverable};
use super::task::looks_of;
use crate::budget::Deadline;
use crate::craft::{self, Reason, Supply, Truth, Verdict, locked};
use crate::physics::{Accept, Op};
use crate::recipe::Factory;
use crate::shape::{Grid, Look, Part, Shape, Wide, Word, with_grid};

pub(super) fn explain_structure(shape: &Shape, deadline: &Deadline) -> Verdict {
    with_grid!(shape.board(), grid => craft::explain(grid, shape.form(), deadline))
}

/// Whether `factory` makes the usual structures, and can give any of them the types and colours of `shape`.
///
/// Only a traded type can be lacking. docs/internals/colour.md gives the argument.
#[inline]
pub(super) fn takes_looks(shape: &Shape, factory: &Factory) -> bool {
    let is_lacking = |look: &Look| look.kind.is_traded() && !factory.preset.supplies(look.kind, factory.board.parts());
    factory.makes_usual_structures() && !shape.looks().unwrap_or_default().iter().any(is_lacking)
}

/// A target that nothing rules out at sight.
pub(super) struct Screened {
    /// The shape to build: the target, or one that the factory accepts for it.
    pub made: Shape,
    /// The usual verdict on its structure, if that bears on this factory and is not `false`.
    pub structure: Option<Verdict>,
}

/// Rules out what needs no search.
pub(super) fn screen(target: &Shape, factory: &Factory, deadline: &Deadline) -> Result<Screened, Verdict> {
    // A preset that lacks nothing for the target has no start shape to compare it with, unless it is one full layer.
    let is_plain = takes_looks(target, factory) && with_grid!(factory.board, grid => target.form() != grid.start());
    let starts = if is_plain { Vec::new() } else { factory.start_shapes(target.is_in_game_notation()) };
    if starts.is_empty() && !is_plain {
        return Err(Reason::MixedNotation.into());
    }
    if let Some(start) =
        starts.iter().find(|start| start.height() == target.height() && factory.accept.takes(target, start))
    {
        return Ok(Screened { made: start.clone(), structure: None });
    }
    let case = Case { target, factory, starts: &starts };
    let obstacle = match is_plain {
        true => with_grid!(factory.board, grid => case.unsupported(grid)),
        false => case.missing_supply().or_else(|| case.out_of_reach()),
    };
    if let Some(reason) = obstacle {
        return Err(reason.into());
    }
    // The six operations can mimic the others, so from start shapes that they can make nothing new follows.
    let deadline = deadline.share(if factory.makes_usual_structures() { 1 } else { 2 });
    let is_usual =
        |start: &Shape| with_grid!(factory.board, grid => craft::answer(grid, start.form(), &deadline)) == Truth::True;
    if factory.from.is_some() && !starts.iter().all(is_usual) {
        return Ok(Screened { made: target.clone(), structure: None });
    }
    let made = with_grid!(factory.board, grid => match deliverable(grid, target.form(), factory.accept, &deadline) {
        Deliverable::As(form) => target.with_form(form),
        Deliverable::NotEven(form) => {
            let pinned = target.with_form(form);
            return Err(Reason::EvenPinned(pinned.clone(), explain_structure(&pinned, &deadline).reason).into());
        }
        Deliverable::Never => return Err(Reason::NoPinning(explain_structure(target, &deadline).reason).into()),
        Deliverable::Undecided => return Ok(Screened { made: target.clone(), structure: None }),
    });
    let verdict = explain_structure(&made, &deadline);
    if verdict.answer == Truth::False {
        return Err(verdict);
    }
    match with_grid!(factory.board, grid => case.locked(grid)) {
        Some(reason) => Err(reason.into()),
        None => Ok(Screened { made, structure: Some(verdict) }),
    }
}

/// A target for which no start shape counts.
struct Case<'a> {
    target: &'a Shape,
    factory: &'a Factory,
    starts: &'a [Shape],
}

impl Case<'_> {
    fn has_any(&self, ops: &[Op]) -> bool {
        ops.iter().any(|&op| self.factory.ops.has(op))
    }

    fn optional_pins<W: Word>(&self, grid: &Grid<W>) -> W {
        self.factory.accept.optional_pins(grid, self.target.form())
    }

    /// The first `need` that a `part` of the target has and none in a start shape does.
    fn unsupplied(&self, part: Part, need: impl Fn(Look) -> Option<Supply>) -> Option<Reason> {
        let needs = |shape| looks_of(shape, part).filter_map(|(place, look)| Some((place, need(look)?)));
        let is_supplied = |wanted| self.starts.iter().flat_map(needs).any(|(_, given)| given == wanted);
        let optional = with_grid!(self.factory.board, grid => self.optional_pins(grid).to_wide());
        let essential = || needs(self.target).filter(|&(place, _)| (optional & Wide::bit(place)).none());
        let (_, missing) = essential().find(|&(_, wanted)| !is_supplied(wanted))?;
        let cells = essential().filter(|&(_, wanted)| wanted == missing);
        let cells = cells.fold(Wide::ZERO, |cells, (place, _)| cells | Wide::bit(place));
        Some(Reason::Unsupplied(self.target.clone(), cells, missing))
    }

    fn missing_supply(&self) -> Option<Reason> {
        let makers = [(Part::Solid, Op::Paint), (Part::Crystal, Op::CrystalGenerator), (Part::Pin, Op::PinPush)];
        let kind = |look: Look| match look.kind {
            kind if kind.is_traded() && self.factory.from.is_none() => Supply::Trade(kind),
            kind => Supply::Kind(kind),
        };
        self.unsupplied(Part::Solid, |look| Some(kind(look)))
            .or_else(|| self.unsupplied(Part::Solid, |look| look.kind.is_traded().then_some(Supply::Unpaintable(look))))
            .or_else(|| {
                makers.into_iter().filter(|&(_, op)| !self.factory.ops.has(op)).find_map(|(part, _)| {
                    self.unsupplied(part, |look| (!look.kind.is_traded()).then_some(Supply::Part(part, look.colour)))
                })
            })
    }

    fn out_of_reach(&self) -> Option<Reason> {
        let is_higher = self.starts.iter().all(|start| start.height() < self.target.height());
        if is_higher && !self.has_any(&[Op::Stack, Op::PinPush]) {
            return Some(Reason::TooHigh);
        }
        with_grid!(self.factory.board, grid => self.unsupported(grid).or_else(|| self.too_uneven(grid)))
    }

    /// Only turning and painting give a shape that does not stand, and only from another such.
    fn unsupported<W: Word>(&self, grid: &Grid<W>) -> Option<Reason> {
        let form = self.target.form();
        let loose = form.filled() & !grid.supported(form);
        let is_turned_start = |start: &Shape| Accept::Rotated.takes(&self.target.structure(), &start.structure());
        // With a pin in every gap under a part, any shape stands.
        (loose.any() && self.factory.accept != Accept::Vortex && !self.starts.iter().any(is_turned_start))
            .then(|| Reason::Falls(self.target.clone(), loose.to_wide()))
    }

    /// What takes a machine that is switched off. The rules hold for each rotation, but know nothing of optional pins.
    fn locked<W: Word>(&self, grid: &Grid<W>) -> Option<Reason> {
        if self.factory.makes_usual_structures()
            || self.optional_pins(grid).any()
            || self.starts.iter().any(|start| start.form() != grid.start())
        {
            return None;
        }
        let (op, lack, cells) = locked::sign(grid, self.target.form(), self.factory.ops)?;
        Some(Reason::Locked(self.target.clone(), cells.to_wide(), op, lack))
    }

    /// Columns that are alike stay so, unless a cut or a turn comes between them.
    fn too_uneven<W: Word>(&self, grid: &Grid<W>) -> Option<Reason> {
        let stays_even = |regions: &[W]| {
            let is_even =
                |shape: &Shape| regions.iter().all(|&region| is_even_in(grid, &ColouredForm::of(shape), region));
            let accept = self.factory.accept;
            self.starts.iter().all(is_even) && !accept.turns(&accept.canonical(self.target)).iter().any(is_even)
        };
        if !self.has_any(&[Op::Swap, Op::DestroyHalf, Op::Cut]) && stays_even(&[grid.all]) {
            return Some(Reason::NeverCut);
        }
        (!self.has_any(&[Op::Rotate, Op::RotateCcw]) && stays_even(&[grid.east, grid.west]))
            .then_some(Reason::NeverTurned)
    }
}

/// Whether all columns of `region` are alike.
pub(super) fn is_even_in<W: Word>(grid: &Grid<W>, shape: &ColouredForm<W>, region: W) -> bool {
    let mut planes = shape.looks.0.into_iter().chain([shape.form.firm, shape.form.special]);
    planes.all(|plane| ((plane ^ grid.clockwise(plane)) & region & grid.clockwise(region)).none())
}
