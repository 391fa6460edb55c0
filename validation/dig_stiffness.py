"""The dig's payload against the softness of its grains, and the limit on the mean overlap.

By a straight line through all digs, the payload at that limit must be within 5 % of rigid grains'.
"""

import numpy as np

from cosim_bulk import limits
from validation.digs import dig, mean, plot_payloads, within
from validation.harness import Check, figure, main, save_figure

BEDS_AT_MODULUS = {1e7: 3, 3e7: 3, 1e8: 5, 3e8: 1, 1e9: 1}
EXAMPLE_MODULUS = 1e8


def validate() -> list[Check]:
    studies, overlap = [], {}
    for modulus, beds in BEDS_AT_MODULUS.items():
        change = {} if modulus == EXAMPLE_MODULUS else {"modulus": modulus}
        studies.append(digs := [dig(seed, sleep=True, **change) for seed in range(1, beds + 1)])
        label = f"{modulus / 1e6:g} MPa"
        mean(digs, "payload", label)
        overlap[label] = mean(digs, "mean_overlap", label)
        mean(digs, "peak_closing_force", label)

    drawing, axes = figure()
    percent = [100 * share for share in overlap.values()]
    plot_payloads(axes, percent, studies, 100 * limits.MEAN_OVERLAP)
    axes.set(xscale="log", xlabel="highest mean overlap (% of the radius), and shear modulus")
    axes.minorticks_off()
    axes.set_xticks(percent, [f"{100 * share:.2g}\n{label}" for label, share in overlap.items()])
    save_figure(drawing, "dig-stiffness")
    points = [(one["mean_overlap"], one["payload"]) for digs in studies for one in digs]
    slope, rigid = np.polyfit(*np.transpose(points), 1)
    return [within("payload at the limit", rigid, 0.05, rigid + slope * limits.MEAN_OVERLAP)]


if __name__ == "__main__":
    main(validate)
