//! The operations on whole shapes: the same physics, with types and colours carried along.

use super::{Event, Op};
use crate::shape::{Colour, Form, Grid, Look, Shape, Word, with_grid};

/// Inputs that an operation cannot take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OpError {
    /// The two shapes belong to different boards.
    #[error("the two shapes are on different boards")]
    DifferentBoards,
    /// One shape is in short notation and the other in game notation.
    #[error(
        "one shape is in short notation and the other in game notation; write both alike, or wrap the coloured one in structure(...)"
    )]
    MixedNotations,
    /// A colour was given for a shape in short notation.
    #[error("short notation has no colours; write the shape in game notation, such as CuCuCuCu")]
    NoColours,
    /// Crystals in game notation were asked for without a colour.
    #[error("in game notation the crystals need a colour, as in crystal_generator(x, red)")]
    NeedsColour,
    /// A half turn was asked for on a board with an odd number of parts.
    #[error("a half turn needs an even number of parts")]
    OddWidth,
}

/// The looks of a shape in game notation, as they follow its parts.
struct Wardrobe {
    parts: usize,
    looks: Option<Vec<Look>>,
}

impl Wardrobe {
    #[inline]
    fn of(shape: &Shape) -> Self {
        Self { parts: shape.board().parts(), looks: shape.looks().map(<[Look]>::to_vec) }
    }

    /// Follows a piece that falls within the shape, or lands on it from `above`.
    #[inline]
    fn follow<W>(&mut self, event: Event<W>, above: Option<&[Look]>) {
        let Some(looks) = &mut self.looks else { return };
        let (row, from, to, source) = match event {
            Event::Fell { row, from, to } => (row, from, to, None),
            Event::Landed { row, from, to: Some(to) } => (row, from, to, above),
            _ => return,
        };
        for part in row.places() {
            let place = |layer: u32| layer as usize * self.parts + part as usize;
            looks[place(to)] = source.unwrap_or(looks)[place(from)];
        }
    }

    #[inline]
    fn each_layer(mut self, change: impl FnMut(&mut [Look])) -> Self {
        if let Some(looks) = &mut self.looks {
            looks.chunks_mut(self.parts).for_each(change);
        }
        self
    }

    fn colour<W: Word>(mut self, cells: W, colour: Colour) -> Result<Self, OpError> {
        let looks = self.looks.as_mut().ok_or(OpError::NoColours)?;
        cells.places().for_each(|place| looks[place as usize].colour = colour);
        Ok(self)
    }

    #[inline]
    fn put_on<W: Word>(&self, grid: &Grid<W>, form: Form<W>) -> Shape {
        match &self.looks {
            Some(looks) => Shape::dressed(grid.board, form, |place| looks[place as usize]),
            None => Shape::bare(grid.board, form),
        }
    }
}

/// The operations. None changes its inputs.
///
/// ```
/// use shapesh::{Board, Colour, Shape};
///
/// let shape = |code| Shape::parse(code, Board::default());
/// let tower = shape("SSSS")?.stack(&shape("SSSS")?)?;
/// assert_eq!(tower.destroy_half(), shape("SS--:SS--")?);
/// assert_eq!(tower.destroy_half().rotate().pin_push(), shape("-PP-:-SS-:-SS-")?);
/// assert_eq!(tower.swap(&shape("PPPP")?)?, (shape("SSPP:SS--")?, shape("PPSS:--SS")?));
/// assert_eq!(shape("SP--")?.crystal_generator(None)?, shape("Sccc")?);
/// assert_eq!(shape("CuRu----")?.paint(Colour::Red)?, shape("CrRr----")?);
/// assert_eq!(shape("S---:-S--")?.settle().cut(), (shape("SS--")?, shape("----")?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Shape {
    /// Moves every part one place clockwise.
    pub fn rotate(&self) -> Self {
        self.rotate_by(1)
    }

    /// Drops `top` on this shape. Its crystals vanish, and what lands above the board is lost.
    pub fn stack(&self, top: &Self) -> Result<Self, OpError> {
        self.check_alike(top)?;
        if self.is_empty() {
            return Ok(top.clone());
        }
        let mut wardrobe = Wardrobe::of(self);
        with_grid!(self.board(), grid => {
            let form = grid.stack_watched(self.form(), top.form(), &mut |event| wardrobe.follow(event, top.looks()));
            Ok(wardrobe.put_on(grid, form))
        })
    }

    /// The east half of a cut.
    pub fn destroy_half(&self) -> Self {
        self.cut().0
    }

    /// Cuts both shapes. Gives this east with the other's west, then the other's east with this west.
    pub fn swap(&self, other: &Self) -> Result<(Self, Self), OpError> {
        self.check_alike(other)?;
        if self.is_empty() || other.is_empty() {
            return Ok((self.clone(), other.clone()));
        }
        let ((east, west), (other_east, other_west)) = (self.cut(), other.cut());
        Ok((east.joined(&other_west), other_east.joined(&west)))
    }

    /// Lifts the shape on pins. What rises above the board is destroyed.
    pub fn pin_push(&self) -> Self {
        let mut wardrobe = Wardrobe::of(self);
        if let Some(looks) = &mut wardrobe.looks {
            looks.rotate_right(wardrobe.parts);
        }
        with_grid!(self.board(), grid => {
            let form = grid.pin_push_watched(self.form(), &mut |event| wardrobe.follow(event, None));
            wardrobe.put_on(grid, form)
        })
    }

    /// Turns gaps and pins into crystals, up to the highest layer. Only game notation takes a colour.
    pub fn crystal_generator(&self, colour: Option<Colour>) -> Result<Self, OpError> {
        let wardrobe = Wardrobe::of(self);
        with_grid!(self.board(), grid => {
            let before = self.form();
            let after = grid.crystal_generator(before);
            let wardrobe = match colour {
                Some(colour) => wardrobe.colour(after.without(before.firm).filled(), colour)?,
                None if self.is_dressed() => return Err(OpError::NeedsColour),
                None => wardrobe,
            };
            Ok(wardrobe.put_on(grid, after))
        })
    }

    /// Colours the solids of the highest layer of a shape in game notation.
    pub fn paint(&self, colour: Colour) -> Result<Self, OpError> {
        with_grid!(self.board(), grid => {
            let form = self.form();
            Ok(Wardrobe::of(self).colour(grid.paintable(form), colour)?.put_on(grid, form))
        })
    }

    /// Lets unsupported crystals vanish and other unsupported parts fall.
    pub fn settle(&self) -> Self {
        let mut wardrobe = Wardrobe::of(self);
        with_grid!(self.board(), grid => {
            let form = grid.settle_watched(self.form(), &mut |event| wardrobe.follow(event, None));
            wardrobe.put_on(grid, form)
        })
    }

    /// The east half and the west half, each settled alone.
    pub fn cut(&self) -> (Self, Self) {
        let mut wardrobe = Wardrobe::of(self);
        with_grid!(self.board(), grid => {
            let [east, west] = grid.cut_watched(self.form(), &mut |event| wardrobe.follow(event, None));
            (wardrobe.put_on(grid, east), wardrobe.put_on(grid, west))
        })
    }

    pub(crate) fn rotate_by(&self, places: usize) -> Self {
        let wardrobe = Wardrobe::of(self).each_layer(|layer| layer.rotate_right(places % layer.len()));
        with_grid!(self.board(), grid => wardrobe.put_on(grid, grid.rotate_by(self.form(), places as u32)))
    }

    pub(crate) fn mirror(&self) -> Self {
        let wardrobe = Wardrobe::of(self).each_layer(<[Look]>::reverse);
        with_grid!(self.board(), grid => wardrobe.put_on(grid, grid.mirror(self.form())))
    }

    pub(crate) fn stands(&self) -> bool {
        with_grid!(self.board(), grid => grid.stands(self.form()))
    }

    /// The results of `op` on `inputs`, of which there must be `op.inputs()`.
    pub(crate) fn apply(op: Op, inputs: &[Self], colour: Option<Colour>) -> Result<Vec<Self>, OpError> {
        let (a, parts) = (&inputs[0], inputs[0].board().parts());
        Ok(match op {
            Op::Rotate => vec![a.rotate()],
            Op::RotateCcw => vec![a.rotate_by(parts - 1)],
            Op::Rotate180 if parts % 2 == 1 => return Err(OpError::OddWidth),
            Op::Rotate180 => vec![a.rotate_by(parts / 2)],
            Op::Stack => vec![a.stack(&inputs[1])?],
            Op::DestroyHalf => vec![a.destroy_half()],
            Op::Swap => <[Self; 2]>::from(a.swap(&inputs[1])?).into(),
            Op::Cut => <[Self; 2]>::from(a.cut()).into(),
            Op::PinPush => vec![a.pin_push()],
            Op::CrystalGenerator => vec![a.crystal_generator(colour)?],
            Op::Paint => vec![a.paint(colour.ok_or(OpError::NeedsColour)?)?],
        })
    }

    pub(crate) fn check_alike(&self, other: &Self) -> Result<(), OpError> {
        if self.board() != other.board() {
            Err(OpError::DifferentBoards)
        } else if self.is_dressed() != other.is_dressed() {
            Err(OpError::MixedNotations)
        } else {
            Ok(())
        }
    }

    /// This east half beside a west half.
    fn joined(&self, west: &Self) -> Self {
        let (board, form) = (self.board(), self.form::<crate::shape::Wide>().with(west.form()));
        let (Some(east_looks), Some(west_looks)) = (self.looks(), west.looks()) else {
            return Self::bare(board, form);
        };
        Self::dressed(board, form, |place| {
            let in_east = (place as usize % board.parts()) < board.parts() / 2;
            (if in_east { east_looks } else { west_looks })[place as usize]
        })
    }
}
