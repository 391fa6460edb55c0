"""Means with their confidence intervals, and whether a difference exceeds the scatter."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

CONFIDENCE = 0.95
_UNEQUAL_SCATTER = 0.01  # the chance of Bartlett's test below which no variance is pooled
_ROUNDING = 1e-12


class Estimate(NamedTuple):
    value: float
    margin: float
    """Half the confidence interval; NaN if the scatter is unknown."""

    @property
    def is_clear(self) -> bool:
        """Whether it differs from zero by more than the scatter."""
        return abs(self.value) > self.margin


def student(freedom: int, comparisons: int = 1) -> float:
    return float(special.stdtrit(freedom, 1 - (1 - CONFIDENCE) / 2 / comparisons))


def mean_of(samples: ArrayLike, comparisons: int = 1) -> Estimate:
    values = np.asarray(samples, float)
    if len(values) < 2:
        return Estimate(float(values[0]), math.nan)
    error = values.std(ddof=1) / math.sqrt(len(values))
    return Estimate(float(values.mean()), float(student(len(values) - 1, comparisons) * error))


class Scatter:
    """Of a metric with a row for each design and a column for each seed.

    What a seed does to all designs alike is taken out, and the rest is pooled: the analysis of
    variance of randomised blocks. Margins are Tukey's, and so hold for all pairs at once. Where
    the designs plainly scatter unequally, each pair stands alone, with Bonferroni's allowance.
    """

    def __init__(self, samples: ArrayLike) -> None:
        self.samples = values = np.asarray(samples, float)
        designs, seeds = values.shape
        rest = values - values.mean(1, keepdims=True) - values.mean(0) + values.mean()
        self._freedom = (designs - 1) * (seeds - 1)
        self.variance = float((rest**2).sum() / self._freedom) if self._freedom else math.nan
        self._floor = _ROUNDING * float(abs(values).max())
        self._is_pooled = bool(self._freedom) and _scatter_alike(values)

    def difference(self, first: Sequence[int], second: Sequence[int], among: int) -> Estimate:
        """The mean of the `first` rows less that of the `second`, two `among` so many groups."""
        paired = self.samples[list(first)].mean(0) - self.samples[list(second)].mean(0)
        value, margin = mean_of(paired, math.comb(among, 2))
        if self._is_pooled:
            error = math.sqrt(self.variance * (1 / len(first) + 1 / len(second)) / len(paired))
            margin = _tukey(among, self._freedom) * error
        return Estimate(value, margin + self._floor)


def slopes(shares: ArrayLike, values: ArrayLike) -> list[Estimate]:
    """Of the plane through values at points, a row each; none if there are too few."""
    points = np.column_stack([np.ones(np.size(values)), shares])
    freedom = len(points) - points.shape[1]
    fit, squares, rank, _ = np.linalg.lstsq(points, np.asarray(values, float))
    if freedom < 1 or rank < points.shape[1]:
        return []
    errors = np.sqrt(np.diag(np.linalg.inv(points.T @ points)) * squares[0] / freedom)
    margins = student(freedom) * errors + _ROUNDING * abs(fit).max()
    return [Estimate(*pair) for pair in zip(fit[1:].tolist(), margins[1:].tolist(), strict=True)]


def _scatter_alike(values: np.ndarray) -> bool:
    from scipy.stats import bartlett

    return bool(np.ptp(values, axis=1).all() and bartlett(*values).pvalue > _UNEQUAL_SCATTER)


@cache
def _tukey(groups: int, freedom: int) -> float:
    if groups == 2:
        return student(freedom)
    from scipy.stats import studentized_range

    return float(studentized_range.ppf(CONFIDENCE, groups, freedom)) / math.sqrt(2)
