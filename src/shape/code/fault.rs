//! Why some text is not a code, and what was probably meant.

use super::read::{LONGEST_RESPELT, belongs, dash_readings, game_cell, is_plain_letter, looks_like_code, read};
use crate::shape::{Board, Colour, Kind, MAX_SIDE, Part, Shape};
use crate::text::{self, counted, describe};
use std::ops::Range;

/// Text that is not the code of a shape on the board. It prints as the fault, and the likely fix.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct CodeError {
    message: String,
    span: Range<usize>,
    fits_another_width: bool,
}

impl CodeError {
    fn new(message: String, span: Range<usize>) -> Self {
        Self { message, span, fits_another_width: false }
    }

    /// The bytes of the text that are at fault.
    #[doc(hidden)]
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// Whether the text is a code on a board with another number of parts.
    pub(crate) fn fits_another_width(&self) -> bool {
        self.fits_another_width
    }

    /// Adds the options of the `boards` on which the text would be right.
    fn fitting(mut self, boards: &[String]) -> Self {
        if !boards.is_empty() {
            self.message += &format!("; the code would fit {}", boards.join(" or "));
            self.fits_another_width = true;
        }
        self
    }

    pub(super) fn moved(self, by: usize) -> Self {
        Self { span: self.span.start + by..self.span.end + by, ..self }
    }
}

/// The text of one layer.
#[derive(Clone, Copy)]
struct Layer<'a> {
    number: usize,
    start: usize,
    text: &'a str,
}

impl Layer<'_> {
    fn fault(&self, what: impl AsRef<str>) -> CodeError {
        self.fault_at(0..self.text.len(), what)
    }

    fn fault_at(&self, span: Range<usize>, what: impl AsRef<str>) -> CodeError {
        let message = format!("layer {} (`{}`) {}", self.number, text::safe(self.text, 2 * MAX_SIDE), what.as_ref());
        CodeError::new(message, span).moved(self.start)
    }

    fn is_short_notation(&self, parts: usize) -> bool {
        self.text.len() == parts && self.text.chars().all(|letter| Part::from_letter(letter).is_some())
    }

    fn is_game_notation(&self, parts: usize) -> bool {
        let is_cell = |cell: &[u8]| game_cell(cell[0].into(), cell[1].into()).is_some();
        self.text.len() == 2 * parts && self.text.as_bytes().chunks(2).all(is_cell)
    }
}

fn layers(code: &str) -> impl Iterator<Item = Layer<'_>> {
    let start = |text: &str| text.as_ptr().addr() - code.as_ptr().addr();
    code.split(':').zip(1..).map(move |(text, number)| Layer { number, start: start(text), text })
}

/// The fault of text that `read` refuses.
#[cold]
pub(super) fn diagnose(code: &str, board: Board) -> CodeError {
    if code.is_empty() {
        let message = format!("the code is empty; the empty shape is written {}", "-".repeat(board.parts()));
        return CodeError::new(message, 0..0);
    }
    let boards = other_widths(code, board);
    if boards.is_empty()
        && let Some(fault) = old_magenta(code, board).or_else(|| wrong_case(code, board))
    {
        return fault;
    }
    let mut fault = stranger(code, board)
        .or_else(|| mixed_notations(code, board.parts()))
        .or_else(|| bad_layer(code, board.parts()))
        .unwrap_or_else(|| too_tall(code, board))
        .fitting(&boards);
    if is_like_a_column(code, board) {
        fault.message += &format!("; if it is one column, ask column_craftable(\"{code}\")");
    }
    fault
}

/// The fault of a pattern: short notation, in which `?` is any part.
#[cold]
pub(super) fn diagnose_pattern(pattern: &str, board: Board) -> CodeError {
    let stranger = layers(pattern).find_map(|layer| {
        let (at, letter) =
            layer.text.char_indices().find(|&(_, letter)| letter != '?' && Part::from_letter(letter).is_none())?;
        let what = format!("holds {}, but a pattern has only `S`, `P`, `c`, `-` and `?`", describe(letter));
        Some(layer.fault_at(at..at + letter.len_utf8(), what))
    });
    stranger.unwrap_or_else(|| {
        let fault = layers(pattern).find_map(|layer| bad_length(layer, 1, board.parts()));
        fault.unwrap_or_else(|| too_tall(pattern, board)).fitting(&other_widths(&pattern.replace('?', "S"), board))
    })
}

/// Whether `code`, which is no layer, could be a column that is worth a question, such as `SS-c-S` or `SPc`.
fn is_like_a_column(code: &str, board: Board) -> bool {
    let is_mixed = code.bytes().any(|cell| cell != code.as_bytes()[0]);
    let has_point = code.contains('c') || code.len() > board.parts();
    (3..=MAX_SIDE).contains(&code.len())
        && code.chars().all(|cell| Part::from_letter(cell).is_some())
        && is_mixed
        && has_point
}

/// The options that give each board of another width on which `code` is a shape.
fn other_widths(code: &str, board: Board) -> Vec<String> {
    let width = code.bytes().take_while(|&byte| byte != b':').count();
    let options = |parts| {
        let height = read(code, Board::new(MAX_SIDE, parts).ok()?)?.height();
        let layers = if height > board.layers() { format!(" --layers {height}") } else { String::new() };
        Some(if parts == Board::HEX.parts() && height <= Board::HEX.layers() {
            format!("--scenario hex (--parts {parts})")
        } else {
            format!("--parts {parts}{layers}")
        })
    };
    [width / 2, width].into_iter().filter(|&parts| parts != board.parts()).filter_map(options).collect()
}

/// Catches `RpRp----`: the colour that is now `m` was once `p`.
fn old_magenta(code: &str, board: Board) -> Option<CodeError> {
    let (layer, at) = layers(code).find_map(|layer| {
        let mut places = layer.text.match_indices('p').map(|(at, _)| at);
        Some((layer, places.find(|&at| is_colour_place(layer, at, board.parts()))?))
    })?;
    let respelt = (code.len() <= LONGEST_RESPELT).then(|| read(&code.replace('p', "m"), board)).flatten();
    let fix = respelt.map_or("m".into(), |shape| text::safe(&shape.to_string(), 60));
    Some(layer.fault_at(
        at..at + 1,
        format!("has the colour `p` of old codes, which is now `m`, for magenta; did you mean `{fix}`?"),
    ))
}

/// Whether byte `at` follows a type or a crystal, in a layer that is not in short notation.
fn is_colour_place(layer: Layer, at: usize, parts: usize) -> bool {
    let takes_colour = |letter: char| letter == 'c' || Kind::from_letter(letter).is_some();
    let is_short = layer.text.len() == parts && layer.text.chars().all(|letter| "SPpc-".contains(letter));
    at % 2 == 1 && !is_short && takes_colour(layer.text.as_bytes()[at - 1].into())
}

/// Catches `ssss`, `CUCUCUCU`, and types without their colours, as in `RRRR`.
fn wrong_case(code: &str, board: Board) -> Option<CodeError> {
    if code.len() > LONGEST_RESPELT || !code.is_ascii() {
        return None;
    }
    let respelt = |spell: fn(usize, char) -> String| {
        let layers = code.split(':').map(|layer| layer.char_indices().map(|(at, letter)| spell(at, letter)).collect());
        read(&layers.collect::<Vec<String>>().join(":"), board)
    };
    let short = respelt(|_, letter| if "cC".contains(letter) { 'c' } else { letter.to_ascii_uppercase() }.into());
    let game = respelt(|at, letter| match letter {
        'c' => letter.into(),
        _ if at % 2 == 0 => letter.to_ascii_uppercase().into(),
        _ => letter.to_ascii_lowercase().into(),
    });
    let coloured = respelt(|_, letter| format!("{letter}{}", if "P-".contains(letter) { '-' } else { 'u' }));
    let cause = match (&short, &game, &coloured) {
        (None, None, None) => return None,
        (None, None, Some(_)) => "in game notation each type needs a colour after it",
        _ => "letter case matters in a code",
    };
    let fixes: Vec<Shape> = [short, game, coloured].into_iter().flatten().collect();
    let fixes: Vec<_> = fixes.iter().map(|fix| format!("`{fix}`")).collect();
    let message = format!("{cause}: for `{}`, did you mean {}?", text::safe(code, 60), fixes.join(" or "));
    Some(CodeError::new(message, 0..code.len()))
}

/// Finds the first character that no plain code holds, blaming a dash only if there is no other.
fn stranger(code: &str, board: Board) -> Option<CodeError> {
    let find = |test: fn(char) -> bool| {
        layers(code).find_map(|layer| Some((layer, layer.text.char_indices().find(|&(_, letter)| test(letter))?)))
    };
    let (layer, (at, letter)) =
        find(|letter| !is_plain_letter(letter) && !text::is_dash(letter)).or_else(|| find(text::is_dash))?;
    let other_case =
        if letter.is_ascii_uppercase() { letter.to_ascii_lowercase() } else { letter.to_ascii_uppercase() };
    let is_type_for_colour = at % 2 == 1 && layer.text.len() == 2 * board.parts() && letter.is_ascii_lowercase();
    let why = match letter {
        '{' | '}' => "but braces must come as one pair around the whole code".into(),
        _ if text::is_dash(letter) => match &dash_readings(code, board)[..] {
            [first, second, ..] => format!("so the code could be `{first}` or `{second}`; type plain hyphens"),
            _ => "and no number of hyphens in its place gives a shape; type plain hyphens".into(),
        },
        _ if is_plain_letter(other_case) && looks_like_code(code) && !is_type_for_colour => {
            format!("which is in no code; letter case matters, so did you mean `{other_case}`?")
        }
        _ => "which is in no code".into(),
    };
    Some(layer.fault_at(at..at + letter.len_utf8(), format!("holds {}, {why}", describe(letter))))
}

fn mixed_notations(code: &str, parts: usize) -> Option<CodeError> {
    let short = layers(code).find(|layer| layer.is_short_notation(parts))?;
    let game = layers(code).find(|layer| layer.is_game_notation(parts))?;
    let (first, one, second, other) =
        if short.number < game.number { (short, "short", game, "game") } else { (game, "game", short, "short") };
    let what =
        format!("is in {other} notation, but layer {} is in {one} notation; write all layers alike", first.number);
    Some(second.fault(what))
}

/// Finds the first layer of the wrong length or with a wrong cell. Every character must be a plain code's.
fn bad_layer(code: &str, parts: usize) -> Option<CodeError> {
    let whole = layers(code).find(|layer| layer.is_short_notation(parts) || layer.is_game_notation(parts));
    let has_colours = || code.contains(|letter| letter != 'c' && Colour::from_letter(letter).is_some());
    let in_game = whole.map_or_else(has_colours, |layer| layer.is_game_notation(parts));
    let (cell_size, bad_cell): (_, fn(Layer, usize) -> _) =
        if in_game { (2, bad_game_cell) } else { (1, bad_short_cell) };
    layers(code).find_map(|layer| bad_length(layer, cell_size, parts).or_else(|| bad_cell(layer, parts)))
}

fn bad_length(layer: Layer, cell_size: usize, parts: usize) -> Option<CodeError> {
    let (length, wanted) = (layer.text.len(), cell_size * parts);
    let side = if length < wanted { "short" } else { "long" };
    Some(match length {
        0 => {
            let message = format!("layer {} is missing: a `:` stands only between two layers", layer.number);
            let colon = layer.start.saturating_sub(1);
            CodeError::new(message, colon..colon + 1)
        }
        _ if length == wanted => return None,
        _ if length % cell_size == 0 => {
            layer.fault(format!("is {side}: it has {}, and the board has {parts}", counted(length / cell_size, "part")))
        }
        _ => layer.fault(format!(
            "is {side}: it has {}, and game notation needs {wanted}, two for each part",
            counted(length, "character")
        )),
    })
}

fn bad_short_cell(layer: Layer, _parts: usize) -> Option<CodeError> {
    let (at, letter) = layer.text.char_indices().find(|&(_, letter)| Part::from_letter(letter).is_none())?;
    Some(layer.fault_at(at..at + 1, format!("holds `{letter}`, but short notation has only `S`, `P`, `c` and `-`")))
}

fn bad_game_cell(layer: Layer, parts: usize) -> Option<CodeError> {
    let types = || Kind::raw(parts).iter().map(|kind| kind.letter().to_string()).collect::<Vec<_>>().join(" ");
    layer.text.as_bytes().chunks(2).enumerate().find_map(|(part, cell)| {
        let (first, second) = (char::from(cell[0]), char::from(cell[1]));
        let why = match (game_cell(first, second), first) {
            (Some((Part::Solid, look)), _) if !belongs(look.kind, parts) => {
                format!("with {} the types are {}", counted(parts, "part"), types())
            }
            (Some(_), _) => return None,
            (None, '-') => "a gap is `--`".into(),
            (None, 'P') => "a pin is `P-`".into(),
            (None, _) if first == 'c' || Kind::from_letter(first).is_some() => {
                let colours: Vec<_> = Colour::paints().map(|colour| colour.letter().to_string()).collect();
                format!("`{second}` is not a colour ({})", colours.join(" "))
            }
            (None, _) => format!("`{first}` is not a type ({})", types()),
        };
        Some(layer.fault_at(2 * part..2 * part + 2, format!("has `{first}{second}` as part {}, but {why}", part + 1)))
    })
}

/// The one fault that is left when every layer is well formed.
fn too_tall(code: &str, board: Board) -> CodeError {
    let mut above = layers(code).skip(board.layers()).filter(|layer| layer.text.contains(|letter| letter != '-'));
    let first = above.next().unwrap_or(Layer { number: 1, start: 0, text: code });
    let height = above.last().unwrap_or(first).number;
    let fix = match height {
        ..=MAX_SIDE => format!("it would fit --layers {height}"),
        _ => format!("no board has more than {MAX_SIDE}"),
    };
    first
        .fault(format!("is above the board: the code has {height} layers, and the board has {}; {fix}", board.layers()))
}
