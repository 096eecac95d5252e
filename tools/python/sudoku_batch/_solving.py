"""Solving, counting, rating and explaining."""

from __future__ import annotations

import json
from typing import Any

import numpy as np

from ._call import call
from ._inputs import Puzzles, Rules, take_grids
from ._results import Ratings, Solved


def solve(
    puzzles: Puzzles,
    unique: bool = False,
    *,
    shape: str = "9x9",
    symbols: str | None = None,
    rules: Rules = None,
    max_guesses: int | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> Solved:
    """Finds a solution of each puzzle. With `unique`, one that has several fails as "multiple".

    >>> solve("1..4.4..2..3..2.", shape="4x4").solutions.tolist()[:4]
    [1, 2, 3, 4]
    """
    reply = call("solve", "solution status", locals())
    return Solved(reply.grids("solution"), reply.values("status", np.uint8))


def count(
    puzzles: Puzzles,
    limit: int = 2,
    *,
    shape: str = "9x9",
    symbols: str | None = None,
    rules: Rules = None,
    max_guesses: int | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> Any:
    """Counts each puzzle's solutions up to `limit`, or all for 0. A record that fails gets -1.

    >>> int(count("." * 16, limit=0, shape="4x4"))
    288
    """
    return call("count", "count", locals()).values("count", np.int64)


def rate(
    puzzles: Puzzles,
    max_rating: float | None = None,
    *,
    shape: str = "9x9",
    symbols: str | None = None,
    rules: Rules = None,
    max_guesses: int | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> Ratings:
    """Rates like Sudoku Explainer. What is harder than `max_rating` gets that as a lower bound.

    >>> rate(generate(2, seed=1, difficulty="hard").puzzles).difficulty.tolist()
    ['hard', 'hard']
    """
    reply = call("rate", "rating difficulty technique status", locals())
    return Ratings(
        *reply.ratings("rating"),
        reply.words("difficulty"),
        reply.words("technique"),
        reply.status(),
    )


def explain(
    puzzle: Puzzles,
    *,
    candidates: bool = False,
    search: bool = False,
    max_rating: float | None = None,
    shape: str = "9x9",
    rules: Rules = None,
) -> list[dict[str, Any]]:
    """Solves one puzzle step by step. Raises `ValueError` unless it has exactly one solution.

    With `search`, the steps are those of a textbook program: singles, guesses and backtracking.

    >>> steps = explain(generate(1, seed=1, requires="x-wing").puzzles[0])
    >>> "x-wing" in [step["technique"] for step in steps]
    True
    """
    given = locals() | {"to": "jsonl", "threads": 1}
    given["puzzles"] = given.pop("puzzle")
    if not take_grids(puzzle, shape).is_single:
        raise ValueError("expected one puzzle")
    reply = call("explain", "steps status", given)
    if reply.status() != "ok":
        raise ValueError(reply.notes[0][0])
    steps: list[dict[str, Any]] = json.loads(reply.lines("steps")[0])
    return steps
