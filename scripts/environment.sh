# Sourced by ./play and ./check, which set $root: builds .venv, and again whenever its requirements change.

# Numba has no wheels for a later Python, nor on an Intel Mac for 3.14.
find_python() {
    [ "$(uname -sm)" = "Darwin x86_64" ] && newest=13 || newest=14
    for candidate in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python; do
        if "$candidate" -c "import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, $newest))" 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "Kibitz needs a Python from 3.11 to 3.$newest. Install one beside any other, or set PYTHON to its path." >&2
    return 1
}

# install_environment NAME [EXTRAS] [PIP_FLAG]
install_environment() {
    stamp="$root/.venv/installed-$1"
    wanted=$({ echo "$root"; cat "$root/pyproject.toml" "$root/constraints.txt"; } | cksum)
    [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
    echo "Installing what Kibitz needs into .venv (once)..." >&2
    if ! "$root/.venv/bin/python" -m pip --version >/dev/null 2>&1; then
        python=$(find_python)
        "$python" -m venv --clear "$root/.venv" >&2
    fi
    (cd "$root" && .venv/bin/python -m pip install --quiet --disable-pip-version-check ${3:-} \
        --constraint constraints.txt --editable ".${2:-}" >&2)
    echo "$wanted" >"$stamp"
}
