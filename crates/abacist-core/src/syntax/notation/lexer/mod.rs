//! From characters to tokens.

mod commas;
mod comments;
mod dates;
mod grouping;
mod latex;
mod names;
mod numbers;
mod tokens;

use abacist_math::context::{Budget, Error, Result, Span};
use commas::Bracket;
pub use commas::separated_note;
pub use comments::radix_mark;
pub use names::check_name;
pub use numbers::has_radix_prefix;
pub use tokens::{Lexeme, Token};
use tokens::{SIGNS_FOR_NAMES, SYMBOLS};

use super::characters::{self, fold, is_space, starts_name};
use super::parser::currency_of_sign;
use super::table_text::TableText;
use super::{Dialect, Scope};

pub struct Lexed {
    pub lexemes: Vec<Lexeme>,
    pub notes: Vec<String>,
    pub dialect: Dialect,
}

struct Lexer<'a> {
    source: &'a str,
    /// Folded characters, each with its place in the source.
    chars: Vec<(usize, char)>,
    end: usize,
    at: usize,
    spaced: bool,
    brackets: Vec<Bracket>,
    local_dates: Vec<Span>,
    short_dates: Vec<Span>,
    scope: &'a dyn Scope,
    budget: &'a Budget,
    out: Lexed,
}

/// The tokens at `span` of `source`.
pub fn lex(source: &str, span: Span, scope: &dyn Scope, budget: &Budget) -> Result<Lexed> {
    lex_in(Dialect::default(), source, span, scope, budget)
}

/// The tokens of a statement in a call that has shown this dialect.
pub fn lex_in(dialect: Dialect, source: &str, span: Span, scope: &dyn Scope, budget: &Budget) -> Result<Lexed> {
    let mut chars = Vec::with_capacity(span.of(source).len());
    chars.extend(span.of(source).char_indices().map(|(index, c)| (span.start + index, fold(c))));
    let mut lexer = Lexer {
        source,
        chars,
        end: span.end,
        at: 0,
        spaced: false,
        brackets: Vec::new(),
        local_dates: Vec::new(),
        short_dates: Vec::new(),
        scope,
        budget,
        out: Lexed { lexemes: Vec::with_capacity(16), notes: Vec::new(), dialect },
    };
    while lexer.at < lexer.chars.len() {
        lexer.next_token()?;
    }
    lexer.check_local_dates()?;
    Ok(lexer.out)
}

impl Lexer<'_> {
    /// The character at an index, or a space past the end.
    fn char_at(&self, index: usize) -> char {
        self.chars.get(index).map_or(' ', |(_, c)| *c)
    }

    fn peek(&self, ahead: usize) -> char {
        self.char_at(self.at + ahead)
    }

    fn previous_char(&self) -> char {
        self.at.checked_sub(1).map_or(' ', |index| self.char_at(index))
    }

    fn looking_at(&self, text: &str) -> bool {
        text.chars().enumerate().all(|(ahead, c)| self.peek(ahead) == c)
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.looking_at(text);
        self.at += if found { text.chars().count() } else { 0 };
        found
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> String {
        let start = self.at;
        while self.at < self.chars.len() && wanted(self.peek(0)) {
            self.at += 1;
        }
        self.text(start, self.at)
    }

    fn text(&self, start: usize, end: usize) -> String {
        self.chars.get(start..end.min(self.chars.len())).unwrap_or_default().iter().map(|(_, c)| c).collect()
    }

    fn span(&self, start: usize, end: usize) -> Span {
        let place = |index: usize| self.chars.get(index).map_or(self.end, |(place, _)| *place);
        Span::new(place(start), place(end))
    }

    /// Adds the token that runs from `start` to here.
    fn push(&mut self, token: Token, start: usize) {
        let (span, spaced) = (self.span(start, self.at), std::mem::take(&mut self.spaced));
        let is_money = matches!(token, Token::Number(_)) && self.is_money(start, self.at);
        self.out.lexemes.push(Lexeme { token, span, spaced, is_money });
    }

    fn is_money(&self, start: usize, end: usize) -> bool {
        // A dollar sign after a number is the end of a LaTeX formula, and no currency.
        let before = start.checked_sub(1).map_or(' ', |index| self.char_at(index));
        let is_delimiter = before == '$' && start <= 2 && self.char_at(self.chars.len() - 1) == '$';
        (characters::is_currency(before) && !is_delimiter)
            || (characters::is_currency(self.char_at(end)) && self.char_at(end) != '$')
    }

    fn push_symbol(&mut self, symbol: &'static str, start: usize) {
        if self.track_brackets(symbol) {
            self.push(Token::Symbol(symbol), start);
        }
    }

    fn next_token(&mut self) -> Result<()> {
        let (start, c) = (self.at, self.peek(0));
        if is_space(c) || c == '`' {
            self.at += 1;
            self.spaced = true;
        } else if c == '#' {
            self.hash_comment()?;
        } else if c.is_ascii_digit() || (c == '.' && self.peek(1).is_ascii_digit()) {
            if !self.date()? {
                self.number()?;
            }
        } else if self.eat("∫") {
            self.out.dialect.latex = true;
            self.push(Token::Name("\\int".into()), start);
        } else if c == '\\' {
            self.command()?;
        } else if c == '_' && self.is_subscript_sign() {
            self.at += 1;
            self.push_symbol("_", start);
        } else if starts_name(c) {
            self.name()?;
        } else if let Some(unit) = self.feet_or_inches() {
            self.at += 1;
            self.push(Token::Name(unit.into()), start);
        } else if c == '"' || c == '\'' {
            self.quoted(c)?;
        } else if characters::is_currency(c) {
            self.currency_sign(c)?;
        } else if self.is_spread() {
            self.at += if c == '.' { 3 } else { 1 };
        } else if self.out.dialect.declares && self.looking_at("//") {
            self.slash_comment()?;
        } else if self.looking_at("..") || c == '…' {
            self.take_while(|c| c == '.' || c == '…');
            let error = Error::new("unexpected \"...\"").at(self.span(start, self.at));
            return Err(error.hint("write a repeating decimal as a fraction (4/3), and a series as sum(k, k, 1, 100)"));
        } else if let Some((_, symbol)) = SYMBOLS
            .iter()
            .find(|(spelling, _)| (!c.is_ascii() || spelling.as_bytes()[0] == c as u8) && self.eat(spelling))
        {
            let symbol = self.in_array_constant(self.in_matrix(symbol));
            self.push_symbol(symbol, start);
        } else if let Some((_, name)) = SIGNS_FOR_NAMES.iter().find(|(sign, _)| self.eat(sign)) {
            self.push(Token::Name((*name).into()), start);
        } else if characters::superscript(c).is_some() {
            self.superscript()?;
        } else if characters::fraction(c).is_some() {
            self.number()?;
        } else {
            let shown =
                if c.is_ascii_graphic() || c.escape_debug().len() == 1 { format!("{c} ") } else { String::new() };
            let error = Error::new(format!("unexpected character {shown}(U+{:04X})", u32::from(c)));
            let error = if c == '±' { error.hint("compute both, as in [a - b, a + b]") } else { error };
            return Err(error.at(self.span(start, start + 1)));
        }
        Ok(())
    }

    /// `Math.max(...xs)` and `gcd(*xs)`. A function of any number of values takes a list as it is.
    fn is_spread(&self) -> bool {
        let is_variadic = |name: &str| self.scope.function(name).is_some_and(|function| function.takes_list);
        let opens_call = matches!(&self.out.lexemes[..], [.., name, opener] if opener.is("(") && name.name().is_some_and(is_variadic));
        let is_bullet = characters::is_space(self.peek(1))
            && !characters::starts_name(self.peek(2))
            && !"[(".contains(self.peek(2));
        opens_call && (self.looking_at("...") || (self.looking_at("*") && !is_bullet))
    }

    /// The unit that the mark here stands for, in `5'11"` or `30°15'10"`.
    fn feet_or_inches(&self) -> Option<&'static str> {
        let is_inside =
            |index: &usize| *index < self.chars.len() && matches!(self.char_at(*index), '0'..='9' | '.' | ' ');
        let larger = self.out.lexemes.iter().rev().nth(1).and_then(Lexeme::name);
        match self.peek(0) {
            _ if !self.previous_char().is_ascii_digit() => None,
            '\'' if larger == Some("°") => Some("arcmin"),
            '"' if matches!(larger, Some("°" | "arcmin")) => Some("arcsec"),
            '\'' if self.text(self.at + 1, self.at + 5) == " to " => Some("ft"),
            '\'' => {
                (self.at + 1..).find(|index| !is_inside(index)).filter(|end| self.char_at(*end) == '"').map(|_| "ft")
            }
            '"' => Some("in"),
            _ => None,
        }
    }

    fn quoted(&mut self, mark: char) -> Result<()> {
        let (start, place) = (self.at, self.span(self.at, self.at).start);
        if let Some(table) = TableText::at(&self.source[..self.end], place) {
            let unclosed = || Error::new("the text of the table is never closed").at(self.span(start, start + 1));
            let text = table.unescaped().ok_or_else(unclosed)?;
            self.at = self.chars.partition_point(|(index, _)| *index < place + table.length);
            self.push(Token::Text(text), start);
            return Ok(());
        }
        self.at += 1;
        let text = self.take_while(|c| c != mark);
        if self.at >= self.chars.len() {
            let error = Error::new("Disallowed string: this quote is never closed").at(self.span(start, start + 1));
            return Err(error.hint("write feet and inches as 5 ft 11 in, and a transpose as transpose(A)"));
        }
        self.at += 1;
        self.push(Token::Text(text), start);
        Ok(())
    }

    /// Drops the sign. A dollar sign at each end of the statement is the delimiter of a formula.
    fn currency_sign(&mut self, sign: char) -> Result<()> {
        // In a rate such as `$/€`, both signs are units.
        let codes = currency_of_sign(sign).zip(currency_of_sign(self.peek(2)));
        if let Some((above, below)) =
            codes.filter(|(a, b)| a != b && self.peek(1) == '/' && !self.peek(3).is_ascii_digit())
        {
            for token in [Token::Name(above.into()), Token::Symbol("/"), Token::Name(below.into())] {
                self.at += 1;
                self.push(token, self.at - 1);
            }
            return Ok(());
        }
        let is_wrapped = self.char_at(0) == '$' && self.char_at(self.chars.len() - 1) == '$';
        let is_at_end = (self.at <= 1 && !self.peek(1).is_ascii_digit()) || self.at + 2 >= self.chars.len();
        let is_delimiter = sign == '$' && is_wrapped && is_at_end;
        if !is_delimiter && let Some(other) = self.out.dialect.currency.replace(sign).filter(|other| *other != sign) {
            let error =
                Error::new(format!("two currency signs, {other} and {sign}")).at(self.span(self.at, self.at + 1));
            return Err(error.hint("there are no exchange rates here: multiply by the rate yourself"));
        }
        self.at += 1;
        Ok(())
    }

    /// Reads `⁻¹²` as `^(-12)`.
    fn superscript(&mut self) -> Result<()> {
        let start = self.at;
        let raised: String = self
            .take_while(|c| characters::superscript(c).is_some())
            .chars()
            .filter_map(characters::superscript)
            .collect();
        self.push_symbol("^", start);
        self.push_symbol("(", start);
        let mut rest = raised.as_str();
        while !rest.is_empty() {
            let digits = rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len());
            let (piece, after) = rest.split_at(digits.max(1));
            match SYMBOLS.iter().find(|(spelling, _)| *spelling == piece) {
                Some((_, symbol)) => self.push_symbol(symbol, start),
                None if digits > 0 => self.push(Token::Number(numbers::whole(piece, 10).into()), start),
                None => self.push(Token::Name(piece.into()), start),
            }
            rest = after;
        }
        self.push_symbol(")", start);
        Ok(())
    }
}
