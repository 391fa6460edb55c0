"""The dig's payload against the size of its grains, and the rule that `cosim check` applies.

Every size that the rule lets pass must lift within 10 % of what the finest does.
"""

from cosim_bulk import limits
from validation.digs import dig, mean, plot_payloads, within
from validation.harness import Check, figure, main, save_figure

BEDS_AT_DIAMETER = {0.25: 3, 0.2: 3, 0.15: 5, 0.1: 1, 0.07: 1}
EXAMPLE_DIAMETER, SHELL_WIDTH = 0.15, 2.1


def validate() -> list[Check]:
    studies, payload = {}, {}
    for diameter, beds in BEDS_AT_DIAMETER.items():
        change = {} if diameter == EXAMPLE_DIAMETER else {"diameter": diameter}
        digs = [dig(seed, sleep=True, **change) for seed in range(1, beds + 1)]
        studies[diameter] = digs
        payload[diameter] = mean(digs, "payload", f"{diameter} m")
        for metric in ("peak_closing_force", "grains", "seconds"):
            mean(digs, metric, f"{diameter} m")

    drawing, (curve, cost) = figure(2)
    across = [SHELL_WIDTH / diameter for diameter in studies]
    plot_payloads(curve, across, list(studies.values()), limits.GRAINS_ACROSS_TOOL)
    cost.semilogy(across, [mean(digs, "seconds") / 60 for digs in studies.values()], "o-")
    cost.set(ylabel="processor time (min)")
    for axes in (curve, cost):
        axes.set_xscale("log")
        axes.tick_params(axis="x", which="minor", bottom=False, labelbottom=False)
        axes.set_xticks(across, [f"{n:.3g}\n{SHELL_WIDTH / n:.2f} m" for n in across])
        axes.set(xlabel="grains across a shell, and their diameter")
    save_figure(drawing, "dig-grain-size")
    finest = min(payload)
    return [
        within(f"payload at {diameter} m, against {finest} m", payload[finest], 0.1, value)
        for diameter, value in payload.items()
        if finest < diameter <= SHELL_WIDTH / limits.GRAINS_ACROSS_TOOL * (1 + 1e-9)
    ]


if __name__ == "__main__":
    main(validate)
