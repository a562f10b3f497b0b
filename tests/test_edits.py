"""An instructor's edits: what follows them, what does not move, and what is refused."""

import math
import re
from pathlib import Path

import pytest

from lecture215 import problem1, problem3, problem5, sections
from lecture215.data import Curve, Imbalance
from lecture215.report import text

HARMLESS = "problem4", "LOGISTIC = Logistic(n_test=2007)"
FALSIFYING = "problem1", "KS = (1, 3, 10, 15)"


def table(section, name):
    return next(table for table in sections.build(section).tables if table.id == name)


def test_size_and_noise_reach_what_follows_from_them(monkeypatch):
    others = text.render(map(sections.build, sections.PROBLEMS[1:]))
    monkeypatch.setattr(problem1, "CURVE", Curve(n=300, noise=0.8))
    assert table("problem1", "k_sweep").rows[-1][0] == 300
    assert table("problem1", "degrees_of_freedom").columns(3)[0][10] == pytest.approx(0.64 * 0.9)
    assert text.render(map(sections.build, sections.PROBLEMS[1:])) == others


@pytest.mark.parametrize("grid", [1000, 4000])
def test_edges_follow_the_grid(monkeypatch, grid):
    monkeypatch.setattr(problem3, "CURVE", curve := Curve(grid=grid))
    assert table("problem3", "best_of_each").rows[-1][0] == f"양 끝 {grid // 10} 점 오차"
    at_edges = curve.draw(0).query[curve.edges]
    assert (abs(at_edges) > 2.69).all()
    assert at_edges.sum() == pytest.approx(0, abs=1e-9)


def test_tiny_and_close_bandwidths_get_finite_errors_and_labels_of_their_own(monkeypatch):
    for grid in "BANDWIDTHS", "SEARCH_BANDWIDTHS", "EDGE_BANDWIDTHS":
        monkeypatch.setattr(problem3, grid, (0.001, 0.05, 0.1, 0.15, 0.5))
    section = sections.build("problem3")
    assert all(math.isfinite(cell) for table in section.tables[1:] for row in table.rows for cell in row[1:])
    labels = [row[0] for row in text.read(text.render([section]))["boundary_bias"].grid[1:]]
    assert labels == ["0.001", "0.05", "0.1", "0.15", "0.5"]


def test_recall_without_positives_is_shown_as_undefined(monkeypatch, run):
    monkeypatch.setattr(problem5, "IMBALANCE", Imbalance((0.5, 1e-6), n_test=20))
    status, said = run("show", "--table", "imbalance")
    assert status == 0
    assert re.search(r"0\.000001 +1\.000000 +정의 안 됨", said)
    assert "[판정 불가] recall_falls_with_the_share" in said


def test_kept_counts_are_rounded_and_none_is_refused(monkeypatch, run):
    monkeypatch.setattr(problem5, "KEPT_SHARES", (0.41, 0.57))
    assert [row[1] for row in table("problem5", "data_reduction").rows] == [246, 342]
    monkeypatch.setattr(problem5, "KEPT_SHARES", (0.0001,))
    status, said = run("show", 5)
    assert (status, said.count("\n")) == (2, 1)
    assert "problem5: a kept share of 0.0001 leaves 0 of 600 points" in said


@pytest.mark.parametrize(
    ("setting", "value", "cause"),
    [
        ("KS", (), "KS is empty"),
        ("CURVE", Curve(n=50), "from 1 to 50, not 100"),
        ("CURVE", Curve(n=10**9), "to 200000"),
    ],
)
def test_impossible_settings_are_refused_in_one_line(monkeypatch, run, setting, value, cause):
    monkeypatch.setattr(problem1, setting, value)
    status, said = run("show", 1)
    assert (status, said.count("\n"), cause in said) == (2, 1, True)


def test_removing_a_quoted_k_names_the_claim_and_the_question(monkeypatch, run):
    monkeypatch.setattr(problem1, "KS", (1, 5, 30, 100))
    status, said = run("check", 1, "answers")
    assert status == 1
    assert "'small_k_sees_only_noise' quotes a row that is gone" in said
    assert "'확인 1-2, 복습 7 *' quotes a row that is gone" in said
    assert run("answers")[0] == 1


def test_edit_check_regen_check(checkout):
    before = checkout.snapshot()
    checkout.set(*HARMLESS)
    status, said = checkout.run(
        "tests/test_records.py", "--plain-report", "-k", "problem or answers", module="pytest"
    )
    assert status == 1
    assert "problem3   ok" in said
    assert "table probabilities, row '1', column '정확도': recorded 0.671000" in said
    assert "table numeric_answers, row '확인 4-2, 복습 14'" in said
    assert "`make regen` accepts it" in said
    assert checkout.snapshot() == before
    assert checkout.run("regen", "3", "4", "5", "answers")[0] == 0
    assert {name for name, now in checkout.snapshot().items() if now != before[name]} == {
        "problem4.txt",
        "answers.txt",
    }
    status, said = checkout.run("check", "4")
    assert status == 0
    assert "column '정확도': published 0.671000" in said
    assert checkout.run("check", "4", "--published")[0] == 1


@pytest.mark.parametrize("flag", ["--regen-all", "--force-regen"])
def test_pytest_regenerates_the_same_bytes_under_the_same_rule(checkout, flag):
    before = checkout.snapshot()
    checkout.set(*HARMLESS)
    checkout.set(*FALSIFYING)
    status, said = checkout.run("tests/test_records.py", flag, "-k", "problem", module="pytest")
    assert (status, checkout.snapshot()) == (1, before)
    assert "large_k_adds_bias" in said
    assert checkout.run("tests/test_records.py", flag, "-k", "problem4", module="pytest")[0] == 0
    assert checkout.snapshot() == before | {"problem4.txt": checkout.run("show", "4")[1].encode()}


def test_pytest_never_creates_a_missing_record(checkout):
    (checkout.records / "problem1.txt").unlink()
    assert checkout.run("tests/test_records.py", "-k", "problem1", module="pytest")[0] == 1
    assert not (checkout.records / "problem1.txt").exists()


def test_a_false_claim_blocks_regen_and_points_at_its_line(checkout):
    before = checkout.snapshot()
    checkout.set(*HARMLESS)
    checkout.set(*FALSIFYING)
    status, said = checkout.run("regen", "1", "4")
    assert (status, checkout.snapshot()) == (1, before)
    file, line = re.search(
        r"'large_k_adds_bias' is a false claim:\n.*\n  edit it at (.*):(\d+)", said
    ).groups()
    assert "large_k_adds_bias" in Path(checkout.root, file).read_text().splitlines()[int(line)]
    status, said = checkout.run("show", "1")
    assert status == 0
    assert "- [거짓] k=15" in said


def test_a_slip_in_one_script_is_placed_and_the_others_are_checked(checkout):
    checkout.set("problem1", "KS = (1, 3")
    status, said = checkout.run("check", "1", "2")
    assert status == 2
    assert re.search(r"SyntaxError at lecture215.problem1\.py:\d+", said)
    assert "problem2   ok" in said


def test_errata_ignore_edited_defaults_and_scripts(checkout):
    data = checkout.root / "lecture215/data.py"
    edited = re.sub(r"(?m)^(SEED = |    (?:n|n_train|n_test|grid): int = )\d+", r"\g<1>700", data.read_text())
    data.write_text(edited.replace("1.2 *", "2 *").replace("1.5 *", "2 *").replace("= 0.4", "= 0.9"))
    checkout.set("problem3", "raise RuntimeError")
    assert checkout.run("check", "errata")[0] == 0
