"""Chooses the engine that integrates the bodies' motion."""

from importlib import import_module
from importlib.util import find_spec

from cosim import InputError
from cosim_multibody.engines.base import Engine, Scene

_HOMES = {"pybullet": ("bullet", "BulletEngine"), "mujoco": ("mujoco", "MujocoEngine")}
_REMEDIES = {
    "pybullet": "pip install pybullet (beyond Python 3.11 on Linux it needs a C++ compiler)",
    "mujoco": 'pip install "bulk-cosim[mujoco]"',
}


def choose_engine(named: str | None) -> str:
    """The named engine and no other; with none named, the first that is installed."""
    installed = [name for name in _HOMES if find_spec(name)]
    if named in installed or (named is None and installed):
        return named or installed[0]
    if named is None:
        raise InputError(f"no engine is installed. Run: {_REMEDIES['mujoco']}", "engine")
    other = f" Or leave engine out, to use {installed[0]}." if installed else ""
    raise InputError(f'"{named}" is not installed.{other} To get it: {_REMEDIES[named]}', "engine")


def start_engine(name: str, scene: Scene) -> Engine:
    module, class_name = _HOMES[name]
    engine: Engine = getattr(import_module(f"{__name__}.{module}"), class_name)(scene)
    return engine
