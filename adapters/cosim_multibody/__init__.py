"""Rigid bodies, joints, ropes and winches, and the scissors grab; on PyBullet or MuJoCo."""

from cosim_multibody.solver import Multibody

__all__ = ["Multibody"]
