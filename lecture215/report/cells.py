"""What a cell can hold, and how it is written. A plain float has six decimals; NaN means undefined."""

import math
from itertools import count

type Cell = str | int | float

UNDEFINED = "정의 안 됨"


class Rounded(float):
    """A measurement shown with fewer decimals. It keeps its full value."""

    decimals: int


class Setting(Rounded):
    """A chosen value, such as a bandwidth. It gets as many decimals as it takes not to hide it."""


def rounded(value: float, decimals: int) -> Rounded:
    cell = Rounded(value)
    cell.decimals = decimals
    return cell


def setting(value: float, decimals: int = 0) -> Setting:
    cell = Setting(f"{value:.12g}")  # 3 * 0.1 is 0.3
    cell.decimals = decimals
    return cell


def written(cell: Cell, decimals: int | None = None) -> str:
    """The cell as text, with its own number of decimals unless `decimals` is given."""
    if isinstance(cell, str):
        return cell
    if not math.isfinite(cell):
        return UNDEFINED
    if decimals is None:
        decimals = cell.decimals if isinstance(cell, Rounded) else 6 if isinstance(cell, float) else 0
    if isinstance(cell, Setting):
        decimals = next(places for places in count(decimals) if round(cell, places) == cell)
    return f"{cell:z.{decimals}f}"
