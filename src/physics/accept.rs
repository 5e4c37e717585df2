//! Which shapes count as a goal.

use crate::shape::{Form, Grid, Shape, Word, with_grid};
use serde::{Deserialize, Serialize};

/// What may be delivered for a goal.
///
/// | Rule | For `P---:SS--` it takes |
/// | --- | --- |
/// | `Exact` | only that |
/// | `Rotated` | also `-P--:-SS-`, `--P-:--SS` and `---P:S--S` |
/// | `Vortex` | also `PP--:SS--`, `-P--:SS--` and their rotations, but not `P-P-:SS--` |
///
/// Each rule is an equivalence, so any shape that it takes can stand in for the goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Accept {
    #[default]
    Exact,
    Rotated,
    /// Any rotation, with a pin for a gap or a gap for a pin under the highest part of a column.
    Vortex,
}

impl Accept {
    pub(crate) const ALL: [Self; 3] = [Self::Exact, Self::Rotated, Self::Vortex];

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    /// Whether `made` counts as `goal`.
    pub(crate) fn takes(self, goal: &Shape, made: &Shape) -> bool {
        self.canonical(goal) == self.canonical(made)
    }

    /// One shape that stands for all that count as `goal`. It need not stand.
    pub(crate) fn canonical(self, goal: &Shape) -> Shape {
        let unpinned = with_grid!(goal.board(), grid => {
            let form = goal.form();
            goal.with_form(form.without(self.optional_pins(grid, form)))
        });
        self.turns(&unpinned).into_iter().min().unwrap_or(unpinned)
    }

    /// The different rotations of `goal` that count, itself first.
    pub(crate) fn turns(self, goal: &Shape) -> Vec<Shape> {
        let others = if self == Self::Exact { 0..0 } else { 1..goal.board().parts() };
        let turned = others.map(|places| goal.rotate_by(places)).take_while(|turned| turned != goal);
        std::iter::once(goal.clone()).chain(turned).collect()
    }

    /// The cells of `goal` in which a pin and a gap both count.
    pub(crate) fn optional_pins<W: Word>(self, grid: &Grid<W>, goal: Form<W>) -> W {
        if self == Self::Vortex { grid.optional_pins(goal) } else { W::ZERO }
    }
}

impl<W: Word> Grid<W> {
    /// The pins and gaps that lie under some part: the vortex does not tell them apart.
    pub(crate) fn optional_pins(&self, form: Form<W>) -> W {
        self.down(self.at_or_below(form.filled())) & !form.firm
    }
}
