"""The Python module as 1.1.0 offered it. The stored files give the expected results."""

import csv
import json
import multiprocessing
import os
import pickle
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import sudoku_batch as sb

FILES = Path(__file__).resolve().parent / "files"


def lines_of(name):
    return (FILES / name).read_text().split()


def array_of(texts):
    return np.array([[int(cell.replace(".", "0"), 17) for cell in text] for text in texts], np.uint8)


def command(*arguments):
    program = os.environ.get("SUDOKU", "sudoku")
    return subprocess.check_output([program, *map(str, arguments), "-q"], text=True).splitlines()


def clues_of(grids):
    return np.count_nonzero(grids, axis=-1).tolist()


def assert_array(actual, expected, dtype):
    assert isinstance(actual, np.ndarray)
    assert actual.dtype == dtype
    assert actual.shape == np.shape(expected)
    np.testing.assert_array_equal(actual, expected)


def assert_grids(actual, expected):
    assert isinstance(actual, sb.Grids)
    assert_array(actual, expected, np.uint8)


TEXTS = lines_of("puzzles.txt")
PUZZLES = array_of(TEXTS)
SOLUTIONS = array_of(lines_of("solutions.txt"))
LOOSE = lines_of("loose.txt")[0]
# Two that can be solved, and one each that is malformed, in conflict, unsolvable, and has six solutions.
MIXED = [row["puzzle"] for row in csv.DictReader((FILES / "mixed.csv").read_text().splitlines())]
RATED = list(csv.DictReader((FILES / "rated.csv").read_text().splitlines()))
VARIANTS = {record["id"]: record for record in map(json.loads, lines_of("rules.jsonl"))}
SIZES = sorted(folder.name for folder in (FILES / "sizes").iterdir())


def rules_of(record):
    return {key: record[key] for key in ("rules", "regions", "cages") if key in record}


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_names():
    names = "Augmented Generated Grids Ratings Records Scores Solved __version__ augment canonical check"
    names += " count explain from_strings generate grids minimize rate read solve to_strings write"
    assert set(names.split()) <= set(sb.__all__)
    assert sb.__version__.startswith("1.")
    assert issubclass(sb.Grids, np.ndarray)


RUN = dict(threads=None, progress=False)
TEXT = dict(shape="9x9", symbols=None, **RUN)
SEARCH = dict(rules=None, max_guesses=None, **TEXT)
MAKE = dict(first_digit=None, shape="9x9", rules=None, **RUN)
DIG = dict(clues=None, symmetry=None, difficulty=None, requires=None)
GENERATE = dict(spread=False, depth=None, blanks=None, unique=False, max_seconds=None, max_guesses=None)
# What may be given by position, in order; and the other keywords, with their defaults.
PARAMETERS = {
    "solve": (dict(puzzles=PUZZLES, unique=True), SEARCH),
    "count": (dict(puzzles=[LOOSE], limit=4), SEARCH),
    "check": (dict(puzzles=PUZZLES, answers=SOLUTIONS), SEARCH),
    "rate": (dict(puzzles=PUZZLES, max_rating=2.0), SEARCH),
    "explain": (dict(puzzle=PUZZLES[0]), dict(candidates=False, max_rating=None, shape="9x9", rules=None)),
    "generate": (dict(n=2, seed=3, first=4), GENERATE | DIG | MAKE),
    "grids": (dict(n=2, seed=3, first=4), dict(method=None, **MAKE)),
    "minimize": (dict(puzzles=SOLUTIONS, seed=3), dict(copies=1, **DIG, **SEARCH)),
    "canonical": (dict(puzzles=PUZZLES), TEXT),
    "augment": (
        dict(puzzles=PUZZLES, solutions=SOLUTIONS, copies=2, seed=3),
        dict(keep_original=False, **TEXT),
    ),
    "read": (dict(path=FILES / "set.csv"), dict(column=None, format=None, shape=None, symbols=None, **RUN)),
    "write": (dict(path="new.csv", puzzles=PUZZLES, solutions=SOLUTIONS), dict(to=None, rules=None, **TEXT)),
    "to_strings": (dict(puzzles=PUZZLES), TEXT),
    "from_strings": (dict(texts=TEXTS), TEXT),
}


@pytest.mark.parametrize("name", PARAMETERS)
def test_parameters_keep_their_names_order_and_defaults(name, capfd):
    function, (leading, defaults) = getattr(sb, name), PARAMETERS[name]
    with np.printoptions(threshold=10**6):
        assert repr(function(*leading.values())) == repr(function(**leading, **defaults))
    assert capfd.readouterr() == ("", "")


INPUTS = {
    **{kind: PUZZLES.astype(kind) for kind in ("i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i4")},
    "fortran": np.asfortranarray(PUZZLES),
    "strided": np.repeat(PUZZLES, 2, axis=0)[::2],
    "lists": PUZZLES.tolist(),
    "strings": TEXTS,
    "strings with zeros": [text.replace(".", "0") for text in TEXTS],
    "array of strings": np.array(TEXTS),
    "pandas": pd.Series(TEXTS),
    "pandas strings": pd.Series(TEXTS, dtype="string"),
}


@pytest.mark.parametrize("kind", INPUTS)
def test_kinds_of_input(kind):
    assert_grids(sb.solve(INPUTS[kind]).solutions, SOLUTIONS)


def test_arrow_input():
    arrow = pytest.importorskip("pyarrow")
    for column in (arrow.array(TEXTS), arrow.chunked_array([TEXTS[:2], TEXTS[2:]])):
        assert_grids(sb.solve(column).solutions, SOLUTIONS)


@pytest.mark.parametrize("form", [(5, 81), (5, 9, 9), (81,), (9, 9), (0, 81)])
def test_grids_come_back_in_their_shape(form):
    puzzles, solutions = (grids.ravel()[: np.prod(form)].reshape(form) for grids in (PUZZLES, SOLUTIONS))
    assert_grids(sb.solve(puzzles).solutions, solutions)
    for grids in (sb.canonical(puzzles), sb.minimize(puzzles), sb.augment(puzzles).puzzles):
        assert (grids.shape, grids.dtype) == (form, np.uint8)


def test_one_puzzle_gives_single_values():
    solved, rated, scores = sb.solve(TEXTS[0]), sb.rate(TEXTS[0]), sb.check(TEXTS[0], SOLUTIONS[0])
    assert_grids(solved.solutions, SOLUTIONS[0])
    assert "| 6 7 5 | 8 9 4 | 1 2 3 |" in repr(solved.solutions)
    words = [solved.status, rated.status, rated.difficulty, rated.technique, sb.to_strings(PUZZLES[0])]
    assert words == ["solved", "ok", "easy", "hidden-single", TEXTS[0]]
    assert all(isinstance(word, str) for word in words)
    numbers = [sb.count(TEXTS[0]), rated.rating, rated.is_lower_bound, scores.valid, scores.correct]
    assert numbers == [1, 1.2, False, True, 56]
    assert all(np.ndim(number) == 0 for number in numbers)


def test_solve():
    solved = sb.solve(MIXED, unique=True)
    assert isinstance(solved, sb.Solved)
    assert solved.status.tolist() == ["solved", "solved", "malformed", "conflict", "unsolvable", "multiple"]
    assert_grids(solved.solutions, [SOLUTIONS[0], SOLUTIONS[4], *np.zeros((4, 81))])
    assert sb.check(LOOSE, sb.solve(LOOSE).solutions).valid


def test_a_bad_value_or_a_row_of_zeros_fails_alone():
    puzzles = PUZZLES.astype(int)
    puzzles[1, 0], puzzles[2, 0], puzzles[3] = 10, 256, 0
    solved = sb.solve(puzzles)
    assert solved.status.tolist() == ["solved", "malformed", "malformed", "malformed", "solved"]
    assert clues_of(solved.solutions) == [81, 0, 0, 0, 81]
    assert sb.solve(puzzles[3]).status == "solved"


def test_count():
    assert_array(sb.count(MIXED), [1, 1, -1, 0, 0, 2], np.int64)
    assert [sb.count(LOOSE, limit=limit) for limit in (1, 4, 100, 0)] == [1, 4, 6, 6]
    assert sb.count("." * 81, max_guesses=1) == -1


def test_check():
    answers = SOLUTIONS.astype(int)
    for row, value in ((1, SOLUTIONS[1, 0] % 9 + 1), (2, 0), (3, 99)):
        answers[row, TEXTS[row].index(".")] = value
    scores = sb.check(PUZZLES, answers)
    assert isinstance(scores, sb.Scores)
    assert_array(scores.valid, [True, False, False, False, True], np.bool_)
    assert_array(scores.correct, [56, 57, 54, 55, 49], np.int64)
    assert sb.check(TEXTS, lines_of("answers.txt")).correct.tolist() == [56, 57, 53, 0, 49]
    every = sb.check([LOOSE] * 6, command("enumerate", LOOSE))
    assert (every.valid.tolist(), every.correct.tolist()) == ([True] * 6, [57] * 6)


def test_rate():
    rated = sb.rate([*(row["puzzle"] for row in RATED), LOOSE])
    assert isinstance(rated, sb.Ratings)
    assert_array(rated.rating, [*(float(row["rating"]) for row in RATED), np.nan], np.float64)
    assert_array(rated.is_lower_bound, [False] * (len(RATED) + 1), np.bool_)
    assert rated.difficulty.tolist() == [*(row["difficulty"] for row in RATED), ""]
    assert rated.technique.tolist() == [*(row["technique"] for row in RATED), ""]
    assert rated.status.tolist() == ["ok"] * len(RATED) + ["multiple"]

    bounded = sb.rate(PUZZLES, max_rating=5)
    assert bounded.rating.tolist() == [1.2, 1.5, 4.5, 5.0, 1.2]
    assert bounded.is_lower_bound.tolist() == [False, False, False, True, False]
    assert bounded.technique[3] == "beyond"
    assert sb.rate(VARIANTS["windoku"]["puzzle"], rules="windoku").rating == 7.9


def test_explain():
    steps = sb.explain(PUZZLES[3])
    assert steps == json.loads(command("explain", TEXTS[3], "--to", "jsonl")[0])["steps"]
    assert set(steps[0]) >= {"technique", "rating", "text", "placements", "eliminations", "pattern", "chains"}
    assert steps[0]["placements"] == [{"cell": "r2c4", "digit": 5}]
    assert max(step["rating"] for step in steps) == 7.1
    assert len(sb.explain(TEXTS[3], candidates=True)[0]["candidates"]) == 81
    assert len(sb.explain(TEXTS[3], max_rating=2)) < len(steps)


def test_generate():
    made = sb.generate(6, seed=7)
    assert isinstance(made, sb.Generated)
    assert (made.seed, made.rules) == (7, None)
    assert_grids(made.puzzles, array_of(command("generate", 6, "--seed", 7)))
    assert_grids(made.solutions, sb.solve(made.puzzles, unique=True).solutions)
    assert_grids(sb.generate(2, seed=7, first=4, threads=1).puzzles, made.puzzles[4:])
    drawn = sb.generate(2)
    assert isinstance(drawn.seed, int)
    assert_grids(sb.generate(2, seed=drawn.seed).puzzles, drawn.puzzles)


@pytest.mark.parametrize(
    ("keywords", "options"),
    [
        (dict(clues=30), "--clues 30"),
        (dict(clues="28-32"), "--clues 28-32"),
        (dict(clues=(28, 32), spread=True), "--clues 28-32 --spread"),
        (dict(symmetry="mirror", first_digit=5), "--symmetry mirror --first-digit 5"),
        (dict(difficulty="hard", max_seconds=100), "--difficulty hard"),
        (dict(difficulty=2.0), "--difficulty 2.0"),
        (dict(difficulty=(2.5, 4.4)), "--difficulty 2.5-4.4"),
        (dict(requires="pointing"), "--requires pointing"),
        (dict(depth=1), "--depth 1"),
        (dict(blanks=(40, 45), unique=True), "--blanks 40-45 --unique"),
        (dict(shape="6x6:3x2", clues=14), "--shape 6x6:3x2 --clues 14"),
        (dict(rules=["diagonal", "windoku"]), "--rules diagonal,windoku --to line"),
    ],
)
def test_keywords_of_generate_are_the_options(keywords, options):
    expected = command("generate", 3, "--seed", 1, *options.split())
    assert_grids(sb.generate(3, seed=1, **keywords).puzzles, array_of(expected))


def test_generated_rules_are_taken_back():
    made = sb.generate(2, seed=1, rules="jigsaw,thermo", clues=20)
    assert [sorted(rules) for rules in made.rules] == [["regions", "rules"]] * 2
    assert_grids(sb.solve(made.puzzles, unique=True, rules=made.rules).solutions, made.solutions)
    assert sb.check(made.puzzles, made.solutions, rules=made.rules).valid.all()
    assert set(sb.generate(1, seed=1, rules="killer").rules[0]["cages"][0]) == {"sum", "cells"}


def test_grids():
    expected = array_of(command("grids", 4, "--seed", 1))
    assert_grids(sb.grids(4, seed=1), expected)
    assert_grids(sb.grids(1, seed=1, first=3), expected[3:])
    expected = array_of(command("grids", 4, "--seed", 1, "--method", "template", "--first-digit", 7))
    assert_grids(sb.grids(4, seed=1, method="template", first_digit=7), expected)
    assert len(np.unique(sb.grids(288, shape="4x4"), axis=0)) == 288
    assert len(set(sb.grids(1, rules="diagonal")[0, ::10].tolist())) == 9


@pytest.mark.parametrize(
    ("keywords", "options"),
    [
        ({}, ""),
        (dict(copies=2, clues=(30, 32), symmetry="flip"), "--copies 2 --clues 30-32 --symmetry flip"),
        (dict(difficulty="medium"), "--difficulty medium"),
        (dict(requires="pointing"), "--requires pointing"),
    ],
)
def test_minimize(keywords, options):
    expected = command("minimize", FILES / "solutions.txt", "--seed", 1, *options.split())
    assert_grids(sb.minimize(SOLUTIONS, seed=1, **keywords), array_of(expected))


def test_augment_and_canonical():
    more = sb.augment(PUZZLES, SOLUTIONS, copies=2, seed=1, keep_original=True)
    assert isinstance(more, sb.Augmented)
    assert more.seed == 1
    expected = command("augment", FILES / "puzzles.txt", "--copies", 2, "--seed", 1, "--keep-original")
    assert_grids(more.puzzles, array_of(expected))
    assert_grids(more.solutions, sb.solve(more.puzzles).solutions)
    assert sb.augment(PUZZLES).solutions is None
    least = array_of(command("convert", FILES / "puzzles.txt", "--fields", "canonical"))
    assert_grids(sb.canonical(more.puzzles), np.repeat(least, 3, axis=0))


@pytest.mark.parametrize("name", VARIANTS)
def test_every_rule(name):
    record = VARIANTS[name]
    solved = sb.solve(record["puzzle"], unique=True, rules=rules_of(record))
    assert sb.to_strings(solved.solutions) == record["solution"]


def test_forms_of_rules():
    diagonal, thermo = VARIANTS["diagonal"], VARIANTS["thermo"]
    for rules in ("diagonal", "diagonal-down,diagonal-up", ["diagonal"], {"rules": ["diagonal"]}):
        assert sb.count(diagonal["puzzle"], rules=rules) == 1
    assert sb.count(thermo["puzzle"], rules=thermo["rules"]) == 1
    puzzles = [diagonal["puzzle"], TEXTS[0], thermo["puzzle"]]
    assert sb.count(puzzles, rules=[rules_of(diagonal), None, rules_of(thermo)]).tolist() == [1, 1, 1]
    assert_grids(sb.solve(lines_of("pencil.line")).solutions, SOLUTIONS[:2])


@pytest.mark.parametrize("size", SIZES)
def test_every_size(size):
    shape, folder = size.replace("-", ":"), FILES / "sizes" / size
    texts, solutions = lines_of(folder / "set.line"), array_of(lines_of(folder / "solutions.txt"))
    records = sb.read(folder / "set.npy")
    assert records.shape == shape
    assert_grids(records.puzzles, array_of(texts))
    assert_grids(sb.from_strings(texts, shape=shape), records.puzzles)
    assert sb.to_strings(records.puzzles, shape=shape) == texts
    assert_grids(sb.solve(texts, shape=shape).solutions, solutions)
    assert sb.check(texts, solutions, shape=shape).valid.all()
    sb.write("new", records.puzzles, to="block", shape=shape)
    assert Path("new").read_bytes() == (folder / "set.block").read_bytes()


def test_strings():
    assert_grids(sb.from_strings([*TEXTS, "oops"]), [*PUZZLES, np.zeros(81)])
    assert sb.to_strings([PUZZLES[0], PUZZLES[1] + 10]) == [TEXTS[0], "malformed"]
    grid = sb.from_strings("WORD" + "." * 12, shape="4x4", symbols="WORD")
    assert_grids(grid, [1, 2, 3, 4] + [0] * 12)
    assert sb.to_strings(grid, shape="4x4", symbols="abcd") == "abcd" + "." * 12


@pytest.mark.parametrize("name", sorted(path.name for path in FILES.glob("set.*")))
def test_read_every_format(name):
    records = sb.read(str(FILES / name))
    assert isinstance(records, sb.Records)
    assert_grids(records.puzzles, PUZZLES)
    assert (records.solutions, records.shape, records.rules) == (None, "9x9", None)


def test_read():
    mixed = sb.read(FILES / "mixed.csv")
    assert mixed.status.tolist() == ["ok", "ok", "malformed", "ok", "ok", "ok"]
    assert mixed.columns == {"id": list("123456"), "note": ["plain", "a, b", "x", "y", "z", "=1+1"]}
    assert isinstance(mixed.notes, list)
    assert any("mixed.csv:4" in note for note in mixed.notes)
    assert sb.read(FILES / "foreign/pandas.json").columns == {"id": [7, 8]}
    for name in ("pairs.npy", "pairs.txt", "members.csv.gz", "members.csv.zst"):
        assert_grids(sb.read(FILES / name).solutions, SOLUTIONS)
    for column in ("solution", 3):
        assert_grids(sb.read(FILES / "answers.csv", column=column, format="csv").puzzles, SOLUTIONS)
    assert sb.read(FILES / "sizes/6x6/set.line", shape="6x6:3x2").shape == "6x6:3x2"
    assert sb.read(FILES / "rules.jsonl").rules == [rules_of(record) for record in VARIANTS.values()]


def test_write():
    for name in ("set.line", "set.npy"):
        assert sb.write(name, PUZZLES) is None
        assert Path(name).read_bytes() == (FILES / name).read_bytes()
    for form in ("block", "pretty"):
        sb.write(Path("new"), TEXTS, to=form)
        assert Path("new").read_bytes() == (FILES / f"set.{form}").read_bytes()
    for name in ("pairs.npy", "pairs.txt"):
        sb.write(name, PUZZLES, SOLUTIONS)
        assert Path(name).read_bytes() == (FILES / name).read_bytes()

    puzzle, solution = TEXTS[0], lines_of("solutions.txt")[0]
    for name, text in {
        "new.csv": f"puzzle,solution\n{puzzle},{solution}\n",
        "new.tsv": f"puzzle\tsolution\n{puzzle}\t{solution}\n",
        "new.jsonl": f'{{"puzzle":"{puzzle}","solution":"{solution}"}}\n',
    }.items():
        sb.write(name, puzzle, solution)
        assert Path(name).read_text() == text
        for packing in (".gz", ".zst"):
            sb.write(name + packing, puzzle, solution)
            assert Path(name + packing).read_bytes() != text.encode()
            assert subprocess.check_output(["zstdcat", "-f", name + packing], text=True) == text


def test_write_rules():
    thermo = VARIANTS["thermo"]
    sb.write("new.jsonl", thermo["puzzle"], rules=rules_of(thermo))
    assert sb.read("new.jsonl").rules == [rules_of(thermo)]
    with pytest.raises(ValueError):
        sb.write("new.csv", thermo["puzzle"], rules=rules_of(thermo))
    assert not Path("new.csv").exists()
    with pytest.warns(UserWarning):
        sb.write("new.csv", PUZZLES, rules="diagonal")


ERRORS = {
    "floats": (TypeError, lambda: sb.solve(PUZZLES.astype(float))),
    "no answers": (TypeError, lambda: sb.check(PUZZLES, None)),
    "unknown keyword": (TypeError, lambda: sb.solve(PUZZLES, no_such_keyword=1)),
    "half a puzzle": (TypeError, lambda: sb.generate(1.5)),
    "80 cells": (ValueError, lambda: sb.solve(PUZZLES[:, :80])),
    "unknown shape": (ValueError, lambda: sb.grids(1, shape="7x7")),
    "unknown rule": (ValueError, lambda: sb.solve(PUZZLES, rules="no-such-rule")),
    "too few rules": (ValueError, lambda: sb.solve(PUZZLES, rules=[None, None])),
    "too few answers": (ValueError, lambda: sb.check(PUZZLES, SOLUTIONS[:2])),
    "no threads": (ValueError, lambda: sb.solve(PUZZLES, threads=0)),
    "16 clues": (ValueError, lambda: sb.generate(1, clues=16)),
    "several solutions": (ValueError, lambda: sb.explain(LOOSE)),
    "no puzzle file": (ValueError, lambda: sb.read(FILES / "steps.py")),
    "missing file": (FileNotFoundError, lambda: sb.read("missing.txt")),
    "missing folder": (FileNotFoundError, lambda: sb.write("missing/new.txt", PUZZLES)),
    "too rare": (RuntimeError, lambda: sb.generate(1, 1, difficulty=(11.8, 11.9), max_seconds=1, threads=1)),
}


@pytest.mark.parametrize("case", ERRORS)
def test_exceptions(case):
    kind, call = ERRORS[case]
    with pytest.raises(kind):
        call()


def test_progress_goes_to_standard_error(capfd):
    sb.solve(PUZZLES, progress=True)
    out, err = capfd.readouterr()
    assert not out
    assert err


def test_threads_and_workers():
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(sb.count, [LOOSE] * 3, [3, 4, 5])) == [3, 4, 5]
    for method in ("fork", "spawn"):
        with multiprocessing.get_context(method).Pool(1) as workers:
            solved = workers.apply_async(sb.solve, [PUZZLES], dict(threads=1)).get(60)
        assert_grids(solved.solutions, SOLUTIONS)
    assert_grids(pickle.loads(pickle.dumps(solved.solutions)), SOLUTIONS)


def test_a_call_lets_go_of_the_gil_and_stops_on_ctrl_c():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT])
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            sb.count("." * 81, limit=0, threads=1)
    finally:
        timer.cancel()
        timer.join()
        signal.signal(signal.SIGINT, before)
