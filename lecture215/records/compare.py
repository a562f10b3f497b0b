"""The differences between two printed sections, each named by table, row and column."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from ..report import text


def differences(recorded: str, computed: str) -> list[str]:
    """Everything that differs but spacing. Moved cells come first, then the sentences."""
    old_words, new_words = ([line.split() for line in text.lines(t) if line] for t in (recorded, computed))
    if old_words == new_words:
        return []
    old, new = text.read(recorded), text.read(computed)
    found = list(cell_differences(old, new, "recorded"))
    for name in (name for name in new if name in old):
        was, now = old[name].prose, new[name].prose
        gone, come = [line for line in was if line not in now], [line for line in now if line not in was]
        for before, after in zip_longest(gone, come, fillvalue="nothing"):
            found.append(
                f"{f'table {name}' if name else 'heading'}, text:\n  recorded {before}\n  computed {after}"
            )
    return found or ["the same lines stand in another order, or more than once"]


def cell_differences(old: dict[str, text.Printed], new: dict[str, text.Printed], was: str) -> Iterator[str]:
    """The headers, rows and cells that differ. `was` is the word for the old side."""
    for name in filter(None, old | new):
        if name not in old or not old[name].grid:
            yield f"table {name}: computed, but not {was}"
        elif name not in new or not new[name].grid:
            yield f"table {name}: {was}, but no longer computed"
        else:
            yield from (f"table {name}, {line}" for line in _grid(old[name].grid, new[name].grid, was))


def by_label[Row](labelled: Iterable[tuple[str, Row]]) -> dict[tuple[str, int], Row]:
    """Rows by their label, and by how many rows before them have it too."""
    seen: Counter[str] = Counter()
    rows = {}
    for label, row in labelled:
        rows[label, seen[label]] = row
        seen[label] += 1
    return rows


def _grid(old_grid: list[list[str]], new_grid: list[list[str]], was: str) -> Iterator[str]:
    header = new_grid[0]
    if _words(old_grid[0]) != _words(header):
        yield f"header: {was} {' | '.join(old_grid[0])}, computed {' | '.join(header)}"
    old, new = (by_label((row[0], row) for row in grid[1:]) for grid in (old_grid, new_grid))
    for key in old | new:
        row = f"row '{key[0]}'"
        if key not in old:
            yield f"{row}: not {was}, computed {' | '.join(new[key][1:])}"
        elif key not in new:
            yield f"{row}: {was} {' | '.join(old[key][1:])}, no longer computed"
        elif _words(old[key]) != _words(new[key]):
            for column, before, after in zip_longest(header, old[key], new[key], fillvalue="nothing"):
                if before != after:
                    yield f"{row}, column '{column}': {was} {before}, computed {after}"
    if old.keys() == new.keys() and list(old) != list(new):
        yield f"rows: {was} in another order"


def _words(row: list[str]) -> list[str]:
    return " ".join(row).split()
