"""`lecture215 sync`: read all the notes, work out every change, report it, and only then write."""

import contextlib
import io
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from .. import files, sections
from ..records import store
from ..records.summary import counted
from ..report import Table, text
from ..report.cells import written
from . import Finding, tables
from .cells import plain
from .pairing import Cells
from .prose import Quotable
from .structure import Piece, Row, pieces

type Header = tuple[str, ...]
type Known = dict[Header, tuple[Table, list[Cells]]]  # each measured table, and its rows as published


class Notes:
    def __init__(self, content: str) -> None:
        self.bom = "\ufeff" * content.startswith("\ufeff")
        self.lines = io.StringIO(content.removeprefix(self.bom), newline="").readlines()
        self.pieces = pieces(self.lines)
        self.headers = {
            p: _header(Row.of(self.lines[p.start]).cells) for p in self.pieces if p.kind == "table"
        }

    def rows(self, table: Piece) -> list[Cells]:
        return [Row.of(line).cells for line in self.lines[table.start + 2 : table.stop]]


def sync(paths: Iterable[Path], say: Callable[[str], None], *, write: bool) -> int:
    """Returns the exit status."""
    distinct = {path.resolve(): path for path in paths}.values()
    all_notes = {path: Notes(files.read(path)) for path in distinct}
    known, quotable = survey(list(all_notes.values()))
    status = 0
    for path, notes in all_notes.items():
        content, findings, recognised = update(notes, known, quotable)
        kinds = Counter[str](finding.kind for finding in findings)
        if kinds["change"] and write:
            files.replace(path, content.encode())
        report = [f"{path}:{(f.new_line if write else f.old_line) + 1}: {f.message}" for f in findings]
        say("\n".join([*report, f"{path}: {_summary(kinds, recognised, write)}"]))
        status |= bool(kinds["attention"] or (kinds["change"] and not write) or not (recognised or findings))
    return status


def survey(all_notes: list[Notes]) -> tuple[Known, Quotable]:
    """Compute the five problems, and those other sections of which the notes have a table."""
    headers = {header for notes in all_notes for header in notes.headers.values()}
    known: Known = {}
    quotable = Quotable()
    for name in sections.RECORDED:
        if name not in sections.PROBLEMS:
            grids = []
            with contextlib.suppress(ValueError):  # `check` reports an unusable record
                grids = [
                    table.grid for table in text.read(store.load(store.path(name))).values() if table.grid
                ]
            if name == "errata" or not any(_header(grid[0]) in headers for grid in grids):
                quotable.elsewhere.update(cell for grid in grids for row in grid for cell in row)
                continue
        edition = store.published(name)
        for table in filter(lambda table: table.measured, sections.build(name).tables):
            published: list[Cells] = [*edition[table.id].grid[1:]] if table.id in edition else []
            if known.setdefault(_header(table.header), (table, published))[0] is not table:
                raise ValueError(
                    f"table {table.id} has the header of another, so notes cannot tell them apart"
                )
            quotable.learn([list(map(written, row)) for row in table.rows], table)
            quotable.learn(published, table)
    for notes in all_notes:
        for piece, header in notes.headers.items():
            if header in known:
                quotable.learn(notes.rows(piece), *known[header])
    return known, quotable


def update(notes: Notes, known: Known, quotable: Quotable) -> tuple[str, list[Finding], bool]:
    """The notes made current, what was found, and whether anything in them was recognised."""
    out: list[str] = []
    findings: list[Finding] = []
    done, recognised = 0, False
    for piece in notes.pieces:
        out += notes.lines[done : piece.start]
        lines, done = notes.lines[piece.start : piece.stop], piece.stop
        if piece.kind == "prose":
            recognised |= quotable.knows_any(lines)
            lines, found = quotable.update(lines)
        elif notes.headers[piece] in known:
            recognised = True
            lines, found = tables.update(lines, *known[notes.headers[piece]])
        else:
            found = list(quotable.superseded(lines))
        findings += [
            f._replace(old_line=piece.start + f.old_line, new_line=len(out) + f.new_line) for f in found
        ]
        out += lines
    return notes.bom + "".join(out + notes.lines[done:]), findings, recognised


def _header(cells: Iterable[str]) -> Header:
    return tuple(map(plain, cells))


def _summary(kinds: Counter[str], recognised: bool, write: bool) -> str:
    if not recognised:
        return "nothing recognised: no table has a header that `lecture215 show` prints, and no number quotes a cell"
    parts = []
    if kinds["change"]:
        parts.append(f"{counted(kinds['change'], 'change')} {'written' if write else 'needed'}")
    if kinds["attention"]:
        parts.append(f"{kinds['attention']} to settle by hand")
    return ", ".join(parts) or "up to date"
