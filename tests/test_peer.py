"""A record shows only that nothing changed. This shows that other libraries get the same tables."""

from benchmarks import peer


def test_scikit_learn_and_statsmodels_give_the_same_13_tables():
    assert len(peer.tables()) == 13
    assert peer.disagreements() == []
