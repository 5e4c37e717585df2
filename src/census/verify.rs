//! Compares the answers of `craftable` with a counted set.

use super::{CensusError, Closure, Tracker};
use crate::craft::Truth;
use crate::shape::{Form, Grid, Shape};

/// Up to this many cells, every code is asked about; beyond, one of each class of rotations and mirror images.
const EVERY_CODE_UP_TO: usize = 10;

/// Puts questions to the `answer` that is under test.
pub(super) struct Verifier<'a, F> {
    pub grid: &'a Grid<u32>,
    pub tracker: &'a Tracker<'a>,
    pub answer: F,
}

impl<F: Fn(Form<u32>) -> Truth + Sync> Verifier<'_, F> {
    /// Fails unless the answer for `form` is `true` if it was `counted`, and `false` if not.
    #[inline]
    pub(super) fn expect(&self, form: Form<u32>, counted: bool) -> Result<(), CensusError> {
        let answer = (self.answer)(form);
        if answer == if counted { Truth::True } else { Truth::False } {
            return Ok(());
        }
        // An interrupted search answers `unknown`, which is no fault.
        self.tracker.check_cancelled()?;
        Err(CensusError::Mismatch { shape: Shape::bare(self.grid.board, form).into(), counted, answer })
    }

    /// Picks a rotation or mirror image by a hash of `seed`, so that no orientation goes untried.
    pub(super) fn orientation(&self, seed: Form<u32>) -> impl Fn(Form<u32>) -> Form<u32> {
        let choice = (seed.firm.rotate_left(11) ^ seed.special).wrapping_mul(0x9E37_79B9) >> 16;
        move |form| self.grid.rotate_by(if choice % 2 == 1 { self.grid.mirror(form) } else { form }, choice / 2)
    }
}

impl Closure {
    pub(super) fn verify(&self, verifier: &Verifier<impl Fn(Form<u32>) -> Truth + Sync>) -> Result<u64, CensusError> {
        let (grid, tracker) = (self.grid(), verifier.tracker);
        let planes: Vec<_> = (0..=grid.all).collect();
        let stage = tracker.stage("verifying", Some(planes.len() as u64));
        let asked = tracker.share(&planes, |&firm, asked: &mut u64| {
            for mut form in planes.iter().map(|&special| Form { firm, special }) {
                if grid.board.cells() > EVERY_CODE_UP_TO {
                    if grid.symmetries(form).any(|image| image < form) {
                        continue;
                    }
                    form = verifier.orientation(form)(form);
                }
                verifier.expect(form, self.contains(form))?;
                tracker.check_cancelled()?;
                *asked += 1;
            }
            stage.advance(1)
        })?;
        Ok(asked.iter().sum())
    }
}
