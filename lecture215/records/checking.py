"""The check itself. `make check` and `lecture215 check` both run this, and it never writes."""

import math
import traceback
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from numpy.random import PCG64, Generator

from .. import files, sections
from ..report import Claim, Section, text
from . import store
from .compare import cell_differences, differences

FINGERPRINT = 515.774361888  # of the draws in stream_has_changed, on a NumPy that gives the lecture's data
STREAM_CHANGED = (
    "NumPy's random stream has changed, so the scripts no longer draw the lecture's data. Do not "
    "regenerate: install the NumPy version in constraints.txt, as `make check` does."
)


@dataclass
class Outcome:
    """One section, set against its record and against the published edition."""

    name: str
    path: Path
    section: Section | None = None  # None if the script failed
    output: str = ""
    record: str = ""
    failure: str = ""  # why there is no output
    unreadable: str = ""  # why there is no record
    moved: list[str] = field(default_factory=list)
    departures: list[str] = field(default_factory=list)  # from the published edition
    unpublished: str = ""  # why the published tables cannot be read

    @property
    def false_claims(self) -> list[tuple[str, Claim]]:
        """Each claim that does not hold, with its table's id."""
        tables = self.section.tables if self.section else []
        return [(table.id, claim) for table in tables for claim in table.claims if claim.status != "holds"]

    @property
    def confirmed(self) -> bool:
        return not (self.failure or self.unreadable or self.moved or self.false_claims or self.unpublished)


@dataclass
class Check:
    outcomes: list[Outcome]
    orphans: list[Path]
    strict: bool  # departures from the published edition fail

    @property
    def status(self) -> int:
        if any(outcome.failure for outcome in self.outcomes):
            return 2
        departs = self.strict and any(outcome.departures for outcome in self.outcomes)
        return int(departs or bool(self.orphans) or not all(outcome.confirmed for outcome in self.outcomes))


def check(names: Iterable[str], folder: Path = store.OWN, *, published: bool = False) -> Check:
    return Check([examine(name, folder) for name in names], store.orphans(folder), published)


def examine(name: str, folder: Path) -> Outcome:
    outcome = Outcome(name, store.path(name, folder))
    try:
        outcome.section = sections.build(name)
        outcome.output = text.render([outcome.section])
    except Exception as error:  # a slip in one edited script must not hide the others' results
        outcome.failure = _explained(error)
        return outcome
    try:
        outcome.record = store.load(outcome.path)
        outcome.moved = differences(outcome.record, outcome.output)
    except (ValueError, OSError) as error:
        outcome.unreadable = str(error)
    try:
        if published := store.published(name, folder):
            outcome.departures = list(cell_differences(published, text.read(outcome.output), "published"))
    except (ValueError, OSError) as error:
        outcome.unpublished = str(error)
    return outcome


def stream_has_changed() -> bool:
    """Whether NumPy, which promises PCG64's integers but not its distributions, now draws other values."""
    rng = Generator(PCG64(0).advance(215))
    draws = (
        rng.uniform(-1, 1, 99),
        rng.normal(0, 2, 999),
        rng.standard_normal(999),
        rng.random(99),
        rng.permutation(99)[:9],
    )
    return not math.isclose(sum(float(draw.sum()) for draw in draws), FINGERPRINT, rel_tol=1e-9)


def _explained(error: Exception) -> str:
    """One line on what went wrong in a script, and for a slip in its code, where."""
    if isinstance(error, ValueError):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    ours = [(f.filename, f.lineno) for f in frames if Path(f.filename).is_relative_to(store.PACKAGE)]
    file, line = (error.filename or "", error.lineno) if isinstance(error, SyntaxError) else ours[-1]
    return f"{type(error).__name__} at {files.shown(file)}:{line}: {error}"
