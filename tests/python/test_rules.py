"""Every rule survives a file, and its instructions are enough to rebuild it."""

import re

import pytest
import sudoku_batch as sb

DRAWN = ["jigsaw", "arrow", "thermo", "renban", "whisper", "xv", "kropki", "greater", "killer"]
NAMED = ["diagonal", "diagonal-up", "diagonal-down", "windoku", "disjoint", "anti-knight", "anti-king"]
MIXED = ["non-consecutive", "kropki,all-dots", "kropki,all-white-dots", "kropki,all-black-dots", "xv,all-xv"]
RULES = [*DRAWN, *NAMED, *MIXED, "thermo,kropki"]
SHAPES = ["4x4", "6x6", "6x6:3x2", "8x8", "10x10", "12x12", "14x14", "15x15", "16x16"]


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
