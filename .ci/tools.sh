# Sourced by the scripts that install their own tools. They go outside the checkout.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/floodline-ci
export PATH="$tools/bin:$tools/python/bin:$PATH" PYTHONDONTWRITEBYTECODE=1
export PIP_QUIET=1 PIP_DISABLE_PIP_VERSION_CHECK=1

from_pypi() {
    [ -x "$tools/python/bin/pip" ] || python3 -m venv "$tools/python"
    "$tools/python/bin/pip" install "$@"
}

# from_debian PROGRAM PACKAGE... installs the packages, unless the program is there.
from_debian() {
    if type "$1" >/dev/null 2>&1; then return; fi
    local apt=(apt-get -qq)
    [ "$EUID" = 0 ] || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install --no-install-recommends "${@:2}" >/dev/null
}

# from_crates TOOL [OPTION...] builds it unoptimized, which is several times sooner.
from_crates() {
    if type "$1" >/dev/null 2>&1; then return; fi
    CARGO_PROFILE_DEV_DEBUG=0 cargo install --quiet --locked --debug --root "$tools" --target-dir "$tools/tools-target" "$@"
}
