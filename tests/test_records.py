"""`make check`: each section's output against its record, and every claim. conftest.py prints the report."""

import pytest

from lecture215 import sections
from lecture215.records import compare, store, summary


def same_but_for_spacing(obtained, expected):
    assert compare.differences(store.load(expected), store.load(obtained)) == []


@pytest.mark.parametrize("name", sections.RECORDED)
def test_record(name, checked, file_regression):
    outcome = next(outcome for outcome in checked.outcomes if outcome.name == name)
    # The plugin would create a missing record, and then pass. So what it cannot judge fails first.
    if faults := [*summary.faults(outcome), *filter(None, [outcome.unreadable, outcome.unpublished])]:
        pytest.fail("\n".join(faults), pytrace=False)
    file_regression.check(
        outcome.output, encoding="utf-8", fullpath=outcome.path, check_fn=same_but_for_spacing
    )


def test_no_orphan_records(checked):
    assert checked.orphans == []
