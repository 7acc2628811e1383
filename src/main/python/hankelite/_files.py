"""Users' own files."""

import os
import re
import uuid
from pathlib import Path

from hankelite._errors import USAGE, Error
from hankelite._keywords import Location

_URI = re.compile(r"[A-Za-z][\w+.-]*://|file:/")


def absolute(path: Location) -> str:
    """Returns a path or a URI that means the same to Java, whose current folder is another."""
    text = os.fspath(path) if isinstance(path, str | os.PathLike) else ""
    if not text:
        raise Error(f"{path!r} is not a path.", USAGE)
    return text if _URI.match(text) else str(Path(text).expanduser().absolute())


def local(path: Location) -> Path:
    text = absolute(path)
    if _URI.match(text):
        raise Error("Python opens and saves models and reports on this machine alone.", USAGE)
    return Path(text)


def replace(path: Location, content: bytes) -> None:
    """Writes a file in one step, so that a failure leaves the earlier one whole."""
    target = local(path).resolve()
    draft = target.parent / f".hankelite-{uuid.uuid4()}"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as failure:
        raise Error(f"Cannot write {os.fspath(path)}: {failure.strerror}.") from None
