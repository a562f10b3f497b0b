"""Aligned plain text: what a script prints and what a record holds. `read` is the way back."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

import wcwidth

from .cells import written
from .tables import Section, Table


def render(sections: Iterable[Section]) -> str:
    return "\n".join(
        "\n".join([f"# {section.title}\n", *map(_table, section.tables)]) for section in sections
    )


def padded(grid: Sequence[Sequence[str]], left: Sequence[int], least: Sequence[int] = ()) -> list[list[str]]:
    """The cells of `grid`, each padded to its column's width on a terminal."""
    longest = [max(map(wcwidth.width, column)) for column in zip(*grid, strict=True)]
    widths = [max(pair) for pair in zip_longest(longest, least, fillvalue=0)]
    return [
        [(wcwidth.ljust if j in left else wcwidth.rjust)(cell, widths[j]) for j, cell in enumerate(row)]
        for row in grid
    ]


def one_line(text: str) -> str:
    return " ".join(text.split())


def _table(table: Table) -> str:
    # Two spaces or more part the cells, and never stand inside one: that is how `read` finds them.
    grid = [
        [" " * bool(j) + (one_line(written(cell)) or "-") for j, cell in enumerate(row)]
        for row in (table.header, *table.rows)
    ]
    lines = [f"[{table.id}] {one_line(table.title)}"]
    lines += [" ".join(row).rstrip() for row in padded(grid, table.left, table.widths)]
    if table.sentences:
        lines += ["", *(f"- {one_line(sentence)}" for sentence in table.sentences)]
    return "\n".join(lines) + "\n"


@dataclass
class Printed:
    """A table as it was written."""

    grid: list[list[str]] = field(default_factory=list)  # the header, then the rows
    prose: list[str] = field(default_factory=list)  # the title, then the sentences


def lines(text: str) -> list[str]:
    """The lines of `text` without what editors change: line ends, outer spaces, a BOM, decomposed Hangul."""
    return [line.strip() for line in unicodedata.normalize("NFC", text).lstrip("\ufeff").strip().splitlines()]


def read(text: str) -> dict[str, Printed]:
    """The tables in `text` by id. What stands before the first is the prose of the id ""."""
    tables = {"": (table := Printed())}
    for line in filter(None, lines(text)):
        if (heading := re.fullmatch(r"\[(\w+)\]\s*(.*)", line)) and heading[1] not in tables:
            table = tables[heading[1]] = Printed(prose=[one_line(heading[2])])
        elif len(tables) == 1 or re.match(r"- \S", line) or len(cells := re.split(r"\s{2,}|\t", line)) == 1:
            table.prose.append(one_line(line))
        else:
            table.grid.append(cells)
    return tables
