"""The limits beyond which digging forces are not to be trusted. docs/bulk.md explains them."""

MEAN_OVERLAP = 0.003
"""The highest mean overlap, as a share of the radius."""

GRAINS_ACROSS_TOOL = 20.0
"""The fewest grains, of the median diameter by mass, across the middle of a tool's three sizes."""

FEWEST_IN_BULK = 100
"""With fewer particles or contacts than this, a scene is no bulk and neither limit applies."""
