"""Chromium, and pages that keep a list of whatever goes wrong in them."""

import shutil

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Browser, Page, Playwright, sync_playwright

DESKTOP, PHONE = {"width": 1440, "height": 900}, {"width": 390, "height": 844}

_BROKEN_PICTURES = """async () => {
    const fault = (image) => image.decode().then(() => "", () => image.isConnected && image.src);
    return (await Promise.all([...document.images].map(fault))).filter(Boolean);
}"""


def launch(playwright: Playwright) -> Browser:
    installed = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    return playwright.chromium.launch(executable_path=installed, args=["--disable-gpu", "--disable-quic"])


def watch(page: Page) -> list[str]:
    """The list to which the page's console errors (failed requests among them) and exceptions will be added."""
    faults: list[str] = []
    page.on("console", lambda message: message.type == "error" and faults.append(f"{message.text} {message.location}"))
    page.on("pageerror", lambda error: faults.append(error.stack or error.message))
    return faults


def barriers(page: Page) -> list[str]:
    """What axe finds that would seriously hinder someone, once nothing on the page is moving."""
    page.evaluate("document.getAnimations().forEach((each) => each.effect.getTiming().iterations < 9 && each.finish())")
    found = Axe().run(page).response["violations"]
    return [f"{each['id']}: {each['nodes'][0]['html']}" for each in found if each["impact"] in ("serious", "critical")]


def broken_pictures(page: Page) -> list[str]:
    return page.evaluate(_BROKEN_PICTURES)


if __name__ == "__main__":  # how ./check learns whether there is a browser
    with sync_playwright() as driver:
        launch(driver).close()
