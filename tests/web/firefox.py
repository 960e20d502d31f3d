"""The system's Firefox, over WebDriver BiDi. Playwright drives only its own patched build."""

import contextlib
import itertools
import json
import os
import re
import subprocess
import time

from websockets.sync.client import connect

from web import programs

_PATIENCE_SECONDS = 90
# The tests use bare addresses, so without name look-ups it cannot call its makers.
_PREFERENCES = 'user_pref("network.dns.disabled", true);'


class Firefox:
    """One tab. What goes wrong in it is added to `problems`."""

    def __init__(self, socket):
        self.problems = []
        self._socket, self._ids = socket, itertools.count()
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._tab = self._send("browsingContext.create", type="tab")["context"]

    def goto(self, url, size):
        self._send("browsingContext.setViewport", context=self._tab, viewport=size)
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def wait_for(self, expression):
        """The first truthy value of *expression*, which may be an element."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            # A page that is being replaced cannot be asked.
            with contextlib.suppress(ConnectionAbortedError):
                found = self._send(
                    "script.evaluate",
                    expression=expression,
                    target={"context": self._tab},
                    awaitPromise=True,
                )
                assert found["type"] == "success", found
                if value := found["result"].get("value"):
                    return found["result"] if "sharedId" in found["result"] else value
            time.sleep(0.03)
        raise TimeoutError(f"{expression}; {self.problems}")

    def click(self, selector):
        find = f"document.querySelector({json.dumps(selector)})"
        middle = "{block: 'center', inline: 'center', behavior: 'instant'}"
        element = self.wait_for(f"({find}?.scrollIntoView({middle}), {find})")
        origin = {"type": "element", "element": {"sharedId": element["sharedId"]}}
        moves = [
            {"type": "pointerMove", "x": 0, "y": 0, "origin": origin},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": moves}
        self._send("input.performActions", context=self._tab, actions=[mouse])
        # Or the next click would count as the second of a double click.
        self._send("input.releaseActions", context=self._tab)

    def _send(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(_PATIENCE_SECONDS))).get("id") != number:
            if message["params"]["level"] in ("error", "warn"):
                self.problems.append(message["params"]["text"])
        if message["type"] == "error":
            raise ConnectionAbortedError(f"{method}: {message['message']}")
        return message["result"]


@contextlib.contextmanager
def firefox(profile):
    (profile / "user.js").write_text(_PREFERENCES)
    flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    # Under `make sanitize`, it must not have ASan loaded into it.
    environment = os.environ | {"HOME": str(profile), "LD_PRELOAD": ""}
    with subprocess.Popen(
        [programs.find("firefox"), *flags], stderr=subprocess.PIPE, text=True, env=environment
    ) as process:
        try:
            lines = (re.search(r"ws://\S+", line) for line in process.stderr)
            address = next(filter(None, lines))[0]
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()
