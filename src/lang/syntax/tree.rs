//! The syntax tree. A word is kept as its span, because only the evaluator can tell what it is.

use crate::lang::source::{Source, Span};
use std::rc::Rc;

#[derive(Debug)]
pub struct Script {
    pub statements: Vec<Statement>,
    /// The path of each `use`, at any depth, with the span of its string.
    pub imports: Vec<(String, Span)>,
}

pub type Block = Box<[Statement]>;

#[derive(Debug)]
pub enum Statement {
    Bare(Expr),
    /// `actual -> expected`
    Step(Expr, Expr),
    Bind(Box<[Span]>, Expr),
    Assert(Expr, Option<Expr>),
    Set {
        name: Span,
        value: Span,
    },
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
pub struct Definition {
    pub source: Rc<Source>,
    pub name: Span,
    pub parameters: Box<[Span]>,
    pub body: Block,
}

#[derive(Debug)]
pub struct Expr {
    pub span: Span,
    pub kind: Kind,
}

#[derive(Debug)]
pub enum Kind {
    Word,
    /// The word between the braces.
    Braced(Span),
    String(Box<str>),
    List(Box<[Expr]>),
    Pair(Box<[Expr; 2]>),
    Group(Box<Expr>),
    Call(Box<Call>),
    /// A run of `not`, which inverts if its length is odd.
    Not(bool, Box<Expr>),
    Compare(Comparison, Box<[Expr; 2]>),
    /// Operations applied from left to right. It is flat, so that a long one is not deep.
    Chain(Box<Expr>, Vec<Link>),
    /// Each condition with its block, then the block of a last `else`.
    If(Box<[(Expr, Block)]>, Option<Block>),
}

#[derive(Debug)]
pub struct Call {
    pub name: Span,
    pub arguments: Box<[Expr]>,
    pub span: Span,
}

#[derive(Debug)]
pub enum Link {
    Binary(Operator, Expr),
    And(Expr),
    Or(Expr),
    Index(Expr),
    Pipe(Call),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Range,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
}
