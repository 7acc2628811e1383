"""Real Delta and Iceberg tables, each after an overwrite and a delete."""

import json
from pathlib import Path

import pytest
from datasets import ROWS_A_DAY, Dataset, assert_alike
from harness import SPARK_35, SPARK_41, TOOLS, Word, conf, hankelite, run

SPARK_40 = TOOLS / "spark40" / "pyspark"
SMALL = conf(
    {
        "spark.sql.shuffle.partitions": 1,
        "spark.databricks.delta.snapshotPartitions": 1,
        "spark.ui.enabled": "false",
    }
)


def launch(connector: str) -> list[Word]:
    jars = [jar for jar in (TOOLS / connector).iterdir() if jar.name.startswith(connector[:-2])]
    return ["--master", "local[2]", "--jars", ",".join(map(str, jars)), *SMALL]


def make(spark: Path, options: list[Word], source: str, series: Dataset, table: str) -> None:
    job = Path(__file__).with_name("lakehouse_job.py")
    python = TOOLS / "tools" / "bin" / "python"
    env = {"SPARK_HOME": spark, "PYSPARK_PYTHON": python}
    run(spark / "bin" / "spark-submit", *options, job, source, series.path, table, env=env)


def assert_predicts_live_rows(
    spark: Path, options: list[Word], series: Dataset, table: list[Word], output: Path
) -> None:
    predict: list[Word] = ["predict", "--model", series.local_model, "--output", output]

    hankelite(*options, *predict, *table, env={"SPARK_HOME": spark})

    times = [json.loads(line)["time"] for line in output.read_text().splitlines()]
    assert len(times) == 2 * ROWS_A_DAY
    assert times == sorted(times)
    assert_alike(series.read_predictions(output.read_text()), series.local_predictions)


@pytest.mark.parametrize(("spark", "connector"), [(SPARK_35, "delta35"), (SPARK_40, "delta40")])
def test_delta_gives_its_live_rows(
    spark: Path, connector: str, series: Dataset, tmp_path: Path
) -> None:
    table = tmp_path / "table"
    options = [*launch(connector), *conf({"spark.sql.warehouse.dir": tmp_path / "warehouse"})]
    # Only the writer is given these.
    settings = {
        "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
        "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
    }
    make(spark, [*options, *conf(settings)], "delta", series, f"delta.`{table}`")
    assert list(table.glob("deletion_vector*"))

    refused = hankelite(*series.fit(tmp_path / "m.json", table / "day=2026-03-01"), code=3)

    assert f"--source delta --input {table}" in refused.stderr
    source: list[Word] = ["--source", "delta", "--input", table]
    assert_predicts_live_rows(spark, options, series, source, tmp_path / "predicted.jsonl")


def test_iceberg_gives_its_live_rows(series: Dataset, tmp_path: Path) -> None:
    catalog: dict[str, Word] = {
        "spark.sql.catalog.lake": "org.apache.iceberg.spark.SparkCatalog",
        "spark.sql.catalog.lake.type": "hadoop",
        "spark.sql.catalog.lake.warehouse": tmp_path,
    }
    options = [*launch("iceberg41"), *conf({"spark.sql.warehouse.dir": tmp_path / "warehouse"})]
    make(SPARK_41, [*options, *conf(catalog)], "iceberg", series, "lake.plant.tank")
    table, model = tmp_path / "plant" / "tank", tmp_path / "model.json"
    assert list(table.glob("data/*/*deletes*"))
    fit: list[Word] = ["fit", "series", "--table", "lake.plant.tank", "--model", model]

    refused = hankelite(*series.fit(model, table / "data"), code=3)
    hankelite(*options, *conf(catalog), *fit, *series.flags, env={"SPARK_HOME": SPARK_41})

    assert f"--source iceberg --input {table}" in refused.stderr
    series.assert_is_local_model(model)
    source: list[Word] = ["--source", "iceberg", "--input", table]
    assert_predicts_live_rows(SPARK_41, options, series, source, tmp_path / "predicted.jsonl")


def test_a_missing_connector_is_named(series: Dataset, tmp_path: Path) -> None:
    fit = [*series.fit(tmp_path / "m.json"), "--source", "delta"]

    ended = hankelite("--master", "local[1]", *fit, env={"SPARK_HOME": SPARK_35}, code=3)

    assert "--packages io.delta:delta-spark_2.12:3.3.2" in ended.stderr
