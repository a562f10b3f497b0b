"""The figures, and the messages when they cannot be drawn."""

import os

import numpy as np
import pytest

from lecture215 import figures, problem1, sections
from lecture215.data import Curve
from lecture215.figures import drawings, style


@pytest.fixture
def font():
    try:
        style.korean_font()
    except ValueError as error:
        (pytest.fail if "CI" in os.environ else pytest.skip)(str(error))


@pytest.mark.filterwarnings("error")  # a missing glyph is a warning
@pytest.mark.parametrize(
    ("words", "count", "magic"),
    [("all", 12, b"\x89PNG"), ("3 --format svg", 2, b"<?xml"), ("1 --format pdf", 2, b"%PDF")],
)
def test_figures_are_written_with_every_glyph(font, run, tmp_path, words, count, magic):
    assert run("figures", *words.split(), "--out", tmp_path / "new")[0] == 0
    assert [file.read_bytes().startswith(magic) for file in (tmp_path / "new").iterdir()] == [True] * count


def test_a_figure_follows_an_edit_as_its_table_does(monkeypatch):
    monkeypatch.setattr(problem1, "CURVE", Curve(n=300))
    section = sections.build("problem1")
    drawn = dict(drawings.problem1_figures(section))
    assert len(drawn["fits"].axes[0].collections[0].get_offsets()) == 300
    assert np.array_equal(
        drawn["errors"].axes[0].lines[1].get_xydata(), [row[::2][:2] for row in section.tables[1].rows]
    )


def test_a_missing_font_or_library_says_what_to_install(run, tmp_path, monkeypatch):
    monkeypatch.setattr(style, "KOREAN_FONTS", ("No Such Font",))
    status, said = run("figures", "--out", tmp_path)
    assert (status, "fonts-nanum" in said) == (2, True)
    monkeypatch.setattr(figures, "find_spec", lambda _: None)
    status, said = run("figures", "--out", tmp_path)
    assert (status, ".[plot]" in said) == (2, True)
