"""Two ways to look at fewer points, written to be counted and not to be fast: a KD-tree and hashing."""

import heapq
import math
from typing import NamedTuple

import numpy as np
lazy from numpy.typing import ArrayLike, NDArray

from .arrays import MAX_CELLS, Indices, as_count, as_pair, require_within


class Node(NamedTuple):
    row: int
    axis: int
    below: Node | None
    above: Node | None


def counted_search(x: ArrayLike, query: ArrayLike, k: int = 1) -> tuple[Indices, Indices]:
    """Each query's k neighbours (m, k) from a KD-tree, and how many distances that took (m,).

    The tree has one point per node, and splits at the median of each feature in turn.
    """
    x, query = as_pair(x, query)
    k = as_count(k, "k", len(x))
    if len(x) < 2 ** (x.shape[1] + 5):
        require_within(len(x) * len(query), MAX_CELLS, "pairs for a tree that cannot prune")
    points, features = x.tolist(), x.T.tolist()

    def grow(rows: list[int], axis: int) -> Node | None:
        if not rows:
            return None
        rows.sort(key=features[axis].__getitem__)
        half, following = len(rows) // 2, (axis + 1) % len(features)
        return Node(rows[half], axis, grow(rows[:half], following), grow(rows[half + 1 :], following))

    def visit(node: Node, asked: list[float], best: list[tuple[float, int]]) -> int:
        """Improve the max-heap `best` from this subtree, and return the number of nodes visited."""
        row, axis, below, above = node
        heapq.heappushpop_max(best, (math.dist(asked, points[row]), row))
        offset = asked[axis] - points[row][axis]
        near, far = (below, above) if offset < 0 else (above, below)
        count = 1 + (visit(near, asked, best) if near else 0)
        return count + (visit(far, asked, best) if far and abs(offset) <= best[0][0] else 0)

    root = grow(list(range(len(x))), 0)
    assert root is not None
    heaps = [[(math.inf, len(x))] * k for _ in query]
    counts = [visit(root, asked, best) for asked, best in zip(query.tolist(), heaps, strict=True)]
    return np.array([[row for _, row in sorted(best)] for best in heaps]), np.array(counts)


def hash_candidates(
    x: ArrayLike, query: ArrayLike, *, bits: int, tables: int, rng: np.random.Generator
) -> NDArray[np.bool]:
    """Which points share a bucket with each query in any of `tables` hash tables, (m, n).

    A point's bucket is the side it lies on of each of `bits` random hyperplanes through the mean of x.
    """
    x, query = as_pair(x, query)
    require_within(len(x) * len(query), MAX_CELLS, "pairs to return")
    powers = 1 << np.arange(as_count(bits, "bits", 31), dtype=np.int32)
    x, query = x - x.mean(axis=0), query - x.mean(axis=0)
    shared = np.zeros((len(query), len(x)), bool)
    for _ in range(as_count(tables, "tables")):
        normals = rng.standard_normal((x.shape[1], bits))
        shared |= ((query @ normals > 0) @ powers)[:, None] == (x @ normals > 0) @ powers
    return shared
