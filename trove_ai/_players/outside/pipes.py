"""Lines to and from a program that may hang, die or flood at any moment."""

import os
import selectors
import signal
import time

from trove_ai._io.processes import Child
from trove_ai._players.outside.failure import FaultKind, PlayerError

#: The most that a program may write on either stream between a message and its reply.
MAX_OUTPUT_BYTES = 2**20
_STDERR_KEPT_BYTES = 8192
_CHUNK_BYTES = 65536


class Pipes:
    def __init__(self, child: Child) -> None:
        assert child.stderr is not None
        self._child = child
        self._input, self._output = child.stdin.fileno(), child.stdout.fileno()
        self._errors = child.stderr.fileno()
        for pipe in (self._input, self._output, self._errors):
            os.set_blocking(pipe, False)
        self._selector = selectors.PollSelector()
        self._selector.register(self._output, selectors.EVENT_READ)
        self._selector.register(self._errors, selectors.EVENT_READ)
        self._unread = b""
        self._stderr = b""
        self.closed = False

    def exchange(self, line: bytes, timeout: float) -> bytes:
        """Send a line, and return the next line that is not blank."""
        deadline = time.monotonic() + timeout
        unsent = self._send(line + b"\n")
        written = {self._output: 0, self._errors: 0}
        late = False
        while unsent or b"\n" not in self._unread:
            if late:
                raise self._silence(f"gave no answer within {timeout:g} s")
            # One more look after the deadline, in case it was this process that was held up.
            left = deadline - time.monotonic()
            late = left <= 0
            for key, _ in self._selector.select(max(left, 0)):
                if key.fd == self._input:
                    self._selector.unregister(self._input)
                    unsent = self._send(unsent)
                    continue
                written[key.fd] += self._receive(key.fd)
                if written[key.fd] > MAX_OUTPUT_BYTES:
                    stream = "stdout" if key.fd == self._output else "stderr"
                    raise self.fail("flood", f"wrote over 1 MB to {stream} before its answer")
        reply, _, rest = self._unread.partition(b"\n")
        self._unread = rest.lstrip()
        return reply

    def forget_stderr(self) -> None:
        self._stderr = b""

    def fail(self, kind: FaultKind, message: str) -> PlayerError:
        """End the program, and describe its fault."""
        if not self.closed:
            self._child.kill()
            for _ in range(MAX_OUTPUT_BYTES // _CHUNK_BYTES):
                self._keep_stderr(_read(self._errors) or b"")
            self.close(0)
        return PlayerError(kind, message, self._stderr.decode(errors="replace"))

    def end_input(self) -> None:
        self._child.stdin.close()

    def close(self, grace: float) -> None:
        self.closed = True
        self._child.close(grace)

    def _send(self, data: bytes) -> bytes:
        """Write what fits in the pipe, and return the rest."""
        try:
            data = data[os.write(self._input, data) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            # What it wrote before it stopped reading says more than the broken pipe does.
            return b""
        if data:
            self._selector.register(self._input, selectors.EVENT_WRITE)
        return data

    def _receive(self, pipe: int) -> int:
        data = _read(pipe)
        if data is None:
            return 0
        if pipe == self._errors:
            self._keep_stderr(data)
            if not data:
                self._selector.unregister(pipe)
        elif data:
            self._unread = (self._unread + data).lstrip()
        else:
            raise self.fail("crash", _describe_exit(self._child.wait(1)))
        return len(data)

    def _keep_stderr(self, data: bytes) -> None:
        self._stderr = (self._stderr + data)[-_STDERR_KEPT_BYTES:]

    def _silence(self, message: str) -> PlayerError:
        # A program can die while a child of its own holds the pipes open.
        status = self._child.wait(0)
        if status is not None:
            return self.fail("crash", _describe_exit(status))
        return self.fail("timeout", message)


def _read(pipe: int) -> bytes | None:
    try:
        return os.read(pipe, _CHUNK_BYTES)
    except BlockingIOError:
        return None


def _describe_exit(status: int | None) -> str:
    if status is None:
        return "closed its stdout"
    if status < 0:
        return f"was killed by signal {-status} ({signal.strsignal(-status)})"
    return f"exited with status {status}"
