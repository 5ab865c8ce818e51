"""Compares the built program with libraries that we did not write: run.py PROGRAM [COMPARISON...]"""

from __future__ import annotations

import argparse
import importlib
import random
import sys
import time

from harness import Client, Tally

COMPARISONS = [
    "expressions",
    "programs",
    "roundings",
    "derivatives",
    "special",
    "second_opinion",
    "complex_numbers",
    "equations",
    "integrals",
    "solving",
    "calculus",
    "units",
    "constants",
    "formats",
    "dates",
    "finance",
    "python_lines",
    "numpy_programs",
    "scipy_programs",
    "javascript_lines",
    "borrowed_names",
    "distributions",
    "hypothesis_tests",
    "spreadsheet",
    "standard_modules",
]
SHOWN_FAILURES = 10


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("comparisons", nargs="*", default=COMPARISONS, help=" ".join(COMPARISONS))
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    client = Client(options.program)
    passed = True
    for name in options.comparisons:
        started = time.monotonic()
        tally: Tally = importlib.import_module(name).compare(client, random.Random(options.seed))
        for label, cases in (("WRONG", tally.wrong), ("refused", tally.refused)):
            for case in cases[:SHOWN_FAILURES]:
                print(f"  {label} {case[:600]}")
        counts = f"{tally.right} right, {len(tally.wrong)} wrong, {len(tally.refused)} refused"
        print(f"{name}: {counts} ({time.monotonic() - started:.0f} s)", flush=True)
        passed &= tally.passed
    client.close()
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
