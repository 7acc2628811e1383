"""YARN and HDFS, as Hadoop's mini cluster runs them."""

import secrets
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import datasets
import pytest
from datasets import Dataset
from harness import (
    LOOPBACK,
    QUICK_JVM,
    SPARK_41,
    TOOLS,
    Word,
    background,
    conf,
    hankelite,
    run,
    wait_for,
)

JAVA = ["java", *QUICK_JVM.split(), "--add-opens=java.base/java.lang=ALL-UNNAMED"]
SECRET = secrets.token_hex(20)


@dataclass(frozen=True)
class Cluster:
    settings: Path

    def hadoop(self, main_class: str, *arguments: Word) -> str:
        path = f"{self.settings}:{TOOLS}/minicluster/*"
        return run(*JAVA, "-cp", path, f"org.apache.hadoop.{main_class}", *arguments).stdout

    def files(self, *arguments: Word) -> str:
        return self.hadoop("fs.FsShell", *arguments)

    def status(self, submit_log: str) -> str:
        application = submit_log.split("Submitted as ")[1].split(".")[0]
        return self.hadoop("yarn.client.cli.ApplicationCLI", "application", "-status", application)

    def submit(self, mode: str, *arguments: Word, code: int = 0) -> str:
        java_home = Path(shutil.which("java") or "").resolve().parents[1]
        settings: dict[str, Word] = {
            "spark.yarn.jars": f"local:{SPARK_41}/jars/*",
            "spark.executor.instances": 1,
            "spark.ui.enabled": "false",
            "spark.hadoop.fs.s3a.secret.key": SECRET,
            "spark.driver.extraJavaOptions": QUICK_JVM,
            "spark.yarn.am.extraJavaOptions": QUICK_JVM,
            "spark.executor.extraJavaOptions": QUICK_JVM,
        }
        for container in ("spark.yarn.appMasterEnv", "spark.executorEnv"):
            settings[f"{container}.JAVA_HOME"] = java_home
            settings[f"{container}.SPARK_LOCAL_IP"] = LOOPBACK
        options = ["--master", "yarn", "--deploy-mode", mode, *conf(settings)]
        env = {"SPARK_HOME": SPARK_41, "HADOOP_CONF_DIR": self.settings}
        return hankelite(*options, *arguments, env=env, code=code).stderr


@pytest.fixture(scope="module")
def cluster(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Cluster]:
    folder = tmp_path_factory.mktemp("yarn")
    source = Path(__file__).with_name("MiniCluster.java")
    command = [*JAVA, "-cp", f"{TOOLS}/minicluster/*", source, folder]
    with background(folder / "cluster.log", *command) as process:
        wait_for((folder / "conf" / "yarn-site.xml").exists, process)
        shutil.copy(folder / "conf" / "yarn-site.xml", folder / "conf" / "core-site.xml")
        yield Cluster(folder / "conf")


def test_success_is_succeeded(cluster: Cluster, series: Dataset, tmp_path: Path) -> None:
    cluster.files("-put", series.path, "/series")
    cluster.files("-touchz", "/series.json")

    log = cluster.submit(
        "cluster", *series.fit("hdfs:///series.json", "hdfs:///series"), "--verbose"
    )

    assert "Final-State : SUCCEEDED" in cluster.status(log)
    cluster.files("-get", "/series.json", tmp_path / "model.json")
    series.assert_is_local_model(tmp_path / "model.json")
    containers = [
        file.read_text() for file in cluster.settings.parent.glob("**/container_*/stderr")
    ]
    assert any("Plan: " in text for text in containers)
    assert not any(SECRET in text for text in [log, *containers])


def test_bad_data_is_failed_with_our_message(cluster: Cluster, tmp_path: Path) -> None:
    data = datasets.spoiled(tmp_path / "spoiled.jsonl")
    cluster.files("-put", data.path, "/spoiled.jsonl")
    on_hdfs = "hdfs:///spoiled.jsonl"
    message = datasets.refusal(data.fit(tmp_path / "model.json")).replace(str(data.path), on_hdfs)

    log = cluster.submit("cluster", *data.fit("hdfs:///spoiled.json", on_hdfs), code=3)

    assert message in log
    assert "\tat " not in log
    status = cluster.status(log)
    assert "Final-State : FAILED" in status
    assert f"exit code 3: {message}" in status


def test_client_mode(cluster: Cluster, symbols: Dataset, tmp_path: Path) -> None:
    cluster.files("-put", symbols.path, "/symbols.txt")
    model = tmp_path / "model.json"

    cluster.submit("client", *symbols.fit(model.as_uri(), "/symbols.txt"))

    symbols.assert_is_local_model(model)
