//! Reading and writing shape codes.

use super::{Board, Colour, Form, Kind, Look, Part, Shape, Wide, Word};
use std::fmt::{self, Write};

/// Text that is not the code of a shape on the board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct CodeError {
    message: String,
}

impl Shape {
    /// Reads a code in either notation; the board's width tells them apart.
    pub fn parse(code: &str, board: Board) -> Result<Self, CodeError> {
        let fault = |message| CodeError { message };
        let parts = board.parts();
        let layers: Vec<Vec<char>> = code.split(':').map(|layer| layer.chars().collect()).collect();
        let width = if layers[0].len() == 2 * parts { 2 } else { 1 };
        let mut form = Form::<Wide>::EMPTY;
        let mut looks = Vec::new();
        for (layer, letters) in layers.iter().enumerate() {
            if letters.len() != width * parts {
                return Err(fault(format!("layer {} does not have {parts} parts", layer + 1)));
            }
            for cell in letters.chunks(width) {
                let (part, look) =
                    read_cell(cell).ok_or_else(|| fault(format!("layer {} has an unknown part", layer + 1)))?;
                if part != Part::Gap && layer >= board.layers() {
                    return Err(fault(format!("layer {} is above the board", layer + 1)));
                }
                form = form.with(Form::of(part, Wide::bit(looks.len() as u32)));
                looks.push(look);
            }
        }
        Ok(match width {
            1 => Self::bare(board, form),
            _ => Self::dressed(board, form, |place| looks[place as usize]),
        })
    }
}

fn read_cell(letters: &[char]) -> Option<(Part, Look)> {
    let plain = Look::default();
    Some(match *letters {
        [letter] => (Part::ALL.into_iter().find(|part| part.letter() == letter)?, plain),
        ['-', '-'] => (Part::Gap, plain),
        ['P', '-'] => (Part::Pin, plain),
        ['c', colour] => (Part::Crystal, Look { colour: Colour::from_letter(colour)?, ..plain }),
        [kind, colour] => (Part::Solid, Look { kind: Kind::from_letter(kind)?, colour: Colour::from_letter(colour)? }),
        _ => return None,
    })
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut code = String::new();
        for layer in 0..self.height().max(1) {
            if layer > 0 {
                code.push(':');
            }
            for part in 0..self.board.parts() {
                match self.cell(layer, part) {
                    (part, None) => code.push(part.letter()),
                    (Part::Solid, Some(look)) => write!(code, "{}{}", look.kind.letter(), look.colour.letter())?,
                    (Part::Crystal, Some(look)) => write!(code, "c{}", look.colour.letter())?,
                    (part, Some(_)) => write!(code, "{}-", part.letter())?,
                }
            }
        }
        f.pad(&code)
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
