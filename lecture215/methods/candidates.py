"""Three fast ways to shortlist neighbours. `search.py` measures the shortlist and settles ties.

Each gives a function from queries (m, d) and a count c < n to the shortlist (m, c), and to a
floor (m,): no point left off the list is nearer than that. So a rough shortlist costs no precision.
"""

import sys
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
lazy from numpy.typing import NDArray
lazy from scipy import spatial

from .arrays import BLOCK_CELLS, MAX_STEPS, Floats, Indices, blocks, require_within
from .distances import TOP_EXPONENT, lengths, middle

type Shortlist = Callable[[Floats, int], tuple[Indices, Floats]]

MINKOWSKI = {"euclidean": 2, "manhattan": 1, "chebyshev": np.inf}
SHRINK = 2.0 ** (40 - TOP_EXPONENT)  # so that a Space's coordinates fit float32 even when squared
SCIPY_ROUNDING = 1 - 2.0**-40  # it adds the features up in its own order


def fastest(x: Floats, queries: int, k: int, norm: str) -> Shortlist:
    """The way that suits this size of job. All three lead to the same neighbours."""
    n, d = x.shape
    steps = n * queries * (1 if norm == "euclidean" else d)
    repays_import = steps > (10**6 if "scipy.spatial" in sys.modules else 2 * 10**8)
    prunes = n >= max(2 ** (d + 5), 32 * k) and queries > 100
    if norm in MINKOWSKI and prunes and repays_import:
        return by_tree(x, norm)
    require_within(steps, MAX_STEPS, "steps for a search that has to visit every point")
    return by_product(x, k) if norm == "euclidean" else by_scan(x, norm, compiled=repays_import)


def by_tree(x: Floats, norm: str) -> Shortlist:
    """SciPy's KD-tree: best for many points in few dimensions."""
    tree = spatial.KDTree(x, balanced_tree=False)

    def shortlist(query: Floats, count: int) -> tuple[Indices, Floats]:
        found, indices = tree.query(query, range(1, count + 1), p=MINKOWSKI[norm])
        return indices, found[:, -1] * SCIPY_ROUNDING

    return shortlist


def by_product(x: Floats, k: int) -> Shortlist:
    """|q|^2 - 2 q.x + |x|^2 as one matrix product, lowered by the most that rounding can add."""
    n, d = x.shape
    centre = middle(x)
    right = np.ones((d + 2, n))  # the rows are x, 1 and |x|^2
    points = np.subtract(x.T, centre.T, out=right[:d])
    points *= SHRINK
    right[-1] = np.einsum("ij,ij->j", points, points)
    cells = max(BLOCK_CELLS, min(2 * d * n, 2**22))  # wide products need more rows to run at full speed

    def shortlist(query: Floats, count: int) -> tuple[Indices, Floats]:
        # float32 is twice as fast, and has bits enough for a first try at a few thousand points.
        kind = np.finfo(np.float32 if n < 2**13 and count <= k + 1 and d < 100 else np.float64)
        query, margin = (query - centre) * SHRINK, 1 - 2 * (d + 4) * float(kind.eps)
        underflow = 2.0**26 * float(kind.tiny)  # the most that it can add
        lowered = margin * np.vecdot(query, query) - underflow
        left = np.column_stack([-2 * query, lowered, np.full(len(query), margin)]).astype(kind.dtype)
        narrow = right.astype(kind.dtype, copy=False)
        indices, floor = _smallest((left[b] @ narrow for b in blocks(len(left), n, cells)), n, count)
        return indices, np.sqrt(floor) / SHRINK

    return shortlist


def by_scan(x: Floats, norm: str, *, compiled: bool = False) -> Shortlist:
    """Every distance, for the norms that no product gives; `compiled` takes them from SciPy if it has them."""
    name = {"manhattan": "cityblock", "chebyshev": "chebyshev"}.get(norm) if compiled else None
    x = np.ascontiguousarray(x) if name else x

    def shortlist(query: Floats, count: int) -> tuple[Indices, Floats]:
        parts = (query[b] for b in blocks(len(query), len(x)))
        found = (spatial.distance.cdist(part, x, name) if name else lengths(x, part, norm) for part in parts)
        indices, floor = _smallest(found, len(x), count)
        return indices, floor * SCIPY_ROUNDING

    return shortlist


def _smallest(parts: Iterable[NDArray[Any]], n: int, count: int) -> tuple[Indices, Floats]:
    """The columns of each row's `count` smallest values, and a floor under its other values.

    Floats that are not negative sort as their bits do. Writing the column number into the lowest bits
    lets a plain partition, twice as fast as argpartition, carry it along. This overwrites `parts`.
    """
    columns, low_bits = np.arange(n), (1 << n.bit_length()) - 1
    heads = []
    for part in parts:
        keys = part.view(f"i{part.itemsize}")
        columns = columns.astype(keys.dtype, copy=False)
        keys &= ~low_bits
        keys |= columns
        keys.partition(count, axis=1)
        heads.append(np.sort(keys[:, : count + 1]))
    keys = np.concatenate(heads)
    floor = (keys[:, count] & ~low_bits).view(f"f{keys.itemsize}")
    return (keys[:, :count] & low_bits).astype(np.intp), np.maximum(floor, 0, dtype=np.float64)
