"""Where the tables and the prose are in a Markdown file."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt

from .cells import NUMBER, plain

PARSER = MarkdownIt("commonmark").enable("table").disable(["inline", "text_join"])
RULE = re.compile(r"(?=.*-)[\s>|:-]+")
NOT_PROSE = re.compile(r"<!--|<(?:pre|code|script|style|table)\b|```|~~~", re.IGNORECASE)  # in an HTML block


class Piece(NamedTuple):
    kind: Literal["table", "prose"]
    start: int
    stop: int


@dataclass
class Row:
    """A line of a pipe table, in parts that join up to the same bytes."""

    lead: str  # indentation, quote marks and the first pipe
    cells: list[str]
    trail: str  # the last pipe and the line end

    @classmethod
    def of(cls, line: str) -> Row:
        rest = line.lstrip(" \t>").removeprefix("|")
        body = rest.rstrip()
        body = body if body.endswith("\\|") else body.removesuffix("|")
        return cls(line.removesuffix(rest), re.split(r"(?<!\\)\|", body), rest[len(body) :])

    def __str__(self) -> str:
        return self.lead + "|".join(self.cells) + self.trail


def pieces(lines: list[str]) -> list[Piece]:
    """The tables and the prose, in order. Front matter, code and comments are neither."""
    found: list[Piece] = []
    waiting = [(_front_matter(lines), len(lines))]
    while waiting:
        offset, end = waiting.pop()
        source = "".join(lines[offset:end])
        for kind, start, stop in _blocks(textwrap.dedent(source) if found else source, offset):
            if kind == "table":  # Markdown takes all lines up to a blank one for rows; authors do not
                header = Row.of(lines[start])
                last = next(
                    (i for i in range(start + 2, stop) if not _is_row(Row.of(lines[i]), header)), stop
                )
                headers = [i - 1 for i in range(last + 2, stop) if RULE.fullmatch(lines[i])]
                if last < stop:  # read the rest again, a table at a time
                    waiting += pairwise([last, *headers, stop])
                stop = last
            found.append(Piece(kind, start, stop))
    return sorted(found, key=lambda piece: piece.start)


def _blocks(source: str, offset: int) -> Iterator[Piece]:
    done = 0
    for token in PARSER.parse(source):
        is_html_prose = token.type == "html_block" and not NOT_PROSE.search(token.content)
        if token.map and token.map[0] >= done and (token.type in ("table_open", "inline") or is_html_prose):
            start, done = token.map
            yield Piece("table" if token.type == "table_open" else "prose", offset + start, offset + done)


def _is_row(row: Row, header: Row) -> bool:
    opens, closes = row.lead.endswith("|"), row.trail.startswith("|")
    fits = opens == header.lead.endswith("|") or NUMBER.fullmatch(plain(row.cells[0])) is not None
    return (opens and closes) or (fits and len(row.cells) == len(header.cells))


def _front_matter(lines: list[str]) -> int:
    """The number of lines of YAML or TOML at the top. A rule with a blank line under it opens none."""
    ends = {"---": ("---", "..."), "+++": ("+++",)}.get(lines[0].rstrip()) if len(lines) > 1 else None
    if not ends or not lines[1].strip():
        return 0
    return next((i + 1 for i in range(1, len(lines)) if lines[i].rstrip() in ends), 0)
