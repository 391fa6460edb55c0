"""The tables of a study's file."""

from typing import Annotated, Any, Literal

from pydantic import Field

from cosim.solver.settings import Quantity, Settings

Count = Annotated[int, Field(ge=1)]
Names = Annotated[list[str], Field(min_length=1)]
Method = Literal["grid", "list", "latin_hypercube", "convergence", "optimise", "calibrate"]
Refinement = Literal["window", "step", "grains"]


class VaryTable(Settings):
    """One parameter. Give one of `values`, `range` and `variants`."""

    path: str | Names | None = None
    """The scenario's setting, or several that get the same value."""
    values: Annotated[list[Any], Field(min_length=1)] | None = None
    range: tuple[Any, Any] | None = None
    points: Annotated[int, Field(ge=2)] | None = None
    """How many evenly spaced values the range has."""
    log: bool = False
    """Space the range by ratios."""
    variants: dict[str, Any] | None = None
    """By name, each a table of paths and values."""


class LimitTable(Settings):
    min: Quantity | None = None
    max: Quantity | None = None


class TargetTable(Settings):
    value: Quantity
    """What was measured."""
    tolerance: Quantity
    """How far from it still fits, such as "1 deg"."""


class GoalTable(Settings):
    maximise: str | None = None
    minimise: str | None = None
    limits: dict[str, LimitTable] = {}
    targets: dict[str, TargetTable] = {}


class ConvergenceTable(Settings):
    metrics: Names | None = None
    """Those that must have settled. Left out: all."""
    tolerance: Annotated[float, Field(gt=0, lt=1)] = 0.05
    refine: list[Refinement] | None = None
    """Left out: all that the scenario has."""
    levels: Annotated[int, Field(ge=1, le=8)] = 1
    grain_factor: Annotated[float, Field(ge=0.25, le=0.9)] = 0.7


class StudyTables(Settings):
    format: Literal[1]
    """Write `format = 1` at the top of the file."""
    scenario: str | Names
    """Name the base scenario, as in scenario = "scenario.toml"."""
    method: Method = "grid"
    seeds: Count | Annotated[list[Annotated[int, Field(ge=0)]], Field(min_length=1)] | None = None
    designs: Count | None = None
    batch: Count = 1
    confirm: Annotated[int, Field(ge=0)] | None = None
    cores: Count | None = None
    keep: bool = False
    files: list[str] = []
    set: Any = None
    vary: dict[str, VaryTable] = {}
    goal: GoalTable = GoalTable()
    convergence: ConvergenceTable = ConvergenceTable()
