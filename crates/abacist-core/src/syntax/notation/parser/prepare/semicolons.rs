//! A spreadsheet's `;` between arguments, which comes with decimal commas.

use abacist_math::context::{Error, Result};

use crate::syntax::notation::lexer::{Lexeme, Token};
use crate::syntax::notation::numeral;
use crate::syntax::notation::parser::Parser;

impl Parser<'_> {
    pub(super) fn replace_semicolons(&mut self) -> Result<()> {
        if !self.lexemes.iter().any(|lexeme| lexeme.is(";")) {
            return Ok(());
        }
        // For each token, whether it stands directly in the brackets of a spreadsheet's function.
        let (mut open, mut in_call) = (Vec::new(), Vec::new());
        for (index, lexeme) in self.lexemes.iter().enumerate() {
            let name = self.lexeme(index.wrapping_sub(1)).name();
            let is_spreadsheet = |name: &str| self.dialect.spreadsheet || !name.contains(char::is_lowercase);
            match lexeme.symbol() {
                "(" | "[" | "{" => open.push(lexeme.is("(") && name.is_some_and(is_spreadsheet)),
                ")" | "]" | "}" => drop(open.pop()),
                _ => {}
            }
            in_call.push(open.last() == Some(&true));
        }
        if !self.lexemes.iter().zip(&in_call).any(|(lexeme, in_call)| *in_call && lexeme.is(";")) {
            return Ok(());
        }
        let mut lexemes: Vec<Lexeme> = Vec::new();
        let mut rest = std::mem::take(&mut self.lexemes).into_iter().zip(in_call);
        while let Some((lexeme, in_call)) = rest.next() {
            let replaced = match lexeme.symbol() {
                ";" if in_call => Lexeme { token: Token::Symbol(","), ..lexeme },
                "," if in_call => self.with_decimal_comma(lexemes.pop(), &lexeme, rest.next().map(|(next, _)| next))?,
                _ => lexeme,
            };
            lexemes.push(replaced);
        }
        self.lexemes = lexemes;
        Ok(())
    }

    fn with_decimal_comma(
        &mut self,
        whole: Option<Lexeme>,
        comma: &Lexeme,
        fraction: Option<Lexeme>,
    ) -> Result<Lexeme> {
        let is_digits = |lexeme: &Lexeme| lexeme.span.of(self.source).bytes().all(|c| c.is_ascii_digit());
        match (whole.filter(is_digits), fraction.filter(is_digits)) {
            (Some(whole), Some(fraction)) if !comma.spaced && !fraction.spaced => {
                let span = whole.span.to(fraction.span);
                let written = self.written(span);
                self.note(format!("the comma in {written} is a decimal comma, as semicolons separate the arguments"));
                let number = numeral(&span.of(self.source).replace(',', "."), self.budget)?;
                Ok(Lexeme { token: Token::Number(number), span, ..whole })
            }
            _ => Err(Error::new("arguments are separated by both commas and semicolons")
                .at(comma.span)
                .hint("use one of the two, and write numbers with a decimal point and no grouping")),
        }
    }
}
