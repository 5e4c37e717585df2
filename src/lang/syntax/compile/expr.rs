//! Expressions.

use super::{Compiler, Destination, Jumps};
use crate::craft::Truth;
use crate::lang::source::Span;
use crate::lang::syntax::code::{CallSite, Callee, Comparison, Failure, Instruction, Name, Operator, Place, Register};
use crate::lang::syntax::tree::{Call, Chain, Conditional, Expr, ExprKind, Link};

/// A longer list grows an item at a time, so that it takes no register for each.
const LONGEST_AT_ONCE: usize = 16;

impl Compiler<'_> {
    pub(super) fn deliver(&mut self, expr: &Expr, to: Destination) {
        let register = match (&expr.kind, to) {
            (ExprKind::If(conditional), _) => return self.conditional(conditional, to, expr.span),
            (ExprKind::Group(inner), _) => return self.deliver(inner, to),
            (_, Destination::Into(result)) => return self.briefly(|compiler| compiler.compute(expr, result, true)),
            _ => self.briefly(|compiler| {
                compiler.bound_local(expr).unwrap_or_else(|| {
                    let register = compiler.temporary();
                    compiler.compute(expr, register, false);
                    register
                })
            }),
        };
        self.emit(
            if to == Destination::Shown { Instruction::Show(register) } else { Instruction::Return(register) },
            expr.span,
        );
    }

    fn bound_local(&self, expr: &Expr) -> Option<Register> {
        let ExprKind::Word(name) = &expr.kind else { return None };
        self.register_of(name)
    }

    /// The name's register, if that can be read directly.
    pub(super) fn register_of(&self, name: &Name) -> Option<Register> {
        let Name { place: Place::Local(register), may_be_code: false, .. } = *name else { return None };
        self.is_bound[register as usize].then_some(register)
    }

    /// A register that has the value, even once the code up to the end of `user` has run.
    pub(super) fn operand(&mut self, expr: &Expr, user: Span) -> Register {
        let rest = Span::from(expr.span.end..user.end.max(expr.span.end));
        self.bound_local(expr).filter(|_| !self.source.may_hold_block(rest)).unwrap_or_else(|| self.pushed(expr))
    }

    /// A new temporary register that has the value.
    pub(super) fn pushed(&mut self, expr: &Expr) -> Register {
        let register = self.temporary();
        self.deliver(expr, Destination::Into(register));
        register
    }

    /// As `pushed`, and `Nothing` stands for what is absent.
    pub(super) fn optional(&mut self, expr: Option<&Expr>, span: Span) -> Register {
        expr.map(|expr| self.pushed(expr)).unwrap_or_else(|| {
            let register = self.temporary();
            self.emit(Instruction::Nothing(register), span);
            register
        })
    }

    /// Only the last instruction writes to `result`, which may be a name that the others read.
    fn compute(&mut self, expr: &Expr, result: Register, needs_value: bool) {
        use Instruction as I;
        let (span, first) = (expr.span, self.top);
        let mut all = |items: &[Expr]| items.iter().map(|item| self.pushed(item)).count() as u32;
        let instruction = match &expr.kind {
            ExprKind::Integer(integer) => I::Integer(result, *integer),
            ExprKind::Overflow => I::Fail(Failure::Overflow),
            ExprKind::Truth(truth) => I::Truth(result, *truth),
            ExprKind::String(text) => I::Text(result, text.clone()),
            ExprKind::Wildcard => I::Nothing(result),
            ExprKind::Braced(code) => {
                self.emit(I::Braced(result), *code);
                return;
            }
            ExprKind::Function(definition) => I::Function(result, definition.clone()),
            ExprKind::Word(name) => match (name.may_be_code, name.place, self.register_of(name)) {
                (.., Some(register)) => I::Copy(result, register),
                (false, Place::Local(register), _) => I::Local(result, register, name.symbol),
                (false, Place::Global, _) => I::Global(result, name.symbol),
                _ => I::Word(result, Box::new(*name)),
            },
            ExprKind::Negated(names) => I::Negated(result, names.clone()),
            ExprKind::Format(pieces) => I::Format(result, first, all(pieces)),
            ExprKind::Pair(both) => I::Pair(result, first, all(&both[..])),
            ExprKind::List(items) if items.len() <= LONGEST_AT_ONCE => I::List(result, first, all(items)),
            ExprKind::List(items) => {
                let list = self.temporary();
                self.emit(I::List(list, list, 0), span);
                for item in items {
                    let item = self.briefly(|compiler| compiler.pushed(item));
                    self.emit(I::Binary(Operator::AddItem, list, list, item), span);
                }
                I::Move(result, list)
            }
            ExprKind::Call(call) => self.call(call, result, first, needs_value),
            ExprKind::Chain(chain) => return self.chain(chain, result, needs_value),
            ExprKind::If(_) | ExprKind::Group(_) => return self.deliver(expr, Destination::Into(result)),
            ExprKind::Not(..) | ExprKind::Logic(..) | ExprKind::Compare(..) => {
                let if_false = self.jumps(expr, false);
                self.emit(I::Truth(result, Truth::True), span);
                self.emit(I::Jump(self.here() + 2), span);
                self.aim(if_false, self.here());
                I::Truth(result, Truth::False)
            }
        };
        self.emit(instruction, span);
    }

    /// A piped value is in `first` already.
    fn call(&mut self, call: &Call, result: Register, first: Register, needs_value: bool) -> Instruction {
        let &Call { callee, callee_span, piped, span, .. } = call;
        call.arguments.iter().for_each(|argument| _ = self.pushed(argument));
        self.code.registers = self.code.registers.max(first + 1);
        let arguments = piped.into_iter().chain(call.arguments.iter().map(|argument| argument.span)).collect();
        Instruction::Call(Box::new(CallSite {
            callee,
            callee_span,
            result,
            first,
            arguments,
            needs_value,
            bound_to: None,
            span,
        }))
    }

    fn chain(&mut self, Chain { first, links }: &Chain, result: Register, needs_value: bool) {
        // The value so far is kept in the last register in use, where a pipe needs it.
        let is_last = result as usize >= self.is_bound.len() && result + 1 == self.top;
        let own = if is_last { result } else { self.temporary() };
        let is_direct =
            |(link, span): &(Link, Span)| !matches!(link, Link::Call(_)) && !self.source.may_hold_block(*span);
        let mut left = self.bound_local(first).filter(|_| is_direct(&links[0])).unwrap_or_else(|| {
            self.deliver(first, Destination::Into(own));
            own
        });
        for (number, (link, span)) in links.iter().enumerate() {
            let is_end = number + 1 == links.len();
            let into = if is_end { result } else { own };
            let (instruction, span) = self.briefly(|compiler| match link {
                Link::Binary(operator, right) => (compiler.binary(*operator, into, left, right), *span),
                Link::Index(index) => (Instruction::Index(into, left, compiler.operand(index, index.span)), index.span),
                Link::From(start) => (Instruction::From(into, left, compiler.operand(start, start.span)), start.span),
                Link::Call(call) => {
                    let first = if let Callee::Value = call.callee { own + 1 } else { own };
                    (compiler.call(call, into, first, needs_value || !is_end), call.span)
                }
            });
            self.emit(instruction, span);
            left = own;
        }
    }

    pub(super) fn binary(&mut self, operator: Operator, result: Register, left: Register, right: &Expr) -> Instruction {
        match small_integer(right) {
            Some(integer) if operator == Operator::Add => Instruction::AddInteger(operator, result, left, integer),
            Some(integer @ 0..) if operator == Operator::Subtract => {
                Instruction::AddInteger(operator, result, left, -integer)
            }
            None if operator == Operator::Add => Instruction::Add(result, left, self.operand(right, right.span)),
            Some(integer) => Instruction::BinaryWith(operator, result, left, integer),
            None => Instruction::Binary(operator, result, left, self.operand(right, right.span)),
        }
    }

    fn conditional(&mut self, Conditional { branches, otherwise }: &Conditional, to: Destination, span: Span) {
        let mut ends = Jumps::new();
        for (number, (condition, block)) in branches.iter().enumerate() {
            let if_false = self.jumps(condition, false);
            self.perhaps(|compiler| compiler.block(block, to, span));
            let is_followed = number + 1 < branches.len() || !otherwise.is_empty() || to != Destination::Shown;
            if is_followed && to != Destination::Returned {
                ends.push(self.emit(Instruction::Jump(0), span));
            }
            self.aim(if_false, self.here());
        }
        self.perhaps(|compiler| compiler.block(otherwise, to, span));
        self.aim(ends, self.here());
    }

    /// The jumps that are taken if the condition's truth is `when`.
    pub(super) fn jumps(&mut self, condition: &Expr, when: bool) -> Jumps {
        let span = condition.span;
        let test = match &condition.kind {
            ExprKind::Group(inner) => return self.jumps(inner, when),
            ExprKind::Not(inverts, operand) => return self.jumps(operand, when != *inverts),
            ExprKind::Logic(decider, operands) => {
                let (last, others) = operands.split_last().expect("an operator has operands");
                let mut decided: Jumps = others.iter().flat_map(|operand| self.jumps(operand, *decider)).collect();
                let mut taken = self.jumps(last, when);
                if when == *decider {
                    taken.append(&mut decided);
                }
                self.aim(decided, self.here());
                return taken;
            }
            ExprKind::Compare(comparison, sides) => self.briefly(|compiler| {
                let left = compiler.operand(&sides[0], span);
                match (comparison, &sides[1].kind) {
                    _ if let Some(integer) = small_integer(&sides[1]) => {
                        Instruction::CompareWith(when, *comparison, left, integer, 0)
                    }
                    (Comparison::Equal | Comparison::NotEqual, ExprKind::String(text))
                        if let Some(letter) = text.only_byte() =>
                    {
                        Instruction::IsLetter(when == (*comparison == Comparison::Equal), letter, left, 0)
                    }
                    _ => Instruction::Compare(when, *comparison, left, compiler.operand(&sides[1], span), 0),
                }
            }),
            _ => Instruction::JumpIf(when, self.briefly(|compiler| compiler.operand(condition, span)), 0),
        };
        Jumps::from_elem(self.emit(test, span), 1)
    }
}

fn small_integer(expr: &Expr) -> Option<i32> {
    if let ExprKind::Integer(integer) = expr.kind { integer.try_into().ok() } else { None }
}
