//! The loop that runs instructions. Each arm has the commonest case at most, and leaves the rest to a method.

use super::Evaluator;
use crate::lang::error::{Result, ScriptError};
use crate::lang::memory;
use crate::lang::syntax::code::{Code, Failure, Instruction, Label, Name, Operator, Place, Register};
use crate::lang::value::{Value, calculate};
use std::hint::cold_path;
use std::mem;

impl Evaluator<'_> {
    /// Runs code in the registers from `self.base` on. It leaves its value in the first, and releases the others.
    #[inline(never)]
    pub(super) fn execute(&mut self, code: &Code) -> Result<()> {
        let mut next = 0;
        let Err(error) = self.execute_from(code, &mut next) else { return Ok(()) };
        Err(error.at(self.source(), code.spans[next - 1]))
    }

    #[inline(always)]
    fn execute_from(&mut self, code: &Code, next: &mut usize) -> Result<()> {
        use Instruction::*;
        let instructions = &code.instructions[..];
        loop {
            let instruction = &instructions[*next];
            *next += 1;
            let span = || code.spans[*next - 1];
            match *instruction {
                Integer(result, integer) => self.put(result, Value::Integer(integer)),
                Truth(result, truth) => self.put(result, truth.into()),
                Text(result, ref text) => self.put(result, text.clone().into()),
                Nothing(result) => self.put(result, Value::Nothing),
                Copy(result, register) => self.put(result, self.get(register).copied()),
                Move(result, register) => {
                    let value = self.take(register);
                    self.put(result, value);
                }
                Local(result, register, symbol) => match self.get(register) {
                    Value::Nothing => self.word(result, &Name::plain(symbol, Place::Local(register)), span())?,
                    value => self.put(result, value.copied()),
                },
                Global(result, symbol) => match self.env.bindings.slot(symbol) {
                    Some(value) if value.is_usable_on(self.board()) => self.put(result, value.copied()),
                    _ => self.word(result, &Name::plain(symbol, Place::Global), span())?,
                },
                Word(result, ref name) => self.word(result, name, span())?,
                Store(names_shapes, symbol, register) => {
                    let value = self.take(register);
                    self.store_global(symbol, value, names_shapes);
                }
                Unpack(names_shapes, register, ref names) => self.unpack(register, names, names_shapes)?,
                Update(ref change) => self.update(change)?,
                Binary(operator, result, left, right) => self.binary(operator, result, left, right)?,
                Add(result, left, right) => self.binary(Operator::Add, result, left, right)?,
                BinaryWith(operator, result, left, b) => match self.get(left) {
                    Value::Integer(a) if let Some(integer) = calculate(operator, *a, b.into()) => {
                        self.put(result, Value::Integer(integer))
                    }
                    _ => self.operate(operator, result, left, Value::Integer(b.into()))?,
                },
                AddInteger(operator, result, left, by) => match self.get(left) {
                    Value::Integer(a) if let Some(integer) = a.checked_add(by.into()) => {
                        self.put(result, Value::Integer(integer))
                    }
                    _ => self.operate(
                        operator,
                        result,
                        left,
                        Value::Integer(if operator == Operator::Add { by } else { -by }.into()),
                    )?,
                },
                Index(result, sequence, index) => match (self.get(sequence), self.get(index)) {
                    (Value::List(list), Value::Integer(place))
                        if let Some(item) = list.item(*place).filter(|item| item.is_usable_on(self.board())) =>
                    {
                        self.release(sequence);
                        self.put(result, item);
                    }
                    _ => self.index(result, sequence, index)?,
                },
                Jump(label) => self.jump(next, label)?,
                JumpIf(when, register, label) => {
                    if self.truth(register)? == when {
                        self.jump(next, label)?;
                    }
                }
                Compare(when, comparison, left, right, label) => {
                    let holds = match (self.get(left), self.get(right)) {
                        (Value::Integer(a), Value::Integer(b)) if let Some(holds) = comparison.holds(a.cmp(b)) => holds,
                        _ => self.compare(comparison, left, right)?,
                    };
                    if holds == when {
                        self.jump(next, label)?;
                    }
                }
                CompareWith(when, comparison, left, b, label) => {
                    let holds = match self.get(left) {
                        Value::Integer(a) if let Some(holds) = comparison.holds(a.cmp(&b.into())) => holds,
                        _ => self.compare_with(comparison, left, Value::Integer(b.into()))?,
                    };
                    if holds == when {
                        self.jump(next, label)?;
                    }
                }
                IsLetter(when, letter, left, label) => {
                    if self.is_letter(left, letter)? == when {
                        self.jump(next, label)?;
                    }
                }
                Next(item, sequence, label) => {
                    if self.advance(item, sequence)? {
                        self.jump(next, label)?;
                    }
                }
                NextTwo(items, sequence, label) => {
                    if self.advance_two(items, sequence)? {
                        self.jump(next, label)?;
                    }
                }
                Call(ref call) => self.call(call)?,
                Return(register) => {
                    let registers = &mut self.stack[self.base..][..code.registers as usize];
                    let value = mem::take(&mut registers[register as usize]);
                    registers.iter_mut().for_each(Value::release);
                    registers[0].assign(value);
                    return Ok(());
                }
                Poll => self.poll()?,
                Show(register) if self.get(register).is_nothing() => {}
                List(result, first, count) | Pair(result, first, count) => {
                    self.list(result, first, count, matches!(instruction, Pair(..)))?
                }
                _ => *next = self.execute_rarer(instruction, code, *next)?,
            }
        }
    }

    /// Gives the number of the instruction to run next.
    #[inline(never)]
    fn execute_rarer(&mut self, instruction: &Instruction, code: &Code, next: usize) -> Result<usize> {
        use Instruction::*;
        let span = code.spans[next - 1];
        match *instruction {
            Braced(result) => self.code(span).map(|shape| self.put(result, shape))?,
            Function(result, ref definition) => self.closure(definition).map(|function| self.put(result, function))?,
            Negated(result, ref names) => self.negated(result, names, span)?,
            CheckName(ref name) => self.check_name(name, span)?,
            NoteDiscard => self.note_discard(span),
            From(result, sequence, start) => self.slice_from(result, sequence, start)?,
            Format(result, first, count) => self.format(result, first, count)?,
            Iterate(sequence) => self.iterate(sequence)?,
            Hide(symbol) => self.hide(symbol),
            Restore => self.restore(),
            Fail(Failure::NoValue) => return Err(ScriptError::no_value()),
            Fail(Failure::Overflow) => return Err(ScriptError::overflow()),
            Show(register) => {
                let value = self.operand(register);
                self.show_bare(value)?
            }
            Expect(actual) => self.expect(actual)?,
            Assert(comparison, sides, label) => {
                if self.holds(comparison, self.get(sides), self.get(sides + 1))? {
                    (sides..sides + 2).for_each(|side| self.release(side));
                    return Ok(label as usize);
                }
            }
            AssertionFailed(sides) => return Err(self.failed_assertion(sides)),
            Set(register, ref name) => {
                let side = self.take(register);
                self.set(**name, span, side)?
            }
            ListSettings => self.list_settings()?,
            Use(ref path) => self.import(path, span, self.base + code.registers as usize)?,
            Help(topic) => self.help(topic, span)?,
            _ => unreachable!("`execute_from` runs the others"),
        }
        memory::check().map(|()| next)
    }

    #[inline(always)]
    fn binary(&mut self, operator: Operator, result: Register, left: Register, right: Register) -> Result<()> {
        if let (Value::Integer(a), Value::Integer(b)) = (self.get(left), self.get(right))
            && let Some(integer) = calculate(operator, *a, *b)
        {
            self.put(result, Value::Integer(integer));
            return Ok(());
        }
        cold_path();
        let operand = self.operand(right);
        self.operate(operator, result, left, operand)
    }

    /// Every loop jumps back, so here are Ctrl-C and the checkpoints.
    #[inline(always)]
    fn jump(&mut self, next: &mut usize, label: Label) -> Result<()> {
        if (label as usize) < *next {
            self.poll()?;
        }
        *next = label as usize;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn get(&self, register: Register) -> &Value {
        &self.stack[self.base + register as usize]
    }

    #[inline(always)]
    pub(super) fn get_mut(&mut self, register: Register) -> &mut Value {
        &mut self.stack[self.base + register as usize]
    }

    #[inline(always)]
    pub(super) fn put(&mut self, register: Register, value: Value) {
        self.get_mut(register).assign(value);
    }

    #[inline(always)]
    pub(super) fn take(&mut self, register: Register) -> Value {
        mem::take(self.get_mut(register))
    }

    /// The register's value, which a temporary one gives up.
    #[inline(always)]
    pub(super) fn operand(&mut self, register: Register) -> Value {
        if register < self.locals { self.get(register).copied() } else { self.take(register) }
    }

    /// Empties a temporary register that has been read.
    #[inline(always)]
    pub(super) fn release(&mut self, register: Register) {
        if register >= self.locals {
            self.get_mut(register).release();
        }
    }
}
