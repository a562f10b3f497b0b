"""Exact neighbour search. Of two points at one distance, the earlier row is the nearer."""

from collections.abc import Iterator
from typing import Any

import numpy as np
lazy from numpy.typing import ArrayLike, NDArray

from . import candidates
from .arrays import (
    MAX_CELLS,
    MAX_STEPS,
    Floats,
    Indices,
    as_count,
    blocks,
    refuse_rows,
    require_within,
)
from .distances import Space, as_space, lengths, middle


def nearest(
    x: ArrayLike,
    query: ArrayLike,
    k: int,
    *,
    metric: str = "euclidean",
    feature_weights: ArrayLike | None = None,
) -> tuple[Floats, Indices]:
    """The distances to each query's k nearest rows of x, and those rows: each (m, k), nearest first."""
    space = as_space(x, query, metric, feature_weights)
    shape = len(space.query), as_count(k, "k", len(space.x))
    require_within(shape[0] * shape[1], MAX_CELLS, "neighbours to return")
    distances, indices = np.empty(shape), np.empty(shape, np.intp)
    for rows, *found in neighbours(space, shape[1]):
        distances[rows], indices[rows] = found
    return distances, indices


def nearest_others(x: ArrayLike, k: int) -> Indices:
    """Each row's k nearest other rows, (n, k): its neighbours when it is left out."""
    _, indices = nearest(x, x, as_count(k, "k", len(np.atleast_1d(x)) - 1) + 1)
    other = indices != np.arange(len(indices))[:, None]
    other[other.all(axis=1), -1] = False  # k + 1 earlier copies of the row came before it
    return indices[other].reshape(-1, k)


def farthest(x: ArrayLike, query: ArrayLike) -> Floats:
    """The Euclidean distance from each query to its farthest row of x, (m,)."""
    space = as_space(x, query)
    require_within(len(space.x) * len(space.query), MAX_STEPS, "pairs of points")
    x, query = space.x - middle(space.x), space.query - middle(space.x)
    half_squares = np.vecdot(x, x) / 2
    far = np.concatenate([(half_squares - query[b] @ x.T).argmax(axis=1) for b in blocks(len(query), len(x))])
    return space.distances(lengths(space.x, space.query, among=far[:, None])[:, 0])


def neighbours(space: Space, k: int, spare: int = 0) -> Iterator[tuple[Indices, Floats, Indices]]:
    """Yield (rows of the query, their distances, their neighbours), a block at a time, in any order.

    A query is settled once its k-th neighbour is strictly nearer than every point off the shortlist.
    The others have a tie at the edge of the list, and are asked again with a longer one. `spare` more
    neighbours follow the k, and may be infinitely far.
    """
    needed, k = k, k + spare
    kept = _first_copies(space.x, k)
    x = space.x if len(kept) == len(space.x) else np.asfortranarray(space.x[kept])
    shortlist = candidates.fastest(x, len(space.query), k, space.norm)
    waiting, count = np.argsort(space.query[:, 0]), k + 1  # nearby queries visit the same memory
    while len(waiting):
        unsettled = []
        for block in blocks(len(waiting), min(count, len(x))):
            rows = waiting[block]
            query = space.query[rows]
            if count < len(x):
                among, floor = shortlist(query, count)
            else:
                among, floor = np.tile(np.arange(len(x)), (len(rows), 1)), np.full(len(rows), np.inf)
            found, among, floor = _ranked(space, query, lengths(x, query, space.norm, among), among, floor)
            done = (found[:, k - 1] < floor) | (count >= len(x))
            lost = np.isinf(found[:, needed - 1]) & np.isinf(floor)
            refuse_rows(lost, "query", f"shares a feature with fewer than k = {needed} rows of x", rows)
            unsettled.append(rows[~done])
            if done.any():
                yield rows[done], space.distances(found[done, :k]), kept[among[done, :k]]
        waiting, count = np.concatenate(unsettled), count * (2 if count == k + 1 else 4)


def _ranked(
    space: Space, query: Floats, found: Floats, among: Indices, floor: Floats
) -> tuple[Floats, Indices, Floats]:
    """Each query's shortlist in order of distance and then of row, and the floor that it must beat."""
    rows = (found[:, 1:] < found[:, :-1]).any(axis=1)  # a shortlist comes nearly in order
    _reorder(rows, found[rows].argsort(kind="stable"), found, among)
    if space.blur:  # a run of distances that only rounding separates takes the first one's value
        run = np.column_stack([np.zeros(len(found)), np.minimum(found, floor[:, None]), floor])
        slack = space.blur * (np.linalg.norm(query, axis=1, keepdims=True) + run[:, :-1])
        run = np.maximum.accumulate(np.where(np.diff(run) > slack, run[:, 1:], 0), axis=1)
        found, floor = run[:, :-1], run[:, -1]
    rows = (found[:, 1:] == found[:, :-1]).any(axis=1)
    _reorder(rows, np.lexsort((among[rows], found[rows])), among)
    return found, among, floor


def _reorder(rows: NDArray[np.bool], order: Indices, *arrays: NDArray[Any]) -> None:
    for array in arrays if len(order) else ():
        array[rows] = np.take_along_axis(array[rows], order, axis=1)


def _first_copies(x: Floats, k: int) -> Indices:
    """The rows that can be among k neighbours: of many copies of a point, only the first k."""
    first_feature = np.sort(x[:, 0])
    if not (first_feature[k:] == first_feature[:-k]).any():
        return np.arange(len(x))
    order = np.lexsort(x.T)
    surplus = (x[order[k:]] == x[order[:-k]]).all(axis=1)
    return np.delete(np.arange(len(x)), order[k:][surplus])
