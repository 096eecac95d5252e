"""The array type of results."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np

from . import _native


@cache
def side_of(shape: str) -> int:
    height, width = _native.boxes_of(shape)
    return height * width


class Grids(np.ndarray[Any, np.dtype[np.uint8]]):
    """A NumPy array of digits. Where it is one puzzle, it shows as a grid."""

    grid_shape = "9x9"

    def __array_finalize__(self, origin: Any) -> None:
        self.grid_shape = getattr(origin, "grid_shape", "9x9")

    def __array_wrap__(self, array: Any, *_: Any, **__: Any) -> Any:
        # What is computed from digits is a plain array or number.
        return array.view(np.ndarray)[()]

    def __reduce_ex__(self, protocol: Any) -> Any:
        return as_grids, (self.view(np.ndarray), self.grid_shape)

    def __repr__(self) -> str:
        plain, side = self.view(np.ndarray), side_of(self.grid_shape)
        if plain.dtype == np.uint8 and plain.shape in ((side * side,), (side, side)) and plain.max() <= side:
            return _native.draw(plain.tobytes(), self.grid_shape)
        return repr(plain)


def as_grids(digits: np.ndarray[Any, Any], shape: str) -> Grids:
    grids = digits.view(Grids)
    grids.grid_shape = shape
    return grids
