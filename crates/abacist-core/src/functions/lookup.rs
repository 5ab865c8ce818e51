//! From a spelling to a function.

use std::sync::LazyLock;

use abacist_math::probability::Family;
use rustc_hash::FxHashMap;

use super::{GROUPS, all, distributions};
use crate::builtin::Builtin;
use crate::suggest::closest;
use crate::syntax::modules::without_module;

/// Functions of libraries that share nothing but the name with ours.
const FALSE_FRIENDS: [&str; 10] = [
    "stats.chi",
    "np.choose",
    "numpy.choose",
    "linalg.polar",
    "mpmath.fraction",
    "sympy.fraction",
    "sp.fraction",
    "sympy.Tuple",
    "sympy.fft",
    "sympy.ifft",
];

struct Index {
    exact: FxHashMap<&'static str, &'static Builtin>,
    lower_case: FxHashMap<String, &'static Builtin>,
}

/// The functions that are written out. Making those of the distributions would take a tenth of a server's start.
static DECLARED: LazyLock<FxHashMap<&'static str, &'static Builtin>> =
    LazyLock::new(|| GROUPS.iter().flat_map(|group| group.functions).flat_map(spellings_of).collect());

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let exact: FxHashMap<_, _> = spellings().collect();
    // Where two spellings differ only in case, as `log` and `LOG` do, any other case means the lower one.
    // A single letter keeps its case: `c(5, 2)` is a list in R.
    let is_lower = |spelling: &str| !spelling.contains(char::is_uppercase);
    let folded = spellings().filter(|(spelling, _)| spelling.len() > 1 && !is_lower(spelling));
    Index { lower_case: folded.map(|(spelling, function)| (spelling.to_lowercase(), function)).collect(), exact }
});

pub(super) fn spellings() -> impl Iterator<Item = (&'static str, &'static Builtin)> {
    all().chain(distributions::unlisted()).flat_map(spellings_of)
}

fn spellings_of(function: &'static Builtin) -> impl Iterator<Item = (&'static str, &'static Builtin)> {
    std::iter::once(&function.name).chain(function.aliases).map(move |spelling| (*spelling, function))
}

pub fn find(spelling: &str) -> Option<&'static Builtin> {
    let in_any_case = |name: &str| {
        let lower = || Some(name.to_lowercase()).filter(|lower| lower.len() > 1);
        let folded =
            || lower().and_then(|lower| INDEX.exact.get(lower.as_str()).or(INDEX.lower_case.get(&lower)).copied());
        DECLARED.get(name).or_else(|| INDEX.exact.get(name)).copied().or_else(folded)
    };
    let name = spelling.strip_prefix('\\').unwrap_or(spelling);
    if !name.as_bytes().contains(&b'.') {
        // SciPy's `chi` is a distribution, and must not be read as the integral `Chi`.
        return in_any_case(name).filter(|_| name != "chi");
    }
    // The bare names of some distributions, such as `beta` and `uniform`, are other functions here.
    if name.strip_prefix("scipy.").unwrap_or(name).strip_prefix("stats.").and_then(Family::named).is_some() {
        return None;
    }
    if FALSE_FRIENDS.iter().any(|friend| name.ends_with(friend)) {
        return None;
    }
    let shortened = || {
        let long_names = [
            ("numpy.", "np."),
            ("numpy_financial.", "npf."),
            ("scipy.stats.", "stats."),
            ("scipy.special.", "special."),
        ];
        long_names.iter().find_map(|(long, short)| in_any_case(&format!("{short}{}", name.strip_prefix(long)?)))
    };
    in_any_case(name)
        .or_else(shortened)
        .or_else(|| in_any_case(Some(without_module(name)).filter(|bare| *bare != name)?))
}

/// The function that a slip of the pen most likely meant.
pub fn similar(name: &str) -> Option<&'static str> {
    closest(
        without_module(name),
        spellings().map(|(spelling, _)| spelling).filter(|spelling| !spelling.starts_with('.')),
    )
}
