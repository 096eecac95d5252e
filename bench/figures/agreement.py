"""Our ratings and depths against the figures that others have published."""

from .markdown import table
from .runner import Runner

# For each collection: its file, what it holds, and the fields that follow the puzzle in its rows.
COLLECTIONS = [
    ("rated.tsv", "random minimal puzzles", "rating"),
    ("rated-hard.tsv", "puzzles from 9.0 to 11.9", "rating,pearl,diamond"),
    ("rated-6x6.tsv", "minimal 6x6 puzzles", "rating"),
    ("trial-depth.tsv", "depths from 0 to 3", "depth"),
]


def with_published_figures(runner: Runner) -> str:
    rows = []
    for name, what, fields in COLLECTIONS:
        lines = [line.split("\t") for line in runner.corpus(name).read_text().splitlines()]
        published = [line for line in lines if line[0] != "puzzle"][: runner.scaled(len(lines))]
        (runner.folder / "in").write_text("".join(f"{line[0]}\n" for line in published))
        ours = runner.run(f"sudoku rate in --fields {fields} -q").splitlines()
        errors = [
            max(abs(float(a) - float(b)) for a, b in zip(theirs[1:], line.split("\t"), strict=True))
            for theirs, line in zip(published, ours, strict=True)
        ]
        compared = ", ".join(f"`{field}`" for field in fields.split(","))
        exact = f"{errors.count(0):,} of {len(errors):,}"
        rows.append([f"`{name}`, {what}", compared, exact, f"{max(errors):.1f}"])
    return table(["Collection", "Compared", "Exact", "Largest difference"], rows)
