"""Problem 2: what counts as near depends on the scales, the metric and the dimension."""

from .data import SEED, Sample, Square, with_noise_features
from .methods import farthest, nearest, standardise
from .report import Column, Section, Table, Verdict, setting
lazy from .cli import run_script

SQUARE = Square(n_train=400, n_test=600)
K = 10
SCALES = (1, 10, 100, 1000)  # what the second feature is multiplied by
METRICS = {
    "유클리드": ("euclidean", "기본값"),
    "맨해튼": ("manhattan", "차원이 높을 때"),
    "체비쇼프": ("chebyshev", "한 축만 중요할 때"),
    "코사인": ("cosine", "크기보다 방향"),
}
NOISE_FEATURES = (0, 2, 10, 50)


def build(seed: int = SEED) -> Section:
    sample = SQUARE.draw(seed)
    each_by_itself = sample.map(standardise)  # as the lecture does it: erratum 2
    tables = [factors(), scaling(sample), metrics(each_by_itself), noise_features(each_by_itself, seed)]
    return Section("문제 2. 가깝다는 것은 무엇인가", tables)


def factors() -> Table:
    return Table(
        "factors",
        "이웃 방법을 좌우하는 것들",
        ("무엇", "무엇을 바꾸나", "어디서 봤나"),
        [
            ("k", "편향과 분산", "문제 1"),
            ("거리 재는 법", "어느 점이 이웃인가", "이 문제"),
            ("변수의 눈금", "거리의 뜻", "이 문제"),
            ("차원", "이웃이 멀어짐", "213강"),
            ("가중치", "가까운 점을 더 봄", "문제 3"),
        ],
        widths=(20, 22, 22),
        note=f"여기서는 k={K}에 묶어 두고 눈금, 거리, 차원을 차례로 바꿉니다. 참 갈래는 두 변수의 합의 부호입니다.",
    )


def stretched(sample: Sample, scale: float) -> Sample:
    return sample.map(lambda points: points * [1, scale])


def scaling(sample: Sample) -> Table:
    rows = []
    for scale in SCALES:
        wide = stretched(sample, scale)
        before, after = wide.knn_accuracy(K), wide.standardised().knn_accuracy(K)
        rows.append((setting(scale), before, after, after - before))
    table = Table(
        "scaling",
        "한 변수의 눈금만 키우면",
        ("둘째 변수의 배율", "정확도", "표준화 후 정확도", "차"),
        rows,
        widths=(20, 14, 20, 12),
    )
    standardised, cost = table.columns(2, 3)

    @table.claim
    def large_scale_takes_over(points: float = 15) -> Verdict:
        lost = 100 * cost[max(cost)]
        return lost > points, (
            f"배율이 {max(cost):g}배면 둘째 변수 혼자 이웃을 정해, 정확도를 {points:g}%p 넘게 잃습니다({lost:.1f}%p)."
        )

    @table.claim
    def standardising_undoes_it() -> Verdict:
        return len(set(standardised.values())) == 1, (
            f"표준편차로 나누면 배율이 약분되므로, 정확도는 배율과 상관없이 {standardised[max(cost)]:.6f}입니다."
        )

    return table


def metrics(sample: Sample) -> Table:
    table = Table(
        "metrics",
        "거리 재는 법을 바꾸면",
        ("거리", "정확도", "언제 쓰나"),
        [(name, sample.knn_accuracy(K, metric=metric), use) for name, (metric, use) in METRICS.items()],
        widths=(22, 14, 26),
        descriptive=(2,),
        errata=(2, 8),
    )
    (score,) = table.columns(1)
    others = [score[name] for name in score if name != "코사인"]

    @table.claim
    def cosine_is_best() -> Verdict:
        return score["코사인"] > max(others), (
            f"참 경계가 원점을 지나서 방향만 보면 되므로, 코사인이 가장 정확합니다({score['코사인']:.6f})."
        )

    @table.claim
    def other_metrics_are_alike(points: float = 1.5) -> Verdict:
        spread = round(100 * (max(others) - min(others)), 9)
        return spread <= points, f"나머지 거리끼리는 차이가 {points:g}%p 이내입니다({spread:.2f}%p)."

    return table


def noise_features(sample: Sample, seed: int) -> Table:
    rows = []
    for count, noisy in with_noise_features(sample, NOISE_FEATURES, seed):
        closest = nearest(noisy.x, noisy.query, 1)[0].mean()
        rows.append((count, noisy.knn_accuracy(K), closest, farthest(noisy.x, noisy.query).mean()))
    table = Table(
        "noise_features",
        "쓸모없는 변수를 덧붙이면",
        ("잡음 변수 수", "정확도", "가장 가까운 이웃 거리", "가장 먼 이웃 거리"),
        rows,
        widths=(14, 14, 24, 22),
        errata=(2, 5),
    )
    score, near, far = table.columns(1, 2, 3)
    fewest, most = min(score), max(score)

    @table.claim
    def noise_features_hurt(points: float = 15) -> Verdict:
        lost = 100 * (score[fewest] - score[most])
        return score.falls() and lost > points, (
            f"잡음 변수를 더할 때마다 정확도가 내려가, {most}개에서는 {points:g}%p 넘게 잃습니다({lost:.1f}%p)."
        )

    @table.claim
    def near_and_far_grow_alike() -> Verdict:
        ratio = Column({count: far[count] / near[count] for count in near})
        return ratio.falls(), (
            f"가장 먼 점과 가장 가까운 점의 거리 비가 {ratio[fewest]:.1f}에서 {ratio[most]:.2f}까지 계속 줄어, "
            "가깝다는 말이 뜻을 잃어 갑니다."
        )

    return table


if __name__ == "__main__":
    run_script(__file__)
