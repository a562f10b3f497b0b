"""Every command as a whole process, beside the lecture's script and the peer."""

import argparse
import compileall
import re
import shutil
import sys
import tempfile
from pathlib import Path

from lecture215.report import Cell, rounded

from .timing import Process, medians, show

ROOT = Path(__file__).resolve().parents[1]
SEEDS = 100


def copy_of_project(folder: Path, training_times: int = 1) -> Path:
    """A scratch checkout, with its bytecode written as after any first run."""
    for name in "lecture215", "expected_output":
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in "data.py", "problem2.py":
        file = folder / "lecture215" / name
        sizes = re.compile(r"\b(n: int = |n_train: int = |n_train=)(\d+)")
        file.write_text(sizes.sub(lambda m: f"{m[1]}{int(m[2]) * training_times}", file.read_text()))
    compileall.compile_dir(folder, quiet=1)
    return folder


def main(lecture: Path | None, scratch: Path) -> None:
    plain, larger = copy_of_project(scratch / "plain"), copy_of_project(scratch / "larger", 10)

    def ours(*words: str, cwd: Path = plain) -> Process:
        return Process(sys.executable, "-m", "lecture215", *words, cwd=cwd)

    def sync(copies: int) -> Process:
        stale = (ROOT / "examples/notes.md").read_text().replace("0.170465", "0.111111") * copies
        process = ours("sync", "notes.md")
        process.before = lambda: (plain / "notes.md").write_text(stale)
        return process

    fresh = ours("regen", "--dir", "records")
    fresh.before = lambda: shutil.rmtree(plain / "records", ignore_errors=True)
    base = {"the lecture's script": Process(sys.executable, lecture)} if lecture else {}
    runs = base | {
        "show": ours("show"),
        "the peer": Process(sys.executable, "-m", "benchmarks.peer", cwd=ROOT),
        "import numpy.random, alone": Process(sys.executable, "-c", "import numpy.random"),
        "show 1": ours("show", "1"),
        "show, training sizes times 10": ours("show", cwd=larger),
        "show all": ours("show", "all"),
        "check 1": ours("check", "1"),
        "check": ours("check"),
        "make check": Process("make", "--silent", "check", cwd=ROOT),
        "regen 1": ours("regen", "1"),
        "regen, writing every record": fresh,
        "answers": ours("answers"),
        "errata": ours("errata"),
        "sweep, 10 seeds": ours("sweep", "--seeds", "10"),
        f"sweep, {SEEDS} seeds": ours("sweep", "--seeds", str(SEEDS)),
        **{f"sync, the sample times {copies}": sync(copies) for copies in (1, 100, 1000)},
        "figures 1": ours("figures", "1", "--out", "figures"),
        "figures": ours("figures", "--out", "figures"),
    }
    seconds = dict(zip(runs, medians(list(runs.values()), rounds=5, patience=600), strict=True))
    rows: list[list[Cell]] = [
        [name, rounded(seconds[name], 2), rounded(run.peak, 0)] for name, run in runs.items()
    ]
    show("commands", "Whole processes", ("Command", "Seconds", "Peak MiB"), rows)

    ratios = {
        "the peer / show": seconds["the peer"] / seconds["show"],
        "training sizes times 10 / show": seconds["show, training sizes times 10"] / seconds["show"],
        "sync, 1000 copies / 100": seconds["sync, the sample times 1000"]
        / seconds["sync, the sample times 100"],
    }
    for name in base:
        ratios[f"{name} / show"] = seconds[name] / seconds["show"]
        ratios[f"{name} / a seed of the sweep"] = seconds[name] / seconds[f"sweep, {SEEDS} seeds"] * SEEDS
        ratios[f"check / {name}"] = seconds["check"] / seconds[name]
    show(
        "ratios", "Ratios of time", ("Ratio", "Value"), [(name, rounded(r, 1)) for name, r in ratios.items()]
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lecture", type=Path, help="the lecture's own script, if you have it")
    with tempfile.TemporaryDirectory() as scratch:
        main(parser.parse_args().lecture, Path(scratch))
