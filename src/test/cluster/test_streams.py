"""A streaming query that is killed, and restarted from its checkpoint."""

import json
import os
import re
import shutil
import socket
import sys
from collections.abc import Iterator
from contextlib import chdir
from datetime import timedelta
from itertools import batched
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from datasets import FIRST_DAY, SERIES_FLAGS, SERIES_SETTINGS
from harness import (
    JAR,
    LOOPBACK,
    QUICK_JVM,
    ROOT,
    SPARK_35,
    SPARK_41,
    TOOLS,
    Environment,
    Word,
    background,
    conf,
    free_ports,
    hankelite,
    run,
    wait_for,
)

type Record = dict[str, Any]

KINDS = ("rows", "events", "incidents")
LINES_A_FILE = 200
FIRST_PART = 800


def at(minute: int) -> str:
    return f"{(FIRST_DAY + timedelta(minutes=minute)).isoformat()}Z"


def tanks() -> list[Record]:
    """Three bilinear tanks, in order of time. One's valve is silent all through the kill."""
    random = np.random.default_rng(5)
    levels, rows = np.zeros(3), []
    for minute, tank in np.ndindex(400, 3):
        valve = random.uniform(-1, 1)
        levels[tank] = (0.5 + 0.3 * valve) * levels[tank] + valve + 0.01 * random.normal()
        told = None if tank == 1 and 30 <= minute < 300 else valve
        rows.append({"id": f"t{tank}", "time": at(minute), "valve": told, "level": levels[tank]})
    return rows


def cases() -> list[Record]:
    """Walks on a Markov chain, most of which last over several micro-batches."""
    random = np.random.default_rng(6)
    moves, events = random.dirichlet(np.ones(3), size=3), []
    for case in range(300):
        state, minute = 0, int(random.integers(200))
        while state == 0 or random.random() > 0.4:
            symbol = ("idle", "fill", "drain")[state]
            events.append({"id": f"c{case}", "time": at(minute), "event": symbol})
            state, minute = random.choice(3, p=moves[state]), minute + int(random.integers(1, 40))
    return sorted(events, key=lambda event: event["time"])


def write_parts(folder: Path, kind: str, records: list[Record]) -> None:
    """Writes the clean lines, and two parts. The second ends with a late line and a broken one."""
    lines = [json.dumps(record) + "\n" for record in records]
    (folder / f"{kind}.jsonl").write_text("".join(lines))
    late = json.dumps(records[0] | {"time": at(-1)}) + "\n"
    for part, some in enumerate([lines[:FIRST_PART], [*lines[FIRST_PART:], late, "{oops\n"]], 1):
        (folder / f"{kind}-{part}.jsonl").write_text("".join(some))
        (folder / f"{kind}-{part}").mkdir()
        for number, batch in enumerate(batched(some, LINES_A_FILE), 100 * part):
            file = folder / f"{kind}-{part}" / f"{number}.jsonl"
            file.write_text("".join(batch))
            # Spark takes new files in the order of these times.
            os.utime(file, (FIRST_DAY.timestamp() + number,) * 2)


@pytest.fixture(scope="module")
def data(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A folder with each kind's lines, its model and what `detect` makes of them."""
    folder = tmp_path_factory.mktemp("streams")
    write_parts(folder, "rows", tanks())
    write_parts(folder, "events", cases())
    events = ["symbols", "--symbol", "event", "--time", "time", "--states", "4", "--no-refine"]
    for kind, fit, flags in [
        ("rows", ["series", *SERIES_FLAGS, *SERIES_SETTINGS], []),
        ("events", events, ["--open"]),
    ]:
        files = ["--input", folder / f"{kind}.jsonl", "--model", folder / f"{kind}.model"]
        hankelite("fit", *fit, "--id", "id", *files)
        detected = folder / f"{kind}-detected.jsonl"
        hankelite("detect", *files, *flags, "--false-alarms", "0.05", "--output", detected)
    return folder


@pytest.fixture
def broker(tmp_path: Path) -> Iterator[str]:
    """The address of a Kafka broker that is its own controller."""
    port, control = free_ports(2)
    listeners = f"PLAINTEXT://{LOOPBACK}:{port},CONTROLLER://{LOOPBACK}:{control}"
    settings = {
        "process.roles": "broker,controller",
        "node.id": 1,
        "controller.quorum.voters": f"1@{LOOPBACK}:{control}",
        "controller.listener.names": "CONTROLLER",
        "listeners": listeners,
        "advertised.listeners": listeners,
        "log.dirs": tmp_path / "kafka",
        "num.partitions": 2,
        "offsets.topic.replication.factor": 1,
    }
    file = tmp_path / "kafka.properties"
    file.write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
    java = ["java", *QUICK_JVM.split(), "-Xmx512m", "-cp", f"{TOOLS}/kafka/*"]
    run(*java, "kafka.tools.StorageTool", "format", "--cluster-id", "A" * 21 + "Q", "-c", file)

    def is_listening() -> bool:
        with socket.create_connection((LOOPBACK, port)):
            return True

    with background(tmp_path / "kafka.log", *java, "kafka.Kafka", file) as process:
        wait_for(is_listening, process)
        yield f"{LOOPBACK}:{port}"


def submitting(spark: Path, jars: list[Path]) -> tuple[list[Word], Environment]:
    """Returns the start of a command that runs a PySpark program, and its environment."""
    submit: list[Word] = [spark / "bin" / "spark-submit", "--master", "local[2]"]
    submit += ["--properties-file", ROOT / "conf/local.conf"]
    submit += ["--jars", ",".join(map(str, [JAR, *jars])), "--py-files", JAR]
    submit += conf({"spark.sql.shuffle.partitions": 2})
    return submit, {"SPARK_HOME": spark, "PYSPARK_PYTHON": sys.executable}


def kill_and_restart(spark: Path, source: str, jars: list[Path], folder: Path) -> None:
    submit, env = submitting(spark, jars)
    submit.append(Path(__file__).with_name("stream_job.py"))

    with background(folder / "first.log", *submit, source, 1, env=env) as first:
        # Spark writes a batch's offsets before it runs it, so the kill falls in the middle of one.
        begun = [folder / f"{kind}-checkpoint" / "offsets" / "2" for kind in KINDS]
        wait_for(lambda: all(file.exists() for file in begun), first)
    with chdir(folder):
        run(*submit, source, 2, env=env)


def in_order(records: list[Record]) -> list[Record]:
    return sorted(records, key=lambda record: (record["id"], record.get("time")))


def assert_same_alarms(streamed: list[Record], detected: Path) -> None:
    expected = in_order([json.loads(line) for line in detected.read_text().splitlines()])
    assert 0 < sum(each["alarm"] for each in expected) < len(expected) / 5
    for ours, theirs in zip(streamed, expected, strict=True):
        assert ours.get("score") == pytest.approx(theirs.get("score"), rel=1e-9)
        assert (ours["alarm"], ours.get("cause")) == (theirs["alarm"], theirs.get("cause"))


def assert_no_incident_is_lost(streamed: list[Record], batch: list[Record]) -> None:
    def named(incidents: list[Record], closed: bool) -> list[tuple[str, str, str]]:
        some = [each for each in incidents if ("end" in each) == closed]
        return sorted((each["id"], each["start"], each["kind"]) for each in some)

    assert named(streamed, closed=False) == sorted(named(batch, False) + named(batch, True))
    assert named(streamed, closed=True) == named(batch, closed=True)
    silences = [each for each in streamed if each["kind"] == "silent" and "end" in each]
    assert [(each["id"], each["cause"], each["rows"]) for each in silences] == [
        ("t1", "valve", 270)
    ]


def assert_is_the_batch_run(folder: Path) -> None:
    rows, events, incidents = (json.loads((folder / f"{kind}.json").read_text()) for kind in KINDS)

    assert (rows["invalid"], events["invalid"]) == (2, 2)
    assert in_order(events["stream"]) == in_order(events["batch"])
    for ours, theirs in zip(in_order(rows["stream"]), in_order(rows["batch"]), strict=True):
        assert ours == pytest.approx(theirs, rel=1e-9)
    assert_same_alarms(in_order(rows["stream"]), folder / "rows-detected.jsonl")
    assert_no_incident_is_lost(incidents["stream"], incidents["batch"])
    latest = {event["id"]: event["score"] for event in in_order(events["stream"])}
    assert_same_alarms(list(latest.values()), folder / "events-detected.jsonl")


def test_files_on_spark_41(data: Path, tmp_path: Path) -> None:
    shutil.copytree(data, tmp_path, dirs_exist_ok=True)

    kill_and_restart(SPARK_41, "files", [], tmp_path)

    assert_is_the_batch_run(tmp_path)


def test_kafka_on_spark_35(data: Path, broker: str, tmp_path: Path) -> None:
    """The connector of 4.1.1 fails when it repeats an unfinished batch (SPARK-55271)."""
    shutil.copytree(data, tmp_path, dirs_exist_ok=True)
    connector = [*(TOOLS / "kafka35").glob("*kafka*"), *(TOOLS / "kafka35").glob("commons-pool2*")]

    kill_and_restart(SPARK_35, broker, connector, tmp_path)

    assert_is_the_batch_run(tmp_path)


def test_the_program_of_the_guide(tmp_path: Path) -> None:
    page = (ROOT / "docs" / "streams.md").read_text()
    program = re.findall(r"^```python\n(.*?)^```", page, re.M | re.S)[0]
    (tmp_path / "watch.py").write_text(program)
    submit, env = submitting(SPARK_41, [])

    with chdir(tmp_path):
        output = run(*submit, "watch.py", env=env).stdout

    assert program.rpartition("# ")[2] in output.splitlines(keepends=True)
