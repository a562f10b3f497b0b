"""Six-decimal numbers in prose: which cell each one quotes, and what that cell holds now."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from ..report import Table
from ..report.cells import UNDEFINED, written
from . import Finding
from .cells import ascii_minus
from .pairing import Cells, pair

SIX_DECIMALS = r"(?:(?<![\w)%}])[-\u2212])?(?<![\dA-Za-z])(?<!\d[.,](?=\d{3}\.))(?<!\d\.)\d+\.\d{6}(?!\d|\.\d|[eE][-+]?\d)"
QUOTATION = re.compile(
    rf"`(?P<code>{SIX_DECIMALS})`|(?P<bare>{SIX_DECIMALS})"
    # Addresses, attributes, comments and code match too, so that a number inside one does not.
    r'|https?://\S+|\]\([^()\s]*|="[^"\r\n]*"|<!--.*?(?:-->|\Z)|(?<![`\\])(?P<ticks>`++).*?(?<!`)(?P=ticks)(?!`)',
    re.DOTALL,
)
GONE = "gone"


class Quotable:
    """Every value that a cell has or had, with that cell's place and its value now."""

    def __init__(self) -> None:
        self.cells: defaultdict[str, dict[str, str]] = defaultdict(dict)
        self.elsewhere: set[str] = set()  # recorded in sections that the notes have no table of

    def learn(self, rows: Sequence[Cells], table: Table, published: Sequence[Cells] = ()) -> None:
        """Take in one writing of `table`: the computed one, the published one, or the notes' own."""
        pairs = pair(rows, table, published)
        for i, cells in enumerate(rows):
            now = table.rows[pairs[i]] if i in pairs else None
            label = written(now[0]) if now else cells[0].strip()
            for j, (column, cell) in enumerate(zip(table.header, cells, strict=False)):
                if j and j not in table.descriptive and (found := re.search(SIX_DECIMALS, cell)):
                    place = f"{table.id}, row {label}, column {column}"
                    self.cells[ascii_minus(found[0])][place] = written(now[j], 6) if now else GONE

    def update(self, lines: list[str]) -> tuple[list[str], list[Finding]]:
        """A paragraph with each superseded number replaced, where only one value can be meant."""
        pieces: list[list[str]] = [[] for _ in lines]
        done, findings = [0] * len(lines), []
        for i, start, old in quotations(lines):
            cells = self.cells.get(old, {})
            new, *others = set(cells.values()) or {old}
            if not cells and old not in self.elsewhere:
                findings.append(
                    Finding("remark", f"{old} is unverified: no cell has or had this value", i, i)
                )
            elif others or new in (GONE, UNDEFINED):
                candidates = "".join(f"\n    {place}: now {now}" for place, now in cells.items())
                findings.append(
                    Finding("attention", f"{old} is left alone; it could stand for:{candidates}", i, i)
                )
            elif new != old:
                findings.append(Finding("change", f"{old} -> {new} ({next(iter(cells))})", i, i))
                pieces[i] += lines[i][done[i] : start], new
                done[i] = start + len(old)
        return ["".join(pieces[i]) + line[done[i] :] for i, line in enumerate(lines)], findings

    def knows_any(self, lines: list[str]) -> bool:
        return any(old in self.cells or old in self.elsewhere for *_, old in quotations(lines))

    def superseded(self, lines: list[str]) -> Iterator[Finding]:
        """Remarks on the old values in a table that is not ours to change."""
        for i, _, old in quotations(lines):
            if old in self.cells and old not in self.cells[old].values():
                yield Finding(
                    "remark",
                    f"{old} is superseded, but left alone: its table's header is not one of ours",
                    i,
                    i,
                )


def quotations(lines: list[str]) -> Iterator[tuple[int, int, str]]:
    """The line, the position in it and the digits of each quoted number."""
    starts = [0, *accumulate(map(len, lines))]
    for found in QUOTATION.finditer("".join(lines)):
        if (kind := found.lastgroup) in ("code", "bare"):
            line = bisect(starts, found.start(kind)) - 1
            yield line, found.start(kind) - starts[line], ascii_minus(found[kind])
