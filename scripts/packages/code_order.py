"""Writes the linker script that puts the code of ordinary calls side by side. docs/packaging.md says why.

Usage: python -m scripts.packages.code_order PROGRAM
The program is a `dist` build that has its symbols. Needs valgrind and nm.
"""

import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import psutil

from scripts.support.servers import ROOT, request, require, stdio_server

SCRIPT = ROOT / "crates" / "abacist" / "code_order.ld"
HEADER = "/* Written by scripts/packages/code_order.py. A name that is out of date only costs memory. */"
# The code of each group follows that of the one before.
WORKLOADS = [
    ["17 * 19.99 + sqrt(19) / 7", "(1200 - 85.5) * 3"],
    ["2^100 % 7", "1000 * (1 + 0.05/12)^120", "ln(2) + sin(1)", "round(15% * 80.25, 2)", "mean([1, 2.5, 4])"],
    ["5 km to mi", "total = 0\nfor n in range(9):\n    total += n * n\nprint(f'{total / 7:.2f}')"],
]
# Instances of a generic function share a name. Where more bytes than this never run, each is named with its hash.
MOST_IDLE_BYTES = 4_000


class Symbol(NamedTuple):
    address: int
    size: int
    name: str

    def exact(self) -> str:
        return self.name.partition(".llvm.")[0] + "*"

    def pattern(self) -> str:
        """The name, less the hashes that change with the compiler and the version."""
        without_crates = re.sub(r"Cs[0-9A-Za-z]{8,}_", "Cs*_", self.exact())
        return re.sub(r"17h[0-9a-f]{16}E.*", "17h*", without_crates)


def functions(program: str) -> list[Symbol]:
    table = subprocess.run(["nm", "--print-size", program], capture_output=True, text=True, check=True).stdout
    rows = re.findall(r"^(\w+) (\w+) [tT] (\S+)$", table, re.MULTILINE)
    return [Symbol(int(address, 16), int(size, 16), name) for address, size, name in rows]


def functions_run(program: str, expressions: list[str]) -> tuple[set[str], set[str]]:
    """Those of the server, and those of its worker."""
    with tempfile.TemporaryDirectory() as scratch:
        callgrind = ["valgrind", "--quiet", "--tool=callgrind", "--trace-children=yes", "--demangle=no"]
        output = ["--compress-strings=no", f"--callgrind-out-file={scratch}/%p"]
        with stdio_server([*callgrind, *output, program, "serve", "--timeout-ms", "60000"], quiet=True) as server:
            server.exchange(request("tools/list", {}))
            for expression in expressions * 50:
                require(not server.calculate(expression).startswith("Error"), expression)
            (worker,) = psutil.Process(server.process.pid).children()
            # The server would kill it, and then no profile is written.
            worker.terminate()
            while worker.is_running() and worker.status() != psutil.STATUS_ZOMBIE:
                psutil.wait_procs([worker], timeout=0.1)
        ours, its = (Path(scratch, str(pid)).read_text() for pid in (server.process.pid, worker.pid))
    name = re.compile(r"^fn=([^'\n]+)", re.MULTILINE)
    return set(name.findall(ours)), set(name.findall(its))


def main() -> None:
    (program,) = sys.argv[1:]
    symbols = functions(program)
    order: dict[str, None] = {}
    for expressions in WORKLOADS:
        # Equal functions are merged, so one address may have several names.
        server, worker = (
            {symbol.address for symbol in symbols if symbol.name in names}
            for names in functions_run(program, expressions)
        )
        idle: Counter[str] = Counter()
        for symbol in symbols:
            if symbol.address not in server and symbol.address not in worker:
                idle[symbol.pattern()] += symbol.size
        for group in (server - worker, server & worker, worker - server):
            members = (symbol for symbol in symbols if symbol.address in group)
            names = (each.pattern() if idle[each.pattern()] <= MOST_IDLE_BYTES else each.exact() for each in members)
            order |= dict.fromkeys(sorted(names))
    inputs = [f"*(.text*.{name})" for name in order]
    SCRIPT.write_text("\n".join([HEADER, "SECTIONS { .text.ordered : {", *inputs, "} } INSERT BEFORE .text;", ""]))


if __name__ == "__main__":
    main()
