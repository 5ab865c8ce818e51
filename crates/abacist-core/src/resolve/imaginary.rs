//! Where `i`, `j` and `I` are the imaginary unit, and the note where they are not.

use abacist_math::context::{Error, Result, Span};
use abacist_math::formula::Symbol;
use abacist_math::func::Func;
use abacist_math::number::Complex;

use super::{Node, Op, Resolver};
use crate::builtin::{OnFormulas, Reading};
use crate::syntax::notation::IMAGINARY_UNITS;
use crate::syntax::{Binary, Expr, Invocation, Kind};

/// These can mean nothing else.
pub(super) const MODULE_UNITS: [&str; 3] = ["sympy.I", "sp.I", "mpmath.j"];

/// The symbol for the imaginary unit in an equation of `csolve`. No input can spell it.
pub const UNIT_SYMBOL: &str = "1i";
/// The functions that make a complex number of real ones.
const MAKERS: [&str; 3] = ["complex", "rect", "cis"];

impl Resolver<'_> {
    /// A part of an equation of `csolve` that needs a reading of its own, as algebra takes every symbol to be real.
    /// A complex constant is worked out first, and then enters as its two parts.
    pub(super) fn in_complex_equation(&mut self, expr: &Expr) -> Result<Option<Op>> {
        if let Kind::Call(call) = &expr.kind
            && let Some(OnFormulas::Func([func, ..])) = self.builtin(&call.name).map(|builtin| builtin.on_formulas)
            && *func != Func::Square
        {
            // The parameter of a defined function may hold the unknown, and `abs(z)^2` is not `z^2`.
            let mut locals = expr.parts().into_iter().filter_map(|part| self.local(part.name()?));
            if locals.any(|local| local.is_symbol || *func == Func::Abs) {
                return Err(Error::new(format!("csolve needs a polynomial, without {} of its unknown", func.name())));
            }
        }
        if !self.is_complex_constant(expr) {
            return Ok(None);
        }
        let [re, im] = self.scoped(|resolver| {
            (resolver.environment.reading, resolver.environment.takes_complex) = (Reading::Numeric, false);
            let [re, im] = ["\\re", "\\im"].map(|part| Invocation::expr(part, vec![expr.clone()], expr.span));
            Ok(*resolver.pair(&re, &im)?)
        })?;
        let node = |op| Node::new(op, expr.span);
        let unit = node(Op::Constant(Symbol::free(UNIT_SYMBOL).into()));
        let im = node(Op::Binary(Binary::Multiply, Box::new([im, unit])));
        Ok(Some(Op::Binary(Binary::Add, Box::new([re, im]))))
    }

    fn is_complex_constant(&self, expr: &Expr) -> bool {
        let mut is_complex = false;
        for part in expr.parts() {
            match &part.kind {
                Kind::Equation(..) => return false,
                Kind::Name(name) if self.local(name).is_some() => return false,
                Kind::Name(name) => match self.names.globals.value(name) {
                    Some(value) if !value.symbols().is_empty() => return false,
                    Some(value) => is_complex |= value.holds_complex(),
                    None if self.has_value(name) => is_complex |= MODULE_UNITS.contains(&name.as_str()),
                    None if IMAGINARY_UNITS.contains(&name.as_str()) => is_complex = true,
                    None => return false,
                },
                Kind::Call(call) => {
                    let is_maker = self.builtin(&call.name).is_some_and(|builtin| MAKERS.contains(&builtin.name));
                    is_complex |= is_maker || call.name.starts_with("cmath.");
                }
                _ => {}
            }
        }
        is_complex
    }

    /// What a name that has no value stands for, if that is the imaginary unit.
    pub(super) fn imaginary_unit(&self, name: &str, span: Span) -> Option<Op> {
        let unit = Node::new(Op::Constant(Complex::I.into()), span);
        if MODULE_UNITS.contains(&name) {
            return Some(unit.op);
        }
        (IMAGINARY_UNITS.contains(&name) && !self.is_exact())
            .then(|| unit.noted(format!("{name} is read as the imaginary unit")).op)
    }
}

/// Whether a formula holds `name` where a real symbol and the imaginary unit would give different results.
pub(super) fn is_taken_as_real(name: &str, expr: &Expr) -> bool {
    let differs = |part: &Expr| match &part.kind {
        Kind::Power(base, _) => base.mentions(name),
        Kind::Call(call) => call.arguments.iter().any(|argument| argument.mentions(name)),
        Kind::Chain(..) => part.children().iter().filter(|operand| operand.mentions(name)).count() > 1,
        _ => false,
    };
    IMAGINARY_UNITS.contains(&name) && expr.parts().into_iter().any(differs)
}
