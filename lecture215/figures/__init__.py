"""Figures for slides, drawn from the same settings and data as the tables."""

import io
from collections.abc import Callable, Iterable
from importlib.util import find_spec
from pathlib import Path

lazy from matplotlib import rc_context

from .. import files, sections
lazy from . import drawings, style


def save_figures(names: Iterable[str], folder: Path, form: str, say: Callable[[str], None]) -> None:
    """Write each section's figures into `folder`."""
    if not find_spec("matplotlib"):
        raise ValueError('figures need matplotlib: run `make figures`, or `pip install ".[plot]"` in a clone')
    with rc_context(style.settings()):
        folder.mkdir(parents=True, exist_ok=True)
        for name in names:
            for title, figure in getattr(drawings, f"{name}_figures")(sections.build(name)):
                content, path = io.BytesIO(), folder / f"{name}_{title}.{form}"
                figure.savefig(content, format=form)
                files.replace(path, content.getvalue())
                say(f"Wrote {path}")
