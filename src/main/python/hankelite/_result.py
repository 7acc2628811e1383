"""A command's table as a pandas frame, with ids and times in the types that the data had."""

from __future__ import annotations

import unicodedata
from contextlib import suppress
from datetime import datetime, time
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from hankelite._frame import ROW, Frame, as_series

# What Labels.java trims from an id.
_SPACES = (
    "".join(c for c in map(chr, range(0x3001)) if c.isspace() and c not in "\x85\u2007") + "\u200b"
)


def restored(
    folder: Path,
    frame: Frame | None,
    id_alias: str | None,
    aliases: tuple[str, ...],
    zone: str | None,
) -> pd.DataFrame:
    """Reads a table, in which a single id or time column may also stand under other names."""
    table = _read(folder, zone)
    if frame is None:
        return _as_pandas(table)
    ids = {name: name for name in frame.named("id")}
    if id_alias is not None and len(ids) == 1:
        ids = {id_alias: next(iter(ids))}
    times = {name: name for name in frame.named("time") if id_alias is None}
    if len(times) == 1:
        times |= dict.fromkeys(aliases, next(iter(times)))
    columns = {}
    for name, values in zip(table.column_names, table.columns, strict=True):
        if name in ids:
            column = _ids(values, frame.sent[ids[name]], frame.column(ids[name]))
        elif name in times:
            column = _times(values, frame.sent[times[name]].type, frame.column(times[name]))
        elif id_alias is not None and name in ("symbol", "predicted", "cause"):
            column = _levels(values, [frame.sent[each].type for each in frame.named("symbol")])
        else:
            column = _levels(values, [frame.sent[name].type] if name in frame.sent else [])
        columns[frame.labels.get(name, name)] = column
    return pd.DataFrame(columns)


def beside(folder: Path, frame: Frame) -> pd.DataFrame:
    """Returns the frame's rows that a table numbers, with the columns that follow the number."""
    table = _read(folder, None)
    own = frame.original if isinstance(frame.original, pd.DataFrame) else _as_pandas(frame.original)
    rows = own.take(table[ROW].to_numpy())
    added = _as_pandas(table.select(range(table.column_names.index(ROW) + 1, table.num_columns)))
    return pd.concat([rows, added.set_axis(rows.index)], axis="columns")


def _read(folder: Path, zone: str | None) -> pa.Table:
    parts = sorted(folder.glob("part-*"))
    table = pa.concat_tables(pq.ParquetFile(part).read() for part in parts)
    for place, field in enumerate(table.schema):
        if zone is not None and getattr(field.type, "tz", None):
            # Java knows more spellings of a zone than pandas does.
            with suppress(KeyError, ValueError):
                kind = pa.array(pd.DatetimeIndex([], tz=zone).as_unit(field.type.unit)).type
                table = table.set_column(place, field.name, table[place].cast(kind))
    return table


def _as_pandas(table: pa.Table) -> pd.DataFrame:
    return pd.DataFrame(dict(zip(table.column_names, map(as_series, table.columns), strict=True)))


def _levels(values: pa.ChunkedArray, sent: list[pa.DataType]) -> pd.Series:
    """Turns text back into the whole numbers or booleans of the one column that it came from."""
    if pa.types.is_string(values.type) and len(sent) == 1:
        with suppress(pa.ArrowException):
            if pa.types.is_integer(sent[0]) or pa.types.is_boolean(sent[0]):
                return as_series(values.cast(sent[0]))
    return as_series(values)


def _ids(labels: pa.ChunkedArray, sent: pa.ChunkedArray, original: pd.Series) -> pd.Series:
    """Looks each label up among the data's own ids, which keeps their type and their spelling."""
    distinct = sent.unique()
    if pa.types.is_large_string(sent.type):
        wanted, known = _spelled(labels), _spelled(pa.chunked_array([distinct]))
    elif pa.types.is_time(sent.type) and not pa.types.is_time(labels.type):
        wanted, known = pa.array(map(time.fromisoformat, labels.to_pylist()), sent.type), distinct
    else:
        wanted, known = labels.cast(sent.type), distinct
    rows = pc.index_in(distinct, sent).take(pc.index_in(wanted, known))
    if rows.null_count:
        return as_series(wanted)
    return original.take(rows.to_numpy()).reset_index(drop=True)


def _spelled(texts: pa.ChunkedArray) -> pa.Array:
    """Returns what the spellings of one id have in common."""
    distinct = texts.unique()
    plain = [_label(text or "") for text in distinct.to_pylist()]
    return pa.array(plain, pa.large_string()).take(pc.index_in(texts, distinct))


def _label(text: str) -> str:
    spaced = text.replace("\u00a0", " ").replace("\u202f", " ")
    label = unicodedata.normalize("NFC", spaced).strip(_SPACES)
    return label.lower() if label.lower() in ("true", "false") else label


def _times(values: pa.ChunkedArray, sent: pa.DataType, original: pd.Series) -> pd.Series:
    """Gives new times the type of the old, unless that would change one."""
    dtype = original.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        dtype = dtype.categories.dtype
    if isinstance(dtype, pd.PeriodDtype):
        times = as_series(values)
        periods = times.dt.to_period(dtype.freq)
        return periods if periods.dt.to_timestamp().astype(times.dtype).equals(times) else times
    if getattr(dtype, "kind", "") == "m":
        exact = pd.to_timedelta(as_series(values), unit="s").dt.round("us")
        return (
            exact.astype(dtype) if exact.astype(dtype).astype(exact.dtype).equals(exact) else exact
        )
    if _family(sent)[0] and isinstance(next(iter(original.dropna()), None), datetime):
        return as_series(values).astype(object).map(pd.Timestamp, na_action="ignore")
    if _family(values.type) == _family(sent):
        with suppress(pa.ArrowException, TypeError, ValueError):
            narrowed = values.cast(sent)
            if narrowed.cast(values.type).equals(values):
                return as_series(narrowed).astype(dtype)
    return as_series(values)


def _family(kind: pa.DataType) -> tuple[bool, bool, bool]:
    """Tells apart text, numbers, times on the wall and instants."""
    text = pa.types.is_string(kind) or pa.types.is_large_string(kind)
    return text, pa.types.is_temporal(kind), getattr(kind, "tz", None) is not None
