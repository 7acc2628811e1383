"""The keywords of each call, which are the flags of its command, and how they become flags."""

from __future__ import annotations

import difflib
import functools
import inspect
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta, tzinfo
from typing import Any, Literal, ParamSpec, Protocol, TypeAlias, TypedDict, TypeVar

from hankelite._errors import USAGE, Error, KeywordError


class ArrowStream(Protocol):
    """A frame of Polars, DuckDB or Arrow, or any other with Arrow's stream interface."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


class PandasFrame(Protocol):
    @property
    def iloc(self) -> Any: ...


Location: TypeAlias = str | os.PathLike[str]
Data: TypeAlias = PandasFrame | ArrowStream | Location | Sequence[Location]
Name: TypeAlias = str | int
Names: TypeAlias = Name | Iterable[Name]
Time: TypeAlias = str | float | date
Duration: TypeAlias = str | float | timedelta


class Reading(TypedDict, total=False):
    zone: str | tzinfo
    max_gap: Duration
    time_unit: Literal["s", "ms", "us", "ns"]
    time_format: str
    date_order: Literal["dmy", "mdy", "ymd"]
    missing: str | float | Iterable[str | float]
    delimiter: str
    decimal_comma: bool
    thousands_comma: bool
    no_header: bool
    skip_rows: int
    encoding: str
    source: str
    partitions: int
    from_: Time
    until: Time


class Keys(Reading, total=False):
    id: Names
    time: Names


class Events(Keys, total=False):
    symbol: Names
    format: Literal["pautomac", "lines", "id-lines", "table", "xes"]
    keep_empty: bool


class Fit(TypedDict, total=False):
    inputs: Names
    model: Location


class Spectral(Fit, total=False):
    states: int
    no_refine: bool
    seed: int
    svd: Literal["auto", "local", "distributed"]


class FitForecast(Keys, Fit, total=False):
    categories: Names
    holidays: str
    absent: Literal["zero", "missing"]
    season: int


class FitSeries(Keys, Spectral, total=False):
    past: Names
    categories: Names
    simulate: bool
    family: Literal["auto", "linear", "window", "state-space"]
    window: int
    horizon: int
    powers: Mapping[str, int]
    phase: str | Iterable[str]
    gamma: float
    ridge: float
    recovery: str


class FitSymbols(Events, Spectral, total=False):
    durations: bool
    end: Names
    statistic: Literal["string", "prefix", "substring"]
    basis_size: int


class Prepare(Reading, total=False):
    id: Names
    tag: Name
    value: Name
    aggregate: str | Mapping[str, str]
    fill: int
    drop_spikes: bool
    categories: Names


class Run(Events, total=False):
    simulate: bool
    every: int
    level: float


class Report(Run, total=False):
    deadline: Duration
    now: Time


class Predict(Report, total=False):
    quantiles: float | Iterable[float]
    per_step: bool
    next: int
    reach: Names
    remaining: bool


class Evaluate(Run, total=False):
    must_beat_baseline: bool
    solution: Location


class Detect(Events, total=False):
    false_alarms: float
    calibrate: Data
    label: Name
    open: bool
    now: Time


_P = ParamSpec("_P")
_R = TypeVar("_R")

# Several columns make one name in these.
_JOINED = {"id": ",", "time": ",", "symbol": "+"}


def takes(options: Any) -> Callable[[Callable[_P, _R]], Callable[_P, _R]]:
    """Spells out a function's `**options` for help and completion, and refuses any others."""

    def decorate(function: Callable[_P, _R]) -> Callable[_P, _R]:
        own = inspect.signature(function)
        optional = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None)
            for name in sorted(options.__optional_keys__)
        ]
        signature = own.replace(parameters=[*list(own.parameters.values())[:-1], *optional])

        names = [name for name in signature.parameters if name not in ("self", "data")]

        @functools.wraps(function)
        def checked(*arguments: _P.args, **keywords: _P.kwargs) -> _R:
            for name in keywords.keys() - signature.parameters.keys():
                nearest = difflib.get_close_matches(name, signature.parameters, 1, 0.75)
                hint = f"Did you mean {nearest[0]!r}?" if nearest else f"It has {', '.join(names)}."
                raise KeywordError(f"{function.__name__}() has no keyword {name!r}. {hint}", USAGE)
            try:
                signature.bind(*arguments, **keywords)
            except TypeError as wrong:
                raise KeywordError(f"{function.__name__}(): {wrong}.", USAGE) from None
            try:
                return function(*arguments, **keywords)
            except Error as refusal:
                # The package's own frames would tell the user nothing.
                raise refusal.with_traceback(None) from None

        vars(checked)["__signature__"] = signature
        return checked

    return decorate


def texts(keywords: Mapping[str, object]) -> dict[str, list[str]]:
    """Returns the values of each keyword as the command reads them. None and False are no value."""
    found = {}
    for name, value in keywords.items():
        if value is not None and value is not False and (values := list(_values(value))):
            found[name] = [_JOINED[name].join(values)] if name in _JOINED else values
    return found


def flags(values: Mapping[str, list[str]]) -> list[str]:
    return [
        f"--{name.rstrip('_').replace('_', '-')}={value}"
        for name, each in values.items()
        for value in each
    ]


def _values(value: object) -> Iterator[str]:
    if isinstance(value, Mapping):
        yield from (f"{key}={each}" for key, each in value.items())
    elif isinstance(value, Iterable) and not isinstance(value, str):
        yield from map(_text, value)
    else:
        yield _text(value)


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, tzinfo):
        import pyarrow as pa

        return str(pa.timestamp("s", value).tz)
    if isinstance(value, timedelta):
        # Days follow the clock on the wall, and so are not 86,400 seconds.
        for unit, seconds in (("d", 86_400), ("s", 1)):
            if not value % timedelta(seconds=seconds):
                return f"{value // timedelta(seconds=seconds)}{unit}"
        return f"{value / timedelta(milliseconds=1):.15g}ms"
    return str(value)
