"""Inputs that break other implementations, each with its right result."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lecture215 import methods as m

pytestmark = pytest.mark.usefixtures("search_path")
PADDING = 1000 + np.arange(40.0)  # far points, so that a shortlist leaves something out


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev", "mahalanobis", "partial"])
def test_earlier_row_wins_a_distance_tie(metric):
    for x, y in ([2, 6], [10, 30]), ([6, 2], [10, 30]), ([2, 6, *PADDING], [10, 30, *PADDING]):
        assert m.knn_regress(x, y, 4, 1, metric=metric) == [10]


def test_ties_survive_a_change_of_coordinates():
    assert m.nearest([0.5, 6, 2], [4], 2, feature_weights=[3])[1].tolist() == [[1, 2]]
    multiples = np.outer([7, 3, 1, 0.1, 11], [1, 2, 4])
    for metric in "cosine", "correlation", "rank":
        assert m.nearest(multiples, [[3, 1, 2]], 3, metric=metric)[1].tolist() == [[0, 1, 2]]


def test_copies_come_in_row_order():
    x = np.tile([[0, 0], [1, 1], [2, 0]], (300, 1))
    assert m.nearest(x, [[1, 1], [1, -1]], 4)[1].tolist() == [[1, 4, 7, 10], [0, 2, 3, 5]]


def test_even_vote_goes_to_the_smallest_label():
    assert m.knn_classify([0, 1], ["b", "a"], [0], 2) == ["a"]
    assert m.knn_classify(range(9), [8, 7, 7, 8, 1, 2, 3, 4, 5], [0], 4) == [7]
    assert m.knn_classify([2, 3, -6], [1, 0, 0], [0], 3, weights="distance") == [0]  # 1/2 = 1/3 + 1/6


def test_labels_keep_their_type():
    assert m.knn_classify([0, 5], [(1, "a"), (0, "b")], [1, 4], 1).tolist() == [(1, "a"), (0, "b")]
    assert m.knn_classify([0, 5], ["참", "거짓"], [4], 1) == ["거짓"]


def test_exact_matches_share_the_inverse_distance_weight():
    assert m.knn_regress([3, 3, 4], [2, 6, 100], 3, 3, weights="distance") == [4]


@pytest.mark.parametrize("kernel", ["gaussian", "epanechnikov", "triangular"])
def test_kernel_weights_never_all_vanish(kernel):
    assert m.knn_regress([-1, 1, 1], [2, 4, 9], 0, 2, weights=kernel) == pytest.approx([3])
    assert m.knn_regress([0, 0, 0], [2, 4, 9], 0, 2, weights=kernel) == pytest.approx([3])
    assert m.knn_regress([5], [2], 0, 1, weights=kernel) == pytest.approx([2])


@pytest.mark.parametrize("padding", [[], PADDING])
def test_large_offsets_lose_nothing(padding):
    distances, indices = m.nearest([1e9, 1e9 + 3, *padding], [1e9 + 2], 2)
    assert (distances.tolist(), indices.tolist()) == ([[1, 2]], [[1, 0]])


@pytest.mark.parametrize("unit", [2.0**-700, 2.0**700])
def test_squares_neither_overflow_nor_underflow(unit):
    assert_array_equal(m.nearest([[3 * unit, 4 * unit], [0, unit]], [[0, 0]], 2)[0], [[unit, 5 * unit]])
    assert m.local_polynomial([0, unit], [2, 8], unit / 4, unit, degree=1) == pytest.approx([3.5])
    assert_allclose(m.standardise([0, 2 * unit]), [[0], [2]])


def test_small_integers_do_not_wrap():
    assert m.nearest(np.uint8([10]), np.uint8([26]), 1)[0] == [[16]]


@pytest.mark.parametrize("h", [0.1, 1e-9, 1e-300])
def test_gaussian_weights_that_underflow(h):
    assert_allclose(m.local_polynomial([0, 10], [2, 8], [4, 5], h), [2, 5])
    assert_allclose(m.local_polynomial([0, 10, 50], [2, 8, 99], [0, 4, 5], h, degree=1), [2, 4.4, 5])
    assert_allclose(m.local_polynomial([1, 1, 2, 4, 90], [0, 2, 4, 16, 0], [1.2], h, degree=2), [1.44])


@pytest.mark.parametrize("h", [0.002, 0.02, 0.2, 1e6])
def test_local_line_equals_exact_arithmetic(h):
    rng = np.random.default_rng(1)
    x, y, query = rng.random(30), rng.normal(size=30), np.linspace(-0.02, 1.02, 9)

    def exact(q):
        logs = -0.5 * ((x - q) / h) ** 2 / np.log(2)
        logs = np.maximum(
            logs - np.sort(logs)[-2], -2000
        )  # two points fix a line; far lighter ones cannot move it
        w = [Fraction(2 ** (log % 1)) * Fraction(2) ** int(log // 1) for log in logs]
        u, v = [Fraction(a) - Fraction(q) for a in x], list(map(Fraction, y))
        s0, s1, s2 = (sum(a * b**p for a, b in zip(w, u, strict=True)) for p in range(3))
        return float(sum(a * (s2 - s1 * b) * c for a, b, c in zip(w, u, v, strict=True)) / (s0 * s2 - s1**2))

    assert_allclose(m.local_polynomial(x, y, query, h, degree=1), list(map(exact, query)), rtol=1e-8)


def test_constant_column_adds_nothing_to_distances():
    x = np.column_stack([np.full(400, 0.1), np.arange(400)])
    x[7, 0] = 0.3 - 0.2  # 0.1 but for rounding
    assert_array_equal(m.standardise(x)[:, 0], 0)
    assert_allclose(m.standardise([[0.2, 5]], by=x), [[0, 5 / x[:, 1].std()]])


def test_logistic_regression_on_shifted_and_separable_data():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(200, 2))
    labels = rng.random(200) < m.sigmoid(x[:, 0])
    assert_allclose(m.logistic_scores(x + 100, labels, x + 100), m.logistic_scores(x, labels, x), atol=1e-9)
    scores = m.logistic_scores(x, x[:, 0] > 0, x)
    assert np.isfinite(scores).all()
    assert_array_equal(scores > 0, x[:, 0] > 0)
    assert np.isfinite(m.logistic_scores([0, 1, 1, 2], [0, 0, 1, 1], [0, 2])).all()


def test_recall_without_positives_is_undefined():
    assert np.isnan(m.recall([1, 0], [0, 0]))


LINE, NAN = [[0, 0], [1, 2], [2, 4]], np.nan
REFUSALS = [
    ("row 0 of query has an empty", lambda: m.local_polynomial([0, 10], [2, 8], 4, 1, kernel="epanechnikov")),
    (
        "row 0 of query has no single fit",
        lambda: m.local_polynomial([1, 1, 5], [4, 6, 9], 1.5, 1, degree=1, kernel="uniform"),
    ),
    ("no single fit", lambda: m.local_polynomial(np.multiply(LINE, 0.1), [1, 2, 3], [[1, 1]], 1, degree=1)),
    ("no single fit", lambda: m.local_polynomial([0.1, 0.7, 0.7], [1, 2, 3], [0.3], 1, degree=2)),
    ("row 0 of x is all zero", lambda: m.nearest(LINE, [[1, 1]], 1, metric="cosine")),
    ("row 0 of query is constant", lambda: m.nearest([[1, 2, 3]], [[0.1] * 3], 1, metric="correlation")),
    ("row 1 of x is constant", lambda: m.nearest([[1, 2], [3, 3]], [[1, 2]], 1, metric="rank")),
    ("singular", lambda: m.nearest(LINE, LINE, 1, metric="mahalanobis")),
    ("singular", lambda: m.nearest(np.multiply(LINE, 0.1) + 1e6, LINE, 1, metric="mahalanobis")),
    ("row 1 of x has a missing", lambda: m.nearest([0, NAN], [0], 1)),
    ("row 1 of x has a missing", lambda: m.nearest(np.ma.array([0, 1], mask=[0, 1]), [0], 1)),
    ("row 1 of query has an infinity", lambda: m.nearest([0], [0, np.inf], 1, metric="partial")),
    ("row 1 of y has a missing", lambda: m.knn_regress([0, 1], [0, NAN], [0], 1)),
    ("row 0 of labels has a missing", lambda: m.knn_classify([0, 1], [NAN, 1], [0], 1)),
    ("comparable", lambda: m.knn_classify([0, 1], [1, "a"], [0], 1)),
    ("row 0 of query shares", lambda: m.nearest([[1, NAN]] * 9, [[NAN, 1]], 1, metric="partial")),
    ("too large for float64", lambda: m.nearest([2**60, 2**60 + 3], [0], 1)),
    *[("k must be a whole number from 1 to 2", lambda k=k: m.nearest([0, 1], 0, k)) for k in (0, -1, 2.5, 3)],
    *[("bandwidth must be", lambda h=h: m.local_polynomial([0], [0], [0], h)) for h in (0, -1, NAN, "1")],
    ("degree must be", lambda: m.local_polynomial([0], [0], [0], 1, degree=3)),
    ("at least one row", lambda: m.nearest([], [0], 1)),
    ("y must have 2 values", lambda: m.knn_regress([0, 1], [0], [0], 1)),
    ("labels must have 2 values", lambda: m.knn_classify([0, 1], [0], [0], 1)),
    ("x has 2 features but query has 1", lambda: m.nearest(LINE, [0, 1], 1)),
    ("equal length", lambda: m.nearest([[0, 1], [2]], [0], 1)),
    ("real numbers", lambda: m.nearest([1j], [0], 1)),
    ("metric must be one of", lambda: m.nearest([0], [0], 1, metric="euclid")),
    ("row 1 of feature_weights is negative", lambda: m.nearest(LINE, LINE, 1, feature_weights=[1, -1])),
    ("not among the labels", lambda: m.knn_classify([0], [0], [0], 1, class_weights={2: 5})),
    ("no single line", lambda: m.ridge(LINE, [1, 2, 3], LINE, 0)),
    ("weight on the point itself", lambda: m.loo_shortcut(np.eye(2), [1, 2])),
]


@pytest.mark.parametrize(("message", "call"), REFUSALS)
def test_refusals_name_their_cause(message, call):
    with pytest.raises(ValueError, match=message):
        call()
