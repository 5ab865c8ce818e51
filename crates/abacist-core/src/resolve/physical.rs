//! Physical constants by name, and by letter where the statement has quantities.

use abacist_math::context::{Result, Span};

use super::{Node, Op, Resolver};
use crate::syntax::{Binary, Expr, Kind};
use crate::units::constants::{constant, constant_names, constant_of_letter};
use crate::units::is_long_time;
use crate::value::Value;

impl Resolver<'_> {
    /// Whether a unit is written in the expression, or comes with a variable or a constant of it.
    pub(super) fn has_quantities(&self, expr: &Expr) -> bool {
        let has_unit = match &expr.kind {
            Kind::Measure(..) | Kind::Convert(_, crate::syntax::Target::Unit(_)) => true,
            Kind::Name(name) => match self.names.globals.value(name) {
                Some(value) => matches!(value, Value::Quantity(_)),
                None => name.len() > 1 && self.local(name).is_none() && constant_names().any(|own| own == name),
            },
            _ => false,
        };
        has_unit || expr.children().into_iter().any(|child| self.has_quantities(child))
    }

    /// Whether a name with no value is a physical constant in a formula, as it is where units are written.
    pub(super) fn is_physical(&self, name: &str) -> bool {
        self.has_measures && (constant_of_letter(name).is_some() || constant_names().any(|own| own == name))
    }

    pub(super) fn physical_constant(&self, name: &str, span: Span) -> Result<Option<Op>> {
        let long = constant_of_letter(name).filter(|_| self.among_quantities);
        let Some((quantity, measured)) = constant(long.unwrap_or(name), self.context)? else { return Ok(None) };
        let reading = long.map(|long| format!("{name} is read as the constant {long}, as no variable {name} is set"));
        let node = Node::new(Op::Constant(quantity.into()), span);
        Ok(Some(measured.into_iter().chain(reading).fold(node, Node::noted).op))
    }

    /// Whether a clock time, or a time in minutes or longer units, is written or comes with a variable.
    pub(super) fn has_hours(&self, expr: &Expr) -> bool {
        expr.parts().into_iter().any(|part| match &part.kind {
            Kind::Date(_) => true,
            Kind::Measure(_, unit) => unit.iter().any(|factor| is_long_time(&factor.name)),
            Kind::Name(name) if let Some(Value::Quantity(quantity)) = self.names.globals.value(name) => {
                quantity.unit.factors().any(|(unit, _)| is_long_time(&unit.to_string()))
            }
            _ => false,
        })
    }

    /// The `h` of `8 h * rate/h`, which nobody means as Planck's constant.
    pub(super) fn hour_as_divisor(&self, operator: Binary, operand: &Expr) -> Option<Node> {
        let is_hour = self.among_hours && operator == Binary::Divide && operand.name() == Some("h");
        let is_unset = || self.variable("h", operand.span).is_none() && !self.environment.hidden.contains("h");
        (is_hour && is_unset() && !self.names.globals.has_failed("h")).then(|| {
            Node::new(Op::Constant(Value::measured(1.into(), "h")), operand.span)
                .noted("h is read as the hour, as no variable h is set")
        })
    }

    /// Among quantities, an `e` that is no base of an exponential may be meant as the elementary charge.
    pub(super) fn note_euler(&self, expr: &Expr) {
        let is_e = |part: &Expr| match &part.kind {
            Kind::Power(base, exponent) => {
                base.name() == Some("e") && exponent.literal().is_some_and(|power| power.is(2) || power.is(4))
            }
            _ => part.name() == Some("e"),
        };
        let has_factor = |part: &Expr| {
            matches!(part.kind, Kind::Chain(..) | Kind::Measure(..)) && part.children().into_iter().any(is_e)
        };
        if self.among_quantities && expr.parts().into_iter().any(has_factor) {
            self.context.note("e is Euler's number, 2.718...; the charge is elementary_charge");
        }
    }
}
