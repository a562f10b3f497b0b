"""Problem 3: kernel regression, its bandwidth, and its bias at the edges."""

import math

from .data import SEED, Curve, Sample
from .methods import effective_count, knn_means, local_polynomial, mse
from .methods.arrays import Floats
from .report import Section, Table, Verdict, setting
lazy from .cli import run_script

CURVE = Curve()  # shared with problem 1; Curve(grid=1000) changes this problem alone
BANDWIDTHS = (0.02, 0.1, 0.3, 1, 3)
SEARCH_KS = (1, 2, 3, 5, 8, 12, 20, 30, 50, 100)  # the lecture leaves out 10: erratum 1
SEARCH_BANDWIDTHS = (0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3)
EDGE_BANDWIDTHS = (0.1, 0.2, 0.3, 0.5, 1)


def build(seed: int = SEED) -> Section:
    sample = CURVE.draw(seed)
    fits = {
        h: local_polynomial(sample.x, sample.y, sample.query, h) for h in {*BANDWIDTHS, *SEARCH_BANDWIDTHS}
    }
    tables = [weightings(), bandwidth_sweep(sample, fits), best_of_each(sample, fits), boundary_bias(sample)]
    return Section("문제 3. 커널 회귀와 양 끝의 편향", tables)


def weightings() -> Table:
    return Table(
        "weightings",
        "이웃에게 무게를 주는 방법",
        ("무게 주는 법", "식", "성질"),
        [
            ("고르게", "1 나누기 k", "경계에서 튐"),
            ("거리의 역수", "1 나누기 d", "가까운 점에 몰림"),
            ("가우스 커널", "exp 마이너스 d 제곱", "매끄러움"),
            ("삼각형 커널", "1 빼기 d 나누기 h", "폭 밖은 0"),
        ],
        widths=(22, 26, 22),
        note="커널 회귀는 이웃을 k개에서 끊는 대신 모든 점을 거리에 따른 무게로 평균합니다. 그 폭이 h입니다.",
    )


def bandwidth_sweep(sample: Sample, fits: dict[float, Floats]) -> Table:
    x, y = sample.x, sample.y
    rows = [
        (
            setting(h, 2),
            mse(local_polynomial(x, y, x, h), y),
            mse(fits[h], sample.truth),
            effective_count(x, x, h).mean(),
        )
        for h in BANDWIDTHS
    ]
    table = Table(
        "bandwidth_sweep",
        "가우스 커널의 폭에 따른 오차",
        ("h", "학습 오차", "검증 오차", "무게를 나눠 갖는 유효 개수"),
        rows,
        widths=(10, 14, 14, 30),
    )
    training, validation, count = table.columns(1, 2, 3)

    @table.claim
    def bandwidth_acts_like_k() -> Verdict:
        return validation.is_u_shaped() and training.rises() and count.rises(), (
            "h를 넓히면 k를 키울 때처럼 유효 개수와 학습 오차가 늘고, "
            f"검증 오차는 h={validation.lowest():g}까지 줄다가 다시 늡니다."
        )

    return table


def best_of_each(sample: Sample, fits: dict[float, Floats]) -> Table:
    edges = CURVE.edges

    def best(candidates: dict[float, Floats] | dict[int, Floats]) -> tuple[float, float, float]:
        knob, fit = min(candidates.items(), key=lambda pair: mse(pair[1], sample.truth))
        return mse(fit, sample.truth), setting(knob, 6), mse(fit[edges], sample.truth[edges])

    knn, k, knn_edge = best(knn_means(sample.x, sample.y, sample.query, SEARCH_KS))
    kernel, h, kernel_edge = best({h: fits[h] for h in SEARCH_BANDWIDTHS})
    table = Table(
        "best_of_each",
        "두 방법의 최선끼리 견주기",
        ("무엇", "k 최근접 최선", "커널 회귀 최선"),
        [
            ("가장 좋은 검증 오차", knn, kernel),
            ("그때의 손잡이", k, h),
            (f"양 끝 {len(edges)} 점 오차", knn_edge, kernel_edge),
        ],
        widths=(26, 20, 20),
        errata=(1, 6),
    )

    @table.claim
    def kernel_wins_overall() -> Verdict:
        return kernel < knn, f"구간 전체에서는 커널 회귀(h={h:g})가 이웃 평균(k={k:g})보다 오차가 작습니다."

    @table.claim
    def kernel_wins_at_the_edges() -> Verdict:
        return kernel_edge < knn_edge, (
            f"양 끝만 떼어 보아도 커널 회귀의 오차가 더 작습니다({kernel_edge:.6f} 대 {knn_edge:.6f})."
        )

    @table.claim
    def edges_are_hard_for_both(times: float = 2) -> Verdict:
        return min(knn_edge / knn, kernel_edge / kernel) > times, (
            f"양 끝에는 이웃이 한쪽에만 있어, 두 방법 모두 오차가 전체의 {times:g}배를 넘습니다"
            f"({knn_edge / knn:.2f}배, {kernel_edge / kernel:.2f}배)."
        )

    return table


def boundary_bias(sample: Sample) -> Table:
    query, truth = sample.query[CURVE.edges], sample.truth[CURVE.edges]
    rows = []
    for h in EDGE_BANDWIDTHS:
        flat, sloped = (mse(local_polynomial(sample.x, sample.y, query, h, degree=p), truth) for p in (0, 1))
        rows.append((setting(h, 1), flat, sloped, flat / sloped if sloped else math.nan))
    table = Table(
        "boundary_bias",
        "평균 대신 직선을 맞추면",
        ("h", "커널 회귀 양 끝", "국소 선형 양 끝", "국소 선형이 몇 배 나은가"),
        rows,
        widths=(10, 20, 20, 28),
    )
    (gain,) = table.columns(3)
    narrowest, *wider = gain

    @table.claim
    def line_loses_when_narrow() -> Verdict:
        return gain[narrowest] < 1, (
            f"가장 좁은 h={narrowest:g}에서는 기울기를 잴 점이 모자라, 국소 선형이 오히려 못합니다({gain[narrowest]:.2f}배)."
        )

    @table.claim
    def line_wins_when_wider() -> Verdict:
        return bool(wider) and all(gain[h] > 1 for h in wider), (
            "그보다 넓은 h에서는 직선이 한쪽으로 쏠린 평균을 바로잡아, 언제나 국소 선형이 낫습니다."
        )

    @table.claim
    def line_wins_by_far(h: float = 0.5, times: float = 10) -> Verdict:
        return gain[h] > times, f"h={h:g}에서는 국소 선형의 이득이 {times:g}배를 넘습니다({gain[h]:.2f}배)."

    @table.claim
    def gain_shrinks_when_widest() -> Verdict:
        return bool(wider) and gain[max(gain)] < gain[sorted(gain)[-2]], (
            f"가장 넓은 h={max(gain):g}에서는 직선도 굽이를 놓쳐, 이득이 다시 줄어듭니다({gain[max(gain)]:.2f}배)."
        )

    return table


if __name__ == "__main__":
    run_script(__file__)
