"""Advanced 6: when neighbours are the right choice, and how to explain one of their verdicts."""

import numpy as np

from ..data import SEED, Logistic, Sample, own_stream
from ..methods import accuracy, counted_search, knn_means, logistic_scores, nearest
from ..report import Cell, Section, Table, Verdict, rounded
from . import supplement
lazy from ..cli import run_script

K = 15
SIZES, FEW_FEATURES = (100, 1000, 10000), 2
DIMENSIONS, FIXED_SIZE = (2, 5, 10, 30), 1000
N_TEST, COUNTED_QUERIES = 1000, 20
LOGISTIC = Logistic()  # problem 4's data, for the verdict to explain
SHORT_LIST = 3
TRIAL_COLUMNS = ("이웃 정확도", "로지스틱 정확도", "KD 트리의 거리 계산")


def build(seed: int = SEED) -> Section:
    rng = own_stream(seed, 61)
    tables = [choice_by_size(rng), choice_by_dimension(rng), one_verdict(LOGISTIC.draw(seed))]
    return supplement("심화 6. 언제 이웃 방법을 고르나", tables)


def trial(n: int, d: int, rng: np.random.Generator) -> tuple[Cell, ...]:
    """The two accuracies and the tree's distances per query, when a circle in two features holds half."""
    x, query = rng.standard_normal((n, d)), rng.standard_normal((N_TEST, d))
    sample = Sample.labelled(x, query, lambda points: (points[:, :2] ** 2).sum(axis=1) < 2 * np.log(2))
    logistic = accuracy(logistic_scores(x, sample.y, query) > 0, sample.truth)
    work = counted_search(x, query[:COUNTED_QUERIES], K)[1].mean()
    return rounded(sample.knn_accuracy(K), 3), rounded(logistic, 3), rounded(work, 1)


def choice_by_size(rng: np.random.Generator) -> Table:
    table = Table(
        "choice_by_size",
        f"{FEW_FEATURES}차원에서 표본을 늘리면",
        ("표본 수", *TRIAL_COLUMNS),
        [(n, *trial(n, FEW_FEATURES, rng)) for n in SIZES],
        note="참 경계는 원입니다. 거리 계산은 질문 하나당 횟수이며, 전수 탐색이라면 표본 수와 같습니다.",
    )
    knn, logistic, work = table.columns(1, 2, 3)

    @table.claim
    def neighbours_suit_much_data_in_few_dimensions() -> Verdict:
        return knn.rises() and all(knn[n] > logistic[n] for n in SIZES), (
            "차원이 낮고 경계가 굽어 있으면 이웃 방법이 직선보다 낫고, 표본이 늘수록 더 좋아집니다."
        )

    @table.claim
    def work_grows_slowly(times: float = 3) -> Verdict:
        growth = work[max(SIZES)] / work[min(SIZES)]
        return (
            growth < times,
            f"표본이 {max(SIZES) / min(SIZES):g}배로 늘어도 트리의 일은 {times:g}배 미만입니다({growth:.1f}배).",
        )

    return table


def choice_by_dimension(rng: np.random.Generator) -> Table:
    table = Table(
        "choice_by_dimension",
        f"표본 {FIXED_SIZE}개에서 차원을 늘리면",
        ("차원", *TRIAL_COLUMNS),
        [(d, *trial(FIXED_SIZE, d, rng)) for d in DIMENSIONS],
    )
    knn, work = table.columns(1, 3)

    @table.claim
    def dimensions_cost_twice(share: float = 0.9) -> Verdict:
        return knn.falls() and work[max(DIMENSIONS)] > share * FIXED_SIZE, (
            f"차원이 늘면 정확도는 계속 떨어지고, {max(DIMENSIONS)}차원에서는 트리도 점의 {share:.0%} 넘게 들여다봅니다."
        )

    return table


def one_verdict(sample: Sample) -> Table:
    shares = knn_means(sample.x, sample.y, sample.query, (SHORT_LIST, K))
    contradicted = (shares[SHORT_LIST] > 0.5) != (shares[K] > 0.5)
    case = int(contradicted.argmax())
    (distances,), (rows,) = nearest(sample.x, sample.query[[case]], K)
    names = np.array(["음성", "양성"])[sample.y[rows].astype(int)]
    table = Table(
        "one_verdict",
        "판정 하나에 표를 던진 이웃들",
        ("순위", "학습 자료의 행", "거리", "갈래"),
        list(zip(range(1, K + 1), rows, distances, names, strict=True)),
    )

    @table.claim
    def the_list_is_the_reason() -> Verdict:
        verdict = "양성" if shares[K][case] > 0.5 else "음성"
        votes = int(np.sum(names == verdict))
        return (
            2 * votes >= K,
            f"시험 자료 {case}행의 판정은 {verdict}이고, 이웃 {K}개 가운데 {votes}개가 그 근거입니다.",
        )

    @table.claim
    def a_short_list_misleads(above: float = 0.05) -> Verdict:
        return float(contradicted.mean()) > above, (
            f"이웃은 모두 보여야 합니다. 이 예처럼 가장 가까운 {SHORT_LIST}개가 판정과 어긋나는 일이 "
            f"{above:.0%}보다 잦습니다({contradicted.mean():.2%})."
        )

    return table


if __name__ == "__main__":
    run_script(__file__)
