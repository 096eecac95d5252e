"""Solving, counting, scoring, rating and explaining."""

from __future__ import annotations

import json
from typing import Any

import numpy as np

from ._call import as_keywords, call_on
from ._inputs import Puzzles, Rules, take_grids
from ._results import Ratings, Scores, Solved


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
    reply = call_on(
        "solve",
        puzzles,
        None,
        rules,
        unique=bool(unique),
        shape=shape,
        symbols=symbols,
        max_guesses=max_guesses,
        threads=threads,
        progress=progress,
    )
    return Solved(reply.grids("solutions"), reply.values("status", np.uint8))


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
    return call_on(
        "count",
        puzzles,
        None,
        rules,
        limit=limit,
        shape=shape,
        symbols=symbols,
        max_guesses=max_guesses,
        threads=threads,
        progress=progress,
    ).values("count", np.int64)


def check(
    puzzles: Puzzles,
    answers: Puzzles,
    *,
    shape: str = "9x9",
    symbols: str | None = None,
    rules: Rules = None,
    max_guesses: int | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> Scores:
    """Scores an answer to each puzzle. Any solution is valid, and a number that is no digit is a wrong cell.

    >>> scores = check(["1..4.4..2..3..2."] * 2, ["1234341221434321", "1234341221434322"], shape="4x4")
    >>> scores.valid.tolist(), scores.correct.tolist()
    ([True, False], [10, 9])
    """
    if answers is None:
        raise TypeError("expected answers, not None")
    reply = call_on(
        "check",
        puzzles,
        answers,
        rules,
        shape=shape,
        symbols=symbols,
        max_guesses=max_guesses,
        threads=threads,
        progress=progress,
    )
    return Scores(reply.values("status", np.uint8) == 0, reply.values("correct", np.int16).astype(np.int64))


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
    reply = call_on(
        "rate",
        puzzles,
        None,
        rules,
        max_rating=max_rating,
        shape=shape,
        symbols=symbols,
        max_guesses=max_guesses,
        threads=threads,
        progress=progress,
    )
    tenths = reply.values("rating", np.int16)
    return Ratings(
        np.where(tenths < 0, np.nan, tenths / 10)[()],
        reply.values("is_lower_bound", np.bool_),
        reply.words("difficulty"),
        reply.words("technique"),
        reply.status(),
    )


def explain(
    puzzle: Puzzles,
    *,
    candidates: bool = False,
    max_rating: float | None = None,
    shape: str = "9x9",
    rules: Rules = None,
) -> list[dict[str, Any]]:
    """Solves one puzzle step by step. Raises `ValueError` unless it has exactly one solution.

    >>> steps = explain(generate(1, seed=1, requires="x-wing").puzzles[0])
    >>> "x-wing" in [step["technique"] for step in steps]
    True
    """
    if not take_grids(puzzle, shape).is_single:
        raise ValueError("expected one puzzle")
    reply = call_on(
        "explain",
        puzzle,
        None,
        rules,
        candidates=bool(candidates),
        max_rating=max_rating,
        shape=shape,
        threads=1,
        progress=False,
    )
    if reply.status() != "ok":
        raise ValueError(as_keywords(reply.notes[0][0]))
    steps: list[dict[str, Any]] = json.loads(reply.lines("report")[0])
    return steps
