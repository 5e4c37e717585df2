//! Which colour everything has, and the escapes that give it.

use crate::Colour;
use crate::craft::Truth;
use crate::render::{Markup, Role, rgb};
use owo_colors::{DynColors, OwoColorize, Style, XtermColors};

pub(super) const BOLD: Style = Style::new().bold();
pub(super) const FAINT: Style = Style::new().dimmed();
pub(super) const GOOD: Style = Style::new().green().bold();
pub(super) const ERROR: Style = Style::new().red().bold();
pub(super) const WARNING: Style = Style::new().yellow().bold();
pub(super) const NOTE: Style = Style::new().cyan().bold();

pub(super) const KEYWORD: Style = Style::new().magenta();
pub(super) const FUNCTION: Style = Style::new().bright_blue();
pub(super) const SHAPE: Style = Style::new().cyan();
pub(super) const STRING: Style = Style::new().green();
pub(super) const CONSTANT: Style = Style::new().yellow();

pub(super) fn answer(answer: Truth) -> Style {
    match answer {
        Truth::True => GOOD,
        Truth::False => ERROR,
        Truth::Unknown => WARNING,
    }
}

/// The colours that a stream may be given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Palette {
    None,
    Xterm,
    TrueColour,
}

impl Palette {
    pub(super) fn new(coloured: bool) -> Self {
        let has_true_colour = || std::env::var("COLORTERM").is_ok_and(|depth| depth == "truecolor" || depth == "24bit");
        match coloured {
            false => Self::None,
            true if has_true_colour() => Self::TrueColour,
            true => Self::Xterm,
        }
    }

    pub(super) fn is_coloured(self) -> bool {
        self != Self::None
    }

    pub(super) fn paint(self, text: &str, style: Style) -> String {
        if self.is_coloured() { text.style(style).to_string() } else { text.into() }
    }

    /// The coloured text of `markup`, with a line break after each line.
    pub(super) fn markup(self, markup: &Markup) -> String {
        let mut text = String::new();
        for line in markup.lines() {
            text.extend(line.iter().map(|span| self.paint(&span.text, self.style_of(span.role))));
            text.push('\n');
        }
        text
    }

    fn style_of(self, role: Role) -> Style {
        match role {
            Role::Plain => Style::new(),
            Role::Faint => FAINT,
            Role::Strong => BOLD,
            Role::Operation => FUNCTION,
            Role::Good => GOOD,
            Role::Bad | Role::Mark => ERROR,
            Role::Unsure => WARNING,
            Role::Solid => Style::new().yellow(),
            Role::Pin => Style::new().magenta(),
            Role::Crystal => Style::new().cyan(),
            // White would vanish on a light theme.
            Role::Paint(Colour::White) => Style::new().color(self.nearest(Colour::White)).on_black(),
            Role::Paint(colour) => Style::new().color(self.nearest(colour)),
        }
    }

    fn nearest(self, colour: Colour) -> DynColors {
        let (red, green, blue) = rgb(colour);
        if self == Self::TrueColour {
            return DynColors::Rgb(red, green, blue);
        }
        // xterm's cube starts at 16, and has the levels 0, 95, 135, 175, 215 and 255.
        let level = |value: u8| if value < 48 { 0 } else { ((value - 35) / 40).max(1) };
        DynColors::Xterm(XtermColors::from(16 + 36 * level(red) + 6 * level(green) + level(blue)))
    }
}
