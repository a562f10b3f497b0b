"""Which computed row a written row stands for."""

import re
from collections.abc import Callable, Sequence

from ..records.compare import by_label
from ..report import Cell, Table
from .cells import number, plain, rewritten

type Cells = Sequence[str]


def pair(rows: Sequence[Cells], table: Table, published: Sequence[Cells] = ()) -> dict[int, int]:
    """For each written row that can be placed, the position of its row in `table`."""
    computed = by_label((str(_key(row[0], table)), j) for j, row in enumerate(table.rows))
    written = by_label((str(_key(row[0], table)), i) for i, row in enumerate(rows))
    pairs = {
        i: computed.get(key, computed[key[0], 0]) for key, i in written.items() if (key[0], 0) in computed
    }
    if len(pairs) == len(rows):
        return pairs
    as_published = {j: published[i] for i, j in pair(published, table).items()} if published else {}

    def same_words(cells: Cells, j: int) -> bool:  # a count in the label has followed an edit
        label = table.rows[j][0]
        return isinstance(label, str) and re.split(r"\d+", plain(label)) == re.split(r"\d+", plain(cells[0]))

    def longer_name(cells: Cells, j: int) -> bool:
        return isinstance(label := table.rows[j][0], str) and plain(label) in plain(cells[0])

    def same_values(cells: Cells, j: int) -> bool:
        earlier = [float(cell) if "." in cell else cell for cell in as_published.get(j, ())]
        return _shows(cells, table.rows[j]) or _shows(cells, earlier)

    rules: list[Callable[[Cells, int], bool]] = [same_words, longer_name, same_values]
    for rule in rules:
        free = set(range(len(table.rows))) - set(pairs.values())
        for i, cells in enumerate(rows):
            if i in pairs or (rule is not same_words and is_ours(cells, table, published)):
                continue
            if len(fitting := [j for j in free if rule(cells, j)]) == 1:
                free.remove(pairs.setdefault(i, fitting[0]))
    return pairs


def is_ours(cells: Cells, table: Table, published: Sequence[Cells]) -> bool:
    """Whether the label is a setting or the lecture's own wording, and so not the author's."""
    key = _key(cells[0], table)
    return not isinstance(key, str) or any(key == plain(row[0]) for row in published)


def _key(label: Cell, table: Table) -> str | float:
    """Labels compare as numbers in a table over a grid, and as bare words elsewhere."""
    if not isinstance(label, str):
        return float(label)
    value = None if all(isinstance(row[0], str) for row in table.rows) else number(label)
    return plain(label) if value is None else value


def _shows(cells: Cells, values: Sequence[Cell]) -> bool:
    numeric = [(cell, v) for cell, v in zip(cells[1:], values[1:], strict=False) if not isinstance(v, str)]
    return bool(numeric) and all(rewritten(cell, value) == cell for cell, value in numeric)
