import pytest

lazy from lecture215.methods import candidates
lazy from lecture215.records import checking, regenerating, store, summary

SAID = pytest.StashKey[list[str]]()


@pytest.fixture(params=["tree", "product", "scan"])
def search_path(request, monkeypatch):
    """Force each way of shortlisting in turn, wherever the norm allows it."""

    def forced(x, queries, k, norm):
        if request.param == "tree" and norm in candidates.MINKOWSKI:
            return candidates.by_tree(x, norm)
        if request.param == "product" and norm == "euclidean":
            return candidates.by_product(x, k)
        return candidates.by_scan(x, norm, compiled=request.param == "product")

    monkeypatch.setattr(candidates, "fastest", forced)


def pytest_addoption(parser):
    parser.addoption("--plain-report", action="store_true", help="print the check's report, and no dots")


@pytest.fixture(scope="session")
def checked(request):
    """Every selected section set against its record. Both regenerating flags go through `lecture215 regen`."""
    tests = [item for item in request.session.items if item.originalname == "test_record"]
    names, config = [test.callspec.params["name"] for test in tests], request.config
    said = config.stash[SAID] = []
    if config.option.regen_all or config.option.force_regen:
        regenerating.regenerate(names, store.OWN, said.append)
        config.option.regen_all = config.option.force_regen = False  # or the plugin would write them again
    result = checking.check(names)
    said.append(summary.report(result))
    return result


def pytest_report_teststatus(report, config):
    if config.option.plain_report and report.when == "call":
        return report.outcome, "", ""


def pytest_terminal_summary(terminalreporter, config):
    if config.option.plain_report:  # a failure of the suite itself, which the report cannot know of
        for report in terminalreporter.stats.get("error", []):
            terminalreporter.write_line(report.longreprtext)
    for paragraph in config.stash.get(SAID, []):
        terminalreporter.write_line(paragraph)
