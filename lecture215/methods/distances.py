"""The metrics. Each is one of five norms, taken after a change of coordinates."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
lazy from numpy.typing import ArrayLike
lazy from scipy import stats

from .arrays import EPS, Floats, Indices, as_pair, as_values, refuse_rows, require_choice
from .scaling import deviations

NORMS = ("euclidean", "manhattan", "chebyshev", "hamming", "partial")
ANGLES = ("cosine", "correlation", "rank")
METRICS = (*NORMS, *ANGLES, "mahalanobis")
TOP_EXPONENT = 400  # a Space scales its largest coordinate to just under 2 to this power


@dataclass(frozen=True)
class Space:
    """Points and queries in coordinates where the metric is `norm`."""

    x: Floats
    query: Floats
    norm: str
    unit: float  # what a length of 1 here is in the caller's coordinates
    angular: bool  # the points lie on the unit sphere, where 1 - cosine is half the squared chord
    blur: float  # the relative rounding error of the coordinates; distances this close are ties

    def distances(self, lengths: Floats) -> Floats:
        """The metric's values for `lengths` measured in this space."""
        return (lengths * self.unit) ** 2 / 2 if self.angular else lengths * self.unit


def as_space(
    x: ArrayLike, query: ArrayLike, metric: str = "euclidean", feature_weights: ArrayLike | None = None
) -> Space:
    require_choice(metric, "metric", METRICS)
    x, query = as_pair(x, query, missing=metric == "partial")
    blur = 16 * EPS
    if feature_weights is not None:
        if metric != "euclidean":
            raise ValueError(f"feature_weights work with the euclidean metric, not with {metric}")
        weights = as_values(feature_weights, "feature_weights", x.shape[1])
        refuse_rows(weights < 0, "feature_weights", "is negative")
        x, query = ((points - middle(x)) * np.sqrt(weights) for points in (x, query))
    elif metric == "mahalanobis":
        whitening, condition = _whitening(x)
        x, query = ((points - middle(x)) @ whitening for points in (x, query))
        blur *= condition
    elif metric in ANGLES:
        x, query = _directions(x, "x", metric), _directions(query, "query", metric)
    else:
        blur = 0
    # Scaling by a power of two is exact, and keeps squares of 1e200 and of 1e-200 within range.
    largest = max(np.fmax.reduce(abs(points), axis=None, initial=0) for points in (x, query))
    unit = 1.0 if metric == "hamming" else 2.0 ** max(int(np.frexp(largest)[1]) - TOP_EXPONENT, -1000)
    norm = metric if metric in NORMS else "euclidean"
    return Space(np.divide(x, unit, order="F"), query / unit, norm, unit, metric in ANGLES, blur)


def middle(x: Floats) -> Floats:
    """Each column's middle value, among a thousand rows at most: a centre that outliers do not move."""
    some = x[:: 1 + len(x) // 1000]
    return np.partition(some, len(some) // 2, axis=0)[[len(some) // 2]]


def lengths(x: Floats, query: Floats, norm: str = "euclidean", among: Indices | None = None) -> Floats:
    """The norm of each query minus each point: (m, n), or (m, c) for the points `among` (m, c)."""
    gaps, d = _gaps(x, query, among), x.shape[1]
    match norm:
        case "euclidean":
            return np.sqrt(squares(x, query, among))
        case "manhattan":
            return _fold(np.add, (np.abs(gap, out=gap) for gap in gaps))
        case "chebyshev":
            return _fold(np.maximum, (np.abs(gap, out=gap) for gap in gaps))
        case "hamming":
            return np.asarray(_fold(np.add, (np.not_equal(gap, 0, out=gap) for gap in gaps)) / d)
        case _:  # partial: the shared features scaled up to all d; infinite when two rows share none
            total, shared = _fold(np.add, (np.stack([np.fmax(gap**2, 0), ~np.isnan(gap)]) for gap in gaps))
            scaled: Floats = np.divide(total * d, shared, out=np.full(total.shape, np.inf), where=shared > 0)
            return np.sqrt(scaled)


def squares(x: Floats, query: Floats, among: Indices | None = None) -> Floats:
    """Squared Euclidean `lengths`."""
    return _fold(np.add, (np.square(gap, out=gap) for gap in _gaps(x, query, among)))


def _gaps(x: Floats, query: Floats, among: Indices | None) -> Iterator[Floats]:
    """The differences in each feature. Taking them first, and in order, gives every search the same bits."""
    for feature, asked in zip(x.T, query.T, strict=True):
        yield (feature if among is None else feature.take(among)) - asked[:, None]


def _fold(combine: np.ufunc, parts: Iterator[Floats]) -> Floats:
    total = next(parts)
    for part in parts:
        combine(total, part, out=total)
    return total


def _directions(points: Floats, name: str, metric: str) -> Floats:
    """Rows scaled to length 1: as they are for cosine, centred for correlation, ranked first for rank."""
    if metric == "rank":
        points = stats.rankdata(points, axis=1)
    if metric != "cosine":
        points = points - points[:, :1]  # makes a constant row exactly zero, which its mean would not
        points -= points.mean(axis=1, keepdims=True)
    largest = abs(points).max(axis=1, keepdims=True)
    fault = "is all zero" if metric == "cosine" else "is constant"
    refuse_rows(largest == 0, name, f"{fault}, so its {metric} distance is undefined")
    points = points / largest
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    return points


def _whitening(x: Floats) -> tuple[Floats, float]:
    """W such that x @ W has the identity as its sample covariance, and how much W magnifies errors."""
    n, d = x.shape
    scale = deviations(x)
    if n > d and scale.all():
        shifted = (x - x[0]) / scale
        _, spread, axes = np.linalg.svd(shifted - shifted.mean(axis=0), full_matrices=False)
        if spread[-1] > 8 * EPS * np.sqrt(n * d) * abs(x / scale).max():
            return axes.T / spread / scale[:, None] * np.sqrt(n - 1), spread[0] / spread[-1]
    raise ValueError("the covariance of x is singular: a feature is constant, or follows from the others")
