#!/usr/bin/env bash
# Runs Windows' own Python, with this clone installed, under Wine: `wine.sh -m pytest tests/windows`.
# The first call sets it up in .wine. It needs Wine, micromamba and MinGW's gcc for x86-64.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
home=$root/.wine base=$root/.wine/python python=$root/.wine/venv/Scripts/python.exe

for program in wine micromamba x86_64-w64-mingw32-gcc; do
    command -v $program >/dev/null && continue
    echo "$program is missing. On Debian: apt-get install wine wine64 wine64-preloader" \
        "gcc-mingw-w64-x86-64-win32, and micromamba from conda-forge." >&2
    exit 2
done

export WINEPREFIX=$home/prefix WINEDEBUG=-all WINEPATH="Z:$base;Z:$base/Library/bin"
export WINEDLLOVERRIDES="ucrtbase,msvcp140,vcruntime140,vcruntime140_1=n,b;mscoree,mshtml="

# Python needs pipes for its standard streams there. Debian's `wine` grumbles about 32-bit programs.
windows() { true | wine "$@" 2>&1 | sed -u '/wine32\|^multiarch needs/d'; }

if [ ! -e "$python" ]; then
    # Later Pythons call functions that Wine 8 lacks.
    micromamba create -y -q -p "$base" --platform win-64 -c conda-forge python=3.11 >/dev/null
    x86_64-w64-mingw32-gcc -shared -o "$base/bcryptprimitives.dll" "$root/tests/windows/random.c"
    windows winecfg -v win10
    windows "$base/python.exe" -m venv "Z:$home/venv"
fi
if [ "$root/pyproject.toml" -nt "$home/installed" ]; then
    PIP_FIND_LINKS= windows "$python" -m pip install --quiet --no-compile pytest \
        --editable "Z:$root[can,fmi,opcua]"
    # The example's FMU, since there is no compiler within Wine.
    x86_64-w64-mingw32-gcc -std=c99 -O2 -shared -I"$home/venv/Lib/site-packages/fmpy/c-code" \
        -o "$home/venv/drive.dll" "$root/examples/plug-fmu/drive.c"
    touch "$home/installed"
fi
windows "$python" "$@"
