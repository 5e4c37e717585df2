//! Compares the answers of `craftable` with a counted set.

use super::{CensusError, Closure, Job};
use crate::craft::Answer;
use crate::shape::{Form, Grid, Shape};

/// Up to this many cells, every code is asked about; beyond, one of each class of rotations and mirror images.
const EVERY_CODE_UP_TO: usize = 12;

/// Gives the number of shapes that `answer` was asked about, if it was right on all.
pub fn closure(set: &Closure, job: &Job, answer: &(impl Fn(Form<u32>) -> Answer + Sync)) -> Result<u64, CensusError> {
    let grid = set.grid();
    let planes: Vec<_> = (0..=grid.all).collect();
    let stage = job.stage("verifying", Some(planes.len() as u64));
    let asked = job.share(&planes, |&firm, asked: &mut u64| {
        for mut form in planes.iter().map(|&special| Form { firm, special }) {
            if grid.board.cells() > EVERY_CODE_UP_TO {
                if grid.symmetries(form).any(|image| image < form) {
                    continue;
                }
                form = image(grid, form, form.firm ^ form.special);
            }
            compare(grid, form, set.contains(form), answer(form), job)?;
            *asked += 1;
        }
        stage.advance(1)
    })?;
    Ok(asked.iter().sum())
}

/// The rotation or mirror image that `choice` picks, so that no orientation goes untried.
fn image(grid: &Grid<u32>, form: Form<u32>, choice: u32) -> Form<u32> {
    grid.rotate_by(if choice % 2 == 1 { grid.mirror(form) } else { form }, choice / 2)
}

#[inline]
fn compare(grid: &Grid<u32>, form: Form<u32>, counted: bool, answer: Answer, job: &Job) -> Result<(), CensusError> {
    if answer == if counted { Answer::True } else { Answer::False } {
        return Ok(());
    }
    // An interrupted search answers `unknown`, which is no fault.
    job.carry_on()?;
    Err(CensusError::Mismatch { shape: Shape::bare(grid.board, form), counted, answer })
}
