//! What the fuzz targets share.

pub fn assert_safe(shown: &str) {
    assert!(!shown.contains(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t')), "{shown:?}");
}
