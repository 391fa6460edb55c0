"""A run's summary as text."""

from pathlib import Path
from typing import Any

from cosim.units import format_quantity


def summary_text(path: Path, summary: dict[str, Any]) -> str:
    status = summary["status"]
    lines = [f"{path}: {status} at {summary['time']:g} s, after {summary['steps']:,} steps"]
    if summary["error"]:
        lines.append(f"error: {summary['error']}")
    if metrics := summary["metrics"]:
        lines += [
            "",
            "Metrics" if status == "finished" else "Metrics so far (the run is not whole)",
        ]
        width = max(map(len, metrics))
        for name, metric in metrics.items():
            value = metric["value"]
            shown = "none" if value is None else format_quantity(value, metric["unit"], 4)
            lines.append(f"  {name:{width}}  {shown}")
    lines.append("")
    for name, energy in summary["couplings"].items():
        if exchanged := energy["work_exchanged"]:
            lines.append(
                f"Coupling {name}: {format_quantity(exchanged, 'J')} exchanged, energy residual "
                f"{100 * energy['energy_residual'] / exchanged:.2g} %"
            )
        else:
            lines.append(f"Coupling {name}: no work exchanged")
    waits = ", ".join(
        f"{name} {seconds:.1f} s" for name, seconds in summary["solver_times"].items()
    )
    lines.append(
        f"Wall time: set-up {summary['setup_time']:.1f} s, "
        f"stepping {summary['stepping_time']:.1f} s (waiting for {waits})"
    )
    if summary["warnings"]:
        lines += ["", *(f"warning: {warning}" for warning in summary["warnings"])]
    return "\n".join(lines)
