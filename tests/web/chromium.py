"""Finds a Chromium for the page's tests. As a script, it says how to get one if there is none."""

import os
import shutil
import sys
from pathlib import Path

NAMES = ("chromium", "chromium-browser", "google-chrome")
ADVICE = f"""The page's tests need Chromium or Chrome, and none was found. Do one of these:
- Install Chromium with your system's package manager.
- Let Playwright put one in your cache folder: {sys.executable} -m playwright install chromium
- Set CHROMIUM to the path of a browser that you have.
`make test` needs no browser."""


def find(playwright):
    places = [os.environ.get("CHROMIUM", ""), *NAMES, playwright.chromium.executable_path]
    if found := next(filter(None, map(shutil.which, places)), None):
        return Path(found)
    raise FileNotFoundError(ADVICE)


if __name__ == "__main__":
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        try:
            find(playwright)
        except FileNotFoundError as error:
            sys.exit(str(error))
