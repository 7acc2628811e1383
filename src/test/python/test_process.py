"""The Java process serves every call, and leaves nothing behind however Python ends."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import hankelite
import psutil
import pytest
from samples import sales

PROGRAM = """
import os, sys, time
import hankelite, samples
try:
    hankelite.fit_series(samples.plant(200_000), inputs="valve", outputs="level", simulate=True)
except KeyboardInterrupt:
    print("interrupted", os.listdir(os.environ["TMPDIR"]), flush=True)
print(len(hankelite.prepare(samples.sales(), id="item", time="day", interval="1mo")), flush=True)
sys.stdin.read()
"""


def javas(parent=None):
    return [each for each in psutil.Process(parent).children(True) if each.name() == "java"]


@pytest.fixture
def fitting(tmp_path):
    """Another Python, in the middle of a long fit."""
    env = os.environ | {"TMPDIR": str(tmp_path), "PYTHONPATH": str(Path(__file__).parent)}
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", PROGRAM], env=env, text=True, **pipes) as python:
        try:
            assert any(line.startswith(("Plan", "Step")) for line in python.stderr)
            assert list(tmp_path.glob("hankelite-*/the data"))
            yield python
        finally:
            python.kill()


def test_an_interrupt_ends_the_job_and_later_calls_work(fitting, tmp_path):
    [first] = javas(fitting.pid)

    fitting.send_signal(signal.SIGINT)

    assert fitting.stdout.readline() == "interrupted []\n"
    assert not first.is_running()
    assert fitting.stdout.readline() == "6\n"
    helpers = psutil.Process(fitting.pid).children(recursive=True)
    assert not any(each.net_connections("inet") for each in helpers), "Spark would listen"
    fitting.communicate()
    assert not any(each.is_running() for each in helpers)
    assert not list(tmp_path.iterdir())


def test_a_killed_python_leaves_nothing(fitting, tmp_path):
    [java] = javas(fitting.pid)

    fitting.kill()

    java.wait(60)
    for _ in range(300):
        if list(tmp_path.iterdir()):
            time.sleep(0.1)
    assert not list(tmp_path.iterdir())


def test_one_java_serves_all_threads_and_is_replaced_if_it_dies(forecaster):
    forecaster.predict(sales())
    [java] = javas()

    with ThreadPoolExecutor(3) as pool:
        found = pool.map(lambda name: forecaster.predict(sales([name])).item[0], "abcdef")
        assert "".join(found) == "abcdef"
    assert javas() == [java]
    java.kill()
    java.wait()

    assert len(forecaster.predict(sales())) == 6


def test_a_forked_child_has_its_own_java(forecaster):
    forecaster.predict(sales())
    [java] = javas()

    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert len(pool.apply(forecaster.predict, [sales()])) == 6
        assert len(javas()) == 2

    assert len(forecaster.predict(sales())) == 6
    assert java.is_running()


def test_a_mistyped_option_is_named(forecaster, monkeypatch):
    monkeypatch.setenv("HANKELITE_JAVA_OPTS", "-Xmx8gb")

    with pytest.raises(hankelite.Error, match="-Xmx8gb"):
        forecaster.predict(sales())


def test_a_missing_java_is_one_clear_error(forecaster, monkeypatch, capsys):
    monkeypatch.setenv("JAVA_HOME", "/nowhere")

    with pytest.raises(hankelite.Error, match="^Cannot find /nowhere/bin/java. Install JDK 17"):
        forecaster.predict(sales())

    assert capsys.readouterr().err == ""
