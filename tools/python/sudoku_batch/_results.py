"""What the functions return. For a single puzzle, each array is its one entry."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from textwrap import indent
from typing import Any

from ._call import name_statuses
from ._grids import Grids


@dataclass(frozen=True, repr=False, eq=False)
class _Result:
    def __repr__(self) -> str:
        lines = [type(self).__name__]
        for field in fields(self):
            name = field.name.lstrip("_")
            value = getattr(self, name)
            text = f"({len(value):,} entries)" if isinstance(value, (list, dict)) and value else repr(value)
            lines.append(f"  .{name}:" + ("\n" + indent(text, "    ") if "\n" in text else " " + text))
        return "\n".join(lines)


@dataclass(frozen=True, repr=False, eq=False)
class Solved(_Result):
    solutions: Grids
    _status: Any

    @cached_property
    def status(self) -> Any:
        """Each is "solved", "unsolvable", "conflict", "multiple", "malformed" or "gave-up"."""
        return name_statuses(self._status)


@dataclass(frozen=True, repr=False, eq=False)
class Scores(_Result):
    valid: Any
    #: How many blanks are filled as in the solution; all of them for a valid answer.
    correct: Any
    #: "ok", "conflict" for a grid that is not a solution, or "malformed" for no grid.
    status: Any
    #: The other blanks: those with a wrong digit, and those left blank.
    wrong: Any
    unfilled: Any


@dataclass(frozen=True, repr=False, eq=False)
class Trace(_Result):
    #: Cell numbers from 0.
    cells: Any
    digits: Any
    #: Positions in `technique_names`.
    techniques: Any
    technique_names: list[str]
    status: Any


@dataclass(frozen=True, repr=False, eq=False)
class Neighbors(_Result):
    puzzles: Grids
    #: The row of the input that each came from.
    index: Any


@dataclass(frozen=True, repr=False, eq=False)
class Enumerated(_Result):
    solutions: Grids
    #: The row of the input that each came from.
    index: Any


@dataclass(frozen=True, repr=False, eq=False)
class Ratings(_Result):
    #: NaN for a failed record, whose difficulty and technique are empty.
    rating: Any
    is_lower_bound: Any
    difficulty: Any
    technique: Any
    status: Any


@dataclass(frozen=True, repr=False, eq=False)
class Generated(_Result):
    puzzles: Grids
    solutions: Grids
    seed: int
    #: Those of each puzzle, as `rules=` takes them. None for classic puzzles.
    rules: list[dict[str, Any] | None] | None


@dataclass(frozen=True, repr=False, eq=False)
class Augmented(_Result):
    puzzles: Grids
    solutions: Grids | None
    seed: int


class SparseColumn(Sequence[Any]):
    """Stands for a list that is `None` nearly everywhere, and stores only its other entries."""

    def __init__(self, size: int, values: dict[str, Any]) -> None:
        self._indexes = range(size)
        self._values = values

    def __len__(self) -> int:
        return len(self._indexes)

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in self._indexes[index]]
        return self._values.get(str(self._indexes[index]))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (list, SparseColumn)) and list(self) == list(other)

    __hash__ = None  # type: ignore[assignment]


@dataclass(frozen=True, repr=False, eq=False)
class Records(_Result):
    puzzles: Grids
    solutions: Grids | None
    status: Any
    #: The file's other columns. Those of a table are text.
    columns: dict[str, Sequence[Any]]
    shape: str
    rules: list[dict[str, Any] | None] | None
    #: What the command would say: how the file was understood, and why the first failed records failed.
    notes: list[str]
