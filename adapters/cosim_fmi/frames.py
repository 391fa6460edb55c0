"""An FMU's variables as the marker and the wrench of a body."""

from typing import NamedTuple

import numpy as np

import cosim
from cosim import geometry, units
from cosim.geometry import Floats
from cosim_fmi.description import Description, Variable
from cosim_fmi.instance import Instance
from cosim_fmi.parameters import unknown_unit
from cosim_fmi.settings import FrameSettings

_MOTION = {
    "position": geometry.POSITION,
    "orientation": geometry.ORIENTATION,
    "velocity": geometry.VELOCITY,
    "angular_velocity": geometry.ANGULAR_VELOCITY,
}
_LOAD = {"force": geometry.FORCE, "torque": geometry.TORQUE}
_UNITS = {
    "position": "m",
    "orientation": "",
    "rpy": "rad",
    "velocity": "m/s",
    "angular_velocity": "rad/s",
    "force": "N",
    "torque": "N*m",
}


class _Element(NamedTuple):
    variable: Variable
    place: int
    to_si: float


class FedInputs:
    """The inputs that bodies feed. An FMI 3 array can only be set whole, so they are gathered."""

    def __init__(self) -> None:
        self.values: dict[str, Floats] = {}
        self._variables: list[Variable] = []
        self._claims: dict[tuple[str, int], str] = {}

    def claim(self, element: _Element, key: str) -> None:
        variable = element.variable
        if variable.causality != "input":
            raise cosim.InputError(
                f'the FMU is given this, but "{variable.fmi_name}" is no input of it.', key
            )
        if earlier := self._claims.get((variable.name, element.place)):
            raise cosim.InputError(f'"{variable.fmi_name}" is fed by {earlier} already.', key)
        self._claims[variable.name, element.place] = key
        if variable.name not in self.values:
            self._variables.append(variable)
            self.values[variable.name] = np.zeros(variable.size)

    def check_whole(self) -> None:
        for (name, _), key in self._claims.items():
            if any((name, index) not in self._claims for index in range(len(self.values[name]))):
                raise cosim.InputError(f'this feeds part of "{name}". Feed all its elements.', key)

    def write(self, instance: Instance) -> None:
        for variable in self._variables:
            instance.write(variable, self.values[variable.name])


class Frame:
    """An owner's FMU gives the marker and gets the wrench; a loader's does the reverse."""

    def __init__(
        self,
        settings: FrameSettings,
        key: str,
        owns: bool,
        description: Description,
        fed: FedInputs,
    ) -> None:
        self._fed = fed
        self._key = key
        self._in_body_axes = settings.in_body_axes
        self._vectors: dict[str, list[_Element | float]] = {}
        for name in _UNITS:
            if (written := getattr(settings, name, None)) is None:
                continue
            place = f"{key}.{name}"
            self._vectors[name] = _entries(written, name, place, description)
            for entry in self._vectors[name] if (name in _LOAD) == owns else ():
                if isinstance(entry, _Element):
                    fed.claim(entry, place)
                elif entry:
                    raise cosim.InputError(
                        "the FMU is given this, so write a variable, or 0 to skip a part.", place
                    )

    @property
    def unitless(self) -> list[str]:
        """The variables that are taken to be in SI, since the FMU gives them no unit."""
        return [
            entry.variable.fmi_name
            for name, entries in self._vectors.items()
            for entry in entries
            if isinstance(entry, _Element) and _UNITS[name] and not entry.variable.unit
        ]

    def read_marker(self, instance: Instance) -> Floats:
        marker = geometry.make_marker()
        if "rpy" in self._vectors:
            for turn in geometry.quaternion_from_rotation_vector(
                np.diag(self._read("rpy", instance))
            ):
                marker[geometry.ORIENTATION] = geometry.quaternion_product(
                    turn, marker[geometry.ORIENTATION]
                )
        for name, part in _MOTION.items():  # the orientation comes before what it turns
            if name in self._vectors:
                marker[part] = self._to_world(name, marker) @ self._read(name, instance)
            if name == "orientation":
                marker[part] = self._normalised(marker[part])
        return marker

    def read_wrench(self, instance: Instance, marker: Floats) -> Floats:
        wrench = np.zeros(6)
        for name, part in _LOAD.items():
            if name in self._vectors:
                wrench[part] = self._to_world(name, marker) @ self._read(name, instance)
        return wrench

    def feed_marker(self, marker: Floats) -> None:
        self._feed(_MOTION, marker, marker)

    def feed_wrench(self, wrench: Floats, marker: Floats) -> None:
        self._feed(_LOAD, wrench, marker)

    def _feed(self, parts: dict[str, slice], values: Floats, marker: Floats) -> None:
        for name, part in parts.items():
            if name in self._vectors:
                turned = values[part] @ self._to_world(name, marker)
                for entry, value in zip(self._vectors[name], turned, strict=True):
                    if isinstance(entry, _Element):
                        self._fed.values[entry.variable.name][entry.place] = value / entry.to_si

    def _read(self, name: str, instance: Instance) -> list[float]:
        return [
            instance.read(e.variable)[e.place] * e.to_si if isinstance(e, _Element) else e
            for e in self._vectors[name]
        ]

    def _to_world(self, name: str, marker: Floats) -> Floats:
        if name in self._in_body_axes:
            return geometry.rotation_matrix(marker[geometry.ORIENTATION])
        return np.eye(len(self._vectors[name]))

    def _normalised(self, quaternion: Floats) -> Floats:
        """An integrator lets the length drift a little; more than that is a wrong mapping."""
        length = float(np.linalg.norm(quaternion))
        if abs(length - 1) > 0.01:
            raise cosim.RunError(
                f"{self._key}.orientation has the length {length:.6g}, so it is no quaternion "
                "x, y, z, w. For angles, use `rpy`."
            )
        return quaternion / length


def _entries(
    written: str | list[str | float], name: str, key: str, description: Description
) -> list[_Element | float]:
    def element(variable: Variable, index: int) -> _Element:
        if not variable.is_float:
            raise cosim.InputError(f'"{variable.fmi_name}" is not a real number.', key)
        if not variable.scaling:
            raise cosim.InputError(unknown_unit(variable), key)
        try:
            to_si = units.conversion(variable.unit or _UNITS[name], _UNITS[name])[0]
        except cosim.InputError as error:
            raise cosim.InputError(
                f'"{variable.fmi_name}" cannot be a {name}: {error} Name another variable, or '
                f'state its true unit as units.{variable.name} = "...".',
                key,
            ) from None
        return _Element(variable, index, to_si)

    if not isinstance(written, str):
        return [
            element(*description.find_element(entry, key)) if isinstance(entry, str) else entry
            for entry in written
        ]
    array, count = description.find(written, key), 4 if name == "orientation" else 3
    if array.size != count:
        raise cosim.InputError(
            f'it takes {count} numbers, and "{written}" has {array.size}. List them one by one, '
            'like [0, 0, "z"].',
            key,
        )
    return [element(array, index) for index in range(count)]
