"""`sync` on notes as instructors write them."""

import math
import re
import unicodedata

import pytest

from lecture215 import problem1, problem2, problem3
from lecture215.data import Curve, Square
from lecture215.notes.cells import rewritten
from lecture215.report import setting

HEADER = "| 잡음 변수 수 | 정확도 | 가장 가까운 이웃 거리 | 가장 먼 이웃 거리 |\n|---|---|---|---|\n"
METRICS = "| 거리 | **정확도** | 언제  쓰나 |\n|-|-|-|\n"
CURRENT = (
    METRICS
    + "| 유클리드 | 0.953 | 내 말 |\n| 맨해튼 | 0.958 | 흠 |\n| 체비쇼프 | 0.962 | 또 |\n| 코사인 | $0.988333$ | 끝 |\n"
)
STALE = CURRENT.replace("0.988333", "0.900001")


@pytest.fixture
def sync(run, tmp_path):
    """Sync `notes`, make sure that a second run changes nothing, and return (the notes, status, report)."""

    def synced(notes):
        (file := tmp_path / "notes.md").write_bytes(notes.encode())
        status, said = run("sync", file)
        once = file.read_bytes(), file.stat().st_ino
        run("sync", file)
        assert (file.read_bytes(), file.stat().st_ino) == once
        return once[0].decode(), status, said

    return synced


@pytest.mark.parametrize(
    ("cell", "value", "expected"),
    [
        (" **$0.170465$** ", 0.25, " **$0.250000$** "),
        (" 0.17 ", 0.256, " 0.26 "),
        (" 0.675 ", 0.6745, " 0.675 "),
        (" 95.5% ", 0.9, " 90.0% "),
        (" 10.72배 ", 9.1, " 9.10배 "),
        ("   9.5 ", 10.5, "  10.5 "),
        (" 1,000 ", 2500, " 2,500 "),
        (" \u22120.5 ", -0.5, " \u22120.5 "),
        (" 0.1 ", setting(0.05), " 0.05 "),
        (" **예** ", "아니오", " **아니오** "),
        (" 예 (최선) ", "예", " 예 (최선) "),
        (" 0.5 ", math.nan, " 정의 안 됨 "),
        (" ? ", 0.5, " 0.500000 "),
    ],
)
def test_a_cell_keeps_its_style(cell, value, expected):
    assert rewritten(cell, value) == expected


@pytest.mark.parametrize(
    "save",
    [
        lambda notes: notes,
        lambda notes: "\ufeff" + notes.replace("\n", "\r\n"),
        lambda notes: notes.replace("\n", "\r"),
        lambda notes: notes.rstrip(),
        lambda notes: notes.replace("\n", "  \n"),
        lambda notes: unicodedata.normalize("NFD", notes),
        lambda notes: re.sub(r"(?m)^(?=.)", "> ", notes),
        lambda notes: "1. 항목\n\n" + re.sub(r"(?m)^(?=.)", "    ", notes),
        lambda notes: re.sub(r"(?m)^\| ?| \|$", "", notes).replace("-|-|-|", "--|--|--"),
        lambda notes: (notes + "바로 밑의 글입니다. $|x|$도 있습니다.\n") * 3,
    ],
)
def test_only_the_stale_cell_changes(sync, save):
    notes, status, said = sync(save(STALE))
    assert (notes, status) == (save(CURRENT), 0)
    assert "metrics, row 코사인, column 정확도: $0.900001$ -> $0.988333$" in said


def test_an_empty_descriptive_cell_is_the_authors_choice(sync):
    notes = CURRENT.replace("흠", "")
    assert sync(notes)[:2] == (notes, 0)


def test_prose_follows_the_table_and_all_else_stays(sync):
    kept = [
        "---\nvalue: 0.900001\n---\n",
        f"````\n```\n{STALE}0.900001\n````\n",
        f"~~~\n{STALE}~~~\n",
        "    0.900001\n",
        "글 <!-- 두 줄\n0.900001 --> ``a ` 0.900001``\n",
        "<!-- 0.900001\n\n0.900001 -->\n",
        "| 남의 | 표 |\n|-|-|\n| 1 | 0.900001 |\n",
        "`f(0.900001)` [글](a/0.900001) https://example.org/0.900001 10.900001 0.9000012 0.900001e3\n",
    ]
    prose = "코사인은 {0}이고 **{0}**, ${0}$, `{0}`, _{0}_, 0.1-{0}.\n"
    notes, status, said = sync("\n".join([*kept, STALE + prose.format("0.900001")]))
    assert (notes, status) == ("\n".join([*kept, CURRENT + prose.format("0.988333")]), 0)
    assert "10.900001 is unverified" in said
    assert "0.900001 is superseded, but left alone" in said


def test_a_published_value_in_prose_is_superseded_without_any_table(sync, monkeypatch):
    monkeypatch.setattr(problem1, "CURVE", Curve(n=300))
    notes, status, said = sync("첫 줄\n오차는 0.025579입니다.\n")
    assert (notes, status) == ("첫 줄\n오차는 0.017496입니다.\n", 0)
    assert "notes.md:2: 0.025579 -> 0.017496" in said


def test_a_number_that_could_be_two_cells_or_a_lost_row_is_left(sync, monkeypatch):
    monkeypatch.setattr(problem1, "CURVE", Curve(n=300))
    monkeypatch.setattr(problem2, "SQUARE", Square(n_train=450))
    notes, status, said = sync("0.955000\n3.644459\n")
    assert (notes, status) == ("0.955000\n3.644459\n", 1)
    assert "notes.md:1: 0.955000 is left alone" in said
    assert len({*re.findall(r"scaling, row 1, column .*: now (\S+)", said)}) == 2
    assert "k_sweep, row 200, column 검증 오차: now gone" in said


@pytest.mark.parametrize("ending", ["", "\n", "\n글\n"])
def test_a_header_alone_is_filled(sync, ending):
    notes, status, _ = sync(HEADER.rstrip() + ending)
    assert status == 0
    assert notes.startswith(HEADER + "| 0 | 0.953333 | 0.089120 | 3.557055 |\n| 2 |")
    assert notes.endswith("| 50 | 0.730000 | 7.672673 | 12.684290 |" + ending)


def test_rows_follow_the_grid_in_the_authors_style(sync):
    old = "| $0$ | **0.95** | 0.1 | 3.6 |\n| $5$ | 0.90 | 1.0 | 6.0 |\n| $10$ | 0.83 | 2.4 | 7.3 |\n| 비고 | 내 | 메 | 모 |\n"
    new = old.replace("| $5$ | 0.90 | 1.0 | 6.0 |", "| $2$ | 0.92 | 0.5 | 5.1 |")
    new = new.replace("| 비고", "| $50$ | 0.73 | 7.7 | 12.7 |\n| 비고")
    assert sync((HEADER + old).replace("\n", "\r\n"))[:2] == ((HEADER + new).replace("\n", "\r\n"), 0)


def test_a_count_in_a_label_follows_an_edit(sync, monkeypatch):
    monkeypatch.setattr(problem3, "CURVE", Curve(grid=1000))
    notes = sync(
        "| 무엇 | $k$ 최근접 최선 | 커널 회귀 최선 |\n|-|-|-|\n| 양 끝 $200$점 오차 | 0.1 | 0.0 |\n"
    )[0]
    assert notes.splitlines()[4:] == ["| 양 끝 $100$점 오차 | 0.1 | 0.0 |"]


def test_reworded_labels_are_kept_and_doubtful_rows_are_reported(sync):
    reworded = CURRENT.replace("유클리드", "유클리드 거리").replace("코사인", "cos")
    assert sync(reworded)[:2] == (reworded, 0)
    notes, status, said = sync(doubtful := reworded.replace("0.988333", "0.5"))
    assert (notes, status) == (doubtful, 1)
    assert "row cos: left alone" in said


def test_a_replaced_metric_does_not_inherit_the_old_row(sync, monkeypatch):
    metrics = {name: use for name, use in problem2.METRICS.items() if name != "맨해튼"}
    monkeypatch.setattr(problem2, "METRICS", metrics | {"택시": ("manhattan", "a|b")})
    notes = sync(CURRENT)[0]
    assert "맨해튼" not in notes
    assert "| 택시 | 0.958 | a\\|b |" in notes


def test_exported_markdown_is_current_and_supplements_are_synced(run, sync):
    exported = (
        run("show", 3, "advanced5", "--format", "markdown")[1]
        + "\n"
        + run("answers", "--format", "markdown")[1]
    )
    assert sync(exported.replace("0.248157", "0.200000"))[:2] == (exported, 0)


def test_check_writes_nothing_and_a_write_follows_links_and_keeps_the_mode(run, tmp_path):
    real, link = tmp_path / "real.md", tmp_path / "link.md"
    real.write_text(STALE)
    real.chmod(0o640)
    link.symlink_to(real)
    assert (run("sync", "--check", link)[0], real.read_text()) == (1, STALE)
    assert run("sync", link, real)[0] == run("sync", "--check", link)[0] == 0
    assert (link.is_symlink(), real.stat().st_mode & 0o777, "0.988333" in real.read_text()) == (
        True,
        0o640,
        True,
    )


@pytest.mark.parametrize("notes", ["", "# 제목뿐\n"])
def test_notes_with_nothing_to_recognise_do_not_pass(sync, notes):
    _, status, said = sync(notes)
    assert status == 1
    assert "nothing recognised" in said


def test_one_unreadable_file_stops_all_writing(run, tmp_path):
    (good := tmp_path / "good.md").write_text(STALE)
    (bad := tmp_path / "bad.md").write_bytes(STALE.encode("cp949"))
    status, said = run("sync", good, bad)
    assert (status, good.read_text()) == (2, STALE)
    assert "bad.md is not UTF-8" in said
