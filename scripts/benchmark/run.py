"""Measures abacist beside its peers in one run, and prints the tables of docs/performance.md.

Usage: python -m scripts.benchmark.run --peer PATH/TO/calc-mcp-server
Needs `gp` and the two `dist` builds that the page gives.
"""

import argparse
import math
import os
import platform
import random
import statistics
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from decimal import Decimal

from scripts.benchmark.processes import ROOMY, cost, family, timed
from scripts.benchmark.tables import BUILD, PROGRAM, heading, row, verdict
from scripts.support.servers import calculation, first_text, require, stdio_server

ECHO = str(BUILD / "examples" / "echo")
EXPRESSION, ANSWER = "17 * 19.99 + sqrt(19) / 7", "340.452699849"
SIZES = (2_000, 20_000)
GP = ["gp", "--quiet", "--fast", "--stacksize", "200M"]


def seconds_to_first_answer(command: str) -> float:
    start = time.perf_counter()
    with stdio_server([command], quiet=True) as server:
        require(server.calculate(EXPRESSION) == ANSWER, f"{command} gave a wrong answer")
        return time.perf_counter() - start


def round_trips_and_memory(commands: list[str]) -> tuple[list[float], list[float]]:
    """Each server's median round trip in microseconds, and then its resident megabytes. They take turns."""
    call = calculation({"expression": EXPRESSION})
    times: list[list[float]] = [[] for _ in commands]
    with ExitStack() as stack:
        servers = [stack.enter_context(stdio_server([command], quiet=True)) for command in commands]
        for _ in range(20):
            for server, samples in zip(servers, times, strict=True):
                for _ in range(200):
                    start = time.perf_counter()
                    reply = server.exchange(call)
                    samples.append((time.perf_counter() - start) * 1e6)
                    require(first_text(reply) in (ANSWER, EXPRESSION), reply)
        memory = [sum(each.memory_info().rss for each in family(server.process.pid)) / 1e6 for server in servers]
    return [statistics.median(samples) for samples in times], memory


def compare_servers(peer: str) -> None:
    starts = [[seconds_to_first_answer(command) * 1e3 for command in (PROGRAM, peer)] for _ in range(61)]
    our_start, peer_start = (statistics.median(column) for column in zip(*starts, strict=True))
    (our_trip, peer_trip, echo_trip), (our_memory, peer_memory, _) = round_trips_and_memory([PROGRAM, peer, ECHO])
    heading("Work", "abacist", "Peer", "Ratio", "Goal")
    for work, ours, theirs, unit, goal in (
        ("Start to first answer", our_start, peer_start, "ms", 100),
        ("Resident memory, with the worker", our_memory, peer_memory, "MB", 5),
        ("Round trip", our_trip, peer_trip, "µs", 5),
    ):
        ratio = theirs / ours
        cells = f"{ours:.1f} {unit}", f"calc-mcp-server: {theirs:.1f} {unit}", f"1/{ratio:.1f}"
        row(work, *cells, f"1/{goal}: {verdict(ratio >= goal)}")
    cells = f"{our_trip:.1f} µs", f"rmcp echo: {echo_trip:.1f} µs", f"{our_trip / echo_trip:.2f}"
    row("Round trip", *cells, f"2.5: {verdict(our_trip <= 2.5 * echo_trip)}")


def answered(command: list[str], text: str) -> tuple[float, str]:
    """The milliseconds that a whole process takes on this input, and its answer."""
    elapsed, output = timed(command, text)
    require(output, f"{command[0]} failed on {text[:200]}")
    return elapsed * 1e3, str(output).split("=>", 1)[-1].strip()


def leading_numbers_agree(ours: str, theirs: str) -> bool:
    """Compares the first number of each output, which gp prints as a fraction in a matrix."""
    ours, theirs = (text.lstrip("[").replace(",", " ").split()[0] for text in (ours, theirs))
    if "." not in ours:
        return ours == theirs
    numerator, _, denominator = theirs.partition("/")
    return math.isclose(Decimal(ours), Decimal(numerator) / Decimal(denominator or 1), rel_tol=1e-11)


def pari_cases() -> list[tuple[str, str, str, float]]:
    """Each work's name, our input, gp's input, and the goal."""
    draw = random.Random(1)
    a, b = (1_000_003 * draw.randrange(10**99_993, 9 * 10**99_993) for _ in range(2))
    rows = [", ".join(str(draw.randrange(-99, 100)) for _ in range(50)) for _ in range(50)]
    matrix = f"[{'; '.join(rows)}]"
    # One call is lost in the cost of starting, so each function gets twenty arguments.
    calls = {name: "\n".join(f"{name}(1.{n}3)" for n in range(10, 30)) for name in ("exp", "ln", "sin")}
    return [
        ("`3^1000000`", "3^1000000", "3^1000000", 1.5),
        ("`100000!`", "100000!", "100000!", 1.5),
        ("gcd of 100,000-digit numbers", f"gcd({a}, {b})", f"gcd({a}, {b})", 1.5),
        *((f"`{name}` to 4,000 digits, 20 times", text, text.replace("ln", "log"), 5) for name, text in calls.items()),
        ("`pi` to 4,000 digits", "pi", "Pi", 5),
        ("`det`, 50 by 50", f"det({matrix})", f"matdet({matrix})", 5),
        ("`inv`, 50 by 50", f"inv({matrix})", f"{matrix}^-1", 5),
    ]


def compare_with_pari() -> None:
    heading("Work", "abacist", "PARI/GP", "Ratio", "Less starting", "Goal")
    for work, ours, theirs, goal in pari_cases():
        command = [PROGRAM, "run", "-", *ROOMY]
        if "4,000" in work:
            command, theirs = [*command, "--precision", "4000"], f"default(realprecision, 4000)\n{theirs}"
        trials = ((command, ours), (GP, theirs + "\n"), (command, "1"), (GP, "1\n"))
        runs = [[answered(*trial) for trial in trials] for _ in range(21)]
        (_, our_answer), (_, their_answer), *_ = runs[0]
        require(leading_numbers_agree(our_answer, their_answer), f"{work}: {our_answer[:80]}, {their_answer[:80]}")
        our_time, their_time, our_start, their_start = (statistics.median(run[n][0] for run in runs) for n in range(4))
        ratios = [our_time / their_time]
        # Under a millisecond, the difference is noise.
        if their_time - their_start >= 1:
            ratios.append((our_time - our_start) / (their_time - their_start))
        cells = (
            f"{our_time:.1f} ms",
            f"{their_time:.1f} ms",
            f"{ratios[0]:.2f}",
            f"{ratios[1]:.2f}" if ratios[1:] else "",
        )
        row(work, *cells, f"{goal}: {verdict(max(ratios) <= goal)}")


def price_statistics(size: int) -> bytes:
    draw = random.Random(1)
    prices = [draw.randrange(100, 100_000) / 100 for _ in range(size)]
    return calculation({"expression": "[mean(p), median(p), stdev(p), max(p)]", "variables": {"p": prices}})


def compare_sizes() -> None:
    works: dict[str, Callable[[int], str]] = {
        "Statements": lambda size: "x = 0\n" + "x = x + 1.5\n" * size,
        "List items": lambda size: f"mean({[item + 0.5 for item in range(size)]})",
        "Terms written out": lambda size: " + ".join(f"{term}.5" for term in range(size)),
        "Terms of `sum(k^2, k, 1, n)`": lambda size: f"sum(k^2, k, 1, {size})",
    }
    calls = {work: [calculation({"expression": make(size)}) for size in SIZES] for work, make in works.items()}
    calls["Statistics over prices in `variables`"] = [price_statistics(size) for size in SIZES]
    heading("Work", "2,000", "20,000", "Time ratio", "Memory ratio", "Goal")
    for work, (few, many) in calls.items():
        runs = [(*cost(few), *cost(many)) for _ in range(15)]
        small, small_memory, large, large_memory = (statistics.median(column) for column in zip(*runs, strict=True))
        ratios = large / small, large_memory / small_memory
        cells = f"{small:.1f} ms, {small_memory:.1f} MB", f"{large:.1f} ms, {large_memory:.1f} MB"
        row(work, *cells, *(f"{ratio:.1f}" for ratio in ratios), f"12: {verdict(max(ratios) <= 12)}")


def compare_growth() -> None:
    """Work that can grow faster than its size. Each must fit the default time limit."""
    works = {
        "sum(10*(1+0.05/365)^k for k in range(N))": 3_650,
        "sum(0.999^k for k in range(N))": 10_000,
        "sum(binom.pmf(k, N, 0.3) for k in range(N))": 10_000,
        "median([ln(k) for k in range(1, N)])": 10_000,
        "sum(ln(k) for k in range(1, N))": 500_000,
        "sum(norm.ppf(k/N) for k in range(1, N - 9))": 3_000,
        "sum(norm.cdf(k/N) for k in range(N))": 30_000,
        "poisson.ppf(0.99, N)": 10**9,
        "binom.interval(0.95, N, 0.5)": 10**8,
        "rref([[(i^3 + 7*j^2 + i*j)^3 % 199 for j in range(N)] for i in range(N)])[0][0]": 100,
        "integrate(chi2.pdf(x, N), x, 0, inf)": 1_000,
    }
    heading("Work", "N", "Time at N/10", "Time at N", "Ratio", "Within 2 s")
    for work, size in works.items():
        texts = [work.replace("N", str(n)) for n in (size // 10, size)]
        runs = [[answered([PROGRAM, *ROOMY], text)[0] for text in texts] for _ in range(3)]
        small, large = (statistics.median(column) for column in zip(*runs, strict=True))
        row(
            f"`{work}`",
            f"{size:,}",
            f"{small:.0f} ms",
            f"{large:.0f} ms",
            f"{large / small:.1f}",
            verdict(large < 2000),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", required=True, help="the calc-mcp-server program")
    peer = parser.parse_args().peer
    sys.set_int_max_str_digits(0)
    print(f"{platform.machine()}, {os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f} at the start")
    compare_servers(peer)
    compare_with_pari()
    compare_sizes()
    compare_growth()


if __name__ == "__main__":
    main()
