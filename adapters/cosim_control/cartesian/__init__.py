"""Cartesian control of an arm, from joysticks or along a path."""
