"""The time of a whole process, and the memory of a server's processes."""

import subprocess
import time

import psutil

from scripts.benchmark.tables import PROGRAM
from scripts.support.servers import first_text, require, stdio_server

ROOMY = ["--timeout-ms", "60000", "--max-statements", "1000000", "--max-statement-chars", "1000000"]


def timed(command: list[str], text: str) -> tuple[float, str | None]:
    """The seconds that a whole process takes on this input, and its output unless it failed."""
    start = time.perf_counter()
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    return time.perf_counter() - start, done.stdout.strip() if done.returncode == 0 else None


def family(pid: int) -> list[psutil.Process]:
    return [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]


def peak_megabytes(pid: int) -> float:
    with open(f"/proc/{pid}/status", encoding="ascii") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) * 1024 / 1e6


def cost(call: bytes) -> tuple[float, float]:
    """The milliseconds of one call on a warm server, and the most memory that its processes had."""
    with stdio_server([PROGRAM, "serve", *ROOMY]) as server:
        server.calculate("1")
        start = time.perf_counter()
        reply = server.exchange(call)
        elapsed = (time.perf_counter() - start) * 1e3
        require(not first_text(reply).startswith("Error") and b'"isError":false' in reply, reply[:500])
        processes = family(server.process.pid)
        require(len(processes) == 2, "the worker was retired before its memory was read")
        return elapsed, sum(peak_megabytes(each.pid) for each in processes)
