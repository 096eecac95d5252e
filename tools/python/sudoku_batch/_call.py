"""One call of the extension, and the arrays that it returns."""

from __future__ import annotations

import json
import sys
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _native
from ._grids import Grids, as_grids, side_of
from ._inputs import Input, take_grids, take_rules

_STATUSES = np.array(_native.STATUS_NAMES)
_FLAGS = frozenset(_native.FLAGS)


def name_statuses(codes: Any) -> Any:
    return _STATUSES[codes] if codes.ndim else _native.STATUS_NAMES[codes]


@dataclass
class Reply:
    arrays: dict[str, Any]
    shape: str
    seed: int
    #: Each with whether it is the failure of a record.
    notes: list[tuple[str, bool]]
    records: int
    #: The dimensions of one grid, if they are not the usual ones.
    form: tuple[int, ...] | None = None
    is_single: bool = False

    def grids(self, name: str) -> Grids:
        form = self.form or (side_of(self.shape) ** 2,)
        digits = np.frombuffer(self.arrays[name], np.uint8)
        return as_grids(digits.reshape(form if self.is_single else (-1, *form)), self.shape)

    def values(self, name: str, dtype: Any) -> Any:
        values = np.frombuffer(self.arrays[name], dtype)
        return values[0] if self.is_single else values

    def words(self, name: str) -> Any:
        words = self.lines(name)
        return words[0] if self.is_single else np.array(words, "U32")

    def ratings(self, name: str) -> tuple[Any, Any]:
        """As numbers, with NaN for a failed record; and whether each is a lower bound."""
        texts = np.array(self.lines(name), str)[0 if self.is_single else slice(None)]
        numbers = np.where(texts == "", "nan", np.char.rstrip(texts, "+")).astype(float)
        return numbers[()], np.char.endswith(texts, "+")[()]

    def origins(self) -> Any:
        """For each result, the row of the input that it came from."""
        return np.frombuffer(self.arrays["index"], np.int64) - 1

    def status(self) -> Any:
        return name_statuses(self.values("status", np.uint8))

    def lines(self, name: str) -> list[str]:
        return str(self.arrays[name], "utf-8").split("\n")[:-1]

    def rules(self) -> list[dict[str, Any] | None] | None:
        if "rules" not in self.arrays or b"{" not in bytes(self.arrays["rules"]):
            return None
        rules: list[dict[str, Any] | None] = json.loads("[" + ",".join(self.lines("rules")) + "]")
        return rules


def _show_progress(records: int, share: float) -> None:
    print(f"\r{records:,} done, {share:.0%}", end="\n" if share == 1 else "", file=sys.stderr, flush=True)


def _spell(value: object) -> str | bytes:
    if isinstance(value, (tuple, list)):
        return "-".join(map(str, value))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value if isinstance(value, bytes) else str(value)


def call(command: str, wanted: str, given: dict[str, Any], operand: bytes | None = None) -> Reply:
    """Runs a command for the arrays that `wanted` names.

    `given` has the caller's own arguments. All but its grids and their rules are options of the command.
    """
    options = dict(given)
    progress = _show_progress if options.pop("progress", False) else None
    first = second = Input(None, ())
    rules = ""
    if operand is None:
        first = take_grids(options.pop("puzzles"), options["shape"])
        if (solutions := options.pop("solutions", None)) is not None:
            second = take_grids(solutions, options["shape"])
        rules = take_rules(options.pop("rules", None))
    spelled = {
        name: _spell(value)
        for name, value in options.items()
        if (value if name in _FLAGS else value is not None)
    }
    operands = [] if operand is None else [operand]
    reply = Reply(
        *_native.perform(command, operands, spelled, wanted.split(), first.data, second.data, rules, progress)
    )
    reply.form = first.form
    reply.is_single = first.is_single and options.get("copies", 1) == 1 and not options.get("keep_original")
    return reply
