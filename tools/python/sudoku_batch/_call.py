"""One call of the extension, and the arrays that it returns."""

from __future__ import annotations

import json
import re
import sys
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _native
from ._grids import Grids, as_grids, side_of
from ._inputs import Input, Puzzles, Rules, take_grids, take_rules

_STATUSES = np.array(_native.STATUS_NAMES)


def name_statuses(codes: Any) -> Any:
    return _STATUSES[codes] if codes.ndim else _native.STATUS_NAMES[codes]


@dataclass
class Reply:
    arrays: dict[str, Any]
    shape: str
    seed: int
    #: Each with whether it is the failure of a record.
    notes: list[tuple[str, bool]]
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
        words = np.frombuffer(self.arrays[name], f"S{_native.WORD_SIZE}").astype(str)
        return str(words[0]) if self.is_single else words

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


def _perform(
    function: str, operands: list[bytes], options: dict[str, Any], inputs: tuple[object, object, str]
) -> Reply:
    progress = _show_progress if options.pop("progress") else None
    spelled = {
        "--" + name.replace("_", "-"): _spell(value)
        for name, value in options.items()
        if value is not None and value is not False
    }
    try:
        return Reply(*_native.perform(function, operands, spelled, *inputs, progress))
    except ValueError as error:
        raise ValueError(as_keywords(str(error))) from None


def as_keywords(message: str) -> str:
    """With `max_rating=` for `--max-rating`."""
    message = re.sub(r"^-j ", "--threads ", message)
    return re.sub(r"(?<![\w-])--([a-z][a-z-]+)", lambda option: option[1].replace("-", "_") + "=", message)


def call(function: str, operand: bytes, **options: Any) -> Reply:
    return _perform(function, [operand], options, (None, None, ""))


def call_on(
    function: str, puzzles: Puzzles, solutions: Puzzles = None, rules: Rules = None, **options: Any
) -> Reply:
    first = take_grids(puzzles, options["shape"])
    second = Input(None, ()) if solutions is None else take_grids(solutions, options["shape"])
    reply = _perform(function, [], options, (first.data, second.data, take_rules(rules)))
    reply.form = first.form
    reply.is_single = first.is_single and options.get("copies", 1) == 1 and not options.get("keep_original")
    return reply
