//! The one table of built-ins, which feeds the evaluator, `help`, completion and docs/builtins.md.

pub struct Builtin {
    pub name: &'static str,
    /// A parameter that may be left out ends in `?`, and one that may be repeated in `...`.
    pub parameters: &'static [&'static str],
    pub help: &'static str,
    pub example: &'static str,
}

impl Builtin {
    /// Such as `stack(bottom, top)`.
    pub fn signature(&self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }
}

pub fn builtins() -> impl Iterator<Item = &'static Builtin> {
    [].iter()
}
