"""Times programs in abacist, CPython and Monty in one run, and prints their table for docs/performance.md.

Usage: python -m scripts.benchmark.interpreters --python PATH/TO/python3.12 [FOLDER...]
That Python needs sympy and pydantic-monty. The first word of a program's name is its class.
"""

import argparse
import os
import statistics
from pathlib import Path

from scripts.benchmark.processes import cost, timed
from scripts.benchmark.tables import PROGRAM, heading, row, verdict
from scripts.support.servers import request, require

OWN_PROGRAMS = Path(__file__).with_name("programs")
# The most times CPython's time: in the geometric mean, and for the worst program.
GOALS = {"whole": (1, 2), "money": (3, 5), "real": (10, 20)}
MONTY = """import sys, pydantic_monty as monty
with monty.Monty() as pool, pool.checkout() as session:
    session.feed_run(sys.stdin.read())"""
SYMPY = """from sympy import Eq, Rational, diff, expand, integrate, simplify, solve, symbols
x, y = symbols("x y", real=True)
f = expand((x - 2) * (x + 3) * (2 * x - 1))
turns = solve(diff(f, x), x)
point = solve([Eq(2 * x + y, 7), Eq(x - 3 * y, Rational(1, 2))], [x, y])
area = integrate(f, (x, -3, Rational(1, 2)))
height = simplify(f.subs(x, turns[0]) + f.subs(x, turns[1]))
total = area + height + point[x]
print(total)
"""
NOTATION = {
    "`sum(k*k % 7 for k in range(10^6))`": (
        "sum(k*k % 7 for k in range(10^6))",
        "print(sum(k*k % 7 for k in range(10**6)))",
    ),
    "`fib(27)`": (
        "fib(n) = n if n < 2 else fib(n - 1) + fib(n - 2); fib(27)",
        "def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)\nprint(fib(27))",
    ),
}

Trial = tuple[list[str], str]


def medians(trials: list[Trial], rounds: int) -> list[float | None]:
    """The trials take turns. The first two must agree, and a later one that fails has no time."""
    runs = [[timed(*trial) for trial in trials] for _ in range(rounds)]
    ours, theirs = runs[0][0][1], runs[0][1][1]
    require(ours is not None and ours == theirs, f"{ours} is not {theirs}: {trials[0][1][:200]}")
    return [
        None if column[0][1] is None else statistics.median(run[0] for run in column)
        for column in zip(*runs, strict=True)
    ]


def seconds(value: float | None) -> str:
    return "fails" if value is None else f"{value:.3f} s"


def peak_memory(code: str) -> str:
    _, megabytes = cost(request("tools/call", {"name": "run_python", "arguments": {"code": code}}))
    return f"{megabytes:.1f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", required=True)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("folders", nargs="*", type=Path, help="with more programs")
    options = parser.parse_args()
    ours, python = [PROGRAM, "python", "-", "--timeout-ms", "60000"], [options.python, "-"]
    print(f"load average {os.getloadavg()[0]:.1f} at the start")

    heading("Program", "abacist", "CPython", "Ratio", "Monty", "Memory")
    summaries = []
    for kind, (mean_goal, worst_goal) in GOALS.items():
        ratios = []
        for path in sorted(path for folder in [*options.folders, OWN_PROGRAMS] for path in folder.glob(f"{kind}*.py")):
            commands = [ours, python, [options.python, "-c", MONTY]]
            our_time, their_time, monty = medians([(command, path.read_text()) for command in commands], options.rounds)
            assert our_time and their_time
            ratios.append(our_time / their_time)
            cells = seconds(our_time), seconds(their_time), f"{ratios[-1]:.2f}", seconds(monty)
            row(path.stem.replace("_", "-"), *cells, peak_memory(path.read_text()) if kind == "real" else "")
        mean, worst = statistics.geometric_mean(ratios), max(ratios)
        goals = f"{mean_goal} and {worst_goal}: {verdict(mean <= mean_goal and worst <= worst_goal)}"
        summaries.append((f"`{kind}`", f"{mean:.2f}", f"{worst:.2f}", goals))
    heading("Class", "Geometric mean", "Worst", "Goals")
    for summary in summaries:
        row(*summary)

    heading("Work", "abacist", "CPython", "Ratio", "Goal")
    works = [(name, ([PROGRAM, "--", text], ""), source, 2.0) for name, (text, source) in NOTATION.items()]
    for name, trial, source, goal in [*works, ("A ten-line SymPy program", (ours, SYMPY), SYMPY, 0.02)]:
        our_time, their_time = medians([trial, (python, source)], options.rounds)
        assert our_time and their_time
        ratio = our_time / their_time
        row(name, seconds(our_time), seconds(their_time), f"{ratio:.3f}", f"{goal:g}: {verdict(ratio <= goal)}")


if __name__ == "__main__":
    main()
