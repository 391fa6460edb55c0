import shutil
import subprocess
from pathlib import Path

import pytest

from support import ROOT, require

CLIENT = ROOT / "adapters" / "c"
HERE = Path(__file__).parent
STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
SANITISED = ["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
COMPILERS = {
    "c": ["gcc", "-std=c99", "-Wconversion"],
    "c++": ["g++", "-std=c++11", "-x", "c++"],
    "fortran": ["gfortran", "-std=f2018", "-fcheck=bounds", CLIENT / "cosim.f90"],
}


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """Builds a test solver on the client. Any memory error or leak then fails its process."""
    folder = tmp_path_factory.mktemp("c")

    def run(compiler, *words):
        require(shutil.which(compiler), compiler)
        done = subprocess.run([compiler, *words], cwd=folder, capture_output=True, text=True)
        require("zmq.h: No such file" not in done.stderr, "libzmq3-dev")
        assert done.returncode == 0, done.stderr

    run(*COMPILERS["c"], *STRICT, *SANITISED, "-c", *CLIENT.glob("*.c"))
    objects = list(folder.glob("*.o"))

    def built(name, language="c", home=HERE):
        program = folder / f"{name}-{language}"
        source = home / f"{name}.{'f90' if language == 'fortran' else 'c'}"
        if not program.exists():
            flags = [*STRICT, *SANITISED, f"-I{CLIENT}", "-o", program]
            run(*COMPILERS[language], *flags, source, "-x", "none", *objects, "-lzmq", "-lm")
        return str(program)

    return built
