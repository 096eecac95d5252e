"""The machine, the program's own benchmark, and the tables that are worked out from other figures."""

import platform
from datetime import date

from .jobs import seconds_each
from .markdown import duration, rounded, table
from .runner import Runner
from .solvers import lead, microseconds


def machine(runner: Runner) -> str:
    report = runner.stats("sudoku bench -q --size 1 --repeat 1 -j 1")
    facts = {
        "CPU": f"{report['cpu']}, {report['cores']} cores",
        "Kernel": f"`{report['kernel']}`",
        "System": platform.freedesktop_os_release()["PRETTY_NAME"],
        "Program": runner.run("sudoku --version").splitlines()[0],
        "Runs of each job": str(runner.repeat),
    }
    return table(["Measured on", date.today().isoformat()], facts.items())


def bench(runner: Runner) -> str:
    size = "" if runner.scale == 1 else f"--size {runner.scaled(100_000)}"
    screen = runner.run(f"sudoku bench {size} --repeat {runner.repeat} --chart bench.svg")
    return f"```text\n$ sudoku bench\n{screen}```"


def cluster(runner: Runner) -> str:
    puzzles, cores = 1e10, 6400
    seconds = {
        "`solve`, minimal puzzles": microseconds(runner, "minimal")[0] / 1e6,
        "`grids`": seconds_each(runner, "grids")[0],
        "`generate`": seconds_each(runner, "generate")[0],
        "`generate --difficulty hard`": seconds_each(runner, "hard")[0],
        "`rate`": seconds_each(runner, "rate")[0],
    }
    rows = [
        [job, rounded(each * puzzles / 3600, 1), duration(each * puzzles / cores, 1)]
        for job, each in seconds.items()
    ]
    return table(["Job", "Core-hours, about", f"On {cores:,} cores, about"], rows)


def headline(runner: Runner) -> str:
    rows = [
        [job, rounded(1e6 / microseconds(runner, workload)[0]), lead(runner, workload)]
        for workload, job in {
            "easy": "solve easy puzzles",
            "minimal": "solve minimal puzzles",
            "hardest-11plus": "prove the hardest known puzzles unique",
        }.items()
    ]
    rows.append(["generate minimal puzzles", rounded(1 / seconds_each(runner, "generate")[0]), ""])
    return table(["Job", "Puzzles a second", "Against the fastest other solver tried"], rows)
