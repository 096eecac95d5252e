"""Writes the same random rows, drawn from set.csv, in every format that has rows. Prints what they hold."""

import csv
import json
import random
import sys

import numpy as np

draw = random.Random(int(sys.argv[1]))
with open("set.csv") as source:
    pool = list(csv.reader(source))[1:]

puzzle_name = draw.choice(["puzzle", "Quizzes", "board", "X"])
solution_name = draw.choice(["solution", "Answer", "y"])
makers = {
    puzzle_name: lambda i, puzzle, solution: "" if i % 7 == 5 else puzzle,
    solution_name: lambda i, puzzle, solution: pool[0][1] if i % 5 == 3 else solution,
}
extras = {
    "id": lambda i, puzzle, solution: f"no. {i}",
    "model": lambda i, puzzle, solution: pool[1][1] if i % 2 else solution,
    "areas": lambda i, puzzle, solution: "".join(str(c // 27 * 3 + c % 9 // 3) for c in range(81)),
    "rules": lambda i, puzzle, solution: "Normal rules apply to this one.",
    "dots": lambda i, puzzle, solution: "[[1, 2], [3, 4]]",
}
makers |= dict(draw.sample(sorted(extras.items()), draw.randint(0, 3)))
names = draw.sample(list(makers), len(makers))
rows = [
    {name: makers[name](i, *pair) for name in names}
    for i, pair in enumerate(draw.choices(pool, k=draw.choice([2, 9, 81, 700])))
]
lists = [list(row.values()) for row in rows]

for path, delimiter in ("rows.csv", ","), ("rows.tsv", "\t"):
    with open(path, "w", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([names, *lists])
np.save("rows.npy", np.array([tuple(row) for row in lists], dtype=[(name, "S81") for name in names]))
if len(rows) != 81:
    np.savez("rows.npz", **{name: [row[name] for row in rows] for name in names})
with open("rows.jsonl", "w") as file:
    file.writelines(json.dumps(row) + "\n" for row in rows)
for form, document in {
    "list": rows,
    "nested": {"count": len(rows), "items": rows},
    "keyed": dict(enumerate(rows)),
    "columns": {name: [row[name] for row in rows] for name in names},
    "split": {"columns": names, "data": lists},
}.items():
    # Space changes nothing, but makes even a few rows too large to be parsed at once.
    for indent in None, 40_000 // len(rows):
        with open(f"rows-{form}-{indent}.json", "w") as file:
            json.dump(document, file, indent=indent)

print(names.index(solution_name) + 1, puzzle_name.upper())
for row in rows:
    print(row[puzzle_name] or "malformed")
