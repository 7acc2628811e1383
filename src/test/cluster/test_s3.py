"""Input, statistics and models on S3A, against SeaweedFS."""

import json
import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from subprocess import CompletedProcess

import pytest
from datasets import SERIES_FLAGS, SERIES_SETTINGS, Dataset
from harness import (
    LOOPBACK,
    SPARK_41,
    TOOLS,
    Word,
    background,
    conf,
    free_ports,
    hankelite,
    http,
    wait_for,
)

ACCESS_KEY, SECRET_KEY = secrets.token_hex(10), secrets.token_hex(20)


@dataclass(frozen=True)
class Store:
    endpoint: str
    # SeaweedFS's own door to the bucket, which needs no signature.
    bucket: str

    def hankelite(
        self, *arguments: Word, secret: str = SECRET_KEY, code: int = 0
    ) -> CompletedProcess[str]:
        settings = {
            "endpoint": self.endpoint,
            "endpoint.region": "us-east-1",
            "path.style.access": "true",
            "aws.credentials.provider": "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
            "access.key": ACCESS_KEY,
            "secret.key": secret,
        }
        options = conf({f"spark.hadoop.fs.s3a.{key}": value for key, value in settings.items()})
        options += ["--master", "local[2]", "--driver-class-path", f"{TOOLS}/s3a/*"]
        ended = hankelite(*options, *arguments, env={"SPARK_HOME": SPARK_41}, code=code)
        assert_no_keys(ended.stdout + ended.stderr, secret)
        return ended


def assert_no_keys(text: str, secret: str = SECRET_KEY) -> None:
    assert ACCESS_KEY not in text
    assert secret not in text


@pytest.fixture(scope="module")
def store(tmp_path_factory: pytest.TempPathFactory, series: Dataset) -> Iterator[Store]:
    folder = tmp_path_factory.mktemp("s3")
    keys = {"accessKey": ACCESS_KEY, "secretKey": SECRET_KEY}
    identity = {"name": "test", "credentials": [keys], "actions": ["Admin"]}
    (folder / "keys.json").write_text(json.dumps({"identities": [identity]}))
    names = [f"{s}.port{p}" for s in ("master", "volume", "filer", "s3") for p in ("", ".grpc")]
    ports = dict(zip(names, free_ports(len(names)), strict=True))
    flags = {
        **ports,
        "ip": LOOPBACK,
        "ip.bind": LOOPBACK,
        "s3.ip.bind": LOOPBACK,
        "dir": folder,
        "s3.config": folder / "keys.json",
        "s3.port.iceberg": 0,
        "s3.localSocket": "s3.sock",
        "filer.localSocket": "filer.sock",
        "master.telemetry": "false",
        "master.volumeSizeLimitMB": 64,
        "volume.max": 32,
        "volume.minFreeSpace": 0,
    }
    command = [TOOLS / "tools/bin/weed", "server", "-s3", *(f"-{k}={v}" for k, v in flags.items())]
    with background(folder / "weed.log", *command) as server:
        endpoint = f"http://{LOOPBACK}:{ports['s3.port']}"
        bucket = f"http://{LOOPBACK}:{ports['filer.port']}/buckets/plant"
        wait_for(lambda: http(f"{endpoint}/status") is not None, server)
        for day in series.path.iterdir():
            wait_for(partial(http, f"{bucket}/days/{day.name}", "PUT", day.read_bytes()), server)
        yield Store(endpoint, bucket)


def test_input_statistics_and_model(store: Store, series: Dataset, tmp_path: Path) -> None:
    stats, model = "s3a://plant/all.stats", "s3a://plant/model.json"
    http(f"{store.bucket}/model.json", "PUT", b"an earlier model")
    collect = ["stats", "series", *SERIES_FLAGS, "--batch", "all", "--input", "s3a://plant/days"]

    log = store.hankelite(*collect, "--output", stats, "--verbose").stderr
    store.hankelite("fit", "stats", "--input", stats, "--model", model, *SERIES_SETTINGS)
    store.hankelite(
        "report",
        "--model",
        model,
        "--input",
        "s3a://plant/days",
        "--output",
        "s3a://plant/report.html",
    )

    assert "INFO" in log
    for name in ("all.stats", "model.json", "report.html"):
        (tmp_path / name).write_bytes(http(f"{store.bucket}/{name}"))
        assert_no_keys((tmp_path / name).read_text("latin-1"))
    series.assert_is_local_model(tmp_path / "model.json")


def test_a_wrong_key_is_refused_and_not_shown(store: Store, series: Dataset) -> None:
    fit = series.fit("s3a://plant/refused.json", "s3a://plant/days")

    ended = store.hankelite(*fit, secret=secrets.token_hex(20), code=3)

    assert "s3a://plant/" in ended.stderr


def test_keys_in_a_uri_are_refused_and_not_shown(
    store: Store, series: Dataset, tmp_path: Path
) -> None:
    fit = series.fit(tmp_path / "model.json", f"s3a://{ACCESS_KEY}:{SECRET_KEY}@plant/days")

    ended = store.hankelite(*fit, "--verbose", code=3)

    assert "s3a://***@plant/days holds credentials" in ended.stderr
