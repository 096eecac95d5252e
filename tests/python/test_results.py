"""Each function gives what the command gives."""

import json
import subprocess

import numpy as np
import pytest
import sudoku_batch as sb

HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
FAILURES = ("unsolvable", "conflict", "multiple", "malformed", "gave-up")
threads = pytest.mark.parametrize("threads", [1, 3])


def texts(grids):
    """Without the module's help. A failed record is None."""
    return [
        "".join(".123456789ABCDEFG"[digit] for digit in row) if any(row) else None for row in grids.tolist()
    ]


def grids_in(lines):
    return [None if line in FAILURES else line for line in lines]


def fields(lines):
    return [list(column) for column in zip(*(line.split("\t") for line in lines), strict=True)]


@pytest.fixture
def mixed(command):
    """More than a brief call takes, with every kind of failure."""
    good = command("generate 600 --seed 1 --clues 28-40")
    return [*good, "11" + "." * 79, "1" + "." * 80, HARD[:80], "82" + HARD[2:], good[0]]


@threads
def test_solve_and_count(command, mixed, threads):
    for unique in ("", " --unique"):
        solutions, statuses = fields(command("solve --fields solution,status" + unique, mixed))
        solved = sb.solve(mixed, bool(unique), threads=threads)
        assert texts(solved.solutions) == grids_in(solutions)
        assert solved.status.tolist() == statuses
    assert set(statuses) == {"solved", "conflict", "multiple", "malformed", "unsolvable"}
    for limit in (2, 1000):
        counts = [-1 if line in FAILURES else int(line) for line in command(f"count --limit {limit}", mixed)]
        assert sb.count(mixed, limit, threads=threads).tolist() == counts


@threads
def test_rate(command, mixed, threads):
    puzzles = [*mixed[-40:], HARD]
    rated = sb.rate(puzzles, 4.5, threads=threads)
    lines = command("rate --max-rating 4.5 --fields rating,difficulty,technique,status", puzzles)
    for i, (rating, difficulty, technique, status) in enumerate(line.split("\t") for line in lines):
        assert rated.status[i] == status
        if status == "ok":
            assert f"{rated.rating[i]:.1f}" + "+" * bool(rated.is_lower_bound[i]) == rating
            assert (rated.difficulty[i], rated.technique[i]) == (difficulty, technique)
        else:
            assert np.isnan(rated.rating[i])
    assert rated.is_lower_bound[-1]


def test_explain(command):
    puzzle = command("generate 1 --seed 1 --difficulty hard")[0]
    assert sb.explain(puzzle) == json.loads(command("explain --to jsonl", [puzzle])[0])["steps"]
    with pytest.raises(ValueError, match="more than one solution"):
        sb.explain("1" + "." * 80)


@threads
@pytest.mark.parametrize(
    ("options", "keywords"),
    [
        ("", {}),
        (
            "--clues 26-30 --spread --symmetry rotate180",
            {"clues": (26, 30), "spread": True, "symmetry": "rotate180"},
        ),
        ("--difficulty 2.0-3.5 --first-digit 4", {"difficulty": (2.0, 3.5), "first_digit": 4}),
        ("--blanks 50-55", {"blanks": "50-55"}),
        ("--shape 6x6:3x2 --clues 14", {"shape": "6x6:3x2", "clues": 14}),
    ],
)
def test_generate(command, options, keywords, threads):
    puzzles, solutions = fields(command("generate 50 --seed 5 --fields puzzle,solution " + options))
    made = sb.generate(30, 5, 20, threads=threads, **keywords)
    assert (texts(made.puzzles), texts(made.solutions), made.seed) == (puzzles[20:], solutions[20:], 5)


def test_a_drawn_seed_repeats_the_run():
    made = sb.generate(3)
    assert texts(sb.generate(3, made.seed).puzzles) == texts(made.puzzles) != texts(sb.generate(3).puzzles)


def test_generating_what_cannot_be():
    with pytest.raises(ValueError, match="fewer than 17"):
        sb.generate(1, clues=16)
    with pytest.raises(ValueError, match="clues= must be"):
        sb.generate(1, clues=(30, 20))
    with pytest.raises(RuntimeError, match="max_seconds="):
        sb.generate(1, seed=1, depth=3, max_seconds=1)


@threads
def test_grids_and_what_is_made_of_puzzles(command, mixed, threads):
    assert texts(sb.grids(700, 2, 10, threads=threads)) == command("grids 710 --seed 2")[10:]
    made = sb.minimize(mixed, 3, copies=2, threads=threads)
    assert texts(made) == grids_in(command("minimize --seed 3 --copies 2", mixed))
    assert texts(sb.canonical(mixed, threads=threads)) == grids_in(
        command("convert --fields canonical", mixed)
    )

    puzzles = mixed[:600]
    more = sb.augment(puzzles, sb.solve(puzzles).solutions, 2, 4, keep_original=True, threads=threads)
    expected = fields(
        command("augment --seed 4 --copies 2 --keep-original --fields puzzle,solution", puzzles)
    )
    assert [texts(more.puzzles), texts(more.solutions)] == expected
    assert sb.augment(puzzles).solutions is None


@threads
def test_check(command, mixed, threads):
    puzzles = mixed[:600]
    answers = np.array(sb.solve(puzzles).solutions, dtype=np.int64)
    answers[::3, :20] = np.random.default_rng(1).integers(0, 10, (200, 20))
    rows = ["puzzle,answer", *map(",".join, zip(puzzles, texts(answers), strict=True))]
    statuses, correct = fields(command("check --answers answer --fields status,correct", rows))
    scores = sb.check(puzzles, answers, threads=threads)
    assert scores.valid.tolist() == [status == "ok" for status in statuses]
    assert scores.correct.tolist() == list(map(int, correct))

    answers[1, puzzles[1].index(".")] = 257
    answers[2] = 0
    scores = sb.check(puzzles[1:3], answers[1:3])
    assert (scores.valid.tolist(), scores.correct.tolist()) == (
        [False, False],
        [puzzles[1].count(".") - 1, 0],
    )


def test_rules_for_all_and_for_each(command):
    lines = command("generate 4 --seed 1 --rules thermo,diagonal --fields puzzle,solution --to jsonl")
    records = [json.loads(line) for line in lines]
    made = sb.generate(4, 1, rules=["thermo", "diagonal"])
    assert made.rules == [{"rules": record["rules"]} for record in records]
    solutions = [record["solution"] for record in records]
    assert texts(sb.solve(made.puzzles, True, rules=made.rules).solutions) == solutions
    assert sb.count(made.puzzles[0], rules=records[0]["rules"]) == 1
    assert sb.count(made.puzzles[0], rules="diagonal") == 2

    sb.write("marked.jsonl", made.puzzles, rules=made.rules)
    assert command("solve marked.jsonl") == solutions
    assert sb.read("marked.jsonl").rules == made.rules
    with pytest.raises(ValueError, match="cannot hold"):
        sb.write("marked.csv", made.puzzles, rules=made.rules)
    with pytest.raises(ValueError, match="sideways"):
        sb.solve(HARD, rules="sideways")


@pytest.mark.parametrize("name", ["a.txt", "a.csv.gz", "a.tsv", "a.jsonl.zst", "a.npy"])
@pytest.mark.parametrize("shape", ["9x9", "6x6"])
def test_files(command, name, shape, tmp_path):
    command(f"generate 20 --seed 1 --shape {shape} --fields puzzle,solution -o {name}")
    found = sb.read(tmp_path / name)
    made = sb.generate(20, 1, shape=shape)
    assert (texts(found.puzzles), texts(found.solutions)) == (texts(made.puzzles), texts(made.solutions))
    assert found.shape == shape
    sb.write("own-" + name, made.puzzles, made.solutions, shape=shape)
    unpack = ["zcat"] if name.endswith(".gz") else ["zstdcat", "-f"]
    assert subprocess.check_output([*unpack, "own-" + name]) == subprocess.check_output([*unpack, name])


def test_reading_keeps_columns_and_places(tmp_path):
    records = [{"id": 7, "puzzle": HARD}, {"id": 8, "puzzle": HARD[1:], "by": "é\n"}, {"puzzle": HARD}]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, records)))
    found = sb.read("a.jsonl")
    assert (texts(found.puzzles), found.solutions) == ([HARD, None, HARD], None)
    assert found.status.tolist() == ["ok", "malformed", "ok"]
    assert found.columns == {"id": [7, 8, None], "by": [None, "é\n", None]}
    assert found.notes[0].endswith("a.jsonl:2: 80 cells, expected 81")
    with pytest.raises(FileNotFoundError):
        sb.read("missing.txt")


def test_filter_and_dedupe_give_masks():
    puzzles = sb.generate(50, seed=1).puzzles
    clues = (puzzles > 0).sum(axis=1)
    assert (
        sb.filter(puzzles, where=["clues>=24", "index<=40"]) == (clues >= 24) & (np.arange(50) < 40)
    ).all()
    disguised = sb.augment(puzzles[:5], seed=1).puzzles
    assert sb.dedupe(puzzles, disguised).tolist() == [False] * 5 + [True] * 45
    assert sb.dedupe(puzzles, disguised, common=True).tolist() == [True] * 5 + [False] * 45
    assert sb.dedupe(puzzles, disguised, exact=True).all()
    assert (sb.filter(disguised, split=(0, 50)) == sb.filter(puzzles[:5], split=(0, 50))).all()


def test_the_further_functions_agree_with_the_command(command):
    puzzles = sb.generate(4, seed=9).puzzles
    puzzles[1] = 0
    sb.write("set.txt", puzzles)
    assert sb.to_strings(sb.reveal(puzzles, (30, 40), seed=1)) == command(
        "reveal set.txt --clues 30-40 --seed 1"
    )
    found = sb.neighbors(puzzles)
    lines = [
        f"{text}\t{row + 1}" for text, row in zip(sb.to_strings(found.puzzles), found.index, strict=True)
    ]
    assert lines == command("neighbors set.txt --fields puzzle,index")
    found = sb.enumerate(["." * 81, "x", sb.to_strings(puzzles[0])], limit=3)
    assert found.index.tolist() == [0, 0, 0, 2] and set(sb.count(found.solutions)) == {1}
    names = ["depth", "rating", "difficulty"]
    found = sb.fields(puzzles, names)
    assert found["depth"][1] == -1 and np.isnan(found["rating"][1])
    assert command("rate set.txt --fields " + ",".join(names))[0].split() == [
        str(found[name][0]) for name in names
    ]
    assert sb.to_strings(puzzles[0], blank="0") == "".join(map(str, puzzles[0].tolist()))
    with pytest.raises(ValueError, match="expected names among"):
        sb.fields(puzzles, ["nothing"])
