"""Printing that survives any locale and a closed pipe."""

import io
import os
import sys
from collections.abc import Callable, Sequence

lazy from .report import Section, exports, text

# Lambdas, so that plain text does not import the exports.
FORMATS: dict[str, Callable[[Sequence[Section]], str]] = {
    "text": lambda sections: text.render(sections),
    "markdown": lambda sections: exports.markdown(sections),
    "latex": lambda sections: exports.latex(sections),
    "csv": lambda sections: exports.comma_separated(sections),
    "json": lambda sections: exports.as_json(sections),
}


def speak_utf8() -> None:
    """The output is the same bytes everywhere: most locales have no Hangul, and an export is a file."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")


def print_sections(sections: Sequence[Section], form: str) -> None:
    say(FORMATS[form](sections), end="")


def say(message: str, end: str = "\n") -> None:
    """Print. If the reader has gone, carry on, so that the exit status is still the verdict."""
    try:
        print(message, end=end, flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
