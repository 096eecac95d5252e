"""What the command's fields say of each puzzle, and the order in which a person fills it."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from . import _native
from ._call import Reply, call
from ._grids import side_of
from ._inputs import Puzzles, Rules, names_of
from ._results import Trace


def _values(reply: Reply, name: str) -> Any:
    if name == "status":
        return reply.status()
    if name in _native.GRID_FIELDS:
        return reply.grids(name)
    if name in _native.INTEGER_FIELDS:
        return reply.values(name, np.int64)
    if name in ("rating", "pearl", "diamond"):
        return reply.ratings(name)[0]
    texts = reply.lines(name)
    values = [json.loads(text or "null") for text in texts] if name == "order" else texts
    return values[0] if reply.is_single else values


def fields(
    puzzles: Puzzles,
    names: str | Sequence[str],
    *,
    max_rating: float | None = None,
    shape: str = "9x9",
    symbols: str | None = None,
    rules: Rules = None,
    max_guesses: int | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> dict[str, Any]:
    """The command's fields by name: an array for grids and numbers, and otherwise a list.

    Where a record fails, a grid is zeros, an integer -1, a rating NaN, a text empty, and an order None.

    >>> found = fields(generate(2, seed=1, clues=40).puzzles, ["clues", "depth", "order"])
    >>> found["clues"].tolist(), len(found["order"][0])
    ([40, 40], 41)
    """
    given = locals().copy()
    wanted = list(dict.fromkeys(names_of(given.pop("names"))))
    if not wanted or not set(wanted) <= set(_native.FIELDS):
        raise ValueError(f"expected names among {', '.join(_native.FIELDS)}, not {names!r}")
    reply = call("convert", " ".join(wanted), given)
    return {name: _values(reply, name) for name in wanted}


def trace(
    puzzles: Puzzles,
    *,
    max_rating: float | None = None,
    shape: str = "9x9",
    symbols: str | None = None,
    rules: Rules = None,
    max_guesses: int | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> Trace:
    """The placements of `explain` in their order, as arrays of shape (N, cells) that are padded with -1.

    >>> found = trace(["1..4.4..2..3..2."], shape="4x4")
    >>> int((found.cells >= 0).sum()), found.technique_names[found.techniques[0, 0]]
    (10, 'hidden-single')
    """
    reply = call("convert", "trace status", locals())
    steps = np.frombuffer(reply.arrays["trace"], np.int8).reshape(-1, 3, side_of(shape) ** 2)
    cells, digits, techniques = steps[0] if reply.is_single else steps.transpose(1, 0, 2).copy()
    return Trace(cells, digits, techniques, list(_native.TECHNIQUE_NAMES), reply.status())
