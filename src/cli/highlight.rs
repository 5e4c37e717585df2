//! Colours the language's text, as it is typed and as it is printed.

use super::style::{self, Palette};
use crate::lang::{Token, TokenKind, WordKind, tokens};
use owo_colors::Style;

pub(super) fn highlight(palette: Palette, text: &str, classify: impl Fn(&str) -> WordKind) -> String {
    if !palette.is_coloured() {
        return text.into();
    }
    let (mut painted, mut end) = (String::new(), 0);
    for Token { kind, range } in tokens(text) {
        painted += &text[end..range.start];
        end = range.end;
        let token = &text[range];
        painted += &palette.paint(token, style_of(kind, token, &classify));
    }
    painted + &text[end..]
}

fn style_of(kind: TokenKind, token: &str, classify: impl Fn(&str) -> WordKind) -> Style {
    match kind {
        TokenKind::Comment => style::FAINT,
        TokenKind::Keyword | TokenKind::Operator => style::KEYWORD,
        TokenKind::String | TokenKind::OpenString => style::STRING,
        TokenKind::Stray => style::ERROR,
        TokenKind::Opener | TokenKind::Closer | TokenKind::Punctuation => Style::new(),
        TokenKind::Word => match classify(token) {
            WordKind::Shape => style::SHAPE,
            WordKind::Number | WordKind::Constant => style::CONSTANT,
            WordKind::Function => style::FUNCTION,
            WordKind::Binding => style::BOLD,
            WordKind::Unbound => Style::new(),
        },
    }
}
