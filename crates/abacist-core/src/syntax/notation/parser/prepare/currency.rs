//! Currency codes and words. One currency is only a label, and is dropped. Beside a rate they are units.

use abacist_math::context::{Error, Result};

use crate::syntax::notation::lexer::{Lexeme, Token};
use crate::syntax::notation::parser::Parser;

/// Each sign with the codes that it may stand for, the likeliest first.
const CURRENCIES: [(char, &[&str]); 7] = [
    ('$', &["USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN", "BRL"]),
    ('€', &["EUR"]),
    ('£', &["GBP"]),
    ('¥', &["JPY", "CNY"]),
    ('₹', &["INR"]),
    ('₩', &["KRW"]),
    ('¤', &["CHF", "SEK", "NOK", "DKK", "PLN", "CZK", "ZAR", "AED", "THB", "BTC"]),
];
const WORDS: [(&str, &str); 5] =
    [("dollar", "USD"), ("dollars", "USD"), ("euro", "EUR"), ("euros", "EUR"), ("yen", "JPY")];

/// The code and the sign of the currency that a word names.
pub fn currency(word: &str) -> Option<(&'static str, char)> {
    let word = WORDS.iter().find(|(own, _)| own.eq_ignore_ascii_case(word)).map_or(word, |(_, code)| code);
    CURRENCIES
        .iter()
        .filter(|_| word.len() == 3)
        .find_map(|(sign, codes)| Some((*codes.iter().find(|code| code.eq_ignore_ascii_case(word))?, *sign)))
}

/// The likeliest currency that a sign stands for.
pub fn currency_of_sign(sign: char) -> Option<&'static str> {
    CURRENCIES.iter().find(|(own, _)| *own == sign && sign != '¤').map(|(_, codes)| codes[0])
}

impl Parser<'_> {
    fn currency_at(&self, index: usize) -> Option<(&'static str, char)> {
        let is_target = index == 0 && self.lexeme(1).is("=");
        let name = self.lexeme(index).name()?;
        currency(name).filter(|_| !is_target && !self.is_variable(name))
    }

    pub(super) fn read_currencies(&mut self) -> Result<()> {
        let mut codes: Vec<_> = (0..self.lexemes.len()).filter_map(|index| self.currency_at(index)).collect();
        codes.sort_unstable();
        codes.dedup();
        if codes.len() > 1 || self.dialect.call.has_exchange_rate {
            return self.keep_currencies(&codes);
        }
        self.dialect.currency_code = codes.first().map(|(code, _)| *code);
        if codes.is_empty() {
            return Ok(());
        }
        let (mut lexemes, mut seen) = (Vec::<Lexeme>::new(), self.dialect.currency);
        for (index, lexeme) in self.lexemes.iter().enumerate() {
            let next = self.lexeme(index + 1);
            let Some((_, sign)) = self.currency_at(index) else {
                let is_money = lexeme.number().is_some() && self.currency_at(index.wrapping_sub(1)).is_some();
                lexemes.push(Lexeme { is_money: lexeme.is_money || is_money, ..lexeme.clone() });
                continue;
            };
            let is_target =
                lexemes.last().is_some_and(|last| last.is_word("to") || last.is_word("in") || last.is("->"));
            let has_source = seen == Some(sign) && (sign != '$' || codes[0].0 == "USD");
            if seen.replace(sign).is_some_and(|other| other != sign) || (is_target && !has_source) {
                let error =
                    Error::new("currency conversion needs an exchange rate, and there are none here").at(lexeme.span);
                return Err(error.hint("multiply by your own, as in 100 EUR * 1.08 USD/EUR"));
            }
            match lexemes.last_mut() {
                Some(_) if is_target && (next.is("/") || next.is_word("per")) => {}
                Some(last) if is_target || (last.is("/") && next.number().is_none()) => drop(lexemes.pop()),
                Some(last) if last.number().is_some() => last.is_money = true,
                Some(last) if last.is(")") || last.name().is_some_and(|_| !Self::is_keyword(last)) => {
                    last.is_money = next.is("/");
                }
                _ if next.number().is_some() => {}
                _ => lexemes.push(lexeme.clone()),
            }
        }
        (self.lexemes, self.dialect.currency) = (lexemes, seen);
        Ok(())
    }

    /// The currency that a sign stands for: the one that the statement names, or else the likeliest.
    fn code_of_sign(&mut self, sign: char, named: &[(&'static str, char)]) -> Option<&'static str> {
        let (_, codes) = CURRENCIES.iter().find(|(own, _)| *own == sign)?;
        let candidates: Vec<&str> = named.iter().filter(|(_, own)| *own == sign).map(|(code, _)| *code).collect();
        if let [only] = candidates[..] {
            return Some(only);
        }
        let likeliest = Some(codes[0]).filter(|code| candidates.is_empty() || candidates.contains(code))?;
        if codes.len() > 1 {
            self.note(format!("{sign} is read as {likeliest}"));
        }
        Some(likeliest)
    }

    /// Spells each currency as its unit, after its amount.
    fn keep_currencies(&mut self, codes: &[(&'static str, char)]) -> Result<()> {
        if let Some(at) = self.lexemes.iter().find(|lexeme| lexeme.is_word("at")) {
            let error = Error::new("a bare exchange rate may go either way").at(at.span);
            return Err(error.hint("give it its currencies, as in 100 EUR * 1.08 USD/EUR"));
        }
        let of_sign = self.dialect.currency.and_then(|sign| self.code_of_sign(sign, codes));
        let (mut lexemes, mut pending) = (Vec::new(), None);
        for (index, lexeme) in self.lexemes.iter().enumerate() {
            let (before, next) = (self.lexeme(index.wrapping_sub(1)), self.lexeme(index + 1));
            let unit =
                |code: &str| Lexeme { token: Token::Name(code.into()), spaced: true, is_money: false, ..*lexeme };
            match self.currency_at(index) {
                Some((code, _)) if next.number().is_some() && before.number().is_none() => {
                    pending = Some(code);
                    continue;
                }
                Some((code, _)) => lexemes.push(Lexeme { spaced: lexeme.spaced, ..unit(code) }),
                None => lexemes.push(lexeme.clone()),
            }
            if lexeme.is_money && self.currency_at(index + 1).is_none() {
                let error = || Error::new("the sign may stand for several currencies here").at(lexeme.span);
                pending = Some(of_sign.ok_or_else(|| error().hint("write its code, as in 100 USD"))?);
            }
            // The amount may go on, as in `$2.5M` or `$3 million`.
            let goes_on = lexeme.number().is_some() && self.multiplier(index + 1, lexeme.is_money).is_some();
            if let Some(code) = pending.take_if(|_| !goes_on).filter(|_| self.currency_at(index + 1).is_none()) {
                lexemes.push(unit(code));
            }
        }
        // No sign was dropped, so there is nothing to warn of.
        (self.lexemes, self.dialect.currency) = (lexemes, None);
        Ok(())
    }
}
