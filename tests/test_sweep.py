"""The seed sweep."""

import os
import pty
import signal
import subprocess
import sys
import termios

import pytest
from statsmodels.stats.proportion import proportion_confint

from lecture215 import problem5, sections, sweeping
from lecture215.data import Imbalance


def rows(names, seeds):
    (table,) = sweeping.sweep(names, seeds, jobs=1).tables
    return {row[-1]: dict(zip(table.header, row, strict=True)) for row in table.rows}


def test_output_does_not_depend_on_jobs(run):
    assert run("sweep", 1, 3, "--seeds", 9, "--jobs", 1) == run("sweep", 1, 3, "--seeds", 9, "--jobs", 2)


def test_weakest_comes_first_with_a_seed_on_which_it_fails():
    name, row = next(iter(rows(["problem1"], 20).items()))
    held = [
        {claim.id: claim.status for claim in sections.build("problem1", seed).claims}[name] == "holds"
        for seed in range(1, 21)
    ]
    assert (name, row["판정"]) == ("small_k_sees_only_noise", "시드에 달림")
    assert (row["성립"], row["반례 시드"]) == (sum(held) / 20, held.index(False) + 1)


def test_undefined_seeds_are_counted_and_do_not_hold(monkeypatch):
    monkeypatch.setattr(problem5, "IMBALANCE", design := Imbalance((0.5, 0.01), 200, 50))
    empty = sum(not design.draw(seed)[0.01].truth.any() for seed in range(1, 11))
    row = rows(["problem5"], 10)["rare_positives_are_missed"]
    assert 0 < row["정의 안 됨"] == empty <= round(10 - 10 * row["성립"])


@pytest.mark.parametrize("hits", [0, 37, 200])
def test_interval_matches_statsmodels(hits):
    assert sweeping.wilson_interval(hits, 200) == pytest.approx(
        proportion_confint(hits, 200, method="wilson"), abs=1e-7
    )


def test_a_terminal_gets_a_progress_bar_and_ctrl_c_stops_cleanly():
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    command = [sys.executable, "-m", "lecture215", "sweep", "--seeds", "5000"]

    def as_from_a_shell():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=theirs, process_group=0, preexec_fn=as_from_a_shell
    ) as process:
        seen = b""
        while seen.count(b"/5000") < 2:
            seen += os.read(ours, 4096)
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate(timeout=60)[0], process.returncode) == (b"", 130)
    seen += os.read(ours, 65536)
    assert b"interrupted" in seen
    assert b"Traceback" not in seen
    assert b"Warning" not in seen
