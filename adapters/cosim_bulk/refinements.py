"""How a convergence study refines the bulk solver."""

from collections.abc import Iterable

from cosim import Ports
from cosim_bulk.scene import Scene
from cosim_bulk.settings.bulk import BulkSettings


def declare_refinements(
    ports: Ports,
    settings: BulkSettings,
    scene: Scene,
    step: float,
    of_grains: Iterable[int],
    can_resize: bool,
) -> None:
    """`of_grains` are the materials of grains. A step that was given must shrink with the rest."""
    ports.refinement("step", {"step": (step, 1.0)})
    factor = scene.coarse_factor
    finer = {"coarse_graining": (factor, 1.0)} | ({"step": (step, 1.0)} if settings.step else {})
    ports.refinement("grains", finer, finest=1 / factor if can_resize else 1.0)
    stiffer = {}
    for solid in (scene.materials[index] for index in sorted(of_grains)):
        if shear := settings.materials[solid.name].shear_modulus:
            stiffer[f"materials.{solid.name}.shear_modulus"] = (shear, -1.0)
        else:
            stiffer[f"materials.{solid.name}.youngs_modulus"] = (solid.youngs_modulus, -1.0)
    ports.refinement("stiffness", stiffer | ({"step": (step, 0.5)} if settings.step else {}))
