import functools
import importlib.util
import shutil

import pytest

from fmi import fmus
from support import require


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    require(importlib.util.find_spec("fmpy"), "FMPy")
    require(shutil.which("gcc"), "gcc")
    return functools.cache(lambda *which: fmus.build(tmp_path_factory.mktemp("fmu"), *which))


@pytest.fixture(params=[2, 3], ids=["fmi2", "fmi3"])
def fmu(request, build):
    """The path of a model's FMU, once for each version of FMI."""
    return lambda name: build(name, request.param)
