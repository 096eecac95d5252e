"""Every accepted form of input gives the same, and the others say what was expected."""

import pickle

import numpy as np
import pandas as pd
import pytest
import sudoku_batch as sb

MADE = sb.generate(600, seed=1, clues=30)
PUZZLES = np.array(MADE.puzzles)
TEXTS = ["".join(map(str, row)) for row in PUZZLES.tolist()]


def read_only(array):
    array.flags.writeable = False
    return array


def arrow():
    return pytest.importorskip("pyarrow")


FORMS = {
    **{kind: lambda kind=kind: PUZZLES.astype(kind) for kind in ("i1", "u2", ">i4", "i8", "u8")},
    "fortran": lambda: np.asfortranarray(PUZZLES),
    "strided": lambda: np.repeat(PUZZLES.astype("i2"), 2, axis=1)[:, ::2],
    "backwards": lambda: PUZZLES[::-1].copy()[::-1],
    "read-only": lambda: read_only(PUZZLES.copy()),
    "lists": PUZZLES.tolist,
    "rows": lambda: list(PUZZLES),
    "strings": lambda: TEXTS,
    "bytes": lambda: np.array(TEXTS, dtype="S81"),
    "unicode": lambda: np.array(TEXTS),
    "pandas": lambda: pd.Series(TEXTS),
    "pandas strings": lambda: pd.Series(TEXTS, dtype="string"),
    "pandas frame": lambda: pd.DataFrame(PUZZLES),
    "arrow slice": lambda: arrow().array(["x", *TEXTS])[1:],
    "arrow chunks": lambda: arrow().chunked_array([TEXTS[:5], TEXTS[5:]], arrow().large_string()),
    "arrow lists": lambda: arrow().array(PUZZLES.tolist()),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms(form):
    puzzles = FORMS[form]()
    for threads in (1, 2):
        assert np.array_equal(sb.solve(puzzles, threads=threads).solutions, MADE.solutions)
    assert np.array_equal(sb.from_strings(puzzles), PUZZLES)
    assert sb.check(puzzles, MADE.solutions).valid.all()


def test_rules_are_added_to_those_of_a_string():
    solution = sb.to_strings(sb.grids(1, seed=1, rules="diagonal"))[0]
    # In the compact form of killers, a cage of one cell holds its digit.
    killer = "3x3::k:" + "".join(f"{256 * int(digit) + cell}:" for cell, digit in enumerate(solution))
    assert sb.to_strings(sb.solve([killer], rules="diagonal").solutions) == [solution]
    for convert in (sb.from_strings, sb.to_strings):
        with pytest.raises(ValueError, match="its rules would be lost"):
            convert([killer])


def test_strings_of_another_size_need_their_shape():
    texts = sb.to_strings(sb.grids(3, seed=1, shape="6x6"), shape="6x6")
    for form in (texts, texts[0], np.array(texts), pd.Series(texts)):
        with pytest.raises(ValueError, match="need shape='6x6'"):
            sb.solve(form)
    assert list(sb.solve([texts[0], TEXTS[0]]).status) == ["malformed", "solved"]


def test_any_false_value_leaves_a_flag_off():
    assert sb.solve("." * 81, unique=np.False_).status == "solved"


def test_grids_come_back_as_they_came():
    squares = PUZZLES.reshape(-1, 9, 9).transpose(0, 2, 1)
    assert np.array_equal(sb.solve(squares).solutions, MADE.solutions.reshape(-1, 9, 9).transpose(0, 2, 1))
    assert sb.minimize(squares[0], 1).shape == (9, 9)
    assert sb.augment(squares[0], copies=2, seed=1).puzzles.shape == (2, 9, 9)
    one = sb.solve(TEXTS[0])
    assert (one.solutions.shape, one.status, sb.count(PUZZLES[0])) == ((81,), "solved", 1)
    assert sb.to_strings(PUZZLES[:2]) == [text.replace("0", ".") for text in TEXTS[:2]]


@pytest.mark.parametrize("nothing", [[], PUZZLES[:0], pd.Series([], dtype=object)])
def test_no_puzzles(nothing):
    assert sb.solve(nothing).solutions.shape == sb.minimize(nothing).shape == sb.grids(0).shape == (0, 81)
    assert (
        sb.count(nothing).shape == sb.rate(nothing).technique.shape == sb.check(nothing, nothing).valid.shape
    )
    assert sb.to_strings(nothing) == []


def test_a_bad_record_fails_alone():
    puzzles = PUZZLES[:5].astype(np.int32)
    puzzles[0, 3], puzzles[1, 80], puzzles[2, 0], puzzles[3] = 10, -1, 256, 0
    solved = sb.solve(puzzles)
    assert solved.status.tolist() == ["malformed"] * 4 + ["solved"]
    assert not solved.solutions[:4].any()
    for column in (list, pd.Series):
        assert sb.count(column([None, TEXTS[0], float("nan"), "", "é"])).tolist() == [-1, 1, -1, -1, -1]
    assert sb.count(np.zeros(16, int), 0, shape="4x4") == 288


@pytest.mark.parametrize(
    ("puzzles", "error", "words"),
    [
        (PUZZLES[:, :80], ValueError, r"\(N, 81\)"),
        (PUZZLES[:, :36], ValueError, "shape="),
        (PUZZLES.astype(float), TypeError, "integers.*float64"),
        (None, TypeError, "NoneType"),
        ({"puzzle": TEXTS[0]}, TypeError, "dict"),
        (pd.Series([int(text) for text in TEXTS[:3]]), TypeError, "leading zeros"),
    ],
)
def test_what_is_no_puzzles(puzzles, error, words):
    with pytest.raises(error, match=words):
        sb.solve(puzzles)


def test_other_mistakes():
    with pytest.raises(ValueError, match="600 puzzles, but 2"):
        sb.check(PUZZLES, PUZZLES[:2])
    with pytest.raises(ValueError, match="only for sizes up to 9x9"):
        sb.rate("." * 144, shape="12x12")
    with pytest.raises(ValueError, match="threads="):
        sb.solve(TEXTS[0], threads=0)


def test_one_puzzle_shows_as_a_grid():
    small = pickle.loads(pickle.dumps(sb.from_strings(["1..4.4..2..3..2."], shape="4x4")))
    assert repr(small[0]).splitlines()[:2] == ["+-----+-----+", "| 1 0 | 0 4 |"]
    assert repr(small).startswith("array(")
    assert type(small + 1) is np.ndarray
    assert "| " in repr(sb.solve(TEXTS[0]))


def test_records_that_each_have_a_new_key_keep_only_their_values(tmp_path):
    puzzle = sb.to_strings(sb.generate(1, seed=1).puzzles)[0]
    path = tmp_path / "keys.jsonl"
    path.write_text("".join(f'{{"puzzle": "{puzzle}", "id": {i}, "k{i}": {i}}}\n' for i in range(3000)))
    columns = sb.read(path).columns
    assert columns["id"] == list(range(3000))
    assert not isinstance(columns["k7"], list)
    assert columns["k7"] == [7 if i == 7 else None for i in range(3000)]
    assert columns["k2999"][-2:] == [None, 2999]
