"""One call's work: its data goes to the worker as files, and its results come back as files."""

from __future__ import annotations

import inspect
import os
import shutil
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hankelite import _files, _keywords, _worker
from hankelite._errors import Error, Warning
from hankelite._keywords import Data, Location

if TYPE_CHECKING:
    import pandas as pd

    from hankelite._frame import Frame

# The files in the worker's folder. Messages and reports call them by these names.
DATA = "the data"
NORMAL_DATA = "the normal data"
MODEL = "the model"
RESULT = "the result"
PAGE = "the report.html"

_ROLES = (
    "outputs",
    "inputs",
    "past",
    "categories",
    "id",
    "time",
    "symbol",
    "label",
    "tag",
    "value",
)


class Job:
    """Gathers a command's flags and files. `known` is what a model remembers of its columns."""

    def __init__(
        self, worker: _worker.Worker, keywords: Mapping[str, object], known: Mapping[str, object]
    ) -> None:
        self._worker = worker
        self.values = _keywords.texts(keywords)
        self._known = _keywords.texts(known)
        self._keys = [
            list(map(str, parts))
            for parts in (keywords.get("id"), keywords.get("time"))
            if isinstance(parts, list | tuple) and len(parts) > 1
        ]
        self.warnings: list[str] = []
        self.frame: Frame | None = None

    @property
    def named(self) -> dict[str, list[str]]:
        return self._known | self.values

    def file(self, name: str) -> Path:
        return self._worker.folder / name

    def read(self, data: Data, *, numbered: bool = False, whole: bool = False) -> None:
        """Makes data the input. `whole` says that the command uses every column."""
        self.frame = self.hand_over("input", data, DATA, numbered=numbered, whole=whole)
        # Parquet keeps no zone.
        zone = self.frame and self.frame.zone()
        if zone and "zone" not in self.values and self._follows(zone):
            self.values["zone"] = [zone]

    def default_time(self, data: Data) -> None:
        """Takes a frame's index of times for the time column, unless another is named."""
        if "time" not in self.values and hasattr(data, "iloc"):
            from hankelite._frame import time_index

            self.values |= _keywords.texts({"time": time_index(data)})

    def add_categories(self, *roles: str) -> None:
        """Names the frame's categories of numbers, which Parquet would show as amounts."""
        if self.frame is not None:
            named = [*self.values.get("categories", []), *self.frame.codes(*roles)]
            self.values["categories"] = list(dict.fromkeys(named))

    def _follows(self, zone: str) -> bool:
        """A forecast follows each table's region. Other models keep the clock of their fit."""
        is_region = zone[0] not in "+-"
        return not self.named.keys() & {"zone", "phases"} or (
            is_region and self.named.get("kind") == ["forecast"]
        )

    def hand_over(
        self, flag: str, data: Data, name: str, *, numbered: bool = False, whole: bool = False
    ) -> Frame | None:
        paths: list[Any] = list(data) if isinstance(data, list | tuple) else [data]
        if paths and all(isinstance(path, str | os.PathLike) for path in paths):
            self.values[flag] = [_files.absolute(path) for path in paths]
            return None
        # Only now, so that Java starts while pandas and Arrow load.
        from hankelite._frame import Frame

        roles = {role: self.named[role] for role in _ROLES if role in self.named}
        frame = Frame(data, roles | ({"inputs": ["*"]} if whole else {}))
        for parts in self._keys:
            if ",".join(parts) in frame.sent:
                raise Error(
                    f"The column {','.join(parts)!r} would be taken for {parts}. Rename it."
                )
        frame.write(self.file(name), numbered)
        self.values[flag] = [name]
        return frame

    def write(self, flag: str, path: Location | None, name: str = RESULT) -> None:
        """Sends an output to a user's path, or without one to a file of ours."""
        self.values[flag] = [name if path is None else _files.absolute(path)]

    def run(self, *command: str) -> str:
        return self._worker.run([*command, *_keywords.flags(self.values)], self.warnings.append)

    def inspect(self, path: str, *flags: str) -> str:
        return self._worker.run(["inspect", path, *flags], self.warnings.append)

    def result(self, *, id_alias: str | None = None, times: tuple[str, ...] = ()) -> pd.DataFrame:
        """Returns the result. `times` names its other columns that are like the time column."""
        from hankelite._result import restored

        zone = self.named.get("zone", [None])[0]
        return restored(self.file(RESULT), self.frame, id_alias, times, zone)

    def rows(self) -> pd.DataFrame:
        """Returns the input's own rows, with the columns that the command has added to them."""
        from hankelite._result import beside

        if self.frame is None:
            return self.result()
        # Those rows have not been through Parquet.
        self.warnings[:] = [each for each in self.warnings if "nanoseconds in Parquet" not in each]
        return beside(self.file(RESULT), self.frame)

    def clean(self) -> None:
        for name in (DATA, NORMAL_DATA, MODEL, PAGE):
            self.file(name).unlink(missing_ok=True)
        shutil.rmtree(self.file(RESULT), ignore_errors=True)


@contextmanager
def started(
    keywords: Mapping[str, object], known: Mapping[str, object] | None = None
) -> Iterator[Job]:
    job = None
    try:
        with _worker.borrowed() as worker:
            job = Job(worker, keywords, known or {})
            try:
                yield job
            finally:
                job.clean()
    except Error as failure:
        text = str(failure)
        raise Error(
            text[0].upper() + text[1:] if text.startswith("the ") else text, failure.code
        ) from None
    except OSError as failure:
        raise Error(f"Cannot use temporary files: {failure}. Make room, or set TMPDIR.") from None
    finally:
        for message in job.warnings if job else []:
            warnings.warn(message, Warning, stacklevel=_callers_level())


def _callers_level() -> int:
    """Returns how far up the stack the user's own line is, to which a warning should point."""
    frame, level = inspect.currentframe(), 0
    while frame and frame.f_globals.get("__name__", "").split(".")[0] in (
        "hankelite",
        "contextlib",
    ):
        frame, level = frame.f_back, level + 1
    return level
