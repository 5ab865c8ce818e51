"""Rounding to integers and to places, at every magnitude that doubles and machine words pass through, against mpmath.

Half of the programs first run a long loop, after which values keep only an enclosure in hardware.
"""

from __future__ import annotations

import math
import random
from fractions import Fraction

import mpmath  # type: ignore[import-untyped]
from harness import Client, Reply, Tally

PROGRAMS = 120
LINES = 50
FUNCTIONS = ["sqrt", "exp", "log", "sin", "cos", "tan", "atan", "asin", "sinh", "tanh", "asinh", "log10", "erf"]
LONG_LOOP = "for k in range(2, 20000): z = sin(k) + log(k)"


def number(rng: random.Random) -> tuple[str, Fraction]:
    """A fraction or a function of one, with its value to 120 digits."""
    p, q = (rng.randrange(1, 10 ** rng.randrange(1, 19)) for _ in range(2))
    if rng.random() < 0.3 or p == q:
        return f"({p} / {q})", Fraction(p, q)
    name, (p, q) = rng.choice(FUNCTIONS), sorted([p, q])
    if name == "sqrt" and math.isqrt(p * q) ** 2 == p * q or name == "log10" and str(Fraction(q, p)).strip("0") == "1":
        return number(rng)
    with mpmath.workdps(130):
        return f"{name}({p} / {q})", Fraction(mpmath.nstr(getattr(mpmath, name)(mpmath.mpf(p) / q), 120))


def line(rng: random.Random) -> tuple[str, str]:
    """A statement and what it prints. A double's last place is 1 near 2^52, and a word ends at 2^63."""
    text, value = number(rng)
    bits = rng.choice([rng.randrange(-5, 70), rng.randrange(48, 56), rng.randrange(60, 66)])
    places, sign = rng.choice([0, 0, rng.randrange(19)]), rng.choice([1, -1])
    shift = bits - math.floor(math.log2(abs(value) * 10**places))
    value *= sign * Fraction(2) ** shift
    units = round(value * 10**places)
    code = (
        f"x = {sign} * {text} * 2**{shift}; print(floor(x), ceil(x), int(x), round(x), int(x // 1), "
        f"int(round(x, {places}) * 10**{places}), int(f'{{x:.{places}f}}'.replace('.', '')))"
    )
    floor = math.floor(value)
    return code, f"{floor} {math.ceil(value)} {int(value)} {round(value)} {floor} {units} {units}"


def compare(client: Client, rng: random.Random) -> Tally:
    tally = Tally()
    for index in range(PROGRAMS):
        lines = [line(rng) for _ in range(LINES)]
        prelude = ["from math import *", LONG_LOOP if index % 2 else ""]
        reply = client.call("run_python", code="\n".join([*prelude, *(code for code, _ in lines)]))
        printed = [reply.result] * LINES if reply.refused else reply.result.splitlines()
        for (code, expected), ours in zip(lines, printed, strict=True):
            tally.record(code, Reply(ours, reply.status, None, []), ours == expected, expected)
    return tally
