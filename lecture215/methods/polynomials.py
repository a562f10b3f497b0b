"""From kernel weights to the weights on y of a local line or parabola, by weighted least squares."""

import math
from itertools import combinations_with_replacement

import numpy as np
lazy from numpy.typing import NDArray

from .arrays import Floats, Indices, blocks
from .distances import TOP_EXPONENT
from .graded import graded_weights

FAINTEST = -300  # lower log weights are raised to this, as exp is four times slower where it underflows
WORST_CONDITION = 1e5  # normal equations lose about this factor of their 16 digits


def polynomial_weights(
    x: Floats, query: Floats, weights: Floats, logs: Floats | None, degree: int
) -> tuple[Floats, NDArray[np.bool]]:
    """Weights on y (m, n), and which of the m fits are unique. `logs` has the true size of raised weights."""
    fitted, hard = _normal_equations(x, query, weights, degree)
    single = np.ones(len(query), bool)
    for block in blocks(len(hard), len(x) * math.comb(x.shape[1] + degree, degree)):
        rows = hard[block]
        with np.errstate(divide="ignore"):
            graded = np.log(weights[rows]) if logs is None else logs[rows]
        origins = x[graded.argmax(axis=1), None]
        basis, target = (_basis(points, origins, degree) for points in (x, query[rows, None]))
        fitted[rows], single[rows] = graded_weights(basis, graded, target[..., 0])
    return fitted, single


def _normal_equations(x: Floats, query: Floats, weights: Floats, degree: int) -> tuple[Floats, Indices]:
    """Weights on y the quick way, and the rows where that is too ill-conditioned to trust."""
    basis, target = (_basis(points, query[len(query) // 2], degree) for points in (x, query))
    gram = np.empty((len(query), len(basis), len(basis)))
    for j, term in enumerate(basis):
        gram[:, j, : j + 1] = gram[:, : j + 1, j] = (weights * term) @ basis[: j + 1].T
    scale = np.sqrt(np.maximum(np.diagonal(gram, axis1=1, axis2=2), 1e-300))
    gram /= scale[:, :, None] * scale[:, None, :]
    spectrum = np.linalg.eigvalsh(gram)
    faint = scale**2 < math.exp(FAINTEST + 60) * np.vecdot(basis, basis)
    hard = (spectrum[:, 0] * WORST_CONDITION <= spectrum[:, -1]) | faint.any(axis=1)
    gram[hard], scale[hard] = np.eye(len(basis)), 1
    solution = np.linalg.solve(gram, (target.T / scale)[..., None])[..., 0] / scale
    fitted = solution @ basis
    fitted *= weights
    return fitted, np.flatnonzero(hard)


def _basis(points: Floats, origin: Floats, degree: int) -> Floats:
    """The monomials of (points - origin) up to `degree`, one to a row: (..., n, d) gives (..., terms, n)."""
    offsets = list(np.moveaxis((points - origin) * 2.0**-TOP_EXPONENT, -1, 0))
    squares = [a * b for a, b in combinations_with_replacement(offsets, 2)] if degree == 2 else []
    return np.stack([np.ones_like(offsets[0]), *offsets, *squares], axis=-2)
