"""The one Java process that runs this Python's commands, and that ends with it."""

from __future__ import annotations

import atexit
import json
import os
import selectors
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, cast

from hankelite import _launcher
from hankelite._errors import UNEXPECTED, Error

# However Python ends, the input closes. Java then exits, and this shell removes the folder.
_GUARD = 'trap : TERM; "$@"; exec >&- 2>&-; while read -r _; do :; done; cd / && rm -rf -- "$0"'
_REFUSAL = "hankelite: "
_SECONDS_TO_STOP = 15
# The variables that the launcher, Java, Spark and the stores read.
_READ = ("HANKELITE_", "JAVA_", "JDK_", "PATH", "SPARK_", "HADOOP_", "AWS_", "AZURE_", "GOOGLE_")


def _settings(environment: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in environment.items() if name.startswith(_READ)}


class Worker:
    """Speaks to hankelite.cli.Worker by two pipes. Its private folder is Java's current one."""

    def __init__(self, environment: dict[str, str]) -> None:
        launcher = _launcher.command()
        self.settings = _settings(environment)
        self.folder = Path(tempfile.mkdtemp(prefix="hankelite-"))
        self._process = subprocess.Popen(
            [launcher[0], "-c", _GUARD, self.folder, *launcher, "--worker"],
            cwd=self.folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            # Or an interrupt of other work would reach it too.
            start_new_session=True,
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)

    def run(self, words: list[str], warn: Callable[[str], None]) -> str:
        """Runs a command while showing its progress, and returns what it printed."""
        try:
            outcome = self._ask(words, warn)
        except BaseException:
            self.stop()
            raise
        if outcome["exitCode"] == UNEXPECTED:
            self.stop()
        if outcome["exitCode"] != 0:
            raise Error(outcome["message"], outcome["exitCode"])
        return str(outcome["output"])

    def _ask(self, words: list[str], warn: Callable[[str], None]) -> dict[str, Any]:
        self._requests.write(json.dumps(words).encode() + b"\n")
        self._requests.flush()
        printed = []
        for raw in self._answers:
            line = raw.decode(errors="replace").rstrip("\n")
            if line.startswith(_REFUSAL):
                raise Error(line.removeprefix(_REFUSAL), UNEXPECTED)
            if line.startswith('{"'):
                message: dict[str, Any] = json.loads(line)
            else:
                message = {"note": line}
                printed.append(line)
            if "exitCode" in message:
                return message
            if "warning" in message:
                warn(message["warning"])
            else:
                print(message["note"], file=sys.stderr, flush=True)
        raise Error(
            "Java ended without an answer. Check HANKELITE_JAVA_OPTS, in which -Xmx2g would limit"
            f" its memory. {' '.join(printed[-3:])}".strip(),
            UNEXPECTED,
        )

    def is_waiting(self) -> bool:
        """Java prints nothing between commands, so anything to read means that it has ended."""
        if self._answers.closed:
            return False
        with selectors.DefaultSelector() as selector:
            selector.register(self._answers, selectors.EVENT_READ)
            return not selector.select(0)

    def stop(self) -> None:
        with suppress(OSError):
            self._requests.close()
        for way in (signal.SIGTERM, signal.SIGKILL):
            if self._process.poll() is None:
                with suppress(OSError, subprocess.TimeoutExpired):
                    os.killpg(self._process.pid, way)
                    self._process.wait(_SECONDS_TO_STOP)
        self._answers.close()
        shutil.rmtree(self.folder, ignore_errors=True)

    def disown(self) -> None:
        """Lets go of the input in a forked child, which would otherwise keep Java alive."""
        if not self._requests.closed:
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), self._requests.fileno(), inheritable=False)
        self._process.returncode = 0


_lock = threading.Lock()
_current: Worker | None = None


@contextmanager
def borrowed() -> Iterator[Worker]:
    """Lends the worker to one thread. It starts anew once its settings have changed."""
    global _current
    with _lock:
        environment = _launcher.environment()
        if (
            _current is None
            or _current.settings != _settings(environment)
            or not _current.is_waiting()
        ):
            stop()
            _current = Worker(environment)
        yield _current


def stop() -> None:
    """Ends the Java process, which frees its memory. The next call starts another."""
    global _current
    ending, _current = _current, None
    if ending is not None:
        ending.stop()


def _after_fork() -> None:
    global _lock, _current
    if _current is not None:
        _current.disown()
    _lock, _current = threading.Lock(), None


atexit.register(stop)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
