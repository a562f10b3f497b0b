"""Printing that survives any encoding and a closed pipe."""

import io
import os
import sys
from collections.abc import Sequence

lazy from .report import Section, exports, text

FORMATS = ("text", "markdown", "latex", "csv", "json")


def print_sections(sections: Sequence[Section], form: str) -> None:
    if form == "text":
        say(text.render(sections), end="")
        return
    if isinstance(sys.stdout, io.TextIOWrapper):  # an export is a file: UTF-8, whatever the terminal speaks
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    render = {
        "markdown": exports.markdown,
        "latex": exports.latex,
        "csv": exports.comma_separated,
        "json": exports.as_json,
    }
    say(render[form](sections), end="")


def say(message: str, end: str = "\n") -> None:
    """Print. If the reader has gone, carry on, so that the exit status is still the verdict."""
    try:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        print(message, end=end, flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
