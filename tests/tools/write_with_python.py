"""Writes the puzzles and solutions of set.csv as pandas and NumPy do by default.

The solution of the first record is wrong, so `check` shows whether a file's solutions were found.
"""

import json
import zipfile

import numpy as np
import pandas as pd

frame = pd.read_csv("set.csv", dtype=str)
frame.loc[0, "solution"] = frame.loc[1, "solution"]
puzzles, solutions = (
    np.array([list(text.replace(".", "0")) for text in frame[name]], dtype=int)
    for name in ("puzzle", "solution")
)

for name, table in {
    "named": frame,
    "unnamed": frame.set_axis(["X", "y"], axis=1).assign(level=range(len(frame))),
    "lists": pd.DataFrame({"puzzle": puzzles.tolist(), "solution": solutions.reshape(-1, 9, 9).tolist()}),
    "cells": pd.DataFrame(np.hstack([puzzles, solutions])),
}.items():
    table.to_csv(f"pair-{name}.csv")
    table.to_csv(f"pair-{name}.csv.zip", index=False)
    table.to_json(f"pair-{name}.jsonl", orient="records", lines=True)
    for orient in ("columns", "index", "records", "split", "table", "values"):
        if (name, orient) != ("cells", "values"):
            table.to_json(f"pair-{name}-{orient}.json", orient=orient)
with open("pair-lists.json", "w") as file:
    json.dump(frame.to_dict(orient="list"), file, indent=1)

both = np.stack([puzzles, solutions], axis=1)
np.save("pair-stacked.npy", both)
np.save("pair-fortran.npy", np.asfortranarray(both.reshape(-1, 2, 9, 9)))
np.save("pair-texts.npy", frame.to_numpy().astype(str))
np.save("pair-records.npy", frame.to_records(column_dtypes="S81"))
np.savez("pair-plain.npz", solutions, puzzles)
np.savez_compressed(
    "pair-packed.npz", quizzes=puzzles.T.copy().T, labels=solutions, ids=np.arange(len(frame)), seed=7
)
np.savetxt("pair-savetxt.txt", both.reshape(-1, 162))

cells = pd.DataFrame(puzzles)
for orient in ("columns", "index", "records", "split", "table", "values"):
    cells.to_json(f"alone-cells-{orient}.json", orient=orient)
    frame[["puzzle"]].to_json(f"alone-column-{orient}.json", orient=orient)
    frame.puzzle.to_json(f"alone-series-{orient}.json", orient=orient)
cells.where(cells > 0).to_csv("alone-nan.csv", na_rep="NA")
np.savetxt("alone-savetxt.txt", puzzles)
np.savetxt("alone-savetxt.csv", puzzles, delimiter=",")
np.savetxt("alone-rows.txt", puzzles.reshape(-1, 9))
np.savetxt("alone-minus.txt", np.where(puzzles > 0, puzzles, -1), fmt="%d")
np.save("alone-minus.npy", np.where(puzzles > 0, puzzles, -1).astype("int8"))
np.save("alone-half.npy", np.where(puzzles > 0, puzzles, np.nan).astype("float16"))
np.savez("alone.npz", puzzles)
with zipfile.ZipFile("alone-with-readme.zip", "w", zipfile.ZIP_DEFLATED) as archive:
    archive.writestr("data/README.md", "Puzzles")
    archive.write("alone.npz", "data/set.npz")
