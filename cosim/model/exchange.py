"""A model as it travels to a solver that has `model_of`: maps with the fields of its parts."""

from dataclasses import fields
from typing import Any

import msgspec
import numpy as np

from cosim.model.parts import Body, Joint, Model
from cosim.protocol import messages as wire


def pack_model(model: Model) -> dict[str, Any]:
    def packed(body: Body) -> dict[str, Any]:
        return _values(body) | {"shapes": [wire.pack_shape(shape) for shape in body.shapes]}

    return {"bodies": list(map(packed, model.bodies)), "joints": list(map(_values, model.joints))}


def unpack_model(packed: dict[str, Any]) -> Model:
    def body(values: dict[str, Any]) -> Body:
        shapes = msgspec.convert(values.get("shapes", []), list[wire.ShapeData])
        inertia = np.array(values.get("inertia", np.zeros((3, 3))), float)
        rest: dict[str, Any] = {"shapes": tuple(map(wire.unpack_shape, shapes)), "inertia": inertia}
        return Body(**_known(Body, values) | rest)

    joints = [Joint(**_known(Joint, values)) for values in packed["joints"]]
    return Model(list(map(body, packed["bodies"])), joints)


def _values(part: Body | Joint) -> dict[str, Any]:
    names = [field.name for field in fields(part) if field.name != "shapes"]
    return {name: np.asarray(getattr(part, name)).tolist() for name in names}


def _known(kind: type[Body | Joint], values: dict[str, Any]) -> dict[str, Any]:
    given = {field.name: values[field.name] for field in fields(kind) if field.name in values}
    return {name: tuple(v) if isinstance(v, list) else v for name, v in given.items()}
