"""The machine, the program's own benchmark, and the tables that are worked out from other figures."""

import platform
from datetime import date

from .jobs import seconds_each
from .markdown import duration, rounded, table
from .session import Session
from .solvers import lead, microseconds


def machine(session: Session) -> str:
    report = session.stats("sudoku bench -q --size 1 --repeat 1 -j 1")
    facts = {
        "CPU": f"{report['cpu']}, {report['cores']} cores",
        "Kernel": f"`{report['kernel']}`",
        "System": platform.freedesktop_os_release()["PRETTY_NAME"],
        "Program": session.run("sudoku --version").splitlines()[0],
        "Runs of each job": str(session.repeat),
    }
    return table(["Measured on", date.today().isoformat()], facts.items())


def bench(session: Session) -> str:
    size = "" if session.scale == 1 else f"--size {session.scaled(100_000)}"
    screen = session.run(f"sudoku bench {size} --repeat {session.repeat} --chart bench.svg")
    return f"```text\n$ sudoku bench\n{screen}```"


def cluster(session: Session) -> str:
    puzzles, cores = 1e10, 6400
    seconds = {
        "`solve`, minimal puzzles": microseconds(session, "minimal")[0] / 1e6,
        "`grids`": seconds_each(session, "grids")[0],
        "`generate`": seconds_each(session, "generate")[0],
        "`generate --difficulty hard`": seconds_each(session, "hard")[0],
        "`rate`": seconds_each(session, "rate")[0],
    }
    rows = [
        [job, rounded(each * puzzles / 3600, 1), duration(each * puzzles / cores, 1)]
        for job, each in seconds.items()
    ]
    return table(["Job", "Core-hours, about", f"On {cores:,} cores, about"], rows)


def headline(session: Session) -> str:
    rows = [
        [job, rounded(1e6 / microseconds(session, workload)[0]), lead(session, workload)]
        for workload, job in {
            "easy": "solve easy puzzles",
            "minimal": "solve minimal puzzles",
            "hardest-11plus": "prove the hardest known puzzles unique",
        }.items()
    ]
    rows.append(["generate minimal puzzles", rounded(1 / seconds_each(session, "generate")[0]), ""])
    return table(["Job", "Puzzles a second", "Against the fastest other solver tried"], rows)
