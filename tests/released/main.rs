//! A program written against version 0.1.0. The other files here are 0.1.0's too, and tests/cli/released.rs runs them.
//!
//! None of them is ever updated: a change that breaks one would break a user's.

use shapesh::{Board, BoardError, CodeError, Colour, CraftError, OpError, ScriptError, Shape};
use shapesh::{craft_sequence, is_craftable, run_script};
use std::collections::{BTreeSet, HashSet};
use std::error::Error;

type Outcome = Result<(), Box<dyn Error + Send + Sync>>;

fn shape(code: &str) -> Result<Shape, CodeError> {
    Shape::parse(code, Board::default())
}

#[test]
fn boards_and_shapes() -> Outcome {
    let hex = Board::new(4, 6)?;
    assert_eq!((hex.layers(), hex.parts(), hex.to_string()), (4, 6, "4 × 6".into()));
    let refusal: BoardError = Board::new(21, 4).unwrap_err();
    assert!(refusal.to_string().contains("21"));
    assert_eq!(Shape::parse("{HuHu--------}", hex)?.board(), hex);
    assert_eq!(shape("CuP-cr--")?.structure().to_string(), "SPc-");
    assert!(shape("----")?.is_empty() && shape("SSS").is_err());
    let shapes = [shape("SS--")?, shape("SS--:----")?, shape("SSSS")?];
    assert_eq!((HashSet::from(shapes.clone()).len(), BTreeSet::from(shapes).len()), (2, 2));
    Ok(())
}

#[test]
fn operations() -> Outcome {
    let (full, pins) = (shape("SSSS")?, shape("PPPP")?);
    assert_eq!(full.destroy_half().rotate().pin_push().stack(&full)?, shape("-PP-:-SS-:SSSS")?);
    assert_eq!(full.swap(&pins)?, (shape("SSPP")?, shape("PPSS")?));
    assert_eq!(full.cut(), (shape("SS--")?, shape("--SS")?));
    assert_eq!(shape("----:SSSS")?.settle(), full);
    assert_eq!(pins.crystal_generator(None)?, shape("cccc")?);
    assert_eq!(shape("CuCu----")?.paint(Colour::Red)?.crystal_generator(Some(Colour::Blue))?, shape("CrCrcbcb")?);
    assert_eq!(full.stack(&shape("CuCuCuCu")?), Err(OpError::MixedNotations));
    assert_eq!(full.paint(Colour::White), Err(OpError::NoColours));
    assert_eq!(full.stack(&Shape::parse("SSSS", Board::new(4, 4)?)?), Err(OpError::DifferentBoards));
    Ok(())
}

#[test]
fn questions() -> Outcome {
    assert!(is_craftable(&shape("P-P-:--P-:-ScS")?)? && !is_craftable(&shape("S---:cccc")?)?);
    let steps: Vec<String> = craft_sequence(&shape("SS--:SS--")?)?;
    assert_eq!(steps.len(), 2);
    run_script(&steps.join("\n"), std::io::sink())?;
    let Err(CraftError::Impossible(reason)) = craft_sequence(&shape("----:SSSS")?) else { panic!("it cannot stand") };
    assert_ne!(CraftError::Undecided(String::from(&reason)), CraftError::Impossible(reason));
    Ok(())
}

#[test]
fn scripts_print_fail_and_touch_files() -> Outcome {
    let folder = tempfile::tempdir()?;
    let (picture, mut output) = (folder.path().join("tower.svg"), Vec::new());
    let script = format!("use \"tests/released/parts.shp\"\nsvg(tower(SS--), {picture:?}); tower(SS--)\n nonsense");
    let error: ScriptError = run_script(&script, &mut output).unwrap_err();
    assert_eq!((&output[..], error.position()), (&b"SS--:SS--\n"[..], Some((3, 2))));
    assert!(error.message().contains("nonsense") && std::fs::read_to_string(picture)?.contains("<svg"));
    Ok(())
}
