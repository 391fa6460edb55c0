from importlib.util import find_spec

import pytest

from multibody.rig import ENGINES
from support import require


@pytest.fixture(params=ENGINES)
def engine(request):
    require(find_spec(request.param), request.param)
    return request.param


@pytest.fixture
def both_engines():
    for name in ENGINES:
        require(find_spec(name), name)
    return ENGINES
