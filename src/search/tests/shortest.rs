//! Lengths, bounds and budgets.

use super::{AMPLE, board, factory, oracle, seconds, shape, solve};
use crate::budget::Budget;
use crate::recipe::Factory;
use crate::search::Progress;
use crate::{Board, Colour};
use std::sync::Mutex;

fn agrees_with_the_oracle(factory: &Factory, colours: &[Colour], depth: usize) {
    let mut cases = Vec::from_iter(oracle::lengths(factory, colours, depth));
    fastrand::Rng::with_seed(1).shuffle(&mut cases);
    for (target, length) in cases.into_iter().take(25) {
        let solution = solve(&target, factory, &seconds(AMPLE)).unwrap();
        assert_eq!((solution.length(), solution.lower_bound), (length, length), "{target} in {factory:?}");
    }
}

#[test]
fn coloured_recipes_are_as_short_as_a_plain_search_finds() {
    let colours = [Colour::Red, Colour::Uncolored];
    agrees_with_the_oracle(&factory(Board::default(), "", ""), &colours, 3);
    agrees_with_the_oracle(&factory(board(2, 4), "CuCuCuCu", ""), &colours, 4);
    agrees_with_the_oracle(&factory(board(3, 4), "CrRu--cb,WgWgWgWg", "+cut"), &colours, 3);
    agrees_with_the_oracle(&factory(board(3, 3), "", "+rotate_ccw,-stack"), &colours, 3);
}

#[test]
fn bare_recipes_in_other_factories_are_as_short_as_a_plain_search_finds() {
    agrees_with_the_oracle(&factory(Board::default(), "", "+cut,+rotate_ccw,+rotate_180"), &[], 4);
    agrees_with_the_oracle(&factory(Board::default(), "", "-swap"), &[], 5);
    agrees_with_the_oracle(&factory(board(3, 4), "SP--,cS-c", "-destroy_half"), &[], 3);
    agrees_with_the_oracle(&factory(board(2, 5), "", "+cut,+rotate_180"), &[], 4);
}

#[test]
fn a_proven_recipe_is_the_same_on_any_number_of_threads() {
    let factory = Factory::default();
    for code in ["CrCuCrCu", "P-CuP-Cu:Rr--Rr--", "RgCgCgCg", "crcr----"] {
        let on = |threads| solve(&shape(code, factory.board), &factory, &Budget { threads, ..seconds(AMPLE) }).unwrap();
        let alone = on(1);
        assert!(alone.is_minimal(), "{code}");
        assert_eq!(alone, on(2), "{code}");
        assert_eq!(alone, on(5), "{code}");
    }
}

#[test]
fn several_targets_share_their_steps() {
    let factory = Factory::default();
    let targets = ["CrCrRuRu", "RuRuCrCr", "CrCrCrCr", "RuRuCrCr", "SuSuSuSu"].map(|code| shape(code, factory.board));
    let solution = super::solve_all(&targets, &factory, &seconds(AMPLE), &|_| {}).unwrap();
    assert_eq!((solution.length(), solution.lower_bound), (2, 2));
}

#[test]
fn cancelling_gives_the_best_so_far_and_progress_never_goes_back() {
    let (factory, budget) = (Factory::default(), seconds(AMPLE));
    let target = shape("CbCyRgCb:SwP-WuP-:P-P---P-:--Cr--Cr:--CwWrCw", factory.board);
    let reports = Mutex::new(Vec::new());
    let report = |progress: Progress| {
        let mut reports = reports.lock().unwrap();
        reports.push(progress);
        if progress.length < reports[0].length {
            budget.cancel.raise();
        }
    };
    let solution = super::solve_all(&[target], &factory, &budget, &report).unwrap();
    let reports = reports.into_inner().unwrap();
    assert!(reports.is_sorted_by(|a, b| a.length >= b.length && a.lower_bound <= b.lower_bound));
    // Tidying the last recipe may save one more step.
    assert!(reports.last().unwrap().length >= Some(solution.length()));
    assert!(Some(solution.length()) < reports[0].length && !solution.is_minimal());
}

#[test]
fn a_small_memory_still_gives_a_recipe() {
    let factory = Factory::default();
    let budget = Budget { memory_bytes: 10_000, ..seconds(0) };
    assert!(solve(&shape("CrRgcbWy:P-SwcmCu:Cr--Cc--", factory.board), &factory, &budget).is_ok());
}
