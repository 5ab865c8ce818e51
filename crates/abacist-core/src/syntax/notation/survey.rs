//! What the words of a whole call show, where that decides how one of its statements is read.

use super::characters::{continues_name, is_currency};
use super::parser::currency;
use crate::units::measures_the_same;

#[derive(Clone, Copy, Debug, Default)]
pub struct Survey {
    /// Beside money, `bps` is basis points.
    pub has_money: bool,
    /// Beside a rate such as `USD/EUR`, currencies are units.
    pub has_exchange_rate: bool,
    /// Beside moles or millilitres, `M` is molar.
    pub has_solution: bool,
}

impl Survey {
    pub fn of<'a>(statements: impl IntoIterator<Item = &'a str>) -> Self {
        let mut survey = Self::default();
        for line in statements.into_iter().flat_map(str::lines) {
            let code = line.split('#').next().unwrap_or("");
            let has_sign = code.contains(is_currency);
            let is_rate = |(above, below): (&str, &str)| {
                let signs = above.chars().next_back().zip(below.chars().next());
                signs.is_some_and(|(a, b)| a != b && is_currency(a) && is_currency(b))
            };
            survey.has_money |= has_sign;
            survey.has_exchange_rate |= has_sign && code.split('/').zip(code.split('/').skip(1)).any(is_rate);
            let may_be_molar = code.contains(['M', 'L', 'l']);
            if !may_be_molar && !code.split(|c: char| !c.is_ascii_alphabetic()).any(|word| currency(word).is_some()) {
                continue;
            }
            let (mut above, mut numerator, mut follows_number) = (None, None, false);
            for piece in code.split_inclusive(|c| !continues_name(c)) {
                let whole = piece.trim_end_matches(|c| !continues_name(c));
                let word = whole.trim_start_matches(|c: char| c.is_ascii_digit());
                let is_measured = follows_number || word.len() < whole.len();
                if let Some((own, _)) = currency(word) {
                    survey.has_money = true;
                    survey.has_exchange_rate |= numerator.is_some_and(|other| other != own);
                    (above, numerator) = (Some(own), None);
                } else if word == "per" {
                    numerator = above.take();
                } else if !word.is_empty() {
                    (above, numerator) = (None, None);
                    survey.has_solution |= may_be_molar && !survey.has_solution && is_measured && is_of_solution(word);
                }
                if piece.ends_with('/') {
                    numerator = above.take();
                }
                if !whole.is_empty() || piece != " " {
                    follows_number = (word.is_empty() && !whole.is_empty() && piece.ends_with(' '))
                        || word == "to"
                        || piece.ends_with('/');
                }
            }
        }
        survey
    }
}

fn is_of_solution(word: &str) -> bool {
    let is_vessel = ["L", "l", "mL", "ml", "uL", "ul", "µL", "μL", "dL", "nL"].contains(&word);
    is_vessel
        || (word != "M"
            && word.contains(['M', 'm'])
            && ["mol", "molar"].iter().any(|unit| measures_the_same(word, unit)))
}
