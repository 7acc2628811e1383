"""A plant model that Hankelite fitted. It needs only numpy.

    outputs = simulate(inputs, first_outputs)

`inputs` has a row for each step and the columns of INPUTS. A category's column holds its levels,
and the time's holds seconds since 1970. `first_outputs` has the measured OUTPUTS of the first rows:
any number of them, with NaN for a blank. A data frame's columns are taken by name. The result has
the outputs of every row. Rows that only start the run keep their measured values, and a row with no
prediction is NaN.
"""

from __future__ import annotations

import json
import unicodedata
import warnings
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

import numpy as np

# fmt: off
_MODEL: dict[str, Any] = json.loads(r'''MODEL_JSON''')
# fmt: on

_COLUMNS = _MODEL["columns"]
_PERIODS = {"day": 86400.0, "week": 604800.0}
_DIVERGED = 1e8
_OFFSET = np.array(_MODEL["encoding"]["offset"])
_MAP = np.array(_MODEL["encoding"]["map"])

INPUTS: list[str] = _COLUMNS["inputs"] + _COLUMNS["past"]
if _COLUMNS["phases"]:
    INPUTS.append(_COLUMNS["time"])
OUTPUTS: list[str] = _COLUMNS["outputs"]

# The outputs' features come last, and each output is the first of its own powers.
_POWERS = [_COLUMNS["powers"].get(name, 1) for name in OUTPUTS]
_PLACES = len(_OFFSET) - np.cumsum(_POWERS[::-1])[::-1]


def _is_blank(cell: Any) -> bool:
    """Knows pandas' NA and NaT by their types' names, so as not to need pandas."""
    return cell is None or type(cell).__name__ in ("NAType", "NaTType")


def _table(values: Any, names: list[str], argument: str) -> Any:
    """Returns an array [rows, names]. A single column may come as a flat list."""
    if hasattr(values, "columns") and set(names) <= set(values.columns):
        values = values[names]
    table = np.array(values, dtype=object)
    table[np.vectorize(_is_blank, otypes=[bool])(table)] = np.nan
    if table.ndim == 1 and (len(names) == 1 or len(table) == 0):
        table = table.reshape(len(table), len(names))
    if table.ndim != 2 or table.shape[1] != len(names):
        raise ValueError(f"{argument} has the shape {table.shape}, but needs the columns {names}.")
    return table


def _features(name: str, cells: Any) -> list[Any]:
    """Returns a column's powers, or an indicator for each of its levels but the first."""
    if name not in _COLUMNS["categories"]:
        values = np.array(cells, dtype=float)
        return [values**k for k in range(1, _COLUMNS["powers"].get(name, 1) + 1)]
    levels = _MODEL["levels"][_COLUMNS["categories"].index(name)]
    places = {cell: _place(name, cell, levels) for cell in set(cells)}
    place = np.array([places[cell] for cell in cells])
    return [np.where(place < 0, np.nan, place == k) for k in range(1, len(levels))]


def _place(name: str, cell: Any, levels: list[str]) -> int:
    """Returns the place of a cell's level, or -1. A number is the level that has its value."""
    text = unicodedata.normalize("NFC", str(cell).strip().replace("\xa0", " "))
    for spelling in (text, text.lower() if text.lower() in ("true", "false") else text):
        if spelling in levels:
            return levels.index(spelling)
    for place, level in enumerate(levels):
        with suppress(ValueError):
            if float(level) == cell:
                return place
    if text not in ("", "nan"):
        message = f"{name!r} has the level {text!r}, not one of {levels}, so it counts as missing."
        warnings.warn(message, stacklevel=1)
    return -1


def _on_the_wall(times: Any) -> Any:
    """The zone is a name in the tz database, or a fixed offset in seconds."""
    zone = _MODEL["zone"]
    if not isinstance(zone, str):
        return times + zone
    from zoneinfo import ZoneInfo

    local = (datetime.fromtimestamp(t, ZoneInfo(zone)) for t in np.nan_to_num(times))
    return times + np.array([(t.utcoffset() or timedelta()).total_seconds() for t in local])


def _encoded(features: list[Any], first: int, rows: int) -> Any:
    """Encodes features from the given one on. A blank spoils only what is made from it."""
    span = slice(first, first + len(features))
    raw = np.array(features, dtype=float).reshape(len(features), rows).T - _OFFSET[span]
    blank = np.isnan(raw)
    encoded = np.where(blank, 0, raw) @ _MAP[span, span]
    return np.where(blank @ (_MAP[span, span] != 0), np.nan, encoded)


def _driving(table: Any) -> tuple[Any, int]:
    """Returns the encoded inputs, phases and past columns, and where the past ones begin."""
    column = {name: table[:, k] for k, name in enumerate(INPUTS)}
    features = [f for name in _COLUMNS["inputs"] for f in _features(name, column[name])]
    for phase in _COLUMNS["phases"]:
        wall = _on_the_wall(np.array(table[:, -1], dtype=float))
        angle = 2 * np.pi * (wall % _PERIODS[phase]) / _PERIODS[phase]
        features += [np.sin(angle), np.cos(angle)]
    current = len(features)
    features += [f for name in _COLUMNS["past"] for f in _features(name, column[name])]
    return _encoded(features, 0, len(table)), current


def _run_network(network: dict[str, Any], u: Any, y: Any) -> Any:
    """Filters the first rows with an extended Kalman filter, and then runs freely."""
    n, noise, linear = network["states"], network["noise"], np.array(network["M"])
    into = np.array(network["V"]).reshape(-1, linear.shape[1])
    out_of = np.array(network["W"]).reshape(len(linear), len(into))
    x, covariance, predicted = np.zeros(n), np.eye(n), np.empty_like(y)
    for t in range(len(u)):
        z = np.concatenate([x, u[t], [1.0]])
        units = np.tanh(into @ z)
        result = linear @ z + out_of @ units
        predicted[t] = result[n:]
        if t < _MODEL["window"]:
            slopes = linear[:, :n] + (out_of * (1 - units**2)) @ into[:, :n]
            joint = slopes @ covariance @ slopes.T
            for k in n + np.flatnonzero(~np.isnan(y[t]))[::-1]:
                gain = joint[:, k] / (joint[k, k] + noise)
                result = result + gain * (y[t, k - n] - result[k])
                joint = joint - np.outer(gain, joint[k])
            covariance = joint[:n, :n] + 0.1 * noise * np.eye(n)
        x = result[:n]
    return predicted


def _starts(u: Any, y: Any) -> Any:
    """Returns the row at which each row's run began, or -1 where there is none.

    A run needs every input. It begins with the record, or else at a measured row.
    """
    starts = np.full(len(u), -1)
    for t in np.flatnonzero(~np.isnan(u).any(axis=1)):
        if t > 0 and starts[t - 1] >= 0:
            starts[t] = starts[t - 1]
        elif t == 0 or not np.isnan(y[t]).all():
            starts[t] = t
    return starts


def _run_networks(u: Any, y: Any) -> Any:
    """Returns the mean of the networks' runs."""
    starts, result = _starts(u, y), np.full_like(y, np.nan)
    for start in np.unique(starts[starts >= 0]):
        rows = np.flatnonzero(starts == start)
        runs = [_run_network(network, u[rows], y[rows]) for network in _MODEL["networks"]]
        starting = (rows - start < _MODEL["window"]) & ~np.isnan(y[rows]).any(axis=1)
        result[rows] = np.where(starting[:, None], y[rows], np.mean(runs, axis=0))
    return result


def _run_windows(u: Any, current: int, y: Any) -> Any:
    """Reads each row's window from the initial state. Rows before a run are like its first."""
    weights = {name: np.array(values) for name, values in _MODEL["weights"].items()}
    window, horizon = _MODEL["window"], _COLUMNS["horizon"]

    def fed_back(outputs: Any) -> Any:
        values = _decoded(outputs)
        features = [f for k, name in enumerate(OUTPUTS) for f in _features(name, values[:, k])]
        return _encoded(features, u.shape[1], len(outputs))

    def step(row: int, start: int) -> Any:
        now, earlier = max(start, row), max(start, row - horizon)
        return np.concatenate([[1.0], u[now, :current], u[earlier, current:], fed[earlier]])

    def trusted(outputs: Any) -> bool:
        return bool(((outputs >= fallback["low"]) & (outputs <= fallback["high"])).all())

    def predict(row: int, start: int) -> Any:
        steps = np.array([step(at, start) for at in range(row - window + 1, row + 1)])
        steps, state = np.where(np.isnan(steps), 0, steps), weights["initial"]
        with np.errstate(over="ignore", invalid="ignore"):
            for values in steps:
                state = values @ np.tensordot(state, weights["transitions"], 1)
            own = state @ weights["output"]
        if not fallback or leads[row] == 1:
            return own
        if leads[row] <= fallback["leads"] and trusted(np.vstack([steps[:, 1 + _PLACES], own])):
            return own
        return np.concatenate([[1.0], steps[::-1, 1:].ravel()]) @ fallback["linear"]

    fallback = {name: np.array(values) for name, values in _MODEL.get("fallback", {}).items()}
    fed, result, whole_steps = fed_back(y), np.full_like(y, np.nan), 0
    leads = np.zeros(len(y), dtype=int)
    for t, start in enumerate(_starts(u, y)):
        whole_steps = whole_steps + 1 if t >= horizon and not np.isnan(step(t, 0)).any() else 0
        if whole_steps >= window or (start >= 0 and np.isnan(y[t]).any()):
            leads[t] = 1 + (leads[t - horizon] if t - horizon >= max(0, start) else 0)
            result[t] = predict(t, 0 if whole_steps >= window else start)
            if not (np.abs(result[t]) < _DIVERGED).all():
                raise OverflowError(f"The run diverged at step {t + 1}. Check the inputs' units.")
            fed[t] = fed_back(result[t : t + 1])[0]
        elif start >= 0:
            result[t] = y[t]
    return result


def _decoded(outputs: Any) -> Any:
    return _OFFSET[_PLACES] + outputs / _MAP[_PLACES, _PLACES]


def simulate(inputs: Any, first_outputs: Any = ()) -> Any:
    """Returns the outputs of all the rows, shape [rows, outputs]."""
    u, current = _driving(_table(inputs, INPUTS, "inputs"))
    given = _table(first_outputs, OUTPUTS, "first_outputs").astype(float)[: len(u)]
    y = np.full((len(u), len(OUTPUTS)), np.nan)
    y[: len(given)] = (given - _OFFSET[_PLACES]) * _MAP[_PLACES, _PLACES]
    return _decoded(_run_networks(u, y) if "networks" in _MODEL else _run_windows(u, current, y))
