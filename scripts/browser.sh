# Sourced by ./check, with .venv on PATH: makes sure that there is a Chromium for the table's tests.

browser_starts() {
    python -m tests.web.browsing >/dev/null 2>&1
}

install_browser() {
    browser_starts && return
    echo "Installing Chromium for the browser tests (once)..." >&2
    PLAYWRIGHT_DOWNLOAD_CONNECTION_TIMEOUT=5000 playwright install --only-shell chromium >/dev/null 2>&1 &&
        browser_starts && return
    if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
        apt-get update -qq >&2
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium >/dev/null
        browser_starts && return
    fi
    echo "No browser would start. Put chromium on PATH, or run: .venv/bin/playwright install --with-deps chromium" >&2
    return 1
}
