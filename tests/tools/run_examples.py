"""Runs the examples of a page of the manual, in order, in the current folder.

usage: run_examples.py PAGE [--update]

A `console` block shows commands after `$ `, each with what it prints: standard output, then standard error.
That must be so, apart from times and rates. --update writes the true output into the page.
An `sh` block shows commands that would take long. They run on few records, and must succeed.
"""

import difflib
import re
import shutil
import subprocess
import sys
from pathlib import Path

SHRUNK = r"""
sudoku() {
  case $1 in
    play) return ;;
    bench) set -- "$@" --size 20 --repeat 1 ;;
    generate | grids) [[ $2 =~ ^[0-9]{1,2}$ ]] || set -- "$1" 12 "${@:3}" ;;
  esac
  command sudoku "${@/#17-34/19-30}"
}
tools/run() { sudoku "$@"; }
tools/test() { :; }
"""
COMMAND = re.compile(r"^\$ ((?:.*[|\\]\n)*.*\n)", re.MULTILINE)
TIMING = re.compile(r"in [\d.]+ s, [\d,.]+ a second on \d+ threads?")


def bash(script):
    return subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", script],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )


def run_block(match):
    """Returns the block as it should be."""
    kind, text = match.groups()
    if kind == "sh":
        done = bash(SHRUNK + text)
        if done.returncode != 0:
            sys.exit(f"{text}failed with {done.returncode}:\n{done.stderr}")
        return match[0]
    true = ""
    for command in COMMAND.findall(text):
        done = bash(command)
        true += f"$ {command}{done.stdout}{done.stderr}"
    return match[0] if TIMING.sub("", true) == TIMING.sub("", text) else f"```console\n{true}```"


page = Path(sys.argv[1])
shutil.copytree(Path(__file__).parents[2] / "data", "data")
old = page.read_text()
new, blocks = re.subn(r"^```(console|sh)\n(.*?)^```", run_block, old, flags=re.DOTALL | re.MULTILINE)
if "--update" in sys.argv:
    page.write_text(new)
elif new != old:
    sys.exit(
        "\n".join(difflib.unified_diff(old.splitlines(), new.splitlines(), str(page), "true", lineterm=""))
    )
print(blocks)
