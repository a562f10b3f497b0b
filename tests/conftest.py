import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

lazy from lecture215 import cli
lazy from lecture215.methods import candidates
lazy from lecture215.records import checking, regenerating, store, summary

ROOT = Path(__file__).parents[1]
SAID = pytest.StashKey[list[str]]()


@pytest.fixture(params=["tree", "product", "scan"])
def search_path(request, monkeypatch):
    """Force each way of shortlisting in turn, wherever the norm allows it."""

    def forced(x, queries, k, norm):
        if request.param == "tree" and norm in candidates.MINKOWSKI:
            return candidates.by_tree(x, norm)
        if request.param == "product" and norm == "euclidean":
            return candidates.by_product(x, k)
        return candidates.by_scan(x, norm, compiled=request.param == "product")

    monkeypatch.setattr(candidates, "fastest", forced)


class Checkout:
    """A scratch copy of the project, to edit and run as an instructor would."""

    def __init__(self, root):
        self.root, self.records = root, root / "expected_output"
        for name in "lecture215", "expected_output", "tests":
            shutil.copytree(ROOT / name, root / name, ignore=shutil.ignore_patterns("__pycache__"))
        for name in "pyproject.toml", "README.md":
            shutil.copy(ROOT / name, root)

    def set(self, script, line):
        """Override a setting, as an edit at the top of the script would."""
        with (self.root / "lecture215" / f"{script}.py").open("a", encoding="utf-8") as file:
            file.write(f"\n{line}\n")

    def run(self, *words, module="lecture215", **environment):
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"} | environment
        command = [sys.executable, "-m", module, *words]
        done = subprocess.run(command, cwd=self.root, env=environment, capture_output=True, check=False)
        assert b"Traceback" not in done.stderr
        return done.returncode, (done.stdout + done.stderr).decode(errors="replace")

    def snapshot(self):
        return {file.name: file.read_bytes() for file in self.records.iterdir() if file.is_file()}


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path / "checkout")


@pytest.fixture
def run(capsys):
    """Run a command in this process, and return its status and all that it printed."""
    return lambda *words: (cli.main(list(map(str, words))), "".join(capsys.readouterr()))


def pytest_addoption(parser):
    parser.addoption("--plain-report", action="store_true", help="print the check's report, and no dots")


@pytest.fixture(scope="session")
def checked(request):
    """Every selected section set against its record. Both regenerating flags go through `lecture215 regen`."""
    tests = [item for item in request.session.items if item.originalname == "test_record"]
    names, config = [test.callspec.params["name"] for test in tests], request.config
    said = config.stash[SAID] = []
    if config.option.regen_all or config.option.force_regen:
        regenerating.regenerate(names, store.OWN, said.append)
        config.option.regen_all = config.option.force_regen = False  # or the plugin would write them again
    result = checking.check(names)
    said.append(summary.report(result))
    return result


def pytest_report_teststatus(report, config):
    if config.option.plain_report and report.when == "call":
        return report.outcome, "", ""


def pytest_terminal_summary(terminalreporter, config):
    if config.option.plain_report:  # a failure of the suite itself, which the report cannot know of
        for report in terminalreporter.stats.get("error", []):
            terminalreporter.write_line(report.longreprtext)
    for paragraph in config.stash.get(SAID, []):
        terminalreporter.write(f"{paragraph}\n")
