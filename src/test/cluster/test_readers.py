"""Parquet that passes between us and Arrow, Polars, pandas and DuckDB."""

from pathlib import Path

from datasets import Dataset
from harness import TOOLS, each_spark, hankelite, run

OTHERS = (TOOLS / "readers/bin/python", Path(__file__).with_name("readers_job.py"))


@each_spark
def test_others_read_our_copy_of_what_they_wrote(
    spark: Path, series: Dataset, tmp_path: Path
) -> None:
    theirs, ours = tmp_path / "theirs", tmp_path / "ours"
    run(*OTHERS, "write", series.path, theirs)
    predict = ["predict", "--model", series.local_model, "--input", theirs, "--output", ours]

    # The second run must know the first one's folder as ours.
    hankelite(*predict)
    hankelite("--master", "local[2]", *predict, "--source", "parquet", env={"SPARK_HOME": spark})

    run(*OTHERS, "compare", theirs, ours)
