"""Problem 5: rare classes, and keeping less of the data."""

from collections.abc import Iterator

import numpy as np

from .data import SEED, Imbalance, Logistic, Sample, lecture_stream
from .methods import accuracy, knn_classify, recall
from .report import Section, Table, Verdict, setting
lazy from .cli import run_script

IMBALANCE = Imbalance()  # shared with remedies; Imbalance(shares=(0.5, 0.1)) changes this problem alone
LOGISTIC = Logistic()  # shared with problem 4; Logistic(n_train=800) changes this problem alone
K = 15
KEPT_SHARES = (1, 0.5, 0.2, 0.05)


def build(seed: int = SEED) -> Section:
    return Section(
        "문제 5. 실제로 쓸 때 부딪히는 것들",
        [obstacles(), imbalance(seed), search_cost(), data_reduction(seed)],
    )


def obstacles() -> Table:
    return Table(
        "obstacles",
        "이웃 방법의 걸림돌",
        ("문제", "무엇이 곤란한가", "어떻게 하나"),
        [
            ("예측이 느림", "표본마다 거리 계산", "KD 트리나 근사 탐색"),
            ("자료를 다 들고 있어야 함", "메모리", "대표점만 남김"),
            ("눈금에 민감", "거리의 뜻이 바뀜", "표준화 필수"),
            ("결측값", "거리를 못 잼", "대치하거나 부분 거리"),
            ("갈래가 치우침", "다수 갈래가 이김", "227강 가중치"),
        ],
        widths=(22, 24, 26),
        note="오른쪽 처방의 효과는 보충 자료에서 직접 잽니다: lecture215 show remedies",
    )


def imbalance(seed: int) -> Table:
    rows = []
    for share, s in IMBALANCE.draw(seed).items():
        predicted = knn_classify(s.x, s.y, s.query, K)
        rows.append(
            (setting(share, 2), accuracy(predicted, s.truth), recall(predicted, s.truth), np.mean(~s.truth))
        )
    table = Table(
        "imbalance",
        "양성이 드물어지면",
        ("양성 비율", "정확도", "양성 재현율", "전부 음성이라 할 때 정확도"),
        rows,
        widths=(12, 14, 16, 30),
    )
    score, found, all_negative = table.columns(1, 2, 3)
    rarest = min(score)

    @table.claim
    def accuracy_hides_the_rare_class(points: float = 1) -> Verdict:
        gap = round(100 * abs(score[rarest] - all_negative[rarest]), 9)
        return gap <= points, (
            f"양성 비율 {rarest:g}에서는 정확도가 높아 보여도, 무조건 음성이라 답할 때와의 차이가 {points:g}%p 이내입니다({gap:.2f}%p)."
        )

    @table.claim
    def recall_falls_with_the_share() -> Verdict:
        return found.rises(), "양성이 드물수록 이웃 가운데 음성이 과반이 되기 쉬워, 재현율은 줄곧 떨어집니다."

    @table.claim
    def rare_positives_are_missed(below: float = 0.6) -> Verdict:
        share_found = found[rarest]
        return share_found < below, f"가장 드물 때의 재현율은 {below:g}에도 못 미칩니다({share_found:.6f})."

    return table


def search_cost() -> Table:
    return Table(
        "search_cost",
        "이웃을 찾는 비용",
        ("방법", "거리 계산 횟수", "표본 10000 일 때"),
        [
            ("전수 탐색", "n", "10000"),
            ("KD 트리 (낮은 차원)", "log n", "13"),
            ("KD 트리 (높은 차원)", "n 에 가까움", "10000 근처"),
            ("국소 민감 해싱", "상수에 가까움", "수백"),
        ],
        widths=(24, 20, 22),
        note="이 표의 수는 잰 값이 아니라 교재의 어림입니다. 탐색을 줄이는 다른 길은 자료 자체를 줄이는 것입니다.",
        errata=(4,),
    )


def reductions(seed: int) -> Iterator[tuple[float, Sample, Sample]]:
    """For each kept share: the sample cut down at random, and to the points nearest the true boundary."""
    sample, rng = LOGISTIC.draw(seed), lecture_stream(seed, "subsampling")
    n, by_closeness = len(sample.x), abs(LOGISTIC.logit(sample.x)).argsort(kind="stable")
    for share in KEPT_SHARES:
        kept = round(share * n)
        if not 1 <= kept <= n:
            raise ValueError(f"a kept share of {share} leaves {kept} of {n} points; it must leave 1 to {n}")
        yield share, sample.keep(rng.permutation(n)[:kept]), sample.keep(by_closeness[:kept])


def data_reduction(seed: int) -> Table:
    table = Table(
        "data_reduction",
        "자료의 일부만 남기면",
        ("남긴 비율", "남긴 개수", "무작위로 남김", "경계 근처만 남김"),
        [
            (setting(share, 2), len(pair[0].x), *(s.knn_accuracy(min(K, len(s.x))) for s in pair))
            for share, *pair in reductions(seed)
        ],
        widths=(12, 12, 18, 20),
        errata=(10,),
    )
    random, boundary = table.columns(2, 3)
    reduced, smallest = [share for share in random if share < 1], min(random)

    @table.claim
    def boundary_points_are_worse() -> Verdict:
        return bool(reduced) and all(boundary[share] < random[share] for share in reduced), (
            "경계 근처에는 두 갈래가 반반 섞여 있어, 그 점들만 남기면 어느 비율에서나 무작위로 줄일 때보다 못합니다."
        )

    @table.claim
    def few_boundary_points_are_a_coin(within: float = 0.05) -> Verdict:
        return round(abs(boundary[smallest] - 0.5), 9) <= within, (
            f"경계 근처 {100 * smallest:g}%만 남기면 동전 던지기와의 차이가 {within:g} 이내입니다(정확도 {boundary[smallest]:.6f})."
        )

    @table.claim
    def random_subset_loses_little(share: float = 0.2, points: float = 1) -> Verdict:
        lost = round(100 * (random[1] - random[share]), 9)
        return lost < points, (
            f"반면 무작위로는 {100 * share:g}%만 남겨도 잃는 정확도가 {points:g}%p 미만입니다({lost:.2f}%p)."
        )

    return table


if __name__ == "__main__":
    run_script(__file__)
