"""The quantities by which points and triangles can be coloured, and the range of each."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cosim.results.contents import Values

_PLAIN_WORDS = {"velocity": "speed", "radius": "size"}
_MOST_CATEGORIES = 12
_RARE = 0.5  # percent of the values, which may lie above a legend


@dataclass
class Quantity:
    """One entry of the page's "colour by" lists."""

    unit: str
    low: float = np.inf
    high: float = -np.inf
    """The legend's end."""
    most: float = -np.inf
    """The greatest value, which may lie far beyond the rest."""
    categories: set[int] | None = None
    labels: list[str] = field(default_factory=list)
    lost_sign: bool = False
    """Whether it shows the size of numbers of which some were negative."""

    def see(self, values: NDArray[Any], is_spiky: bool) -> None:
        values = values if np.isfinite(values.sum()) else values[np.isfinite(values)]
        if not len(values):
            return
        sample = values[:: 1 + len(values) // 50_000]
        high = np.percentile(sample, 100 - _RARE) if is_spiky and len(values) > 200 else None
        self.low = min(self.low, float(values.min()))
        self.most = max(self.most, float(values.max()))
        self.high = max(self.high, float(high or values.max()))
        if self.categories is not None:
            self.categories |= set(np.unique(values).tolist())
            if len(self.categories) > _MOST_CATEGORIES:
                self.categories = None

    def described(self) -> dict[str, Any]:
        ends = {name: getattr(self, name) for name in ("low", "high", "most")}
        ends = ends if self.low <= self.high else dict.fromkeys(ends, 0.0)
        categories = [
            {"value": n, "label": self.labels[n] if 0 <= n < len(self.labels) else str(n)}
            for n in sorted(self.categories or ())
        ]
        return {"unit": self.unit, **ends, "categories": categories, "lostSign": self.lost_sign}


def quantity_name(word: str) -> str:
    return _PLAIN_WORDS.get(word, word.replace("_", " "))


def colourable(values: Mapping[str, Values]) -> dict[str, Values]:
    return {quantity_name(w): entry for w, entry in values.items() if w not in ("id", "shown")}


def magnitude(values: NDArray[Any]) -> NDArray[Any]:
    if values.ndim == 1:
        return values.astype(np.uint8) if values.dtype.kind == "b" else values
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", values, values, dtype=float)))
