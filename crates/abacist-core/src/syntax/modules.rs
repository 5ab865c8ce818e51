//! The modules whose names may be imported, or stand before the name of a function.

/// An import of one of these is skipped in the notation.
pub const MATHS_MODULES: [&str; 15] = [
    "calendar",
    "dateutil",
    "math",
    "cmath",
    "numpy",
    "numpy_financial",
    "statistics",
    "fractions",
    "decimal",
    "scipy",
    "statsmodels",
    "sympy",
    "mpmath",
    "random",
    "datetime",
];

/// Modules whose functions are ours under the same names, longest first.
/// One that differs, such as `np.std`, has a declaration of its own, which is found before the prefix is dropped.
const MODULES: [&str; 22] = [
    "scipy.special.",
    "scipy.linalg.",
    "scipy.stats.",
    "numpy_financial.",
    "np.linalg.",
    "statistics.",
    "fractions.",
    "decimal.",
    "datetime.",
    "np.emath.",
    "special.",
    "linalg.",
    "mpmath.",
    "random.",
    "cmath.",
    "stats.",
    "sympy.",
    "math.",
    "Math.",
    "npf.",
    "np.",
    "sp.",
];

pub fn without_module(name: &str) -> &str {
    if !name.as_bytes().contains(&b'.') {
        return name;
    }
    let rest = name.strip_prefix("numpy.linalg.").or(name.strip_prefix("numpy."));
    rest.or_else(|| MODULES.iter().find_map(|module| name.strip_prefix(module))).unwrap_or(name)
}
