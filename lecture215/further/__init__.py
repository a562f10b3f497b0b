"""This project's supplements: what the lecture states without measuring. Each is a script like a problem."""

from collections.abc import Sequence

import numpy as np

from ..report import Section, Table


def supplement(title: str, tables: list[Table]) -> Section:
    """A section whose titles say that it is not the textbook's."""
    for table in tables:
        table.title += " (보충)"
    return Section(f"{title} (교재의 표가 아닌, 이 프로젝트의 보충 자료)", tables)


def exponent(x: Sequence[float], y: Sequence[float]) -> float:
    """The p for which |y| goes as x^p: the slope on log axes."""
    return float(np.polyfit(np.log(x), np.log(np.abs(y)), 1)[0])
