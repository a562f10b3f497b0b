"""What the methods accept: input checks, size limits, and the blocks that bound memory."""

import math
from collections.abc import Collection, Iterator
from numbers import Integral, Real
from typing import Any

import numpy as np
lazy from numpy.typing import ArrayLike, NDArray

type Floats = NDArray[np.float64]
type Indices = NDArray[np.intp]

EPS = 2.0**-52  # the relative spacing of float64
MAX_STEPS = 2 * 10**10  # for work that visits every (query, point) pair: a minute or two
MAX_CELLS = 10**8  # for a matrix that is held whole: 800 MB
BLOCK_CELLS = 2**16  # a block of this many floats stays in the processor's cache

# glibc hands freed blocks back to the system until it has freed a large one, and fetching them again cost a
# third of the five problems' time. This array is never touched, so it takes neither time nor memory.
np.empty(2**21)


def as_points(array: ArrayLike, name: str, *, missing: bool = False) -> Floats:
    """`array` as finite floats of shape (n, d). Shape (n,) is one feature; `missing` lets NaN in."""
    try:
        given = np.atleast_1d(array)
        points = np.asarray(
            given.astype(np.float64, casting="unsafe" if given.dtype == object else "same_kind")
        )
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must hold real numbers in rows of equal length: {error}") from None
    if points.ndim > 2 or points.size == 0:
        raise ValueError(f"{name} has shape {points.shape}: it needs at least one row, as (n, d) or (n,)")
    if given.dtype.kind in "iu":
        refuse_rows((given > 2**53) | (given < -(2**53)), name, "has an integer too large for float64")
    if hasattr(array, "mask") and isinstance(array, np.ma.MaskedArray):
        points[np.ma.getmaskarray(array)] = np.nan
    refuse_rows(np.isinf(points), name, "has an infinity")
    if not missing:
        refuse_rows(np.isnan(points), name, "has a missing value (NaN)")
    return points.reshape(len(points), -1)


def as_pair(x: ArrayLike, query: ArrayLike, *, missing: bool = False) -> tuple[Floats, Floats]:
    """Training points (n, d) and queries (m, d) of one width."""
    x, query = as_points(x, "x", missing=missing), as_points(query, "query", missing=missing)
    if x.shape[1] != query.shape[1]:
        raise ValueError(
            f"x has {x.shape[1]} features but query has {query.shape[1]}: give each query as one row"
        )
    return x, query


def as_values(array: ArrayLike, name: str, length: int) -> Floats:
    """`array` as `length` finite floats."""
    values = as_points(array, name)
    if values.shape != (length, 1):
        raise ValueError(f"{name} must have {length} values in one column, but has shape {np.shape(array)}")
    return values[:, 0]


def as_classes(labels: ArrayLike, length: int) -> tuple[NDArray[Any], Indices]:
    """The sorted distinct labels, and each row's position among them."""
    if isinstance(labels, list | tuple) and (len(set(map(type, labels))) > 1 or tuple in map(type, labels)):
        labels = np.fromiter(labels, object)  # or NumPy would turn [1, "a"] into text, and tuples into rows
    labels = np.asarray(labels)
    if labels.shape != (length,):
        raise ValueError(f"labels must have {length} values, one per row, but has shape {labels.shape}")
    refuse_rows(labels != labels, "labels", "has a missing value (NaN)")
    try:
        return np.unique(labels, return_inverse=True)
    except TypeError as error:
        raise ValueError(f"labels must be comparable, as the smallest wins an even vote: {error}") from None


def as_count(value: object, name: str, most: float = math.inf, *, least: int = 1) -> int:
    """`value` as a whole number from `least` to `most`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not least <= int(value) <= most:
        span = f"of at least {least}" if math.isinf(most) else f"from {least} to {most}"
        raise ValueError(f"{name} must be a whole number {span}, not {value!r}")
    return int(value)


def as_positive(value: object, name: str) -> float:
    """`value` as a finite number above zero."""
    if not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise ValueError(f"{name} must be a finite number above 0, not {value!r}")
    return float(value)


def require_choice(value: object, name: str, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}")


def require_within(size: float, limit: int, what: str) -> None:
    if size > limit:
        raise ValueError(f"too large: {size:.3g} {what}, and the limit is {limit:.3g}; use fewer points")


def refuse_rows(bad: NDArray[np.bool], name: str, fault: str, rows: Indices | None = None) -> None:
    """Refuse the first row in which `bad` is true anywhere. `rows` numbers the rows of a block."""
    if bad.any():
        first = np.nonzero(bad)[0][0]
        raise ValueError(f"row {first if rows is None else rows[first]} of {name} {fault}")


def blocks(length: int, width: int, cells: int = BLOCK_CELLS) -> Iterator[slice]:
    """Cut `length` rows of `width` cells each into slices of about `cells` cells."""
    step = max(1, cells // width)
    return (slice(start, min(start + step, length)) for start in range(0, length, step))
