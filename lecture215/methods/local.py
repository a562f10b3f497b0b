"""Local polynomial regression: at each query, a least-squares fit weighted by a kernel of distance."""

import math
from collections.abc import Iterator

import numpy as np
lazy from numpy.typing import ArrayLike

from .arrays import (
    BLOCK_CELLS,
    MAX_CELLS,
    MAX_STEPS,
    Floats,
    Indices,
    as_count,
    as_positive,
    as_values,
    blocks,
    refuse_rows,
    require_choice,
    require_within,
)
from .distances import Space, as_space, lengths, squares
from .kernels import KERNELS
from .polynomials import FAINTEST, polynomial_weights
from .series import gaussian_fits


def local_polynomial(
    x: ArrayLike,
    y: ArrayLike,
    query: ArrayLike,
    bandwidth: float,
    *,
    degree: int = 0,
    kernel: str = "gaussian",
) -> Floats:
    """The local fit of degree 0 (Nadaraya-Watson), 1 or 2 at each query, (m,)."""
    space = as_space(x, query)
    y = as_values(y, "y", len(space.x))
    fit = np.full(len(space.query), np.nan)
    h = _checked(space, bandwidth, degree, kernel)
    if kernel == "gaussian" and space.x.shape[1] == 1:
        fit = gaussian_fits(space.x[:, 0], y, space.query[:, 0], h, degree)
    for rows, weights in _smoother(space, bandwidth, degree, kernel, np.flatnonzero(np.isnan(fit))):
        fit[rows] = weights @ y / weights.sum(axis=1)
    return fit


def local_weights(
    x: ArrayLike, query: ArrayLike, bandwidth: float, *, degree: int = 0, kernel: str = "gaussian"
) -> Floats:
    """The matrix S (m, n) for which `local_polynomial` is S @ y."""
    space = as_space(x, query)
    require_within(len(space.query) * len(space.x), MAX_CELLS, "weights to return")
    matrix = np.empty((len(space.query), len(space.x)))
    for rows, weights in _smoother(space, bandwidth, degree, kernel):
        matrix[rows] = weights / weights.sum(axis=1, keepdims=True)
    return matrix


def effective_count(x: ArrayLike, query: ArrayLike, bandwidth: float) -> Floats:
    """How many points share each query's Gaussian weight: (sum w)^2 / sum w^2, (m,)."""
    space = as_space(x, query)
    count = np.empty(len(space.query))
    for rows, weights in _smoother(space, bandwidth, 0, "gaussian"):
        count[rows] = weights.sum(axis=1) ** 2 / np.vecdot(weights, weights)
    return count


def _checked(space: Space, bandwidth: float, degree: int, kernel: str) -> float:
    """Refuse bad options and too much work. Returns h in the space's unit, such that (d / h)^2 is finite."""
    require_choice(kernel, "kernel", KERNELS)
    n, d = space.x.shape
    terms = math.comb(d + as_count(degree, "degree", 2, least=0), d)
    require_within(n * len(space.query) * (d + terms**2 // 16), MAX_STEPS, "steps for the local fits")
    require_within(n * terms, MAX_CELLS, "cells for the polynomial's terms")
    return min(max(as_positive(bandwidth, "bandwidth") / space.unit, 2.0**-90), 2.0**500)


def _smoother(
    space: Space, bandwidth: float, degree: int, kernel: str, only: Indices | None = None
) -> Iterator[tuple[Indices, Floats]]:
    """Yield (rows of the query, their weights on y up to a factor per row), a block at a time."""
    h, (n, d) = _checked(space, bandwidth, degree, kernel), space.x.shape
    only = np.arange(len(space.query)) if only is None else only
    order = only[space.query[only, 0].argsort()]  # a block of nearby queries can share one origin
    for block in blocks(len(order), n, max(BLOCK_CELLS, min(8 * d * degree * n, 2**20))):
        rows = order[block]
        query = space.query[rows]
        if kernel == "gaussian":  # relative to the nearest point, which cannot underflow
            logs = squares(space.x, query)
            logs -= logs.min(axis=1, keepdims=True)
            logs *= -0.5 / h**2
            weights = np.exp(np.maximum(logs, FAINTEST))
        else:
            weights, logs = KERNELS[kernel](lengths(space.x, query) / h), None
            refuse_rows(~weights.any(axis=1), "query", f"has an empty window at h = {bandwidth}", rows)
        if degree:
            weights, single = polynomial_weights(space.x, query, weights, logs, degree)
            fault = f"has no single fit of degree {degree} at h = {bandwidth}: too few distinct points"
            refuse_rows(~single, "query", fault, rows)
        yield rows, weights
