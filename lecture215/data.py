"""The seed, the random streams and the lecture's data sets.

A default here reaches every script that uses the data set. To change one script alone, override it
there: `Curve(n=300)`.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.random import PCG64, Generator
lazy from numpy.typing import NDArray

from .methods import accuracy, knn_classify, mse, sigmoid, standardise
from .methods.arrays import Floats, Indices, as_count

SEED = 20261115
MAX_POINTS = 200_000  # in any one set

# The lecture draws everything from one stream. Starting each data set at its own place in that stream
# gives the lecture's numbers, while an edit to one data set leaves the others alone.
OFFSETS = {
    "curve": 0,
    "square": 410,
    "noise_features": 2410,
    "logistic": 65734,
    "shapes": 73644,
    "imbalance": 97388,
    "subsampling": 130047,
}

type Function = Callable[[Floats], Floats]  # from points (n, d) to values (n,)


def lecture_stream(seed: int, data_set: str) -> Generator:
    return Generator(PCG64(seed).advance(OFFSETS[data_set]))


def own_stream(seed: int, number: int) -> Generator:
    """A stream for an experiment that the lecture does not have. Each takes its own number, from 1."""
    return Generator(PCG64([seed, as_count(number, "a stream's number")]))


def wave(x: Floats) -> Floats:
    return 1.2 * x[:, 0] + np.sin(2 * x[:, 0])


def line(x: Floats) -> Floats:
    return 1.5 * x[:, 0] - x[:, 1]


@dataclass(frozen=True)
class Sample:
    """Training points x with their y, and queries with the truth that predictions are scored against."""

    x: Floats
    y: NDArray[Any]
    query: Floats
    truth: NDArray[Any]

    @classmethod
    def labelled(cls, x: Floats, query: Floats, label: Callable[[Floats], NDArray[Any]]) -> Sample:
        return cls(x, label(x), query, label(query))

    def map(self, change: Callable[[Floats], Floats]) -> Sample:
        """The same change made to the training points, and then to the queries."""
        return replace(self, x=change(self.x), query=change(self.query))

    def standardised(self) -> Sample:
        """Both sets divided by the training set's deviations."""
        return self.map(lambda points: standardise(points, by=self.x))

    def keep(self, rows: Indices) -> Sample:
        return replace(self, x=self.x[rows], y=self.y[rows])

    def knn_accuracy(self, k: int, **options: Any) -> float:
        return accuracy(knn_classify(self.x, self.y, self.query, k, **options), self.truth)


@dataclass(frozen=True)
class Curve:
    """Problems 1 and 3: y = f(x) + noise, validated against the noise-free f on an even grid."""

    n: int = 200
    noise: float = 0.4  # its standard deviation
    grid: int = 2000
    span: float = 3  # x runs from -span to span
    edge_share: float = 0.05  # of the grid, at each end
    f: Function = wave

    def draw(self, seed: int) -> Sample:
        if not 0 <= self.noise < np.inf:
            raise ValueError(f"the curve's noise must be a finite number of at least 0, not {self.noise}")
        rng = lecture_stream(seed, "curve")
        x = rng.uniform(-self.span, self.span, (as_count(self.n, "the curve's n", MAX_POINTS), 1))
        query = self.query
        return Sample(x, self.f(x) + rng.normal(0, self.noise, self.n), query, self.f(query))

    @property
    def query(self) -> Floats:
        """The validation grid, (grid, 1)."""
        count = as_count(self.grid, "the curve's grid", MAX_POINTS)
        return np.linspace(-self.span, self.span, count)[:, None]

    def errors(self, fit: Floats) -> tuple[float, float, float]:
        """A fit's error on the whole grid, in its middle and at its edges."""
        truth, edges = self.f(self.query), self.edges
        middle = np.delete(np.arange(self.grid), edges)
        return mse(fit, truth), mse(fit[middle], truth[middle]), mse(fit[edges], truth[edges])

    @property
    def edges(self) -> Indices:
        """The positions of the grid's two ends."""
        count = as_count(
            round(self.edge_share * self.grid), "the number of points at each edge", self.grid // 2
        )
        return np.concatenate([np.arange(count), np.arange(self.grid - count, self.grid)])


@dataclass(frozen=True)
class Square:
    """Problem 2: even points in a square, labelled by the side of its diagonal."""

    n_train: int = 400
    n_test: int = 600

    def draw(self, seed: int) -> Sample:
        rng = lecture_stream(seed, "square")
        x, query = (rng.uniform(-1, 1, shape) for shape in _shapes(self))
        return Sample.labelled(x, query, lambda points: points.sum(axis=1) > 0)


def with_noise_features(sample: Sample, counts: Iterable[int], seed: int) -> Iterator[tuple[int, Sample]]:
    """The sample with each number of standard normal columns appended."""
    rng = lecture_stream(seed, "noise_features")

    def widened(count: int) -> Sample:
        return sample.map(lambda points: np.hstack([points, rng.standard_normal((len(points), count))]))

    return (
        (count, widened(as_count(count, "a number of noise features", 10_000, least=0))) for count in counts
    )


@dataclass(frozen=True)
class Logistic:
    """Problems 4 and 5: normal points, each labelled 1 with probability sigmoid(logit)."""

    n_train: int = 600
    n_test: int = 2000
    logit: Function = line

    def draw(self, seed: int) -> Sample:
        return self.draw_from(lecture_stream(seed, "logistic"))

    def draw_from(self, rng: Generator) -> Sample:
        def labelled(shape: tuple[int, int]) -> tuple[Floats, NDArray[np.bool]]:
            x = rng.standard_normal(shape)
            return x, rng.random(len(x)) < self.probability(x)

        train, test = map(labelled, _shapes(self))
        return Sample(*train, *test)

    def probability(self, x: Floats) -> Floats:
        return sigmoid(self.logit(x))


@dataclass(frozen=True)
class Imbalance:
    """Problem 5: normal points, of which only the given share with the highest scores is positive."""

    shares: tuple[float, ...] = (0.5, 0.2, 0.05, 0.01)
    n_train: int = 2000
    n_test: int = 2000
    score: Function = line

    def draw(self, seed: int) -> dict[float, Sample]:
        rng = lecture_stream(seed, "imbalance")

        def sample(share: float) -> Sample:
            if not 0 < share < 1:
                raise ValueError(f"a positive share must lie between 0 and 1, not {share}")
            x, query = map(rng.standard_normal, _shapes(self))
            threshold = np.quantile(self.score(x), 1 - share)
            return Sample.labelled(x, query, lambda points: self.score(points) > threshold)

        return {share: sample(share) for share in self.shares}


def _shapes(design: Square | Logistic | Imbalance) -> list[tuple[int, int]]:
    return [
        (as_count(design.n_train, "n_train", MAX_POINTS), 2),
        (as_count(design.n_test, "n_test", MAX_POINTS), 2),
    ]
