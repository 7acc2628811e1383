"""A standalone master with two workers of one core each."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from subprocess import Popen

import datasets
import psutil
import pytest
from datasets import Dataset
from harness import (
    LAUNCHER,
    LOOPBACK,
    PATIENCE_SECONDS,
    SPARK_41,
    Environment,
    EventLog,
    background,
    conf,
    descendants,
    free_ports,
    hankelite,
    http,
    quick_jvm,
    wait_for,
)

ENV: Environment = {
    "SPARK_HOME": SPARK_41,
    "SPARK_SCALA_VERSION": "2.13",
    "SPARK_DAEMON_JAVA_OPTS": f"{quick_jvm(SPARK_41)} -Dspark.master.rest.enabled=false",
}


@dataclass(frozen=True)
class Cluster:
    options: list[str]
    workers: list[Popen[bytes]]

    def children(self, main_class: str) -> list[psutil.Process]:
        found = []
        for child in chain.from_iterable(map(descendants, self.workers)):
            with suppress(psutil.NoSuchProcess):
                if any(main_class in word for word in child.cmdline()):
                    found.append(child)
        return found


@pytest.fixture(scope="module")
def cluster(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Cluster]:
    folder = tmp_path_factory.mktemp("standalone")
    port, ui_port = free_ports(2)
    url = f"spark://{LOOPBACK}:{port}"
    with ExitStack() as running:

        def start(name: str, role: str, *flags: str | int | Path) -> Popen[bytes]:
            command = [SPARK_41 / "bin" / "spark-class", f"org.apache.spark.deploy.{role}"]
            return running.enter_context(
                background(folder / f"{name}.log", *command, "--host", LOOPBACK, *flags, env=ENV)
            )

        def status() -> dict[str, object]:
            return dict(json.loads(http(f"http://{LOOPBACK}:{ui_port}/json/")))

        master = start("master", "master.Master", "--port", port, "--webui-port", ui_port)
        wait_for(lambda: status()["status"] == "ALIVE", master)
        size = ["--cores", "1", "--memory", "2g", "--webui-port", "0"]
        workers = [start(w, "worker.Worker", *size, "--work-dir", folder / w, url) for w in "ab"]
        wait_for(lambda: status()["aliveworkers"] == 2, master)
        settings = {
            "spark.ui.enabled": "false",
            "spark.driver.extraJavaOptions": quick_jvm(SPARK_41),
            "spark.executor.extraJavaOptions": quick_jvm(SPARK_41),
        }
        yield Cluster(["--master", url, *conf(settings)], workers)


# Otherwise the first executor to start could finish a small job alone.
WAIT_FOR_BOTH = conf(
    {
        "spark.cores.max": 2,
        "spark.scheduler.minRegisteredResourcesRatio": 1,
        "spark.scheduler.maxRegisteredResourcesWaitingTime": f"{PATIENCE_SECONDS}s",
    }
)


def test_two_workers_give_the_local_model(
    cluster: Cluster, series: Dataset, tmp_path: Path
) -> None:
    log, model = EventLog(tmp_path), tmp_path / "model.json"

    hankelite(*cluster.options, *WAIT_FOR_BOTH, *log.options, *series.fit(model), env=ENV)

    assert len({task["Task Info"]["Executor ID"] for task in log.tasks(series.main_pass)}) == 2
    series.assert_is_local_model(model)


def test_a_killed_executor_changes_nothing(cluster: Cluster, tmp_path: Path) -> None:
    per_length = 20_000
    data = datasets.examples(tmp_path / "examples.jsonl", per_length, inputs=4)
    log, model = EventLog(tmp_path), tmp_path / "model.json"
    command = [LAUNCHER, *cluster.options, *WAIT_FOR_BOTH, *log.options, *data.fit(model)]

    def executor_in_the_pass() -> psutil.Process | None:
        running = [f" in stage {stage}.0 (TID" for stage in log.stages(data.main_pass)]
        for executor in cluster.children("CoarseGrainedExecutorBackend"):
            its_log = Path(executor.cwd(), "stderr").read_text()
            if any(line in its_log for line in running):
                return executor
        return None

    with background(tmp_path / "fit.log", *command, env=ENV) as driver:
        wait_for(executor_in_the_pass, driver).kill()
        assert driver.wait(PATIENCE_SECONDS) == 0

    endings = {task["Task End Reason"]["Reason"] for task in log.tasks(data.main_pass)}
    assert {"ExecutorLostFailure", "Success"} <= endings
    data.assert_is_local_model(model)
    assert datasets.row_counts(model) == datasets.row_counts(data.local_model)
    assert datasets.row_counts(model)["examples used"] == 3 * per_length


def test_cluster_mode_brings_back_success_and_output(cluster: Cluster, examples: Dataset) -> None:
    evaluate = ["evaluate", "--model", examples.local_model, "--input", examples.path, "--json"]

    ended = hankelite(*cluster.options, "--deploy-mode", "cluster", *evaluate, env=ENV)

    assert "Submitted as driver-" in ended.stderr
    assert json.loads(ended.stdout).keys() == json.loads(hankelite(*evaluate).stdout).keys()
    assert not list(examples.local_model.parent.glob(".hankelite-*"))


def test_cluster_mode_brings_back_bad_data(cluster: Cluster, tmp_path: Path) -> None:
    fit = datasets.spoiled(tmp_path / "spoiled.jsonl").fit(tmp_path / "model.json")

    ended = hankelite(*cluster.options, "--deploy-mode", "cluster", *fit, env=ENV, code=3)

    assert datasets.refusal(fit) in ended.stderr
    assert "\tat " not in ended.stderr


def test_a_killed_driver_fails_despite_an_earlier_result(
    cluster: Cluster, examples: Dataset, tmp_path: Path
) -> None:
    fit = [*examples.fit(tmp_path / "model.json"), "--result-file", tmp_path / "result.json"]
    hankelite(*fit)
    log = tmp_path / "submit.log"

    with background(log, LAUNCHER, *cluster.options, "--deploy-mode=cluster", *fit, env=ENV) as job:
        wait_for(lambda: cluster.children("DriverWrapper"), job)[0].kill()
        assert job.wait(PATIENCE_SECONDS) == 1

    assert "The job left no result" in log.read_text()
