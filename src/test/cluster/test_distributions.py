"""The one packaged jar on real Spark 3.5 (Scala 2.12) and 4.1 (Scala 2.13)."""

from pathlib import Path

import pytest
from datasets import Dataset, assert_alike
from harness import SPARK_35, SPARK_41, EventLog, conf, hankelite

each_spark = pytest.mark.parametrize("spark", [SPARK_35, SPARK_41], ids=["3.5", "4.1"])


@each_spark
@pytest.mark.parametrize("serializer", ["Java", "Kryo"])
@pytest.mark.parametrize("kind", ["examples", "series", "symbols"])
def test_fit_gives_the_local_model(
    spark: Path, serializer: str, kind: str, tmp_path: Path, request: pytest.FixtureRequest
) -> None:
    data: Dataset = request.getfixturevalue(kind)
    log = EventLog(tmp_path)
    options = conf({"spark.serializer": f"org.apache.spark.serializer.{serializer}Serializer"})
    model = tmp_path / "model.json"
    fit = [*data.fit(model), "--svd", "distributed"]

    hankelite("--master", "local[2]", *options, *log.options, *fit, env={"SPARK_HOME": spark})

    assert len(log.tasks(data.main_pass)) >= 2
    data.assert_is_local_model(model)


@each_spark
def test_predictions_pass_through_parquet(spark: Path, series: Dataset, tmp_path: Path) -> None:
    parquet, lines = tmp_path / "predicted", tmp_path / "predicted.jsonl"
    predict = ["--master", "local[2]", "predict", "--model", series.local_model]

    hankelite(*predict, "--input", series.path, "--output", parquet, env={"SPARK_HOME": spark})
    hankelite(*predict, "--input", parquet, "--output", lines, env={"SPARK_HOME": spark})

    assert_alike(series.read_predictions(lines.read_text()), series.local_predictions)
