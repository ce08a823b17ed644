# Sourced by ./check, with .venv on PATH: makes sure that there is a Chromium for the table's tests.

browser_starts() {
    python -m tests.web.browsing >/dev/null 2>&1
}

install_browser() {
    browser_starts && return
    echo "Installing Chromium for the browser tests (once)..." >&2
    if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
        apt-get update -qq >&2 &&
            DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium >/dev/null &&
            browser_starts && return
    fi
    playwright install --only-shell chromium >&2 && browser_starts && return
    echo "No browser would start. Put chromium on PATH, or run: .venv/bin/playwright install --with-deps chromium" >&2
    return 1
}
