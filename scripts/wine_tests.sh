#!/usr/bin/env bash
# Runs the tests with Windows Python under Wine. Arguments go to pytest.
# Needs x86-64 Linux, Debian's wine, wine64 and binutils, micromamba, and a `.venv` from run.py.
# There is no Windows git here, so the tests that need it are skipped.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
place=${CIDX_WINE_DIR:-${TMPDIR:-/tmp}/cidx-wine}
python=${PYTHON:-$project/.venv/bin/python}
packages=$place/py/Lib/site-packages
# numpy needs the native ucrtbase, and Wine's debugger would write into a crashed worker's pipe.
export WINEPREFIX=$place/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe=;ucrtbase=n,b'
export WINEPATH="Z:$place/py;Z:$place/py/Library/bin"

set_up() {
    rm -rf "$place/py" "$place/prefix"
    micromamba create -q -y --platform win-64 -c conda-forge -p "$place/py" python=3.11
    rm -rf "$place/py/lib" # it would hide Lib, which Windows takes for the same name
    "$python" "$project/scripts/wheels.py" --install win_amd64 "$packages"
    wine wineboot -i && wine winecfg -v win10
    # Wheels built with Rust ask for a library that Wine 8 lacks.
    printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$place/random.def"
    ld -m i386pep --shared -e 0 -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" "$place/random.def"
    touch "$place/ready"
}

mkdir -p "$place"
[ -e "$place/ready" ] || set_up
echo "Z:$project/src" >"$packages/cidx.pth"
trap 'wineserver -k' EXIT
cd "$project"
wine "$place/py/python.exe" -m pytest -p no:cacheprovider "$@" </dev/null 2>&1 | cat # its output must be a pipe
