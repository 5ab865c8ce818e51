//! Number literals.

use abacist_math::context::{Error, Result, quote};
use abacist_math::number::Number;
use abacist_math::number::big::*;

use super::{Lexer, Token};
use crate::syntax::notation::characters::{continues_name, fraction};

/// The value of a run of digits that are valid in `base`.
pub fn whole(digits: &str, base: u8) -> Integer {
    let word = u64::from_str_radix(digits, base.into());
    word.map_or_else(|_| Integer::from_string_base(base, digits).unwrap_or_default(), Integer::from)
}

/// Whether a literal is written in base 16, 8 or 2.
pub fn has_radix_prefix(literal: &str) -> bool {
    literal.get(..2).is_some_and(|start| ["0x", "0b", "0o"].iter().any(|prefix| prefix.eq_ignore_ascii_case(start)))
}

impl Lexer<'_> {
    /// Digits, without the single underscores between them.
    fn digits(&mut self, base: u32) -> String {
        let mut digits = self.take_while(|c| c.is_digit(base));
        while !digits.is_empty() && self.peek(0) == '_' && self.peek(1).is_digit(base) {
            self.at += 1;
            digits += &self.take_while(|c| c.is_digit(base));
        }
        digits
    }

    pub(super) fn number(&mut self) -> Result<()> {
        let start = self.at;
        let base = match (self.peek(0), self.peek(1).to_ascii_lowercase()) {
            ('0', 'x') => 16,
            ('0', 'b') => 2,
            ('0', 'o') => 8,
            _ => 10,
        };
        let number = if base != 10 && self.peek(2).is_ascii_hexdigit() {
            self.radix_number(base)
        } else {
            self.decimal_number()
        };
        let number = number.map_err(|error| error.within(self.span(start, self.at)))?;
        self.push(Token::Number(number), start);
        Ok(())
    }

    fn radix_number(&mut self, base: u8) -> Result<Number> {
        self.at += 2;
        let digits = self.digits(base.into());
        let is_suffix = self.peek(0) == 'n' && !continues_name(self.peek(1));
        if (continues_name(self.peek(0)) && !is_suffix) || (self.peek(0) == '.' && self.peek(1).is_ascii_digit()) {
            self.take_while(|c| continues_name(c) || c == '.');
            return Err(Error::new(format!("a digit that a whole number in base {base} cannot have")));
        }
        Ok(whole(&digits, base).into())
    }

    fn decimal_number(&mut self) -> Result<Number> {
        if let Some(amount) = self.decimal_comma_amount()? {
            return Ok(amount);
        }
        let start = self.at;
        let mut digits = self.digits(10);
        digits += &self.digit_groups(start, &digits)?;
        if let Some((numerator, denominator)) =
            fraction(self.peek(0)).or(fraction(self.peek(1)).filter(|_| self.peek(0) == ' '))
        {
            self.at += if self.peek(0) == ' ' { 2 } else { 1 };
            return Ok((Rational::from(whole(&digits, 10)) + ratio(numerator, denominator)).into());
        }
        // The dot of `5.days` or `5...` is no decimal point.
        let is_exponent = |lexer: &Self, ahead: usize| {
            let sign = usize::from(matches!(lexer.peek(ahead + 1), '+' | '-'));
            matches!(lexer.peek(ahead), 'e' | 'E') && lexer.peek(ahead + 1 + sign).is_ascii_digit()
        };
        let has_point =
            self.peek(0) == '.' && self.peek(1) != '.' && (!self.peek(1).is_alphabetic() || is_exponent(self, 1));
        self.at += usize::from(has_point);
        let places = if has_point { self.digits(10) } else { String::new() };
        if let Some(repeating) = self.repeating_decimal(start, &digits, &places) {
            return Ok(repeating);
        }
        if self.peek(0) == ' ' && is_exponent(self, 1) && !self.peek(2).is_ascii_digit() {
            self.refuse_parted_exponent(start)?;
        }
        let mut exponent = None;
        if is_exponent(self, 0) {
            self.at += 1;
            let is_negative = self.eat("-");
            self.eat("+");
            let magnitude = whole(&self.digits(10), 10);
            exponent = Some(if is_negative { -magnitude } else { magnitude });
        }
        self.check_after_number(start)?;
        if !has_point && exponent.is_none() {
            self.check_leading_zero(start, &digits)?;
            return Ok(whole(&digits, 10).into());
        }
        let exponent = exponent.unwrap_or_default() - Integer::from(places.len());
        Number::scientific(&whole(&(digits + &places), 10), &exponent, self.budget)
    }

    /// Reads the bracket of `0.(3)`. That of `0.1(6)` is a factor, as in `0.5(10)`, and gets a note.
    fn repeating_decimal(&mut self, start: usize, units: &str, places: &str) -> Option<Number> {
        let length = (1..).take_while(|ahead| self.peek(0) == '(' && self.peek(*ahead).is_ascii_digit()).count();
        if length == 0 || self.peek(length + 1) != ')' || !self.text(start, self.at).contains('.') {
            return None;
        }
        let written = quote(&self.text(start, self.at + length + 2));
        if !places.is_empty() {
            self.out.notes.push(format!("{written} is read as a product; write a repeating decimal as a fraction"));
            return None;
        }
        let period = Rational::from(whole(&self.text(self.at + 1, self.at + 1 + length), 10));
        self.at += length + 2;
        self.out.notes.push(format!("{written} is read as a repeating decimal"));
        Some((Rational::from(whole(units, 10)) + period / Rational::from(whole(&"9".repeat(length), 10))).into())
    }

    /// Refuses `1.5 e-3`, unless a variable `E` explains it.
    fn refuse_parted_exponent(&mut self, start: usize) -> Result<()> {
        let (mantissa, letter, sign) = (quote(&self.text(start, self.at)), self.peek(1), self.peek(2));
        if letter == 'E' && self.scope.is_variable("E") {
            return Ok(());
        }
        self.at += 3;
        let digits = quote(&self.digits(10));
        let error = Error::new("after a space, e may be an exponent or Euler's number");
        Err(error.hint(format!("write {mantissa}e{sign}{digits} or {mantissa} * e {sign} {digits}")))
    }

    /// Refuses `010`, which may be octal. A single digit is the same in both bases, and octal has no 8 or 9.
    fn check_leading_zero(&self, start: usize, digits: &str) -> Result<()> {
        let significant = digits.trim_start_matches('0');
        let may_be_octal = digits.starts_with('0') && significant.len() > 1 && !significant.contains(['8', '9']);
        if !may_be_octal || self.follows_digit_comma(start) {
            return Ok(());
        }
        let shown = quote(significant);
        Err(Error::new("a leading zero may mean decimal or octal").hint(format!("write {shown} or 0o{shown}")))
    }

    fn check_after_number(&mut self, start: usize) -> Result<()> {
        let is_comma = self.peek(0) == ',' && !self.commas_separate();
        if !(is_comma || self.peek(0) == '.') || !self.peek(1).is_ascii_digit() {
            return Ok(());
        }
        self.take_while(|c| c.is_ascii_digit() || c == '.' || c == ',');
        let written = self.text(start, self.at);
        if !is_comma {
            return Err(
                Error::new("a number has two decimal points").hint("write thousands with commas or with no separator")
            );
        }
        let error = Error::new("a comma may be a decimal comma or a separator");
        Err(match written.replace('.', "").replace(',', ".") {
            decimal if decimal.matches('.').count() == 1 && decimal.len() < 24 => error
                .hint(format!("write {decimal} for one number, or a list such as [{}]", written.replace(',', ", "))),
            _ => error.hint("write a decimal point as a dot, thousands in groups of three, and a list as [1, 2, 3]"),
        })
    }
}
