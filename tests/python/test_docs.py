import doctest
import re
from pathlib import Path

import pytest
import sudoku_batch as sb

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = [
    example
    for page in ("README.md", "docs/python.md")
    for example in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
]
FUNCTIONS = [name for name in sb.__all__ if name.islower() and callable(getattr(sb, name))]


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_the_manual(example):
    if "pyarrow" in example:
        pytest.importorskip("pyarrow")
    exec(example.replace("1_000_000", "100"), {})


def test_the_manual_shows_real_output():
    failed, tried = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert failed == 0 < tried


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_docstrings(name):
    test = doctest.DocTestParser().get_doctest(getattr(sb, name).__doc__, dict(vars(sb)), name, None, None)
    failed, tried = doctest.DocTestRunner().run(test)
    assert failed == 0 < tried
