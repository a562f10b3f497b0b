"""The list of scripts, and how to run one."""

from collections.abc import Iterable, Sequence
from importlib import import_module

lazy from .report import Section

PROBLEMS = ("problem1", "problem2", "problem3", "problem4", "problem5")
FURTHER = (
    "advanced1",
    "advanced2",
    "advanced3",
    "advanced4",
    "advanced5",
    "advanced6",
    "remedies",
    "companion",
)
SCRIPTS = (*PROBLEMS, *FURTHER)
RECORDED = (*SCRIPTS, "answers", "errata")
DRAWN = (*PROBLEMS, "advanced1", "companion")  # the sections that have figures


def build(name: str, seed: int | None = None) -> Section:
    """Compute a section, under the seed in data.py unless another is given."""
    module = import_module(f"{__package__}.further.{name}" if name in FURTHER else f"{__package__}.{name}")
    for setting, value in vars(module).items():
        if setting.isupper() and isinstance(value, tuple | list | dict) and not value:
            raise ValueError(f"{name}: the setting {setting} is empty")
    try:
        section: Section = module.build() if seed is None else module.build(seed)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from error
    section.id = name
    return section


def typed(name: str) -> str:
    """A section's name on the command line."""
    return name.removeprefix("problem")


def chosen(words: Iterable[str], among: Sequence[str]) -> list[str]:
    """The sections that `words` name, each once."""
    names = (name for word in words for name in among if word in ("all", typed(name)))
    return list(dict.fromkeys(names))
