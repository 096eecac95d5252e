"""Files and strings."""

from __future__ import annotations

import json
import os
import warnings
from typing import Any

from ._call import call
from ._grids import Grids, side_of
from ._inputs import Puzzles, Rules
from ._results import Records, SparseColumn


def _path_of(path: str | os.PathLike[str]) -> bytes:
    encoded = os.fsencode(os.path.abspath(path))
    if b"\0" in encoded:
        raise ValueError(f"embedded null byte in the path {path!r}")
    return encoded


def read(
    path: str | os.PathLike[str],
    *,
    column: str | int | None = None,
    format: str | None = None,
    shape: str | None = None,
    symbols: str | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> Records:
    """Reads any file that the command reads. Its format and shape are detected unless they are given.

    >>> write("set.csv.zst", grids(5, seed=1))
    >>> read("set.csv.zst").puzzles.shape
    (5, 81)
    """
    given = locals() | {"from": format}
    del given["path"], given["format"]
    reply = call("convert", "puzzle stated_solution status rules columns", given, _path_of(path))
    solutions = reply.grids("stated_solution")
    columns = json.loads(bytes(reply.arrays["columns"]))
    size = len(solutions)
    return Records(
        reply.grids("puzzle"),
        solutions if solutions.any() else None,
        reply.status(),
        {
            name: SparseColumn(size, each) if isinstance(each, dict) else each
            for name, each in columns.items()
        },
        reply.shape,
        reply.rules(),
        [note for note, _ in reply.notes],
    )


def write(
    path: str | os.PathLike[str],
    puzzles: Puzzles,
    solutions: Puzzles = None,
    *,
    to: str | None = None,
    shape: str = "9x9",
    symbols: str | None = None,
    rules: Rules = None,
    threads: int | None = None,
    progress: bool = False,
) -> None:
    """Writes the format that `to` or the extension names. The file appears only once it is whole.

    A format that cannot hold the rules refuses them, or gives a warning if they are only names.

    >>> made = generate(5, seed=1)
    >>> write("train.npy", made.puzzles, made.solutions)
    """
    given = locals() | {"output": _path_of(path)}
    del given["path"]
    for note, is_failure in call("convert", "", given).notes:
        if not is_failure:
            warnings.warn(note, stacklevel=2)


def to_strings(
    puzzles: Puzzles,
    blank: str = ".",
    *,
    shape: str = "9x9",
    symbols: str | None = None,
    rules: Rules = None,
    threads: int | None = None,
    progress: bool = False,
) -> Any:
    """A list with a string for each puzzle, or for one puzzle its string. A failed record is "malformed".

    `rules` are not written. They only tell a puzzle without givens, such as a killer, from a failed record.

    >>> to_strings([[1, 0, 0, 4], [0, 4, 0, 0], [2, 0, 0, 3], [0, 0, 2, 0]], shape="4x4")
    '1..4.4..2..3..2.'
    """
    given = locals().copy()
    if len(given.pop("blank")) != 1 or blank in (symbols or "123456789ABCDEFG"[: side_of(shape)]):
        raise ValueError(f"blank must be one character that is no digit, not {blank!r}")
    reply = call("convert", "text" if rules else "no_rules text", given)
    texts = (
        reply.lines("text") if blank == "." else [text.replace(".", blank) for text in reply.lines("text")]
    )
    return texts[0] if reply.is_single else texts


def from_strings(
    texts: Puzzles,
    *,
    shape: str = "9x9",
    symbols: str | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> Grids:
    """An array with a row for each string.

    >>> from_strings(["1..4.4..2..3..2."], shape="4x4")[:, :4].tolist()
    [[1, 0, 0, 4]]
    """
    given = locals() | {"puzzles": texts}
    del given["texts"]
    return call("convert", "no_rules puzzle", given).grids("puzzle")
