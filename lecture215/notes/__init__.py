"""Keeping the numbers in an instructor's Markdown current, and every other byte as it is."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    """Something to tell the instructor. Lines count from 0, within the piece of the notes at hand."""

    kind: Literal["change", "attention", "remark"]  # "attention" needs the author, and fails the run
    message: str
    old_line: int = 0
    new_line: int = 0
