from collections.abc import Callable

FIELDS: list[str]
FLAGS: list[str]
GRID_FIELDS: list[str]
INTEGER_FIELDS: list[str]
STATUS_NAMES: list[str]
TECHNIQUE_NAMES: list[str]
VERSION: str

class Bytes:
    def __buffer__(self, flags: int, /) -> memoryview: ...

def perform(
    command: str,
    operands: list[bytes],
    options: dict[str, str | bytes],
    wanted: list[str],
    puzzles: object,
    solutions: object,
    rules: str,
    progress: Callable[[int, float], None] | None,
    /,
) -> tuple[dict[str, Bytes], str, int, list[tuple[str, bool]], int]: ...
def boxes_of(shape: str, /) -> tuple[int, int]: ...
def draw(digits: bytes, shape: str, /) -> str: ...
