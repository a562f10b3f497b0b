"""Properties of the methods, on small integer grids where ties abound."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist

from lecture215 import methods as m

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)


@st.composite
def searches(draw):
    n, d = draw(st.integers(1, 60)), draw(st.integers(1, 3))
    x, query = (
        draw(arrays(float, (rows, d), elements=st.integers(-3, 3), fill=st.nothing())) for rows in (n, 4)
    )
    return x, query, draw(st.integers(1, min(n, 12)))


def test_every_path_equals_a_stable_sort(search_path):
    @quick
    @given(searches(), st.sampled_from(["euclidean", "cityblock", "chebyshev", "hamming"]))
    def holds(search, metric):
        x, query, k = search
        distances = cdist(query, x, metric)
        found = m.nearest(x, query, k, metric=metric.replace("cityblock", "manhattan"))
        assert_array_equal(found[1], distances.argsort(kind="stable")[:, :k])
        assert_allclose(found[0], np.sort(distances)[:, :k])

    holds()


@quick
@given(searches())
def test_counting_tree_finds_the_same_neighbours(search):
    indices, counts = m.counted_search(*search)
    assert_array_equal(indices, m.nearest(*search)[1])
    assert ((search[2] <= counts) & (counts <= len(search[0]))).all()


@quick
@given(searches(), st.integers(-(10**12), 10**12))
def test_shifting_all_points_changes_nothing(search, shift):
    x, query, k = search
    y = np.arange(len(x))
    assert_array_equal(m.nearest(x + shift, query + shift, k), m.nearest(x, query, k))
    assert_allclose(
        m.local_polynomial(x + shift, y, query + shift, 0.5), m.local_polynomial(x, y, query, 0.5)
    )


@quick
@given(st.integers(0, 999), st.integers(0, 2), st.integers(1, 3), st.sampled_from([1e-3, 0.05, 0.5, 1e4]))
def test_degree_p_reproduces_polynomials_of_degree_p(seed, degree, d, h):
    rng = np.random.default_rng(seed)
    x, query, a, b = rng.normal(size=(40, d)), rng.normal(size=(9, d)), *rng.normal(size=(2, d))

    def polynomial(points):
        return 3 + (degree >= 1) * points @ a + (degree == 2) * (points @ b) ** 2

    fit = m.local_polynomial(x + 1000, polynomial(x), query + 1000, h, degree=degree)
    assert_allclose(fit, polynomial(query), atol=1e-6)
