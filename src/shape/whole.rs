//! A whole shape: its board, its structure and its looks.

use super::{Board, Form, Look, Part, Wide, Word};

/// A shape on a board, in short notation (`SS--`) or with the game's types and colours (`CuRr----`).
///
/// It need not be able to stand. It prints as its code, and is serialised with its board, as `[[5, 4], "SS--"]`.
///
/// ```
/// use shapesh::{Board, Shape};
///
/// let shape = Shape::parse("CuRrP-cb:--------", Board::default())?;
/// assert_eq!(shape.to_string(), "CuRrP-cb");
/// assert_eq!(shape.structure().to_string(), "SSPc");
/// # Ok::<(), shapesh::CodeError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    pub(super) board: Board,
    pub(super) form: Form<Wide>,
    /// One for each cell of the board, in game notation only.
    pub(super) looks: Option<Box<[Look]>>,
}

impl Shape {
    /// The board that the shape was read or made on.
    #[inline]
    pub fn board(&self) -> Board {
        self.board
    }

    /// The shape without types and colours, in short notation.
    pub fn structure(&self) -> Self {
        Self::bare(self.board, self.form)
    }

    /// Whether it is `other`, or is the structure of that in short notation.
    pub(crate) fn describes(&self, other: &Self) -> bool {
        self == other || *self == other.structure()
    }

    /// Whether the shape has no parts.
    pub fn is_empty(&self) -> bool {
        self.form.is_empty()
    }

    #[inline]
    pub(crate) fn bare<W: Word>(board: Board, form: Form<W>) -> Self {
        Self { board, form: form.widen(), looks: None }
    }

    /// A shape in game notation. `look_at` is asked about each solid and crystal, by its bit's place.
    pub(crate) fn dressed<W: Word>(board: Board, form: Form<W>, look_at: impl Fn(u32) -> Look) -> Self {
        let looks = (0..board.cells() as u32).map(|place| match form.at(place) {
            Part::Solid => look_at(place),
            Part::Crystal => Look { colour: look_at(place).colour, ..Look::default() },
            Part::Gap | Part::Pin => Look::default(),
        });
        Self { board, form: form.widen(), looks: Some(looks.collect()) }
    }

    /// `looks` has one for each cell, and the default wherever `dressed` would put it.
    #[inline]
    pub(crate) fn wearing<W: Word>(board: Board, form: Form<W>, looks: Option<Box<[Look]>>) -> Self {
        Self { board, form: form.widen(), looks }
    }

    /// This shape's looks on `form`, which may differ from its structure only in pins.
    pub(crate) fn with_form<W: Word>(&self, form: Form<W>) -> Self {
        Self::wearing(self.board, form, self.looks.clone())
    }

    /// The cells that hold `X` or `Y`.
    pub(crate) fn traded<W: Word>(&self) -> W {
        let traded = (0..).zip(self.looks().unwrap_or_default()).filter(|(_, look)| look.kind.is_traded());
        traded.fold(W::ZERO, |cells, (place, _)| cells | W::bit(place))
    }

    /// Whether it holds `X` or `Y`, which only a trade station gives.
    pub(crate) fn is_traded(&self) -> bool {
        self.looks().unwrap_or_default().iter().any(|look| look.kind.is_traded())
    }

    /// The structure, in a word that holds the board.
    #[inline]
    pub(crate) fn form<W: Word>(&self) -> Form<W> {
        Form { firm: W::from_wide(&self.form.firm), special: W::from_wide(&self.form.special) }
    }

    #[inline]
    pub(crate) fn looks(&self) -> Option<&[Look]> {
        self.looks.as_deref()
    }

    #[inline]
    pub(crate) fn is_in_game_notation(&self) -> bool {
        self.looks.is_some()
    }

    /// The number of layers up to the highest part.
    pub(crate) fn height(&self) -> usize {
        (self.form.filled().bit_len() as usize).div_ceil(self.board.parts())
    }

    /// What a cell holds, and in game notation how it looks.
    pub(crate) fn cell(&self, layer: usize, part: usize) -> (Part, Option<Look>) {
        let place = layer * self.board.parts() + part;
        (self.form.at(place as u32), self.looks().map(|looks| looks[place]))
    }

    /// Every cell up to its height, from the ground.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Part, Option<Look>)> {
        (0..self.height()).flat_map(move |layer| (0..self.board.parts()).map(move |part| self.cell(layer, part)))
    }

    /// One layer alone, on the ground. The ground layer is number 0, and those above the board are empty.
    pub(crate) fn layer(&self, number: usize) -> Self {
        let parts = self.board.parts();
        let first = number.min(self.board.layers()) * parts;
        let form = self.form.map(|plane| (plane >> first as u32).low() & ((1 << parts) - 1));
        let looks = self.looks().map(|looks| {
            let mut lowered = vec![Look::default(); looks.len()];
            lowered.iter_mut().zip(&looks[first..]).take(parts).for_each(|(look, above)| *look = *above);
            lowered.into()
        });
        Self::wearing(self.board, form, looks)
    }

    /// The same shape on another board, if it fits there.
    pub(crate) fn on(&self, board: Board) -> Option<Self> {
        let fits = board.parts() == self.board.parts() && self.height() <= board.layers();
        fits.then(|| match self.looks() {
            _ if board == self.board => self.clone(),
            Some(looks) => Self::dressed(board, self.form, |place| looks[place as usize]),
            None => Self::bare(board, self.form),
        })
    }

    pub(crate) fn all_on(shapes: &[Self], board: Board) -> Option<Vec<Self>> {
        shapes.iter().map(|shape| shape.on(board)).collect()
    }
}
