"""New grids and puzzles, from a seed or from other puzzles."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ._call import Reply, call
from ._grids import Grids
from ._inputs import Puzzles, Rules, names_of
from ._results import Augmented, Enumerated, Generated, Neighbors

Range = int | tuple[int, int] | str
Difficulty = str | float | tuple[float, float]


def _make(command: str, wanted: str, given: dict[str, Any]) -> Reply:
    options = given | {"rules": ",".join(names_of(given["rules"])) if given["rules"] else None}
    n = options.pop("n")
    if n != int(n):
        raise TypeError(f"expected a whole number, not {n!r}")
    reply = call(command, wanted, options, b"%d" % n)
    if len(reply.grids("puzzle")) < n:
        raise RuntimeError(reply.notes[-1][0])
    return reply


def generate(
    n: int,
    seed: int | None = None,
    first: int = 0,
    *,
    clues: Range | None = None,
    spread: bool = False,
    symmetry: str | None = None,
    pattern: str | None = None,
    difficulty: Difficulty | None = None,
    requires: str | None = None,
    depth: Range | None = None,
    blanks: Range | None = None,
    unique: bool = False,
    first_digit: int | None = None,
    max_seconds: int | None = None,
    shape: str = "9x9",
    rules: str | Sequence[str] | None = None,
    max_guesses: int | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> Generated:
    """Makes `n` distinct puzzles with one solution, minimal unless an option says otherwise.

    They are the records from `first` on of the series that the seed and the options define. Raises
    `RuntimeError` if no such puzzle is found in `max_seconds`.

    >>> made = generate(3, seed=7, clues=30)
    >>> (made.puzzles > 0).sum(axis=1).tolist()
    [30, 30, 30]
    """
    reply = _make("generate", "puzzle solution" + (" rules" if rules else ""), locals())
    return Generated(reply.grids("puzzle"), reply.grids("solution"), reply.seed, reply.rules())


def grids(
    n: int,
    seed: int | None = None,
    first: int = 0,
    *,
    method: str | None = None,
    first_digit: int | None = None,
    shape: str = "9x9",
    rules: str | Sequence[str] | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> Grids:
    """Makes `n` distinct complete grids: the records from `first` on of the seed's series.

    >>> grids(288, seed=1, shape="4x4").shape
    (288, 16)
    """
    return _make("grids", "puzzle", locals()).grids("puzzle")


def minimize(
    puzzles: Puzzles,
    seed: int | None = None,
    *,
    copies: int = 1,
    clues: Range | None = None,
    symmetry: str | None = None,
    difficulty: Difficulty | None = None,
    requires: str | None = None,
    shape: str = "9x9",
    symbols: str | None = None,
    rules: Rules = None,
    max_guesses: int | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> Grids:
    """Takes givens from each puzzle or complete grid until none can go.

    >>> count(minimize(grids(2, seed=1), seed=1)).tolist()
    [1, 1]
    """
    return call("minimize", "puzzle", locals()).grids("puzzle")


def reveal(
    puzzles: Puzzles,
    clues: Range,
    seed: int | None = None,
    *,
    shape: str = "9x9",
    symbols: str | None = None,
    rules: Rules = None,
    max_guesses: int | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> Grids:
    """Adds givens from its solution to each puzzle, until it has that many.

    >>> (reveal(generate(2, seed=1).puzzles, 40, seed=1) > 0).sum(axis=1).tolist()
    [40, 40]
    """
    return call("reveal", "puzzle", locals()).grids("puzzle")


def neighbors(
    puzzles: Puzzles,
    *,
    remove: int | None = None,
    add: int | None = None,
    keep_pattern: bool = False,
    shape: str = "9x9",
    symbols: str | None = None,
    rules: Rules = None,
    max_guesses: int | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> Neighbors:
    """Each puzzle with one solution that lacks `remove` of a puzzle's givens, and has `add` new ones.

    >>> found = neighbors(generate(2, seed=1).puzzles)
    >>> sorted(set(found.index.tolist())), set(count(found.puzzles).tolist())
    ([0, 1], {1})
    """
    reply = call("neighbors", "puzzle index", locals())
    reply.is_single = False
    return Neighbors(reply.grids("puzzle"), reply.origins())


def enumerate(
    puzzles: Puzzles,
    limit: int | None = None,
    *,
    shape: str = "9x9",
    symbols: str | None = None,
    rules: Rules = None,
    max_guesses: int | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> Enumerated:
    """The solutions of each puzzle, up to `limit`, or all for 0. The default is the command's.

    >>> enumerate("." * 16, limit=0, shape="4x4").solutions.shape
    (288, 16)
    """
    reply = call("enumerate", "solution index", locals())
    reply.is_single = False
    return Enumerated(reply.grids("solution"), reply.origins())


def canonical(
    puzzles: Puzzles,
    *,
    shape: str = "9x9",
    symbols: str | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> Grids:
    """The least form among all that are equivalent to each puzzle.

    >>> copies = augment(generate(1, seed=1).puzzles, copies=5, seed=1).puzzles
    >>> len(set(to_strings(canonical(copies))))
    1
    """
    return call("convert", "canonical", locals()).grids("canonical")


def augment(
    puzzles: Puzzles,
    solutions: Puzzles = None,
    copies: int = 1,
    seed: int | None = None,
    *,
    keep_original: bool = False,
    shape: str = "9x9",
    symbols: str | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> Augmented:
    """Makes `copies` random equivalents of each puzzle, one after the other, and changes its solution alike.

    >>> made = generate(10, seed=1)
    >>> more = augment(made.puzzles, made.solutions, copies=3, seed=1)
    >>> int(check(more.puzzles, more.solutions).valid.sum())
    30
    """
    reply = call("augment", "puzzle" if solutions is None else "puzzle stated_solution", locals())
    return Augmented(
        reply.grids("puzzle"), None if solutions is None else reply.grids("stated_solution"), reply.seed
    )
