# Sourced by ./play and ./check, which set $root: builds .venv, and again whenever its requirements change.

find_python() {
    for candidate in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "Kibitz needs Python 3.11 or newer. Install it, or set PYTHON to its path." >&2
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
