"""The remedies that problem 5 only names, measured."""

import numpy as np

from ..data import SEED, Imbalance, Logistic, Sample, own_stream
from ..methods import (
    counted_search,
    hart_condense,
    hash_candidates,
    knn_classify,
    nearest,
    precision,
    recall,
    wilson_edit,
)
from ..methods.arrays import Floats
from ..report import Section, Table, Verdict, rounded, setting
from . import supplement
lazy from ..cli import run_script

K = 15
N = 10000  # points to search: even in a cube for the tree, standard normal for hashing
TREE_QUERIES = {2: 200, 5: 200, 10: 50, 50: 5}  # by dimension; fewer where each takes long
HASH_DIMENSION, HASH_QUERIES = 50, 300
HASHES = ((10, 20), (8, 40), (6, 36))  # bits, tables
MISSING_SHARES = (0, 0.1, 0.3, 0.5)
MISSING_SHAPE = (400, 12)  # of the training set and of the test set
IMBALANCE, RARE = Imbalance(), 0.05  # problem 5's data, up to this positive share
LOGISTIC = Logistic()  # problem 5's data
RANDOM_SUBSETS = 20


def build(seed: int = SEED) -> Section:
    tables = [kd_tree(seed), hashing(seed), missing_values(seed), class_weights(seed), prototypes(seed)]
    return supplement("문제 5의 처방들", tables)


def kd_tree(seed: int) -> Table:
    rng, rows, exact = own_stream(seed, 71), [], []
    for d, queries in TREE_QUERIES.items():
        x, query = rng.random((N, d)), rng.random((queries, d))
        found, counts = counted_search(x, query)
        exact.append(np.array_equal(found, nearest(x, query, 1)[1]))
        rows.append((d, rounded(counts.mean(), 1), rounded(np.log2(N), 1), N))
    table = Table(
        "kd_tree", "KD 트리가 질문 하나에 재는 거리", ("차원", "잰 횟수", "log2 n", "전수 탐색"), rows
    )
    count, depth = table.columns(1, 2)
    low, high = min(count), max(count)

    @table.claim
    def tree_is_exact_and_cheap_when_low(times: float = 2) -> Verdict:
        return all(exact) and depth[low] < count[low] < times * depth[low], (
            f"트리는 전수 탐색과 같은 이웃을 찾습니다. {low}차원에서는 되짚는 몫까지 쳐도 log2 n의 {times:g}배가 안 듭니다."
        )

    @table.claim
    def tree_is_useless_when_high(share: float = 0.99) -> Verdict:
        return count.rises() and count[high] > share * N, (
            f"차원이 오를수록 건너뛸 가지가 줄어, {high}차원에서는 점의 {share:.0%} 넘게 잽니다."
        )

    return table


def hashing(seed: int) -> Table:
    rng, rows = own_stream(seed, 72), []
    x, query = (rng.standard_normal((n, HASH_DIMENSION)) for n in (N, HASH_QUERIES))
    true = nearest(x, query, 1)[1]
    for bits, tables in HASHES:
        shared = hash_candidates(x, query, bits=bits, tables=tables, rng=rng)
        found = np.take_along_axis(shared, true, axis=1).mean()
        rows.append(
            (
                bits,
                tables,
                rounded(shared.sum() / HASH_QUERIES, 0),
                rounded(found, 3),
                rounded(shared.mean(), 3),
            )
        )
    table = Table(
        "hashing",
        f"{HASH_DIMENSION}차원의 점 {N}개에서 무작위 초평면 해싱",
        ("비트 수", "해시 표 수", "후보 수", "참 이웃을 찾은 비율", "아무렇게나 골랐다면"),
        rows,
    )
    candidates, recalled, by_chance = table.columns(2, 3, 4)

    @table.claim
    def hashing_beats_chance() -> Verdict:
        return all(recalled[bits] > by_chance[bits] for bits in recalled), (
            "해싱이 고른 후보에는 같은 수를 아무렇게나 고를 때보다 참 이웃이 자주 들어 있습니다."
        )

    @table.claim
    def few_candidates_miss_the_neighbour() -> Verdict:
        fewest = candidates.lowest()
        return candidates.falls() and recalled.falls() and recalled[fewest] < 0.5, (
            f"그러나 후보를 줄이는 만큼 놓칩니다. {candidates[fewest]:.0f}개로는 절반도 못 찾습니다({recalled[fewest]:.1%})."
        )

    return table


def missing_values(seed: int) -> Table:
    rng = own_stream(seed, 73)
    n, d = MISSING_SHAPE
    common = rng.standard_normal((2, n, 1))  # every feature is this plus noise, and the label is its sign
    x, query = common + 0.5 * rng.standard_normal((2, n, d))
    whole = Sample(x, common[0, :, 0] > 0, query, common[1, :, 0] > 0)

    def scores(share: float) -> tuple[float, float]:
        def punched(points: Floats) -> Floats:
            draw = rng.random(points.shape)  # each row keeps at least the feature with its highest draw
            return np.where((draw < share) & (draw < draw.max(axis=1, keepdims=True)), np.nan, points)

        holed = whole.map(punched)
        filled = holed.map(lambda points: np.where(np.isnan(points), np.nanmean(holed.x, axis=0), points))
        return filled.knn_accuracy(K), holed.knn_accuracy(K, metric="partial")

    table = Table(
        "missing_values",
        "값이 빠진 자료에서의 정확도",
        ("빠진 비율", "평균으로 채움", "부분 거리"),
        [(setting(share, 2), *scores(share)) for share in MISSING_SHARES],
        note=f"서로 닮은 변수 {d}개에서 값을 무작위로 지웁니다. 부분 거리는 두 점에 모두 있는 변수만으로 잽니다.",
    )
    filled, partial = table.columns(1, 2)

    @table.claim
    def both_agree_on_whole_data() -> Verdict:
        return filled[0] == partial[0], "빠진 값이 없으면 두 방법 모두 유클리드 거리여서 결과가 같습니다."

    @table.claim
    def both_survive_missing_values(points: float = 7) -> Verdict:
        most = max(MISSING_SHARES)
        lost = 100 * (filled[0] - min(filled[most], partial[most]))
        return lost < points, (
            f"남은 변수가 빠진 변수를 대신하므로, {most:.0%}가 빠져도 어느 쪽이든 손해가 {points:g}%p 미만입니다(최대 {lost:.2f}%p)."
        )

    return table


def class_weights(seed: int) -> Table:
    rows = []
    for share, s in IMBALANCE.draw(seed).items():
        if share <= RARE:
            votes = (knn_classify(s.x, s.y, s.query, K, class_weights=w) for w in (None, "balanced"))
            rows.append(
                (setting(share, 2), *(score(v, s.truth) for v in votes for score in (recall, precision)))
            )
    table = Table(
        "class_weights",
        "드문 갈래의 표를 무겁게 치면",
        ("양성 비율", "재현율", "정밀도", "가중 재현율", "가중 정밀도"),
        rows,
        note="가중 투표에서는 한 표의 무게가 그 갈래의 표본 수에 반비례합니다.",
    )
    found, right, weighted_found, weighted_right = table.columns(1, 2, 3, 4)

    @table.claim
    def weights_raise_recall() -> Verdict:
        return bool(found) and all(weighted_found[share] > found[share] for share in found), (
            "무게를 주면 양성 이웃이 적어도 양성이라 답하므로 재현율이 오릅니다."
        )

    @table.claim
    def weights_lower_precision() -> Verdict:
        return bool(right) and all(weighted_right[share] < right[share] for share in right), (
            "그 대신 헛경보가 늘어 정밀도는 내려갑니다."
        )

    return table


def prototypes(seed: int) -> Table:
    whole, rng = LOGISTIC.draw(seed), own_stream(seed, 74)
    edited = whole.keep(wilson_edit(whole.x, whole.y, K))
    condensed = edited.keep(hart_condense(edited.x, edited.y))
    n, kept = len(whole.x), len(condensed.x)
    at_random = np.mean(
        [whole.keep(rng.permutation(n)[:kept]).knn_accuracy(1) for _ in range(RANDOM_SUBSETS)]
    )
    table = Table(
        "prototypes",
        "대표점만 남기기",
        ("남긴 점", "개수", "k", "정확도"),
        [
            ("전부", n, K, whole.knn_accuracy(K)),
            ("윌슨 편집", len(edited.x), 1, edited.knn_accuracy(1)),
            ("편집 뒤 하트 압축", kept, 1, condensed.knn_accuracy(1)),
            ("같은 수를 무작위로", kept, 1, float(at_random)),
        ],
        note=f"편집은 이웃과 갈래가 다른 점을, 압축은 없어도 되는 안쪽 점을 버립니다. 무작위는 {RANDOM_SUBSETS}번의 평균입니다.",
    )
    (score,) = table.columns(3)

    @table.claim
    def prototypes_keep_the_accuracy(share: float = 0.1, points: float = 2) -> Verdict:
        return kept < share * n and 100 * (score["전부"] - score["편집 뒤 하트 압축"]) < points, (
            f"잡음을 먼저 걷어 내면 {share:.0%}도 안 되는 점으로 충분합니다. 전부 쓸 때보다 {points:g}%p 넘게 처지지 않습니다."
        )

    @table.claim
    def prototypes_beat_a_random_subset() -> Verdict:
        lead = 100 * (score["편집 뒤 하트 압축"] - score["같은 수를 무작위로"])
        return lead > 0, f"같은 수를 무작위로 고를 때보다는 {lead:.1f}%p 높습니다."

    return table


if __name__ == "__main__":
    run_script(__file__)
