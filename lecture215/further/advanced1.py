"""Advanced 1: how fast the error falls as the data grow, by dimension."""

from typing import NamedTuple

import numpy as np

from ..data import SEED, Curve, own_stream
from ..methods import knn_means, mse, nearest
from ..report import Section, Table, Verdict, rounded
from . import exponent, supplement
lazy from ..cli import run_script

SIZES = (250, 500, 1000, 2000, 4000)
NOISE_VARIANCES = {1: 0.09, 2: 0.25, 4: 1.0, 8: 2.0}  # by dimension; they keep the best k away from 1 and n
DESIGNS = 40  # random placements of the points, averaged over
RADIUS_K = 10  # the neighbour whose distance is followed
CURVE = Curve(grid=400)  # the smooth case; its n is replaced by SIZES
SMOOTH_DESIGNS = 6
SMOOTH_KS = (6, 8, 11, 15, 20, 27, 36, 48, 64, 85, 113, 150)


class Best(NamedTuple):
    error: float
    k: int
    radius: float


def build(seed: int = SEED) -> Section:
    rng = own_stream(seed, 11)
    best = {d: [best_at_the_tip(n, d, rng) for n in SIZES] for d in NOISE_VARIANCES}
    return supplement("심화 1. 수렴 속도", [best_errors(best), convergence_rates(best), smooth_rate(seed)])


def best_at_the_tip(n: int, d: int, rng: np.random.Generator) -> Best:
    """For f = |x|, asked at 0: a neighbour's f is its distance, and the noise adds exactly variance / k."""
    ks = np.arange(1, n // 4 + 1)
    radii = np.vstack(
        [nearest(rng.uniform(-1, 1, (n, d)), np.zeros((1, d)), len(ks))[0] for _ in range(DESIGNS)]
    )
    error = ((radii.cumsum(axis=1) / ks) ** 2).mean(axis=0) + NOISE_VARIANCES[d] / ks
    return Best(error.min(), int(ks[error.argmin()]), radii[:, RADIUS_K - 1].mean())


def best_errors(best: dict[int, list[Best]]) -> Table:
    table = Table(
        "best_errors",
        "가장 좋은 k에서의 오차",
        ("표본 수", *(f"{d}차원" for d in best)),
        [(n, *(by_size[i].error for by_size in best.values())) for i, n in enumerate(SIZES)],
        note="함수 |x|를 뾰족한 꼭짓점에서 예측합니다. 립시츠 함수 가운데 가장 불리한 경우입니다.",
    )

    @table.claim
    def more_data_always_helps() -> Verdict:
        columns = table.columns(*range(1, len(best) + 1))
        return all(column.falls() for column in columns), "어느 차원에서나 표본이 늘면 오차가 줄어듭니다."

    return table


def convergence_rates(best: dict[int, list[Best]]) -> Table:
    rows = []
    for d, by_size in best.items():
        error, k, radius = (exponent(SIZES, values) for values in zip(*by_size, strict=True))
        rows.append((d, *(rounded(p, 3) for p in (radius, -1 / d, k, 2 / (2 + d), error, -2 / (2 + d)))))
    table = Table(
        "convergence_rates",
        "표본 수의 몇 제곱으로 변하나",
        ("차원", "이웃 거리", "이론 -1/d", "최적 k", "이론 2/(2+d)", "최소 오차", "이론 -2/(2+d)"),
        rows,
    )

    def gap(measured: int) -> float:
        found, theory = table.columns(measured, measured + 1)
        return max(abs(found[d] - theory[d]) for d in found)

    @table.claim
    def radius_follows_theory(within: float = 0.08) -> Verdict:
        return (
            gap(1) < within,
            f"{RADIUS_K}번째 이웃까지의 거리는 이론의 지수와 {within:g} 안쪽으로 맞습니다({gap(1):.3f}).",
        )

    @table.claim
    def best_k_follows_theory(within: float = 0.06) -> Verdict:
        return (
            gap(3) < within,
            f"가장 좋은 k는 표본보다 천천히 늘며, 그 지수가 이론과 {within:g} 안쪽으로 맞습니다({gap(3):.3f}).",
        )

    @table.claim
    def error_follows_theory(within: float = 0.04) -> Verdict:
        return gap(5) < within and table.columns(5)[0].rises(), (
            f"오차는 차원이 높을수록 느리게 줄며, 그 지수가 이론과 {within:g} 안쪽으로 맞습니다({gap(5):.3f})."
        )

    return table


def smooth_rate(seed: int) -> Table:
    rng, query = own_stream(seed, 12), CURVE.query
    errors = np.zeros((len(SIZES), len(SMOOTH_KS)))
    for by_k, n in zip(errors, SIZES, strict=True):
        for x in rng.uniform(-CURVE.span, CURVE.span, (SMOOTH_DESIGNS, n, 1)):
            fits = knn_means(x, CURVE.f(x), query, SMOOTH_KS)
            by_k += [mse(fit, CURVE.f(query)) + CURVE.noise**2 / k for k, fit in fits.items()]
    slope, worst_case = exponent(SIZES, errors.min(axis=1).tolist()), -2 / 3
    table = Table(
        "smooth_rate",
        "매끄러운 함수라면",
        ("함수", "최소 오차의 지수", "립시츠 한계"),
        [("문제 1의 곡선", rounded(slope, 3), rounded(worst_case, 3))],
    )

    @table.claim
    def smooth_functions_converge_faster() -> Verdict:
        return (
            slope < worst_case,
            "매끄러운 곡선에서는 양쪽 이웃의 편향이 상쇄되어, 오차가 한계보다 빨리 줄어듭니다.",
        )

    return table


if __name__ == "__main__":
    run_script(__file__)
