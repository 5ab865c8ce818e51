//! Each short cut of the interpreter gives what the general way gives.

use abacist_core::{Calculator, Settings};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// An operand between `«` and `»` is read where it is by the short cuts. Passed through `same`, it never is.
fn both_ways(template: &str) -> [String; 2] {
    [("(", ")"), ("same(", ")")].map(|(open, close)| template.replace('«', open).replace('»', close))
}

/// What the lines print, or the exception that they raise. They run often enough for a short cut to be given up.
fn outcome(setup: &str, lines: &str) -> String {
    let lines = lines.replace('\n', "\n        ");
    let code = format!(
        "import math, functools\nsame = lambda x: x\n{setup}\nfor turn in range(6):\n    try:\n        {lines}\n    \
         except Exception as error:\n        print(type(error).__name__, error)"
    );
    Calculator::new(Settings::default()).run_python(&code).unwrap_or_else(|error| panic!("{code}\n{error}")).result
}

fn integer() -> impl Strategy<Value = String> + Clone {
    let edge = (select(&[31, 32, 37, 55, 56, 62, 63, 64][..]), -2..3i128, select(&[1, -1][..]));
    prop_oneof![3 => -4..9i128, 1 => edge.prop_map(|(bits, offset, sign)| sign * (1i128 << bits) + offset)]
        .prop_map(|value| format!("({value})"))
}

fn expression() -> impl Strategy<Value = String> {
    let name = select(&["a", "b", "turn", "True", "2.0"][..]).prop_map(String::from);
    prop_oneof![name, integer()].prop_map(|leaf| format!("«{leaf}»")).prop_recursive(3, 16, 3, |inner| {
        let shapes = [
            "(X + Y)",
            "(X - Y)",
            "(X * Y)",
            "(X // Y)",
            "(X % Y)",
            "(X & Y)",
            "(X | Y)",
            "(-X)",
            "(X >> Y % 70)",
            "(X << Y % 70)",
            "(X ** (Y % 5))",
            "((X * Y + Z) % «b»)",
            "((X - Y * Z) % «a»)",
            "(X * Y * Z % «b»)",
            "((X * Y + Z) & «2**64 - 1»)",
            "(X * Y * Z % («1» << «64»))",
            "(X ^ (Y << «65») & «b»)",
            "(X * Y >> «a» % 130)",
            "«table».get(X, Y)",
            "abs(X)",
            "min(X, Y)",
            "max(X, Y, Z)",
            "«items»[X]",
            "«rows»[X][Y]",
            "«pair»[X]",
            "«table»[X]",
            "«table»[X, Y]",
            "ord(«word»[X])",
            "len(«rows»[X])",
            "len(«word»)",
            "(X if Y < Z else «a»)",
            "(X if «a» <= Y != Z else «b»)",
            "(X if Y and not Z else «a»)",
            "(X if «rows»[Y] or «items»[Z] else «a»)",
            "(X if Y in «members» else Z)",
            "(X if (Y, Z) not in «table» else «b»)",
        ];
        (select(shapes.to_vec()), inner.clone(), inner.clone(), inner)
            .prop_map(|(shape, x, y, z)| shape.replace('X', &x).replace('Y', &y).replace('Z', &z))
    })
}

fn listed(item: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    prop::collection::vec(item, 0..12).prop_map(|items| format!("[{}]", items.join(", ")))
}

fn word() -> impl Strategy<Value = String> {
    "[abé]{0,3}|[ab]{20,30}".prop_map(|word| format!("'{word}'"))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn machine_integers_agree_with_values(
        (a, b) in (integer(), integer()),
        (x, y) in (expression(), expression()),
        statement in select(&[
            "print(X)", "a = X % 97", "a += X % 97", "a, b = X % 97, a", "«items»[X] = Y", "«rows»[X][Y] -= 1", "«table»[X] *= 2",
            "«table»[X, Y] = 5", "«rows»[«3»][X] = Y",
        ][..]),
    ) {
        let setup = format!(
            "a, b = {a}, {b}\nitems, pair, word = [3, 0, -1, 2**63, 1], (1, 2), 'abc'\nmembers = {{0, 1, 5, a}}\n\
             rows = [[1, 2], [], [0, 4, 1]]\nrows.append(rows)\ntable = {{0: 1, 2: 0, (1, 2): 3, (0, 0): 1, (a, b): 2}}"
        );
        let lines = statement.replace('X', &x).replace('Y', &y) + "\nprint(a, b, items, rows, table)";
        let [quick, general] = both_ways(&lines).map(|lines| outcome(&setup, &lines));
        prop_assert_eq!(quick, general, "{}\n{}", setup, lines);
    }

    #[test]
    fn the_notation_s_short_cuts_agree_with_lists(
        (a, b, c) in (integer(), integer(), integer()),
        shape in select(&["X + Y - Z", "X * Y * Z", "X * Y % Z", "X // Y + Z", "(X < Y) - (Y >= Z)", "X / Y + k / 7"][..]),
    ) {
        // An item of a list is never tried as a machine integer, and a list is summed only when it is whole.
        let [quick, general] = [("sum(TERM for k in range(6))", ["a", "b", "c"]), ("sum(concat([TERM for k in range(6)], []))", ["[a][0]", "[b][0]", "[c][0]"])]
            .map(|(sum, [x, y, z])| sum.replace("TERM", &shape.replace('X', x).replace('Y', y).replace('Z', z)))
            .map(|sum| Calculator::new(Settings::default()).calculate(&format!("a = {a}; b = {b}; c = {c}; {sum}")))
            .map(|answer| answer.map(|answer| (answer.result, answer.exact)).ok());
        prop_assert!(quick.is_some() || [&b, &c].iter().any(|divisor| *divisor == "(0)"));
        prop_assert_eq!(quick, general);
    }

    #[test]
    fn plain_values_agree_with_the_general_protocol(
        (a, b, c) in (integer(), integer(), integer()),
        (numbers, words) in (listed(integer()), listed(word())),
        (s, t) in (word(), word()),
    ) {
        // A list, an iterator, a `float`, a long integer and a format spec each have no short cut.
        let pairs = [
            ("sum(numbers), sum(tuple(numbers))", "sum(iter(numbers), 0), functools.reduce(lambda x, y: x + y, numbers, 0)"),
            ("min(numbers), max(tuple(numbers)), max(a, b, c)", "min(iter(numbers)), max(iter(numbers)), max(iter([a, b, c]))"),
            ("sorted(numbers), sorted(words, reverse=True)", "sorted(numbers, key=float), sorted(words, key=list, reverse=True)"),
            ("sorted(rows), sorted(rows, key=lambda r: r[1:], reverse=True)", "sorted(rows, key=list), sorted(rows, key=lambda r: [r[1]], reverse=True)"),
            ("sorted(rows, key=lambda r: r[0] % 3)", "sorted(rows, key=lambda r: [r[0] % 3])"),
            ("s < t, s == t, (a, s) <= (b, t), (a, b) > (a, b, c)", "codes(s) < codes(t), codes(s) == codes(t), [a, s] <= [b, t], False"),
            ("len({(x, a) for x in numbers} | {(float(x), a) for x in numbers})", "len(set(numbers))"),
            ("math.gcd(a, b), math.isqrt(c)", "math.gcd(a << 70, b << 70) >> 70, math.isqrt(c << 140) >> 70"),
            ("pow(a, abs(b), abs(c) + 1)", "pow(a + (abs(c) + 1 << 70), abs(b), abs(c) + 1)"),
            ("bin(a), hex(b), oct(c), str(a), f'{b}{s}'", "format(a, '#b'), format(b, '#x'), format(c, '#o'), format(a, 'd'), f'{b:d}{s:s}'"),
            ("[(x, y) for x, y in zip(numbers, words)], list(zip(s, range(5)))", "[p for p in zip(iter(numbers), words)], list(zip(iter(s), range(5)))"),
            ("[(i, x) for i, x in enumerate(s, a)], walk(enumerate)", "list(enumerate(iter(s), a)), walk(lambda x: enumerate(iter(x)))"),
            ("walk(lambda x: zip(x, words))", "walk(lambda x: zip(iter(x), words))"),
            ("(lambda: a if a < b else b if b < c else c)()", "a if a < b else b if b < c else c"),
            ("a << 200, (a << 200) >> 131, sum([a < b, c, True]), sum(x > 0 for x in numbers)", "a * 2**200, a * 2**69, int(a < b) + c + 1, len([x for x in numbers if x > 0])"),
            ("a < inf, inf <= a, inf >= inf, inf != inf, a + inf, inf + inf", "a * 1.0 < inf, inf <= a * 1.0, -inf <= -inf, -inf != -inf, a * 1.0 + inf, inf - -inf"),
            ("sorted(numbers, reverse=True), s[::-1], s[1::2], s * 0, s * 1", "sorted(numbers, key=float, reverse=True), ''.join(reversed(s)), ''.join(list(s)[a - a + 1::2]), '', s"),
            ("sorted(left & right), sorted(left - right), left ^ left", "sorted(x for x in left if x in right), sorted(x for x in left if x not in right), set()"),
            ("divmod(a, abs(b) + 1), [a < b, a == c]", "divmod(a << 70, abs(b) + 1 << 70)[:1] + (a % (abs(b) + 1),), [a * 1.0 < b, a * 1.0 == c]"),
            ("s.count('a'), 'b' in s, grown(s, t)", "list(s).count('a'), 'b' in list(s), (s, s + t + t, len(s + t + t))"),
        ];
        let setup = format!(
            "a, b, c, numbers, words, s, t = {a}, {b}, {c}, {numbers}, {words}, {s}, {t}\nrows = list(zip(numbers, words))\n\
             inf, left, right = math.inf, set(numbers), {{a, b, c, 0, 1}}\n\
             codes = lambda text: list(map(ord, text))\n\
             def grown(text, more):\n    before = text\n    text += more\n    text = text + more\n    return before, text, len(text)\n\
             def walk(pairs):\n    items, seen, x, y = list(numbers), [], None, None\n    each = pairs(items)\n    for x, y in each:\n        \
             seen.append(next(each, 0) if len(seen) % 3 else items.append(y))\n    return seen, items, x, y, list(each)"
        );
        let run = |code: &str| {
            let code = format!("import math, functools\n{setup}\ntry:\n    print({code})\nexcept ValueError as error:\n    print(error)");
            Calculator::new(Settings::default()).run_python(&code).unwrap_or_else(|error| panic!("{code}\n{error}")).result
        };
        for (quick, general) in pairs {
            prop_assert_eq!(run(quick), run(general), "{}\n{}", setup, quick);
        }
    }
}
