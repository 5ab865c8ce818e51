//! Calls: of functions that the input defines, and of built-ins.

use abacist_math::context::{Error, NonFinite, Result, Span, quote};

use super::{BuiltinCall, Node, Op, Resolver, python_lists};
use crate::builtin::{Builtin, Form, Site, Written};
use crate::dates;
use crate::syntax::notation::{Scope, separated_note};
use crate::syntax::{Binary, Comparison, Definition, Expr, Invocation, Kind, Unary};
use crate::value::{Flavour, Value};

impl BuiltinCall {
    pub(super) fn plain(site: Site, arguments: Vec<Node>) -> Self {
        Self { site, arguments, keywords: Vec::new(), hint: None }
    }
}

fn written(expr: &Expr) -> Written {
    match &expr.ungrouped().kind {
        Kind::Number(number) => Written::Literal(number.clone()),
        Kind::Unary(Unary::Negate, inner) if let Some(number) = inner.literal() => Written::Literal(number.clone()),
        Kind::List(items) | Kind::Tuple(items) if !items.is_empty() && items.iter().all(Expr::is_percent) => {
            Written::Percentage
        }
        Kind::Compare(_, rest) if !matches!(rest[..], [(Comparison::Equal, _)]) => Written::Inequality,
        Kind::Logic(..) => Written::Inequality,
        _ if expr.is_percent() => Written::Percentage,
        _ => Written::Other,
    }
}

impl Resolver<'_> {
    /// The built-in that a spelling means, unless the input has defined a function of that name.
    pub(super) fn builtin(&self, spelling: &str) -> Option<&'static Builtin> {
        (self.names.library.find)(spelling).filter(|_| self.names.globals.definition(spelling).is_none())
    }

    pub(super) fn site(&self, builtin: &'static Builtin, call: &Invocation) -> Site {
        Site::new(builtin, &call.name, self.environment.reading, call.arguments.iter().map(written).collect())
    }

    pub(super) fn call(&mut self, call: &Invocation, span: Span) -> Result<Op> {
        self.unhinted_call(call, span).map_err(|error| match &call.grouped_digits {
            Some(digits) if error.span().is_none() && error.is_mistake() => error.hint(separated_note(digits)),
            _ => error,
        })
    }

    fn unhinted_call(&mut self, call: &Invocation, span: Span) -> Result<Op> {
        if let Some(definition) = self.names.globals.definition(&call.name) {
            return self.defined_call(definition, call);
        }
        self.refuse_late_factor(call)?;
        if let Some(meant) = self.respelled(call) {
            return self.unhinted_call(&meant, span);
        }
        let builtin = self.builtin(self.function_of(call));
        let builtin = builtin.ok_or_else(|| self.unknown_function(&call.name).at(call.name_span))?;
        super::homes::check_arguments(builtin, call)?;
        if matches!(builtin.form, Form::Fold(_)) && call.keywords.iter().any(|(keyword, _)| keyword == "axis") {
            return self.builtin_call(builtin, call).map(Op::Builtin);
        }
        if !matches!(builtin.form, Form::Plain | Form::Power | Form::Range) {
            builtin.check_count(call.arguments.len(), call.keywords.first().map(|(keyword, _)| keyword.as_str()))?;
        }
        let (site, arguments) = (self.site(builtin, call), &call.arguments[..]);
        let special = match (builtin.form, arguments) {
            (Form::Algebra, _) => Some(self.algebra(site, arguments, span)?),
            (Form::InVariables | Form::Gradient, _) => Some(self.in_variables(site, arguments, span)?),
            (Form::Derivative, _) => Some(self.derivative(site, arguments, span)?),
            (Form::Integral, _) => Some(self.integral(site, arguments, span)?),
            (Form::Equations, _) => Some(self.equations(site, arguments, span)?),
            (Form::Optimum, _) => Some(self.optimum(site, arguments, span)?),
            (Form::Root, _) => Some(self.root(site, arguments, span)?),
            (Form::Fold(fold), _) => self.fold(fold, site, call, span)?,
            (Form::Reduce, _) => Some(self.reduction(&site, arguments)?),
            (Form::Conditional, [condition, then, otherwise @ ..]) => {
                let otherwise = otherwise.first().map(|otherwise| self.expression(otherwise)).transpose()?;
                let otherwise = otherwise.unwrap_or(Node::new(Op::Constant(Value::Bool(false)), span));
                Some(Op::Conditional(Box::new([self.expression(condition)?, self.expression(then)?, otherwise])))
            }
            (Form::Cases, _) => Some(self.cases(&site, arguments, span)?),
            (Form::Fallback, [value, otherwise]) => {
                Some(Op::Fallback(Box::new([self.expression(value)?, self.cell(otherwise)?])))
            }
            (Form::Modulo, [value, modulus]) => Some(self.modulo(value, Binary::Modulo, modulus)?),
            _ => None,
        };
        special.map_or_else(|| self.builtin_call(builtin, call).map(Op::Builtin), Ok)
    }

    /// In `f(r) = P(1 + r)^2; P = 100`, the bracket was read as a call's, and as a factor it would group differently.
    fn refuse_late_factor(&self, call: &Invocation) -> Result<()> {
        let is_factor_now = !self.locals.is_empty()
            && call.arguments.len() == 1
            && call.keywords.is_empty()
            && self.names.globals.value(&call.name).is_some()
            && !self.names.function(&call.name).is_some_and(|function| function.wins_over_variable);
        if !is_factor_now {
            return Ok(());
        }
        let name = quote(&call.name);
        let error =
            Error::new(format!("{name} is a variable now, but {name}(...) was defined as a call before it was set"));
        Err(error.hint(format!("for a product, write {name}*(...), or set {name} before the definition")))
    }

    pub(super) fn builtin_call(&mut self, builtin: &'static Builtin, call: &Invocation) -> Result<Box<BuiltinCall>> {
        let mut argument = |expr: &Expr| match &expr.kind {
            Kind::Text(text) if builtin.takes_text => Ok(Node::new(Op::Constant(Value::text(text)), expr.span)),
            _ if let Some(parts) = python_lists::joined_argument(call, expr) => self.join(&parts, expr.span),
            _ if builtin.takes_text => self.cell(expr),
            _ => self.expression(expr),
        };
        let arguments = call.arguments.iter().map(&mut argument).collect::<Result<_>>()?;
        // In Python, `rcond=None` and its like ask for the default.
        let given = call.keywords.iter().filter(|(_, expr)| expr.name() != Some("None"));
        let keywords = given.map(|(keyword, expr)| Ok((keyword.clone(), argument(expr)?))).collect::<Result<_>>()?;
        Ok(Box::new(BuiltinCall {
            site: self.site(builtin, call),
            arguments,
            keywords,
            hint: call.grouped_digits.as_deref().map(separated_note),
        }))
    }

    /// An argument that may be text, or a list that holds text. A date in quotes is a date.
    pub(super) fn cell(&mut self, expr: &Expr) -> Result<Node> {
        let (items, flavour) = match &expr.kind {
            Kind::Text(text) if !dates::is_iso(text) && !dates::is_local(text) => {
                return Ok(Node::new(Op::Constant(Value::text(text)), expr.span));
            }
            Kind::List(items) => (items, Flavour::Plain),
            Kind::Call(call)
                if call.name.trim_start_matches('\\') == "np.array"
                    && let [Expr { kind: Kind::List(items), .. }] = &call.arguments[..] =>
            {
                (items, Flavour::Array)
            }
            _ => return self.expression(expr),
        };
        let items = items.iter().map(|item| self.cell(item)).collect::<Result<_>>()?;
        Ok(Node::new(Op::Vector(items, flavour), expr.span))
    }

    /// `IFS` as one conditional inside another.
    fn cases(&mut self, site: &Site, arguments: &[Expr], span: Span) -> Result<Op> {
        let (pairs, []) = arguments.as_chunks::<2>() else { return Err(site.needs("a value after each condition")) };
        self.context.budget.allow_depth(pairs.len())?;
        let none = Op::Fail(Error::undefined(NonFinite::NaN, "IFS has no value, as none of its conditions holds"));
        pairs.iter().rev().try_fold(none, |op, [condition, value]| {
            Ok(Op::Conditional(Box::new([self.expression(condition)?, self.cell(value)?, Node::new(op, span)])))
        })
    }

    fn defined_call(&mut self, definition: &Definition, call: &Invocation) -> Result<Op> {
        let by_keyword = definition.parameters.iter().skip(call.arguments.len()).map_while(|parameter| {
            let is_named = |keyword: &str| matches!(parameter.names()[..], [(name, _)] if name == keyword);
            call.keywords.iter().find(|(keyword, _)| is_named(keyword)).map(|(_, expr)| expr)
        });
        let (arguments, count) =
            (self.expressions(call.arguments.iter().chain(by_keyword))?, definition.parameters.len());
        if arguments.len() != count || call.arguments.len() + call.keywords.len() != count {
            let (name, plural) = (quote(&definition.name), if count == 1 { "" } else { "s" });
            let names: Vec<&str> = definition.parameter_names().collect();
            return Err(Error::of_type(format!(
                "{name} takes {count} argument{plural} ({})",
                quote(&names.join(", "))
            )));
        }
        Ok(Op::Call(self.instance(&definition.name), arguments))
    }
}
