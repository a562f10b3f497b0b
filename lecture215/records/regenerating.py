"""Rewriting the records that differ, and only while every claim holds."""

from collections.abc import Callable, Iterable
from pathlib import Path

from .. import files
from ..report import text
from . import checking, store, summary
from .checking import STREAM_CHANGED, stream_has_changed


def regenerate(names: Iterable[str], folder: Path, say: Callable[[str], None]) -> int:
    """Accept what the scripts compute now, telling `say` of each change. Returns the exit status."""
    if folder.resolve().name == "published":
        raise ValueError("the published edition is never regenerated")
    if store.INSTALLED and folder.resolve().is_relative_to(store.PACKAGE):
        raise ValueError(
            "an installed copy does not rewrite its own records: name a folder of yours with --dir"
        )
    check = checking.check(names, folder)
    outcomes = check.outcomes
    stale = [outcome for outcome in outcomes if text.lines(outcome.record) != text.lines(outcome.output)]
    for outcome in stale:
        for paragraph in summary.changes(outcome):
            say(paragraph + "\n")
    faults = [fault for outcome in outcomes for fault in summary.faults(outcome)]
    if stale and stream_has_changed():
        faults = [STREAM_CHANGED]
    if faults:
        say("\n\n".join([*faults, "Nothing was written."]))
        return check.status or 1
    for outcome in stale:
        outcome.path.parent.mkdir(parents=True, exist_ok=True)
        files.replace(outcome.path, outcome.output.encode())
        say(f"Wrote {files.shown(outcome.path)}")
    if not stale:
        say("The records are current; nothing was written.")
    for file in check.orphans:
        say(summary.orphan(file))
    return int(bool(check.orphans))
