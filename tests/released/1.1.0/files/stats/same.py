"""Prints the keys of a stored --stats file that a new one lacks, or holds with another type or value."""

import json
import sys
from pathlib import Path


def differences(old, new):
    for key, value in old.items():
        is_open = key in ("version", "kernel", "guesses", "usable_cores") or key.endswith("seconds")
        if key not in new or type(new[key]) is not type(value):
            yield key
        elif isinstance(value, dict):
            yield from differences(value, new[key])
        elif not is_open and new[key] != value:
            yield key


print(list(differences(*(json.loads(Path(name).read_text()) for name in sys.argv[1:]))))
