//! Whether the columns of one half can ever have stood apart, by undoing one step after another with the exact rules.

use super::rules::Rules;
use super::support::Leaning;
use crate::budget::Deadline;
use crate::craft::sector::Sector;
use crate::shape::{Form, Grid, Word};

/// True if every history of the columns of `span`, which is as wide as a half, runs out before a cut parts them.
///
/// A step is a push, or a cut that keeps these columns and swaps any other half in. Pieces are dropped after each.
pub(crate) fn have_no_history<W: Word>(grid: &Grid<W>, form: Form<W>, span: Sector, deadline: &Deadline) -> bool {
    let (layers, parts) = (grid.layers as usize, grid.parts as usize);
    let mut rules = Rules::new(grid.layers, grid.parts, deadline);
    let (half, yes) = (grid.sector_cells(Sector { start: 0, ..span }).to_wide(), rules.formula.yes);
    let inside: Vec<_> = (0..layers * parts).map(|place| rules.among(half, place)).collect();
    let turned = grid.rotate_by(form, grid.parts - span.start % grid.parts).widen();
    let (known, others, nothing) = (rules.known(turned), rules.unknown(grid.all.to_wide()), rules.known(Form::EMPTY));
    let (mut shape, mut push_follows) = (rules.either(&inside, &known, &others), !yes);
    rules.require_standing(&shape);
    while !deadline.has_passed() {
        let (base, is_parted) = (rules.unstacked(&shape), rules.formula.fresh());
        let cuts = rules.require_joined(&base, Leaning::AnyWay, is_parted, Vec::new());
        let parts_them =
            |part: usize| [part, (part + parts / 2) % parts].iter().any(|&last| last + 1 < span.len as usize);
        rules
            .formula
            .require(&[is_parted], &Vec::from_iter((0..parts).filter(|&part| parts_them(part)).map(|part| cuts[part])));
        if rules.formula.solve(is_parted) != Some(false) {
            return false;
        }
        rules.formula.require(&[is_parted], &[]);

        let (source, is_push) = (rules.unknown(grid.all.to_wide()), rules.formula.fresh());
        rules.require_standing(&source);
        let (lifted, severed) = (rules.lifted(&source), rules.severed(&source, half));
        let unsettled = rules.either(&vec![is_push; base.len()], &lifted, &severed);
        let is_result: Vec<_> = inside.iter().map(|&inside| rules.formula.or(inside, is_push)).collect();
        let (result, swapped_in) = (rules.only(&base, &is_result), rules.either(&is_result, &nothing, &base));
        rules.require_settling(&unsettled, &result);
        rules.require_standing(&swapped_in);
        // A cut counts only if the columns change before the next one.
        let mut changes = vec![is_push, push_follows];
        for place in half.places().map(|place| place as usize) {
            changes.push(rules.formula.and(source[place].filled, !base[place].filled));
            changes.push(rules.formula.and(shape[place].filled, !base[place].filled));
        }
        rules.formula.require(&[], &changes);
        if rules.formula.solve(yes) == Some(false) {
            return true;
        }
        (shape, push_follows) = (source, is_push);
    }
    false
}
