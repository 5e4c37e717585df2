//! Functions, with a name or without.

use super::scope::Scope;
use super::{Parser, parts, take};
use crate::lang::error::{Result, ScriptError};
use crate::lang::limits;
use crate::lang::source::Span;
use crate::lang::syntax::Rule;
use crate::lang::syntax::code::Definition;
use crate::lang::syntax::compile::compile_function;
use crate::lang::syntax::tree::{Block, Expr, ExprKind, Statement};
use pest::iterators::Pair;
use std::rc::Rc;

impl Parser<'_> {
    /// `pair` is a `function` or a `lambda`.
    pub(super) fn definition(&self, pair: Pair<Rule>) -> Result<Rc<Definition>> {
        let end = self.span(&pair).end;
        let mut all: Vec<_> = pair.into_inner().filter(|part| part.as_rule() != Rule::equals).collect();
        let name = (all[1].as_rule() == Rule::word).then(|| self.span(&all.remove(1)));
        self.nested(&all, name, end)
    }

    /// `all` is `fn` and its parameters, any number of times, and then a body.
    fn nested(&self, all: &[Pair<Rule>], name: Option<Span>, end: usize) -> Result<Rc<Definition>> {
        let (keyword, rest) = (self.span(&all[0]), &all[2..]);
        if self.scopes.borrow().functions.len() == limits::NESTING {
            let fault = ScriptError::past_limit("functions are nested too deeply", limits::NESTING, "levels");
            return Err(fault.at(self.source(), keyword));
        }
        let (symbols, mut scope) = (self.context.symbols, Scope { can_capture: name.is_none(), ..Scope::default() });
        for word in parts(all[1].clone()) {
            // A parameter `_` has a slot that no name leads to.
            scope.add(symbols.intern(if word.as_str() == "_" { "" } else { word.as_str() }));
        }
        scope.bound.insert(symbols.intern("_"));
        if let [body] = rest {
            self.find_bound(body.clone(), &mut scope);
        }
        self.scopes.borrow_mut().functions.push(scope);
        let parameters = self.targets(all[1].clone())?;
        let outer = self.is_in_loop.replace(false);
        let body: Block = match rest {
            [block] if block.as_rule() == Rule::block => self.block(block.clone())?,
            [expr] => Box::new([Statement::Bare(self.expr(expr.clone())?)]),
            _ => {
                let inner = self.nested(rest, None, end)?;
                Box::new([Statement::Bare(Expr { span: inner.span, kind: ExprKind::Function(inner) })])
            }
        };
        self.is_in_loop.set(outer);
        self.check_end(&body)?;
        let Scope { locals, captures, has_set, .. } = self.scopes.borrow_mut().functions.pop().unwrap_or_default();
        Ok(Rc::new(Definition {
            source: self.source().clone(),
            span: (keyword.start..end).into(),
            name: name.unwrap_or(keyword),
            code: compile_function(self.source(), &parameters, locals.len(), &body, (end..end).into()),
            has_set,
            parameters,
            locals: locals.into(),
            captures: captures.into(),
            outside: self.outside(),
        }))
    }

    /// A loop may read a name above the line that binds it, so all that a function binds is found first.
    fn find_bound(&self, pair: Pair<Rule>, scope: &mut Scope) {
        let mut bind = |word: Pair<Rule>| scope.bound.insert(self.context.symbols.intern(word.as_str()));
        match pair.as_rule() {
            Rule::lambda => return,
            Rule::targets => return parts(pair).for_each(|word| _ = bind(word)),
            Rule::bare if pair.clone().into_inner().any(|part| part.as_rule() == Rule::assign) => {
                take(&mut pair.clone().into_inner()).into_inner().next().map(bind);
            }
            _ => {}
        }
        pair.into_inner().for_each(|part| self.find_bound(part, scope));
    }

    /// Refuses a `set` that is the last thing that a function does.
    fn check_end(&self, block: &[Statement]) -> Result<()> {
        match block {
            [.., Statement::Set(name, value, _)] | [.., Statement::Set(name, value, _), Statement::Return(None)] => {
                let fault = self.fault("this `set` does nothing, as settings end with the call", name.to(*value));
                Err(fault.help("put it before what it is for, or where the function is called".to_owned()))
            }
            [.., Statement::Bare(Expr { kind: ExprKind::If(conditional), .. })] => {
                let branches = conditional.branches.iter().map(|(_, block)| block);
                branches.chain([&conditional.otherwise]).try_for_each(|block| self.check_end(block))
            }
            _ => Ok(()),
        }
    }
}
