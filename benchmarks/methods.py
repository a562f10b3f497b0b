"""The methods against scikit-learn, SciPy and statsmodels, imports left out."""

import sys
import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist
from sklearn import linear_model, neighbors, preprocessing
from statsmodels.nonparametric.kernel_regression import KernelReg

from lecture215 import methods as m
from lecture215 import sections
from lecture215.report import Cell, rounded

from . import peer
from .timing import medians, show

DIMENSIONS, SCALES, K = (1, 2, 10, 50), (1, 10, 100), 15

type Call = Callable[[Any, Any, Any], object]  # of x, y and the queries


def scipy_nearest(x: Any, _: Any, query: Any, metric: str = "euclidean") -> object:
    """The tree in few dimensions, and dense distances in many."""
    if x.shape[1] <= 10 and metric != "cosine":
        return KDTree(x).query(query, K, p=2 if metric == "euclidean" else 1)
    return [cdist(part, x, metric).argpartition(K)[:, :K] for part in np.array_split(query, 20)]


def kernel_reg(x: Any, y: Any, query: Any, kind: str) -> object:
    d = x.shape[1]
    return KernelReg(y, x, "c" * d, kind, bw=[0.4 * d**0.5] * d, rng=0).fit(query)


def local(x: Any, y: Any, query: Any, degree: int) -> object:
    return m.local_polynomial(x, y, query, 0.4 * x.shape[1] ** 0.5, degree=degree)


def classifier(x: Any, y: Any) -> Any:
    return neighbors.KNeighborsClassifier(K).fit(x, y > 0)


# By name: the training size in the lecture, the number of queries, ours, theirs.
CASES: dict[str, tuple[int, int, Call, Call]] = {
    "nearest": (600, 2000, lambda x, y, q: m.nearest(x, q, K), scipy_nearest),
    "nearest, manhattan": (
        *(600, 500, lambda x, y, q: m.nearest(x, q, K, metric="manhattan")),
        partial(scipy_nearest, metric="cityblock"),
    ),
    "nearest, cosine": (
        *(600, 500, lambda x, y, q: m.nearest(x, q, K, metric="cosine")),
        partial(scipy_nearest, metric="cosine"),
    ),
    "farthest": (400, 600, lambda x, y, q: m.farthest(x, q), lambda x, y, q: cdist(q, x).max(axis=1)),
    "knn_regress": (
        *(200, 2000, lambda x, y, q: m.knn_regress(x, y, q, K)),
        lambda x, y, q: neighbors.KNeighborsRegressor(K).fit(x, y).predict(q),
    ),
    "knn_classify": (
        600,
        2000,
        lambda x, y, q: m.knn_classify(x, y > 0, q, K),
        lambda x, y, q: classifier(x, y).predict(q),
    ),
    "vote_shares": (
        600,
        500,
        lambda x, y, q: m.vote_shares(x, y > 0, q, K),
        lambda x, y, q: classifier(x, y).predict_proba(q),
    ),
    "local_polynomial, 0": (200, 500, partial(local, degree=0), partial(kernel_reg, kind="lc")),
    "local_polynomial, 1": (200, 500, partial(local, degree=1), partial(kernel_reg, kind="ll")),
    "ridge": (
        200,
        2000,
        lambda x, y, q: m.ridge(x, y, q, 1),
        lambda x, y, q: linear_model.Ridge().fit(x, y).predict(q),
    ),
    "logistic_scores": (
        *(600, 2000, lambda x, y, q: m.logistic_scores(x, y > 0, q)),
        lambda x, y, q: linear_model.LogisticRegression(alpha=0, tol=1e-8).fit(x, y > 0).decision_function(q),
    ),
    "standardise": (
        *(400, 600, lambda x, y, q: m.standardise(q, by=x)),
        lambda x, y, q: preprocessing.StandardScaler(with_mean=False).fit(x).transform(q),
    ),
    "wilson_edit": (
        100,
        1,
        lambda x, y, q: m.wilson_edit(x, y > 0, K),
        lambda x, y, q: classifier(x, y).predict(None),
    ),
    "neighbourhood_components": (
        *(10, 1, lambda x, y, q: m.neighbourhood_components(x, y > 0)),
        lambda x, y, q: neighbors.NeighborhoodComponentsAnalysis().fit(x, y > 0),
    ),
}


def compared(ours: Callable[[], object], theirs: Callable[[], object]) -> tuple[float, float, float]:
    """Our milliseconds, how many times as long theirs takes, and the most MiB that we allocate."""
    tracemalloc.start()
    ours()
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    our_time, their_time = medians([ours, theirs], patience=1)
    return 1000 * our_time, their_time / our_time, peak


def main(names: list[str]) -> None:
    rng = np.random.default_rng()  # fresh data each time, so that nothing is tuned to it

    def measured(n: int, queries: int, d: int, *calls: Call) -> tuple[float, float, float]:
        x, query = rng.standard_t(8, (n, d)), rng.standard_t(8, (queries, d))
        y = np.sin(x[:, 0]) + rng.standard_normal(n)
        return compared(*(partial(call, x, y, query) for call in calls))

    if differing := peer.disagreements():
        raise SystemExit(f"the peer gives other values in {differing}")
    whole = {
        "the 13 tables": compared(lambda: list(map(sections.build, sections.PROBLEMS)), peer.tables),
        "nearest, 100000 points and queries, d = 2": measured(100_000, 100_000, 2, *CASES["nearest"][2:]),
    }
    rows: list[list[Cell]] = [
        [name, *(rounded(value, 1) for value in found)] for name, found in whole.items()
    ]
    show("jobs", "In one process", ("Job", "Our ms", "Theirs / ours", "Our peak MiB"), rows)
    rows = []
    for name in names or CASES:
        n, queries, *calls = CASES[name]
        for scale in SCALES:
            found = [measured(n * scale, queries, d, *calls) for d in DIMENSIONS]
            cells = [f"{ms:.1f} ({ratio:.1f})" for ms, ratio, _ in found]
            rows.append([name, n * scale, *cells, rounded(max(peak for *_, peak in found), 0)])
    header = ("Method", "Points", *(f"d = {d}" for d in DIMENSIONS), "Peak MiB")
    show("methods", "Our ms, and in brackets how many times as long theirs takes", header, rows)


if __name__ == "__main__":
    main(sys.argv[1:])
