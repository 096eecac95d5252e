"""Runs and times commands in a scratch folder."""

import itertools
import json
import os
import re
import shlex
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# A command that has taken this long is not run again, since its noise has averaged out.
ENOUGH_SECONDS = 10


@dataclass(frozen=True)
class Peer:
    job: str
    name: str
    command: str

    @staticmethod
    def parse(text: str) -> "Peer":
        match = re.fullmatch(r"([^:=]+):([^=]+)=(.+)", text, re.DOTALL)
        if not match:
            raise ValueError(text)
        return Peer(*match.groups())


@dataclass(frozen=True, eq=False)
class Runner:
    build: Path
    corpora: Path | None
    folder: Path
    peers: Sequence[Peer]
    repeat: int
    scale: float

    def corpus(self, name: str) -> Path:
        if not self.corpora or not (self.corpora / name).exists():
            sys.exit(f"{name} is needed; give the folder of the public collections in --corpora")
        return self.corpora / name

    def peers_of(self, job: str) -> list[Peer]:
        return [peer for peer in self.peers if peer.job == job]

    def scaled(self, count: int) -> int:
        return max(round(count * self.scale), 1)

    def run(self, command: str) -> str:
        """Runs one program, without a shell, and returns its output."""
        environment = os.environ | {
            "PATH": f"{self.build / 'bin'}:{os.environ['PATH']}",
            "PYTHONPATH": str(self.build / "python"),
            "LC_ALL": "C",
        }
        done = subprocess.run(
            shlex.split(command),
            cwd=self.folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
        if done.returncode != 0:
            sys.exit(f"{done.stderr}failed: {command}")
        return done.stdout

    def shell(self, script: str) -> str:
        """In `script`, {NAME.EXTENSION} is that file of the corpora."""
        script = re.sub(r"\{([\w-]+\.\w+)\}", lambda match: shlex.quote(str(self.corpus(match[1]))), script)
        return self.run(f"bash -e -o pipefail -c {shlex.quote(script)}")

    def write_lines(self, name: str, script: str, count: int) -> None:
        """Writes the lines that `script` prints, cut off or repeated to make `count` of them."""
        lines = self.shell(script).splitlines(keepends=True)
        with open(self.folder / name, "w", encoding="utf-8") as file:
            file.writelines(itertools.islice(itertools.cycle(lines), count))

    def remove_outputs(self) -> None:
        """Replacing a file would add the time that it takes to free the old one."""
        for path in self.folder.glob("out*"):
            path.unlink()

    def time_in_turn(self, commands: Sequence[str]) -> list[float]:
        """The median wall seconds of each. Runs in turn share the drift of the machine's speed."""
        runs: list[list[float]] = [[] for _ in commands]
        for _ in range(self.repeat):
            for command, seconds in zip(commands, runs, strict=True):
                if sum(seconds) < ENOUGH_SECONDS:
                    self.remove_outputs()
                    start = time.perf_counter()
                    self.run(command)
                    seconds.append(time.perf_counter() - start)
        return [statistics.median(seconds) for seconds in runs]

    def peak_bytes(self, command: str) -> int:
        """By GNU time, since a child of this process would start with this process's peak."""
        self.run(f"time -f %M -o peak {command}")
        return 1024 * int((self.folder / "peak").read_text())

    def stats(self, command: str) -> Any:
        self.remove_outputs()
        self.run(f"{command} --stats stats.json")
        return json.loads((self.folder / "stats.json").read_text())
