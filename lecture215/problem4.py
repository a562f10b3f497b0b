"""Problem 4: votes as classes and as probabilities. An even vote goes to class 0."""

from dataclasses import replace

import numpy as np

from .data import SEED, Function, Logistic, Sample, lecture_stream, line
from .methods import accuracy, knn_means, logistic_scores, mse
from .report import Section, Table, Verdict
lazy from .cli import run_script

LOGISTIC = Logistic()  # shared with problem 5; Logistic(n_train=800) changes this problem alone
KS = (1, 5, 15, 50, 150)
PATH_POINTS, PATH_SPAN = 400, 2.5  # flips are counted along x2 = 0, for x1 from -span to span
ROUGH = 5  # a boundary with more flips than this
K = 15  # against logistic regression
SHAPES: dict[str, Function] = {
    "직선": line,
    "원": lambda x: 1.2 - (x**2).sum(axis=1),
    "배타적 논리합": lambda x: 3 * x[:, 0] * x[:, 1],
}


def build(seed: int = SEED) -> Section:
    sample = LOGISTIC.draw(seed)
    return Section(
        "문제 4. 분류와 확률 추정", [probabilities(sample), boundary_flips(sample), versus_logistic(seed)]
    )


def probabilities(sample: Sample) -> Table:
    shares, truth = knn_means(sample.x, sample.y, sample.query, KS), LOGISTIC.probability(sample.query)
    table = Table(
        "probabilities",
        "이웃의 득표율을 확률로 읽으면",
        ("k", "정확도", "확률 추정의 제곱오차", "확률이 몇 가지 값인가"),
        [(k, accuracy(share > 0.5, sample.truth), mse(share, truth), k + 1) for k, share in shares.items()],
        widths=(8, 14, 24, 24),
        errata=(3,),
    )
    score, error = table.columns(1, 2)
    best = error.lowest()

    @table.claim
    def one_neighbour_gives_no_probability() -> Verdict:
        values = sorted(set(shares[1].tolist()))
        return set(values) <= {0, 1}, (
            f"k=1이면 표가 하나뿐이라, 나오는 확률은 {' 아니면 '.join(f'{value:g}' for value in values)}입니다."
        )

    @table.claim
    def its_probability_error_is_large(times: float = 15) -> Verdict:
        ratio = error[1] / error[best]
        return ratio > times, f"그래서 k=1의 확률 오차는 가장 좋은 k의 {times:g}배를 넘습니다({ratio:.1f}배)."

    @table.claim
    def one_k_is_best_for_both() -> Verdict:
        also_most_accurate = score[best] == max(score.values())
        return also_most_accurate, f"확률을 가장 잘 맞히는 k={best}에서 정확도도 가장 높습니다."

    return table


def boundary_flips(sample: Sample) -> Table:
    path = np.linspace([-PATH_SPAN, 0], [PATH_SPAN, 0], PATH_POINTS)
    counts = {
        k: int(np.diff(share > 0.5).sum()) for k, share in knn_means(sample.x, sample.y, path, KS).items()
    }
    table = Table(
        "boundary_flips",
        "경계를 가로지를 때 판정이 바뀌는 횟수",
        ("k", "경계 근처 뒤집힘 횟수", "경계의 매끄러움"),
        [(k, count, "거침" if count > ROUGH else "매끄러움") for k, count in counts.items()],
        widths=(8, 26, 22),
    )
    (flips,) = table.columns(1)

    @table.claim
    def more_neighbours_smooth_the_boundary() -> Verdict:
        return flips[1] > ROUGH and flips[max(KS)] < flips[1], (
            f"k=1의 경계는 점 하나하나에 휘둘려 {flips[1]}번 뒤집힐 만큼 거칠지만, k={max(KS)}에서는 {flips[max(KS)]}번에 그칩니다."
        )

    return table


def shaped_samples(seed: int) -> dict[str, Sample]:
    rng = lecture_stream(seed, "shapes")
    return {name: replace(LOGISTIC, logit=logit).draw_from(rng) for name, logit in SHAPES.items()}


def versus_logistic(seed: int) -> Table:
    table = Table(
        "versus_logistic",
        "경계의 모양에 따른 이웃 방법과 로지스틱 회귀",
        ("참 경계", "이웃 방법 정확도", "로지스틱 정확도"),
        [
            (name, s.knn_accuracy(K), accuracy(logistic_scores(s.x, s.y, s.query) > 0, s.truth))
            for name, s in shaped_samples(seed).items()
        ],
        widths=(22, 22, 22),
        errata=(7,),
    )
    knn, logistic = table.columns(1, 2)

    @table.claim
    def logistic_wins_on_the_line() -> Verdict:
        lead = 100 * (logistic["직선"] - knn["직선"])
        return lead > 0, f"참 경계가 직선이면 처음부터 직선을 가정한 로지스틱 회귀가 {lead:.2f}%p 앞섭니다."

    @table.claim
    def neighbours_win_on_curves() -> Verdict:
        circle, xor = (100 * (knn[name] - logistic[name]) for name in ("원", "배타적 논리합"))
        return min(circle, xor) > 0, (
            f"모양을 가정하지 않는 이웃 방법(k={K})은 원에서 {circle:.1f}%p, 배타적 논리합에서 {xor:.1f}%p 앞섭니다."
        )

    @table.claim
    def logistic_fails_on_xor() -> Verdict:
        score = logistic["배타적 논리합"]
        return (
            score < 0.5,
            f"배타적 논리합은 직선 하나로 가를 수 없어, 로지스틱 정확도가 절반을 밑돕니다({score:.6f}).",
        )

    return table


if __name__ == "__main__":
    run_script(__file__)
