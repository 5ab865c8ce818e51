//! Pairs each bracket with its closer, so that the parser can look past it.

use abacist_math::context::{Error, Result};

use crate::syntax::notation::parser::Parser;

impl Parser<'_> {
    pub(super) fn match_brackets(&mut self) -> Result<()> {
        self.brackets = vec![None; self.lexemes.len()];
        let mut open: Vec<(usize, bool)> = Vec::new();
        for (index, lexeme) in self.lexemes.iter().enumerate() {
            match lexeme.symbol() {
                "(" | "[" | "{" => open.push((index, false)),
                "," | ";" => open.last_mut().into_iter().for_each(|(_, has_comma)| *has_comma = true),
                closer @ (")" | "]" | "}") => {
                    let is_pair = |(start, _): &(usize, bool)| {
                        matches!((self.lexeme(*start).symbol(), closer), ("(", ")") | ("[", "]") | ("{", "}"))
                    };
                    let Some((start, has_comma)) = open.pop().filter(is_pair) else {
                        return Err(Error::new(format!(
                            "unexpected \"{closer}\", which closes no bracket of its kind"
                        ))
                        .at(lexeme.span));
                    };
                    self.brackets[start] = Some((index, has_comma));
                }
                _ => {}
            }
        }
        match open.pop().map(|(index, _)| self.lexeme(index)) {
            Some(opener) => Err(Error::new(format!("\"{}\" is never closed", opener.symbol())).at(opener.span)),
            None => Ok(()),
        }
    }
}
