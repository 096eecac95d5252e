"""Sums up each line of `explain --to jsonl`, without its sentences."""

import json
import sys
from collections import Counter

KEYS = {"technique", "rating", "text", "placements", "eliminations", "pattern", "chains"}
LINK_KEYS = {"cell", "digit", "holds", "causes", "step"}

for record in map(json.loads, sys.stdin):
    steps = record["steps"]
    links = [link for step in steps for chain in step.get("chains", []) for link in chain]
    print(record["status"], record["rating"], dict(Counter(step["technique"] for step in steps)))
    print(" keys:", *sorted(KEYS.intersection(set().union(*steps))))
    print(" keys of links:", *sorted(LINK_KEYS.intersection(set().union(*links))))
    print(" placed:", *(f"{p['cell']}={p['digit']}" for step in steps for p in step["placements"]))
    hardest = max(steps, key=lambda step: step["rating"])
    print(" hardest:", json.dumps({key: hardest.get(key) for key in ("eliminations", "pattern")}))
