//! Calls that bind variables in a formula. Each form says which arguments are formulas, which name the variables
//! and which are plain values, and `bind_formula` does the rest.

mod algebra;
mod equations;
mod integrals;
mod variables;

use abacist_math::context::{Result, Span};
use abacist_math::formula::Style;

use super::{Binding, BoundName, Node, Op, Resolver, check_assignable};
use crate::builtin::{Form, Reading, Site};
use crate::syntax::notation::IMAGINARY_UNITS;
use crate::syntax::{Clause, Expr, Invocation, Kind};

/// The arguments of a call, sorted by their roles.
struct Roles<'e> {
    formula: &'e Expr,
    /// How the formula is read. The other arguments are read exactly, with the symbols of the place of the call.
    reading: Reading,
    variables: Vec<&'e str>,
    rest: Vec<&'e Expr>,
    notes: Vec<String>,
}

impl Resolver<'_> {
    fn bind_formula(&mut self, site: Site, mut roles: Roles<'_>, span: Span) -> Result<Op> {
        let is_derivative = matches!(site.builtin.form, Form::Derivative | Form::Gradient);
        let frozen = self.frozen_notes(roles.formula, &roles.variables);
        let takes_complex = site.builtin.name == "csolve";
        if roles.reading == Reading::Symbolic && !takes_complex {
            roles.notes.extend(self.doubts(roles.formula, &roles.variables));
        }
        let rest = self.scoped(|resolver| {
            if resolver.environment.reading == Reading::Numeric && roles.reading == Reading::Exact {
                resolver.environment.reading = Reading::Exact;
            }
            if site.builtin.form == Form::InVariables {
                resolver.environment.reading = Reading::Symbolic;
            }
            let value = |expr: &&Expr| match &expr.kind {
                Kind::Text(text) if site.builtin.takes_text => {
                    Ok(Node::new(Op::Constant(crate::value::Value::text(text)), expr.span))
                }
                _ => resolver.expression(expr),
            };
            roles.rest.iter().map(value).collect::<Result<Vec<_>>>()
        })?;
        let binding = self.scoped(|resolver| {
            // A derivative is taken at the value of a variable. Any other result keeps its symbol, unless that is a local.
            let point = |name: &&str| {
                let is_point = resolver.local(name).is_some() || (is_derivative && resolver.has_value(name));
                resolver.variable(name, span).filter(|_| is_point)
            };
            let (points, mut variables): (Vec<_>, _) = (roles.variables.iter().map(point).collect(), Vec::new());
            for (name, point) in roles.variables.iter().zip(points) {
                if is_derivative && resolver.local(name).is_none() {
                    resolver.environment.hidden.insert((*name).into());
                }
                let is_absent = point.is_some() && frozen.is_empty() && !roles.formula.mentions(name);
                variables.push(BoundName {
                    symbol: resolver.symbol_named(name),
                    slot: resolver.bind_name(name, true)?,
                    point,
                    is_absent,
                });
            }
            resolver.environment.reading = roles.reading;
            resolver.environment.takes_complex = takes_complex;
            let saw_before = std::mem::take(&mut resolver.saw_symbol);
            let formula = resolver.expression(roles.formula)?;
            let had_symbols = resolver.saw_symbol;
            resolver.saw_symbol |= saw_before;
            Ok(Binding { site, formula, variables, rest, style: style_of(roles.formula), had_symbols })
        })?;
        let notes = roles.notes.into_iter().chain(frozen).rev();
        Ok(notes.fold(Node::new(Op::Bind(Box::new(binding)), span), Node::noted).op)
    }

    /// The name of an unknown, which may be quoted.
    fn unknown<'e>(&self, site: &Site, expr: &'e Expr) -> Result<&'e str> {
        let name = if let Kind::Text(name) = &expr.kind { Some(name.as_str()) } else { expr.ungrouped().name() };
        let name = name.ok_or_else(|| site.needs("a name as its unknown").within(expr.span))?;
        check_assignable(name).map_err(|error| error.at(expr.span))?;
        Ok(name)
    }

    /// The names in the expressions that have no value, in alphabetical order.
    fn unknowns(&self, exprs: &[Expr]) -> Vec<String> {
        let mut names: Vec<String> = exprs.iter().flat_map(|expr| self.unknowns_in(expr)).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    fn unknowns_in(&self, expr: &Expr) -> Vec<String> {
        let globals = self.names.globals;
        let mut names: Vec<String> = expr.children().into_iter().flat_map(|child| self.unknowns_in(child)).collect();
        match &expr.kind {
            // The bare name of a function stands for that function of its parameters.
            Kind::Name(name) if !self.has_value(name) => match globals.definition(name) {
                Some(definition) => names.extend(definition.parameter_names().map(String::from)),
                None if self.is_physical(name) && name.len() > 1 => {}
                None => names.push(name.clone()),
            },
            Kind::Name(name) if self.local(name).is_none() => {
                let symbols = globals.value(name).map(|value| value.symbols()).unwrap_or_default();
                names.extend(symbols.iter().map(|symbol| symbol.name.to_string()).filter(|name| !self.has_value(name)));
            }
            Kind::Comprehension(_, clauses) => {
                for clause in clauses {
                    if let Clause::For(pattern, _) = clause {
                        names.retain(|name| pattern.names().iter().all(|(bound, _)| bound != name));
                    }
                }
            }
            _ => {}
        }
        names
    }

    fn only_unknown(&self, site: &Site, expr: &Expr, example: &str) -> Result<String> {
        let mut names = self.unknowns(std::slice::from_ref(expr));
        if site.builtin.name == "csolve" && names.len() > 1 {
            names.retain(|name| !IMAGINARY_UNITS.contains(&name.as_str()));
        }
        let only = names.pop().filter(|_| names.is_empty());
        only.ok_or_else(|| site.needs("to be told its unknown").hint(format!("write {}({example})", site.builtin.name)))
    }

    /// The expression, or if it is the bare name of a defined function, that function of the unknowns.
    fn applied(&self, expr: &Expr, unknowns: &[&str]) -> Expr {
        let name = expr.name().filter(|name| !unknowns.contains(name) && self.variable(name, expr.span).is_none());
        match name.and_then(|name| self.names.globals.definition(name)) {
            Some(definition) if definition.parameters.len() == unknowns.len() => {
                let arguments = unknowns.iter().map(|name| Expr { kind: Kind::Name((*name).into()), span: expr.span });
                Invocation::expr(&definition.name, arguments.collect(), expr.span)
            }
            _ => expr.clone(),
        }
    }
}

/// The items of a list that is the only argument, or else the arguments.
fn spread(arguments: &[Expr]) -> &[Expr] {
    if let [only] = arguments { only.items().unwrap_or(arguments) } else { arguments }
}

/// The habits of the input, which a formula in the answer keeps.
fn style_of(expr: &Expr) -> Style {
    let parts = expr.parts();
    let is_log =
        |part: &&Expr| matches!(&part.kind, Kind::Call(call) if call.name == "log" && call.arguments.len() == 1);
    Style {
        writes_log: parts.iter().any(is_log),
        writes_decimals: parts.iter().filter_map(|part| part.literal()).any(|number| !number.is_int()),
        ..Style::default()
    }
}
