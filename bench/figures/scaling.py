"""What threads, file formats and the Python module cost, and how many cores a job could keep busy."""

import json
import statistics
import sys
from functools import cache
from typing import Any

from .markdown import duration, megabytes, ratio, rounded, table
from .runner import Runner

PUZZLES = 1_000_000

# For each form of file: its name, and a script that makes it of "puzzles.txt".
INPUTS = {
    "lines": ("puzzles.txt", ""),
    "CSV with solutions": ("set.csv", "sudoku solve puzzles.txt --fields puzzle,solution -o set.csv"),
    "blocks": ("blocks.txt", "sudoku convert puzzles.txt --to block -o blocks.txt"),
    "JSON Lines": ("set.jsonl", "sudoku convert puzzles.txt -o set.jsonl"),
    "npy": ("set.npy", "sudoku convert puzzles.txt -o set.npy"),
    "our own `.csv.zst`": ("own.csv.zst", "sudoku convert set.csv -o own.csv.zst"),
    "our own `.csv.gz`": ("own.csv.gz", "sudoku convert set.csv -o own.csv.gz"),
    "CSV through `bgzip`": ("bgzip.csv.gz", "bgzip <set.csv >bgzip.csv.gz"),
    "CSV through `pzstd`": ("pzstd.csv.zst", "pzstd -q -f set.csv -o pzstd.csv.zst"),
    "CSV through `zstd`": ("zstd.csv.zst", "zstd <set.csv >zstd.csv.zst"),
    "CSV through `gzip`": ("gzip.csv.gz", "gzip -1 <set.csv >gzip.csv.gz"),
}
OUTPUTS = {
    "lines": "txt",
    "CSV": "csv",
    "JSON Lines": "jsonl",
    "npy": "npy",
    "`.csv.gz`": "csv.gz",
    "`.csv.zst`": "csv.zst",
}


@cache
def minimal_puzzles(runner: Runner) -> int:
    """Makes "puzzles.txt", and returns how many it holds."""
    count = runner.scaled(PUZZLES)
    runner.run(f"sudoku generate {count} --seed 1 -o puzzles.txt")
    return count


@cache
def format_commands(runner: Runner) -> dict[str, str]:
    """Commands that solve the same puzzles from each form of file, and into each."""
    minimal_puzzles(runner)
    commands = {}
    for form, (name, script) in INPUTS.items():
        runner.shell(script)
        commands[f"reading {form}"] = f"sudoku solve {name} -q -o /dev/null"
    for form, extension in OUTPUTS.items():
        commands[f"writing {form}"] = f"sudoku solve puzzles.txt -q -o out.{extension}"
    return commands


def formats(runner: Runner) -> str:
    commands = format_commands(runner)
    times = runner.time_in_turn([f"{command} -j 1" for command in commands.values()])
    rows = [
        [job, duration(seconds / minimal_puzzles(runner)), ratio(seconds / times[0])]
        for job, seconds in zip(commands, times, strict=True)
    ]
    return table(["`solve`", "Each takes", "Against the first row"], rows)


def usable_cores(runner: Runner) -> str:
    rows = []
    for job, command in format_commands(runner).items():
        runs = [runner.stats(f"{command} -j 2") for _ in range(runner.repeat)]
        stage = max(("claim", "order", "write"), key=lambda name: sum(run[f"{name}_seconds"] for run in runs))
        rows.append([job, rounded(statistics.median(run["usable_cores"] for run in runs), 1), f"`{stage}`"])
    return table(["`solve`", "Cores, about", "Slowest serial stage"], rows)


def two_threads(runner: Runner) -> str:
    minimal, hardest, made = minimal_puzzles(runner), runner.scaled(40_000), runner.scaled(80_000)
    runner.write_lines("hardest.txt", "cat {hardest-11plus.txt}", hardest)
    runner.write_lines("few.txt", "cat puzzles.txt", runner.scaled(4000))
    rows = []
    for label, command in {
        f"`solve`, {minimal:,} minimal puzzles": "solve puzzles.txt",
        f"`count`, {hardest:,} of hardest-11plus": "count hardest.txt",
        f"`rate`, {runner.scaled(4000):,} minimal puzzles": "rate few.txt",
        f"`generate {made}`": f"generate {made} --seed 1",
    }.items():
        half = f"sudoku {command} -q -j 1 --shard"
        scripts = [f"sudoku {command} -q -j {threads} -o out" for threads in (1, 2)]
        scripts.append(f"{half} 1/2 -o out1 & {half} 2/2 -o out2 && wait $!")
        one, two, apart = runner.time_in_turn([f"sh -c '{script}'" for script in scripts])
        rows.append([label, ratio(one / two), ratio(one / apart)])
    return table(["Job", "Two threads", "Two processes"], rows)


def memory(runner: Runner) -> str:
    minimal_puzzles(runner)
    rows = [
        [str(threads), megabytes(runner.peak_bytes(f"sudoku solve puzzles.txt -q -j {threads} -o out"))]
        for threads in (1, 2, 64)
    ]
    return table(["Threads", "Peak memory of `solve`"], rows)


def python(runner: Runner) -> str:
    count = minimal_puzzles(runner)
    # NumPy loads it without a peak of its own, which would hide that of solving.
    runner.run("sudoku convert puzzles.txt -o puzzles.npy")
    load = "import numpy, sudoku_batch as sb, timeit; puzzles = numpy.load('puzzles.npy')"
    rows = []
    for label, size, calls in ("one puzzle", 1, 1000), ("256 puzzles", 256, 1000), (f"{count:,}", count, 1):
        timing = f"timeit.repeat(lambda: sb.solve(some, threads=1), number={calls}, repeat={runner.repeat})"
        code = f"{load}; some = puzzles[:{size}]; print(*{timing})"
        runs = runner.run(f'{sys.executable} -c "{code}"').split()
        rows.append([f"`sb.solve` of {label}", duration(statistics.median(map(float, runs)) / calls)])
    before, after = (
        runner.peak_bytes(f'{sys.executable} -c "{load}; {work}"') for work in ("", "sb.solve(puzzles)")
    )
    rows.append([f"what solving {count:,} adds to the peak memory", megabytes(after - before)])
    return table(["Call", "Takes"], rows)


def google_benchmarks(runner: Runner, prefix: str) -> Any:
    if not (runner.build / "bin/benchmarks").exists():
        sys.exit("bin/benchmarks is needed; build with -DSUDOKU_BUILD_BENCHMARKS=ON")
    report = runner.run(f"benchmarks --benchmark_filter=^{prefix}/ --benchmark_format=json")
    return json.loads(report)["benchmarks"]


def writer(runner: Runner) -> str:
    results = google_benchmarks(runner, "writeGrids")
    rows = [[f"`{result['name'].split('/')[1]}`", duration(result["real_time"] / 1e3)] for result in results]
    return table(["A million grids through", "Time"], rows)


def simulation(runner: Runner) -> str:
    loads = {
        "even": "every record costs the same",
        "rating": "the measured costs of `rate`",
        "skewed": "about 20 records cost 10,000 times as much as the rest",
    }
    results = google_benchmarks(runner, "simulation")
    rows = [
        [label, *(f"{each['% of ideal']:.0f}%" for each in results if f"/{load}/" in each["name"])]
        for load, label in loads.items()
    ]
    return table(["Simulated load", "64 threads", "256 threads"], rows)
