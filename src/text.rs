//! Users' text: the odd characters that it brings, and how to show it safely.

use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::collections::BTreeMap;

/// Dashes that word processors and forums put for hyphens, with the most hyphens that each can stand for.
const DASHES: [(char, usize, &str); 10] = [
    ('\u{2010}', 1, "typographic hyphen"),
    ('\u{2011}', 1, "non-breaking hyphen"),
    ('\u{2012}', 1, "figure dash"),
    ('\u{2013}', 2, "en dash"),
    ('\u{2014}', 3, "em dash"),
    ('\u{2015}', 3, "horizontal bar"),
    ('\u{2212}', 1, "minus sign"),
    ('\u{2500}', 1, "box-drawing line"),
    ('\u{fe63}', 1, "small hyphen"),
    ('\u{ff0d}', 1, "full-width hyphen"),
];

/// Whether `letter` is a typographic dash. The plain hyphen is not.
pub(crate) fn is_dash(letter: char) -> bool {
    most_hyphens(letter).is_some()
}

/// The most hyphens that a typographic dash can have replaced.
pub(crate) fn most_hyphens(letter: char) -> Option<usize> {
    DASHES.iter().find(|dash| dash.0 == letter).map(|dash| dash.1)
}

/// Whether `letter` is a quotation mark, plain or typographic.
pub(crate) fn is_quote(letter: char) -> bool {
    matches!(letter, '"' | '\'' | '`' | '‘' | '’' | '‚' | '“' | '”' | '„' | '«' | '»' | '「' | '」')
}

/// Whether `letter` shows as nothing, or changes how the text around it shows.
pub(crate) fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// `text` without the spaces and invisible marks around it.
pub(crate) fn trimmed(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || is_invisible(letter))
}

/// `text` on one line, with control characters escaped, and cut with `…` after `most` characters.
pub(crate) fn safe(text: &str, most: usize) -> String {
    let mut shown = String::new();
    let mut letters = text.chars();
    for letter in letters.by_ref().take(most) {
        match letter {
            '\t' | '\n' | '\r' => shown.extend(letter.escape_default()),
            _ if letter.is_control() || is_invisible(letter) => shown.extend(letter.escape_unicode()),
            _ => shown.push(letter),
        }
    }
    shown.extend(letters.next().map(|_| '…'));
    shown
}

/// `text` as a cell that a spreadsheet takes for text, and not for a formula. Dropping the apostrophe gives it back.
pub(crate) fn as_cell(text: &str) -> Cow<'_, str> {
    let needs_guard = text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r']);
    if needs_guard { format!("'{text}").into() } else { text.into() }
}

/// Names a character for an error message, so that it can be told from those that look like it.
pub(crate) fn describe(letter: char) -> String {
    let point = format!("U+{:04X}", u32::from(letter));
    match letter {
        ' ' => "a space".into(),
        '\t' => "a tab".into(),
        '\n' | '\r' => "a line break".into(),
        '\u{a0}' => format!("a no-break space ({point})"),
        _ if letter.is_control() => format!("the control character {point}"),
        _ if is_invisible(letter) || letter.is_whitespace() => format!("the invisible character {point}"),
        _ if letter.is_ascii() => format!("`{letter}`"),
        _ => {
            let dash = DASHES.iter().find(|dash| dash.0 == letter).map(|dash| dash.2);
            let name = dash.or(is_quote(letter).then_some("typographic quote"));
            format!("`{letter}` ({}{point})", name.map_or(String::new(), |name| format!("{name}, ")))
        }
    }
}

/// A number with its noun: `1 step`, `2 steps`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// An amount to two places, or to three digits if it is small. One that is not whole gets the places that show so,
/// as 1.004 belts are two.
pub(crate) fn figure(amount: f64) -> String {
    rounded(amount, f64::round)
}

/// As `figure`, with another way to round.
pub(crate) fn rounded(amount: f64, round: fn(f64) -> f64) -> String {
    // Arithmetic leaves errors of about this share, which are not to be shown or rounded by.
    const NOISE: f64 = 1e-12;
    let least = match amount {
        0.0 => 0,
        ..1e-6 | 1e12.. => return format!("{amount:.2e}"),
        ..1.0 => 2 - amount.log10().floor() as i32,
        _ => 2,
    };
    let to_places = |places| round(amount * (1.0 + NOISE) * 10_f64.powi(places)) / 10_f64.powi(places);
    let is_whole = (amount - amount.round()).abs() <= NOISE * amount;
    let shown = (least..12).map(to_places).find(|shown| !is_whole && shown.fract() != 0.0);
    shown.unwrap_or(amount.round()).to_string()
}

/// An amount with its noun: `1 belt`, `0.5 belts`.
pub(crate) fn measured(amount: f64, noun: &str) -> String {
    let figure = figure(amount);
    format!("{figure} {noun}{}", if figure == "1" { "" } else { "s" })
}

/// A user's word between backticks, cut short if it is long.
pub(crate) fn quoted(word: &str) -> String {
    format!("`{}`", safe(word, 60))
}

/// Asks after the name most like `word`, if one is near enough to be a slip.
pub(crate) fn closest<'n>(word: &str, names: impl IntoIterator<Item = &'n str>) -> Option<String> {
    let word = word.to_lowercase();
    let length = word.chars().count();
    if length > 64 {
        return None;
    }
    let distance = |name: &str| {
        let name = name.to_lowercase();
        let slips = strsim::damerau_levenshtein(&word, &name);
        let near = slips < length && slips <= (length + 1).div_ceil(4) + usize::from(length > 5);
        let part_of_it = length >= 3 && name.contains(&word);
        (near || part_of_it).then_some((!near, slips))
    };
    let candidates = names.into_iter().filter(|name| name.len() <= 256);
    let (_, name) = candidates.filter_map(|name| Some((distance(name)?, name))).min()?;
    Some(format!("did you mean `{name}`?"))
}

/// Such as `a, b and c`.
pub(crate) fn listed(items: &[impl AsRef<str>], conjunction: &str) -> String {
    match &Vec::from_iter(items.iter().map(AsRef::as_ref))[..] {
        [others @ .., last] if !others.is_empty() => format!("{} {conjunction} {last}", others.join(", ")),
        few => few.concat(),
    }
}

/// How often each text comes, in their order.
pub(crate) fn tally<'a>(texts: impl Iterator<Item = &'a str>) -> BTreeMap<&'a str, usize> {
    let mut counts = FxHashMap::default();
    texts.for_each(|text| *counts.entry(text).or_default() += 1);
    counts.into_iter().collect()
}

/// The text of each item.
pub(crate) fn strings(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}
