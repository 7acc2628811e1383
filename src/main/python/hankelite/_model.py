"""A fitted model, and the commands that use one."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from html import escape
from itertools import takewhile
from typing import TYPE_CHECKING, Any, Literal, overload

from hankelite import _files, _job, _keywords
from hankelite._errors import USAGE, Error
from hankelite._job import MODEL, NORMAL_DATA, PAGE, Job
from hankelite._keywords import Data, Location, takes
from hankelite._report import Report

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Unpack


class Model:
    """A model that a fit or `load` gave. It holds its whole file, so it can be pickled.

    The methods take data as the fits do, and their keywords are the flags of their commands.
    """

    def __init__(self, content: bytes, summary: str, description: str) -> None:
        self._content = content
        self._description = description
        title, *lines = summary.splitlines()
        self._summary = "\n".join([title, *takewhile(lambda line: line.startswith("  "), lines)])
        stored = json.loads(content)
        columns = stored.get("columns") or stored.get("input") or {}
        reading = stored.get("reading") or columns.get("reading") or {}
        self._known = {
            **columns,
            **columns.get("cases", {}),
            "zone": reading.get("zone"),
            "kind": stored["kind"],
        }
        self.kind: Literal["forecast", "series", "symbols", "examples"] = stored["kind"]

    def __repr__(self) -> str:
        return self._summary

    def _repr_html_(self) -> str:
        return f'<pre style="white-space:pre-wrap">{escape(self._summary)}</pre>'

    def describe(self) -> dict[str, Any]:
        """Returns what `inspect --json` prints: the columns, the settings and the fit's report."""
        return dict(json.loads(self._description))

    def save(self, path: Location) -> None:
        """Writes the file that `load` and the command's `--model` read."""
        _files.replace(path, self._content)

    @overload
    def predict(
        self, data: Data, *, output: None = None, **options: Unpack[_keywords.Predict]
    ) -> pd.DataFrame: ...

    @overload
    def predict(
        self, data: Data, *, output: Location, **options: Unpack[_keywords.Predict]
    ) -> None: ...

    @takes(_keywords.Predict)
    def predict(
        self, data: Data, *, output: Location | None = None, **options: Unpack[_keywords.Predict]
    ) -> pd.DataFrame | None:
        """Returns the predictions, or writes them to `output`.

        A forecast has one row for each id and lead. A series has the data's own rows and index.
        """
        with self._started(options) as job:
            job.read(data, numbered=self.kind == "series" and output is None)
            job.write("output", output)
            job.run("predict")
            return self._table(job) if output is None else None

    @takes(_keywords.Evaluate)
    def evaluate(
        self, data: Data, *, scores: bool | Location = False, **options: Unpack[_keywords.Evaluate]
    ) -> dict[str, Any]:
        """Returns the model's errors beside its baselines', as `evaluate --json` prints them.

        For forecasts, `scores=True` adds a frame of each id's errors under "scores".
        """
        with self._started(options) as job:
            job.read(data)
            if options.get("solution") is not None:
                job.values["solution"] = [_files.absolute(options["solution"])]
            if scores:
                job.write("scores", None if scores is True else scores)
            figures: dict[str, Any] = json.loads(job.run("evaluate", "--json"))
            return figures | {"scores": job.result()} if scores is True else figures

    @overload
    def detect(
        self,
        data: Data,
        *,
        incidents: bool | Location = False,
        output: None = None,
        **options: Unpack[_keywords.Detect],
    ) -> pd.DataFrame: ...

    @overload
    def detect(
        self,
        data: Data,
        *,
        incidents: Literal[False] | Location = False,
        output: Location,
        **options: Unpack[_keywords.Detect],
    ) -> None: ...

    @overload
    def detect(
        self,
        data: Data,
        *,
        incidents: Literal[True],
        output: Location,
        **options: Unpack[_keywords.Detect],
    ) -> pd.DataFrame: ...

    @takes(_keywords.Detect)
    def detect(
        self,
        data: Data,
        *,
        incidents: bool | Location = False,
        output: Location | None = None,
        **options: Unpack[_keywords.Detect],
    ) -> pd.DataFrame | None:
        """Returns the rows or cases with their scores and alarms, or writes them to `output`.

        For a series, `incidents=True` returns one row for each incident in their place.
        The frame's `attrs` hold what `detect --json` prints.
        """
        returns_rows = output is None and incidents is not True
        with self._started({**options, "calibrate": None}) as job:
            job.read(data, numbered=self.kind == "series" and returns_rows)
            if options.get("calibrate") is not None:
                job.hand_over("calibrate", options["calibrate"], NORMAL_DATA)
            if returns_rows or output is not None:
                job.write("output", output)
            if incidents:
                job.write("incidents", None if incidents is True else incidents)
            figures = json.loads(job.run("detect", "--json"))
            if incidents is not True and not returns_rows:
                return None
            table = self._table(job) if returns_rows else job.result(times=("start", "end"))
            table.attrs = figures
            return table

    @takes(_keywords.Report)
    def report(
        self,
        data: Data | None = None,
        *,
        output: Location | None = None,
        **options: Unpack[_keywords.Report],
    ) -> Report:
        """Returns a page on the model, and on how it does on any data. `output` saves it too."""
        with self._started(options) as job:
            if data is not None:
                job.read(data)
            job.write("output", None if output is None else _files.local(output), PAGE)
            job.run("report")
            return Report(job.file(job.values["output"][0]).read_text("utf-8"))

    def export(
        self,
        output: Location,
        *,
        format: Literal["linear", "python"],
        at: Mapping[str, float | str] | None = None,
    ) -> None:
        """Writes a model of a series as linear matrices, or as a module that needs only numpy."""
        with self._started({"format": format, "at": at}) as job:
            job.write("output", output)
            job.run("export")

    @contextmanager
    def _started(self, options: Mapping[str, object]) -> Iterator[Job]:
        with _job.started({**options, "model": MODEL}, self._known) as job:
            job.file(MODEL).write_bytes(self._content)
            yield job

    def _table(self, job: Job) -> pd.DataFrame:
        if self.kind == "series":
            return job.rows()
        return (
            job.result(times=("origin",)) if self.kind == "forecast" else job.result(id_alias="id")
        )


def read(job: Job, path: str, summary: str | None = None) -> Model:
    """Returns the model in a file, once Java has checked it."""
    description = job.inspect(path, "--json")
    if json.loads(description).get("format") != "hankelite model":
        raise Error(f"{path} holds statistics. Make a model of them with `fit stats`.", USAGE)
    return Model(job.file(path).read_bytes(), summary or job.inspect(path), description)
