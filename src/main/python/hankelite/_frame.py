"""A user's data frame, on its way to Java as Parquet."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Hashable, Mapping
from datetime import datetime
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from hankelite._errors import USAGE, Error

ROW = "hankelite: row number"

_PLAIN = (
    pa.types.is_integer,
    pa.types.is_floating,
    pa.types.is_decimal128,
    pa.types.is_boolean,
    pa.types.is_date,
    pa.types.is_time,
    pa.types.is_timestamp,
)
_TEXT = (pa.types.is_string, pa.types.is_large_string, pa.types.is_string_view, pa.types.is_null)
_LISTS = (pa.types.is_list, pa.types.is_large_list, pa.types.is_fixed_size_list)
_UNCONVERTED = (pa.ArrowException, OverflowError, TypeError, ValueError)
_TIMES = (pd.DatetimeIndex, pd.PeriodIndex, pd.TimedeltaIndex)
_PER_SECOND = {"s": 1, "ms": 1e3, "us": 1e6, "ns": 1e9}


class Frame:
    """Holds the columns as they came, and as Java can read them. `roles` name those needed."""

    def __init__(self, data: Any, roles: Mapping[str, list[str]]) -> None:
        self.original = _as_table(data)
        self._roles = roles
        self._columns: dict[str, Any] = {}
        self.sent: dict[str, pa.ChunkedArray] = {}
        self.labels: dict[str, Hashable] = {}
        columns = _columns(self.original)
        for name, count in Counter(str(label) for label, _ in columns).items():
            if count > 1:
                raise Error(f"The data has {count} columns named {name!r}. Rename all but one.")
        for label, column in columns:
            self.labels[str(label)] = label
            self._add(str(label), column)
        if not self.sent:
            raise Error("The data has no columns of numbers, text, booleans or times.")

    def _add(self, name: str, column: Any) -> None:
        try:
            self.sent[name] = _readable(_as_arrow(column), lists=name in ("x", "y", "ys"))
            self._columns[name] = column
        except _UNCONVERTED:
            if any(_is_meant(name, each) for names in self._roles.values() for each in names):
                raise Error(
                    f"The column {name!r} holds {_content(column)}, which cannot be read."
                    " Convert it to numbers, text, booleans or times."
                ) from None

    def named(self, role: str) -> list[str]:
        """Returns the columns that make up the id or the time."""
        [key] = self._roles.get(role, [""])
        if key in self.sent:
            return [key]
        return [name for name in self.sent if key and _is_part(name, key)]

    def column(self, name: str) -> pd.Series:
        """Returns a column as pandas holds it."""
        column = self._columns[name]
        return column if isinstance(column, pd.Series) else as_series(column)

    def codes(self, *roles: str) -> list[str]:
        """Returns the columns in some roles that are categories of numbers, and so no amounts."""
        keys = self.named("id") + self.named("time")
        return [
            name
            for name, column in self._columns.items()
            if _is_categorical(column)
            and (
                pa.types.is_integer(self.sent[name].type)
                or pa.types.is_floating(self.sent[name].type)
            )
            and name not in keys
            and any(_is_meant(name, each) for role in roles for each in self._roles.get(role, []))
        ]

    def zone(self) -> str | None:
        """Returns the time column's zone, unless that is UTC, which says nothing of local days."""
        zones = (getattr(self.sent[name].type, "tz", None) for name in self.named("time"))
        return next((zone for zone in zones if zone not in (None, "UTC", "+00:00")), None)

    def write(self, path: Path, numbered: bool) -> None:
        table = pa.table(self.sent)
        if numbered:
            table = table.append_column(ROW, pa.array(np.arange(len(table))))
        # Java's tasks divide a file between its row groups.
        rows = max(1_000, (1 << 20) // table.num_columns)
        with path.open("wb") as file:
            pq.write_table(table, file, compression="none", row_group_size=rows)


def as_series(values: pa.ChunkedArray) -> pd.Series:
    """Converts a column, whose whole numbers and booleans stay such where it has blanks."""
    if pa.types.is_integer(values.type) and values.null_count:
        return pd.Series(
            values.to_pylist(), dtype="UInt64" if values.type == pa.uint64() else "Int64"
        )
    if pa.types.is_boolean(values.type) and values.null_count:
        return pd.Series(values.to_pylist(), dtype="boolean")
    if pa.types.is_dictionary(values.type):
        values = _without_views(values)
    try:
        return values.to_pandas().rename(None)
    except pa.ArrowNotImplementedError:
        return pd.Series(values.to_pylist())


def time_index(data: Any) -> Hashable | None:
    """Returns what a frame's index of times is called as a column, if it has just one."""
    if not isinstance(data, pd.DataFrame | pd.Series):
        return None
    index = data.index
    if index.names == [None] and "index" in getattr(data, "columns", []):
        return None
    levels = index.levels if isinstance(index, pd.MultiIndex) else [index]
    labels = [
        label
        for label, level in zip(_index_labels(index), levels, strict=True)
        if label is not None and isinstance(level, _TIMES)
    ]
    return labels[0] if len(labels) == 1 else None


def _index_labels(index: pd.Index) -> list[Hashable | None]:
    return ["index"] if isinstance(index, _TIMES) and index.name is None else list(index.names)


def _is_categorical(column: Any) -> bool:
    if isinstance(column, pd.Series):
        return isinstance(column.dtype, pd.CategoricalDtype)
    return bool(pa.types.is_dictionary(column.type))


def _as_table(data: Any) -> pd.DataFrame | pa.Table:
    if isinstance(data, pd.Series):
        return data.to_frame()
    if isinstance(data, pd.DataFrame):
        return data
    if not hasattr(data, "__arrow_c_stream__"):
        remedy = " Call its collect() first." if type(data).__name__ == "LazyFrame" else ""
        raise Error(
            "The data must be a pandas frame, a frame with Arrow's stream interface or a path,"
            f" and is a {type(data).__name__}.{remedy}",
            USAGE,
        )
    try:
        return pa.RecordBatchReader.from_stream(data).read_all()
    except (pa.ArrowException, OSError) as failure:
        raise Error(f"Arrow cannot read the data as a table: {failure}") from None


def _columns(table: pd.DataFrame | pa.Table) -> list[tuple[Hashable, Any]]:
    """Returns the columns, after the levels of an index that have a name or hold times."""
    if isinstance(table, pa.Table):
        return list(zip(table.column_names, table.columns, strict=True))
    index = table.index
    levels = [
        (label, pd.Series(index.get_level_values(level)))
        for level, label in enumerate(_index_labels(index))
        if label is not None and label not in table.columns
    ]
    return [*levels, *table.items()]


def _as_arrow(column: Any) -> pa.ChunkedArray:
    if not isinstance(column, pd.Series):
        return column
    if isinstance(column.dtype, pd.CategoricalDtype):
        categories = pd.Series(column.cat.categories)
        codes = column.cat.codes.to_numpy()
        return _as_arrow(categories).take(pa.array(codes, mask=codes < 0))
    if isinstance(column.dtype, pd.PeriodDtype):
        column = column.dt.to_timestamp()
    elif isinstance(column.dtype, pd.SparseDtype):
        column = column.sparse.to_dense()
    values = pa.array(column, from_pandas=True)
    if column.dtype == object and pa.types.is_temporal(values.type):
        values = pa.array(_of_one_kind(column), from_pandas=True)
    return values if isinstance(values, pa.ChunkedArray) else pa.chunked_array([values])


def _of_one_kind(times: pd.Series) -> pd.Series:
    """Checks Python's own times, which Arrow would force into the type of the first."""
    present = times.dropna()
    zones = {getattr(each, "tzinfo", None) for each in present}
    kinds = {datetime if isinstance(each, datetime) else type(each) for each in present}
    if len(kinds) > 1 or (None in zones and len(zones) > 1):
        raise TypeError(kinds)
    # Only text keeps an offset for each time.
    return times.map(lambda each: each.isoformat(), na_action="ignore") if len(zones) > 1 else times


def _without_views(values: pa.ChunkedArray) -> pa.ChunkedArray:
    """Arrow cannot look up categories among Polars' views of strings."""
    kind = values.type
    plain = pa.large_string() if pa.types.is_string_view(kind.value_type) else kind.value_type
    return values.cast(pa.dictionary(pa.int32(), plain, kind.ordered))


def _readable(values: pa.ChunkedArray, lists: bool) -> pa.ChunkedArray:
    kind = values.type
    if pa.types.is_dictionary(kind):
        coded = _without_views(values)
        return _readable(coded.cast(coded.type.value_type), lists)
    if pa.types.is_duration(kind):
        return pc.divide(
            values.cast(pa.int64()).cast(pa.float64(), safe=False), _PER_SECOND[kind.unit]
        )
    if pa.types.is_float16(kind):
        return values.cast(pa.float32())
    if kind == pa.uuid():
        texts = [None if each is None else str(each) for each in values.to_pylist()]
        return pa.chunked_array([texts], pa.large_string())
    if any(test(kind) for test in _TEXT):
        return values.cast(pa.large_string())
    if any(test(kind) for test in _PLAIN + (_LISTS if lists else ())):
        return values
    raise TypeError(kind)


def _content(column: Any) -> str:
    if not isinstance(column, pd.Series):
        return f"values of the type {column.type}"
    kinds = sorted(
        {
            type(each).__name__ + " with a zone" * bool(getattr(each, "tzinfo", None))
            for each in column.dropna()
        }
    )
    return f"values of the type{'s' * (len(kinds) > 1)} {' and '.join(kinds)}"


def _spelling(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).lower().split())


def _is_part(column: str, key: str) -> bool:
    return f",{_spelling(column)}," in f",{_spelling(key)},"


def _is_meant(column: str, name: str) -> bool:
    pattern = _spelling(name).replace("[", "[[]")
    return _is_part(column, name) or fnmatchcase(_spelling(column), pattern)
