"""Finds the programs that the page's tests need. As a script, it says how to get any missing."""

import os
import shutil
import sys
from pathlib import Path

_NAMES = {
    # The shell is the same engine without the browser's own windows, and takes much less time.
    "chromium": ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
    "firefox": ("firefox", "firefox-esr"),
    "nginx": ("nginx", "/usr/sbin/nginx"),
    "openssl": ("openssl",),
}
_ADVICE = """The page's tests need {name}, and none was found. Do one of these:
- Install it with your system's package manager.
- Set {variable} to the path of one that you have.
{more}`make test` needs no browser."""
_PLAYWRIGHTS = (
    f"- Let Playwright put one in your cache folder: {sys.executable} -m playwright install "
    "chromium\n"
)


def find(name, *other_places):
    places = [os.environ.get(name.upper(), ""), *_NAMES[name], *other_places]
    if found := next(filter(None, map(shutil.which, places)), None):
        return Path(found)
    more = _PLAYWRIGHTS if name == "chromium" else ""
    raise FileNotFoundError(_ADVICE.format(name=name, variable=name.upper(), more=more))


if __name__ == "__main__":
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        try:
            find("chromium", playwright.chromium.executable_path)
            for name in ("firefox", "nginx", "openssl"):
                find(name)
        except FileNotFoundError as error:
            sys.exit(str(error))
