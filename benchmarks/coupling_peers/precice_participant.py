"""One idle preCICE participant. Its data is packed into one scalar field, its fastest form."""

import sys
import time

import numpy as np
import precice

name = sys.argv[1]
written, read = ("Markers", "Wrenches") if name == "Rig" else ("Wrenches", "Markers")
participant = precice.Participant(name, "precice.xml", 0, 1)
# The bed works on the rig's own mesh, so that no mapping is paid for.
if name == "Rig":
    ids = participant.set_mesh_vertices("Packed", np.c_[np.arange(39.0), np.zeros(39)])
    participant.initialize()
else:
    participant.set_mesh_access_region("Packed", [-1.0, 40.0, -1.0, 1.0])
    participant.initialize()
    ids, _ = participant.get_mesh_vertex_ids_and_coordinates("Packed")
values = np.zeros(39)
start = time.perf_counter()
while participant.is_coupling_ongoing():
    step = participant.get_max_time_step_size()
    participant.read_data("Packed", read, ids, step)
    participant.write_data("Packed", written, ids, values)
    participant.advance(step)
print(time.perf_counter() - start)
participant.finalize()
