"""Advanced 4: learning the metric."""

import numpy as np

from ..data import SEED, Sample, own_stream
from ..methods import nearest, neighbourhood_components
from ..methods.arrays import Floats
from ..report import Section, Table, Verdict, rounded
from . import supplement
lazy from ..cli import run_script

N_TRAIN, N_TEST = 200, 1000
FEATURES, USEFUL = 10, 2  # the label is the sign of the useful features' sum
K = 11
RANK = 2


def build(seed: int = SEED) -> Section:
    rng = own_stream(seed, 41)
    x, query = (rng.standard_normal((n, FEATURES)) for n in (N_TRAIN, N_TEST))
    sample = Sample.labelled(x, query, lambda points: points[:, :USEFUL].sum(axis=1) > 0)
    return supplement("심화 4. 거리 학습", [learned_metrics(sample)])


def learned_metrics(sample: Sample) -> Table:
    learned = {
        "대각 행렬": neighbourhood_components(sample.x, sample.y, diagonal=True),
        "전체 행렬": neighbourhood_components(sample.x, sample.y),
        "낮은 계수 행렬": neighbourhood_components(sample.x, sample.y, rank=RANK),
    }

    def scores(matrix: Floats) -> tuple[float, float]:
        score = sample.map(lambda points: points @ matrix.T).knn_accuracy(K)
        return rounded(score, 3), rounded(np.sum(matrix[:, :USEFUL] ** 2) / np.sum(matrix**2), 2)

    table = Table(
        "learned_metrics",
        "이웃 성분 분석으로 배운 변환 L",
        ("L의 꼴", "정확도", "쓸모 있는 변수의 몫"),
        [(name, *scores(matrix)) for name, matrix in ({"유클리드": np.eye(FEATURES)} | learned).items()],
        note=f"변수 {FEATURES}개 가운데 {USEFUL}개만 갈래와 관계가 있습니다. 몫은 M=L'L의 대각합에서 그 변수들이 차지하는 비율입니다.",
    )
    score, share = table.columns(1, 2)

    @table.claim
    def metric_is_euclidean_after_l() -> Verdict:
        matrix, gaps = learned["전체 행렬"], sample.x - sample.query[0]
        under_m = np.sqrt(np.vecdot(gaps @ (matrix.T @ matrix), gaps))
        after_l = nearest(sample.x @ matrix.T, sample.query[:1] @ matrix.T, len(gaps))[0]
        same = np.allclose(np.sort(under_m), after_l)
        return same, "M으로 잰 거리는 L로 옮긴 뒤의 유클리드 거리와 같습니다."

    @table.claim
    def learning_finds_the_useful_features(above: float = 0.8) -> Verdict:
        return all(share[name] > above for name in learned), (
            f"어느 꼴로 배우든 무게의 {above:.0%} 넘게 쓸모 있는 변수에 모입니다."
        )

    @table.claim
    def learning_beats_euclidean(above: float = 0.9) -> Verdict:
        return score["유클리드"] < above < min(score[name] for name in learned), (
            f"그 덕에 유클리드 거리로는 {score['유클리드']:.3f}이던 정확도가 모두 {above:g}보다 높아집니다."
        )

    return table


if __name__ == "__main__":
    run_script(__file__)
