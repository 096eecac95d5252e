import os
import subprocess

import pytest


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs the program on some lines, and gives the lines that it writes."""

    def run(arguments, lines=()):
        done = subprocess.run(
            [os.environ.get("SUDOKU", "sudoku"), *arguments.split(), "-q"],
            input="".join(line + "\n" for line in lines),
            capture_output=True,
            text=True,
        )
        assert done.returncode in (0, 1), done.stderr
        return done.stdout.splitlines()

    return run
