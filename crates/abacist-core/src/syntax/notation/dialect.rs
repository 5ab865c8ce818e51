//! What the spelling of a call shows about the language that it is written in.

use super::characters::{continues_name, starts_name};
use super::statements::Layout;
use super::survey::Survey;

/// The languages that a call's spelling shows, where they answer differently from ours, and what its earlier
/// statements say about the later ones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dialect {
    /// Of one statement only, like `latex`.
    pub spreadsheet: bool,
    pub latex: bool,
    /// Whether it may be JavaScript, or another language with `&&` and `===`.
    pub javascript: bool,
    /// Whether it can only be JavaScript, whose bit operators work on 32 bits.
    pub only_javascript: bool,
    /// Whether `const`, `let` or `var` occurs, so that `//` starts a comment.
    pub declares: bool,
    pub big_int: bool,
    /// Whether bit operators or binary literals occur, so that `^` may be meant as xor.
    pub bits: bool,
    pub currency: Option<char>,
    /// The code that was dropped, as several share one sign.
    pub currency_code: Option<&'static str>,
    /// How many numbers like `3 × 10^8` have been seen.
    pub scientific_numbers: usize,
    /// Whether a matrix like `[12,50; 13,75]` has been seen, which may be a column with decimal commas.
    pub doubtful_matrix: bool,
    /// Whether Python's `date` occurs, which has no time of day.
    pub python_date: bool,
    /// Whether a `timedelta` with hours or smaller parts occurs.
    pub time_delta: bool,
    pub call: Survey,
}

impl Dialect {
    /// What any statement of a call shows, which holds for those before it too. The lines of a batch often have
    /// nothing to do with each other, so there a `Math.` name speaks only for its own.
    pub fn of_call(statements: &[&str], layout: Layout) -> Self {
        let (mut declares, mut names_global) = (false, false);
        for statement in statements {
            let code = statement.split('#').next().unwrap_or("");
            let starts_word = |(index, _): (usize, &str)| !code[..index].ends_with(continues_name);
            declares |= is_declaration(code);
            names_global |= ["Math.", "console.log"]
                .iter()
                .any(|sign| code.contains(sign) && code.match_indices(sign).any(starts_word));
        }
        let javascript = declares || (names_global && layout == Layout::Flowing);
        Self {
            javascript,
            only_javascript: javascript,
            declares,
            call: Survey::of(statements.iter().copied()),
            ..Self::default()
        }
    }
}

/// Whether the text starts like `const x`.
pub(super) fn is_declaration(text: &str) -> bool {
    let rest = ["const ", "let ", "var "].iter().find_map(|word| text.trim_start().strip_prefix(word));
    rest.is_some_and(|rest| rest.trim_start().starts_with(starts_name) && rest.contains('='))
}
