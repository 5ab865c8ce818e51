//! Typeset mathematics that lost its shape on one line: a stacked fraction, and the raised exponent of a ten.

use std::ops::RangeInclusive;

use abacist_math::context::Span;

use crate::syntax::notation::lexer::{Lexeme, Token};
use crate::syntax::notation::parser::Parser;

/// What may be an exponent after the `10` of `1023`. Beyond these, the plain number is far more likely.
const LIKELY_EXPONENTS: RangeInclusive<u8> = 2..=40;

impl Parser<'_> {
    fn spelling(&self, index: usize) -> &str {
        self.lexeme(index).span.of(self.source)
    }

    /// Notes `1.6 × 10−19` and `6.02 x 1023`.
    pub(super) fn note_lost_superscripts(&mut self) {
        for index in 0..self.lexemes.len() {
            let Some((exponent, last)) = self.lost_exponent(index) else { continue };
            let (mantissa, last) = (self.lexeme(index).span, self.lexeme(last).span);
            let (written, mantissa) = (self.written(mantissa.to(last)), self.written(mantissa));
            self.note(format!("{written} has no power in it; if a superscript was lost, write {mantissa}e{exponent}"));
        }
    }

    /// The exponent that may have been raised after the mantissa at `index`, and the place of its last token.
    fn lost_exponent(&self, index: usize) -> Option<(String, usize)> {
        self.lexeme(index).number().filter(|_| !self.lexeme(index).is_money)?;
        let (mantissa, sign) = (self.spelling(index), self.lexeme(index + 1));
        let digits = self.spelling(index + 2).strip_prefix("10")?;
        let is_decimal = mantissa.bytes().all(|c| c.is_ascii_digit() || c == b'.');
        if !is_decimal || !(sign.is("*") || self.is_times_sign(index + 1)) {
            return None;
        }
        let is_star = self.spelling(index + 1) == "*";
        if digits.is_empty() {
            let (minus, count) = (self.lexeme(index + 3), self.spelling(index + 4).parse::<u8>().ok()?);
            let is_attached = minus.is("-") && !self.lexeme(index + 4).spaced && !(is_star && minus.spaced);
            let is_plain_code = is_star && !sign.spaced && !mantissa.contains('.');
            return (is_attached && !is_plain_code).then(|| (format!("-{count}"), index + 4));
        }
        let count = digits.parse::<u8>().ok().filter(|count| LIKELY_EXPONENTS.contains(count))?;
        let is_normalised = mantissa.find('.').unwrap_or(mantissa.len()) == 1 && !mantissa.starts_with('0');
        let counts_bytes = digits == "24" && !mantissa.contains('.');
        (is_normalised && !is_star && !counts_bytes && !digits.starts_with('0')).then(|| (count.to_string(), index + 2))
    }

    /// All of the `1/2` in `3/4 ÷ 1/2` divides. Where the text may be code, as in `3/4 / 1/2`, it only gets a note.
    pub(super) fn bracket_dividing_fractions(&mut self) {
        let mut starts = Vec::new();
        for start in 1..self.lexemes.len() {
            if !self.is_dividing_fraction(start) {
                continue;
            }
            let fraction = self.written(self.lexeme(start).span.to(self.lexeme(start + 2).span));
            let goes_on = matches!(self.lexeme(start + 3).symbol(), "^" | "!" | "%" | "(" | "[" | ".");
            let has_unit = self.is_unit(start + 3) && !self.is_conversion(start + 3);
            if (self.is_obelus(start - 1) || has_unit) && !goes_on {
                self.note(format!("{fraction} is read as one fraction, so all of it divides"));
                starts.push(start);
            } else {
                self.note(format!("divisions go left to right; to divide by the fraction, write ({fraction})"));
            }
        }
        if starts.is_empty() {
            return;
        }
        for (index, lexeme) in std::mem::take(&mut self.lexemes).into_iter().enumerate() {
            let bracket = |symbol, place| Lexeme {
                token: Token::Symbol(symbol),
                span: Span::new(place, place),
                spaced: false,
                is_money: false,
            };
            let is_start = |index: usize| starts.binary_search(&index).is_ok();
            let open = is_start(index).then(|| bracket("(", lexeme.span.start));
            let close = is_start(index.wrapping_sub(2)).then(|| bracket(")", lexeme.span.end));
            self.lexemes.extend([open, Some(lexeme), close].into_iter().flatten());
        }
    }

    fn is_obelus(&self, index: usize) -> bool {
        matches!(self.spelling(index), "÷" | "\\div")
    }

    /// Whether a fraction with no spaces starts here, after a division that a space or another sign sets apart.
    fn is_dividing_fraction(&self, start: usize) -> bool {
        let is_term =
            |lexeme: &Lexeme| lexeme.number().is_some() || lexeme.name().is_some_and(|name| self.is_variable(name));
        let is_bar = |index: usize| self.lexeme(index).is("/") && !self.lexeme(index).spaced && !self.is_obelus(index);
        let denominator = self.lexeme(start + 2);
        self.lexeme(start - 1).is("/")
            && !is_bar(start - 1)
            && is_term(self.lexeme(start))
            && is_bar(start + 1)
            && is_term(denominator)
            && !denominator.spaced
            && !is_bar(start + 3)
    }
}
