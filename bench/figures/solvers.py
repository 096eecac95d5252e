"""The classic solver against other solvers, and its kernels against each other, through bench/compare."""

import re
import shlex
import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from .markdown import ratio, rounded, table
from .runner import Runner

# For each public collection: what is asked of its puzzles, and how many are timed.
WORKLOADS = {
    "easy": ("solve", 400_000),
    "blanked": ("solve", 200_000),
    "minimal": ("solve", 200_000),
    "17-clue": ("solve", 200_000),
    "multiple-solutions": ("count", 200_000),
    "top1465": ("count", 50_000),
    "hardest-11plus": ("count", 10_000),
}


def compare(runner: Runner, workload: str, peers: Mapping[str, str]) -> dict[str, float]:
    """The median CPU microseconds a puzzle of "sudoku" and of each peer."""
    task, count = WORKLOADS[workload]
    command = [sys.executable, str(Path(__file__).parent.parent / "compare")]
    command += [f"{runner.corpus(workload + '.txt')}:{task}", "--sudoku=sudoku"]
    command += [f"--size={runner.scaled(count)}", f"--repeat={runner.repeat}"]
    command += [f"--peer={name}={peer}" for name, peer in peers.items()]
    rows = re.findall(r"^  (\S.*?) +[\d.]+ +([\d.]+) +[\d.]+x", runner.run(shlex.join(command)), re.M)
    return {name: float(median) for name, median in rows}


@cache
def microseconds(runner: Runner, workload: str) -> tuple[float, dict[str, float]]:
    """Ours, and those of the peers."""
    times = compare(runner, workload, {peer.name: peer.command for peer in runner.peers_of("solvers")})
    return times.pop("sudoku"), times


def lead(runner: Runner, workload: str) -> str:
    ours, peers = microseconds(runner, workload)
    return ratio(min(peers.values()) / ours) if peers else ""


def against_peers(runner: Runner) -> str:
    rows = []
    for workload, (task, _) in WORKLOADS.items():
        ours, peers = microseconds(runner, workload)
        rows.append([workload, f"`{task}`", *map(rounded, [ours, *peers.values()]), lead(runner, workload)])
    names = [peer.name for peer in runner.peers_of("solvers")]
    return table(["Puzzles", "Command", "sudoku", *names, "Lead over the fastest"], rows)


def kernels(runner: Runner) -> str:
    names = re.findall(r"chooses among: (.*)\)", runner.run("sudoku --version"))[0].split(", ")
    ours = "sudoku {solve|count} -q -j1 {in} -o {out}"
    peers = {name: f"env SUDOKU_KERNEL={name} {ours}" for name in names}
    minimal, hardest = (compare(runner, workload, peers) for workload in ("minimal", "hardest-11plus"))
    rows = [[f"`{name}`", rounded(minimal[name]), rounded(hardest[name])] for name in names]
    return table(["Kernel", "`solve`, minimal", "`count`, hardest-11plus"], rows)
