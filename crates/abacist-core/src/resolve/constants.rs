//! The names that have a value from the start.

use abacist_math::context::{Error, NonFinite, Result};
use abacist_math::func::Func::{Digamma, Ln, Polygamma};
use abacist_math::func::term::{E, PI, Term};

use crate::syntax::modules::without_module;
use crate::units::constants::{scipy_constant, scipy_names};
use crate::value::{Operators, Value};

#[derive(Clone, Copy)]
pub enum Constant {
    /// One rule gives the number and the exact formula.
    Real(fn() -> Term),
    Bool(bool),
    Infinity,
    /// A name of `scipy.constants`.
    Scipy(&'static str),
}

/// Each constant under all its spellings. A module's prefix may come before any of them.
pub const CONSTANTS: [(&[&str], Constant); 14] = [
    (&["pi", "PI", "Pi"], Constant::Real(|| PI)),
    (&["e", "Math.E", "sympy.E"], Constant::Real(|| E)),
    (&["tau", "τ"], Constant::Real(|| 2 * PI)),
    (&["true", "True", "TRUE"], Constant::Bool(true)),
    (&["false", "False", "FALSE"], Constant::Bool(false)),
    (&["inf", "Inf", "Infinity", "infinity", "oo"], Constant::Infinity),
    (&["EulerGamma", "np.euler_gamma", "numpy.euler_gamma", "mpmath.euler"], Constant::Real(|| -Digamma.of(1))),
    (
        &["sympy.Catalan", "mpmath.catalan"],
        Constant::Real(|| (Polygamma.of_all([1.into(), Term::Int(1) / 4]) - PI.pow(2)) / 8),
    ),
    (&["Math.SQRT2"], Constant::Real(|| Term::Int(2).sqrt())),
    (&["Math.LN2"], Constant::Real(|| Ln.of(2))),
    (&["Math.LN10"], Constant::Real(|| Ln.of(10))),
    (&["Math.LOG2E"], Constant::Real(|| 1 / Ln.of(2))),
    (&["Math.LOG10E"], Constant::Real(|| 1 / Ln.of(10))),
    (&["Number.MAX_SAFE_INTEGER"], Constant::Real(|| Term::Int((1 << 53) - 1))),
];

/// Those that no statement can assign.
pub const FIXED: [&str; 3] = ["pi", "e", "tau"];

pub fn find(name: &str) -> Option<Constant> {
    if let Some(own) = ["scipy.constants.", "constants.", "const."].iter().find_map(|module| name.strip_prefix(module))
    {
        return scipy_names().find(|known| *known == own).map(Constant::Scipy);
    }
    let bare = without_module(name);
    let found = CONSTANTS
        .iter()
        .find(|(spellings, _)| spellings.contains(&name) || (bare.len() < name.len() && spellings.contains(&bare)));
    found.map(|(_, constant)| *constant)
}

impl Constant {
    pub fn value(self, is_exact: bool, operators: Operators<'_>) -> Result<Value> {
        match self {
            Self::Real(term) if is_exact => operators.formula(operators.algebra().rule(&term(), &[])?.into()),
            Self::Real(term) => term().value(&[], operators.budget).map(Value::Number),
            Self::Scipy(name) => scipy_constant(name, operators.context)?
                .map(Value::Number)
                .ok_or_else(|| Error::new("unknown constant")),
            Self::Bool(holds) => Ok(Value::Bool(holds)),
            Self::Infinity => Ok(Value::NonFinite(NonFinite::Infinity)),
        }
    }
}

pub(super) fn is_infinity(name: &str) -> bool {
    matches!(find(name), Some(Constant::Infinity))
}
