"""The 13 measured tables, written the natural way on scikit-learn and statsmodels.

Only the data come from lecture215. `tables` gives each table's numbers, row by row.
"""

from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import mean_squared_error as mse
from sklearn.metrics import pairwise_distances, recall_score
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import StandardScaler
from statsmodels.nonparametric.kernel_regression import KernelReg

from lecture215 import problem1, problem2, problem3, problem4, problem5, sections
from lecture215.data import SEED, Sample, with_noise_features

type Tables = dict[str, list[Any]]


def score(s: Sample, k: int, **options: str) -> Any:
    return KNeighborsClassifier(k, **options).fit(s.x, s.y).score(s.query, s.truth)


def first() -> Tables:
    s, noise = problem1.CURVE.draw(SEED), problem1.CURVE.noise
    models = {k: KNeighborsRegressor(k).fit(s.x, s.y) for k in (*problem1.KS, len(s.x))}
    training = {k: mse(s.y, model.predict(s.x)) for k, model in models.items()}
    return {
        "k_sweep": [(training[k], mse(s.truth, model.predict(s.query))) for k, model in models.items()],
        "degrees_of_freedom": [(len(s.x) / k, training[k], noise**2 * (1 - 1 / k)) for k in problem1.KS],
    }


def second() -> Tables:
    s, k = problem2.SQUARE.draw(SEED), problem2.K
    scaling, noise = [], []
    for scale in problem2.SCALES:
        wide = problem2.stretched(s, scale)
        before, after = (
            score(wide, k),
            score(wide.map(StandardScaler(with_mean=False).fit(wide.x).transform), k),
        )
        scaling.append((before, after, after - before))
    s = s.map(StandardScaler(with_mean=False).fit_transform)
    for _, noisy in with_noise_features(s, problem2.NOISE_FEATURES, SEED):
        distances = pairwise_distances(noisy.query, noisy.x)
        noise.append((score(noisy, k), distances.min(axis=1).mean(), distances.max(axis=1).mean()))
    metrics = [score(s, k, metric=metric) for metric, _ in problem2.METRICS.values()]
    return {"scaling": scaling, "metrics": metrics, "noise_features": noise}


def third() -> Tables:
    s, edges = problem3.CURVE.draw(SEED), problem3.CURVE.edges

    def smooth(query: Any, h: float, kind: str = "lc") -> Any:
        return KernelReg(s.y, s.x, "c", kind, bw=[h], rng=0).fit(query)[0]

    def count(h: float) -> Any:
        weights = rbf_kernel(s.x, gamma=0.5 / h**2)
        return np.mean(weights.sum(axis=1) ** 2 / (weights**2).sum(axis=1))

    kernel = {h: smooth(s.query, h) for h in problem3.SEARCH_BANDWIDTHS}
    knn = {float(k): KNeighborsRegressor(k).fit(s.x, s.y).predict(s.query) for k in problem3.SEARCH_KS}
    best = [
        min((mse(s.truth, fit), knob, mse(s.truth[edges], fit[edges])) for knob, fit in fits.items())
        for fits in (knn, kernel)
    ]
    at_edges = [
        [mse(s.truth[edges], smooth(s.query[edges], h, kind)) for kind in ("lc", "ll")]
        for h in problem3.EDGE_BANDWIDTHS
    ]
    return {
        "bandwidth_sweep": [
            (mse(s.y, smooth(s.x, h)), mse(s.truth, kernel[h]), count(h)) for h in problem3.BANDWIDTHS
        ],
        "best_of_each": list(zip(*best, strict=True)),
        "boundary_bias": [(flat, sloped, flat / sloped) for flat, sloped in at_edges],
    }


def fourth() -> Tables:
    s = problem4.LOGISTIC.draw(SEED)
    path = np.linspace([-problem4.PATH_SPAN, 0], [problem4.PATH_SPAN, 0], problem4.PATH_POINTS)
    models = {k: KNeighborsClassifier(k).fit(s.x, s.y) for k in problem4.KS}
    shares = {k: model.predict_proba(s.query)[:, 1] for k, model in models.items()}
    truth, logistic = problem4.LOGISTIC.probability(s.query), LogisticRegression(alpha=0, tol=1e-8)
    return {
        "probabilities": [(np.mean((p > 0.5) == s.truth), mse(truth, p), k + 1) for k, p in shares.items()],
        "boundary_flips": [np.diff(model.predict(path)).sum() for model in models.values()],
        "versus_logistic": [
            (score(shape, problem4.K), logistic.fit(shape.x, shape.y).score(shape.query, shape.truth))
            for shape in problem4.shaped_samples(SEED).values()
        ],
    }


def fifth() -> Tables:
    imbalance = []
    for s in problem5.IMBALANCE.draw(SEED).values():
        predicted = KNeighborsClassifier(problem5.K).fit(s.x, s.y).predict(s.query)
        imbalance.append((np.mean(predicted == s.truth), recall_score(s.truth, predicted), np.mean(~s.truth)))
    reduction = [
        (len(pair[0].x), *(score(s, min(problem5.K, len(s.x))) for s in pair))
        for _, *pair in problem5.reductions(SEED)
    ]
    return {"imbalance": imbalance, "data_reduction": reduction}


def tables() -> Tables:
    return first() | second() | third() | fourth() | fifth()


def disagreements() -> list[str]:
    """The ids of the measured tables in which the two ways differ by more than rounding."""
    theirs = tables()
    ours = {
        table.id: [cell for row in table.rows for cell in row[1:] if not isinstance(cell, str)]
        for name in sections.PROBLEMS
        for table in sections.build(name).tables
        if table.measured
    }
    return [name for name, cells in ours.items() if not np.allclose(cells, np.ravel(theirs[name]), 0, 1e-7)]


if __name__ == "__main__":
    print(tables())
