"""What the figures show. Each section's function yields (name, figure)."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure

from .. import problem1, problem2, problem3, problem4, problem5
from ..data import SEED, own_stream
from ..further import advanced1
from ..methods import knn_classify, knn_means, local_polynomial, logistic_scores, nearest
from ..report import Section
from .style import BLUE, GREY, ORANGE, classes, curves, legend, log_y, plane, regions, slide

type Figures = Iterator[tuple[str, Figure]]


def columns(section: Section, name: str, *numbers: int) -> list[dict[Any, Any]]:
    """A table's columns by row label. An undefined value stays NaN, and leaves a gap in its line."""
    (table,) = (table for table in section.tables if table.id == name)
    return [{row[0]: row[number] for row in table.rows} for number in numbers]


def problem1_figures(section: Section) -> Figures:
    s = problem1.CURVE.draw(SEED)
    training, validation = columns(section, "k_sweep", 1, 2)
    ks = {
        "작은": min(problem1.KS),
        "가장 좋은": min(validation, key=validation.__getitem__),
        "큰": max(problem1.KS),
    }
    fits = knn_means(s.x, s.y, s.query, ks.values())
    figure, panels = slide("k에 따른 이웃 평균의 모양", 3)
    for axes, (role, k) in zip(panels, ks.items(), strict=True):
        axes.scatter(s.x, s.y, 14, GREY, linewidths=0, label="학습 자료")
        axes.plot(s.query, fits[k], color=BLUE, label="이웃 평균")
        axes.plot(s.query, s.truth, "--", color=ORANGE, label="참 함수")
        axes.set(title=f"{role} k = {k} (검증 오차 {validation[k]:.3f})", xlabel="x")
    panels[0].set_ylabel("y")
    legend(figure, panels[0])
    yield "fits", figure

    figure, (axes,) = slide("k에 따른 학습 오차와 검증 오차")
    curves(axes, {"학습 오차": training, "검증 오차": validation}, "이웃 수 k", "평균제곱오차 (로그 눈금)")
    axes.set_yscale("symlog", linthresh=0.01, linscale=0.4)  # a log scale that reaches the 0 at k = 1
    axes.set_ylim(-0.003, 1.5 * max(*training.values(), *validation.values()))
    axes.yaxis.set_major_formatter("{x:g}")
    yield "errors", figure


def problem2_figures(section: Section) -> Figures:
    s, scale = problem2.SQUARE.draw(SEED), max(problem2.SCALES)
    wide, case = problem2.stretched(s, scale), np.linalg.norm(s.query - 0.2, axis=1).argmin()
    figure, panels = slide(f"둘째 변수가 {scale:g}배일 때의 이웃 {problem2.K}개", 2, height=7)
    for axes, title, seen in zip(panels, ("그대로", "표준화한 뒤"), (wide, wide.standardised()), strict=True):
        (rows,) = nearest(seen.x, seen.query[[case]], problem2.K)[1]
        classes(axes, wide.x, s.y, size=24)
        axes.scatter(
            wide.x[rows, 0], wide.x[rows, 1], 170, "none", edgecolors="black", linewidths=1.5, label="이웃"
        )
        axes.scatter(wide.query[case, 0], wide.query[case, 1], s=240, c="black", marker="*", label="질문")
        axes.set(title=title, xlabel="첫째 변수", ylabel="둘째 변수", box_aspect=1)
    legend(figure, panels[0])
    yield "neighbourhoods", figure

    figure, (axes,) = slide("잡음 변수의 수와 정확도")
    curves(axes, {"정확도": columns(section, "noise_features", 1)[0]}, "잡음 변수 수", "정확도", log=False)
    yield "noise", figure


def problem3_figures(section: Section) -> Figures:
    s = problem3.CURVE.draw(SEED)
    flat, sloped, gain = columns(section, "boundary_bias", 1, 2, 3)
    h, edges = max(gain, key=gain.__getitem__), np.split(problem3.CURVE.edges, 2)
    figure, panels = slide(f"양 끝에서의 커널 회귀와 국소 선형 (h = {h:g})", 2)
    for axes, title, edge in zip(panels, ("왼쪽 끝", "오른쪽 끝"), edges, strict=True):
        end = s.query[edge].mean()
        near_x, near = (abs(points[:, 0] - end) < problem3.CURVE.span / 2 for points in (s.x, s.query))
        axes.axvspan(*s.query[edge[[0, -1]], 0], color="#EEEEEE", label="끝 구간")
        axes.scatter(s.x[near_x], s.y[near_x], 20, GREY, linewidths=0, label="학습 자료")
        axes.plot(s.query[near], s.truth[near], ":", color="black", label="참 함수")
        for degree, (name, colour, dashes) in enumerate(
            [("커널 회귀", BLUE, "-"), ("국소 선형", ORANGE, "--")]
        ):
            fit = local_polynomial(s.x, s.y, s.query[near], h, degree=degree)
            axes.plot(s.query[near], fit, dashes, color=colour, label=name)
        axes.set(title=title, xlabel="x", ylabel="y")
    legend(figure, panels[0])
    yield "edges", figure

    figure, (whole, ends) = slide("커널의 폭에 따른 오차", 2)
    training, validation = columns(section, "bandwidth_sweep", 1, 2)
    curves(whole, {"학습 오차": training, "검증 오차": validation}, "폭 h", "커널 회귀의 평균제곱오차")
    curves(ends, {"커널 회귀": flat, "국소 선형": sloped}, "폭 h", "양 끝의 평균제곱오차")
    log_y(whole)
    log_y(ends)
    yield "errors", figure


def problem4_figures(section: Section) -> Figures:
    s, (score,) = problem4.LOGISTIC.draw(SEED), columns(section, "probabilities", 1)
    ks = sorted({min(score), sorted(score)[len(score) // 2], max(score)})
    figure, panels = slide("k에 따른 결정 영역", len(ks))
    for axes, k in zip(panels, ks, strict=True):
        grid = plane(axes, 3)
        regions(axes, grid, knn_classify(s.x, s.y, grid, k))
        classes(axes, s.x, s.y, size=12)
        axes.set_title(f"k = {k}, 정확도 {score[k]:.4f}")
    legend(figure, panels[0])
    yield "regions", figure

    shapes, (knn, logistic) = problem4.shaped_samples(SEED), columns(section, "versus_logistic", 1, 2)
    figure, panels = slide(
        f"이웃 방법(k = {problem4.K})과 로지스틱 회귀, 그리고 정확도", len(shapes), 2, height=8.6
    )
    for top, bottom, (name, s) in zip(panels, panels[len(shapes) :], shapes.items(), strict=False):
        grid, _ = plane(top, 3), plane(bottom, 3)
        regions(top, grid, knn_classify(s.x, s.y, grid, problem4.K))
        regions(bottom, grid, logistic_scores(s.x, s.y, grid) > 0)
        for axes, title in (top, f"이웃 {knn[name]:.4f}"), (bottom, f"로지스틱 {logistic[name]:.4f}"):
            classes(axes, s.x, s.y, size=10)
            axes.set_title(f"{name}: {title}")
    legend(figure, panels[0])
    yield "shapes", figure


def problem5_figures(section: Section) -> Figures:
    figure, (axes,) = slide("양성이 드물수록 벌어지는 정확도와 재현율")
    names = ("정확도", "양성 재현율", "전부 음성이라 할 때 정확도")
    curves(axes, dict(zip(names, columns(section, "imbalance", 1, 2, 3), strict=True)), "양성 비율", "비율")
    axes.invert_xaxis()
    axes.set_ylim(0, 1.05)
    yield "imbalance", figure

    reductions = list(problem5.reductions(SEED))
    reduced = [reduction for reduction in reductions if reduction[0] < 1] or reductions
    scores = columns(section, "data_reduction", 2, 3)
    figure, panels = slide("줄이고 남은 점과 정확도", len(reduced), 2, height=8.6)
    for i, (share, *samples) in enumerate(reduced):
        for axes, rule, s, score in zip(
            panels[i :: len(reduced)], ("무작위", "경계 근처"), samples, scores, strict=True
        ):
            plane(axes, 3)
            classes(axes, s.x, s.y, size=22)
            axes.set_title(f"{rule} {len(s.x)}개: {score[share]:.4f}")
    legend(figure, panels[0])
    yield "reduction", figure


def advanced1_figures(section: Section) -> Figures:
    dimensions = advanced1.NOISE_VARIANCES
    errors = dict(
        zip(dimensions, columns(section, "best_errors", *range(1, len(dimensions) + 1)), strict=True)
    )
    figure, (axes,) = slide("차원에 따른 수렴 속도 (보충)")
    curves(
        axes, {f"{d}차원": by_size for d, by_size in errors.items()}, "표본 수 n", "가장 좋은 k에서의 오차"
    )
    sizes, (theory,) = np.array(sorted(advanced1.SIZES)), columns(section, "convergence_rates", 6)
    for i, (d, by_size) in enumerate(errors.items()):
        line = by_size[sizes[0]] * (sizes / sizes[0]) ** theory[d]
        axes.plot(sizes, line, color="black", linewidth=0.9, label=None if i else "이론의 기울기")
    log_y(axes)
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    yield "rates", figure


def companion_figures(_: Section) -> Figures:
    x = own_stream(SEED, 83).uniform(-0.9, 0.9, (14, 2))
    metrics = {name: metric for name, (metric, _) in problem2.METRICS.items()}
    figure, panels = slide("거리에 따라 달라지는 1-NN의 영역 (보충)", len(metrics), height=4.3)
    for axes, (name, metric) in zip(panels, metrics.items(), strict=True):
        owner = nearest(x, plane(axes, 1, 500), 1, metric=metric)[1].reshape(500, 500)
        picture = 0.65 + 0.35 * colormaps["tab20"](owner)
        picture[np.any(np.gradient(owner), axis=0), :3] = 0  # black borders, so colour is not needed
        axes.imshow(picture, origin="lower", extent=(-1, 1, -1, 1))
        axes.scatter(x[:, 0], x[:, 1], 30, "black")
        axes.set_title(name)
    yield "cells", figure
