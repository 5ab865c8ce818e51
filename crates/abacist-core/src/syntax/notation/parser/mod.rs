//! From tokens to a tree, by precedence climbing.

mod amounts;
mod calculus;
mod callbacks;
mod calls;
mod complex;
mod conversions;
mod dates;
mod doubts;
mod fields;
mod foreign_operators;
mod formula_units;
mod latex;
mod measures;
mod operators;
mod percent;
mod prepare;
mod primary;
mod rates;
mod statement;
mod unit_or_variable;
mod unit_words;

use std::collections::HashSet;

pub use prepare::{currency, currency_of_sign};

use abacist_math::context::{Budget, Error, Result, Span, grouped, quote};

pub use foreign_operators::{is_decimal, is_mask};

use super::blocks::refuse_block;
use super::lexer::{Lexeme, Token, lex_in};
use crate::syntax::notation::{Dialect, Mode, Scope};
use crate::syntax::{Expr, Invocation, Kind, Statement};

/// Words that end an operand. At the start of one they are ordinary names.
const KEYWORDS: [&str; 13] = ["and", "or", "not", "if", "else", "for", "in", "to", "mod", "of", "off", "xor", "per"];

pub struct Parsed {
    pub statement: Statement,
    /// The readings that were chosen.
    pub notes: Vec<String>,
}

/// What a lone `=` means inside the current call.
#[derive(Clone, Copy, PartialEq)]
enum Equals {
    Keyword,
    Equation,
    Comparison,
}

/// What the enclosing constructs change about the grammar.
#[derive(Clone, Copy)]
struct Context {
    equals: Equals,
    /// No name is a unit, and an unknown one is a symbol.
    in_formula: bool,
    /// `|` closes an absolute value.
    in_bars: bool,
    /// `dx` ends the operand.
    in_integral: bool,
}

struct Parser<'a> {
    source: &'a str,
    lexemes: Vec<Lexeme>,
    end: Lexeme,
    /// For each opening bracket, where it closes and whether it holds a comma.
    brackets: Vec<Option<(usize, bool)>>,
    at: usize,
    depth: usize,
    /// How many operators have been turned into calls.
    wrappings: usize,
    /// Names that the statement itself binds, wherever it does so.
    bound: HashSet<String>,
    /// The tokens that are units although they are in a formula.
    formula_units: HashSet<usize>,
    /// Whether the statement starts with `const`, `let` or `var`.
    declares: bool,
    context: Context,
    mode: Mode,
    dialect: Dialect,
    notes: Vec<String>,
    scope: &'a dyn Scope,
    budget: &'a Budget,
}

/// Reads the statement at `span` of `source`. `shown` carries a dialect from one statement of a call to the next.
pub fn parse(
    source: &str,
    span: Span,
    mode: Mode,
    shown: &mut Dialect,
    scope: &dyn Scope,
    budget: &Budget,
) -> Result<Parsed> {
    let limit = budget.limits.statement_chars;
    if span.of(source).chars().nth(limit).is_some() {
        return Err(Error::limit(format!(
            "the statement is too long: over the limit of {} characters",
            grouped(limit)
        ))
        .at(span));
    }
    refuse_block(source, span)?;
    let inherited = Dialect { spreadsheet: false, latex: false, currency: None, ..*shown };
    let mut parser = Parser::new(source, span, mode, inherited, scope, budget)?;
    parser.prepare()?;
    if let Some((earlier, current)) =
        shown.currency.zip(parser.dialect.currency).filter(|(earlier, current)| earlier != current)
    {
        parser.note(format!("the signs {earlier} and {current} are both dropped: nothing converts between currencies"));
    } else if let Some((earlier, current)) =
        shown.currency_code.zip(parser.dialect.currency_code).filter(|(earlier, current)| earlier != current)
    {
        parser.note(format!("{earlier} and {current} are both dropped: nothing converts between currencies"));
    }
    let statement = parser.statement();
    // Signs such as `&&` say nothing about later statements, as many languages have them.
    let javascript = shown.javascript || parser.declares || parser.dialect.big_int;
    *shown = Dialect {
        javascript,
        only_javascript: shown.only_javascript,
        currency: parser.dialect.currency.or(shown.currency),
        currency_code: parser.dialect.currency_code.or(shown.currency_code),
        ..parser.dialect
    };
    Ok(Parsed { statement: statement?, notes: parser.notes })
}

impl<'a> Parser<'a> {
    fn new(
        source: &'a str,
        span: Span,
        mode: Mode,
        dialect: Dialect,
        scope: &'a dyn Scope,
        budget: &'a Budget,
    ) -> Result<Self> {
        let lexed = lex_in(dialect, source, span, scope, budget)?;
        Ok(Self {
            source,
            lexemes: lexed.lexemes,
            end: Lexeme { token: Token::End, span: Span::new(span.end, span.end), spaced: true, is_money: false },
            brackets: Vec::new(),
            at: 0,
            depth: 0,
            wrappings: 0,
            bound: HashSet::new(),
            formula_units: HashSet::new(),
            declares: false,
            context: Context {
                equals: Equals::Keyword,
                in_formula: mode == Mode::Formula,
                in_bars: false,
                in_integral: false,
            },
            mode,
            dialect: lexed.dialect,
            notes: lexed.notes,
            scope,
            budget,
        })
    }

    fn lexeme(&self, index: usize) -> &Lexeme {
        self.lexemes.get(index).unwrap_or(&self.end)
    }

    fn peek(&self, ahead: usize) -> &Lexeme {
        self.lexeme(self.at + ahead)
    }

    fn previous(&self) -> &Lexeme {
        self.lexeme(self.at.wrapping_sub(1))
    }

    /// Where the bracket at `index` closes, and whether it holds a comma outside inner brackets.
    fn bracket(&self, index: usize) -> Option<(usize, bool)> {
        self.brackets.get(index).copied().flatten()
    }

    fn advance(&mut self) -> Span {
        self.at += 1;
        self.previous().span
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let found = self.peek(0).is(symbol);
        self.at += usize::from(found);
        found
    }

    fn eat_word(&mut self, word: &str) -> bool {
        let found = self.peek(0).is_word(word);
        self.at += usize::from(found);
        found
    }

    /// Moves past `word`, which is a symbol or a keyword.
    fn expect(&mut self, word: &str) -> Result<()> {
        if self.eat(word) || self.eat_word(word) { Ok(()) } else { Err(self.unexpected(&format!("\"{word}\""))) }
    }

    fn written(&self, span: Span) -> String {
        quote(span.of(self.source))
    }

    fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// A node that runs from `start` to the last token read.
    fn node(&self, start: Span, kind: Kind) -> Expr {
        Expr { kind, span: start.to(self.previous().span) }
    }

    /// A call of the built-in function that a sign or a phrase stands for, as `!` does for `factorial`.
    fn notation(&self, name: &str, start: Span, arguments: Vec<Expr>) -> Expr {
        self.node(start, Invocation::expr(name, arguments, start).kind)
    }

    fn is_variable(&self, name: &str) -> bool {
        self.bound.contains(name) || self.scope.is_variable(name)
    }

    fn is_keyword(lexeme: &Lexeme) -> bool {
        KEYWORDS.iter().any(|keyword| lexeme.is_word(keyword))
    }

    /// Whether an operand with no sign starts at this index.
    fn starts_operand(&self, index: usize) -> bool {
        let lexeme = self.lexeme(index);
        match &lexeme.token {
            Token::Number(_) | Token::Text(_) | Token::Date(_) => true,
            Token::Name(name) => self.is_variable(name) || !(Self::is_keyword(lexeme) || self.is_as(index)),
            Token::Symbol(symbol) => ["(", "[", "{", "√", "∛", "⌊", "⌈"].contains(symbol),
            Token::End => false,
        }
    }

    /// Whether an operand ends with the token at this index.
    fn ends_operand(&self, index: usize) -> bool {
        match self.lexeme(index).token {
            Token::Symbol(symbol) => [")", "]", "}", "!", "⌋", "⌉"].contains(&symbol),
            _ => self.starts_operand(index),
        }
    }

    /// Counts one more level of nesting, until the enclosing `nested` ends.
    fn deepen(&mut self) -> Result<()> {
        self.depth += 1;
        self.budget.step()?;
        self.budget.allow_depth(self.depth).map_err(|error| error.at(self.peek(0).span))
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.nested_in(self.context, parse)
    }

    fn nested_in<T>(&mut self, context: Context, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = (self.depth, std::mem::replace(&mut self.context, context));
        self.deepen()?;
        let parsed = parse(self)?;
        (self.depth, self.context) = outer;
        Ok(parsed)
    }

    /// The error for the token here, where `wanted` should have been.
    fn unexpected(&self, wanted: &str) -> Error {
        let lexeme = self.peek(0);
        let shown = self.written(lexeme.span);
        let error = Error::new(format!("unexpected \"{shown}\"")).at(lexeme.span);
        match &lexeme.token {
            Token::End => {
                Error::new("unexpected end of the expression").at(lexeme.span).hint(format!("expected {wanted}"))
            }
            Token::Number(_) if self.previous().number().is_some() => {
                let is_group = shown.chars().take_while(char::is_ascii_digit).count() == 3
                    && Span::new(self.previous().span.end, lexeme.span.start).of(self.source) == " ";
                let advice = if is_group { "group thousands with commas, not plain spaces, or write a list as [120, 150]" } else { "a list is [12, 15]" };
                error.hint(format!("an operator is missing between two numbers; {advice}"))
            }
            Token::Number(_) | Token::Date(_) => {
                error.hint("an operator is missing before it, or this is prose and not an expression")
            }
            Token::Text(_) => Error::new(format!("Disallowed string {shown}")).at(lexeme.span),
            Token::Symbol(",") => {
                error.hint("commas do not separate statements: use a newline or \";\", or write a list as [a, b]")
            }
            Token::Symbol(":") | Token::Name(_) if self.lexemes.iter().any(|lexeme| lexeme.is_word("lambda")) => Error::new("Disallowed lambda as an argument")
                .at(lexeme.span)
                .hint("write the formula itself, as in integrate(x^2, x, 0, 1), nsolve(x^2 = 2, x, 1) or [2*x for x in xs]"),
            Token::Symbol(":") => Error::new("Disallowed range or ratio \":\"")
                .at(lexeme.span)
                .hint("in calculate, write range(1, 6) for 1 to 5, a/b for a ratio, and a time with two digits after the colon, as 3:05"),
            Token::Symbol("=") if self.mode != Mode::Full => super::disallowed("assignment or equation", lexeme.span),
            Token::Symbol("=") => error
                .hint("compare with ==, solve an equation with solve(2*x + 1 = 7, x), and assign one name a statement"),
            Token::Name(word) if word == "in" && self.peek(1).is("[") => {
                error.hint("to look for a value in a list, write any(k == 3 for k in [1, 2, 3])")
            }
            Token::Name(word) if word == "for" => {
                error.hint("put a comprehension in brackets, as in [2*x for x in range(5)]")
            }
            _ => error.hint(format!("expected {wanted}")),
        }
    }
}
