//! The syntax tree. A word is kept as its span, because only the evaluator can tell what it is.

use crate::lang::source::{Source, Span};
use std::rc::Rc;

#[derive(Debug)]
pub(crate) struct Script {
    pub statements: Vec<Statement>,
    /// Where each statement starts. Quoted steps all have the start of their list.
    pub starts: Vec<usize>,
    /// The path of each `use`, at any depth, with the span of its string.
    pub imports: Vec<(String, Span)>,
}

pub(crate) type Block = Box<[Statement]>;

#[derive(Debug)]
pub(crate) enum Statement {
    Bare(Expr),
    /// `actual -> expected`
    Expect(Expr, Expr),
    /// `names = value`, or `names = value -> expected`
    Bind(Box<[Span]>, Expr, Option<Expr>),
    Assert(Expr, Option<Expr>),
    Set {
        name: Span,
        value: Span,
    },
    ListSettings,
    Use(String, Span),
    Define(Rc<Definition>),
    For(Box<[Span]>, Expr, Block),
    While(Expr, Block),
    Return(Option<Expr>),
    Break,
    Continue,
    Help(Option<Span>),
}

/// A function of the user's.
#[derive(Debug)]
pub(crate) struct Definition {
    pub source: Rc<Source>,
    /// From `fn` to the end of the body.
    pub span: Span,
    pub name: Span,
    pub parameters: Box<[Span]>,
    pub body: Block,
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub span: Span,
    pub kind: ExprKind,
}

impl Expr {
    pub(super) fn compare(comparison: Comparison, left: Self, right: Self) -> Self {
        Self { span: left.span.to(right.span), kind: ExprKind::Compare(comparison, Box::new([left, right])) }
    }
}

#[derive(Debug)]
pub(crate) enum ExprKind {
    Word,
    /// The word between the braces.
    Braced(Span),
    String(Box<str>),
    List(Box<[Expr]>),
    Pair(Box<[Expr; 2]>),
    /// A `_` in a pair on the right of a `->`.
    Wildcard,
    Group(Box<Expr>),
    Call(Box<Call>),
    /// A run of `not`, which inverts if its length is odd.
    Not(bool, Box<Expr>),
    Compare(Comparison, Box<[Expr; 2]>),
    /// Operations applied from left to right. It is flat, so that a long one is not deep.
    Chain(Box<Expr>, Vec<Suffix>),
    /// Each condition with its block, then the block of a last `else`.
    If(Box<[(Expr, Block)]>, Option<Block>),
}

#[derive(Debug)]
pub(crate) struct Call {
    pub name: Span,
    pub arguments: Box<[Expr]>,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum Suffix {
    Binary(Operator, Expr),
    And(Expr),
    Or(Expr),
    Index(Expr),
    Pipe(Call),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Range,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
}
