"""Where the records are."""

from pathlib import Path

from .. import files
from ..report import text
from ..sections import PROBLEMS, RECORDED

PACKAGE = Path(__file__).resolve().parents[1]
INSTALLED = (PACKAGE / "expected_output").is_dir()  # a wheel carries the records; a checkout has them on top
OWN = (PACKAGE if INSTALLED else PACKAGE.parent) / "expected_output"


def path(name: str, folder: Path = OWN) -> Path:
    return folder / f"{name}.txt"


def load(file: Path) -> str:
    """A record's text. A ValueError says why there is none."""
    if not file.is_file():
        raise ValueError(f"{files.shown(file)} is missing")
    if not text.lines(content := files.read(file)):
        raise ValueError(f"{files.shown(file)} is empty")
    return content


def published(name: str, folder: Path = OWN) -> dict[str, text.Printed]:
    """The tables that the lecture printed for this section; only the five problems have any."""
    if name not in PROBLEMS:
        return {}
    edition = folder / "published" if (folder / "published").is_dir() else OWN / "published"
    return text.read(load(path(name, edition)))


def orphans(folder: Path) -> list[Path]:
    """Records that no section writes."""
    found = [file for file in folder.glob("*.txt") if file.stem not in RECORDED]
    found += [file for file in folder.glob("published/*.txt") if file.stem not in PROBLEMS]
    return sorted(file for file in found if not file.name.startswith("."))
