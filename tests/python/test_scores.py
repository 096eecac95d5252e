"""Scores of grids and of whole replies, held against what the replies were made from."""

import csv
import json
import random

import numpy as np
import pytest
import sudoku_batch as sb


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


def test_the_command_gives_the_same_scores_from_columns_and_files(command, tmp_path):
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
        out = command(f"check {source} --answers {answers} --fields status,correct,wrong,unfilled")
        assert out == ["\t".join(map(str, row)) for row in expected], (source, answers)


def test_arrays_of_digit_plus_one_are_scored_cell_by_cell(command):
    made = sb.generate(50, seed=3)
    puzzles, answers = np.asarray(made.puzzles) + 1, np.asarray(made.solutions, np.int64) + 1
    for row in range(50):
        first, second, third = np.flatnonzero(made.puzzles[row] == 0)[:3]
        answers[row, [first, second, third]] = 0, -100, 1
    blanks = (made.puzzles == 0).sum(axis=1)
    scores = sb.check(puzzles, answers)
    assert (scores.correct == blanks - 3).all() and set(scores.wrong) == {2} and set(scores.unfilled) == {1}
    np.save("p.npy", puzzles)
    np.save("a.npy", answers)
    np.save("both.npy", np.stack([puzzles, answers], axis=1))
    for source, column in ("p.npy", "a.npy"), ("both.npy", 2):
        out = command(f"check {source} --answers {column} --fields correct,wrong,unfilled")
        assert out == [f"{count - 3}\t2\t1" for count in blanks]


@pytest.mark.parametrize(("ones", "tens"), [(18, 0), (19, 0), (5, 1), (5, 2)])
def test_the_module_and_the_command_agree_on_what_is_digit_plus_one(command, ones, tens):
    puzzles = np.array([[1] * ones + [10] * tens + [2] * (81 - ones - tens)] * 2)
    np.save("p.npy", puzzles)
    (first, _), scores = command("convert p.npy"), sb.check(puzzles, ["no", "no"])
    # Only read as digit plus one are the ones blanks, and the tens digits.
    assert first.count(".") == scores.unfilled[0] == (ones if ones > 18 or tens > 1 else 0)
    assert (first == "malformed") == (tens == 1)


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
def test_only_the_reply_counts_in_a_file_of_answers(command, name, text, tmp_path):
    (tmp_path / name).write_text(text + "\n")
    assert command(f"check {SMALL} {SMALL} --shape 4x4 --answers {name}") == ["malformed", "ok"]


def test_a_block_inside_think_earns_nothing(command, tmp_path):
    (tmp_path / "a.txt").write_text("\n".join(["<think>", *ROWS, "</think>"]))
    assert "ok" not in command("check --shape 4x4 --answers a.txt", [SMALL] * 6)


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
