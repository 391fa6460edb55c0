"""The class that a solver in Python derives from."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

from numpy.typing import ArrayLike, NDArray

from cosim import settings as base_settings
from cosim.protocol import messages as wire
from cosim.solver.ports import CoupledBody, Ports

if TYPE_CHECKING:
    from cosim.model import Model


@dataclass(frozen=True, kw_only=True)
class Context:
    """What a solver is told about the run, in SI."""

    name: str = "solver"
    """The solver's name in the scenario."""
    window: float = 1e-3
    """The length of each of this solver's steps: `run.step` times its `every`. A solver that reads
    it is never given a shorter one, so prefer the argument of `step`, or `longest_window`."""
    duration: float = 1.0
    """`run.duration`, rounded up to a whole number of this solver's steps."""
    gravity: tuple[float, float, float] = (0.0, 0.0, -9.81)
    """In world axes."""
    seed: int = 0
    """For whatever is random, so that a run can be repeated."""
    resuming: bool = False
    """`restore` follows `initialise`, so costly work on the starting state can be skipped."""
    checking: bool = False
    """`initialise` will not follow. Otherwise `check` may begin slow work in the background."""
    coupled: list[CoupledBody] = field(default_factory=list)
    """The bodies that `[couplings]` gives this solver to load."""
    realtime: float | None = None
    """Simulated seconds for each wall second, if the run is paced."""
    model: "Model | None" = None
    """The bodies and joints of the solver that `model_of` names."""
    followed: tuple[str, ...] = ()
    """Its ports whose course a metric reads. If it only samples them, it must do so each window."""
    _report: Callable[[wire.Event | wire.Progress], None] = lambda message: None

    @property
    def longest_window(self) -> float:
        """The same as `window`, for a solver that can also take shorter ones."""
        return float(vars(self)["window"])


class Solver(ABC):
    """A solver's life: declare, check, initialise, step ... step, conclude, close.

    Only `declare` and `step` are required. Raise `InputError` for a bad setting and `RunError`
    for a run that cannot go on: both reach the user as a message, with no traceback.
    """

    Settings: ClassVar[type[base_settings.Settings]] = base_settings.Settings
    """The keys of its `[solvers.NAME]` table."""
    CouplingSettings: ClassVar[type[base_settings.Settings]] = base_settings.Settings
    """The further keys of the `[couplings.NAME]` tables that name it."""
    sampled: ClassVar[bool] = False
    """True for a controller that reads its inputs once, at the window's start. The `iterative`
    scheme does not repeat its steps."""
    hardware: ClassVar[bool] = False
    """True if it talks to something that lives in wall time. A paced run's deadlines then fall on
    its steps, and whatever would roll it back is refused."""
    state_version: ClassVar[int] = 1
    """Raise it when `save` changes; `restore` is told the version of what it gets."""

    def __init__(self, settings: Any, context: Context) -> None:
        self.settings = settings
        """An instance of `Settings`, in SI."""
        self.context = context
        """What it is told about the run."""
        self.coupled = context.coupled
        """The bodies that it loads."""
        self.can_save = type(self).save is not Solver.save
        """Clear it in `declare` if these settings rule out saving."""
        self._finished = False

    @abstractmethod
    def declare(self, ports: Ports) -> None:
        """Check the settings and declare the ports. `cosim check` runs this: keep it quick."""

    def check(self) -> None:  # noqa: B027
        """Look at the coupled bodies' shapes, which are known now. `cosim check` ends here."""

    def verify_devices(self) -> None:  # noqa: B027
        """For `hardware`: open the devices and check them, but send nothing that acts. No hardware
        solver initialises until all have passed."""

    def initialise(self) -> None:  # noqa: B027
        """Do the slow set-up, open hardware, and set the outputs and markers for time 0."""

    @abstractmethod
    def step(self, time: float, window: float) -> None:
        """Advance from `time` to `time + window`, and set the outputs, markers and wrenches. The
        window is shorter than `run.step` where the coupling needs that."""

    def frame(self) -> None:  # noqa: B027
        """Set the fields for the present time. It must not change the course of the run."""

    def conclude(self) -> None:  # noqa: B027
        """The last step is done: the moment for closing warnings, and to refresh outputs that are
        too costly for every window. They replace those of the last row."""

    def close(self) -> None:  # noqa: B027
        """Let go of files, engines and hardware. It runs however the run ends, even if
        `initialise` has not, and has a second if the master is lost."""

    def save(self) -> Mapping[str, ArrayLike]:
        """Everything that `restore` needs, as named numeric arrays; ports are saved for you.
        Checkpoints and the `iterative` scheme need it. It must not change the course of the run."""
        raise NotImplementedError

    def restore(self, state: Mapping[str, NDArray[Any]], version: int) -> None:
        """Go back to a saved state. It comes after `initialise`, perhaps in another process."""
        raise NotImplementedError

    def event(
        self,
        code: str,
        text: str = "",
        *,
        level: wire.Level = "info",
        subject: str = "",
        time: float | None = None,
    ) -> None:
        """Record that something happened, by default at the end of this window. Metrics can name
        the `code` in `from` and `to`."""
        stamp = None if time is None else round(time * 1e9)
        self.context._report(wire.Event(code, text, level, subject, stamp))

    def warn(self, code: str, text: str, *, subject: str = "") -> None:
        """An event that the user sees at once and in the summary."""
        self.event(code, text, level="warning", subject=subject)

    def note(self, text: str) -> None:
        """Say what was read or chosen. `cosim check` prints it."""
        self.event("note", text, level="note")

    def progress(self, activity: str, fraction: float | None = None) -> None:
        """Show a long activity, such as "settling", and restart the master's deadline."""
        self.context._report(wire.Progress(activity, fraction))

    def finish(self) -> None:
        """End the run, as finished, after this window."""
        self._finished = True
