"""The command line. Exit status: 0 fine, 1 something differs or a claim is false, 2 bad usage or input."""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from . import sections
from .terminal import FORMATS, print_sections, say, speak_utf8
lazy from . import sweeping
lazy from .figures import save_figures
lazy from .notes import syncing
lazy from .records import checking, regenerating, store, summary
lazy from .report import Section

type Arguments = argparse.Namespace


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are small: more threads only spin
    atexit.register(gc.freeze)  # collecting NumPy's objects at exit takes a twentieth of `show`
    speak_utf8()
    arguments = parser().parse_args(argv)
    try:
        return int(arguments.run(arguments))
    except (ValueError, OSError) as error:
        print(f"lecture215: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("lecture215: interrupted", file=sys.stderr)
        return 130


def run_script(file: str) -> None:
    """What `python -m lecture215.problem3` does."""
    raise SystemExit(main(["show", Path(file).stem, *sys.argv[1:]]))


def show(arguments: Arguments) -> int:
    """print tables and claims"""
    default = sections.SCRIPTS if arguments.table else sections.PROBLEMS
    names = sections.chosen(arguments.sections, sections.SCRIPTS) or default
    _print((sections.build(name, arguments.seed) for name in names), arguments)
    return 0


def check(arguments: Arguments) -> int:
    """compare the output with its records, and check every claim"""
    if arguments.dir and not arguments.dir.is_dir():
        raise ValueError(f"{arguments.dir} is not a folder; `lecture215 regen --dir` creates one")
    names = sections.chosen(arguments.sections, sections.RECORDED) or sections.RECORDED
    result = checking.check(names, arguments.dir or store.OWN, published=arguments.published)
    elsewhere = arguments.dir or store.INSTALLED
    regen = f"lecture215 regen --dir {arguments.dir or 'DIR'}" if elsewhere else "make regen"
    say(summary.report(result, regen))
    return result.status


def regen(arguments: Arguments) -> int:
    """show the changed cells and rewrite those records"""
    names = sections.chosen(arguments.sections, sections.RECORDED) or sections.RECORDED
    return regenerating.regenerate(names, arguments.dir or store.OWN, say)


def answers(arguments: Arguments) -> int:
    """print the answer key"""
    return _print_checked(sections.build("answers"), arguments)


def errata(arguments: Arguments) -> int:
    """print where the published lecture is wrong, and what is measured"""
    return _print_checked(sections.build("errata"), arguments)


def sweep(arguments: Arguments) -> int:
    """rerun under other seeds, and say how often each claim holds"""
    names = sections.chosen(arguments.sections, sections.SCRIPTS) or sections.PROBLEMS
    if arguments.table not in (None, sweeping.TABLE):
        raise ValueError(f"there is no table {arguments.table!r}; a sweep has only {sweeping.TABLE}")
    print_sections([sweeping.sweep(names, arguments.seeds, arguments.jobs)], arguments.format)
    return 0


def sync(arguments: Arguments) -> int:
    """bring the numbers in Markdown notes up to date"""
    return syncing.sync(arguments.notes, say, write=not arguments.check)


def figures(arguments: Arguments) -> int:
    """draw figures for slides"""
    names = sections.chosen(arguments.sections, sections.DRAWN) or sections.DRAWN
    save_figures(names, arguments.out, arguments.format, say)
    return 0


def _print_checked(section: Section, arguments: Arguments) -> int:
    _print([section], arguments)
    faults = [claim for claim in section.claims if claim.status != "holds"]
    for claim in faults:
        print(f"lecture215: {summary.claim_fault(claim)}", file=sys.stderr)
    return int(bool(faults))


def _print(computed: Iterable[Section], arguments: Arguments) -> None:
    """Print the sections, or only the table that was asked for; later sections are then not computed."""
    if not arguments.table:
        return print_sections(list(computed), arguments.format)
    ids = []
    for section in computed:
        for table in section.tables:
            if table.id == arguments.table:
                return print_sections([replace(section, tables=[table])], arguments.format)
            ids.append(table.id)
    raise ValueError(f"there is no table {arguments.table!r}; choose from {', '.join(ids)}")


def parser() -> argparse.ArgumentParser:
    about = "Recompute and check a Korean lecture on nearest neighbours and kernel regression."
    top = argparse.ArgumentParser("lecture215", description=about)
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    def command(
        run: Callable[[Arguments], int], among: Sequence[str] = (), default: str = "", *, prints: bool = False
    ) -> argparse.ArgumentParser:
        sub = commands.add_parser(run.__name__, help=run.__doc__, description=run.__doc__)
        sub.set_defaults(run=run)
        if among:
            words = [*map(sections.typed, among), "all"]
            hint = f"{', '.join(words)} (default: {default})"
            sub.add_argument(
                "sections", nargs="*", type=sections.typed, choices=words, metavar="SECTION", help=hint
            )
        if prints:
            sub.add_argument("--format", choices=FORMATS, default="text", help="default: text")
            sub.add_argument("--table", metavar="ID", help="print this table alone")
        return sub

    sub = command(show, sections.SCRIPTS, "the five problems", prints=True)
    sub.add_argument("--seed", type=_whole(0), metavar="N", help="recompute under another seed")
    sub = command(check, sections.RECORDED, "all")
    sub.add_argument(
        "--published", action="store_true", help="also fail on departures from the lecture's tables"
    )
    for takes_dir in sub, command(regen, sections.RECORDED, "all"):
        takes_dir.add_argument("--dir", type=Path, help="the folder of records (default: expected_output)")
    command(answers, prints=True)
    command(errata, prints=True)
    sub = command(sweep, sections.SCRIPTS, "the five problems", prints=True)
    sub.add_argument("--seeds", type=_whole(1, 100_000), default=200, metavar="N", help="default: 200")
    sub.add_argument(
        "--jobs", type=_whole(1), metavar="N", help="processes, at most one per core (default: all)"
    )
    sub = command(sync)
    sub.add_argument("notes", nargs="+", type=Path, metavar="NOTES.md")
    sub.add_argument("--check", action="store_true", help="write nothing, and exit 1 if the notes are stale")
    sub = command(figures, sections.DRAWN, "all")
    sub.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder to write into")
    sub.add_argument("--format", choices=("png", "svg", "pdf"), default="png", help="default: png")
    return top


def _whole(least: int, most: int = 2**128) -> Callable[[str], int]:
    def parse(word: str) -> int:
        if not word.isdecimal() or not least <= int(word) <= most:
            span = f"of at least {least}" if most == 2**128 else f"from {least} to {most}"
            raise argparse.ArgumentTypeError(f"must be a whole number {span}, not {word!r}")
        return int(word)

    return parse
