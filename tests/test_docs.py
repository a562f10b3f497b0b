"""The figures and the code in the docs are what the project gives."""

import re
import textwrap
from collections import Counter
from pathlib import Path

from lecture215 import methods, sections, sweeping
from lecture215.records import store

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / name).read_text()


def block(name, language):
    return textwrap.dedent(re.search(rf"```{language}\n(.*?) *```", page(name), re.DOTALL)[1])


def test_readme_table_and_sample_notes_are_current(run):
    command, _, output = block("README.md", "console").partition("\n")
    assert run(*command.split()[2:]) == (0, output)
    assert run("sync", "--check", ROOT / "examples/notes.md")[0] == 0


def test_counts_are_those_of_a_check(run):
    tables, cells, claims = re.findall(r"\d+", run("check", *sections.PROBLEMS)[1].partition("Confirmed")[2])
    for name in "README.md", "docs/trust.md":
        assert re.search(
            rf"All {tables} published .* {cells} six-decimal cells, and\sall {claims} ", page(name)
        )


def test_fragile_conclusions_are_those_of_a_sweep():
    rows = sweeping.sweep(sections.PROBLEMS, 200).tables[0].rows
    expected = [
        (r[0], r[-1], f"{r[1]:.3f} | {r[2]:.3f} to {r[3]:.3f} | {r[6]}") for r in rows if r[4] != "견고함"
    ]
    assert re.findall(r"\| (\d) \| .* \(`(\w+)`\) \| (.*) \|", page("docs/trust.md")) == expected
    robust, usual, fragile = map(Counter(row[4] for row in rows).get, sweeping.VERDICTS.values())
    assert f"{robust} are robust, {usual} are usual and {fragile} depend" in " ".join(
        page("docs/trust.md").split()
    )
    assert f"{fragile} of the {len(rows)} depend on the seed" in page("README.md")


def test_errata_figures_are_those_recorded():
    recorded = store.path("errata").read_text().split("[erratum")[1:]
    rows = re.findall(r"(?m)^\| \d+ \| (.*)", page("docs/trust.md").partition("## Errata")[2])
    for row, erratum in zip(rows, recorded, strict=True):
        assert {*re.findall(r"\d[\d.]*\d", row)} <= {*re.findall(r"\d[\d.]*\d", erratum)}


def test_methods_page_runs_and_names_every_function():
    exec(block("docs/methods.md", "python"))
    assert [name for name in methods.__all__ if f"`{name}" not in page("docs/methods.md")] == []


def test_a_section_is_added_as_the_layout_page_says(checkout):
    (checkout.root / "lecture215/further/spacing.py").write_text(block("docs/layout.md", "python"))
    listing = checkout.root / "lecture215/sections.py"
    listing.write_text(listing.read_text().replace("FURTHER = (", 'FURTHER = ("spacing",'))
    assert [checkout.run(command, "spacing")[0] for command in ("check", "regen", "check")] == [1, 0, 0]
