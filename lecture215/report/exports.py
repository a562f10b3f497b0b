"""Sections as Markdown, LaTeX, CSV and JSON. Text stays text in each."""

import csv
import io
import json
import math
import re
from collections.abc import Sequence

import wcwidth

from .cells import Cell, written
from .tables import Section, Table
from .text import one_line, padded

LATEX_PREAMBLE = r"""\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{kotex,booktabs,graphicx}
\setlength{\parindent}{0pt}
\begin{document}
"""
LATEX_ESCAPES = str.maketrans(
    {char: "\\" + char for char in "&%$#_{}"}
    | {char: f"{{{char}}}" for char in "[]*'"}  # would be read as an option, a star or a ligature
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "-": "-{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}"}
)


def markdown(sections: Sequence[Section]) -> str:
    blocks = []
    for section in sections:
        blocks.append(f"## {markdown_text(section.title)}")
        for table in section.tables:
            blocks += [f"### {markdown_text(table.title)} (`{table.id}`)", _pipe_table(table)]
            # A sentence must not open a list of its own.
            items = (re.sub(r"^(\d+(?=[.)])|(?=[-+]))", r"\1\\", markdown_text(s)) for s in table.sentences)
            blocks.append("\n".join(f"- {item}" for item in items))
    return "\n\n".join(filter(None, blocks)) + "\n"


def markdown_text(text: str) -> str:
    return re.sub(r"[\\|*`\[\]<>&$~#]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", one_line(text))


def _pipe_table(table: Table) -> str:
    grid = [[markdown_text(written(cell)) for cell in row] for row in (table.header, *table.rows)]
    header, *rows = padded([["-" * 3] * len(table.header), *grid], table.left)[1:]
    dashes = ("-" * (wcwidth.width(cell) - 1) for cell in header)
    rule = [f":{line}" if j in table.left else f"{line}:" for j, line in enumerate(dashes)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


def latex(sections: Sequence[Section]) -> str:
    """A whole document, for kotex."""
    lines = []
    for section in sections:
        lines.append(rf"\section*{{{_latex_text(section.title)}}}")
        for table in section.tables:
            header, *rows = (
                " & ".join(map(_latex_text, row)) + r" \\" for row in (table.header, *table.rows)
            )
            columns = "".join("l" if j in table.left else "r" for j in range(len(table.header)))
            lines += [
                "",
                rf"\subsection*{{{_latex_text(table.title)} (\texttt{{{_latex_text(table.id)}}})}}",
                r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
                *(rf"\begin{{tabular}}{{{columns}}}", r"\toprule", header, r"\midrule", *rows),
                *(r"\bottomrule", r"\end{tabular}}"),
            ]
            if items := [rf"\item {_latex_text(sentence)}" for sentence in table.sentences]:
                lines += [r"\begin{itemize}", *items, r"\end{itemize}"]
    return LATEX_PREAMBLE + "\n".join(lines) + "\n\\end{document}\n"


def _latex_text(cell: Cell) -> str:
    return (
        one_line(cell).translate(LATEX_ESCAPES)
        if isinstance(cell, str)
        else written(cell).replace("-", "$-$")
    )


def comma_separated(sections: Sequence[Section]) -> str:
    """One table gives its header and rows alone. Several get their titles and sentences too."""
    tables = [table for section in sections for table in section.tables]
    rows: list[Sequence[Cell]] = []
    for table in tables:
        grid = [table.header, *table.rows]
        sentences = [[sentence] for sentence in table.sentences]
        rows += grid if len(tables) == 1 else [[table.id, table.title], *grid, *sentences, []]
    sheet = io.StringIO()
    csv.writer(sheet).writerows([_spreadsheet_text(cell) for cell in row] for row in rows)
    return "\ufeff" + sheet.getvalue()  # without a BOM, Excel takes UTF-8 for the local code page


def _spreadsheet_text(cell: Cell) -> str:
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return "'" * is_formula + written(cell)


def as_json(sections: Sequence[Section]) -> str:
    def fields(table: Table) -> dict[str, object]:
        return {
            "id": table.id,
            "title": table.title,
            "header": table.header,
            "rows": [
                [c if isinstance(c, str) or math.isfinite(c) else None for c in row] for row in table.rows
            ],
            "note": table.note,
            "claims": [{"id": c.id, "status": c.status, "sentence": c.sentence} for c in table.claims],
            "errata": table.errata,
        }

    listed = [{"id": s.id, "title": s.title, "tables": list(map(fields, s.tables))} for s in sections]
    return json.dumps({"sections": listed}, ensure_ascii=False, indent=2, allow_nan=False) + "\n"
