"""The one table model behind every output."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from .cells import Cell
from .claims import Claim, Column, Verdict, judge


@dataclass
class Table:
    """The first cell of a row is its label."""

    id: str
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    _: KW_ONLY
    widths: Sequence[int] = ()  # the least width of each column in plain text
    left: Sequence[int] = (0,)  # the columns that are aligned left
    descriptive: Sequence[int] = ()  # the columns whose words are typed, not computed
    note: str = ""  # explains the table; anything that could turn false belongs in a claim
    errata: Sequence[int] = ()
    claims: list[Claim] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.rows = [[_native(cell) for cell in row] for row in self.rows]
        for row in self.rows:
            if len(row) != len(self.header):
                raise ValueError(
                    f"table {self.id} has {len(self.header)} columns, but this row does not: {row}"
                )

    @property
    def measured(self) -> bool:
        return any(not isinstance(cell, str) for row in self.rows for cell in row)

    @property
    def sentences(self) -> list[str]:
        """What stands under the table."""
        numbers = ", ".join(map(str, self.errata))
        pointer = numbers and f"교재의 이 표는 정오표 {numbers}번과 함께 보세요: lecture215 errata"
        return [text for text in (self.note, *(claim.text for claim in self.claims), pointer) if text]

    def columns(self, *numbers: int) -> list[Column]:
        """The columns at these positions, for claims to read."""
        rows: Sequence[Sequence[Any]] = self.rows
        return [Column({row[0]: row[number] for row in rows}) for number in numbers]

    def claim(self, verdict: Callable[[], Verdict]) -> None:
        """A decorator: judge the function now, and put its sentence under this table."""
        self.claims.append(judge(verdict))


@dataclass
class Section:
    """What one script computes."""

    title: str
    tables: list[Table]
    id: str = ""  # the script's name, which sections.build fills in

    @property
    def claims(self) -> list[Claim]:
        return [claim for table in self.tables for claim in table.claims]


def _native(cell: Any) -> Cell:
    """NumPy's scalars as Python's own, which JSON takes and which refuse to divide by zero."""
    native: Cell = cell.item() if hasattr(cell, "item") else cell
    return native
