"""Putting features on one scale."""

import numpy as np
lazy from numpy.typing import ArrayLike

from .arrays import EPS, Floats, as_pair


def deviations(x: Floats) -> Floats:
    """Each column's standard deviation (ddof 0); exactly 0 for a column that only rounding varies."""
    span = np.ptp(x, axis=0)
    varies = span > 4 * EPS * abs(x).max(axis=0)
    spread: Floats = ((x - x[0]) / np.where(varies, span, np.inf)).std(axis=0) * span
    return spread


def standardise(x: ArrayLike, *, by: ArrayLike | None = None) -> Floats:
    """x (n, d) divided by the deviations of `by` (itself by default), with no centring.

    A column that is constant in `by` becomes 0, so it adds nothing to distances.
    """
    by, x = as_pair(x if by is None else by, x)
    scale = deviations(by)
    return x / np.where(scale > 0, scale, np.inf)
