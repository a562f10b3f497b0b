"""A check, put into words."""

import textwrap
from collections.abc import Iterator
from pathlib import Path

from .. import files
from ..report import Claim, Section
from ..sections import PROBLEMS
from .checking import STREAM_CHANGED, Check, Outcome, stream_has_changed

CLAIM_FAULTS = {
    "false": "is a false claim",
    "undefined": "needs a value that is undefined",
    "missing": "quotes a row that is gone",
}


def report(check: Check, regen: str = "make regen") -> str:
    """A line per section, then what is wrong and what to do, then the totals."""
    outcomes = check.outcomes
    paragraphs = ["\n".join(f"{outcome.name:<10} {_headline(outcome)}" for outcome in outcomes)]
    for outcome in outcomes:
        paragraphs += changes(outcome)
    for outcome in outcomes:
        paragraphs += faults(outcome)
    paragraphs += [orphan(file) for file in check.orphans]
    paragraphs += [
        f"{o.unpublished}. Restore it: it is never regenerated." for o in outcomes if o.unpublished
    ]
    for outcome in outcomes:
        if outcome.departures and (check.strict or not outcome.moved):
            paragraphs.append(
                _listed(f"{outcome.name} departs from the published edition:", outcome.departures)
            )
    return "\n\n".join([*paragraphs, "\n".join(_verdict(check, regen))])


def changes(outcome: Outcome) -> Iterator[str]:
    """How the output differs from its record."""
    if outcome.unreadable:
        yield f"{outcome.name} has no usable record: {outcome.unreadable}."
    if outcome.moved:
        yield _listed(f"{outcome.name} differs from {files.shown(outcome.path)}:", outcome.moved)


def faults(outcome: Outcome) -> Iterator[str]:
    """What only an edit can put right."""
    if outcome.failure:
        yield f"Cannot compute {outcome.name}: {outcome.failure.removeprefix(f'{outcome.name}: ')}"
    for table, claim in outcome.false_claims:
        yield f"{outcome.name}, table {table}: {claim_fault(claim)}"


def claim_fault(claim: Claim) -> str:
    place = f"edit it at {files.shown(claim.file)}:{claim.line}"
    return _listed(f"'{claim.id}' {CLAIM_FAULTS[claim.status]}:", [claim.sentence, place])


def orphan(file: Path) -> str:
    return f"{files.shown(file)} is an orphan: no script writes it. Delete it, or list its script in sections.py."


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _listed(heading: str, items: list[str]) -> str:
    return "\n".join([heading, *(textwrap.indent(item, "  ") for item in items)])


def _contents(sections: list[Section]) -> str:
    tables = [table for section in sections for table in section.tables]
    cells = sum(isinstance(cell, float) for table in tables for row in table.rows for cell in row[1:])
    claims = sum(len(table.claims) for table in tables)
    return f"{counted(len(tables), 'table')}, {counted(cells, 'decimal cell')}, {counted(claims, 'claim')}"


def _headline(outcome: Outcome) -> str:
    if outcome.confirmed and outcome.section:
        return f"ok      {_contents([outcome.section])}"
    wrong = {
        "cannot be computed": outcome.failure,
        "no usable record": outcome.unreadable,
        "no usable published tables": outcome.unpublished,
        f"{counted(len(outcome.moved), 'difference')} from the record": outcome.moved,
        f"{counted(len(outcome.false_claims), 'claim')} to fix": outcome.false_claims,
    }
    return "FAILED  " + ", ".join(words for words, found in wrong.items() if found)


def _verdict(check: Check, regen: str) -> Iterator[str]:
    outcomes = check.outcomes
    problems = [outcome for outcome in outcomes if outcome.name in PROBLEMS]
    for place, group in (
        ("the lecture's problems", problems),
        ("the other sections", [o for o in outcomes if o.name not in PROBLEMS]),
    ):
        if confirmed := [outcome.section for outcome in group if outcome.confirmed and outcome.section]:
            yield f"Confirmed in {place}: {_contents(confirmed)}."
    if departing := [
        f"{len(outcome.departures)} in {outcome.name}" for outcome in problems if outcome.departures
    ]:
        yield f"Departures from the published edition: {', '.join(departing)}."
    elif problems and not any(outcome.failure or outcome.unpublished for outcome in problems):
        yield "The problems' tables equal the published edition."
    if check.status and stream_has_changed():
        yield STREAM_CHANGED
    elif any(outcome.moved or outcome.unreadable for outcome in outcomes):
        first = "fix what is listed above, and then " * any(o.false_claims or o.failure for o in outcomes)
        yield f"If the change is meant, {first}`{regen}` accepts it."
    yield "The check FAILED." if check.status else "The check passed."
