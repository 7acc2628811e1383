"""What the script asks of spark-submit, shown by a stand-in: no Kubernetes runs here."""

from pathlib import Path

import pytest
from harness import ROOT, Word, run

SUBMIT = ROOT / "submit-scripts" / "submit"
JAR = str(ROOT / "target" / "hankelite.jar")
KUBERNETES = "k8s://https://127.0.0.1:1"


@pytest.fixture
def spark(tmp_path: Path) -> Path:
    (tmp_path / "bin").mkdir()
    (tmp_path / "conf").mkdir()
    stand_in = tmp_path / "bin" / "spark-submit"
    stand_in.write_text('#!/bin/sh\n{ printf "%s|" "$@"; echo; } >> "$SPARK_HOME/calls"\n')
    stand_in.chmod(0o755)
    return tmp_path


def calls(spark: Path, *words: Word, **env: Word) -> list[list[str]]:
    run(SUBMIT, *words, env={"SPARK_HOME": spark, **env})
    return [line.split("|")[:-1] for line in (spark / "calls").read_text().splitlines()]


def test_kubernetes_waits_and_then_reads_the_result(spark: Path) -> None:
    options = ["--master", KUBERNETES, "--deploy-mode=cluster"]
    fit = ["fit", "--model=s3a://b/my models/m.json"]

    job, reader = calls(spark, *options, "--", *fit, HANKELITE_JAR="local:///h.jar")

    assert "spark.kubernetes.submission.waitAppCompletion=true" in job
    result = job[-1]
    assert result.startswith("s3a://b/my models/.hankelite-result-")
    assert job[-5:] == ["local:///h.jar", *fit, "--result-file", result]
    assert reader[reader.index(JAR) :][:3] == [JAR, "result", result]


def test_the_mode_may_come_from_spark_defaults(spark: Path) -> None:
    defaults = "spark.master  yarn\nspark.submit.deployMode = cluster\n"
    (spark / "conf" / "spark-defaults.conf").write_text(defaults)

    job, _ = calls(spark, "--", "merge", "--output", "/all.stats")

    assert "spark.yarn.maxAppAttempts=1" in job
    assert "--result-file" in job


def test_the_users_settings_win(spark: Path) -> None:
    own = spark / "own.conf"
    own.write_text("spark.yarn.maxAppAttempts 3\n")
    wait = "spark.yarn.submit.waitAppCompletion"
    options = ["--master", "yarn", "--properties-file", own, "--conf", f"{wait}=false"]

    [job] = calls(spark, *options, "--", "demo")

    assert "spark.yarn.maxAppAttempts=1" not in job
    assert job.index(f"{wait}=true") < job.index(f"{wait}=false")


def test_credentials_in_a_path_never_reach_the_cluster(spark: Path) -> None:
    options = ["--master", "yarn", "--deploy-mode", "cluster"]
    fit = ["fit", "--model", "/m.json", "--input=s3a://id:se/cret@bucket/data"]

    ended = run(SUBMIT, *options, "--", *fit, env={"SPARK_HOME": spark}, code=3)

    assert "holds credentials" in ended.stderr
    assert "cret" not in ended.stderr
    assert not (spark / "calls").exists()
