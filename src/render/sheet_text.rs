//! A sheet as marked-up text.

use super::layers::under_code;
use super::listing::call;
use super::side::{key, strip};
use super::{Figure, Markup, Role, Section, Sheet, Span, View};

impl Sheet {
    /// The sheet as text, in at most `width` columns if one figure fits.
    pub(crate) fn markup(&self, width: usize) -> Markup {
        let mut drawn = if self.heading.is_empty() { Markup::default() } else { Markup::wrapped(&self.heading, width) };
        let margin = self.sections.iter().map(|section| section.label.len()).max().unwrap_or(0) + 2;
        for (index, Section { label, text, figures }) in self.sections.iter().enumerate() {
            drawn.append_apart(match self.view {
                View::Story => {
                    let inner = width.saturating_sub(margin);
                    let mut scene = Markup::paragraph(text, Role::Plain, inner);
                    scene.append_apart(strip(figures, inner));
                    if index == 0 {
                        scene.append_apart(key(inner));
                    }
                    scene.labelled(Span::new(format!("{label:margin$}"), Role::Strong))
                }
                View::Side => strip(figures, width),
                View::Frames => frames(label, text, figures, width),
                View::Exhibits | View::Plates => {
                    let inner = width.saturating_sub(2);
                    Markup::flowed(figures.iter().map(|shown| captioned(shown, inner)), inner).labelled(Span::spaces(2))
                }
            });
        }
        drawn
    }
}

fn frames(label: &str, statement: &str, frames: &[Figure], width: usize) -> Markup {
    let label = (!label.is_empty()).then(|| Span::new(format!("{label}: "), Role::Strong));
    let mut drawn = Markup::wrapped(&Vec::from_iter(label.into_iter().chain(call(statement))), width);
    let digits = frames.len().to_string().len();
    for (frame, number) in frames.iter().zip(1..) {
        let label = Span::new(format!("{number:digits$}  "), Role::Faint);
        drawn.append_apart(captioned(frame, width.saturating_sub(digits + 2)).labelled(label));
    }
    drawn
}

fn captioned(figure: &Figure, width: usize) -> Markup {
    let mut drawn = Markup::paragraph(&figure.caption, Role::Plain, width);
    drawn.append(under_code(figure, width));
    drawn
}
