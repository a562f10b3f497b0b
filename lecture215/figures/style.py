"""How the figures look: a Korean font, large type, and colours that shapes and dashes back up."""

import contextlib
from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullLocator

from ..methods.arrays import Floats

BLUE, ORANGE, GREEN, PURPLE, GREY = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#CC79A7",
    "#999999",
)  # after Okabe and Ito
LINES = ((BLUE, "o", "-"), (ORANGE, "s", "--"), (GREEN, "^", "-."), (PURPLE, "D", ":"))
KOREAN_FONTS = (
    *("NanumGothic", "Apple SD Gothic Neo", "AppleGothic", "Malgun Gothic"),
    *("Noto Sans KR", "Noto Sans CJK KR", "Noto Sans CJK JP", "UnDotum"),
)


def settings() -> dict[Any, Any]:
    return {
        "font.family": [korean_font(), "DejaVu Sans"],  # the second has the minus sign
        "font.size": 15,
        "axes.titlesize": 16,
        "figure.titlesize": 19,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "lines.linewidth": 2.2,
        "lines.markersize": 8,
        "figure.constrained_layout.h_pad": 0.09,
        "legend.frameon": False,
        "savefig.dpi": 125,
    }


def korean_font() -> str:
    manager = font_manager.fontManager
    if not set(KOREAN_FONTS) & set(manager.get_font_names()):  # its list may be older than the font
        for path in font_manager.findSystemFonts():
            with contextlib.suppress(OSError, RuntimeError):
                manager.addfont(path)
    for name in KOREAN_FONTS:
        if name in manager.get_font_names():
            return name
    raise ValueError("figures need a Korean font: install NanumGothic (on Debian: apt install fonts-nanum)")


def slide(title: str, columns: int = 1, rows: int = 1, *, height: float = 5.6) -> tuple[Figure, list[Axes]]:
    figure = Figure((12.8 if columns > 1 else 9, height), layout="constrained")
    figure.suptitle(title)
    return figure, list(figure.subplots(rows, columns, squeeze=False).flat)


def legend(figure: Figure, axes: Axes) -> None:
    """One legend under all the panels, from this one's labels."""
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=5, markerscale=1.3)


def curves(
    axes: Axes, series: Mapping[str, Mapping[float, float]], x: str, y: str, *, log: bool = True
) -> None:
    """Lines through table columns, with a tick at each row. Without `log`, rows are evenly spaced."""
    labels = sorted({label for values in series.values() for label in values})
    places = {label: label if log else i for i, label in enumerate(labels)}
    for (name, values), (colour, marker, dashes) in zip(series.items(), cycle(LINES)):
        points = sorted((places[label], value) for label, value in values.items())
        axes.plot(*zip(*points, strict=True), color=colour, marker=marker, linestyle=dashes, label=name)
    axes.set(xlabel=x, ylabel=y, xscale="log" if log else "linear")
    axes.set_xticks(list(places.values()), [f"{label:g}" for label in labels])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.grid(alpha=0.25)
    if len(series) > 1:
        axes.legend()


def log_y(axes: Axes) -> None:
    axes.set_yscale("log")
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 3)))
    axes.yaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_minor_formatter("")


def classes(axes: Axes, x: Floats, labels: Any, *, size: float = 16) -> None:
    axes.scatter(x[~labels, 0], x[~labels, 1], size, BLUE, marker="o", linewidths=0, label="음성")
    axes.scatter(x[labels, 0], x[labels, 1], size * 1.2, ORANGE, marker="^", linewidths=0, label="양성")


def plane(axes: Axes, span: float, pixels: int = 160) -> Floats:
    """Make the panel a square around the origin, and return a grid of points (pixels^2, 2) over it."""
    axes.set(xlim=(-span, span), ylim=(-span, span), aspect="equal", xticks=[], yticks=[])
    axes.spines[:].set_visible(True)
    side = np.linspace(-span, span, pixels)
    return np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)


def regions(axes: Axes, grid: Floats, positive: Any) -> None:
    """Shade the two classes' regions on a grid from `plane`, with a line between them."""
    side = round(len(grid) ** 0.5)
    picture = *grid.T.reshape(2, side, side), positive.reshape(side, side).astype(float)
    axes.contourf(*picture, [-1, 0.5, 2], colors=["#DCECF7", "#FBE3CF"])
    if positive.any() and not positive.all():
        axes.contour(*picture, [0.5], colors="black", linewidths=1)
