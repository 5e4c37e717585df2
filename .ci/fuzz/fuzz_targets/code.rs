//! On any board, a code is refused safely, or prints as a code of the same shape.
#![no_main]

use shapesh::{Board, Shape};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [layers, parts, code @ ..] = data else { return };
    let board = Board::new(usize::from(layers % 20) + 1, usize::from(parts % 20) + 1).unwrap();
    let code = String::from_utf8_lossy(code);
    match Shape::parse(&code, board) {
        Ok(shape) => assert_eq!(Shape::parse(&shape.to_string(), board), Ok(shape)),
        Err(error) => {
            shapesh_fuzz::assert_safe(&error.to_string());
        }
    }
});
