"""Turns what callers pass into what the extension reads."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from ._grids import side_of

Puzzles = Any
Rules = str | Mapping[str, Any] | Sequence[str | Mapping[str, Any] | None] | None

_SAMPLE = 20
_SIDES = {side * side: side for side in (4, 6, 8, 9, 10, 12, 14, 15, 16)}


class Input(NamedTuple):
    #: An array by record, row and column; a list of strings; or Arrow's offsets and bytes.
    data: object
    #: The dimensions of one grid, as it came.
    form: tuple[int, ...]
    is_single: bool = False


def unmasked(grids: Puzzles, blank: int = 0) -> Puzzles:
    """The masked cells of a masked array are blanks."""
    if isinstance(grids, (list, tuple)) and grids and hasattr(grids[0], "filled"):
        return np.array([unmasked(grid, blank) for grid in grids])
    return (
        np.asarray(grids.filled(blank if grids.dtype.kind in "iu" else ""))
        if hasattr(grids, "filled")
        else grids
    )


def take_grids(grids: Puzzles, shape: str) -> Input:
    side = side_of(shape)
    flat = (side * side,)
    if isinstance(grids, (str, bytes)):
        return Input(_of_side([grids], side), flat, True)
    grids = unmasked(grids)
    if not isinstance(grids, np.ndarray):
        if isinstance(grids, (list, tuple)) and not (grids and _is_numeric(grids[0])):
            return Input(_of_side(list(grids), side), flat)
        if (packed := _arrow_texts(grids)) is not None:
            _of_side([str(text) for text in islice(grids, _SAMPLE)], side)
            return Input(packed, flat)
    array = np.asarray(grids)
    if array.dtype.kind in "OSUT" and array.ndim == 1:
        if not (array.size and np.ndim(array[0]) > 0):
            return Input(_of_side(array.tolist(), side), flat)
        array = np.array(array.tolist())
    if array.shape == (0,):
        return Input([], flat)
    if array.dtype.kind not in "iu":
        kind = array.dtype if array.ndim else type(grids).__name__
        raise TypeError(
            f"expected an array of integers, a string, or a list or column of strings, not {kind}"
        )
    if not array.dtype.isnative:
        array = array.astype(array.dtype.newbyteorder("="))

    is_single = array.shape in (flat, (side, side))
    form = array.shape if is_single else array.shape[1:]
    if form not in (flat, (side, side)):
        raise ValueError(
            f"expected an array of shape (N, {side * side}) or (N, {side}, {side}), or one such grid, "
            f"not {array.shape}; other sizes need shape=, such as shape='4x4', "
            "and a column of grids must be read as text"
        )
    records = array[None] if is_single else array
    return Input(records[:, None] if form == flat else records, form, is_single)


def _of_side(texts: list[Any], side: int) -> list[Any]:
    """Refuses strings that start with nothing but grids of another size, since every record would fail."""
    other = _SIDES.get(len(texts[0])) if texts and isinstance(texts[0], (str, bytes)) else None
    if other is None or other == side:
        return texts
    grid = re.compile(f"[0-9A-Za-z.]{{{other * other}}}")
    sample = (text.decode("latin-1") if isinstance(text, bytes) else str(text) for text in texts[:_SAMPLE])
    if all(grid.fullmatch(text) for text in sample):
        raise ValueError(f"these strings have {other * other} cells, and so need shape='{other}x{other}'")
    return texts


def _is_numeric(item: object) -> bool:
    return isinstance(item, (int, np.integer, list, tuple)) or np.ndim(item) > 0  # type: ignore[arg-type]


def _arrow_texts(column: Any) -> tuple[object, object] | None:
    """The buffers of a column of strings that Arrow holds, also for pandas."""
    if getattr(getattr(column, "dtype", None), "storage", None) == "pyarrow":
        column = column.array.__arrow_array__() if hasattr(column, "array") else column.__arrow_array__()
    if str(getattr(column, "type", "")) not in ("string", "large_string", "string_view") or len(column) == 0:
        return None
    column = column.cast("large_string").fill_null("")
    if hasattr(column, "chunks"):
        column = column.combine_chunks()
    _, starts, text = column.buffers()
    return np.frombuffer(starts, np.int64, len(column) + 1, 8 * column.offset), text or b""


def names_of(rules: str | Sequence[str]) -> list[str]:
    return rules.split(",") if isinstance(rules, str) else list(rules)


def is_for_each(rules: Sequence[Any]) -> bool:
    """Whether a list holds the rules of each puzzle, and not names and marks for all."""
    return rules[0] is None or (isinstance(rules[0], Mapping) and "rule" not in rules[0])


def take_rules(rules: Rules) -> str:
    """A JSON list of records' rules: one for all puzzles, or one for each."""
    if not rules:
        return ""
    if isinstance(rules, str):
        rules = names_of(rules)
    if isinstance(rules, Mapping):
        return json.dumps([{"rules": [rules]} if "rule" in rules else rules])
    return json.dumps(list(rules) if is_for_each(rules) else [{"rules": list(rules)}])
