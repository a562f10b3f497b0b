"""Weighted least squares for weights that span more than float64 can hold.

With a narrow Gaussian, the second-nearest point may weigh exp(-1000) of the nearest and still decide
the slope. Elimination that pivots on the weighted entries (Peters and Wilkinson's method) gives each term
a point of its own and zeros at all heavier points. Only ratios of weights that are in range remain.
"""

import numpy as np
lazy from numpy.typing import NDArray

from .arrays import Floats

CANCELLED = 1e-11  # an entry that elimination shrinks by this factor is rounding error


def graded_weights(basis: Floats, logs: Floats, target: Floats) -> tuple[Floats, NDArray[np.bool]]:
    """Weights on y (m, n) that give each fit's value at `target`, and which of the m fits are unique.

    `basis` is (m, terms, n), the log weights `logs` are (m, n), and `target` is (m, terms).
    """
    m, terms, _ = basis.shape
    each = np.arange(m)
    table = np.concatenate([basis * np.isfinite(logs)[:, None], target[..., None]], axis=2)
    basis, target = table[..., :-1], table[..., -1]  # views: the target is eliminated with the points
    sizes = abs(basis)
    weighted, single = np.empty_like(basis), np.ones(m, bool)
    for j in range(terms):
        term = basis[:, j]
        term[abs(term) <= CANCELLED * sizes[:, j]] = 0
        with np.errstate(divide="ignore"):
            pivot = (logs + 2 * np.log(abs(term))).argmax(axis=1)
        single &= term[each, pivot] != 0
        table[:, j] /= np.where(single, term[each, pivot], np.inf)[:, None]
        factors = basis[each, j + 1 :, pivot][..., None]
        table[:, j + 1 :] -= factors * table[:, j, None]
        sizes[:, j + 1 :] += abs(factors * term[:, None])
        weighted[:, j] = term * np.exp(np.clip(logs - logs[each, pivot, None], -600, 600))
    gram = basis @ weighted.mT
    gram[~single] = np.eye(terms)
    return (np.linalg.solve(gram, target[..., None]).mT @ weighted)[:, 0], single
