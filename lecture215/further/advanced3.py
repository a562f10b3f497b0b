"""Advanced 3: bias and variance of local polynomials, computed from their weights. f = exp on [0, 1]."""

import math

import numpy as np

from ..data import SEED, own_stream
from ..methods import local_weights
from ..methods.arrays import Floats
from ..report import Section, Table, Verdict, rounded
from . import exponent, supplement
lazy from ..cli import run_script

N = 20000
BANDWIDTHS = (0.02, 0.03, 0.045, 0.07)
INSIDE, EDGE = 0.5, 0.0
DEGREES = (0, 1, 2)
SIZES = (1000, 2000, 4000, 8000, 16000)  # for the best bandwidth
NOISE = 0.1
SEARCH_BANDWIDTHS = np.geomspace(0.025, 0.09, 40)


def build(seed: int = SEED) -> Section:
    rng = own_stream(seed, 31)
    x = stratified(N, rng)
    tables = [bias_orders(x), variance_constants(x), design_bias(x), best_bandwidth(rng)]
    return supplement("심화 3. 국소 다항식의 편향과 분산", tables)


def stratified(n: int, rng: np.random.Generator) -> Floats:
    """One random point in each of n equal cells. With plain random points, design noise hides the bias."""
    return (np.arange(n) + rng.random(n)) / n


def bias_and_variance(x: Floats, at: float, h: float, degree: int) -> tuple[float, float]:
    """The fit's bias, and its variance as a multiple of the noise's."""
    (weights,) = local_weights(x, [at], h, degree=degree)
    return float(weights @ np.exp(x) - np.exp(at)), float(weights @ weights)


def bias_orders(x: Floats) -> Table:
    def order(at: float, degree: int) -> float:
        return rounded(exponent(BANDWIDTHS, [bias_and_variance(x, at, h, degree)[0] for h in BANDWIDTHS]), 2)

    table = Table(
        "bias_orders",
        "편향은 h의 몇 제곱인가",
        ("차수", "안쪽", "안쪽 이론", "끝", "끝 이론"),
        [(p, order(INSIDE, p), p + 2 - p % 2, order(EDGE, p), p + 1) for p in DEGREES],
    )
    inside, inside_theory, edge, edge_theory = table.columns(1, 2, 3, 4)

    @table.claim
    def inside_orders_follow_theory(within: float = 0.02) -> Verdict:
        return all(abs(inside[p] - inside_theory[p]) < within for p in DEGREES), (
            f"안쪽에서는 홀수 차 항이 좌우로 상쇄되어 지수가 짝수이고, 이론과 {within:g} 안쪽으로 맞습니다."
        )

    @table.claim
    def edge_orders_follow_theory(within: float = 0.07) -> Verdict:
        return all(abs(edge[p] - edge_theory[p]) < within for p in DEGREES), (
            f"끝에서는 그 상쇄가 없어 차수를 올린 만큼만 지수가 오르고, 이론과 {within:g} 안쪽으로 맞습니다."
        )

    return table


def theory_constant(degree: int, *, edge: bool) -> float:
    """The integral of the equivalent kernel's square, from the Gaussian's moments on a line or half of one."""

    def moments(precision: float) -> Floats:
        """Entry (i, j) is the integral of u^(i + j) exp(-precision u^2 / 2)."""
        half = np.array([math.gamma(r) * (2 / precision) ** r / 2 for r in np.arange(1, 2 * degree + 2) / 2])
        power = np.add.outer(range(degree + 1), range(degree + 1))
        return np.asarray(half[power] * (1 if edge else 1 + (-1) ** power))

    row = np.linalg.inv(moments(1))[0]
    return float(row @ moments(2) @ row)


def variance_constants(x: Floats) -> Table:
    def constants(at: float, degree: int) -> Floats:
        return np.array([len(x) * h * bias_and_variance(x, at, h, degree)[1] for h in BANDWIDTHS])

    pairs = {
        p: [(constants(at, p), theory_constant(p, edge=at == EDGE)) for at in (INSIDE, EDGE)] for p in DEGREES
    }
    table = Table(
        "variance_constants",
        "분산에 nh를 곱하고 잡음 분산으로 나눈 값",
        ("차수", "안쪽 상수", "안쪽 이론", "끝 상수", "끝 이론"),
        [
            (p, *(rounded(v, 4) for found, theory in pairs[p] for v in (found.mean(), theory)))
            for p in DEGREES
        ],
    )
    (edge,) = table.columns(3)

    @table.claim
    def variance_goes_as_one_over_nh(within: float = 0.01) -> Verdict:
        gap = max(float(abs(found / theory - 1).max()) for p in DEGREES for found, theory in pairs[p])
        return (
            gap < within,
            f"분산은 1/(nh)에 비례합니다. 어느 h에서나 상수가 이론과 {within:.0%} 안쪽으로 맞습니다.",
        )

    @table.claim
    def higher_degrees_pay_at_the_edge() -> Verdict:
        low, high = min(edge), max(edge)
        return (
            edge.rises(),
            f"편향을 줄인 대가로, 끝에서 {high}차의 분산은 {low}차의 {edge[high] / edge[low]:.1f}배입니다.",
        )

    return table


def design_bias(even: Floats) -> Table:
    sloping = (np.sqrt(1 + 8 * even) - 1) / 2  # its density is 1/2 + x
    h, theory = max(BANDWIDTHS), np.exp(INSIDE) / (0.5 + INSIDE)  # f' p' / p
    rows = []
    for p in 0, 1:
        flat, sloped = (bias_and_variance(x, INSIDE, h, p)[0] / h**2 for x in (even, sloping))
        rows.append((p, *(rounded(value, 3) for value in (flat, sloped, sloped - flat, theory * (p == 0)))))
    table = Table(
        "design_bias",
        "점의 밀도가 기울면 (편향 나누기 h 제곱)",
        ("차수", "고른 밀도", "기운 밀도", "더해진 편향", "이론"),
        rows,
    )
    (extra,) = table.columns(3)

    @table.claim
    def only_degree_zero_feels_the_density(within: float = 0.03) -> Verdict:
        return max(abs(extra[0] - theory), abs(extra[1])) < within, (
            f"평균은 점이 많은 쪽으로 끌려 편향이 f'p'/p만큼 늘지만 직선은 그렇지 않습니다(오차 {within:g} 미만)."
        )

    return table


def best_bandwidth(rng: np.random.Generator) -> Table:
    def best(n: int) -> tuple[float, float]:
        x = stratified(n, rng)
        parts = {h: bias_and_variance(x, INSIDE, h, 1) for h in SEARCH_BANDWIDTHS}
        return min((bias**2 + NOISE**2 * variance, h) for h, (bias, variance) in parts.items())

    error, h = (exponent(SIZES, values) for values in zip(*map(best, SIZES), strict=True))
    table = Table(
        "best_bandwidth",
        "국소 선형의 최적값은 표본 수의 몇 제곱인가",
        ("양", "잰 지수", "이론 지수"),
        [("최적 h", rounded(h, 3), rounded(-1 / 5, 3)), ("최소 오차", rounded(error, 3), rounded(-4 / 5, 3))],
    )
    found, theory = table.columns(1, 2)

    @table.claim
    def best_bandwidth_follows_theory(within: float = 0.02) -> Verdict:
        return all(abs(found[name] - theory[name]) < within for name in found), (
            f"편향의 제곱과 분산이 균형을 이루는 h와 그때의 오차는 이론의 지수와 {within:g} 안쪽으로 맞습니다."
        )

    return table


if __name__ == "__main__":
    run_script(__file__)
