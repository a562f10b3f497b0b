"""One cell as an author wrote it: reading it, and changing its value without changing its style."""

import math
import re
import unicodedata

import wcwidth

from ..report import Cell
from ..report.cells import Setting, setting, written
from ..report.exports import markdown_text

NUMBER = re.compile(
    r"(?P<number>[-\u2212]?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.(?P<decimals>\d+))?)(?P<percent>[$*\s]*\\?%)?"
)
OTHER_NOTATION = re.compile(r"\d[eE][-+\u2212]?\d|10\s*\^|\\frac|(?<![\d.])(?:0,\d|\d+,(?!\d{3}\b)\d)")
STYLING = re.compile(r"\\(?:text\w*|math\w+|boldsymbol|[,;!])|</?\w+ ?/?>|&nbsp;|[\s$*_`{}\\\u200b]")
WRAPPING = " \t*_$`"


def plain(text: str) -> str:
    """The text without spacing, emphasis and math marks."""
    return STYLING.sub("", unicodedata.normalize("NFC", text))


def number(cell: str) -> float | None:
    """The first number in the cell, if it is in plain decimals or a percentage."""
    if OTHER_NOTATION.search(cell) or not (found := NUMBER.search(cell)):
        return None
    value = _value(found["number"])
    return float(setting(value / 100)) if found["percent"] else value


def rewritten(cell: str, value: Cell) -> str:
    """The cell with `value` in it: the same marks, decimals and, where there is padding to spare, width."""
    found = NUMBER.search(cell)
    if isinstance(value, str) or not math.isfinite(value) or not found:
        stated = plain(written(value))
        is_current = plain(cell) == stated or (not NUMBER.search(stated) and stated in plain(cell))
        return cell if is_current else filled(cell, value)
    if found["percent"]:
        value = setting(100 * value) if isinstance(value, Setting) else 100 * value
    old, new = found["number"], written(value, len(found["decimals"] or ""))
    leeway = 0 if isinstance(value, Setting) else 0.5000001 * 10 ** -len(found["decimals"] or "")
    if abs(_value(old) - value) <= leeway:  # 0.6745 is rightly rounded either way
        return cell
    if "," in old:
        new = f"{float(new):,.{len(new.partition('.')[2])}f}"
    return _same_width(cell[: found.start()] + new + cell[found.end("number") :], cell)


def filled(cell: str, value: Cell) -> str:
    """`value` in place of the cell's text, inside the same marks."""
    text, core = markdown_text(written(value)), cell.strip(WRAPPING)
    if not core:
        return _same_width(f" {text} ", cell.replace("\t", " ") if cell.isspace() else f" {text} ")
    before, _, after = cell.partition(core)
    if before.strip()[::-1] != after.strip():  # the marks wrap only a part of the text
        before, after = cell[: len(cell) - len(cell.lstrip())], cell[len(cell.rstrip()) :]
    return _same_width(before + text + after, cell)


def ascii_minus(digits: str) -> str:
    return digits.replace("\u2212", "-")


def _value(digits: str) -> float:
    return float(ascii_minus(digits).replace(",", ""))


def _same_width(new: str, old: str) -> str:
    core = new.strip(" ")
    left, right = map(len, new.partition(core)[::2])
    spare = wcwidth.width(old) - wcwidth.width(new)
    if left > max(right, 1):
        left = max(1, left + spare)
    elif right > 1 or old.isspace():
        right = max(1, right + spare)
    return " " * left + core + " " * right
