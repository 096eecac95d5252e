"""New grids and puzzles, from a seed or from other puzzles."""

from __future__ import annotations

from collections.abc import Sequence

from ._call import Reply, as_keywords, call, call_on
from ._grids import Grids
from ._inputs import Puzzles, Rules, names_of
from ._results import Augmented, Generated

Range = int | tuple[int, int] | str
Difficulty = str | float | tuple[float, float]


def _make(function: str, n: int, rules: str | Sequence[str] | None, **options: object) -> Reply:
    if n != int(n):
        raise TypeError(f"expected a whole number, not {n!r}")
    reply = call(function, b"%d" % n, rules=",".join(names_of(rules)) if rules else None, **options)
    if len(reply.grids("puzzles")) < n:
        raise RuntimeError(as_keywords(reply.notes[-1][0]))
    return reply


def generate(
    n: int,
    seed: int | None = None,
    first: int = 0,
    *,
    clues: Range | None = None,
    spread: bool = False,
    symmetry: str | None = None,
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
    reply = _make(
        "generate",
        n,
        rules,
        seed=seed,
        first=first,
        clues=clues,
        spread=bool(spread),
        symmetry=symmetry,
        difficulty=difficulty,
        requires=requires,
        depth=depth,
        blanks=blanks,
        unique=bool(unique),
        first_digit=first_digit,
        max_seconds=max_seconds,
        shape=shape,
        max_guesses=max_guesses,
        threads=threads,
        progress=progress,
    )
    return Generated(reply.grids("puzzles"), reply.grids("solutions"), reply.seed, reply.rules())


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

    >>> grids(288, shape="4x4").shape
    (288, 16)
    """
    return _make(
        "grids",
        n,
        rules,
        seed=seed,
        first=first,
        method=method,
        first_digit=first_digit,
        shape=shape,
        threads=threads,
        progress=progress,
    ).grids("puzzles")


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

    >>> count(minimize(grids(2), seed=1)).tolist()
    [1, 1]
    """
    return call_on(
        "minimize",
        puzzles,
        None,
        rules,
        seed=seed,
        copies=copies,
        clues=clues,
        symmetry=symmetry,
        difficulty=difficulty,
        requires=requires,
        shape=shape,
        symbols=symbols,
        max_guesses=max_guesses,
        threads=threads,
        progress=progress,
    ).grids("puzzles")


def canonical(
    puzzles: Puzzles,
    *,
    shape: str = "9x9",
    symbols: str | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> Grids:
    """The least form among all that are equivalent to each puzzle.

    >>> copies = augment(generate(1).puzzles, copies=5).puzzles
    >>> len(set(to_strings(canonical(copies))))
    1
    """
    return call_on(
        "canonical", puzzles, shape=shape, symbols=symbols, threads=threads, progress=progress
    ).grids("puzzles")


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

    >>> made = generate(10)
    >>> more = augment(made.puzzles, made.solutions, copies=3)
    >>> int(check(more.puzzles, more.solutions).valid.sum())
    30
    """
    reply = call_on(
        "augment",
        puzzles,
        solutions,
        copies=copies,
        seed=seed,
        keep_original=bool(keep_original),
        shape=shape,
        symbols=symbols,
        threads=threads,
        progress=progress,
    )
    return Augmented(
        reply.grids("puzzles"), None if solutions is None else reply.grids("solutions"), reply.seed
    )
