import pytest

lazy from lecture215.methods import candidates


@pytest.fixture(params=["tree", "product", "scan"])
def search_path(request, monkeypatch):
    """Force each way of shortlisting in turn, wherever the norm allows it."""

    def forced(x, queries, k, norm):
        if request.param == "tree" and norm in candidates.MINKOWSKI:
            return candidates.by_tree(x, norm)
        if request.param == "product" and norm == "euclidean":
            return candidates.by_product(x)
        return candidates.by_scan(x, norm)

    monkeypatch.setattr(candidates, "fastest", forced)
