"""Chromium, and a person who plays by clicking."""

import itertools
import os
from urllib.parse import urljoin

from web import programs
from web.serving import scripted

DESKTOP = {"width": 1360, "height": 820}
PHONE = {"width": 375, "height": 740}


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=programs.find("chromium", playwright.chromium.executable_path),
        args=["--disable-gpu", "--disable-quic"],
        # Under `make sanitize`, Chromium would hang with ASan loaded into it.
        env={name: value for name, value in os.environ.items() if name != "LD_PRELOAD"},
    )


def expect(*subject):
    """Playwright's, for a module whose other tests must run without it."""
    from playwright import sync_api

    return sync_api.expect(*subject)


def open_page(browser, link, problems, *, size=DESKTOP, pace="instant", script=""):
    """A page in a browser profile of its own. What goes wrong in it is added to *problems*."""
    # The only HTTPS is that of a test's own proxy, whose certificate nobody has signed.
    context = browser.new_context(viewport=size, reduced_motion="reduce", ignore_https_errors=True)
    context.set_default_timeout(90_000)
    context.add_init_script(f"localStorage['trove-ai:1:pace'] ??= '\"{pace}\"'")
    context.add_init_script(script)
    page = context.new_page()
    ours = urljoin(link, ".")
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on(
        "console", lambda line: line.type in ("error", "warning") and problems.append(line.text)
    )
    page.on("request", lambda sent: sent.url.startswith(ours) or problems.append(sent.url))
    page.goto(link)
    return page


def share_token(page, caller):
    """Give *caller* the token for which *page* has exchanged its link's."""
    page.wait_for_selector(".stage")
    token = page.evaluate("import('./static/memory.js').then((it) => it.mySeats()[0].token)")
    caller.headers["Authorization"] = f"Bearer {token}"
    return page


def wait_for_question(page):
    """The step at which the page asks for a move, or None once it shows the result."""
    found = page.wait_for_function(
        """() => {
            const mode = document.querySelector('.prompt')?.dataset.mode;
            const step = document.querySelector('.stage')?.dataset.step;
            return ['ask', 'over'].includes(mode) && step && `${mode} ${step}`;
        }"""
    )
    mode, step = found.json_value().split()
    return int(step) if mode == "ask" else None


def click_move(page, state, text=None):
    """Click a move, by default the script's: its button if one shows, and else its tile."""
    text = text or scripted(state)
    button = page.locator(f'.prompt-body > .actions [data-action="{text}"]')
    if not button.count():
        action = next(each for each in state["actions"] if each["text"] == text)
        page.click(f'.cell.target[data-place="{_place(action, state["view"])}"]')
    if button.count():
        button.click()
    if (confirm := page.locator(".prompt .confirm")).count():
        confirm.click()


def log_lines(steps):
    """What the page's log makes of a table's *steps*."""
    texts = (step["text"] for step in steps if not step["routine"])
    runs = ((text, len(list(run))) for text, run in itertools.groupby(texts))
    return [text if count == 1 else f"{text[:-1]} ({count} times)." for text, count in runs]


def _place(action, view):
    if "place" in action:
        return "{x},{y}".format(**action["place"])
    east, north = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}[
        action["direction"]
    ]
    return f"{view['knight']['at']['x'] + east},{view['knight']['at']['y'] + north}"
