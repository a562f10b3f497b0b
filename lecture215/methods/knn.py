"""k-nearest-neighbour regression and classification."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
lazy from numpy.typing import ArrayLike, NDArray

from .arrays import (
    MAX_CELLS,
    Floats,
    Indices,
    as_classes,
    as_count,
    as_positive,
    as_values,
    require_choice,
    require_within,
)
from .distances import Space, as_space
from .kernels import KERNELS
from .search import neighbours


def knn_regress(
    x: ArrayLike,
    y: ArrayLike,
    query: ArrayLike,
    k: int,
    *,
    metric: str = "euclidean",
    weights: str = "uniform",
    feature_weights: ArrayLike | None = None,
) -> Floats:
    """The weighted mean of y over each query's k neighbours, (m,)."""
    space = as_space(x, query, metric, feature_weights)
    y = as_values(y, "y", len(space.x))
    fit = np.empty(len(space.query))
    for rows, weight, indices in _weighted_neighbours(space, k, weights):
        fit[rows] = (weight * y[indices]).sum(axis=1) / weight.sum(axis=1)
    return fit


def knn_means(x: ArrayLike, y: ArrayLike, query: ArrayLike, ks: Iterable[int]) -> dict[int, Floats]:
    """Plain `knn_regress` for each of `ks`, from one search. With 0/1 labels as y: the vote shares."""
    space = as_space(x, query)
    y = as_values(y, "y", len(space.x))
    fits = {as_count(k, "k", len(y)): np.full(len(space.query), y.mean()) for k in ks}
    if searched := [k for k in fits if k < len(y)]:  # at k = n every point is a neighbour
        for rows, _, indices in neighbours(space, max(searched)):
            values = y[indices]
            for k in searched:
                fits[k][rows] = values[:, :k].mean(axis=1)
    return fits


def knn_classify(
    x: ArrayLike,
    labels: ArrayLike,
    query: ArrayLike,
    k: int,
    *,
    metric: str = "euclidean",
    weights: str = "uniform",
    feature_weights: ArrayLike | None = None,
    class_weights: Mapping[Any, float] | str | None = None,
) -> NDArray[Any]:
    """The label with the most votes among each query's k neighbours, (m,). The smallest wins a tie.

    `class_weights` multiplies a label's votes: a mapping, or "balanced" for 1 / the label's count.
    """
    space = as_space(x, query, metric, feature_weights)
    classes, codes = as_classes(labels, len(space.x))
    worth = _vote_worth(classes, codes, class_weights)
    winners = np.empty(len(space.query), np.intp)
    for rows, weight, indices in _weighted_neighbours(space, k, weights):
        winners[rows] = majority(codes[indices], weight * worth[indices])
    return classes[winners]


def vote_shares(
    x: ArrayLike,
    labels: ArrayLike,
    query: ArrayLike,
    k: int,
    *,
    metric: str = "euclidean",
    weights: str = "uniform",
    feature_weights: ArrayLike | None = None,
    class_weights: Mapping[Any, float] | str | None = None,
) -> tuple[NDArray[Any], Floats]:
    """The sorted classes (c,), and each one's share (m, c) of the votes that `knn_classify` counts."""
    space = as_space(x, query, metric, feature_weights)
    classes, codes = as_classes(labels, len(space.x))
    worth = _vote_worth(classes, codes, class_weights)
    require_within(len(space.query) * len(classes), MAX_CELLS, "shares to return")
    votes = np.empty((len(space.query), len(classes)))
    for rows, weight, indices in _weighted_neighbours(space, k, weights):
        votes[rows] = _tally(codes[indices], weight * worth[indices], len(classes))
    return classes, votes / votes.sum(axis=1, keepdims=True)


def knn_weights(x: ArrayLike, query: ArrayLike, k: int) -> Floats:
    """The matrix S (m, n) for which plain `knn_regress` is S @ y."""
    space = as_space(x, query)
    require_within(len(space.query) * len(space.x), MAX_CELLS, "weights to return")
    matrix = np.zeros((len(space.query), len(space.x)))
    for rows, weight, indices in _weighted_neighbours(space, k, "uniform"):
        matrix[rows[:, None], indices] = weight / k
    return matrix


def majority(codes: Indices, weight: Floats) -> Indices:
    """The code with the most weight in each row of (m, k). The smallest wins a tie, rounding aside."""
    ballot = None
    if codes.max() >= codes.shape[1]:  # more classes than voters: number each row's own classes instead
        order = codes.argsort(axis=1, kind="stable")
        ballot, weight = np.take_along_axis(codes, order, axis=1), np.take_along_axis(weight, order, axis=1)
        codes = (np.diff(ballot, prepend=ballot[:, :1]) > 0).cumsum(axis=1)
    votes = _tally(codes, weight, int(codes.max()) + 1)
    winners: Indices = (votes >= votes.max(axis=1, keepdims=True) * (1 - 1e-13)).argmax(axis=1)
    if ballot is None:
        return winners
    return ballot[np.arange(len(ballot)), (codes == winners[:, None]).argmax(axis=1)]


def _tally(codes: Indices, weight: Floats, classes: int) -> Floats:
    """The total weight of each code in each row, (m, classes)."""
    cells = codes + classes * np.arange(len(codes))[:, None]
    totals = np.bincount(cells.ravel(), weight.ravel(), len(codes) * classes)
    return np.asarray(totals, np.float64).reshape(-1, classes)


def _vote_worth(classes: NDArray[Any], codes: Indices, given: Mapping[Any, float] | str | None) -> Floats:
    """What each training row's vote is multiplied by, (n,)."""
    if given is None:
        return np.ones(len(codes))
    if not isinstance(given, Mapping):
        require_choice(given, "class_weights, unless a mapping,", ["balanced"])
        return 1 / np.bincount(codes)[codes]
    if unknown := given.keys() - classes.tolist():
        raise ValueError(f"class_weights names {unknown.pop()!r}, which is not among the labels")
    return np.array([as_positive(given.get(c, 1), f"the weight of {c!r}") for c in classes.tolist()])[codes]


def _weighted_neighbours(space: Space, k: int, weights: str) -> Iterator[tuple[Indices, Floats, Indices]]:
    """Yield (rows of the query, their neighbours' weights, their neighbours), a block at a time."""
    require_choice(weights, "weights", ["distance", *KERNELS])
    k = as_count(k, "k", len(space.x))
    spare = weights not in ("uniform", "distance") and k < len(space.x)
    for rows, distances, indices in neighbours(space, k, spare):
        near = distances[:, :k]
        if weights == "uniform":
            weight = np.ones_like(near)
        elif weights == "distance":  # 1/d relative to the nearest, so exact matches share all the weight
            weight = np.divide(near[:, :1], near, out=np.ones_like(near), where=near > 0)
        else:  # h reaches the next point out, so that the k-th still counts
            h = distances[:, -1:]
            h = np.where(np.isfinite(h) & spare, h, near[:, -1:] * (1 + 1 / k))
            weight = KERNELS[weights](near / np.where(h > 0, h, 1))
            weight[weight[:, 0] == 0] = 1  # all k are as far as the next point
        yield rows, weight, indices[:, :k]
