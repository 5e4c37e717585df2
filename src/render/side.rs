//! A shape in text, from the side: its ring unrolled, a row a layer, with the ground at the bottom.

use super::glyphs::{pitch, row};
use super::{Figure, Markup, Role, Span};

/// Figures in a row, with their links between them. They go on in further rows where `width` is too small.
pub(super) fn strip(figures: &[Figure], width: usize) -> Markup {
    let is_linked = figures.iter().any(|figure| !figure.link.is_empty());
    // An arrow and its word take two rows.
    let layers = figures.iter().map(|figure| figure.layers).fold(1 + usize::from(is_linked), usize::max);
    let drawn = figures.iter().map(|figure| unrolled(figure, layers, width));
    Markup::flowed_apart(drawn, if is_linked { 1 } else { 4 }, width)
}

/// What the glyphs of a story mean.
pub(super) fn key(width: usize) -> Markup {
    let entries = [
        ("■", Role::Solid, "solid"),
        ("◆", Role::Crystal, "crystal"),
        ("⊥", Role::Pin, "pin"),
        ("□", Role::Solid, ""),
        ("◇", Role::Crystal, ""),
        ("△", Role::Pin, "scaffolding"),
        ("[]", Role::Mark, "shatters or drops"),
        ("┊", Role::Plain, "cut"),
    ];
    let entry = |(glyph, role, meaning): (&str, Role, &str)| {
        let meaning = if meaning.is_empty() { String::new() } else { format!(" {meaning}   ") };
        [Span::new(glyph, role), Span::new(meaning, Role::Faint)]
    };
    Markup::wrapped(entries.map(entry).as_flattened(), width)
}

/// A figure after its link, or else after the numbers of its layers, and over those of its parts and its caption.
fn unrolled(figure: &Figure, layers: usize, width: usize) -> Markup {
    let (link, digits) = (figure.link, layers.to_string().len());
    let (word, sign) = if link == "+" { ("", "+".into()) } else { (link, "─".repeat(link.len().max(1) - 1) + "→") };
    let margin = if link.is_empty() { digits + 1 } else { link.len() + 1 };
    let mut drawn = Markup::default();
    for layer in (0..layers).rev() {
        let (text, role) = match (layers - 1) / 2 {
            _ if link.is_empty() => (format!("{:digits$}", layer + 1), Role::Faint),
            middle if layer == middle => (sign.clone(), Role::Faint),
            middle if layer == middle + 1 => (word.into(), Role::Operation),
            _ => (String::new(), Role::Plain),
        };
        drawn.push([Span::new(format!("{text:margin$}"), role)].into_iter().chain(layer_row(figure, layer)));
    }
    let mut number = |text: &dyn Fn(usize) -> String| {
        let numbers = figure.parts().map(|part| format!(" {:1$}", text(part + 1), pitch(&figure.shape) - 1));
        drawn.push([Span::spaces(margin), Span::new(numbers.collect::<String>(), Role::Faint)]);
    };
    // A cell in short notation has room for one digit, so the tens stand over the units.
    if pitch(&figure.shape) == 2 && figure.shape.board().parts() > 9 {
        number(&|part| if part > 9 { part / 10 } else { part }.to_string());
        number(&|part| if part > 9 { (part % 10).to_string() } else { String::new() });
    } else {
        number(&|part| part.to_string());
    }
    if !figure.caption.is_empty() {
        let caption = Markup::paragraph(&figure.caption, Role::Strong, width.saturating_sub(margin + 1));
        drawn.append(caption.labelled(Span::spaces(margin + 1)));
    }
    drawn
}

fn layer_row(figure: &Figure, layer: usize) -> Vec<Span> {
    let pitch = pitch(&figure.shape);
    let cells = Vec::from_iter((0..).step_by(pitch).zip(figure.parts()));
    let mut row = row(figure, layer, &cells, 1 + cells.len() * pitch);
    for (column, space) in row.iter_mut().step_by(pitch).enumerate() {
        if space.text == " " && figure.is_cut_before(column) {
            *space = Span::new('┊', Role::Plain);
        }
    }
    row
}
