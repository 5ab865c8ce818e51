//! Passes over the tokens of a whole statement, for what the parser must know before it reads from the left.

mod bars;
mod bound_names;
mod brackets;
mod clock_times;
mod currency;
mod dialect;
mod dimensions;
mod flattened;
mod labels;
mod operator_words;
mod pasted;
mod semicolons;
mod suffixes;

use abacist_math::context::Result;

pub use self::currency::{currency, currency_of_sign};
use super::Parser;
use crate::syntax::notation::Mode;
use crate::syntax::notation::lexer::{Lexeme, Token};

impl Parser<'_> {
    pub(super) fn prepare(&mut self) -> Result<()> {
        self.drop_equals_signs();
        self.part_bars();
        self.find_dialect();
        self.replace_semicolons()?;
        self.find_bound_names();
        self.read_phrases(self.may_have_phrase())?;
        self.refuse_increments()?;
        self.count_scientific_numbers();
        self.note_lost_superscripts();
        self.bracket_dividing_fractions();
        self.match_brackets()?;
        if self.complete_pasted_lists()? { self.match_brackets() } else { Ok(()) }
    }

    /// Most statements are plain arithmetic, in which a name stands only where an operand does. They are spared the
    /// passes that look for a phrase.
    fn may_have_phrase(&self) -> bool {
        self.lexemes.iter().enumerate().any(|(index, lexeme)| {
            let Some(name) = lexeme.name() else { return matches!(lexeme.symbol(), ":" | "%" | ">>") };
            let is_operand = match self.lexeme(index.wrapping_sub(1)).token {
                Token::End | Token::Symbol("(" | "[" | "," | "=" | "+" | "*" | "^") => true,
                Token::Symbol("/" | "-") => self.scope.is_variable(name),
                _ => false,
            };
            !is_operand
                || self.lexeme(index + 1).number().is_some()
                || name.contains('.')
                || ["noon", "midnight", "molar_mass"].iter().any(|word| lexeme.is_word(word))
        })
    }

    fn read_phrases(&mut self, may_have_phrase: bool) -> Result<()> {
        let has_formula = self.mode == Mode::Formula
            || self.lexemes.iter().filter_map(Lexeme::name).any(|name| self.takes_formula(name));
        if may_have_phrase && !has_formula {
            self.drop_big_int_suffixes();
            self.split_dimensions()?;
            if self.mode == Mode::Full {
                self.quote_formulas();
                self.join_clock_times()?;
                self.complete_phrases();
            }
            self.respell_units()?;
            self.apply_suffixes()?;
            self.drop_nouns();
        }
        if !has_formula {
            self.read_currencies()?;
        }
        if may_have_phrase {
            self.respell_operators();
        }
        Ok(())
    }

    pub(super) fn takes_formula(&self, name: &str) -> bool {
        self.scope.function(name).is_some_and(|function| function.takes_formula)
    }
}

#[cfg(test)]
mod tests {
    use abacist_math::context::{Budget, Limits, Span};
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::syntax::notation::{Callable, Dialect, Scope};

    const PIECES: &str = "1 12 4.5 100 ( ) [ ] , = + - * / ^ % : >> > ! $ a x n k M x4 h30m per to in on tip bps bp am pm noon \
        midnight UTC timezone.utc million users row token plus squared convert fl oz light years USD EUR molar_mass H2O sqrt";

    struct Names;

    impl Scope for Names {
        fn is_variable(&self, name: &str) -> bool {
            name == "a"
        }

        fn function(&self, _: &str) -> Option<Callable> {
            None
        }

        fn is_unit(&self, name: &str) -> bool {
            crate::units::is_unit(name)
        }

        fn similar(&self, _: &str) -> Option<String> {
            None
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 30_000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn skipping_the_phrases_changes_nothing(
            pieces in prop::collection::vec((select(PIECES.split(' ').collect::<Vec<_>>()), select(&["", " "][..])), 1..6)
        ) {
            let source: String = pieces.into_iter().flat_map(<[&str; 2]>::from).collect();
            let budget = Budget::new(Limits::default(), None);
            let read = |is_forced: bool| {
                let span = Span::new(0, source.len());
                let mut parser = Parser::new(&source, span, Mode::Full, Dialect::default(), &Names, &budget)?;
                parser.read_phrases(is_forced || parser.may_have_phrase())?;
                Result::<_>::Ok(format!("{:?}", (parser.lexemes, parser.notes, parser.dialect)))
            };
            prop_assert_eq!(read(false), read(true), "{}", source);
        }
    }
}
