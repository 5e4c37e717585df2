//! The operations on whole shapes: the same physics, with types and colours carried along.

use super::{Event, Op};
use crate::shape::{Board, Colour, Form, Grid, Look, Shape, Word, with_grid};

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
    /// Never given, as black is a paint. Programs that name it still compile.
    #[error("black was refused")]
    Black,
    /// A half turn was asked for on a board with an odd number of parts.
    #[error("a half turn needs an even number of parts")]
    OddWidth,
}

/// Runs `$body` like `with_grid`, but has a further copy of `$body` for the default board, in which every mask is a constant.
macro_rules! with_fast_grid {
    ($board:expr, $grid:ident => $body:expr) => {
        if $board == Board::default() {
            let $grid = &Grid::standard();
            $body
        } else {
            out_of_line(|| with_grid!($board, $grid => $body))
        }
    };
}

#[inline(never)]
fn out_of_line<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// The looks of a shape in game notation, as they follow its parts.
#[derive(Clone)]
struct Looks(Option<Box<[Look]>>);

impl Looks {
    #[inline(always)]
    fn of(shape: &Shape) -> Self {
        Self(shape.looks().map(Box::from))
    }

    /// The looks of `shape`, each taken from the cell that `source(layer, part)` names.
    #[inline(always)]
    fn moved<W: Word>(grid: &Grid<W>, shape: &Shape, source: impl Fn(u32, u32) -> u32) -> Self {
        let mut moved = Self::of(shape);
        if let (Some(looks), Some(before)) = (&mut moved.0, shape.looks()) {
            let (looks, before) = (&mut looks[..grid.board.cells()], &before[..grid.board.cells()]);
            for layer in 0..grid.layers {
                for part in 0..grid.parts {
                    looks[grid.place(layer, part) as usize] = before[source(layer, part) as usize];
                }
            }
        }
        moved
    }

    /// Follows a piece that falls within the shape, or lands on it from `above`.
    #[inline(always)]
    fn follow<W: Word>(&mut self, grid: &Grid<W>, event: Event<W>, above: Option<&[Look]>) {
        let Some(looks) = &mut self.0 else { return };
        let (row, from, to, source) = match event {
            Event::Fell { row, from, to } => (row, from, to, None),
            Event::Landed { row, from, to: Some(to) } => (row, from, to, above),
            _ => return,
        };
        for part in row.places() {
            looks[grid.place(to, part) as usize] = source.unwrap_or(looks)[grid.place(from, part) as usize];
        }
    }

    #[inline(always)]
    fn exchange<W: Word>(&mut self, other: &mut Self, cells: W) {
        if let (Some(looks), Some(others)) = (&mut self.0, &mut other.0) {
            cells.places().for_each(|place| std::mem::swap(&mut looks[place as usize], &mut others[place as usize]));
        }
    }

    /// Dresses `form`, in which some parts may have left their cells.
    #[inline(always)]
    fn into_shape<W: Word>(mut self, grid: &Grid<W>, form: Form<W>) -> Shape {
        if let Some(looks) = &mut self.0 {
            for (place, look) in looks[..grid.board.cells()].iter_mut().enumerate() {
                let is_firm = (form.firm & W::bit(place as u32)).any();
                *look = std::hint::select_unpredictable(is_firm, *look, Look::default());
            }
        }
        Shape::wearing(grid.board, form, self.0)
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
    #[inline]
    pub fn rotate(&self) -> Self {
        self.rotate_by(1)
    }

    /// Drops `top` on this shape. Its crystals vanish, and what lands above the board is lost.
    pub fn stack(&self, top: &Self) -> Result<Self, OpError> {
        self.check_alike(top)?;
        with_fast_grid!(self.board(), grid => {
            let mut looks = Looks::of(self);
            let bottom = self.form();
            let form = grid.stack_watched(bottom, top.form(), &mut |event| looks.follow(grid, event, top.looks()));
            Ok(if bottom.is_empty() { top.clone() } else { looks.into_shape(grid, form) })
        })
    }

    /// The east half of a cut.
    pub fn destroy_half(&self) -> Self {
        with_fast_grid!(self.board(), grid => {
            let mut looks = Looks::of(self);
            let form = grid.destroy_half_watched(self.form(), &mut |event| looks.follow(grid, event, None));
            looks.into_shape(grid, form)
        })
    }

    /// Cuts both shapes. Gives this east with the other's west, then the other's east with this west.
    pub fn swap(&self, other: &Self) -> Result<(Self, Self), OpError> {
        self.check_alike(other)?;
        with_fast_grid!(self.board(), grid => {
            let (a, b) = (self.form(), other.form());
            let mut looks = [Looks::of(self), Looks::of(other)];
            let forms = grid.swap_watched(a, b, &mut |input, event| looks[input].follow(grid, event, None));
            let [mut first, mut second] = looks;
            if !a.is_empty() && !b.is_empty() {
                first.exchange(&mut second, grid.west);
            }
            Ok((first.into_shape(grid, forms[0]), second.into_shape(grid, forms[1])))
        })
    }

    /// Lifts the shape on pins. What rises above the board is destroyed.
    pub fn pin_push(&self) -> Self {
        with_fast_grid!(self.board(), grid => {
            let mut looks = Looks::moved(grid, self, |layer, part| grid.place(layer.saturating_sub(1), part));
            let form = grid.pin_push_watched(self.form(), &mut |event| looks.follow(grid, event, None));
            looks.into_shape(grid, form)
        })
    }

    /// Turns gaps and pins into crystals, up to the highest layer. Only game notation takes a colour.
    #[inline]
    pub fn crystal_generator(&self, colour: Option<Colour>) -> Result<Self, OpError> {
        with_fast_grid!(self.board(), grid => {
            let before = self.form();
            let after = grid.crystal_generator(before);
            match colour {
                Some(colour) => self.coloured(grid, after, after.without(before.firm).filled(), colour),
                None if self.is_in_game_notation() => Err(OpError::NeedsColour),
                None => Ok(Self::bare(grid.board, after)),
            }
        })
    }

    /// Colours the solids of the highest layer of a shape in game notation. `X` and `Y` take no paint.
    ///
    /// ```
    /// use shapesh::{Board, Colour, Shape};
    ///
    /// let shape = |code| Shape::parse(code, Board::default());
    /// assert_eq!(shape("CuCu----")?.paint(Colour::Black)?, shape("CkCk----")?);
    /// assert_eq!(shape("YbRuYbRu")?.paint(Colour::Green)?, shape("YbRgYbRg")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn paint(&self, colour: Colour) -> Result<Self, OpError> {
        with_grid!(self.board(), grid => self.coloured(grid, self.form(), self.paintable(grid), colour))
    }

    /// The cells that `paint` colours.
    pub(crate) fn paintable<W: Word>(&self, grid: &Grid<W>) -> W {
        grid.paintable(self.form()) & !self.traded::<W>()
    }

    /// Lets unsupported crystals vanish and other unsupported parts fall.
    pub fn settle(&self) -> Self {
        let mut looks = Looks::of(self);
        with_grid!(self.board(), grid => {
            let form = grid.settle_watched(self.form(), &mut |event| looks.follow(grid, event, None));
            looks.into_shape(grid, form)
        })
    }

    /// The east half and the west half, each settled alone.
    pub fn cut(&self) -> (Self, Self) {
        let mut looks = Looks::of(self);
        with_grid!(self.board(), grid => {
            let [east, west] = grid.cut_watched(self.form(), &mut |event| looks.follow(grid, event, None));
            (looks.clone().into_shape(grid, east), looks.into_shape(grid, west))
        })
    }

    #[inline(always)]
    pub(crate) fn rotate_by(&self, places: usize) -> Self {
        with_fast_grid!(self.board(), grid => {
            let back = grid.parts - places as u32 % grid.parts;
            let looks = Looks::moved(grid, self, |layer, part| grid.place(layer, (part + back) % grid.parts));
            Self::wearing(grid.board, grid.rotate_by(self.form(), places as u32), looks.0)
        })
    }

    pub(crate) fn mirror(&self) -> Self {
        with_grid!(self.board(), grid => {
            let looks = Looks::moved(grid, self, |layer, part| grid.place(layer, grid.parts - 1 - part));
            Self::wearing(grid.board, grid.mirror(self.form()), looks.0)
        })
    }

    /// Of all rotations and mirror images, the one whose code is first in ASCII order.
    pub(crate) fn canonical(&self) -> Self {
        with_fast_grid!(self.board(), grid => {
            let (is_mirrored, places) = self.first_image(grid);
            let form = if is_mirrored { grid.mirror(self.form()) } else { self.form() };
            let looks = Looks::moved(grid, self, |layer, part| {
                let unturned = (part + grid.parts - places) % grid.parts;
                grid.place(layer, if is_mirrored { grid.parts - 1 - unturned } else { unturned })
            });
            Self::wearing(grid.board, grid.rotate_by(form, places), looks.0)
        })
    }

    pub(crate) fn stands(&self) -> bool {
        with_grid!(self.board(), grid => grid.stands(self.form()))
    }

    /// The results of `op` on `inputs`, of which there must be `op.inputs()`.
    pub(crate) fn apply(op: Op, inputs: &[Self], colour: Option<Colour>) -> Result<Vec<Self>, OpError> {
        let (first, second) = Self::results(op, &inputs[0], &inputs[op.inputs() - 1], colour)?;
        Ok([first].into_iter().chain(second).collect())
    }

    /// The one or two results of `op`, which ignores `b` if it has one input.
    pub(crate) fn results(op: Op, a: &Self, b: &Self, colour: Option<Colour>) -> Result<(Self, Option<Self>), OpError> {
        let (parts, both) = (a.board().parts() as u32, |(first, second)| (first, Some(second)));
        let only = match op {
            Op::Swap => return a.swap(b).map(both),
            Op::Cut => return Ok(both(a.cut())),
            _ if !op.suits_width(parts) => return Err(OpError::OddWidth),
            Op::Rotate | Op::RotateCcw | Op::Rotate180 => a.rotate_by(op.places_turned(parts) as usize),
            Op::Stack => a.stack(b)?,
            Op::DestroyHalf => a.destroy_half(),
            Op::PinPush => a.pin_push(),
            Op::CrystalGenerator => a.crystal_generator(colour)?,
            Op::Paint => a.paint(colour.ok_or(OpError::NeedsColour)?)?,
        };
        Ok((only, None))
    }

    #[inline]
    pub(crate) fn check_alike(&self, other: &Self) -> Result<(), OpError> {
        if self.board() != other.board() {
            Err(OpError::DifferentBoards)
        } else if self.is_in_game_notation() != other.is_in_game_notation() {
            Err(OpError::MixedNotations)
        } else {
            Ok(())
        }
    }

    /// `form` in this shape's looks, with `colour` in `cells`.
    #[inline(always)]
    fn coloured<W: Word>(&self, grid: &Grid<W>, form: Form<W>, cells: W, colour: Colour) -> Result<Self, OpError> {
        let mut looks = Box::<[Look]>::from(self.looks().ok_or(OpError::NoColours)?);
        cells.places().for_each(|place| looks[place as usize].colour = colour);
        Ok(Self::wearing(grid.board, form, Some(looks)))
    }
}
