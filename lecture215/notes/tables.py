"""Bringing one written table up to date."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..report import Cell, Table
from ..report.cells import setting, written
from . import Finding
from .cells import NUMBER, OTHER_NOTATION, filled, plain, rewritten
from .pairing import Cells, is_ours, pair
from .structure import Row


def update(lines: list[str], table: Table, published: Sequence[Cells]) -> tuple[list[str], list[Finding]]:
    """The table's lines made current, and what was done. The first two are its header and its rule."""
    line_end = lines[0][len(lines[0].rstrip("\r\n")) :]
    unended = not lines[-1].endswith(("\n", "\r"))
    header, rule, *rows = map(Row.of, [*lines[:-1], lines[-1] + line_end * unended])
    pairs = pair([row.cells for row in rows], table, published)
    strangers = {
        i for i, row in enumerate(rows) if i not in pairs and not is_ours(row.cells, table, published)
    }
    doubtful = {i for i in strangers if any(NUMBER.fullmatch(plain(cell)) for cell in rows[i].cells[1:])}
    missing = [] if doubtful else sorted(set(range(len(table.rows))) - set(pairs.values()))
    blank = Row(rule.lead, [" " * len(cell) for cell in rule.cells], rule.trail)
    models = [rows[i] for i in pairs if len(rows[i].cells) == len(table.header)]
    model = min(reversed(models), key=lambda row: len(re.findall(r"[*_$\\(]", str(row))), default=blank)
    out, findings = [header, rule], []

    def note(finding: Finding, i: int) -> None:
        findings.append(
            finding._replace(message=f"{table.id}, {finding.message}", old_line=i + 2, new_line=len(out))
        )

    def add_before(j: int, i: int) -> None:
        while missing and missing[0] < j:
            values = table.rows[missing.pop(0)]
            note(Finding("change", f"added row {written(values[0])}"), i)
            out.append(_new_row(model, values))

    footer = 1 + max(set(range(len(rows))) - strangers, default=-1)  # the author's own rows stay last
    for i, row in enumerate(rows):
        if i == footer:
            add_before(len(table.rows), i)
        if i in pairs:
            add_before(pairs[i], i)
            for finding in _update_row(row, table.rows[pairs[i]], table):
                note(finding, i)
        elif i in doubtful:
            labels = ", ".join(written(values[0]) for values in table.rows)
            note(
                Finding("attention", f"row {row.cells[0].strip()}: left alone, as it is none of {labels}"), i
            )
        elif i not in strangers:
            note(Finding("change", f"dropped row {str(row).strip()}"), i)
            continue
        out.append(row)
    add_before(len(table.rows), len(rows) - 1)
    *body, last = map(str, out)
    return [*body, last.rstrip("\r\n") if unended else last], findings


def _update_row(row: Row, values: Sequence[Cell], table: Table) -> Iterator[Finding]:
    """Rewrite the row's cells in place, and yield each change."""
    row.cells += [" "] * (len(values) - len(row.cells))
    for j, (old, value) in enumerate(zip(row.cells, values, strict=False)):
        place = f"row {written(values[0])}, column {table.header[j]}"
        if j == 0:
            row.cells[j] = _relabelled(old, value)
        elif not isinstance(value, str) and OTHER_NOTATION.search(old):
            yield Finding(
                "attention", f"{place}: left alone; write {old.strip()} in plain decimals ({written(value)})"
            )
        elif j not in table.descriptive:
            row.cells[j] = rewritten(old, value)
        if row.cells[j] != old:
            yield Finding("change", f"{place}: {old.strip() or '(empty)'} -> {row.cells[j].strip()}")


def _relabelled(cell: str, label: Cell) -> str:
    """The author's label, with any count in it made current."""
    counts = re.findall(r"\d+", label) if isinstance(label, str) else []
    if not counts or len(counts) != len(re.findall(r"\d+", cell)):
        return cell
    return re.sub(r"\d+", lambda _: counts.pop(0), cell)


def _new_row(model: Row, values: Sequence[Cell]) -> Row:
    """A row in the style of `model`."""
    cells = [
        filled(cell, value) if isinstance(value, str) else rewritten(cell, value)
        for cell, value in zip(model.cells, values, strict=True)
    ]
    if not isinstance(values[0], str) and model.cells[0].strip():  # the model's decimals must not hide it
        cells[0] = rewritten(model.cells[0], setting(values[0]))
    return replace(model, cells=cells)
