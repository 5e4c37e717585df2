//! The syntax tree, in which literals are read and each name has its place.

use super::code::{Callee, Comparison, Definition, Name, Operator, Target};
use crate::craft::Truth;
use crate::lang::source::Span;
use crate::lang::text::Text;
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
    Bind(Box<[Target]>, Expr, Option<Box<Expr>>),
    Update(Box<Update>),
    Assert(Expr, Option<Box<Expr>>),
    /// The name and the value as written, and the value as an expression if it may be one.
    Set(Span, Span, Option<Box<Expr>>),
    ListSettings,
    Use(String, Span),
    Define(Target, Rc<Definition>),
    For(Box<[Target]>, Expr, Block),
    While(Expr, Block),
    Return(Option<Expr>),
    Break,
    Continue,
    Help(Option<Span>),
}

/// `name[key] += operand`, with any number of keys. Without an operator, there is at least one.
#[derive(Debug)]
pub(crate) struct Update {
    pub target: Target,
    pub keys: Box<[Expr]>,
    pub operator: Option<Operator>,
    pub operand: Expr,
    pub span: Span,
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

    /// The word that it is, if that can be a name.
    pub(crate) fn name(&self) -> Option<Name> {
        match self.kind {
            ExprKind::Word(name) => Some(name),
            ExprKind::Negated(ref names) => Some(names[0]),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub(crate) enum ExprKind {
    Integer(i64),
    /// An integer that does not fit.
    Overflow,
    Truth(Truth),
    Word(Name),
    /// `-n`, which is one word: that word, and `n`.
    Negated(Box<[Name; 2]>),
    /// The word between the braces.
    Braced(Span),
    String(Text),
    /// The pieces of an f-string.
    Format(Box<[Expr]>),
    List(Box<[Expr]>),
    Pair(Box<[Expr; 2]>),
    /// A `_` in a pair on the right of a `->`.
    Wildcard,
    Group(Box<Expr>),
    Function(Rc<Definition>),
    Call(Box<Call>),
    /// A run of `not`, which inverts if its length is odd.
    Not(bool, Box<Expr>),
    /// A run of `and`, which the first `false` decides, or of `or`, which the first `true` does.
    Logic(bool, Vec<Expr>),
    Compare(Comparison, Box<[Expr; 2]>),
    Chain(Box<Chain>),
    If(Box<Conditional>),
}

/// Operations applied from left to right. It is flat, so that a long one is not deep.
#[derive(Debug)]
pub(crate) struct Chain {
    pub first: Expr,
    /// Each with the span of the chain up to its end.
    pub links: Vec<(Link, Span)>,
}

#[derive(Debug)]
pub(crate) struct Conditional {
    pub branches: Box<[(Expr, Block)]>,
    pub otherwise: Block,
}

#[derive(Debug)]
pub(crate) struct Call {
    pub callee: Callee,
    pub callee_span: Span,
    /// The left side of a `|>`, which is the first argument.
    pub piped: Option<Span>,
    pub arguments: Box<[Expr]>,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum Link {
    Binary(Operator, Expr),
    Index(Expr),
    /// `[start..]`
    From(Expr),
    /// A pipe into a function, or a call of the value so far.
    Call(Box<Call>),
}
