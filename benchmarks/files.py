"""Costly files against an ordinary one, each in a new process under a cap: python -m benchmarks.files [NAME...]"""

import os
import resource
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from string import ascii_uppercase as LETTERS
from tempfile import TemporaryDirectory

from tests.cli import costly

CASES = Path(__file__).parents[1] / "tests" / "cases"
LOG = CASES / "match-1.csv"
MOST_BYTES = 600_000_000
MOST_SECONDS = 15
TIME_TARGET = 5
MEMORY_TARGET = 2
ORDINARY = {
    "ordinary sheet": lambda: costly.xlsx(table=LOG.read_text()),
    "ordinary map": lambda: costly.xlsx(table=costly.MAP),
    "ordinary rules": lambda: "{}",
}
TANGLES = {
    "links that cross": (lambda: (CASES / "crossed_map.json").read_text(), ""),
    "a frame round a tangle": (lambda: (CASES / "framed_map.json").read_text(), ""),
    "every link there can be": (lambda: every_link(), ""),
}
KINDS = [
    (["score"], "ordinary sheet", costly.SHEETS),
    (["map", "check"], "ordinary map", costly.MAPS | TANGLES),
    (["score", LOG, "--rules"], "ordinary rules", costly.RULES),
]
MAKERS = ORDINARY | {name: make for _, _, files in KINDS for name, (make, _) in files.items()}


def every_link():
    rows = [f"{star},1,{x},{x**3 % 101 + x * x / 1000},{LETTERS.replace(star, '')}" for x, star in enumerate(LETTERS)]
    return "\n".join(["star,size,x,y,reach", *rows])


def write(name, path):
    path.write_bytes(costly.as_bytes(MAKERS[name]()))


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))


def cost(command, name, path):
    """Seconds of processor time, peak megabytes, and the outcome."""
    with ProcessPoolExecutor(1) as elsewhere:  # or the child would inherit this process's peak
        elsewhere.submit(write, name, path).result()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    child = subprocess.Popen([sys.executable, "-m", "bot", *command, path], preexec_fn=cap, **quiet)
    _, status, used = os.wait4(child.pid, 0)
    outcome = {0: "read", 2: "refused"}.get(os.waitstatus_to_exitcode(status), "failed")
    return used.ru_utime + used.ru_stime, used.ru_maxrss / 1024, outcome


def main(path):
    misses = 0
    for command, ordinary, files in KINDS:
        seconds, megabytes, outcomes = zip(*(cost(command, ordinary, path) for _ in range(3)), strict=True)
        assert set(outcomes) == {"read"}
        print(f"{ordinary}: {median(seconds):.2f} s, {median(megabytes):.0f} MB")
        for name, (_, refusal) in files.items():
            if sys.argv[1:] and name not in sys.argv[1:]:
                continue
            time, memory, outcome = cost(command, name, path)
            time /= median(seconds)
            memory /= median(megabytes)
            is_miss = time > TIME_TARGET or memory > MEMORY_TARGET or outcome != ("refused" if refusal else "read")
            misses += is_miss
            print(f"  {name:34} {outcome:8} time ×{time:.1f}  memory ×{memory:.2f}", "MISS" * is_miss, flush=True)
    print(
        f"{misses} missed (target: the right outcome in {TIME_TARGET} times the time, {MEMORY_TARGET} times the memory)"
    )
    return bool(misses)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        sys.exit(main(Path(folder) / "file"))
