"""Scores, and leave-one-out residuals."""

from collections.abc import Callable

import numpy as np
lazy from numpy.typing import ArrayLike

from .arrays import Floats, as_points, as_values, refuse_rows


def mse(predicted: ArrayLike, truth: ArrayLike) -> float:
    """The mean squared error."""
    values = as_points(predicted, "predicted").ravel()
    return float(np.mean((values - as_values(truth, "truth", len(values))) ** 2))


def accuracy(predicted: ArrayLike, truth: ArrayLike) -> float:
    """The share of equal labels; NaN (undefined) when there are none."""
    predicted, truth = np.asarray(predicted), np.asarray(truth)
    if predicted.shape != truth.shape:
        raise ValueError(f"predicted has shape {predicted.shape} but truth has {truth.shape}")
    return float(np.mean(predicted == truth)) if truth.size else np.nan


def recall(predicted: ArrayLike, truth: ArrayLike) -> float:
    """The share of true positives that were found; NaN (undefined) when there are none."""
    positive = np.asarray(truth) == 1
    return accuracy(np.asarray(predicted)[positive], positive[positive])


def precision(predicted: ArrayLike, truth: ArrayLike) -> float:
    """The share of positive answers that were right; NaN (undefined) when there are none."""
    return recall(truth, predicted)


def loo_shortcut(weights: ArrayLike, y: ArrayLike) -> Floats:
    """Leave-one-out residuals (n,) from a smoother's matrix (n, n): residual / (1 - own weight).

    Exact for local polynomials and ridge. For kNN it gives the result of k - 1 neighbours.
    """
    others = as_points(weights, "weights")
    if others.shape[0] != others.shape[1]:
        raise ValueError(f"weights must be square, one row per training point, but has shape {others.shape}")
    y = as_values(y, "y", len(others))
    own = others.diagonal().copy()
    refuse_rows(abs(1 - own) < 1e-9, "weights", "puts all its weight on the point itself")
    return np.asarray((y - others @ y) / (1 - own))


def loo_refit(predict: Callable[[Floats, Floats, Floats], Floats], x: ArrayLike, y: ArrayLike) -> Floats:
    """Leave-one-out residuals (n,) from really refitting `predict(x, y, query)` without each point."""
    x = as_points(x, "x")
    y = as_values(y, "y", len(x))
    fits = [predict(np.delete(x, i, axis=0), np.delete(y, i), x[i : i + 1]) for i in range(len(x))]
    return y - np.concatenate(fits)
