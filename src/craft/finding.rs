//! What settles whether a form is craftable, or leaves it open.

use super::Truth;
use super::column::Flaw;
use super::sector::Sector;
use super::source::Derivation;
use crate::shape::Form;

pub(super) enum Finding<W> {
    /// These parts have no support.
    Falls(W),
    /// The crystal at this place cannot be in its column.
    Column(u32, Flaw),
    /// The form is not joined, and no push gives it, whatever pieces came last.
    NoLastStep,
    /// These columns of a form never stood apart. If the form is not the target, all joined sources have such columns.
    Tangle(Form<W>, Sector),
    /// Joins, stacked pieces and any pushes make the form.
    Made(Derivation<W>),
    OutOfTime,
}

impl<W> Finding<W> {
    pub(super) fn answer(&self) -> Truth {
        match self {
            Self::Falls(_) | Self::Column(..) | Self::NoLastStep | Self::Tangle(..) => Truth::False,
            Self::Made(_) => Truth::True,
            Self::OutOfTime => Truth::Unknown,
        }
    }
}
