"""A normal law and a rolling law together, as kernels take them."""

import math
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from typing import Any

from cosim_bulk.contact_models.base import NORMAL_LAWS, ROLLING_LAWS, Kinematics, Law, NormalForce
from cosim_bulk.jit.compiling import inline
from cosim_bulk.jit.lanes import Lanes, gang_splat
from cosim_bulk.jit.records import Float32, Pointer, Record
from cosim_bulk.scene import Contact, Material

_SHARED = (
    *("normal_stiffness", "shear_stiffness", "normal_damping", "shear_damping"),
    *("friction", "rolling_friction", "wear_coefficient"),
)


class ContactModel:
    def __init__(self, cohesion: str, rolling: str) -> None:
        self.normal, self.rolling = NORMAL_LAWS[cohesion], ROLLING_LAWS[rolling]
        self.name = f"{cohesion}_{rolling}"
        self.laws: dict[str, type[Law]] = {"cohesion": self.normal, "rolling": self.rolling}
        """By the key that chooses each."""
        self.is_built_in = all(
            law.__module__.startswith("cosim_bulk.") for law in self.laws.values()
        )

    def constants(self, contact: Contact, pair: tuple[Material, Material]) -> dict[str, float]:
        """What the laws find in `pair`."""
        youngs = 1 / sum((1 - m.poisson_ratio**2) / m.youngs_modulus for m in pair)
        shear = 1 / sum((2 - m.poisson_ratio) / m.shear_modulus for m in pair)
        # This damping gives a Hertz impact the set restitution at every speed.
        log = math.log(max(contact.restitution, 1e-300))
        damping = 2 * math.sqrt(5 / 6) * -log / math.hypot(log, math.pi)
        values = contact.values | {
            "normal_stiffness": 4 / 3 * youngs,
            "shear_stiffness": 8 * shear,
            "normal_damping": damping * math.sqrt(2 * youngs),
            "shear_damping": damping * math.sqrt(8 * shear),
        }
        constants = {name: values[name] for name in _SHARED}
        for law in self.laws.values():
            own = {name: values.get(name, 0.0) for name in law.Parameters.model_fields}
            constants |= own | law.constants(values | own)
        return constants

    def compliance(self, contact: Contact) -> float:
        unset = dict.fromkeys(self.normal.Parameters.model_fields, 0.0)
        return self.normal.compliance(unset | contact.values)

    @cached_property
    def record(self) -> type[Record]:
        """Of `constants`. Kernels gather its fields in fours."""
        names = [*_SHARED]
        for law in self.laws.values():
            names += law.Parameters.model_fields
        any_solid = Material("", 1.0, 1.0, 0.0)
        any_contact = Contact.of(dict.fromkeys(["restitution", *names[4:]], 0.5))
        names = list(self.constants(any_contact, (any_solid, any_solid)))
        names += [f"unused_{n}" for n in range(-len(names) % 4)]
        fields = dict.fromkeys(names, Float32)
        return type(f"Pair_{self.name}", (Record,), {"__annotations__": fields})

    @cached_property
    def bindings(self) -> Mapping[str, Any]:
        """The members of the engine's `State` that are fixed at compile time."""
        return {
            "properties": Pointer(self.record),
            "normal_law": _with_history(inline(self.normal.force), len(self.normal.history)),
            "rolling_law": inline(self.rolling.torque),
            "keeps_history": bool(self.normal.history),
            "needs_rolling_inertia": self.rolling.needs_inertia,
        }


contact_model = cache(ContactModel)


def _with_history(force: Callable[..., Any], count: int) -> Callable[..., Any]:
    """Contacts have room for two numbers, of which a law sees those that it names."""

    def none(pair: Any, contact: Kinematics, hertz: NormalForce, old: tuple[Lanes, Lanes]) -> Any:
        return force(pair, contact, hertz, ())[0], (gang_splat(0.0), gang_splat(0.0))

    def one(pair: Any, contact: Kinematics, hertz: NormalForce, old: tuple[Lanes, Lanes]) -> Any:
        normal, new = force(pair, contact, hertz, (old[0],))
        return normal, (new[0], gang_splat(0.0))

    return (inline(none), inline(one), force)[count]
