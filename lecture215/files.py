"""Reading and replacing files, byte for byte."""

import os
import stat
from pathlib import Path

MAX_BYTES = 16 * 2**20


def read(path: Path) -> str:
    """The file's text, with its line ends and any BOM."""
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise ValueError(f"{shown(path)} is larger than the limit of {MAX_BYTES >> 20} MiB")
    try:
        return content.decode()
    except UnicodeDecodeError as error:
        raise ValueError(f"{shown(path)} is not UTF-8 (see byte {error.start}); save it as UTF-8") from None


def replace(path: Path, content: bytes) -> None:
    """Write all of `content` or nothing, following a symlink and keeping the file's mode."""
    target = path.resolve()
    draft = target.with_name(f".lecture215-{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(f"could not write {shown(path)}, which is unchanged: {error.strerror}") from error
    finally:
        draft.unlink(missing_ok=True)


def shown(path: Path | str) -> str:
    """The path as a message gives it: from the current folder, if it lies inside."""
    path = Path(path)
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
