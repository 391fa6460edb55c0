"""A blade pushed through 50,000 pellets, against LIGGGHTS 3.8 on the same state."""

import numpy as np
import trimesh
from pytest import approx

from cosim_bulk.scene import Contact, Material, Mesh, Particles
from dem.scenes import Rig, marker, pen, scene, wall


def test_the_blade_meets_the_drag_that_liggghts_finds(data):
    bed = np.loadtxt(data / "blade/bed.csv", delimiter=",", skiprows=1)
    pellets = Particles.of(bed[:, :3], bed[:, 3], velocity=bed[:, 4:7], spin=bed[:, 7:])
    blade = wall(Mesh(trimesh.load_mesh(data / "blade/blade.stl").triangles), moving=True)
    options = {
        "material": Material("pellets", 4260, 250e6, 0.25),
        "contact": Contact(0.6, 0.41, 0.145),
    }
    rig = Rig(
        scene(pellets, blade, pen(3, 2), **options), marker(velocity=(0.5, 0, 0)), step=98.35e-6
    )
    drag = []
    for step, energy, force in [
        (100, 224.06, -22702),
        (500, 216.64, -24531),
        (1000, 228.7, -28834),
    ]:
        drag += [rig.steps(1)[0, 0] for _ in range(step - len(drag))]
        assert rig.engine.statistics().kinetic_energy == approx(energy, rel=0.01)
        assert drag[-1] == approx(force, rel=0.01)
    assert np.mean(drag) == approx(-25285, rel=0.01)
    assert not rig.engine.incidents()
