"""Gaussian local fits in one dimension, with one exponential per point for a whole group of queries.

In units of h and from a group's centre, a query at a gives a point at b the weight exp(-b^2 / 2) exp(ab),
up to a factor that cancels. So the power series of exp(ab) turns a group's sums of exp(-b^2 / 2) b^r into
any of its queries' weighted sums. With |a| <= 1/2, the terms left out are below 1e-19.
"""

import numpy as np

from .arrays import Floats, blocks

TERMS = 24


def gaussian_fits(x: Floats, y: Floats, query: Floats, h: float, degree: int) -> Floats:
    """The fit at each query (m,); NaN where the series would lose digits or save no time."""
    fit = np.full(len(query), np.nan)
    _, first, group = np.unique((query - query.min()) // h, return_index=True, return_inverse=True)
    if 4 * len(first) > len(query):
        return fit
    centres = query[first] - (query[first] - query.min()) % h + h / 2
    sums = np.empty((len(centres), TERMS + 2 * degree, 2))  # by group and r: without y, and with it
    factors = np.column_stack([np.ones(len(y)), y])
    for block in blocks(len(centres), len(x)):
        b = np.clip((x - centres[block, None]) / h, -30, 30)
        term = np.exp(-0.5 * b**2)
        for r in range(sums.shape[1]):
            sums[block, r] = term @ factors
            term *= b
    for block in blocks(len(query), 2 * TERMS):
        a, own = (query[block] - centres[group[block]]) / h, sums[group[block]]
        series = np.vander(a, TERMS, increasing=True) / np.maximum(np.arange(TERMS), 1.0).cumprod()
        moments = np.stack([np.vecmat(series, own[:, r : r + TERMS]) for r in range(2 * degree + 1)], axis=1)
        gram = moments[:, np.add.outer(range(degree + 1), range(degree + 1)), 0]
        spectrum = np.linalg.eigvalsh(gram) if degree else gram[:, 0]
        sound = (spectrum[:, 0] > np.maximum(1e-3, 1e-4 * spectrum[:, -1])) & (abs(a) < 0.51)
        gram, sides = gram[sound], moments[sound, : degree + 1, 1:]
        coefficients = np.linalg.solve(gram, sides) if degree else sides / gram
        fit[block][sound] = np.vecdot(coefficients[..., 0], np.vander(a[sound], degree + 1, increasing=True))
    return fit
