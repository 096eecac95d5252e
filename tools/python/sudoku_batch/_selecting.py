"""Masks of the puzzles that meet conditions, or that are no repeats."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ._call import call
from ._inputs import Puzzles, Rules
from ._making import Difficulty, Range


def _mask(command: str, given: dict[str, Any]) -> Any:
    reply = call(command, "index", given)
    mask = np.zeros(reply.records, bool)
    mask[reply.origins()] = True
    return mask[0] if reply.is_single else mask


def filter(
    puzzles: Puzzles,
    *,
    unique: bool = False,
    minimal: bool = False,
    clues: Range | None = None,
    difficulty: Difficulty | None = None,
    requires: str | None = None,
    depth: Range | None = None,
    guesses: Range | None = None,
    where: str | Sequence[str] | None = None,
    split: tuple[float, float] | str | None = None,
    seed: int | None = None,
    max_guesses: int | None = None,
    max_rating: float | None = None,
    shape: str = "9x9",
    symbols: str | None = None,
    rules: Rules = None,
    threads: int | None = None,
    progress: bool = False,
) -> Any:
    """A mask of the puzzles that meet every condition. One that fails is not kept.

    >>> puzzles = generate(100, seed=1).puzzles
    >>> bool((filter(puzzles, split=(0, 90)) != filter(puzzles, split=(90, 100))).all())
    True
    """
    given = locals().copy()
    given["where"] = where if isinstance(where, str) else "\0".join(where or ()) or None
    return _mask("filter", given)


def dedupe(
    puzzles: Puzzles,
    against: Puzzles = None,
    *,
    exact: bool = False,
    common: bool = False,
    shape: str = "9x9",
    symbols: str | None = None,
    rules: Rules = None,
    threads: int | None = None,
    progress: bool = False,
) -> Any:
    """A mask of the first puzzle of each class that has no equivalent in `against`.

    With `common`, it is a mask of the puzzles that do have one there.

    >>> dedupe(augment(generate(2, seed=1).puzzles, copies=2, seed=1).puzzles).tolist()
    [True, False, True, False]
    """
    # The option only says that there are such puzzles.
    return _mask("dedupe", locals() | {"solutions": against, "against": None if against is None else "array"})
