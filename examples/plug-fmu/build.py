"""Compiles drive.c and packs it as drive.fmu. It needs a C compiler, and FMPy for FMI's headers."""

import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

try:
    import fmpy
except ImportError:
    sys.exit('This needs FMPy. Install it with: pip install "bulk-cosim[fmi]"')

here, headers = Path(__file__).resolve().parent, Path(fmpy.__file__).parent / "c-code"
with tempfile.TemporaryDirectory() as folder:
    library = Path(folder, f"drive{fmpy.sharedLibraryExtension}")
    compiler = [os.environ.get("CC", "cc"), "-std=c99", "-O2", "-shared", "-fPIC", f"-I{headers}"]
    subprocess.run([*compiler, here / "drive.c", "-lm", "-o", library], check=True)
    with zipfile.ZipFile(here / "drive.fmu", "w", zipfile.ZIP_DEFLATED) as fmu:
        fmu.write(here / "modelDescription.xml", "modelDescription.xml")
        fmu.write(library, f"binaries/{fmpy.platform}/{library.name}")
print(f"Built {here / 'drive.fmu'}.")
