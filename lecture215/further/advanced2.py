"""Advanced 2: where the error of 1-NN, and of kNN with a growing k, ends up."""

import numpy as np

from ..data import SEED, Logistic, own_stream
from ..methods import knn_classify, sigmoid
from ..report import Section, Table, Verdict
from . import supplement
lazy from ..cli import run_script

LOGISTIC = Logistic(n_train=20000, n_test=20000)  # problem 4's model; its logit must be linear
SIZES = (200, 2000, 20000)  # the first points of the training set
EXCESS_QUERIES = 2000  # an excess over the Bayes rule is far less noisy than an error rate


def build(seed: int = SEED) -> Section:
    bayes, limit = limits()
    return supplement(
        "심화 2. 1-NN 오류율의 극한", [error_limits(bayes, limit), error_by_size(seed, bayes, limit)]
    )


def limits() -> tuple[float, float]:
    """E[min(p, 1 - p)] and E[2p(1 - p)], by quadrature over the normal score. Both are even in the score."""
    nodes, weights = np.polynomial.legendre.leggauss(80)
    z = 5 * (nodes + 1)  # 0 to 10 standard deviations
    mass = 2 * 5 * weights * np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)
    p = sigmoid(-z * np.linalg.norm(LOGISTIC.logit(np.eye(2))))
    return float(mass @ p), float(mass @ (2 * p * (1 - p)))


def error_limits(bayes: float, limit: float) -> Table:
    table = Table(
        "error_limits",
        "문제 4의 모형에서 적분으로 구한 값",
        ("양", "이론값"),
        [("베이즈 오류율 R", bayes), ("1-NN의 극한 E[2p(1-p)]", limit), ("상한 2R", 2 * bayes)],
    )

    @table.claim
    def limit_lies_between() -> Verdict:
        return bayes < limit < 2 * bayes, f"1-NN의 극한은 R과 2R 사이에 있습니다(R의 {limit / bayes:.2f}배)."

    return table


def error_by_size(seed: int, bayes: float, limit: float) -> Table:
    sample = LOGISTIC.draw_from(own_stream(seed, 21))

    def error(n: int, k: int, queries: int) -> float:
        """R, plus what each answer that departs from the Bayes rule costs on average."""
        query = sample.query[:queries]
        p, predicted = LOGISTIC.probability(query), knn_classify(sample.x[:n], sample.y[:n], query, k)
        return bayes + float(np.mean(abs(2 * p - 1) * (predicted != (p > 0.5))))

    ks = {n: int(n**0.5) | 1 for n in SIZES}  # odd, and near the square root
    table = Table(
        "error_by_size",
        "표본을 늘릴 때의 오류율",
        ("표본 수", "1-NN 오류율", "1-NN의 극한", "k", "kNN 오류율", "베이즈 오류율"),
        [
            (n, error(n, 1, LOGISTIC.n_test), limit, k, error(n, k, EXCESS_QUERIES), bayes)
            for n, k in ks.items()
        ],
    )
    single, many = table.columns(1, 4)
    n = max(SIZES)

    @table.claim
    def one_neighbour_stops_at_its_limit(within: float = 0.007) -> Verdict:
        gap = abs(single[n] - limit)
        return (
            gap < within,
            f"표본이 {n}개여도 1-NN은 R까지 가지 못하고, 제 극한에서 {within:g} 안쪽에 머뭅니다({gap:.4f}).",
        )

    @table.claim
    def growing_k_reaches_bayes(within: float = 0.004) -> Verdict:
        gap = many[n] - bayes
        return (
            gap < within,
            f"k를 표본 수의 제곱근쯤으로 함께 키우면 R과의 차이가 {within:g} 아래로 내려갑니다({gap:.4f}).",
        )

    return table


if __name__ == "__main__":
    run_script(__file__)
