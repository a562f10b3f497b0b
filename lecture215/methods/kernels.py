"""Kernels, as functions of u = distance / h. Each is 1 at u = 0: constant factors cancel in a fit."""

from collections.abc import Callable

import numpy as np

from .arrays import Floats

KERNELS: dict[str, Callable[[Floats], Floats]] = {
    "gaussian": lambda u: np.exp(-0.5 * u**2),  # h is the standard deviation
    "epanechnikov": lambda u: 1 - np.minimum(u, 1) ** 2,  # h is the half-width, here and below
    "triangular": lambda u: 1 - np.minimum(u, 1),
    "uniform": lambda u: np.where(u <= 1, 1.0, 0.0),
}
