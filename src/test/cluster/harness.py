"""Runs the product as its users do, and the servers that it talks to."""

import json
import os
import socket
import subprocess
import time
import urllib.request
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
import pytest

ROOT = Path(__file__).resolve().parents[3]
LAUNCHER = ROOT / "submit-scripts" / "hankelite"
JAR = ROOT / "target" / "hankelite.jar"
TOOLS = Path(os.environ.get("HANKELITE_TOOLS", ROOT / "target" / "tools"))
SPARK_35 = TOOLS / "spark35" / "pyspark"
SPARK_41 = TOOLS / "spark41" / "pyspark"
LOOPBACK = "127.0.0.1"
PATIENCE_SECONDS = 300

# These JVMs live for seconds, which is too short for the optimizing compiler to pay.
QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"

each_spark = pytest.mark.parametrize("spark", [SPARK_35, SPARK_41], ids=["3.5", "4.1"])

type Word = str | Path | int
type Environment = Mapping[str, Word]


def quick_jvm(spark: Word) -> str:
    """Returns those options, with the archive of this Spark's classes if .ci/install made one."""
    archive = Path(f"{spark}.jsa")
    if not archive.exists():
        return QUICK_JVM
    # A JVM with another class path goes on without it, and would say so among our output.
    return f"{QUICK_JVM} -XX:SharedArchiveFile={archive} -Xlog:cds*=off"


def environment(extra: Environment | None = None) -> dict[str, str]:
    """Returns an environment in which no setting leads to anyone's real cluster or store."""
    foreign = ("SPARK_", "HADOOP_", "YARN_", "AWS_", "AIRFLOW", "HANKELITE_", "KUBE")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
    ours: Environment = {
        "SPARK_LOCAL_IP": LOOPBACK,
        "AWS_EC2_METADATA_DISABLED": "true",
        "HANKELITE_JAVA_OPTS": QUICK_JVM,
        "SPARK_SUBMIT_OPTS": quick_jvm((extra or {}).get("SPARK_HOME", "")),
    }
    return kept | {name: str(value) for name, value in {**ours, **(extra or {})}.items()}


def stop(process: subprocess.Popen[Any]) -> None:
    """Kills a process that we started, and its descendants."""
    if process.poll() is None:
        for member in [psutil.Process(process.pid), *descendants(process)]:
            with suppress(psutil.NoSuchProcess):
                member.kill()
    process.wait()


def descendants(process: subprocess.Popen[Any]) -> list[psutil.Process]:
    found: list[psutil.Process] = psutil.Process(process.pid).children(recursive=True)
    return found


def run(
    *command: Word, env: Environment | None = None, code: int = 0
) -> subprocess.CompletedProcess[str]:
    """Runs a command, and checks its exit code."""
    words = list(map(str, command))
    with subprocess.Popen(
        words, env=environment(env), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            out, err = process.communicate(timeout=PATIENCE_SECONDS)
        finally:
            stop(process)
    assert process.returncode == code, f"{words}\n{out[-8000:]}\n{err[-8000:]}"
    return subprocess.CompletedProcess(words, code, out, err)


def hankelite(
    *arguments: Word, env: Environment | None = None, code: int = 0
) -> subprocess.CompletedProcess[str]:
    return run(LAUNCHER, *arguments, env=env, code=code)


@contextmanager
def background(
    log: Path, *command: Word, env: Environment | None = None
) -> Iterator[subprocess.Popen[bytes]]:
    """Runs a command in the log's folder for the length of a block."""
    with log.open("wb") as out:
        process = subprocess.Popen(
            list(map(str, command)), env=environment(env), cwd=log.parent, stdout=out, stderr=out
        )
    try:
        yield process
    finally:
        stop(process)
        print(f"The end of {log}:\n{log.read_text(errors='replace')[-3000:]}")


def wait_for[T](probe: Callable[[], T | None], process: subprocess.Popen[Any]) -> T:
    """Returns the probe's first true answer, which must come while the process lives."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError, psutil.NoSuchProcess):
            if answer := probe():
                return answer
        time.sleep(0.05)
    raise AssertionError(f"Gave up waiting on {process.args!r}, exit code {process.returncode}")


def free_ports(count: int) -> list[int]:
    sockets = [socket.create_server((LOOPBACK, 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in sockets]
    for each in sockets:
        each.close()
    return ports


def http(url: str, method: str = "GET", body: bytes | None = None) -> bytes:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(urllib.request.Request(url, body, method=method), timeout=60) as response:
        content: bytes = response.read()
        return content


def conf(settings: Mapping[str, Word]) -> list[str]:
    return [word for key, value in settings.items() for word in ("--conf", f"{key}={value}")]


class EventLog:
    """Spark's own record of the jobs and tasks that it ran."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder / "events"
        self.folder.mkdir()
        self.options = conf(
            {
                "spark.eventLog.enabled": "true",
                "spark.eventLog.dir": self.folder.as_uri(),
                "spark.eventLog.compress": "false",
                "spark.eventLog.rolling.enabled": "false",
            }
        )

    def events(self, kind: str) -> list[dict[str, Any]]:
        # What follows the last line break is still being written.
        lines = [
            line for log in self.folder.glob("[!.]*") for line in log.read_text().split("\n")[:-1]
        ]
        return [json.loads(line) for line in lines if f'"SparkListener{kind}"' in line]

    def stages(self, activity: str) -> set[int]:
        """Returns the stages of the jobs whose description holds the given word."""
        return {
            stage
            for job in self.events("JobStart")
            if activity in job["Properties"].get("spark.job.description", "")
            for stage in job["Stage IDs"]
        }

    def tasks(self, activity: str) -> list[dict[str, Any]]:
        stages = self.stages(activity)
        return [task for task in self.events("TaskEnd") if task["Stage ID"] in stages]
