//! Reading a code in either notation, and telling codes from other words.

use super::short;
use crate::shape::{Board, Colour, Form, Kind, Look, Part, Shape, Wide, Word};
use crate::text;

/// Longer text is not worth respelling: the longest code has 819 characters.
pub(super) const LONGEST_RESPELT: usize = 4096;

pub(super) fn unbraced(text: &str) -> &str {
    text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).map_or(text, str::trim)
}

/// Reads a plain code in either notation.
pub(super) fn read(code: &str, board: Board) -> Option<Shape> {
    let short = short::read(code.as_bytes(), board).filter(|&(_, used)| used == code.len());
    short.map(|(form, _)| Shape::bare(board, form)).or_else(|| read_game(code, board))
}

fn read_game(code: &str, board: Board) -> Option<Shape> {
    let parts = board.parts();
    let mut form = Form::<Wide>::EMPTY;
    let mut looks = vec![Look::default(); board.cells()];
    for (layer, letters) in code.as_bytes().split(|&byte| byte == b':').enumerate() {
        if letters.len() != 2 * parts {
            return None;
        }
        for (part, cell) in letters.chunks(2).enumerate() {
            let place = layer * parts + part;
            match game_cell(cell[0].into(), cell[1].into())? {
                (Part::Gap, _) => {}
                (Part::Solid, look) if !belongs(look.kind, parts) => return None,
                (part, look) => {
                    *looks.get_mut(place)? = look;
                    form = form.with(Form::of(part, Wide::bit(place as u32)));
                }
            }
        }
    }
    Some(Shape { board, form, looks: Some(looks.into()) })
}

pub(super) fn game_cell(first: char, second: char) -> Option<(Part, Look)> {
    let plain = Look::default();
    Some(match (first, second) {
        ('-', '-') => (Part::Gap, plain),
        ('P', '-') => (Part::Pin, plain),
        ('c', colour) => (Part::Crystal, Look { colour: Colour::from_letter(colour)?, ..plain }),
        (kind, colour) => (Part::Solid, Look { kind: Kind::from_letter(kind)?, colour: Colour::from_letter(colour)? }),
    })
}

/// Whether a board of this width has solids of this type.
pub(super) fn belongs(kind: Kind, parts: usize) -> bool {
    kind.is_traded() || Kind::raw(parts).contains(&kind)
}

/// The different shapes that `code` can be, if each kind of dash stands for the same number of hyphens throughout.
pub(super) fn dash_readings(code: &str, board: Board) -> Vec<Shape> {
    if code.len() > LONGEST_RESPELT || !code.contains(text::is_dash) {
        return Vec::new();
    }
    let reading = |(en, em): (usize, usize)| {
        let mut plain = String::new();
        for letter in code.chars() {
            match text::most_hyphens(letter) {
                Some(most) => plain.push_str(&"---"[..[1, en, em][most - 1]]),
                None => plain.push(letter),
            }
        }
        read(&plain, board)
    };
    let mut shapes: Vec<_> = [(1, 1), (1, 2), (1, 3), (2, 1), (2, 2), (2, 3)].into_iter().filter_map(reading).collect();
    shapes.sort();
    shapes.dedup();
    shapes
}

/// Whether some plain code holds `letter`.
pub(super) fn is_plain_letter(letter: char) -> bool {
    letter == ':'
        || Part::from_letter(letter).is_some()
        || Kind::from_letter(letter).is_some()
        || Colour::from_letter(letter).is_some()
}

/// Whether `word` is made only of characters that `Shape::parse` can read. It need not be a code.
pub(crate) fn is_code_text(word: &str) -> bool {
    !word.is_empty()
        && word.chars().all(|letter| is_plain_letter(letter) || text::is_dash(letter) || "{}".contains(letter))
}

/// False only if `word` is a code on no board. Names such as `b` and `cur` are turned away.
pub(crate) fn could_be_code(word: &str) -> bool {
    let is_cell = |cell: &[u8]| matches!(*cell, [a, b] if game_cell(a.into(), b.into()).is_some());
    word.bytes().all(|letter| matches!(letter, b'S' | b'P' | b'c' | b'-' | b':'))
        || word.split(':').all(|layer| layer.as_bytes().chunks(2).all(is_cell))
        || (!word.is_ascii() && is_code_text(word))
}

/// Whether `word` was more likely meant as a code, on some board, than as a name: `SSS`, `ssss`, `CuCuCuCx`.
pub(crate) fn looks_like_code(word: &str) -> bool {
    let letters: Vec<char> = unbraced(word).chars().take(LONGEST_RESPELT).collect();
    let count = |test: fn(char) -> bool| letters.iter().filter(|&&letter| test(letter)).count();
    let strangers = count(|letter| !is_plain_letter(letter) && !text::is_dash(letter));
    let marks = count(|letter| matches!(letter, '-' | ':') || text::is_dash(letter));
    let in_short = count(|letter| "spc-:".contains(letter.to_ascii_lowercase()));
    let is_cell =
        |pair: &[char]| matches!(*pair, [a, b] if game_cell(a.to_ascii_uppercase(), b.to_ascii_lowercase()).is_some());
    let in_game = letters.split(|&letter| letter == ':').all(|layer| layer.chunks(2).all(is_cell));
    match letters.len() {
        0 => false,
        1 => Part::from_letter(letters[0]).is_some(),
        length => {
            in_short == length
                || (in_game && (length >= 4 || strangers == 0))
                || (marks > 0 && 3 * strangers <= length && length > 2)
                || (count(|letter| letter.is_ascii_uppercase()) >= 2 && 4 * strangers <= length)
        }
    }
}
