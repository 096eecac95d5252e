"""Solves, rates and generates Sudoku puzzles by the million, on every core, as NumPy arrays.

Puzzles are an integer array of shape (N, 81) or (N, 9, 9) with 0 for a blank, one such puzzle, a string, or a
list, pandas column or Arrow array of strings. A record that fails is all zeros, and raises nothing.

Every function takes `shape` ("4x4" to "16x16"), `threads` (default: all cores) and `progress`. Further
keyword arguments are the command line's options, with a pair such as `(28, 32)` for a range.

>>> made = generate(1000, seed=7)
>>> bool((solve(made.puzzles).solutions == made.solutions).all())
True
"""

from ._describing import fields, trace
from ._files import from_strings, read, to_strings, write
from ._grids import Grids
from ._making import augment, canonical, enumerate, generate, grids, minimize, neighbors, reveal
from ._native import VERSION as __version__
from ._results import Augmented, Enumerated, Generated, Neighbors, Ratings, Records, Scores, Solved, Trace
from ._scoring import check
from ._selecting import dedupe, filter
from ._solving import count, explain, rate, solve

__all__ = [
    "Augmented",
    "Enumerated",
    "Generated",
    "Grids",
    "Neighbors",
    "Ratings",
    "Records",
    "Scores",
    "Solved",
    "Trace",
    "__version__",
    "augment",
    "canonical",
    "check",
    "count",
    "dedupe",
    "enumerate",
    "explain",
    "fields",
    "filter",
    "from_strings",
    "generate",
    "grids",
    "minimize",
    "neighbors",
    "rate",
    "read",
    "reveal",
    "solve",
    "to_strings",
    "trace",
    "write",
]
