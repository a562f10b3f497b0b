"""Choosing which training points to keep."""

import numpy as np
lazy from numpy.typing import ArrayLike

from .arrays import MAX_STEPS, Indices, as_classes, require_within
from .distances import as_space, lengths
from .knn import majority
from .search import nearest_others


def wilson_edit(x: ArrayLike, labels: ArrayLike, k: int) -> Indices:
    """The rows whose label agrees with the vote of their k nearest other rows. This drops noise."""
    others = nearest_others(x, k)
    _, codes = as_classes(labels, len(others))
    return np.flatnonzero(majority(codes[others], np.ones(others.shape)) == codes)


def hart_condense(x: ArrayLike, labels: ArrayLike) -> Indices:
    """Rows on which 1-NN classifies all of x rightly (copies with two labels aside). This drops interiors.

    It starts from the first row and goes round and round, keeping each row that it gets wrong so far.
    """
    x = as_space(x, x).x
    n = len(x)
    require_within(n * x.size, MAX_STEPS, "steps for condensing")
    _, codes = as_classes(labels, n)
    kept, closest, distance = np.zeros(n, bool), np.zeros(n, np.intp), np.full(n, np.inf)
    row = 0
    while True:
        kept[row] = True
        to_row = lengths(x, x[row : row + 1])[0]
        nearer = (to_row < distance) | ((to_row == distance) & (row < closest))
        closest[nearer], distance[nearer] = row, to_row[nearer]
        wrong = np.flatnonzero((codes[closest] != codes) & ~kept)
        if not len(wrong):
            return np.flatnonzero(kept)
        row = int(wrong[np.searchsorted(wrong, row) % len(wrong)])
