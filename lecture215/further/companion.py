"""The companion note on instance-based learning, measured."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..data import SEED, Curve, Sample, own_stream
from ..methods import knn_means, knn_regress, local_polynomial, mse, ridge
from ..methods.arrays import Floats
from ..report import Cell, Section, Table, Verdict, rounded, setting
from . import supplement
lazy from ..cli import run_script

CURVE = Curve()  # problem 1's data
LOCAL_K, WIDE_K = 10, 30
THIN_POINTS, DENSITY_RATIO = 1000, 9
WEIGHTS = {
    "고르게": "uniform",
    "거리의 역수": "distance",
    "가우스": "gaussian",
    "삼각형": "triangular",
    "에파네치니코프": "epanechnikov",
}
LIMIT_BANDWIDTHS = (0.0001, 0.01, 1, 100)
METRIC_POINTS, METRIC_K = (100, 500), 11  # training and test points


def build(seed: int = SEED) -> Section:
    sample = CURVE.draw(seed)
    on_the_curve = (middle_and_edges, weighted_neighbours, kernel_limits)
    tables = [
        local_or_global(sample),
        thin_data(seed),
        *(table(sample) for table in on_the_curve),
        suited_metrics(seed),
    ]
    return supplement("부록 노트. 사례 기반 학습", tables)


def local_or_global(s: Sample) -> Table:
    line, local = (
        mse(ridge(s.x, s.y, s.query, 0), s.truth),
        mse(knn_regress(s.x, s.y, s.query, LOCAL_K), s.truth),
    )
    table = Table(
        "local_or_global",
        "직선 하나와 국소 평균",
        ("모형", "검증 오차"),
        [("전체에 직선 하나", line), ("이웃 평균", local)],
    )

    @table.claim
    def local_fit_wins(times: float = 5) -> Verdict:
        return (
            line > times * local,
            f"굽이를 따라가지 못하는 직선은 오차가 이웃 평균(k={LOCAL_K})의 {times:g}배를 넘습니다({line / local:.1f}배).",
        )

    return table


def thin_data(seed: int) -> Table:
    rng, query = own_stream(seed, 81), np.linspace(0, 1, 2 * THIN_POINTS)
    thin, dense = (
        mse(knn_regress(x, x, query, 1), query)
        for x in map(rng.random, (THIN_POINTS, DENSITY_RATIO * THIN_POINTS))
    )
    table = Table(
        "thin_data",
        "잡음 없는 직선에서 성긴 곳과 빽빽한 곳의 1-NN",
        ("밀도의 비", "오차의 비", "이론 (밀도 비의 제곱)"),
        [(setting(DENSITY_RATIO), rounded(thin / dense, 1), setting(DENSITY_RATIO**2))],
    )

    @table.claim
    def error_goes_as_the_squared_gap(within: float = 0.3) -> Verdict:
        return abs(thin / dense / DENSITY_RATIO**2 - 1) < within, (
            f"1-NN의 오차는 점 사이 간격의 제곱을 따르므로 성긴 곳에서 훨씬 큽니다. 이론과는 {within:.0%} 안쪽으로 맞습니다."
        )

    return table


def middle_and_edges(s: Sample) -> Table:
    fits = knn_means(s.x, s.y, s.query, (1, WIDE_K))
    one, many = CURVE.errors(fits[1]), CURVE.errors(fits[WIDE_K])
    rows = [(name, one[i], many[i], many[i] / one[i]) for i, name in ((1, "가운데"), (2, "양 끝"))]
    table = Table(
        "middle_and_edges",
        f"이웃 하나와 {WIDE_K}개",
        ("구간", "하나의 오차", "여럿의 오차", "여럿 나누기 하나"),
        rows,
    )
    (ratio,) = table.columns(3)

    @table.claim
    def averaging_helps_only_in_the_middle() -> Verdict:
        middle, edges = ratio["가운데"], ratio["양 끝"]
        return (
            middle < 1 < edges,
            "여럿을 평균하면 가운데서는 잡음이 줄어 낫지만, 양 끝에서는 안쪽으로 끌려 더 못합니다.",
        )

    return table


def weighted_neighbours(s: Sample) -> Table:
    fits = {
        name: knn_regress(s.x, s.y, s.query, WIDE_K, weights=weights) for name, weights in WEIGHTS.items()
    }
    errors = {name: mse(fit, s.truth) for name, fit in fits.items()}
    table = Table(
        "weighted_neighbours",
        f"이웃 {WIDE_K}개에 무게를 주면",
        ("무게", "검증 오차", "고른 무게 대비", "가장 큰 계단"),
        [
            (name, errors[name], errors[name] / errors["고르게"], abs(np.diff(fit)).max())
            for name, fit in fits.items()
        ],
        note="커널의 폭은 그다음 이웃까지의 거리입니다. 계단은 이웃한 두 검증 점에서 예측이 달라지는 크기입니다.",
    )
    ratio, step = table.columns(2, 3)

    @table.claim
    def weights_lower_the_error() -> Verdict:
        return all(ratio[name] < 1 for name in ratio if name != "고르게"), (
            "어떤 식으로든 먼 이웃의 무게를 낮추면 편향이 줄어 오차가 작아집니다."
        )

    @table.claim
    def vanishing_weights_smooth_the_steps() -> Verdict:
        return max(step["삼각형"], step["에파네치니코프"]) < step["고르게"], (
            "삼각형과 에파네치니코프 커널에서는 이웃이 무게 없이 들고 나므로 계단도 낮아집니다."
        )

    return table


def kernel_limits(s: Sample) -> Table:
    single = knn_regress(s.x, s.y, s.query, 1)
    fits = {h: local_polynomial(s.x, s.y, s.query, h) for h in LIMIT_BANDWIDTHS}
    table = Table(
        "kernel_limits",
        "커널 회귀의 두 극한",
        ("h", "1-NN과의 평균 차이", "전체 평균과의 평균 차이"),
        [(setting(h), abs(fit - single).mean(), abs(fit - s.y.mean()).mean()) for h, fit in fits.items()],
    )
    to_single, to_mean = table.columns(1, 2)

    @table.claim
    def kernel_runs_from_one_neighbour_to_the_mean(within: float = 0.01) -> Verdict:
        return max(to_single[min(fits)], to_mean[max(fits)]) < within, (
            f"h를 아주 좁히면 1-NN이 되고 아주 넓히면 전체 평균이 됩니다. 두 끝에서의 차이는 {within:g} 미만입니다."
        )

    return table


def suited_data(rng: np.random.Generator) -> Iterator[tuple[str, str, Floats, Any, dict[str, Any]]]:
    """For each metric: its name, what the data are like, the points, their labels, and how to ask for it."""
    n, d = sum(METRIC_POINTS), 12
    labels = rng.random(n) < 0.5
    pattern = np.outer(2 * labels - 1, np.resize([0.5, -0.5], d))  # the two classes zigzag in opposite ways

    def noisy() -> Floats:
        return rng.normal(pattern)

    def per_row(spread: float) -> Floats:
        return np.exp(spread * rng.standard_normal((n, 1)))

    x = rng.standard_normal((n, d))
    yield "가중 유클리드", "변수 하나만 중요함", x, x[:, 0] > 0, {"feature_weights": [1] + [0.01] * (d - 1)}
    x = rng.standard_normal((n, 2)) @ np.linalg.cholesky([[1, 0.99], [0.99, 1]]).T
    yield "마할라노비스", "두 변수가 거의 같이 움직임", x, x[:, 0] > x[:, 1], {"metric": "mahalanobis"}
    yield "순위", "행마다 순서만 믿을 만함", np.exp(noisy() * per_row(0.7)), labels, {"metric": "rank"}
    yield (
        "상관",
        "행마다 기준점이 다름",
        noisy() + 30 * rng.standard_normal((n, 1)),
        labels,
        {"metric": "correlation"},
    )
    yield "코사인", "행마다 크기가 다름", noisy() * per_row(3), labels, {"metric": "cosine"}
    yield (
        "맨해튼",
        "가끔 크게 튀는 값",
        pattern + 0.5 * rng.standard_cauchy((n, d)),
        labels,
        {"metric": "manhattan"},
    )
    codes = np.where(rng.random((n, d)) < 0.4, 4 + labels[:, None], rng.integers(10, size=(n, d)))
    yield "해밍", "수가 범주의 번호일 뿐임", codes.astype(float), labels, {"metric": "hamming"}


def suited_metrics(seed: int) -> Table:
    rows: list[list[Cell]] = []
    n = METRIC_POINTS[0]
    for name, kind, x, labels, options in suited_data(own_stream(seed, 82)):
        sample = Sample(x[:n], labels[:n], x[n:], labels[n:])
        rows.append([name, kind, *(rounded(sample.knn_accuracy(METRIC_K, **o), 3) for o in ({}, options))])
    table = Table(
        "suited_metrics",
        "자료에 맞는 거리",
        ("거리", "자료의 성질", "유클리드로", "그 거리로"),
        rows,
        left=(0, 1),
        descriptive=(1,),
    )
    plain, suited = table.columns(2, 3)

    @table.claim
    def the_suited_metric_wins() -> Verdict:
        least = 100 * min(suited[name] - plain[name] for name in plain)
        return (
            least > 0,
            f"누가 이웃인지는 거리가 정합니다. 자료에 맞는 거리가 매번 유클리드를 앞섭니다(적어도 {least:.1f}%p).",
        )

    @table.claim
    def mahalanobis_undoes_correlation(points: float = 10) -> Verdict:
        lead = 100 * (suited["마할라노비스"] - plain["마할라노비스"])
        return (
            lead > points,
            f"마할라노비스 거리는 상관에 눌린 방향을 펴서 {points:g}%p 넘게 얻습니다({lead:.1f}%p).",
        )

    return table


if __name__ == "__main__":
    run_script(__file__)
