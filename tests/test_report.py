"""Cells, alignment, and the exports."""

import csv
import io
import json
import math
import unicodedata

import pytest
import wcwidth
from markdown_it import MarkdownIt

from lecture215 import sections
from lecture215.records import store
from lecture215.report import Column, Section, Table, exports, rounded, setting, text
from lecture215.report.cells import written

AWKWARD = ["a|b", "50% & #1", "_x_ k_1 *y*", "=1+1", "-2", "[x](y) <b> `c`", "\\ $5$ ~^{}", "1. &amp;"]


def awkward():
    rows = [(words, -0.5) for words in AWKWARD] + [("없는 값", math.nan), ("긴 값", rounded(1 / 3, 2))]
    return [Section("제목", [Table("odd_one", "표 & 제목", ("말", "값"), rows, note="1. 목록 아님")], "demo")]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        (-0.0000004, "0.000000"),
        (8, "8"),
        (setting(8, 6), "8.000000"),
        (setting(3 * 0.1, 2), "0.30"),
        (setting(1e-7), "0.0000001"),
    ],
)
def test_cells_are_written(cell, expected):
    assert written(cell) == expected


def test_u_shape_needs_both_arms():
    assert [Column(dict(enumerate(v))).is_u_shaped() for v in ([3, 1, 2], [3, 2, 1], [3, 1, 2, 1.5])] == [
        True,
        False,
        False,
    ]


def test_decomposed_hangul_and_long_cells_are_aligned():
    rows = [(unicodedata.normalize("NFD", "평균"), 1), ("칸보다 훨씬 긴 이름", 1234567)]
    lines = text.render([Section("", [Table("t", "", ("a", "b"), rows, widths=(4, 4))])]).splitlines()[3:]
    assert [wcwidth.width(line) for line in lines] == [28] * 3


def test_tables_print_as_published_but_for_the_misaligned_one():
    for name in sections.PROBLEMS:
        record = store.path(name).read_text()
        for block in store.path(name, store.OWN / "published").read_text().split("\n\n"):
            heading, _, grid = block.partition("\n")
            assert (grid in record) == (heading != "[obstacles]")


@pytest.mark.parametrize("name", sections.RECORDED)
def test_records_hold_no_symbol_of_ambiguous_width(name):
    assert [char for char in store.path(name).read_text() if unicodedata.east_asian_width(char) == "A"] == []


def test_markdown_keeps_text_and_is_aligned():
    source = exports.markdown(awkward())
    inlines = [token for token in MarkdownIt("commonmark").enable("table").parse(source) if token.children]
    shown = ["".join(child.content for child in token.children) for token in inlines]
    assert shown[4:20:2] == AWKWARD
    assert shown[-1] == "1. 목록 아님"
    assert len({wcwidth.width(line) for line in source.splitlines() if line.startswith("|")}) == 1


def test_latex_escapes_text_and_keeps_numbers():
    source = exports.latex(awkward())
    for expected in (
        r"a\textbar{}b & $-$0.500000 \\",
        r"50\% \& \#1",
        r"\_x\_",
        "{[}x{]}",
        r"\textbackslash{} \$5\$",
        r"\toprule",
    ):
        assert expected in source


def test_csv_has_a_bom_and_no_formulas():
    source = exports.comma_separated(awkward())
    rows = list(csv.reader(io.StringIO(source)))
    assert rows[0] == ["\ufeff말", "값"]
    assert rows[1:9] == [[{"=1+1": "'=1+1", "-2": "'-2"}.get(words, words), "-0.500000"] for words in AWKWARD]


def test_json_has_ids_full_precision_and_no_nan():
    (section,) = json.loads(exports.as_json(awkward()), parse_constant=pytest.fail)["sections"]
    (table,) = section["tables"]
    assert (section["id"], table["id"], table["rows"][-2:]) == (
        "demo",
        "odd_one",
        [["없는 값", None], ["긴 값", 1 / 3]],
    )


@pytest.mark.parametrize("form", ["text", "markdown", "latex", "csv", "json"])
def test_one_table_is_picked_in_every_format(run, form):
    status, said = run("show", "--table", "scaling", "--format", form)
    assert (status, "0.71166" in said, "코사인" in said) == (0, True, False)
