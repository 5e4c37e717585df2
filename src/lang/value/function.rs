//! Functions as values.

use super::{Closure, Function, Parameter, Value};
use crate::lang::error::Result;
use crate::lang::memory::{Charge, OVERHEAD};
use crate::lang::syntax::code::Definition;
use std::fmt;
use std::rc::Rc;

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Required(name) => f.write_str(name),
            Self::Optional(name) => write!(f, "{name}?"),
            Self::Any(name) => write!(f, "{name}..."),
        }
    }
}

impl Function {
    /// `fn` for one that has none.
    pub(in crate::lang) fn name(&self) -> &str {
        match self {
            Self::Builtin { name, .. } => name,
            Self::Defined(Closure { definition, .. }) => definition.name(),
        }
    }

    pub(in crate::lang) fn parameters(&self) -> Vec<String> {
        match self {
            Self::Builtin { parameters, .. } => crate::text::strings(*parameters),
            Self::Defined(Closure { definition, .. }) => {
                definition.parameters.iter().map(|name| definition.source.at(name.span).into()).collect()
            }
        }
    }

    /// Such as `stack(bottom, top)`.
    pub(in crate::lang) fn signature(&self) -> String {
        format!("{}({})", self.name(), self.parameters().join(", "))
    }
}

impl Value {
    pub(in crate::lang) fn closure(definition: Rc<Definition>, captured: Box<[Self]>) -> Result<Self> {
        let (weight, _charge) = (Self::weight_of(&captured)?, Charge::new(OVERHEAD + size_of_val(&captured[..])));
        Ok(Self::Function(Rc::new(Function::Defined(Closure { definition, captured, weight, _charge }))))
    }
}
