"""The global models that neighbours are compared with: ridge and logistic regression."""

import numpy as np
lazy from numpy.typing import ArrayLike

from .arrays import EPS, MAX_CELLS, Floats, as_pair, as_values, refuse_rows, require_within
from .scaling import standardise


def sigmoid(score: Floats) -> Floats:
    probability: Floats = np.exp(-np.logaddexp(0, -score))
    return probability


def ridge(x: ArrayLike, y: ArrayLike, query: ArrayLike, penalty: float) -> Floats:
    """Predictions (m,) that minimise sum residual^2 + penalty * |slopes|^2. The intercept is free."""
    left, right = _ridge_factors(x, query, penalty)
    fit: Floats = left @ (right @ as_values(y, "y", right.shape[1]))
    return fit


def ridge_weights(x: ArrayLike, query: ArrayLike, penalty: float) -> Floats:
    """The matrix S (m, n) for which `ridge` is S @ y."""
    left, right = _ridge_factors(x, query, penalty)
    require_within(len(left) * right.shape[1], MAX_CELLS, "weights to return")
    matrix: Floats = left @ right
    return matrix


def _ridge_factors(x: ArrayLike, query: ArrayLike, penalty: float) -> tuple[Floats, Floats]:
    """The queries' design (m, d + 1), and the map (d + 1, n) from y to the intercept and slopes."""
    if not 0 <= penalty < np.inf:
        raise ValueError(f"penalty must be a finite number of at least 0, not {penalty!r}")
    x, query = _centred(x, query)
    n, d = x.shape
    stacked = np.vstack([x, np.sqrt(penalty) * np.eye(d)])
    scale = np.maximum(abs(stacked).max(axis=0), 1e-300)
    u, spread, axes = np.linalg.svd(stacked / scale, full_matrices=False)
    if spread[-1] <= len(stacked) * EPS * spread[0]:
        raise ValueError("no single line fits: a feature of x is constant, or follows from the others")
    slopes = axes.T / spread @ u[:n].T
    return np.column_stack([np.ones(len(query)), query / scale]), np.vstack([np.full(n, 1 / n), slopes])


def logistic_scores(x: ArrayLike, labels: ArrayLike, query: ArrayLike) -> Floats:
    """The log-odds of label 1 at each query (m,), by unpenalised logistic regression with an intercept.

    Separable classes have no best fit; the first one that separates them is returned.
    """
    x, query = _centred(x, query)
    y = as_values(labels, "labels", len(x))
    refuse_rows((y != 0) & (y != 1), "labels", "is neither 0 nor 1")
    design, asked = (np.column_stack([np.ones(len(p)), standardise(p, by=x)]) for p in (x, query))
    signed = design * (2 * y - 1)[:, None]
    beta = np.zeros(design.shape[1])
    for _ in range(100):  # Newton's method
        margin = signed @ beta
        wrong = sigmoid(-margin)
        gradient = signed.T @ wrong
        step = np.linalg.lstsq(signed.T * (wrong * (1 - wrong)) @ signed, gradient)[0]
        if margin.min() > 0 or gradient @ step < 1e-20 * len(y):
            return np.asarray(asked @ beta)
        loss = np.logaddexp(0, -margin).sum()
        while np.logaddexp(0, -signed @ (beta + step)).sum() > loss * (1 + 1e-12):
            step /= 2
        beta += step
    raise ValueError("logistic regression did not converge: the classes are all but separable")


def _centred(x: ArrayLike, query: ArrayLike) -> tuple[Floats, Floats]:
    """Both sets less the mean of x. Subtracting a row first leaves a constant column exactly 0."""
    x, query = as_pair(x, query)
    x, query = x - x[0], query - x[0]
    return x - x.mean(axis=0), query - x.mean(axis=0)
