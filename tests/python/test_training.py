"""Scores, traces and instructions, held against programs that share no code with the module."""

import csv
import json
import os
import random
import re
import subprocess

import numpy as np
import pytest
import sudoku_batch as sb

DRAWN = ["jigsaw", "arrow", "thermo", "renban", "whisper", "xv", "kropki", "greater", "killer"]
NAMED = ["diagonal", "diagonal-up", "diagonal-down", "windoku", "disjoint", "anti-knight", "anti-king"]
MIXED = ["non-consecutive", "kropki,all-dots", "kropki,all-white-dots", "kropki,all-black-dots", "xv,all-xv"]
RULES = [*DRAWN, *NAMED, *MIXED, "thermo,kropki"]
SHAPES = ["4x4", "6x6", "6x6:3x2", "8x8", "10x10", "12x12", "14x14", "15x15", "16x16"]


def command(*words):
    done = subprocess.run(
        [os.environ.get("SUDOKU", "sudoku"), *map(str, words)], capture_output=True, text=True
    )
    assert done.returncode < 2, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("rules", "shape"), [(rules, "9x9") for rules in RULES] + [(None, shape) for shape in SHAPES]
)
def test_nothing_is_lost_from_generating_to_checking(rules, shape, tmp_path):
    made = sb.generate(6, seed=1, rules=rules, shape=shape, difficulty="medium" if rules else None)
    sb.write(tmp_path / "set.jsonl", made.puzzles, made.solutions, rules=made.rules, shape=shape)
    read = sb.read(tmp_path / "set.jsonl", shape=shape)
    assert (read.puzzles == made.puzzles).all() and (read.solutions == made.solutions).all()
    assert read.rules == made.rules
    solved = sb.solve(read.puzzles, unique=True, rules=read.rules, shape=shape)
    assert (solved.solutions == made.solutions).all()
    assert sb.check(read.puzzles, solved.solutions, rules=read.rules, shape=shape).valid.all()


# Ways to write a grid, whose cells are texts.
def flat(rows, draw):
    wide = any(len(cell) > 1 for row in rows for cell in row)
    return (" " if wide else draw.choice(["", " ", ", "])).join(cell for row in rows for cell in row)


def plain(rows, draw):
    return draw.choice(["\n", "\r\n", "\n\n"]).join(" ".join(row) for row in rows)


def labelled(rows, draw):
    label = draw.choice(["Row {}: ", "**Row {}:** ", "R{} | ", "{}. ", "{}) ", "- Row {}: ", "row {} = "])
    return "\n".join(label.format(i + 1) + " ".join(row) for i, row in enumerate(rows))


def bold(rows, draw):
    return "\n".join(" ".join(draw.choice(["{}", "**{}**"]).format(cell) for cell in row) for row in rows)


def table(rows, draw):
    head = [draw.choice(["{}", "C{}"]).format(1)]
    head += [head[0][:-1] + str(i + 1) for i in range(1, len(rows))]
    rows = [[" " if cell == "." else cell for cell in row] for row in rows]
    if draw.random() < 0.5:
        head, rows = ["", *head], [[str(i + 1), *row] for i, row in enumerate(rows)]
    return "\n".join("| " + " | ".join(row) + " |" for row in [head, ["---"] * len(head), *rows])


def framed(rows, draw):
    ruler = "+" + "-" * 20 + "+"
    lines = ["| " + " ".join(row[:2]) + " | " + " ".join(row[2:]) + " |" for row in rows]
    return "\n".join([ruler, *lines[:2], ruler, *lines[2:], ruler])


def listed(rows, draw):
    numbers = [[0 if cell == "." else int(cell) for cell in row] for row in rows]
    return draw.choice(
        [json.dumps(numbers), json.dumps({"solution": numbers}, indent=2), str(np.array(numbers))]
    )


def latex(rows, draw):
    return "\\begin{array}{ccc}\n" + " \\\\\n".join(" & ".join(row) for row in rows) + "\n\\end{array}"


def written(cells, draw):
    side = round(len(cells) ** 0.5)
    rows = [[str(cell or ".") for cell in cells[i : i + side]] for i in range(0, len(cells), side)]
    text = draw.choice([flat, plain, labelled, bold, table, framed, listed, latex])(rows, draw)
    return draw.choice(["{}", "```\n{}\n```", "```text\n{}\n```"]).format(text)


PROSE = [
    "Let me think.",
    "Row 3 lacks 2, 5 and 7, so r3c4 = 5.",
    "Wait, that is wrong; here is the corrected grid:",
    "Every row, column and box has 1-9 once ✓",
    "Column 1: 4 9 2 5 7 1 3 8 6",
]


def reply(intended, puzzle, solution, draw):
    """The solution may stand anywhere but in the answer. `intended` is None for no grid at all."""

    def chatter(grids):
        parts = [
            f"{draw.choice(PROSE)}\n{written(draw.choice(grids), draw)}" for _ in range(draw.randint(0, 2))
        ]
        return "\n".join([*parts, draw.choice(PROSE[:4])]) + "\n"

    drafts = [puzzle, solution, [draw.randint(1, 4) for _ in puzzle]]
    answer = "I do not know." if intended is None else chatter(drafts) + written(intended, draw)
    thinking = draw.choice(["", "<think>{}</think>", "{}</think>"]).format(chatter(drafts))
    if draw.random() < 0.5:
        return f"{thinking}{chatter(drafts)}<answer>{answer}</answer>{chatter(drafts)}"
    return f"{thinking}{answer}\n{draw.choice(PROSE[:4])}" + draw.choice(
        ["", "<think>" + written(solution, draw)]
    )


def make_replies(shape, count):
    draw = random.Random(count)
    made = sb.generate(count, seed=2, shape=shape)
    side = round(made.puzzles.shape[1] ** 0.5)
    replies, expected = [], []
    for puzzle, solution in zip(made.puzzles.tolist(), made.solutions.tolist(), strict=True):
        blanks = [cell for cell, digit in enumerate(puzzle) if digit == 0]
        wrong, unfilled = (draw.choice([0, 0, 1, 3]) for _ in range(2))
        cells = draw.sample(blanks, wrong + unfilled)
        intended = solution.copy()
        for cell in cells:
            intended[cell] = (
                draw.choice([solution[cell] % side + 1, side + 1]) if cell in cells[:wrong] else 0
            )
        if draw.random() < 0.15:
            intended, wrong, unfilled = None, 0, len(blanks)
        replies.append(reply(intended, puzzle, solution, draw))
        status = "malformed" if intended is None else "conflict" if cells else "ok"
        expected.append((status, len(blanks) - wrong - unfilled, wrong, unfilled))
    return made.puzzles, replies, expected


@pytest.mark.parametrize(("shape", "count"), [("9x9", 3000), ("6x6", 1500), ("4x4", 1500), ("12x12", 200)])
def test_a_reply_gets_the_score_of_the_grid_that_it_means(shape, count):
    puzzles, replies, expected = make_replies(shape, count)
    scores = sb.check(puzzles, replies, shape=shape)
    found = zip(scores.status, scores.correct, scores.wrong, scores.unfilled, strict=True)
    for text, got, want in zip(replies, found, expected, strict=True):
        assert got == want, text
    assert (scores.valid == (scores.status == "ok")).all()


def test_the_command_gives_the_same_scores_from_columns_and_files(tmp_path):
    puzzles, replies, expected = make_replies("9x9", 300)
    replies[:3], blanks = ["", "Sorry, I cannot.", "# 42"], (puzzles == 0).sum(axis=1)
    expected[:3] = [("malformed", 0, 0, blanks[i]) for i in range(3)]
    texts = sb.to_strings(puzzles)
    sb.write("puzzles.txt", puzzles)

    def save_lines(name, lines):
        (tmp_path / name).write_text("".join(line + "\n" for line in lines))

    def save_table(name, rows):
        with open(name, "w", newline="") as file:
            csv.writer(file).writerows(rows)

    pairs = list(zip(texts, replies, strict=True))
    chats = [[{"role": "user", "content": p}, {"role": "assistant", "content": r}] for p, r in pairs]
    save_table("both.csv", [("puzzle", "reply"), *pairs])
    save_lines("both.jsonl", (json.dumps({"puzzle": p, "reply": r}) for p, r in pairs))
    save_lines("chats.jsonl", (json.dumps({"messages": chat}) for chat in chats))
    save_lines("parts.jsonl", (json.dumps({"puzzle": c[0]["content"], "reply": c[1:]}) for c in chats))
    save_lines(
        "escaped.txt", (r.replace("\r", "").replace("\\", "\\\\").replace("\n", "\\n") for r in replies)
    )
    save_lines("strings.jsonl", map(json.dumps, replies))
    save_lines("objects.jsonl", (json.dumps({"id": i, "response": r}) for i, r in enumerate(replies)))
    save_lines("list.json", [json.dumps(replies, indent=1)])
    save_table("one.csv", [("response",), *((r,) for r in replies)])
    save_table("two.csv", [("id", "response"), *enumerate(replies)])
    columns = [(name, "reply") for name in ("both.csv", "both.jsonl", "parts.jsonl")]
    files = ["escaped.txt", "strings.jsonl", "objects.jsonl", "list.json", "one.csv", "two.csv"]
    for source, answers in [
        *columns,
        ("chats.jsonl", "assistant"),
        *(("puzzles.txt", name) for name in files),
    ]:
        out = command("check", source, "--answers", answers, "--fields", "status,correct,wrong,unfilled")
        assert out.splitlines() == ["\t".join(map(str, row)) for row in expected], (source, answers)


def test_arrays_of_digit_plus_one_are_scored_cell_by_cell(tmp_path):
    made = sb.generate(50, seed=3)
    puzzles, answers = np.asarray(made.puzzles) + 1, np.asarray(made.solutions, np.int64) + 1
    for row in range(50):
        first, second, third = np.flatnonzero(made.puzzles[row] == 0)[:3]
        answers[row, [first, second, third]] = 0, -100, 1
    blanks = (made.puzzles == 0).sum(axis=1)
    scores = sb.check(puzzles, answers)
    assert (scores.correct == blanks - 3).all() and set(scores.wrong) == {2} and set(scores.unfilled) == {1}
    np.save(tmp_path / "p.npy", puzzles)
    np.save(tmp_path / "a.npy", answers)
    np.save(tmp_path / "both.npy", np.stack([puzzles, answers], axis=1))
    for source, column in ("p.npy", tmp_path / "a.npy"), ("both.npy", 2):
        out = command("check", tmp_path / source, "--answers", column, "--fields", "correct,wrong,unfilled")
        assert out.splitlines() == [f"{count - 3}\t2\t1" for count in blanks]


SMALL, RIGHT = ".....4.1....32..", "1342243141233214"
ROWS = [RIGHT[i : i + 4] for i in range(0, 16, 4)]


@pytest.mark.parametrize(
    "text",
    [
        str(np.array([list(row) for row in ROWS], float)),
        "\n".join(["|  |  |  |  |", "|---|---|---|---|", *("| " + " | ".join(row) + " |" for row in ROWS)]),
        json.dumps({f"row_{i + 1}": row for i, row in enumerate(ROWS)}, indent=1),
        "\n".join(" & ".join(f"\\color{{blue}}{{{cell}}}" for cell in row) for row in ROWS),
    ],
)
def test_further_ways_to_write_a_grid(text):
    assert sb.check([SMALL], [text, RIGHT], shape="4x4").valid.all()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", f"solution,response\n{RIGHT},no idea\n{RIGHT},{RIGHT}"),
        ("a.csv", f"I do not know\n{RIGHT}"),
        ("a.csv", f"prompt,completion\nSolve {SMALL},no\nSolve {SMALL},{RIGHT}"),
        ("a.jsonl", "\n".join(json.dumps({"answer": RIGHT, "response": r}) for r in ("no", RIGHT))),
        ("a.jsonl", "\n".join(json.dumps({"choices": [{"message": {"content": r}}]}) for r in ("no", RIGHT))),
        ("a.txt", f"\n{list(map(int, RIGHT))}"),
    ],
)
def test_only_the_reply_counts_in_a_file_of_answers(name, text, tmp_path):
    (tmp_path / name).write_text(text + "\n")
    assert command("check", SMALL, SMALL, "--shape", "4x4", "--answers", name).split() == ["malformed", "ok"]


def test_a_block_inside_think_earns_nothing(tmp_path):
    (tmp_path / "a.txt").write_text("\n".join(["<think>", *ROWS, "</think>"]))
    assert "ok" not in command("check", *[SMALL] * 6, "--shape", "4x4", "--answers", "a.txt")


def test_masked_cells_are_blanks():
    made = sb.generate(5, seed=4)
    masked = np.ma.array(np.asarray(made.solutions), mask=made.puzzles == 0)
    assert sb.to_strings(masked) == sb.to_strings(list(masked)) == sb.to_strings(made.puzzles)
    assert (sb.check(made.puzzles, masked).unfilled == masked.mask.sum(axis=1)).all()


def test_a_puzzle_may_have_many_answers():
    made = sb.generate(2, seed=5, rules="killer")
    right = sb.to_strings(made.solutions)
    assert sb.check(made.puzzles[0], right * 2, rules=made.rules[0]).valid.tolist() == [True, False] * 2
    for answers in [right] * 2, np.stack([made.solutions] * 2):
        assert sb.check(made.puzzles, answers, rules=made.rules).valid.tolist() == [
            [True, False],
            [False, True],
        ]


def rebuild(text):
    """The rules in a text of instructions, as a record has them."""
    names = {
        "Both main diagonals": "diagonal",
        "diagonal from the top left": "diagonal-down",
        "diagonal from the bottom left": "diagonal-up",
        "squares whose top-left cells are r2c2, r2c6, r6c2 and r6c6": "windoku",
        "same place in their boxes": "disjoint",
        "knight's move": "anti-knight",
        "touch at a corner": "anti-king",
        "Digits side by side never differ by 1": "non-consecutive",
        "All dots": "all-dots",
        "All white dots": "all-white-dots",
        "All black dots": "all-black-dots",
        "Every X and V": "all-xv",
    }
    demands = {
        "must rise in that order": "thermo",
        "must differ by 1": "white-dot",
        "a digit and its double": "black-dot",
        "must add up to 10": "x",
        "must add up to 5": "v",
        "must be greater than": "greater",
        "must be consecutive": "renban",
        "from the next by at least": "whisper",
        "same in both directions": "palindrome",
        "must be odd": "odd",
        "must be even": "even",
        "must include": "quadruple",
        "between their 1 and their 9": "sandwich",
        " = ": "region-sum",
    }
    record = {"rules": [name for words, name in names.items() if words in text], "cages": []}
    regions = {}
    for noun, sentence in re.findall(r"([A-Z][a-z ]*): (r\dc\d[^.]*)\.", text):
        cells = re.findall(r"r\dc\d", sentence)
        if noun == "Cage":
            record["cages"].append({"cells": cells, "sum": int(sentence.split()[-1])})
        elif noun == "Region":
            regions |= dict.fromkeys(cells, str(len(regions) // 9 + 1))
        elif noun == "Arrow":
            record["rules"].append({"rule": "arrow", "cells": cells[-1:] + cells[:-1]})
        elif "strictly between" in sentence:
            record["rules"].append({"rule": "between", "cells": [cells[-2], *cells[:-2], cells[-1]]})
        else:
            rule = next((rule for words, rule in demands.items() if words in sentence), "little-killer")
            record["rules"].append({"rule": rule, "cells": cells})
            if rule in ("whisper", "quadruple", "sandwich", "little-killer"):
                numbers = re.findall(r"\b\d+\b", sentence.replace("their 1 and their 9", ""))
                record["rules"][-1]["values"] = [int(each) for each in numbers]
    return record | ({"regions": "".join(regions[cell] for cell in sorted(regions))} if regions else {})


@pytest.mark.parametrize("rules", RULES)
def test_the_instructions_are_enough_to_solve_a_puzzle(rules):
    made = sb.generate(3, seed=6, rules=rules, difficulty="easy")
    texts = sb.fields(made.puzzles, "instructions", rules=made.rules)["instructions"]
    solved = sb.solve(made.puzzles, unique=True, rules=[rebuild(text) for text in texts])
    assert (solved.solutions == made.solutions).all()


def test_the_instructions_hold_the_marks_that_are_never_generated():
    line = ["r1c2", "r1c3", "r1c4", "r2c5"]
    marks = [{"rule": rule, "cells": line} for rule in ("palindrome", "between", "region-sum", "odd", "even")]
    marks += [{"rule": rule, "cells": line, "values": [7]} for rule in ("whisper", "little-killer")]
    marks.append({"rule": "quadruple", "cells": line, "values": [1, 1, 2]})
    marks.append({"rule": "sandwich", "cells": [f"r{row}c1" for row in range(1, 10)], "values": [12]})
    for mark in marks:
        assert rebuild(sb.fields("." * 81, "instructions", rules=mark)["instructions"])["rules"] == [mark]


HOUSES = [[9 * r + c for c in range(9)] for r in range(9)] + [list(range(c, 81, 9)) for c in range(9)]
HOUSES += [[b // 3 * 27 + b % 3 * 3 + i // 3 * 9 + i % 3 for i in range(9)] for b in range(9)]
PEERS = [{other for house in HOUSES if cell in house for other in house} for cell in range(81)]


def textbook(grid, steps):
    """The search that docs/techniques.md defines."""
    while 0 in grid:
        left = {c: sorted(set(range(1, 10)) - {grid[p] for p in PEERS[c]}) for c in range(81) if not grid[c]}
        places = [
            (digit, [cell for cell in house if digit in left.get(cell, ())])
            for house in HOUSES
            for digit in range(1, 10)
            if all(grid[cell] != digit for cell in house)
        ]
        if not all(left.values()) or not all(cells for _, cells in places):
            return False
        singles = [("naked-single", cell, digits[0]) for cell, digits in left.items() if len(digits) == 1]
        singles += [("hidden-single", cells[0], digit) for digit, cells in places if len(cells) == 1]
        if not singles:
            cell = min(left, key=lambda each: len(left[each]))
            for digit in left[cell]:
                steps.append(("guess", cell, digit))
                if textbook([*grid[:cell], digit, *grid[cell + 1 :]], steps):
                    return True
                steps.append(("backtrack", cell, digit))
            return False
        steps.append(singles[0])
        grid[singles[0][1]] = singles[0][2]
    return True


def number(name):
    return 9 * int(name[1]) + int(name[3]) - 10


def test_the_search_is_that_of_the_textbook_and_replays_to_the_solution():
    made = sb.generate(8, seed=7, difficulty="diabolical")
    seen = set()
    for puzzle, solution in zip(made.puzzles, made.solutions, strict=True):
        grid, found, expected = puzzle.tolist(), [], []
        for step in sb.explain(puzzle, search=True):
            (change,) = step["placements"] + step["eliminations"]
            found.append((step["technique"], number(change["cell"]), change["digit"]))
            grid[number(change["cell"])] = change["digit"]
            for name in step["pattern"]["cells"] if step["technique"] == "backtrack" else ():
                grid[number(name)] = 0
        assert textbook(puzzle.tolist(), expected) and found == expected
        assert grid == solution.tolist()
        seen |= {step[0] for step in found}
    assert len(seen) == 4


@pytest.mark.parametrize(("rules", "shape"), [(None, "9x9"), ("killer", "9x9"), (None, "6x6")])
def test_a_trace_has_the_placements_of_explain(rules, shape):
    made = sb.generate(20, seed=8, rules=rules, shape=shape, difficulty="hard" if rules else None)
    found = sb.trace(made.puzzles, rules=made.rules, shape=shape)
    orders = sb.fields(made.puzzles, ["order"], rules=made.rules, shape=shape)["order"]
    side = int(shape[0])
    for row, grid in enumerate(made.puzzles.tolist()):
        steps = sb.explain(made.puzzles[row], rules=made.rules and made.rules[row], shape=shape)
        placed = [(change, step["technique"]) for step in steps for change in step["placements"]]
        assert (
            set(found.cells[row, len(placed) :]) <= {-1}
            and orders[row] == found.cells[row, : len(placed)].tolist()
        )
        for (change, technique), cell, digit, index in zip(
            placed, found.cells[row], found.digits[row], found.techniques[row], strict=False
        ):
            assert change == {"cell": f"r{cell // side + 1}c{cell % side + 1}", "digit": digit}
            assert found.technique_names[index] == technique
            grid[cell] = digit
        assert grid == made.solutions[row].tolist()


def test_the_further_functions_agree_with_the_command(tmp_path):
    puzzles = sb.generate(4, seed=9).puzzles
    puzzles[1] = 0
    sb.write(path := tmp_path / "set.txt", puzzles)
    assert (
        sb.to_strings(sb.reveal(puzzles, (30, 40), seed=1))
        == command("reveal", path, "--clues", "30-40", "--seed", 1).split()
    )
    found = sb.neighbors(puzzles)
    lines = [
        f"{text}\t{row + 1}" for text, row in zip(sb.to_strings(found.puzzles), found.index, strict=True)
    ]
    assert lines == command("neighbors", path, "--fields", "puzzle,index").splitlines()
    found = sb.enumerate(["." * 81, "x", sb.to_strings(puzzles[0])], limit=3)
    assert found.index.tolist() == [0, 0, 0, 2] and set(sb.count(found.solutions)) == {1}
    names = ["depth", "rating", "difficulty"]
    found = sb.fields(puzzles, names)
    assert found["depth"][1] == -1 and np.isnan(found["rating"][1])
    assert command("rate", path, "--fields", ",".join(names)).split()[:3] == [
        str(found[name][0]) for name in names
    ]
    assert sb.to_strings(puzzles[0], blank="0") == "".join(map(str, puzzles[0].tolist()))
    with pytest.raises(ValueError, match="expected names among"):
        sb.fields(puzzles, ["nothing"])
