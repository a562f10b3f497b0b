"""Claims: sentences with a condition, and the columns that they read their numbers from."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal

type Verdict = tuple[bool, str]  # whether it holds, and the sentence
type Status = Literal["holds", "false", "undefined", "missing"]


@dataclass(frozen=True)
class Claim:
    id: str
    status: Status
    sentence: str
    file: str  # where to edit it
    line: int

    @property
    def text(self) -> str:
        """The sentence, marked unless it holds."""
        mark = {"holds": "", "false": "[거짓] "}.get(self.status, "[판정 불가] ")
        return mark + self.sentence


def judge(verdict: Callable[[], Verdict]) -> Claim:
    """Run a claim. One that reads an undefined value, or a row that is gone, neither holds nor is false."""
    name = verdict.__name__
    status: Status
    try:
        holds, sentence = verdict()
        status = "holds" if holds else "false"
    except ArithmeticError:
        status, sentence = "undefined", f"{name}: 필요한 값이 정의되지 않습니다."
    except KeyError as key:
        status, sentence = "missing", f"{name}: 인용하는 항목({key.args[0]})이 표에 없습니다."
    except ValueError as error:
        raise ValueError(f"claim {name}: {error}") from error
    return Claim(name, status, sentence, verdict.__code__.co_filename, verdict.__code__.co_firstlineno)


class Column(Mapping[Any, float]):
    """A column of numbers by row label. It runs along rising labels, or down the table if they are words."""

    def __init__(self, cells: Mapping[Any, float]) -> None:
        words = any(isinstance(label, str) for label in cells)
        self._cells: dict[Any, float] = dict(cells if words else sorted(cells.items()))

    def __getitem__(self, label: Any) -> float:
        if not math.isfinite(value := self._cells[label]):
            raise ArithmeticError(f"the value at {label} is undefined")
        return value

    def __iter__(self) -> Iterator[Any]:
        return iter(self._cells)

    def __len__(self) -> int:
        return len(self._cells)

    def lowest(self) -> Any:
        """The label of the lowest value."""
        return min(self, key=self.__getitem__)

    def rises(self) -> bool:
        return len(self) > 1 and all(a < b for a, b in pairwise(self.values()))

    def falls(self) -> bool:
        return len(self) > 1 and all(a > b for a, b in pairwise(self.values()))

    def is_u_shaped(self) -> bool:
        """Whether it falls to a lowest value that is at neither end, and rises from there."""
        values = list(self.values())
        turn = values.index(min(values))
        down, up = pairwise(values[: turn + 1]), pairwise(values[turn:])
        return 0 < turn < len(values) - 1 and all(a > b for a, b in down) and all(a < b for a, b in up)
