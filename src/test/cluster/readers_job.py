"""Other programs' side of test_readers.py: readers_job.py write|compare FROM TO."""

import sys
from datetime import date, datetime, timezone
from pathlib import Path

import duckdb
import pandas
import polars
import pyarrow
from pyarrow import csv, parquet

OLD_DAY = date(1500, 3, 1)
OLD_TIME = datetime(1850, 6, 1, 12, tzinfo=timezone.utc)


def write(days: Path, folder: Path) -> None:
    """Writes two parts with old dates, whose types differ as they do in files of two exports."""
    folder.mkdir()
    for part, (day, note) in enumerate(zip(sorted(days.iterdir()), (None, "x"), strict=True)):
        table = csv.read_csv(day)
        added = {"built": OLD_DAY, "checked": OLD_TIME, "count": (1, 2.5)[part], "note": note}
        for name, value in added.items():
            table = table.append_column(name, pyarrow.array([value] * len(table)))
        parquet.write_table(table, folder / f"{part}.parquet")


def compare(theirs: Path, ours: Path) -> None:
    parts = [parquet.read_table(part) for part in sorted(theirs.iterdir())]
    written = pyarrow.concat_tables(parts, promote_options="permissive")
    copies = {
        "Arrow": parquet.read_table(ours),
        "Polars": polars.read_parquet(ours).to_arrow(),
        "pandas": pyarrow.Table.from_pandas(pandas.read_parquet(ours)),
        "DuckDB": duckdb.read_parquet(str(ours)).to_arrow_table(),
    }
    for reader, copy in copies.items():
        assert copy.select(written.column_names).cast(written.schema).equals(written), reader
        assert copy["level_predicted"].null_count < 10, reader


{"write": write, "compare": compare}[sys.argv[1]](*map(Path, sys.argv[2:]))
