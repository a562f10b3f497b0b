"""The methods against scikit-learn, SciPy and statsmodels, on ordinary data."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, stats
from scipy.spatial.distance import cdist
from sklearn import linear_model, metrics, neighbors
from statsmodels.nonparametric.kernel_regression import KernelReg

from lecture215 import methods as m
from lecture215.methods import components

rng = np.random.default_rng(215)
X, QUERY, Y = rng.normal(size=(300, 4)), rng.normal(size=(50, 4)), rng.normal(size=300)
LABELS = np.array(["가", "나", "다"])[(X[:, 0] + Y > 0).astype(int) + (X[:, 1] > 1)]


def assert_nearest(all_distances, found):
    order = np.argsort(all_distances.round(12), axis=1, kind="stable")[:, : found[1].shape[1]]
    assert_array_equal(found[1], order)
    assert_allclose(found[0], np.take_along_axis(all_distances, order, axis=1), atol=1e-12)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev", "cosine", "correlation"])
@pytest.mark.parametrize("k", [1, 7, 300])
def test_metrics_match_scipy(search_path, metric, k):
    expected = cdist(QUERY, X, metric.replace("manhattan", "cityblock"))
    assert_nearest(expected, m.nearest(X, QUERY, k, metric=metric))


def test_rarer_metrics_match_scipy_and_sklearn(search_path):
    weights, inverse = [1, 0, 3, 0.2], np.linalg.inv(np.cov(X.T))
    assert_nearest(cdist(QUERY, X, w=weights), m.nearest(X, QUERY, 9, feature_weights=weights))
    assert_nearest(cdist(QUERY, X, "mahalanobis", VI=inverse), m.nearest(X, QUERY, 9, metric="mahalanobis"))
    assert_nearest(cdist(QUERY > 0, X > 0, "hamming"), m.nearest(X > 0, QUERY > 0, 30, metric="hamming"))
    spearman = stats.spearmanr(QUERY, X, axis=1).statistic[: len(QUERY), len(QUERY) :]
    assert_nearest(1 - spearman, m.nearest(X, QUERY, 30, metric="rank"))
    x, query = np.where(X > 1, np.nan, X), np.where(QUERY > 1.5, np.nan, QUERY)
    assert_nearest(
        metrics.pairwise.nan_euclidean_distances(query, x), m.nearest(x, query, 9, metric="partial")
    )


def test_farthest_matches_scipy():
    assert_allclose(m.farthest(X + 1e6, QUERY + 1e6), cdist(QUERY, X).max(axis=1))


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("k", [1, 2, 6, 300])
def test_knn_matches_sklearn(weights, k):
    regressor = neighbors.KNeighborsRegressor(k, weights=weights).fit(X, Y)
    assert_allclose(m.knn_regress(X, Y, QUERY, k, weights=weights), regressor.predict(QUERY))
    classifier = neighbors.KNeighborsClassifier(k, weights=weights).fit(X, LABELS)
    assert_array_equal(m.knn_classify(X, LABELS, QUERY, k, weights=weights), classifier.predict(QUERY))
    classes, shares = m.vote_shares(X, LABELS, QUERY, k, weights=weights)
    assert_array_equal(classes, classifier.classes_)
    assert_allclose(shares, classifier.predict_proba(QUERY))


def test_many_classes_match_sklearn():
    labels = np.arange(300) % 23
    expected = neighbors.KNeighborsClassifier(8).fit(X, labels).predict(QUERY)
    assert_array_equal(m.knn_classify(X, labels, QUERY, 8), expected)


def test_means_and_weights_are_plain_regression():
    for k, fit in m.knn_means(X, Y, QUERY, [1, 5, 300]).items():
        assert_allclose(fit, m.knn_regress(X, Y, QUERY, k))
        assert_allclose(fit, m.knn_weights(X, QUERY, k) @ Y)


def test_kernel_weights_reach_the_next_neighbour():
    fit = m.knn_regress([1, 2, 4], [10, 20, 99], [0], 2, weights="triangular")
    assert fit == pytest.approx([(0.75 * 10 + 0.5 * 20) / 1.25])


def test_class_weights_multiply_votes():
    x, labels = [0, 1, 2, 9], ["a", "a", "b", "a"]
    assert m.knn_classify(x, labels, [0], 3, class_weights={"b": 2.5}) == ["b"]
    assert_allclose(m.vote_shares(x, labels, [0], 3, class_weights="balanced")[1], [[0.4, 0.6]])


@pytest.mark.parametrize(("degree", "kind"), [(0, "lc"), (1, "ll")])
@pytest.mark.parametrize("d", [1, 3])
def test_local_polynomial_matches_statsmodels(degree, kind, d):
    x, query = X[:, :d], QUERY[:, :d]
    expected = KernelReg(Y, x, "c" * d, kind, bw=[0.7] * d, rng=0).fit(query)[0]
    assert_allclose(m.local_polynomial(x, Y, query, 0.7, degree=degree), expected)
    assert_allclose(m.local_weights(x, query, 0.7, degree=degree) @ Y, expected)


@pytest.mark.parametrize(
    ("kernel", "shape"),
    [("epanechnikov", lambda u: 1 - u**2), ("triangular", lambda u: 1 - u), ("uniform", lambda u: u <= 1)],
)
@pytest.mark.parametrize("degree", [0, 1, 2])
def test_compact_kernels_match_polyfit(kernel, shape, degree):
    x, query = X[:, 0], np.linspace(-2, 2, 9)
    expected = [np.polyfit(x - q, Y, degree, w=np.maximum(shape(abs(x - q)), 0.0) ** 0.5)[-1] for q in query]
    assert_allclose(m.local_polynomial(x, Y, query, 1, degree=degree, kernel=kernel), expected)


@pytest.mark.parametrize("degree", [0, 1, 2])
@pytest.mark.parametrize("h", [0.02, 0.3, 5])
def test_many_queries_on_a_line_get_the_fits_of_their_weights(degree, h):
    x, query = X[:, 0] + 1e6, np.random.default_rng(0).uniform(-4, 4, 3000) + 1e6
    expected = m.local_weights(x, query, h, degree=degree) @ Y
    assert_allclose(m.local_polynomial(x, Y, query, h, degree=degree), expected, rtol=1e-9, atol=1e-10)


def test_effective_count_runs_from_one_to_all():
    assert_allclose(m.effective_count(X, QUERY, 1e-4), 1)
    assert_allclose(m.effective_count(X, QUERY, 1e6), len(X))


def test_linear_models_match_sklearn():
    expected = linear_model.Ridge(alpha=30).fit(X, Y).predict(QUERY)
    assert_allclose(m.ridge(X, Y, QUERY, 30), expected)
    assert_allclose(m.ridge_weights(X, QUERY, 30) @ Y, expected)
    labels = LABELS == "가"
    model = linear_model.LogisticRegression(alpha=0, solver="newton-cholesky", tol=1e-12).fit(X, labels)
    assert_allclose(m.logistic_scores(X, labels, QUERY), model.decision_function(QUERY), atol=1e-8)


def test_scores_match_sklearn():
    predicted, truth = X[:, 0] > 0.5, LABELS == "나"
    assert m.recall(predicted, truth) == pytest.approx(metrics.recall_score(truth, predicted))
    assert m.precision(predicted, truth) == pytest.approx(metrics.precision_score(truth, predicted))


def test_shortcut_equals_a_refit_for_ridge():
    refit = m.loo_refit(lambda x, y, query: m.ridge(x, y, query, 3), X, Y)
    assert_allclose(m.loo_shortcut(m.ridge_weights(X, X, 3), Y), refit)


def test_components_gradient_and_result():
    codes, start = np.unique(LABELS, return_inverse=True)[1], np.linspace(-1, 1, 8)
    slope = optimize.approx_fprime(start, lambda flat: components._loss(flat.reshape(2, 4), X, codes, 0.1)[0])
    assert_allclose(components._loss(start.reshape(2, 4), X, codes, 0.1)[1].ravel(), slope, atol=1e-6)
    labels = X[:, 0] + X[:, 1] > 0
    ours = m.neighbourhood_components(X, labels, rank=1)[0]
    theirs = neighbors.NeighborhoodComponentsAnalysis(1, random_state=0).fit(X, labels).components_[0]
    assert cdist([ours], [theirs, -theirs], "cosine").min() < 0.01
    diagonal = m.neighbourhood_components(X, labels, diagonal=True)
    assert_array_equal(diagonal, np.diag(diagonal.diagonal()))


def test_wilson_editing_keeps_what_sklearn_predicts_when_left_out():
    agrees = neighbors.KNeighborsClassifier(5).fit(X, LABELS).predict(None) == LABELS
    assert_array_equal(m.wilson_edit(X, LABELS, 5), np.flatnonzero(agrees))
    assert_array_equal(m.wilson_edit([0] * 5, [1, 1, 1, 1, 0], 2), [0, 1, 2, 3])


def test_condensed_set_is_small_and_classifies_everything():
    labels = X[:, 0] > 0
    kept = m.hart_condense(X, labels)
    assert len(kept) < len(X) / 3
    assert_array_equal(m.knn_classify(X[kept], labels[kept], X, 1), labels)


def test_one_hyperplane_joins_points_as_often_as_their_angle_says():
    x, planes = np.array([[1, 0], [-1, 0]]), np.random.default_rng(0)
    shared = [m.hash_candidates(x, [[1, 1]], bits=1, tables=1, rng=planes)[0] for _ in range(1000)]
    assert_allclose(np.mean(shared, axis=0), [0.75, 0.25], atol=0.04)


@pytest.mark.parametrize(
    "call",
    [
        lambda x: m.nearest(x, x, 1, metric="hamming"),
        lambda x: m.nearest(x, x, 1000),
        lambda x: m.local_polynomial(x, x, x, 1),
        lambda x: m.knn_weights(x, x, 1),
        lambda x: m.neighbourhood_components(x, x),
        lambda x: m.hart_condense(x, x),
    ],
)
def test_oversized_work_is_refused(call):
    with pytest.raises(ValueError, match=r"too large.*the limit is"):
        call(np.arange(200_000.0))


@pytest.mark.parametrize("decimals", [0, 9])
def test_large_search_has_bounded_memory_even_with_copies(decimals):
    x, query = np.random.default_rng(0).normal(size=(2, 100_000, 2)).round(decimals)
    tracemalloc.start()
    found = m.nearest(x, query, 15)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 60 * 2**20
    assert_nearest(cdist(query[:20], x), [part[:20] for part in found])
