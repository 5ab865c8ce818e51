//! What a name stands for: a local, a variable, a constant or a symbol.

use abacist_math::context::{Error, Result, Span, quote};
use abacist_math::formula::Symbol;
use abacist_math::func::Derivative;

use super::constants::{self, FIXED};
use super::{Node, Op, Resolver};
use crate::builtin::{OnFormulas, Reading};
use crate::dates::Word;
use crate::suggest::closest;
use crate::syntax::notation::{IMAGINARY_UNITS, Scope};
use crate::value::{Operators, Value};

/// Functions whose names are as often those of variables.
const GREEK: [&str; 4] = ["gamma", "beta", "zeta", "psi"];

impl Resolver<'_> {
    pub(super) fn name(&mut self, name: &str, span: Span) -> Result<Op> {
        let (globals, is_symbolic) = (self.names.globals, self.environment.reading == Reading::Symbolic);
        if self.local(name).is_none() && self.environment.hidden.contains(name) {
            return Ok(Op::Constant(self.symbol_named(name).into()));
        }
        if let Some(variable) = self.variable(name, span) {
            self.saw_symbol |= self.local(name).is_none() && globals.symbol(name).is_some();
            let variable = self.with_values(name, variable);
            return Ok(if self.is_exact() { Op::Reopen(Box::new(variable)) } else { variable.op });
        }
        if globals.has_failed(name) && !is_symbolic {
            return Err(Error::new(format!("unknown variable {}", quote(name))).hint("its assignment failed"));
        }
        if let Some(unit) = self.imaginary_unit(name, span) {
            return Ok(unit);
        }
        match constants::find(name) {
            Some(constant) => constant.value(self.is_exact(), Operators::new(self.context)).map(Op::Constant),
            None if is_symbolic && !self.is_physical(name) => self.free_symbol(name),
            None if let Some(constant) = self.physical_constant(name, span)? => Ok(constant),
            None => Word::named(name).map(Op::Word).ok_or_else(|| self.unknown_variable(name)),
        }
    }

    /// A local or a variable, as it is stored.
    pub(super) fn variable(&self, name: &str, span: Span) -> Option<Node> {
        if let Some(local) = self.local(name) {
            return Some(Node::new(Op::Local(local.slot), span));
        }
        let (slot, _, provenance) =
            self.names.globals.variable(name).filter(|_| !self.environment.hidden.contains(name))?;
        let global = Node::new(Op::Global(slot), span);
        Some(if provenance.is_estimate { Node::new(Op::Estimate(Box::new(global)), span) } else { global })
    }

    /// A variable that holds formulas takes the values that their symbols have here.
    fn with_values(&self, name: &str, variable: Node) -> Node {
        let (globals, span) = (self.names.globals, variable.span);
        let stored = globals.value(name).filter(|_| self.local(name).is_none());
        let is_number =
            |name: &str| globals.value(name).is_some_and(|value| value.number(&self.context.budget).is_ok());
        let mut values = Vec::new();
        for symbol in stored.map(Value::symbols).unwrap_or_default() {
            if (self.local(&symbol.name).is_some() || is_number(&symbol.name))
                && let Some(value) = self.variable(&symbol.name, span)
            {
                values.push((symbol, value));
            }
        }
        if values.is_empty() {
            return variable;
        }
        Node::new(Op::Substitute(Box::new(variable), values, self.environment.reading), span)
    }

    /// The symbol that a name declares: the one that it holds, or else the one of that name.
    pub(super) fn symbol_named(&self, name: &str) -> Symbol {
        self.names.globals.symbol(name).cloned().unwrap_or_else(|| Symbol::free(name))
    }

    /// Whether the name stands for something other than a free symbol.
    pub(super) fn has_value(&self, name: &str) -> bool {
        self.local(name).is_some() || (self.names.is_variable(name) && self.names.globals.symbol(name).is_none())
    }

    fn free_symbol(&mut self, name: &str) -> Result<Op> {
        let is_smooth = |on_formulas| matches!(on_formulas, OnFormulas::Func([func, ..]) if matches!(func.facts().derivative, Derivative::Partials(_)));
        let is_builtin = !GREEK.contains(&name)
            && (self.names.library.find)(name)
                .is_some_and(|builtin| builtin.name == name && is_smooth(builtin.on_formulas));
        if is_builtin || self.names.globals.definition(name).is_some() {
            let name = quote(name);
            return Err(Error::new(format!("{name} is a function")).hint(format!("call it, as in {name}(x)")));
        }
        self.saw_symbol = true;
        Ok(Op::Constant(Symbol::free(name).into()))
    }

    fn unknown_variable(&self, name: &str) -> Error {
        let (shown, is_unit) = (quote(name), self.names.is_unit(name));
        let is_function =
            self.names.function(name).is_some_and(|function| function.disallowed != Some("date") || !is_unit);
        let hint = match closest(name, self.names.globals.variable_names().chain(FIXED)) {
            _ if is_unit && self.environment.reading == Reading::Exact => {
                format!(
                    "in a formula a unit follows a number and a space, as in 5 {shown}, and the unknown must be named"
                )
            }
            _ if IMAGINARY_UNITS.contains(&name) => {
                format!("give it a value first; in a formula, {name} is not the imaginary unit")
            }
            _ if let Some(digits) = name.strip_prefix('j').filter(|digits| digits.parse::<u64>().is_ok()) => {
                format!("give it a value first, or for an imaginary number write {digits}j")
            }
            Some(similar) => format!("did you mean {}?", quote(similar)),
            None if is_function => format!("it is a function: call it as {shown}(...)"),
            None if name == "k" => "give it a value first; Boltzmann's constant is k_B".into(),
            None if let Some(long) = crate::units::constants::constant_of_letter(name) => {
                let unit =
                    if is_unit { format!("a unit follows a number, as in 5 {shown}, and ") } else { String::new() };
                format!("give it a value first, as in {shown} = 5; {unit}the constant is {long}")
            }
            None if is_unit => format!("a unit follows a number, as in 5 {shown}; a variable needs a value first"),
            None if crate::dates::is_zone_code(name) => format!("a time zone follows a time, as in 3pm {shown}"),
            // A longer name is as likely a unit or a constant that we lack.
            None if name.chars().count() > 1 => match crate::units::similar(name) {
                Some(unit) => format!("no unit or constant has this name either; did you mean the unit {unit}?"),
                None => "no unit or constant has this name either; assign it first, or leave out a word that only labels a number".into(),
            },
            None => format!("give it a value first, as in {shown} = 5"),
        };
        Error::new(format!("unknown variable {shown}")).hint(hint)
    }

    pub(super) fn unknown_function(&self, name: &str) -> Error {
        let error = Error::new(format!("unknown function {}", quote(name)));
        match closest(name, self.names.globals.function_names()).or_else(|| (self.names.library.similar)(name)) {
            _ if name == "str" => error.hint("there are no strings; digits(n) lists the digits of a number"),
            Some(similar) => error.hint(format!("did you mean {}?", quote(similar))),
            None => error.hint("help lists the functions; to multiply, write *"),
        }
    }
}
