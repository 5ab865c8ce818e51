//! Numbers, quoted text and units.

use abacist_math::context::Span;
use abacist_math::number::{Digits, Number};

use super::{Level, Phrase, Printer};
use crate::syntax::notation::has_radix_prefix;
use crate::syntax::{Expr, Target, UnitFactor};

/// A decimal with more digits than this is printed as a fraction.
const MAX_DIGITS: u64 = 400;
/// A whole number with more zeros than this takes an exponent.
const PLAIN_DIGITS: u64 = 16;

pub(super) fn quoted(text: &str) -> String {
    if text.contains('"') { format!("'{text}'") } else { format!("\"{text}\"") }
}

/// The text of a table on one line. No other quoted text has escapes.
pub(super) fn escaped(text: &str) -> String {
    let escapes = [('\\', "\\\\"), ('"', "\\\""), ('\n', "\\n"), ('\r', "\\r"), ('\t', "\\t")];
    format!("\"{}\"", escapes.iter().fold(text.to_owned(), |text, (raw, escape)| text.replace(*raw, escape)))
}

/// A time with no date. It gets its minutes, without which `5 pm` may be picometres.
pub(super) fn clock_time(time: &str) -> Phrase {
    let has_minutes = time.split(' ').next().is_some_and(|clock| clock.contains(':'));
    Phrase { text: if has_minutes { time.into() } else { time.replacen(' ', ":00 ", 1) }, level: Level::Measure }
}

/// Whether the text has the shape of a literal of Python's.
fn is_plain_literal(text: &str) -> bool {
    let (bytes, has_radix) = (text.as_bytes(), has_radix_prefix(text));
    let fits = |(index, c): (usize, &u8)| match c {
        b'0'..=b'9' | b'.' | b'_' | b'e' | b'E' => true,
        b'+' | b'-' => matches!(bytes[..index].last(), Some(b'e' | b'E')),
        _ => has_radix && c.is_ascii_alphabetic(),
    };
    matches!(bytes.first(), Some(b'0'..=b'9' | b'.'))
        && bytes.iter().filter(|c| **c == b'.').count() <= 1
        && bytes.iter().enumerate().all(fits)
}

fn unit(factors: &[UnitFactor]) -> String {
    let mut text = String::new();
    for UnitFactor { name, power, .. } in factors {
        // The words of a unit are joined by an underscore, which cannot follow the degree sign. `pm` may be a time.
        let name = if name == "pm" { "picometre".into() } else { name.replace("°_", "° ") };
        let (sign, power) = match (text.is_empty(), *power < 0) {
            (true, _) => ("", *power),
            (false, true) => ("/", -power),
            (false, false) => ("*", *power),
        };
        text += &if power == 1 { format!("{sign}{name}") } else { format!("{sign}{name}^{power}") };
    }
    text
}

impl Printer<'_, '_> {
    pub(super) fn number(&self, number: &Number, span: Span) -> Phrase {
        let written = span.of(self.source);
        if !self.is_explicit() && is_plain_literal(written) {
            return Phrase::atom(written.into());
        }
        let text = match (number.digits(MAX_DIGITS, &self.resolver.context.budget), number.rational()) {
            (_, Some(whole)) if number.is_int() => whole.to_string(),
            (Ok(Digits::Exact(decimal)), _) => {
                // Without its point, `2.0` would take part in integer arithmetic.
                let text = decimal.laid_out(PLAIN_DIGITS);
                if text.contains(['.', 'e']) { text } else { text + ".0" }
            }
            (_, Some(fraction)) if !is_plain_literal(written) => {
                return Phrase { text: fraction.to_string(), level: Level::Product };
            }
            _ => written.into(),
        };
        Phrase { level: if text.starts_with('-') { Level::Unary } else { Level::Atom }, text }
    }

    pub(super) fn imaginary(&mut self, size: &Expr) -> Phrase {
        let Phrase { text, level } = self.phrase(size);
        Phrase::atom(if level == Level::Atom { text + "j" } else { format!("complex(0, {text})") })
    }

    pub(super) fn measure(&mut self, value: &Expr, factors: &[UnitFactor]) -> Phrase {
        // A unit follows only a number or a closing bracket.
        let (value, is_literal) = (self.phrase(value), value.ungrouped().literal().is_some());
        let is_closed = value.level == Level::Atom && (is_literal || value.text.ends_with([')', ']']));
        let value = if is_closed { value.text } else { format!("({})", value.text) };
        Phrase { text: format!("{value} {}", unit(factors)), level: Level::Measure }
    }

    pub(super) fn conversion(&mut self, value: &Expr, target: &Target) -> Phrase {
        let target = match target {
            Target::Unit(factors) => unit(factors),
            Target::Named(name, _) if name.chars().all(char::is_alphanumeric) => name.clone(),
            Target::Named(name, _) => quoted(name),
        };
        Phrase { text: format!("{} to {target}", self.operand(value, Level::Conversion)), level: Level::Conversion }
    }
}
