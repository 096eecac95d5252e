"""Figures and tables as the manual shows them."""

import re
from collections.abc import Iterable, Mapping, Sequence


def rounded(value: float, digits: int = 2) -> str:
    """With that many significant digits, since more would only show the machine's noise."""
    scientific = f"{value:.{digits - 1}e}"
    exponent = int(scientific.partition("e")[2])
    return f"{float(scientific):,.{max(digits - 1 - exponent, 0)}f}"


def duration(seconds: float, digits: int = 2) -> str:
    for unit, size in ("h", 3600), ("min", 60), ("s", 1), ("ms", 1e-3), ("µs", 1e-6):
        if seconds >= size:
            return f"{rounded(seconds / size, digits)} {unit}"
    return f"{rounded(seconds / 1e-9, digits)} ns"


def megabytes(size: float) -> str:
    return f"{rounded(size / 1e6)} MB"


def ratio(value: float) -> str:
    return f"{rounded(value)}x"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Leaves out a column that is empty in every row, such as that of a peer that was not given."""
    lines = [header, *rows]
    used = [column for column in range(len(header)) if any(line[column] for line in lines[1:])]
    text = ["| " + " | ".join(line[column] for column in used) + " |" for line in lines]
    text.insert(1, "|---" * len(used) + "|")
    return "\n".join(text)


def replace_marked(page: str, tables: Mapping[str, str]) -> str:
    """Puts each table between the lines `<!-- measured: NAME -->` and `<!-- end -->`."""
    marked = re.compile(r"(<!-- measured: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)
    return marked.sub(lambda match: f"{match[1]}{tables[match[2]]}\n{match[3]}", page)
