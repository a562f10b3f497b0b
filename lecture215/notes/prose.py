"""Six-decimal numbers in prose: which cell each one quotes, and what that cell holds now."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ..report import Table
from ..report.cells import UNDEFINED, written
from . import Finding
from .pairing import Cells, pair

SIX_DECIMALS = r"(?:(?<![\w)%}])[-\u2212])?(?<![\dA-Za-z])(?<!\d[.,](?=\d{3}\.))(?<!\d\.)\d+\.\d{6}(?!\d|\.\d|[eE][-+]?\d)"
QUOTATION = re.compile(
    # Addresses, attributes, comments and code match too, so that a number inside one does not.
    rf'https?://\S+|\]\([^()\s]*|="[^"]*"|<!--.*?(?:-->|$)|`(?P<code>{SIX_DECIMALS})`|`[^`]+`|(?P<bare>{SIX_DECIMALS})'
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
                    self.cells[_ascii(found[0])][place] = written(now[j], 6) if now else GONE

    def update(self, line: str) -> tuple[str, list[Finding]]:
        """The line with each superseded number replaced, where only one value can be meant."""
        findings = []

        def replace(found: re.Match[str]) -> str:
            if not (quoted := found["code"] or found["bare"]):
                return found[0]
            cells = self.cells.get(old := _ascii(quoted), {})
            new, *others = set(cells.values()) or {old}
            if not cells and old not in self.elsewhere:
                findings.append(Finding("remark", f"{old} is unverified: no cell has or had this value"))
            elif others or new in (GONE, UNDEFINED):
                candidates = "".join(f"\n    {place}: now {now}" for place, now in cells.items())
                findings.append(Finding("attention", f"{old} is left alone; it could stand for:{candidates}"))
            elif new != old:
                findings.append(Finding("change", f"{old} -> {new} ({next(iter(cells))})"))
                return found[0].replace(quoted, new)
            return found[0]

        return QUOTATION.sub(replace, line), findings

    def known(self, line: str) -> bool:
        return any(old in self.cells or old in self.elsewhere for old in quotations(line))

    def superseded(self, line: str) -> Iterator[str]:
        return (old for old in quotations(line) if old in self.cells and old not in self.cells[old].values())


def quotations(line: str) -> Iterator[str]:
    return (
        _ascii(quoted) for found in QUOTATION.finditer(line) if (quoted := found["code"] or found["bare"])
    )


def _ascii(number: str) -> str:
    return number.replace("\u2212", "-")
