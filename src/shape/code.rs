//! Reading and writing shape codes.

mod fault;
mod order;
mod read;
mod short;

pub use fault::CodeError;
pub(crate) use read::{could_be_code, is_code_text, looks_like_code};

use super::{Board, Look, Part, Shape};
use read::{dash_readings, read, unbraced};
use std::fmt;

impl Shape {
    /// Reads a code in either notation; the board's width tells them apart.
    ///
    /// The code may be in braces, as a Discord bot takes it. Typographic dashes are read as hyphens
    /// where only one reading gives a shape.
    ///
    /// ```
    /// use shapesh::{Board, Shape};
    ///
    /// assert_eq!(Shape::parse("{CuCu——}", Board::default())?.to_string(), "CuCu----");
    /// let fault = Shape::parse("SSSS:cS", Board::default()).unwrap_err();
    /// assert!(fault.to_string().starts_with("layer 2 (`cS`) is short"));
    /// # Ok::<(), shapesh::CodeError>(())
    /// ```
    #[inline]
    pub fn parse(code: &str, board: Board) -> Result<Self, CodeError> {
        match Self::parse_prefix(code.as_bytes(), board) {
            Some((shape, used)) if used == code.len() => Ok(shape),
            _ => parse_slowly(code, board),
        }
    }

    /// Reads a pattern, in which `?` is any part: with a gap for each, and with a solid for each.
    pub(crate) fn parse_pattern(pattern: &str, board: Board) -> Result<[Self; 2], CodeError> {
        match ["-", "S"].map(|wild| Self::parse(&pattern.replace('?', wild), board)) {
            [Ok(least), Ok(most)] => Ok([least, most]),
            [Err(fault), _] if !pattern.contains('?') => Err(fault),
            _ => {
                let bare = unbraced(pattern);
                Err(fault::diagnose_pattern(bare, board).moved(bare.as_ptr().addr() - pattern.as_ptr().addr()))
            }
        }
    }

    /// Reads the layers in short notation that `bytes` starts with, and says how many bytes they take.
    #[inline]
    pub(crate) fn parse_prefix(bytes: &[u8], board: Board) -> Option<(Self, usize)> {
        let shape = |(form, used)| (Self { board, form, looks: None }, used);
        short::read(bytes, board).map(shape)
    }

    /// Appends the shape's code to `out`.
    #[doc(hidden)]
    #[inline]
    pub fn write_code(&self, out: &mut Vec<u8>) {
        match self.looks() {
            None => short::write(&self.form, self.board, out),
            Some(looks) => self.write_game(looks, out),
        }
    }

    fn write_game(&self, looks: &[Look], out: &mut Vec<u8>) {
        let parts = self.board.parts();
        for (place, look) in looks[..self.height().max(1) * parts].iter().enumerate() {
            if place > 0 && place % parts == 0 {
                out.push(b':');
            }
            out.extend(game_letters(self.form.at(place as u32), *look));
        }
    }
}

#[inline]
fn game_letters(part: Part, look: Look) -> [u8; 2] {
    let letters = match part {
        Part::Solid => [look.kind.letter(), look.colour.letter()],
        Part::Crystal => ['c', look.colour.letter()],
        part => [part.letter(), '-'],
    };
    letters.map(|letter| letter as u8)
}

fn parse_slowly(text: &str, board: Board) -> Result<Shape, CodeError> {
    let code = unbraced(text);
    if let Some(shape) = read(code, board) {
        return Ok(shape);
    }
    match <[Shape; 1]>::try_from(dash_readings(code, board)) {
        Ok([shape]) => Ok(shape),
        Err(_) => Err(fault::diagnose(code, board).moved(code.as_ptr().addr() - text.as_ptr().addr())),
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut code = Vec::with_capacity(48);
        self.write_code(&mut code);
        f.pad(str::from_utf8(&code).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests;
