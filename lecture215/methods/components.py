"""Neighbourhood components analysis: learning the L for which |L(a - b)| is a good distance."""

import numpy as np
lazy from numpy.typing import ArrayLike
lazy from scipy import optimize

from .arrays import MAX_CELLS, Floats, Indices, as_classes, as_count, as_points, as_positive, require_within
from .scaling import deviations


def neighbourhood_components(
    x: ArrayLike,
    labels: ArrayLike,
    *,
    rank: int | None = None,
    diagonal: bool = False,
    penalty: float = 0.02,
) -> Floats:
    """L (rank, d), full by default, that maximises the chance of picking a neighbour with one's own label.

    Use it as `x @ L.T`. The penalty, on |L|^2 for standardised features, gives the search an end point:
    without it L grows for ever and learns the noise.
    """
    x = as_points(x, "x")
    n, d = x.shape
    require_within(4 * as_count(n, "the number of rows of x", least=2) ** 2, MAX_CELLS, "cells for all pairs")
    _, codes = as_classes(labels, n)
    penalty = as_positive(penalty, "penalty")
    if rank is not None and diagonal:
        raise ValueError("a diagonal L has no rank to choose: give rank or diagonal, not both")
    rank = d if rank is None else as_count(rank, "rank", d)
    scale = np.where(deviations(x) > 0, deviations(x), np.inf)
    x = (x - x.mean(axis=0)) / scale
    free = np.eye(d) if diagonal else 1.0

    def descend(start: Floats) -> Floats:
        def objective(flat: Floats) -> tuple[float, Floats]:
            value, gradient = _loss(flat.reshape(-1, d), x, codes, penalty)
            return value, (gradient * free).ravel()

        options = {"ftol": 0, "gtol": 1e-8, "maxiter": 5000}
        found = optimize.minimize(objective, start.ravel(), jac=True, method="L-BFGS-B", options=options)
        if abs(found.jac).max() > 1e-6:
            raise ValueError("neighbourhood components analysis did not converge: raise the penalty")
        return np.reshape(found.x, (-1, d))

    matrix = descend(np.eye(d) / np.sqrt(d))
    if rank < d:  # start again from the directions that the full matrix stretches most
        _, stretch, directions = np.linalg.svd(matrix)
        matrix = descend(stretch[:rank, None] * directions[:rank])
    return matrix / scale


def _loss(matrix: Floats, x: Floats, codes: Indices, penalty: float) -> tuple[float, Floats]:
    """The penalty less the mean chance of a right pick, and its gradient with respect to L."""
    z = x @ matrix.T
    pick = z @ (2 * z.T) - np.vecdot(z, z)  # -|z_i - z_j|^2, but for a constant in each row
    np.fill_diagonal(pick, -np.inf)
    pick -= pick.max(axis=1, keepdims=True)
    np.exp(pick, out=pick)
    pick /= pick.sum(axis=1, keepdims=True)
    pull = pick * (codes[:, None] == codes)
    right = pull.sum(axis=1)
    pull -= pick * right[:, None]
    spread = pull.sum(axis=0)[:, None] * z - pull @ z - pull.T @ z
    return penalty * np.sum(matrix**2) - right.mean(), 2 * penalty * matrix + 2 * spread.T @ x / len(x)
