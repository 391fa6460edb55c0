"""Serial solvers for the machines of a robot cell, each with a virtual device."""
