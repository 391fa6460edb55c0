import os
import signal
from pathlib import Path

import pytest

from support import require

# A shell's background job ignores SIGINT, and so would the commands that tests send Ctrl-C to.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def data():
    """The folder of reference cases and third-party files, which is not in the repository."""
    folder = os.environ.get("COSIM_DATA", "")
    require(folder and Path(folder).is_dir(), "the reference data folder, named by COSIM_DATA")
    return Path(folder).resolve()


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keep beds that tests settle out of the user's cache, and the user's out of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COSIM_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield
