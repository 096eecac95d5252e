"""Scores for answers, which may be arrays or a model's whole replies."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ._call import call, name_statuses
from ._grids import side_of
from ._inputs import Puzzles, Rules, is_for_each, take_grids, unmasked
from ._results import Scores

_SAMPLE = 128


def _is_plus_one(puzzles: Any, side: int) -> bool:
    """Whether an array holds each digit plus one, by the rule that the command has for an npy file."""
    if not isinstance(puzzles, np.ndarray) or puzzles.dtype.kind not in "iu":
        return False
    rows = puzzles[:_SAMPLE].reshape(-1, side * side)
    rows = rows[rows.any(axis=1)]
    shifted = rows.all(axis=1) & (((rows == side + 1).sum(axis=1) > 1) | ((rows == 1).sum(axis=1) > 2 * side))
    return bool(2 * shifted.sum() > len(rows))


def _ungroup(answers: Any, side: int) -> tuple[Any, int | None]:
    """All answers in a row, and how many each puzzle has if they came in groups."""
    if isinstance(answers, np.ndarray) and answers.dtype.kind in "iu":
        if answers.ndim == 4 or (answers.ndim == 3 and answers.shape[2] == side * side):
            return answers.reshape(-1, *answers.shape[2:]), answers.shape[1]
    elif isinstance(answers, (list, tuple, np.ndarray)) and len(answers) and _holds_texts(answers[0]):
        if len({len(group) for group in answers}) > 1:
            raise ValueError("every puzzle must have as many answers as the first")
        return [answer for group in answers for answer in group], len(answers[0])
    return answers, None


def _holds_texts(group: Any) -> bool:
    return isinstance(group, (list, tuple, np.ndarray)) and any(isinstance(each, str) for each in group)


def _repeat(puzzles: Any, times: int, shape: str) -> Any:
    """Each puzzle so many times in a row."""
    taken = take_grids(puzzles, shape)
    if not isinstance(taken.data, np.ndarray):
        texts = [puzzles] if taken.is_single else puzzles
        return [
            text
            for text in (texts.to_pylist() if hasattr(texts, "to_pylist") else texts)
            for _ in range(times)
        ]
    rows = taken.data.reshape(len(taken.data), -1)
    # Among several, a row of zeros would be a failed record.
    return ["." * rows.size] * times if taken.is_single and not rows.any() else np.repeat(rows, times, axis=0)


def check(
    puzzles: Puzzles,
    answers: Puzzles,
    *,
    shape: str = "9x9",
    symbols: str | None = None,
    rules: Rules = None,
    max_guesses: int | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> Scores:
    """Scores grids or whole replies. Any solution is valid, and a number that is no digit is a wrong cell.

    One puzzle may have many answers. N puzzles may have K each, as N lists or an array (N, K, cells).

    >>> replies = ["<answer>1234 3412 2143 4321</answer>", "1234341221434.22", "I give up."]
    >>> scores = check("1..4.4..2..3..2.", replies, shape="4x4")
    >>> scores.status.tolist(), scores.correct.tolist(), scores.wrong.tolist(), scores.unfilled.tolist()
    (['ok', 'conflict', 'malformed'], [10, 8, 0], [0, 1, 0], [0, 1, 10])
    """
    given = locals().copy()
    if answers is None:
        raise TypeError("expected answers, not None")
    side = side_of(shape)
    taken = take_grids(puzzles, shape)
    is_plus_one = _is_plus_one(taken.data, side) or bool(
        hasattr(puzzles, "filled") and puzzles.max() == side + 1
    )
    answers, each = _ungroup(unmasked(answers, int(is_plus_one)), side)
    taken_answers = take_grids(answers, shape)
    if is_plus_one:
        puzzles = np.maximum(np.asarray(unmasked(puzzles)), 1) - 1
        if isinstance(taken_answers.data, np.ndarray):
            answers = np.asarray(answers).astype(np.int64) - 1
    is_one = taken.is_single or (isinstance(taken.data, (list, np.ndarray)) and len(taken.data) == 1)
    if each is not None or (is_one and not taken_answers.is_single):
        times = len(answers) if each is None else each
        puzzles = _repeat(puzzles, times, shape)
        if isinstance(rules, Sequence) and len(rules) > 1 and is_for_each(rules):
            given["rules"] = [own for own in rules for _ in range(times)]

    given |= {"puzzles": puzzles, "solutions": answers, "answers": "solution"}
    reply = call("check", "status correct wrong unfilled", given)
    status, *counts = (
        reply.values(name, np.uint8 if name == "status" else np.int64)
        for name in ("status", "correct", "wrong", "unfilled")
    )
    if each:
        status, *counts = (values.reshape(-1, each) for values in (status, *counts))
    correct, wrong, unfilled = (np.maximum(values, 0) for values in counts)
    return Scores(status == 0, correct, name_statuses(status), wrong, unfilled)
