"""The calls that need no model.

Data is a pandas frame, any frame with Arrow's stream interface, or paths. A keyword is the flag of
the same name, with `from_` for `--from`. One column is a name, and several are a list.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, overload

from hankelite import _files, _job, _keywords, _model
from hankelite._job import MODEL
from hankelite._keywords import Data, Duration, Location, Names, takes
from hankelite._model import Model

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Unpack


@takes(_keywords.FitForecast)
def fit_forecast(
    data: Data, *, outputs: Names, steps: int, **options: Unpack[_keywords.FitForecast]
) -> Model:
    """Learns to forecast `steps` rows of the `outputs` of each `id`, as `fit forecast` does.

    `inputs` are known ahead, such as prices: their future is the rows whose outputs are blank.
    """
    return _fit(
        "forecast", data, {"outputs": outputs, "steps": steps, **options}, options.get("model")
    )


@takes(_keywords.FitSeries)
def fit_series(data: Data, *, outputs: Names, **options: Unpack[_keywords.FitSeries]) -> Model:
    """Learns to predict the `outputs` of a sensor record, as `fit series` does.

    The model also raises alarms. With `simulate=True` it is chosen to run from its `inputs` alone.
    """
    return _fit("series", data, {"outputs": outputs, **options}, options.get("model"))


@takes(_keywords.FitSymbols)
def fit_symbols(data: Data, **options: Unpack[_keywords.FitSymbols]) -> Model:
    """Learns from an event log with a `symbol` for each event of an `id`, as `fit symbols` does.

    With `durations=True` it also learns when cases end.
    """
    return _fit("symbols", data, options, options.get("model"))


def _fit(kind: str, data: Data, options: Mapping[str, object], path: Location | None) -> Model:
    with _job.started({**options, "model": None}) as job:
        job.default_time(data)
        job.read(data)
        if kind != "symbols":
            job.add_categories("inputs", "past")
        job.write("model", None if path is None else _files.local(path), MODEL)
        summary = job.run("fit", kind)
        return _model.read(job, job.values["model"][0], summary)


def load(path: Location) -> Model:
    """Opens a model that `Model.save` or the command wrote."""
    with _job.started({}) as job:
        return _model.read(job, str(_files.local(path)))


@overload
def prepare(
    data: Data,
    *,
    time: Names,
    interval: Duration,
    output: None = None,
    **options: Unpack[_keywords.Prepare],
) -> pd.DataFrame: ...


@overload
def prepare(
    data: Data,
    *,
    time: Names,
    interval: Duration,
    output: Location,
    **options: Unpack[_keywords.Prepare],
) -> None: ...


@takes(_keywords.Prepare)
def prepare(
    data: Data,
    *,
    time: Names,
    interval: Duration,
    output: Location | None = None,
    **options: Unpack[_keywords.Prepare],
) -> pd.DataFrame | None:
    """Returns raw readings as one row for each `id` and `interval`, or writes those to `output`.

    The frame's `attrs` hold the counts that `prepare --json` prints.
    """
    with _job.started({"time": time, "interval": interval, **options}) as job:
        job.read(data, whole=options.get("tag") is None)
        job.add_categories("inputs")
        job.write("output", output)
        counts = json.loads(job.run("prepare", "--json"))
        if output is not None:
            return None
        table = job.result()
        table.attrs = counts
        return table
