"""Commands that are timed one to a row, with any peers that do the same job."""

import sys
from dataclasses import dataclass
from functools import cache

from .markdown import duration, megabytes, ratio, table
from .runner import Peer, Runner


@dataclass(frozen=True)
class Job:
    name: str
    label: str
    count: int
    # The arguments of sudoku. {n} stands for the count.
    command: str
    # A script that prints the lines of the file "in".
    source: str = ""


def generating(name: str, count: int, options: str) -> Job:
    label = f"`generate {options}`" if options else "`generate`"
    output = "jsonl" if "--rules" in options else "line"
    return Job(name, label, count, f"generate {{n}} {options} --to {output} --seed 1 --max-seconds 3600")


def reading(name: str, count: int, command: str, what: str, source: str) -> Job:
    return Job(name, f"`{command}`, {what}", count, f"{command} in", source)


def generated(options: str, count: int) -> str:
    return f"sudoku generate {count} {options} --seed 1 -q"


def rated_from(least: float, most: float, step: int) -> str:
    return f"awk '$2 >= {least} && $2 <= {most} && n++ % {step} == 0 {{ print $1 }}' {{rated-hard.tsv}}"


MINIMAL = "cat {minimal.txt}"
HARDEST = "cat {hardest-11plus.txt}"
EMPTY_GRID = "." * 81
SOLVED = "sudoku solve {minimal.txt} -q"

TIMED = {
    "generating": [
        Job("grids", "`grids`", 1_000_000, "grids {n} --seed 1"),
        generating("generate", 50_000, ""),
        generating("easy", 3000, "--difficulty easy"),
        generating("medium", 10_000, "--difficulty medium"),
        generating("hard", 300, "--difficulty hard"),
        generating("diabolical", 2000, "--difficulty diabolical"),
        Job(
            "pattern",
            "`generate --pattern patterns.txt`",
            50,
            "generate {n} --pattern in --seed 1",
            "sed -n 1~5p {patterns.txt}",
        ),
        generating("6x6", 50_000, "--shape 6x6"),
        generating("16x16", 512, "--shape 16x16"),
    ],
    "rare": [
        *(generating(f"{clues}-clues", 500, f"--clues {clues}") for clues in (22, 21)),
        *(generating(f"{clues}-clues", 100, f"--clues {clues}") for clues in (20, 19, 18)),
        generating("17-clues", 20, "--clues 17"),
        generating("symmetric", 20, "--clues 20 --symmetry rotate180"),
        generating("9.0", 100, "--difficulty 9.0-11.9"),
        generating("9.5", 16, "--difficulty 9.5-11.9"),
        generating("10.0", 8, "--difficulty 10.0-11.9"),
        generating("depth-2", 16, "--depth 2"),
        generating("x-wing", 200, "--requires x-wing"),
        generating("swordfish", 50, "--requires swordfish"),
        *(generating(name, 16, f"--requires {name}") for name in ("jellyfish", "hidden-quad")),
        generating("aligned-triple", 16, "--requires aligned-triple-exclusion"),
        generating("dynamic-chain-plus", 8, "--requires dynamic-chain-plus"),
    ],
    "variants": [
        generating("diagonal", 3000, "--rules diagonal"),
        *(
            generating(rule, 500, f"--rules {rule}")
            for rule in ("killer", "jigsaw", "xv", "kropki", "greater", "thermo")
        ),
        *(generating(rule, 100, f"--rules {rule}") for rule in ("whisper", "renban", "arrow")),
        *(
            generating(f"{level}-killer", 100, f"--rules killer --difficulty {level}")
            for level in ("easy", "medium", "hard")
        ),
        *(
            generating(f"hard-{rule}", 100, f"--rules {rule} --difficulty hard")
            for rule in ("arrow", "kropki")
        ),
    ],
    "counting": [
        *(
            reading(f"count-{rule}", 20_000, "count", f"generated {rule}", generated(f"--rules {rule}", 2000))
            for rule in ("diagonal", "windoku", "anti-knight")
        ),
        reading("tarek", 42, "count", "tarek's 42 killers", "grep 'tarek #' {killer.jsonl}"),
        reading("wecoc", 1, "count", 'the killer "Wecoc #1"', """grep '"Wecoc #1"' {killer.jsonl}"""),
        # One of its records is damaged.
        reading("lines", 36, "count", "`line-rules.jsonl`", "grep -v 'break free' {line-rules.jsonl}"),
        reading(
            "pencil-marks",
            20_000,
            "count",
            "the first 100 of `pencil-marks.tsv`",
            "head -n 100 {pencil-marks.tsv} | cut -f 1",
        ),
        reading("count-6x6", 500_000, "count", "minimal 6x6", generated("--shape 6x6", 20_000)),
        reading("sizes", 2440, "count", "the 16x16 of `sizes.tsv`", "grep 16x16 {sizes.tsv} | cut -f 1"),
        reading("16x16-hard", 103, "count", "`16x16-hard.txt`", "cat {16x16-hard.txt}"),
    ],
    "rating": [
        reading("rate", 3000, "rate", "minimal puzzles", MINIMAL),
        reading("rate-9.3", 60, "rate", "puzzles from 9.3 to 10.3", rated_from(9.3, 10.3, 2)),
        reading("rate-10.6", 15, "rate", "puzzles from 10.6 to 11.1", rated_from(10.6, 11.1, 4)),
        reading("depth", 100_000, "rate --fields depth", "minimal puzzles", MINIMAL),
        reading("depth-hardest", 1000, "rate --fields depth", "hardest-11plus", HARDEST),
    ],
    "commands": [
        reading("one", 1, "solve", "one puzzle alone, with the program's start", MINIMAL),
        reading("check", 2_000_000, "check", "puzzles with solutions", f"{SOLVED} --fields puzzle,solution"),
        reading("canonical", 200_000, "convert --fields canonical", "minimal puzzles", MINIMAL),
        reading("canonical-grids", 30_000, "convert --fields canonical", "complete grids", SOLVED),
        reading("augment", 1_000_000, "augment", "minimal puzzles", MINIMAL),
        reading("minimize", 30_000, "minimize", "complete grids", SOLVED),
        reading("neighbors", 1000, "neighbors", "minimal puzzles", MINIMAL),
        reading("neighbors-17", 300, "neighbors", "17-clue puzzles", "cat {17-clue.txt}"),
        reading("neighbors-hardest", 300, "neighbors", "hardest-11plus", HARDEST),
        Job(
            "count-all",
            "`count`, each solution of the empty grid",
            3_000_000,
            "count --limit {n} " + EMPTY_GRID,
        ),
        Job(
            "enumerate",
            "`enumerate`, each solution of the empty grid",
            2_000_000,
            "enumerate --limit {n} " + EMPTY_GRID,
        ),
    ],
}

ROWS = 5_000_000
ORDERING = [
    Job(name, f"`{command}`", ROWS, f"{command} in")
    for name, command in {
        "shuffle": "shuffle",
        "sort": "sort --by puzzle",
        "sort-numbers": "sort --by in.clues",
        "sample": "sample 1000",
        "dedupe": "dedupe --exact",
    }.items()
]
ALL = TIMED | {"ordering": ORDERING}


def our_command(job: Job, count: int) -> str:
    return f"sudoku {job.command.format(n=count)} -q"


def peer_command(peer: Peer, count: int, source: str = "in") -> str:
    return peer.command.replace("{in}", source).replace("{out}", "out").replace("{n}", str(count))


def check_counts(runner: Runner, job: Job, count: int, peer: Peer) -> None:
    runner.run(peer_command(peer, count))
    if (runner.folder / "out").read_text().split() != runner.run(our_command(job, count)).split():
        sys.exit(f"{peer.name} counts other solutions in the job {job.name}")


def start_seconds(runner: Runner, peer: Peer) -> float:
    """What a peer takes for an empty input, such as the start of its runtime."""
    if "{in}" not in peer.command:
        return 0
    (runner.folder / "empty").write_text("")
    return runner.time_in_turn([peer_command(peer, 0, "empty")])[0]


@cache
def seconds_each(runner: Runner, name: str) -> tuple[float, dict[str, float]]:
    """Ours, and those of the peers, on one thread."""
    job = next(job for jobs in TIMED.values() for job in jobs if job.name == name)
    count, peers = runner.scaled(job.count), runner.peers_of(name)
    if job.source:
        runner.write_lines("in", job.source, count)
    if job.command == "count in":
        for peer in peers:
            check_counts(runner, job, count, peer)
    ours, *theirs = runner.time_in_turn(
        [f"{our_command(job, count)} -j 1 -o out", *(peer_command(peer, count) for peer in peers)]
    )
    # The job "one" is there to measure the start.
    starts = [0 if name == "one" else start_seconds(runner, peer) for peer in peers]
    return ours / count, {
        peer.name: (seconds - start) / count
        for peer, seconds, start in zip(peers, theirs, starts, strict=True)
    }


def time_table(name: str, runner: Runner) -> str:
    rows = []
    for job in TIMED[name]:
        ours, peers = seconds_each(runner, job.name)
        row = [job.label, f"{runner.scaled(job.count):,}", duration(ours), "", "", ""]
        if peers:
            fastest = min(peers, key=peers.__getitem__)
            row[3:] = fastest, duration(peers[fastest]), ratio(peers[fastest] / ours)
        rows.append(row)
    return table(["Job", "Records", "Each takes", "Peer", "It takes", "Lead"], rows)


def ordering(runner: Runner) -> str:
    count = runner.scaled(ROWS)
    runner.run(
        f"sudoku generate {count} --clues 28-45 --seed 1 --fields puzzle,solution,clues --to csv -o in"
    )
    rows = []
    for job in ORDERING:
        peers = runner.peers_of(job.name)[:1]
        commands = [f"{our_command(job, count)} -o /dev/null", *(peer_command(peer, count) for peer in peers)]
        cells = [
            [duration(seconds), megabytes(runner.peak_bytes(command))]
            for command, seconds in zip(commands, runner.time_in_turn(commands), strict=True)
        ]
        rows.append([job.label, *cells[0], *([peers[0].name, *cells[1]] if peers else ["", "", ""])])
    return table([f"Job, {count:,} rows", "Time", "Memory", "Peer", "Its time", "Its memory"], rows)
