//! Statements.

use super::{Compiler, Destination};
use crate::lang::source::Span;
use crate::lang::syntax::code::{Change, Instruction, Label, Place, Register, Target};
use crate::lang::syntax::tree::{Expr, ExprKind, Statement, Update};
use crate::lang::text::Text;
use std::mem;

impl Compiler<'_> {
    /// A block gives the value of its last statement, and shows those of the others. `span` is blamed if it has none.
    pub(super) fn block(&mut self, statements: &[Statement], to: Destination, span: Span) {
        for (number, statement) in statements.iter().enumerate() {
            let (start, is_last) = (self.code.instructions.len(), number + 1 == statements.len());
            self.statement(statement, if is_last { to } else { Destination::Shown });
            // After a search that was stopped, no other statement may change a top-level name.
            let has_call = || self.code.instructions[start..].iter().any(|each| matches!(each, Instruction::Call(_)));
            if !is_last && self.is_top_level && has_call() {
                self.emit(Instruction::Poll, span);
            }
        }
        if !matches!(statements.last(), Some(Statement::Bare(_) | Statement::Return(_))) {
            self.no_value(to, span);
        }
    }

    /// `to` is for a bare expression.
    pub(super) fn statement(&mut self, statement: &Statement, to: Destination) {
        use Instruction as I;
        let (top, nowhere) = (self.top, Span::from(0..0));
        match statement {
            Statement::Bare(expr) => self.deliver(expr, to),
            Statement::Expect(actual, expected) => {
                let register = self.expect(actual, expected);
                self.emit(I::Nothing(register), actual.span);
            }
            Statement::Bind(names, expr, expected) => self.binding(names, expr, expected.as_deref()),
            Statement::Update(update) => self.update(update),
            Statement::Assert(claim, message) => self.assert(claim, message.as_deref()),
            Statement::Set(name, value, expr) => {
                let register = self.optional(expr.as_deref(), *value);
                self.emit(I::Set(register, Box::new(*name)), *value);
            }
            Statement::ListSettings => _ = self.emit(I::ListSettings, nowhere),
            Statement::Use(path, span) => _ = self.emit(I::Use(Box::new(path.clone())), *span),
            Statement::Define(target, definition) => {
                self.check_names(&definition.parameters);
                let function = Expr { span: definition.span, kind: ExprKind::Function(definition.clone()) };
                self.binding(std::slice::from_ref(target), &function, None);
            }
            Statement::For(names, values, body) => self.for_each(names, values, body),
            Statement::While(condition, body) => {
                let (start, breaks) =
                    self.turns(|compiler| compiler.block(body, Destination::Shown, condition.span), condition.span);
                let again = self.jumps(condition, true);
                self.aim(again, start);
                self.aim(breaks, self.here());
            }
            Statement::Return(Some(value)) => self.deliver(value, Destination::Returned),
            Statement::Return(None) => self.no_value(Destination::Returned, nowhere),
            Statement::Break | Statement::Continue => {
                let (jump, kind) =
                    (self.emit(I::Jump(0), nowhere), usize::from(matches!(statement, Statement::Continue)));
                self.loops.last_mut().expect("the parser allows these only in loops")[kind].push(jump);
            }
            Statement::Help(topic) => {
                let words = topic.and_then(|span| {
                    Some(Expr { span, kind: ExprKind::String(Text::new(self.source.at(span)).ok()?) })
                });
                let register = self.optional(words.as_ref(), nowhere);
                self.emit(I::Help(register), topic.unwrap_or(nowhere));
            }
        }
        self.top = top;
    }

    /// Gives the register of the actual value.
    fn expect(&mut self, actual: &Expr, expected: &Expr) -> Register {
        let register = self.pushed(actual);
        self.briefly(|compiler| compiler.pushed(expected));
        self.emit(Instruction::Expect(register), expected.span);
        register
    }

    fn assert(&mut self, claim: &Expr, message: Option<&Expr>) {
        let (sides, span) = (self.top, claim.span);
        let holds = if let ExprKind::Compare(comparison, both) = &claim.kind {
            both.iter().for_each(|side| _ = self.pushed(side));
            [self.emit(Instruction::Assert(*comparison, sides, 0), span)].into_iter().collect()
        } else {
            let holds = self.jumps(claim, true);
            (0..2).for_each(|_| _ = self.optional(None, span));
            holds
        };
        self.optional(message, span);
        self.emit(Instruction::AssertionFailed(sides), span);
        self.aim(holds, self.here());
    }

    pub(super) fn check_names(&mut self, names: &[Target]) {
        for Target { name, span } in names.iter().filter(|target| target.name.may_be_code) {
            self.emit(Instruction::CheckName(Box::new(*name)), *span);
        }
    }

    fn binding(&mut self, names: &[Target], expr: &Expr, expected: Option<&Expr>) {
        self.check_names(names);
        if let [Target { name, span }] = names
            && name.place == Place::Nowhere
        {
            self.emit(Instruction::NoteDiscard, *span);
        }
        if let ([_, _], ExprKind::Pair(both), None) = (names, &expr.kind, expected) {
            let registers = both.each_ref().map(|item| self.pushed(item));
            return names.chunks(1).zip(registers).for_each(|(name, value)| self.bind(name, value, true));
        }
        let value = match (only_register(names), expected) {
            (_, Some(expected)) => self.expect(expr, expected),
            (Some(register), _) => {
                self.deliver(expr, Destination::Into(register));
                register
            }
            _ => self.pushed(expr),
        };
        if let ([only], Some(Instruction::Call(call))) = (names, self.code.instructions.last_mut()) {
            call.bound_to = (only.name.place == Place::Global).then_some(only.name.symbol);
        }
        self.bind(names, value, true);
    }

    /// Binds one name to the value, or several to its items.
    fn bind(&mut self, names: &[Target], value: Register, names_shapes: bool) {
        let instruction = match names {
            [only] => match only.name.place {
                Place::Local(register) => (register != value).then_some(Instruction::Move(register, value)),
                Place::Global => Some(Instruction::Store(names_shapes, only.name.symbol, value)),
                Place::Library(_) | Place::Nowhere => Some(Instruction::Nothing(value)),
            },
            _ => Some(Instruction::Unpack(names_shapes, value, Box::new(names.iter().map(|each| each.name).collect()))),
        };
        instruction.map(|instruction| self.emit(instruction, names[0].span.to(names[names.len() - 1].span)));
        names.iter().for_each(|target| self.mark_bound(target));
    }

    fn mark_bound(&mut self, target: &Target) {
        if let Place::Local(register) = target.name.place
            && !mem::replace(&mut self.is_bound[register as usize], true)
        {
            self.newly_bound.push(register);
        }
    }

    fn update(&mut self, Update { target, keys, operator, operand, span }: &Update) {
        self.check_names(std::slice::from_ref(target));
        let instruction = match (self.register_of(&target.name), operator) {
            (Some(register), Some(operator)) if keys.is_empty() => self.binary(*operator, register, register, operand),
            _ => {
                let keys = keys.iter().map(|key| (self.operand(key, *span), key.span)).collect();
                let operand = self.operand(operand, *span);
                Instruction::Update(Box::new(Change { target: *target, keys, operator: *operator, operand }))
            }
        };
        self.emit(instruction, *span);
        self.mark_bound(target);
    }

    /// A loop's body, which its test follows. Gives the body's label, and the jumps of `break`.
    fn turns(&mut self, body: impl FnOnce(&mut Self), span: Span) -> (Label, super::Jumps) {
        let (entry, start) = (self.emit(Instruction::Jump(0), span), self.here());
        self.loops.push(Default::default());
        self.perhaps(body);
        let [breaks, continues] = self.loops.pop().unwrap_or_default();
        self.aim(continues.into_iter().chain([entry]), self.here());
        (start, breaks)
    }

    /// The loop's names are its own: what they meant before, they mean again after.
    fn for_each(&mut self, names: &[Target], values: &Expr, body: &[Statement]) {
        use Instruction as I;
        self.check_names(names);
        let (sequence, _position, span) = (self.pushed(values), self.temporary(), values.span);
        self.emit(I::Iterate(sequence), span);
        let mut restores = Vec::new();
        for Target { name, .. } in names {
            let (hide, restore) = match name.place {
                Place::Local(register) => {
                    let aside = self.temporary();
                    (I::Move(aside, register), I::Move(register, aside))
                }
                Place::Global => (I::Hide(name.symbol), I::Restore),
                _ => continue,
            };
            self.emit(hide, span);
            restores.push(restore);
        }
        let item = only_register(names).unwrap_or_else(|| self.temporary());
        let second = (names.len() == 2).then(|| self.temporary());
        let turn = |compiler: &mut Self| {
            match second {
                Some(second) => {
                    names.chunks(1).zip([item, second]).for_each(|(name, item)| compiler.bind(name, item, false))
                }
                None => compiler.bind(names, item, false),
            }
            compiler.block(body, Destination::Shown, span);
        };
        let (start, breaks) = self.turns(turn, span);
        match names {
            [first, second] => self.emit(I::NextTwo(item, sequence, start), first.span.to(second.span)),
            _ => self.emit(I::Next(item, sequence, start), span),
        };
        self.aim(breaks, self.here());
        restores.into_iter().rev().chain([I::Nothing(sequence)]).for_each(|each| _ = self.emit(each, span));
    }
}

fn only_register(names: &[Target]) -> Option<Register> {
    if let [Target { name, .. }] = names
        && let Place::Local(register) = name.place
    {
        Some(register)
    } else {
        None
    }
}
