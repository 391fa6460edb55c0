"""The dig's payload against the softness of its grains, and the limit on the mean overlap.

Every modulus that draws no warning must lift within 5 % of what the stiffest does.
"""

from cosim_bulk import limits
from validation.digs import dig, mean, plot_payloads, within
from validation.harness import Check, figure, main, save_figure

BEDS_AT_MODULUS = {1e7: 3, 3e7: 3, 1e8: 5, 3e8: 3, 1e9: 3}
EXAMPLE_MODULUS = 1e8


def validate() -> list[Check]:
    studies, payload, overlap = [], {}, {}
    for modulus, beds in BEDS_AT_MODULUS.items():
        change = {} if modulus == EXAMPLE_MODULUS else {"modulus": modulus}
        studies.append(digs := [dig(seed, sleep=True, **change) for seed in range(1, beds + 1)])
        label = f"{modulus / 1e6:g} MPa"
        payload[label] = mean(digs, "payload", label)
        overlap[label] = mean(digs, "mean_overlap", label)
        mean(digs, "peak_closing_force", label)

    drawing, axes = figure()
    percent = [100 * share for share in overlap.values()]
    plot_payloads(axes, percent, studies, 100 * limits.MEAN_OVERLAP)
    axes.set(xscale="log", xlabel="highest mean overlap (% of the radius), and shear modulus")
    axes.minorticks_off()
    axes.set_xticks(percent, [f"{100 * share:.2g}\n{label}" for label, share in overlap.items()])
    save_figure(drawing, "dig-stiffness")
    *softer, stiffest = payload
    return [
        within(f"payload at {label}, against {stiffest}", payload[stiffest], 0.05, payload[label])
        for label in softer
        if overlap[label] <= limits.MEAN_OVERLAP
    ]


if __name__ == "__main__":
    main(validate)
