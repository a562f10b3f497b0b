"""The commands, on awkward terminals and from an installed copy."""

import os
import re
import subprocess
import sys

import pytest

from lecture215 import sections
from lecture215.records import store


@pytest.mark.parametrize("module", ["problem3", "further.advanced3"])
def test_a_script_alone_prints_its_record(checkout, module):
    record = store.path(module.rpartition(".")[2]).read_text()
    assert checkout.run(module=f"lecture215.{module}") == (0, record)


def test_another_seed_recomputes(run):
    assert run("show", 1, "--seed", 20261115) == run("show", 1) != run("show", 1, "--seed", 0)


def test_show_needs_numpy_alone():
    code = "import sys, lecture215.cli as c; c.main(['show']); assert not {'scipy', 'markdown_it', 'tqdm'} & {*sys.modules}"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=False).returncode == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("show 6", "invalid choice"),
        ("show --seed -1", "whole number"),
        ("show 1 --table nothing", "choose from lazy_learning, k_sweep"),
        ("sweep --seeds 0", "from 1 to 100000"),
        ("check --dir nowhere", "is not a folder"),
        ("sync nowhere.md", "nowhere.md"),
    ],
)
def test_bad_usage_exits_2_with_its_cause(checkout, words, cause):
    status, said = checkout.run(*words.split())
    assert status == 2
    assert cause in said


@pytest.mark.parametrize(
    "terminal",
    [{"PYTHONIOENCODING": "cp1252"}, {"PYTHONIOENCODING": "cp949"}, {"LC_ALL": "C", "PYTHONUTF8": "0"}],
)
def test_any_encoding_keeps_the_verdict_and_the_hangul(checkout, terminal):
    assert checkout.run("check", "1", **terminal)[0] == 0
    assert checkout.run("show", "1", **terminal) == (0, store.path("problem1").read_text())
    checkout.set("problem1", "CURVE = Curve(n=201)")
    assert checkout.run("check", "1", **terminal)[0] == 1


def test_a_closed_pipe_keeps_the_verdict(checkout):
    (checkout.records / "problem2.txt").unlink()
    reader, writer = os.pipe()
    os.close(reader)
    for words, status in ("show", 0), ("check 1", 0), ("check 2", 1), ("regen 2", 0), ("check 2", 0):
        command = [sys.executable, "-m", "lecture215", *words.split()]
        done = subprocess.run(command, cwd=checkout.root, stdout=writer, stderr=subprocess.PIPE, check=False)
        assert (done.returncode, done.stderr) == (status, b"")
    os.close(writer)


def test_the_key_covers_every_question(run):
    said = run("answers")[1]
    assert {*re.findall(r"확인 (\d-\d)", said)} == {f"{p}-{q}" for p in range(1, 6) for q in range(1, 4)}
    assert {*map(int, re.findall(r"복습 (\d+)", said))} == {*range(6, 19)}


def test_each_table_points_at_its_own_errata():
    errata = sections.build("errata").tables
    assert len(errata) == 11
    for table in (table for name in sections.PROBLEMS for table in sections.build(name).tables):
        assert list(table.errata) == [n for n, erratum in enumerate(errata, 1) if table.id in erratum.title]


def test_an_installed_copy_checks_itself_and_writes_only_elsewhere(checkout, tmp_path):
    site, home = tmp_path / "site", tmp_path / "home"
    offline = "--no-deps", "--no-build-isolation", "--no-index"
    assert checkout.run("install", *offline, "--target", str(site), ".", module="pip")[0] == 0
    checkout.root = home
    home.mkdir()

    def installed(*words):
        return checkout.run(*words, PYTHONPATH=str(site))

    assert installed("check", "1", "errata", "--published")[0] == 0
    status, said = installed("regen")
    assert status == 2
    assert "--dir" in said
    assert installed("regen", "1", "--dir", "mine")[0] == 0
    assert installed("check", "1", "--dir", "mine", "--published")[0] == 0
