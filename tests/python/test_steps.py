"""Steps and traces, held against a search that shares no code with the module."""

import pytest
import sudoku_batch as sb

HOUSES = [[9 * r + c for c in range(9)] for r in range(9)] + [list(range(c, 81, 9)) for c in range(9)]
HOUSES += [[b // 3 * 27 + b % 3 * 3 + i // 3 * 9 + i % 3 for i in range(9)] for b in range(9)]
PEERS = [{other for house in HOUSES if cell in house for other in house} for cell in range(81)]


def textbook(grid, steps):
    """The search that docs/techniques.md defines."""
    while 0 in grid:
        left = {c: sorted(set(range(1, 10)) - {grid[p] for p in PEERS[c]}) for c in range(81) if not grid[c]}
        places = [
            (digit, [cell for cell in house if digit in left.get(cell, ())])
            for house in HOUSES
            for digit in range(1, 10)
            if all(grid[cell] != digit for cell in house)
        ]
        if not all(left.values()) or not all(cells for _, cells in places):
            return False
        singles = [("naked-single", cell, digits[0]) for cell, digits in left.items() if len(digits) == 1]
        singles += [("hidden-single", cells[0], digit) for digit, cells in places if len(cells) == 1]
        if not singles:
            cell = min(left, key=lambda each: len(left[each]))
            for digit in left[cell]:
                steps.append(("guess", cell, digit))
                if textbook([*grid[:cell], digit, *grid[cell + 1 :]], steps):
                    return True
                steps.append(("backtrack", cell, digit))
            return False
        steps.append(singles[0])
        grid[singles[0][1]] = singles[0][2]
    return True


def number(name):
    return 9 * int(name[1]) + int(name[3]) - 10


def test_the_search_is_that_of_the_textbook_and_replays_to_the_solution():
    made = sb.generate(8, seed=7, difficulty="diabolical")
    seen = set()
    for puzzle, solution in zip(made.puzzles, made.solutions, strict=True):
        grid, found, expected = puzzle.tolist(), [], []
        for step in sb.explain(puzzle, search=True):
            (change,) = step["placements"] + step["eliminations"]
            found.append((step["technique"], number(change["cell"]), change["digit"]))
            grid[number(change["cell"])] = change["digit"]
            for name in step["pattern"]["cells"] if step["technique"] == "backtrack" else ():
                grid[number(name)] = 0
        assert textbook(puzzle.tolist(), expected) and found == expected
        assert grid == solution.tolist()
        seen |= {step[0] for step in found}
    assert len(seen) == 4


@pytest.mark.parametrize(("rules", "shape"), [(None, "9x9"), ("killer", "9x9"), (None, "6x6")])
def test_a_trace_has_the_placements_of_explain(rules, shape):
    made = sb.generate(20, seed=8, rules=rules, shape=shape, difficulty="hard" if rules else None)
    found = sb.trace(made.puzzles, rules=made.rules, shape=shape)
    orders = sb.fields(made.puzzles, ["order"], rules=made.rules, shape=shape)["order"]
    side = int(shape[0])
    for row, grid in enumerate(made.puzzles.tolist()):
        steps = sb.explain(made.puzzles[row], rules=made.rules and made.rules[row], shape=shape)
        placed = [(change, step["technique"]) for step in steps for change in step["placements"]]
        assert (
            set(found.cells[row, len(placed) :]) <= {-1}
            and orders[row] == found.cells[row, : len(placed)].tolist()
        )
        for (change, technique), cell, digit, index in zip(
            placed, found.cells[row], found.digits[row], found.techniques[row], strict=False
        ):
            assert change == {"cell": f"r{cell // side + 1}c{cell % side + 1}", "digit": digit}
            assert found.technique_names[index] == technique
            grid[cell] = digit
        assert grid == made.solutions[row].tolist()
