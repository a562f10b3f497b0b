"""Three fast ways to shortlist neighbours. `search.py` measures the shortlist and settles ties.

Each gives a function from queries (m, d) and a count c < n to the shortlist (m, c), and to a
floor (m,): no point left off the list is nearer than that.
"""

import sys
from collections.abc import Callable, Iterable

import numpy as np
lazy from scipy import spatial

from .arrays import BLOCK_CELLS, EPS, MAX_STEPS, Floats, Indices, blocks, require_within
from .distances import lengths, middle

type Shortlist = Callable[[Floats, int], tuple[Indices, Floats]]

MINKOWSKI = {"euclidean": 2, "manhattan": 1, "chebyshev": np.inf}


def fastest(x: Floats, queries: int, k: int, norm: str) -> Shortlist:
    """The way that suits this size of job. All three lead to the same neighbours."""
    n, d = x.shape
    steps = n * queries * (1 if norm == "euclidean" else d)
    repays_import = steps > (10**6 if "scipy.spatial" in sys.modules else 10**8)
    prunes = n >= max(2 ** (d + 5), 32 * k) and queries > 100
    if norm in MINKOWSKI and prunes and repays_import:
        return by_tree(x, norm)
    require_within(steps, MAX_STEPS, "steps for a search that has to visit every point")
    return by_product(x) if norm == "euclidean" else by_scan(x, norm)


def by_tree(x: Floats, norm: str) -> Shortlist:
    """SciPy's KD-tree: best for many points in few dimensions."""
    tree = spatial.KDTree(x, balanced_tree=False)

    def shortlist(query: Floats, count: int) -> tuple[Indices, Floats]:
        found, indices = tree.query(query, range(1, count + 1), p=MINKOWSKI[norm])
        return indices, found[:, -1] * (1 - 2.0**-40)  # the tree rounds in its own way

    return shortlist


def by_product(x: Floats) -> Shortlist:
    """|q|^2 - 2 q.x + |x|^2 as one matrix product, lowered by the most that rounding can add."""
    n, d = x.shape
    centre, margin = middle(x), 1 - 8 * (d + 4) * EPS
    x = x - centre
    right = np.vstack([-2 * x.T, np.ones(n), margin * np.vecdot(x, x)])
    cells = max(BLOCK_CELLS, min(2 * d * n, 2**22))  # wide products need more rows to run at full speed

    def shortlist(query: Floats, count: int) -> tuple[Indices, Floats]:
        query = query - centre
        left = np.column_stack([query, margin * np.vecdot(query, query), np.ones(len(query))])
        space = np.empty((min(len(query), max(1, cells // n)), n))
        squares = (
            np.matmul(left[b], right, out=space[: b.stop - b.start]) for b in blocks(len(left), n, cells)
        )
        indices, floor = _smallest(squares, n, count)
        return indices, np.sqrt(floor)

    return shortlist


def by_scan(x: Floats, norm: str) -> Shortlist:
    """Every distance, for the norms that no product gives."""

    def shortlist(query: Floats, count: int) -> tuple[Indices, Floats]:
        return _smallest((lengths(x, query[b], norm) for b in blocks(len(query), len(x))), len(x), count)

    return shortlist


def _smallest(parts: Iterable[Floats], n: int, count: int) -> tuple[Indices, Floats]:
    """The columns of each row's `count` smallest values, and a floor under its other values.

    Floats that are not negative sort as their bits do. Writing the column number into the lowest bits
    lets a plain partition, twice as fast as argpartition, carry it along. This overwrites `parts`.
    """
    columns, low_bits = np.arange(n), (1 << n.bit_length()) - 1
    heads = []
    for part in parts:
        keys = part.view(np.int64)
        keys &= ~low_bits
        keys |= columns
        keys.partition(count, axis=1)
        heads.append(keys[:, : count + 1].copy())
    keys = np.concatenate(heads)
    return keys[:, :count] & low_bits, np.maximum((keys[:, count] & ~low_bits).view(np.float64), 0)
