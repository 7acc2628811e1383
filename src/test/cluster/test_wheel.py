"""The wheel, installed where there is only PySpark and Java, and used away from the clone."""

import json
import re
import shutil
import socket
from collections.abc import Iterator
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path
from subprocess import CompletedProcess

import pytest
from datasets import Dataset, assert_alike
from harness import (
    LOOPBACK,
    ROOT,
    SPARK_41,
    TOOLS,
    Environment,
    EventLog,
    Word,
    background,
    conf,
    free_ports,
    run,
    wait_for,
)
from test_api import promised_output

DEVELOPERS_PROGRAMS = re.compile("mvn|javac|jar|git|python|pip")


@dataclass(frozen=True)
class Installed:
    bin: Path

    def run(
        self, *command: Word, env: Environment | None = None, code: int = 0
    ) -> CompletedProcess[str]:
        bare: Environment = {
            "PATH": self.bin,
            "JAVA_HOME": "",
            "XDG_CACHE_HOME": self.bin.parent / "cache",
            "SPARK_CONF_DIR": self.bin.parent,
        }
        return run(*command, env={**bare, **(env or {})}, code=code)


@pytest.fixture(scope="module")
def installed(tmp_path_factory: pytest.TempPathFactory) -> Installed:
    folder = tmp_path_factory.mktemp("wheel")
    home = folder / "environment"
    with chdir(ROOT):
        run(TOOLS / "hatchling" / "bin" / "hatchling", "build", "-t", "wheel", "-d", folder)
    [wheel] = folder.glob("hankelite-*.whl")
    python = TOOLS / "pyspark" / "bin" / "python"
    run(python, "-m", "venv", "--system-site-packages", "--without-pip", home)
    run(home / "bin" / "python", "-m", "pip", "install", "--no-index", wheel)
    programs = {each.name: each for path in ("/bin", "/usr/bin") for each in Path(path).iterdir()}
    for name, program in (programs | {"java": shutil.which("java")}).items():
        if not DEVELOPERS_PROGRAMS.match(name):
            (home / "bin" / name).symlink_to(program)
    shutil.copy(ROOT / "conf" / "local.conf", home / "spark-defaults.conf")
    return Installed(home / "bin")


@pytest.fixture(autouse=True)
def away_from_the_clone(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def test_the_command_runs_the_demo(installed: Installed) -> None:
    ended = installed.run("hankelite", "demo")

    assert "the model beats" in ended.stdout
    assert Path("hankelite-demo", "report.html").is_file()
    [archive] = installed.bin.parent.glob("cache/hankelite/*")
    assert archive.stat().st_size > 0


def test_the_command_needs_no_cache(installed: Installed) -> None:
    Path("file").touch()
    nowhere = {"XDG_CACHE_HOME": Path("file", "folder").absolute()}

    refused = installed.run("hankelite", "inspect", "no such model.json", env=nowhere, code=3)

    [message] = refused.stderr.splitlines()
    assert "no such model.json" in message


def test_an_old_java_is_named(installed: Installed) -> None:
    java = Path("old", "bin", "java")
    java.parent.mkdir(parents=True)
    java.write_text("#!/bin/sh\necho 'openjdk version \"11.0.2\" 2019-01-15' >&2\n")
    java.chmod(0o755)

    refused = installed.run("hankelite", "demo", env={"JAVA_HOME": Path("old").absolute()}, code=1)

    assert "older than Java 17" in refused.stderr


def test_the_command_submits_through_pyspark(
    installed: Installed, examples: Dataset, tmp_path: Path
) -> None:
    log, model = EventLog(tmp_path), tmp_path / "model.json"

    installed.run("hankelite", "--name", "from a wheel", *log.options, *examples.fit(model))

    assert [each["App Name"] for each in log.events("ApplicationStart")] == ["from a wheel"]
    examples.assert_is_local_model(model)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/pyspark.md"])
def test_the_manuals_program_needs_only_python(installed: Installed, page: str) -> None:
    [program] = re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)

    ended = installed.run("python", "-c", program)

    assert promised_output(program) in ended.stdout.splitlines(keepends=True)


def test_data_frames(installed: Installed) -> None:
    installed.run("python", "-m", "pytest", "-p", "no:cacheprovider", ROOT / "src/test/python")


@pytest.fixture
def connect_server(tmp_path: Path) -> Iterator[str]:
    [port] = free_ports(1)
    settings: dict[str, Word] = {
        "spark.connect.grpc.binding.address": LOOPBACK,
        "spark.connect.grpc.binding.port": port,
        "spark.sql.session.timeZone": "UTC",
    }
    command: list[Word] = [SPARK_41 / "bin" / "spark-submit", "--master", "local[2]"]
    command += ["--properties-file", ROOT / "conf" / "local.conf", *conf(settings)]
    command += ["--class", "org.apache.spark.sql.connect.service.SparkConnectServer"]
    env: Environment = {"SPARK_HOME": SPARK_41}
    with background(tmp_path / "server.log", *command, "spark-internal", env=env) as server:
        wait_for(lambda: socket.create_connection((LOOPBACK, port)), server).close()
        yield f"sc://{LOOPBACK}:{port}"


def test_spark_connect_gives_the_local_models(
    installed: Installed, connect_server: str, series: Dataset, symbols: Dataset
) -> None:
    job = Path(__file__).with_name("connect_job.py")

    installed.run("python", job, connect_server, series.path, symbols.path)

    for data in (series, symbols):
        assert_alike(json.loads(Path(f"{data.kind}.json").read_text()), data.local_predictions)
