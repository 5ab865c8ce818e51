//! Expressions.

use std::rc::Rc;

use abacist_math::context::{Result, Span};
use abacist_math::formula::Comparison;

use super::{Attribute, Call, Collection, Lowering, Piece, Python, Test, constant, node};
use crate::resolve::{Node, Op};
use crate::syntax::Connective;
use crate::syntax::python::ast::{self, CmpOp, Expr, Operator, UnaryOp};
use crate::syntax::python::{left_out, number, span, syntax_error};
use crate::value::object::Sign;
use crate::value::{Binary, Value};

pub fn operator(operator: Operator) -> Binary {
    match operator {
        Operator::Add => Binary::Add,
        Operator::Sub => Binary::Subtract,
        Operator::Mult => Binary::Multiply,
        Operator::MatMult => Binary::MatrixMultiply,
        Operator::Div => Binary::Divide,
        Operator::Mod => Binary::Modulo,
        Operator::Pow => Binary::Power,
        Operator::LShift => Binary::ShiftLeft,
        Operator::RShift => Binary::ShiftRight,
        Operator::BitOr => Binary::BitOr,
        Operator::BitXor => Binary::BitXor,
        Operator::BitAnd => Binary::BitAnd,
        Operator::FloorDiv => Binary::FloorDivide,
    }
}

fn test(operator: CmpOp) -> Test {
    match operator {
        CmpOp::Eq => Test::Compare(Comparison::Equal),
        CmpOp::NotEq => Test::Compare(Comparison::NotEqual),
        CmpOp::Lt => Test::Compare(Comparison::Less),
        CmpOp::LtE => Test::Compare(Comparison::LessOrEqual),
        CmpOp::Gt => Test::Compare(Comparison::Greater),
        CmpOp::GtE => Test::Compare(Comparison::GreaterOrEqual),
        CmpOp::Is | CmpOp::IsNot => Test::Is(operator == CmpOp::Is),
        CmpOp::In | CmpOp::NotIn => Test::In(operator == CmpOp::In),
    }
}

pub fn call(callee: Node, arguments: Vec<Node>, at: Span) -> Node {
    node(Python::Call(Box::new(Call { callee, arguments, keywords: Vec::new(), is_plain: true })), at)
}

pub fn attribute(object: Node, name: &str, at: Span) -> Node {
    node(Python::Attribute(Box::new(Attribute { object, name: name.into(), cache: Default::default() })), at)
}

impl<'a> Lowering<'a> {
    pub(super) fn expressions(&mut self, exprs: &'a [Expr]) -> Result<Vec<Node>> {
        exprs.iter().map(|expr| self.expression(expr)).collect()
    }

    /// An expression that is `None` where it is left out.
    pub(super) fn optional(&mut self, expr: Option<&'a Expr>, at: Span) -> Result<Node> {
        expr.map_or(Ok(constant(Value::None, at)), |expr| self.expression(expr))
    }

    fn boxed(&mut self, expr: &'a Expr) -> Result<Box<Node>> {
        self.expression(expr).map(Box::new)
    }

    fn both(&mut self, left: &'a Expr, right: &'a Expr) -> Result<Box<[Node; 2]>> {
        Ok(Box::new([self.expression(left)?, self.expression(right)?]))
    }

    pub(super) fn expression(&mut self, expr: &'a Expr) -> Result<Node> {
        self.context.budget.tick()?;
        let at = span(expr);
        let op = match expr {
            Expr::NumberLiteral(_) => {
                let value = number(at.of(self.source), &self.context.budget).map_err(|error| error.at(at))?;
                return Ok(constant(value, at));
            }
            Expr::StringLiteral(text) => return Ok(constant(Value::text(text.value.to_str()), at)),
            Expr::BooleanLiteral(truth) => return Ok(constant(Value::Bool(truth.value), at)),
            Expr::NoneLiteral(_) => return Ok(constant(Value::None, at)),
            Expr::EllipsisLiteral(_) => {
                return Ok(attribute(constant(Value::Module(self.surface.builtins), at), "Ellipsis", at));
            }
            Expr::Name(name) => return Ok(self.load(&name.id, at)),
            Expr::Attribute(member) => return Ok(attribute(self.expression(&member.value)?, &member.attr, at)),
            Expr::BinOp(binary) => return self.chain(binary),
            Expr::Lambda(lambda) => return self.lambda(lambda),
            Expr::Generator(generator) => return self.generator(generator),
            Expr::UnaryOp(unary) => match unary.op {
                UnaryOp::Not => Python::Not(self.boxed(&unary.operand)?),
                UnaryOp::USub => match self.expression(&unary.operand)? {
                    Node { op: Op::Constant(Value::Number(number)), .. } => {
                        return Ok(constant(number.neg(&self.context.budget)?.into(), at));
                    }
                    operand => Python::Unary(Sign::Minus, Box::new(operand)),
                },
                UnaryOp::UAdd => Python::Unary(Sign::Plus, self.boxed(&unary.operand)?),
                UnaryOp::Invert => Python::Unary(Sign::Invert, self.boxed(&unary.operand)?),
            },
            Expr::BoolOp(logic) => {
                let connective = if logic.op == ast::BoolOp::And { Connective::And } else { Connective::Or };
                Python::Logic(connective, self.expressions(&logic.values)?)
            }
            Expr::Compare(compare) => match (&compare.ops[..], &compare.comparators[..]) {
                ([only], [right]) => Python::Test(test(*only), self.both(&compare.left, right)?),
                (tests, operands) => {
                    let (first, operands) = (self.boxed(&compare.left)?, self.expressions(operands)?);
                    Python::TestChain(first, tests.iter().copied().map(test).zip(operands).collect())
                }
            },
            Expr::If(choice) => Python::Conditional(Box::new([
                self.expression(&choice.test)?,
                self.expression(&choice.body)?,
                self.expression(&choice.orelse)?,
            ])),
            Expr::Named(named) => Python::Named(Box::new((self.place(&named.target)?, self.expression(&named.value)?))),
            Expr::List(list) => Python::Display(Collection::List, self.items(&list.elts)?),
            Expr::Tuple(tuple) => {
                let items = self.items(&tuple.elts)?;
                let known = |item: &Node| if let Op::Constant(value) = &item.op { Some(value.clone()) } else { None };
                match items.iter().map(known).collect() {
                    Some(values) => return Ok(constant(Value::tuple(values), at)),
                    None => Python::Display(Collection::Tuple, items),
                }
            }
            Expr::Set(set) => Python::Display(Collection::Set, self.items(&set.elts)?),
            Expr::Dict(dict) => {
                let entry = |item: &'a ast::DictItem| {
                    Ok((item.key.as_ref().map(|key| self.expression(key)).transpose()?, self.expression(&item.value)?))
                };
                Python::Dict(dict.items.iter().map(entry).collect::<Result<_>>()?)
            }
            Expr::ListComp(list) => self.comprehension(Collection::List, &[&list.elt], &list.generators)?,
            Expr::SetComp(set) => self.comprehension(Collection::Set, &[&set.elt], &set.generators)?,
            Expr::DictComp(ast::ExprDictComp { key: Some(key), value, generators, .. }) => {
                self.comprehension(Collection::Dict, &[key, value], generators)?
            }
            Expr::Subscript(item) => Python::Item(self.both(&item.value, &item.slice)?),
            Expr::Slice(slice) => {
                let [start, stop, step] =
                    [&slice.lower, &slice.upper, &slice.step].map(|bound| self.optional(bound.as_deref(), at));
                let bounds = [start?, stop?, step?];
                if let [Op::Constant(start), Op::Constant(stop), Op::Constant(step)] =
                    bounds.each_ref().map(|bound| &bound.op)
                {
                    return Ok(constant(Value::Slice([start.clone(), stop.clone(), step.clone()].into()), at));
                }
                Python::Slice(Box::new(bounds))
            }
            Expr::Call(call) => self.call(call)?,
            Expr::FString(text) => Python::Format(self.f_string(text)?),
            Expr::Yield(_) | Expr::YieldFrom(_) => {
                return Err(left_out(
                    "a yield inside an expression",
                    "make it a statement, or assign it to a name",
                    at,
                ));
            }
            Expr::BytesLiteral(_) => return Err(left_out("bytes", "use a str or a list of ints", at)),
            Expr::Await(_) => return Err(left_out("async", "call the function", at)),
            Expr::Starred(_) | Expr::DictComp(_) | Expr::TString(_) | Expr::IpyEscapeCommand(_) => {
                return Err(syntax_error("invalid syntax", at));
            }
        };
        Ok(node(op, at))
    }

    /// Expressions of which any may be starred.
    fn items(&mut self, exprs: &'a [Expr]) -> Result<Vec<Node>> {
        let item = |expr: &'a Expr| match expr {
            Expr::Starred(star) => Ok(node(Python::Spread(self.boxed(&star.value)?), span(expr))),
            _ => self.expression(expr),
        };
        exprs.iter().map(item).collect()
    }

    fn chain(&mut self, last: &'a ast::ExprBinOp) -> Result<Node> {
        let mut links: Vec<_> = std::iter::successors(Some(last), |link| link.left.as_bin_op_expr()).collect();
        links.reverse();
        let lowered = match links[..] {
            [only] => Python::Binary(operator(only.op), self.both(&only.left, &only.right)?),
            _ => {
                let first = self.boxed(&links[0].left)?;
                let rest = links.iter().map(|link| Ok((operator(link.op), self.expression(&link.right)?)));
                Python::Chain(first, rest.collect::<Result<_>>()?)
            }
        };
        for name in links.iter().flat_map(|link| [&link.left, &link.right]).filter_map(|expr| expr.as_name_expr()) {
            self.globals.get_mut(name.id.as_str()).into_iter().for_each(|global| global.is_operand = true);
        }
        let lowered = node(lowered, span(last));
        Ok(match links.iter().any(|link| self.looks_like_power(link)) {
            true => lowered.noted("^ is xor in Python; for a power write **"),
            false => lowered,
        })
    }

    /// As `x^2` and `10^6 + 1` do. Work on bits mostly has a name, a mask or 1 after the operator.
    fn looks_like_power(&self, link: &ast::ExprBinOp) -> bool {
        let leftmost = std::iter::successors(Some(&*link.right), |expr| Some(&*expr.as_bin_op_expr()?.left)).last();
        let decimal = |expr: &Expr| span(expr).of(self.source).parse::<u32>().ok();
        let is_shift =
            link.right.as_bin_op_expr().is_some_and(|right| matches!(right.op, Operator::LShift | Operator::RShift));
        link.op == Operator::BitXor
            && !is_shift
            && (leftmost.and_then(decimal).is_some_and(|exponent| (2..100).contains(&exponent))
                || matches!(decimal(&link.left), Some(2 | 10)))
    }

    fn call(&mut self, call: &'a ast::ExprCall) -> Result<Python> {
        let ast::Arguments { args, keywords, .. } = &call.arguments;
        let is_plain = keywords.is_empty() && !args.iter().any(Expr::is_starred_expr);
        let callee = self.dotted_function(&call.func).map_or_else(|| self.expression(&call.func), Ok)?;
        let arguments = self.items(args)?;
        let keyword = |keyword: &'a ast::Keyword| {
            Ok((keyword.arg.as_ref().map(|name| Rc::new(name.to_string().into())), self.expression(&keyword.value)?))
        };
        let keywords = keywords.iter().map(keyword).collect::<Result<_>>()?;
        Ok(Python::Call(Box::new(Call { callee, arguments, keywords, is_plain })))
    }

    fn f_string(&mut self, text: &'a ast::ExprFString) -> Result<Vec<Piece>> {
        let mut pieces = Vec::new();
        for part in &text.value {
            match part {
                ast::FStringPart::Literal(literal) => pieces.push(Piece::Literal(literal.as_str().into())),
                ast::FStringPart::FString(part) => pieces.extend(self.pieces(&part.elements)?),
            }
        }
        Ok(pieces)
    }

    fn pieces(&mut self, elements: &'a [ast::InterpolatedStringElement]) -> Result<Vec<Piece>> {
        let mut pieces = Vec::new();
        for element in elements {
            match element {
                ast::InterpolatedStringElement::Literal(literal) => {
                    pieces.push(Piece::Literal(literal.value.to_string()))
                }
                ast::InterpolatedStringElement::Interpolation(field) => {
                    pieces.extend(field.debug_text.as_ref().map(|text| Piece::Literal(text.as_str().into())));
                    let shows_repr = field.debug_text.is_some() && field.format_spec.is_none();
                    pieces.push(Piece::Field {
                        value: self.expression(&field.expression)?,
                        conversion: field.conversion.to_char().or(shows_repr.then_some('r')),
                        spec: field.format_spec.as_ref().map_or(Ok(Vec::new()), |spec| self.pieces(&spec.elements))?,
                    });
                }
            }
        }
        Ok(pieces)
    }
}
