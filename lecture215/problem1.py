"""Problem 1: how k trades bias against variance."""

import math

import numpy as np

from .data import SEED, Curve, Sample
from .methods import knn_means, mse, nearest
from .report import Section, Table, Verdict
lazy from .cli import run_script

CURVE = Curve()  # shared with problem 3; Curve(n=300, noise=0.8) changes this problem alone
KS = (1, 3, 10, 30, 100)  # k_sweep adds k = n


def build(seed: int = SEED) -> Section:
    sample = CURVE.draw(seed)
    sweep = k_sweep(sample)
    return Section(
        "문제 1. 이웃을 몇 개 볼 것인가", [lazy_learning(), sweep, degrees_of_freedom(sample, sweep)]
    )


def lazy_learning() -> Table:
    return Table(
        "lazy_learning",
        "게으른 학습",
        ("무엇", "모수를 두는 방법", "이웃 방법"),
        [
            ("학습 때 하는 일", "모수를 맞춤", "자료를 저장만 함"),
            ("예측 때 하는 일", "식에 넣음", "가까운 점을 찾음"),
            ("학습 비용", "큼", "0"),
            ("예측 비용", "작음", "표본에 비례"),
            ("기억해야 할 것", "모수만", "자료 전부"),
        ],
        widths=(20, 24, 24),
        note="이웃 방법은 자료를 쌓아 두기만 하다가, 질문이 들어오면 그제야 가까운 k개를 찾아 평균을 냅니다.",
    )


def k_sweep(sample: Sample) -> Table:
    n = len(sample.x)
    fits = knn_means(sample.x, sample.y, np.vstack([sample.x, sample.query]), (*KS, n))
    errors = {k: (mse(fit[:n], sample.y), mse(fit[n:], sample.truth)) for k, fit in fits.items()}
    best = min(errors, key=lambda k: errors[k][1])
    table = Table(
        "k_sweep",
        "k에 따른 학습 오차와 검증 오차",
        ("k", "학습 오차", "검증 오차", "가장 좋은 자리인가"),
        [(k, *errors[k], "예" if k == best else "아니오") for k in errors],
        widths=(8, 14, 14, 24),
    )
    training, validation = table.columns(1, 2)

    @table.claim
    def training_error_at_both_ends() -> Verdict:
        variance = float(sample.y.var())
        return training[1] == 0 and math.isclose(training[n], variance), (
            f"k=1이면 제 값을 그대로 답하므로 학습 오차가 {training[1]:g}이고, "
            f"k={n}이면 늘 전체 평균을 답하므로 y의 분산 {variance:.6f}입니다."
        )

    @table.claim
    def validation_error_is_u_shaped() -> Verdict:
        return training.rises() and validation.is_u_shaped(), (
            f"k가 커질수록 학습 오차는 늘기만 하지만, 검증 오차는 k={best}까지 줄다가 다시 늡니다."
        )

    @table.claim
    def one_neighbour_overfits(times: float = 3) -> Verdict:
        ratio = validation[1] / validation[best]
        return ratio > times, (
            f"잡음까지 외운 k=1의 검증 오차는 가장 좋은 k의 {times:g}배를 넘습니다({ratio:.2f}배)."
        )

    return table


def degrees_of_freedom(sample: Sample, sweep: Table) -> Table:
    n = len(sample.x)
    (training,) = sweep.columns(1)
    table = Table(
        "degrees_of_freedom",
        "k와 유효 자유도",
        ("k", "유효 자유도 n 나누기 k", "학습 오차", "잡음만으로 예상되는 값"),
        [(k, n / k, training[k], CURVE.noise**2 * (1 - 1 / k)) for k in KS],
        widths=(8, 24, 14, 24),
    )
    freedom, noise_only = table.columns(1, 3)

    @table.claim
    def trace_is_n_over_k() -> Verdict:
        is_self = nearest(sample.x, sample.x, max(KS))[1] == np.arange(n)[:, None]
        return all(math.isclose(is_self[:, :k].sum() / k, freedom[k]) for k in KS), (
            f"점 {n}개가 저마다 자기 예측에 1/k씩 보태므로, 무게 행렬의 대각합은 어느 k에서나 n/k입니다."
        )

    @table.claim
    def small_k_sees_only_noise(k: int = 3, within: float = 0.1) -> Verdict:
        gap = abs(training[k] / noise_only[k] - 1)
        return gap < within, (
            f"k={k}에서는 편향이 작아, 학습 오차와 잡음만으로 예상한 값의 차이가 {within:.0%} 안쪽입니다({gap:.1%})."
        )

    @table.claim
    def large_k_adds_bias(times: float = 2) -> Verdict:
        ratio = training[max(KS)] / noise_only[max(KS)]
        return ratio > times, (
            f"k={max(KS)}에서는 먼 점까지 섞여 편향이 붙고, 학습 오차가 예상의 {times:g}배를 넘습니다({ratio:.2f}배)."
        )

    return table


if __name__ == "__main__":
    run_script(__file__)
