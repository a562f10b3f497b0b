"""Where the published lecture is wrong or misleading: what it gives, what is measured, what survives.

Errata describe the published edition. So every setting is spelt out here and none is taken from a
script or from a default: an instructor's edits neither change nor break them.
"""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from . import methods
from .data import Curve, Logistic, Sample, Square, own_stream, with_noise_features
from .methods import knn_means, knn_regress, knn_weights, local_polynomial, mse, nearest, standardise
from .records import store
from .report import Cell, Section, Table, Verdict, rounded

SEED = 20261115
CURVE = Curve(200, 0.4, 2000, 3, 0.05, lambda x: 1.2 * x[:, 0] + np.sin(2 * x[:, 0]))
SQUARE = Square(400, 600)
LOGISTIC = Logistic(600, 2000, lambda x: 1.5 * x[:, 0] - x[:, 1])
METRICS = {"유클리드": "euclidean", "맨해튼": "manhattan", "체비쇼프": "chebyshev", "코사인": "cosine"}
NOISE_FEATURES = (0, 2, 10, 50)
ABSENT = "없음"


def build() -> Section:
    curve, square, logistic = CURVE.draw(SEED), SQUARE.draw(SEED), LOGISTIC.draw(SEED)
    tables = [
        omitted_k(curve),
        own_deviations(square),
        distinct_probabilities(logistic),
        typed_search_costs(),
        growing_gap(square),
        unlike_in_the_middle(curve),
        coin_on_xor(),
        chebyshev_on_one_axis(),
        shortcut_for_knn(curve),
        boundary_points(logistic),
        wrong_divisor(curve),
    ]
    return Section("정오표", tables)


def erratum(number: int, place: str, lecture: str, rows: Sequence[Sequence[Cell]]) -> Table:
    """A table of (what, the lecture's value, the measured one). Its claim says what survives."""
    return Table(
        f"erratum{number}",
        f"정오표 {number}: {place}",
        ("무엇", "교재", "측정"),
        rows,
        note=f"교재: {lecture}",
    )


def printed(problem: int, table: str, column: int) -> list[float]:
    """A column of numbers as the lecture printed it."""
    cells = [row[column] for row in store.published(f"problem{problem}")[table].grid[1:]]
    return [float(cell) if "." in cell else int(cell) for cell in cells if cell.replace(".", "").isdecimal()]


def omitted_k(s: Sample) -> Table:
    fits = knn_means(s.x, s.y, s.query, (1, 2, 3, 5, 8, 10, 12, 20, 30, 50, 100))
    k = min(fits, key=lambda k: mse(fits[k], s.truth))
    whole, _, edges = CURVE.errors(fits[k])
    (given, given_k, given_edges), (kernel, _, kernel_edges) = (printed(3, "best_of_each", j) for j in (1, 2))
    rows = [
        ("가장 좋은 k", round(given_k), k),
        ("검증 오차", given, whole),
        ("양 끝 오차", given_edges, edges),
    ]
    table = erratum(1, "best_of_each", f"k={given_k:g}일 때를 이웃 방법의 최선으로 적습니다.", rows)

    @table.claim
    def kernel_still_wins() -> Verdict:
        return kernel < whole < given and kernel_edges < edges, (
            f"결론 유지: 후보에서 빠진 k={k}의 오차가 더 작지만, 커널 회귀({kernel:.6f})가 여전히 앞섭니다."
        )

    return table


def own_deviations(square: Sample) -> Table:
    sample = square.standardised()
    by_metric = {name: sample.knn_accuracy(10, metric=metric) for name, metric in METRICS.items()}
    by_noise = {
        f"잡음 변수 {m}개": s.knn_accuracy(10) for m, s in with_noise_features(sample, NOISE_FEATURES, SEED)
    }
    given = printed(2, "metrics", 1) + printed(2, "noise_features", 1)
    rows = [(name, old, new) for (name, new), old in zip((by_metric | by_noise).items(), given, strict=True)]
    lecture = "시험 자료를 학습 자료가 아닌 시험 자료 자신의 표준편차로 나눕니다."
    table = erratum(2, "metrics, noise_features", lecture, rows)

    @table.claim
    def order_of_accuracies_stays() -> Verdict:
        moved, falling = max(abs(new - old) for _, old, new in rows), list(by_noise.values())
        best = max(by_metric, key=by_metric.__getitem__)
        return best == "코사인" and falling == sorted(falling, reverse=True), (
            f"결론 유지: 바로잡으면 정확도가 최대 {100 * moved:.2f}%p 움직일 뿐, 코사인이 가장 높고 잡음 변수는 해롭습니다."
        )

    return table


def distinct_probabilities(s: Sample) -> Table:
    shares = knn_means(s.x, s.y, s.query, map(int, printed(4, "probabilities", 0)))
    given = printed(4, "probabilities", 3)
    rows = [(f"k={k}", most, len(set(share))) for (k, share), most in zip(shares.items(), given, strict=True)]
    table = erratum(3, "probabilities", "확률이 k+1가지 값이라고 적습니다.", rows)

    @table.claim
    def k_plus_one_is_a_ceiling() -> Verdict:
        counts = [count for *_, count in rows]
        return all(count <= most for _, most, count in rows) and counts == sorted(counts) != given, (
            "결론 유지: k+1은 상한일 뿐이어서 큰 k에서는 다 나오지 않지만, k가 클수록 값이 촘촘해지는 것은 맞습니다."
        )

    return table


def typed_search_costs() -> Table:
    rng, (n, given) = own_stream(SEED, 91), map(int, printed(5, "search_cost", 2))
    cost = float(methods.counted_search(rng.random((n, 2)), rng.random((300, 2)))[1].mean())
    x, query = rng.standard_normal((n, 50)), rng.standard_normal((300, 50))
    shared = methods.hash_candidates(x, query, bits=10, tables=20, rng=rng)
    found = float(np.take_along_axis(shared, nearest(x, query, 1)[1], axis=1).mean())
    rows: list[Sequence[Cell]] = [
        ("KD 트리의 거리 계산 (2차원)", given, rounded(cost, 1)),
        ("해싱의 후보 수 (50차원)", "수백", rounded(shared.sum() / len(query), 0)),
        ("그 후보에 참 이웃이 든 비율", ABSENT, rounded(found, 3)),
    ]
    table = erratum(4, "search_cost", "탐색 비용을 재지 않고 적습니다.", rows)

    @table.claim
    def costs_need_their_context() -> Verdict:
        return given == int(math.log2(n)) < cost < n / 100 and found < 0.5, (
            f"일부 유지: {given}번은 트리의 깊이이고 되짚는 몫이 더 들지만 트리는 여전히 쌉니다. "
            "해싱은 그만한 후보로는 참 이웃을 절반도 못 찾습니다."
        )

    return table


def growing_gap(square: Sample) -> Table:
    (few, low), *_, (many, high) = with_noise_features(square.map(standardise), NOISE_FEATURES, SEED)
    (near_0, far_0), (near_1, far_1) = (
        (float(nearest(s.x, s.query, 1)[0].mean()), float(methods.farthest(s.x, s.query).mean()))
        for s in (low, high)
    )
    rows: list[Sequence[Cell]] = [
        (f"거리의 차, 잡음 변수 {few}개", "큼", far_0 - near_0),
        (f"거리의 차, 잡음 변수 {many}개", "작음", far_1 - near_1),
        (f"거리의 비, 잡음 변수 {few}개", ABSENT, far_0 / near_0),
        (f"거리의 비, 잡음 변수 {many}개", ABSENT, far_1 / near_1),
    ]
    table = erratum(
        5, "noise_features", "잡음 변수가 가장 가까운 점과 가장 먼 점의 거리 차를 줄인다고 설명합니다.", rows
    )

    @table.claim
    def the_ratio_shrinks_not_the_gap() -> Verdict:
        return far_1 - near_1 > far_0 - near_0 and far_1 / near_1 < far_0 / near_0, (
            "고쳐 읽으면 유지: 차는 오히려 커지고, 줄어드는 것은 비입니다."
        )

    return table


def unlike_in_the_middle(s: Sample) -> Table:
    k, h = (printed(3, "best_of_each", j)[1] for j in (1, 2))
    knn = CURVE.errors(knn_regress(s.x, s.y, s.query, round(k)))
    kernel = CURVE.errors(local_polynomial(s.x, s.y, s.query, h))
    middle, edges = knn[1] / kernel[1], knn[2] / kernel[2]
    rows = [
        ("가운데, 이웃 오차 나누기 커널 오차", "비슷함", middle),
        ("양 끝, 이웃 오차 나누기 커널 오차", "다름", edges),
    ]
    table = erratum(6, "best_of_each", "두 방법의 차이가 가운데가 아니라 양 끝에서 난다고 설명합니다.", rows)

    @table.claim
    def the_middle_differs_more() -> Verdict:
        return (
            middle > edges > 1,
            "결론 기각: 이웃 방법은 어디서나 뒤지고, 오차의 비는 가운데에서 오히려 더 큽니다.",
        )

    return table


def coin_on_xor() -> Table:
    score, standard_error = printed(4, "versus_logistic", 2)[-1], math.sqrt(0.25 / LOGISTIC.n_test)
    below = (0.5 - score) / standard_error
    rows: list[Sequence[Cell]] = [
        ("동전 정확도의 표준오차", ABSENT, standard_error),
        ("절반에 모자란 정도 (표준오차 단위)", ABSENT, rounded(below, 2)),
    ]
    table = erratum(
        7,
        "versus_logistic",
        f"배타적 논리합의 로지스틱 정확도 {score:.6f}에서 동전만 못하다고 결론짓습니다.",
        rows,
    )

    @table.claim
    def it_is_only_a_coin() -> Verdict:
        by_chance = abs(below) < 1.96
        return by_chance, "결론 기각: 우연으로 생길 만한 차이입니다. 동전과 다를 바 없다고 해야 맞습니다."

    return table


def chebyshev_on_one_axis(axes: int = 10, repeats: int = 10) -> Table:
    rng = own_stream(SEED, 92)
    samples = [
        Sample.labelled(
            rng.uniform(-1, 1, (400, axes)), rng.uniform(-1, 1, (600, axes)), lambda x: x[:, 0] > 0
        )
        for _ in range(repeats)
    ]
    names = ("유클리드", "맨해튼", "체비쇼프")
    score = {
        name: float(np.mean([s.knn_accuracy(10, metric=METRICS[name]) for s in samples])) for name in names
    }
    rows = [(f"{name} 정확도", "권함" if name == "체비쇼프" else ABSENT, score[name]) for name in names]
    table = erratum(8, "metrics", "축 하나만 중요한 자료에 체비쇼프 거리를 권합니다.", rows)

    @table.claim
    def chebyshev_comes_last() -> Verdict:
        return score["체비쇼프"] < min(score["유클리드"], score["맨해튼"]), (
            f"결론 기각: 축 {axes}개 중 하나가 갈래를 정하는 자료({repeats}번 평균)에서 체비쇼프는 꼴찌입니다. "
            "중요한 축이 아니라 가장 크게 벌어진 축을 보기 때문입니다."
        )

    return table


def shortcut_for_knn(s: Sample, k: int = 3) -> Table:
    shortcut, from_more = (
        float(np.mean(methods.loo_shortcut(knn_weights(s.x, s.x, j), s.y) ** 2)) for j in (k, k + 1)
    )
    fewer, true = (
        float(np.mean(methods.loo_refit(partial(knn_regress, k=j), s.x, s.y) ** 2)) for j in (k - 1, k)
    )
    rows = [(f"k={k}의 하나 빼기 오차", shortcut, true)]
    table = erratum(
        9,
        "심화 5",
        "하나 빼기 지름길을 이웃 방법에도 그대로 쓸 수 있다고 합니다. 그대로 계산한 값이 왼쪽입니다.",
        rows,
    )

    @table.claim
    def shortcut_needs_one_more_neighbour() -> Verdict:
        off_by_one = math.isclose(shortcut, fewer) and not math.isclose(shortcut, true)
        return off_by_one and math.isclose(from_more, true), (
            f"결론 기각: 그 값은 k={k - 1}의 오차입니다. k={k + 1}의 적합에 지름길을 써야 정확합니다."
        )

    return table


def boundary_points(whole: Sample) -> Table:
    edited = whole.keep(methods.wilson_edit(whole.x, whole.y, 15))
    condensed = edited.keep(methods.hart_condense(edited.x, edited.y))
    counts, given = printed(5, "data_reduction", 1), printed(5, "data_reduction", 3)
    score, with_all = condensed.knn_accuracy(1), whole.knn_accuracy(15)
    rows = [
        ("남긴 개수", counts[-1], len(condensed.x)),
        ("그때의 정확도", given[-1], score),
        ("전부 쓸 때의 정확도", given[0], with_all),
    ]
    table = erratum(
        10, "data_reduction", "경계 근처의 점을 남기는 것은 잘못된 선택이라고 결론짓습니다.", rows
    )

    @table.claim
    def only_that_rule_fails() -> Verdict:
        return score >= with_all and len(condensed.x) < len(whole.x) / 10, (
            "일부 유지: 교재의 규칙에서만 맞습니다. 윌슨 편집 뒤 하트 압축으로 남긴 경계의 점들은 1-NN으로도 전부 쓸 때 못지않습니다."
        )

    return table


def wrong_divisor(s: Sample, k: int = 10) -> Table:
    fit = knn_regress(s.x, s.y, s.query, k)
    by_n, by_k = mse(fit * k / len(s.x), s.truth), mse(fit, s.truth)
    rows = [(f"k={k}의 검증 오차", by_n, by_k)]
    table = erratum(
        11, "부록 노트", "이웃 k개의 합을 표본 수 N으로 나눕니다. 그대로 계산한 값이 왼쪽입니다.", rows
    )

    @table.claim
    def the_divisor_is_k() -> Verdict:
        return (
            by_n > by_k,
            f"식 정정: k로 나누어야 평균입니다. N으로 나누면 예측이 쪼그라들어 오차가 {by_n / by_k:.0f}배입니다.",
        )

    return table
