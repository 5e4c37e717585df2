//! Shapes from the side.

use crate::render::Figure;
use serde::Serialize;

/// `link` is "+", the word on the arrow that leads to it, or empty.
#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
pub(in crate::page) struct FigureView {
    link: String,
    caption: String,
    code: String,
    svg: String,
}

pub(super) fn figures(figures: &[Figure]) -> Vec<FigureView> {
    let view = |figure @ Figure { link, caption, shape, .. }: &Figure| FigureView {
        link: link.to_string(),
        caption: caption.clone(),
        code: shape.to_string(),
        svg: figure.svg(),
    };
    figures.iter().map(view).collect()
}
