//! From the tree to instructions.

mod expr;
mod statement;

use super::code::{Code, Failure, Instruction, Label, Register, Target};
use super::tree::Statement;
use crate::lang::source::{Source, Span};

/// `code` is used again, to spare a long script its allocations.
pub(crate) fn compile_statement(source: &Source, statement: &Statement, code: &mut Code) {
    code.instructions.clear();
    code.spans.clear();
    let mut compiler = Compiler { is_top_level: true, ..Compiler::new(source, code, 0) };
    compiler.statement(statement, Destination::Shown);
    compiler.no_value(Destination::Returned, (0..0).into());
}

pub(super) fn compile_function(
    source: &Source,
    parameters: &[Target],
    locals: usize,
    body: &[Statement],
    end: Span,
) -> Code {
    let mut code = Code::default();
    let mut compiler = Compiler::new(source, &mut code, locals);
    compiler.check_names(parameters);
    compiler.is_bound[..parameters.len()].fill(true);
    compiler.block(body, Destination::Returned, end);
    code
}

struct Compiler<'c> {
    source: &'c Source,
    code: &'c mut Code,
    is_top_level: bool,
    /// The first register that is free.
    top: Register,
    /// For each local name, whether it is sure to be bound here. Only then is its register read directly.
    is_bound: Vec<bool>,
    /// The names for which that became so, in order.
    newly_bound: Vec<Register>,
    /// The jumps of `break` and of `continue`, for each loop around.
    loops: Vec<[Jumps; 2]>,
}

/// Instructions that wait for their label.
type Jumps = smallvec::SmallVec<[usize; 4]>;

/// What becomes of a value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Destination {
    /// There must be one.
    Into(Register),
    Returned,
    Shown,
}

impl<'c> Compiler<'c> {
    fn new(source: &'c Source, code: &'c mut Code, locals: usize) -> Self {
        code.registers = locals.max(1) as u32;
        Self {
            source,
            code,
            is_top_level: false,
            top: locals as u32,
            is_bound: vec![false; locals],
            newly_bound: Vec::new(),
            loops: Vec::new(),
        }
    }

    /// Gives its number.
    fn emit(&mut self, instruction: Instruction, span: Span) -> usize {
        self.code.instructions.push(instruction);
        self.code.spans.push(span);
        self.code.spans.len() - 1
    }

    fn here(&self) -> Label {
        self.code.instructions.len() as Label
    }

    fn aim(&mut self, jumps: impl IntoIterator<Item = usize>, target: Label) {
        use Instruction::*;
        for jump in jumps {
            if let Jump(label)
            | JumpIf(.., label)
            | Compare(.., label)
            | CompareWith(.., label)
            | IsLetter(.., label)
            | Assert(.., label) = &mut self.code.instructions[jump]
            {
                *label = target;
            }
        }
    }

    fn temporary(&mut self) -> Register {
        self.top += 1;
        self.code.registers = self.code.registers.max(self.top);
        self.top - 1
    }

    /// The temporary registers that `compile` takes are free again after it.
    fn briefly<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let top = self.top;
        let result = compile(self);
        self.top = top;
        result
    }

    /// For code that may not run, so that what it binds is not sure to be bound after it.
    fn perhaps(&mut self, compile: impl FnOnce(&mut Self)) {
        let known = self.newly_bound.len();
        compile(self);
        self.newly_bound.drain(known..).for_each(|register| self.is_bound[register as usize] = false);
    }

    fn no_value(&mut self, to: Destination, span: Span) {
        match to {
            Destination::Into(_) => _ = self.emit(Instruction::Fail(Failure::NoValue), span),
            Destination::Returned => {
                let register = self.briefly(|compiler| compiler.optional(None, span));
                self.emit(Instruction::Return(register), span);
            }
            Destination::Shown => {}
        }
    }
}
