"""Advanced 5: four methods as linear smoothers, and the leave-one-out shortcut."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ..data import SEED, Curve, Sample
from ..methods import (
    knn_regress,
    knn_weights,
    local_polynomial,
    local_weights,
    loo_refit,
    loo_shortcut,
    ridge,
    ridge_weights,
)
from ..methods.arrays import Floats
from ..report import Section, Table, Verdict
from . import supplement
lazy from ..cli import run_script

CURVE = Curve()  # problem 1's data
K = 3
BANDWIDTH = 0.3
PENALTY = 10  # on the sum of squares, so it stays as it is when a point is left out
# How each one predicts, its weight matrix, and the options of both.
SMOOTHERS: dict[str, tuple[Callable[..., Floats], Callable[..., Floats], dict[str, Any]]] = {
    "k 최근접": (knn_regress, knn_weights, {"k": K}),
    "커널 회귀": (local_polynomial, local_weights, {"bandwidth": BANDWIDTH}),
    "국소 선형": (local_polynomial, local_weights, {"bandwidth": BANDWIDTH, "degree": 1}),
    "능형 회귀": (ridge, ridge_weights, {"penalty": PENALTY}),
}


def build(seed: int = SEED) -> Section:
    return supplement("심화 5. 선형 평활기", [linear_smoothers(CURVE.draw(seed))])


def linear_smoothers(sample: Sample) -> Table:
    x, y = sample.x, sample.y
    matrices = {name: weights(x, x, **options) for name, (_, weights, options) in SMOOTHERS.items()}
    predictors = {name: partial(predict, **options) for name, (predict, _, options) in SMOOTHERS.items()}

    def by_shortcut(matrix: Floats) -> float:
        return float(np.mean(loo_shortcut(matrix, y) ** 2))

    def by_refit(predict: Callable[..., Floats]) -> float:
        return float(np.mean(loo_refit(predict, x, y) ** 2))

    table = Table(
        "linear_smoothers",
        "무게 행렬과 하나 빼기 오차",
        ("방법", "대각합", "가장 작은 무게", "지름길로 구한 오차", "다시 맞춰 구한 오차"),
        [
            (name, float(s.trace()), s.min(), by_shortcut(s), by_refit(predictors[name]))
            for name, s in matrices.items()
        ],
        note=f"지름길은 잔차를 (1 - 자기 무게)로 나눕니다. 설정은 k={K}, h={BANDWIDTH:g}, 벌점 {PENALTY:g}입니다.",
    )
    smallest, shortcut, refit = table.columns(2, 3, 4)

    @table.claim
    def all_are_linear_in_y() -> Verdict:
        return all(np.allclose(matrices[name] @ y, predictors[name](x, y, x)) for name in SMOOTHERS), (
            "어느 방법의 예측이든, y를 보지 않고 만든 무게 행렬에 y를 곱한 것과 같습니다."
        )

    @table.claim
    def lines_use_negative_weights() -> Verdict:
        return {name for name in smallest if smallest[name] < 0} == {"국소 선형", "능형 회귀"}, (
            "직선을 맞추는 국소 선형과 능형 회귀만 음수 무게를 씁니다. 그래서 자료 바깥으로 기울기를 이어 갈 수 있습니다."
        )

    @table.claim
    def shortcut_is_exact_but_for_knn() -> Verdict:
        return [name for name in refit if not math.isclose(shortcut[name], refit[name])] == ["k 최근접"], (
            "지름길은 다시 맞춘 결과와 같습니다. 빠진 자리를 새 이웃이 채우는 k 최근접만 예외입니다."
        )

    @table.claim
    def knn_shortcut_is_off_by_one() -> Verdict:
        fewer, from_more = by_refit(partial(knn_regress, k=K - 1)), by_shortcut(knn_weights(x, x, K + 1))
        return math.isclose(shortcut["k 최근접"], fewer) and math.isclose(from_more, refit["k 최근접"]), (
            f"k={K}의 지름길은 실은 k={K - 1}의 오차입니다. k={K + 1}의 행렬에 지름길을 쓰면 바른 값 {from_more:.6f}입니다."
        )

    return table


if __name__ == "__main__":
    run_script(__file__)
