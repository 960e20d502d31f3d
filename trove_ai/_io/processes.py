"""Child processes that never outlive their parent, however it ends."""

import contextlib
import json
import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from typing import IO, cast

# Its input closes when the parent dies, even by SIGKILL, and it then kills its own group.
_GUARD = ["/bin/sh", "-c", "read line; kill -9 0"]
_OWN_GROUP_ON_WINDOWS: int = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
_BOOTSTRAP = "import json, sys; sys.path[:] = json.loads(sys.argv[1]); import {0}; {0}.main()"


class Child:
    """A program on pipes, in a process group of its own that Ctrl-C does not reach."""

    def __init__(
        self,
        command: Sequence[str],
        *,
        directory: str | None = None,
        environment: Mapping[str, str] | None = None,
        capture_stderr: bool = False,
    ) -> None:
        self._guard = _start_guard()
        try:
            self._process = subprocess.Popen(
                command,
                cwd=directory,
                env={**os.environ, **(environment or {})},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE if capture_stderr else None,
                process_group=self._guard.pid if self._guard else None,
                creationflags=_OWN_GROUP_ON_WINDOWS,
            )
        except BaseException:
            self._kill_group()
            raise
        self.stdin = cast(IO[bytes], self._process.stdin)
        self.stdout = cast(IO[bytes], self._process.stdout)
        self.stderr = self._process.stderr

    def wait(self, seconds: float) -> int | None:
        """The exit status, or None if the program is still running after *seconds*."""
        try:
            return self._process.wait(seconds)
        except subprocess.TimeoutExpired:
            return None

    def kill(self) -> None:
        """Kill the program and all that it started. The pipes can still be read."""
        self._process.kill()
        self._kill_group()
        self._process.wait()

    def close(self, grace: float = 0) -> None:
        """Give the program *grace* seconds to notice that its input has ended, then kill it."""
        if grace:
            with contextlib.suppress(OSError):
                self.stdin.close()
            self.wait(grace)
        self.kill()
        for pipe in filter(None, (self.stdin, self.stdout, self.stderr)):
            with contextlib.suppress(OSError):
                pipe.close()

    def _kill_group(self) -> None:
        guard, self._guard = self._guard, None
        if guard is not None:
            # The guard is not reaped yet, so the group's number cannot be someone else's.
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(guard.pid, signal.SIGKILL)
            guard.communicate()


def python_command(module: str) -> list[str]:
    """The command that calls ``module.main()`` in a new Python that imports as this one does."""
    path = [entry or os.getcwd() for entry in map(os.fspath, sys.path)]  # noqa: PTH109
    return [sys.executable, "-P", "-c", _BOOTSTRAP.format(module), json.dumps(path)]


def claim_standard_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Take stdin and stdout for a protocol. From now on, whatever is printed goes to stderr."""
    sys.stdout.flush()
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, replies


def usable_cores() -> int:
    """The cores that this process may use, within its affinity and its container's quota."""
    import loky  # type: ignore[import-untyped]

    return int(loky.cpu_count())


def _start_guard() -> "subprocess.Popen[bytes] | None":
    if os.name != "posix":
        return None
    quiet = subprocess.DEVNULL
    return subprocess.Popen(
        _GUARD, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, process_group=0
    )
